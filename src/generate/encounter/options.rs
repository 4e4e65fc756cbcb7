//! What a caller can ask of a batch of encounters.

use std::collections::BTreeMap;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::content::english::{in_figures, in_words};
use crate::content::pack::Packs;
use crate::content::{Content, Cut, PlanRow};
use crate::error::Error;
use crate::generate::Options;
use crate::model::encounter::Setting;
use crate::model::{Difficulty, Tone, Units, Wealth};
use crate::seed::Seed;

/// The highest number that a map of a batch may have.
pub const MOST_ENCOUNTERS: u32 = 100_000;
const SIDES: std::ops::RangeInclusive<u32> = 10..=100;

/// Decides what the maps of a batch show. Start from [`EncounterOptions::new`] and set the fields that you want.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EncounterOptions {
    /// Any text of up to 500 characters.
    pub seed: String,
    /// The settings to take turns among. Empty means all of them.
    pub terrain: Vec<Setting>,
    /// The one plan to make every map from, such as `tavern/coaching-inn`. It overrides `terrain`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan: Option<String>,
    /// Columns and rows of 5 ft squares, each from 10 to 100.
    pub size: (u32, u32),
    /// The rule system: `bx`, `dtg`, `5e`, or one from the packs.
    pub system: String,
    /// From 1 to 20.
    pub party_level: u32,
    /// From 1 to 12.
    pub party_size: u32,
    /// How much the texts joke.
    #[serde(default)]
    pub tone: Tone,
    /// Topics, such as `spiders`, or any other words, to keep out of every text and picture.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<String>,
    /// How hard the fights are.
    #[serde(default)]
    pub fights: Difficulty,
    /// How rich the treasure is.
    #[serde(default)]
    pub treasure: Wealth,
    /// Feet or metres.
    #[serde(default)]
    pub units: Units,
    /// Your own tables. A batch keeps a copy.
    #[serde(default, skip_serializing_if = "Packs::is_empty")]
    pub packs: Packs,
    /// How often each map has been rerolled, by its number. A batch remembers it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) rerolls: BTreeMap<u32, u32>,
}

impl EncounterOptions {
    /// Maps of 30 × 20 squares in every setting, for four first-level B/X characters.
    pub fn new(seed: impl Into<String>) -> Self {
        let Options { seed, system, party_level, party_size, tone, without, fights, treasure, units, packs, .. } =
            Options::new(seed);
        Self {
            seed,
            terrain: Vec::new(),
            plan: None,
            size: (30, 20),
            system,
            party_level,
            party_size,
            tone,
            without,
            fights,
            treasure,
            units,
            packs,
            rerolls: BTreeMap::new(),
        }
    }

    pub(crate) fn check(&self, numbers: &std::ops::RangeInclusive<u32>) -> Result<(), Error> {
        if *numbers.start() == 0 || *numbers.end() > MOST_ENCOUNTERS || numbers.is_empty() {
            return Err(Error::usage(
                format!("maps are numbered from 1 to {}", in_figures(MOST_ENCOUNTERS)),
                "give a --count and a --first of at least 1 that end within that limit",
            ));
        }
        let (columns, rows) = self.size;
        if !SIDES.contains(&columns) || !SIDES.contains(&rows) {
            let hint = "give --size from 10x10 to 100x100";
            return Err(Error::usage(format!("{columns}x{rows} is out of range for size"), hint));
        }
        let Self { system, party_level, party_size, tone, packs, .. } = self.clone();
        Options { system, party_level, party_size, tone, packs, ..Options::new(&self.seed) }.settings()?;
        self.packs.feed(&self.cut()?, |content| self.plans_of(*numbers.start(), content).map(drop))
    }

    pub(crate) fn shunned(&self) -> Result<Vec<String>, Error> {
        crate::generate::wishes::shunned(&self.without)
    }

    pub(super) fn cut(&self) -> Result<Cut, Error> {
        Ok(self.tone.cut(&self.shunned()?))
    }

    /// The same maps, with the options written one way.
    pub(crate) fn normalised(&self) -> Self {
        Self {
            terrain: self.settings(),
            system: self.system_id(),
            without: self.shunned().unwrap_or_default(),
            ..self.clone()
        }
    }

    pub(crate) fn rerolls_of(&self, number: u32) -> u32 {
        self.rerolls.get(&number).copied().unwrap_or(0)
    }

    pub(super) fn system_id(&self) -> String {
        self.system.trim().to_lowercase()
    }

    fn settings(&self) -> Vec<Setting> {
        let of_plan = self.plan.as_ref().and_then(|id| Setting::from_str(id.split('/').next()?, false).ok());
        let is_listed = |setting: &Setting| self.terrain.is_empty() || self.terrain.contains(setting);
        let is_wanted = |setting: &Setting| of_plan.map_or_else(|| is_listed(setting), |only| only == *setting);
        Setting::value_variants().iter().copied().filter(is_wanted).collect()
    }

    /// The settings are dealt in shuffled rounds, so a batch has its share of each.
    pub(crate) fn setting_of(&self, number: u32) -> Setting {
        let settings = self.settings();
        let (round, turn) = ((number - 1) as usize / settings.len(), (number - 1) as usize % settings.len());
        Seed::new(&self.seed).stream(format_args!("encounter/settings/{round}")).shuffled(settings)[turn]
    }

    /// A setting's plans are dealt in rounds too, so that none comes twice before all have come once.
    /// The map's own is first, and those that could stand in for it follow.
    pub(super) fn plans_of<'c>(&self, number: u32, content: &'c Content) -> Result<Vec<&'c PlanRow>, Error> {
        let setting = self.setting_of(number).id();
        let mut plans = content.plans_of(&setting);
        if let Some(id) = &self.plan {
            return plans.iter().copied().find(|plan| plan.id == *id).map(|plan| vec![plan]).ok_or_else(|| {
                let ids = Vec::from_iter(plans.iter().map(|plan| plan.id.as_str())).join(", ");
                Error::usage(format!("there is no plan {id:?}"), format!("give a setting and a name, such as {ids}"))
            });
        }
        if plans.is_empty() {
            return Err(Error::generation(format!("the tables have no plan of a {setting}")));
        }
        let met = (number - 1) as usize / self.settings().len();
        let (round, turn) = (met / plans.len(), met % plans.len());
        Seed::new(&self.seed).stream(format_args!("encounter/{setting}/{round}")).shuffle(&mut plans);
        let turn = (turn + self.rerolls_of(number) as usize % plans.len()) % plans.len();
        plans.rotate_left(turn);
        Ok(plans)
    }

    pub(super) fn party(&self, system: &str) -> String {
        let characters = if self.party_size == 1 { "character" } else { "characters" };
        format!("{} {system} {characters} of level {}", in_words(self.party_size), self.party_level)
    }
}
