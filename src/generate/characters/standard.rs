//! The party that fights are rated for. It is the same in every adventure, so that ratings can be compared.

use super::creation;
use super::sheet::Recruit;
use super::training::Pick;
use crate::content::{Class, Creation};
use crate::generate::prose::Writer;
use crate::model::Character;

pub fn standard_party(level: u32, size: u32, writer: &Writer) -> Vec<Character> {
    let creation = creation(writer);
    let classes = creation.party.iter().filter_map(|id| creation.class(id)).cycle().take(size as usize);
    classes.filter_map(|class| member(creation, class, level, writer)).collect()
}

/// It has average hit points, the class's favourite picks, and the magic arms that are usual at its level.
fn member<'c>(creation: &'c Creation, class: &'c Class, level: u32, writer: &Writer<'c>) -> Option<Character> {
    let standard = class.standard.as_ref()?;
    let mut recruit = Recruit::new(creation, class, creation.peoples.first(), standard.abilities, level);
    recruit.arms = recruit.kits().find(|kit| kit.iter().any(|(_, arm)| arm.is("shield"))).or(recruit.kits().next())?;
    recruit.weapon_plus = recruit.usual_plus();
    recruit.armour_plus = if recruit.wears_armour() { recruit.usual_plus() } else { 0 };
    let mut wanted: Vec<Pick> = standard.favourites.iter().filter_map(|name| recruit.find_pick(name, writer)).collect();
    for level in recruit.pick_levels() {
        let best = wanted.iter().position(|pick| pick.level() <= level);
        best.into_iter().for_each(|best| recruit.learn(wanted.remove(best)));
    }
    recruit.prepare_spells(writer);
    for (list, spell_level, nth) in recruit.slots(writer.rules) {
        let is_of_level =
            |name: &&String| writer.spell_list(list).any(|it| it.level == spell_level && it.name == **name);
        recruit.spells.extend(standard.favourites.iter().filter(is_of_level).cycle().nth(nth as usize).cloned());
    }
    let sheet = recruit.sheet(recruit.average_hit_dice(), writer.rules);
    Some(Character { talents: Vec::new(), gear: Vec::new(), ..sheet })
}
