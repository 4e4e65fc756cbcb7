//! Describes the main entrance, to suit the first level's works and the land that it stands in.

use super::prose::{Writer, WritingScope};
use crate::content::{Content, Context, Facts, fact};
use crate::model::region::Region;
use crate::model::{Adventure, Brief, SURFACE, StairKind, Story, Terrain};

/// Gives the story the sort of entrance that the first level's works has, for the maps to draw.
pub fn choose_sort(story: &mut Story, brief: &Brief, content: &Content) {
    let works = brief.levels[0].works.first().and_then(|id| content.works(id));
    works.and_then(|works| works.entrance.as_ref()).into_iter().for_each(|sort| story.entrance.clone_from(sort));
}

pub fn describe(adventure: &mut Adventure, writer: &mut Writer) {
    let (content, level) = (writer.content, &adventure.brief.levels[0]);
    let works = level.works.first().and_then(|id| content.works(id));
    let ground = adventure.region.as_ref().map(|region| ground(region) | adventure.settings.climate().fact());
    let theme = content.theme(&level.theme).map_or("", |theme| &theme.id);
    let scope = &mut WritingScope::new(Context::new(ground.unwrap_or_default() | fact!("lore"), theme));
    writer.words.extend(adventure.levels[0].lore.clone());

    let story = &adventure.story;
    let note = match works.and_then(|works| Some((works, works.approach.as_ref()?))) {
        Some((works, approach)) => {
            let mut note = writer.line(if ground.is_some() { "approach.land" } else { "approach.road" }, scope);
            let stored = |name: &str| adventure.levels[0].lore.get(&super::stock::var_of(works, name));
            note.push_sentence(writer.say(approach, &mut scope.recalling(&works.vars, stored)));
            note.capitalised()
        }
        None if ground.is_some() => writer.line(&format!("region.approach.{}", story.entrance), scope),
        None => {
            let row = content.entrances.iter().find(|row| row.id == story.entrance);
            row.map(|row| writer.say(&row.approach, scope)).unwrap_or_default()
        }
    };
    let main = adventure.brief.stairs.iter_mut().find(|it| it.from == SURFACE && it.kind == StairKind::Stairs);
    main.into_iter().for_each(|stair| stair.note = note.clone());
    adventure.levels[0].hand.cards.extend(writer.deck.take_hand().cards);
}

fn ground(region: &Region) -> Facts {
    let Some(hex) = region.entrance().map(|place| place.hex) else { return Facts::NONE };
    region.land.terrain(hex).fact() | fact!("coast").when(region.land.borders(hex, Terrain::Sea))
}
