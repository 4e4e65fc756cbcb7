//! Puts the DM's notes into their entries, and those that have none into an appendix.

use super::{Anchor, Block, Composer, Face, Heading, Run, level_anchor, markup};
use crate::model::{Handle, MapId, Note, Ref};

impl Composer<'_> {
    /// The heading that a note on a part goes under.
    pub(super) fn anchor_of(&self, handle: &Handle) -> Option<Anchor> {
        self.adventure.target(handle)?;
        Some(match handle {
            Handle::Level(number) => level_anchor(*number),
            Handle::Room(id) => self.anchor(Ref::Area(*id)),
            Handle::Town(_) => self.anchor(Ref::Town(self.adventure.hex_of(handle)?)),
            Handle::Hex(_) | Handle::Site(_) => self.anchor(Ref::Hex(self.adventure.hex_of(handle)?)),
            Handle::Building(_, number, _) => self.anchor(Ref::Place(self.adventure.hex_of(handle)?, *number)),
            Handle::SiteArea(id, number, _) => {
                Anchor::of_key(self.adventure, &MapId::Site(id.clone()), &number.to_string())?
            }
            Handle::Story => Anchor::of_chapter("summary"),
        })
    }

    fn position_of(&self, note: &Note) -> Option<usize> {
        let anchor = self.anchor_of(note.on.as_ref()?)?;
        self.blocks.iter().position(|block| block.heading().is_some_and(|heading| heading.anchor == anchor))
    }

    pub(super) fn add_notes(&mut self) {
        let adventure = self.adventure;
        let notes = || adventure.notes.iter().filter(|note| !note.is_blank());
        // All clearing comes first, since an entry may have two notes.
        for note in notes().filter(|note| note.replaces() == Ok(true)) {
            self.position_of(note).into_iter().for_each(|at| self.clear(at));
        }
        for note in notes() {
            let Some(at) = self.position_of(note) else { continue };
            let mut blocks = markup::of_note(note);
            if note.replaces() != Ok(true) {
                label(&mut blocks);
            }
            let end = self.end_of_opening(at);
            if let Block::Entry { opening, bullets, .. } = &mut self.blocks[at] {
                // An entry holds lines. A table, and all after it, follows the entry.
                let held = blocks.iter().take_while(|it| end == at + 1 && !matches!(it, Block::Table { .. })).count();
                for block in blocks.drain(..held) {
                    match block {
                        Block::Paragraph { runs } if opening.is_empty() && bullets.is_empty() => *opening = runs,
                        Block::Paragraph { runs } => bullets.push(vec![runs]),
                        Block::Bullets { items } => bullets.extend(items),
                        _ => {}
                    }
                }
            }
            self.blocks.splice(end..end, blocks);
        }
    }

    fn end_of_opening(&self, heading: usize) -> usize {
        heading + 1 + self.blocks[heading + 1..].iter().take_while(|block| block.heading().is_none()).count()
    }

    /// Empties an entry, or a chapter as far as its next heading. Maps stay.
    fn clear(&mut self, at: usize) {
        if let Block::Entry { opening, bullets, .. } = &mut self.blocks[at] {
            (*opening, *bullets) = Default::default();
            return;
        }
        let opening = at + 1..self.end_of_opening(at);
        self.blocks.extract_if(opening, |block| !matches!(block, Block::Map { .. })).for_each(drop);
    }

    pub(super) fn orphaned_notes(&mut self) {
        let notes = self.adventure.notes.iter().filter(|note| !note.is_blank() && self.position_of(note).is_none());
        // A one-shot leaves out a note with the entry that it is on.
        let notes = notes.filter(|note| !self.is_one_shot || note.on.is_none());
        let notes: Vec<&Note> = notes.collect();
        if notes.is_empty() {
            return;
        }
        self.chapter("notes", "Appendix: Orphaned Notes");
        self.paragraph(&"Your notes whose entries were rerolled away, or that are named after no entry.".into());
        for (number, note) in (1..).zip(notes) {
            let (text, anchor) = (format!("From {}", note.path), Anchor(format!("note-{number}")));
            self.blocks.push(Block::Heading(Heading { depth: 2, text, anchor }));
            self.blocks.extend(markup::of_note(note));
        }
    }
}

fn label(blocks: &mut Vec<Block>) {
    let label = Run::new(Face::Bold, "DM's note:");
    match blocks.first_mut() {
        Some(Block::Paragraph { runs }) => _ = runs.splice(..0, [label, Run::new(Face::Plain, " ")]),
        _ => blocks.insert(0, Block::Paragraph { runs: vec![label] }),
    }
}
