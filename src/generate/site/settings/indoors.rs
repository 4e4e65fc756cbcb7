//! Cave, crypt and tavern.

use petgraph::unionfind::UnionFind;

use crate::generate::site::field::Field;
use crate::generate::site::shapes::{BLEED, circle, circuit, corridor, snapped, split};
use crate::generate::site::tactics::Role;
use crate::generate::site::things::prop;
use crate::geometry::polygon::corners;
use crate::geometry::{Bounds, Cell, Dir, Point, Rect, Vec2, polygon};
use crate::model::site::{Ground, Sort, WallKind};

/// Chambers on a grid of plots. Only two links, the choke and the bypass, join its western part to its eastern.
struct Warren {
    plots: Vec<Rect>,
    /// The choke is first, and the bypass second.
    links: Vec<(usize, usize)>,
    /// The plot at the west edge in line with the choke.
    mouth: usize,
}

fn warren(field: &mut Field, plot: f64) -> Warren {
    let mut cuts = |length: f64| -> Vec<f64> {
        let count = (length / plot).round().max(2.0);
        let sway = (length / count - 5.0).clamp(0.0, 4.0) * 0.4;
        (0..=count as u32)
            .map(f64::from)
            .map(|i| {
                (length * i / count + if i == 0.0 || i == count { 0.0 } else { field.rng.real(-sway, sway) }).round()
            })
            .collect()
    };
    let (xs, ys) = (cuts(field.width), cuts(field.height));
    let (columns, rows) = (xs.len() - 1, ys.len() - 1);
    let plots = (0..columns * rows)
        .map(|i| Rect::new(xs[i % columns], ys[i / columns], xs[i % columns + 1], ys[i / columns + 1]))
        .collect();
    let border = field.rng.range(columns as i32 / 2, (columns as i32 + 1) / 2) as usize;
    let row = field.rng.range((rows as i32 - 2) / 2, (rows as i32 - 1) / 2).min(rows as i32 - 2) as usize;
    let mut links = Vec::from([row, row + 1].map(|row| (row * columns + border - 1, row * columns + border)));
    let mut joined = UnionFind::new(columns * rows);
    let sideways =
        (0..columns * rows).filter(|i| (i + 1) % columns != 0 && i % columns + 1 != border).map(|i| (i, i + 1));
    for (a, b) in field.rng.shuffled(sideways.chain((0..columns * (rows - 1)).map(|i| (i, i + columns)))) {
        if joined.union(a, b) || field.rng.percent(25) {
            links.push((a, b));
        }
    }
    Warren { plots, links, mouth: row * columns }
}

pub fn cave(field: &mut Field) -> Option<()> {
    field.fill(Ground::Stone);
    field.site.is_dark = true;
    let plot = field.rng.real(8.0, 11.0);
    let Warren { plots, links, mouth } = warren(field, plot);
    let mut floor = Vec::new();
    let mut middles = Vec::new();
    for (i, plot) in plots.iter().enumerate() {
        let size = if i == links[0].1 { 1.0 } else { field.rng.real(0.6, 1.0) };
        let (across, down) = (
            (plot.width() / 2.0 - 0.8) * size.max(3.2 / plot.width()),
            (plot.height() / 2.0 - 0.8) * size.max(3.2 / plot.height()),
        );
        let slack = (plot.width() / 2.0 - 0.8 - across, plot.height() / 2.0 - 0.8 - down);
        middles.push(plot.center() + (field.rng.real(-1.0, 1.0) * slack.0, field.rng.real(-1.0, 1.0) * slack.1));
        floor.push(field.blob(middles[i], across, down));
    }
    let mut gaps = Vec::new();
    for (i, &(a, b)) in links.iter().enumerate() {
        let gap = snapped(plots[a].intersect(plots[b]).center().midpoint(middles[a].midpoint(middles[b])));
        let half = if i < 2 { 0.8 } else { field.rng.real(0.8, 1.0 + 0.9 * field.scale) };
        floor.extend(field.ribbon(&field.wander(&[middles[a], gap, middles[b]], 1.0), half, 0.22));
        gaps.push(gap);
    }
    let way_in = Point::new(-BLEED, middles[mouth].y + field.rng.real(-2.0, 2.0));
    floor.extend(field.ribbon(&field.wander(&[way_in, middles[mouth]], 1.0), 1.1, 0.3));
    let floor = field.jagged(&polygon::union(&floor));
    let pool = *field.rng.pick(&middles[middles.len() / 2..]);
    if field.scale >= 0.8 && field.rng.percent(70) {
        field.paint(Ground::Shallows, &[field.blob(pool + (1.0, 1.8), 3.2, 2.0)]);
    }
    field.paint(Ground::Rock, &polygon::difference(&field.everywhere(), &floor));
    field.contest(
        middles[links[0].0] - (0.6, 0.0),
        middles[links[0].1] + (0.6, 0.0),
        ("squeeze", gaps[0]),
        ("side-tunnel", gaps[1]),
    )?;
    field.ledge("shelf", Ground::Stone, None)?;
    field.rough("breakdown", Ground::Rubble)?;
    field.cover("boulders", &Sort::Rock)?;
    field.places = in_walking_order(field, middles, way_in + (BLEED + 1.5, 0.0));
    field.mottle(Ground::Earth, 30.0, Ground::Stone);
    let by_wall =
        |field: &Field, at: Point| Dir::ALL.iter().any(|side| field.ground_at(at + side.vector()) == Ground::Rock);
    for (sort, usual) in [(prop("stalagmite"), 16.0), (Sort::Rock, 20.0), (prop("mushroom"), 4.0), (prop("bones"), 4.0)]
    {
        field.scatter(&sort, field.share(usual), by_wall);
    }
    Some(())
}

/// The way in, then the chambers from the nearest, with the furthest for the leader.
fn in_walking_order(field: &Field, mut chambers: Vec<Point>, way_in: Point) -> Vec<Point> {
    let steps = field.steps_from(field.open_near(way_in).unwrap_or_default(), |_| false);
    chambers.sort_by_key(|&middle| field.open_near(middle).and_then(|cell| steps.get(cell)));
    let furthest = chambers.pop();
    chambers.splice(2..2, furthest);
    [way_in].into_iter().chain(chambers).collect()
}

pub fn crypt(field: &mut Field) -> Option<()> {
    field.fill(Ground::Flags);
    field.site.is_dark = true;
    let plot = field.rng.real(7.5, 10.5);
    let Warren { plots, links, mouth } = warren(field, plot);
    let middles: Vec<Point> = plots.iter().map(|plot| snapped(plot.center())).collect();
    let mut rooms = Vec::new();
    for (i, (plot, middle)) in plots.iter().zip(&middles).enumerate() {
        let most = plot.inset((
            -1.0,
            -1.0,
            if plot.x1 < field.width && plot.width() < 7.0 { 0.0 } else { -1.0 },
            if plot.y1 < field.height && plot.height() < 7.0 { 0.0 } else { -1.0 },
        ));
        let [across, down] = [0, 1].map(|_| if i == links[0].1 { 9.5 } else { f64::from(field.rng.range(1, 4)) + 0.5 });
        rooms.push(Rect::from_center_size(*middle, (2.0 * across, 2.0 * down)).intersect(most));
    }
    let is_round = |i: usize| {
        i != links[0].1
            && i.is_multiple_of(3)
            && rooms[i].width() == rooms[i].height()
            && rooms[i].width() >= 5.0
            && rooms[i].center() == middles[i]
    };
    let mut floor: Vec<_> = (0..rooms.len())
        .map(|i| if is_round(i) { circle(middles[i], rooms[i].width() / 2.0) } else { corners(rooms[i]) })
        .collect();
    floor.extend(
        links
            .iter()
            .map(|&(a, b)| corridor(middles[a], middles[b]))
            .chain([corridor(Point::new(-BLEED, middles[mouth].y), middles[mouth])]),
    );
    field.paint(Ground::Rock, &polygon::difference(&field.everywhere(), &polygon::union(&floor)));
    let mut gaps = Vec::new();
    for &(a, b) in &links {
        let runs_east = middles[a].y == middles[b].y;
        let sill =
            if runs_east { Point::new(rooms[b].x0, middles[b].y) } else { Point::new(middles[b].x, rooms[b].y0) };
        if field.rng.percent(70) {
            field.door(sill, if runs_east { Dir::South } else { Dir::East }.vector());
        }
        gaps.push(sill - (0.5, 0.0));
    }
    let (start, hall) = (rooms[links[0].0], rooms[links[0].1]);
    let foes = Point::new(hall.center().x.max(hall.x0 + 2.5), middles[links[0].1].y);
    field.contest(Point::new(start.x0 + 1.0, foes.y), foes, ("corridor", gaps[0]), ("side-passage", gaps[1]))?;
    if hall.width() >= 7.0
        && hall.height() >= 5.0
        && !links[2..].iter().any(|link| link.0 == links[0].1 && link.1 == link.0 + 1)
    {
        field.dais("dais", Ground::Flags, Rect::new(hall.x1 - 2.0, hall.y0 + 1.0, hall.x1, hall.y1 - 1.0))?;
    } else {
        field.ledge("plinth", Ground::Flags, None)?;
    }
    field.rough("fallen-vault", Ground::Rubble)?;
    field.cover("stone-coffins", &prop("tomb-chest"))?;
    for room in rooms {
        match field.rng.range(0, 2) {
            0 if room.width().min(room.height()) >= 5.0 => {
                _ = field.in_rows(
                    &["column"],
                    room,
                    ((room.width() / 2.0).floor(), (room.height() / 2.0).floor()),
                    Dir::North,
                    100,
                )
            }
            1 => _ = field.in_rows(&["tomb-chest"], room.inset(-0.3), (2.0, 3.0), Dir::North, 75),
            _ => ["statue", "coffin", "urn", "coffin"].into_iter().for_each(|id| _ = field.against_wall(id, room)),
        }
        let id = *field.rng.pick(&["brazier", "candles", "urn", "bones"]);
        field.against_wall(id, room);
    }
    Some(())
}

/// The party is at the street door. The kitchen door is round the side.
pub fn tavern(field: &mut Field) -> Option<()> {
    field.fill(Ground::Earth);
    let street = (field.width * 0.14).round().clamp(2.0, 5.0);
    let mut size = |room: f64, most: f64| (room.min(most) * field.rng.real(0.88, 1.0)).round().max(room.min(8.0));
    let (width, height) = (
        size(field.width - street - (field.width / 20.0).floor(), 27.0),
        size(field.height - (field.height / 7.0).floor().min(3.0), 18.0),
    );
    let spare = (field.width - street - width, field.height - height - 1.0);
    let house = Rect::from_origin_size((street + (spare.0 / 2.0).floor(), (spare.1 / 2.0).floor()), (width, height));
    field.paint(
        Ground::Cobbles,
        &[corners(Rect::new(house.x0 - street.max(6.0), -BLEED, house.x0, field.height + BLEED))],
    );
    // The back rooms take the east end, or run along the south side.
    let is_wing = height >= 12.0 && field.rng.percent(45);
    let depth = (if is_wing { height } else { width } * field.rng.real(0.24, 0.32)).round().clamp(2.0, 6.0);
    let (taproom, back) = match is_wing {
        true => (Rect { y1: house.y1 - depth, ..house }, Rect { y0: house.y1 - depth, ..house }),
        false => (Rect { x1: house.x1 - depth, ..house }, Rect { x0: house.x1 - depth, ..house }),
    };
    let (along, out) = if is_wing { (Dir::East, Dir::South) } else { (Dir::South, Dir::East) };
    let (length, count) = (back.width().max(back.height()), (back.width().max(back.height()) / 5.5).floor().max(1.0));
    let cut = |i: f64| back.origin() + along.vector() * (length * i / count).round();
    let rooms: Vec<Rect> = (0..count as u32)
        .map(f64::from)
        .map(|i| Rect::from_points(cut(i), cut(i + 1.0) + out.vector() * depth))
        .collect();
    let kitchen = *rooms.last()?;
    field.paint(Ground::Planks, &[corners(house)]);
    field.paint(Ground::Flags, &[corners(kitchen)]);
    let front = Point::new(house.x0, (taproom.y0 + taproom.height() * field.rng.real(0.25, 0.55)).floor() + 0.5);
    let side = Point::new(kitchen.center().x.floor() + 0.5, house.y1);
    let mut doors = vec![(front, Dir::South), (side, Dir::East)];
    doors.extend(rooms.iter().map(|room| (room.origin() + along.vector() * 1.5, along)));
    let is_door = |point: Point| doors.iter().any(|(door, _)| door.distance(point) < 0.45);
    field.walls(WallKind::Masonry, &split(&circuit(&corners(house)), is_door));
    for room in &rooms {
        let line = [
            room.origin() + out.vector() * depth,
            room.origin(),
            room.origin() + along.vector() * room.size().to_vec2().dot(along.vector()),
        ];
        let line =
            circuit(&line).into_iter().take(4 * (line[0].distance(line[1]) + line[1].distance(line[2])) as usize + 1);
        let inner: Vec<Point> =
            line.skip(if room.origin() == back.origin() { 4 * depth as usize } else { 0 }).collect();
        field.walls(WallKind::Timber, &split(&inner, is_door));
    }
    doors.iter().for_each(|(door, along)| field.door(*door, along.vector()));
    let stage = Rect::new(
        taproom.x1 - (taproom.width() / 4.0).floor().clamp(2.0, 4.0),
        taproom.y0,
        taproom.x1,
        taproom.y0 + (taproom.height() / 4.0).floor().clamp(1.0, 3.0),
    );
    let stage = if is_wing {
        stage
    } else {
        stage - Vec2::new(((taproom.width() - stage.width()) / 2.0).floor().min(5.0), 0.0)
    };
    field.dais("stage", Ground::Planks, stage)?;
    let foes = Point::new(taproom.x0 + (taproom.width() * 0.5).max(3.5), (front.y + 1.0).max(stage.y1 + 1.5));
    field.contest(
        Point::new((house.x0 - 2.5).max(0.5), front.y + 1.0),
        foes,
        ("front-door", front + (0.5, 0.0)),
        ("kitchen-door", side - (0.0, 0.5)),
    )?;
    let bar = Bounds::of(
        [2.0, length.min(9.0) - 1.0]
            .map(|back_from| Cell::containing(cut(count) - along.vector() * (back_from - 0.5) - out.vector() * 1.5)),
    );
    let counters: Vec<Point> =
        bar.cells().filter_map(|cell| field.put(&prop("counter"), cell.centre(), out.vector())).collect();
    field.notes.insert(Role::Cover, ("bar", Cell::containing(*counters.get(counters.len() / 2)?)));
    for counter in counters {
        field.put(&prop("stool"), counter - out.vector() * 0.7, out.vector());
    }
    field.against_wall("fireplace", taproom);
    field.places = [taproom].iter().chain(rooms.iter().rev()).map(Rect::center).collect();
    field.keep_places()?;
    if field.gambit.is_some() {
        field.rough("spill", Ground::Clutter)?;
    }
    field.in_rows(&["trestle", "cask-table", "cask-table"], taproom, (3.0, 3.0), Dir::North, 92);
    for id in ["cask-table", "cask"] {
        field.scatter(&prop(id), field.share(if id == "cask" { 14.0 } else { 40.0 }), |_, at| taproom.contains(at));
    }
    for (i, &room) in rooms.iter().rev().enumerate() {
        let furniture = [
            ["fireplace", "workbench", "cask", "sacks"],
            ["kegs", "kegs", "box", "shelves"],
            ["cot", "cot", "strongbox", "stool"],
        ];
        furniture[i.min(2)].into_iter().for_each(|id| _ = field.against_wall(id, room));
    }
    for id in ["cask", "woodpile", "wagon", "haystack"] {
        field.strew(&prop(id), 5.0, Ground::Earth);
    }
    field.scatter(&Sort::Broadleaf, field.share(14.0), |field, at| {
        field.ground_at(at) == Ground::Earth && !house.inflate(4.0, 4.0).contains(at)
    });
    Some(())
}
