//! Numbers and names. Each takes the best place that those before it have left.

use kurbo::{Point, Vec2};

use super::letters::{LetterStyle, TypeCase};
use super::{NUMBER_SIZE, View, around};
use crate::content::english::capitalised;
use crate::draw::fonts::Font;
use crate::draw::{Colour, Mark, path};
use crate::geometry::plots::{Plots, convex, line};
use crate::geometry::polygon::{self, Ring, oblong};
use crate::geometry::{Rect, heading};
use crate::model::town::{LandUse, PlaceOnMap, Points, Street, StreetKind};

/// In cells.
pub const BADGE_RADIUS: f64 = 0.46;
const STREET_SIZE: f64 = 0.56;

struct Labeller<'a> {
    view: &'a View<'a>,
    case: &'a mut TypeCase,
    /// The ground that lettering, and the buildings that it points at, have taken.
    taken: Plots<()>,
    frame: Rect,
}

/// The numbers, and the names.
pub fn all(view: &View, case: &mut TypeCase) -> (Vec<Mark>, Vec<Mark>) {
    let (layout, frame) = (view.layout, view.layout.frame());
    let mut labeller = Labeller { view, case, taken: Plots::new(layout.span()), frame: frame.inset(-0.3 * view.cell) };
    for (_, place) in &view.places {
        if let PlaceOnMap::Building(i) = place.site {
            layout.buildings[i as usize].roofs.iter().for_each(|roof| labeller.taken.add(roof.to_vec(), ()));
        }
    }
    for shaft in super::water::currents(view) {
        labeller.taken.add(line::band((shaft[0], shaft[shaft.len() - 1]), view.cell * 0.3), ());
    }
    for step in layout.moles.iter().flat_map(|mole| line::steps(mole)) {
        labeller.taken.add(line::band(step, view.cell * 0.6), ());
    }
    let numbers = view.places.iter().flat_map(|&(number, place)| labeller.number(number, place.site)).collect();
    let mut names: Vec<Mark> = layout.streets.iter().filter_map(|street| labeller.destination(street)).collect();
    names.extend(labeller.waters());
    for quarter in &layout.quarters {
        names.extend(labeller.area(&quarter.name, Font::Title, 0.95, quarter.heart.start(), view.tints.street));
    }
    let mut streets: Vec<&Street> = layout.streets.iter().skip(1).filter(|street| !street.name.is_empty()).collect();
    // Those that the key gives as addresses come first.
    let is_address = |street: &Street| {
        view.places
            .iter()
            .any(|(_, place)| layout.street_of(place.site).is_some_and(|i| layout.streets[i].name == street.name))
    };
    streets.sort_by_key(|street| std::cmp::Reverse((is_address(street), street.width)));
    names.extend(streets.into_iter().filter_map(|street| labeller.street(street)));
    (numbers, names)
}

pub fn badge(view: &View, case: &mut TypeCase, number: u32, at: Point, cell: f64) -> Vec<Mark> {
    let (ink, size) = (view.tints.ink, NUMBER_SIZE * cell * if number < 10 { 1.0 } else { 0.9 });
    let figures = case.centred(&number.to_string(), LetterStyle { font: Font::Bold, size, ink, halo: None }, at);
    let disc = Mark::outlined(path::circle(at, BADGE_RADIUS * cell), view.tints.street, ink, 0.06 * cell);
    disc.into_iter().chain([figures]).collect()
}

impl Labeller<'_> {
    /// `size` is in cells.
    fn setting(&self, font: Font, size: f64, halo: Colour) -> LetterStyle {
        LetterStyle { font, size: size * self.view.cell, ink: self.view.tints.ink, halo: Some(halo) }
    }

    fn is_free(&self, ground: &[Point]) -> bool {
        ground.iter().all(|&corner| self.frame.contains(corner)) && self.taken.under(ground, 0.0).next().is_none()
    }

    /// Beside its site and joined to it by a line, so that it hides none of the building.
    fn number(&mut self, number: u32, site: PlaceOnMap) -> Vec<Mark> {
        let (view, tints) = (self.view, &self.view.tints);
        let (Some(spot), radius) = (view.layout.spot(site), BADGE_RADIUS * view.cell) else { return Vec::new() };
        let rings =
            (0..14).flat_map(|ring| (0..12).map(move |step| (f64::from(ring), heading(f64::from(step) / 12.0))));
        let cost = |at: Point| {
            let is_highway = |cover| matches!(cover, LandUse::Street(i) if !view.layout.streets[i].name.is_empty());
            let hides_name = view.plots.under(&around(at, radius), 0.0).any(|plot| is_highway(plot.what));
            at.distance(spot) + radius * 1.2 * f64::from(hides_name)
        };
        let near = rings.map(|(ring, way)| spot + way * (radius * (1.1 + ring * 0.4) + 7.0));
        let free = near.filter(|&at| self.is_free(&around(at, radius * 1.02))).take(30);
        let at = free.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(spot);
        self.taken.add(around(at, radius * 1.05), ());
        let leader = path::segments([(at, spot)]);
        let mut marks = vec![
            Mark::Line(leader.clone(), tints.street, view.cell * 0.11),
            Mark::Line(leader, tints.ink, view.cell * 0.05),
        ];
        marks.extend(badge(view, self.case, number, at, view.cell));
        marks
    }

    /// Level lettering, as near a point as there is room.
    fn area(&mut self, words: &str, font: Font, size: f64, near: Point, halo: Colour) -> Option<Mark> {
        let (cell, words, how) = (self.view.cell, capitalised(words), self.setting(font, size, halo));
        let width = self.case.width(&words, how);
        let ground = |at: Point| oblong(at, Vec2::new(1.0, 0.0), width / 2.0 + cell * 0.2, size * cell * 0.55);
        let rings = (0..13)
            .flat_map(|ring| (0..8).map(move |step| heading(0.25 + f64::from(step) / 8.0) * f64::from(ring) * 0.55));
        let at = rings.map(|by| near + by * cell).find(|&at| self.is_free(&ground(at)))?;
        self.taken.add(ground(at), ());
        Some(self.case.centred(&words, how, at))
    }

    /// Lettering that follows a line, on the straightest free stretch that `cost` likes.
    fn along(
        &mut self,
        words: &str,
        font: Font,
        size: f64,
        course: &[Point],
        halo: Colour,
        cost: impl Fn(Point) -> f64,
    ) -> Option<Mark> {
        const STEPS_TO_AN_EM: f64 = 2.0;
        let how @ LetterStyle { size, .. } = self.setting(font, size, halo);
        let points = line::resampled(course, size / STEPS_TO_AN_EM);
        let steps = ((self.case.width(words, how) / size + 0.9) * STEPS_TO_AN_EM) as usize + 1;
        let ground =
            |run: &[Point]| -> Vec<Ring> { line::steps(run).map(|step| line::band(step, size * 0.9)).collect() };
        let bend = |run: &[Point]| line::length(run) / run[0].distance(run[steps]).max(1.0) - 1.0;
        let mut runs: Vec<(f64, &[Point])> = (points.windows(steps + 1).filter(|run| bend(run) < 0.035))
            .map(|run| (cost(run[steps / 2]) + bend(run) * 150.0, run))
            .collect();
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (_, run) = runs.into_iter().find(|(_, run)| ground(run).iter().all(|piece| self.is_free(piece)))?;
        ground(run).into_iter().for_each(|piece| self.taken.add(piece, ()));
        let mut run = line::smoothed(&[run[0], run[steps / 3], run[steps - steps / 3], run[steps]], 3);
        if run[0].x > run[run.len() - 1].x {
            run.reverse();
        }
        Some(self.case.following(words, how, &run))
    }

    fn street(&mut self, street: &Street) -> Option<Mark> {
        let (view, size) = (self.view, if street.kind == StreetKind::Lane { 0.85 } else { 1.0 } * STREET_SIZE);
        let bridges = &view.layout.bridges;
        let cost = |at: Point| {
            let is_bridge = bridges.iter().any(|bridge| line::distance(bridge, at) < view.cell * 2.0);
            let overhangs =
                [street.line.start(), street.line.end()].iter().any(|end| end.distance(at) < view.cell * 2.0);
            (at.to_vec2().length() / view.cell - 8.0).abs() * 0.3
                + 6.0 * f64::from(is_bridge)
                + 3.0 * f64::from(overhangs)
        };
        // A name may overhang the ends of a short street.
        let course = line::lengthened(&street.line, view.cell * 0.7);
        [1.0, 0.8].into_iter().find_map(|share| {
            self.along(&capitalised(&street.name), Font::Bold, size * share, &course, view.tints.street, cost)
        })
    }

    /// Where a road leads, beside it at the edge of the map.
    fn destination(&mut self, street: &Street) -> Option<Mark> {
        let view = self.view;
        let road = view.settlement.roads.iter().find(|road| Some(road.side) == street.exit)?;
        let is_ferry = street.kind == StreetKind::Ferry;
        let words = format!("{} {}", if is_ferry { "Ferry to" } else { "To" }, road.towards);
        let hand = if street.line.end().x > street.line.start().x { -1.0 } else { 1.0 };
        let verge = line::shifted(&street.line, |_, _| hand * (f64::from(street.width) / 2.0 + view.cell * 0.55));
        let halo = if is_ferry { view.tints.water } else { view.tints.country };
        let verge = line::resampled(&verge, view.cell / 2.0);
        let outside =
            &verge[verge.iter().rposition(|&at| view.is_in_town(at)).map_or(0, |last| last + 2).min(verge.len())..];
        let beside = self.along(&words, Font::BoldItalic, 0.78, outside, halo, |at| -at.to_vec2().length() / view.cell);
        let inner = self.frame.inset(-view.cell);
        let leaving = line::resampled(&street.line, view.cell / 2.0).into_iter().rfind(|&at| inner.contains(at));
        beside.or_else(|| self.area(&words, Font::BoldItalic, 0.78, leaving.unwrap_or(street.line.start()), halo))
    }

    fn waters(&mut self) -> Vec<Mark> {
        let (view, frame) = (self.view, self.frame);
        let (layout, mut marks) = (view.layout, Vec::new());
        for (river, reach) in layout.river.iter().zip(&view.settlement.river) {
            let cost = |at: Point| {
                let is_near = |lines: &[Points]| lines.iter().any(|line| line::distance(line, at) < view.cell * 3.5);
                let is_hidden =
                    layout.is_at_sea(at) || is_near(&layout.bridges) || is_near(&layout.piers) || view.is_in_town(at);
                (at.to_vec2().length() / view.cell - 16.5).abs() + 30.0 * f64::from(is_hidden)
            };
            let (name, course, halo) = (capitalised(&reach.name), river.course(), view.tints.shallows);
            let on_river = self.along(&name, Font::BoldItalic, 0.8, &course, halo, cost);
            marks.extend(
                on_river
                    .or_else(|| self.area(&name, Font::BoldItalic, 0.8, line::nearest(&course, Point::ZERO).at, halo)),
            );
        }
        for (ring, shore) in layout.shore.iter().zip(&view.settlement.shore) {
            let inner = frame.inset(-3.0 * view.cell);
            let sea: Vec<Point> = view
                .scatter(view.cell * 1.5, &mut view.stream(10))
                .into_iter()
                .filter(|&at| inner.contains(at) && polygon::contains(ring, at))
                .filter(|&at| {
                    layout.moles.iter().all(|mole| mole.start().distance(Point::ZERO) < at.distance(Point::ZERO))
                })
                .collect();
            let room = |at: Point| {
                let off_moles = layout.moles.iter().map(|mole| line::distance(mole, at) * 1.3);
                off_moles.fold(line::distance(ring, at), f64::min).min(view.cell * 7.0)
                    - at.distance(convex::middle(&layout.square)) * 0.1
            };
            let widest = sea.into_iter().max_by(|&a, &b| room(a).total_cmp(&room(b)));
            marks.extend(widest.and_then(|at| self.area(&shore.name, Font::BoldItalic, 1.25, at, view.tints.water)));
        }
        marks
    }
}
