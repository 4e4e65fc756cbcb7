//! The tables in `assets/content`, whose format is described in `docs/contributing`.

mod class;
mod creature;
mod cut;
pub mod english;
mod facts;
mod folder;
mod furnishing;
mod grammar;
mod history;
mod index;
mod likeness;
pub mod metres;
mod odds;
pub mod pack;
mod places;
pub mod plan;
mod plot;
mod power;
mod prop;
pub mod region;
mod row_texts;
mod rows;
mod ruleset;
mod sieve;
mod site;
mod story;
pub mod system;
mod template;
mod threads;
mod topics;
pub mod town;
mod treasure;
mod validate;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, OnceLock};

use rayon::prelude::*;
use serde::Deserialize;

pub use class::*;
pub use creature::*;
pub use cut::Cut;
pub(crate) use facts::fact;
pub use facts::{Context, Facts, Needs};
pub use furnishing::*;
pub use grammar::{DEEPEST_NESTING, GUARD, TextPiece, is_joke};
pub use history::*;
pub use likeness::{Emblem, Likeness, Stature};
pub use odds::Odds;
pub use places::*;
pub use plan::{PlanRow, StampRow};
pub use plot::*;
pub use power::*;
pub use prop::*;
#[cfg(test)]
pub use row_texts::RowTexts;
use rows::{Rows, Unread};
pub use ruleset::*;
pub use site::*;
pub use story::*;
pub use system::{ASCENDING_BASE, FigureSet, HitDice, StatsRow};
pub use template::*;
pub use threads::*;
pub use topics::{Shunned, TopicRow};
pub use treasure::*;

/// From `build.rs`: each file's name, and its tables as JSON, less the rows that `folder::split` sets apart.
/// They come whole, and then without their jokes.
static FILES: [&[(&str, &str)]; 2] = include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// Names a folder whose tables take the place of the embedded ones, so that a writer can try them with no build.
const TRIAL: &str = "DELVEWRIGHT_TABLES";

/// The files of the built-in tables.
fn files(is_straight: bool) -> Result<Vec<(&'static str, &'static str)>, String> {
    type Files = Result<folder::Files, String>;
    static ON_TRIAL: LazyLock<Option<Files>> = LazyLock::new(|| {
        std::env::var_os(TRIAL)
            .map(|path| folder::read(path.as_ref(), false).map_err(|fault| format!("{TRIAL}: {fault}")))
    });
    let Some(on_trial) = &*ON_TRIAL else { return Ok(FILES[usize::from(is_straight)].to_vec()) };
    let files = on_trial.as_ref().map(|files| if is_straight { &files.straight } else { &files.whole })?;
    Ok(files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect())
}

/// The files in `rules/<system>/monsters` hold only its blocks, and are read when one of those is first needed.
fn system_of_blocks(file: &str) -> Option<&str> {
    Some(file.strip_prefix("rules/")?.split_once("/monsters/")?.0)
}

/// Declares `Content` with a list for each kind of row, and the merging of files.
macro_rules! content {
    ($($key:literal => $field:ident: $list:ty,)*) => {
        #[derive(Debug, Default, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields)]
        pub struct Content {
            #[serde(rename = "table")]
            pub tables: BTreeMap<String, Vec<Line>>,
            pub region: region::Tables,
            pub town: town::Tables,
            $(#[serde(rename = $key)] pub $field: $list,)*
            /// Those of `smell` and `sound` that a pack has changed.
            #[serde(skip)]
            pub own_senses: Vec<&'static str>,
            /// Whether the rows that are jokes have been taken out.
            #[serde(skip)]
            pub is_straight: bool,
            #[serde(skip)]
            index: OnceLock<index::ContentIndex>,
        }

        impl Content {
            fn of_files(files: Vec<Self>) -> Self {
                let mut all = Self::default();
                $(all.$field.reserve_exact(files.iter().map(|file| file.$field.len()).sum());)*
                for mut file in files {
                    for (name, lines) in file.tables {
                        all.tables.entry(name).or_default().extend(lines);
                    }
                    all.region.add(file.region);
                    all.town.add(file.town);
                    $(all.$field.append(&mut file.$field);)*
                }
                all
            }
        }
    };
}

content! {
    "ruleset" => rulesets: Vec<Ruleset>,
    "topic" => topics: Vec<TopicRow>,
    "theme" => themes: Vec<Theme>,
    "culture" => cultures: Vec<Culture>,
    "works" => works: Rows<WorksRow>,
    "scheme" => schemes: Rows<SchemeRow>,
    "station" => stations: Rows<StationRow>,
    "tenants" => situations: Vec<SituationRow>,
    "room" => rooms: Vec<RoomKind>,
    "feature" => features: Vec<FeatureRow>,
    "prop" => props: Rows<Prop>,
    "furnishing" => furnishings: Vec<FurnishingRow>,
    "trap" => traps: Vec<TrapRow>,
    "special" => specials: Vec<SpecialRow>,
    "secret" => secrets: Vec<SecretRow>,
    "creature" => creatures: Vec<Creature>,
    "stats" => stats: Vec<StatsRow>,
    "valuable" => valuables: Vec<ValuableRow>,
    "item" => items: Vec<ItemRow>,
    "relic" => relics: Vec<RelicRow>,
    "spell" => spells: Vec<SpellRow>,
    "creation" => creations: Vec<Creation>,
    "plot" => plots: Vec<PlotRow>,
    "weakness" => weaknesses: Vec<WeaknessRow>,
    "entrance" => entrances: Vec<EntranceRow>,
    "service" => services: Vec<ServiceRow>,
    "rock" => rocks: Vec<RockRow>,
    "seam" => seams: Vec<SeamRow>,
    "event" => events: Vec<EventRow>,
    "stance" => stances: Vec<StanceRow>,
    "role" => roles: Vec<RoleRow>,
    "rumour" => rumours: Vec<RumourRow>,
    "quest" => quests: Vec<QuestRow>,
    "spot" => spots: Vec<SpotRow>,
    "gambit" => gambits: Vec<GambitRow>,
    "part" => parts: Rows<PartRow>,
    "plan" => plans: Rows<PlanRow>,
    "stamp" => stamps: Vec<StampRow>,
}

impl Content {
    /// The built-in tables, read once. The tests prove that the embedded rows refer only to what exists.
    pub fn builtin() -> Result<&'static Self, String> {
        static BUILTIN: LazyLock<Result<Content, String>> = LazyLock::new(|| Content::embedded(false));
        BUILTIN.as_ref().map_err(Clone::clone)
    }

    /// The same without the rows that are jokes.
    pub fn straight() -> Result<&'static Self, String> {
        static STRAIGHT: LazyLock<Result<Content, String>> = LazyLock::new(|| Content::embedded(true));
        STRAIGHT.as_ref().map_err(Clone::clone)
    }

    fn embedded(is_straight: bool) -> Result<Self, String> {
        let is_on_trial = std::env::var_os(TRIAL).is_some();
        let (apart, files): (Vec<_>, Vec<_>) =
            files(is_straight)?.into_iter().partition(|it| it.0.contains(folder::APART));
        let (blocks, files): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|(name, _)| !is_on_trial && system_of_blocks(name).is_some());
        let read = Content::read(&files)?;
        match is_on_trial.then(|| validate::faults(&files, &read)).filter(|it| !it.is_empty()) {
            Some(faults) => Err(faults),
            None => Ok(Content { is_straight, ..Content::of_files(read) }.with_unread(&apart).linked(&blocks)),
        }
    }

    fn with_unread(mut self, rows: &[(&'static str, &'static str)]) -> Self {
        for &(name, document) in rows {
            let Some((list, keys)) = name.split_once(folder::APART) else { continue };
            macro_rules! add {
                ($list:literal, $fields:expr, $($place:ident).+) => {
                    if list == $list {
                        self.$($place).+.add_unread(Unread { keys, document }, |file| file.$($place).+);
                    }
                };
            }
            folder::for_each_list_apart!(add);
        }
        self
    }

    /// Gives each system its blocks, and each creature a place for its version in each system.
    fn linked(mut self, unread: &[(&str, &'static str)]) -> Self {
        for (place, rules) in self.rulesets.iter_mut().enumerate() {
            let rows = self.stats.iter().filter(|row| row.system == rules.id).cloned().collect();
            let files = unread.iter().filter(|(name, _)| system_of_blocks(name) == Some(&rules.id));
            rules.take_blocks(place, rows, files.map(|(_, text)| *text).collect());
        }
        self.creatures.iter_mut().for_each(|creature| creature.link(&self.rulesets));
        self
    }

    /// Named files of JSON. The error names the file.
    fn read(files: &[(&str, &str)]) -> Result<Vec<Self>, String> {
        let parse = |&(name, text): &(&str, &str)| serde_json::from_str(text).map_err(|why| format!("{name}: {why}"));
        // Any other task may need the tables that are being read.
        crate::threads::apart(|| files.par_iter().with_max_len(1).map(parse).collect()).map_err(ToString::to_string)?
    }

    pub fn table(&self, name: &str) -> &[Line] {
        self.tables.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn ruleset(&self, id: &str) -> Option<&Ruleset> {
        self.rulesets.iter().find(|rules| rules.id == id)
    }

    /// Those that can be met under a system.
    pub fn creatures_in<'c>(&'c self, rules: &'c Ruleset) -> impl Iterator<Item = &'c Creature> + Clone {
        self.creatures.iter().filter(|creature| creature.is_in(rules))
    }

    pub fn spells_of<'c>(&'c self, rules: &'c Ruleset, list: SpellList) -> impl Iterator<Item = &'c SpellRow> {
        self.spells.iter().filter(move |spell| spell.system == rules.id && spell.list == list)
    }

    pub fn theme(&self, id: &str) -> Option<&Theme> {
        self.themes.iter().find(|theme| theme.id == id)
    }

    /// The kinds of villain that have a plot.
    pub fn villains(&self) -> BTreeSet<&String> {
        self.plots.iter().map(|plot| &plot.villain).collect()
    }

    pub fn culture(&self, id: &str) -> Option<&Culture> {
        self.cultures.iter().find(|culture| culture.id == id)
    }
}

#[cfg(test)]
mod tests;
