//! Adds up a character's choices into the figures of a sheet.

use crate::content::system::{CharacterBuild, CharacterSheet};
use crate::content::{Ability, Adds, Arm, Class, Creation, People, RuleNote, Ruleset, TalentRow, at_level};
use crate::dice::Dice;
use crate::model::{Character, SheetFigures, Weapon};
use crate::seed::Stream;

const HIGHEST_SCORE: i32 = 20;
const MOST_HIT_DICE: u32 = 9;

/// A character being made.
pub struct Recruit<'c> {
    pub creation: &'c Creation,
    pub class: &'c Class,
    pub people: Option<&'c People>,
    pub level: u32,
    rolled: [i32; 6],
    pub arms: Vec<(&'c str, &'c Arm)>,
    pub weapon_plus: i32,
    pub armour_plus: i32,
    pub talents: Vec<&'c TalentRow>,
    pub spells: Vec<String>,
    /// For a caster with slots: how many it has, and how often in a day it casts each of its spells.
    pub slots: Vec<u32>,
    pub casts: Vec<u32>,
    pub scroll: Option<String>,
    pub gear: Vec<String>,
    pub gp: u32,
}

impl<'c> Recruit<'c> {
    pub fn new(
        creation: &'c Creation,
        class: &'c Class,
        people: Option<&'c People>,
        rolled: [i32; 6],
        level: u32,
    ) -> Self {
        let mut recruit = Self {
            creation,
            class,
            people,
            level: level.clamp(1, class.top_level.unwrap_or(u32::MAX)),
            rolled,
            arms: Vec::new(),
            weapon_plus: 0,
            armour_plus: 0,
            talents: Vec::new(),
            spells: Vec::new(),
            slots: Vec::new(),
            casts: Vec::new(),
            scroll: None,
            gear: Vec::new(),
            gp: 0,
        };
        let innate = creation.talents.iter().filter(|it| it.level <= recruit.level && recruit.is_among(&it.innate));
        recruit.talents = innate.collect();
        recruit
    }

    pub fn is_among(&self, ids: &[String]) -> bool {
        ids.iter().any(|id| id == "any" || *id == self.class.id || self.people.is_some_and(|people| people.id == *id))
    }

    fn score(&self, ability: usize) -> i32 {
        let trained = self.talents.iter().filter(|it| it.adds.ability.is_some_and(|own| own as usize == ability));
        let born = self.people.map_or(0, |people| people.abilities[ability]);
        (self.rolled[ability] + born + trained.count() as i32).clamp(3, 18)
    }

    fn scores(&self) -> [i32; 6] {
        let mut scores = std::array::from_fn(|ability| self.score(ability));
        for _ in self.creation.raises.iter().filter(|&&level| level <= self.level).flat_map(|_| 0..2) {
            let lowest = self.class.prime.iter().map(|&it| it as usize).find(|&it| scores[it] < HIGHEST_SCORE);
            lowest.into_iter().for_each(|ability| scores[ability] += 1);
        }
        scores
    }

    /// How many hit dice it rolls. A class with fixed hit points stops at nine.
    pub fn hit_dice(&self) -> u32 {
        if self.class.fixed_hp.is_some() { self.level.min(MOST_HIT_DICE) } else { self.level }
    }

    /// The first die is at its highest where no class has fixed hit points and else at least 3.
    pub fn least_first_die(&self) -> u32 {
        if self.class.fixed_hp.is_some() { self.class.hit_die.min(3) } else { self.class.hit_die }
    }

    /// Halves are rounded down and up in turn or, where the rules fix hit points, up.
    pub fn average_hit_dice(&self) -> Vec<i32> {
        let (least, most) = (self.least_first_die() as i32, self.class.hit_die as i32);
        let down = |die: u32| if self.creation.fixed { 0 } else { die as i32 % 2 };
        (0..self.hit_dice())
            .map(|die| if die == 0 { (least + most + 1) / 2 } else { (most + 2 - down(die)) / 2 })
            .collect()
    }

    pub fn roll_hit_dice(&self, rng: &mut Stream) -> Vec<i32> {
        if self.creation.fixed {
            return self.average_hit_dice();
        }
        let least = |die| if die == 0 { self.least_first_die() } else { 1 };
        (0..self.hit_dice()).map(|die| rng.range(least(die) as i32, self.class.hit_die as i32)).collect()
    }

    /// The talents that work with `weapon` in hand. A shield counts only in melee.
    fn adds(&self, weapon: &Arm) -> impl Iterator<Item = &'c Adds> {
        let has_shield = !weapon.is("missile") && self.arms.iter().any(|(_, arm)| arm.is("shield"));
        let is_first = std::ptr::eq(weapon, self.arms[0].1);
        let works = move |tag: &str| weapon.is(tag) || (tag == "first" && is_first) || (tag == "shield" && has_shield);
        self.talents.iter().filter(move |it| it.with.as_deref().is_none_or(works)).map(|&talent| &talent.adds)
    }

    fn total(&self, figure: impl Fn(&Adds) -> i32) -> i32 {
        self.adds(self.arms[0].1).map(figure).sum()
    }

    fn weapons(&self, build: &CharacterBuild) -> Vec<Weapon> {
        let weapon = |(i, &(name, arm)): (usize, &(&str, &Arm))| {
            let (missile, plus) = (arm.is("missile"), if i == 0 { self.weapon_plus } else { 0 });
            let [aim, strength] = build.with(arm);
            let mut dice = arm.damage?;
            dice.plus += strength + plus + self.adds(arm).map(|adds| adds.damage).sum::<i32>();
            Some(Weapon {
                name: enchanted(name, plus),
                bonus: aim + plus + self.adds(arm).map(|adds| adds.attack).sum::<i32>(),
                damage: self.adds(arm).filter_map(|adds| adds.damage_dice).chain([dice]).collect(),
                missile,
                magic: plus > 0,
            })
        };
        self.arms.iter().enumerate().filter_map(weapon).collect()
    }

    fn figures(&self, build: &CharacterBuild) -> SheetFigures {
        let adds = Adds {
            defence: self.armour_plus + self.total(|adds| adds.defence),
            initiative: self.total(|adds| adds.initiative),
            saves: self.total(|adds| adds.saves),
            ..Adds::default()
        };
        let once = self.talents.iter().find(|it| it.adds.once_a_turn > 0 && !it.by_level.is_empty());
        let once_a_turn = once.map(|it| Dice::new(*at_level(&it.by_level, self.level), it.adds.once_a_turn, 0));
        build.figures(
            &adds,
            CharacterSheet {
                slots: self.slots.clone(),
                casts: self.casts.clone(),
                once_a_turn,
                ..CharacterSheet::default()
            },
        )
    }

    /// All but the name, alignment and backgrounds.
    pub fn sheet(&self, hit_dice: Vec<i32>, rules: &Ruleset) -> Character {
        let Self { creation, class, people, level, .. } = *self;
        let build = &CharacterBuild { rules, creation, class, people, level, scores: self.scores(), arms: &self.arms };
        let hardiness = build.bonus(Ability::Con) + self.total(|adds| adds.hp_a_level);
        let rolled: i32 = hit_dice.iter().map(|die| (die + hardiness).max(1)).sum();
        let fixed = (self.level - self.hit_dice()) * self.class.fixed_hp.unwrap_or(0);
        let a_day = self.class.magic.as_ref().and_then(|magic| magic.a_day).map(|(over, ability)| {
            (self.level + over).saturating_add_signed(build.bonus(ability) + self.total(|adds| adds.spells))
        });
        let armour = self.arms.iter().filter(|(_, arm)| arm.damage.is_none());
        let armour = armour.map(|(name, arm)| enchanted(name, if arm.is("shield") { 0 } else { self.armour_plus }));
        let note = |talent: &&TalentRow| RuleNote {
            name: talent.name.clone(),
            text: match talent.by_level.as_slice() {
                [] => talent.text.clone(),
                figures => talent.text.replace('#', &at_level(figures, self.level).to_string()),
            },
        };
        Character {
            name: String::new(),
            class: match self.people {
                Some(people) => format!("{} {}", people.id, self.class.name),
                None => self.class.name.clone(),
            },
            level: self.level,
            alignment: String::new(),
            abilities: build.scores,
            hp: (rolled + self.total(|adds| adds.hp)) as u32 + fixed,
            figures: self.figures(build),
            speed: build.pace() + self.total(|adds| adds.speed)
                - self.arms.iter().map(|(_, arm)| arm.slows).sum::<i32>(),
            weapons: self.weapons(build),
            blows: (1 + self.total(|adds| adds.blows)) as u32,
            turns_undead: self.talents.iter().any(|talent| talent.adds.turning),
            talents: self.talents.iter().map(note).collect(),
            spells: self.spells.clone(),
            spells_a_day: a_day,
            scroll: self.scroll.clone(),
            backgrounds: Vec::new(),
            gear: armour.chain(self.gear.iter().cloned()).collect(),
            gp: self.gp,
            about: String::new(),
        }
    }
}

fn enchanted(name: &str, plus: i32) -> String {
    if plus > 0 { format!("{name} +{plus}") } else { name.to_owned() }
}
