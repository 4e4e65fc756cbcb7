//! Stocks a level again, or some of its rooms, without moving a wall or a door.

use std::collections::BTreeSet;

use super::cast::Occupants;
use super::territory::Band;
use super::{Frame, Stocker};
use crate::content::english::reworded;
use crate::content::{Content, Contents, Role, Theme};
use crate::generate::bestiary::Species;
use crate::generate::prose::Writer;
use crate::model::{Area, AreaId, Find, Group, Level, Room};
use crate::seed::Seed;

/// The locked rooms, and those whose contents their entries speak of.
pub fn kept_for_locks(level: &Level, locked: &BTreeSet<AreaId>, content: &Content) -> BTreeSet<AreaId> {
    let mut kept = locked.clone();
    for (area, room) in level.rooms().filter(|(area, _)| locked.contains(&area.id)) {
        let doors = level.doorways.iter().filter(|way| way.touches(area.id));
        let texts: Vec<_> = room.texts().chain(doors.flat_map(|way| way.secret.iter().chain(&way.trap))).collect();
        kept.extend(texts.iter().flat_map(|text| text.cites()).map(|(other, _)| other));
        kept.extend(room.features.iter().filter_map(|feature| feature.half_of));
        let words: String = texts.iter().map(|text| text.words().to_lowercase() + " ").collect();
        let own = room.groups().next().map(|group| &group.creature);
        for (other, theirs) in level.rooms() {
            let is_named = theirs.groups().next().filter(|group| Some(&group.creature) != own).is_some_and(|group| {
                let who = Species::by_id(content, &group.creature).map(|it| it.the(group.hp.len() as u32));
                who.is_some_and(|who| reworded(&words, &who.to_lowercase(), "").is_some())
            });
            let has_its_half = theirs.features.iter().any(|feature| feature.half_of == Some(area.id));
            kept.extend((is_named || has_its_half).then_some(other.id));
        }
    }
    kept
}

/// `kept` rooms stay as they are, but for what they say of the others. None if some of that cannot be made true.
pub fn restock<'c>(
    level: &mut Level,
    frame: Frame,
    (theme, is_new_theme): (&'c Theme, bool),
    kept: BTreeSet<AreaId>,
    seed: &Seed,
    writer: &mut Writer<'c>,
) -> Option<()> {
    if kept.is_empty() {
        level.holdings.clear();
        (level.spells, level.hand.cards) = Default::default();
    }
    let mut stocker = Stocker { kept, ..Stocker::new(level, frame, theme, writer) };
    if is_new_theme {
        stocker.stage(seed, "lore").write_lore();
    }
    stocker.brief_the_writer();
    stocker.fill_rooms(seed);
    let fresh: Vec<_> = stocker.fresh().into_iter().map(|room| stocker.room_ref(room)).collect();
    if fresh.len() > 1 {
        stocker.stage(seed, "wanderers").roll_wanderers();
    }
    if fresh.len() > 1 || stocker.level.restock.iter().flat_map(|row| row.then.refs()).any(|to| fresh.contains(&to)) {
        stocker.level.restock.clear();
        stocker.stage(seed, "restock").plan_restocking();
    }
    stocker.stage(seed, "mend").mend_the_rest()?;
    stocker.stage(seed, "entries").write_entries();

    writer.spells.extend(std::mem::take(&mut level.spells));
    level.spells = std::mem::take(&mut writer.spells).into_iter().collect();
    let hand = writer.deck.take_hand();
    level.hand.cards.extend(hand.cards);
    level.hand.names.extend(hand.names);
    Some(())
}

impl<'c> Stocker<'_, 'c> {
    /// The factions keep their ground. Returns the rooms that are free to change, and contents for them.
    pub(super) fn deal_the_rest(&mut self, odds: &[(Contents, u32)]) -> (Vec<usize>, Vec<Contents>) {
        self.recall_bands();
        let posts: Vec<usize> = self.bands.iter().flat_map(|band| band.posts.clone()).collect();
        let mut free = Vec::new();
        for room in 0..self.chambers.len() {
            let Area { room: Some(old), role, .. } = self.chambers[room].area.clone() else { continue };
            if self.chambers[room].is_kept {
                self.recall(room, old);
                continue;
            }
            self.carry_over(room, old);
            match posts.contains(&room) || role == Role::Lair {
                true => self.chambers[room].contents = Contents::Enemy,
                false => free.push(room),
            }
        }
        let mut dealt = self.writer.rng.deal(odds, free.len());
        let manned = self.chambers.iter().filter(|chamber| chamber.contents == Contents::Enemy).count();
        // Factions hold at most two thirds of the monster rooms.
        let short = (3 * posts.len()).div_ceil(2).saturating_sub(manned);
        dealt.sort_by_key(|&contents| contents != Contents::Enemy);
        dealt.iter_mut().take(short).for_each(|contents| *contents = Contents::Enemy);
        (free, dealt)
    }

    fn recall_bands(&mut self) {
        let band = |holding: &crate::model::Holding| {
            let faction = self.frame.brief.faction(holding.faction)?;
            let posts: Vec<usize> = holding.posts.iter().filter_map(|post| self.chamber_of(post.room)).collect();
            let species = Species::by_id(self.writer.content, &faction.creature).filter(|_| !posts.is_empty())?;
            let is_home = faction.levels.first() == Some(&self.level.number);
            Some(Band { faction: faction.clone(), species, posts, is_home })
        };
        self.bands = self.level.holdings.iter().map_while(band).collect();
    }

    /// Tells the stages what a kept room holds.
    fn recall(&mut self, room: usize, old: Room) {
        let content = self.writer.content;
        let mut groups = old.groups().filter_map(|group| {
            Some((Species::by_id(content, &group.creature)?, Group { danger: None, ..group.clone() }))
        });
        let (band, chamber) = (self.bands.iter().position(|it| it.posts.contains(&room)), &mut self.chambers[room]);
        if let Some((species, group)) = groups.next() {
            let count = group.hp.len();
            species.introduce(count, &mut chamber.scope);
            chamber.occupants = Some(Occupants { species, group, followers: groups.next(), band });
        }
        drop(groups);
        chamber.kind = content.rooms.iter().find(|kind| kind.id == old.kind);
        (chamber.contents, chamber.finds) = (old.contents, old.finds);
        (chamber.features, chamber.treasure) = (old.features, old.treasure);
    }

    /// What a room still owes the others: its finds, and its half of a kept room's special. Marks are placed later.
    fn carry_over(&mut self, room: usize, old: Room) {
        let chamber = &mut self.chambers[room];
        chamber.finds = old.finds.into_iter().filter(|find| !matches!(find, Find::Mark(_))).collect();
        for half in old.features.into_iter().filter(|it| it.half_of.is_some_and(|home| self.kept.contains(&home))) {
            half.props.iter().for_each(|placed| chamber.floor.reserve(placed.at));
            chamber.add(half);
        }
    }
}
