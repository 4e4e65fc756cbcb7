//! Makes one battle map of a batch, with its fight. It depends only on the batch's options and its own number.

mod company;
mod foes;
mod options;

use std::collections::BTreeSet;

pub use options::{EncounterOptions, MOST_ENCOUNTERS};

use super::danger::{self, Footing};
use super::prose::{Deck, Scope, Writer};
use super::site::{self, Field, Role};
use super::{copies, new_writer};
use crate::content::english::{BOLD, capitalised};
use crate::content::{Content, GambitRow, Prose};
use crate::error::Error;
use crate::geometry::{Bounds, Cell};
use crate::model::encounter::{Encounter, Note};
use crate::model::site::{Ground, Rise, Site, WallKind};
use crate::model::{Copies, Group, Text};
use crate::seed::Seed;

const ENOUGH_TO_DIVIDE: u32 = 4;
const DIVIDED_PERCENT: u32 = 25;

pub fn make(options: &EncounterOptions, number: u32) -> Result<Encounter, Error> {
    options.packs.feed(|content| make_from(content, options, number))
}

fn make_from(content: &Content, options: &EncounterOptions, number: u32) -> Result<Encounter, Error> {
    let (setting, id) = (options.setting_of(number), options.setting_of(number).id());
    let seed = Seed::new(&options.seed).child(format_args!("encounter/{number}"));
    let gambits: Vec<&GambitRow> = content.gambits.iter().filter(|row| row.setting == id).collect();
    let (field, gambit) = site::lay_out(content, setting, options.size, &gambits, &seed)?;

    let writer = &mut new_writer(content, &options.system_id(), Deck::default(), seed.stream("text"))?;
    writer.danger = options.party_level;
    // A creature's own words may name the story's people and places, and here there is no story.
    let unnamed = [("villain", "a distant master"), ("town", "the nearest town"), ("dungeon", "the old delvings")];
    writer.words = unnamed.map(|(name, words)| (name.to_owned(), words.to_owned())).into();

    let room = field.starting_squares();
    let cast = foes::choose(setting, options.party_size, room.len() as u32, writer)
        .ok_or_else(|| Error::generation(format!("the tables have no creature for a {id}")))?;
    let (species, count) = cast[0];
    let groups: Vec<Group> = cast.iter().map(|&(species, count)| species.roll_group(count, writer)).collect();
    let scope = &mut Scope::default();
    scope.speak_of(species.the(count), count as usize, species.pronoun(), species.facts());
    let (how_many, noun) = species.counted(count as usize);
    scope.set("who", format!("{how_many} {BOLD}{noun}{BOLD}"));
    let notes = write_notes(&field, gambit, writer, scope)?;

    // The reason alone says what they are doing. A ploy is for when blows are struck, and an ambush needs warning.
    let ploy = if count >= ENOUGH_TO_DIVIDE && writer.rng.percent(DIVIDED_PERCENT) { "ploy.many" } else { "ploy" };
    let mut line = |table: &str| writer.line(&format!("{id}.{table}"), scope).capitalised();
    let [title, conditions, mut reason, ambush, tactics] =
        ["title", "conditions", "reason", "ambush", ploy].map(&mut line);
    let tactics = if tactics.is_empty() { line("ploy") } else { tactics };
    if let Some(&followers) = cast.get(1) {
        reason.push_sentence(company::reason(cast[0], followers, writer));
    }

    let mut squares = room.into_iter();
    let foes: Vec<(Group, Vec<Cell>)> = groups
        .into_iter()
        .map(|group| (squares.by_ref().take(group.hp.len()).collect(), group))
        .map(|(at, group)| (group, at))
        .collect();
    let mut encounter = Encounter {
        number,
        setting,
        title: title.words(),
        party: options.party(&writer.rules.name),
        seed: options.seed.clone(),
        reason,
        conditions,
        tactics,
        ambush,
        notes,
        terrain: ground_rules(&field.site, writer),
        treasure: foes::treasure(species, options.party_size, writer, scope),
        party_start: Bounds::of(field.tactics.party.iter().copied()),
        foes_start: Bounds::of(field.tactics.foes.iter().copied()),
        foes,
        site: field.site,
        copies: Copies::default(),
    };
    let (groups, named) = (encounter.foes.iter().map(|(group, _)| group).collect(), Vec::from_iter(&writer.spells));
    copies::keep_only(&mut encounter.copies, groups, named, encounter.site.props().collect(), writer);
    copies::keep_parties(&mut encounter.copies, [options.party_level].into(), options.party_size, writer);
    let groups = Vec::from_iter(encounter.foes.iter().map(|(group, _)| group.clone()));
    let danger = danger::rate(&groups, options.party_level, Footing::AtHome, &encounter.copies, writer);
    encounter.foes[0].0.danger = Some(danger);
    writer.within_limits().map(|()| encounter)
}

/// Letters the map's spots, and lets later text name them.
fn write_notes<'c>(
    field: &Field,
    gambit: Option<&'c GambitRow>,
    writer: &mut Writer<'c>,
    scope: &mut Scope<'c>,
) -> Result<Vec<Note>, Error> {
    let mut notes = Vec::new();
    for (letter, (&role, &(id, at))) in ('A'..).zip(&field.notes) {
        let row: Option<(&Prose, &Prose)> = match role {
            Role::Gambit => gambit.map(|row| (&row.name, &row.rule)),
            _ => writer.content.spots.iter().find(|row| row.id == id).map(|row| (&row.name, &row.rule)),
        };
        let (name, rule) = row.ok_or_else(|| Error::generation(format!("the tables have no spot {id:?}")))?;
        let is_hidden = role == Role::Gambit && gambit.is_some_and(|row| row.hidden);
        let (name, (placeholder, role)) = (writer.say(name, scope).words(), role.words());
        let role = if is_hidden { "hidden hazard" } else { role };
        scope.set(placeholder, format!("the {name} ({letter})"));
        notes.push(Note { letter, role, name: capitalised(&name), at, rule: writer.say(rule, scope) });
    }
    Ok(notes)
}

/// A line for each sort of ground or barrier that the map shows.
fn ground_rules(site: &Site, writer: &mut Writer) -> Vec<Text> {
    let grounds: BTreeSet<Ground> = site.patches.iter().map(|patch| patch.ground).collect();
    let has_wall = |kind| site.walls.iter().any(|wall| wall.kind == kind);
    let others = [
        (
            "cliff",
            site.patches.iter().any(|patch| matches!(patch.rise, Some(Rise::Sheer(_))) && !patch.ground.is_built()),
        ),
        ("trees", site.things.iter().any(|thing| thing.sort.is_tree())),
        ("low-wall", has_wall(WallKind::Low)),
        ("rail", has_wall(WallKind::Rail)),
        ("palisade", has_wall(WallKind::Palisade)),
        ("door", !site.doors.is_empty()),
        ("dark", site.is_dark),
    ];
    let others = others.into_iter().filter(|(_, is_there)| *is_there).map(|(name, _)| name.to_owned());
    let names = grounds.into_iter().map(|ground| format!("{ground:?}").to_lowercase()).chain(others);
    let rules = names.map(|name| writer.line(&format!("ground.{name}"), &mut Scope::default()));
    rules.filter(|rule| !rule.is_empty()).collect()
}

#[cfg(test)]
mod tests;
