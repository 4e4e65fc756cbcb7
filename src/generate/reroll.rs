//! Makes one part of an adventure anew, within the same brief.

use std::fmt;
use std::str::FromStr;

use super::prose::{Deck, Writer};
use super::stock::Frame;
use super::{build_level, copies, dungeon, new_writer, options, region, theme_of, town};
use crate::content::Content;
use crate::content::english::counted;
use crate::error::Error;
use crate::model::{Adventure, Index, Level, Ref, Reroll};
use crate::seed::Seed;

/// A part of an adventure. It parses from, and prints as, the command line's `level:3`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A dungeon level, counted from 1.
    Level(u32),
    /// A hex of the region, by its number, such as `0507`.
    Hex(String),
    /// A keyed site, by its id in the plan.
    Site(String),
    /// A settlement, by its id in the plan.
    Town(String),
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lower = text.to_lowercase();
        let target = match lower.split_once(':').map(|(kind, which)| (kind.trim(), which.trim())) {
            Some(("level", number)) => number.parse().ok().map(Self::Level),
            Some(("hex", number)) => Some(Self::Hex(format!("{number:0>4}"))),
            Some(("site", id)) => Some(Self::Site(id.replace(' ', "-"))),
            Some(("town", id)) => Some(Self::Town(id.replace(' ', "-"))),
            _ => None,
        };
        target.ok_or_else(|| {
            Error::usage(format!("unknown target {text:?}"), "name one like level:3, hex:0507, site:ID or town:ID")
        })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Level(number) => write!(f, "level:{number}"),
            Self::Hex(number) => write!(f, "hex:{number}"),
            Self::Site(id) => write!(f, "site:{id}"),
            Self::Town(id) => write!(f, "town:{id}"),
        }
    }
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

pub fn reroll(adventure: &mut Adventure, target: &Target, seed: Option<&str>) -> Result<Rerolled, Error> {
    adventure.packs.clone().feed(|content| reroll_from(content, adventure, target, seed))
}

fn reroll_from(
    content: &Content,
    adventure: &mut Adventure,
    target: &Target,
    seed: Option<&str>,
) -> Result<Rerolled, Error> {
    let unused = |text: &String| adventure.rerolls.iter().all(|earlier| earlier.seed != *text);
    let seed_text = seed
        .map(str::to_owned)
        .or_else(|| (1..).map(|count| format!("reroll-{count}")).find(unused))
        .unwrap_or_default();
    options::check_seed(&seed_text)?;
    if adventure.region.is_none() && !matches!(target, Target::Level(_)) {
        return Err(Error::usage(
            format!("there is no {target}: the adventure is a dungeon alone"),
            "name a level, like level:1",
        ));
    }
    let seed = Seed::new(&adventure.seed).child(target).child(format_args!("reroll/{seed_text}"));
    let mut writer =
        new_writer(content, &adventure.settings.system, deck_for(adventure, target), seed.stream("writer"))?;
    let writer = writer.for_surface(adventure);

    let mut changed = adventure.clone();
    let mut changes = match target {
        Target::Level(number) => reroll_level(&mut changed, *number, &seed, writer)?,
        Target::Hex(number) => {
            let hex =
                number.parse().map_err(|why| Error::usage(why, "give its column and then its row, like hex:0507"))?;
            region::reroll(&mut changed, hex, &seed, writer)?
        }
        Target::Site(id) => region::reroll(&mut changed, region::find_site(adventure, id)?, &seed, writer)?,
        Target::Town(id) => town::reroll(&mut changed, id, &seed, writer)?,
    };
    super::site_maps::refresh(&mut changed, Some(adventure), &seed.child("site"), writer.for_surface(adventure))?;
    writer.rng = seed.stream("weave");
    changes.extend(super::plot::weave(&mut changed, writer.for_surface(adventure)));
    changed.rerolls.push(Reroll { target: target.to_string(), seed: seed_text.clone() });
    copies::refresh(&mut changed, writer);
    super::danger::rate_all(&mut changed, seed.stream("danger"), writer);
    writer.within_limits().and_then(|()| super::proved(&changed))?;
    *adventure = changed;
    Ok(Rerolled { seed: seed_text, changes })
}

/// The deck less what the other parts hold.
fn deck_for(adventure: &Adventure, target: &Target) -> Deck {
    let levels =
        adventure.levels.iter().filter(|level| *target != Target::Level(level.number)).map(|level| &level.hand);
    let towns = adventure.towns.iter().zip(adventure.settlements());
    let towns =
        towns.filter(|(_, settlement)| *target != Target::Town(settlement.id.clone())).map(|(town, _)| &town.hand);
    Deck::without(
        levels
            .chain(towns)
            .chain(adventure.region.iter().map(|region| &region.hand))
            .chain(adventure.site_maps.iter().map(|map| &map.hand))
            .chain([&adventure.story.hand, &adventure.ready_made.hand, &adventure.plot.hand, &adventure.warnings]),
    )
}

fn reroll_level(
    adventure: &mut Adventure,
    number: u32,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Vec<String>, Error> {
    let Some(old) = adventure.level(number) else {
        let levels = adventure.levels.len();
        let hint = if levels == 1 { "use level:1".to_owned() } else { format!("use level:1 to level:{levels}") };
        return Err(Error::usage(
            format!("there is no level {number}: the adventure has {}", counted(levels, "level")),
            hint,
        ));
    };
    let mut counters = adventure.counters;
    let draft = dungeon::lay_out(&adventure.brief, number, theme_of(writer.content, &adventure.brief, number)?, seed)?;
    let frame = Frame { settings: &adventure.settings, story: &adventure.story, brief: &adventure.brief };
    let level = build_level(&draft, number, frame, seed, &mut counters, writer)?;

    let mut changes = vec![format!("Level {number} was {}; it is now {}.", summary(old), summary(&level))];
    let before = ties(adventure, number);
    adventure.levels[number as usize - 1] = level;
    adventure.counters = counters;
    for ((what, was), (_, now)) in before.into_iter().zip(ties(adventure, number)) {
        changes.push(if was == now {
            format!("{what} is still in {now}.")
        } else {
            format!("{what} is now in {now} (was {was}).")
        });
    }
    Ok(changes)
}

fn summary(level: &Level) -> String {
    format!("\"{}\", {}", level.title, counted(level.rooms().count(), "room"))
}

/// What the rest of the book refers to on a level, and the room that holds each.
fn ties(adventure: &Adventure, number: u32) -> Vec<(String, String)> {
    let (brief, index) = (&adventure.brief, Index::new(adventure));
    let stairs = brief.stairs_on(number).map(|stair| {
        let far_end = match stair.other_end(number) {
            0 => "the surface".to_owned(),
            level => index.label(Ref::Stair(stair.id, level)),
        };
        (
            format!("The way {} {far_end}", if stair.from == number { "down to" } else { "from" }),
            Ref::Stair(stair.id, number),
        )
    });
    let keys = brief
        .locks
        .iter()
        .map(|lock| (format!("The key to the great lock of level {}", lock.level), Ref::Key(lock.key)));
    let locks = brief.locks.iter().map(|lock| (format!("The lock for {}", lock.key_name), Ref::Lock(lock.key)));
    let story = [("The villain's weakness".to_owned(), Ref::Weakness), ("The villain".to_owned(), Ref::Lair)];
    let seats = brief.factions.iter().map(|faction| (faction.leader.clone(), Ref::Seat(faction.id)));
    let marks = brief
        .marks
        .iter()
        .map(|mark| (format!("The story's \"{}\"", super::stock::label_of(&mark.look)), Ref::Mark(mark.id)));
    let story = story.into_iter().chain(seats).chain(marks);
    let on_level = |(_, to): &(String, Ref)| index.find(*to).is_some_and(|(level, _)| level.number == number);
    stairs.chain(keys).chain(locks).chain(story).filter(on_level).map(|(what, to)| (what, index.label(to))).collect()
}
