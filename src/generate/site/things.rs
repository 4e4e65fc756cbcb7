//! Stands trees, rocks and props where a plan says, and scatters others clear of its routes and of each other.

use super::field::Worksite;
use super::footprint::Footprint;
use super::script::PlacedStep;
use crate::content::plan::{Flag, StepSetting, Verb, natural};
use crate::content::{Material, Prop};
use crate::geometry::plots::line;
use crate::geometry::polygon;
use crate::geometry::{Bounds, Cell, Point, Vec2, heading};
use crate::model::site::{FEET_PER_SQUARE, SiteGround, SiteThing, SiteThingSort, SiteWallKind};

/// Anything lower or narrower is stood on, or stood beside in its square.
const KNEE_FEET: f64 = 1.2;
const SLIGHT_FEET: f64 = 2.2;
const LITTER_REACH: i32 = 5;
const TRIES_FOR_EACH: usize = 14;
/// Where plants take root, unless they are told otherwise.
const SOILS: [SiteGround; 5] =
    [SiteGround::Grass, SiteGround::Marsh, SiteGround::Moss, SiteGround::Undergrowth, SiteGround::Snow];

impl Worksite<'_> {
    pub fn footprint(&self, thing: &SiteThing) -> Footprint {
        let (at, size) = (Point::from(thing.at), thing.reach().length());
        let (half, is_flat) = match &thing.sort {
            SiteThingSort::Prop(id) => self.content.prop(id).map_or(([0.1; 2], true), |prop| {
                let half = prop.size.map(|feet| feet * size / 2.0 / f64::from(FEET_PER_SQUARE));
                (half, prop.light.is_none() && prop.height.is_some_and(|feet| feet < KNEE_FEET))
            }),
            SiteThingSort::Rock => ([size * 0.75; 2], false),
            SiteThingSort::Bush => ([size * 0.55; 2], true),
            _ => ([0.3; 2], false),
        };
        let ring = polygon::oblong(at, line::unit(thing.reach()), half[1], half[0]);
        Footprint {
            at,
            radius: ring[0].distance(at),
            ring,
            crown: if thing.sort.is_tree() { size } else { 0.0 },
            is_flat,
        }
    }

    pub fn stand(&mut self, thing: SiteThing) {
        let print = self.footprint(&thing);
        let narrowest = print.ring[0].distance(print.ring[1]).min(print.ring[1].distance(print.ring[2]));
        if !print.is_flat && narrowest * f64::from(FEET_PER_SQUARE) >= SLIGHT_FEET {
            let own = Some(Cell::containing(print.at)).filter(|cell| cell.centre().distance(print.at) < 0.45);
            for cell in self.covered(std::slice::from_ref(&print.ring)).into_iter().chain(own) {
                self.change(cell, |square| square.is_blocked = true);
            }
        }
        self.footprints.push(print);
        self.site.things.push(thing);
    }

    /// No tree will be scattered over any corner of a prop.
    pub fn keep_in_sight(&mut self, thing: &SiteThing) {
        if matches!(thing.sort, SiteThingSort::Prop(_)) {
            let print = self.footprint(thing);
            for point in polygon::sample(&print.ring, 0.7).chain([print.at]) {
                self.change(Cell::containing(point), |square| square.is_shown = true);
            }
        }
    }

    pub fn is_under_a_tree(&self, point: Point) -> bool {
        self.footprints.iter().any(|print| print.at.distance(point) < print.crown)
    }

    /// One of the step's things, with its back the given way.
    fn make(&mut self, order: &PlacedStep, at: Point, back: Vec2) -> SiteThing {
        let name = self.rng.pick(&order.step.names);
        let sort = natural(name).unwrap_or_else(|| {
            SiteThingSort::Prop(self.content.prop_like(name, &mut self.rng).map_or(name, |prop| &prop.id).clone())
        });
        let (usual, back) = match sort {
            SiteThingSort::Prop(_) => (1.0, back),
            SiteThingSort::Broadleaf => (self.rng.real(1.2, 2.2), heading(self.rng.real(0.0, 1.0))),
            SiteThingSort::Conifer | SiteThingSort::Palm => (self.rng.real(1.0, 1.6), heading(self.rng.real(0.0, 1.0))),
            SiteThingSort::Bush => (self.rng.real(0.35, 0.72), heading(self.rng.real(0.0, 1.0))),
            SiteThingSort::Rock => {
                (0.25 + self.rng.real(0.1, 0.8) * self.rng.real(0.2, 1.0), heading(self.rng.real(0.0, 1.0)))
            }
        };
        let size = order.measure(StepSetting::Size, &mut self.rng).unwrap_or(usual).clamp(0.1, 12.0);
        SiteThing { sort, at: at.into(), reach: (back * size).to_point().into() }
    }

    /// The thing with its back to the nearest wall or rock, if there is one within reach.
    pub fn backed(&self, thing: SiteThing, within: f64) -> Option<SiteThing> {
        let at = Point::from(thing.at);
        let thickness =
            |kind: SiteWallKind| if matches!(kind, SiteWallKind::Timber | SiteWallKind::Rail) { 0.13 } else { 0.2 };
        let walls = self.walls.iter().flat_map(|(kind, line)| line::steps(line).map(|side| (side, thickness(*kind))));
        let sides = walls.chain(self.solid.iter().flat_map(|ring| polygon::sides(ring)).map(|side| (side, 0.05)));
        let feet = sides.map(|((a, b), thickness)| {
            (a.lerp(b, ((at - a).dot(b - a) / a.distance_squared(b).max(1e-9)).clamp(0.0, 1.0)), thickness)
        });
        let (foot, thickness) = feet.min_by(|a, b| a.0.distance_squared(at).total_cmp(&b.0.distance_squared(at)))?;
        // A ragged cave's rock may have come out over the point.
        let is_buried = self.solid.iter().filter(|ring| polygon::contains(ring, at)).count() % 2 == 1;
        let (out, ring) = (line::unit(if is_buried { foot - at } else { at - foot }), self.footprint(&thing).ring);
        let at_wall = foot + out * (thickness + ring[0].distance(ring[1]) / 2.0);
        let reach = (-out * thing.reach().length()).to_point().into();
        (0.01..within).contains(&foot.distance(at)).then(|| SiteThing { at: at_wall.into(), reach, ..thing })
    }

    /// The points of a step that stands things, each with the way that the thing's back points if that is its own.
    fn stations(&mut self, order: &PlacedStep) -> Vec<(Point, Option<Vec2>)> {
        let points = order.points(&mut self.rng);
        let [first, second] = [0, 1].map(|place| order.number(place, &mut self.rng).unwrap_or(1.0));
        let shares = |count: f64| {
            (0..count as u32).map(move |i| if count < 2.0 { 0.5 } else { f64::from(i) / (count.floor() - 1.0) })
        };
        match order.step.verb {
            Verb::Row => shares(first).map(|share| (points[0].lerp(points[1], share), None)).collect(),
            Verb::Grid => {
                let [a, b] = [points[0], points[1]].map(|corner| order.frame.inverse() * corner);
                let at = |x: f64, y: f64| order.frame * Point::new(a.lerp(b, x).x, a.lerp(b, y).y);
                shares(second).flat_map(|y| shares(first).map(move |x| (at(x, y), None))).collect()
            }
            Verb::Ring => {
                let (start, side) = (order.back(&mut self.rng), if order.step.is(Flag::Out) { -1.0 } else { 1.0 });
                let outs = (0..first as u32).map(|i| line::turned(start, f64::from(i) / first.floor()));
                outs.map(|out| (points[0] + out * second, Some(out * side))).collect()
            }
            _ => points.into_iter().map(|at| (at, None)).collect(),
        }
    }

    pub fn furnish(&mut self, orders: &[PlacedStep]) -> Result<(), String> {
        let stands = |verb| matches!(verb, Verb::Put | Verb::Against | Verb::Row | Verb::Grid | Verb::Ring);
        for order in orders.iter().filter(|order| stands(order.step.verb)) {
            let step = order.step;
            let [kept, jitter] = [StepSetting::Keep, StepSetting::Jitter].map(|it| order.measure(it, &mut self.rng));
            for (at, back) in self.stations(order) {
                let (mut at, mut back) = (at, back.unwrap_or_else(|| order.back(&mut self.rng)));
                if let Some(by) = jitter {
                    at += (self.rng.real(-by, by), self.rng.real(-by, by));
                    back = line::turned(back, self.rng.real(-by, by) * 0.1);
                }
                let mut thing = self.make(order, at, back);
                if step.verb == Verb::Against || step.is(Flag::Against) {
                    let fault = || step.fault(format_args!("{},{} must be beside a wall, and not on it", at.x, at.y));
                    thing = self.backed(thing, 2.5).ok_or_else(fault)?;
                }
                match () {
                    () if kept.is_some_and(|kept| !self.rng.percent(kept as u32)) => {}
                    // Nothing in the players' picture makes way for it.
                    () if step.is(Flag::Hidden) => self.site.hazards.push(thing),
                    () if step.is(Flag::Over) => {
                        self.keep_in_sight(&thing);
                        self.footprints.push(self.footprint(&thing));
                        self.site.things.push(thing);
                    }
                    () => {
                        self.keep_in_sight(&thing);
                        self.stand(thing);
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether a thing would stand level on ground that suits it, clear of walls, routes and other things.
    pub fn fits(&self, thing: &SiteThing, suits: impl Fn(SiteGround) -> bool) -> bool {
        let print = self.footprint(thing);
        let is_free = |point: Point| {
            let square = self.at(point);
            let is_off_map = !self.squares.bounds().contains(Cell::containing(point));
            is_off_map || suits(square.ground) && !square.is_kept && square.feet == self.at(print.at).feet
        };
        let is_crossed = |(a, b): (Point, Point)| {
            polygon::contains(&print.ring, a) || polygon::sides(&print.ring).any(|side| polygon::crosses(side, (a, b)))
        };
        let hides = |cell: Cell| {
            let square = self.squares.get(cell);
            let out = cell.centre().distance(print.at) / print.crown;
            let is_edge = square.feet != self.at(print.at).feet && !square.rise.max(self.at(print.at).rise).1;
            let is_page = square.ground == SiteGround::Blank && self.map.contains(cell);
            let is_other = self.map.contains(cell) && (is_edge || !suits(square.ground));
            out < 1.05 && (square.is_shown || square.ground.is_built() || is_page) || out < 0.7 && is_other
        };
        let round = Bounds::of([Cell::containing(print.at)]).grown(print.radius.max(print.crown) as i32 + 1);
        let is_near_rock = || round.cells().any(|cell| self.squares.get(cell).is_cut);
        let is_in_the_way = || {
            print.crown > 0.0 && round.cells().any(hides)
                || self.footprints.iter().any(|other| print.meets(other))
                || self.walls.iter().any(|(_, line)| line::steps(line).any(is_crossed))
                || matches!(thing.sort, SiteThingSort::Prop(_))
                    && is_near_rock()
                    && self.solid.iter().any(|ring| polygon::sides(ring).any(is_crossed))
        };
        polygon::sample(&print.ring, 0.7).map(|point| point.lerp(print.at, 0.15)).chain([print.at]).all(is_free)
            && !is_in_the_way()
    }

    /// The count is for the sheet, and a larger map has more in proportion.
    pub fn scatter(&mut self, order: &PlacedStep) {
        let (step, region, base) = (order.step, self.region(order), self.site.patches[0].ground);
        let is_plant = step.names.iter().any(|name| natural(name).is_some_and(|sort| sort != SiteThingSort::Rock));
        let suits = |ground: SiteGround| match () {
            () if !step.on.is_empty() => step.on.contains(&ground),
            () if is_plant => SOILS.contains(&ground) || ground == base && ground < SiteGround::Flags,
            () => ground < SiteGround::Sewage,
        };
        let shift = (self.rng.real(0.0, 500.0), 0.0);
        // What people have left lying about stays near their place, however large the map.
        let is_wild = |prop: &Prop| matches!(prop.material, Some(Material::Plant | Material::Stone | Material::Ice));
        let is_litter = !step.is(Flag::Against)
            && step.names.iter().all(|name| natural(name).is_none() && !self.content.prop(name).is_some_and(is_wild));
        let mut cells = self.covered(&region);
        cells.retain(|&cell| !is_litter || self.sheet.grown(LITTER_REACH).contains(cell));
        cells.retain(|&cell| {
            let is_near = |near: Cell| step.near.contains(&self.squares.get(near).ground);
            suits(self.squares.get(cell).ground)
                && (step.near.is_empty() || cell.around().into_iter().any(is_near))
                && (!step.is(Flag::Clump) || self.noise.at(cell.centre() + shift, 9.0) > 0.05)
        });
        // A cave may have little dry floor on its sheet, and the chambers beyond should not be as crowded.
        let fewest = if self.site.is_dark { cells.len().min(self.sheet.area() as usize / 2) } else { cells.len() / 20 };
        let on_sheet = cells.iter().filter(|&&cell| self.sheet.contains(cell)).count().max(fewest).max(1);
        let wanted = (order.number(0, &mut self.rng).unwrap_or(0.0) * cells.len() as f64 / on_sheet as f64) as usize;
        let (enough, is_told) = (self.site.things.len() + wanted, step.facing.is_some());
        for _ in 0..wanted * TRIES_FOR_EACH {
            let at = self.rng.pick(&cells).centre() + (self.rng.real(-0.45, 0.45), self.rng.real(-0.45, 0.45));
            let back = if is_told { order.back(&mut self.rng) } else { heading(self.rng.real(0.0, 1.0)) };
            let thing = self.make(order, at, back);
            let thing = if step.is(Flag::Against) { self.backed(thing, 1.2) } else { Some(thing) };
            thing.filter(|thing| self.fits(thing, suits)).into_iter().for_each(|thing| self.stand(thing));
            if self.site.things.len() >= enough {
                break;
            }
        }
    }
}
