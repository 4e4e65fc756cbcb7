//! Fills a laid-out level with doors, creatures, purposes, furniture, traps and treasure.

mod caches;
mod cast;
mod chamber;
mod creatures;
mod danger;
mod doors;
mod entries;
mod floor;
mod furnish;
mod hazards;
mod links;
mod marks;
mod mend;
mod purpose;
mod restock;
mod territory;
mod wanderers;

pub use cast::choose_folk;
pub use furnish::label_of;
pub use restock::{kept_for_locks, restock};

use std::collections::BTreeSet;

use chamber::Chamber;

use super::prose::{Scope, Writer};
use crate::content::{Context, Theme, card_for, fact};
use crate::model::{AreaId, Brief, Counters, Level, LevelGraph, Settings, Story};
use crate::seed::Seed;

/// What the rest of the adventure has settled.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub settings: &'a Settings,
    pub story: &'a Story,
    pub brief: &'a Brief,
}

/// A level being stocked. Each stage adds its methods in a file of its own.
struct Stocker<'a, 'c> {
    frame: Frame<'a>,
    theme: &'c Theme,
    level: &'a mut Level,
    graph: LevelGraph,
    writer: &'a mut Writer<'c>,
    /// One for each room, in walking order.
    chambers: Vec<Chamber<'c>>,
    bands: Vec<territory::Band<'c>>,
    /// The rooms that a restock leaves as they are.
    kept: BTreeSet<AreaId>,
}

pub fn stock<'c>(
    level: &mut Level,
    frame: Frame,
    theme: &'c Theme,
    seed: &Seed,
    counters: &mut Counters,
    writer: &mut Writer<'c>,
) {
    let mut stocker = Stocker::new(level, frame, theme, writer);
    stocker.stage(seed, "lore").write_lore();
    stocker.stage(seed, "doors").hang_doors(counters);
    stocker.fill_rooms(seed);
    stocker.stage(seed, "wanderers").roll_wanderers();
    stocker.stage(seed, "restock").plan_restocking();
    stocker.stage(seed, "entries").write_entries();
    level.spells = std::mem::take(&mut writer.spells).into_iter().collect();
    level.hand = writer.deck.take_hand();
}

impl<'a, 'c> Stocker<'a, 'c> {
    fn new(level: &'a mut Level, frame: Frame<'a>, theme: &'c Theme, writer: &'a mut Writer<'c>) -> Self {
        let graph = LevelGraph::new(level);
        Self { frame, theme, level, graph, writer, chambers: Vec::new(), bands: Vec::new(), kept: BTreeSet::new() }
    }

    fn fill_rooms(&mut self, seed: &Seed) {
        self.stage(seed, "contents").deal_contents();
        self.stage(seed, "cast").cast_creatures();
        self.stage(seed, "danger").clear_the_way();
        self.stage(seed, "purposes").give_purposes();
        self.stage(seed, "caches").choose_caches();
        self.stage(seed, "links").link_rooms();
        self.stage(seed, "landmarks").place_essentials();
        self.stage(seed, "hazards").place_hazards();
        self.stage(seed, "marks").place_marks();
        self.stage(seed, "creatures").describe_creatures();
        self.stage(seed, "furniture").furnish();
        self.stage(seed, "treasure").fill_caches();
        self.stage(seed, "doorways").describe_doorways();
    }

    /// The rooms that are being written: all but those that a restock keeps.
    fn fresh(&self) -> Vec<usize> {
        (0..self.chambers.len()).filter(|&room| !self.chambers[room].is_kept).collect()
    }

    fn stage(&mut self, seed: &Seed, name: &str) -> &mut Self {
        self.writer.rng = seed.stream(name);
        self
    }

    /// What is true of the whole level.
    fn level_scope(&self) -> Scope<'c> {
        let facts = self.theme.air() | self.frame.story.villain.kind.fact() | fact!("lore");
        Scope::new(Context { facts, theme: &self.theme.id })
    }

    /// Gives the writer the level's culture and depth, and any lore that it has already.
    fn brief_the_writer(&mut self) {
        let (writer, number) = (&mut *self.writer, self.level.number);
        let people = self.frame.brief.history.strata[number as usize - 1].builders.as_ref();
        let culture = people.and_then(|people| writer.content.culture(&people.culture));
        writer.culture = culture.map_or(&self.theme.culture, |culture| &culture.id);
        writer.danger = self.frame.settings.danger(number);
        writer.words.extend(self.level.lore.clone());
    }

    fn write_lore(&mut self) {
        self.brief_the_writer();
        let (theme, scope) = (self.theme, &mut self.level_scope());
        let writer = &mut *self.writer;
        let stratum = &self.frame.brief.history.strata[self.level.number as usize - 1];
        let people = stratum.builders.as_ref();
        let mut settle = |writer: &mut Writer, name: &str, words: String| {
            writer.words.insert(name.to_owned(), words.clone());
            self.level.lore.insert(name.to_owned(), words);
        };
        // Each level of a people had a master of its own.
        let founder = writer.name(writer.culture, false);
        settle(writer, "founder", founder);
        let gods = self.frame.story.pantheon.iter().filter(|god| god.themes.contains(&theme.id));
        let god = writer.deck.draw(&mut writer.rng, gods.map(|god| (god.name.clone(), card_for(&god.name), 1)));
        // A theme that no god claims has a forgotten one of its own.
        let god = god.unwrap_or_else(|| writer.name(&theme.culture, false));
        settle(writer, "god", god);
        for (name, prose) in
            [("stone", &theme.stone), ("wood", &theme.wood), ("metal", &theme.metal), ("builders", &theme.builders)]
        {
            let from_history = match name {
                "builders" => people.map(|people| people.name.clone()),
                "stone" => (!theme.plans[0].is_built()).then(|| stratum.rock.clone()),
                _ => None,
            };
            let words = from_history.unwrap_or_else(|| writer.say(prose, scope).words());
            settle(writer, name, words);
        }
        self.level.title = writer.say(&theme.title, scope).capitalised().words();
        self.level.past = writer.say(&theme.past, scope).capitalised();
        self.level.feel = writer.say(&theme.feel, scope).capitalised();
        if let Some(dressing) = self.level.passages.filter(|_| self.level.dressed_passages().next().is_some()) {
            self.level.feel.push_sentence(writer.line(dressing.table(), scope));
        }
    }
}
