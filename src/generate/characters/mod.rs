//! Makes characters by the rule system's own rules.

mod outfit;
mod sheet;
mod standard;
#[cfg(test)]
mod tests;
mod training;

use super::prose::{Writer, WritingScope};
use crate::content::{Class, Content, Creation, People, RuleNote, Ruleset};
use crate::dice::Dice;
use crate::model::{Adventure, Character, ReadyMade};
use crate::seed::Stream;
use sheet::Recruit;
pub use standard::standard_party;

const ABILITY_ROLL: Dice = Dice::new(3, 6, 0);
/// A set of scores is thrown away unless the class's prime abilities are this high.
const LEAST_PRIME: i32 = 12;
const MOST_SETS: u32 = 2000;

/// A character of a class that its abilities suit, with a name that the adventure does not have yet.
pub fn roll(level: u32, writer: &mut Writer) -> Character {
    let creation = creation(writer);
    let open = || creation.classes.iter().filter(|class| class.top_level.is_none_or(|top| level <= top));
    let mut class = &creation.classes[0];
    let abilities = roll_abilities(writer, |scores, rng| {
        let suited = rng.weighted(open().map(|class| (class, u32::from(suits(class, scores)))));
        suited.inspect(|&suited| class = suited).is_some()
    });
    build(class, abilities, level, writer)
}

/// `fighter`, `mage`, `priest` and `thief` name a class in every built-in system; one that the system lacks is rolled.
/// The level stops at the class's highest.
pub fn roll_as(class: &str, level: u32, writer: &mut Writer) -> Character {
    let Some(class) = creation(writer).class(class) else { return roll(level, writer) };
    let abilities = roll_abilities(writer, |scores, _| suits(class, scores));
    build(class, abilities, level, writer)
}

/// The player characters, of the party's level.
pub fn ready_made(adventure: &Adventure, writer: &mut Writer) -> ReadyMade {
    let (creation, level) = (creation(writer), adventure.settings.party_level);
    let reaches = |id: &str| creation.class(id).is_some_and(|class| class.top_level.is_none_or(|top| level <= top));
    let mut characters = Vec::new();
    for choices in &creation.ready_made {
        let class = writer.rng.weighted(choices.iter().map(|id| (id.as_str(), u32::from(reaches(id)))));
        let class = class.unwrap_or("fighter");
        let mut character = roll_as(class, level, writer);
        let about =
            ["character.look", "character.reason"].map(|table| writer.line(table, &mut WritingScope::default()));
        character.about = about.map(|sentence| sentence.capitalised().words()).join(" ");
        let is_priest = creation.class(class).map(|class| &class.id) == creation.class("priest").map(|class| &class.id);
        if let Some(god) = writer.rng.choose(&adventure.story.pantheon).filter(|_| is_priest) {
            character.talents.push(RuleNote {
                name: format!("Serves {}", god.name),
                text: format!("god of {}, whose priests {}, and never {}", god.domain, god.gift, god.ban),
            });
        }
        characters.push(character);
    }
    ReadyMade { notes: creation.notes.clone(), characters, hand: writer.deck.take_hand() }
}

/// A system with no classes of its own has those of the one whose figures it reads.
pub fn creation_for<'c>(content: &'c Content, rules: &Ruleset) -> Option<&'c Creation> {
    let reads_alike = |row: &&Creation| content.ruleset(&row.system).is_some_and(|it| it.figures == rules.figures);
    let own = content.creations.iter().find(|row| row.system == rules.id);
    own.or_else(|| content.creations.iter().find(reads_alike)).filter(|row| row.can_make_a_party())
}

fn creation<'c>(writer: &Writer<'c>) -> &'c Creation {
    creation_for(writer.content, writer.rules).expect("`new_writer` refuses a system that has none")
}

fn suits(class: &Class, scores: &[i32; 6]) -> bool {
    class.prime.iter().all(|&ability| scores[ability as usize] >= LEAST_PRIME)
        && class.least.iter().all(|(&ability, &least)| scores[ability as usize] >= least)
}

/// Whole sets of 3d6 in order, until one is wanted and its bonuses outweigh its penalties.
fn roll_abilities(writer: &mut Writer, mut wanted: impl FnMut(&[i32; 6], &mut Stream) -> bool) -> [i32; 6] {
    let (mut scores, figures, rng) = ([0; 6], writer.rules.figures, &mut writer.rng);
    for _ in 0..MOST_SETS {
        scores = scores.map(|_| ABILITY_ROLL.roll(rng) as i32);
        if scores.map(|score| figures.ability_bonus(score)).iter().sum::<i32>() > 0 && wanted(&scores, rng) {
            break;
        }
    }
    scores
}

fn build<'c>(class: &'c Class, abilities: [i32; 6], level: u32, writer: &mut Writer<'c>) -> Character {
    let creation = creation(writer);
    let may_be = |people: &'c People| (people, people.weight * u32::from(people.classes.contains(&class.id)));
    let people = writer.rng.weighted(creation.peoples.iter().map(may_be));
    let abilities = class.standard.as_ref().filter(|_| creation.fixed).map_or(abilities, |it| it.abilities);
    let mut recruit = Recruit::new(creation, class, people, abilities, level);
    recruit.buy_gear(writer);
    recruit.pick_talents(writer);
    recruit.prepare_spells(writer);
    recruit.memorise_spells(writer);
    let hit_dice = recruit.roll_hit_dice(&mut writer.rng);
    let mut character = recruit.sheet(hit_dice, writer.rules);
    let culture = class.culture.as_deref().or(people.map(|people| people.culture.as_str()));
    character.name = writer.name(culture.unwrap_or("common"), false);
    let alignments = creation.alignments.iter().map(|(name, &weight)| (name.clone(), weight));
    character.alignment = writer.rng.weighted(alignments).unwrap_or_default();
    character.backgrounds = recruit.backgrounds(&mut writer.rng);
    character
}
