//! Renames. The generator always works in the names that it gave, which it keeps distinct. One pass over the stored
//! text then finds the mentions of each name that the DM has changed, and records them, so that the given names can be
//! put back exactly before the next rename or reroll.

mod bind;
mod find;
mod roll;
mod spot;
mod strings;
#[cfg(test)]
mod tests;
mod wording;

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::content::card_for;
use crate::content::english::BOLD;
use crate::error::Error;
use crate::model::{Adventure, Handle, Mention, Owner, Renamed, Renaming};
use bind::Binder;
use spot::TextSpot;

const LONGEST_NAME: usize = 60;

/// `old` is a name or a target. Returns the name as it was spelt.
pub fn rename(adventure: &mut Adventure, old: &str, new: &str) -> Result<String, Error> {
    let new = Vec::from_iter(new.split_whitespace()).join(" ");
    check_name(&new, "the new name")?;
    let mut given = as_given(adventure)?.into_owned();
    let (was, changes) = find::changes(&given, old, &new)?;
    for change in &changes {
        given.names.changed.retain(|it| (&it.owner, &it.given) != (&change.owner, &change.given));
    }
    for mut change in changes {
        let unchanged = Binder::new(&given).name(&change.owner, &change.given);
        if wording::within(&unchanged) != wording::within(&change.now) {
            change.spared = wording::ordinary_uses(&change.given, given.packs.content()?);
            given.names.changed.push(change);
        }
    }
    given.names.changed.sort();
    let (count, mut renamed) = (given.names.changed.len(), as_shown(given)?);
    // A name may have been drawn and then passed over.
    if renamed.names.changed.len() < count {
        return Err(Error::usage(
            format!("nothing in the book is called {was:?}"),
            "give a name as the book spells it",
        ));
    }
    let (rerolls, from) = (adventure.rerolls.len(), fingerprint(&adventure.names.changed));
    let (log, reached) = (&mut renamed.names.log, fingerprint(&renamed.names.changed));
    log.push(Renaming { rerolls, old: old.trim().to_owned(), new, from });
    log.truncate(log.iter().position(|it| it.rerolls == rerolls && it.from == reached).unwrap_or(log.len()));
    *adventure = renamed;
    Ok(was)
}

fn fingerprint(changed: &[Renamed]) -> u32 {
    card_for(&serde_json::to_string(changed).unwrap_or_default())
}

pub fn check_name(name: &str, what: &str) -> Result<(), Error> {
    // The text grammar keeps these for its own marks.
    let is_mark = |letter: char| letter.is_control() || matches!(letter, '\u{fdd0}'..='\u{fdef}' | '\u{f0000}'..);
    let fault = match () {
        () if !name.contains(char::is_alphanumeric) => "has no letters",
        () if name.chars().count() > LONGEST_NAME => "is too long",
        () if name.contains(is_mark) || name.contains(BOLD) => "has a control character or two asterisks together",
        () => return Ok(()),
    };
    Err(Error::usage(format!("{what} {fault}"), format!("give plain text of up to {LONGEST_NAME} characters")))
}

/// The adventure in the names that the generator gave. One without renames is not even read.
pub fn as_given(shown: &Adventure) -> Result<Cow<'_, Adventure>, Error> {
    if shown.names.mentions.is_empty() {
        return Ok(Cow::Borrowed(shown));
    }
    let mut pointer = String::new();
    let mut given = strings::rewritten(shown, &mut |path, text| {
        strings::point(path, &mut pointer);
        shown.names.mentions.get(&pointer).map(|mentions| restored(text, mentions))
    })?;
    given.names.mentions.clear();
    Ok(Cow::Owned(given))
}

/// Where the file has been edited by hand, a mention is taken to be the nearest that is left.
fn restored(text: &str, mentions: &[Mention]) -> String {
    let (mut words, mut end) = (text.to_owned(), text.len());
    for Mention { start, shown, given } in mentions.iter().rev() {
        let is_in_place = words[..end].get(*start..).is_some_and(|rest| rest.starts_with(shown));
        let nearest = || words[..end].match_indices(shown).map(|(at, _)| at).min_by_key(|at| at.abs_diff(*start));
        if let Some(at) = if is_in_place { Some(*start) } else { nearest() } {
            words.replace_range(at..at + shown.len(), given);
            end = at;
        }
    }
    words
}

/// The adventure in the DM's names. A rename lapses when a reroll has taken away its person or place.
pub fn as_shown(given: Adventure) -> Result<Adventure, Error> {
    if given.names.changed.is_empty() {
        return Ok(given);
    }
    let (mut binder, mut mentions, mut before) = (Binder::new(&given), BTreeMap::new(), String::new());
    let mut shown = strings::rewritten(&given, &mut |path, text| {
        let bound = binder.may_be_in(text).then(|| binder.bind(text, &before, &TextSpot::at(path, &given))).flatten();
        text.clone_into(&mut before);
        let (words, found) = bound?;
        let mut pointer = String::new();
        strings::point(path, &mut pointer);
        mentions.insert(pointer, found);
        Some(words)
    })?;
    (shown.names.changed, shown.names.mentions) = (binder.mentioned(), mentions);
    Ok(shown)
}

/// Puts the DM's names into what a reroll of `part` says of itself.
pub fn in_report(lines: &mut [String], given: &Adventure, part: &Handle) {
    if given.names.changed.is_empty() {
        return;
    }
    let mut binder = Binder::new(given);
    let is_its_title = |it: &&Renamed| match (&it.owner, part) {
        (Owner::LevelTitle(number), Handle::Level(level)) => number == level,
        (Owner::Room(id), Handle::Room(room)) => id == room,
        _ => false,
    };
    let town = given.hex_of(part).map(Owner::Town);
    let spot = TextSpot::in_prose_of([Owner::Story, Owner::Region].into_iter().chain(town));
    for line in lines {
        if let Some((words, _)) = binder.bind(line, "", &spot) {
            *line = words;
        }
        for title in given.names.changed.iter().filter(is_its_title) {
            *line = line.replace(&format!("\"{}\"", title.given), &format!("\"{}\"", title.now));
        }
    }
}
