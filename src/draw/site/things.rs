//! Trees, thickets, rocks and props.

use std::collections::BTreeMap;

use kurbo::BezPath;

use super::brush::{Brush, FINE, GroundArea, LEE, OUTLINE, WHITE, scalloped, sliver};
use crate::content::Prop;
use crate::draw::{Colour, path, props};
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Point, heading};
use crate::model::site::{FEET_PER_SQUARE, Site, SiteThing, SiteThingSort};

pub(super) const PROP_LINE: f64 = 0.024;
/// Shade, body and light.
const LEAVES: [[u32; 3]; 4] = [
    [0x3d6638, 0x578745, 0x7ba855],
    [0x466b34, 0x668f42, 0x8db255],
    [0x38603e, 0x4f7f4a, 0x70a05c],
    [0x566d32, 0x7a9140, 0xa3b356],
];
const NEEDLES: [u32; 4] = [0x28493a, 0x356047, 0x467856, 0x5f9367];

impl Brush {
    fn crown(&mut self, at: Point, radius: f64, [shade, body, light]: [u32; 3]) {
        let lobes = (7.0 + radius * 7.0) as u32;
        let outline = scalloped(&self.lump(at, radius * 0.86, lobes, 0.08));
        self.fill(outline.clone(), self.tint(shade, 0xdedede));
        let lit = scalloped(&self.lump(at - LEE * radius * 0.13, radius * 0.7, lobes, 0.09));
        self.fill(lit, self.tint(body, WHITE));
        let (mut clumps, mut curls) = (BezPath::new(), BezPath::new());
        for _ in 0..(2.0 + radius * radius * 4.0) as u32 {
            let middle = at - LEE * radius * 0.2
                + heading(self.rng.real(0.0, 1.0)) * radius * 0.5 * self.rng.real(0.1, 1.0).sqrt();
            let clump = self.lump(middle, 0.1 + radius * 0.1, 6, 0.15);
            clumps.extend(scalloped(&clump));
            for (from, to) in polygon::sides(&clump).filter(|(from, to)| (from.midpoint(*to) - middle).dot(LEE) > 0.03)
            {
                curls.move_to(from);
                curls.quad_to(from.midpoint(to) - (to - from).turn_90() * 0.75, to);
            }
        }
        if self.is_colour() {
            self.fill(clumps, Colour::rgb(light));
        }
        self.line(curls, self.tint(shade, 0x444444), FINE);
        self.line(outline, self.tint(0x1f3320, 0x141414), OUTLINE);
    }

    fn conifer(&mut self, at: Point, radius: f64) {
        for (tier, colour) in (0..).zip(NEEDLES) {
            let (size, middle) = (radius * (1.0 - 0.23 * f64::from(tier)), at - LEE * 0.04 * f64::from(tier));
            let tips = self.lump(middle, size, 17 - 3 * tier, 0.1);
            let star = path::polygon(
                polygon::sides(&tips).flat_map(|(tip, next)| [tip, middle.lerp(tip.midpoint(next), 0.7)]),
            );
            self.fill(star.clone(), self.tint(colour, if tier == 0 { 0xdedede } else { WHITE }));
            self.line(star, self.tint(0x182c24, 0x141414), if tier == 0 { OUTLINE } else { FINE });
        }
    }

    fn palm(&mut self, at: Point, radius: f64) {
        for (size, colour) in [(1.0, 0x4c7d3e), (0.7, 0x7daa4f)] {
            let mut fronds = BezPath::new();
            for tip in self.lump(at, radius * size, 7, 0.1) {
                let (middle, half) = (at.lerp(tip, 0.55), (tip - at).turn_90() * 0.26);
                fronds.move_to(at);
                fronds.quad_to(middle - half * 1.2, tip);
                fronds.quad_to(middle + half * 0.8, at);
                fronds.quad_to(middle - half * 0.2, tip);
                fronds.quad_to(middle - half * 0.2, at);
            }
            self.solid(fronds, self.tint(colour, WHITE), FINE * 1.3);
        }
        self.solid(path::circle(at, 0.1), self.tint(0x8a6238, WHITE), FINE);
    }

    /// Thorn that nobody can pass or see through.
    pub(super) fn thicket(&mut self, area: &GroundArea) {
        self.shadow(&area.path, 0.55);
        self.solid(area.path.clone(), self.tint(0x24391f, 0x8a8a8a), 0.07);
        let edge = area.rim(0.62).into_iter().map(|(point, out)| point - out * 0.24);
        let inner = self.scatter(area, 1.5).into_iter();
        let inner = inner.filter(|&at| (0..4).all(|side| area.contains(at + heading(f64::from(side) / 4.0) * 0.35)));
        let (mut thorns, mut berries) = (BezPath::new(), Vec::new());
        for at in self.rng.shuffled(edge.chain(inner)) {
            let (radius, colour) = (self.rng.real(0.32, 0.46), *self.rng.pick(&[0x34522d, 0x3e5d30, 0x4b6434]));
            let bush = self.lump(at, radius, 7, 0.15);
            self.fill(scalloped(&bush), self.tint(colour, 0xd2d2d2));
            self.line(scalloped(&bush), self.tint(0x182616, 0x141414), 0.03);
            thorns
                .extend(bush.iter().step_by(2).flat_map(|tip| sliver(at.lerp(*tip, 0.1), at.lerp(*tip, 1.35), 0.045)));
            berries.push(at.lerp(bush[1], 0.6));
        }
        self.fill(thorns, self.tint(0x2a1f16, 0x141414));
        self.specks(berries, 0.035, self.tint(0xb5503f, 0x141414));
    }

    /// Roughly what a thing covers.
    fn silhouette(&mut self, thing: &SiteThing) -> BezPath {
        let (at, radius) = (thing.at.into(), thing.reach().length());
        let size = if matches!(thing.sort, SiteThingSort::Conifer | SiteThingSort::Palm) { 0.8 } else { 1.02 };
        let ring: Ring = self.lump(at, radius * size, 11, 0.1);
        path::rounded(&ring)
    }

    /// What lies under the trees.
    pub(super) fn low_things(&mut self, site: &Site, drawings: &BTreeMap<String, Prop>, stone: u32) {
        let natural =
            site.things.iter().filter(|thing| matches!(thing.sort, SiteThingSort::Bush | SiteThingSort::Rock));
        let shadows = natural.flat_map(|thing| self.silhouette(thing)).collect();
        self.shadow(&shadows, 0.24);
        for thing in &site.things {
            let (at, radius) = (Point::from(thing.at), thing.reach().length());
            match &thing.sort {
                SiteThingSort::Rock => self.boulder(at, radius, stone),
                SiteThingSort::Bush => {
                    let leaves = *self.rng.pick(&LEAVES);
                    self.crown(at, radius, leaves);
                }
                SiteThingSort::Prop(id) => drawings.get(id).into_iter().for_each(|prop| self.prop(prop, thing)),
                _ => {}
            }
        }
    }

    fn prop(&mut self, prop: &Prop, thing: &SiteThing) {
        let (at, reach) = (Point::from(thing.at), thing.reach());
        let scale = reach.length().max(0.01) / f64::from(FEET_PER_SQUARE);
        let marks = props::draw(prop, at, reach.normalize(), scale, PROP_LINE, &self.palette);
        if self.is_colour() {
            let bodies = marks
                .iter()
                .filter_map(|mark| if let crate::draw::Mark::Fill(body, _) = mark { Some(body) } else { None });
            // All wound one way, so that where two overlap neither cuts a hole in the other.
            let wound =
                |body: &BezPath| if kurbo::Shape::area(body) < 0.0 { body.reverse_subpaths() } else { body.clone() };
            let shadow: BezPath = bodies.flat_map(wound).collect();
            self.fill(kurbo::Affine::translate(LEE * 0.1) * shadow, Colour::rgb(0x141c2a).faded(70));
            for ring in (1..=5).filter(|_| prop.light.is_some()) {
                self.fill(path::circle(at, f64::from(ring) * 0.42), Colour::rgb(0xffc35a).faded(17));
            }
        }
        self.add(marks);
    }

    pub(super) fn trees(&mut self, site: &Site) {
        let mut trees: Vec<&SiteThing> = site.things.iter().filter(|thing| thing.sort.is_tree()).collect();
        trees.sort_by(|a, b| a.reach().length().total_cmp(&b.reach().length()));
        let shadows = trees.iter().flat_map(|tree| self.silhouette(tree)).collect();
        self.shadow(&shadows, 0.8);
        for tree in trees {
            let (at, radius, leaves) = (tree.at.into(), tree.reach().length(), *self.rng.pick(&LEAVES));
            match tree.sort {
                SiteThingSort::Conifer => self.conifer(at, radius),
                SiteThingSort::Palm => self.palm(at, radius),
                _ => self.crown(at, radius, leaves),
            }
        }
    }
}
