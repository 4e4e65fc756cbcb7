//! A level's factions, and who moves in when its rooms are cleared.

use super::{Block, Composer, Lines, listed};
use crate::content::english::{capitalised, uncapitalised};
use crate::model::{Faction, Holding, Level, Ref, Text, text};

impl Composer<'_> {
    pub(super) fn factions(&mut self, level: &Level) {
        let faction =
            |holding: &Holding| Some(self.faction(level, holding, self.adventure.brief.faction(holding.faction)?));
        let items: Vec<Lines> = level.holdings.iter().filter_map(faction).collect();
        if !items.is_empty() {
            self.heading(2, "Factions");
            self.blocks.push(Block::Bullets { items });
        }
    }

    fn faction(&self, level: &Level, holding: &Holding, faction: &Faction) -> Lines {
        let block = self.adventure.copies.creatures.get(&faction.creature);
        // The rooms of format 1 describe their own folk.
        let is_described = level.rooms().any(|(_, room)| !room.now.is_empty());
        let folk = block.map_or(String::new(), |block| match is_described {
            true => block.plural.clone(),
            false => format!("{} ({})", block.plural, uncapitalised(block.look.trim_end_matches('.'))),
        });
        let strength = |room| {
            level.area(room).and_then(|area| area.room.as_ref()?.groups().next()).map_or(0, |group| group.hp.len())
        };
        let roster = holding.posts.iter().map(|post| {
            text![
                format!("{} in ", strength(post.room)),
                post.room,
                if post.is_guard && holding.posts.len() > 1 { " (guards)" } else { "" }
            ]
        });
        let is_unmanned = |id: &&_| {
            level.area(**id).is_some_and(|area| area.is_room()) && holding.posts.iter().all(|post| post.room != **id)
        };
        let others: Vec<Text> = holding.areas.iter().filter(is_unmanned).map(|&room| room.into()).collect();
        let mut who = text![
            format!("{folk} under {} (", faction.leader),
            Ref::Seat(faction.id),
            "): ",
            listed(roster.collect()),
            "."
        ];
        if !others.is_empty() {
            who.push(text![" They also hold ", listed(others), "."]);
        }
        if let Some(stair) = faction.stair {
            let other_level = faction.levels.iter().find(|&&other| other != level.number);
            let beyond = other_level.map_or("the second entrance".into(), |&other| {
                text!["the way to the rest of them, in ", Ref::Stair(stair, other)]
            });
            who.push(text![" ", Ref::Stair(stair, level.number), " has ", beyond, "."]);
        }
        faction.situation_on(level.number).into_iter().for_each(|trouble| who.push_sentence(trouble.summary.clone()));
        if faction.levels.first() != Some(&level.number) {
            return vec![self.labelled(&capitalised(&faction.name), &who)];
        }
        who.push_sentence(faction.reach.clone());
        let mut aims = Text::default();
        for (label, aim) in [("Wants", &faction.want), ("Fears", &faction.fear), ("Offers", &faction.offer)] {
            aims.push(text![if aims.is_empty() { "" } else { " " }, Text::bold(label), " ", aim.clone(), "."]);
        }
        let mut stances = if faction.serves_villain {
            text![format!("Serves {}.", self.adventure.story.villain.name)]
        } else {
            Text::default()
        };
        stances.push_sentence(faction.villain.clone());
        faction.stances.iter().for_each(|stance| stances.push_sentence(text![stance.clone(), "."]));
        vec![self.labelled(&capitalised(&faction.name), &who), self.runs(&aims), self.runs(&stances)]
    }

    pub(super) fn restocking(&mut self, level: &Level) {
        self.heading(2, "When Rooms Are Cleared");
        self.labelled_bullets(level.restock.iter().map(|row| (row.cleared.words(), text![row.then.clone(), "."])));
    }
}
