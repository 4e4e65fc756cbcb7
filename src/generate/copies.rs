//! Copies into the adventure the stat blocks, spells, props and rules that it uses.

use std::collections::{BTreeMap, BTreeSet};

use super::bestiary::Species;
use super::prose::Writer;
use crate::model::Adventure;

/// Adds what is new and drops what is no longer used. What is there stays as it is, whatever the tables now say.
pub fn refresh(adventure: &mut Adventure, writer: &Writer) {
    let (content, rules) = (writer.content, writer.rules);
    let mut copies = std::mem::take(&mut adventure.copies);
    let (levels, groups) = (&adventure.levels, adventure.groups());
    if copies.rules.is_empty() {
        copies.system_name.clone_from(&rules.name);
        copies.wandering_check.clone_from(&rules.wandering_check);
        copies.rules.clone_from(&rules.notes);
    }
    let groups = || groups.iter().map(|(_, group)| group);
    keep(&mut copies.creatures, groups().map(|group| &group.creature), |id| {
        Some(Species::by_id(content, id)?.stat_block(writer))
    });

    let named = levels
        .iter()
        .map(|level| &level.spells)
        .chain(adventure.region.iter().map(|region| &region.spells))
        .chain(adventure.towns.iter().map(|town| &town.spells));
    let spells = groups().map(|group| &group.spells).chain(named).flatten();
    keep(&mut copies.spells, spells, |name| {
        content
            .spells
            .iter()
            .find(|spell| spell.system == rules.id && spell.name == name)
            .map(|spell| spell.effect.clone())
    });

    let props = levels.iter().flat_map(|level| level.rooms()).flat_map(|(_, room)| room.props());
    keep(&mut copies.props, props.map(|placed| &placed.prop), |id| content.prop(id).cloned());
    adventure.copies = copies;
}

fn keep<'a, T>(
    copies: &mut BTreeMap<String, T>,
    used: impl Iterator<Item = &'a String>,
    look_up: impl Fn(&str) -> Option<T>,
) {
    let used: BTreeSet<&String> = used.collect();
    copies.retain(|id, _| used.contains(id));
    for id in used {
        if !copies.contains_key(id) {
            copies.extend(look_up(id).map(|copy| (id.clone(), copy)));
        }
    }
}
