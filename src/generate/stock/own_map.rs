//! What stocking owes a map that the DM made elsewhere.

use std::collections::BTreeSet;

use crate::model::{AreaId, Feature, Find, Level, MapNote, Ref, Subject, Text, text};

/// Gives each room that has just been stocked its notes, and the keys that they tell of.
pub fn add_notes(level: &mut Level, kept: &BTreeSet<AreaId>) {
    let notes = level.own.as_ref().map(|own| own.notes.clone()).unwrap_or_default();
    for (i, note) in notes.iter().enumerate().filter(|(_, note)| !kept.contains(&note.room)) {
        let key = note.key.filter(|&key| level.doorways.iter().any(|way| way.key == Some(key)));
        let Some(room) = level.position(note.room).and_then(|place| level.areas[place].room.as_mut()) else { continue };
        let mut detail = Text::from(note.text.as_str());
        key.into_iter()
            .for_each(|key| detail.push_sentence(text!["The key is for the locked door of ", Ref::Lock(key), "."]));
        // A door with several keyholes is listed under the first of its keys.
        let is_first = notes[..i].iter().all(|earlier| earlier.key != key);
        let find = key.map(Find::Key).filter(|find| is_first && !room.finds.contains(find));
        room.finds.extend(find);
        let label = MapNote::LABEL.to_owned();
        room.features.push(Feature { subject: Subject::Hidden, label, detail, ..Feature::default() });
    }
}
