//! Invariants of the plan: its rooms, loops and stairs.

use std::collections::BTreeSet;

use crate::content::Role;
use crate::geometry::{Cell, Grid};
use crate::model::{Adventure, DEEP_DUNGEON, FEWEST_DEAD_ENDS, FEWEST_LOOPS, FULL_LEVEL, LANDMARK_CELLS};
use crate::model::{Handle, Index, Level, LevelGraph, Ref, SURFACE};

/// Runs a test on each level of 15 rooms or more, unless the DM drew it.
fn on_full_levels(adventure: &Adventure, fault: impl Fn(&Level) -> Option<String>) -> Vec<String> {
    let full = adventure.levels.iter().filter(|level| level.own.is_none() && level.rooms().count() >= FULL_LEVEL);
    full.filter_map(|level| Some(format!("level {} {}", level.number, fault(level)?))).collect()
}

pub fn room_count(adventure: &Adventure, _: &Index) -> Vec<String> {
    let counts = adventure
        .levels
        .iter()
        .zip(&adventure.brief.levels)
        .filter(|(level, _)| !adventure.edits.parts.contains(&Handle::Level(level.number)))
        .map(|(level, brief)| (level.number, level.rooms().count(), brief.rooms));
    let wrong = counts.filter(|&(_, has, wanted)| has != wanted as usize);
    wrong.map(|(number, has, wanted)| format!("level {number} has {has} rooms, not {wanted}")).collect()
}

pub fn geometry(adventure: &Adventure, _: &Index) -> Vec<String> {
    let mut faults = Vec::new();
    for level in &adventure.levels {
        let owners = level.owners();
        for area in &level.areas {
            let is_own = |cell: Cell| owners.get(cell) == Some(area.id);
            if !area.cells.iter().all(|&cell| is_own(cell)) {
                faults.push(format!("{} overlaps another area", level.label(area)));
            } else if Grid::marking(area.cells.iter().copied()).take_patch(area.cells[0]).len() != area.cells.len() {
                faults.push(format!("{} is not in one piece", level.label(area)));
            }
        }
        for doorway in &level.doorways {
            let [near, far] = doorway.edge;
            if near.towards(far).is_none() || owners.get(near) != Some(doorway.a) || owners.get(far) != Some(doorway.b)
            {
                faults.push(format!(
                    "level {} has a doorway at {},{} that is not between its two areas",
                    level.number, near.x, near.y
                ));
            }
        }
    }
    faults
}

pub fn loops(adventure: &Adventure, _: &Index) -> Vec<String> {
    on_full_levels(adventure, |level| {
        let loops = LevelGraph::new(level).loops();
        (loops < FEWEST_LOOPS).then(|| format!("has {loops} of the {FEWEST_LOOPS} loops that it needs"))
    })
}

pub fn dead_ends(adventure: &Adventure, _: &Index) -> Vec<String> {
    on_full_levels(adventure, |level| {
        let graph = LevelGraph::new(level);
        let ends = level.rooms().filter(|(area, room)| graph.is_dead_end(area) && room.is_worth_a_visit()).count();
        (ends < FEWEST_DEAD_ENDS)
            .then(|| format!("has {ends} of the {FEWEST_DEAD_ENDS} dead ends worth a visit that it needs"))
    })
}

pub fn landmark(adventure: &Adventure, _: &Index) -> Vec<String> {
    on_full_levels(adventure, |level| {
        let has_one = level
            .areas
            .iter()
            .any(|area| matches!(area.role, Role::Landmark | Role::Lair) && area.cells.len() >= LANDMARK_CELLS);
        (!has_one).then(|| format!("has no landmark of {LANDMARK_CELLS} cells or more"))
    })
}

pub fn stairs_line_up(adventure: &Adventure, index: &Index) -> Vec<String> {
    let mut faults = Vec::new();
    for stair in &adventure.brief.stairs {
        let name = format!("the way from level {} to {} at {},{}", stair.from, stair.to, stair.at.x, stair.at.y);
        for level in &adventure.levels {
            let landing = index.find(Ref::Stair(stair.id, level.number)).map(|(_, area)| area);
            // The DM's own map has its stairs where she drew them.
            let at = if level.own.is_some() { level.stair_cell(stair) } else { stair.at };
            let ends_there = landing.is_some_and(|area| {
                area.cells.contains(&at) && area.alcove.as_ref().is_some_and(|alcove| alcove.cells.last() == Some(&at))
            });
            if stair.ends_on(level.number) && !ends_there {
                faults.push(format!("{name} has no landing there on level {}", level.number));
            }
            if stair.passes(level.number) && level.areas.iter().any(|area| area.cells.contains(&stair.at)) {
                faults.push(format!("{name} cuts through the floor of level {}", level.number));
            }
            let footprint = adventure.brief.levels[level.number as usize - 1].footprint;
            if stair.from != SURFACE
                && (stair.ends_on(level.number) || stair.passes(level.number))
                && !footprint.contains(at)
            {
                faults.push(format!("{name} is outside the footprint of level {}", level.number));
            }
        }
    }
    faults
}

pub fn ways_down(adventure: &Adventure, _: &Index) -> Vec<String> {
    let above_last = adventure.levels.iter().filter(|level| !adventure.brief.is_last(level.number));
    above_last
        .filter_map(|level| {
            let is_resized = adventure.brief.levels[level.number as usize - 1].is_resized;
            let needed = if level.rooms().count() >= FULL_LEVEL && !is_resized && level.own.is_none() { 2 } else { 1 };
            let ways = adventure
                .brief
                .stairs
                .iter()
                .filter(|stair| stair.from == level.number && stair.to == level.number + 1)
                .count();
            (ways < needed)
                .then(|| format!("level {} has {ways} of the {needed} ways to the next that it needs", level.number))
        })
        .collect()
}

pub fn shortcuts(adventure: &Adventure, _: &Index) -> Vec<String> {
    let brief = &adventure.brief;
    let skips = brief.stairs.iter().any(|stair| stair.from != SURFACE && stair.to > stair.from + 1);
    let entrances: BTreeSet<Cell> = brief.entrances().map(|stair| stair.at).collect();
    let faults = [(skips, "no way down skips a level"), (entrances.len() >= 2, "there is no second entrance")];
    faults
        .into_iter()
        .filter(|(holds, _)| !holds && adventure.settings.levels >= DEEP_DUNGEON && adventure.settings.maps.is_empty())
        .map(|(_, fault)| fault.to_owned())
        .collect()
}
