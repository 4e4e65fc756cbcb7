//! Fights are worked out in plain integers, so their figures must be of a sane size.

use crate::content::{Combat, Power};
use crate::model::{Adventure, Character, Figures, SheetFigures};

const LARGEST_FIGURE: i32 = 1000;
const LARGEST_SIDE: usize = 2000;

pub fn soundness(adventure: &Adventure) -> Result<(), String> {
    let small = |figures: &[i32]| figures.iter().all(|figure| (-LARGEST_FIGURE..=LARGEST_FIGURE).contains(figure));
    let few = |figures: &[u32]| figures.iter().all(|&figure| figure <= LARGEST_FIGURE as u32);
    let power = |it: &Power| small(&[it.save_bonus, it.levels, it.attack, it.bonus_damage, it.defence, it.blows]);
    let combat = |it: &Combat| {
        small(&[it.soaks, it.regenerates, it.attack, it.defence])
            && it.regenerates >= 0
            && few(&[it.turned_as.unwrap_or(0)])
            && it.powers.iter().all(power)
    };
    let character = |it: &Character| {
        let figures = match &it.figures {
            SheetFigures::Bx { ac, thac0, saves } => small(&[*ac, *thac0]) && small(saves),
            SheetFigures::Dtg { db, initiative, save, .. } => small(&[*db, *initiative, *save]),
        };
        let weapons = it.weapons.iter().all(|weapon| small(&[weapon.bonus]) && weapon.damage.len() < 10);
        figures && weapons && it.level > 0 && few(&[it.level, it.hp, it.spells_a_day.unwrap_or(0)])
    };
    let copies = &adventure.copies;
    let is_sound = copies.parties.values().flatten().chain(&adventure.ready_made.characters).all(character)
        && copies.parties.values().all(|party| party.len() <= LARGEST_SIDE)
        && copies.powers.values().all(power)
        && copies.creatures.values().all(|block| {
            let figures = match &block.figures {
                Figures::Bx(bx) => small(&[bx.ac]) && few(&[bx.morale]),
                Figures::Dtg(dtg) => small(&[dtg.ab, dtg.db]) && few(&[dtg.hd]),
            };
            figures && few(&block.saves) && few(&[block.caster_level]) && combat(&block.combat)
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
