//! The adventure as plain data: what `adventure.json` holds (see `docs/contributing/formats.md`).

mod brief;
mod character;
mod edit;
pub mod encounter;
mod faction;
mod fight;
mod graph;
mod handle;
mod history;
mod index;
mod level;
mod map_id;
mod names;
mod note;
mod own_map;
mod passages;
pub mod play;
mod plot;
pub mod region;
mod relief;
mod room;
mod sentence;
mod settings;
mod settlement;
pub mod site;
mod site_floor;
mod spoken;
mod target;
mod text;
pub mod town;
mod trouble;
mod wishes;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use brief::*;
pub use character::*;
pub use edit::{Edit, Edits, Logged, ThingSort};
pub use faction::*;
pub use fight::*;
pub use graph::LevelGraph;
pub use handle::Handle;
pub use history::*;
pub use index::Index;
pub use level::*;
pub use map_id::{MapId, is_slug};
pub use names::*;
pub use note::{Note, Picture};
pub use own_map::*;
pub use passages::Words;
pub use plot::*;
pub use relief::*;
pub use room::*;
pub use sentence::{whole_words, with_word};
pub use settings::*;
pub use settlement::*;
pub use site_floor::SiteFloor;
pub use target::Target;
pub use text::*;
pub use trouble::*;
pub use wishes::{Difficulty, Played, Tone, Units, Wealth, Wishes};

use crate::content::pack::Packs;
use crate::content::system::FightRules;
pub use crate::content::system::{Figures, SheetFigures, Weapon};
use crate::content::{Combat, Content, Emblem, Likeness, Nature, Power, Pronoun, Prop, RuleNote, Stature};

/// The version of the stored format.
pub const FORMAT: u32 = 2;
pub const GENERATOR: &str = concat!("delvewright ", env!("CARGO_PKG_VERSION"));

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub u32);
    )*};
}
ids!(AreaId, KeyId, StairId, MarkId, FactionId);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adventure {
    pub format: u32,
    pub generator: String,
    pub seed: String,
    pub settings: Settings,
    pub rerolls: Vec<Reroll>,
    #[serde(default, skip_serializing_if = "Names::is_empty")]
    pub names: Names,
    #[serde(default, skip_serializing_if = "Edits::is_empty")]
    pub edits: Edits,
    /// What the DM has protected from rerolls.
    pub locked: BTreeSet<Handle>,
    pub counters: Counters,
    pub story: Story,
    pub brief: Brief,
    pub plot: Plot,
    pub levels: Vec<Level>,
    /// None in an adventure of the dungeon alone.
    pub region: Option<region::Region>,
    /// One for each of the region's settlements, in its order.
    pub towns: Vec<town::Town>,
    pub ready_made: ReadyMade,
    pub site_maps: Vec<site::SiteMap>,
    /// What the warnings of deadly fights have drawn.
    pub warnings: Hand,
    pub copies: Copies,
    /// The DM's own tables that it was made with, for rerolls.
    #[serde(default, skip_serializing_if = "Packs::is_empty")]
    pub packs: Packs,
    /// The DM's notes. They are stored in files of their own.
    #[serde(skip)]
    pub notes: Vec<Note>,
}

/// All that is needed to repeat a reroll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reroll {
    pub target: Target,
    pub seed: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keep_map: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub theme: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rooms: Option<[u32; 2]>,
    /// The rooms that a restock found locked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub locked: Vec<Target>,
    /// Whether it was allowed to lose edits.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub force: bool,
}

/// The last ids given out. They only rise, so no id is ever reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counters {
    pub area: u32,
    pub key: u32,
}

impl Counters {
    pub fn next_key(&mut self) -> KeyId {
        self.key += 1;
        KeyId(self.key)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Story {
    /// The id of its plot. Empty if the plot has none.
    #[serde(default)]
    pub plot: String,
    /// The choices made for the plot's vars, such as `patron`.
    #[serde(default)]
    pub words: BTreeMap<String, String>,
    pub title: String,
    pub dungeon: String,
    pub background: Text,
    pub hook: Text,
    pub stakes: Text,
    /// How it is won, if not just by beating the villain.
    #[serde(default, skip_serializing_if = "Text::is_empty")]
    pub ending: Text,
    pub villain: Villain,
    pub weakness: Weakness,
    pub entrance: String,
    pub town: HomeBase,
    pub pantheon: Vec<town::God>,
    pub hand: Hand,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Villain {
    pub kind: String,
    pub name: String,
    pub epithet: String,
    pub pronoun: Pronoun,
    pub creature: String,
    pub scene: Text,
    pub parley: Text,
}

impl Villain {
    /// As "Morwen the Pale", or "Morwen, Mother Drought".
    pub fn in_full(&self) -> String {
        let joint = if self.epithet.starts_with(char::is_uppercase) { ", " } else { " " };
        format!("{}{joint}{}", self.name, self.epithet)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weakness {
    pub name: String,
    pub look: Text,
    pub why: Text,
    pub effect: Text,
}

/// The home town in brief, for an adventure without a region.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HomeBase {
    pub name: String,
    pub about: Text,
    pub services: Vec<Service>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Service {
    pub kind: String,
    pub name: String,
    pub keeper_name: String,
    pub keeper: Text,
    pub offer: Text,
    pub prices: Text,
}

/// The table rows and names that one part has used, which a reroll of another part avoids.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hand {
    pub cards: Vec<u32>,
    pub names: Vec<String>,
}

/// What the adventure uses of the tables, so that it can be printed without them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Copies {
    pub system_name: String,
    pub rules: Vec<RuleNote>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reference: Vec<crate::content::region::Procedure>,
    pub wandering_check: String,
    /// What the system asks every book to print.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub credit: String,
    /// By the party's level, what the system adds to the book's doors and levels.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub rulings: BTreeMap<u32, BTreeMap<String, String>>,
    /// Whether the appendix prints whole blocks.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub whole_blocks: bool,
    /// An adventure of format 1 has none, and is fought by the usual rules for its figures.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fight: Option<FightRules>,
    pub creatures: BTreeMap<String, StatBlock>,
    pub spells: BTreeMap<String, String>,
    pub props: BTreeMap<String, Prop>,
    /// By level, the party that fights are rated for.
    pub parties: BTreeMap<u32, Vec<Character>>,
    /// What the spells of the parties and the creatures do in a simulated fight.
    pub powers: BTreeMap<String, Power>,
}

impl Copies {
    /// What a group's creatures are called, in the singular or the plural.
    pub fn noun(&self, group: &Group) -> &str {
        self.creatures.get(&group.creature).map_or("", |block| block.noun(group.hp.len()))
    }

    /// A block that was stored without one has that of the built-in creature with its id.
    pub fn likeness(&self, creature: &str) -> Likeness {
        let built_in = || {
            let living = creature.strip_prefix("risen-");
            let own = Likeness::of(Content::builtin().ok()?.creature(living.unwrap_or(creature))?.facts);
            Some(Likeness { emblem: living.map_or(own.emblem, |_| Emblem::Undead), ..own })
        };
        let block = self.creatures.get(creature);
        let likeness = block.and_then(|block| block.likeness).or_else(built_in).unwrap_or_default();
        let stature = block.and_then(|block| Stature::named(&block.figures.stats()?.size));
        Likeness { stature: stature.unwrap_or(likeness.stature), ..likeness }
    }

    pub fn ruling(&self, name: &str, level: u32) -> Option<&str> {
        Some(self.rulings.get(&level)?.get(name)?)
    }

    pub fn fight_rules(&self, party: &[Character]) -> FightRules {
        self.fight.or_else(|| Some(FightRules::usual_for(&party.first()?.figures))).unwrap_or_default()
    }

    pub fn party(&self, level: u32) -> &[Character] {
        self.parties.get(&level).map_or(&[], Vec::as_slice)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatBlock {
    pub name: String,
    pub plural: String,
    pub look: String,
    /// The stat line, before and after the hit points.
    pub line: [String; 2],
    pub special: String,
    pub figures: Figures,
    pub xp: u32,
    /// Its five saving throws in B/X.
    pub saves: [u32; 5],
    pub caster_level: u32,
    pub natures: Vec<Nature>,
    pub combat: Combat,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub likeness: Option<Likeness>,
}

impl StatBlock {
    pub fn noun(&self, count: usize) -> &str {
        if count == 1 { &self.name } else { &self.plural }
    }
}

impl Adventure {
    /// Whether its maps are ours, and its tables the built-in ones in some tone, which the tests prove to give sound adventures.
    pub fn is_from_known_tables(&self) -> bool {
        self.packs.is_empty() && self.settings.maps.is_empty() && self.settings.cut().is_ready_made()
    }

    /// The home town is first.
    pub fn settlements(&self) -> &[Settlement] {
        self.region.as_ref().map_or(&[], |region| &region.settlements)
    }

    /// Every group of creatures, with its place unless it wanders. A site's are given once, as its hex has them.
    pub fn groups(&self) -> Vec<(Option<Ref>, &Group)> {
        let mut groups = Vec::new();
        for level in &self.levels {
            groups.extend(
                level.rooms().flat_map(|(area, room)| room.groups().map(|group| (Some(Ref::Area(area.id)), group))),
            );
            groups.extend(level.wanderers.iter().chain(&level.patrols).map(|wanderer| (None, &wanderer.group)));
        }
        groups.extend(self.region.iter().flat_map(|region| region.groups()));
        groups.extend(self.towns.iter().flat_map(|town| town.groups()));
        groups
    }

    pub fn site_map(&self, id: &str) -> Option<&site::SiteMap> {
        self.site_maps.iter().find(|map| map.id == id)
    }

    pub fn level(&self, number: u32) -> Option<&Level> {
        self.levels.get((number as usize).checked_sub(1)?)
    }
}
