//! A character's figures: how each shape adds them up, and how it words them.

use serde::{Deserialize, Serialize};

use super::figures::{ASCENDING_BASE, UNARMOURED};
use super::powers::DC_OF_NO_BONUS;
use super::stats::{ABILITIES, modifier};
use super::{FigureSet, are_small};
use crate::content::{Ability, Adds, Arm, Class, Creation, People, Ruleset, at_level, row_for};
use crate::dice::Dice;

const FIRST_THAC0: i32 = 19;
/// The Expert table's last row is the fifth.
const MOST_ATTACK_STEPS: u32 = 4;
const FEET_A_TURN: i32 = 120;
/// In the order of `Ability`.
const NAMES: [&str; 6] = ["Str", "Int", "Wis", "Dex", "Con", "Cha"];
/// In the order of a block.
const IN_A_BLOCK: [Ability; 6] = [Ability::Str, Ability::Dex, Ability::Con, Ability::Int, Ability::Wis, Ability::Cha];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SheetFigures {
    Bx { ac: i32, thac0: i32, saves: [i32; 5] },
    Dtg { db: i32, initiative: i32, save: i32, resists: Vec<String> },
    Stats(CharacterSheet),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CharacterSheet {
    pub ac: i32,
    pub initiative: i32,
    pub proficiency: i32,
    /// In the order of a block.
    pub saves: [i32; 6],
    pub skills: Vec<(String, i32)>,
    pub spell_dc: Option<i32>,
    /// For each level of spell.
    pub slots: Vec<u32>,
    /// For the simulator: how often in a day it casts each of its spells, and what it adds to one hit in a round.
    pub casts: Vec<u32>,
    pub once_a_turn: Option<Dice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weapon {
    pub name: String,
    /// Added to the attack roll; the AB in Dungeons To Go.
    pub bonus: i32,
    pub damage: Vec<Dice>,
    pub missile: bool,
    pub magic: bool,
}

/// A character's choices, which a system turns into figures.
pub struct CharacterBuild<'b> {
    pub rules: &'b Ruleset,
    pub creation: &'b Creation,
    pub class: &'b Class,
    pub people: Option<&'b People>,
    pub level: u32,
    /// In the order of `Ability`.
    pub scores: [i32; 6],
    pub arms: &'b [(&'b str, &'b Arm)],
}

fn older_bonus(score: i32) -> i32 {
    [4, 6, 9, 13, 16, 18].into_iter().filter(|&step| score >= step).count() as i32 - 3
}

impl FigureSet {
    pub fn ability_bonus(self, score: i32) -> i32 {
        if self == Self::Stats { modifier(score) } else { older_bonus(score) }
    }
}

impl CharacterBuild<'_> {
    pub fn bonus(&self, ability: Ability) -> i32 {
        self.rules.figures.ability_bonus(self.scores[ability as usize])
    }

    fn proficiency(&self) -> i32 {
        if self.creation.proficiency.is_empty() { 0 } else { *at_level(&self.creation.proficiency, self.level) }
    }

    /// What its abilities and training add to a weapon's attack, and to its damage.
    pub fn with(&self, weapon: &Arm) -> [i32; 2] {
        let (strength, dexterity, missile) = (self.bonus(Ability::Str), self.bonus(Ability::Dex), weapon.is("missile"));
        let best = match () {
            () if weapon.is("finesse") => strength.max(dexterity),
            () if missile && !weapon.is("thrown") => dexterity,
            () => strength,
        };
        match self.rules.figures {
            FigureSet::Bx if missile => [dexterity, 0],
            FigureSet::Bx => [strength; 2],
            FigureSet::Dtg => [0, if missile { 0 } else { strength }],
            FigureSet::Stats => [best + self.proficiency(), best],
        }
    }

    /// Before its armour slows it.
    pub fn pace(&self) -> i32 {
        let nimble = if self.rules.figures == FigureSet::Stats { 0 } else { self.bonus(Ability::Dex) };
        self.people.map_or(FEET_A_TURN, |people| people.speed + nimble)
    }

    /// `adds` is the sum of its talents and its magic armour. `sheet` holds its spells' figures.
    pub fn figures(&self, adds: &Adds, sheet: CharacterSheet) -> SheetFigures {
        let (class, dexterity) = (self.class, self.bonus(Ability::Dex));
        let defence = self.arms.iter().map(|(_, arm)| arm.defence).sum::<i32>() + adds.defence;
        match self.rules.figures {
            FigureSet::Bx => {
                let steps = (self.level - 1) / class.attack_step.unwrap_or(1).max(1);
                let rows = class.saves_as.as_ref().and_then(|letter| self.rules.save_rows.get(letter));
                let [_, saves @ ..] = rows.map_or([20; 6], |rows| *row_for(rows, self.level, |row| row[0]));
                let mut saves = saves.map(|save| save as i32);
                saves[4] -= self.bonus(Ability::Wis);
                let thac0 = FIRST_THAC0 - 2 * steps.min(MOST_ATTACK_STEPS) as i32;
                SheetFigures::Bx { ac: UNARMOURED - defence - dexterity, thac0, saves }
            }
            FigureSet::Dtg => SheetFigures::Dtg {
                db: defence,
                initiative: dexterity + adds.initiative,
                save: adds.saves,
                resists: self.people.iter().flat_map(|it| &it.resists).chain(&class.resists).cloned().collect(),
            },
            FigureSet::Stats => {
                let proficiency = self.proficiency();
                let dodge = self.arms.iter().filter_map(|(_, arm)| arm.most_dex).fold(dexterity, i32::min);
                let save =
                    |it: Ability| self.bonus(it) + adds.saves + proficiency * i32::from(class.saves.contains(&it));
                let skill = |(name, ability, times): &(String, Ability, i32)| {
                    (name.clone(), self.bonus(*ability) + times * proficiency)
                };
                let casts_with = class.magic.as_ref().and_then(|magic| magic.ability);
                SheetFigures::Stats(CharacterSheet {
                    ac: 10 + defence + dodge,
                    initiative: dexterity + adds.initiative,
                    proficiency,
                    saves: IN_A_BLOCK.map(save),
                    skills: class.skills.iter().map(skill).collect(),
                    spell_dc: casts_with.map(|ability| DC_OF_NO_BONUS + proficiency + self.bonus(ability)),
                    ..sheet
                })
            }
        }
    }
}

impl SheetFigures {
    pub fn is_sound(&self) -> bool {
        match self {
            Self::Bx { ac, thac0, saves } => are_small([ac, thac0].into_iter().chain(saves)),
            Self::Dtg { db, initiative, save, .. } => are_small([db, initiative, save]),
            Self::Stats(it) => are_small([&it.ac, &it.initiative].into_iter().chain(&it.saves).chain(&it.spell_dc)),
        }
    }

    /// Each ability's name, score and bonus, in the system's order.
    pub fn abilities(&self, scores: [i32; 6]) -> [(&'static str, i32, i32); 6] {
        let named = |place: usize, bonus: fn(i32) -> i32| (NAMES[place], scores[place], bonus(scores[place]));
        match self {
            Self::Stats(_) => IN_A_BLOCK.map(|ability| named(ability as usize, modifier)),
            _ => std::array::from_fn(|place| named(place, older_bonus)),
        }
    }

    /// What goes in brackets after "Spells".
    pub fn casting(&self) -> Option<String> {
        let Self::Stats(CharacterSheet { spell_dc: Some(dc), slots, .. }) = self else { return None };
        let slots = Vec::from_iter(slots.iter().map(u32::to_string)).join("/");
        Some(format!("DC {dc}, {:+} to hit; slots {slots}", dc - DC_OF_NO_BONUS))
    }

    pub fn line(&self, hp: u32, speed: i32, blows: u32, weapons: &[Weapon]) -> String {
        let weapons = |worded: fn(&str, String, i32) -> String| {
            let damage = |it: &Weapon| Vec::from_iter(it.damage.iter().map(ToString::to_string)).join("+");
            let blows = if blows > 1 { format!("{blows} attacks with ") } else { String::new() };
            blows + &Vec::from_iter(weapons.iter().map(|it| worded(&it.name, damage(it), it.bonus))).join(" or ")
        };
        match self {
            Self::Bx { ac, thac0, saves } => format!(
                "AC {ac} [{}], hp {hp}, THAC0 {thac0} [{:+}], {}, MV {speed}' ({}'), SV {}",
                ASCENDING_BASE - ac,
                ASCENDING_BASE - thac0,
                weapons(|name, damage, bonus| match bonus {
                    0 => format!("{name} {damage}"),
                    _ => format!("{name} {damage} ({bonus:+} to hit)"),
                }),
                speed / 3,
                saves.map(|save| save.to_string()).join("/"),
            ),
            Self::Dtg { db, initiative, save, resists } => format!(
                "hp {hp}, DB {db}, {}, Move {speed}, Initiative {initiative:+}, Save {save:+} ({:+} vs {})",
                weapons(|name, damage, bonus| format!("{name} {damage} (AB {bonus})")),
                save + 4,
                resists.join(", "),
            ),
            Self::Stats(CharacterSheet { ac, initiative, proficiency, saves, skills, .. }) => {
                let saves = ABILITIES.map(|score| format!("{} {:+}", score.short(), saves[score as usize]));
                let skills = Vec::from_iter(skills.iter().map(|(skill, bonus)| format!("{skill} {bonus:+}")));
                format!(
                    "AC {ac}, hp {hp}, Speed {speed} ft, Initiative {initiative:+}, PB {proficiency:+}; {}; saves {}; {}",
                    weapons(|name, damage, bonus| format!("{name} ({bonus:+} to hit, {damage})")),
                    saves.join(", "),
                    skills.join(", "),
                )
            }
        }
    }
}
