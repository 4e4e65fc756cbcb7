//! Buildings as seen from above: a shadow, a lit slope, a shaded slope and the ridge between.

use kurbo::{BezPath, Point, Vec2};

use super::{View, shape};
use crate::content::town::Purpose;
use crate::draw::{Mark, path};
use crate::geometry::heading;
use crate::geometry::plots::{convex, line};
use crate::geometry::polygon::{self, oblong};
use crate::model::town::{Building, LandUse, PlaceOnMap};

/// The way that shadows fall.
const SHADE: Vec2 = Vec2::new(0.6, 0.8);
/// Beyond this many feet to a cell, hipped ends are too small to make out.
const HIPS_TO: f64 = 45.0;

/// The roofs of one colour at one height.
#[derive(Clone, Default)]
pub struct Roofs {
    whole: BezPath,
    shaded: BezPath,
    ridges: BezPath,
}

impl Roofs {
    pub fn add(&mut self, roof: &[Point], is_hipped: bool) {
        let (along, middle) = (convex::grain(roof), convex::middle(roof));
        let [long, wide] = [along, along.turn_90()].map(|axis| convex::extent(roof, axis));
        let Some((from, to)) = convex::chord(roof, middle, along) else { return };
        self.whole.extend(shape(roof));
        if !is_hipped {
            let lee = along.turn_90() * along.turn_90().dot(SHADE).signum();
            self.shaded.extend(shape(&convex::cut(roof, middle, lee)));
            return self.ridges.extend(path::segments([(from, to)]));
        }
        let hip = (wide / 2.0).min(long / 2.0);
        let ends = [from + along * hip, to - along * hip];
        let end = |corner: Point| ends[usize::from((corner - middle).dot(along) > 0.0)];
        for (a, b) in polygon::sides(roof).filter(|&(a, b)| (a - b).turn_90().dot(SHADE) > 0.0) {
            self.shaded.extend(shape(&[a, b, end(b), end(a)]));
        }
        self.ridges
            .extend(path::segments(roof.iter().map(|&corner| (corner, end(corner))).chain([(ends[0], ends[1])])));
    }

    pub fn marks(self, view: &View, is_keyed: bool, colour: usize, pen: f64) -> [Mark; 4] {
        let tints = &view.tints;
        let ([lit, shaded], ridge) =
            if is_keyed { (tints.keyed, tints.street) } else { (tints.roofs[colour], tints.ink) };
        [
            Mark::Fill(self.whole.clone(), lit),
            Mark::Fill(self.shaded, shaded),
            Mark::Line(self.ridges, ridge, pen * 0.5),
            Mark::Line(self.whole, tints.ink, pen),
        ]
    }
}

pub fn draw(view: &View) -> Vec<Mark> {
    const KEYED: usize = 3;
    let (buildings, rng) = (&view.layout.buildings, &mut view.stream(8));
    let mut tiers: Vec<[Roofs; 4]> =
        vec![Default::default(); buildings.iter().map(|it| it.roofs.len()).max().unwrap_or(0)];
    let (mut shadows, mut wheels, mut sails) = (BezPath::new(), BezPath::new(), BezPath::new());
    for (building, number) in buildings.iter().zip(0..) {
        let (colour, is_hipped) = (rng.index(KEYED), rng.percent(35) && view.cell < HIPS_TO);
        let is_keyed = view.places.iter().any(|(_, place)| place.site == PlaceOnMap::Building(number));
        let fall = SHADE * (view.pen * 1.5 + f64::from(building.storeys) * 1.1);
        for (tier, roof) in building.roofs.iter().enumerate() {
            let is_tower = tier == 0
                && matches!(
                    building.purpose,
                    Some(Purpose::Temple | Purpose::Chapel | Purpose::Keep | Purpose::Windmill)
                );
            tiers[tier][if is_keyed { KEYED } else { colour }]
                .add(roof, is_tower || (is_hipped && tier == 0 && roof.len() == 4));
            shadows.extend(path::polygon(roof.iter().map(|&corner| corner + fall)));
        }
        match building.purpose {
            Some(Purpose::Mill) => wheels.extend(wheel(view, building)),
            Some(Purpose::Windmill) => sails.extend(sweeps(building.at())),
            _ => {}
        }
    }
    let mut marks = vec![Mark::Fill(shadows, view.tints.shadow)];
    marks.extend(view.outlined(wheels, view.tints.timber, 0.8));
    for (colour, roofs) in tiers.into_iter().rev().flat_map(|tier| tier.into_iter().enumerate()) {
        marks.extend(roofs.marks(view, colour == KEYED, colour, view.pen));
    }
    marks.extend(view.outlined(sails, view.tints.street, 0.8));
    marks
}

/// Against the wall that stands in the water.
fn wheel(view: &View, mill: &Building) -> BezPath {
    let wheels = polygon::sides(&mill.roofs[0]).filter(|(a, b)| a.distance(*b) > 12.0).map(|(a, b)| {
        let along = line::unit(b - a);
        (a.midpoint(b) - along.turn_90() * 3.5, along)
    });
    let is_wet = |&(at, along): &(Point, Vec2)| {
        view.plots.under(&oblong(at, along, 1.0, 3.0), 0.0).any(|plot| plot.what == LandUse::Water)
    };
    let paddles =
        |(at, along): (Point, Vec2)| [-7.5, -2.5, 2.5, 7.5].map(|by| shape(&oblong(at + along * by, along, 2.5, 3.5)));
    wheels.filter(is_wet).take(1).flat_map(paddles).flatten().collect()
}

fn sweeps(hub: Point) -> BezPath {
    let sail = |quarter: u32| {
        let out = heading(0.1 + f64::from(quarter) / 4.0);
        shape(&[hub, hub + out * 26.0, hub + out * 26.0 + out.turn_90() * 6.5, hub + out * 7.0 + out.turn_90() * 5.0])
    };
    (0..4).flat_map(sail).collect()
}
