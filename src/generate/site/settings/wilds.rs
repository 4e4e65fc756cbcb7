//! Forest, swamp and desert.

use crate::generate::site::field::Field;
use crate::generate::site::shapes::{BLEED, Divide, closest};
use crate::generate::site::things::prop;
use crate::geometry::{Point, polygon};
use crate::model::site::{Ground, Sort};

impl Field<'_> {
    /// Where the two sides start, to each side of a choke.
    pub fn facing(&mut self, choke: Point) -> (Point, Point) {
        let (reach, sway) = (9.0 * self.scale.max(1.0), 2.5 * self.scale);
        [(choke.x - reach).max(1.5), (choke.x + reach).min(self.width - 2.5)]
            .map(|x| Point::new(x, (choke.y + self.rng.real(-sway, sway * 0.4)).clamp(1.5, self.height - 1.5)))
            .into()
    }

    /// A line from the west edge through the points, and on to the east edge if it is a through road.
    pub fn track(&mut self, through: &[Point], goes_on: bool) -> Vec<Point> {
        let mut end = |x: f64, from: Point| {
            Point::new(x, from.y + self.rng.real(-0.4, 0.4) * (x - from.x).abs().min(self.height / 2.0))
        };
        let (west, east) = (end(-BLEED, through[0]), end(self.width + BLEED, through[through.len() - 1]));
        let points: Vec<Point> =
            [west].into_iter().chain(through.iter().copied()).chain(goes_on.then_some(east)).collect();
        self.wander(&points, 1.2)
    }

    /// A ring round the foes or a line across the map, and the two starts.
    fn any_divide(&mut self, round_percent: u32) -> (Divide, Point, Point, bool) {
        let is_round = self.height >= 14.0 && self.rng.percent(round_percent);
        if is_round {
            let (centre, across, down) = self.enclosure(20.0);
            let divide = self.divide_round(&self.blob(centre, across, down * 0.92), centre);
            let party = self.facing(divide.choke).0;
            (divide, party, centre + (across * 0.25, -down * 0.15), true)
        } else {
            let divide = self.divide_across();
            let (party, foes) = self.facing(divide.choke);
            (divide, party, foes, false)
        }
    }
}

pub fn forest(field: &mut Field) -> Option<()> {
    field.fill(Ground::Grass);
    let (divide, party, foes, is_round) = field.any_divide(50);
    let goes_on = !is_round && field.rng.percent(60);
    let path = field.track(&[party, divide.choke, foes], goes_on);
    if field.scale >= 0.8 && field.rng.percent(40) {
        let x = (party.x + divide.choke.x) / 2.0 / field.width;
        let ends = [field.at(x + 0.06, 0.0) - (0.0, BLEED), field.at(x - 0.08, 1.0) + (0.0, BLEED)];
        field.paint(Ground::Shallows, &field.ribbon(&field.wander(&ends, 2.5), 0.55, 0.2));
    }
    field.paint_open(Ground::Earth, &field.ribbon(&path, 0.55, 0.2));
    field.paint(Ground::Thicket, &field.ribbons(&divide.pieces(1.15, 0.95), 0.75 + 0.3 * field.scale, 0.35));
    field.contest(party, foes, ("thicket-gap", divide.choke), ("deer-run", divide.bypass))?;
    field.knoll("knoll", Ground::Grass)?;
    field.rough("bracken", Ground::Undergrowth)?;
    field.cover("trunks", &prop("log"))?;
    field.mottle(Ground::Undergrowth, 12.0, Ground::Grass);
    let tree = if field.rng.percent(30) { Sort::Conifer } else { Sort::Broadleaf };
    let (heart, glade) = (divide.choke.lerp(foes, 0.7), 6.5 * field.scale);
    field.scatter(&tree, field.share(95.0), |field, at| {
        field.ground_at(at) != Ground::Earth && at.distance(heart) > glade
    });
    field.strew(&Sort::Bush, 16.0, Ground::Grass);
    field.strew(&prop("stump"), 4.0, Ground::Grass);
    field.strew(&Sort::Rock, 4.0, Ground::Grass);
    Some(())
}

pub fn swamp(field: &mut Field) -> Option<()> {
    field.fill(Ground::Marsh);
    let (divide, party, foes, _) = field.any_divide(45);
    let half = 0.6 + 0.6 * field.scale;
    field.paint(Ground::Mud, &field.ribbon(&divide.line, half + 1.1 * field.scale, 0.8));
    field.paint(Ground::Shallows, &field.ribbon(&divide.line, half + 0.45, 0.55));
    field.paint(Ground::Water, &field.ribbons(&divide.pieces(0.0, 1.0), half, 0.4));
    let at = crate::generate::site::shapes::snapped(divide.choke);
    field.paint(Ground::Shallows, &[field.blob(divide.choke, 0.5, 0.5)]);
    field.paint(Ground::Planks, &[polygon::oblong(at, (1.0, 0.0).into(), half + 1.9, 0.48)]);
    field.contest(party, foes, ("boardwalk", at), ("wade", divide.bypass))?;
    field.knoll("hummock", Ground::Grass)?;
    field.rough("mire", Ground::Mud)?;
    field.cover("drowned-trunks", &prop("log"))?;
    field.mottle(Ground::Water, 26.0, Ground::Marsh);
    field.mottle(Ground::Shallows, 12.0, Ground::Marsh);
    field.mottle(Ground::Undergrowth, 10.0, Ground::Marsh);
    field.strew(&prop("dead-tree"), 9.0, Ground::Marsh);
    field.plant(&Sort::Broadleaf, 12.0, Ground::Marsh);
    field.strew(&Sort::Bush, 18.0, Ground::Marsh);
    Some(())
}

pub fn desert(field: &mut Field) -> Option<()> {
    field.fill(Ground::Sand);
    let (divide, party, foes, is_round) = field.any_divide(40);
    let is_wash = !is_round && field.rng.percent(50);
    if is_round {
        let pool = foes.lerp(closest(&divide.line, foes + (0.0, 100.0)), 0.42) + (-2.0, 0.0);
        let size = 1.5 * field.scale;
        field.paint(Ground::Grass, &[field.blob(pool, size + 2.0, size + 1.2)]);
        field.paint(Ground::Shallows, &[field.blob(pool, size + 0.4, size * 0.7 + 0.2)]);
    } else {
        let bed = field.track(&[party, divide.choke, foes], true);
        field.paint(Ground::Earth, &field.ribbon(&bed, if is_wash { 1.3 } else { 0.6 }, 0.4));
    }
    let pieces = divide.pieces(1.2, 1.0);
    field.paint_open(Ground::Rubble, &field.ribbons(&divide.pieces(2.6, 2.4), 1.0 + field.scale, 0.7));
    if is_wash {
        let mesas = field.ribbons(&pieces, 1.2 + 1.4 * field.scale, 0.8);
        field.raise(Ground::Stone, &mesas, Some(&[]));
    } else {
        field.paint(Ground::Rock, &field.ribbons(&pieces, 0.65 + 0.45 * field.scale, 0.55));
    }
    field.contest(
        party,
        foes,
        (if is_wash { "dry-wash" } else { "rock-gate" }, divide.choke),
        ("cleft", divide.bypass),
    )?;
    field.knoll("dune", Ground::Sand)?;
    field.rough("soft-sand", Ground::Dune)?;
    field.cover("boulders", &Sort::Rock)?;
    field.mottle(Ground::Dune, 9.0, Ground::Sand);
    field.strew(&Sort::Palm, 110.0, Ground::Grass);
    field.strew(&Sort::Rock, 10.0, Ground::Sand);
    field.strew(&Sort::Rock, 14.0, Ground::Rubble);
    field.strew(&prop("cactus"), 9.0, Ground::Sand);
    field.strew(&prop("bones"), 1.0, Ground::Sand);
    Some(())
}
