//! Proves that a finished book has none of what the DM asked it to do without.

use crate::EncounterOptions;
use crate::book::{self, Book};
use crate::content::Shunned;
use crate::content::pack::Packs;
use crate::error::Error;
use crate::export::markdown;
use crate::model::encounter::Encounter;
use crate::model::{Adventure, MapNote};

pub fn prove(adventure: &Adventure) -> Result<(), Error> {
    let wishes = &adventure.settings.wishes;
    // What she has written herself is her own affair.
    let ours = || {
        let mut ours = Adventure { notes: Vec::new(), ..adventure.clone() };
        for level in &mut ours.levels {
            level.own = None;
            let rooms = level.areas.iter_mut().filter_map(|area| area.room.as_mut());
            rooms.for_each(|room| room.features.retain(|feature| feature.label != MapNote::LABEL));
        }
        book::compose(&ours)
    };
    prove_book(ours, &wishes.without, &adventure.packs)
}

/// Every battle map that leaves the program is made here, whether for the first time or again.
pub fn proved_encounter(options: &EncounterOptions, number: u32) -> Result<Encounter, Error> {
    let encounter = crate::generate::encounter::make(options, number)?;
    prove_book(|| book::encounter(&encounter), &options.shunned()?, &options.packs)?;
    Ok(encounter)
}

/// The tables have been cut, so what is left can only come from the book's own words, or from two texts meeting.
fn prove_book(book: impl FnOnce() -> Book, without: &[String], packs: &Packs) -> Result<(), Error> {
    if without.is_empty() {
        return Ok(());
    }
    let text = markdown::write(&Book { commands: Vec::new(), colophon: Vec::new(), ..book() }, None);
    let topics = &packs.straight()?.topics;
    for wish in without {
        let Some(found) = Shunned::new(std::slice::from_ref(wish), topics).and_then(|it| it.find(&text)) else {
            continue;
        };
        let line = text[..found.start()].lines().last().unwrap_or_default();
        let before = Vec::from_iter(line.split_whitespace());
        let before = before[before.len().saturating_sub(6)..].join(" ");
        let message = format!("the book cannot do without {wish}: it has to say \"{before} {}\"", found.as_str());
        return Err(Error::usage(message, format!("allow {wish}, or give a narrower word")));
    }
    Ok(())
}
