//! Gives each creature's stat line once on a spread.
//!
//! What is shortened depends on the breaks, and the breaks on what is shortened. So each line's saving is measured
//! beforehand, and the heights are worked out afresh from the top of each spread.

use std::collections::BTreeMap;

use super::flow::MapSlot;
use super::galley::{Content, GalleyPiece, StatLine};
use crate::book::{Lines, Run};

fn lines<'p>(piece: &'p mut GalleyPiece) -> Vec<&'p mut Lines> {
    match &mut piece.content {
        Content::Bullet(lines) | Content::Indented(lines) => vec![lines],
        Content::Row(row) => row.cells.iter_mut().collect(),
        _ => Vec::new(),
    }
}

fn stat_runs<'p>(piece: &'p mut GalleyPiece) -> impl Iterator<Item = &'p mut Run> {
    lines(piece).into_iter().flatten().flatten().filter(|run| run.repeat.is_some())
}

/// A table's rows point to each other, so they must keep the lines that they have.
fn can_shorten(piece: &GalleyPiece) -> bool {
    !matches!(piece.content, Content::Row(_))
}

/// The position of the heading that each piece stands under, and the words that lead a reader there.
fn places(pieces: &[GalleyPiece]) -> Vec<(usize, String)> {
    let mut place = (0, "above".to_owned());
    let next = |(i, piece): (usize, &GalleyPiece)| {
        if let Some(heading) = piece.heading() {
            let key = heading.key_and_name().0.filter(|_| matches!(piece.content, Content::Entry(_)));
            place = (i, key.map_or("above".to_owned(), |key| format!("in {}", key.trim_end_matches('.'))));
        }
        if can_shorten(piece) { place.clone() } else { (usize::MAX, "in the wanderers' table".to_owned()) }
    };
    pieces.iter().enumerate().map(next).collect()
}

/// Each saving is the least that it could be, whichever earlier line is pointed to. The pieces must have their heights.
pub fn measure(pieces: &mut [GalleyPiece], mut height_of: impl FnMut(&GalleyPiece) -> f64) {
    let mut longest: BTreeMap<String, (usize, String)> = BTreeMap::new();
    for ((_, place), piece) in places(pieces).into_iter().zip(pieces) {
        let repeats = Vec::from_iter(stat_runs(piece).filter_map(|run| run.repeat.clone()));
        for (nth, repeat) in repeats.iter().enumerate() {
            let (own, count) = (format!("for {} {place}", repeat.known_as), longest.len());
            let (creature, pointer) = longest.entry(repeat.creature.clone()).or_insert((count, String::new()));
            let mut saving = 0.0;
            if !pointer.is_empty() && can_shorten(piece) {
                // Letters differ in width, so some more are allowed for.
                let mut other = repeat.pointing(&format!("{pointer} mm"));
                other.repeat = Some(repeat.clone());
                let mut swap =
                    |piece: &mut GalleyPiece| stat_runs(piece).nth(nth).map(|run| std::mem::swap(run, &mut other));
                swap(piece);
                saving = piece.height - height_of(piece);
                swap(piece);
            }
            piece.stat_lines.push(StatLine { creature: *creature, saving });
            if own.len() > pointer.len() {
                *pointer = own;
            }
        }
    }
}

/// Sets the heights of the slots at the top of a spread, as far as `reach` points of them.
pub fn resize(slots: &mut [MapSlot], pieces: &[GalleyPiece], mut reach: f64) {
    let mut seen = Vec::new();
    for slot in slots {
        if let Some(piece) = slot.piece.map(|i| &pieces[i]).filter(|piece| !piece.stat_lines.is_empty()) {
            slot.height = piece.height;
            for line in &piece.stat_lines {
                if seen.contains(&line.creature) { slot.height -= line.saving } else { seen.push(line.creature) }
            }
        }
        reach -= slot.height;
        if reach < 0.0 {
            return;
        }
    }
}

/// Shortens the repeats among each spread's pieces, as `resize` foresaw.
pub fn shorten(pieces: &mut [GalleyPiece], spreads: impl Iterator<Item = Vec<usize>>) {
    let places = places(pieces);
    for spread in spreads {
        let mut firsts: BTreeMap<String, (usize, String)> = BTreeMap::new();
        for i in spread {
            let can_shorten = can_shorten(&pieces[i]);
            for run in stat_runs(&mut pieces[i]) {
                let Some(repeat) = &run.repeat else { continue };
                match firsts.get(&repeat.creature) {
                    Some((first, known_as)) if can_shorten => {
                        let place = if places[*first].0 == places[i].0 { "above" } else { &places[*first].1 };
                        *run = repeat.pointing(&format!("for {known_as} {place}"));
                    }
                    Some(_) => {}
                    None => _ = firsts.insert(repeat.creature.clone(), (i, repeat.known_as.clone())),
                }
            }
        }
    }
}
