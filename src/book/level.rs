//! A level's chapter: its map, what it is like, its wanderers, and its key.

use super::{Block, Composer, Heading, level_anchor, listed};
use crate::content::english::{capitalised, counted, in_figures, uncapitalised};
use crate::content::{Contents, Role};
use crate::model::{Area, Level, LevelGraph, MapId, Ref, Room, SURFACE, Stair, StoryMark, Text, Wanderer, text};

impl Composer<'_> {
    pub(super) fn level(&mut self, level: &Level) {
        self.level_heading(level);
        self.blocks
            .push(Block::Map { map: MapId::Level(level.number), caption: format!("Map of level {}", level.number) });
        self.paragraph(&level.past);
        self.level_notes(level);
        self.factions(level);
        self.wanderers(level);
        self.heading(2, "The Rooms at a Glance");
        self.room_index(level, usize::MAX);
        self.key(level);
        self.restocking(level);
    }

    pub(super) fn level_heading(&mut self, level: &Level) {
        let text = format!("Level {}: {}", level.number, level.title);
        self.blocks.push(Block::Heading(Heading { depth: 1, text, anchor: level_anchor(level.number) }));
    }

    pub(super) fn level_notes(&mut self, level: &Level) {
        let notes = [
            ("Your map", self.own_map(level)),
            ("Feel", level.feel.clone()),
            ("Afoot", level.situation.clone()),
            ("The scheme", self.stations(level)),
            ("Ways up", self.ways(level, |stair| stair.to == level.number)),
            ("Ways down", self.ways(level, |stair| stair.from == level.number)),
            ("In the way", super::own_map::barriers(level)),
            ("Resting", self.resting(level).unwrap_or_default()),
            ("Levelling up", self.ruling("advance", level).unwrap_or_default().into()),
            ("Totals", self.totals(level)),
        ];
        self.labelled_bullets(notes.into_iter().filter(|(_, text)| !text.is_empty()));
    }

    fn ruling(&self, name: &str, level: &Level) -> Option<&str> {
        self.adventure.copies.ruling(name, self.adventure.settings.danger(level.number))
    }

    /// The harmless rooms that are easiest to hold: one for each ten rooms, and one more.
    fn resting(&self, level: &Level) -> Option<Text> {
        let (ruling, graph) = (self.ruling("rest", level)?, LevelGraph::new(level));
        let is_quiet = |room: &Room| room.contents == Contents::Empty && room.groups().next().is_none();
        let exposure = |area: &Area| -> u32 {
            let ways = graph.doorways(area.id).map(|door| &level.doorways[door]);
            let each = ways.map(|way| {
                1 + 2 * u32::from(!way.kind.has_leaf()) + 4 * u32::from(way.is_barrier() || way.trap.is_some())
            });
            each.sum::<u32>() + 4 * u32::from(area.alcove.is_some() || !area.water.is_empty())
        };
        let mut havens = Vec::from_iter(
            level.rooms().filter(|(area, room)| area.role == Role::Plain && is_quiet(room)).map(|(area, _)| area),
        );
        havens.sort_by_key(|area| exposure(area));
        havens.truncate(1 + level.rooms().count() / 10);
        havens.sort_by_key(|area| area.number);
        let havens = listed(havens.iter().map(|area| area.id.into()).collect());
        Some(if havens.is_empty() { "no room here is safe.".into() } else { text!["best in ", havens, ". ", ruling] })
    }

    /// The things of the villain's scheme, each with its room.
    fn stations(&self, level: &Level) -> Text {
        let brief = &self.adventure.brief;
        let marks = brief.stations_on(level.number).filter_map(|station| brief.mark(station.mark));
        let thing = |mark: &StoryMark| {
            text!["the ", uncapitalised(mark.look.bold_phrases().next().unwrap_or("")), " in ", Ref::Mark(mark.id)]
        };
        let things = listed(marks.map(thing).collect());
        if things.is_empty() { things } else { text!["see ", things, "."] }
    }

    pub(super) fn key(&mut self, level: &Level) {
        let graph = LevelGraph::new(level);
        for (area, room) in level.rooms() {
            self.blocks.push(self.entry(level, &graph, area, room));
        }
    }

    fn ways(&self, level: &Level, wanted: impl Fn(&Stair) -> bool) -> Text {
        let mut ways = Text::default();
        for stair in self.adventure.brief.stairs.iter().filter(|stair| wanted(stair)) {
            let far = stair.other_end(level.number);
            let far_end: Text = if far == SURFACE { "the surface".into() } else { Ref::Stair(stair.id, far).into() };
            let (way, note) = match (stair.one_way(), far < level.number) {
                (true, true) => ("from", " (no way back)"),
                (true, false) => ("to", " (one way)"),
                _ => ("to", ""),
            };
            let kind = format!("{:?}", stair.kind).to_lowercase();
            ways.push(text![
                if ways.is_empty() { "" } else { "; " },
                Ref::Stair(stair.id, level.number),
                format!(", {kind} {way} "),
                far_end,
                note
            ]);
        }
        if ways.is_empty() { ways } else { text![ways, "."] }
    }

    fn totals(&self, level: &Level) -> Text {
        let creatures = &self.adventure.copies.creatures;
        let groups = || level.rooms().flat_map(|(_, room)| room.groups());
        let xp: u64 = groups()
            .filter_map(|group| Some(u64::from(creatures.get(&group.creature)?.xp) * group.hp.len() as u64))
            .sum();
        let worth = if xp > 0 { format!(" worth {} XP", in_figures(xp as u32)) } else { String::new() };
        format!(
            "{} for characters of level {}; {}{worth}; {} gp of treasure and {}.",
            counted(level.rooms().count(), "room"),
            self.adventure.settings.danger(level.number),
            counted(groups().map(|group| group.hp.len()).sum(), "creature"),
            in_figures(level.treasure_gp()),
            counted(level.rooms().map(|(_, room)| room.treasure.items.len()).sum(), "magic item"),
        )
        .into()
    }

    fn wanderers(&mut self, level: &Level) {
        self.heading(2, "Wandering Monsters");
        self.paragraph(&self.adventure.copies.wandering_check.as_str().into());
        self.wandering_table(&level.wanderers);
        if !level.patrols.is_empty() {
            self.paragraph(&"Half the time, they are instead from a faction's roster.".into());
            self.wandering_table(&level.patrols);
        }
    }

    fn wandering_table(&mut self, wanderers: &[Wanderer]) {
        let rows = wanderers.iter().map(|wanderer| {
            let count = wanderer.group.hp.len();
            let noun = self.adventure.copies.noun(&wanderer.group);
            let who = if count == 1 { capitalised(noun) } else { format!("{count} {noun}") };
            let meeting = self.runs(&text![Text::bold(who), ", ", wanderer.errand.clone(), "."]);
            let lines = [meeting, vec![self.stats(&wanderer.group)]];
            lines.into_iter().chain(super::entry::danger_line([&wanderer.group])).collect()
        });
        self.numbered_table([&format!("d{}", wanderers.len()), "Who, and why"], rows.collect());
    }
}
