//! A level's rooms, at one line each.

use super::{Anchor, Block, Composer, Face, Run};
use crate::content::Contents;
use crate::content::english::in_figures;
use crate::model::{Find, Level, Ref, Room, Subject};

impl Composer<'_> {
    pub(super) fn room_index(&mut self, level: &Level, most: usize) {
        let rows = level.rooms().take(most).map(|(area, room)| {
            let mut line = vec![Run::new(Face::Bold, &room.title)];
            for (i, run) in self
                .gist(room)
                .into_iter()
                .chain(area.alcove.as_ref().map(|_| Run::new(Face::Plain, "stairs")))
                .enumerate()
            {
                line.extend([Run::new(Face::Plain, if i == 0 { ": " } else { ", " }), run]);
            }
            vec![vec![vec![self.link(Ref::Area(area.id))]], vec![line]]
        });
        self.blocks
            .push(Block::Table { head: ["Room", "What is there"].map(String::from).into(), rows: rows.collect() });
    }

    /// Its chief creatures, and then a word for each other thing that matters.
    fn gist(&self, room: &Room) -> Vec<Run> {
        let creatures = room.groups().max_by_key(|group| group.hp.len()).and_then(|group| {
            let (count, block) = (group.hp.len(), self.adventure.copies.creatures.get(&group.creature)?);
            let words = if count == 1 { block.name.clone() } else { format!("{count} {}", block.plural) };
            let leader = if room.groups().count() > 1 { " and more" } else { "" };
            Some(Run { link: Some(Anchor::of_creature(&group.creature)), ..Run::new(Face::Plain, words + leader) })
        });
        let finds = room.finds.iter().filter_map(|find| match find {
            Find::Key(_) => Some("key"),
            Find::Weakness => Some("the weakness"),
            Find::Clue => Some("clue"),
            _ => None,
        });
        let flags = [
            (room.features.iter().any(|feature| feature.subject == Subject::Trap), "trap"),
            (room.contents == Contents::Special, "special"),
            (!room.treasure.items.is_empty(), "magic"),
        ];
        let words = flags.into_iter().filter_map(|(is_so, word)| is_so.then_some(word)).chain(finds).map(str::to_owned);
        let gold = (room.treasure.gp() > 0).then(|| format!("{}\u{a0}gp", in_figures(room.treasure.gp())));
        creatures.into_iter().chain(words.chain(gold).map(|words| Run::new(Face::Plain, words))).collect()
    }
}
