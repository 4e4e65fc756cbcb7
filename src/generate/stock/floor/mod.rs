//! Finds places on a room's floor for its props, keeping doorways and a spot for its number clear.

mod arrange;

use crate::content::{Placement, Prop};
use crate::geometry::border::Edge;
use crate::geometry::{Bounds, Cell, Dir, Grid, Point, Rect, Vec2, polygon};
use crate::model::{Area, PlacedProp, Spot};
use crate::seed::Stream;

/// Tiles to the side of a cell. All positions here are in tiles.
const TILES: i32 = 4;
const FEET_PER_TILE: f64 = 2.5;
/// How far a wall's ink reaches into its cell.
const WALL: f64 = 0.09;
const LARGEST_SCALE: f64 = 1.5;
const TRAP_MARK: i32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tile {
    Wall,
    Free,
    /// Kept clear for walking or left to water, but good enough for a number.
    Open,
    Taken,
}

#[derive(Clone)]
pub struct Floor {
    tiles: Grid<Tile>,
    facing: Dir,
    is_built: bool,
    is_square_walled: bool,
    number_size: (i32, i32),
    /// A place that would do for the number. Nothing is put down unless one is left.
    spare: Bounds,
}

/// Where a prop could stand, and the side that its back is on.
type Stand = (Bounds, Dir);

fn tiles_of(cell: Cell) -> Bounds {
    Bounds::sized(Cell::new(cell.x * TILES, cell.y * TILES), TILES, TILES)
}

/// The row of tiles just outside one side.
fn behind(place: Bounds, side: Dir) -> impl Iterator<Item = Cell> + Clone {
    let (min, max) = (place.min, place.max);
    let row = match side {
        Dir::North => [min, Cell::new(max.x, min.y)],
        Dir::South => [Cell::new(min.x, max.y), max],
        Dir::West => [min, Cell::new(min.x, max.y)],
        Dir::East => [Cell::new(max.x, min.y), max],
    };
    Bounds { min: row[0].step(side), max: row[1].step(side) }.cells()
}

impl Floor {
    pub fn new(area: &Area, doorways: impl Iterator<Item = Edge>) -> Self {
        let bounds = Bounds { min: tiles_of(area.body.min).min, max: tiles_of(area.body.max).max };
        let mut tiles = Grid::new(bounds, Tile::Wall);
        let outline = area.shape.curve(area.body, area.facing, WALL + 0.1);
        match &outline {
            Some(outline) => {
                let inside =
                    |tile: &Cell| polygon::contains(outline, (tile.centre().to_vec2() / f64::from(TILES)).to_point());
                bounds.cells().filter(inside).for_each(|tile| tiles.set(tile, Tile::Free));
            }
            None => area.floor().flat_map(|cell| tiles_of(cell).cells()).for_each(|tile| tiles.set(tile, Tile::Free)),
        }
        if !area.plan.is_built() {
            wear_away(&mut tiles);
        }
        let mut mark = |place: Bounds, to: Tile| {
            for tile in place.cells() {
                if matches!(tiles.get(tile), Tile::Free | Tile::Open) {
                    tiles.set(tile, to);
                }
            }
        };
        if !area.is_flooded() {
            area.water.iter().for_each(|&cell| mark(tiles_of(cell).grown(1), Tile::Open));
        }
        let alcove = area.alcove.iter().map(|alcove| (alcove.cells[0].step(alcove.outwards.back()), alcove.outwards));
        for (cell, out) in doorways.chain(alcove) {
            let step = tiles_of(cell);
            let sill = Bounds::of(behind(step, out).map(|tile| tile.step(out.back())));
            mark(Bounds::of([sill.min, sill.max, sill.min.go(out.back(), 2)]), Tile::Open);
            mark(sill, Tile::Taken);
        }
        if let Some(chasm) = &area.chasm {
            chasm.cells.iter().for_each(|&cell| mark(tiles_of(cell).grown(1), Tile::Taken));
            let banks = [chasm.bridge[0].step(chasm.crossing.back()), chasm.bridge[1].step(chasm.crossing)];
            banks.into_iter().for_each(|cell| mark(tiles_of(cell), Tile::Taken));
        }
        let number_size = ([3, 4, 6][area.number.ilog10().min(2) as usize], 4);
        let is_square_walled = outline.is_none() && area.plan.is_built();
        let mut floor = Self {
            tiles,
            facing: area.facing,
            is_built: area.plan.is_built(),
            is_square_walled,
            number_size,
            spare: Bounds::default(),
        };
        let middle = Bounds::centred(bounds.middle(), number_size.0, number_size.1);
        let first = floor.number_places().next();
        floor.spare = first.unwrap_or(middle);
        floor
    }

    fn middle(&self) -> Point {
        self.tiles.bounds().rect().center()
    }

    /// Every rectangle of this size within the room's bounds.
    fn places(&self, width: i32, height: i32) -> impl Iterator<Item = Bounds> + use<> {
        let all = self.tiles.bounds();
        let corners = Bounds { min: all.min, max: Cell::new(all.max.x - width + 1, all.max.y - height + 1) };
        corners.cells().map(move |corner| Bounds::sized(corner, width, height))
    }

    fn is_free(&self, place: Bounds) -> bool {
        self.tiles.get(place.max) == Tile::Free && place.cells().all(|tile| self.tiles.get(tile) == Tile::Free)
    }

    fn is_clear(&self, place: Bounds) -> bool {
        place.cells().all(|tile| matches!(self.tiles.get(tile), Tile::Free | Tile::Open))
    }

    fn number_places(&self) -> impl Iterator<Item = Bounds> {
        self.places(self.number_size.0, self.number_size.1).filter(|&place| self.is_clear(place))
    }

    /// Takes the tiles, unless that would leave nowhere for the number.
    fn take(&mut self, place: Bounds) -> bool {
        if self.spare.overlaps(&place) {
            let Some(spare) = self.number_places().find(|spare| !spare.overlaps(&place)) else { return false };
            self.spare = spare;
        }
        place.cells().for_each(|tile| self.tiles.set(tile, Tile::Taken));
        true
    }

    /// Makes way for a prop that stands already.
    pub fn reserve(&mut self, spot: Spot) {
        let tiles = spot.rect().scale_from_origin(TILES.into()).inset(-0.05);
        let corners = [tiles.origin(), Point::new(tiles.x1, tiles.y1)];
        self.take(Bounds::of(corners.map(Cell::containing)));
    }

    /// The clear place nearest the middle, for choice with a margin round it.
    pub fn number_spot(&self) -> Spot {
        let cost = |place: Bounds| place.rect().center().distance(self.middle());
        let mut best = (self.spare, cost(self.spare) + 3.0);
        for place in self.places(self.number_size.0, self.number_size.1) {
            if cost(place) < best.1 && self.is_clear(place) {
                let cost = cost(place) + if self.is_clear(place.grown(1)) { 0.0 } else { 3.0 };
                best = if cost < best.1 { (place, cost) } else { best };
            }
        }
        Spot::new(in_cells(best.0))
    }

    /// A place for a trap's mark, near the first of the room's props or else the middle.
    /// In a crowded room it may lie on a sill or a chasm, or be smaller.
    pub fn mark_trap(&mut self, props: &[Spot]) -> Option<Spot> {
        let target =
            props.first().map_or(self.middle(), |spot| (spot.centre().to_vec2() * f64::from(TILES)).to_point());
        let spot = |place: Bounds| Spot::new(in_cells(place));
        let is_bare = |place: &Bounds| {
            place.cells().all(|tile| self.tiles.get(tile) != Tile::Wall)
                && props.iter().all(|prop| !prop.overlaps(spot(*place)))
        };
        let cost = |place: &Bounds| {
            let drawback = 2 * (TRAP_MARK - place.width()) + i32::from(!self.is_clear(*place));
            place.rect().center().distance(target) + 1000.0 * f64::from(drawback)
        };
        let places = [TRAP_MARK, TRAP_MARK - 1].into_iter().flat_map(|side| self.places(side, side));
        let mut places: Vec<(f64, Bounds)> = places.filter(is_bare).map(|place| (cost(&place), place)).collect();
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        places.into_iter().find(|&(_, place)| self.take(place)).map(|(_, place)| spot(place))
    }

    /// Puts down between `fewest` and `most` of a prop, or none of them.
    pub fn place(
        &mut self,
        prop: &Prop,
        how: Placement,
        [fewest, most]: [u32; 2],
        rng: &mut Stream,
    ) -> Option<Vec<PlacedProp>> {
        let wanted = rng.range(((fewest + most) / 2) as i32, most as i32) as usize;
        // Drawings are enlarged to be read on paper, as far as the room allows.
        let enlarged = (1.05 + f64::from(self.tiles.bounds().area()) / 1600.0).min(LARGEST_SCALE);
        let fallback = match how {
            Placement::Head => Placement::Wall,
            Placement::Rows | Placement::Ring | Placement::Colonnade | Placement::Centre if !self.is_built => {
                Placement::Scatter
            }
            Placement::Rows => Placement::Wall,
            _ => how,
        };
        for (how, scale) in [(how, enlarged), (how, 1.0), (fallback, 1.0)] {
            let feet = prop.size.map(|feet| feet * scale);
            let size = feet.map(|feet| ((feet / FEET_PER_TILE - 0.3).ceil() as i32).max(1));
            let mut trial = self.clone();
            let gap = i32::from(how != Placement::Corner);
            let mut stands: Vec<Stand> = Vec::new();
            for (place, back) in self.stands(size, how, wanted, rng) {
                let is_apart = stands.iter().all(|(other, _)| !other.grown(gap).overlaps(&place));
                if stands.len() < wanted && is_apart && trial.is_free(place) && trial.take(place) {
                    stands.push((place, back));
                }
            }
            if stands.len() >= fewest as usize {
                *self = trial;
                stands.iter().for_each(|(place, _)| self.keep_clear(place.grown(1)));
                return Some(stands.into_iter().map(|stand| self.placed(prop, feet, stand)).collect());
            }
        }
        None
    }

    /// Room to walk between one feature and the next.
    fn keep_clear(&mut self, place: Bounds) {
        for tile in place.cells() {
            if self.tiles.get(tile) == Tile::Free {
                self.tiles.set(tile, Tile::Open);
            }
        }
    }

    fn placed(&self, prop: &Prop, feet: [f64; 2], (place, back): Stand) -> PlacedProp {
        let [along, out] = feet.map(|feet| feet / FEET_PER_TILE / f64::from(TILES));
        let size = if back.is_vertical() { (along, out) } else { (out, along) };
        let ground = in_cells(place);
        let shrink = (ground.width() / size.0).min(ground.height() / size.1).min(1.0);
        let size = (size.0 * shrink, size.1 * shrink);
        // It keeps to its own tiles, as far from the ink of the walls as they allow.
        let slack = Vec2::new((ground.width() - size.0).max(0.0), (ground.height() - size.1).max(0.0)) / 2.0;
        let walls =
            Dir::ALL.into_iter().filter(|&side| behind(place, side).any(|tile| self.tiles.get(tile) == Tile::Wall));
        let nudge = walls.fold(Vec2::ZERO, |sum, side| sum - side.vector() * WALL);
        let centre = ground.center() + (nudge.x.clamp(-slack.x, slack.x), nudge.y.clamp(-slack.y, slack.y));
        PlacedProp {
            prop: prop.id.clone(),
            at: Spot::new(Rect::from_center_size(centre, size).intersect(ground)),
            back,
            hidden: false,
        }
    }
}

/// Rock is drawn with its corners rounded off, so the outermost tiles and the corners are not floor.
fn wear_away(tiles: &mut Grid<Tile>) {
    let before = tiles.clone();
    let wall_within = |tile: Cell, side: Dir| (1..=3).find(|&steps| before.get(tile.go(side, steps)) == Tile::Wall);
    for tile in before.bounds().cells() {
        let gaps = Dir::ALL.map(|side| wall_within(tile, side));
        let in_corner = (0..4).any(|i| gaps[i].zip(gaps[(i + 1) % 4]).is_some_and(|(a, b)| a + b <= 4));
        if in_corner {
            tiles.set(tile, Tile::Wall);
        }
    }
}

fn in_cells(place: Bounds) -> Rect {
    place.rect().scale_from_origin(1.0 / f64::from(TILES))
}
