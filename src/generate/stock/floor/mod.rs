//! Finds places on a room's floor for its props, keeping doorways and a spot for its number clear.

mod arrange;
mod tiles;

use std::rc::Rc;

use crate::content::{Placement, Prop};
use crate::geometry::border::Edge;
use crate::geometry::{Bounds, Cell, Dir, Point, Rect, Vec2, polygon};
use crate::model::{Area, Level, PlacedProp, Spot};
use crate::seed::Stream;
use tiles::Tiles;

/// Tiles to the side of a cell. All positions here are in tiles.
const TILES: i32 = 4;
const FEET_PER_TILE: f64 = 2.5;
/// How far a wall's ink reaches into its cell.
const WALL: f64 = 0.09;
/// In feet. What is shallower hangs on its wall, and so cannot lie across a recess.
const HUNG: f64 = 2.3;
const TRAP_MARK: i32 = 3;

#[derive(Clone)]
pub struct Floor {
    /// All that is not wall.
    ground: Rc<Tiles>,
    /// Good enough for a number: free, or kept for walking or left to water.
    clear: Tiles,
    /// Where a prop may stand.
    free: Tiles,
    /// The mouths of its recesses.
    mouths: Rc<[Bounds]>,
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

/// All that a patch of floor touches.
fn tiles_under(rect: Rect) -> Bounds {
    let tiles = rect.scale_from_origin(TILES.into()).inset(-0.05);
    Bounds::of([tiles.origin(), Point::new(tiles.x1, tiles.y1)].map(Cell::containing))
}

/// The row of tiles just outside one side.
fn behind(place: Bounds, side: Dir) -> Bounds {
    let (min, max) = (place.min, place.max);
    let row = match side {
        Dir::North => [min, Cell::new(max.x, min.y)],
        Dir::South => [Cell::new(min.x, max.y), max],
        Dir::West => [min, Cell::new(min.x, max.y)],
        Dir::East => [Cell::new(max.x, min.y), max],
    };
    Bounds { min: row[0].step(side), max: row[1].step(side) }
}

impl Floor {
    pub fn new(level: &Level, area: &Area, doorways: impl Iterator<Item = Edge>) -> Self {
        let bounds = Bounds { min: tiles_of(area.body.min).min, max: tiles_of(area.body.max).max };
        let (mut ground, outline) = (Tiles::none(bounds), area.shape.curve(area.body, area.facing, WALL + 0.1));
        match &outline {
            Some(outline) => {
                let outline = outline.iter().map(|corner| (corner.to_vec2() * f64::from(TILES)).to_point()).collect();
                polygon::covered(&[outline], bounds).into_iter().for_each(|run| ground.add(run));
            }
            None => area.floor().for_each(|cell| ground.add(tiles_of(cell))),
        }
        // Rock is drawn with its corners rounded off.
        let ground = if area.plan.is_built() { ground } else { ground.with_corners_rounded() };
        let number_size = ([2, 3, 5][area.number.ilog10().min(2) as usize], 3);
        let mut floor = Self {
            clear: ground.clone(),
            free: ground.clone(),
            ground: Rc::new(ground),
            mouths: area.walls.iter().filter(|it| it.is_recess()).map(|it| tiles_under(it.bounds()).grown(1)).collect(),
            facing: area.facing,
            is_built: area.plan.is_built(),
            is_square_walled: outline.is_none() && area.plan.is_built(),
            number_size,
            spare: Bounds::centred(bounds.middle(), number_size.0, number_size.1),
        };
        if !area.is_flooded() {
            area.water.iter().for_each(|&cell| floor.free.remove(tiles_of(cell).grown(1)));
        }
        area.walls.iter().filter(|it| !it.is_recess()).for_each(|it| floor.cover(tiles_under(it.bounds())));
        level.courses_in(area).for_each(|(_, cell)| floor.free.remove(tiles_of(cell)));
        let alcove = area.alcove.iter().map(|alcove| (alcove.cells[0].step(alcove.outwards.back()), alcove.outwards));
        for (cell, out) in doorways.chain(alcove) {
            let beyond = behind(tiles_of(cell), out);
            let sill = Bounds { min: beyond.min.step(out.back()), max: beyond.max.step(out.back()) };
            floor.free.remove(Bounds::of([sill.min, sill.max, sill.min.go(out.back(), 2)]));
            floor.cover(sill);
        }
        if let Some(chasm) = &area.chasm {
            chasm.cells.iter().for_each(|&cell| floor.cover(tiles_of(cell).grown(1)));
            let banks = [chasm.bridge[0].step(chasm.crossing.back()), chasm.bridge[1].step(chasm.crossing)];
            banks.into_iter().for_each(|cell| floor.cover(tiles_of(cell)));
        }
        floor.spare = floor.number_place_beside(None).unwrap_or(floor.spare);
        floor
    }

    fn middle(&self) -> Point {
        self.ground.bounds().rect().center()
    }

    fn cover(&mut self, place: Bounds) {
        self.clear.remove(place);
        self.free.remove(place);
    }

    /// The first place for the number, clear of one that is about to be taken.
    fn number_place_beside(&self, taken: Option<Bounds>) -> Option<Bounds> {
        let (width, height) = self.number_size;
        let corners = self.clear.corners(width, height);
        let mut places = corners.within(corners.bounds()).map(|corner| Bounds::sized(corner, width, height));
        places.find(|place| taken.is_none_or(|taken| !place.overlaps(&taken)))
    }

    /// Where the number could go once these tiles were taken.
    fn spare_after(&self, place: Bounds) -> Option<Bounds> {
        if self.spare.overlaps(&place) { self.number_place_beside(Some(place)) } else { Some(self.spare) }
    }

    /// Takes the tiles, unless that would leave nowhere for the number.
    fn take(&mut self, place: Bounds) -> bool {
        let Some(spare) = self.spare_after(place) else { return false };
        self.spare = spare;
        self.cover(place);
        true
    }

    /// Makes way for a prop that stands already.
    pub fn reserve(&mut self, spot: Spot) {
        self.take(tiles_under(spot.rect()));
    }

    /// Gives up the floor under something, even if that leaves nowhere for a number.
    pub fn block(&mut self, spot: Spot) {
        self.cover(tiles_under(spot.rect().inset(0.05)));
    }

    /// Whether a point, in cells, is within the walls.
    pub fn is_ground(&self, point: Point) -> bool {
        let tile = Cell::containing((point.to_vec2() * f64::from(TILES)).to_point());
        Bounds::sized(tile, 1, 1).grown(1).cells().any(|near| self.ground.has_all(Bounds::sized(near, 1, 1)))
    }

    /// The clear place nearest the middle, for choice with a margin round it.
    pub fn number_spot(&self) -> Spot {
        let nearest = |margin: i32, penalty: f64| {
            let (width, height) = (self.number_size.0 + 2 * margin, self.number_size.1 + 2 * margin);
            let ideal = self.middle() - Vec2::new(width.into(), height.into()) / 2.0;
            let (corner, distance) = self.clear.corners(width, height).nearest(ideal)?;
            Some((Bounds::sized(corner, width, height).grown(-margin), distance + penalty))
        };
        let best = nearest(1, 0.0).into_iter().chain(nearest(0, 3.0)).min_by(|a, b| a.1.total_cmp(&b.1));
        Spot::new(in_cells(best.map_or(self.spare, |(place, _)| place)).intersect(in_cells(self.ground.bounds())))
    }

    /// A place for a trap's mark, near the first of the room's props or else the middle.
    /// In a crowded room it may lie on a sill or a chasm, or be smaller.
    pub fn mark_trap(&mut self, props: &[Spot]) -> Option<Spot> {
        let target =
            props.first().map_or(self.middle(), |spot| (spot.centre().to_vec2() * f64::from(TILES)).to_point());
        let spot = |place: Bounds| Spot::new(in_cells(place));
        let is_bare = |place: Bounds| props.iter().all(|prop| !prop.overlaps(spot(place)));
        let mut best = (None, f64::INFINITY);
        for side in (1..=TRAP_MARK).rev() {
            for corner in self.ground.corners(side, side).within(self.ground.bounds()) {
                let place = Bounds::sized(corner, side, side);
                let distance = place.rect().center().distance_squared(target);
                let cost = distance + if distance < best.1 && self.clear.has_all(place) { 0.0 } else { 1e6 };
                if cost < best.1 && is_bare(place) && self.spare_after(place).is_some() {
                    best = (Some(place), cost);
                }
            }
            if best.0.is_some() {
                break;
            }
        }
        best.0.filter(|&place| self.take(place)).map(spot)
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
        let fallback = match how {
            Placement::Head => Placement::Wall,
            Placement::Rows | Placement::Ring | Placement::Colonnade | Placement::Centre if !self.is_built => {
                Placement::Scatter
            }
            Placement::Rows => Placement::Wall,
            _ => how,
        };
        // With room to stand clear of a wall's ink.
        let size = prop.size.map(|feet| (feet / FEET_PER_TILE + WALL * f64::from(TILES)).ceil() as i32);
        for how in [how].into_iter().chain((fallback != how).then_some(fallback)) {
            let mut trial = self.clone();
            self.mouths.iter().filter(|_| prop.size[1] < HUNG).for_each(|&mouth| trial.free.remove(mouth));
            let gap = i32::from(how != Placement::Corner);
            let mut stands: Vec<Stand> = Vec::with_capacity(wanted);
            for (place, back) in self.stands(size, how, wanted, rng) {
                let is_apart = stands.iter().all(|(other, _)| !other.grown(gap).overlaps(&place));
                if is_apart && stands.len() < wanted && trial.free.has_all(place) && trial.take(place) {
                    stands.push((place, back));
                }
                if stands.len() == wanted {
                    break;
                }
            }
            if stands.len() >= fewest as usize {
                (self.clear, self.spare) = (trial.clear, trial.spare);
                // Room to walk between one feature and the next.
                stands.iter().for_each(|(place, _)| self.free.remove(place.grown(1)));
                return Some(stands.into_iter().map(|stand| self.placed(prop, stand)).collect());
            }
        }
        None
    }

    /// It keeps to its own tiles, and stands against any wall that they meet.
    fn placed(&self, prop: &Prop, (place, back): Stand) -> PlacedProp {
        let [along, out] = prop.size.map(|feet| feet / FEET_PER_TILE / f64::from(TILES));
        let size = if back.is_vertical() { (along, out) } else { (out, along) };
        let ground = in_cells(place);
        let slack = Vec2::new(ground.width() - size.0, ground.height() - size.1) / 2.0;
        let walls = Dir::ALL.into_iter().filter(|&side| !self.ground.has_all(behind(place, side)));
        let towards = walls.fold(Vec2::ZERO, |sum, side| sum + side.vector());
        let centre = ground.center() + (towards.x * (slack.x - WALL), towards.y * (slack.y - WALL));
        PlacedProp {
            prop: prop.id.clone(),
            at: Spot::new(Rect::from_center_size(centre, size).intersect(ground)),
            back,
            hidden: false,
            askew: 0,
        }
    }
}

fn in_cells(place: Bounds) -> Rect {
    place.rect().scale_from_origin(1.0 / f64::from(TILES))
}
