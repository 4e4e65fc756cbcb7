//! Finds whom each name in a text means, and words the mentions of those who have been renamed.

use std::cmp::Reverse;
use std::ops::Range;

use super::roll::{Named, roll};
use super::spot::TextSpot;
use super::wording::{has_article, last_word, occurrences, within, without_article};
use crate::content::english::{article, capitalised};
use crate::model::{Adventure, Mention, Owner, Renamed};

pub struct Binder<'a> {
    /// In its given names.
    adventure: &'a Adventure,
    /// The renamed, and all whose names hold one of theirs. Each has its place in `Names::changed`, if any.
    named: Vec<(Named<'a>, Option<usize>)>,
    /// For each of `Names::changed`.
    is_mentioned: Vec<bool>,
}

/// A stretch of a text that could be a name, with any article, and the name's place in `Binder::named`.
type Found = (Range<usize>, usize);

impl<'a> Binder<'a> {
    pub fn new(adventure: &'a Adventure) -> Self {
        let changed = &adventure.names.changed;
        let is_near = |named: &Named| changed.iter().any(|it| named.given.contains(without_article(&it.given)));
        let with_change = |named: Named<'a>| {
            let change = changed.iter().position(|it| it.owner == named.owner && it.given == named.given);
            (named, change)
        };
        let named = roll(adventure).into_iter().filter(is_near).map(with_change).collect();
        Self { adventure, named, is_mentioned: vec![false; changed.len()] }
    }

    pub fn may_be_in(&self, text: &str) -> bool {
        self.adventure.names.changed.iter().any(|it| text.contains(without_article(&it.given)))
    }

    /// The renames that the texts so far have needed.
    pub fn mentioned(&self) -> Vec<Renamed> {
        let changed = self.adventure.names.changed.iter().zip(&self.is_mentioned);
        changed.filter(|(_, is_mentioned)| **is_mentioned).map(|(it, _)| it.clone()).collect()
    }

    /// A name as the book prints it.
    pub fn name(&mut self, owner: &Owner, given: &str) -> String {
        let bound = self.may_be_in(given).then(|| self.bind(given, "", &TextSpot::of(owner, self.adventure))).flatten();
        bound.map_or_else(|| given.to_owned(), |(words, _)| words)
    }

    /// The text in the DM's names, and its mentions. None if it has none. `before` is the string that it follows.
    pub fn bind(&mut self, text: &str, before: &str, spot: &TextSpot) -> Option<(String, Vec<Mention>)> {
        let (mut words, mut mentions, mut done) = (String::new(), Vec::new(), 0);
        for (mut span, change) in self.renamed_in(text, before, spot) {
            let (named, Some(change)) = &self.named[change] else { continue };
            let mut shown = worded(text, &span, named, &self.adventure.names.changed[*change].now, spot);
            if let Some(old) = last_word(&text[done..span.start], &["a ", "an ", "A ", "An "]) {
                let new = format!("{} {}", article(without_article(&shown)), without_article(&shown));
                shown = if old.starts_with('A') { capitalised(&new) } else { new };
                span.start -= old.len();
            }
            words.push_str(&text[done..span.start]);
            let start = words.len();
            words.push_str(&shown);
            done = span.end;
            mentions.push(Mention { start, shown, given: text[span].to_owned() });
            self.is_mentioned[*change] = true;
        }
        (!mentions.is_empty()).then(|| (words + &text[done..], mentions))
    }

    /// The longest name wins, and of two alike the one whose owner is nearer.
    fn renamed_in(&self, text: &str, before: &str, spot: &TextSpot) -> Vec<Found> {
        let each = |(i, (named, change)): (usize, &(Named, Option<usize>))| {
            let spared = change.map_or(&[][..], |change| &self.adventure.names.changed[change].spared);
            let is_ordinary = |span: &Range<usize>| {
                let mut rests = spared.iter().filter_map(|it| text[span.start..].strip_prefix(it));
                rests.any(|rest| !rest.starts_with(char::is_alphanumeric))
            };
            Vec::from_iter(spans(named, text, before, spot).into_iter().filter(|it| !is_ordinary(it)).map(|it| (it, i)))
        };
        let mut found: Vec<Found> = self.named.iter().enumerate().flat_map(each).collect();
        found.sort_by_key(|(span, i)| (span.start, Reverse(span.end), Reverse(&self.named[*i].0.owner)));

        let (mut renamed, mut around, mut done) = (Vec::new(), Vec::<Found>::new(), 0);
        for (span, i) in found {
            around.retain(|(outer, _)| outer.end > span.start);
            let is_meant =
                |(outer, holder): &Found| is_named_for(&self.named[*holder].0, outer, &self.named[i].0, &span);
            if span.start < done || !around.iter().all(is_meant) {
                continue;
            }
            if self.named[i].1.is_some() {
                done = span.end;
                renamed.push((span, i));
            } else {
                around.push((span, i));
            }
        }
        renamed
    }
}

/// Whether a name within a longer one mentions its owner, as in "the Tomb of Ash", or only looks like it.
fn is_named_for(holder: &Named, outer: &Range<usize>, named: &Named, inner: &Range<usize>) -> bool {
    let is_part = inner.end <= outer.end && inner != outer;
    let is_its_end = inner.end == outer.end && inner.len() == named.given.len();
    holder.owner == Owner::Title || is_part && !holder.is_person && (!has_article(named.given) || is_its_end)
}

/// Where a text could mean this person or place.
fn spans(named: &Named, text: &str, before: &str, spot: &TextSpot) -> Vec<Range<usize>> {
    let whole = || Vec::from_iter((text == named.given).then_some(0..text.len()));
    let is_room = matches!(named.owner, Owner::Room(_));
    match &named.owner {
        Owner::Epithet(_) if spot.is_epithet => return whole(),
        Owner::Epithet(bearer) => {
            let follows_bearer = |at: &usize| {
                let earlier = text[..*at].trim_end_matches([' ', ',']);
                last_word(if earlier.is_empty() { before } else { earlier }, &[bearer, "called", "known as"]).is_some()
            };
            return occurrences(text, named.given)
                .filter(follows_bearer)
                .map(|at| at..at + named.given.len())
                .collect();
        }
        owner if spot.title_of.as_ref() == Some(owner) => return whole(),
        _ if is_room && named.unique_on.is_some() && named.unique_on == spot.level => {}
        owner if !spot.owners.contains(owner) || spot.is_epithet && !named.is_person => return Vec::new(),
        _ => {}
    }
    let bare = without_article(named.given);
    // Without its article, "the Green" is only a word.
    let stands_alone = !is_room && (bare == named.given || bare.contains(' ') && bare.starts_with(char::is_uppercase));
    let span = |at: usize| match last_word(&text[..at], &["the ", "The "]) {
        Some(the) if is_room || bare != named.given => Some(at - the.len()..at + bare.len()),
        _ => stands_alone.then_some(at..at + bare.len()),
    };
    occurrences(text, bare).filter_map(span).collect()
}

/// The new name, with the article and capital that suit this mention.
fn worded(text: &str, span: &Range<usize>, named: &Named, now: &str, spot: &TextSpot) -> String {
    let (old, earlier) = (&text[span.clone()], &text[..span.start]);
    if spot.title_of.as_ref() == Some(&named.owner) {
        return now.to_owned();
    }
    let is_possessive = now.split(' ').next().is_some_and(|first| first.contains(['\'', '’']));
    let new = match () {
        () if matches!(named.owner, Owner::Room(_)) && !has_article(now) && !is_possessive => format!("the {now}"),
        () if has_article(old) => within(now),
        () if has_article(named.given) || last_word(earlier, &["the ", "The "]).is_some() => {
            without_article(now).into()
        }
        () => within(now),
    };
    let opens_sentence =
        earlier.is_empty() && spot.opens_text || [". ", "! ", "? "].iter().any(|it| earlier.ends_with(it));
    let takes_capital = old.starts_with("The ") || opens_sentence && old.starts_with(char::is_uppercase);
    if takes_capital { capitalised(&new) } else { new }
}
