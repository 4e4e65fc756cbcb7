//! A level's makers, materials, doors, title and past.

use super::Surroundings;
use crate::content::{Content, Context, DoorMaterial, Theme, WorksRow, card_for, fact};
use crate::generate::prose::{Writer, WritingScope};
use crate::model::{Builders, Level, Stratum, text};

/// What is true of the whole level.
pub fn context<'c>(frame: Surroundings, theme: &'c Theme, content: &'c Content) -> Context<'c> {
    let villain = content.plots.iter().map(|plot| &plot.villain).find(|kind| **kind == frame.story.villain.kind);
    Context { villain: villain.map_or("", String::as_str), ..Context::new(theme.air() | fact!("lore"), &theme.id) }
}

/// The people whom the history gives a level, unless its theme belongs to another.
fn makers<'s>(stratum: &'s Stratum, theme: &Theme) -> Option<&'s Builders> {
    stratum.builders.as_ref().filter(|people| !theme.is_of_a_people || people.culture == theme.culture)
}

/// The name under which a level's lore holds the choice for one of a works' vars.
pub fn var_of(works: &WorksRow, name: &str) -> String {
    format!("{}/{name}", works.id)
}

/// Gives the writer the level's culture and depth, and any lore that it has already.
pub fn recall<'c>(level: &Level, frame: Surroundings, theme: &'c Theme, writer: &mut Writer<'c>) {
    let people = makers(&frame.brief.history.strata[level.number as usize - 1], theme);
    let culture = people.and_then(|people| writer.content.culture(&people.culture));
    writer.culture = culture.map_or(&theme.culture, |culture| &culture.id);
    writer.danger = frame.settings.danger(level.number);
    writer.words.extend(level.lore.clone());
}

pub fn write<'c>(level: &mut Level, frame: Surroundings, theme: &'c Theme, writer: &mut Writer<'c>) {
    recall(level, frame, theme, writer);
    let scope = &mut WritingScope::new(context(frame, theme, writer.content));
    name_the_makers(level, frame, theme, scope, writer);
    describe_doors(level, scope, writer);
    let (ids, content) = (&frame.brief.levels[level.number as usize - 1].works, writer.content);
    let mut wings = ids.iter().filter_map(|id| content.works(id));
    let own = wings.next();
    let [title, past, feel] =
        own.map_or([&theme.title, &theme.past, &theme.feel], |works| [&works.title, &works.premise, &works.feel]);
    let scope = &mut own.map_or(scope.clone(), |works| settle_vars(works, level, scope, writer));
    level.title = writer.say(title, scope).capitalised().words();
    level.past = writer.say(past, scope).capitalised();
    level.feel = writer.say(feel, scope).capitalised();
    // A works that was written for a theme has no need of its note.
    let is_unspoken = |id: &&String| own.is_none_or(|works| !works.themes.contains(id));
    let notes = theme.blended.iter().filter(is_unspoken).filter_map(|id| content.theme(id)?.blend.as_ref());
    notes.for_each(|note| level.past.push_sentence(writer.say(note, scope)));
    if let Some(dressing) = level.passages.filter(|_| level.shows_its_passage_dressing()) {
        level.feel.push_sentence(writer.line(dressing.table(), scope));
    }
    for works in wings {
        let scope = &mut settle_vars(works, level, scope, writer);
        let first = level.areas.iter().find(|area| area.duty.as_ref().is_some_and(|duty| duty.works == works.id));
        let Some(first) = first.map(|area| area.id) else { continue };
        level.past.push_sentence(text![
            "Another wing, ",
            format!("{} ft high", works.height),
            ", starts at ",
            first,
            "."
        ]);
        level.past.push_sentence(writer.say(&works.premise, scope));
    }
}

/// One builder hung them all, so a level has one look for each material.
pub fn describe_doors<'c>(level: &mut Level, scope: &WritingScope<'c>, writer: &mut Writer<'c>) {
    for leaf in level.doorways.iter_mut().filter_map(|doorway| doorway.leaf.as_mut()) {
        let table = match leaf.material {
            DoorMaterial::Wood => "door.wood",
            DoorMaterial::Stone => "door.stone",
            DoorMaterial::Iron => "door.iron",
        };
        let look = level.lore.entry(table.to_owned()).or_insert_with(|| writer.line(table, &mut scope.clone()).words());
        leaf.look.clone_from(look);
    }
    for (_, name) in level.keys.iter_mut().filter(|(_, name)| name.is_empty()) {
        *name = writer.line("key", &mut scope.clone()).words();
    }
}

/// They are stored, so that a restocked room agrees with the rest.
fn settle_vars<'c>(
    works: &'c WorksRow,
    level: &mut Level,
    scope: &WritingScope<'c>,
    writer: &mut Writer<'c>,
) -> WritingScope<'c> {
    let mut scope = scope.for_row(&works.vars);
    let chosen = writer.choose_vars(&works.vars, &mut scope);
    level.lore.extend(chosen.into_iter().map(|(name, words)| (var_of(works, &name), words)));
    scope
}

fn name_the_makers<'c>(
    level: &mut Level,
    frame: Surroundings,
    theme: &'c Theme,
    scope: &mut WritingScope<'c>,
    writer: &mut Writer<'c>,
) {
    let stratum = &frame.brief.history.strata[level.number as usize - 1];
    let works = frame.brief.levels[level.number as usize - 1].works.first().and_then(|id| writer.content.works(id));
    let own_builders = works.and_then(|works| works.builders.as_ref()).filter(|_| !theme.is_of_a_people);
    let mut settle = |writer: &mut Writer, name: &str, words: String| {
        writer.words.insert(name.to_owned(), words.clone());
        level.lore.insert(name.to_owned(), words);
    };
    // Each level of a people had a master of its own.
    let founder = writer.name(writer.culture, false);
    settle(writer, "founder", founder);
    let gods = frame.story.pantheon.iter().filter(|god| god.themes.contains(&theme.id));
    let god = writer.deck.draw(&mut writer.rng, gods.map(|god| (god.name.clone(), card_for(&god.name), 1)));
    // A theme that no god claims has a forgotten one of its own.
    let god = god.unwrap_or_else(|| writer.name(&theme.culture, false));
    settle(writer, "god", god);
    let builders = own_builders.unwrap_or(&theme.builders);
    for (name, prose) in
        [("stone", &theme.stone), ("wood", &theme.wood), ("metal", &theme.metal), ("builders", builders)]
    {
        let from_history = match name {
            "builders" if own_builders.is_none() => makers(stratum, theme).map(|people| people.name.clone()),
            "stone" => (!theme.plans[0].is_built()).then(|| stratum.rock.clone()),
            _ => None,
        };
        let words = from_history.unwrap_or_else(|| writer.say(prose, scope).words());
        settle(writer, name, words);
    }
}
