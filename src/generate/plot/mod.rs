//! Ties the dungeon, the land and the town together: the scheme, its people, and the clues, rumours and quests.
//!
//! What needs a room is settled with the brief. The rest is woven in last, and mended after each reroll.

mod cast;
mod clues;
mod quests;
mod rumours;
mod subjects;
#[cfg(test)]
mod tests;
mod trouble;

pub use cast::name_for;

use super::prose::Writer;
use super::story::Scheme;
use crate::model::{Adventure, Brief, Plot, Ref, Settings};

/// One of four counts, for a dungeon of a few rooms, an evening's, a few levels' and a campaign's.
fn scaled(brief: &Brief, counts: [usize; 4]) -> usize {
    let rooms: u32 = brief.levels.iter().map(|level| level.rooms).sum();
    counts[[9, 30, 60].into_iter().filter(|&from| rooms >= from).count()]
}

/// How many townspeople the plot can count on.
fn locals(settings: &Settings) -> u32 {
    if settings.region.is_some() { 10 } else { 4 }
}

/// One of the townspeople who come least often among `busy`.
fn idle_local(busy: &[Ref], settings: &Settings, writer: &mut Writer) -> Ref {
    let all = writer.rng.shuffled((0..locals(settings)).map(Ref::Local));
    all.into_iter().min_by_key(|local| busy.iter().filter(|other| *other == local).count()).unwrap_or(Ref::Local(0))
}

pub fn begin<'c>(brief: &mut Brief, settings: &Settings, scheme: &mut Scheme<'c>, writer: &mut Writer<'c>) -> Plot {
    // Never the first, who keeps the tavern.
    let agent = 1 + writer.rng.index(locals(settings) as usize - 1) as u32;
    scheme.scope.link("agent", Ref::Local(agent));
    let (row, scope) = (scheme.row, &mut scheme.scope);
    let mut say = |prose| writer.say(prose, scope).capitalised();
    let mut plot = Plot {
        hooks: row.hooks.iter().map(&mut say).collect(),
        clock: row.clock.iter().map(&mut say).collect(),
        letter: say(&row.letter),
        agent: (agent, say(&row.agent)),
        captives: say(&row.captives),
        ..Plot::default()
    };
    plot.trouble = trouble::write(scheme, writer);
    plot.cast = cast::cast(brief, settings, &scheme.weakness, writer);
    plot.quests = quests::for_items(brief, settings, writer);
    plot
}

/// Drops what is no longer true of the adventure, and makes up the numbers. Returns what it replaced, a sentence each.
pub fn weave(adventure: &mut Adventure, writer: &mut Writer) -> Vec<String> {
    let mut plot = std::mem::take(&mut adventure.plot);
    plot.trouble.iter_mut().for_each(|it| trouble::place_signs(it, adventure));
    let subjects = subjects::all(adventure, &plot, writer.content);
    clues::mend(&mut plot, adventure, writer);
    let quests = quests::mend(&mut plot, adventure, &subjects, writer);
    let rumours = rumours::mend(&mut plot, adventure, &subjects, writer);
    let hand = writer.deck.take_hand();
    plot.hand.cards.extend(hand.cards);
    plot.hand.names.extend(hand.names);
    adventure.plot = plot;
    let changes = |noun: &'static str, places: Vec<usize>| {
        places.into_iter().map(move |place| format!("{noun} {} is new, since its subject changed.", place + 1))
    };
    changes("Quest", quests).chain(changes("Rumour", rumours)).collect()
}

/// Fills a list to `count`, and replaces in place what is stale. Returns the places of the replacements.
fn refill<T>(
    list: &mut Vec<T>,
    count: usize,
    is_stale: impl Fn(&T) -> bool,
    mut make: impl FnMut(&[T], usize) -> Option<T>,
) -> Vec<usize> {
    let stale: Vec<usize> = (0..list.len()).filter(|&place| is_stale(&list[place])).collect();
    for &place in stale.iter().rev() {
        match make(list, place) {
            Some(new) => list[place] = new,
            None => _ = list.remove(place),
        }
    }
    while let Some(new) = (list.len() < count).then(|| make(list, list.len())).flatten() {
        list.push(new);
    }
    stale
}
