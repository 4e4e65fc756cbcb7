//! Invariants of the threads: what the story says of the scheme is in a room, and a works' device is whole.

use super::routes::before_the_lair;
use super::{Invariant, failing};
use crate::model::{Adventure, Area, Cite, Index, Ref, Thread};

pub const INVARIANTS: [(&str, Invariant); 2] = [("scheme", scheme), ("works", works)];

fn shows(area: &Area, thread: Thread) -> bool {
    area.room.as_ref().is_some_and(|room| room.threads.contains(&thread))
}

/// An adventure whose plot has no stations has nothing to prove.
fn scheme(adventure: &Adventure, index: &Index) -> Vec<String> {
    let (brief, reached) = (&adventure.brief, before_the_lair(adventure, index));
    let is_bare = |number: &u32| !brief.stations.is_empty() && brief.stations_on(*number).next().is_none();
    let bare = adventure.levels.iter().map(|level| level.number).filter(is_bare);
    let misplaced = brief.stations.iter().flat_map(|station| {
        let room = index.find(Ref::Mark(station.mark)).map(|(_, area)| area);
        let seat = station.keeper.map(|keeper| index.find(Ref::Seat(keeper)).map(|(_, area)| area.id));
        let tests = [
            (room.is_some_and(|room| shows(room, Thread::Scheme)), "is in no room"),
            (seat.is_none_or(|seat| seat == room.map(|room| room.id)), "is not where its lieutenant is"),
            (!station.is_told || room.is_some_and(|room| reached.contains(&room.id)), "cannot be seen before the lair"),
        ];
        failing(format_args!("the scheme's `{}`", station.row), tests)
    });
    bare.map(|number| format!("level {number} has no part in the scheme")).chain(misplaced).collect()
}

fn works(adventure: &Adventure, _: &Index) -> Vec<String> {
    let rooms = adventure.levels.iter().flat_map(|level| level.rooms().map(move |(area, room)| (level, area, room)));
    let faults = rooms.flat_map(|(level, area, room)| {
        let works = |area: &Area| area.duty.as_ref().map(|duty| duty.works.clone());
        let mut parts = room.texts().flat_map(|text| text.cites()).filter(|(_, cite)| *cite == Cite::Role);
        let is_whole = parts
            .all(|(part, _)| level.area(part).is_some_and(|it| works(it) == works(area) && shows(it, Thread::Works)));
        failing(level.label(area), [(is_whole, "has part of a device whose other part is gone")])
    });
    faults.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::check;
    use crate::model::{Find, Room};

    fn rooms(adventure: &mut Adventure) -> impl Iterator<Item = &mut Room> {
        adventure.levels.iter_mut().flat_map(|level| &mut level.areas).filter_map(|area| area.room.as_mut())
    }

    #[test]
    fn each_breakage_fails_its_invariant() {
        let sound = crate::generate::tests::adventure("threads", |options| options.levels = Some(2));
        let breakages: [crate::check::tests::Breakage; 5] = [
            ("scheme", |adventure| {
                let brief = adventure.brief.clone();
                adventure.brief.stations.retain(|station| brief.mark(station.mark).unwrap().level == 1)
            }),
            ("scheme", |adventure| rooms(adventure).for_each(|room| room.threads.retain(|it| *it != Thread::Scheme))),
            ("scheme", |adventure| {
                let keeper = adventure.brief.stations.iter().find_map(|station| station.keeper);
                adventure.brief.stations.iter_mut().for_each(|station| station.keeper = keeper);
            }),
            ("scheme", |adventure| {
                let told = adventure.brief.stations.iter().find(|it| it.is_told && it.keeper.is_none()).unwrap();
                let (told, lair) = (Find::Mark(told.mark), Index::new(adventure).find(Ref::Lair).unwrap().1.id);
                rooms(adventure).for_each(|room| room.finds.retain(|find| *find != told));
                let lair = adventure.levels[1].areas.iter_mut().find(|area| area.id == lair).unwrap();
                lair.room.as_mut().unwrap().finds.push(told);
            }),
            ("works", |adventure| {
                let cites = |room: &mut Room| Vec::from_iter(room.texts().flat_map(|text| text.cites()));
                let (part, _) = rooms(adventure).flat_map(cites).find(|(_, cite)| *cite == Cite::Role).unwrap();
                let mut areas = adventure.levels.iter_mut().flat_map(|level| &mut level.areas);
                areas.find(|area| area.id == part).unwrap().room.as_mut().unwrap().threads.clear();
            }),
        ];
        assert_eq!(check(&sound), []);
        for (i, (name, breakage)) in breakages.into_iter().enumerate() {
            let mut broken = sound.clone();
            breakage(&mut broken);
            assert!(check(&broken).iter().any(|failure| failure.invariant == name), "breakage {i}");
        }
    }
}
