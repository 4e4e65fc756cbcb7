//! Moves a finished plan on to its map, mirrored and turned.

use kurbo::Affine;

use super::field::Worksite;
use crate::geometry::{Bounds, Cell, Point, Vec2};
use crate::model::site::{Site, SiteDot, points};

#[derive(Clone, Copy)]
pub struct Rotation(Affine);

impl Rotation {
    pub fn new(map: Bounds, [swap, mirror_across, mirror_down]: [bool; 3]) -> Self {
        let steps = [
            (mirror_across, [-1.0, 0.0, 0.0, 1.0, map.width().into(), 0.0]),
            (mirror_down, [1.0, 0.0, 0.0, -1.0, 0.0, map.height().into()]),
            (swap, [0.0, 1.0, 1.0, 0.0, 0.0, 0.0]),
        ];
        let to_corner = Affine::translate(-map.rect().origin().to_vec2());
        Self(
            steps
                .into_iter()
                .filter(|(is_wanted, _)| *is_wanted)
                .fold(to_corner, |by, (_, step)| Affine::new(step) * by),
        )
    }

    pub fn cell(self, cell: Cell) -> Cell {
        Cell::containing(self.0 * cell.centre())
    }

    pub fn dot(self, dot: SiteDot) -> SiteDot {
        (self.0 * Point::from(dot)).into()
    }

    pub fn bounds(self, bounds: Bounds) -> Bounds {
        Bounds::of([bounds.min, bounds.max].map(|corner| self.cell(corner)))
    }

    /// What the field's map shows of its site.
    pub fn site(self, field: Worksite) -> Site {
        let (Self(by), mut site, map) = (self, field.site, field.map.rect());
        let is_on = |dot: SiteDot, margin: f64| map.inset(margin).contains(Point::from(dot));
        let touches =
            |line: &[SiteDot]| Bounds::of(points(line).into_iter().map(Cell::containing)).overlaps(&field.map.grown(1));
        site.things.retain(|thing| is_on(thing.at, if thing.sort.is_tree() { thing.reach().length() } else { 1.5 }));
        site.hazards.retain(|thing| is_on(thing.at, 0.0));
        site.captions.retain(|(_, at)| is_on(*at, -0.4));
        site.stairs.retain(|ends| ends.iter().all(|&end| is_on(end, 0.0)));
        site.walls.retain(|wall| touches(&wall.line));
        site.patches.retain(|patch| patch.outline.iter().any(|ring| touches(ring)));
        for openings in [&mut site.doors, &mut site.windows] {
            openings.retain(|ends| ends.iter().any(|&end| is_on(end, 0.01)));
        }

        let move_dot = |dot: &mut SiteDot| *dot = self.dot(*dot);
        let shown = self.bounds(field.map);
        (site.columns, site.rows) = (shown.width() as u32, shown.height() as u32);
        for ring in site.patches.iter_mut().flat_map(|patch| &mut patch.outline).chain(&mut site.indoors) {
            ring.iter_mut().for_each(move_dot);
            if by.determinant() < 0.0 {
                ring.reverse();
            }
        }
        site.walls.iter_mut().flat_map(|wall| &mut wall.line).for_each(move_dot);
        site.doors.iter_mut().chain(&mut site.windows).chain(&mut site.stairs).flatten().for_each(move_dot);
        site.steps.iter_mut().flat_map(|flight| [&mut flight.foot, &mut flight.head]).flatten().for_each(move_dot);
        site.captions.iter_mut().for_each(|(_, at)| move_dot(at));
        for thing in site.things.iter_mut().chain(&mut site.hazards) {
            move_dot(&mut thing.at);
            thing.reach = (by.with_translation(Vec2::ZERO) * Point::from(thing.reach)).into();
        }
        site
    }
}
