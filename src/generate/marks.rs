//! Adds to the brief the features that the story owes to its levels.

use super::prose::{Writer, WritingScope};
use crate::content::{MarkPlace, MarkRow};
use crate::model::{Brief, MarkId, StoryMark};

pub fn next_id(brief: &Brief) -> MarkId {
    MarkId(brief.marks.len() as u32 + 1)
}

/// The nearest level that has marks for fewer than half its rooms or, failing that, the least crowded.
pub fn level_near(brief: &Brief, wanted: u32) -> u32 {
    let crowding = |level: u32| {
        let marks = brief.marks.iter().filter(|mark| mark.level == level).count() as u32;
        (2 * marks + 1).saturating_sub(brief.levels[level as usize - 1].rooms)
    };
    (1..=brief.levels.len() as u32).min_by_key(|&level| (crowding(level), level.abs_diff(wanted))).unwrap_or(wanted)
}

pub fn add<'c>(
    brief: &mut Brief,
    row: &'c MarkRow,
    level: u32,
    place: MarkPlace,
    scope: &mut WritingScope<'c>,
    writer: &mut Writer<'c>,
) -> MarkId {
    let (id, look) = (next_id(brief), writer.say(&row.look, scope).capitalised());
    let (detail, handout) = writer.say_with_handout(&row.detail, row.handout.as_ref(), scope);
    brief.marks.push(StoryMark { id, level, place, prop: row.prop.clone(), look, detail, handout });
    id
}
