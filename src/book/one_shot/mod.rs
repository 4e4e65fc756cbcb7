//! An evening's book: all that is needed to run it tonight, and no reference to anything else.

mod opening;
mod village;

use std::collections::BTreeSet;

use super::{Anchor, Block, Book, Composer, Lines, Run};
use crate::model::{Adventure, Ref, Span, Text, text};

pub fn one_shot(adventure: &Adventure) -> Book {
    let mut composer = Composer { is_one_shot: true, ..Composer::new(adventure) };
    composer.opening();
    let story = composer.blocks.len();
    composer.story_in_brief();
    let story = story..composer.blocks.len();
    composer.home_base();
    adventure
        .settlements()
        .first()
        .zip(adventure.towns.first())
        .into_iter()
        .for_each(|it| composer.village(it.0, it.1));
    composer.spare_characters();
    adventure.levels.iter().for_each(|level| composer.level(level));
    composer.reference();
    composer.show_trouble();

    let anchors = composer.anchors();
    let is_whole = |item: &Lines| item.iter().flatten().flat_map(|run| &run.link).all(|to| anchors.contains(to));
    for block in &mut composer.blocks[story] {
        if let Block::Bullets { items } = block {
            items.retain(is_whole);
        }
    }
    composer.blocks.iter_mut().flat_map(Block::runs_mut).for_each(|run| unlink(run, &anchors));
    composer.into_book()
}

/// A place beyond the village keeps its name, and loses the number of a hex that is on no map here.
fn unlink(run: &mut Run, anchors: &BTreeSet<Anchor>) {
    if let Some(Anchor(gone)) = run.link.take_if(|to| !anchors.contains(to)) {
        let number = gone.strip_prefix("hex-").map(|hex| format!(" ({hex})"));
        run.text = number.map_or_else(|| run.text.clone(), |number| run.text.replace(&number, ""));
    }
}

impl Composer<'_> {
    /// Whether the book being made has an entry for it.
    pub(super) fn holds(&self, place: Ref) -> bool {
        match place {
            _ if !self.is_one_shot => true,
            Ref::Hex(_) | Ref::Site(_) => false,
            Ref::Town(hex) | Ref::Place(hex, _) => self.adventure.towns.first().is_some_and(|home| home.hex == hex),
            _ => true,
        }
    }

    pub(super) fn holds_all_of(&self, text: &Text) -> bool {
        text.0.iter().all(|span| !matches!(span, Span::Room { room } if !self.holds(*room)))
    }

    fn story_in_brief(&mut self) {
        self.chapter("scheme", "Behind It All");
        self.scheme();
        self.cast();
        self.rumours();
        self.quests();
    }

    fn spare_characters(&mut self) {
        self.chapter("characters", "Ready-Made Characters");
        self.paragraph(&"For anyone who has none. The whole band is in players.pdf, with their spells.".into());
        (1..).zip(&self.adventure.ready_made.characters).for_each(|(number, character)| self.sheet(number, character));
    }

    fn reference(&mut self) {
        self.chapter("reference", "Appendix: Creatures and Magic");
        self.heading(2, "Creatures");
        let notes = self.adventure.copies.rules.iter().filter(|note| note.name.starts_with("Stat"));
        notes.for_each(|note| self.paragraph(&note.text.as_str().into()));
        self.creatures();
        self.magic_items(2, "Magic Items");
        let words = |block: &Block| String::from_iter(block.runs().iter().map(|run| run.text.to_lowercase()));
        let is_spare = |block: &&Block| block.heading().is_some_and(|it| it.anchor.0.starts_with("character-"));
        let mut said = Vec::from_iter(self.blocks.iter().filter(|block| !is_spare(block)).map(words));
        said.retain(|words| words.contains("spell") || words.contains("scroll"));
        let lists = Vec::from_iter(said.iter().flat_map(|words| {
            let starts = words.match_indices("spell").chain(words.match_indices("scroll"));
            starts.filter_map(|(at, _)| words[at..].split('.').next())
        }));
        self.spells(2, "Spells", |name| lists.iter().any(|list| list.contains(&name.to_lowercase())));
        self.heading(2, "If They Want More");
        let town = &self.adventure.story.town.name;
        let land = self.adventure.region.as_ref().map(|it| format!("the rest of {town}, the whole of {}, ", it.name));
        self.paragraph(&text![
            format!("The whole book adds {}more rumours and the rules in brief. ", land.unwrap_or_default()),
            "Read it as module.html, or print it with delvewright render --book full."
        ]);
        self.credits();
    }
}
