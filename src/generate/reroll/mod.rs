//! Makes one part of an adventure anew, within the same brief.

mod level;
mod locks;

use std::ops::RangeInclusive;

use super::edit::keeping;
use super::hands::hands;
use super::prose::Deck;
use super::{names, new_press, region, town, typed, way_in};
use crate::check::{Failure, every_failure};
use crate::content::Content;
use crate::error::{Error, ErrorKind};
use crate::model::{Adventure, Handle, Reroll, Target};
use crate::seed::Seed;

/// For work that the brief was not made for: a restock, or a level of another size or theme.
const ATTEMPTS: u32 = 80;
/// After so many, a try that offends only our own taste will do, where the DM has waived that.
pub(super) const FUSSY_ATTEMPTS: u32 = 4;

/// How to reroll. Start from the default, which changes everything about the target that can change.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RerollOptions {
    /// Any text. Without one, each reroll of an adventure has a seed that none before it had.
    pub seed: Option<String>,
    /// Restock a level, and keep its walls, doors, water and locked rooms.
    pub keep_map: bool,
    /// Another theme for a level.
    pub theme: Option<String>,
    /// Another number of rooms for a level, from 3 to 500.
    pub rooms: Option<RangeInclusive<u32>>,
    /// Go ahead even if an edit is lost by it.
    pub force: bool,
}

/// What a reroll did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rerolled {
    /// The seed that repeats it.
    pub seed: String,
    /// What changed, a sentence each.
    pub changes: Vec<String>,
}

pub fn reroll(adventure: &mut Adventure, target: &Target, options: &RerollOptions) -> Result<Rerolled, Error> {
    let handle = adventure.handle(target)?;
    let target = adventure.target(&handle).unwrap_or_else(|| target.clone());
    refuse_misplaced(&target, options)?;
    let is_own_map = matches!(handle, Handle::Level(number) if adventure.settings.has_own_map(number));
    if is_own_map && options.rooms.is_some() {
        return Err(Error::usage(
            format!("{target} is your own map, whose rooms stay as they are"),
            "leave out --rooms",
        ));
    }
    locks::refuse_locked(adventure, &handle, options.keep_map || is_own_map)?;
    let unused = |text: &String| adventure.rerolls.iter().all(|earlier| earlier.seed != *text);
    let seed = options.seed.clone().or_else(|| (1..).map(|count| format!("reroll-{count}")).find(unused));
    let record = Reroll {
        target: target.clone(),
        seed: seed.unwrap_or_default(),
        keep_map: options.keep_map && matches!(handle, Handle::Level(_)),
        theme: options.theme.as_deref().map(typed::id_of),
        rooms: options.rooms.as_ref().map(|rooms| [*rooms.start(), *rooms.end()]),
        locked: locks::rooms_in(adventure, &handle).map(|(_, room)| room).collect(),
        force: options.force && !adventure.edits.is_empty(),
    };
    typed::check_seed(&record.seed)?;
    let given = names::as_given(adventure)?;
    let (mut changed, mut changes) =
        given.packs.feed(&given.settings.cut(), |content| until_sound(content, &given, &handle, &record))?;
    keeping::settle(&given, &mut changed, Some(&handle).filter(|_| !record.keep_map && !is_own_map), options.force)?;
    names::in_report(&mut changes, &given, &handle);
    let changed = names::as_shown(changed)?;
    crate::threads::discard(std::mem::replace(adventure, changed));
    Ok(Rerolled { seed: record.seed, changes })
}

fn refuse_misplaced(target: &Target, options: &RerollOptions) -> Result<(), Error> {
    let is_steered = options.theme.is_some() || options.rooms.is_some();
    match target {
        Target::Level(_) if options.keep_map && options.rooms.is_some() => {
            Err(Error::usage("a level cannot keep its map and have other rooms", "leave out --rooms or --keep map"))
        }
        Target::Level(_) => Ok(()),
        Target::Building(..) | Target::SiteArea(..) | Target::Story => Err(Error::usage(
            format!("{target} cannot be rerolled by itself"),
            "edit it, or name a level, room, hex, site or town",
        )),
        _ if is_steered => Err(Error::usage(format!("{target} has no theme or rooms to steer"), "name a level")),
        Target::Room(..) => Ok(()),
        _ if options.keep_map => Err(Error::usage(format!("{target} cannot be restocked"), "leave out --keep map")),
        _ => Ok(()),
    }
}

type Outcome = Result<(Adventure, Vec<String>), Error>;

/// A plain reroll from the built-in tables is sound by construction. Any other is proved, and tried again if it breaks an invariant.
fn until_sound(content: &Content, adventure: &Adventure, handle: &Handle, record: &Reroll) -> Outcome {
    let seed = Seed::new(&adventure.seed).child(&record.target).child(format_args!("reroll/{}", record.seed));
    let is_steered = record.keep_map || record.theme.is_some() || record.rooms.is_some();
    if !is_steered && !matches!(handle, Handle::Room(_)) && adventure.is_from_known_tables() {
        return attempt(content, adventure, handle, record, &seed, false);
    }
    let allowed = std::cell::LazyCell::new(|| every_failure(adventure));
    // Round her edits, our own taste may be out of reach.
    let is_waived =
        |failure: &Failure, count| adventure.waives_taste() && failure.is_taste() && count >= FUSSY_ATTEMPTS;
    let mut failure = String::new();
    for count in 0..ATTEMPTS {
        failure = match attempt(content, adventure, handle, record, &seed.child(count), count >= ATTEMPTS / 2) {
            Ok(made) => {
                match every_failure(&made.0).into_iter().find(|it| !(allowed.contains(it) || is_waived(it, count))) {
                    None => return Ok(made),
                    Some(failure) => failure.detail,
                }
            }
            Err(error) if error.kind() == ErrorKind::Generation => error.to_string(),
            Err(error) => return Err(error),
        };
    }
    let message = format!("{} could not be made so in {ATTEMPTS} tries: {failure}", record.target);
    Err(if record.rooms.is_some() { Error::usage(message, "give it more rooms") } else { Error::generation(message) })
}

fn attempt(
    content: &Content,
    adventure: &Adventure,
    handle: &Handle,
    record: &Reroll,
    seed: &Seed,
    is_last_resort: bool,
) -> Outcome {
    let replaced = Some(handle).filter(|_| !record.keep_map);
    let (deck, mut changed) = rayon::join(|| deck_for(adventure, replaced), || adventure.clone());
    let press = &mut new_press(content, &adventure.settings, deck)?.knowing(&adventure.story);

    let mut changes = press.stage(seed.stream("writer"), |writer| match (handle, adventure.hex_of(handle)) {
        (Handle::Level(number), _) => level::reroll_level(&mut changed, *number, record, seed, writer),
        (Handle::Room(id), _) => level::reroll_room(&mut changed, (*id, is_last_resort), seed, writer),
        (Handle::Town(id), _) => town::reroll(&mut changed, id, seed, writer),
        (_, hex) => region::reroll(&mut changed, hex.ok_or_else(|| Error::generation("no such hex"))?, seed, writer),
    })?;
    let sites = seed.child("site");
    press.stage(sites.stream("names"), |it| super::site_maps::refresh(&mut changed, Some(adventure), &sites, it))?;
    if changed.brief.levels[0].works.first() != adventure.brief.levels[0].works.first() {
        way_in::choose_sort(&mut changed.story, &changed.brief, content);
        press.run(seed.stream("way in"), |writer| way_in::describe(&mut changed, writer))?;
        changes.push("The entrance is described anew, to suit the level below it.".to_owned());
    }
    changed.rerolls.push(record.clone());
    changes.extend(super::finish(&mut changed, seed, press)?);
    keeping::unlink_the_gone(&mut changed);
    super::proved(&changed)?;
    if locks::are_disturbed(adventure, &changed) {
        return Err(Error::generation("a locked room's exits would change"));
    }
    Ok((changed, changes))
}

/// The deck less what the other parts hold.
pub(super) fn deck_for(adventure: &Adventure, replaced: Option<&Handle>) -> Deck {
    let played = adventure.settings.wishes.unlike.iter().map(|played| &played.hand);
    Deck::without(hands(adventure, replaced).into_iter().chain(played).chain([&adventure.names.hand()]))
}
