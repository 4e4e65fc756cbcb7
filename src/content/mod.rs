//! The tables in `assets/content`, whose format is described in `docs/content.md`.

mod class;
mod creature;
pub mod english;
mod facts;
mod figures;
mod history;
pub mod pack;
mod places;
mod plot;
mod power;
mod prop;
pub mod region;
mod ruleset;
mod site;
mod story;
mod template;
pub mod town;
mod treasure;
mod validate;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};
use rayon::prelude::*;
use serde::Deserialize;

pub use class::*;
pub use creature::*;
pub(crate) use facts::fact;
pub use facts::{Context, Facts, Needs};
pub use figures::*;
pub use history::*;
pub use places::*;
pub use plot::*;
pub use power::*;
pub use prop::*;
pub use ruleset::*;
pub use site::*;
pub use story::*;
pub use template::*;
pub use treasure::*;
#[cfg(test)]
pub use validate::RowTexts;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/content");

/// Declares `Content` with a list for each kind of row, and the merging of one file into the rest.
macro_rules! content {
    ($($key:literal => $field:ident: $row:ty,)*) => {
        #[derive(Debug, Default, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields)]
        pub struct Content {
            #[serde(rename = "table")]
            pub tables: BTreeMap<String, Vec<Line>>,
            pub region: region::Tables,
            pub town: town::Tables,
            $(#[serde(rename = $key)] pub $field: Vec<$row>,)*
        }

        impl Content {
            fn add(&mut self, other: Self) {
                for (name, lines) in other.tables {
                    self.tables.entry(name).or_default().extend(lines);
                }
                self.region.add(other.region);
                self.town.add(other.town);
                $(self.$field.extend(other.$field);)*
            }
        }
    };
}

content! {
    "ruleset" => rulesets: Ruleset,
    "theme" => themes: Theme,
    "culture" => cultures: Culture,
    "room" => rooms: RoomKind,
    "feature" => features: FeatureRow,
    "prop" => props: Prop,
    "trap" => traps: TrapRow,
    "special" => specials: SpecialRow,
    "secret" => secrets: SecretRow,
    "creature" => creatures: Creature,
    "valuable" => valuables: ValuableRow,
    "item" => items: ItemRow,
    "relic" => relics: RelicRow,
    "spell" => spells: SpellRow,
    "creation" => creations: Creation,
    "plot" => plots: PlotRow,
    "weakness" => weaknesses: WeaknessRow,
    "entrance" => entrances: EntranceRow,
    "service" => services: ServiceRow,
    "rock" => rocks: RockRow,
    "seam" => seams: SeamRow,
    "event" => events: EventRow,
    "stance" => stances: StanceRow,
    "role" => roles: RoleRow,
    "rumour" => rumours: RumourRow,
    "quest" => quests: QuestRow,
    "spot" => spots: SpotRow,
    "gambit" => gambits: GambitRow,
    "part" => parts: PartRow,
}

impl Content {
    /// The embedded tables, read once.
    pub fn builtin() -> Result<&'static Self, String> {
        static BUILTIN: LazyLock<Result<Content, String>> = LazyLock::new(|| {
            let sources = sources();
            Content::read(&sources.iter().map(|(name, text)| (name.as_str(), *text)).collect::<Vec<_>>())
        });
        BUILTIN.as_ref().map_err(Clone::clone)
    }

    /// Merges named TOML files in order. The error has a line for each fault, with its file.
    fn read(files: &[(&str, &str)]) -> Result<Self, String> {
        // A pool of its own: waiting on the global one could run a task that needs the tables being read.
        let pool = rayon::ThreadPoolBuilder::new().build().map_err(|error| error.to_string())?;
        let parse =
            |&(name, text): &(&str, &str)| toml::from_str::<Self>(text).map_err(|error| format!("{name}: {error}"));
        let mut faults = Vec::new();
        let parsed: Vec<Self> = pool
            .install(|| files.par_iter().map(parse).collect::<Vec<_>>())
            .into_iter()
            .map(|file| file.map_err(|fault| faults.push(fault)).unwrap_or_default())
            .collect();
        let known = validate::Known::of(&parsed);
        for ((name, _), file) in files.iter().zip(&parsed) {
            faults.extend(known.faults_in(file).into_iter().map(|fault| format!("{name}: {fault}")));
        }
        let mut content = Self::default();
        parsed.into_iter().for_each(|file| content.add(file));
        if faults.is_empty() { Ok(content) } else { Err(faults.join("\n")) }
    }

    pub fn table(&self, name: &str) -> &[Line] {
        self.tables.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn ruleset(&self, id: &str) -> Option<&Ruleset> {
        self.rulesets.iter().find(|rules| rules.id == id)
    }

    pub fn theme(&self, id: &str) -> Option<&Theme> {
        self.themes.iter().find(|theme| theme.id == id)
    }

    pub fn culture(&self, id: &str) -> Option<&Culture> {
        self.cultures.iter().find(|culture| culture.id == id)
    }

    pub fn creature(&self, id: &str) -> Option<&Creature> {
        self.creatures.iter().find(|creature| creature.row.id == id)
    }

    pub fn prop(&self, id: &str) -> Option<&Prop> {
        self.props.iter().find(|prop| prop.id == id)
    }
}

/// The embedded files' names and texts, in the same order on every system.
fn sources() -> Vec<(String, &'static str)> {
    let mut files = Vec::new();
    gather(&FILES, &mut files);
    let source =
        |file: &'static File| (file.path().to_string_lossy().replace('\\', "/"), file.contents_utf8().unwrap_or("?"));
    let mut sources: Vec<_> = files.into_iter().map(source).collect();
    sources.sort();
    sources
}

fn gather<'a>(dir: &'a Dir, files: &mut Vec<&'a File<'a>>) {
    files.extend(dir.files().filter(|file| file.path().extension().is_some_and(|ending| ending == "toml")));
    dir.dirs().for_each(|inner| gather(inner, files));
}

#[cfg(test)]
mod tests;
