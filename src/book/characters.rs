//! The ready-made characters' chapter, and a character's stat line.

use super::{Block, Composer, Face, Heading, Run};
use crate::content::english::{capitalised, in_figures, uncapitalised};
use crate::model::Character;

impl Composer<'_> {
    pub(super) fn ready_made(&mut self) {
        let ready_made = &self.adventure.ready_made;
        self.chapter("characters", "Ready-Made Characters");
        self.labelled_bullets(ready_made.notes.iter().map(|note| (&note.name, note.text.as_str().into())));
        for (number, character) in (1..).zip(&ready_made.characters) {
            self.sheet(number, character);
        }
    }

    /// Everything needed to run the character in a fight, as one line.
    pub(super) fn character_line(&self, character: &Character) -> Vec<Run> {
        let scores = character.figures.abilities(character.abilities).map(|(name, score, _)| format!("{name} {score}"));
        let mut clauses = vec![figures(character), joined(scores)];
        clauses.extend(character.turns_undead.then(|| "turns undead".to_owned()));
        clauses.extend(spells(character).map(|(label, spells)| format!("{}: {spells}", uncapitalised(&label))));
        let Character { name, level, class, .. } = character;
        vec![Run::new(Face::Stats, format!("{name} (level {level} {class}): {}", clauses.join("; ")))]
    }

    /// The stat line, and below it the talents and backgrounds that the figures do not show.
    pub(super) fn character_lines(&self, character: &Character) -> super::Lines {
        let talents = character.talents.iter().map(|it| format!("{} ({})", it.name.to_lowercase(), it.text));
        let known = character.backgrounds.iter().map(|(skill, chance)| format!("{skill} {chance}"));
        let rest = Run::new(Face::Stats, capitalised(&joined(talents.chain(known).chain(character.gear.clone()))));
        vec![self.character_line(character), vec![rest]]
    }

    pub(super) fn sheet(&mut self, number: u32, character: &Character) {
        let Character { name, level, class, alignment, about, .. } = character;
        let scores = character.figures.abilities(character.abilities).map(|(name, score, bonus)| match bonus {
            0 => format!("{name} {score}"),
            bonus => format!("{name} {score} ({bonus:+})"),
        });
        let backgrounds = joined(character.backgrounds.iter().map(|(skill, chance)| format!("{skill} {chance}")));
        let talents = character.talents.iter().flat_map(|talent| {
            let name = Run::new(Face::Italic, format!("{}:", talent.name));
            [Run::new(Face::Plain, " "), name, Run::new(Face::Plain, format!(" {}.", talent.text))]
        });
        let talents = Vec::from_iter([Run::new(Face::Bold, "Talents:")].into_iter().chain(talents));
        let talents = (!character.talents.is_empty()).then(|| vec![talents]);
        let gear = (character.gear.iter().cloned())
            .chain(character.scroll.iter().map(|spell| format!("scroll of {spell}")))
            .chain([format!("{} gp", in_figures(character.gp))]);
        let rest = spells(character)
            .into_iter()
            .chain([("Background".to_owned(), backgrounds), ("Gear".to_owned(), joined(gear))])
            .filter(|(_, words)| !words.is_empty())
            .map(|(label, words)| vec![self.labelled(&label, &format!("{words}.").into())]);
        let first = vec![
            self.labelled("Abilities", &format!("{}.", joined(scores)).into()),
            vec![Run::new(Face::Stats, figures(character))],
        ];
        self.blocks.push(Block::Entry {
            heading: Heading { depth: 2, text: name.clone(), anchor: super::Anchor(format!("character-{number}")) },
            opening: vec![
                Run::new(Face::Italic, format!("{} {class} of level {level}.", capitalised(alignment))),
                Run::new(Face::Plain, format!(" {about}")),
            ],
            bullets: [first].into_iter().chain(talents).chain(rest).collect(),
        });
    }
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(parts).join(", ")
}

fn figures(character: &Character) -> String {
    character.figures.line(character.hp, character.speed, character.blows, &character.weapons)
}

/// A label and a list, in which a spell memorised twice is counted.
fn spells(character: &Character) -> Option<(String, String)> {
    let all = &character.spells;
    let firsts = all.iter().enumerate().filter(|(i, spell)| !all[..*i].contains(spell));
    let list = firsts.map(|(_, spell)| match all.iter().filter(|other| *other == spell).count() {
        1 => spell.clone(),
        count => format!("{spell} × {count}"),
    });
    let casting = character.spells_a_day.map(|count| format!("{count} a day")).or_else(|| character.figures.casting());
    let label = casting.map_or("Spells".to_owned(), |casting| format!("Spells ({casting})"));
    (!all.is_empty()).then(|| (label, joined(list)))
}
