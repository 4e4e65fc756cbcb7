//! The ready-made characters' chapter, and a character's stat line.

use super::{Block, Composer, Face, Heading, Run};
use crate::content::english::{capitalised, in_figures};
use crate::content::{ABILITY_NAMES, ASCENDING_BASE, ability_bonus};
use crate::model::{Character, SheetFigures, Weapon};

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
        let scores = ABILITY_NAMES.iter().zip(character.abilities).map(|(name, score)| format!("{name} {score}"));
        let mut clauses = vec![figures(character), joined(scores)];
        clauses.extend(character.turns_undead.then(|| "turns undead".to_owned()));
        clauses.extend(spells(character).map(|(label, spells)| format!("{}: {spells}", label.to_lowercase())));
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
        let scores = ABILITY_NAMES.iter().zip(character.abilities).map(|(name, score)| match ability_bonus(score) {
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
    let Character { hp, speed, .. } = character;
    let weapons = |bonus: fn(i32) -> String| {
        let weapon = |it: &Weapon| {
            let damage = Vec::from_iter(it.damage.iter().map(ToString::to_string)).join("+");
            format!("{} {damage}{}", it.name, bonus(it.bonus))
        };
        let blows = if character.blows > 1 { format!("{} attacks with ", character.blows) } else { String::new() };
        blows + &Vec::from_iter(character.weapons.iter().map(weapon)).join(" or ")
    };
    match &character.figures {
        SheetFigures::Bx { ac, thac0, saves } => format!(
            "AC {ac} [{}], hp {hp}, THAC0 {thac0} [{:+}], {}, MV {speed}' ({}'), SV {}",
            ASCENDING_BASE - ac,
            ASCENDING_BASE - thac0,
            weapons(|bonus| if bonus == 0 { String::new() } else { format!(" ({bonus:+} to hit)") }),
            speed / 3,
            saves.map(|save| save.to_string()).join("/"),
        ),
        SheetFigures::Dtg { db, initiative, save, resists } => format!(
            "hp {hp}, DB {db}, {}, Move {speed}, Initiative {initiative:+}, Save {save:+} ({:+} vs {})",
            weapons(|bonus| format!(" (AB {bonus})")),
            save + 4,
            resists.join(", "),
        ),
    }
}

/// A label and a list, in which a spell memorised twice is counted.
fn spells(character: &Character) -> Option<(String, String)> {
    let all = &character.spells;
    let firsts = all.iter().enumerate().filter(|(i, spell)| !all[..*i].contains(spell));
    let list = firsts.map(|(_, spell)| match all.iter().filter(|other| *other == spell).count() {
        1 => spell.clone(),
        count => format!("{spell} × {count}"),
    });
    let label = character.spells_a_day.map_or("Spells".to_owned(), |count| format!("Spells ({count} a day)"));
    (!all.is_empty()).then(|| (label, joined(list)))
}
