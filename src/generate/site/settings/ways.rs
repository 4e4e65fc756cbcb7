//! Road, mountain pass and street.

use std::collections::BTreeSet;

use crate::generate::site::field::Field;
use crate::generate::site::shapes::{BLEED, closest, snapped};
use crate::generate::site::tactics::Role;
use crate::generate::site::things::prop;
use crate::geometry::polygon::corners;
use crate::geometry::{Bounds, Cell, Dir, Point, polygon};
use crate::model::site::{Ground, Sort};

/// The road runs through a gap, with a bank to the south and a wood, pond, crag or second bank to the north.
pub fn road(field: &mut Field) -> Option<()> {
    field.fill(Ground::Grass);
    let (x, y) = (field.rng.real(0.44, 0.56), field.rng.real(0.32, 0.5));
    let (choke, scale) = (snapped(field.at(x, y)), field.scale);
    let (party, foes) = field.facing(choke);
    let road = field.track(&[party, choke, foes], true);
    let mut roads = vec![road.clone()];
    if field.rng.percent(40) {
        let fork = closest(&road, foes - (2.0, 0.0));
        roads.push(field.wander(&[fork, Point::new(field.width * 0.95, field.height + BLEED)], 1.5));
    }
    field.paint(Ground::Earth, &field.ribbons(&roads, 0.75 + 0.3 * scale, 0.15));
    let (half, cutting) = (field.rng.real(2.2, 3.6) * scale, field.ribbon(&road, 1.05 + 0.25 * scale, 0.1));
    let [north, south] = [-BLEED * 2.0, field.height + BLEED * 2.0].map(|y| {
        let end = Point::new(choke.x + field.rng.real(-3.0, 3.0) * scale, y);
        polygon::difference(&field.ribbon(&field.wander(&[choke, end], 1.5), half, 0.9 * scale), &cutting)
    });
    match field.rng.range(0, 3) {
        0 => field.paint(Ground::Thicket, &north),
        1 => field.paint(Ground::Rock, &north),
        2 => field.paint(Ground::Water, &north),
        _ => field.raise(Ground::Grass, &north, Some(&[])),
    }
    let top = Point::new(choke.x, (choke.y + field.rng.real(5.0, 7.0) * scale.max(0.85)).min(field.height - 1.5));
    let edge = south.iter().max_by_key(|ring| ring.len())?;
    let ways_up = [-1.0, 1.0].map(|side| closest(edge, top + (side * (half + 2.0), 0.0)));
    field.raise(Ground::Grass, &south, Some(&ways_up));
    field.contest(party, foes, ("cutting", choke), ("sheep-track", ways_up[0]))?;
    field.note(Role::Height, ("bank", Point::new(choke.x + 0.5, choke.y + 2.3 + 0.4 * scale)))?;
    field.rough("ditch", Ground::Mud)?;
    field.cover("roadside-scrub", &Sort::Bush)?;
    field.prop_near("wagon", party.midpoint(choke));
    field.mottle(Ground::Undergrowth, 8.0, Ground::Grass);
    let tree = if field.rng.percent(30) { Sort::Conifer } else { Sort::Broadleaf };
    field.plant(&tree, 34.0, Ground::Grass);
    field.strew(&Sort::Bush, 22.0, Ground::Grass);
    field.strew(&Sort::Rock, 6.0, Ground::Grass);
    Some(())
}

/// Two hollows among crags, joined by a defile or a bridge, and by a goat path.
pub fn pass(field: &mut Field) -> Option<()> {
    field.fill(Ground::Stone);
    let divide = field.divide_across();
    let ((party, foes), scale) = (field.facing(divide.choke), field.scale);
    let track = field.track(&[party, divide.choke - (2.0, 0.0), divide.choke + (2.0, 0.0), foes], true);
    let mut floor = field.ribbon(&track, 1.0, 0.25);
    let mut rims = Vec::new();
    for (side, edge) in [(-1.0, 0.0), (1.0, field.width)] {
        let across = ((edge - divide.choke.x).abs() - 2.2 * scale) / 2.0;
        let middle = Point::new(edge - side * across * 0.85, field.height * field.rng.real(0.42, 0.52));
        let down = field.height * field.rng.real(0.3, 0.4);
        floor.push(field.blob(middle, across, down));
        rims.push(middle + (-side * across * 0.3, down * 0.55));
    }
    floor.extend(field.ribbon(&field.wander(&[rims[0], divide.bypass, rims[1]], 1.0), 0.75, 0.12));
    let floor = field.jagged(&polygon::union(&floor));
    field.paint(Ground::Earth, &field.ribbon(&track, 0.6, 0.2));
    field.paint(Ground::Rock, &polygon::difference(&field.everywhere(), &floor));
    let has_gorge = field.rng.percent(50);
    if has_gorge {
        let gorge: Vec<Point> =
            divide.line.iter().copied().take_while(|point| point.y < divide.bypass.y - 1.6).collect();
        field.paint(Ground::Chasm, &field.ribbon(&gorge, 0.6 + 0.7 * scale, 0.45));
        field.bridge(divide.choke, 1.7 + 0.7 * scale, 0.5, false);
    }
    field.contest(
        party,
        foes,
        (if has_gorge { "rope-bridge" } else { "defile" }, divide.choke),
        ("goat-path", divide.bypass),
    )?;
    field.ledge("ledge", Ground::Stone, None)?;
    field.rough("scree", Ground::Rubble)?;
    field.cover("boulders", &Sort::Rock)?;
    field.mottle(Ground::Rubble, 10.0, Ground::Stone);
    field.mottle(Ground::Grass, 14.0, Ground::Stone);
    field.plant(&Sort::Conifer, 22.0, Ground::Stone);
    field.strew(&Sort::Rock, 22.0, Ground::Stone);
    Some(())
}

/// A street that a gateway or jutting houses narrow, with a back lane behind one row.
pub fn street(field: &mut Field) -> Option<()> {
    let (columns, rows) = (field.site.columns as i32, field.site.rows as i32);
    let rng = &mut field.rng;
    let span = |x0: i32, y0: i32, x1: i32, y1: i32| Bounds { min: Cell::new(x0, y0), max: Cell::new(x1, y1) };
    let wide = rng.range(3, (rows / 4).clamp(3, 6));
    let top = (rows * rng.range(24, 36) / 100).max(2);
    let (middle, jog) =
        (columns * rng.range(42, 55) / 100, rng.range(-(rows / 10).min(wide - 2), (rows / 10).min(wide - 2)));
    let lane = (top + wide + jog.max(0) + rng.range(3, 5)).min(rows - 1);
    let alleys =
        [(middle - rng.range(3, 3 + columns / 5)).max(0), (middle + rng.range(3, 3 + columns / 5)).min(columns - 1)];
    let gate = Cell::new(middle, top + jog.max(0));
    let mut open = vec![
        span(0, top, middle - 2, top + wide - 1),
        span(middle + 2, top + jog, columns, top + jog + wide - 1),
        span(middle - 1, gate.y, middle + 1, gate.y + 1),
    ];
    let plaza = rng.percent(65).then(|| {
        Bounds::centred(
            Cell::new((middle + columns) / 2 + 2, top + jog),
            columns / 4,
            (rows / 2).min(2 * (lane - top - jog - 3)),
        )
    });
    open.extend(plaza.filter(|plaza| plaza.min.x > middle + 1 && plaza.height() > 0));
    let paved = open.len();
    open.extend(alleys.map(|x| span(x, top + 1 + jog.max(0), x, lane)));
    open.push(span(alleys[0] - rng.range(0, 1) * columns, lane, alleys[1] + rng.range(0, 1) * columns, lane));
    for x in (rng.range(2, 8)..columns).step_by(11).filter(|x| (x - middle).abs() > 3) {
        open.push(span(x, 0, x + rng.range(0, 1), top + 1));
        open.push(span(x + 3, lane, x + 3, rows));
    }
    open.extend(
        (lane + 10..rows)
            .step_by(10)
            .chain((3..top - 8).step_by(10))
            .flat_map(|y| [span(0, y, middle - 2, y + 1), span(middle + 2, y, columns, y + 1)]),
    );
    field.fill(Ground::Earth);
    field.paint(
        Ground::Cobbles,
        &polygon::union(&open[..paved].iter().map(|part| corners(part.rect())).collect::<Vec<_>>()),
    );
    build_houses(field, open.iter().flat_map(|part| part.cells()).collect());
    let [party, foes] = [((middle - 9).max(1), top + 1), ((middle + 8).min(columns - 2), top + jog + 1)]
        .map(|(x, y)| Cell::new(x, y).centre());
    field.contest(party, foes, ("narrows", gate.centre()), ("back-lane", Cell::new(middle, lane).centre()))?;
    field.ledge("cross-steps", Ground::Flags, None)?;
    field.crown_height("obelisk");
    field.rough("muck", Ground::Mud)?;
    let goods = prop(if field.scale < 0.8 { "box" } else { "stall" });
    field.cover("wares", &goods)?;
    let by_house = |field: &Field, at: Point| {
        Dir::ALL.iter().any(|side| field.ground_at(at + side.vector()) == Ground::Roof)
            && field.ground_at(at) == Ground::Cobbles
    };
    for (id, usual) in
        [("stall", 8.0), ("cask", 26.0), ("box", 20.0), ("lamp-post", 14.0), ("wheelbarrow", 5.0), ("woodpile", 6.0)]
    {
        field.scatter(&prop(id), field.share(usual), by_house);
    }
    Some(())
}

/// Fills all that is not `taken` with houses, each as large as its chosen size and the ground allow.
fn build_houses(field: &mut Field, mut taken: BTreeSet<Cell>) {
    let ground = field.site.bounds();
    for corner in ground.cells() {
        if taken.contains(&corner) {
            continue;
        }
        let is_free = |cell: Cell| ground.contains(cell) && !taken.contains(&cell);
        // A house takes the last sliver of its row rather than leave it to another.
        let mut reach =
            |free: i32| Some(field.rng.range(3, 6)).filter(|wanted| free - wanted > 2).unwrap_or(free.min(7));
        let width = reach((0..9).take_while(|&step| is_free(corner.go(Dir::East, step))).count() as i32);
        let depth = reach(
            (0..9).take_while(|&step| Bounds::sized(corner.go(Dir::South, step), width, 1).cells().all(is_free)).count()
                as i32,
        );
        let house = Bounds::sized(corner, width, depth);
        taken.extend(house.cells());
        field.paint(Ground::Roof, &[corners(house.rect())]);
    }
}
