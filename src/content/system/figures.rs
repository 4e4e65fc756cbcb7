//! A creature's figures in the two older systems, and the conversions between them (see `docs/contributing/systems.md`).

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::content::{Facts, fact};
use crate::dice::Dice;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct BxFigures {
    pub ac: i32,
    pub hd: HitDice,
    pub attacks: String,
    #[serde(rename = "move")]
    pub speed: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fly: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub swim: Option<u32>,
    /// A class and level, such as `F2`, or `NM` for a normal man.
    pub save: String,
    pub morale: u32,
    pub xp: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DtgFigures {
    pub hd: u32,
    #[serde(default)]
    pub ab: i32,
    #[serde(default)]
    pub db: i32,
    pub attacks: String,
    #[serde(rename = "move", default = "walking_spaces")]
    pub speed: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<u32>,
    /// Taken from the creature's traits.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flies: bool,
}

const fn walking_spaces() -> u32 {
    6
}

pub const UNARMOURED: i32 = 9;
/// A descending armour class and its ascending one add up to this.
pub const ASCENDING_BASE: i32 = 19;
const FEET_PER_SPACE: u32 = 20;

impl BxFigures {
    pub fn converted(dtg: &DtgFigures, facts: Facts, abilities: u32) -> Self {
        let hd = HitDice { dice: dtg.hd, plus: 0, stars: abilities };
        let morale = match () {
            () if facts.any(fact!("mindless")) => 12,
            () if facts.any(fact!("animal")) => 8,
            () => (7 + dtg.hd / 3).min(11),
        };
        let speed = (dtg.speed * FEET_PER_SPACE).div_ceil(30) * 30;
        Self {
            ac: UNARMOURED - dtg.db,
            hd,
            attacks: dtg.attacks.clone(),
            speed,
            fly: facts.any(fact!("flies")).then_some(speed * 3 / 2),
            swim: facts.any(fact!("swims", "aquatic")).then_some(speed),
            save: format!("F{}", if facts.any(fact!("mindless", "animal")) { dtg.hd.div_ceil(2) } else { dtg.hd }),
            morale,
            xp: hd.xp(),
        }
    }
}

impl DtgFigures {
    /// For a creature that the older systems do not have, and so never read.
    pub(in crate::content) fn none() -> Self {
        Self { hd: 1, ab: 0, db: 0, attacks: String::new(), speed: walking_spaces(), table: None, flies: false }
    }

    pub fn save_bonus(&self) -> u32 {
        (self.hd / 2).min(10)
    }

    pub fn converted(bx: &BxFigures) -> Self {
        let hd = (bx.hd.dice + u32::from(bx.hd.plus >= 2)).max(1);
        let fastest = bx.speed.max(bx.fly.unwrap_or(0)).max(bx.swim.unwrap_or(0));
        Self {
            hd,
            ab: hd.min(11) as i32,
            db: (UNARMOURED - bx.ac).clamp(0, 12),
            attacks: bx.attacks.clone(),
            speed: fastest.div_ceil(FEET_PER_SPACE),
            table: None,
            flies: false,
        }
    }
}

/// B/X Hit Dice, such as `3+1**`. No dice stands for half of one, or with `plus` for that many hit points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String", into = "String")]
pub struct HitDice {
    pub dice: u32,
    pub plus: i32,
    pub stars: u32,
}

impl HitDice {
    pub fn hit_points(&self) -> Dice {
        match (self.dice, self.plus) {
            (0, 0) => Dice::new(1, 4, 0),
            (dice, plus) => Dice::new(dice, 8, plus),
        }
    }

    /// The Expert rules' award: a base value, and a bonus for each star.
    pub fn xp(&self) -> u32 {
        let (base, bonus) = match (self.dice, self.plus > 0) {
            (0, _) => (5, 1),
            (1, false) if self.plus < 0 => (5, 1),
            (1, false) => (10, 3),
            (1, true) => (15, 4),
            (2, false) => (20, 5),
            (2, true) => (25, 10),
            (3, false) => (35, 15),
            (3, true) => (50, 25),
            (4, false) => (75, 50),
            (4, true) => (125, 75),
            (5, false) => (175, 125),
            (5, true) => (225, 175),
            (6, false) => (275, 225),
            (6, true) => (350, 300),
            (7, _) => (450, 400),
            (8, _) => (650, 550),
            (9..=10, _) => (900, 700),
            (11..=12, _) => (1100, 800),
            (13..=16, _) => (1350, 950),
            (17..=20, _) => (2000, 1150),
            (dice, _) => (2500 + 250 * (dice - 21), 2000 + 250 * (dice - 21)),
        };
        base + bonus * self.stars
    }

    /// The roll that hits armour class 0.
    pub fn thac0(&self) -> i32 {
        let dice = (self.dice + u32::from(self.plus > 0)).max(1) as i32;
        (if dice <= 9 { 20 - dice } else { 11 - (dice - 8) / 2 }).max(5)
    }
}

impl TryFrom<String> for HitDice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let bare = text.trim_end_matches('*');
        let stars = (text.len() - bare.len()) as u32;
        let (dice, plus) = match (bare, bare.strip_suffix(" hp")) {
            ("1/2", _) => ("0", ""),
            (_, Some(points)) => ("0", points),
            _ => bare.split_at(bare.find(['+', '-']).unwrap_or(bare.len())),
        };
        match (dice.parse::<u8>(), if plus.is_empty() { Ok(0) } else { plus.parse::<i8>() }) {
            (Ok(dice), Ok(plus)) => Ok(Self { dice: dice.into(), plus: plus.into(), stars }),
            _ => Err(format!("`{text}` is not Hit Dice; write them like 1 hp, 1/2, 1-1, 3+1 or 7**")),
        }
    }
}

impl fmt::Display for HitDice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.dice, self.plus) {
            (0, 0) => write!(f, "1/2")?,
            (0, points) => write!(f, "{points} hp")?,
            (dice, 0) => write!(f, "{dice}")?,
            (dice, plus) => write!(f, "{dice}{plus:+}")?,
        }
        f.write_str(&"*".repeat(self.stars as usize))
    }
}

impl From<HitDice> for String {
    fn from(hd: HitDice) -> Self {
        hd.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hit_dice_give_the_printed_xp_and_attack_rolls() {
        let printed =
            [("1/2", 5, 19), ("1-1", 5, 19), ("2*", 25, 18), ("4+1", 125, 15), ("6+3*", 650, 13), ("15*", 2300, 8)];
        for (text, xp, thac0) in printed {
            let hd = HitDice::try_from(text.to_owned()).unwrap();
            assert_eq!((hd.to_string().as_str(), hd.xp(), hd.thac0()), (text, xp, thac0));
        }
    }

    #[test]
    fn conversions_follow_the_manual() {
        let dtg =
            DtgFigures { hd: 4, ab: 5, db: 3, attacks: "bite 1d10".into(), speed: 6, table: Some(4), flies: false };
        let bx = BxFigures::converted(&dtg, fact!("animal", "flies"), 1);
        assert_eq!((bx.ac, bx.speed, bx.fly, bx.save.as_str(), bx.morale, bx.xp), (6, 120, Some(180), "F2", 8, 125));
        let back = DtgFigures::converted(&bx);
        assert_eq!((back.hd, back.ab, back.db, back.speed), (4, 4, 3, 9));
    }
}
