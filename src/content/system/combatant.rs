//! A creature's or a character's figures in the simulator's terms, which are the same for every system.

use super::figures::{ASCENDING_BASE, UNARMOURED};
use super::stats::Score::{self, Cha, Con, Dex, Int, Str, Wis};
use super::{Figures, SheetFigures};
use crate::content::attacks_in;
use crate::dice::Dice;

const DTG_SAVE: i32 = 15;
/// For each `Save`: its column in B/X, its name in Dungeons To Go, and its ability.
const KINDS: [(usize, &str, Score); SAVES] = [
    (0, "poison", Con),
    (0, "death", Con),
    (2, "paralysis", Con),
    (2, "petrification", Con),
    (3, "breath", Dex),
    (3, "blasts", Dex),
    (4, "spells", Wis),
    (4, "control", Wis),
    (2, "paralysis", Str),
    (3, "blasts", Dex),
    (0, "poison", Con),
    (4, "spells", Int),
    (4, "control", Wis),
    (4, "spells", Cha),
];
pub const SAVES: usize = 14;
/// The armour class and the DC that others are measured from.
const BASE: i32 = 10;

#[derive(Default)]
pub struct Combatant<'a> {
    /// Or Hit Dice. A character has its own.
    pub level: i32,
    /// How much harder it is to hit than someone with no armour.
    pub armour: i32,
    /// A character has one, which is added to its weapon.
    pub attacks: Vec<Attack<'a>>,
    /// The least roll for each `Save`, against a potency of 0.
    pub saves: [i32; SAVES],
    /// How much harder than that its own powers are to save against.
    pub potency: i32,
    pub morale: Option<i32>,
    pub initiative: i32,
    pub turning_rank: i32,
    /// For a character who does not memorise spells: how often in a day it casts each of those that it knows.
    pub casts: &'a [u32],
}

pub struct Attack<'a> {
    pub count: u32,
    pub name: &'a str,
    /// Its bonus to hit.
    pub skill: i32,
    pub damage: Vec<Dice>,
}

fn listed(attacks: &str, skill: i32) -> Vec<Attack<'_>> {
    attacks_in(attacks).map(|(count, name, dice)| Attack { count, name, skill, damage: Vec::from_iter(dice) }).collect()
}

impl Figures {
    /// `saves` are those of its stat line, in a system that has five.
    pub fn combatant(&self, saves: [u32; 5]) -> Combatant<'_> {
        match self {
            Self::Bx(bx) => Combatant {
                level: bx.hd.dice as i32,
                armour: UNARMOURED - bx.ac,
                attacks: listed(&bx.attacks, ASCENDING_BASE - bx.hd.thac0()),
                saves: KINDS.map(|(column, ..)| saves[column] as i32),
                morale: Some(bx.morale as i32),
                // The table puts the ghoul, wight, wraith, mummy and spectre one above their Hit Dice.
                turning_rank: (bx.hd.dice.max(1) + u32::from(bx.hd.stars > 0 && bx.hd.dice < 7)) as i32,
                ..Combatant::default()
            },
            Self::Dtg(dtg) => Combatant {
                level: dtg.hd as i32,
                armour: dtg.db,
                attacks: listed(&dtg.attacks, dtg.ab),
                saves: [DTG_SAVE - dtg.save_bonus() as i32; SAVES],
                ..Combatant::default()
            },
            Self::Stats(stats) => Combatant {
                level: (stats.average_hp() / 10).min(100) as i32,
                armour: stats.ac - BASE,
                attacks: Vec::from_iter(stats.routine().into_iter().map(|(count, attack)| Attack {
                    count,
                    name: &attack.name,
                    skill: attack.hit.unwrap_or(0),
                    damage: attack.damage.iter().map(|it| it.dice).collect(),
                })),
                saves: KINDS.map(|(.., score)| BASE - stats.save(score)),
                potency: stats.dc - BASE,
                initiative: stats.initiative(),
                ..Combatant::default()
            },
        }
    }
}

impl SheetFigures {
    pub fn combatant(&self) -> Combatant<'_> {
        let armed =
            |skill, more: Option<Dice>| vec![Attack { count: 1, name: "", skill, damage: Vec::from_iter(more) }];
        match self {
            Self::Bx { ac, thac0, saves } => Combatant {
                armour: UNARMOURED - ac,
                attacks: armed(ASCENDING_BASE - thac0, None),
                saves: KINDS.map(|(column, ..)| saves[column]),
                ..Combatant::default()
            },
            Self::Dtg { db, initiative, save, resists } => Combatant {
                armour: *db,
                attacks: armed(0, None),
                saves: KINDS.map(|(_, name, _)| DTG_SAVE - save - 4 * i32::from(resists.iter().any(|it| it == name))),
                initiative: *initiative,
                ..Combatant::default()
            },
            Self::Stats(sheet) => Combatant {
                armour: sheet.ac - BASE,
                attacks: armed(0, sheet.once_a_turn),
                saves: KINDS.map(|(.., score)| BASE - sheet.saves[score as usize]),
                potency: sheet.spell_dc.map_or(0, |dc| dc - BASE),
                initiative: sheet.initiative,
                casts: &sheet.casts,
                ..Combatant::default()
            },
        }
    }
}
