//! Stocks a level again, or some of its rooms, without moving a wall or a door.

use std::collections::BTreeSet;

use super::{Surroundings, fill, lore, mend};
use crate::content::Theme;
use crate::generate::prose::Writer;
use crate::model::{AreaId, Cite, Level, LevelGraph};
use crate::seed::Seed;

/// The rooms whose contents a room's entry speaks of, its exits included.
pub fn told_of(level: &Level, graph: &LevelGraph, id: AreaId) -> BTreeSet<AreaId> {
    let Some(room) = level.area(id).and_then(|area| area.room.as_ref()) else { return BTreeSet::new() };
    let doors = || graph.doorways(id).map(|door| &level.doorways[door]);
    let texts = room.texts().chain(doors().flat_map(|way| way.secret.iter().chain(&way.trap)));
    // A role outlasts a reroll of its room.
    let cited = texts.flat_map(|text| text.cites()).filter(|(_, cite)| *cite != Cite::Role).map(|(other, _)| other);
    let halves = level.rooms().filter(|(_, theirs)| theirs.features.iter().any(|it| it.half_of == Some(id)));
    let felt = doors().flat_map(|way| graph.felt_through(level, id, way)).map(|(other, _)| other);
    let homes = room.features.iter().filter_map(|feature| feature.half_of);
    cited.chain(halves.map(|(area, _)| area.id)).chain(homes).chain(felt).filter(|&other| other != id).collect()
}

/// The locked rooms, and those that their entries speak of. A device is kept whole.
pub fn kept_for_locks(level: &Level, locked: &BTreeSet<AreaId>) -> BTreeSet<AreaId> {
    let graph = LevelGraph::new(level);
    let mut kept = BTreeSet::from_iter(locked.iter().flat_map(|&id| told_of(level, &graph, id)).chain(locked.clone()));
    loop {
        let texts = level.rooms().filter(|(area, _)| kept.contains(&area.id)).flat_map(|(_, room)| room.texts());
        let mut parts = texts.flat_map(|text| text.cites()).filter(|(_, cite)| *cite == Cite::Role);
        let Some((part, _)) = parts.find(|(part, _)| !kept.contains(part)) else { return kept };
        drop(parts);
        kept.insert(part);
    }
}

/// `kept` rooms stay as they are, but for what they say of the others. None if some of that cannot be made true.
pub fn restock<'c>(
    level: &mut Level,
    frame: Surroundings,
    (theme, is_new_theme): (&'c Theme, bool),
    kept: BTreeSet<AreaId>,
    seed: &Seed,
    writer: &mut Writer<'c>,
) -> Option<()> {
    let old = level.clone();
    if kept.is_empty() {
        (level.spells, level.hand.cards) = Default::default();
    }
    writer.rng = seed.stream("lore");
    match is_new_theme {
        true => lore::write(level, frame, theme, writer),
        false => lore::recall(level, frame, theme, writer),
    }
    fill(level, frame, theme, &kept, seed, writer);
    writer.rng = seed.stream("mend");
    mend::mend(&old, level, &kept, writer)?;

    writer.spells.extend(std::mem::take(&mut level.spells));
    level.spells = std::mem::take(&mut writer.spells).into_iter().collect();
    let hand = writer.deck.take_hand();
    level.hand.cards.extend(hand.cards);
    level.hand.names.extend(hand.names);
    Some(())
}
