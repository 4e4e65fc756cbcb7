//! The finished land as the later stages read it: what is true of each hex, and what can live there.

use std::collections::BTreeMap;

use super::Nature;
use crate::content::{Content, Context, Facts, Grade, Ruleset, fact};
use crate::generate::bestiary::Species;
use crate::generate::budget::Budget;
use crate::generate::prose::{Writer, WritingScope};
use crate::geometry::Hex;
use crate::geometry::hex::HexMap;
use crate::model::region::{Land, Links};
use crate::model::{Adventure, Settlement, Terrain, Text};

pub struct Country<'a, 'c> {
    pub adventure: &'a Adventure,
    pub nature: Nature<'c>,
    pub land: &'a Land,
    pub links: HexMap<Links>,
    pub settlements: &'a [Settlement],
    /// The steps to the nearest settlement.
    pub remoteness: HexMap<u32>,
    /// The creatures that can bear the climate.
    fauna: BTreeMap<&'c str, Species<'c>>,
    rules: &'c Ruleset,
}

pub fn context(facts: Facts) -> Context<'static> {
    Context::new(facts, "")
}

/// One of the texts of `[region.text]`.
pub fn say<'c>(name: &str, scope: &mut WritingScope<'c>, writer: &mut Writer<'c>) -> Text {
    writer.content.region.text.get(name).map(|prose| writer.say(prose, scope)).unwrap_or_default()
}

impl<'a, 'c> Country<'a, 'c> {
    pub fn new(
        adventure: &'a Adventure,
        nature: Nature<'c>,
        land: &'a Land,
        settlements: &'a [Settlement],
        content: &'c Content,
    ) -> Self {
        let rules = content.ruleset(&adventure.settings.system).unwrap_or(&content.rulesets[0]);
        let mut fauna: BTreeMap<_, _> =
            content.creatures_in(rules).map(|creature| (creature.row.id.as_str(), Species::living(creature))).collect();
        nature.climate.lacks.iter().for_each(|id| _ = fauna.remove(id.as_str()));
        let steps = land.tiles.routes(settlements.iter().map(|town| town.hex), |_, _| Some(1));
        let remoteness = land.tiles.with(|hex| steps.cost(hex).unwrap_or(0));
        Self { adventure, nature, land, links: land.links(), settlements, remoteness, fauna, rules }
    }

    pub fn home(&self) -> Hex {
        self.settlements[0].hex
    }

    pub fn nearest_town(&self, hex: Hex) -> Hex {
        self.settlements.iter().map(|town| town.hex).min_by_key(|town| town.distance(hex)).unwrap_or(hex)
    }

    pub fn species(&self, id: &str) -> Option<Species<'c>> {
        self.fauna.get(id).copied()
    }

    pub fn facts(&self, hex: Hex) -> Facts {
        let (land, links) = (self.land, &self.links[hex]);
        let is_coast = land.borders(hex, Terrain::Sea);
        land.terrain(hex).fact()
            | self.nature.settings.climate.fact()
            | fact!("river").when(links.river.is_some())
            | fact!("road").when(links.best_way().is_some())
            | fact!("coast").when(is_coast)
            | fact!("shore").when(is_coast || land.borders(hex, Terrain::Lake))
    }

    /// Whether it is out of reach of any settlement's fields and watch.
    pub fn is_lawless(&self, hex: Hex) -> bool {
        self.remoteness[hex] > 1 && self.land.terrain(hex) != Terrain::Farmland
    }

    /// The level at which tables are read in a hex.
    pub fn danger(&self, hex: Hex) -> u32 {
        self.adventure.settings.danger_at(hex.distance(self.home()))
    }

    /// For a fight at a site, where the system has a budget.
    pub fn budget_in(&self, hex: Hex) -> Option<Budget<'c>> {
        Budget::of(self.rules, self.adventure.settings.matched_size(), self.danger(hex))
    }

    /// For whatever is met on the way, which may be at the very start.
    pub fn budget_abroad(&self) -> Option<Budget<'c>> {
        self.budget_in(self.home())
    }

    /// The strength of a party of the level that a hex is meant for.
    pub fn party_strength(&self, hex: Hex) -> f64 {
        f64::from(self.adventure.settings.matched_size().max(3)) * self.rules.strength_for(Grade::Low, self.danger(hex))
    }
}
