//! Ruin, graveyard and camp: walls in the open, with a gate and a gap.

use crate::generate::site::field::Field;
use crate::generate::site::shapes::{Divide, circle, circuit, split};
use crate::generate::site::tactics::Role;
use crate::generate::site::things::prop;
use crate::geometry::polygon::Ring;
use crate::geometry::polygon::corners;
use crate::geometry::{Cell, Dir, Point, Rect, heading};
use crate::model::site::{Ground, Sort, WallKind};

impl Field<'_> {
    /// An enclosure that follows the grid, with its gate in the west wall and its gap in the south.
    fn yard(&mut self, largest: f64) -> (Rect, Divide) {
        let (centre, across, down) = self.enclosure(largest);
        let yard = Rect::from_center_size(centre, (2.0 * across, 2.0 * down)).round();
        let choke = Point::new(yard.x0, (yard.y0 + yard.height() * self.rng.real(0.3, 0.55)).round());
        let bypass = Point::new((yard.x0 + yard.width() * self.rng.real(0.45, 0.8)).floor() + 0.5, yard.y1);
        (yard, Divide { line: circuit(&corners(yard)), choke, bypass })
    }

    /// A floor with a wall round it, and a door at a point of that wall if it has one.
    pub fn room(&mut self, outline: &Ring, kind: WallKind, floor: Ground, door: Option<(Point, Dir)>) {
        self.paint(floor, std::slice::from_ref(outline));
        let is_door = |point: Point| door.is_some_and(|(door, _)| door.distance(point) < 0.45);
        self.walls(kind, &split(&circuit(outline), is_door));
        door.into_iter().for_each(|(door, along)| self.door(door, along.vector()));
    }

    /// A small building with a door in its west wall. Nothing else will be stood in it.
    pub fn hut(&mut self, hut: Rect, kind: WallKind, floor: Ground, furniture: &[&str]) {
        let door = Point::new(hut.x0, hut.center().y.floor() + 0.5);
        self.room(&corners(hut), kind, floor, Some((door, Dir::South)));
        furniture.iter().for_each(|id| _ = self.against_wall(id, hut));
    }

    /// A raised floor with steps on its west side.
    pub fn dais(&mut self, id: &'static str, floor: Ground, dais: Rect) -> Option<()> {
        let steps = Point::new(dais.x0, dais.center().y.floor() + 0.5);
        self.raise(floor, &[corners(dais)], Some(&[steps]));
        self.keep(Cell::containing(steps - (0.5, 0.0)));
        self.note(Role::Height, (id, steps + (0.5, 0.0)))
    }
}

pub fn ruin(field: &mut Field) -> Option<()> {
    field.fill(Ground::Grass);
    let (yard, mut divide) = field.yard(13.0);
    let plan = field.rng.range(0, 2);
    let mut outline = corners(yard);
    if plan == 0 && field.height >= 14.0 {
        outline = circle(yard.center(), yard.width().min(yard.height()) / 2.0);
        divide = field.divide_round(&outline, yard.center());
    }
    let party = field.facing(divide.choke).0;
    let path = field.track(&[party, divide.choke + (1.0, 0.0)], false);
    field.paint(Ground::Earth, &field.ribbon(&path, 0.6, 0.3));
    field.paint(Ground::Flags, std::slice::from_ref(&outline));
    field.mottle(Ground::Grass, 40.0, Ground::Flags);
    field.paint(Ground::Rubble, &[field.blob(divide.bypass, 1.7, 1.3)]);
    for piece in divide.pieces(0.95, 1.1) {
        standing_wall(field, &piece);
    }
    if plan == 1 && yard.width() >= 9.0 {
        inner_walls(field, yard);
    }
    let foes = Point::new(yard.x0 + yard.width() * 0.6, divide.choke.y.min(yard.center().y) - 0.5);
    field.contest(party, foes, ("gateway", divide.choke + (0.5, 0.0)), ("breach", divide.bypass))?;
    if plan == 2 && yard.width() >= 12.0 {
        let dais = Rect::new(yard.x1 - 3.0, yard.y0 + 2.0, yard.x1, yard.y1 - 2.0);
        field.dais("dais", Ground::Flags, dais)?;
        field.put(&prop("statue"), dais.center() + (0.4, -1.5), Dir::East.vector());
        let nave = Rect { x1: dais.x0, ..yard };
        field.in_rows(
            &["column", "column", "column", "rubble"],
            nave,
            (3.0, (yard.height() / 2.0).floor()),
            Dir::North,
            90,
        );
    } else {
        field.ledge("stump-of-stair", Ground::Flags, Some(Ground::Flags))?;
        field.crown_height("newel");
    }
    field.rough("fallen-roof", Ground::Rubble)?;
    field.cover("fallen-columns", &prop("column-drum"))?;
    field.mottle(Ground::Rubble, 10.0, Ground::Flags);
    field.mottle(Ground::Undergrowth, 9.0, Ground::Grass);
    field.plant(&Sort::Broadleaf, 22.0, Ground::Grass);
    field.strew(&Sort::Bush, 26.0, Ground::Grass);
    field.strew(&Sort::Rock, 8.0, Ground::Grass);
    field.strew(&prop("column-drum"), 2.0, Ground::Grass);
    Some(())
}

/// Full height in some stretches, and tumbled low in others.
fn standing_wall(field: &mut Field, line: &[Point]) {
    let is_low = |field: &Field, i: usize| field.noise.at(line[i], 7.0) > 0.3;
    let mut from = 0;
    for i in 1..line.len() {
        if i + 1 == line.len() || is_low(field, i) != is_low(field, from) {
            field.wall(if is_low(field, from) { WallKind::Low } else { WallKind::Masonry }, &line[from..=i]);
            from = i;
        }
    }
}

/// Halves a room again and again with broken walls.
fn inner_walls(field: &mut Field, room: Rect) {
    if room.width().max(room.height()) < 8.0 {
        return;
    }
    let cut = field.rng.real(0.35, 0.65);
    let (first, second) = if room.width() > room.height() {
        let x = (room.x0 + room.width() * cut).round();
        (Rect { x1: x, ..room }, Rect { x0: x, ..room })
    } else {
        let y = (room.y0 + room.height() * cut).round();
        (Rect { y1: y, ..room }, Rect { y0: y, ..room })
    };
    let ends = [second.origin(), Point::new(first.x1, first.y1)];
    let (gap, width) = (ends[0].lerp(ends[1], field.rng.real(0.2, 0.8)), field.rng.real(0.9, 1.8));
    let line: Vec<Point> =
        crate::geometry::polygon::sample(&ends, 0.25).take((ends[0].distance(ends[1]) * 4.0) as usize + 1).collect();
    for piece in split(&line, |point| point.distance(gap) < width) {
        standing_wall(field, &piece);
    }
    [first, second].into_iter().for_each(|half| inner_walls(field, half));
}

pub fn graveyard(field: &mut Field) -> Option<()> {
    field.fill(Ground::Grass);
    let (yard, mut divide) = field.yard(22.0);
    if field.height >= 16.0 && field.rng.percent(40) {
        let oval = field.blob(yard.center(), yard.width() / 2.0, yard.height() / 2.0);
        divide = field.divide_round(&oval, yard.center());
    }
    let party = field.facing(divide.choke).0;
    let foes = Point::new(yard.x0 + yard.width() * field.rng.real(0.45, 0.6), divide.choke.y - 0.5);
    let paths =
        [field.track(&[party, divide.choke, foes + (1.0, 0.0)], false), field.wander(&[foes, divide.bypass], 0.8)];
    field.paint(Ground::Earth, &field.ribbons(&paths, 0.6, 0.12));
    let kind = *field.rng.pick(&[WallKind::Low, WallKind::Low, WallKind::Rail]);
    field.walls(kind, &divide.pieces(0.95, 0.8));
    if yard.width() >= 14.0 {
        let corner = Point::new((foes.x + 2.5).ceil(), (foes.y - f64::from(field.rng.range(1, 3))).floor());
        let size = (f64::from(field.rng.range(3, 4)), f64::from(field.rng.range(3, 5)));
        field.hut(Rect::from_origin_size(corner, size), WallKind::Masonry, Ground::Flags, &["tomb-chest", "urn"]);
    }
    field.contest(party, foes, ("lych-gate", divide.choke + (0.5, 0.0)), ("fallen-wall", divide.bypass))?;
    field.knoll("barrow", Ground::Grass)?;
    field.rough("turned-earth", Ground::Mud)?;
    field.cover("chest-tombs", &prop("tomb-chest"))?;
    let inside: Ring = divide.line.clone();
    field.scatter(&Sort::Conifer, field.share(7.0), |field, at| field.ground_at(at) == Ground::Grass);
    let (top, spacing) = *field.rng.pick(&[(Dir::North, (1.5, 3.0)), (Dir::West, (3.0, 1.5))]);
    for cell in field.covered(std::slice::from_ref(&inside)) {
        let at = Point::new(
            (cell.centre().x / spacing.0).round() * spacing.0,
            (cell.centre().y / spacing.1).round() * spacing.1,
        );
        let lean = (top.vector() + top.right().vector() * field.rng.real(-0.12, 0.12)).normalize();
        if field.ground_at(at) == Ground::Grass
            && crate::geometry::polygon::contains(&inside, at)
            && field.rng.percent(45)
        {
            field.put(&prop("headstone"), at + (0.05, 0.05), lean);
        }
    }
    field.scatter(&Sort::Broadleaf, field.share(30.0), |field, at| {
        field.ground_at(at) == Ground::Grass && !yard.inflate(1.0, 1.0).contains(at)
    });
    field.strew(&Sort::Bush, 14.0, Ground::Grass);
    Some(())
}

pub fn camp(field: &mut Field) -> Option<()> {
    field.fill(Ground::Grass);
    let (yard, mut divide) = field.yard(14.0);
    let (centre, across, down) = (yard.center(), yard.width() / 2.0, yard.height() / 2.0);
    if field.height >= 14.0 && field.rng.percent(65) {
        divide = field.divide_round(&field.blob(centre, across, down), centre);
    }
    let party = field.facing(divide.choke).0;
    let path = field.track(&[party, divide.choke, centre], false);
    let mut trodden = field.ribbon(&path, 0.8, 0.2);
    trodden.push(field.blob(centre, across * 0.72, down * 0.68));
    field.paint(Ground::Earth, &crate::geometry::polygon::union(&trodden));
    field.walls(WallKind::Palisade, &divide.pieces(0.95, 0.75));
    field.arena = divide.line.iter().map(|stake| stake.lerp(centre, 0.1)).filter(|_| field.scale >= 0.8).collect();
    let foes = centre + (1.5 * field.scale, -1.0);
    field.contest(party, foes, ("stockade-gate", divide.choke + (0.5, 0.0)), ("rotten-stakes", divide.bypass))?;
    let fire = field.put_near(&prop("fire-ring"), centre - (1.0, -1.0), 3).unwrap_or(centre);
    field.ledge("watch-platform", Ground::Planks, None)?;
    let mut tents = Vec::new();
    let count = ((across + down) * 0.75) as u32;
    for i in 0..count {
        let out = heading(f64::from(i) / f64::from(count));
        let at = centre + (out.x * (across - 2.3).max(1.0), out.y * (down - 2.2).max(1.0));
        let id = if tents.is_empty() && down >= 6.0 { "pavilion" } else { "ridge-tent" };
        tents.extend(field.put(&prop(id), at, (at - centre).normalize()));
    }
    field.rough("horse-lines", Ground::Mud)?;
    field.cover("stores", &prop("box"))?;
    let [watch, store, lines] = [Role::Height, Role::Cover, Role::Rough].map(|role| field.notes[&role].1.centre());
    let chief = tents.first().map_or(foes, |tent| tent.lerp(centre, 0.4));
    field.places = vec![divide.choke - (2.0, 0.0), watch, fire, chief, store, lines, divide.bypass + (0.0, 1.5)];
    for (id, usual) in [("bedroll", 9.0), ("cask", 8.0), ("woodpile", 3.0)] {
        field.scatter(&prop(id), field.share(usual), |field, at| {
            field.ground_at(at) == Ground::Earth && yard.contains(at)
        });
    }
    let outside = |field: &Field, at: Point| {
        field.ground_at(at) == Ground::Grass
            && divide.line.iter().all(|stake| stake.distance(at) > 1.8)
            && !crate::geometry::polygon::contains(&divide.line, at)
    };
    field.scatter(&Sort::Broadleaf, field.share(24.0), outside);
    field.scatter(&prop("stump"), field.share(16.0), outside);
    field.scatter(&Sort::Bush, field.share(18.0), outside);
    Some(())
}
