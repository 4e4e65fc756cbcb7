//! Tower, keep, barrow and tree village: sites with a key and no set fight. Each lists its areas in `Field::places`.

use crate::generate::site::Field;
use crate::generate::site::shapes::{BLEED, circle, circuit, closest, corridor, snapped, split};
use crate::generate::site::things::prop;
use crate::geometry::polygon::{self, Ring, corners};
use crate::geometry::{Dir, Point, Rect, Vec2, heading};
use crate::model::site::{Ground, Sort, WallKind};

impl Field<'_> {
    /// A wall from north to south across a room, with a door in it.
    fn partition(&mut self, outline: &Ring, x: f64, door_y: f64) {
        let cuts = polygon::sides(outline).filter(|(a, b)| (a.x > x) != (b.x > x));
        let ends = cuts.map(|(a, b)| a.lerp(b, (x - a.x) / (b.x - a.x)));
        for end in ends.collect::<Vec<_>>() {
            self.wall(WallKind::Timber, &[end, Point::new(x, door_y + 0.5 * (end.y - door_y).signum())]);
        }
        self.door(Point::new(x, door_y), Dir::South.vector());
    }

    /// Trees and scrub on what is left of the open ground.
    fn countryside(&mut self, trees: f64) {
        self.mottle(Ground::Undergrowth, 8.0, Ground::Grass);
        self.plant(&Sort::Broadleaf, trees, Ground::Grass);
        self.strew(&Sort::Bush, 26.0, Ground::Grass);
        self.strew(&Sort::Rock, 9.0, Ground::Grass);
    }
}

/// The ground floor in its clearing, with the other floors drawn beside it.
pub fn tower(field: &mut Field) -> Option<()> {
    const RADIUS: f64 = 4.0;
    field.fill(Ground::Grass);
    let shape = field.rng.range(0, 3);
    let outline = |middle: Point| match shape {
        0 => corners(Rect::from_center_size(middle, (2.0 * RADIUS, 2.0 * RADIUS))),
        1 => (0..8).map(|i| middle + heading((f64::from(i) + 0.5) / 8.0) * RADIUS * 1.082).collect(),
        _ => circle(middle, RADIUS),
    };
    let ground = Point::new(7.0, f64::from(field.rng.range(6, 10)));
    let door = ground + (-0.5, RADIUS - if shape < 2 { 0.0 } else { 0.03 });
    let far = Point::new(field.rng.real(1.0, 10.0), field.height + BLEED);
    field.paint(
        Ground::Earth,
        &field.ribbon(&field.wander(&[door - (0.0, 1.0), door + (0.0, 2.5), far], 1.0), 0.7, 0.2),
    );
    field.paint(Ground::Blank, &[corners(Rect::new(13.0, -BLEED, field.width + BLEED, field.height + BLEED))]);
    let floors = [
        ("Ground floor", ground, Ground::Flags),
        ("First floor", Point::new(18.0, 5.0), Ground::Planks),
        ("Top floor", Point::new(27.0, 5.0), Ground::Planks),
        ("Cellar", Point::new(23.0, 16.0), Ground::Flags),
    ];
    let stair = Vec2::new(-1.5, -1.5);
    for (i, (name, middle, floor)) in floors.into_iter().enumerate() {
        field.room(&outline(middle), WallKind::Masonry, floor, (i == 0).then_some((door, Dir::East)));
        field.put(&prop("newel"), middle + stair, Dir::North.vector())?;
        field.site.captions.extend((i > 0).then(|| (name.to_owned(), (middle + (0.0, RADIUS + 1.0)).into())));
    }
    let [ground, first, top, cellar] = floors.map(|(_, middle, _)| middle);
    // The cell is at the top or in the cellar.
    let cell = *field.rng.pick(&[top, cellar]);
    for middle in [ground, cell] {
        let door_y = middle.y + field.rng.pick(&[-0.5, 0.5]);
        field.partition(&outline(middle), middle.x + 1.0, door_y);
    }
    let (main, closet) = (Vec2::new(-0.5, 1.5), Vec2::new(2.5, 0.5));
    field.places = vec![
        door + (0.0, 2.5),
        ground + main,
        first + (0.5, 0.5),
        top + main,
        cellar + main,
        cell + closet,
        ground + closet,
    ];
    field.keep_places()?;
    for (id, middle) in [("cask", cellar), ("box", cellar), ("stool", first), ("stool", ground)] {
        field.put_near(&prop(id), middle + (-2.5, 1.5), 1);
    }
    field.countryside(30.0);
    Some(())
}

/// A curtain wall with corner towers and a gatehouse, round a yard, a hall and a store.
pub fn keep(field: &mut Field) -> Option<()> {
    field.fill(Ground::Grass);
    let [west, north, south] = [(8, 10), (3, 4), (18, 19)].map(|(least, most)| f64::from(field.rng.range(least, most)));
    let bailey = Rect::new(west, north, field.width - 3.0, south);
    let gate = Point::new(west, (bailey.center().y + field.rng.real(-1.5, 1.5)).floor() + 0.5);
    let road = field.track(&[gate - (5.0, 0.0), gate + (4.0, 0.0)], false);
    field.paint(Ground::Earth, &field.ribbon(&road, 0.9, 0.15));
    if field.rng.percent(55) {
        let moat = field.wander(
            &[Point::new(west - 3.0, -BLEED), gate - (3.5, 0.0), Point::new(west - 3.0, field.height + BLEED)],
            0.5,
        );
        field.paint(Ground::Shallows, &field.ribbon(&moat, 1.2, 0.15));
        field.paint(Ground::Water, &field.ribbon(&moat, 0.85, 0.15));
        field.bridge(gate - (3.5, 0.0), 1.7, 0.5, false);
    }
    field.paint(Ground::Earth, &[corners(bailey)]);
    let is_round = field.rng.percent(60);
    let towers = corners(bailey).into_iter().map(|corner| match is_round {
        true => circle(corner, 2.0),
        false => corners(Rect::from_center_size(corner, (4.0, 4.0))),
    });
    let towers: Vec<Ring> = towers.collect();
    let gatehouse = Rect::from_center_size(gate + (0.5, 0.0), (3.0, 5.0));
    let is_indoors = |point: Point| {
        gatehouse.inset(-0.1).contains(point) || corners(bailey).iter().any(|corner| corner.distance(point) < 1.9)
    };
    field.walls(WallKind::Masonry, &split(&circuit(&corners(bailey)), is_indoors));
    for (tower, corner) in towers.iter().zip(corners(bailey)) {
        let inwards = Vec2::new((bailey.center().x - corner.x).signum(), (bailey.center().y - corner.y).signum());
        field.room(
            tower,
            WallKind::Masonry,
            Ground::Flags,
            Some((corner + (inwards.x * if is_round { 1.9 } else { 2.0 }, inwards.y * 0.5), Dir::South)),
        );
    }
    let doors = [gatehouse.x0, gatehouse.x1].map(|x| Point::new(x, gate.y));
    field.paint(Ground::Flags, &[corners(gatehouse)]);
    field.walls(
        WallKind::Masonry,
        &split(&circuit(&corners(gatehouse)), |point| doors.iter().any(|door| door.distance(point) < 0.45)),
    );
    doors.iter().for_each(|&door| field.door(door, Dir::South.vector()));

    let depth = f64::from(field.rng.range(5, 7));
    let hall = Rect::new(bailey.x1 - depth, north + 3.0, bailey.x1, south - f64::from(field.rng.range(3, 5)));
    field.hut(hall, WallKind::Masonry, Ground::Planks, &["fireplace"]);
    let store = Rect::from_origin_size(
        (west + f64::from(field.rng.range(5, 6)), north),
        (f64::from(field.rng.range(4, 5)), 3.0),
    );
    field.hut(store, WallKind::Timber, Ground::Planks, &["cask"]);
    let cell = *field.rng.pick(&corners(bailey));
    let (yard, postern) = (Point::new(hall.x0 - 4.0, gate.y + 1.0), Point::new(hall.x0 - 2.0, south - 1.5));
    field.places = vec![
        gate - (6.5, 0.0),
        gatehouse.center() - (0.0, 1.0),
        yard,
        hall.center(),
        store.center(),
        cell + (0.5, 0.5),
        postern,
    ];
    field.keep_places()?;
    field.in_rows(&["trestle"], Rect { y0: hall.center().y + 1.0, ..hall }, (3.0, 3.0), Dir::North, 100);
    corners(bailey)
        .into_iter()
        .filter(|&corner| corner != cell)
        .for_each(|corner| _ = field.put_near(&prop("box"), corner, 1));
    for id in ["wagon", "haystack", "woodpile", "cask"] {
        field.scatter(&prop(id), 5, |field, at| field.ground_at(at) == Ground::Earth && bailey.contains(at));
    }
    field.countryside(14.0);
    Some(())
}

/// A mound cut open to show its passage, its cells and a robbers' tunnel.
pub fn barrow(field: &mut Field) -> Option<()> {
    field.fill(Ground::Grass);
    field.site.is_dark = true;
    let (middle, across, down) =
        (Point::new(field.width * 0.58, field.height / 2.0), field.width * 0.37, field.height * 0.44);
    let mound: Ring =
        circle(Point::ZERO, 8.0).iter().map(|point| middle + (point.x / 8.0 * across, point.y / 8.0 * down)).collect();
    let along = |share: f64| snapped(middle + (share * across, 0.0));
    let (mouth, porch, hall, tomb) = (along(-1.0), along(-0.62), along(-0.05), along(0.62));
    let sides = [-1.0, 1.0].map(|side| snapped(hall + (field.rng.real(-3.5, 3.5), side * 6.0)));
    let dug = snapped(tomb + (-1.5, if sides[0].x < sides[1].x { -5.0 } else { 5.0 }));
    let is_round = field.rng.percent(50);
    let chamber = |at: Point, half: f64| match is_round {
        true => circle(at, half + 0.2),
        false => corners(Rect::from_center_size(at, (2.0 * half, 2.0 * half))),
    };
    let mut floor =
        vec![chamber(porch, 1.5), chamber(hall, 2.5), chamber(tomb, 2.5), corridor(mouth - (1.0, 0.0), tomb)];
    floor.extend(sides.iter().flat_map(|&side| [chamber(side, 1.5), corridor(side, Point::new(side.x, hall.y))]));
    let way_out = closest(&mound, dug + (dug - middle).normalize() * 6.0);
    let mut tunnel = field.ribbon(&field.wander(&[tomb, dug, way_out + (way_out - dug).normalize()], 0.6), 0.72, 0.15);
    tunnel.push(field.blob(dug, 1.6, 1.3));
    let path = field.track(&[mouth - (4.0, 0.0), mouth], false);
    field.paint(Ground::Earth, &field.ribbon(&path, 0.6, 0.25));
    field.raise(Ground::Grass, std::slice::from_ref(&mound), None);
    field.paint(Ground::Earth, &polygon::union(&tunnel));
    field.paint(Ground::Flags, &polygon::union(&floor));
    field.paint(Ground::Rock, &polygon::difference(&[mound], &polygon::union(&[floor, tunnel].concat())));
    for sill in [mouth + (0.5, 0.0), tomb - (3.5, 0.0)] {
        field.door(sill, Dir::South.vector());
    }
    field.places = vec![mouth - (3.0, 0.0), porch, hall, tomb, sides[0], sides[1], dug];
    field.keep_places()?;
    for side in [-1.0, 1.0] {
        field.put(&Sort::Rock, mouth + (-1.6, side * 2.0), Vec2::new(0.6, 0.0));
    }
    field.countryside(16.0);
    Some(())
}

/// Decks round great trunks, joined by rope bridges, with one stair from the ground.
pub fn treetops(field: &mut Field) -> Option<()> {
    field.fill(Ground::Grass);
    let mut decks: Vec<(Point, f64)> = Vec::new();
    for (east, south, radius) in
        [(0.24, 0.68, 2.2), (0.5, 0.64, 3.3), (0.82, 0.3, 3.0), (0.52, 0.18, 2.2), (0.82, 0.76, 2.2), (0.22, 0.24, 2.2)]
    {
        let sway = Vec2::new(field.rng.real(-1.4, 1.4), field.rng.real(-1.1, 1.1));
        decks.push((snapped(field.at(east, south) + sway), radius));
    }
    let extra = *field.rng.pick(&[(0, 5), (2, 4), (1, 2)]);
    let spans = [(0, 1), (1, 3), (3, 2), (1, 4), (3, 5), extra].map(|(a, b): (usize, usize)| {
        let ((from, near), (to, far)) = (decks[a], decks[b]);
        let way = (to - from).normalize();
        (from + way * (near - 0.15), to - way * (far - 0.15))
    });
    let stair = decks[0].0 - (decks[0].1, 0.0);
    let path = field.track(&[stair - (3.0, 0.0), stair], false);
    field.paint(Ground::Earth, &field.ribbon(&path, 0.55, 0.2));
    field.mottle(Ground::Undergrowth, 30.0, Ground::Grass);
    for (from, to) in spans {
        let way = (to - from).normalize();
        field.paint(Ground::Planks, &[polygon::oblong(from.midpoint(to), way, from.distance(to) / 2.0, 0.72)]);
        for side in [-0.72, 0.72].map(|side| way.turn_90() * side) {
            field.wall(WallKind::Rail, &[from + side, to + side]);
        }
    }
    let landings: Vec<Point> = spans.iter().flat_map(|&(from, to)| [from, to]).chain([stair]).collect();
    for &(middle, radius) in &decks {
        let deck = circle(middle, radius);
        field.paint(Ground::Planks, std::slice::from_ref(&deck));
        field.walls(
            WallKind::Rail,
            &split(&circuit(&deck), |point| landings.iter().any(|landing| landing.distance(point) < 0.72)),
        );
        field.put(&prop("stump"), middle, Vec2::new(radius * 0.8, 0.0))?;
    }
    field.adorn(&prop("flight"), stair - (0.9, 0.0), Dir::West.vector());
    field.site.captions.push(("The decks are 30 ft up".to_owned(), field.at(0.17, 0.95).into()));
    let on_decks = decks.iter().map(|(middle, radius)| *middle + (0.0, radius - 1.1));
    field.places = [stair - (3.2, 0.0)].into_iter().chain(on_decks).collect();
    field.keep_places()?;
    field.plant(&Sort::Broadleaf, 110.0, Ground::Grass);
    field.plant(&Sort::Broadleaf, 60.0, Ground::Undergrowth);
    field.strew(&Sort::Bush, 40.0, Ground::Grass);
    Some(())
}
