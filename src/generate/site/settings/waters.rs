//! River, shore and ship.

use crate::generate::site::field::Field;
use crate::generate::site::shapes::{BLEED, Divide, circuit, closest, snapped, split};
use crate::generate::site::tactics::Role;
use crate::generate::site::things::prop;
use crate::geometry::polygon::corners;
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Dir, Point, Rect, Vec2};
use crate::model::site::{Ground, Sort, WallKind};

const EAST: Vec2 = Vec2::new(1.0, 0.0);

impl Field<'_> {
    /// A deck that runs east, with a wall along each side.
    pub fn bridge(&mut self, middle: Point, half_length: f64, half_width: f64, is_stone: bool) {
        let (ground, side) = if is_stone { (Ground::Cobbles, WallKind::Low) } else { (Ground::Planks, WallKind::Rail) };
        self.paint(ground, &[polygon::oblong(middle, EAST, half_length, half_width)]);
        for y in [-half_width, half_width] {
            self.wall(side, &[middle + (-half_length, y), middle + (half_length, y)]);
        }
    }

    fn stepping_stones(&mut self, divide: &Divide, half: f64) {
        for step in -(half * 1.3) as i32..=(half * 1.3) as i32 {
            let at = divide.bypass + (f64::from(step) * 0.85, self.rng.real(-0.2, 0.2));
            let reach = self.any_reach(&Sort::Rock, at).normalize() * self.rng.real(0.28, 0.38);
            self.adorn(&Sort::Rock, at, reach);
        }
    }
}

pub fn river(field: &mut Field) -> Option<()> {
    field.fill(Ground::Grass);
    let divide = field.divide_across();
    let (party, foes) = field.facing(divide.choke);
    let half = field.rng.real(1.2, 2.3) * field.scale.max(0.6);
    let (choke, is_ford) = (divide.choke, field.rng.percent(40));
    let ends = [-1.0, 1.0].map(|side| choke + EAST * side * (half + 1.2));
    let road = field.track(&[party.lerp(ends[0], 0.1), ends[0], ends[1], foes], true);
    let bank = *field.rng.pick(&[Ground::Sand, Ground::Earth]);
    field.paint(Ground::Earth, &field.ribbon(&road, 0.95, 0.2));
    field.paint(bank, &field.ribbon(&divide.line, half + 0.5 + 0.5 * field.scale, 0.6));
    field.paint(Ground::Shallows, &field.ribbon(&divide.line, half + 0.35, 0.35));
    field.paint(Ground::Water, &field.ribbons(&divide.pieces(if is_ford { 1.3 } else { 0.0 }, 0.8), half, 0.35));
    if !is_ford {
        let is_stone = field.rng.percent(50);
        field.bridge(choke + (0.0, 0.5), half + 1.4, 1.0, is_stone);
    }
    field.stepping_stones(&divide, half);
    field.contest(party, foes, (if is_ford { "ford" } else { "bridge" }, choke), ("stepping-stones", divide.bypass))?;
    field.knoll("high-bank", Ground::Grass)?;
    field.rough("reeds", Ground::Undergrowth)?;
    field.cover("boulders", &Sort::Rock)?;
    field.mottle(Ground::Undergrowth, 6.0, Ground::Grass);
    field.plant(&Sort::Broadleaf, 30.0, Ground::Grass);
    field.strew(&Sort::Bush, 22.0, Ground::Grass);
    field.strew(&Sort::Rock, 22.0, bank);
    Some(())
}

pub fn shore(field: &mut Field) -> Option<()> {
    field.fill(Ground::Sand);
    let (scale, bay) = (field.scale, field.rng.real(-0.1, 0.1));
    let side_of = |field: &mut Field, south: f64, bulge: f64, beyond: f64| -> Ring {
        let [west, east] = [(0.0, -BLEED), (1.0, BLEED)].map(|(x, past)| {
            let sway = field.rng.real(-0.07, 0.07);
            field.at(x, south + sway) + (past, 0.0)
        });
        let edge = field.wander(&[west, field.at(0.5, south + bulge), east], 1.3 * scale);
        let edge = edge.into_iter().map(|point| point + (0.0, 0.22 * field.noise.at(point, 2.2)));
        edge.chain([Point::new(east.x, beyond), Point::new(west.x, beyond)]).collect()
    };
    let bottom = field.height + BLEED;
    let (surf, bluff) = (side_of(field, 0.7, bay, bottom), side_of(field, 0.2, bay * 0.5, -BLEED));
    let sea: Ring =
        surf.iter().map(|&point| point + (0.0, 0.9 + 0.7 * scale + 0.5 * field.noise.at(point, 7.0))).collect();
    let x = field.rng.real(0.42, 0.58);
    let [foot, tide] = [&bluff, &surf].map(|edge| closest(&edge[..edge.len() - 2], field.at(x, 0.45)));
    let choke = snapped(foot.lerp(tide, field.rng.real(0.4, 0.6)));
    let ways_up =
        [-1.0, 1.0].map(|side| closest(&bluff, foot + EAST * side * field.rng.real(3.0, 5.5) * scale.max(0.8)));
    let out_to_sea = tide + (field.rng.real(-2.0, 2.0), 4.5 * scale + 1.0);
    let line = field.wander(&[foot - (0.0, 0.8), choke, out_to_sea], 1.0);
    let is_creek = field.rng.percent(40);
    field.paint(Ground::Shallows, &polygon::union(&[surf]));
    field.paint(Ground::Water, &polygon::union(&[sea]));
    if is_creek {
        field.paint_open(Ground::Shallows, &field.ribbon(&line, 1.3, 0.3));
        field.paint(Ground::Water, &field.ribbon(&line, 0.85, 0.2));
        field.bridge(choke, 2.1, 0.5, false);
    }
    field.raise(Ground::Grass, &polygon::union(&[bluff]), Some(&ways_up));
    if !is_creek {
        field.paint(
            Ground::Rock,
            &field.ribbons(&split(&line, |point| point.distance(choke) < 1.0), 0.6 + 0.5 * scale, 0.45),
        );
    }
    let [party, foes] = [(choke.x - 9.0 * scale).max(1.5), (choke.x + 9.0 * scale).min(field.width - 1.5)]
        .map(|x| Point::new(x, choke.y));
    field.contest(
        party,
        foes,
        (if is_creek { "creek-planks" } else { "reef-gap" }, choke),
        ("cliff-path", ways_up[0]),
    )?;
    field.note(Role::Height, ("bluff", Point::new(ways_up[1].x + 1.0, (ways_up[1].y - 1.6).max(0.5))))?;
    field.rough("shingle", Ground::Rubble)?;
    field.cover("boulders", &Sort::Rock)?;
    field.mottle(Ground::Rubble, 5.0, Ground::Sand);
    field.prop_near("rowboat", foes + (0.0, 2.0));
    let tree = field.rng.pick(&[Sort::Palm, Sort::Conifer, Sort::Bush]).clone();
    field.plant(&tree, 26.0, Ground::Grass);
    field.strew(&prop("driftwood"), 5.0, Ground::Sand);
    field.strew(&Sort::Rock, 9.0, Ground::Sand);
    field.strew(&Sort::Rock, 22.0, Ground::Shallows);
    Some(())
}

/// A hull with its bow to the west, within `deck`.
fn hull(deck: Rect) -> Ring {
    let (middle, half) = (deck.center().y, deck.height() / 2.0);
    let bow = (half * 2.2).min(deck.width() * 0.3);
    let prow = (0..10).map(|step| {
        let t = f64::from(step) / 10.0;
        (deck.x0 + bow * t, half * t * (2.0 - t))
    });
    let side: Vec<(f64, f64)> = prow
        .chain([
            (deck.x0 + bow, half),
            (deck.x1 - half.min(deck.width() * 0.2), half),
            (deck.x1 - 0.4, half * 0.88),
            (deck.x1, half * 0.7),
        ])
        .collect();
    let (port, starboard) = (
        side.iter().map(|&(x, out)| Point::new(x, middle - out)),
        side[1..].iter().rev().map(|&(x, out)| Point::new(x, middle + out)),
    );
    port.chain(starboard).collect()
}

/// The foes hold the quarterdeck, or the party boards from a quay or from another ship.
pub fn ship(field: &mut Field) -> Option<()> {
    field.fill(Ground::Water);
    let is_boarded = field.height >= 17.0 && field.width >= 20.0 && field.rng.percent(65);
    let length = (field.width - 1.0 - f64::from(field.rng.range(0, (field.width / 10.0) as i32 - 1))).min(44.0);
    let beam = (if is_boarded { field.height - 9.0 } else { field.height - 2.0 })
        .min((length / 3.2).max(7.0).floor() + f64::from(field.rng.range(0, 1)));
    let top = ((field.height - beam - if is_boarded { 7.0 } else { 0.0 }) / 2.0).floor();
    let deck = Rect::from_origin_size((((field.width - length) / 2.0).floor(), top), (length, beam));
    let outline = hull(deck);
    let part = |from: f64, to: f64| {
        polygon::intersection(std::slice::from_ref(&outline), &[corners(Rect::new(from, deck.y0, to, deck.y1))])
    };
    let (fore, aft) =
        ((deck.x0 + length * 0.22).round(), (deck.x1 - (length * field.rng.real(0.2, 0.3)).max(3.0)).round());
    let stairs = [deck.y0 + 1.5, deck.y1 - 1.5].map(|y| Point::new(aft, y));
    let planks = [0.25, 0.85].map(|along| Point::new((fore + 1.0 + (aft - fore - 2.0) * along).floor() + 0.5, deck.y1));
    let landing = Rect::new(deck.x0 + 1.0, deck.y1 + 2.0, deck.x1 - 2.0, deck.y1 + 7.0);
    let is_quay = field.rng.percent(55);
    if is_boarded && is_quay {
        field.raise(
            Ground::Cobbles,
            &[corners(Rect::new(-BLEED, landing.y0, field.width + BLEED, field.height + BLEED))],
            Some(&planks.map(|at| at + (0.0, 2.0))),
        );
    } else if is_boarded {
        let boat = hull(landing);
        field.paint(Ground::Planks, std::slice::from_ref(&boat));
        field.walls(
            WallKind::Rail,
            &split(&circuit(&boat), |point| planks.iter().any(|plank| point.distance(*plank + (0.0, 2.0)) < 0.45)),
        );
        field.put(&prop("mast"), snapped(landing.center() + (1.0, 0.0)), EAST);
    }
    field.paint(Ground::Planks, std::slice::from_ref(&outline));
    field.raise(Ground::Planks, &part(aft, deck.x1), Some(&stairs));
    if length >= 18.0 {
        field.raise(Ground::Planks, &part(deck.x0, fore), Some(&[Point::new(fore, deck.center().y.floor() + 0.5)]));
    }
    field.walls(
        WallKind::Rail,
        &split(&circuit(&outline), |point| is_boarded && planks.iter().any(|plank| point.distance(*plank) < 0.45)),
    );
    let helm = Point::new((aft + deck.x1) / 2.0, deck.center().y);
    if is_boarded {
        for plank in planks {
            field.paint(Ground::Planks, &[polygon::oblong(plank + (0.0, 1.0), Dir::South.vector(), 1.2, 0.42)]);
        }
        let foes = Point::new(planks[0].x + 1.0, deck.y0 + 1.5);
        field.contest(
            Point::new(planks[0].x - 1.0, landing.y0 + 2.5),
            foes,
            ("gangplank", planks[0] + (0.0, 0.5)),
            ("stern-plank", planks[1] + (0.0, 0.5)),
        )?;
    } else {
        let party = Point::new((fore + 1.5).min(aft - 4.5), deck.y0 + 2.5);
        field.contest(
            party,
            helm + (1.0, -beam * 0.25),
            ("companion", stairs[0] - (0.5, 0.0)),
            ("far-ladder", stairs[1] - (0.5, 0.0)),
        )?;
    }
    field.note(Role::Height, ("quarterdeck", helm + (-0.5, beam * 0.25)))?;
    field.put(&prop("wheel"), Point::new(deck.x1 - 1.5, helm.y), EAST);
    for (id, along) in [("mast", 0.2), ("mast", 0.78), ("hatch", 0.5)] {
        let stood = field.put(&prop(id), Point::new((fore + (aft - fore) * along).floor() + 0.5, helm.y), EAST);
        if let Some(mast) = stood.filter(|_| id == "mast") {
            field.adorn(&prop("yard"), mast, (EAST * -1.0 + EAST.turn_90() * 0.12) * (beam + 1.0) / 6.0);
        }
    }
    field.put(&prop("capstan"), Point::new(fore - 1.5, helm.y), EAST);
    field.rough("tangle", Ground::Clutter)?;
    field.cover("cargo", &prop("box"))?;
    for (id, ground) in [
        ("ballista", Ground::Planks),
        ("rope", Ground::Planks),
        ("cask", Ground::Planks),
        ("box", Ground::Cobbles),
        ("cask", Ground::Cobbles),
    ] {
        field.strew(&prop(id), if id == "ballista" { 4.0 } else { 16.0 }, ground);
    }
    Some(())
}
