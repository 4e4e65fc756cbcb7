//! Stands the creatures of a room or of a site's area on its floor, each on as many squares as it takes up.

use std::collections::{BTreeMap, BTreeSet};

use super::level::SQUARES_TO_A_CELL;
use super::token::TokenFace;
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Bounds, Cell, Point, Rect};
use crate::model::site::{SiteGround, SiteMap};
use crate::model::{Copies, Feature, Group, Level, SiteFloor};

/// What it costs to stand on a square, in squares of distance from where a creature would be. Any square will do at
/// a price, so that a crowded room still has all its creatures.
const OFF_THE_FLOOR: f64 = 1000.0;
const TAKEN: f64 = 100.0;
const FURNISHED: f64 = 4.0;
/// In water, or on rails.
const WET: f64 = 3.0;
/// A pin lies there.
const NUMBERED: f64 = 8.0;
/// How many steps from its number a site's area may reach.
const REACH: u32 = 9;

/// A group on a map.
pub struct StandingGroup {
    /// Tells it from the map's other bands.
    pub key: String,
    pub group: Group,
    /// In the order of its hit points.
    pub squares: Vec<Bounds>,
    /// The first one's, if the book numbers them.
    pub number: Option<usize>,
}

struct StandingRoom<'a> {
    costs: BTreeMap<Cell, f64>,
    /// No token may lie across one.
    walls: &'a [(Point, Point)],
}

impl StandingRoom<'_> {
    fn charge(&mut self, patch: Rect, cost: f64) {
        let under = self.costs.iter_mut().filter(|(square, _)| patch.inflate(0.2, 0.2).contains(square.centre()));
        under.for_each(|(_, own)| *own += cost);
    }

    fn stand(&mut self, span: i32, near: Point) -> Bounds {
        let cost = |place: &Bounds| {
            let squares: f64 = place.cells().map(|it| self.costs.get(&it).copied().unwrap_or(OFF_THE_FLOOR)).sum();
            let inner = polygon::corners(place.rect().inflate(-0.4, -0.4));
            let is_cut = |side| self.walls.iter().any(|&wall| polygon::crosses(side, wall));
            let cut = if span > 1 && polygon::sides(&inner).any(is_cut) { OFF_THE_FLOOR } else { 0.0 };
            squares + cut + place.rect().center().distance(near)
        };
        let places = self.costs.keys().map(|&corner| Bounds::sized(corner, span, span));
        let best = places.map(|place| (cost(&place), place)).min_by(|a, b| a.0.total_cmp(&b.0));
        let place = best.map_or_else(|| Bounds::centred(Cell::containing(near), span, span), |(_, place)| place);
        self.charge(place.rect(), TAKEN);
        place
    }

    /// The largest choose first, and then the leaders.
    fn seat(
        mut self,
        key: u32,
        features: &[Feature],
        copies: &Copies,
        near: impl Fn(&Feature) -> Point,
    ) -> Vec<StandingGroup> {
        let groups = features.iter().flat_map(|feature| feature.groups.iter().map(move |group| (feature, group)));
        let mut groups = Vec::from_iter(groups.enumerate().map(|(i, it)| (i, it, TokenFace::of(copies, it.1).span())));
        groups.sort_by_key(|&(_, (_, group), span)| (-span, group.name.is_none()));
        let band = |(i, (feature, group), span): (usize, (&Feature, &Group), i32)| StandingGroup {
            key: format!("{key}/{i}"),
            group: group.clone(),
            squares: group.hp.iter().map(|_| self.stand(span, near(feature))).collect(),
            number: None,
        };
        groups.into_iter().map(band).collect()
    }
}

fn squares_within(rings: &[Ring], bounds: Bounds) -> BTreeSet<Cell> {
    polygon::covered(rings, bounds).into_iter().flat_map(Bounds::cells).collect()
}

/// The squares of a level's cell, counted from the `corner` cell.
pub fn squares_of(cell: Cell, corner: Cell) -> Bounds {
    let side = SQUARES_TO_A_CELL as i32;
    Bounds::sized(Cell::new((cell.x - corner.x) * side, (cell.y - corner.y) * side), side, side)
}

/// `floor` is in squares, from the corner of the cells in `extent`.
pub fn on_level(level: &Level, copies: &Copies, floor: &[Ring], extent: Bounds) -> Vec<StandingGroup> {
    let squares = |cell: Cell| squares_of(cell, extent.min);
    let open = squares_within(floor, Bounds::of([Cell::new(0, 0), squares(extent.max).max]));
    let place = |patch: Rect| (patch - extent.rect().origin().to_vec2()).scale_from_origin(SQUARES_TO_A_CELL.into());
    let mut bands = Vec::new();
    for (area, room) in level.rooms().filter(|(_, room)| room.groups().next().is_some()) {
        let is_firm = |cell: &Cell| area.chasm.as_ref().is_none_or(|chasm| !chasm.cells.contains(cell));
        let own = area.floor().filter(is_firm).flat_map(|cell| squares(cell).cells());
        let mut floor =
            StandingRoom { costs: own.filter(|it| open.contains(it)).map(|it| (it, 0.0)).collect(), walls: &[] };
        let wet = area.water.iter().copied().chain(level.courses_in(area).map(|(_, cell)| cell));
        wet.for_each(|cell| floor.charge(squares(cell).rect(), WET));
        room.props().for_each(|prop| floor.charge(place(prop.at.rect()), FURNISHED));
        floor.charge(Rect::from_center_size(place(room.number_at.rect()).center(), (0.8, 0.8)), NUMBERED);
        let near =
            |feature: &Feature| place(feature.props.first().map_or(area.body.rect(), |it| it.at.rect())).center();
        bands.extend(floor.seat(area.number, &room.features, copies, near));
    }
    bands
}

pub fn on_site(map: &SiteMap, copies: &Copies) -> Vec<StandingGroup> {
    let site = &map.plan;
    let open = SiteFloor::of(site, SiteGround::is_walkable);
    let mut bands: Vec<StandingGroup> = Vec::new();
    for (number, area) in (1..).zip(&map.areas).filter(|(_, area)| area.features.iter().any(|it| !it.groups.is_empty()))
    {
        let cost = |square: Cell| (square, if square == area.at { NUMBERED } else { 0.0 });
        let mut floor =
            StandingRoom { costs: open.within(area.at, REACH).into_iter().map(cost).collect(), walls: &open.walls };
        for thing in site.things.iter().chain(&site.hazards) {
            floor.charge(Rect::from_center_size(Point::from(thing.at), (0.8, 0.8)), FURNISHED);
        }
        bands.iter().flat_map(|band| &band.squares).for_each(|place| floor.charge(place.rect(), TAKEN));
        bands.extend(floor.seat(number, &area.features, copies, |_| area.at.centre()));
    }
    bands
}
