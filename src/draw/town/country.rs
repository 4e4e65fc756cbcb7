//! The ground, its fields and gardens, and the signs of rough country.

use kurbo::{BezPath, Point};

use super::{View, around, shape};
use crate::draw::{Mark, path};
use crate::geometry::HexSide;
use crate::geometry::plots::{Plots, convex, line};
use crate::geometry::polygon::{self, Ring, oblong};
use crate::model::town::{Crop, Street, StreetKind};
use crate::model::{Terrain, TownSize};

/// The worked ground: fields, and the gardens behind houses that have room for one.
pub struct Gardens {
    beds: Vec<Ring>,
    all: Plots<()>,
}

impl Gardens {
    pub fn touch(&self, at: Point, radius: f64) -> bool {
        self.all.under(&around(at, radius), 0.0).next().is_some()
    }
}

pub fn gardens(view: &View) -> Gardens {
    const TOO_SMALL_TO_SEE: f64 = 60.0;
    let (layout, rng) = (view.layout, &mut view.stream(3));
    let mut gardens = Gardens { beds: Vec::new(), all: Plots::new(layout.span()) };
    layout.fields.iter().for_each(|field| gardens.all.add(field.shape.to_vec(), ()));
    for house in layout.buildings.iter().filter(|house| house.purpose.is_none() && view.cell < TOO_SMALL_TO_SEE) {
        let (roof, at) = (&house.roofs[0], house.at());
        let (grain, away) =
            (convex::grain(roof), at - line::nearest(&layout.streets[house.street as usize].line, at).at);
        let back = if grain.dot(away).abs() > grain.cross(away).abs() { grain } else { grain.turn_90() };
        let (back, depth) = (back * back.dot(away).signum(), rng.real(13.0, 26.0));
        let middle = at + back * (convex::extent(roof, back) / 2.0 + 4.0 + depth);
        let whole = oblong(middle, back, depth, convex::extent(roof, back.turn_90()) / 2.0 + rng.real(2.0, 7.0));
        let bed = view.plots.trimmed(&whole, 0.6).and_then(|rest| gardens.all.trimmed(&rest, 0.7));
        if let Some(bed) = bed.filter(|bed| rng.percent(70) && bed.iter().all(|&at| !layout.is_at_sea(at))) {
            gardens.beds.push(convex::inset(&bed, 1.8));
            gardens.all.add(bed, ());
        }
    }
    gardens
}

pub fn ground(view: &View) -> Vec<Mark> {
    let (layout, tints, frame) = (view.layout, &view.tints, view.layout.frame());
    let mut marks = vec![Mark::Fill(path::rectangle(frame.x0, frame.y0, frame.x1, frame.y1), tints.country)];
    marks.extend(super::hill::slopes(view));
    if view.settlement.size == TownSize::Village {
        return marks;
    }
    if layout.wall.is_some() {
        marks.push(Mark::Fill(shape(&layout.edge), tints.yards));
    }
    let is_trodden = |street: &Street, at: Point| match view.is_in_town(at) {
        true => layout.wall.is_none() && street.kind != StreetKind::Ferry,
        false => matches!(street.kind, StreetKind::Lane | StreetKind::Ring),
    };
    let runs = |street: &Street| line::runs(&line::resampled(&street.line, 30.0), |at| is_trodden(street, at));
    let built_up = layout.streets.iter().flat_map(runs).flat_map(|run| super::course(&line::simplified(&run, 3.0)));
    marks.push(Mark::Line(built_up.collect(), tints.yards, 100.0));
    marks
}

pub fn fields(view: &View, gardens: &Gardens) -> Vec<Mark> {
    let (tints, rng) = (&view.tints, &mut view.stream(4));
    let (mut grain, mut grass, mut furrows) = (<[BezPath; 3]>::default(), BezPath::new(), BezPath::new());
    for field in &view.layout.fields {
        if field.crop == Crop::Grain {
            grain[rng.index(3)].extend(shape(&field.shape));
            furrows.extend(ploughed(&field.shape, view.cell * rng.real(0.2, 0.32)));
        } else {
            grass.extend(shape(&field.shape));
        }
    }
    for bed in &gardens.beds {
        grass.extend(shape(bed));
        if rng.percent(55) {
            furrows.extend(ploughed(bed, (view.cell * 0.17).max(4.5)));
        }
    }
    let plots = grain.into_iter().zip(tints.grain).chain([(grass, tints.grass)]);
    let mut marks: Vec<Mark> =
        plots.flat_map(|(plots, fill)| Mark::outlined(plots, fill, tints.ink.faded(130), view.pen * 0.6)).collect();
    marks.push(Mark::Line(furrows, tints.faint, view.pen * 0.48));
    marks.push(Mark::Line(rough(view, gardens), tints.faint, view.cell * 0.035));
    marks
}

pub fn ploughed(plot: &[Point], spacing: f64) -> BezPath {
    path::segments(rows(plot, spacing))
}

/// Points in rows `spacing` apart, with at most `gap` between those of a row.
pub fn in_rows(plot: &[Point], spacing: f64, gap: f64) -> impl Iterator<Item = Point> + use<> {
    rows(plot, spacing).into_iter().flat_map(move |(from, to)| line::resampled(&[from, to], gap))
}

/// Lines along a plot, short of its ends.
fn rows(plot: &[Point], spacing: f64) -> Vec<(Point, Point)> {
    let (inner, along) = (convex::inset(plot, spacing * 0.55), convex::grain(plot));
    let (low, high) = convex::span(plot, along.turn_90());
    let count = ((high - low) / spacing).round();
    let through = |i: u32| (along.turn_90() * (low + (high - low) * f64::from(i) / count)).to_point();
    (1..count as u32).filter_map(|i| convex::chord(&inner, through(i), along)).collect()
}

/// Tufts of grass, and towards each neighbouring hex its hummocks, reeds or sand.
fn rough(view: &View, gardens: &Gardens) -> BezPath {
    let (mut signs, rng) = (BezPath::new(), &mut view.stream(5));
    let size = view.cell * 0.1;
    let pastures = view.layout.fields.iter().filter(|field| field.crop == Crop::Pasture);
    let pastures: Vec<Ring> = pastures.map(|field| convex::inset(&field.shape, size * 3.0)).collect();
    for at in view.scatter(view.cell * 1.25, rng) {
        let is_wild = !gardens.touch(at, size * 6.0) && view.is_open(at, size * 7.0) && !view.is_in_town(at);
        let is_grazed = || pastures.iter().any(|pasture| polygon::contains(pasture, at));
        let point = |x: f64, y: f64| at + (x * size, y * size);
        let tuft = [-1.0, 0.0, 1.0].map(|x: f64| (point(x * 0.7, 0.0), point(x * 1.5, x.abs() * 0.6 - 2.0)));
        let is_patch = view.noise.at(at + (9000.0, 0.0), view.cell * 8.0) > -0.1;
        match view.terrain_at(at) {
            Terrain::Hills | Terrain::Mountains if is_wild && is_patch && rng.percent(60) => {
                signs.move_to(point(-6.0, 1.5));
                signs.quad_to(point(-0.5, -6.0), point(6.0, 1.5));
                signs.extend(path::segments([(point(1.2, -0.8), point(0.4, 1.0)), (point(3.0, 0.2), point(2.4, 1.5))]));
            }
            Terrain::Swamp if is_wild && is_patch => {
                signs.extend(path::segments(
                    tuft.into_iter().chain([(point(-4.0, 0.3), point(4.0, 0.3)), (point(-2.0, 1.5), point(2.5, 1.5))]),
                ));
            }
            Terrain::Desert | Terrain::Barrens if is_wild && is_patch => {
                signs.extend(path::segments(
                    [(-2.0, 0.0), (1.0, -1.5), (2.0, 1.5)].map(|(x, y)| (point(x, y), point(x + 0.5, y))),
                ));
            }
            _ if (is_wild && rng.percent(30)) || (!is_wild && is_grazed()) => signs.extend(path::segments(tuft)),
            _ => {}
        }
    }
    signs
}

impl View<'_> {
    /// The settlement's own terrain, giving way at the map's edge to that of the neighbour that lies that way.
    pub(super) fn terrain_at(&self, at: Point) -> Terrain {
        let terrain = &self.settlement.terrain;
        let out = at - self.layout.frame().center();
        let wandering = out + out.turn_90() * 0.3 * self.noise.at(at, self.cell * 9.0);
        let sides = HexSide::ALL.into_iter().zip(terrain.iter().skip(1));
        let nearest = sides.max_by(|a, b| a.0.vector().dot(wandering).total_cmp(&b.0.vector().dot(wandering)));
        let beyond =
            nearest.filter(|(_, next)| terrain.len() == 7 && !next.is_water() && wandering.length() > self.cell * 17.0);
        beyond.map(|(_, next)| next).or(terrain.first()).copied().unwrap_or(Terrain::Clear)
    }
}
