//! What a level's chapter says of a map that the DM made elsewhere.

use super::{Composer, listed};
use crate::model::{Area, AreaId, Doorway, Level, LevelGraph, StairWay, Text, text};

impl Composer<'_> {
    /// The map's own title and story.
    pub(super) fn own_map(&self, level: &Level) -> Text {
        let Some(own) = &level.own else { return Text::default() };
        let file = self.adventure.settings.maps.get(level.number as usize - 1);
        let name = Some(&own.title).filter(|title| !title.is_empty()).or(file);
        let mut words = text![name.map_or("", |name| name.trim_end_matches('.')), "."];
        words.push_sentence(own.story.as_str());
        words
    }
}

/// The locks and secret doors that the adventure takes the party to get past.
pub(super) fn barriers(level: &Level) -> Text {
    let (graph, mut doors) = (LevelGraph::new(level), Vec::new());
    let is_room = |id: &AreaId| level.area(*id).is_some_and(Area::is_room);
    let is_barrier = |way: &&Doorway| way.is_expected && way.is_barrier();
    for way in level.doorways.iter().filter(is_barrier) {
        let nearest = [way.a, way.b].into_iter().find(is_room).or_else(|| Some(graph.nearest_exit(level, way)?.0));
        let sort = if way.is_secret() { "secret" } else { "locked" };
        let place = if is_room(&way.a) || is_room(&way.b) { "of" } else { "near" };
        doors.extend(nearest.map(|room| text![format!("the {sort} door {place} "), room]));
    }
    doors.dedup();
    if doors.is_empty() {
        return Text::default();
    }
    text!["to see most of the level and go on, the party must get past ", listed(doors), "."]
}

/// What an exit calls the stairs in some passages that lead to no level of the adventure.
pub(super) fn loose_stairs(level: &Level, passages: &[AreaId]) -> Vec<Text> {
    let stairs = passages.iter().filter_map(|&id| level.area(id)).flat_map(|area| level.loose_stairs_in(area));
    let named = stairs.filter_map(|stair| match stair.way {
        StairWay::Up => Some("stairs up, blocked by rubble".into()),
        StairWay::Down => Some("stairs down, blocked by rubble".into()),
        StairWay::Steps => None,
    });
    named.collect()
}
