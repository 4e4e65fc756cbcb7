//! Fights are worked out in plain integers, so their figures must be of a sane size.

use crate::content::system::are_small;
use crate::content::{Combat, Power};
use crate::model::{Adventure, Character};

const LARGEST_FIGURE: i32 = 1000;
const LARGEST_SIDE: usize = 2000;

pub fn soundness(adventure: &Adventure) -> Result<(), String> {
    let small = |figures: &[i32]| are_small(figures);
    let few = |figures: &[u32]| figures.iter().all(|&figure| figure <= LARGEST_FIGURE as u32);
    let power = |it: &Power| {
        small(&[it.save_bonus, it.levels, it.attack, it.bonus_damage, it.defence, it.blows, it.dc.unwrap_or(0)])
    };
    let combat = |it: &Combat| {
        small(&[it.soaks, it.regenerates, it.attack, it.defence, it.wards])
            && it.regenerates >= 0
            && few(&[it.turned_as.unwrap_or(0)])
            && it.powers.iter().all(power)
    };
    let character = |it: &Character| {
        let figures = it.figures.is_sound();
        let weapons = it.weapons.iter().all(|weapon| small(&[weapon.bonus]) && weapon.damage.len() < 10);
        figures && weapons && it.level > 0 && few(&[it.level, it.hp, it.spells_a_day.unwrap_or(0)])
    };
    let copies = &adventure.copies;
    let is_sound = copies.parties.values().flatten().chain(&adventure.ready_made.characters).all(character)
        && copies.parties.values().all(|party| party.len() <= LARGEST_SIDE)
        && copies.fight.is_none_or(|fight| fight.is_sound())
        && copies.powers.values().all(power)
        && copies.creatures.values().all(|block| {
            block.figures.is_sound() && few(&block.saves) && few(&[block.caster_level]) && combat(&block.combat)
        })
        && adventure
            .site_maps
            .iter()
            .flat_map(|map| &map.areas)
            .flat_map(|area| &area.features)
            .flat_map(|it| &it.groups)
            .all(|group| group.hp.len() <= LARGEST_SIDE)
        && adventure.groups().iter().all(|(_, group)| group.hp.len() <= LARGEST_SIDE);
    is_sound.then_some(()).ok_or_else(|| "a creature, character or spell has figures far out of range".to_owned())
}
