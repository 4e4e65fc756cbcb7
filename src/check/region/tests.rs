//! Breaks a sound region in each way that is checked, and expects `check` to say so.

use std::sync::LazyLock;

use super::*;
use crate::check::check;
use crate::check::soundness::region::soundness;
use crate::generate::region::tests::adventure;
use crate::geometry::Hex;
use crate::geometry::HexSide;
use crate::model::Adventure;
use crate::model::region::{Aim, HexPlace, Roamers, SiteType};
use crate::model::region::{Meeting, Region};
use crate::model::{Climate, Ref, RegionKind, Terrain, Text};

static SOUND: LazyLock<Adventure> =
    LazyLock::new(|| adventure("broken", RegionKind::Valley, Climate::Temperate, (20, 16)));

type Damage = fn(&mut Region);

const CORNER: Hex = Hex { column: 1, row: 1 };
const OFF_THE_MAP: Hex = Hex { column: 21, row: 1 };

fn site(region: &mut Region, site_type: SiteType) -> &mut HexPlace {
    region.places.iter_mut().find(|place| place.site_type == site_type).unwrap()
}

fn band_from_a_lair(region: &mut Region) -> &mut Roamers {
    let lair = site(region, SiteType::Lair).hex;
    let rows = region.zones.iter_mut().flat_map(|zone| &mut zone.rows);
    rows.filter_map(|row| if let Meeting::Band(band) = row { Some(&mut **band) } else { None })
        .find(|band| band.home == lair)
        .unwrap()
}

fn set_terrain(region: &mut Region, hex: Hex, terrain: Terrain) {
    region.land.tiles[hex].terrain = terrain;
}

/// The invariant, a part of what it should say, and the damage.
const BREAKAGES: &[(&str, &str, Damage)] = &[
    ("terrain", "beside forest", |region| {
        set_terrain(region, CORNER, Terrain::Desert);
        set_terrain(region, CORNER.step(HexSide::South), Terrain::Woods);
    }),
    ("rivers", "no river", |region| region.land.rivers.clear()),
    ("rivers", "gap", |region| _ = region.land.rivers[0].course.remove(1)),
    ("rivers", "shares", |region| region.land.rivers.push(region.land.rivers[0].clone())),
    ("rivers", "open water", |region| set_terrain(region, region.land.rivers[0].course[1].hex, Terrain::Lake)),
    ("rivers", "uphill", |region| region.land.tiles[region.land.rivers[0].course[1].hex].elevation = 99_999),
    ("rivers", "narrows", |region| {
        let course = &mut region.land.rivers[0].course;
        (course[0].width, course[1].width) = (2, 1);
    }),
    ("rivers", "dry land", |region| region.land.rivers[0].course.truncate(1)),
    ("roads", "no road leads", |region| region.land.roads.clear()),
    ("roads", "gap", |region| region.land.roads[0].course.extend([CORNER; 2])),
    ("roads", "open water", |region| set_terrain(region, region.land.roads[0].course[1], Terrain::Lake)),
    ("crossings", "no bridge", |region| region.land.crossings.clear()),
    ("crossings", "no road crosses", |region| region.land.roads.clear()),
    ("home-town", "far from", |region| region.settlements[0].hex = CORNER),
    ("home-town", "neither", |region| {
        (region.land.roads, region.land.rivers) = Default::default();
        region.land.tiles.hexes().for_each(|hex| set_terrain(region, hex, Terrain::Clear));
    }),
    ("dungeon-hex", "0 hexes", |region| site(region, SiteType::Entrance).site_type = SiteType::Ruin),
    ("dungeon-hex", "a day or two", |region| region.goings.0.iter_mut().for_each(|going| going.cost = 99)),
    ("dungeon-hex", "wild country", |region| set_terrain(region, *region.way_in.last().unwrap(), Terrain::Farmland)),
    ("dungeon-hex", "way to it", |region| region.way_in.reverse()),
    ("dungeon-hex", "travel time", |region| region.to_dungeon[0].half_days += 1),
    ("one-use-a-hex", "shares", |region| region.places[1].hex = region.places[0].hex),
    ("one-use-a-hex", "two places", |region| region.places[0].id = region.settlements[0].id.clone()),
    ("enough-sites", "fewer sites", |region| region.places.truncate(30)),
    ("enough-sites", "mapped", |region| region.places.iter_mut().for_each(|place| place.map = None)),
    ("enough-sites", "cursed", |region| site(region, SiteType::Curse).site_type = SiteType::Ruin),
    ("enough-sites", "legend", |region| site(region, SiteType::Legend).site_type = SiteType::Ruin),
    ("enough-sites", "buried", |region| region.places.retain(|place| place.site_type != SiteType::Cache)),
    ("site-entries", "nothing to do", |region| region.places[0].details.clear()),
    ("site-entries", "do not match", |region| region.places[0].details.reverse()),
    ("site-entries", "no word", |region| site(region, SiteType::Lair).details.retain(|detail| !detail.is_folk)),
    ("site-entries", "nobody on it", |region| region.places.iter_mut().for_each(|place| place.groups.clear())),
    ("site-entries", "no treasure", |region| site(region, SiteType::Cache).treasure = Text::default()),
    ("leads", "no other place", |region| region.places[0].leads.clear()),
    ("leads", "not there", |region| site(region, SiteType::Entrance).leads[0].aim = Aim::Dungeon),
    ("leads", "say where", |region| region.places[0].leads[0].text = "somewhere".into()),
    ("leads", "no treasure map", |region| region.places.iter_mut().for_each(|place| place.leads.truncate(1))),
    ("territories", "no seat", |region| region.territories[0].hexes.clear()),
    ("territories", "overlaps", |region| region.territories.push(region.territories[0].clone())),
    ("territories", "open water", |region| set_terrain(region, region.territories[0].seat, Terrain::Sea)),
    ("territories", "no territory", |region| region.territories.clear()),
    ("territories", "no rule", |region| site(region, SiteType::Curse).domain = Text::default()),
    ("encounter-tables", "fit a die", |region| _ = region.zones[0].rows.pop()),
    ("encounter-tables", "do not live", |region| band_from_a_lair(region).group.creature = "behemoth".into()),
    ("encounter-tables", "leaves out", |region| band_from_a_lair(region).home = region.settlements[0].hex),
    ("encounter-tables", "0 zones", |region| _ = region.zones.pop()),
    ("region-references", "Site", |region| region.voyage = Ref::Site(OFF_THE_MAP).into()),
    ("region-references", "Lair", |region| region.voyage = Ref::Lair.into()),
    ("region-references", "snark", |region| region.parties[0].members[0].creature = "snark".into()),
    ("region-references", "abracadabra", |region| region.spells.push("abracadabra".into())),
];

fn damaged(damage: Damage) -> Adventure {
    let mut adventure = SOUND.clone();
    damage(adventure.region.as_mut().unwrap());
    adventure
}

#[test]
fn each_breakage_is_named() {
    assert_eq!(check(&SOUND), []);
    for &(invariant, words, damage) in BREAKAGES {
        let failures = check(&damaged(damage));
        let is_named = failures.iter().any(|failure| failure.invariant == invariant && failure.detail.contains(words));
        assert!(is_named, "{invariant}, {words}: {failures:?}");
    }
    assert!(INVARIANTS.iter().all(|(name, _)| BREAKAGES.iter().any(|(broken, ..)| broken == name)));
}

#[test]
fn a_region_that_cannot_be_read_safely_is_refused() {
    let damages: [(&str, Damage); 9] = [
        ("wrong number", |region| {
            region.land.tiles = crate::geometry::hex::HexMap::new([9, 9], |_| region.land.tiles[CORNER])
        }),
        ("off the map", |region| region.land.roads[0].course.push(OFF_THE_MAP)),
        ("off the map", |region| band_from_a_lair(region).home = OFF_THE_MAP),
        ("no home town", |region| region.settlements.clear()),
        ("width", |region| region.land.rivers[0].course[0].width = 4),
        ("out of order", |region| region.places.reverse()),
        ("file's name", |region| region.places[0].id = "../up".into()),
        ("nowhere", |region| region.zones[0].hexes.clear()),
        ("party", |region| region.zones[0].rows[0] = Meeting::Party(9)),
    ];
    assert_eq!(soundness(&SOUND), Ok(()));
    for (words, damage) in damages {
        assert!(soundness(&damaged(damage)).is_err_and(|fault| fault.contains(words)), "{words}");
    }
}
