//! Joins the DM's maps by their stairs, and sets them in the frame that all levels share.

use super::sketch::{Leads, Sketch};
use super::{OwnMap, landings, level};
use crate::error::Error;
use crate::geometry::{Bounds, Cell, Vec2};
use crate::model::{Brief, Counters, Dot, Level, SURFACE, StairId, StairKind};

/// The most stairs between two levels.
const MOST_WAYS: usize = 2;
/// Where a map may be moved to, so that its stairs line up. It is well within what a stored dungeon may cover.
const GROUND: Bounds = Bounds { min: Cell::new(4, 4), max: Cell::new(440, 440) };

/// A kind of stair, and the levels at its top and foot.
type Link = (StairKind, u32, u32);

/// The first levels of a dungeon, not yet stocked.
#[derive(Default)]
pub struct OwnLevels {
    pub levels: Vec<Level>,
    /// Every stair that ends on one of them, in the order of their ids.
    pub links: Vec<Link>,
}

impl OwnLevels {
    /// In cells, the rock that the frame needs to its north and west to hold any map.
    pub const MARGIN: i32 = 150;

    /// `depth` counts the generated levels below them too.
    pub fn of(maps: &[OwnMap], depth: u32, counters: &mut Counters) -> Result<Self, Error> {
        // Further stairs may leave no room that could be the lair.
        let with_all = &mut { *counters };
        match Self::joined(maps, depth, true, with_all) {
            Ok(stack) => {
                *counters = *with_all;
                Ok(stack)
            }
            Err(_) => Self::joined(maps, depth, false, counters),
        }
    }

    fn joined(maps: &[OwnMap], depth: u32, uses_every_stair: bool, counters: &mut Counters) -> Result<Self, Error> {
        let links = links(maps, depth, uses_every_stair);
        let lay_out = |(number, map): (u32, &OwnMap)| {
            let end = |(id, &(kind, from, to)): (u32, &Link)| match kind {
                StairKind::Tunnel => (to == number).then_some((StairId(id), Leads::Out)),
                _ if to == number => Some((StairId(id), Leads::Up)),
                _ => (from == number).then_some((StairId(id), Leads::Down)),
            };
            let stairs = Vec::from_iter((1..).zip(&links).filter_map(end));
            let level = level::lay_out(&map.sketch, &stairs, number == depth, counters).ok_or_else(|| {
                let message = format!("cannot use the map {}: it has no room for its stairs and the villain", map.name);
                Error::usage(message, "give a map with more rooms, and rock round them")
            })?;
            Ok(Level { number, ..level })
        };
        let levels = (1..).zip(maps).map(lay_out).collect::<Result<_, Error>>()?;
        Ok(Self { levels, links })
    }

    /// From the bottom up, so that each map's first way down lies over its foot. The brief's stairs follow.
    pub fn place(&mut self, brief: &mut Brief) {
        for level in self.levels.iter_mut().rev() {
            let (number, bounds) = (level.number, level.bounds());
            let step = |from: Cell, to: Cell| Cell::new(to.x - from.x, to.y - from.y);
            let down = brief.stairs.iter().find(|stair| stair.from == number);
            let lined_up = down.map(|stair| step(level.stair_cell(stair), stair.at));
            let fits = |by: &Cell| [bounds.min, bounds.max].iter().all(|&corner| GROUND.contains(moved(corner, *by)));
            let own = &mut brief.levels[number as usize - 1];
            shift(level, lined_up.filter(fits).unwrap_or(step(bounds.middle(), own.footprint.middle())));
            own.footprint = level.bounds();
            brief.stairs.iter_mut().filter(|stair| stair.to == number).for_each(|it| it.at = level.stair_cell(it));
        }
    }
}

fn links(maps: &[OwnMap], depth: u32, uses_every_stair: bool) -> Vec<Link> {
    let count = |sketch: &Sketch, leads: Leads| {
        let flights = sketch.flights.iter().filter(|flight| uses_every_stair && flight.leads == leads);
        flights.filter(|flight| landings::is_walled(sketch, &flight.cells, flight.outwards)).count()
    };
    let mut links = Vec::from_iter(maps.first().map(|_| (StairKind::Stairs, SURFACE, 1)));
    for (number, map) in (1..depth).zip(maps) {
        let feet = maps.get(number as usize).map_or(MOST_WAYS, |below| count(&below.sketch, Leads::Up));
        let ways = count(&map.sketch, Leads::Down).min(feet).clamp(1, MOST_WAYS);
        links.extend(std::iter::repeat_n((StairKind::Stairs, number, number + 1), ways));
    }
    let has_back_door = |&(number, map): &(u32, &OwnMap)| {
        let ups = if number == 1 { count(&map.sketch, Leads::Up) } else { count(&map.sketch, Leads::Up).min(1) };
        ups + count(&map.sketch, Leads::Out) > 1
    };
    links.extend((1..).zip(maps).find(has_back_door).map(|(number, _)| (StairKind::Tunnel, SURFACE, number)));
    links
}

fn moved(cell: Cell, by: Cell) -> Cell {
    Cell::new(cell.x + by.x, cell.y + by.y)
}

fn shift(level: &mut Level, by: Cell) {
    let shift = |cell: &mut Cell| *cell = moved(*cell, by);
    for area in &mut level.areas {
        let recess = area.alcove.iter_mut().flat_map(|alcove| &mut alcove.cells);
        let corners = [&mut area.body.min, &mut area.body.max];
        area.cells.iter_mut().chain(&mut area.water).chain(recess).chain(corners).for_each(shift);
        area.walls
            .iter_mut()
            .for_each(|part| part.at = Dot::new(part.at.point() + Vec2::new(by.x.into(), by.y.into())));
    }
    level.doorways.iter_mut().flat_map(|way| &mut way.edge).for_each(shift);
    level.own.iter_mut().flat_map(|own| &mut own.stairs).flat_map(|stair| &mut stair.cells).for_each(shift);
}
