//! Invariants of what is keyed: sites, their leads and territories, and the encounter tables.

use std::collections::BTreeSet;

use super::failing;
use crate::geometry::Hex;
use crate::model::region::{
    Aim, DICE, HexPlace, LAND_PER_PLACE, Lead, Meeting, Region, Roamers, SiteType, Territory, Zone, sites_to_map,
};
use crate::model::{Adventure, Index, Ref};

pub fn one_use(region: &Region, _: &Adventure, _: &Index) -> Vec<String> {
    let towns = region.settlements.iter().map(|town| (town.hex, &town.id));
    let (mut hexes, mut ids) = (BTreeSet::new(), BTreeSet::new());
    let uses = towns.chain(region.places.iter().map(|place| (place.hex, &place.id)));
    let faults =
        |(hex, id)| failing(id, [(hexes.insert(hex), "shares its hex"), (ids.insert(id), "is the id of two places")]);
    uses.flat_map(faults).collect()
}

pub fn enough_sites(region: &Region, _: &Adventure, _: &Index) -> Vec<String> {
    let wanted = region.land.dry_hexes().count() / LAND_PER_PLACE;
    let has = |site_type| region.places.iter().any(|place| place.site_type == site_type);
    failing(
        "the region",
        [
            (region.places.len() >= wanted, "has fewer sites than one to six hexes of land"),
            (
                region.places.iter().filter(|place| place.map.is_some()).count() >= sites_to_map(wanted),
                "has too few mapped sites",
            ),
            (has(SiteType::Curse), "has no cursed ground"),
            (has(SiteType::Legend), "has no landform with a legend"),
            (has(SiteType::Cache), "has no buried treasure"),
        ],
    )
}

pub fn entries(region: &Region, _: &Adventure, _: &Index) -> Vec<String> {
    let faults = |place: &HexPlace| {
        let labels = place.details.iter().map(|detail| detail.label.to_lowercase());
        let is_busy = !place.details.is_empty() && place.details.iter().all(|detail| !detail.text.is_empty());
        failing(
            place.hex,
            [
                (is_busy, "has nothing to do"),
                (
                    labels.eq(place.look.bold_phrases().map(str::to_lowercase)),
                    "has bullets that do not match its bold things",
                ),
                (
                    place.details.iter().any(|detail| detail.is_folk) != place.groups.is_empty(),
                    "has creatures and no word of them",
                ),
                (place.map.is_none() || !place.groups.is_empty(), "has a map with nobody on it"),
                (place.site_type != SiteType::Cache || !place.treasure.is_empty(), "has no treasure buried"),
            ],
        )
    };
    region.places.iter().flat_map(faults).collect()
}

pub fn leads(region: &Region, _: &Adventure, _: &Index) -> Vec<String> {
    let leads = || region.places.iter().flat_map(|place| &place.leads);
    let is_true = |lead: &Lead| match lead.aim {
        Aim::Town => region.settlement(lead.to).is_some(),
        aim => region.place(lead.to).is_some_and(|place| aim.suits(place.site_type)),
    };
    let faults = |place: &HexPlace| {
        failing(
            place.hex,
            [
                (place.leads.iter().any(|lead| lead.to != place.hex), "points at no other place"),
                (place.leads.iter().all(is_true), "has a lead to something that is not there"),
                (
                    place.leads.iter().all(|lead| lead.text.refs().any(|to| to == Ref::Site(lead.to))),
                    "has a lead that does not say where",
                ),
                (
                    place.site_type != SiteType::Cache || leads().any(|lead| lead.to == place.hex),
                    "is on no treasure map",
                ),
            ],
        )
    };
    region.places.iter().flat_map(faults).collect()
}

pub fn territories(region: &Region, _: &Adventure, _: &Index) -> Vec<String> {
    let mut held = BTreeSet::new();
    let holders = region.places.iter().filter(|place| place.site_type.holds_territory());
    let is_holder = |hex| region.settlement(hex).is_some() || holders.clone().any(|place| place.hex == hex);
    let faults = |Territory { seat, hexes }: &Territory| {
        failing(
            format!("the territory of {seat}"),
            [
                (hexes.contains(seat) && is_holder(*seat), "has no seat"),
                (hexes.iter().all(|&hex| held.insert(hex)), "overlaps another"),
                (hexes.iter().all(|&hex| !region.land.terrain(hex).is_water()), "takes in open water"),
            ],
        )
    };
    let holder_faults = |place: &HexPlace| {
        failing(
            place.hex,
            [
                (region.territories.iter().any(|held| held.seat == place.hex), "has no territory"),
                (!place.domain.is_empty(), "has no rule for its territory"),
            ],
        )
    };
    region.territories.iter().flat_map(faults).chain(holders.clone().flat_map(holder_faults)).collect()
}

pub fn encounter_tables(region: &Region, _: &Adventure, _: &Index) -> Vec<String> {
    let mut zones = region.land.tiles.with(|_| 0);
    region.zones.iter().flat_map(|zone| &zone.hexes).for_each(|&hex| zones[hex] += 1);
    let is_lair = |place: &&HexPlace| place.site_type.roams() && place.folk().is_some();
    let faults = |zone: &Zone| {
        let bands = || zone.rows.iter().filter_map(Meeting::band);
        let lives_there = |band: &Roamers| {
            region
                .place(band.home)
                .is_none_or(|lair| lair.folk().is_some_and(|folk| folk.creature == band.group.creature))
        };
        let mut lairs = zone.hexes.iter().filter_map(|&hex| region.place(hex)).filter(is_lair);
        let is_full = zone.rows.len() == DICE[DICE.len() - 1];
        failing(
            format!("the table \"{}\"", zone.name),
            [
                (DICE.contains(&zone.rows.len()), "does not fit a die"),
                (bands().all(lives_there), "has creatures from a site where they do not live"),
                (is_full || lairs.all(|lair| bands().any(|band| band.home == lair.hex)), "leaves out a lair"),
            ],
        )
    };
    let strays =
        zones.hexes().filter(|&hex| zones[hex] != 1).map(|hex: Hex| format!("{hex} is in {} zones", zones[hex]));
    region.zones.iter().flat_map(faults).chain(strays).collect()
}

pub fn references(region: &Region, adventure: &Adventure, index: &Index) -> Vec<String> {
    let (copies, groups) = (&adventure.copies, region.groups());
    // The region names no room, so that a level's reroll cannot break it. The DM's own words may.
    let is_sound = |to: &Ref| match *to {
        Ref::Hex(hex) => region.land.tiles.contains(hex),
        Ref::Site(hex) => region.name_at(hex).is_some(),
        Ref::Town(hex) => region.settlement(hex).is_some(),
        _ => !adventure.edits.is_empty() && index.exists(*to),
    };
    let places = region.texts().flat_map(|text| text.refs()).filter(|to| !is_sound(to)).map(|to| format!("{to:?}"));
    let creatures = groups.iter().map(|(_, group)| &group.creature).filter(|id| !copies.creatures.contains_key(*id));
    let spells = groups.iter().flat_map(|(_, group)| &group.spells).chain(&region.spells);
    let missing = places.chain(creatures.chain(spells.filter(|name| !copies.spells.contains_key(*name))).cloned());
    missing.map(|what| format!("the region refers to {what}, which is missing")).collect()
}
