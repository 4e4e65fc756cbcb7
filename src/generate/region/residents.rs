//! Which of a site's creatures can live in a hex, how many of them, and who leads them.

use super::country::Country;
use crate::content::Content;
use crate::content::region::{Aim, SAME, SiteRow, SiteType};
use crate::generate::bestiary::Species;
use crate::generate::budget::Budget;
use crate::generate::prose::Writer;
use crate::generate::site::in_sight;
use crate::geometry::Hex;

/// Without a budget, a lair may be this many times as strong as the party that its hex is meant for.
const STRONGEST_LAIR: f64 = 3.5;

/// Castles, holds and dwellings are there to be visited, so they are not cut down to a fight.
fn budget_for<'c>(country: &Country<'_, 'c>, row: &SiteRow, hex: Hex) -> Option<Budget<'c>> {
    country.budget_in(hex).filter(|_| !Aim::Friends.suits(row.site_type))
}

/// A row that gives a number speaks of several.
fn fewest(row: &SiteRow) -> u32 {
    if row.number.is_some_and(|number| number.mean() > 1.0) { 2 } else { 1 }
}

/// A strong party meets up to half as many again as are rolled.
fn most_for(rolled: u32) -> u32 {
    rolled * 3 / 2
}

/// Those that do not overwhelm the hex.
pub fn possible<'c>(country: &Country<'_, 'c>, row: &SiteRow, hex: Hex, writer: &Writer) -> Vec<Species<'c>> {
    let most = country.party_strength(hex) * STRONGEST_LAIR / row.number.map_or(1.0, |number| number.mean());
    let is_power = row.site_type.is_fixed() || matches!(row.site_type, SiteType::Camp | SiteType::Dwelling);
    let abroad = country.budget_abroad().filter(|_| row.site_type.roams());
    let is_bearable = |&species: &Species| match budget_for(country, row, hex) {
        Some(budget) => budget.allows(species, fewest(row) + u32::from(row.leader.is_some())),
        None => is_power || species.strength(writer.rules) <= most,
    };
    let all = row.folk.iter().filter_map(|id| country.species(id));
    all.filter(is_bearable).filter(|&species| abroad.is_none_or(|budget| budget.allows(species, 1))).collect()
}

/// Whether there is a budget, and they can make a fight that is worthy of it.
pub fn are_worthy(country: &Country, row: &SiteRow, hex: Hex, species: Species) -> bool {
    let most = most_for(row.number.map_or(1, |number| number.mean() as u32));
    budget_for(country, row, hex).is_some_and(|budget| budget.is_filled_by(species, most))
}

/// Under a budget, one of the worthy, or else the strongest.
pub fn choose<'c>(country: &Country<'_, 'c>, row: &SiteRow, hex: Hex, writer: &mut Writer<'c>) -> Option<Species<'c>> {
    let mut possible = possible(country, row, hex, writer);
    if let Some(budget) = budget_for(country, row, hex) {
        let strongest = possible.iter().map(|&species| budget.cost(species, 1)).fold(0.0, f64::max);
        possible.retain(|&species| are_worthy(country, row, hex, species) || budget.cost(species, 1) >= strongest);
    }
    writer.rng.choose(&possible).copied()
}

/// A leader who is not of the folk's own kind. One whom the budget cannot bear gives way to a lower rank.
pub fn chief<'c>(
    country: &Country<'_, 'c>,
    casting: HexCasting,
    folk: Species,
    content: &Content,
) -> Option<Species<'c>> {
    let id = casting.row.leader.as_deref().filter(|&id| id != SAME)?;
    let Some(budget) = budget_for(country, casting.row, casting.hex) else { return country.species(id) };
    let ladder = content.region.class.iter().map(|class| &class.ranks).find(|ranks| ranks.iter().any(|it| it == id));
    let lower = ladder.into_iter().flat_map(|ranks| ranks.iter().rev().map(String::as_str).skip_while(|&it| it != id));
    let mut ranks = [id].into_iter().chain(lower).filter_map(|id| country.species(id));
    // Half is left for the folk.
    ranks.find(|&chief| budget.allows(chief, 2) && budget.room_for(folk, budget.cost(chief, 1)) >= fewest(casting.row))
}

/// How many there are beside their `leader`.
pub fn number(
    country: &Country,
    casting: HexCasting,
    folk: Species,
    leader: Option<Species>,
    writer: &mut Writer,
) -> u32 {
    let HexCasting { hex, row, is_mapped, .. } = casting;
    let rolled = row.number.map_or(1, |number| number.roll(&mut writer.rng)).max(1);
    let Some(budget) = budget_for(country, row, hex) else {
        return ((country.party_strength(hex) / folk.strength(writer.rules)) as u32).clamp(rolled, most_for(rolled));
    };
    // A map's key makes one fight of the leader, one of those in sight and one of the rest.
    let spent = leader.filter(|_| !is_mapped).map_or(0.0, |leader| budget.cost(leader, 1));
    let room = budget.room_for(folk, spent);
    let fits = |&count: &u32| room >= if is_mapped { in_sight(count) } else { count };
    (fewest(row)..=most_for(rolled)).rfind(fits).unwrap_or_else(|| fewest(row))
}

/// What a hex is to hold.
#[derive(Clone, Copy)]
pub struct HexCasting<'c> {
    pub hex: Hex,
    pub row: &'c SiteRow,
    pub folk: Option<Species<'c>>,
    pub is_mapped: bool,
}
