//! What a room's title and opening say of its furniture. The rows' own `words` decide, so a pack's rooms are read too.

use crate::content::{Content, Context, FurnishingRow, FurnishingSlot};
use crate::geometry::Dir;
use crate::model::{Feature, Room, Span};

/// After one of these, a word is a likeness or a lack, and not a thing in the room.
const UNREAL: [&str; 7] = ["no", "like", "as", "painted", "tiny", "model", "toy"];
const UPON: [&str; 5] = ["on", "over", "rings", "tops", "atop"];

#[derive(Default)]
pub struct Reading<'c, 'r> {
    /// What its title says that it was for.
    pub used_for: Option<&'c FurnishingRow>,
    pub named: Vec<NamedFurnishing<'c, 'r>>,
    pub is_bare: bool,
}

pub struct NamedFurnishing<'c, 'r> {
    pub row: &'c FurnishingRow,
    pub word: &'r str,
    pub feature: &'r Feature,
    /// The wall that its sentence speaks of.
    pub side: Option<Dir>,
    /// Whether the feature's own thing is on it.
    pub is_under: bool,
    pub has_height: bool,
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_alphabetic()).filter(|word| !word.is_empty())
}

fn is_any(word: &str, of: &[&str]) -> bool {
    of.iter().any(|other| other.eq_ignore_ascii_case(word))
}

pub fn read<'c, 'r>(room: &'r Room, content: &'c Content, context: Context) -> Reading<'c, 'r> {
    let row_for = |word: &str, slot: FurnishingSlot| {
        content.furnishings_for(word).find(|row| row.slot == slot && row.needs.hold(context))
    };
    let mut reading = Reading {
        used_for: words(&room.title).rev().find_map(|word| row_for(word, FurnishingSlot::Use)),
        is_bare: words(&room.title).any(|word| row_for(word, FurnishingSlot::Bare).is_some()),
        ..Reading::default()
    };
    let mut said = Vec::with_capacity(40);
    for feature in &room.features {
        said.clear();
        for span in &feature.look.0 {
            match span {
                Span::Plain(text) => said.extend(words(text).map(|word| (word, false))),
                Span::Bold { bold } => said.extend(words(bold).map(|word| (word, true))),
                Span::Room { .. } => {}
            }
        }
        let has = |wanted: &[&str]| said.iter().any(|(word, _)| is_any(word, wanted));
        for (i, &(word, is_bold)) in said.iter().enumerate().filter(|(_, (word, _))| word.len() > 2) {
            let Some(first) = content.furnishings_for(word).next().map(|row| row.slot) else { continue };
            reading.is_bare |= first == FurnishingSlot::Bare;
            let follows = |wanted: &[&str]| said[i.saturating_sub(3)..i].iter().any(|(word, _)| is_any(word, wanted));
            let is_drawn = is_bold && !feature.props.is_empty();
            let is_measure = said.get(i + 1).is_some_and(|(next, _)| *next == "of") && word == "bed";
            let row = row_for(word, FurnishingSlot::Named).filter(|_| !is_drawn && !is_measure && !follows(&UNREAL));
            if let Some(row) = row.filter(|&row| reading.named.iter().all(|it| !std::ptr::eq(it.row, row))) {
                let side = Dir::ALL.into_iter().find(|side| has(&[side.name()]));
                let has_height = has(&["feet", "ft", "high", "higher", "steps"]);
                reading.named.push(NamedFurnishing { row, word, feature, side, is_under: follows(&UPON), has_height });
            }
        }
    }
    reading
}
