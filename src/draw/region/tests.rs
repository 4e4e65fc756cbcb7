//! Reads the marks of finished maps, as an eye would.

use kurbo::{Rect, Shape};

use super::*;
use crate::generate::region::tests::{adventure, samples};
use crate::geometry::Hex;
use crate::geometry::polygon::contains;
use crate::model::RegionKind;
use crate::model::region::{Landmark, SiteType};

fn chart<'a>(adventure: &'a Adventure, audience: Audience) -> RegionChart<'a> {
    RegionChart::new(
        RegionView::of(adventure.region.as_ref().unwrap(), audience),
        adventure.settings.climate(),
        Style::Ink,
    )
}

fn country(chart: &RegionChart) -> Layers {
    super::country(chart, &OwnFonts::default())
}

fn layer<'a>(layers: &'a Layers, name: &str) -> &'a [Mark] {
    &layers.iter().find(|(layer, _)| *layer == name).unwrap().1
}

/// What each mark says, and the box of the ink of each of its letters or signs.
fn inked(marks: &[Mark]) -> Vec<(&str, Vec<Rect>)> {
    let ink = |mark: &Mark| {
        let Mark::Stamp(marks, place) = mark else { return None };
        let fills = marks.iter().filter_map(|mark| {
            if let Mark::Fill(path, _) = mark { Some((*place * path.clone()).bounding_box()) } else { None }
        });
        fills.reduce(|a, b| a.union(b))
    };
    let words =
        marks.iter().filter_map(|mark| if let Mark::Words(words, marks) = mark { Some((words, marks)) } else { None });
    words.map(|(words, marks)| (words.as_str(), marks.iter().filter_map(ink).collect())).collect()
}

fn assert_nothing_overlaps(adventure: &Adventure, audience: Audience) {
    let chart = chart(adventure, audience);
    let layers = country(&chart);
    let [labels, keys, numbers, signs] =
        ["labels", "numbers", "hex-numbers", "sites"].map(|name| inked(layer(&layers, name)));
    let meet = |a: &[Rect], b: &[Rect]| a.iter().any(|a| b.iter().any(|b| a.intersect(*b).area() > 0.0));
    let lettering = [&labels[..], &keys, &numbers].concat();
    for (i, (words, boxes)) in lettering.iter().enumerate() {
        assert!(boxes.iter().all(|letter| chart.frame.contains_rect(*letter)), "{words} leaves the map");
        for (other, others) in lettering[..i].iter().chain(&signs) {
            assert!(!meet(boxes, others), "{}: {words} meets {other}", adventure.seed);
        }
    }
    // Only the names that a map cannot do without may cross a line, when they have no other room.
    let mut lines = LabelSpace::new(chart.frame);
    let waters = Waters::trace(&chart, &mut lines);
    ways::Roads::trace(&chart, &waters, &mut lines);
    let is_needed = |words: &str| {
        adventure.story.dungeon.to_lowercase().ends_with(&words.to_lowercase())
            || adventure.settlements().iter().any(|town| town.name == words)
    };
    for (words, boxes) in labels.iter().filter(|(words, _)| !is_needed(words)) {
        assert!(
            boxes.iter().all(|&letter| lines.is_clear(letter, space::LINE)),
            "{}: {words} crosses a line",
            adventure.seed
        );
    }
}

#[test]
fn no_label_overlaps_anything() {
    let small =
        [RegionKind::Valley, RegionKind::Island].map(|kind| adventure("small", kind, Climate::Temperate, (8, 8)));
    for adventure in samples().map(|(adventure, _)| adventure).chain(&small) {
        assert_nothing_overlaps(adventure, Audience::Dm);
        assert_nothing_overlaps(adventure, Audience::Players);
    }
}

#[test]
fn every_listed_place_is_on_the_map_in_its_hex_and_nothing_else_is() {
    for (adventure, region) in samples() {
        let layers = country(&chart(adventure, Audience::Dm));
        let found = |name| {
            let middle = |boxes: &[Rect]| boxes.iter().fold(boxes[0], |all, part| all.union(*part)).center();
            let marks = inked(layer(&layers, name)).into_iter();
            Vec::from_iter(marks.map(|(words, boxes)| (Hex::containing(middle(&boxes)), words.to_owned())))
        };
        let towns = region.settlements.iter().map(|town| (town.hex, town.name.clone()));
        assert_eq!(
            found("sites"),
            Vec::from_iter(towns.chain(region.places.iter().map(|place| (place.hex, place.name.clone()))))
        );
        assert_eq!(
            found("numbers"),
            Vec::from_iter(region.places.iter().map(|place| (place.hex, place.hex.to_string())))
        );
        assert!(found("hex-numbers").iter().all(|(hex, number)| hex.to_string() == *number));

        let labels = Vec::from_iter(found("labels").into_iter().map(|(_, words)| words.to_lowercase()));
        let is_named = |name: &String| labels.contains(&name.to_lowercase().trim_start_matches("the ").to_owned());
        assert!(region.settlements.iter().all(|town| is_named(&town.name)) && is_named(&adventure.story.dungeon));
        let great = Vec::from_iter(region.land.tracts.iter().filter(|tract| tract.hexes.len() >= 8));
        assert!(great.iter().filter(|tract| !is_named(&tract.name)).count() <= 1, "{}", adventure.seed);
    }
}

#[test]
fn a_shore_keeps_each_hex_on_its_own_side() {
    for (adventure, region) in samples() {
        let chart = chart(adventure, Audience::Dm);
        let shores = Waters::trace(&chart, &mut LabelSpace::new(chart.frame)).shores;
        for hex in region.land.tiles.hexes() {
            let is_wet = shores.iter().filter(|shore| contains(shore, hex.centre())).count() % 2 == 1;
            assert_eq!(is_wet, region.land.terrain(hex).is_water(), "{}: {hex}", adventure.seed);
        }
    }
}

#[test]
fn the_players_map_shows_only_what_is_known() {
    for (adventure, region) in samples() {
        let layers = country(&chart(adventure, Audience::Players));
        assert!(["numbers", "borders", "cursed-ground"].iter().all(|secret| layer(&layers, secret).is_empty()));
        let signs = inked(layer(&layers, "sites"));
        for place in &region.places {
            assert_eq!(signs.iter().any(|(name, _)| *name == place.name), place.known, "{}", place.name);
            assert!(!place.known || !matches!(place.site_type, SiteType::Cache | SiteType::Lair | SiteType::Entrance));
        }
        let tiles = &region.land.tiles;
        let [Mark::Clip(_, symbols)] = layer(&layers, "terrain") else { panic!("no terrain") };
        for symbol in symbols {
            let hex = Hex::containing(symbol.bounds().center());
            assert!(tiles.around(hex, 1).any(|near| tiles[near].known), "{}: {hex}", adventure.seed);
        }
        let unseen = region.land.tracts.iter().filter(|tract| tract.hexes.iter().all(|&hex| !tiles[hex].known));
        let labels = inked(layer(&layers, "labels"));
        assert!(unseen.into_iter().all(|tract| labels.iter().all(|(words, _)| *words != labels::bare(&tract.name))));
    }
}

#[test]
fn a_name_on_or_by_a_lake_is_that_lakes() {
    let (mut lakes, mut named) = (0, 0);
    let more = ["mere", "tarn", "loch"].map(|seed| adventure(seed, RegionKind::Valley, Climate::Cold, (20, 16)));
    for adventure in samples().map(|(adventure, _)| adventure).chain(&more) {
        let land = &adventure.region.as_ref().unwrap().land;
        let layers = country(&chart(adventure, Audience::Dm));
        let labels = inked(layer(&layers, "labels"));
        let waters = Vec::from_iter(land.tiles.hexes().filter(|&hex| land.terrain(hex).is_water()));
        for tract in land.tracts.iter().filter(|tract| tract.terrain.is_water()) {
            lakes += 1;
            let Some((_, boxes)) = labels.iter().find(|(words, _)| *words == labels::bare(&tract.name)) else {
                continue;
            };
            let middle = boxes.iter().fold(boxes[0], |all, part| all.union(*part)).center();
            let nearest =
                waters.iter().min_by(|a, b| a.centre().distance(middle).total_cmp(&b.centre().distance(middle)));
            assert!(tract.hexes.contains(nearest.unwrap()), "{}: {}", adventure.seed, tract.name);
            named += 1;
        }
    }
    assert!(lakes >= 10 && named * 10 >= lakes * 9, "{named} of {lakes}");
}

#[test]
fn every_landmark_has_its_own_drawing_and_every_site_names_one() {
    let drawings = Vec::from_iter(Landmark::ALL.iter().map(|&landmark| landmarks::drawing(landmark)));
    for (i, (drawing, landmark)) in drawings.iter().zip(Landmark::ALL).enumerate() {
        for (_, data) in *drawing {
            let bounds = kurbo::BezPath::from_svg(data).unwrap().bounding_box();
            assert!(Rect::new(-11.5, -11.5, 11.5, 11.5).contains_rect(bounds), "{landmark:?}");
        }
        assert!(drawings[..i].iter().all(|other| other.iter().map(|it| it.1).ne(drawing.iter().map(|it| it.1))));
    }
    let rows = &crate::content::Content::builtin().unwrap().region.site;
    assert!(rows.iter().all(|row| row.landmark.is_some() != (row.site_type == SiteType::Entrance)));
}

#[test]
fn most_hexes_have_a_number_that_prints_at_over_five_points() {
    for (adventure, region) in samples() {
        let chart = chart(adventure, Audience::Dm);
        let layers = country(&chart);
        let [keys, numbers] = ["numbers", "hex-numbers"].map(|name| inked(layer(&layers, name)));
        assert!((keys.len() + numbers.len()) * 10 >= region.land.tiles.hexes().count() * 8, "{}", adventure.seed);
        // A book enlarges both alike, until the keyed ones are of seven points.
        let height = |marks: &[(&str, Vec<Rect>)]| marks[0].1[0].height();
        assert!(height(&numbers) / height(&keys) * 7.0 > 5.2, "{}", adventure.seed);
    }
}
