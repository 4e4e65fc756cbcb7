//! The signs of settlements and sites, and the numbers of the hexes.

use std::collections::BTreeMap;

use kurbo::{Affine, Point, Rect, Vec2};

use super::chart::RegionChart;
use super::icons;
use super::script::{Baseline, Script, Typeface};
use super::space::{LABEL, LINE, LabelSpace, NUMBER, SIGN, WATER};
use super::tints::RegionTints;
use super::ways::Roads;
use crate::draw::fonts::Font;
use crate::draw::{Mark, path};
use crate::geometry::{Hex, heading, polygon};
use crate::model::Terrain;
use crate::model::region::SiteType;

/// The em of a keyed hex's number, and of any other's.
pub const KEY_SIZE: f64 = 0.255;
const NUMBER_SIZE: f64 = 0.205;

/// The box that a sign or a number stands in, by its hex.
pub type SignBoxes = BTreeMap<Hex, Rect>;

/// Where a hex's number may stand, from its centre, best first.
const KEY_PLACES: [(f64, f64); 6] =
    [(0.0, -0.37), (0.0, 0.37), (-0.09, -0.28), (0.09, -0.28), (-0.09, 0.28), (0.09, 0.28)];
const NUMBER_PLACES: [(f64, f64); 9] = [
    (0.0, -0.39),
    (-0.1, -0.37),
    (0.1, -0.37),
    (-0.17, -0.23),
    (0.17, -0.23),
    (0.0, 0.39),
    (-0.17, 0.23),
    (0.17, 0.23),
    (0.0, 0.0),
];

/// Only the DM's map picks out the keyed hexes.
fn is_keyed(chart: &RegionChart, hex: Hex) -> bool {
    chart.is_for_dm() && chart.region.place(hex).is_some()
}

pub fn keys(chart: &RegionChart, script: &mut Script, space: &mut LabelSpace) -> Vec<Mark> {
    let keyed = chart.region.places.iter().filter(|place| is_keyed(chart, place.hex)).map(|place| {
        let places = KEY_PLACES.map(|step| place.hex.centre() + step);
        let crossed = |at: &Point| {
            (space.share(Rect::from_center_size(*at, (0.52 * chart.scale, 0.2 * chart.scale)), LINE | SIGN) * 40.0)
                as u32
        };
        let at = places.into_iter().min_by_key(crossed).unwrap_or_default();
        let mark = key(&place.hex.to_string(), at, place.is_mapped, chart.scale, script, &chart.tints);
        space.claim(mark.bounds(), SIGN);
        mark
    });
    keyed.collect()
}

/// A site that has a map of its own has its number in a box.
pub fn key(number: &str, at: Point, is_mapped: bool, scale: f64, script: &mut Script, tints: &RegionTints) -> Mark {
    let hand =
        Typeface { font: Font::Bold, size: KEY_SIZE * scale, spacing: 0.0, colour: tints.key, halo: tints.blank };
    let phrase = script.phrase(number, hand);
    let plate = path::polygon(polygon::corners(Rect::from_center_size(at, (phrase.width + 0.07, hand.size * 0.96))));
    let plate = Mark::outlined(plate, tints.blank, tints.key, 0.016).into_iter().filter(|_| is_mapped);
    match script.write(&phrase, Baseline::level(at)) {
        Mark::Words(words, figures) => Mark::Words(words, plate.chain(figures).collect()),
        other => other,
    }
}

/// A box for the number of each hex that is not keyed, off its roads and rivers.
pub fn reserve_numbers(chart: &RegionChart, space: &mut LabelSpace) -> SignBoxes {
    let slot = |hex: Hex| {
        let boxes = NUMBER_PLACES
            .map(|step| Rect::from_center_size(hex.centre() + step, (0.39 * chart.scale, 0.135 * chart.scale)));
        let slot = boxes.into_iter().find(|&slot| space.is_clear(slot, LINE | SIGN))?;
        space.claim(slot, NUMBER);
        Some((hex, slot))
    };
    chart.links.hexes().filter(|&hex| !is_keyed(chart, hex)).filter_map(slot).collect()
}

/// Those that no label has covered.
pub fn numbers(chart: &RegionChart, slots: &SignBoxes, script: &mut Script, space: &LabelSpace) -> Vec<Mark> {
    let tints = &chart.tints;
    let free = slots.iter().filter(|(_, slot)| space.is_clear(**slot, LABEL));
    let number = |(&hex, slot): (&Hex, &Rect)| {
        let halo = chart.terrain(hex).map_or(tints.blank, |terrain| tints.paled(terrain));
        let phrase = script.phrase(
            &hex.to_string(),
            Typeface { font: Font::Plain, size: NUMBER_SIZE * chart.scale, spacing: 0.0, colour: tints.number, halo },
        );
        // Peaks stand behind the numbers, since they would find no room between them.
        let is_busy = chart.terrain(hex) == Some(Terrain::Mountains);
        let plate =
            path::segments([(slot.center() - (phrase.width * 0.36, 0.0), slot.center() + (phrase.width * 0.36, 0.0))]);
        let plate = is_busy.then(|| Mark::Line(plate, halo.faded(225), slot.height() * 1.35));
        plate.into_iter().chain([script.write(&phrase, Baseline::level(slot.center()))])
    };
    free.flat_map(number).collect()
}

pub fn icons(chart: &RegionChart, roads: &Roads, space: &mut LabelSpace) -> (Vec<Mark>, SignBoxes) {
    let mut signs = BTreeMap::new();
    let towns = chart.region.settlements.iter().map(|town| {
        let sign = icons::town(town.size, &chart.tints);
        (town.hex, &town.name, sign, 0.3 + f64::from(town.size as u8) * 0.03, roads.hubs[town.hex])
    });
    let sites = chart.region.places.iter().map(|place| {
        let sign = signs.entry((place.site_type, place.landmark)).or_insert_with(|| icons::site(place, &chart.tints));
        let half = match place.site_type {
            SiteType::Entrance => 0.31,
            site_type if site_type.holds_territory() => 0.3,
            _ => 0.27,
        };
        (place.hex, place.name, sign.clone(), half, place.hex.centre())
    });
    let (mut marks, mut spots) = (Vec::new(), SignBoxes::new());
    for (hex, name, sign, half, wanted) in towns.chain(sites) {
        let half = half * chart.scale.sqrt();
        let spot = stand(chart, hex, wanted, half, space);
        space.claim(spot, SIGN);
        spots.insert(hex, spot);
        let place = Affine::translate(spot.center().to_vec2()) * Affine::scale(half);
        marks.push(Mark::Words(name.clone(), vec![Mark::Stamp(sign, place)]));
    }
    (marks, spots)
}

/// The clearest spot in a hex, near the one that is wanted.
fn stand(chart: &RegionChart, hex: Hex, wanted: Point, half: f64, space: &LabelSpace) -> Rect {
    let is_afloat = chart.region.land.terrain(hex).is_water();
    let is_town = chart.region.settlement(hex).is_some();
    let ring = |far: f64| (0..12).map(move |turn| heading(f64::from(turn) / 12.0) * far);
    let around = [Vec2::ZERO]
        .into_iter()
        .chain([0.06, 0.12, 0.18, 0.24, 0.3].into_iter().flat_map(ring))
        .map(|step| hex.centre() + step);
    let spots = [wanted].into_iter().chain(around).map(|at| Rect::from_center_size(at, (2.15 * half, 2.15 * half)));
    let cost = |spot: &Rect| {
        let wet = if is_afloat { 0.0 } else { space.share(*spot, WATER) };
        let lines = space.share(*spot, LINE) * if is_town { 0.6 } else { 2.5 };
        let astray = f64::from(u8::from(!chart.frame.contains_rect(*spot))) * 9.0;
        space.share(*spot, SIGN) * 200.0 + wet * 4.0 + lines + astray + spot.center().distance(wanted)
    };
    let costed = spots.map(|spot| (cost(&spot), spot));
    costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, spot)| spot).unwrap_or_default()
}
