//! Walls, doors, stairs and chimneys, stone by stone and board by board.

use super::land::PaintedLand;
use super::maths::{EAST, Luck, Rgb, Xy, least, mix, most, rgb, smooth, squares, xy};
use super::outline::pieces;
use super::palette::{BARK, IRON, VOID, WOOD};
use super::stage::{Matter, Stage, StageDoor, StageLeaf, StageStair, WallBuild};
use super::stamp::{Stamp, StampShape};

const WALL_HEIGHT: f32 = 1.7;
const BREAST_HEIGHT: f32 = 0.6;
const MASONRY_WIDTH: f32 = 0.38;
const TREAD: f32 = 0.25;
const MORTAR: Rgb = rgb(0x2e2a24);
const BEAM: Rgb = rgb(0x56402c);
/// A stone door, which must not pass for wall.
const SLAB: Rgb = rgb(0xb4bcc0);
const PLASTER: Rgb = rgb(0xb8a888);

pub struct Mason<'a> {
    land: &'a PaintedLand,
    luck: Luck,
    stamps: &'a mut Vec<Stamp>,
}

impl<'a> Mason<'a> {
    pub fn new(land: &'a PaintedLand, stamps: &'a mut Vec<Stamp>) -> Self {
        Self { land, luck: Luck(land.seed ^ 0x57a1), stamps }
    }

    /// What furniture may stand on.
    pub fn lay_ways(&mut self, stage: &Stage) {
        stage.stairs.iter().for_each(|stair| self.stair(stair));
        for wall in stage.walls.iter().filter(|wall| wall.build == WallBuild::Track) {
            self.wall(wall.build, &Vec::from_iter(wall.line.iter().map(|&at| at.into())));
        }
    }

    pub fn build(&mut self, stage: &Stage) {
        let mut walls = Vec::from_iter(stage.walls.iter().filter(|wall| wall.build != WallBuild::Track));
        walls.sort_by_key(|wall| std::cmp::Reverse(wall.build as u8));
        for wall in walls {
            self.wall(wall.build, &Vec::from_iter(wall.line.iter().map(|&at| at.into())));
        }
        stage.doors.iter().for_each(|door| self.door(door));
        for roof in self.land.layers.iter().filter(|layer| layer.matter == Matter::Roof && layer.frame.half.y > 1.0) {
            let (frame, top) =
                (roof.frame, roof.height.unwrap_or_default() + roof.frame.half.y * super::roofs::PITCH + 0.5);
            let at = frame.place(frame.half * xy(self.luck.real(-0.5, 0.5), self.luck.pick(&[-0.35, 0.35])));
            for (half, colour) in [(xy(0.3, 0.23), self.land.palette.masonry), (xy(0.17, 0.1), VOID)] {
                self.stamps.push(Stamp::new(StampShape::Block, at, frame.along, half, colour).standing(top));
            }
        }
    }

    /// Sets it at a height above the floor, weathered if it is out of doors.
    fn set(&mut self, stamp: Stamp, height: f32) {
        self.set_level(stamp, self.top(stamp.at, height));
    }

    fn set_level(&mut self, stamp: Stamp, top: f32) {
        let (land, side) = (self.land, stamp.along.across() * 0.4);
        let is_outdoors = land.is_outdoors(stamp.at + side) && land.is_outdoors(stamp.at - side);
        let cap = land.palette.weathering(is_outdoors, if stamp.form == StampShape::Block { 0.22 } else { 0.0 });
        let colour = self.luck.vary(stamp.colour, 0.1);
        self.stamps.push(Stamp { colour, ..stamp }.standing(top).capped(cap));
    }

    /// What is as high as a wall stands clear of any rock that it faces.
    fn top(&self, at: Xy, height: f32) -> f32 {
        let (land, usual) = (self.land, self.land.footing(at) + height);
        let round = [xy(0.3, 0.3), xy(-0.3, 0.3), xy(0.3, -0.3), xy(-0.3, -0.3)].map(|step| at + step).into_iter();
        let rock = round.filter(|&at| height > WALL_HEIGHT - 0.2 && land.matter.nearest(at) == Matter::Rock);
        rock.map(|at| land.floor.nearest(at) + 0.15 + height - WALL_HEIGHT).fold(usual, most)
    }

    fn cut(&mut self, line: &[Xy], short: f32, long: f32) -> Vec<[Xy; 2]> {
        pieces(line, || self.luck.real(short, long))
    }

    /// The ends of a line's pieces, each with the way ahead.
    fn stations(&mut self, line: &[Xy], spacing: f32) -> Vec<(Xy, Xy)> {
        let pieces = self.cut(line, spacing, spacing);
        let last = pieces.last().map(|&[from, to]| (to, (to - from).unit()));
        pieces.iter().map(|&[from, to]| (from, (to - from).unit())).chain(last).collect()
    }

    /// One unbroken member, in lengths that overlap so that a curve shows no gap.
    fn member(&mut self, form: StampShape, line: &[Xy], aside: f32, width: f32, colour: Rgb, height: f32) {
        let is_curved = line.len() > 8;
        for [from, to] in self.cut(line, if is_curved { 0.6 } else { 1.2 }, if is_curved { 0.8 } else { 1.8 }) {
            let (over, shift) = ((to - from).unit() * 0.015, (to - from).unit().across() * aside);
            self.set(Stamp::between(form, [from - over + shift, to + over + shift], width, colour), height);
        }
    }

    fn wall(&mut self, build: WallBuild, line: &[Xy]) {
        match build {
            WallBuild::Masonry => self.masonry(line, MASONRY_WIDTH, WALL_HEIGHT),
            WallBuild::Parapet => self.masonry(line, 0.26, BREAST_HEIGHT),
            WallBuild::Timber => {
                self.member(StampShape::Board, line, 0.0, 0.3, BEAM * 0.8, WALL_HEIGHT - 0.1);
                self.member(StampShape::Board, line, 0.0, 0.16, PLASTER, WALL_HEIGHT - 0.1);
                for (at, ahead) in self.stations(line, 2.0) {
                    self.set(Stamp::new(StampShape::Board, at, ahead, xy(0.17, 0.17), BEAM), WALL_HEIGHT - 0.05);
                }
            }
            WallBuild::Palisade => {
                for (at, ahead) in self.stations(line, 0.24) {
                    let (at, radius) = (at + self.luck.within(0.025), self.luck.real(0.125, 0.16));
                    self.set(Stamp::new(StampShape::Post, at, ahead, xy(radius, radius), WOOD * 1.05), WALL_HEIGHT);
                }
            }
            WallBuild::Low => {
                for (aside, rise) in [(-0.085, 0.0), (0.085, 0.0), (0.0, 0.12)] {
                    for [from, to] in self.cut(line, 0.2, 0.42) {
                        let (ahead, long) =
                            ((to - from).veered(self.luck.real(-0.2, 0.2)), (to - from).length() * 0.62);
                        let (at, half) =
                            ((from + to) * 0.5 + ahead.across() * aside, xy(long, self.luck.real(0.09, 0.125)));
                        let stone =
                            Stamp::new(StampShape::Rock, at, ahead, half, self.land.palette.masonry * (0.85 + rise));
                        self.set(stone, BREAST_HEIGHT - 0.12 + rise);
                    }
                }
            }
            WallBuild::Rail => {
                self.member(StampShape::Board, line, 0.0, 0.105, WOOD * 0.92, BREAST_HEIGHT);
                for (at, ahead) in self.stations(line, 1.0) {
                    self.set(
                        Stamp::new(StampShape::Board, at, ahead, xy(0.085, 0.085), BEAM * 1.2),
                        BREAST_HEIGHT + 0.1,
                    );
                }
            }
            WallBuild::Bars => {
                self.member(StampShape::Limb(1.0), line, 0.0, 0.05, IRON * 0.7, 1.0);
                for (at, ahead) in self.stations(line, 0.17) {
                    self.set(Stamp::new(StampShape::Post, at, ahead, xy(0.048, 0.048), IRON * 1.2), 1.1);
                }
            }
            WallBuild::Track => {
                for (at, ahead) in self.stations(line, 0.36) {
                    let along = ahead.across().veered(self.luck.real(-0.06, 0.06));
                    self.set(Stamp::new(StampShape::Board, at, along, xy(0.4, 0.07), BARK * 1.15), 0.04);
                }
                [-0.25, 0.25]
                    .into_iter()
                    .for_each(|side| self.member(StampShape::Limb(1.0), line, side, 0.055, IRON * 1.7, 0.1));
            }
        }
    }

    fn masonry(&mut self, line: &[Xy], width: f32, height: f32) {
        let stone = self.land.palette.masonry * 1.08;
        let stones = self.cut(line, 0.28, 0.56);
        for &ends in &stones {
            let bed = Stamp::between(StampShape::Board, ends, width + 0.02, MORTAR);
            self.stamps.push(Stamp { half: bed.half + xy(0.04, 0.0), ..bed }.standing(self.top(bed.at, height - 0.01)));
        }
        for &[from, to] in &stones {
            let (side, share) = ((to - from).unit().across(), self.luck.real(0.4, 0.6));
            let courses: &[(f32, f32)] =
                if self.luck.chance(0.35) { &[(-1.0, share), (1.0, 1.0 - share)] } else { &[(0.0, 1.0)] };
            for &(way, share) in courses {
                let shift = side * (way * width * (1.0 - share) * 0.5 + self.luck.real(-0.012, 0.012));
                let block = Stamp::between(StampShape::Block, [from + shift, to + shift], width * share, stone);
                self.set_level(block, self.top((from + to) * 0.5, height));
            }
        }
        // A quoin squares off each end and corner.
        let way = |[from, to]: [Xy; 2]| (to - from).unit();
        let corners =
            stones.windows(2).filter(|pair| way(pair[0]).dot(way(pair[1])) < 0.6).map(|pair| (pair[1][0], pair[1]));
        let ends = [stones.first().map(|&it| (it[0], it)), stones.last().map(|&it| (it[1], it))];
        for (at, side) in corners.chain(ends.into_iter().flatten()) {
            self.set(Stamp::new(StampShape::Block, at, way(side), xy(0.54, 0.54) * width, stone), height + 0.01);
        }
    }

    fn door(&mut self, door: &StageDoor) {
        let ([from, to], stone) = (door.ends.map(Xy::from), self.land.palette.masonry);
        let (ahead, middle) = ((to - from).unit(), (from + to) * 0.5);
        if door.leaf == StageLeaf::Window {
            let ends = [from + ahead * 0.12, to - ahead * 0.12];
            self.set(Stamp::between(StampShape::Board, ends, 0.3, WOOD * 0.85), WALL_HEIGHT + 0.02);
            for pane in self.cut(&[ends[0] + ahead * 0.05, ends[1] - ahead * 0.05], 0.3, 0.3) {
                self.stamps.push(Stamp::between(StampShape::Board, pane, 0.14, rgb(0x9cc4d0)));
            }
            return;
        }
        self.set(Stamp::between(StampShape::Block, [from, to], 0.38, self.land.palette.paving * 0.75), 0.03);
        let (form, colour) = match door.leaf {
            StageLeaf::Wood => (StampShape::Board, rgb(0xa6743a)),
            StageLeaf::Iron => (StampShape::Board, IRON * 1.3),
            _ => (StampShape::Block, SLAB),
        };
        let leaves = if (to - from).length() > 1.5 { vec![[from, middle], [middle, to]] } else { vec![[from, to]] };
        for [from, to] in leaves.into_iter().filter(|_| door.leaf != StageLeaf::Open) {
            for side in [-1.0, 1.0] {
                let ring = mix(from, to, 0.5) + ahead.across() * (side * 0.115);
                self.set(Stamp::new(StampShape::Post, ring, EAST, xy(0.045, 0.045), rgb(0xb49648)), 0.7);
            }
            self.set(Stamp::between(form, [from, to], 0.21, colour), WALL_HEIGHT - 0.3);
            for part in [0.3, 0.7] {
                self.set(
                    Stamp::new(StampShape::Board, mix(from, to, part), ahead, xy(0.035, 0.1), IRON),
                    WALL_HEIGHT - 0.3,
                );
            }
        }
        for end in [from, to] {
            let is_timber = door.leaf == StageLeaf::Wood && !self.is_by_stone(end);
            let (form, colour, half) = if is_timber {
                (StampShape::Board, BEAM * 1.15, 0.16)
            } else {
                (StampShape::Block, stone * 1.12, 0.22)
            };
            self.set(Stamp::new(form, end, ahead, xy(0.13, half), colour), WALL_HEIGHT + 0.05);
        }
    }

    fn is_by_stone(&self, at: Xy) -> bool {
        let is_near = |stamp: &Stamp| stamp.form == StampShape::Block && (stamp.at - at).length() < 0.25;
        self.stamps.iter().any(is_near) || self.land.is_underground
    }

    fn stair(&mut self, stair: &StageStair) {
        let (mut ends, mut heights) = (stair.ends.map(Xy::from), stair.heights.map(squares));
        if heights[0] > heights[1] {
            (ends, heights) = ([ends[1], ends[0]], [heights[1], heights[0]]);
        }
        let (run, width) = (ends[1] - ends[0], stair.width as f32);
        let (up, count) = (run.unit(), most((run.length() / TREAD).round(), 2.0));
        let (land, beyond) = (self.land, [ends[0] - up * 0.4, ends[1] + up * 0.4]);
        let is_wild = beyond.iter().all(|&at| !land.matter.nearest(at).is_built() && land.walls.at(at) < -1.0);
        let (form, colour) = match () {
            () if stair.is_wooden => (StampShape::Board, WOOD * 1.1),
            () if is_wild => (StampShape::Rock, land.palette.face(land.matter.nearest(beyond[1]), f32::MAX).0),
            () => (StampShape::Block, land.palette.masonry),
        };
        let (count, overlap) = if form == StampShape::Rock {
            (most((count * 0.7).round(), 2.0), xy(1.25, 1.6))
        } else {
            (count, xy(1.0, 1.0))
        };
        let (tread, floor) = (run.length() / count, least(self.land.floor.nearest(ends[0] - up * 0.2), heights[1]));
        for step in 0..count as u32 {
            let part = (step as f32 + 0.5) / count;
            let (at, height) = (ends[0] + run * part, mix(heights[0], heights[1], part));
            let colour = mix(colour * (0.82 + part * 0.3), VOID, smooth(0.0, 1.8, floor - height) * 0.92);
            let side = up.across() * (width * 0.5);
            let stones = if stair.is_wooden {
                vec![[at - side, at + side]]
            } else {
                self.cut(&[at - side, at + side], 0.6, 1.3)
            };
            for ends in stones {
                let cap = self.land.palette.weathering(self.land.is_outdoors(at), 0.0);
                let step =
                    Stamp::between(form, ends, tread + 0.02, self.luck.vary(colour, 0.05)).capped(cap.and(cap.3 * 0.6));
                let along = step.along.veered(self.luck.real(-0.3, 0.3) * (overlap.x - 1.0));
                let step = Stamp { half: step.half * overlap, along, ..step };
                // Once flat, to show where it is cut into higher ground, and once for its shadow.
                self.stamps.extend([step, step.standing(height)]);
            }
        }
    }
}
