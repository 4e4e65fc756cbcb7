//! Where the monsters and items of a DM's packs went, and why any were left out.

use std::collections::BTreeMap;

use crate::content::english::in_figures;
use crate::content::{Content, Creature, Ruleset};
use crate::model::{self, Index};
use crate::{Adventure, Error};

/// A longer list ends in the number of the rest.
const MOST_LISTED: usize = 12;

impl Adventure {
    /// A line for each monster and item of its packs that it holds, with its places, and then lines for those that
    /// were left out, with the reasons.
    pub fn whereabouts(&self) -> Result<Vec<String>, Error> {
        let adventure = &self.0;
        if adventure.packs.is_empty() {
            return Ok(Vec::new());
        }
        let (content, index) = (adventure.packs.content()?, Index::new(adventure));
        let mut met: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (place, group) in adventure.groups() {
            let place = place.map_or("wandering".to_owned(), |place| index.label(place));
            let places = met.entry(&group.creature).or_default();
            places.extend((!places.contains(&place)).then_some(place));
        }
        let (mut lines, mut left_out) = (Vec::new(), BTreeMap::<&str, Vec<String>>::new());
        let mut own = adventure.packs.ids("creature");
        own.sort_unstable();
        own.dedup();
        let rules = content.ruleset(&adventure.settings.system);
        let levels = rules.map(|rules| levels_met(adventure, content, rules)).unwrap_or_default();
        for creature in own.into_iter().filter_map(|id| content.creature(id)) {
            let name = creature.row.name.clone();
            match met.get(creature.row.id.as_str()) {
                Some(places) => lines.push(format!("{name}: {}", some_of(places))),
                None => left_out.entry(reason(creature, rules, levels)).or_default().push(name),
            }
        }
        for name in adventure.packs.item_names().into_iter().map(|name| name.replace('\\', "")) {
            let mut places = Vec::new();
            for level in &adventure.levels {
                let rooms = level.rooms().filter(|(_, room)| room.treasure.items.iter().any(|item| item.name == name));
                places.extend(rooms.map(|(area, _)| level.label(area)));
            }
            match places.is_empty() {
                true => left_out.entry("no hoard in the dungeon rolled it").or_default().push(name),
                false => lines.push(format!("{name}: {}", some_of(&places))),
            }
        }
        lines.extend(left_out.iter().map(|(why, names)| format!("Left out: {} ({why})", some_of(names))));
        Ok(lines)
    }
}

fn some_of(all: &[String]) -> String {
    let first = all[..all.len().min(MOST_LISTED)].join(", ");
    match all.len().saturating_sub(MOST_LISTED) {
        0 => first,
        rest => format!("{first} and {} more", in_figures(rest as u32)),
    }
}

/// The lowest and highest monster levels in the dungeon's rooms, apart from the villain's.
fn levels_met(adventure: &model::Adventure, content: &Content, rules: &Ruleset) -> (u32, u32) {
    let groups = adventure.levels.iter().flat_map(|level| level.rooms()).flat_map(|(_, room)| room.groups());
    let groups = groups.filter(|group| group.creature != adventure.story.villain.creature);
    let levels =
        Vec::from_iter(groups.filter_map(|group| Some(content.creature(&group.creature)?.version(false, rules).level)));
    (levels.iter().copied().min().unwrap_or(0), levels.iter().copied().max().unwrap_or(0))
}

fn reason(creature: &Creature, rules: Option<&Ruleset>, (lowest, highest): (u32, u32)) -> &'static str {
    let Some(rules) = rules.filter(|rules| creature.is_in(rules)) else { return "it is for another rule system" };
    match creature.version(false, rules).level {
        _ if creature.row.villain.is_some() => "it is a villain, and this adventure has another",
        _ if !creature.row.habitat.iter().any(|habitat| habitat.is_underground()) => {
            "none of its habitats is underground"
        }
        level if level > highest => "too strong: raise the party's level, or add dungeon levels",
        level if level < lowest => "too weak for this party",
        _ => "no room that suits it was left: ask for more rooms, or try another seed",
    }
}
