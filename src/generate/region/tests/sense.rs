//! What a good region has, beyond its invariants.

use std::collections::BTreeSet;

use super::*;
use crate::content::Content;
use crate::generate::tests::tables::slip;
use crate::geometry::Hex;
use crate::model::region::{Meeting, SiteType};
use crate::model::{SiteMapKind, Terrain};

#[test]
fn terrain_lies_in_belts_and_suits_its_kind_and_climate() {
    for (adventure, Region { land, .. }) in samples() {
        let (settings, seed) = (adventure.settings.region.unwrap(), &adventure.seed);
        let is_lone = |&hex: &Hex| !land.borders(hex, land.terrain(hex));
        assert!(land.dry_hexes().filter(is_lone).count() * 25 < land.dry_hexes().count(), "{seed}");
        let has = |terrain| land.tiles.hexes().any(|hex| land.terrain(hex) == terrain);
        assert!(has(Terrain::Mountains) && has(Terrain::Hills) && has(Terrain::Farmland), "{seed}");
        assert_eq!(has(Terrain::Desert), settings.climate == Climate::Arid, "{seed}");
        assert_eq!(has(Terrain::Jungle), settings.climate == Climate::Tropical, "{seed}");
        assert_eq!(has(Terrain::Sea), matches!(settings.kind, RegionKind::Coast | RegionKind::Island), "{seed}");
        let mut edge = land.tiles.hexes().filter(|&hex| land.tiles.way_off(hex).is_some());
        assert_eq!(edge.all(|hex| land.terrain(hex) == Terrain::Sea), settings.kind == RegionKind::Island, "{seed}");
    }
}

#[test]
fn rivers_join_and_widen_and_drain_the_lakes() {
    let (mut joining, mut widening) = (0, 0);
    for (adventure, Region { land, .. }) in samples() {
        let links = land.links();
        let ends = land.rivers.iter().map(|river| river.course[river.course.len() - 1]);
        joining +=
            usize::from(ends.into_iter().any(|end| links.get(end.next()).is_some_and(|next| next.river.is_some())));
        widening +=
            usize::from(land.rivers.iter().any(|river| river.course.windows(2).any(|two| two[1].width > two[0].width)));
        for lake in land.tracts.iter().filter(|tract| tract.terrain == Terrain::Lake) {
            let mut springs = land.rivers.iter().filter_map(|river| Some(river.course[0].hex.step(river.inlet?)));
            assert!(springs.any(|from| lake.hexes.contains(&from)), "{} of {}", lake.name, adventure.seed);
        }
    }
    assert!(joining >= 11 && widening >= 8, "{joining} {widening}");
}

#[test]
fn roads_do_not_go_far_round() {
    for (adventure, region) in samples() {
        let (home, links) = (region.settlements[0].hex, region.land.links());
        let by_road = links.routes([home], |hex, side| links[hex].ways[side as usize].map(|_| 1));
        for town in &region.settlements {
            assert!(
                by_road.cost(town.hex).unwrap() <= home.distance(town.hex) * 2 + 1,
                "{} of {}",
                town.name,
                adventure.seed
            );
        }
    }
}

#[test]
fn a_sixth_of_the_land_is_keyed_with_few_kinds_twice() {
    for (adventure, region) in samples() {
        let ashore = region.places.iter().filter(|place| !region.land.terrain(place.hex).is_water()).count();
        assert!((ashore * 6).abs_diff(region.land.dry_hexes().count()) <= 3, "{}", adventure.seed);
        let kinds = BTreeSet::from_iter(region.places.iter().map(|place| &place.kind));
        assert!(kinds.len() + 1 >= region.places.len(), "{}", adventure.seed);
        let types = BTreeSet::from_iter(region.places.iter().map(|place| place.site_type));
        assert!(
            types.range(..=SiteType::Resource).filter(|&&sort| sort != SiteType::Dwelling).count() == 14,
            "{}",
            adventure.seed
        );
    }
}

#[test]
fn six_sites_are_mapped_and_all_kinds_where_there_are_trees() {
    for (adventure, region) in samples() {
        let sites = region.mapped_sites();
        let kinds = BTreeSet::from_iter(sites.iter().map(|site| site.kind));
        let is_treeless = adventure.settings.region.unwrap().climate == Climate::Arid;
        assert_eq!(
            (sites.len(), kinds.len()),
            (6, SiteMapKind::ALL.len() - usize::from(is_treeless)),
            "{}",
            adventure.seed
        );
        assert!(sites.iter().all(|site| !site.treasure.is_empty() && !site.groups.is_empty()));
    }
}

#[test]
fn creatures_live_where_their_kind_would() {
    let content = Content::builtin().unwrap();
    for (adventure, region) in samples() {
        let lacks = &super::super::Nature::of(adventure, content).unwrap().climate.lacks;
        assert!(region.groups().iter().all(|(_, group)| !lacks.contains(&group.creature)), "{}", adventure.seed);
        for place in &region.places {
            let terrain = region.land.terrain(place.hex);
            let is_suited = match place.folk().map(|folk| folk.creature.as_str()) {
                Some("elf") => matches!(terrain, Terrain::Woods | Terrain::Jungle),
                Some("dwarf") => matches!(terrain, Terrain::Mountains | Terrain::Hills),
                _ => !place.site_type.is_hostile() || terrain != Terrain::Farmland,
            };
            assert!(is_suited, "{} in {terrain:?}", place.kind);
        }
        // No two strays share a den.
        let dens = Vec::from_iter(
            region.meetings().filter_map(Meeting::band).filter(|band| region.name_at(band.home).is_none()),
        );
        assert_eq!(BTreeSet::from_iter(dens.iter().map(|band| band.home)).len(), dens.len(), "{}", adventure.seed);
    }
}

#[test]
fn locals_know_their_roads_and_not_the_wilds() {
    for (adventure, region) in samples() {
        let land = &region.land;
        assert!(land.roads.iter().flat_map(|road| &road.course).all(|&hex| land.tiles[hex].known));
        let unknown = land.dry_hexes().filter(|&hex| !land.tiles[hex].known).count();
        assert!(unknown * 7 > land.dry_hexes().count(), "{}: {unknown}", adventure.seed);
        assert!(region.places.iter().filter(|place| place.known).all(|place| !place.site_type.is_hostile()));
    }
}

#[test]
fn leads_stay_ashore_and_are_spread_over_many_places() {
    for (adventure, region) in samples() {
        let targets = BTreeSet::from_iter(region.places.iter().flat_map(|place| &place.leads).map(|lead| lead.to));
        assert!(targets.iter().all(|&hex| !region.land.terrain(hex).is_water()), "{}", adventure.seed);
        assert!(targets.len() * 5 > region.places.len() * 2, "{}: {}", adventure.seed, targets.len());
    }
}

#[test]
fn a_month_has_foul_days_and_fair() {
    for (adventure, Region { weather, .. }) in samples() {
        assert_eq!(weather.days.len(), 30);
        assert!(weather.days.iter().all(|day| (2..=12).contains(&day.wind)));
        assert!(
            weather.days.iter().any(|day| day.wind >= 9) && weather.days.iter().any(|day| day.wind <= 6),
            "{}",
            adventure.seed
        );
    }
}

#[test]
fn the_prose_is_clean() {
    for (_, region) in samples() {
        let printed = |text: &crate::model::Text| {
            let words = text
                .0
                .iter()
                .map(|span| Some(crate::model::Text(vec![span.clone()]).words()).filter(|words| !words.is_empty()));
            words.map(|words| words.unwrap_or_else(|| "0101".into())).collect::<String>()
        };
        let names = region.places.iter().map(|place| place.name.clone());
        for text in region.texts().map(printed).chain(names) {
            assert_eq!(slip(&text), None, "{text}");
        }
        assert!(region.meetings().filter_map(Meeting::band).all(|band| !band.errand.is_empty()));
    }
}
