//! What must hold of a stored adventure before anything else may safely read it.

mod figures;
pub(super) mod region;
mod relief;
mod sites;
mod story;
mod town;

pub use town::layout_fault;

use std::collections::BTreeSet;

use crate::geometry::{Bounds, Cell};
use crate::model::{Adventure, Level, LooseStair, WIDEST_ROOM, is_slug};

/// The widest that a dungeon may be, in cells: about twice the largest that is made.
const WIDEST: i32 = 500;
/// All the ground that a dungeon may take.
pub const GROUND: Bounds =
    Bounds { min: Cell::new(-WIDEST / 10, -WIDEST / 10), max: Cell::new(WIDEST * 9 / 10 - 1, WIDEST * 9 / 10 - 1) };
/// Of a room or a passage. Edits leave gaps in the numbers.
const HIGHEST_NUMBER: u32 = 9999;

/// The first fault, if it has any.
pub fn soundness(adventure: &Adventure) -> Result<(), String> {
    adventure.settings.check_ranges().map_err(|error| error.to_string())?;
    let count = adventure.settings.levels as usize;
    if adventure.levels.len() != count || adventure.brief.levels.len() != count {
        return Err(format!("it should have {count} levels, and has {}", adventure.levels.len()));
    }
    let ground = GROUND;
    let brief = &adventure.brief;
    let is_level = |number: u32| (1..=count).contains(&(number as usize));
    let is_ground = |bounds: Bounds| {
        ground.contains(bounds.min) && ground.contains(bounds.max) && bounds.width() > 0 && bounds.height() > 0
    };
    let is_sound =
        brief.stairs.iter().all(|stair| stair.from < stair.to && is_level(stair.to) && ground.contains(stair.at))
            && brief.locks.iter().all(|lock| is_level(lock.level) && is_level(lock.key_level))
            && brief
                .levels
                .iter()
                .all(|level| is_ground(level.footprint) && (1..=1000).contains(&level.rooms) && level.clues <= 100)
            && is_level(brief.weakness_level)
            && adventure.counters.area.max(adventure.counters.key) < u32::MAX / 2;
    if !is_sound {
        return Err("its brief has a stair, lock or level that cannot exist".to_owned());
    }
    let mut ids = BTreeSet::new();
    for (number, level) in (1..).zip(&adventure.levels) {
        let fault = match () {
            () if level.number != number => "is numbered out of order",
            () if !level.areas.iter().all(|area| ids.insert(area.id)) => "repeats the id of an area",
            () if level.areas.iter().any(|area| area.id.0 > adventure.counters.area) => {
                "has an id that was never given"
            }
            () => level_fault(level, &is_ground).unwrap_or(""),
        };
        if !fault.is_empty() {
            return Err(format!("level {number} {fault}"));
        }
    }
    if adventure.settings.region.is_some() != adventure.region.is_some()
        || adventure.towns.len() != adventure.settlements().len()
    {
        return Err("its region or one of its towns is missing".to_owned());
    }
    if !adventure.settlements().iter().all(|settlement| is_slug(&settlement.id)) {
        return Err("a settlement's id is not fit for a file's name".to_owned());
    }
    if let Some(prop) = adventure.copies.props.values().find(|prop| !prop.is_drawable()) {
        return Err(format!("the prop {:?} cannot be drawn", prop.id));
    }
    let parts = [figures::soundness, region::soundness, town::soundness, sites::soundness, story::soundness];
    parts.iter().try_for_each(|part| part(adventure))
}

fn level_fault(level: &Level, is_ground: &dyn Fn(Bounds) -> bool) -> Option<&'static str> {
    let in_order = level.areas.is_sorted_by(|a, b| a.id < b.id);
    let numbers = || level.areas.iter().filter(|area| area.is_room()).map(|area| area.number);
    let numbered = numbers().is_sorted_by(|a, b| a < b)
        && level.areas.iter().all(|area| (1..=HIGHEST_NUMBER).contains(&area.number));
    let is_on_the_floor = |stair: &LooseStair| {
        (1..=2).contains(&stair.cells.len()) && stair.cells.iter().all(|&cell| level.bounds().contains(cell))
    };
    let on_ground = level.areas.iter().all(|area| {
        let own = Bounds::of(area.cells.iter().copied());
        let chasm = area.chasm.iter().flat_map(|chasm| chasm.cells.iter().chain(&chasm.bridge));
        let alcove = area.alcove.iter().flat_map(|alcove| &alcove.cells);
        let spots = area
            .room
            .iter()
            .flat_map(|room| room.props().map(|placed| placed.at).chain([room.number_at]).chain(room.trap_at));
        !area.cells.is_empty()
            && is_ground(own)
            && is_ground(area.body)
            && (!area.is_room() || area.body.width().max(area.body.height()) <= WIDEST_ROOM)
            && area.alcove.iter().all(|alcove| !alcove.cells.is_empty())
            && area.body.area() <= own.grown(2).area()
            && area.water.iter().chain(chasm).chain(alcove).all(|&cell| own.contains(cell))
            && relief::is_sound(area, own.grown(2))
            && spots.into_iter().all(|spot| own.grown(2).rect().contains_rect(spot.rect().abs()))
    });
    match () {
        () if !level.areas.iter().any(|area| area.is_room()) => Some("has no rooms"),
        () if !in_order || !numbered => Some("has areas missing or out of order"),
        () if level.areas.iter().any(|area| area.is_room() != area.room.is_some()) => {
            Some("has a room without an entry")
        }
        () if !on_ground => Some("has an area with no floor, or with parts far out of bounds"),
        () if !level.doorways.iter().all(|way| level.area(way.a).and(level.area(way.b)).is_some()) => {
            Some("has a doorway to an area that does not exist")
        }
        () if !level.doorways.iter().all(|way| is_ground(Bounds::of(way.edge))) => {
            Some("has a doorway far out of bounds")
        }
        () if !level.loose_stairs().all(is_on_the_floor) => Some("has a stair far out of bounds"),
        () if !level.courses.iter().all(|it| relief::is_a_line(it, level)) => {
            Some("has rails or water far out of bounds")
        }
        () => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Figure;

    #[test]
    fn what_would_panic_or_exhaust_a_later_command_is_refused() {
        let sound = crate::generate::tests::adventure("sound", |options| options.levels = Some(1));
        let breakages: [crate::check::tests::Breakage; 4] = [
            ("never given", |it| it.counters.area = 1),
            ("its story", |it| it.brief.history.strata.clear()),
            ("out of bounds", |it| {
                it.levels[0].areas.iter_mut().flat_map(|area| &mut area.alcove).for_each(|it| it.cells.clear());
            }),
            ("cannot be drawn", |it| {
                let prop = it.copies.props.values_mut().next().unwrap();
                std::sync::Arc::make_mut(&mut prop.draw)[0].figure = Figure::Path("M0 0A9e9 9e9 0 1 1 1 1".to_owned());
            }),
        ];
        assert_eq!(soundness(&sound), Ok(()));
        for (complaint, breakage) in breakages {
            let mut broken = sound.clone();
            breakage(&mut broken);
            assert!(soundness(&broken).is_err_and(|why| why.contains(complaint)), "{complaint}");
        }
    }
}
