//! The levels and rooms that the story names must exist before a graph may be walked from them.

use crate::model::Adventure;

pub fn soundness(adventure: &Adventure) -> Result<(), String> {
    let (brief, levels) = (&adventure.brief, 1..=adventure.settings.levels);
    let is_sound = adventure
        .levels
        .iter()
        .all(|level| level.holdings.iter().flat_map(|holding| &holding.areas).all(|&id| level.area(id).is_some()))
        && brief
            .factions
            .iter()
            .all(|faction| !faction.levels.is_empty() && faction.levels.iter().all(|level| levels.contains(level)))
        && brief.marks.iter().all(|mark| levels.contains(&mark.level))
        && brief.history.strata.len() == adventure.levels.len();
    is_sound.then_some(()).ok_or_else(|| "its story names a level or a room that cannot exist".to_owned())
}
