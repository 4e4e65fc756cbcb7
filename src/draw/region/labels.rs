//! Names, placed greedily from the most needed to the least. One that finds no clear place is left off.

use kurbo::{Point, Rect, Vec2};

use super::chart::RegionChart;
use super::script::{Baseline, LabelLines, Script, Typeface};
use super::sites::SignBoxes;
use super::space::{LABEL, LINE, LabelSpace, NUMBER, SIGN, WATER};
use super::waters::{DrawnRiver, Waters, middle_of};
use crate::content::english::capitalised;
use crate::draw::Mark;
use crate::draw::fonts::Font;
use crate::geometry::plots::line::unit;
use crate::geometry::{Hex, heading};
use crate::model::region::{SiteType, Tract};
use crate::model::{Terrain, TownSize};

/// The clear paper kept round each letter.
const CLEARANCE: f64 = 0.02;
/// How many clear places are compared for one name.
const SHORTLIST: usize = 14;
/// Farther than this from its sign, a name may be taken for a neighbour's.
const ADRIFT: f64 = 0.3;
const SMALL_TRACT: usize = 5;
const OBSTACLES: u8 = LINE | SIGN | LABEL;

/// A place for one of a name's phrases, and what is against it before anything is known of what lies there.
#[derive(Clone)]
struct Berth {
    phrase: usize,
    line: Baseline,
    cost: f64,
}

struct Labeller<'l> {
    chart: &'l RegionChart<'l>,
    script: &'l mut Script,
    space: &'l mut LabelSpace,
    marks: Vec<Mark>,
}

pub fn all(
    chart: &RegionChart,
    waters: &Waters,
    spots: &SignBoxes,
    script: &mut Script,
    space: &mut LabelSpace,
) -> Vec<Mark> {
    let (region, mut labeller) = (&chart.region, Labeller { chart, script, space, marks: Vec::new() });
    // A lake has few places for its name, and any other name that lay on it would be taken for its own.
    let (lakes, mut tracts): (Vec<&Tract>, Vec<&Tract>) =
        region.land.tracts.iter().partition(|tract| tract.terrain == Terrain::Lake);
    let lakes_without_room: Vec<&Tract> = lakes.into_iter().filter(|lake| !labeller.on_lake(lake)).collect();
    for town in region.settlements {
        let size = if town.size == TownSize::Village { 0.3 } else { 0.36 };
        labeller.beside(&town.name, spots[&town.hex], (Font::Bold, size), true);
    }
    let (dungeon, sites): (Vec<_>, Vec<_>) =
        region.places.iter().partition(|place| place.site_type == SiteType::Entrance);
    dungeon.iter().for_each(|place| labeller.beside(place.name, spots[&place.hex], (Font::BoldItalic, 0.3), true));
    for road in &region.land.roads {
        if let Some(((side, town), &hex)) = road.beyond.as_ref().zip(road.course.last()) {
            let end = Rect::from_center_size(middle_of(hex, *side), (0.1, 0.1));
            labeller.beside(&format!("to {town}"), end, (Font::Italic, 0.21), false);
        }
    }
    lakes_without_room.into_iter().for_each(|lake| labeller.by_lake(lake));
    tracts.sort_by_key(|tract| std::cmp::Reverse(tract.hexes.len()));
    tracts.into_iter().for_each(|tract| labeller.tract(tract));
    // The players may know several stretches of a river.
    let mut named = None;
    for (river, course) in region.land.rivers.iter().zip(&waters.rivers) {
        if named != Some(&river.name) && labeller.river(&river.name, course) {
            named = Some(&river.name);
        }
    }
    // The DM has the numbers for the rest.
    let named = sites.iter().filter(|place| place.site_type.holds_territory() || !chart.is_for_dm());
    named.for_each(|place| labeller.beside(place.name, spots[&place.hex], (Font::Plain, 0.22), false));
    labeller.marks
}

/// The ways to set a name: at each scale, on one line and, if it has a space to break at, with one more.
fn settings(name: &str, scales: &[f64]) -> Vec<(f64, u32, String)> {
    let name = bare(name);
    let middle = name.match_indices(' ').map(|(i, _)| i).min_by_key(|i| i.abs_diff(name.len() / 2));
    let broken = middle.map(|i| (1, format!("{}\n{}", &name[..i], &name[i + 1..])));
    let cuts = Vec::from_iter([(0, name.clone())].into_iter().chain(broken));
    scales.iter().flat_map(|&scale| cuts.iter().map(move |(extra, words)| (scale, *extra, words.clone()))).collect()
}

/// The ends and the middle of a name.
fn samples(berth: &Berth, phrase: &LabelLines) -> impl Iterator<Item = Point> + use<> {
    [0.0, -0.5, 0.5].map(|part| berth.line.middle + berth.line.along * phrase.width * part).into_iter()
}

/// Maps leave out the article.
pub fn bare(name: &str) -> String {
    if name.starts_with("to ") { name.to_owned() } else { capitalised(name.trim_start_matches("the ")) }
}

impl Labeller<'_> {
    fn hand(&self, font: Font, size: f64) -> Typeface {
        Typeface {
            font,
            size: size * self.chart.scale,
            spacing: 0.01,
            colour: self.chart.tints.ink,
            halo: self.chart.tints.halo,
        }
    }

    /// Writes the best of the options that is clear of `obstacles`.
    fn settle(&mut self, phrases: &[LabelLines], mut options: Vec<Berth>, obstacles: u8) -> bool {
        options.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let boxes = |option: &Berth| {
            self.script.boxes(&phrases[option.phrase], option.line).map(|letter| letter.inflate(CLEARANCE, CLEARANCE))
        };
        let clear = options.iter().filter(|option| boxes(option).all(|letter| self.space.is_clear(letter, obstacles)));
        let costed = clear.take(SHORTLIST).map(|option| {
            let costs: Vec<f64> = boxes(option).map(|letter| self.space.share(letter, NUMBER | LINE) * 4.0).collect();
            (option.cost + costs.iter().sum::<f64>() / costs.len() as f64, option)
        });
        let Some((_, best)) = costed.min_by(|a, b| a.0.total_cmp(&b.0)) else { return false };
        Vec::from_iter(boxes(best)).into_iter().for_each(|letter| self.space.claim(letter.inflate(0.045, 0.0), LABEL));
        self.marks.push(self.script.write(&phrases[best.phrase], best.line));
        true
    }

    /// Next to a sign. One that is needed may lie over a road or river, if there is no other way.
    fn beside(&mut self, name: &str, spot: Rect, (font, size): (Font, f64), is_needed: bool) {
        let (mut phrases, mut options) = (Vec::new(), Vec::new());
        for (scale, extra_lines, words) in settings(name, if is_needed { &[1.0, 0.87, 0.75] } else { &[1.0, 0.87] }) {
            let phrase = self.script.phrase(&words, self.hand(font, size * scale));
            let half = Vec2::new(phrase.width, size * scale * self.chart.scale * (0.85 + f64::from(extra_lines))) / 2.0;
            let gaps: &[f64] = if is_needed { &[0.07, 0.16, 0.28, 0.42, 0.6] } else { &[0.07, 0.16, 0.28, 0.42] };
            for (gap, turn) in gaps.iter().flat_map(|&gap| (0..24).map(move |turn| (gap, f64::from(turn) / 24.0))) {
                // Round a box as wide as both together, so that the gap is the same on every side.
                let way = heading(turn);
                let way = way / way.x.abs().max(way.y.abs());
                let step = Vec2::new(
                    way.x * (half.x + spot.width() / 2.0 + gap),
                    way.y * (half.y + spot.height() / 2.0 + gap),
                );
                let cost =
                    gap * 4.0 + way.x.abs().min(way.y.abs()) * 0.5 + (1.0 - scale) * 3.0 + f64::from(extra_lines) * 0.2;
                let berth = Berth { phrase: phrases.len(), line: Baseline::level(spot.center() + step), cost };
                options.push((gap < ADRIFT, berth));
            }
            phrases.push(phrase);
        }
        let (is_afloat, chart) = (self.space.is_wet(spot.center()), self.chart);
        let is_off_lakes = |option: &Berth| {
            let mut along = samples(option, &phrases[option.phrase]);
            is_afloat
                || along.all(|at| chart.terrain(Hex::containing(at)) != Some(Terrain::Lake) || !self.space.is_wet(at))
        };
        let (dry, wet): (Vec<_>, Vec<_>) = options.into_iter().partition(|(_, option)| is_off_lakes(option));
        let close: Vec<_> = dry.iter().filter(|(is_close, _)| *is_close).cloned().collect();
        let choices = match is_needed {
            true => vec![(&close, OBSTACLES), (&close, SIGN | LABEL), (&dry, SIGN | LABEL), (&wet, SIGN | LABEL)],
            false => vec![(&dry, OBSTACLES)],
        };
        for (options, obstacles) in choices {
            if self.settle(&phrases, options.iter().map(|(_, option)| option.clone()).collect(), obstacles) {
                return;
            }
        }
    }

    /// Every way to set a lake's name round its hexes, as far out as `reach` steps.
    fn lake_berths(&mut self, lake: &Tract, scales: &[f64], reach: i32) -> (Vec<LabelLines>, Vec<Berth>) {
        let (tints, count) = (&self.chart.tints, lake.hexes.len() as f64);
        let heart = (lake.hexes.iter().map(|hex| hex.centre().to_vec2()).sum::<Vec2>() / count).to_point();
        let size = (0.22 + count.sqrt() * 0.03).min(0.42);
        let (mut phrases, mut options) = (Vec::new(), Vec::new());
        for (scale, extra_lines, words) in settings(&lake.name, scales) {
            let hand =
                Typeface { colour: tints.bank, halo: tints.halo.faded(120), ..self.hand(Font::Italic, size * scale) };
            let steps =
                (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| Vec2::new(x.into(), y.into()) * 0.11));
            let hexes = lake.hexes.iter().step_by(1 + lake.hexes.len() / 20);
            for middle in hexes.flat_map(|hex| steps.clone().map(|step| hex.centre() + step)) {
                let cost = middle.distance(heart) / count.sqrt() + (1.0 - scale) * 2.5 + f64::from(extra_lines) * 0.1;
                options.push(Berth { phrase: phrases.len(), line: Baseline::level(middle), cost });
            }
            phrases.push(self.script.phrase(&words, hand));
        }
        (phrases, options)
    }

    /// Wholly on its own water.
    fn on_lake(&mut self, lake: &Tract) -> bool {
        let (phrases, mut options) = self.lake_berths(lake, &[1.0, 0.85, 0.72], 3);
        let is_own = |at: Point| self.space.is_wet(at) && lake.hexes.contains(&Hex::containing(at));
        options.retain(|option| is_own(option.line.middle));
        self.settle(&phrases, options, OBSTACLES)
    }

    /// On its bank, and nearer to it than to any other water.
    fn by_lake(&mut self, lake: &Tract) {
        let (chart, (phrases, mut options)) = (self.chart, self.lake_berths(lake, &[0.9, 0.78], 11));
        let is_nearest = |at: Point| {
            let around = chart.region.land.tiles.around(Hex::containing(at), 2);
            let waters = around.filter(|&hex| chart.terrain(hex).is_some_and(Terrain::is_water));
            let nearest = waters.min_by(|a, b| a.centre().distance(at).total_cmp(&b.centre().distance(at)));
            nearest.is_some_and(|hex| lake.hexes.contains(&hex))
        };
        options.retain(|option| {
            samples(option, &phrases[option.phrase]).all(|at| chart.frame.contains(at) && is_nearest(at))
        });
        self.settle(&phrases, options, OBSTACLES);
    }

    /// Spread along the tract's length, as near its heart as there is room.
    fn tract(&mut self, tract: &Tract) {
        let chart = self.chart;
        let mut hexes = tract.hexes.clone();
        let heart = (hexes.iter().map(|hex| hex.centre().to_vec2()).sum::<Vec2>() / hexes.len() as f64).to_point();
        let size =
            (0.2 + (hexes.len() as f64).sqrt() * 0.032).min(if tract.terrain == Terrain::Sea { 0.56 } else { 0.42 });
        hexes.sort_by(|a, b| a.centre().distance(heart).total_cmp(&b.centre().distance(heart)));
        let (grain, tints) = (grain(&hexes, heart), &chart.tints);
        let hand = match tract.terrain {
            Terrain::Sea => Typeface {
                spacing: 0.16,
                colour: tints.bank,
                halo: tints.ground(Terrain::Sea),
                ..self.hand(Font::Italic, size)
            },
            _ => Typeface { spacing: 0.08, colour: tints.country, ..self.hand(Font::Title, size) },
        };
        let (mut phrases, mut options) = (Vec::new(), Vec::new());
        // A name would leave a small tract no room for its symbols, so it is better on open ground alongside.
        let is_small = tract.hexes.len() <= SMALL_TRACT;
        let misfit = |at: Point| match Hex::containing(at) {
            hex if tract.hexes.binary_search(&hex).is_ok() => {
                if is_small && !tract.terrain.is_water() {
                    0.25
                } else {
                    0.0
                }
            }
            // The sea's name must not stray on to a lake or the land.
            _ if tract.terrain.is_water() => 2.0,
            hex if is_small && chart.terrain(hex).is_none_or(|terrain| !terrain.is_wild()) => 0.15,
            _ => 0.5,
        };
        for (scale, extra_lines, words) in settings(&tract.name, &[1.0, 0.82]) {
            let phrase = self.script.phrase(&words, Typeface { size: hand.size * scale, ..hand });
            let slant = [(grain, 0.05, 0.0), (grain, -0.05, 0.0)].into_iter().filter(|_| extra_lines == 0);
            let reach = if is_small { 3 } else { 1 };
            let steps = (-reach..=reach).flat_map(|x| {
                (-reach - 1..=reach + 1).map(move |y| Vec2::new(f64::from(x) * 0.29, f64::from(y) * 0.2))
            });
            for (along, bend, cost) in slant.chain([(Vec2::new(1.0, 0.0), 0.0, 0.15)]) {
                for middle in hexes
                    .iter()
                    .step_by(1 + hexes.len() / 90)
                    .flat_map(|hex| steps.clone().map(|step| hex.centre() + step))
                {
                    let misfit: f64 = [-0.5, -0.25, 0.0, 0.25, 0.5]
                        .map(|part| misfit(middle + along * (phrase.width * part)))
                        .iter()
                        .sum();
                    let far = middle.distance(heart) / (hexes.len() as f64).sqrt();
                    let cost = cost
                        + misfit
                        + far * if is_small { 0.7 } else { 1.5 }
                        + (1.0 - scale) * 2.5
                        + f64::from(extra_lines) * 0.15;
                    let line = Baseline { middle, along, bend: bend * 2.0 / phrase.width };
                    options.extend((misfit < 1.5).then_some(Berth { phrase: phrases.len(), line, cost }));
                }
            }
            phrases.push(phrase);
        }
        self.settle(&phrases, options, if tract.terrain.is_water() { OBSTACLES } else { OBSTACLES | WATER });
    }

    /// Along either bank, on a stretch that is not too crooked.
    fn river(&mut self, name: &str, course: &DrawnRiver) -> bool {
        let hand = Typeface { colour: self.chart.tints.bank, spacing: 0.03, ..self.hand(Font::Italic, 0.22) };
        let phrase = self.script.phrase(&bare(name), hand);
        let (points, mut options) = (&course.points, Vec::new());
        let half = (phrase.width / 2.0 / super::waters::STEP) as usize;
        for i in (half..points.len().saturating_sub(half)).step_by(2).filter(|&i| course.is_shown[i]) {
            let (from, to) = (points[i - half], points[i + half]);
            let along = unit(if to.x < from.x { from - to } else { to - from });
            let sag = (from.midpoint(to) - points[i]).dot(along.turn_90());
            let bend = (sag * 4.0 / (phrase.width * phrase.width)).clamp(-0.22, 0.22);
            for away in [-0.19, 0.19, -0.26, 0.26, -0.33, 0.33] {
                let line = Baseline { middle: points[i] + along.turn_90() * away, along, bend };
                let off_middle = (i as f64 / points.len() as f64 - 0.55).abs();
                options.push(Berth {
                    phrase: 0,
                    line,
                    cost: away.abs() * 4.0 + along.y.abs() * 0.5 + off_middle + bend.abs(),
                });
            }
        }
        self.settle(&[phrase], options, OBSTACLES | WATER)
    }
}

/// The way that some hexes are longest, from left to right. It is level for a round patch.
fn grain(hexes: &[Hex], heart: Point) -> Vec2 {
    let spread =
        |way: Vec2| hexes.iter().map(|hex| (hex.centre() - heart).dot(way).abs()).sum::<f64>() * (1.0 + way.x * 0.35);
    let ways = (-5..=5).map(|step| heading(f64::from(step) / 26.0));
    ways.max_by(|a, b| spread(*a).total_cmp(&spread(*b))).unwrap_or_default()
}
