//! Rows for the region, whose format is described in `docs/wilderness.md`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::validate::RowTexts;
use super::{Facts, Needs, Prose, RuleNote, Vars};
use crate::dice::Dice;

/// A terrain's name, as its fact.
#[derive(Clone, Copy, Debug, Deserialize)]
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
#[serde(deny_unknown_fields)]
pub struct Going {
    /// The miles of a day's march that a hex uses up.
    pub cost: u32,
    pub lost: u32,
    pub encounter: u32,
    pub forage: u32,
}

#[derive(Debug, Deserialize)]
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SiteType {
    Entrance,
    Castle,
    Hold,
    Clan,
    Monster,
    Curse,
    Legend,
    Cache,
    Lair,
    Camp,
    Ruin,
    Shrine,
    Dwelling,
    Hazard,
    Resource,
    Wonder,
}

impl SiteType {
    pub fn holds_territory(self) -> bool {
        matches!(self, Self::Castle | Self::Hold | Self::Clan | Self::Monster | Self::Curse)
    }

    /// Whether the rest of the region is built round it, so that a reroll keeps its type.
    pub fn is_fixed(self) -> bool {
        self <= Self::Cache
    }

    /// Whether its creatures roam, and so have a row on an encounter table.
    pub fn roams(self) -> bool {
        self.holds_territory() || matches!(self, Self::Lair | Self::Camp)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SiteRow {
    pub id: String,
    #[serde(rename = "type")]
    pub site_type: SiteType,
    #[serde(default)]
    pub needs: Needs,
    /// For an entrance: the ids of those that it suits.
    #[serde(default)]
    pub entrances: Vec<String>,
    /// The kind of map that it may be given.
    pub map: Option<String>,
    #[serde(default)]
    pub vars: Vars,
    pub name: Prose,
    /// Whose names its people bear, if not their kind's.
    pub culture: Option<String>,
    /// One of these creatures lives here.
    #[serde(default)]
    pub folk: Vec<String>,
    /// Without it, their number suits the party.
    pub number: Option<Dice>,
    /// A creature's id, or `same` for the biggest of the folk.
    pub leader: Option<String>,
    pub look: Prose,
    /// One for each bold phrase of the look.
    pub details: Vec<Prose>,
    /// Where its treasure is.
    pub hoard: Option<Prose>,
    /// What holds throughout its territory.
    pub domain: Option<Prose>,
    /// How it points at another place.
    pub lead: Prose,
    /// What a place that points here tells of it.
    pub hint: Prose,
}

/// A column of the wilderness encounter tables: a list for each face of its die.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZoneRow {
    pub id: String,
    pub name: String,
    pub lists: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassRow {
    pub name: String,
    pub culture: String,
    pub weight: u32,
    /// The creatures that stand for it, from the weakest.
    pub ranks: Vec<String>,
}

#[derive(Debug, Deserialize)]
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
#[serde(deny_unknown_fields)]
pub struct Chart {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// Rules that are copied into the book.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Procedure {
    pub id: String,
    pub notes: Vec<RuleNote>,
    pub charts: Vec<Chart>,
}

/// The entry of an encounter list that stands for one of the region's NPC parties.
pub const PARTY: &str = "party";
/// A `leader` who is of the same kind as the folk.
pub const SAME: &str = "same";

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tables {
    pub terrain: Vec<TerrainRow>,
    pub climate: Vec<ClimateRow>,
    pub site: Vec<SiteRow>,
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
    pub(super) fn add(&mut self, other: Self) {
        self.terrain.extend(other.terrain);
        self.climate.extend(other.climate);
        self.site.extend(other.site);
        self.odds.extend(other.odds);
        self.zone.extend(other.zone);
        other.list.into_iter().for_each(|(name, ids)| self.list.entry(name).or_default().extend(ids));
        self.class.extend(other.class);
        self.weather.extend(other.weather);
        self.procedure.extend(other.procedure);
        self.text.extend(other.text);
    }

    pub(super) fn row_texts(&self) -> Vec<RowTexts<'_>> {
        let sites = self.site.iter().map(|row| {
            let fields = [&row.name, &row.look, &row.lead, &row.hint].into_iter().chain(&row.details);
            let own: &[&str] = match (row.site_type, row.folk.is_empty(), row.leader.is_some()) {
                (SiteType::Legend, ..) => &["there", "tract", "tail", "miles", "way"],
                (_, true, _) => &["there"],
                (_, false, false) => &["there", "who", "some"],
                (_, false, true) => &["there", "who", "some", "leader"],
            };
            RowTexts::new(fields.chain(&row.hoard).chain(&row.domain)).vars(&row.vars).needs(&row.needs).own(own)
        });
        sites.chain([RowTexts::new(self.text.values()).own(&["there", "leader", "port"])]).collect()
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
