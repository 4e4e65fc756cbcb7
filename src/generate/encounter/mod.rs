//! Makes one battle map of a batch, with its fight. It depends only on the batch's options and its own number.

mod company;
mod foes;
mod options;
mod tokens;
mod words;

pub use options::{EncounterOptions, MOST_ENCOUNTERS};

use super::bestiary::Species;
use super::danger::{self, DangerSetting};
use super::prose::{Deck, Writer, WritingScope};
use super::site::{self, Battlefield};
use super::{copies, new_writer};
use crate::content::english::BOLD;
use crate::content::{Content, Context, GambitRow, PlanRow};
use crate::error::Error;
use crate::model::encounter::{Encounter, Setting, Token};
use crate::model::{Copies, Group};
use crate::seed::Seed;
use company::Troop;
use words::FightStory;

/// How often foes are rolled before the map is found too small for any.
const CASTINGS: u32 = 200;

pub fn make(options: &EncounterOptions, number: u32) -> Result<Encounter, Error> {
    options.packs.feed(&options.cut()?, |content| make_from(content, options, number))
}

fn make_from(content: &Content, options: &EncounterOptions, number: u32) -> Result<Encounter, Error> {
    let (setting, id) = (options.setting_of(number), options.setting_of(number).id());
    let seed = Seed::new(&options.seed).child(format_args!("encounter/{number}"));
    let seed = match options.rerolls_of(number) {
        0 => seed,
        count => seed.child(format_args!("reroll/{count}")),
    };
    let (plan, field) = lay_out(content, options, number, &seed)?;

    let writer = &mut new_writer(content, &options.system_id(), Deck::default(), seed.stream("text"))?;
    writer.danger = options.party_level;
    // A creature's own words may name the story's people and places, and here there is no story.
    let unnamed = [("villain", "a distant master"), ("town", "the nearest town"), ("dungeon", "the old delvings")];
    writer.words = unnamed.map(|(name, words)| (name.to_owned(), words.to_owned())).into();

    // Each try allows fewer, since large foes may be all that is worthy of the party, and the map cramped.
    let most = |tries_left: u32| (field.seats[0].len() as u32 * tries_left / CASTINGS).max(1);
    let (cast, tokens) = (1..=CASTINGS)
        .rev()
        .find_map(|left| {
            cast_for(plan, &field, setting, (options.fights.matched(options.party_size), most(left)), writer)
        })
        .ok_or_else(|| Error::generation(format!("the tables have no creature that fits a {id}")))?;
    let (species, count) = cast[0];
    let groups: Vec<Group> = cast.iter().map(|&(species, count)| species.roll_group(count, writer)).collect();
    let scope = &mut WritingScope::default();
    scope.speak_of(species.the(count), count as usize, species.pronoun(), species.facts());
    let (how_many, noun) = species.counted(count as usize);
    scope.set("who", format!("{how_many} {BOLD}{noun}{BOLD}"));
    let notes = words::notes(&field.spots, writer, scope);

    let FightStory { title, conditions, mut reason, tactics, ambush } = words::story(plan, &id, count, writer, scope);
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
        units: options.units,
        reason,
        conditions,
        tactics,
        ambush,
        notes,
        terrain: words::ground_rules(&field.site, writer),
        treasure: foes::treasure(species, options, writer, scope),
        party_start: field.party,
        foes: groups.into_iter().zip(tokens).collect(),
        site: field.site,
        copies: Copies::default(),
    };
    let (groups, named) = (encounter.foes.iter().map(|(group, _)| group).collect(), Vec::from_iter(&writer.spells));
    copies::keep_only(&mut encounter.copies, groups, named, encounter.site.props().collect(), writer);
    copies::keep_parties(&mut encounter.copies, [options.party_level].into(), options.party_size, writer);
    let groups = Vec::from_iter(encounter.foes.iter().map(|(group, _)| group.clone()));
    let danger = danger::rate(&groups, options.party_level, DangerSetting::AtHome, &encounter.copies, writer);
    encounter.foes[0].0.danger = Some(danger);
    writer.within_limits().map(|()| encounter)
}

/// A plan that cannot be cropped to the size gives way to the next of its setting.
fn lay_out<'c>(
    content: &'c Content,
    options: &EncounterOptions,
    number: u32,
    seed: &Seed,
) -> Result<(&'c PlanRow, Battlefield<'c>), Error> {
    let setting = options.setting_of(number).id();
    let gambits: Vec<&GambitRow> = content.gambits.iter().filter(|row| row.setting == setting).collect();
    let with =
        |plan: &'c PlanRow| site::lay_out(content, plan, options.size, &gambits, seed).map(|field| (plan, field));
    let plans = options.plans_of(number, content)?;
    let is_whole = options.size == (plans[0].size[0].into(), plans[0].size[1].into());
    let mut others = plans[1..].iter().filter(|_| !is_whole);
    with(plans[0]).or_else(|error| {
        others.find_map(|plan| with(plan).ok()).ok_or_else(|| {
            let ([across, down], (columns, rows)) = (plans[0].size, options.size);
            match site::lay_out(content, plans[0], (across.into(), down.into()), &gambits, seed) {
                Ok(_) => Error::usage(
                    format!("the plan `{}` does not fit a map of {columns}x{rows}", plans[0].id),
                    format!("give a --size nearer to {across}x{down}"),
                ),
                Err(_) => error,
            }
        })
    })
}

/// At `most` so many foes for the party, and their tokens. `None` if the map has no room for most of those that were rolled.
fn cast_for<'c>(
    plan: &PlanRow,
    field: &Battlefield,
    setting: Setting,
    (party, most): (u32, u32),
    writer: &mut Writer<'c>,
) -> Option<(Vec<Troop<'c>>, Vec<Vec<Token>>)> {
    let fits = |species: Species| !field.seats[tokens::span(species) - 1].is_empty();
    let suits = |species: Species| fits(species) && plan.foes.hold(Context::new(species.facts(), ""));
    let mut choose = |will_do| foes::choose(setting, party, most, will_do, writer);
    let cast = choose(&suits as &dyn Fn(Species) -> bool).or_else(|| choose(&fits))?;
    let tokens = tokens::stand(&cast, field);
    let seated = cast
        .iter()
        .zip(&tokens)
        .map(|(&(species, count), tokens)| Some((species, tokens.len() as u32)).filter(|band| band.1 * 3 >= count * 2));
    Some((seated.collect::<Option<_>>()?, tokens))
}

#[cfg(test)]
mod tests;
