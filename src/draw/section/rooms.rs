//! Rooms in elevation: their vaults, pools and chasms, and the passages between them.

use super::Cut;
use super::storey::{CutRoom, FloorCut, Storey};
use crate::content::Plan;
use crate::draw::{Mark, path};
use crate::geometry::plots::convex;
use crate::geometry::polygon::{Ring, corners};
use crate::geometry::{Point, Rect, Vec2, heading};
use crate::model::{Doorway, LevelGraph};

/// In feet.
pub const PASSAGE_HEIGHT: f64 = 7.5;
pub const POOL_DEPTH: f64 = 0.5;
const CHASM_DEPTH: f64 = 1.9;

impl Cut<'_> {
    /// A dome over a round room, a vault over a high one, rough rock over a cave, and otherwise a flat roof.
    pub(super) fn outline(&self, room: &CutRoom) -> Ring {
        let (area, rect) = (room.area, room.rect);
        let (half, tall) = (rect.width() / 2.0, rect.height());
        let (rise, squareness, roughness) = match area.plan {
            Plan::Caves => (tall * 0.85, 0.25, 0.17),
            Plan::Mine => (tall * 0.3, 0.7, 0.07),
            _ if area.shape.is_curved() => (half.min(tall * 0.6), 0.0, 0.0),
            _ if tall > 17.0 * self.scale.foot => ((half * 0.6).min(tall * 0.4), 0.0, 0.0),
            _ => (tall.min(half) * 0.25, 1.0, 0.0),
        };
        let steps = 14 + 2 * (half * 5.0) as u32;
        let roof = (0..=steps).map(|step| {
            let way = heading(0.5 + f64::from(step) / f64::from(steps * 2));
            let way = way.lerp(way / way.x.abs().max(way.y.abs()), squareness);
            let at = Point::new(rect.center().x + way.x * half, rect.y0 + rise + way.y * rise);
            at + Vec2::new(0.0, -way.y * roughness * (self.noise.at(at, 0.7) + self.noise.at(at, 2.2) + 0.4))
        });
        roof.chain([Point::new(rect.x1, rect.y1), Point::new(rect.x0, rect.y1)]).collect()
    }

    /// The pools and chasms of a room, each with the box that it fills.
    pub(super) fn pits(&self, room: &CutRoom) -> Vec<(FloorCut, Rect)> {
        let pit = |(footing, [from, to]): (FloorCut, [f64; 2])| {
            let (depth, rect) = (if footing == FloorCut::Chasm { CHASM_DEPTH } else { POOL_DEPTH }, room.rect);
            let (left, right) = (self.scale.x(from).max(rect.x0), self.scale.x(to).min(rect.x1));
            (footing, Rect::new(left, rect.y1, right, rect.y1 + depth))
        };
        room.breaks(self.scale).into_iter().map(pit).collect()
    }

    pub(super) fn pit_outline(&self, footing: FloorCut, pit: Rect, is_built: bool) -> Ring {
        let side = |hand: f64| {
            (0..=6).map(move |step| {
                let down = f64::from(step) / 6.0;
                let (narrowing, jag) = match footing {
                    FloorCut::Chasm => (down * down * 0.6 + down * 0.3, 0.13),
                    _ if is_built => (0.0, 0.0),
                    _ => (down * down * 0.55, 0.04),
                };
                let at = Point::new(
                    pit.center().x + hand * pit.width() / 2.0 * (1.0 - narrowing),
                    pit.y0 - 0.02 + down * pit.height(),
                );
                at + Vec2::new(self.noise.at(at, 0.5) * jag * pit.width().min(1.0) * down.sqrt(), 0.0)
            })
        };
        side(1.0).chain(side(-1.0).rev()).collect()
    }

    /// Neighbours in the cut between which there is a way through no other room, and its doorway on the left.
    pub(super) fn links<'s>(&self, storey: &'s Storey) -> Vec<(Rect, &'s Doorway)> {
        let (level, graph) = (storey.level, LevelGraph::new(storey.level));
        let link = |pair: &[CutRoom]| {
            let (left, right) = (&pair[0], &pair[1]);
            let mut doorways = graph.doorways(left.area.id).map(|i| &level.doorways[i]);
            let way = doorways.find(|way| graph.rooms_beyond(level, left.area.id, way).contains(&right.area.id))?;
            Some((
                Rect::new(left.rect.x1, storey.floor - PASSAGE_HEIGHT * self.scale.foot, right.rect.x0, storey.floor),
                way,
            ))
        };
        storey.cut.windows(2).filter_map(link).collect()
    }

    pub(super) fn hollows(&self, storey: &Storey) -> Vec<Ring> {
        let mut hollows: Vec<Ring> =
            self.links(storey).iter().map(|(way, _)| corners(way.inflate(0.25, 0.0))).collect();
        for room in &storey.cut {
            hollows.push(self.outline(room));
            let pits = self.pits(room).into_iter();
            hollows.extend(pits.map(|(footing, pit)| self.pit_outline(footing, pit, room.area.plan.is_built())));
        }
        hollows.into_iter().map(convex::clockwise).collect()
    }

    /// The rooms and passages that the cut misses, as shadows in the rock.
    pub(super) fn behind(&self, storey: &Storey) -> Vec<Mark> {
        let ([left, right], palette) = (self.scale.span(storey.level.bounds()), &self.palette);
        let roof = storey.floor - PASSAGE_HEIGHT * self.scale.foot;
        let passages = corners(Rect::new(left, roof, right, storey.floor));
        let rooms = storey.behind.iter().map(|room| self.outline(room));
        let shade = self.tint(0x9a8d7b, 0xc6c6c6);
        let shadow = |ring: Ring| Mark::outlined(path::polygon(ring), shade, palette.ink.faded(150), 0.04);
        [passages].into_iter().chain(rooms).flat_map(shadow).collect()
    }
}
