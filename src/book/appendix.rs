//! The appendices, which hold only what the adventure uses.

use std::collections::BTreeMap;

use super::{Anchor, Block, Composer, Face, Heading, Lines, Run, cell, level_anchor, listed, whole_block};
use crate::content::english::{capitalised, list_joint};
use crate::model::{Ref, Text, text};

const TRACKED_HOURS: u32 = 8;
const TURNS_PER_HOUR: usize = 6;

impl Composer<'_> {
    pub(super) fn appendices(&mut self) {
        self.chapter("appendix", "Appendix: Creatures");
        self.creatures();
        self.magic_items(1, "Appendix: Magic Items");
        self.people();
        self.pantheon(&self.adventure.story.pantheon);
        self.spells(1, "Appendix: Spells", |_| true);
        self.rules();
    }

    pub(super) fn creatures(&mut self) {
        let adventure = self.adventure;
        let mut homes: BTreeMap<&str, Vec<Run>> = BTreeMap::new();
        let placed = adventure.groups().into_iter().filter_map(|(place, group)| match place? {
            place if self.is_one_shot && self.index.find(place).is_none() => None,
            Ref::Place(hex, _) => Some((self.link(Ref::Town(hex)), group)),
            place => Some((self.link(place), group)),
        });
        let wandering = adventure.levels.iter().flat_map(|level| {
            let words = format!("the passages of level {}", level.number);
            let link = Run { link: Some(level_anchor(level.number)), ..Run::new(Face::Plain, words) };
            level.wanderers.iter().map(move |wanderer| (link.clone(), &wanderer.group))
        });
        for (place, group) in placed.chain(wandering) {
            let places = homes.entry(&group.creature).or_default();
            if places.iter().all(|known| known.link != place.link) {
                places.push(place);
            }
        }
        let mut blocks: Vec<_> = adventure.copies.creatures.iter().collect();
        blocks.retain(|(id, _)| !self.is_one_shot || homes.contains_key(id.as_str()));
        blocks.sort_by_key(|(_, block)| block.name.to_lowercase());
        for (id, block) in blocks {
            let places = homes.remove(id.as_str()).unwrap_or_default();
            let lead = if places.is_empty() { " Met on the way" } else { " In " };
            let mut opening = vec![Run::new(Face::Plain, format!("{}{lead}", block.look))];
            let count = places.len();
            opening.extend(
                places.into_iter().enumerate().flat_map(|(i, to)| [Run::new(Face::Plain, list_joint(i, count)), to]),
            );
            opening.push(Run::new(Face::Plain, "."));
            let [before, after] = &block.line;
            let figures = format!("{}{}", before.trim_end_matches("hp "), after.trim_start_matches(", "));
            let stats = Run::new(Face::Stats, format!("{figures}. {}", block.special).trim_end());
            let heading = Heading { depth: 3, text: capitalised(&block.name), anchor: Anchor::of_creature(id) };
            let bullets = whole_block::bullets(&adventure.copies, block).unwrap_or_else(|| vec![vec![vec![stats]]]);
            self.blocks.push(Block::Entry { heading, opening, bullets });
        }
    }

    pub(super) fn magic_items(&mut self, depth: u32, title: &str) {
        let mut found: BTreeMap<(String, Option<&String>), Vec<Text>> = BTreeMap::new();
        for (area, room) in self.adventure.levels.iter().flat_map(|level| level.rooms()) {
            for item in &room.treasure.items {
                let rooms = found.entry((capitalised(&item.name), item.about.as_ref())).or_default();
                rooms.extend((!rooms.contains(&area.id.into())).then(|| area.id.into()));
            }
        }
        let entry = |((name, about), rooms): ((String, Option<&String>), Vec<Text>)| match about {
            Some(about) => (name, text![format!("{about}. In "), listed(rooms), "."]),
            None => (name, text!["see ", listed(rooms), "."]),
        };
        let weakness = &self.adventure.story.weakness;
        let bane = text!["the villain's weakness, in ", Ref::Weakness, ". ", weakness.effect.clone().capitalised()];
        self.heading(depth, title);
        self.paragraph(&"Those of the dungeon, for when the party has carried them away from their rooms.".into());
        self.labelled_bullets([(capitalised(&weakness.name), bane)].into_iter().chain(found.into_iter().map(entry)));
    }

    fn people(&mut self) {
        let adventure = self.adventure;
        let mut people: BTreeMap<&str, Text> = BTreeMap::new();
        for (place, group) in adventure.groups() {
            let what = adventure.copies.creatures.get(&group.creature).map_or("", |block| &block.name);
            people.extend(group.name.as_deref().zip(place).map(|(name, place)| (name, text![what, ", ", place])));
        }
        for town in &adventure.towns {
            people.extend(town.people.iter().map(|person| {
                let about = text![person.role.clone(), ", ", self.index.label(Ref::Town(town.hex)), " "];
                (person.name.as_str(), text![about, Ref::Place(town.hex, person.place)])
            }));
        }
        people.extend(
            adventure.plot.cast.iter().map(|figure| {
                (figure.name.as_str(), text![format!("the {:?}, ", figure.role).to_lowercase(), figure.at])
            }),
        );
        self.heading(1, "Appendix: People");
        for (number, (name, about)) in people.into_iter().enumerate() {
            let heading = Heading { depth: 3, text: capitalised(name), anchor: Anchor(format!("person-{number}")) };
            let opening = self.runs(&text![about.capitalised(), "."]);
            self.blocks.push(Block::Entry { heading, opening, bullets: Vec::new() });
        }
    }

    pub(super) fn spells(&mut self, depth: u32, title: &str, is_wanted: impl Fn(&String) -> bool) {
        let spells: Vec<_> = self.adventure.copies.spells.iter().filter(|(name, _)| is_wanted(name)).collect();
        if !spells.is_empty() {
            self.heading(depth, title);
            self.labelled_bullets(
                spells.into_iter().map(|(name, effect)| (capitalised(name), format!("{effect}.").into())),
            );
        }
    }

    fn rules(&mut self) {
        let copies = &self.adventure.copies;
        let page = |id: &'static str| copies.reference.iter().filter(move |page| page.id == id);
        self.chapter("rules", format!("Appendix: {} on One Page", copies.system_name));
        self.labelled_bullets(copies.rules.iter().map(|note| (&note.name, note.text.as_str().into())));
        page("rules").for_each(|page| self.procedure(page));
        for page in page("options") {
            self.chapter("optional-rules", "Appendix: Optional Rules");
            self.procedure(page);
        }
        self.chapter("dungeon-turn", "Appendix: The Dungeon Turn");
        self.labelled_bullets([("Wandering monsters", copies.wandering_check.as_str().into())]);
        page("turn").for_each(|page| self.procedure(page));
        self.tracker();
        self.credits();
    }

    fn tracker(&mut self) {
        self.heading(2, "Turn Tracker");
        self.paragraph(
            &"Tick a box for each ten minutes. Mark the box in which each light and spell will run out.".into(),
        );
        let turns = (1..=TURNS_PER_HOUR).map(|turn| format!("{turn}0 min"));
        let hour = |hour: u32| [vec![cell(hour.to_string())], vec![Lines::new(); TURNS_PER_HOUR]].concat();
        let head = ["Hour".to_owned()].into_iter().chain(turns).collect();
        self.blocks.push(Block::Table { head, rows: (1..=TRACKED_HOURS).map(hour).collect() });
    }

    pub(super) fn credits(&mut self) {
        self.heading(2, "Credits");
        let (generator, system) = (&self.adventure.generator, &self.adventure.copies.system_name);
        self.paragraph(&text![
            format!("The text and maps were generated by {generator}. The figures and procedures follow the {system} rules, "),
            "whose makers have no part in this book. The type is Alegreya and IM Fell English SC, both under the SIL Open Font License."
        ]);
        self.system_credit();
    }

    pub(super) fn system_credit(&mut self) {
        if !self.adventure.copies.credit.is_empty() {
            self.paragraph(&self.adventure.copies.credit.as_str().into());
        }
    }
}
