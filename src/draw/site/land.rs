//! Ground that is sown, frozen or molten.

use super::brush::{Brush, FINE, GroundArea, OUTLINE, WHITE};
use crate::draw::path;
use crate::model::site::SiteGround;

impl Brush {
    pub(super) fn crops(&mut self, area: &GroundArea) {
        self.wash(area, 0xc9b062, 0xf3f3f3);
        self.dashed_edge(area);
        let in_rows = |cell: &crate::geometry::Cell| {
            let middle = cell.centre();
            (0..8).map(move |i| middle + (f64::from(i % 4) * 0.25 - 0.375, f64::from(i / 4) * 0.5 - 0.12))
        };
        let stalks = area.squares.keys().flat_map(in_rows).filter(|&at| area.contains(at)).collect();
        self.tufts(stalks, 0.3, self.tint(0x8a7433, 0x555555));
    }

    /// `is_whole` of the ground that covers the map, which has no edge.
    pub(super) fn frozen(&mut self, ground: SiteGround, area: &GroundArea, is_whole: bool) {
        let shade = self.tint(0x8fa9c0, 0x888888);
        if ground == SiteGround::Ice {
            self.fill(area.path.clone(), self.tint(0xb9d9e4, 0xf0f0f0));
            self.line(area.path.clone(), shade, OUTLINE);
            let cracks = self.scatter(area, 0.5);
            return self.within(&area.path, |brush| brush.cracks(cracks, brush.tint(0xf4fbff, 0x777777)));
        }
        self.wash(area, if ground == SiteGround::Snow { 0xe6edf2 } else { 0xfafcff }, WHITE);
        if !is_whole {
            self.dashed_edge(area);
        }
        let ridges = self.drifts(area, if ground == SiteGround::Snow { 0.5 } else { 4.0 });
        self.ripples(ridges, 0.36, shade);
    }

    pub(super) fn lava(&mut self, area: &GroundArea) {
        if self.is_colour() {
            self.line(area.path.clone(), self.tint(0xff7a2a, 0).faded(50), 0.9);
        }
        self.fill(area.path.clone(), self.tint(0xf08a24, 0xd6d6d6));
        self.within(&area.path, |brush| {
            brush.line(area.path.clone(), brush.tint(0xc2401c, 0xaaaaaa), 0.55);
            let [flow, crust] = [1.4, 1.2].map(|per_square| brush.drifts(area, per_square));
            brush.ripples(flow, 0.35, brush.tint(0xffe27a, WHITE));
            let crust = crust.into_iter().flat_map(|at| path::polygon(brush.lump(at, 0.17, 5, 0.4))).collect();
            brush.solid(crust, brush.tint(0x4a2a22, 0x555555), FINE);
        });
        self.outline(area.path.clone(), 0.08);
    }
}
