//! Settles each level's threads: the works that it was built as, and its part of the villain's scheme.

use super::marks;
use super::prose::{Deck, Writer};
use super::story::Scheme;
use crate::content::{Content, MarkPlace, StationRow, WorksRow, card_for, fact};
use crate::model::{Brief, FactionId, Settings, Station, StoryMark};
use crate::seed::Stream;

/// A level has a further works, as a wing, for each this many rooms.
const ROOMS_PER_WING: u32 = 45;
const SMALLEST_WING: u32 = 10;
const ROOMS_PER_STATION: u32 = 6;
/// How much likelier a works is on a level of the theme that it was written for.
const OWN_THEME: u32 = 3;
const FAVOURED: u32 = 10_000;

/// Gives a level the works that the others have had least, and for choice not those that it has now.
pub fn choose_works(brief: &mut Brief, number: u32, settings: &Settings, content: &Content, rng: &mut Stream) {
    let mut deck = Deck::default();
    settings.wishes.unlike.iter().flat_map(|played| &played.works).for_each(|id| deck.spend(card_for(id)));
    brief.levels.iter().flat_map(|level| &level.works).for_each(|id| deck.spend(card_for(id)));
    let level = &mut brief.levels[number as usize - 1];
    let blended = content.theme(&level.theme).map_or(&[][..], |theme| &theme.blended);
    let themes = Vec::from_iter([&level.theme].into_iter().chain(blended));
    let shared = |works: &WorksRow| themes.iter().filter(|theme| works.themes.contains(theme)).count();
    let most_shared = content.works_for(&level.theme).map(shared).max();
    let weight = |works: &WorksRow| match works.themes.iter().position(|theme| *theme == level.theme) {
        None => 0,
        Some(_) if Some(shared(works)) < most_shared => 0,
        Some(_) if works.favoured => FAVOURED,
        Some(0) => OWN_THEME,
        Some(_) => 1,
    };
    let mut chosen: Vec<String> = Vec::new();
    for _ in 0..level.rooms.div_ceil(ROOMS_PER_WING) {
        let others = content.works_for(&level.theme).filter(|works| !chosen.contains(&works.id));
        let works = deck.draw(rng, others.map(|works| (works, card_for(&works.id), weight(works))));
        chosen.extend(works.map(|works| works.id.clone()));
    }
    // A theme of a blend that no works has spoken for gets a wing of its own, if there is room.
    for theme in blended {
        let has_it = |works: &WorksRow| works.themes.contains(theme);
        let has_room = level.rooms >= SMALLEST_WING * (chosen.len() as u32 + 1);
        if has_room && !chosen.iter().filter_map(|id| content.works(id)).any(has_it) {
            let own = content.works_for(theme);
            chosen.extend(deck.draw(rng, own.map(|works| (works.id.clone(), card_for(&works.id), 1))));
        }
    }
    level.works = chosen;
}

/// Each lieutenant's station goes where that lieutenant is, and the rest are spread down the levels in their order.
pub fn place_stations<'c>(brief: &mut Brief, settings: &Settings, scheme: &Scheme<'c>, writer: &mut Writer<'c>) {
    let mut rows: Vec<&StationRow> = writer.content.stations_of(&scheme.row.id).collect();
    let all = rows.clone();
    let mut placed: Vec<(&StationRow, u32, Option<FactionId>)> = Vec::new();
    for (nth, faction) in (1..).zip(brief.factions.iter().filter(|faction| faction.serves_villain)) {
        let own = rows.iter().position(|row| row.lieutenant == Some(nth));
        placed.extend(own.map(|own| (rows.remove(own), faction.levels[0], Some(faction.id))));
    }
    let (levels, rooms) = (brief.levels.len(), brief.levels.iter().map(|level| level.rooms).sum::<u32>());
    let owed = placed.len() + rows.iter().filter(|row| row.is_in_every_dungeon()).count();
    // With the lair, they make a third of an evening.
    let share = if settings.is_one_evening() { rooms.div_ceil(3) - 1 } else { rooms / ROOMS_PER_STATION };
    let wanted = (share as usize).min(all.len()).max(owed);
    let mut openings: Vec<u32> = Vec::new();
    let held = |level: u32, openings: &[u32]| {
        placed.iter().filter(|it| it.1 == level).count() + openings.iter().filter(|&&it| it == level).count()
    };
    // The first level comes first among equals, since every party sees it.
    while let Some(level) = (1..=levels as u32).min_by_key(|&level| held(level, &openings)) {
        if held(level, &openings) > 0 && placed.len() + openings.len() >= wanted {
            break;
        }
        openings.push(level);
    }
    openings.sort();

    let mut chosen = writer.rng.shuffled(0..rows.len());
    chosen.sort_by_key(|&row| !rows[row].is_in_every_dungeon());
    chosen.truncate(openings.len());
    chosen.sort();
    // A dungeon of more levels than there are stations has some twice.
    let spares = all.iter().filter(|row| row.lieutenant.is_none() && !row.told).cycle().copied();
    let rest = chosen.into_iter().map(|row| rows[row]).chain(spares).zip(openings);
    for (row, level, keeper) in placed.into_iter().chain(rest.map(|(row, level)| (row, level, None))) {
        (writer.culture, writer.danger) = (&scheme.row.culture, settings.danger(level));
        add(brief, row, level, keeper, scheme, writer);
    }
}

/// Its mark has the wording that needs no host, which stands if a later version's tables lack the row.
fn add<'c>(
    brief: &mut Brief,
    row: &'c StationRow,
    level: u32,
    keeper: Option<FactionId>,
    scheme: &Scheme<'c>,
    writer: &mut Writer<'c>,
) {
    let scope = &mut scheme.scope.clone();
    // The level's own words for these are not settled yet.
    scope.context.facts |= fact!("lore");
    [("builders", "the builders"), ("founder", "the founder"), ("god", "the builders' god"), ("wood", "wood")]
        .into_iter()
        .chain([("stone", "stone"), ("metal", "metal"), ("wall", "far"), ("count", "some")])
        .for_each(|(name, words)| scope.set(name, words));
    // The room's own wording will draw on the deck.
    let deck = std::mem::take(&mut writer.deck);
    let host = row.stand_in.as_ref().map(|host| writer.say(host, scope).words());
    scope.set("host", host.unwrap_or_default());
    let look = writer.say(&row.look, scope).capitalised();
    let (detail, handout) = writer.say_with_handout(&row.detail, row.handout.as_ref(), scope);
    writer.deck = deck;
    let mark = StoryMark {
        id: marks::next_id(brief),
        level,
        place: MarkPlace::Open,
        prop: row.prop.clone(),
        look,
        detail,
        handout,
    };
    brief.stations.push(Station { row: row.id.clone(), mark: mark.id, keeper, is_told: row.is_in_every_dungeon() });
    brief.marks.push(mark);
}
