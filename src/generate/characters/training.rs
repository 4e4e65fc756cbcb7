//! A character's talents, spells and background skills.

use super::sheet::Recruit;
use crate::content::{Adds, Magic, Ruleset, SpellList, SpellRow, TalentRow, at_level};
use crate::generate::prose::Writer;
use crate::seed::Stream;

/// What is added to the odds of a pick: for a talent open to all that changes a figure, for each level of one from the
/// class's own list, and for each level of a favourite talent or spell.
const USEFUL_TALENT: u32 = 5;
const OWN_LIST: u32 = 8;
const FAVOURITE_TALENT: u32 = 8;
const FAVOURITE_SPELL: u32 = 40;

const BACKGROUND_POINTS: [u32; 3] = [3, 2, 1];
const MOST_RAISES: u32 = 2;

/// What a pick can be spent on.
#[derive(Clone, Copy)]
pub enum Pick<'c> {
    Talent(&'c TalentRow),
    Spell(&'c SpellRow),
}

impl Pick<'_> {
    pub fn level(self) -> u32 {
        match self {
            Self::Talent(talent) => talent.level,
            Self::Spell(spell) => spell.level,
        }
    }
}

impl<'c> Recruit<'c> {
    /// The level at which each of its picks is made. An innate talent that it could have picked uses one up.
    pub fn pick_levels(&self) -> impl Iterator<Item = u32> + use<> {
        let [first, later] = self.class.picks;
        let spent = self.talents.iter().filter(|talent| self.is_among(&talent.open_to)).count();
        let at = move |level| std::iter::repeat_n(level, if level == 1 { first } else { later } as usize);
        (1..=self.level).flat_map(at).skip(spent)
    }

    /// What it lacks, may take at `level`, and has the arms for.
    fn open_picks(&self, level: u32, writer: &Writer<'c>) -> Vec<Pick<'c>> {
        let talents = self.creation.talents.iter().filter(|talent| {
            talent.level <= level
                && self.is_among(&talent.open_to)
                && self.talents.iter().all(|known| known.name != talent.name)
                && talent.with.as_ref().is_none_or(|tag| tag == "first" || self.arms.iter().any(|(_, arm)| arm.is(tag)))
        });
        let lists = self.class.magic.iter().filter(|magic| magic.a_day.is_some());
        let spells = lists.flat_map(|magic| writer.spell_list(magic.list));
        let spells = spells.filter(|spell| spell.level <= level && !self.spells.contains(&spell.name));
        talents.map(Pick::Talent).chain(spells.map(Pick::Spell)).collect()
    }

    pub fn find_pick(&self, name: &str, writer: &Writer<'c>) -> Option<Pick<'c>> {
        let list = self.class.magic.as_ref().filter(|magic| magic.a_day.is_some()).map(|magic| magic.list);
        let spell = || writer.spell_list(list?).find(|spell| spell.name == name).map(Pick::Spell);
        self.creation.talents.iter().find(|talent| talent.name == name).map(Pick::Talent).or_else(spell)
    }

    pub fn learn(&mut self, pick: Pick<'c>) {
        match pick {
            Pick::Talent(talent) => self.talents.push(talent),
            Pick::Spell(spell) => self.spells.push(spell.name.clone()),
        }
    }

    /// As a player would: mostly from the class's own list, and what has just come within reach before the rest.
    pub fn pick_talents(&mut self, writer: &mut Writer<'c>) {
        let favourites = self.class.standard.as_ref().map_or(&[][..], |standard| &standard.favourites);
        for level in self.pick_levels() {
            let weight = |pick: Pick| match pick {
                Pick::Talent(talent) if talent.open_to == ["any"] => {
                    1 + USEFUL_TALENT * u32::from(talent.adds != Adds::default())
                }
                Pick::Talent(talent) => {
                    talent.level.max(1) * (OWN_LIST + FAVOURITE_TALENT * u32::from(favourites.contains(&talent.name)))
                }
                Pick::Spell(spell) => {
                    spell.level * (OWN_LIST + FAVOURITE_SPELL * u32::from(favourites.contains(&spell.name)))
                }
            };
            let options = self.open_picks(level, writer).into_iter().map(|pick| (pick, weight(pick)));
            writer.rng.weighted(options).into_iter().for_each(|pick| self.learn(pick));
        }
    }

    /// The list, spell level and place within that level of each spell that it memorises.
    pub fn slots(&self, rules: &Ruleset) -> Vec<(SpellList, u32, u32)> {
        let Some(magic) = self.class.magic.as_ref().filter(|it| it.ability.is_none()) else { return Vec::new() };
        let counts = (1..).zip(self.slot_counts(magic, rules));
        counts.flat_map(|(level, count)| (0..count).map(move |nth| (magic.list, level, nth))).collect()
    }

    fn slot_counts(&self, magic: &Magic, rules: &Ruleset) -> Vec<u32> {
        let usual = rules.spell_slots.get(if magic.list == SpellList::Mage { "mage" } else { "priest" });
        magic.slots.as_ref().or(usual).map(|slots| at_level(slots, self.level).clone()).unwrap_or_default()
    }

    /// A caster with slots has the favourites that they reach. Those of a level that serve in a fight share its slots.
    pub fn prepare_spells(&mut self, writer: &Writer<'c>) {
        let Some(magic) = self.class.magic.as_ref().filter(|it| it.ability.is_some()) else { return };
        self.slots = self.slot_counts(magic, writer.rules);
        let row =
            |name: &String| writer.content.spells.iter().find(|it| it.name == *name && it.system == writer.rules.id);
        let favourites = Vec::from_iter(self.class.standard.iter().flat_map(|it| &it.favourites).filter_map(row));
        for (level, slots) in (0..).zip([u32::MAX].into_iter().chain(self.slots.clone())) {
            let spells = favourites.iter().filter(|spell| spell.level == level);
            let (mut left, mut sharers) = (slots, spells.clone().filter(|it| it.power.is_some()).count() as u32);
            for spell in spells {
                let share = if spell.power.is_some() { left.div_ceil(sharers) } else { 0 };
                (left, sharers) = (left - share, sharers - u32::from(spell.power.is_some()));
                self.spells.push(spell.name.clone());
                self.casts.push(share);
            }
        }
    }

    /// The first of each spell level is for a fight. None comes twice until all of its level have.
    pub fn memorise_spells(&mut self, writer: &mut Writer<'c>) {
        for (list, level, nth) in self.slots(writer.rules) {
            let options = writer.spell_list(list).filter(|spell| spell.level == level).map(|spell| {
                let liking = if spell.combat && nth == 0 { 100 } else { 1 + u32::from(spell.combat) };
                (spell, if self.spells.contains(&spell.name) { 1 } else { 1000 * liking })
            });
            let spell = writer.rng.weighted(options);
            self.spells.extend(spell.map(|spell| spell.name.clone()));
        }
    }

    /// Three fields at 3, 2 and 1, each followed by its raised branches: one raise for each level after the first.
    pub fn backgrounds(&self, rng: &mut Stream) -> Vec<(String, u32)> {
        let fields = rng.shuffled(&self.creation.backgrounds);
        let points = |field: usize| BACKGROUND_POINTS.get(field).copied().unwrap_or(0);
        let mut raises: Vec<Vec<u32>> = fields.iter().map(|(_, branches)| vec![0; branches.len()]).collect();
        for _ in 1..self.level {
            let open = raises.iter().enumerate().flat_map(|(field, branches)| {
                let open = branches.iter().enumerate().filter(|(_, raised)| **raised < MOST_RAISES);
                open.map(move |(branch, raised)| ((field, branch), (1 + 3 * points(field)) * (1 + 3 * raised)))
            });
            if let Some((field, branch)) = rng.weighted(open) {
                raises[field][branch] += 1;
            }
        }
        let mut skills = Vec::new();
        for (field, (name, branches)) in fields.into_iter().enumerate() {
            skills.extend((points(field) > 0).then(|| (name.clone(), points(field))));
            let raised = branches.iter().zip(&raises[field]).filter(|(_, raised)| **raised > 0);
            skills.extend(raised.map(|(branch, raised)| (branch.clone(), points(field) + raised)));
        }
        skills
    }
}
