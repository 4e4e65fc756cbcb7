//! Keys one hex anew, and mends what refers to it.

use std::collections::BTreeSet;

use super::country::{Country, context};
use super::leads::{Web, treasure_map};
use super::residents::HexCasting;
use super::siting::{by_odds, cast};
use super::zones::Tabler;
use super::{Nature, entry, take_notes};
use crate::content::region::SiteRow;
use crate::error::Error;
use crate::generate::prose::{Writer, WritingScope};
use crate::geometry::Hex;
use crate::model::Adventure;
use crate::model::region::{Aim, HexPlace, Meeting, Region, Roamers, SiteType};
use crate::seed::Seed;

/// The land stays as it is, and a hex that had no site gets one. Returns what changed, a sentence each.
pub fn reroll(adventure: &mut Adventure, hex: Hex, seed: &Seed, writer: &mut Writer) -> Result<Vec<String>, Error> {
    let before = adventure.region.as_ref().ok_or_else(|| super::missing("region"))?;
    can_be_keyed(before, hex)?;
    let nature = Nature::of(adventure, writer.content)?;
    let country = Country::new(adventure, nature, &before.land, &before.settlements, writer.content);
    writer.rng = seed.stream("place");
    let old = before.place(hex);
    let casting = recast(&country, before, hex, writer)
        .ok_or_else(|| Error::generation(format!("the tables have no site that fits hex {hex}")))?;

    let mut region = before.clone();
    region.places.retain(|place| place.hex != hex);
    let sites = region.places.iter().map(|place| (place.hex, place.site_type));
    let mut web = Web::new(&country, sites.chain([(hex, casting.row.site_type)]));
    // The old id stays taken, so that nothing kept under it is mistaken for the new site's.
    let ids = before.places.iter().map(|place| &place.id).chain(before.settlements.iter().map(|town| &town.id));
    let mut ids: BTreeSet<String> = ids.cloned().collect();
    let mut place = entry::write(&country, casting, &mut web, &mut ids, writer);
    if let Some(old) = old.filter(|old| old.site_type == SiteType::Entrance) {
        place.id.clone_from(&old.id);
    }
    let maps = old.iter().flat_map(|old| &old.leads).filter(|lead| lead.aim == Aim::Cache);
    place.leads.extend(maps.map(|map| treasure_map(map.to, writer)));

    let was = old.map_or_else(|| "had no site".to_owned(), |old| format!("was {}", summary(old)));
    let mut changes = vec![format!("Hex {hex} {was}; it is now {}, site:{}.", summary(&place), place.id)];
    changes.extend(mend_leads(&mut region, &place, &country, &mut web, writer));
    region.places.insert(region.places.partition_point(|other| other.hex < hex), place);
    let is_curse = region.place(hex).is_some_and(|place| place.site_type == SiteType::Curse);
    let is_stale = |row: &Meeting, is_here| (is_curse && is_here) || row.band().is_some_and(|band| band.home == hex);
    changes.extend(mend_tables(&mut region, hex, is_stale, &country, writer));
    take_notes(&mut region, writer);
    adventure.region = Some(region);
    Ok(changes)
}

/// Makes the encounter tables agree with whoever the DM has put in a keyed hex. Those who stay keep their errands.
pub fn retable(adventure: &mut Adventure, hex: Hex, writer: &mut Writer) -> Result<Vec<String>, Error> {
    let before = adventure.region.as_ref().ok_or_else(|| super::missing("region"))?;
    let nature = Nature::of(adventure, writer.content)?;
    let country = Country::new(adventure, nature, &before.land, &before.settlements, writer.content);
    let (mut region, folk) = (before.clone(), before.place(hex).and_then(HexPlace::folk));
    let abroad = |band: &Roamers| {
        let folk = folk.filter(|folk| folk.creature == band.group.creature)?;
        let count = band.group.hp.len().min(folk.hp.len().div_ceil(2));
        // The errand's verbs are for one, or for several.
        ((count == 1) == (band.group.hp.len() == 1)).then(|| folk.hp[folk.hp.len() - count..].to_vec())
    };
    for row in region.zones.iter_mut().flat_map(|zone| &mut zone.rows) {
        if let Meeting::Band(band) = row
            && let Some(hp) = abroad(band).filter(|_| band.home == hex)
        {
            band.group.hp = hp;
        }
    }
    let is_stale = |row: &Meeting, _| row.band().is_some_and(|band| band.home == hex && abroad(band).is_none());
    let changes = mend_tables(&mut region, hex, is_stale, &country, writer);
    take_notes(&mut region, writer);
    adventure.region = Some(region);
    Ok(changes)
}

fn can_be_keyed(region: &Region, hex: Hex) -> Result<(), Error> {
    match region.settlement(hex) {
        Some(town) => Err(Error::usage(format!("hex {hex} holds {}", town.name), format!("use town:{}", town.id))),
        None => Ok(()),
    }
}

fn summary(place: &HexPlace) -> String {
    format!("{} ({})", place.name, place.site_type.name())
}

/// A site that the region is built round keeps its type, and a mapped one its kind of map.
fn recast<'c>(country: &Country<'_, 'c>, region: &Region, hex: Hex, writer: &mut Writer<'c>) -> Option<HexCasting<'c>> {
    let old = region.place(hex);
    let (fixed, map) = (old.map(|old| old.site_type).filter(|old| old.is_fixed()), old.and_then(|old| old.map));
    let is_cursed = |seat| region.place(seat).is_some_and(|seat| seat.site_type == SiteType::Curse);
    let is_blighted = region.territories.iter().any(|held| is_cursed(held.seat) && held.hexes.contains(&hex));
    let odds = by_odds(&writer.content.region.odds);
    let weight = |row: &SiteRow| match fixed {
        _ if map.is_some() && row.map != map => 0,
        Some(site_type) => u32::from(row.site_type == site_type),
        None if is_blighted && (!row.folk.is_empty() || row.site_type == SiteType::Dwelling) => 0,
        None => odds(row),
    };
    let is_new = |row: &SiteRow| u32::from(old.is_none_or(|old| old.kind != row.id));
    let casting =
        cast(country, hex, |row| weight(row) * is_new(row), writer).or_else(|| cast(country, hex, weight, writer));
    casting.map(|casting| HexCasting { is_mapped: map.is_some(), ..casting })
}

/// A lead that took the hex for another sort of place is written again.
fn mend_leads<'c>(
    region: &mut Region,
    new: &HexPlace,
    country: &Country<'_, 'c>,
    web: &mut Web,
    writer: &mut Writer<'c>,
) -> Vec<String> {
    let mut changes = Vec::new();
    for place in &mut region.places {
        for lead in place.leads.iter_mut().filter(|lead| lead.to == new.hex) {
            if lead.aim.suits(new.site_type) {
                changes.push(format!("The lead from {} now names {}.", place.hex, new.name));
                continue;
            }
            match web.target(place.hex, lead.aim, &mut writer.rng) {
                Some(to) => lead.redirect(to),
                None => {
                    *lead = web.lead(place.hex, None, &mut WritingScope::new(context(country.facts(place.hex))), writer)
                }
            }
            changes.push(format!("The lead from {} now points at {}.", place.hex, lead.to));
        }
    }
    changes
}

/// `is_stale` is asked about each row, and is told whether its zone has the hex.
fn mend_tables<'c>(
    region: &mut Region,
    hex: Hex,
    is_stale: impl Fn(&Meeting, bool) -> bool,
    country: &Country<'_, 'c>,
    writer: &mut Writer<'c>,
) -> Vec<String> {
    let dens: Vec<Hex> = region.meetings().filter_map(Meeting::band).map(|band| band.home).collect();
    let mut tabler = Tabler::new(country, &region.places, region.parties.len(), dens);
    let mut changes = Vec::new();
    for zone in &mut region.zones {
        let (before, is_here) = (zone.rows.clone(), zone.hexes.contains(&hex));
        zone.rows.retain(|row| !is_stale(row, is_here));
        if is_here || zone.rows.len() < before.len() {
            tabler.fill(zone, writer);
        }
        changes.extend((zone.rows != before).then(|| format!("The encounter table \"{}\" is mended.", zone.name)));
    }
    changes
}
