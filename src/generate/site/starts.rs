//! Crops a map that is smaller than its plan, and finds where each side starts.

use super::field::{Gait, StepCounts, Worksite};
use crate::geometry::{Bounds, Cell, Dir, Point, Rect};

/// The party's box, from the best shape to the worst.
const BOXES: [(i32, i32); 6] = [(3, 3), (3, 2), (2, 3), (2, 2), (4, 1), (1, 4)];
/// The fewest squares from the party to the foes' middle, and to any one foe.
const APART: [i32; 2] = [4, 2];
/// How far a start may move from its point on a whole plan.
const SLACK: i32 = 2;
/// The most steps from the foes' middle to any of them.
const SPREAD: u32 = 9;

pub struct Starts {
    pub party: Bounds,
    pub foes: Cell,
}

impl Worksite<'_> {
    /// Shows the centrepiece, and as much of the rest that `matters` as there is room for.
    pub fn crop(&mut self, (columns, rows): (u32, u32), centre: Point, matters: &[Point]) {
        let (whole, aim) =
            (self.map, matters.iter().fold(Rect::from_points(centre, centre), |all, &it| all.union_pt(it)));
        let mut first = |length: u32, aim: f64, centre: f64, (least, most): (i32, i32)| {
            let (length, margin) = (f64::from(length), f64::from(length) * self.rng.real(0.15, 0.4));
            let wanted = aim + self.rng.real(-2.0, 2.0) - length / 2.0;
            (wanted.clamp(centre + margin - length, centre - margin).round() as i32)
                .clamp(least, most + 1 - length as i32)
        };
        let x = first(columns, aim.center().x, centre.x, (whole.min.x, whole.max.x));
        let y = first(rows, aim.center().y, centre.y, (whole.min.y, whole.max.y));
        self.map = Bounds::sized(Cell::new(x, y), columns as i32, rows as i32);
    }

    /// Whether a box is all clear ground, with no wall or cliff within it.
    fn is_standing_room(&self, area: Bounds) -> bool {
        let is_joined = |cell: Cell, side| !area.contains(cell.step(side)) || self.passes(cell, side, Gait::Walk);
        area.cells().all(|cell| self.is_clear(cell) && is_joined(cell, Dir::East) && is_joined(cell, Dir::South))
    }

    /// On a cropped map, each side starts as near to its point as the map allows.
    pub fn find_starts(&self, party: Point, foes: Point, centre: Point) -> Result<Starts, String> {
        let within = if self.is_cropped() { self.sheet.width().max(self.sheet.height()) } else { SLACK };
        let by_centre = self.nearest(centre, 4, |cell| self.is_open(cell));
        let reached = by_centre.filter(|_| self.is_cropped()).map(|it| self.steps_from(it, Gait::Scramble, |_| false));
        let has_room = |cell: Cell| {
            let is_beside = |&side: &Dir| self.passes(cell, side, Gait::Walk);
            self.is_clear(cell)
                && Dir::ALL.iter().any(is_beside)
                && reached.as_ref().is_none_or(|it| it.get(cell).is_some())
        };
        let foes = self.nearest(foes, within, has_room).ok_or("the foes have no clear ground to start on")?;
        let steps = self.steps_from(foes, Gait::Walk, |_| false);
        let near = Bounds::of([Cell::containing(party)]).grown(within + 1).cells().filter(|&it| self.map.contains(it));
        let boxes = near.flat_map(|corner| BOXES.map(|(across, down)| Bounds::sized(corner, across, down)));
        let boxes = Vec::from_iter(boxes.filter(|&area| self.is_standing_room(area)));
        let is_fair =
            |area: &&Bounds| steps.get(area.min).is_some() && area.cells().all(|cell| cell.distance(foes) >= APART[0]);
        let cost = |area: &Bounds| area.rect().center().distance(party) - f64::from(area.area()) * 0.3;
        let best = boxes.iter().filter(is_fair).min_by(|a, b| cost(a).total_cmp(&cost(b)));
        let best =
            best.filter(|area| self.is_cropped() || area.rect().center().distance(party) <= f64::from(SLACK) + 0.5);
        best.map(|&party| Starts { party, foes }).ok_or_else(|| match boxes.is_empty() {
            true => "the party has no four clear squares to start on".to_owned(),
            false => {
                let stop = self.nearest(party, 100, |cell| steps.get(cell).is_some()).unwrap_or(foes).centre();
                format!("the party must start 4 squares or more from the foes, and be able to walk to them; the foes can walk only as near as {},{}", stop.x, stop.y)
            }
        })
    }

    /// Every box of this width that a foe could start in, from the nearest to the foes' middle.
    pub fn seats(&self, starts: &Starts, steps: &StepCounts, span: i32) -> Vec<Bounds> {
        let is_near = |cell: &Cell| steps.get(*cell).is_some_and(|taken| taken <= SPREAD);
        let corners = Bounds::of([starts.foes]).grown(SPREAD as i32).cells().filter(is_near);
        let is_fair = |area: &Bounds| self.is_standing_room(*area) && !area.overlaps(&starts.party.grown(APART[1] - 1));
        let mut seats = Vec::from_iter(corners.map(|corner| Bounds::sized(corner, span, span)).filter(is_fair));
        // A band stands loosely, with a square between neighbours while there is room.
        let cost = |area: &Bounds| {
            let is_between = span == 1 && (area.min.x + area.min.y + starts.foes.x + starts.foes.y) % 2 != 0;
            let is_forward = area.overlaps(&starts.party.grown(APART[0] - 1));
            let walk = area.cells().filter_map(|cell| steps.get(cell)).max().unwrap_or(0);
            // A token would hide what lies under it.
            let things = self.site.things.iter().filter(|thing| area.rect().contains(Point::from(thing.at))).count();
            let is_on_steps = area.cells().any(|cell| self.squares.get(cell).has_steps);
            2 * walk
                + 4 * (things.min(2) as u32 + u32::from(is_on_steps))
                + 5 * u32::from(is_between)
                + 20 * u32::from(is_forward)
        };
        seats.sort_by_cached_key(cost);
        seats
    }
}
