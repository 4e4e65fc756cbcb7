//! Copies into the adventure the stat blocks, spells, props and rules that it uses.

use std::collections::{BTreeMap, BTreeSet};

use super::bestiary::Species;
use super::prose::Writer;
use crate::model::{Adventure, Copies, Group};

/// Adds what is new and drops what is no longer used. What is there stays as it is, whatever the tables now say.
pub fn refresh(adventure: &mut Adventure, writer: &Writer) {
    let rules = writer.rules;
    let mut copies = std::mem::take(&mut adventure.copies);
    let (levels, groups) = (&adventure.levels, adventure.groups());
    if copies.rules.is_empty() {
        copies.system_name.clone_from(&rules.name);
        copies.wandering_check.clone_from(&rules.wandering_check);
        copies.rules.clone_from(&rules.notes);
        copies.reference.clone_from(&rules.reference);
    }
    let named = levels
        .iter()
        .map(|level| &level.spells)
        .chain(adventure.region.iter().map(|region| &region.spells))
        .chain(adventure.towns.iter().map(|town| &town.spells))
        .chain(adventure.site_maps.iter().map(|map| &map.spells));
    let props =
        levels.iter().flat_map(|level| level.rooms()).flat_map(|(_, room)| room.props()).map(|placed| &placed.prop);
    let props = props.chain(adventure.site_maps.iter().flat_map(|map| map.plan.props()));
    let groups = groups.into_iter().map(|(_, group)| group).collect();
    let named = named.flatten().chain(
        adventure
            .ready_made
            .characters
            .iter()
            .chain(adventure.plot.cast.iter().flat_map(|figure| &figure.characters))
            .flat_map(|it| it.named_spells()),
    );
    keep_only(&mut copies, groups, named.collect(), props.collect(), writer);
    adventure.copies = copies;
}

/// `named` are the spells that text names.
pub fn keep_only(copies: &mut Copies, groups: Vec<&Group>, named: Vec<&String>, props: Vec<&String>, writer: &Writer) {
    let (content, rules) = (writer.content, writer.rules);
    keep(&mut copies.creatures, groups.iter().map(|group| &group.creature), |id| {
        Some(Species::by_id(content, id)?.stat_block(writer))
    });
    keep(&mut copies.spells, groups.iter().flat_map(|group| &group.spells).chain(named), |name| {
        let spell = content.spells.iter().find(|spell| spell.system == rules.id && spell.name == name);
        spell.map(|spell| spell.effect.clone())
    });
    keep(&mut copies.props, props.into_iter(), |id| content.prop(id).cloned());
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
