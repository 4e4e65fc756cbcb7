//! A reroll changes one hex, and mends what refers to it.

use super::*;
use crate::ErrorKind;
use crate::generate::reroll;
use crate::geometry::Hex;
use crate::model::Target;
use crate::model::region::{HexPlace, Meeting, SiteType};

/// Rerolls a hex, and checks that nothing changed but it and what refers to it.
fn reroll_hex(adventure: &mut Adventure, hex: Hex) {
    let before = adventure.clone();
    let report = reroll(adventure, &Target::Hex(hex.to_string()), &Default::default()).unwrap();
    assert_sound(adventure);
    let [old, new] = [&before, &*adventure].map(|adventure| adventure.region.as_ref().unwrap());
    assert!(before.levels == adventure.levels && before.towns == adventure.towns && before.story == adventure.story);
    assert!(
        old.land == new.land
            && old.territories == new.territories
            && old.parties == new.parties
            && old.weather == new.weather
    );
    let place = new.place(hex).unwrap();
    assert!(report.changes[0].contains(&place.name));
    if let Some(was) = old.place(hex) {
        assert!(was != place && was.map == place.map, "{hex}");
        assert!(was.site_type == place.site_type || !(was.site_type.is_fixed() || place.site_type.is_fixed()), "{hex}");
    }
    for other in old.places.iter().filter(|other| other.hex != hex) {
        let now = new.place(other.hex).unwrap();
        assert_eq!(HexPlace { leads: other.leads.clone(), ..now.clone() }, *other);
        assert!(other.leads.iter().zip(&now.leads).all(|(was, is)| was == is || was.to == hex));
    }
    let is_from_here = |row: &&Meeting| row.band().is_some_and(|band| band.home == hex);
    for (was, is) in old.zones.iter().zip(&new.zones).filter(|_| place.site_type != SiteType::Curse) {
        // A new lair may push one stray off the end of a full table.
        let lost = was.rows.iter().filter(|row| !is_from_here(row) && !is.rows.contains(row)).count();
        assert!(lost <= usize::from(is.rows.iter().any(|row| is_from_here(&row))), "{hex} {}", was.name);
    }
}

#[test]
fn every_site_can_be_rerolled_in_turn() {
    for (kind, climate, size) in
        [(RegionKind::Coast, Climate::Temperate, (16, 12)), (RegionKind::Island, Climate::Arid, (8, 8))]
    {
        let mut adventure = adventure("reroll", kind, climate, size);
        let hexes = Vec::from_iter(adventure.region.iter().flat_map(|region| &region.places).map(|place| place.hex));
        hexes.into_iter().for_each(|hex| reroll_hex(&mut adventure, hex));
    }
}

#[test]
fn every_empty_hex_can_be_given_a_site() {
    let mut adventure = adventure("empty", RegionKind::Coast, Climate::Cold, (8, 8));
    let region = adventure.region.clone().unwrap();
    region
        .land
        .tiles
        .hexes()
        .filter(|&hex| region.name_at(hex).is_none())
        .for_each(|hex| reroll_hex(&mut adventure, hex));
}

#[test]
fn a_site_is_found_by_its_id_and_a_bad_target_changes_nothing() {
    let (sample, region) = samples().next().unwrap();
    let (mut adventure, place) = (sample.clone(), &region.places[3]);
    let town = &region.settlements[0];
    for target in [
        "hex:2101",
        "hex:05x7",
        "hex:123456",
        "site:nowhere",
        &format!("hex:{}", town.hex),
        &format!("site:{}", town.id),
    ] {
        assert_eq!(
            reroll(&mut adventure, &target.parse().unwrap(), &Default::default()).unwrap_err().kind(),
            ErrorKind::Usage,
            "{target}"
        );
    }
    assert!(adventure == *sample);
    let mut twin = adventure.clone();
    for copy in [&mut adventure, &mut twin] {
        reroll(copy, &Target::Site(place.id.clone()), &crate::generate::tests::with_seed("again")).unwrap();
    }
    assert!(adventure == twin && adventure.region.unwrap().place(place.hex) != Some(place));
}
