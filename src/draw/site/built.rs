//! What was built: floors, roofs, walls and doors.

use kurbo::{BezPath, Shape};

use super::brush::{Brush, FINE, GroundArea, OUTLINE, WHITE};
use crate::draw::{Colour, path};
use crate::geometry::plots::line;
use crate::geometry::{Point, Rect, Vec2, polygon};
use crate::model::site::{Site, SiteGround, SiteWall, SiteWallKind, points};

const ROOF_COLOURS: [u32; 5] = [0xb5654a, 0xa8583f, 0x7d8791, 0xc2a35e, 0x98704e];

/// Points along a line, a little under `spacing` apart, each with the way ahead.
fn stations(line: &[Point], spacing: f64) -> Vec<(Point, Vec2)> {
    let stops = line::resampled(line, spacing);
    let ahead = |i: usize| (stops[(i + 1).min(stops.len() - 1)] - stops[i.max(1) - 1]).normalize();
    (0..stops.len()).map(|i| (stops[i], ahead(i))).collect()
}

impl Brush {
    /// Gives some of a floor's pieces a lighter or darker tone.
    fn vary(&mut self, pieces: Vec<BezPath>) {
        let mut lots = [BezPath::new(), BezPath::new(), BezPath::new()];
        pieces.into_iter().for_each(|piece| lots[self.rng.index(3)].extend(piece));
        let [light, dark, _] = lots;
        if self.is_colour() {
            self.fill(light, Colour::rgb(0xfff6dc).faded(30));
            self.fill(dark, Colour::rgb(0x2a2018).faded(22));
        }
    }

    fn joint_colour(&self) -> Colour {
        self.tint(0x2a211b, 0).faded(if self.is_colour() { 95 } else { 80 })
    }

    fn flagstones(&mut self, area: &GroundArea) {
        let (mut stones, mut joints) = (Vec::new(), BezPath::new());
        for cell in area.squares.keys() {
            let (corner, cut) = (cell.centre() - (0.5, 0.5), self.rng.real(0.35, 0.65));
            let far = corner + (1.0, 1.0);
            let first = corner + *self.rng.pick(&[(cut, 1.0), (1.0, cut), (1.0, 1.0)]);
            stones.push(Rect::from_points(corner, first).to_path(0.1));
            let second = Point::new(
                if first.x < far.x { first.x } else { corner.x },
                if first.y < far.y { first.y } else { corner.y },
            );
            joints.extend(path::polyline([corner + (1.0, 0.0), corner, corner + (0.0, 1.0)]));
            if second != corner && self.is_colour() {
                joints.extend(path::polyline([first, second]));
            }
        }
        self.vary(stones);
        self.line(joints, self.joint_colour().faded(60), FINE);
        let [cracks, grit] = [0.16, 2.0].map(|per_square| self.drifts(area, per_square));
        self.cracks(cracks, self.joint_colour());
        self.specks(grit, 0.018, self.joint_colour());
    }

    fn cobbles(&mut self, area: &GroundArea) {
        let mut stones = Vec::new();
        for (cell, i) in area.squares.keys().flat_map(|cell| (0..9).map(move |i| (cell, i))) {
            let stagger = f64::from((cell.y * 3 + i / 3) % 2) * 0.5;
            let at = cell.centre() + Vec2::new(f64::from(i % 3 - 1) + stagger - 0.25, f64::from(i / 3 - 1)) / 3.0;
            // Ink shows them only here and there, as an engraver would.
            if self.noise.at(at, 3.5) + self.rng.real(-0.3, 0.3) > if self.is_colour() { -0.75 } else { 0.3 } {
                stones.push(path::polygon(self.lump(at, 0.155, 6, 0.1)));
            }
        }
        let all: BezPath = stones.iter().flatten().collect();
        match self.is_colour() {
            true => self.fill(all, Colour::rgb(0xb3ab9c)),
            false => self.line(all, Colour::rgb(0x777777), FINE * 0.8),
        }
        self.vary(stones);
    }

    /// Boards run along a deck or floor, and across a bridge.
    fn planks(&mut self, area: &GroundArea) {
        const WIDTH: f64 = 0.25;
        let extent = area.path.bounding_box();
        let runs_east = (extent.width() > extent.height()) != (extent.size().min_side() <= 2.1);
        let flip = if runs_east { kurbo::Affine::IDENTITY } else { kurbo::Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]) };
        let deck = flip.transform_rect_bbox(extent);
        let (mut boards, mut joints) = (Vec::new(), BezPath::new());
        for row in (deck.y0 / WIDTH).floor() as i32..(deck.y1 / WIDTH).ceil() as i32 {
            let (y, mut x) = (f64::from(row) * WIDTH, deck.x0);
            while x < deck.x1 {
                let end = x + self.rng.real(if x == deck.x0 && deck.width() > 2.1 { 0.5 } else { 2.2 }, 4.5);
                boards.push(flip * path::rectangle(x, y, end, y + WIDTH));
                joints.extend(flip * path::polyline([(x, y), (end, y), (end, y + WIDTH)]));
                x = end;
            }
        }
        self.vary(boards);
        self.line(joints, self.joint_colour(), FINE * 0.8);
    }

    pub(super) fn floor(&mut self, ground: SiteGround, area: &GroundArea, is_whole: bool) {
        let (colour, lay): (u32, fn(&mut Self, &GroundArea)) = match ground {
            SiteGround::Flags => (0xbdb6a5, Self::flagstones),
            SiteGround::Cobbles => (0x928a7c, Self::cobbles),
            SiteGround::Tiles => (0xd9d0bd, Self::tiles),
            SiteGround::Carpet => (0x8f3a36, Self::carpet),
            _ => (0xcfb184, Self::planks),
        };
        if ground == SiteGround::Planks {
            self.shadow(&area.path, 0.3);
        }
        self.fill(area.path.clone(), self.tint(colour, WHITE));
        self.within(&area.path, |brush| lay(brush, area));
        if !is_whole {
            self.outline(area.path.clone(), if ground == SiteGround::Planks { OUTLINE } else { FINE });
        }
    }

    /// A hipped or gabled roof over a rectangle.
    pub(super) fn roof(&mut self, area: &GroundArea) {
        let sides = area.rings.iter().flat_map(|ring| polygon::sides(ring)).map(|(from, to)| to - from);
        let along = line::unit(sides.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default());
        let along = if along.x + along.y < 0.0 { -along } else { along };
        let across = if along.x > along.y { along.turn_90() } else { -along.turn_90() };
        let frame = kurbo::Affine::new([along.x, along.y, across.x, across.y, 0.0, 0.0]);
        let eaves = (frame.inverse() * area.path.clone()).bounding_box();
        let (middle, long, half) = (frame * eaves.center(), eaves.width() / 2.0, eaves.height() / 2.0);
        let hip = if self.rng.percent(45) { half.min(long * 0.7) } else { 0.0 };
        let at = |x: f64, y: f64| middle + along * x + across * y;
        let colour = *self.rng.pick(&ROOF_COLOURS);
        self.fill(area.path.clone(), self.tint(colour, WHITE));
        let courses = (1..(half / 0.3) as i32 + 1).map(|course| f64::from(course) * 0.3);
        let mut tiles = BezPath::new();
        for out in courses {
            let reach = long - hip * (1.0 - out / half);
            let sides = [-out, out].map(|y| (at(-reach, y), at(reach, y)));
            let ends = [-reach, reach].map(|x| (at(x, -out), at(x, out)));
            tiles.extend(path::segments(sides.into_iter().chain(ends)));
            for step in 0..(reach * 5.0) as i32 {
                let (x, y) = (self.rng.real(-reach, reach), if step % 2 == 0 { out } else { -out });
                tiles.extend(path::polyline([at(x, y), at(x, y - 0.3 * y.signum())]));
            }
        }
        self.line(tiles, self.joint_colour(), FINE);
        let lee =
            [at(hip - long, 0.0), at(long - hip, 0.0), at(long, -half.min(hip * 9.0)), at(long, half), at(-long, half)];
        self.fill(path::polygon(lee), self.palette.ink.faded(if self.is_colour() { 62 } else { 34 }));
        let hips = [-1.0, 1.0]
            .into_iter()
            .flat_map(|end| [-half, half].map(|y| (at(end * (long - hip), 0.0), at(end * long, y))));
        self.outline(path::segments(hips.chain([(at(hip - long, 0.0), at(long - hip, 0.0))])), OUTLINE);
        self.outline(area.path.clone(), 0.09);
        if half > 1.0 {
            let chimney = at(self.rng.real(-0.6, 0.6) * (long - hip), half * *self.rng.pick(&[-0.4, 0.4]));
            let stack = path::polygon(polygon::oblong(chimney, along, 0.3, 0.22));
            self.shadow(&stack, 0.3);
            self.solid(stack, self.tint(0xbdb6a5, WHITE), OUTLINE);
            self.fill(path::polygon(polygon::oblong(chimney, along, 0.17, 0.1)), self.palette.ink);
        }
    }

    fn wall(&mut self, wall: &SiteWall) {
        let line = points(&wall.line);
        let (run, ink) = (path::polyline(line.iter().copied()), self.palette.ink);
        match wall.kind {
            SiteWallKind::Masonry => {
                self.outline(run.clone(), 0.36);
                self.line(run, self.tint(0x8d887e, 0x8c8c8c), 0.24);
                let joints = stations(&line, 0.45)
                    .into_iter()
                    .map(|(at, ahead)| (at - ahead.turn_90() * 0.13, at + ahead.turn_90() * 0.13));
                self.line(path::segments(joints), ink, FINE * 1.2);
            }
            SiteWallKind::Timber => {
                self.outline(run.clone(), 0.22);
                self.line(run, self.tint(0x6e4b2c, 0x141414), 0.12);
            }
            SiteWallKind::Palisade => {
                self.outline(run, 0.2);
                for (at, _) in stations(&line, 0.27) {
                    let radius = self.rng.real(0.14, 0.175);
                    self.solid(path::circle(at, radius), self.tint(0xa97c49, WHITE), OUTLINE);
                    self.fill(path::circle(at, 0.035), ink);
                }
            }
            SiteWallKind::Low => {
                for (at, ahead) in stations(&line, 0.34) {
                    let (long, wide) = (self.rng.real(0.16, 0.22), self.rng.real(0.12, 0.17));
                    let stone = polygon::oblong(
                        at,
                        (ahead + ahead.turn_90() * self.rng.real(-0.18, 0.18)).normalize(),
                        long,
                        wide,
                    );
                    self.solid(path::polygon(stone), self.tint(0xc4beb0, WHITE), 0.03);
                }
            }
            SiteWallKind::Parapet => {
                self.outline(run.clone(), 0.27);
                self.line(run, self.tint(0xc4beb0, WHITE), 0.2);
                let across = |(at, ahead): (Point, Vec2)| (at - ahead.turn_90() * 0.1, at + ahead.turn_90() * 0.1);
                self.line(path::segments(stations(&line, 0.6).into_iter().map(across)), ink, FINE);
            }
            SiteWallKind::Bars => {
                self.outline(run, 0.035);
                self.fill(stations(&line, 0.22).into_iter().flat_map(|(at, _)| path::circle(at, 0.055)).collect(), ink);
            }
            SiteWallKind::Rail => {
                self.outline(run.clone(), 0.14);
                self.line(run, self.tint(0x96693c, WHITE), 0.075);
                let posts = stations(&line, 1.0)
                    .into_iter()
                    .flat_map(|(at, ahead)| path::polygon(polygon::oblong(at, ahead, 0.09, 0.09)));
                self.solid(posts.collect(), self.tint(0x6e4b2c, 0x141414), 0.03);
            }
        }
    }

    pub(super) fn walls_and_doors(&mut self, site: &Site) {
        for (is_tall, length) in [(true, 0.26), (false, 0.1)] {
            let walls = site.walls.iter().filter(|wall| wall.kind.blocks_sight() == is_tall);
            let lines: BezPath = walls.flat_map(|wall| path::polyline(points(&wall.line))).collect();
            let shade = self.tint(0x141c2a, 0).faded(if self.is_colour() { 60 } else { 30 });
            self.line(kurbo::Affine::translate(super::brush::LEE * length) * lines, shade, length + 0.12);
        }
        let mut walls: Vec<&SiteWall> = site.walls.iter().collect();
        walls.sort_by_key(|wall| std::cmp::Reverse(wall.kind));
        walls.into_iter().for_each(|wall| self.wall(wall));
        site.windows.iter().for_each(|ends| self.window(ends.map(Point::from)));
        site.doors.iter().for_each(|ends| self.door(ends.map(Point::from)));
    }
}
