//! Ties the sites together: each points at another place, and each buried treasure has a map somewhere.

use super::country::{Country, say};
use crate::content::Prose;
use crate::generate::prose::{Writer, WritingScope};
use crate::geometry::Hex;
use crate::geometry::hex::HexMap;
use crate::model::Ref;
use crate::model::region::{Aim, HexPlace, Lead, SiteType};
use crate::seed::Stream;

/// A place that has a lead already counts as this many hexes further off for each.
const SPREAD: u32 = 5;
/// Leads are looked for within the first of these distances that has one.
const RADII: [u8; 2] = [7, 24];
/// How far a treasure map lies from its treasure, at best.
const MAP_DISTANCE: u32 = 5;

/// What there is to point at, and how often it has been.
pub struct Web {
    sites: HexMap<Option<SiteType>>,
    towns: Vec<Hex>,
    dungeon: Option<Hex>,
    mentions: HexMap<u32>,
}

impl Web {
    pub fn new(country: &Country, places: impl IntoIterator<Item = (Hex, SiteType)>) -> Self {
        let (mut sites, mut dungeon) = (country.links.with(|_| None), None);
        // Tracks and carts cannot lead out to sea.
        for (hex, site_type) in places.into_iter().filter(|&(hex, _)| !country.land.terrain(hex).is_water()) {
            sites[hex] = Some(site_type);
            dungeon = dungeon.or((site_type == SiteType::Entrance).then_some(hex));
        }
        let towns = country.settlements.iter().map(|town| town.hex).collect();
        Self { mentions: sites.with(|_| 0), sites, towns, dungeon }
    }

    /// A near place of the right sort that few others point at.
    pub fn target(&mut self, from: Hex, aim: Aim, rng: &mut Stream) -> Option<Hex> {
        let mut rank = |hex: Hex| (from.distance(hex) + self.mentions[hex] * SPREAD + rng.range(0, 2) as u32, hex);
        let suits = |&hex: &Hex| hex != from && self.sites[hex].is_some_and(|site| aim.suits(site));
        let to = match aim {
            Aim::Town => self.towns.iter().copied().min_by_key(|town| town.distance(from)),
            Aim::Dungeon => self.dungeon.filter(suits),
            _ => RADII
                .iter()
                .find_map(|&far| self.sites.around(from, far).filter(suits).map(&mut rank).min())
                .map(|r| r.1),
        }?;
        self.mentions[to] += 1;
        Some(to)
    }

    /// A site's own lead if there is anything for it to point at, and otherwise one that suits any place.
    pub fn lead<'c>(
        &mut self,
        from: Hex,
        own: Option<(Aim, &'c Prose)>,
        scope: &mut WritingScope<'c>,
        writer: &mut Writer<'c>,
    ) -> Lead {
        if let Some((aim, prose, to)) =
            own.and_then(|(aim, prose)| Some((aim, prose, self.target(from, aim, &mut writer.rng)?)))
        {
            scope.link("there", Ref::Site(to));
            return Lead { aim, to, text: writer.say(prose, scope) };
        }
        let near =
            [Aim::Any, Aim::Town].into_iter().find_map(|aim| Some((aim, self.target(from, aim, &mut writer.rng)?)));
        let (aim, to) = near.unwrap_or((Aim::Any, from));
        scope.link("there", Ref::Site(to));
        Lead { aim, to, text: say("lead", scope, writer) }
    }
}

pub fn treasure_map(to: Hex, writer: &mut Writer) -> Lead {
    let scope = &mut WritingScope::default();
    scope.link("there", Ref::Site(to));
    Lead { aim: Aim::Cache, to, text: say("treasure-map", scope, writer) }
}

/// Each map goes to a place on land that has treasure of its own, a day or two from what it shows.
pub fn hand_out_maps(places: &mut [HexPlace], country: &Country, writer: &mut Writer) {
    let caches: Vec<Hex> = places.iter().filter(|place| place.site_type == SiteType::Cache).map(|p| p.hex).collect();
    for cache in caches {
        let is_ashore = |place: &&mut HexPlace| !country.land.terrain(place.hex).is_water();
        let holders = places.iter_mut().filter(|place| place.site_type != SiteType::Cache).filter(is_ashore);
        let rank = |place: &&mut HexPlace| {
            let miss = place.hex.distance(cache).abs_diff(MAP_DISTANCE);
            miss + place.leads.len() as u32 * 4 + u32::from(place.treasure.is_empty()) * 6
        };
        if let Some(holder) = holders.min_by_key(rank) {
            holder.leads.push(treasure_map(cache, writer));
        }
    }
}
