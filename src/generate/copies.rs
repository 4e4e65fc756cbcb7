//! Copies into the adventure the stat blocks, spells, props and rules that it uses.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::bestiary::Species;
use super::characters::standard_party;
use super::prose::{Deck, Writer, WritingScope};
use crate::content::Power;
use crate::model::{Adventure, Copies, Group};
use crate::seed::Stream;

/// Adds what is new and drops what is no longer used. What is there stays as it is, whatever the tables now say.
pub fn refresh(adventure: &mut Adventure, writer: &Writer) {
    let rules = writer.rules;
    let mut copies = std::mem::take(&mut adventure.copies);
    let (levels, groups) = (&adventure.levels, adventure.groups());
    if copies.rules.is_empty() {
        copies.system_name.clone_from(&rules.name);
        copies.wandering_check.clone_from(&rules.wandering_check);
        copies.rules.clone_from(&rules.notes);
        copies.reference =
            rules.reference.iter().filter(|page| !["land", "sea"].contains(&&*page.id)).cloned().collect();
        let settings = &adventure.settings;
        let levels = (1..=settings.levels).map(|level| settings.danger(level)).filter(|_| !rules.rulings.is_empty());
        copies.rulings = levels.map(|level| (level, rulings(level, writer))).collect();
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
    let hirelings = adventure.towns.iter().flat_map(|town| &town.life).flat_map(|life| &life.hirelings);
    let named = named.chain(hirelings.flat_map(|it| &it.character).flat_map(|it| it.named_spells()));
    keep_only(&mut copies, groups, named.collect(), props.collect(), writer);
    let levels = adventure.fights().iter().map(|fight| fight.level).collect();
    keep_parties(&mut copies, levels, adventure.settings.party_size, writer);
    adventure.copies = copies;
}

/// Those that the book adds as it is printed, so that they follow an edit.
fn rulings(level: u32, book: &Writer) -> BTreeMap<String, String> {
    const PRINTED: [&str; 7] = ["locked", "stuck", "barred", "gate", "secret", "rest", "advance"];
    const HIGHEST_LEVEL: u32 = 20;
    let mut writer = Writer::new(book.content, book.rules, Deck::default(), Stream::from_number(0));
    let scope = &mut WritingScope::default();
    writer.danger = level;
    scope.set("level", level.to_string());
    scope.set("next", (level + 1).to_string());
    let names = PRINTED.into_iter().filter(|&name| name != "advance" || level < HIGHEST_LEVEL);
    names.map(|name| (name.to_owned(), writer.ruling(name, scope).words())).filter(|it| !it.1.is_empty()).collect()
}

/// `named` are the spells that text names.
pub fn keep_only(copies: &mut Copies, groups: Vec<&Group>, named: Vec<&String>, props: Vec<&String>, writer: &Writer) {
    let (content, rules) = (writer.content, writer.rules);
    if copies.creatures.is_empty() {
        (copies.credit, copies.whole_blocks) = (rules.credit.clone(), rules.stats.whole_blocks);
    }
    keep(&mut copies.creatures, groups.iter().map(|group| &group.creature), |id| {
        Some(Species::by_id(content, id)?.stat_block(writer))
    });
    keep(&mut copies.spells, groups.iter().flat_map(|group| &group.spells).chain(named), |name| {
        let spell = content.spells.iter().find(|spell| spell.system == rules.id && spell.name == name);
        spell.map(|spell| spell.effect.clone())
    });
    keep(&mut copies.props, props.into_iter(), |id| content.prop(id).cloned());
    add_powers(&mut copies.powers, groups.iter().flat_map(|group| &group.spells), writer);
}

/// The party that fights are rated for, at each of these levels.
pub fn keep_parties(copies: &mut Copies, levels: BTreeSet<u32>, size: u32, writer: &Writer) {
    if copies.parties.is_empty() {
        copies.fight = Some(writer.rules.fight());
    }
    copies.parties.retain(|level, _| levels.contains(level));
    for level in levels {
        let party = copies.parties.entry(level).or_insert_with(|| standard_party(level, size, writer));
        add_powers(&mut copies.powers, party.iter().flat_map(|character| &character.spells), writer);
    }
}

/// Adds the stat blocks that it lacks of these creatures.
pub fn add_blocks(copies: &mut Copies, groups: &[Group], writer: &Writer) {
    for species in groups.iter().filter_map(|group| Species::by_id(writer.content, &group.creature)) {
        copies.creatures.entry(species.id()).or_insert_with(|| species.stat_block(writer));
    }
}

/// Adds what is needed to estimate a fight with these creatures.
pub fn add_fighters(copies: &mut Copies, groups: &[Group], writer: &Writer) {
    for group in groups {
        if !copies.creatures.contains_key(&group.creature) {
            let species = Species::by_id(writer.content, &group.creature);
            copies.creatures.extend(species.map(|species| (group.creature.clone(), species.fighter(writer.rules))));
        }
        add_powers(&mut copies.powers, &group.spells, writer);
    }
}

fn add_powers<'a>(powers: &mut BTreeMap<String, Power>, spells: impl IntoIterator<Item = &'a String>, writer: &Writer) {
    for name in spells {
        let spell = writer.content.spells.iter().find(|spell| spell.system == writer.rules.id && spell.name == *name);
        if let Some(power) = spell.and_then(|spell| spell.power.as_ref()) {
            powers.entry(name.clone()).or_insert_with(|| power.clone());
        }
    }
}

fn keep<'a, T>(
    copies: &mut BTreeMap<String, T>,
    used: impl Iterator<Item = &'a String>,
    look_up: impl Fn(&str) -> Option<T>,
) {
    let used: FxHashSet<&String> = used.collect();
    copies.retain(|id, _| used.contains(id));
    for id in used {
        if !copies.contains_key(id) {
            copies.extend(look_up(id).map(|copy| (id.clone(), copy)));
        }
    }
}
