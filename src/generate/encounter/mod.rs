//! Makes one battle map of a batch, with its fight. It depends only on the batch's options and its own number.

mod company;
mod foes;
mod options;
mod tokens;

use std::collections::BTreeSet;

pub use options::{EncounterOptions, MOST_ENCOUNTERS};

use super::danger::{self, Footing};
use super::prose::{Deck, Scope, Writer};
use super::site::{self, Battlefield, Spot};
use super::{copies, new_writer};
use crate::content::english::{BOLD, capitalised};
use crate::content::plan::Role;
use crate::content::{Content, GambitRow, Line};
use crate::error::Error;
use crate::model::encounter::{Encounter, Note, Setting, Token};
use crate::model::site::{Ground, Rise, Site, WallKind};
use crate::model::{Copies, Group, Text};
use crate::seed::Seed;
use company::Band;

const ENOUGH_TO_DIVIDE: u32 = 4;
const DIVIDED_PERCENT: u32 = 25;
/// How often a plan's own line is preferred to one of its setting's.
const OWN_PERCENT: u32 = 75;
const CASTINGS: u32 = 200;

pub fn make(options: &EncounterOptions, number: u32) -> Result<Encounter, Error> {
    options.packs.feed(|content| make_from(content, options, number))
}

fn make_from<'c>(content: &'c Content, options: &EncounterOptions, number: u32) -> Result<Encounter, Error> {
    let (setting, id) = (options.setting_of(number), options.setting_of(number).id());
    let seed = Seed::new(&options.seed).child(format_args!("encounter/{number}"));
    let gambits: Vec<&GambitRow> = content.gambits.iter().filter(|row| row.setting == id).collect();
    let plan = options.plan_of(number, content)?;
    let field = site::lay_out(content, plan, options.size, &gambits, &seed)?;

    let writer = &mut new_writer(content, &options.system_id(), Deck::default(), seed.stream("text"))?;
    writer.danger = options.party_level;
    // A creature's own words may name the story's people and places, and here there is no story.
    let unnamed = [("villain", "a distant master"), ("town", "the nearest town"), ("dungeon", "the old delvings")];
    writer.words = unnamed.map(|(name, words)| (name.to_owned(), words.to_owned())).into();

    let (cast, tokens) = (0..CASTINGS)
        .find_map(|_| cast_for(&field, setting, options.party_size, writer))
        .ok_or_else(|| Error::generation(format!("the tables have no creature that fits a {id}")))?;
    let (species, count) = cast[0];
    let groups: Vec<Group> = cast.iter().map(|&(species, count)| species.roll_group(count, writer)).collect();
    let scope = &mut Scope::default();
    scope.speak_of(species.the(count), count as usize, species.pronoun(), species.facts());
    let (how_many, noun) = species.counted(count as usize);
    scope.set("who", format!("{how_many} {BOLD}{noun}{BOLD}"));
    let notes = write_notes(&field.spots, writer, scope);

    // The reason alone says what they are doing. A ploy is for when blows are struck, and an ambush needs warning.
    let ploy = if count >= ENOUGH_TO_DIVIDE && writer.rng.percent(DIVIDED_PERCENT) { "ploy.many" } else { "ploy" };
    let mut line = |table: &str, own: &'c [Line], percent: u32| {
        let own = if writer.rng.percent(percent) { own } else { &[] };
        let usual = content.table(&format!("{id}.{table}"));
        [own, usual].into_iter().find_map(|lines| say_one(lines, writer, scope)).unwrap_or_default().capitalised()
    };
    let title = line("title", &plan.title, 100);
    let conditions = line("conditions", &plan.conditions, 100);
    let mut reason = line("reason", &plan.reason, OWN_PERCENT);
    let ambush = line("ambush", &plan.ambush, OWN_PERCENT);
    let tactics = Some(line(ploy, &plan.ploy, OWN_PERCENT)).filter(|it| !it.is_empty());
    let tactics = tactics.or_else(|| Some(line("ploy", &plan.ploy, 100))).filter(|it| !it.is_empty());
    let tactics = tactics.or_else(|| say_one(content.table("battle.ploy"), writer, scope).map(Text::capitalised));
    if let Some(&followers) = cast.get(1) {
        reason.push_sentence(company::reason(cast[0], followers, writer));
    }

    let mut encounter = Encounter {
        number,
        setting,
        plan: plan.id.clone(),
        title: title.words(),
        party: options.party(&writer.rules.name),
        seed: options.seed.clone(),
        reason,
        conditions,
        tactics: tactics.unwrap_or_default(),
        ambush,
        notes,
        terrain: ground_rules(&field.site, writer),
        treasure: foes::treasure(species, options.party_size, writer, scope),
        party_start: field.party,
        foes: groups.into_iter().zip(tokens).collect(),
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

/// Foes for the party, and their tokens. `None` if the map has no room for most of those that were rolled.
fn cast_for<'c>(
    field: &Battlefield,
    setting: Setting,
    party: u32,
    writer: &mut Writer<'c>,
) -> Option<(Vec<Band<'c>>, Vec<Vec<Token>>)> {
    let cast = foes::choose(setting, party, field.seats[0].len() as u32, writer)?;
    let tokens = tokens::stand(&cast, field);
    let seated = cast
        .iter()
        .zip(&tokens)
        .map(|(&(species, count), tokens)| Some((species, tokens.len() as u32)).filter(|band| band.1 * 3 >= count * 2));
    Some((seated.collect::<Option<_>>()?, tokens))
}

/// One of the lines that suit the foes, and that name only spots which this map has.
fn say_one<'c>(lines: &'c [Line], writer: &mut Writer<'c>, scope: &mut Scope<'c>) -> Option<Text> {
    let fits = |line: &&Line| {
        let is_missing = |role: &Role| line.text.names(role.words().0) && !scope.has(role.words().0);
        line.needs.hold(scope.context) && scope.context.facts.all(line.text.links) && !Role::ALL.iter().any(is_missing)
    };
    let text = writer.deck.draw_line(&mut writer.rng, lines.iter().filter(fits))?;
    Some(writer.expand(text, scope))
}

/// Letters the map's spots, and lets later text name the first of each role.
fn write_notes<'c>(spots: &[Spot<'c>], writer: &mut Writer<'c>, scope: &mut Scope<'c>) -> Vec<Note> {
    let names = Vec::from_iter(spots.iter().map(|spot| writer.expand(spot.name, scope).words()));
    let lettered = Vec::from_iter(('A'..).zip(spots.iter().zip(&names)));
    for (letter, (spot, name)) in lettered.iter().rev() {
        scope.set(spot.role.words().0, format!("the {name} ({letter})"));
    }
    let note = |(letter, (spot, name)): (char, (&Spot<'c>, &String))| {
        let role = if spot.is_hidden { "hidden hazard" } else { spot.role.words().1 };
        Note { letter, role, name: capitalised(name), at: spot.at, rule: writer.expand(spot.rule, scope) }
    };
    lettered.into_iter().map(note).collect()
}

/// A line for each sort of ground or barrier that the map shows.
fn ground_rules(site: &Site, writer: &mut Writer) -> Vec<Text> {
    let grounds: BTreeSet<Ground> = site.patches.iter().map(|patch| patch.ground).collect();
    let has_wall = |kind| site.walls.iter().any(|wall| wall.kind == kind);
    let others = [
        (
            "cliff",
            site.patches
                .iter()
                .any(|it| matches!(it.rise, Some(Rise::Sheer(_))) && it.feet.is_some_and(|feet| feet.abs() > 3)),
        ),
        ("trees", site.things.iter().any(|thing| thing.sort.is_tree())),
        ("low-wall", has_wall(WallKind::Low) || has_wall(WallKind::Parapet)),
        ("bars", has_wall(WallKind::Bars)),
        ("rail", has_wall(WallKind::Rail)),
        ("palisade", has_wall(WallKind::Palisade)),
        ("door", !site.doors.is_empty()),
        ("window", !site.windows.is_empty()),
        ("dark", site.is_dark),
    ];
    let others = others.into_iter().filter(|(_, is_there)| *is_there).map(|(name, _)| name.to_owned());
    let names = grounds.into_iter().map(|ground| format!("{ground:?}").to_lowercase()).chain(others);
    let rules = names.map(|name| writer.line(&format!("ground.{name}"), &mut Scope::default()));
    rules.filter(|rule| !rule.is_empty()).collect()
}

#[cfg(test)]
mod tests;
