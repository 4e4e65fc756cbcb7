//! Rows for the region, whose format is described in `docs/contributing/world.md`.

mod landmark;
mod site;
mod site_type;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use landmark::Landmark;
pub use site::*;
pub use site_type::*;

use super::row_texts::RowTexts;
use super::{Facts, Needs, Prose, Rows, RuleNote};

/// A terrain's name, as its fact.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct Ground(pub Facts);

impl TryFrom<String> for Ground {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Facts::parse(&format!("terrain:{name}")).map(Self)
    }
}

/// What it is like to cross a terrain. The chances are in six.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Going {
    /// The miles of a day's march that a hex uses up.
    pub cost: u32,
    pub lost: u32,
    pub encounter: u32,
    pub forage: u32,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TerrainRow {
    pub id: Ground,
    pub going: Going,
    /// How hard it is to lay a road through.
    pub roadwork: u32,
    /// The id of its encounter zone.
    pub zone: String,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ClimateRow {
    pub needs: Needs,
    /// The lowlands' terrains from the driest to the wettest, each with its share.
    pub belts: Vec<(Ground, u32)>,
    pub swamp_percent: u32,
    /// Hexes of land to each lake, and to each hex of river.
    pub land_per_lake: u32,
    pub land_per_river: u32,
    /// Creatures that do not live here.
    pub lacks: Vec<String>,
    /// The times of year in which an adventure may start.
    pub seasons: Vec<String>,
}

/// A column of the wilderness encounter tables: a list for each face of its die.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ZoneRow {
    pub id: String,
    pub name: String,
    pub lists: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ClassRow {
    pub culture: String,
    pub weight: u32,
    /// The creatures that stand for it, from the weakest.
    pub ranks: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct WeatherRow {
    pub name: String,
    #[serde(default)]
    pub needs: Needs,
    /// From 0, settled, to 4, a storm. One day's is near the last's.
    pub foulness: u32,
    pub effect: Option<String>,
}

/// A table that is printed as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Chart {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// Rules that are copied into the book.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Procedure {
    pub id: String,
    pub notes: Vec<RuleNote>,
    pub charts: Vec<Chart>,
}

/// Something found in the wilds that tells the way to the dungeon in words.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ClueRow {
    pub text: Prose,
    pub handout: Prose,
}

/// The entry of an encounter list that stands for one of the region's NPC parties.
pub const PARTY: &str = "party";

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Tables {
    pub terrain: Vec<TerrainRow>,
    pub climate: Vec<ClimateRow>,
    pub site: Rows<SiteRow>,
    pub clue: Vec<ClueRow>,
    /// How often each type of site fills a free hex.
    pub odds: BTreeMap<SiteType, u32>,
    pub zone: Vec<ZoneRow>,
    pub list: BTreeMap<String, Vec<String>>,
    pub class: Vec<ClassRow>,
    pub weather: Vec<WeatherRow>,
    pub procedure: Vec<Procedure>,
    /// Texts that the generator gives placeholders of their own.
    pub text: BTreeMap<String, Prose>,
}

impl Tables {
    pub(super) fn add(&mut self, mut other: Self) {
        self.terrain.extend(other.terrain);
        self.climate.extend(other.climate);
        self.site.append(&mut other.site);
        self.clue.extend(other.clue);
        self.odds.extend(other.odds);
        self.zone.extend(other.zone);
        other.list.into_iter().for_each(|(name, ids)| self.list.entry(name).or_default().extend(ids));
        self.class.extend(other.class);
        self.weather.extend(other.weather);
        self.procedure.extend(other.procedure);
        self.text.extend(other.text);
    }

    pub(super) fn row_texts(&self) -> Vec<RowTexts<'_>> {
        let texts = RowTexts::new(self.text.values()).own(&["there", "leader", "port"]);
        let clues = self.clue.iter().map(|row| RowTexts::new([&row.text, &row.handout]).own(&["way"]));
        self.site.iter().map(SiteRow::texts).chain(clues).chain([texts]).collect()
    }

    /// The rows of other tables that these name, as a kind such as `creature` and an id.
    pub(super) fn wanted(&self) -> Vec<(&'static str, &str)> {
        let residents = self.site.iter().flat_map(|row| row.folk.iter().chain(&row.leader));
        let creatures = residents
            .chain(self.list.values().flatten())
            .chain(self.class.iter().flat_map(|row| &row.ranks))
            .chain(self.climate.iter().flat_map(|row| &row.lacks))
            .filter(|id| *id != PARTY && *id != SAME);
        let cultures = self.site.iter().flat_map(|row| &row.culture).chain(self.class.iter().map(|row| &row.culture));
        creatures.map(|id| ("creature", id.as_str())).chain(cultures.map(|id| ("culture", id.as_str()))).collect()
    }
}
