//! Writes a keyed hex: its name, what is seen, who lives there, and what they have.

use std::collections::BTreeSet;

use super::country::{Country, context};
use super::leads::{Web, hand_out_maps};
use super::names::{slug, unique};
use super::residents;
use super::residents::HexCasting;
use super::siting::far_end;
use crate::content::english::{BOLD, capitalised, in_words};
use crate::content::{Habit, at_level};
use crate::generate::bestiary::Species;
use crate::generate::loot;
use crate::generate::prose::{Writer, WritingScope};
use crate::model::region::{Detail, HexPlace, Landmark, MILES_PER_HEX, SiteType};
use crate::model::{Group, Ref, Text, text};

/// A hoard's worth for each Hit Die that guards it, at the least.
const GP_PER_HIT_DIE: f64 = 35.0;
const MAGIC_PERCENT: u32 = 35;

pub fn write_all<'c>(country: &Country<'_, 'c>, castings: &[HexCasting<'c>], writer: &mut Writer<'c>) -> Vec<HexPlace> {
    let mut web = Web::new(country, castings.iter().map(|casting| (casting.hex, casting.row.site_type)));
    let mut ids: BTreeSet<String> = country.settlements.iter().map(|town| town.id.clone()).collect();
    let mut places: Vec<HexPlace> =
        castings.iter().map(|&casting| write(country, casting, &mut web, &mut ids, writer)).collect();
    hand_out_maps(&mut places, country, writer);
    places
}

/// `ids` are those in use, to which the site's is added.
pub fn write<'c>(
    country: &Country<'_, 'c>,
    casting: HexCasting<'c>,
    web: &mut Web,
    ids: &mut BTreeSet<String>,
    writer: &mut Writer<'c>,
) -> HexPlace {
    let HexCasting { hex, row, folk, is_mapped } = casting;
    writer.danger = country.danger(hex);
    writer.culture = row.culture.as_deref().or(folk.map(Species::culture)).unwrap_or("common");
    let scope = &mut WritingScope::new(context(country.facts(hex))).for_row(&row.vars);
    let groups = folk.map(|species| muster(country, casting, species, scope, writer)).unwrap_or_default();
    set_scene(country, casting, scope, writer);

    let name = match row.site_type {
        SiteType::Entrance => country.adventure.story.dungeon.clone(),
        _ => unique(writer, |writer| writer.say(&row.name, scope).words()),
    };
    let id = Some(slug(&name)).filter(|id| !ids.contains(id)).unwrap_or_else(|| format!("{}-{hex}", slug(&name)));
    ids.insert(id.clone());
    let look = writer.say(&row.look, scope).capitalised();
    let is_folk = |phrase: &str| folk.is_some_and(|species| [1, 2].iter().any(|&count| species.noun(count) == phrase));
    let details = look.bold_phrases().zip(&row.details).map(|(phrase, detail)| Detail {
        label: capitalised(phrase),
        text: writer.say(detail, scope),
        is_folk: is_folk(phrase),
    });
    HexPlace {
        details: details.collect(),
        treasure: treasure(country, casting, &groups, scope, writer),
        domain: row.domain.as_ref().map(|domain| writer.say(domain, scope)).unwrap_or_default(),
        leads: vec![web.lead(hex, Some((row.points, &row.lead)), scope, writer)],
        known: match row.site_type {
            SiteType::Castle | SiteType::Hold | SiteType::Legend => country.land.tiles[hex].known,
            SiteType::Shrine | SiteType::Dwelling | SiteType::Ruin => !country.is_lawless(hex),
            _ => false,
        },
        map: row.map.filter(|_| is_mapped),
        landmark: Some(match row.site_type {
            SiteType::Entrance => Landmark::of_entrance(&country.adventure.story.entrance),
            _ => row.landmark.unwrap_or(Landmark::usual(row.site_type, row.map)),
        }),
        kind: row.id.clone(),
        site_type: row.site_type,
        id,
        name,
        hex,
        look,
        groups,
    }
}

/// Rolls the folk and their leader, and makes the scope speak of them.
fn muster<'c>(
    country: &Country<'_, 'c>,
    casting: HexCasting<'c>,
    species: Species<'c>,
    scope: &mut WritingScope<'c>,
    writer: &mut Writer<'c>,
) -> Vec<Group> {
    let chief = residents::chief(country, casting, species, writer.content);
    let leader = casting.row.leader.as_ref().map(|_| chief.unwrap_or(species));
    let count = residents::number(country, casting, species, leader, writer);
    // The map's key has the rest somewhere else.
    let shown = if casting.is_mapped { crate::generate::site::in_sight(count) } else { count };
    let (number, noun) = species.counted(shown as usize);
    species.introduce(count as usize, scope);
    scope.set("who", format!("{number} {BOLD}{noun}{BOLD}"));
    let mut groups = vec![species.roll_group(count, writer)];
    if let Some(kind) = leader {
        let (mut leader, most) = (kind.roll_group(1, writer), kind.most_hit_points(writer.rules));
        leader.hp = vec![if chief.is_some() { leader.hp[0].max(most / 2) } else { most }];
        let name = writer.name(writer.culture, false);
        scope.set("leader", name.clone());
        groups.insert(0, Group { name: Some(name), ..leader });
    }
    groups
}

/// Gives the scope a god, and for a legend the landform that it explains.
fn set_scene<'c>(
    country: &Country,
    HexCasting { hex, row, .. }: HexCasting,
    scope: &mut WritingScope<'c>,
    writer: &mut Writer<'c>,
) {
    let god = writer.rng.choose(&country.adventure.story.pantheon);
    scope.set("deity", god.map_or("a forgotten god", |god| &god.name));
    if let Some(tract) = country.links[hex].tract.filter(|_| row.site_type == SiteType::Legend) {
        let tract = &country.land.tracts[tract];
        let tail = far_end(tract, hex);
        scope.set("tract", tract.name.clone());
        scope.link("tail", Ref::Hex(tail));
        scope.set("miles", in_words(hex.distance(tail).max(1) * MILES_PER_HEX));
        scope.set("way", hex.bearing(tail));
    }
}

/// With where it lies, unless the site's own map will settle that.
fn treasure<'c>(
    country: &Country<'_, 'c>,
    HexCasting { row, folk, is_mapped, .. }: HexCasting<'c>,
    groups: &[Group],
    scope: &mut WritingScope<'c>,
    writer: &mut Writer<'c>,
) -> Text {
    let Some(hiding) = &row.hoard else { return Text::default() };
    let strength =
        |group: &Group| Some(country.species(&group.creature)?.strength(writer.rules) * group.hp.len() as f64);
    let guarded = writer.rules.in_levels(groups.iter().filter_map(strength).sum(), writer.danger)
        * GP_PER_HIT_DIE
        * (1.0 + f64::from(writer.danger) / 4.0);
    let level = writer.danger.min(country.adventure.settings.party_level + 2);
    let share = f64::from(*at_level(&writer.rules.treasure.per_character, level));
    let least = share * if row.site_type == SiteType::Cache { 1.0 } else { 0.12 };
    let gp = country.adventure.settings.wishes.treasure.of((guarded.max(least) * writer.rng.real(0.8, 1.5)) as u32);
    let keeps_hoard = folk.is_none_or(|species| species.creature.row.treasure == Habit::Hoard) || row.leader.is_some();
    let mut loot = loot::hoard(writer, scope, if keeps_hoard { Habit::Hoard } else { Habit::Bones }, gp);
    if row.site_type.is_fixed() || is_mapped || writer.rng.percent(MAGIC_PERCENT) {
        loot.add_item(writer, scope);
    }
    if is_mapped { loot.into_text() } else { text![writer.say(hiding, scope), ": ", loot.into_text()] }
}
