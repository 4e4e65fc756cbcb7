//! Makes one part of an adventure anew, within the same brief.

use std::fmt;
use std::str::FromStr;

use super::prose::Deck;
use super::stock::Frame;
use super::{build_level, copies, dungeon, new_writer, options, theme_of};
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
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let level = text.split_once(':').filter(|(kind, _)| kind.trim().eq_ignore_ascii_case("level"));
        let number = level.and_then(|(_, number)| number.trim().parse().ok());
        number
            .map(Self::Level)
            .ok_or_else(|| Error::usage(format!("unknown target {text:?}"), "name a level, like level:3"))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::Level(number) = self;
        write!(f, "level:{number}")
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
    let &Target::Level(number) = target;
    let Some(old) = adventure.level(number) else {
        let levels = adventure.levels.len();
        let hint = if levels == 1 { "use level:1".to_owned() } else { format!("use level:1 to level:{levels}") };
        return Err(Error::usage(
            format!("there is no level {number}: the adventure has {}", counted(levels, "level")),
            hint,
        ));
    };
    let unused = |text: &String| adventure.rerolls.iter().all(|earlier| earlier.seed != *text);
    let seed_text = seed
        .map(str::to_owned)
        .or_else(|| (1..).map(|count| format!("reroll-{count}")).find(unused))
        .unwrap_or_default();
    options::check_seed(&seed_text)?;
    let seed =
        Seed::new(&adventure.seed).child(format_args!("level/{number}")).child(format_args!("reroll/{seed_text}"));

    let content = Content::builtin().map_err(Error::generation)?;
    let story = &adventure.story;
    let others = adventure.levels.iter().filter(|level| level.number != number).map(|level| &level.hand);
    let mut writer = new_writer(
        content,
        &adventure.settings.system,
        Deck::without(others.chain([&story.hand])),
        seed.stream("writer"),
    )?;
    let names = [("villain", &story.villain.name), ("town", &story.town.name), ("dungeon", &story.dungeon)];
    writer.words.extend(names.map(|(placeholder, name)| (placeholder.to_owned(), name.clone())));

    let mut counters = adventure.counters;
    let draft = dungeon::lay_out(&adventure.brief, number, theme_of(content, &adventure.brief, number)?, &seed)?;
    let frame = Frame { settings: &adventure.settings, story, brief: &adventure.brief };
    let level = build_level(&draft, number, frame, &seed, &mut counters, &mut writer)?;

    let mut changes = vec![format!("Level {number} was {}; it is now {}.", summary(old), summary(&level))];
    let before = ties(adventure, number);
    adventure.levels[number as usize - 1] = level;
    adventure.counters = counters;
    adventure.rerolls.push(Reroll { target: target.to_string(), seed: seed_text.clone() });
    copies::refresh(adventure, &writer);
    for ((what, was), (_, now)) in before.into_iter().zip(ties(adventure, number)) {
        changes.push(if was == now {
            format!("{what} is still in {now}.")
        } else {
            format!("{what} is now in {now} (was {was}).")
        });
    }
    Ok(Rerolled { seed: seed_text, changes })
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
    let on_level = |(_, to): &(String, Ref)| index.find(*to).is_some_and(|(level, _)| level.number == number);
    stairs.chain(keys).chain(locks).chain(story).filter(on_level).map(|(what, to)| (what, index.label(to))).collect()
}
