//! Keeps a reroll from losing what the DM has edited.

use std::collections::BTreeSet;

use crate::content::card_for;
use crate::content::english::listed;
use crate::error::{Error, ErrorKind};
use crate::model::{Adventure, AreaId, Handle, Index, Ref, Text};

pub fn fingerprint(text: &Text) -> u32 {
    card_for(&text.words())
}

/// The edited rooms of a level.
pub fn rooms_in(adventure: &Adventure, number: u32) -> BTreeSet<AreaId> {
    let rooms = adventure.level(number).into_iter().flat_map(|level| level.rooms()).map(|(area, _)| area.id);
    rooms.filter(|id| adventure.edits.parts.contains(&Handle::Room(*id))).collect()
}

/// Drops the marks of parts and passages that no longer exist, and the locks of such parts.
pub fn forget_the_gone(adventure: &mut Adventure) {
    let (mut parts, mut locked) = (adventure.edits.parts.clone(), adventure.locked.clone());
    [&mut parts, &mut locked].into_iter().for_each(|set| set.retain(|part| adventure.target(part).is_some()));
    (adventure.edits.parts, adventure.locked) = (parts, locked);
    if !adventure.edits.words.is_empty() {
        let present = BTreeSet::from_iter(adventure.passages_mut().iter().map(|it| fingerprint(&it.words.get())));
        adventure.edits.words.retain(|print| present.contains(print));
    }
}

/// Her text may name a room of any level, which a new map then takes away.
pub fn unlink_the_gone(adventure: &mut Adventure) {
    if adventure.edits.is_empty() {
        return;
    }
    let named = BTreeSet::from_iter(adventure.texts_mut().flat_map(|(_, text)| Vec::from_iter(text.refs())));
    let index = Index::new(adventure);
    let gone = Vec::from_iter(named.into_iter().filter(|to| matches!(to, Ref::Area(_)) && !index.exists(*to)));
    for (_, text) in adventure.texts_mut().filter(|(_, text)| text.refs().any(|to| gone.contains(&to))) {
        text.map_refs(|to| if gone.contains(&to.place()) { "a room that is gone".into() } else { to.into() });
    }
}

/// `after` is what a reroll has made of `before`. With `replaced`, it has made that part anew.
pub fn settle(
    before: &Adventure,
    after: &mut Adventure,
    replaced: Option<&Handle>,
    may_lose: bool,
) -> Result<(), Error> {
    if before.edits.is_empty() {
        return Ok(());
    }
    let replaced = replaced.map(|part| before.lock_for(part));
    after.edits.parts.retain(|part| Some(before.lock_for(part)) != replaced);
    forget_the_gone(after);
    let mut lost = Vec::from_iter(before.edits.parts.difference(&after.edits.parts).cloned());
    let words = &before.edits.words - &after.edits.words;
    if !words.is_empty() {
        let mut copy = before.clone();
        let passages = copy.passages_mut().into_iter().filter(|it| words.contains(&fingerprint(&it.words.get())));
        lost.extend(passages.map(|it| it.part));
    }
    let lost = BTreeSet::from_iter(lost.iter().filter_map(|part| Some(before.target(part)?.to_string())));
    if lost.is_empty() || may_lose {
        return Ok(());
    }
    let hint = match replaced {
        Some(Handle::Level(_)) => "add --keep map to restock round them, or --force to go ahead; undo brings them back",
        _ => "add --force to go ahead; undo brings them back",
    };
    Err(Error::new(ErrorKind::Edited, format!("that would lose your edits to {}", listed(&Vec::from_iter(lost))), hint))
}
