//! Measures a chapter's pieces, so that nothing which is settled later can make one longer.

use std::collections::BTreeMap;

use super::chapter::{ChapterDraft, ChapterKind};
use super::fonts::Fonts;
use super::look::Compositor;
use super::repeats;
use super::sheet::PageSetup;
use super::text::Setter;
use crate::book::{Anchor, Block, BookPart};

/// A chapter of more blocks than this may reach page 100.
const LONG_CHAPTER: usize = 150;

pub type Labels<'a> = BTreeMap<&'a Anchor, String>;

/// Every link is measured with the longest page number that it could have, so that a piece can only get shorter when it is set.
pub fn labels<'a>(parts: &[BookPart<'a>], purpose: EditionPurpose) -> Labels<'a> {
    let mut labels = Labels::new();
    for part in parts.iter().filter(|_| purpose != EditionPurpose::Sheets) {
        let figures = if part.blocks.len() > LONG_CHAPTER { "000" } else { "00" };
        let headings = part.blocks.iter().filter_map(Block::heading);
        let label = if part.folio.is_empty() { "00".to_owned() } else { format!("{}-{figures}", part.folio) };
        labels.extend(headings.map(|heading| (&heading.anchor, label.clone())));
    }
    labels
}

pub fn measure(draft: &mut ChapterDraft, labels: &Labels, sheet: &PageSetup, fonts: &Fonts) {
    // Nor may a reroll of another level move a break, by giving a room a wider number.
    let own = if let ChapterKind::Level { number, .. } | ChapterKind::Sheet(number) = draft.kind {
        Some(number)
    } else {
        None
    };
    let widest = |to: &Anchor| {
        let (level, room) = to.room().filter(|(level, _)| Some(*level) != own)?;
        Some(format!("{level}.{}", if room < 100 { "00" } else { "000" }))
    };
    let mut compositor =
        Compositor { setter: &mut Setter::new(fonts), page_of: &|to| labels.get(to).cloned(), stand_in: &widest };
    for pieces in &mut draft.settings {
        for piece in pieces.iter_mut() {
            let width = if piece.is_wide() { sheet.width() } else { sheet.column() };
            piece.height = compositor.piece(piece, width, None).height;
        }
        repeats::measure(pieces, |piece| compositor.piece(piece, sheet.column(), None).height);
    }
}

/// What a book is for.
#[derive(Clone, Copy, PartialEq)]
pub enum EditionPurpose {
    Module,
    Players,
    Handouts,
    /// Each of its parts is a level, for a sheet of its own.
    Sheets,
}
