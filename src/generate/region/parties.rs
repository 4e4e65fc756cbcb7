//! Other adventurers, rolled beforehand as the Expert rules advise.

use super::country::{Country, context, say};
use super::names::from_table;
use crate::content::Facts;
use crate::content::region::ClassRow;
use crate::dice::Dice;
use crate::generate::bestiary::Species;
use crate::generate::budget::Budget;
use crate::generate::loot::Loot;
use crate::generate::prose::{Writer, WritingScope};
use crate::model::region::{Aim, HexPlace, RivalParty};
use crate::model::{Group, Ref, text};

const MEMBERS: Dice = Dice::new(1, 6, 3);
const MOUNTED_PERCENT: u32 = 75;
/// The levels between one rank of a class and the next.
const LEVELS_PER_RANK: u32 = 4;

/// Novices, a seasoned band and, in all but a small region, a famous one.
pub fn roll<'c>(country: &Country<'_, 'c>, places: &[HexPlace], writer: &mut Writer<'c>) -> Vec<RivalParty> {
    let count = if places.len() < 20 { 2 } else { 3 };
    let sights: Vec<&HexPlace> = places.iter().filter(|place| Aim::Old.suits(place.site_type)).collect();
    let party = |grade: u32| {
        writer.danger = country.adventure.settings.party_level + grade * 3;
        let home = country.settlements[grade as usize % country.settlements.len()].hex;
        let members = members(country, writer);
        let scope = &mut WritingScope::new(context(country.facts(home)));
        let near = sights.iter().map(|place| (place.hex.distance(home) + writer.rng.range(0, 6) as u32, place.hex));
        scope.link("there", Ref::Site(near.min().map_or(home, |(_, hex)| hex)));
        scope.set("leader", members.first().and_then(|leader| leader.name.clone()).unwrap_or_default());
        let alignment = writer.rng.weighted([("Lawful", 3), ("Neutral", 2), ("Chaotic", 1)]).unwrap_or_default();
        let pace = if writer.rng.percent(MOUNTED_PERCENT) { "mounted" } else { "on foot" };
        let mut about = text![format!("{alignment}, {pace}, lodging at "), Ref::Town(home), "."];
        ["party.manner", "party.goal"].into_iter().for_each(|part| about.push_sentence(say(part, scope, writer)));
        let mut gear = Loot::default();
        (0..=grade).for_each(|_| gear.add_item(writer, scope));
        RivalParty {
            name: from_table("region.name.party", Facts::NONE, writer),
            home,
            about,
            members,
            gear: gear.into_text(),
        }
    };
    (0..count).map(party).collect()
}

/// In the order of the classes' table, which is their marching order. The first leads, and may be a rank higher.
fn members<'c>(country: &Country<'_, 'c>, writer: &mut Writer<'c>) -> Vec<Group> {
    let classes = &writer.content.region.class;
    // A class whose ranks stop short has no place in a band that has outgrown it.
    let needed =
        (writer.danger / LEVELS_PER_RANK).min(classes.iter().map(|row| row.ranks.len() as u32).max().unwrap_or(1) - 1);
    let odds =
        || classes.iter().enumerate().map(|(i, row)| (i, row.weight * u32::from(row.ranks.len() as u32 > needed)));
    let count = MEMBERS.roll(&mut writer.rng);
    let mut rolled: Vec<usize> = (0..count).filter_map(|_| writer.rng.weighted(odds())).collect();
    rolled.sort();
    // Under a budget the leader has two shares of it, and each of the rest has one.
    let budget = country.budget_abroad();
    let mut left = budget.map_or(f64::MAX, Budget::most);
    let share = left / f64::from(count + 1);
    let member = |(i, class): (usize, &'c ClassRow)| {
        let level = writer.danger + if i == 0 { 2 } else { writer.rng.range(0, 1) as u32 };
        let reached =
            class.ranks.iter().take(1 + (level / LEVELS_PER_RANK) as usize).filter_map(|id| country.species(id));
        let cost = |species: Species| budget.map_or(0.0, |budget| budget.cost(species, 1));
        let most = if i == 0 { 2.0 * share } else { share };
        let species = reached.reduce(|lower, higher| if cost(higher) <= most { higher } else { lower })?;
        if i > 0 && cost(species) > left {
            return None;
        }
        left -= cost(species);
        let mut member = species.roll_group(1, writer);
        member.hp[0] = member.hp[0].max(species.most_hit_points(writer.rules) / 2);
        Some(Group { name: Some(writer.name(&class.culture, false)), ..member })
    };
    rolled.into_iter().map(|class| &classes[class]).enumerate().filter_map(member).collect()
}
