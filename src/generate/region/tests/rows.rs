//! The region's tables themselves.

use std::collections::BTreeSet;

use super::super::country::context;
use super::*;
use crate::content::region::{SiteRow, SiteType};
use crate::content::{Content, Facts, Pronoun, fact};
use crate::generate::new_writer;
use crate::generate::prose::{Deck, WritingScope};
use crate::model::{Ref, Terrain};
use crate::seed::Stream;

fn content() -> &'static Content {
    Content::builtin().unwrap()
}

/// The facts of every hex that can be made.
fn possible_hexes() -> Vec<(Climate, Terrain, Facts)> {
    let mut hexes = Vec::new();
    for climate in CLIMATES {
        let row = content().region.climate.iter().find(|row| row.needs.hold(context(climate.fact()))).unwrap();
        let grows = |terrain: &Terrain| match terrain {
            Terrain::Swamp => row.swamp_percent > 0,
            Terrain::Woods | Terrain::Jungle | Terrain::Desert | Terrain::Barrens => {
                row.belts.iter().any(|(belt, _)| belt.0 == terrain.fact())
            }
            _ => true,
        };
        let ways = [Facts::NONE, fact!("river"), fact!("road"), fact!("shore"), fact!("shore", "coast")];
        for terrain in Terrain::ALL.into_iter().filter(grows) {
            hexes.extend(ways.map(|way| (climate, terrain, climate.fact() | terrain.fact() | way)));
        }
    }
    hexes
}

#[test]
fn there_are_kinds_enough_and_each_has_somewhere_to_be() {
    let (rows, hexes) = (&content().region.site, possible_hexes());
    assert!(rows.len() >= 80 && BTreeSet::from_iter(rows.iter().map(|row| &row.id)).len() == rows.len());
    let fits = |row: &SiteRow, &(_, terrain, facts): &(Climate, Terrain, Facts)| {
        row.afloat == terrain.is_water() && row.needs.hold(context(facts))
    };
    for row in rows.iter() {
        assert!(hexes.iter().any(|hex| fits(row, hex)), "{}", row.id);
    }
    // So that any hex can be rerolled, whatever the party's level.
    for hex in &hexes {
        assert!(rows.iter().any(|row| fits(row, hex) && row.folk.is_empty() && !row.site_type.is_fixed()), "{hex:?}");
    }
}

#[test]
fn every_site_has_a_bullet_for_each_bold_thing() {
    let mut writer = new_writer(content(), "bx", Deck::default(), Stream::from_number(0)).unwrap();
    for row in content().region.site.iter() {
        let scope = &mut WritingScope::default().for_row(&row.vars);
        scope.speak_of("the orcs".into(), 2, Pronoun::It, Facts::NONE);
        scope.set("who", "two **orcs**");
        scope.link("there", Ref::Lair);
        for look in row.look.templates() {
            let look = writer.expand(look, scope);
            assert_eq!(look.bold_phrases().count(), row.details.len(), "{}", row.id);
            assert_eq!(look.bold_phrases().any(|bold| bold == "orcs"), !row.folk.is_empty(), "{}", row.id);
        }
        assert!(row.lead.templates().iter().all(|lead| lead.placeholders().contains(&"there")), "{}", row.id);
        assert_eq!(row.domain.is_some(), row.site_type.holds_territory(), "{}", row.id);
        assert!(row.map.is_none() || (!row.folk.is_empty() && row.hoard.is_some()), "{}", row.id);
        assert!(row.site_type != SiteType::Camp || row.leader.is_some(), "{}", row.id);
    }
}

#[test]
fn every_zone_has_its_lists_and_every_line_can_come_up() {
    let (content, hexes) = (content(), possible_hexes());
    let tables = &content.region;
    assert!(tables.terrain.iter().all(|row| tables.zone.iter().any(|zone| zone.id == row.zone)));
    let used = BTreeSet::from_iter(tables.zone.iter().flat_map(|zone| &zone.lists));
    assert_eq!(used, tables.list.keys().collect());
    let met = BTreeSet::from_iter(tables.list.values().flatten().chain(tables.site.iter().flat_map(|row| &row.folk)));
    let bands = met
        .iter()
        .filter_map(|id| content.creature(id))
        .flat_map(|creature| [fact!("alone"), fact!("group")].map(|number| creature.facts | number));
    let bands: Vec<Facts> = bands.collect();
    for line in content.tables.iter().filter(|(name, _)| name.starts_with("region.")).flat_map(|(_, lines)| lines) {
        let can_hold = hexes.iter().any(|&(.., hex)| bands.iter().any(|&band| line.needs.hold(context(hex | band))));
        assert!(can_hold, "{:?}", line.text.pieces());
    }
}
