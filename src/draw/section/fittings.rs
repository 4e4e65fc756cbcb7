//! What is seen inside the rooms that are cut open: water, bridges, doors, pillars and the far wall.

use kurbo::BezPath;

use super::Cut;
use super::rooms::{PASSAGE_HEIGHT, POOL_DEPTH};
use super::storey::{CutRoom, FloorCut, Storey};
use crate::content::{Material, Placement, Plan};
use crate::draw::{Mark, path};
use crate::geometry::Rect;
use crate::geometry::polygon::{self, Ring, corners};

impl Cut<'_> {
    pub(super) fn fittings(&self, storey: &Storey) -> Vec<Mark> {
        let (palette, mut marks) = (&self.palette, Vec::new());
        let solid = |rect: Rect, material| {
            Mark::outlined(path::polygon(corners(rect)), palette.fill(Some(material)), palette.ink, 0.035)
        };
        for room in &storey.cut {
            marks.extend(self.far_wall(storey, room));
            marks.extend(self.uprights(room));
            for (footing, pit) in self.pits(room) {
                let band = |from: f64| path::rectangle(pit.x0 - 0.2, pit.y0 + from, pit.x1 + 0.2, pit.y1 + 0.1);
                if footing == FloorCut::Water {
                    let surface = path::segments([((pit.x0, pit.y0 + 0.06), (pit.x1, pit.y0 + 0.06))]);
                    marks.extend([Mark::Fill(band(0.06), palette.water), Mark::Line(surface, palette.ripple, 0.05)]);
                    continue;
                }
                let gloom = (1..12).map(|i| Mark::Fill(band(f64::from(i) * 0.11), palette.deep.faded(58)));
                marks.push(Mark::Clip(path::polygon(self.pit_outline(footing, pit, false)), gloom.collect()));
                let Some(chasm) = &room.area.chasm else { continue };
                let is_end_on = chasm.crossing.is_vertical() == self.scale.looking.is_vertical();
                let width = if is_end_on { self.scale.cell * 0.6 } else { pit.width() + 0.3 };
                let deck = Rect::from_center_size((pit.center().x, pit.y0), (width, 0.14));
                marks.extend(solid(deck, Material::Wood));
            }
        }
        for (way, doorway) in self.links(storey) {
            let leaf = Rect::new(way.x0 - 0.02, way.y0, way.x0 + 0.16, way.y1);
            if doorway.is_secret() || doorway.kind.has_leaf() {
                marks.extend(solid(leaf, if doorway.is_secret() { Material::Stone } else { Material::Wood }));
            }
        }
        marks
    }

    /// The masonry or the burial niches of the wall that faces the viewer, and the doorways in it.
    fn far_wall(&self, storey: &Storey, room: &CutRoom) -> Vec<Mark> {
        let (palette, CutRoom { area, rect }) = (&self.palette, room);
        let course = |row: u32| rect.y1 - 0.34 * f64::from(row);
        let blocks = (1..=(rect.height() / 0.34) as u32 + 1).flat_map(|row| {
            (0..=(rect.width() / 0.62) as u32)
                .map(move |i| (rect.x0 + 0.62 * (f64::from(i) + f64::from(row % 2) / 2.0), row))
        });
        let block = |(x, row): (f64, u32)| match area.plan {
            Plan::Halls => path::polyline([(x - 0.62, course(row)), (x, course(row)), (x, course(row - 1))]),
            Plan::Catacombs => path::rectangle(x + 0.1, course(row) + 0.08, x + 0.48, course(row) + 0.22),
            Plan::Mine | Plan::Caves => BezPath::new(),
        };
        let masonry = Mark::Line(blocks.flat_map(block).collect(), palette.ink.faded(45), 0.03);
        let mut marks = vec![Mark::Clip(path::polygon(self.outline(room)), vec![masonry])];
        for way in storey.level.doorways.iter().filter(|way| way.touches(area.id) && !way.is_secret()) {
            let (cell, out) = way.side(area.id);
            if out == self.scale.looking {
                let (x, half) = (self.scale.across(cell.centre()), (self.scale.cell * 0.3).min(0.22));
                let top = rect.y1 - PASSAGE_HEIGHT * self.scale.foot * 0.85;
                let mut arch = path::polyline([(x - half, rect.y1), (x - half, top + half)]);
                arch.curve_to((x - half, top - half * 0.3), (x + half, top - half * 0.3), (x + half, top + half));
                arch.line_to((x + half, rect.y1));
                let fill = if way.kind.has_leaf() { palette.fill(Some(Material::Wood)) } else { palette.shade };
                marks.extend(Mark::outlined(arch, fill, palette.ink.faded(170), 0.03));
            }
        }
        marks
    }

    /// Its real pillars, and what its kind of digging leaves: pit props, or stalactites.
    fn uprights(&self, room: &CutRoom) -> Vec<Mark> {
        let (palette, rect, props) = (&self.palette, room.rect, &self.adventure.copies.props);
        let placed = room.area.room.iter().flat_map(|room| room.props());
        let pillars = placed.filter(|it| {
            props
                .get(&it.prop)
                .is_some_and(|prop| prop.place == Placement::Colonnade && prop.material == Some(Material::Stone))
        });
        let mut shapes: Vec<Ring> = Vec::new();
        for pillar in pillars {
            let (x, half) = (self.scale.across(pillar.at.rect().center()), (self.scale.cell * 0.16).max(0.07));
            shapes.push(corners(Rect::new(x - half, rect.y0 - 0.3, x + half, rect.y1 + POOL_DEPTH)));
            shapes.push(corners(Rect::new(x - half * 1.6, rect.y1 - 0.14, x + half * 1.6, rect.y1)));
        }
        let stone = palette.fill(Some(Material::Stone));
        let mut marks =
            Mark::outlined(path::rings(&polygon::union(&shapes)), stone, palette.ink.faded(190), 0.03).to_vec();
        let along = |spacing: f64| {
            let count = (rect.width() / spacing).max(1.0) as u32;
            (0..count).map(move |i| rect.x0 + rect.width() * (f64::from(i) + 0.5) / f64::from(count))
        };
        match room.area.plan {
            Plan::Mine => {
                let posts = [rect.x0 + 0.16, rect.x1 - 0.16].map(|x| ((x, rect.y1), (x, rect.y0)));
                let beam = ((rect.x0, rect.y0 + 0.2), (rect.x1, rect.y0 + 0.2));
                marks.push(Mark::Line(
                    path::segments(posts.into_iter().chain([beam])),
                    self.tint(0x9a7145, 0x8c8c8c),
                    0.09,
                ));
            }
            Plan::Caves => {
                let outline = self.outline(room);
                let spike = |x: f64| {
                    let roof = outline
                        .iter()
                        .filter(|at| at.y < rect.y1)
                        .min_by(|a, b| (a.x - x).abs().total_cmp(&(b.x - x).abs()));
                    let root = roof.copied().unwrap_or_default();
                    let length = (rect.y1 - root.y) * (0.16 + 0.26 * self.noise.at(root, 0.4)).max(0.0);
                    path::polygon([root + (-0.11, -0.12), root + (0.11, -0.12), root + (0.0, length)])
                };
                marks.push(Mark::Fill(along(0.45).flat_map(spike).collect::<BezPath>(), palette.ink));
            }
            Plan::Halls | Plan::Catacombs => {}
        }
        marks
    }
}
