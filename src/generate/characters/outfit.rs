//! A character's arms, pack and magic items.

use super::sheet::Recruit;
use crate::content::{Arm, Goods, ItemRow};
use crate::generate::prose::{Writer, WritingScope};

const MOST_MAGIC_PERCENT: u32 = 95;
const EXTRAS: usize = 2;
/// What is left in the purse of a character above first level, for each level.
const SAVINGS_GP: [i32; 2] = [10, 40];

impl<'c> Recruit<'c> {
    pub fn kits(&self) -> impl Iterator<Item = Vec<(&'c str, &'c Arm)>> + use<'c> {
        let (arms, level) = (&self.creation.arms, self.level);
        let kits = self.class.kits.iter().map(|kit| Vec::from_iter(kit.iter().map(|id| (id.as_str(), &arms[id]))));
        kits.filter(move |kit| kit.iter().all(|(_, arm)| arm.level <= level))
    }

    /// A beginner buys the best armour that leaves enough for the pack. Later, money is no object.
    pub fn buy_gear(&mut self, writer: &mut Writer<'c>) {
        let (creation, rng) = (self.creation, &mut writer.rng);
        let needed = || self.class.gear.iter().chain(&creation.pack);
        let pack_gp: u32 = needed().map(|goods| goods.1).sum();
        let price = |kit: &[(&str, &Arm)]| pack_gp + kit.iter().map(|(_, arm)| arm.gp).sum::<u32>();
        let suit = |kit: &[(&str, &Arm)]| kit.iter().filter(|(_, arm)| !arm.is("shield")).map(|it| it.1.defence).max();
        let kits = rng.shuffled(self.kits());
        let cheapest = kits.iter().map(|kit| price(kit)).min().unwrap_or(0);
        let mut purse = if self.level > 1 { u32::MAX } else { creation.purse.roll(rng).max(cheapest) };
        self.arms = kits.into_iter().filter(|kit| price(kit) <= purse).max_by_key(|kit| suit(kit)).unwrap_or_default();
        purse -= price(&self.arms);
        self.gear = needed().map(|goods| goods.0.clone()).collect();
        for Goods(name, gp) in rng.shuffled(&creation.extras).into_iter().take(EXTRAS) {
            if let Some(left) = purse.checked_sub(*gp) {
                self.gear.push(name.clone());
                purse = left;
            }
        }
        self.gp = if self.level > 1 { self.level * rng.range(SAVINGS_GP[0], SAVINGS_GP[1]) as u32 } else { purse };
        self.find_magic(writer);
    }

    /// The bonus that magic arms have at its level.
    pub fn usual_plus(&self) -> i32 {
        self.creation.magic_arms.iter().filter(|&&from| from <= self.level).count() as i32
    }

    pub fn wears_armour(&self) -> bool {
        self.arms.iter().any(|(_, arm)| arm.damage.is_none() && !arm.is("shield"))
    }

    fn find_magic(&mut self, writer: &mut Writer<'c>) {
        let percent =
            if self.level > 1 { (self.creation.magic_percent * self.level).min(MOST_MAGIC_PERCENT) } else { 0 };
        let plus = self.usual_plus().max(1);
        self.weapon_plus = plus * i32::from(writer.rng.percent(percent));
        self.armour_plus = plus * i32::from(writer.rng.percent(percent) && self.wears_armour());
        if let Some(magic) = self.class.magic.as_ref().filter(|_| writer.rng.percent(percent)) {
            let within_reach =
                writer.spell_list(magic.list).filter(|spell| (1..=self.level.div_ceil(2)).contains(&spell.level));
            self.scroll = writer.rng.weighted(within_reach.map(|spell| (spell.name.clone(), 1)));
        }
        for table in &self.class.items {
            let odds = |item: &'c ItemRow| (item, item.tables.get(table).copied().unwrap_or(0));
            let items = writer.content.items.iter().map(odds);
            let items = items.filter(|&(item, weight)| weight > 0 && !item.cursed && stands_alone(item));
            if let Some(item) = writer.rng.weighted(items).filter(|_| writer.rng.percent(percent)) {
                let scope = &mut WritingScope::default().for_row(&item.vars);
                let [name, effect] = [&item.name, &item.effect].map(|prose| writer.say(prose, scope).words());
                self.gear.push(format!("{name} ({effect})"));
            }
        }
    }
}

/// Whether its text needs nothing from the place where it is found.
fn stands_alone(item: &ItemRow) -> bool {
    let mut texts =
        [&item.name, &item.effect].into_iter().chain(item.vars.values()).flat_map(|prose| prose.templates());
    texts.all(|text| text.placeholders().into_iter().all(|name| item.vars.contains_key(name)))
}
