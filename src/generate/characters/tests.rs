use std::collections::BTreeSet;

use super::*;
use crate::content::{Content, FigureSet};
use crate::generate::new_writer;
use crate::generate::prose::Deck;
use crate::model::SheetFigures;

fn writer(system: &str) -> Writer<'static> {
    new_writer(Content::builtin().unwrap(), system, Deck::default(), Stream::from_number(7)).unwrap()
}

fn several(system: &str, class: &str, level: u32) -> Vec<Character> {
    let mut writer = writer(system);
    (0..40).map(|_| roll_as(class, level, &mut writer)).collect()
}

fn ability_bonus(score: i32) -> i32 {
    FigureSet::Bx.ability_bonus(score)
}

#[test]
fn bonuses_follow_the_table() {
    let bonuses: Vec<i32> = (3..=18).map(ability_bonus).collect();
    assert_eq!(bonuses, [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]);
}

#[test]
fn every_class_comes_up_under_a_name_of_its_own() {
    for (system, kinds) in [("bx", 8), ("dtg", 9)] {
        let mut writer = writer(system);
        let all: Vec<Character> = (0..200).map(|n| roll(1 + n % 20, &mut writer)).collect();
        assert_eq!(all.iter().map(|it| &it.class).collect::<BTreeSet<_>>().len(), kinds);
        assert_eq!(all.iter().map(|it| &it.name).collect::<BTreeSet<_>>().len(), all.len());
        assert!((0..).zip(&all).all(|(n, it)| it.level == 1 + n % 20 && it.hp >= it.level && it.speed > 0));
        assert!(all.iter().all(|it| !it.weapons[0].missile && !format!("{:?}", it.gear).contains('{')));
    }
}

#[test]
fn a_bx_sheet_adds_up() {
    for dwarf in several("bx", "dwarf", 7) {
        let [strength, _, wisdom, dexterity, constitution, _] = dwarf.abilities.map(ability_bonus);
        let plus = |name: &str| name.split_once(" +").map_or(0, |(_, plus)| plus.parse().unwrap());
        let ac = 3 - i32::from(dwarf.gear.contains(&"shield".into())) - dexterity - plus(&dwarf.gear[0]);
        assert!(dwarf.abilities[4] >= 9 && dwarf.gear[0].starts_with("plate mail"));
        assert_eq!(dwarf.figures, SheetFigures::Bx { ac, thac0: 15, saves: [4, 5, 6, 7, 6 - wisdom] });
        assert_eq!(dwarf.weapons[0].bonus, strength + plus(&dwarf.weapons[0].name));
        assert!((9..=56).contains(&(dwarf.hp as i32 - 7 * constitution)));
    }
    assert!(several("bx", "halfling", 12).iter().all(|it| it.level == 8));
    assert!(several("bx", "priest", 1).iter().all(|it| it.spells.is_empty() && it.turns_undead));
    assert!(several("bx", "mage", 5).iter().all(|it| it.spells.len() == 5));
}

#[test]
fn a_hedge_wizard_has_two_thief_skills_and_only_first_level_spells() {
    let content = Content::builtin().unwrap();
    let is_first =
        |name: &String| content.spells.iter().any(|it| it.system == "bx" && it.level == 1 && it.name == *name);
    let thief = several("bx", "thief", 5).remove(0);
    for wizard in several("bx", "hedge-wizard", 5) {
        assert_eq!(wizard.talents.iter().filter(|talent| thief.talents.contains(talent)).count(), 2);
        assert!(wizard.spells.len() == 4 && wizard.spells.iter().all(is_first));
    }
    assert!(several("bx", "hedge-wizard", 1).iter().all(|it| it.spells.is_empty()));
}

#[test]
fn backgrounds_are_three_two_one_and_a_raise_a_level() {
    let fields = &creation(&writer("bx")).backgrounds;
    for fighter in several("bx", "fighter", 9) {
        let points = |field: &str| fighter.backgrounds.iter().find(|it| it.0 == field).map_or(0, |it| it.1);
        let (main, branches): (Vec<_>, Vec<_>) = fighter.backgrounds.iter().partition(|it| fields.contains_key(&it.0));
        assert_eq!(Vec::from_iter(main.iter().map(|it| it.1)), [3, 2, 1]);
        let field_of = |branch: &String| fields.iter().find(|(_, all)| all.contains(branch)).unwrap().0;
        let raises: Vec<u32> = branches.iter().map(|it| it.1 - points(field_of(&it.0))).collect();
        assert!(raises.iter().sum::<u32>() == 8 && raises.iter().all(|&raised| raised <= 2));
    }
}

#[test]
fn a_dtg_character_has_five_special_abilities_and_two_more_a_level() {
    let talents = &creation(&writer("dtg")).talents;
    for (class, level) in [("fighter", 1), ("thief", 4), ("priest", 1), ("mage", 9), ("priest", 20)] {
        for character in several("dtg", class, level) {
            let is_pick = |name: &str| talents.iter().any(|it| it.name == name && !it.open_to.is_empty());
            let picked = character.talents.iter().filter(|talent| is_pick(&talent.name)).count();
            assert_eq!((picked + character.spells.len()) as u32, 3 + 2 * level);
            assert_eq!(class == "priest", character.talents.iter().any(|talent| talent.name == "Religion lore"));
        }
    }
    for mage in several("dtg", "mage", 1) {
        let power = i32::from(mage.talents.iter().any(|talent| talent.name == "Arcane power"));
        assert_eq!(mage.hp as i32, (4 + ability_bonus(mage.abilities[4])).max(1));
        assert_eq!(mage.spells_a_day, Some((5 + ability_bonus(mage.abilities[1]) + power) as u32));
    }
}
