//! The signs for doorways, stairs and traps. The legend draws the same ones.

use std::collections::BTreeSet;

use kurbo::{Affine, Point, Vec2};

use super::outline::{DOOR_HALF_WIDTH, INSET};
use super::{View, debris, ground, tiers};
use crate::content::DoorKind;
use crate::draw::fonts::Font;
use crate::draw::lettering::Lettering;
use crate::draw::style::Palette;
use crate::draw::{Mark, path};
use crate::geometry::{heading, polygon};
use crate::model::{Doorway, StairKind, TierKind, WallKind};
use crate::seed::Stream;

const LINE: f64 = 0.055;
/// Three rows of symbols.
pub const USUAL_LEGEND: usize = 15;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Doorway(DoorKind),
    Secret,
    Concealed,
    Trap,
    Stair(StairKind),
    Water,
    Chasm,
    Ledge,
    Balcony,
    Fall,
}

impl Symbol {
    pub fn name(self) -> &'static str {
        match self {
            Self::Doorway(DoorKind::Open) => "Opening",
            Self::Doorway(DoorKind::Arch) => "Arch",
            Self::Doorway(DoorKind::Door) => "Door",
            Self::Doorway(DoorKind::Barred) => "Barred door",
            Self::Doorway(DoorKind::Locked) => "Locked door",
            Self::Doorway(DoorKind::Stuck) => "Stuck door",
            Self::Doorway(DoorKind::Gate) => "Gate",
            Self::Secret => "Secret door",
            Self::Concealed => "Concealed way",
            Self::Trap => "Trap",
            Self::Stair(StairKind::Stairs) => "Stairs down",
            Self::Stair(StairKind::Spiral) => "Spiral stairs",
            Self::Stair(StairKind::Shaft) => "Shaft",
            Self::Stair(StairKind::Chute) => "Chute",
            Self::Stair(StairKind::Tunnel) => "Way out",
            Self::Water => "Water",
            Self::Chasm => "Chasm",
            Self::Ledge => "Ledge",
            Self::Balcony => "Balcony",
            Self::Fall => "Cave-in",
        }
    }

    /// Whether it marks what cannot be seen, so that a painting needs it too.
    pub fn is_for_dm(self) -> bool {
        let is_held = matches!(self, Self::Doorway(DoorKind::Barred | DoorKind::Locked | DoorKind::Stuck));
        is_held || matches!(self, Self::Secret | Self::Concealed | Self::Trap)
    }

    /// Its picture in the legend.
    pub fn sample(self, palette: &Palette) -> Vec<Mark> {
        let wall = |from: f64, to: f64| Mark::Fill(path::rectangle(from, -INSET, to, INSET), palette.ink);
        let walls = || vec![wall(-0.6, -DOOR_HALF_WIDTH), wall(DOOR_HALF_WIDTH, 0.6)];
        let square = polygon::oblong(Point::ZERO, Vec2::new(1.0, 0.0), 0.5, 0.42);
        match self {
            Self::Doorway(kind) => walls().into_iter().chain(doorway(kind, palette)).collect(),
            Self::Secret => vec![wall(-0.6, 0.6), secret(Point::ZERO, palette)],
            Self::Concealed => walls().into_iter().chain([concealed(Point::ZERO, palette)]).collect(),
            Self::Trap => trap(Point::ZERO, 0.42, palette),
            Self::Stair(kind) => stair(kind, true, 1.0, palette),
            Self::Water => {
                ground::pool(path::circle(Point::ZERO, 0.5), ground::wave(Point::new(0.0, -0.03)), palette).into()
            }
            Self::Chasm => ground::drop(&[square], &mut Stream::from_number(0), palette),
            Self::Ledge => {
                let top = polygon::oblong(Point::new(0.0, -0.6), Vec2::new(1.0, 0.0), 0.7, 0.5);
                let ticks = tiers::ticks(&top, true, |at| at.x.abs() < 0.52 && at.y > -0.2);
                vec![
                    Mark::Line(path::segments([((-0.55, -0.1), (0.55, -0.1))]), palette.ink, LINE),
                    Mark::Line(ticks, palette.ink, 0.035),
                ]
            }
            Self::Balcony => tiers::balustrade([Point::new(-0.5, 0.0), Point::new(0.5, 0.0)], palette),
            Self::Fall => {
                let heap = [
                    (-0.25, -0.2, 0.24),
                    (0.2, -0.22, 0.18),
                    (0.05, 0.16, 0.17),
                    (-0.32, 0.26, 0.1),
                    (0.38, 0.15, 0.09),
                ];
                debris::draw_stones(heap.map(|(x, y, radius)| (Point::new(x, y), radius)), palette).into()
            }
        }
    }
}

fn plain_doorways<'a>(view: &'a View) -> impl Iterator<Item = &'a Doorway> {
    view.doorways.iter().filter(|doorway| !doorway.is_secret() && doorway.kind != DoorKind::Open)
}

/// The symbols that a map uses.
pub fn legend(view: &View) -> BTreeSet<Symbol> {
    let mut used: BTreeSet<Symbol> = plain_doorways(view).map(|doorway| Symbol::Doorway(doorway.kind)).collect();
    used.extend(view.stairs.iter().map(|stair| Symbol::Stair(stair.kind)));
    let present = [
        (Symbol::Secret, view.doorways.iter().any(|doorway| doorway.is_secret())),
        (Symbol::Concealed, !view.concealed.is_empty()),
        (Symbol::Trap, trap_places(view).next().is_some()),
        (
            Symbol::Water,
            view.areas.iter().any(|area| !area.water.is_empty()) || view.courses.iter().any(|it| it.kind.is_water()),
        ),
        (Symbol::Chasm, view.areas.iter().any(|area| area.chasm.is_some())),
    ];
    used.extend(present.into_iter().filter(|(_, is_present)| *is_present).map(|(symbol, _)| symbol));
    // These nearly explain themselves, so they make the legend no longer than usual.
    let has_tier = |kind| view.tiers.iter().any(|(_, tier)| tier.kind == kind);
    let lesser = [
        (Symbol::Ledge, has_tier(TierKind::Ledge)),
        (Symbol::Balcony, has_tier(TierKind::Balcony)),
        (Symbol::Fall, view.areas.iter().flat_map(|area| &area.walls).any(|part| part.kind == WallKind::Fall)),
    ];
    let spare = USUAL_LEGEND.saturating_sub(used.len());
    used.extend(lesser.into_iter().filter(|(_, is_present)| *is_present).map(|(symbol, _)| symbol).take(spare));
    used
}

/// In a wall that runs left to right; a bar is on the upper side.
pub fn doorway(kind: DoorKind, palette: &Palette) -> Vec<Mark> {
    const W: f64 = DOOR_HALF_WIDTH;
    const T: f64 = 0.145;
    let ink = palette.ink;
    let fill = palette.fill(Some(crate::content::Material::Wood));
    let leaf = |fill| Vec::from(Mark::outlined(path::rectangle(-W, -T, W, T), fill, ink, LINE));
    let with = |mut marks: Vec<Mark>, more: Mark| {
        marks.push(more);
        marks
    };
    match kind {
        DoorKind::Open => Vec::new(),
        DoorKind::Arch => [-W - 0.04, W + 0.04]
            .map(|x| Mark::Fill(path::rectangle(x - 0.1, -0.19, x + 0.1, 0.19), ink))
            .into_iter()
            .chain([Mark::Line(path::segments([-0.07, 0.07].map(|y| ((-W, y), (W, y)))), ink, 0.02)])
            .collect(),
        DoorKind::Door => leaf(fill),
        DoorKind::Stuck => {
            with(leaf(fill), Mark::Line(path::segments([((-W, -T), (W, T)), ((-W, T), (W, -T))]), ink, 0.04))
        }
        DoorKind::Locked => with(leaf(ink), Mark::Fill(path::circle(Point::ZERO, 0.085), palette.floor)),
        DoorKind::Barred => with(leaf(fill), Mark::Line(path::segments([((-0.36, -0.25), (0.36, -0.25))]), ink, 0.09)),
        DoorKind::Gate => [-0.2, 0.0, 0.2].map(|x| Mark::Fill(path::circle((x, 0.0), 0.068), ink)).into(),
    }
}

pub fn doors(view: &View, is_wanted: impl Fn(Symbol) -> bool, palette: &Palette) -> Vec<Mark> {
    let drawn = plain_doorways(view).filter(|way| is_wanted(Symbol::Doorway(way.kind))).flat_map(|way| {
        let (cell, out) = way.side(way.a);
        let place = path::turned(cell.edge(out), out.vector(), 1.0);
        doorway(way.kind, palette).into_iter().map(move |mark| mark.transformed(place))
    });
    drawn.collect()
}

fn secret(at: Point, palette: &Palette) -> Mark {
    let letter = Lettering::new("S", Font::Bold, 0.66).centred(at, palette.ink, None);
    let disc = Mark::outlined(path::circle(at, 0.3), palette.floor, palette.ink, 0.035);
    Mark::Words("secret door".to_owned(), disc.into_iter().chain([letter]).collect())
}

fn concealed(at: Point, palette: &Palette) -> Mark {
    let letter = Lettering::new("C", Font::Bold, 0.52).centred(at, palette.ink, None);
    let disc = Mark::outlined(path::circle(at, 0.25), palette.floor, palette.ink, 0.035);
    Mark::Words("concealed way".to_owned(), disc.into_iter().chain([letter]).collect())
}

pub fn secret_doors(view: &View, palette: &Palette) -> Vec<Mark> {
    let hidden = view.doorways.iter().filter(|doorway| doorway.is_secret()).map(|doorway| doorway.side(doorway.a));
    let mouths = view.concealed.iter().map(|&(cell, out)| {
        let has_door = plain_doorways(view).any(|way| way.edge.contains(&cell) && way.edge.contains(&cell.step(out)));
        concealed(cell.edge(out) + out.vector() * if has_door { 0.42 } else { 0.0 }, palette)
    });
    hidden.map(|(cell, out)| secret(cell.edge(out), palette)).chain(mouths).collect()
}

fn trap(at: Point, radius: f64, palette: &Palette) -> Vec<Mark> {
    let corners = [(0.0, -1.0), (1.0, 0.8), (-1.0, 0.8)].map(|corner| at + Vec2::from(corner) * radius * 0.9);
    let point = [((0.0, -0.3), (0.0, 0.2)), ((0.0, 0.52), (0.0, 0.53))]
        .map(|(from, to)| (at + Vec2::from(from) * radius, at + Vec2::from(to) * radius));
    let mut marks = Vec::from(Mark::outlined(path::polygon(corners), palette.ink, palette.floor, 0.04));
    marks.push(Mark::Line(path::segments(point), palette.floor, radius * 0.22));
    marks
}

/// A doorway's mark sits on the wall beside it.
fn trap_places(view: &View) -> impl Iterator<Item = (Point, f64)> {
    let in_rooms = view.traps.iter().map(|spot| (spot.centre(), spot.rect().width() / 2.0));
    let trapped = view.doorways.iter().filter(|doorway| doorway.trap.is_some()).map(|doorway| doorway.side(doorway.a));
    in_rooms.chain(trapped.map(|(cell, out)| (cell.edge(out) + out.right().vector() * 0.62 + out.vector() * 0.1, 0.33)))
}

pub fn traps(view: &View, palette: &Palette) -> Vec<Mark> {
    trap_places(view).map(|(at, radius)| Mark::Words("trap".to_owned(), trap(at, radius, palette))).collect()
}

/// In an alcove `length` cells long that runs up from the room, centred on the origin.
fn stair(kind: StairKind, goes_down: bool, length: f64, palette: &Palette) -> Vec<Mark> {
    let ink = palette.ink;
    match kind {
        StairKind::Stairs => {
            let treads = (length * 4.5) as i32 + 1;
            let tread = |i: i32| {
                let along = f64::from(i) / f64::from(treads - 1);
                let half = 0.38 - 0.3 * if goes_down { along } else { 1.0 - along };
                let y = (length / 2.0 - 0.05) - along * (length - 0.27);
                ((-half, y), (half, y))
            };
            vec![Mark::Line(path::segments((0..treads).map(tread)), ink, 0.075)]
        }
        StairKind::Spiral => {
            let treads = (0..9).map(|i| (Point::ZERO, Point::ZERO + heading(0.36 + f64::from(i) * 0.097) * 0.52));
            let mut marks = Vec::from(Mark::outlined(path::circle(Point::ZERO, 0.52), palette.floor, ink, 0.08));
            marks.extend([
                Mark::Line(path::segments(treads), ink, 0.04),
                Mark::Fill(path::circle(Point::ZERO, 0.1), ink),
            ]);
            marks
        }
        StairKind::Shaft => {
            let rim = Mark::outlined(path::circle(Point::ZERO, 0.46), palette.floor, ink, LINE);
            rim.into_iter()
                .chain(Mark::outlined(
                    path::circle(Point::ZERO, 0.28),
                    if goes_down { ink } else { palette.shade },
                    ink,
                    0.035,
                ))
                .collect()
        }
        StairKind::Chute => {
            let way = if goes_down { -1.0 } else { 1.0 };
            let chevrons = [-0.22, 0.0, 0.22]
                .into_iter()
                .flat_map(|y| path::polyline([(-0.26, y - way * 0.09), (0.0, y + way * 0.09), (0.26, y - way * 0.09)]));
            vec![Mark::Line(chevrons.collect(), ink, 0.07)]
        }
        StairKind::Tunnel => {
            let tip = 0.2 - length / 2.0;
            let head = path::polygon([(0.0, tip), (0.24, tip + 0.4), (-0.24, tip + 0.4)]);
            vec![
                Mark::Line(path::segments([((0.0, length / 2.0 - 0.15), (0.0, tip + 0.3))]), ink, 0.08),
                Mark::Fill(head, ink),
            ]
        }
    }
}

pub fn stairs(view: &View, palette: &Palette) -> Vec<Mark> {
    let drawn = view.stairs.iter().flat_map(|way| {
        let recess = way.alcove.as_ref().and_then(|alcove| Some((alcove, alcove.cells.first()?)));
        let (marks, place) = match recess {
            Some((alcove, mouth)) => (
                stair(way.kind, way.goes_down, alcove.cells.len() as f64, palette),
                path::turned(mouth.centre().midpoint(way.at.centre()), alcove.outwards.vector(), 1.0),
            ),
            None => (stair(StairKind::Shaft, true, 1.0, palette), Affine::translate(way.at.centre().to_vec2())),
        };
        marks.into_iter().map(move |mark| mark.transformed(place))
    });
    drawn.collect()
}
