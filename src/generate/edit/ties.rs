//! Takes out of the whole book something that an edit has done away with.

use crate::content::english::{capitalised, uncapitalised};
use crate::model::{Adventure, FactionId, Find, Handle, Index, KeyId, MarkId, Ref, Subject, Text};

/// Drops what is said of these slots. Where that is all that a passage says, it points at the room that filled them.
fn forget(adventure: &mut Adventure, slots: &[Ref]) {
    let index = Index::new(adventure);
    let rooms = Vec::from_iter(slots.iter().filter_map(|&slot| Some((slot, Ref::Area(index.find(slot)?.1.id)))));
    let instead =
        |slot: Ref| rooms.iter().find(|it| it.0 == slot).map_or(Text::from("a room that is gone"), |it| it.1.into());
    adventure.texts_mut().for_each(|(_, text)| text.unsay(|to| slots.contains(&to), instead));
    adventure.brief.marks.iter_mut().for_each(|mark| mark.detail.unsay(|to| slots.contains(&to), instead));
}

/// The key goes from its room and from its doors, which stay as they are.
pub fn forget_key(adventure: &mut Adventure, key: KeyId) {
    let rooms = adventure.levels.iter_mut().flat_map(|level| &mut level.areas).filter_map(|area| area.room.as_mut());
    for room in rooms.filter(|room| room.finds.contains(&Find::Key(key))) {
        for feature in &mut room.features {
            let was_there = !feature.detail.drop_sentences(|it| it.refs().any(|to| to == Ref::Lock(key))).is_empty();
            if was_there && feature.detail.is_empty() {
                feature.look = std::mem::take(&mut feature.look).unbolded();
            }
        }
        room.features.retain(|feature| feature.subject != Subject::Hidden || !feature.detail.is_empty());
    }
    forget(adventure, &[Ref::Key(key), Ref::Lock(key)]);
    adventure.brief.locks.retain(|lock| lock.key != key);
    for level in &mut adventure.levels {
        level
            .own
            .iter_mut()
            .flat_map(|own| &mut own.notes)
            .for_each(|note| note.key = note.key.filter(|other| *other != key));
        level.keys.retain(|(other, _)| *other != key);
        level.doorways.iter_mut().for_each(|way| way.key = way.key.filter(|other| *other != key));
        let rooms = level.areas.iter_mut().filter_map(|area| area.room.as_mut());
        rooms.for_each(|room| room.finds.retain(|find| *find != Find::Key(key)));
    }
}

/// The scheme, the history, the cast and the quests no longer count on a mark. Its room still answers to it.
pub fn release_mark(adventure: &mut Adventure, mark: MarkId) {
    adventure.brief.stations.retain(|station| station.mark != mark);
    adventure.brief.history.events.iter_mut().for_each(|event| event.traces.retain(|trace| *trace != mark));
    adventure.plot.cast.retain(|figure| figure.at != Ref::Mark(mark));
    adventure.plot.quests.retain(|quest| quest.target != Ref::Mark(mark));
}

pub fn disband(adventure: &mut Adventure, id: FactionId) {
    let Some(name) = adventure.brief.faction(id).map(|faction| faction.name.clone()) else { return };
    forget(adventure, &[Ref::Seat(id)]);
    let names_it = |text: &Text| [capitalised(&name), uncapitalised(&name)].iter().any(|it| text.words().contains(it));
    let brief = &mut adventure.brief;
    brief.factions.retain(|faction| faction.id != id);
    brief.factions.iter_mut().for_each(|faction| faction.stances.retain(|stance| !names_it(stance)));
    brief.stations.iter_mut().for_each(|station| station.keeper = station.keeper.filter(|keeper| *keeper != id));
    adventure.plot.cast.retain(|figure| figure.at != Ref::Seat(id));
    adventure.levels.iter_mut().for_each(|level| level.holdings.retain(|holding| holding.faction != id));
}

/// The targets of the parts with a passage that passes a test, for the DM to look over.
pub fn parts_where(adventure: &mut Adventure, holds: impl Fn(&Handle, &Text) -> bool) -> Vec<String> {
    let mut parts = Vec::from_iter(adventure.texts_mut().filter(|(part, text)| holds(part, text)).map(|it| it.0));
    parts.sort();
    parts.dedup();
    parts.iter().filter_map(|part| Some(adventure.target(part)?.to_string())).collect()
}
