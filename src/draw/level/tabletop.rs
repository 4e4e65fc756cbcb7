//! A level for a virtual tabletop: the players' map, with the hidden parts drawn behind its walls.

use super::outline::{self, INSET};
use super::painted::{self, Decor};
use super::view::{self, View};
use super::{labels, rock, within_walls};
use crate::content::DoorKind;
use crate::draw::painted::stage::Stage;
use crate::draw::style::Palette;
use crate::draw::{Look, Scene, Style};
use crate::geometry::border::Edge;
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Bounds, Point};
use crate::model::{Adventure, Level, LevelGraph};

/// Narrower than a niche, so that one can hold it.
const SECRET_HALF_WIDTH: f64 = 0.25;
/// The step at which a wall's thickness is measured, and how many of them reach past any wall.
const PROBE: (f64, u32) = (0.02, 110);

pub struct Playable<'a> {
    /// What the picture shows.
    pub extent: Bounds,
    /// What lies behind secret doors and what does not, each with its floor.
    parts: [(View<'a>, Vec<Ring>); 2],
    /// With every door open, even the secret ones.
    pub floor: Vec<Ring>,
    pub doors: Vec<Shut>,
    decor: Decor,
}

/// A door, from jamb to jamb.
pub struct Shut {
    pub side: Edge,
    pub ends: [Point; 2],
    pub kind: DoorKind,
    pub is_secret: bool,
}

pub fn playable<'a>(adventure: &'a Adventure, level: &'a Level) -> Playable<'a> {
    let known = LevelGraph::new(level).known_floor(level);
    let (open, hidden) =
        (View::for_players(adventure, level, &known), View::beyond_secret_doors(adventure, level, &known));
    // The known walls are drawn as if nothing lay behind them, so it is the hidden floor that gives way.
    let near = outline::floor(&open);
    let far = if hidden.areas.is_empty() { Vec::new() } else { clear_of(&outline::floor(&hidden), &near) };
    let floor = [&near[..], &far].concat();

    let kind_at = |(cell, out): Edge| {
        let way = level.doorways.iter().find(|way| way.edge.contains(&cell) && way.edge.contains(&cell.step(out)));
        way.map_or(DoorKind::Door, |way| way.kind)
    };
    let secret = level.doorways.iter().filter(|way| way.is_secret());
    let secret =
        secret.map(|way| way.side(if known.get(way.edge[1]) && !known.get(way.edge[0]) { way.b } else { way.a }));
    let (mut doors, mut openings) = (Vec::new(), Vec::new());
    for side in secret.chain(view::mouths(level, &known)) {
        let (ends, opening) = through_wall(side, &floor);
        doors.push(Shut { side, ends, kind: kind_at(side), is_secret: true });
        openings.push(opening);
    }
    let plain = open.doorways.iter().chain(&hidden.doorways);
    doors.extend(plain.filter(|way| !matches!(way.kind, DoorKind::Open | DoorKind::Arch)).map(|way| {
        let side @ (cell, out) = way.side(way.a);
        let ends = [out.left(), out.right()].map(|jamb| cell.edge(out) + jamb.vector() * outline::DOOR_HALF_WIDTH);
        Shut { side, ends, kind: kind_at(side), is_secret: false }
    }));
    let floor = polygon::union(&[floor, openings].concat());
    Playable {
        extent: level.bounds().grown(1),
        parts: [(hidden, far), (open, near)],
        floor,
        doors,
        decor: Decor::of(adventure, level),
    }
}

impl Playable<'_> {
    pub(super) fn stage(&self) -> Stage {
        let [(hidden, far), (open, near)] = &self.parts;
        painted::stage(&[(open, near), (hidden, far)], &self.decor, self.extent.rect())
    }

    pub fn picture(&self, look: Look, cell_px: u32) -> Scene {
        let ([(_, far), (open, near)], palette) = (&self.parts, Palette::of(look));
        let layers = if look.is_painted() {
            vec![("painting", vec![painted::painting(&self.stage(), self.extent.rect(), look, cell_px)])]
        } else {
            let rock = rock(&[&near[..], far].concat(), self.extent.grown(-1), &open.noise, &palette);
            let within = self
                .parts
                .iter()
                .flat_map(|(view, floor)| within_walls(view, floor, super::furniture(view, &palette), &palette));
            [("rock", rock)].into_iter().chain(within).collect()
        };
        Scene {
            title: String::new(),
            view: self.extent.rect(),
            cell_px,
            number_size: labels::number_size(open),
            paper: palette.paper,
            is_grey: look.style == Style::Ink,
            layers,
        }
    }
}

/// As much of a floor as leaves a wall between it and another.
fn clear_of(floor: &[Ring], other: &[Ring]) -> Vec<Ring> {
    let swollen = other.iter().map(|ring| {
        let points: Ring = polygon::sample(ring, 0.25).collect();
        // A hair less than the wall between two built rooms, which then needs no cutting.
        points.iter().zip(polygon::normals(&points)).map(|(&point, out)| point + out * INSET * 1.9).collect()
    });
    polygon::difference(&polygon::difference(floor, &polygon::union(&Vec::from_iter(swollen))), other)
}

/// A door in the thickness of the wall beyond a side, wherever the rock has put it, and the opening that it shuts.
fn through_wall((cell, out): Edge, floor: &[Ring]) -> ([Point; 2], Ring) {
    let is_floor = |at: Point| floor.iter().filter(|ring| polygon::contains(ring, at)).count() % 2 == 1;
    let [left, right] = [out.left(), out.right()].map(|jamb| {
        let at = move |step: u32| {
            cell.centre() + jamb.vector() * SECRET_HALF_WIDTH + out.vector() * PROBE.0 * f64::from(step)
        };
        let face = (0..PROBE.1).find(|&step| !is_floor(at(step))).unwrap_or(PROBE.1 / 4);
        let back = (face..PROBE.1).find(|&step| is_floor(at(step))).unwrap_or(face + 9);
        // Near its face, so that the recess in the line of sight shows only the wall's ink.
        [at(0), at(((face + back) / 2).min(face + 4)), at((back + 8).max(PROBE.1 / 3))]
    });
    ([left[1], right[1]], vec![left[0], left[2], right[2], right[0]])
}
