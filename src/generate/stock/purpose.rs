//! Decides what each room was made for, from its size, its shape and its neighbours.

use super::Stocker;
use super::chamber::Chamber;
use crate::content::{Role, RoomKind, RoomSize, card_for};

impl<'c> Stocker<'_, 'c> {
    /// Outwards from the landmark, so that the kitchen can find its hall.
    pub(super) fn give_purposes(&mut self) {
        let given = Vec::from_iter(self.chambers.iter().filter_map(|chamber| chamber.kind));
        let is_given = |kind: &RoomKind| given.iter().any(|&other| std::ptr::eq(other, kind));
        let kinds = self.writer.content.rooms.iter().filter(|kind| kind.needs.might_hold_in(&self.theme.id));
        let kinds = Vec::from_iter(kinds);
        let (mut is_used, mut options) = (Vec::from_iter(kinds.iter().map(|kind| is_given(kind))), Vec::new());
        for room in self.outwards() {
            if self.chambers[room].kind.is_some() || self.chambers[room].is_kept {
                continue;
            }
            let chamber = &self.chambers[room];
            let size =
                if chamber.is_landmark() { RoomSize::Landmark } else { RoomSize::of(chamber.area.floor_cells()) };
            let possible = kinds.iter().enumerate().filter(|(_, kind)| kind.needs.hold(chamber.scope.context));
            options.clear();
            options.extend(possible.map(|(i, kind)| (i, self.weight(kind, is_used[i], chamber, size))));
            let Some(&(i, _)) = self.writer.rng.weighted_of(&options, |(_, weight)| *weight) else { continue };
            let kind = kinds[i];
            is_used[i] = true;
            self.writer.deck.spend(card_for(&kind.id));
            self.chambers[room].kind = Some(kind);
            self.chambers[room].scope.context.facts |= kind.room_type.0;
        }
    }

    fn weight(&self, kind: &RoomKind, is_used: bool, chamber: &Chamber, size: RoomSize) -> u32 {
        let role = chamber.area.role;
        let is_possible = (kind.shapes.is_empty() || kind.shapes.contains(&chamber.area.shape))
            && (kind.role == role || kind.role == Role::Plain);
        if !is_possible {
            return 0;
        }
        // A kind of the wrong size or role is a last resort.
        let suits_role = kind.role == role || matches!(role, Role::Plain | Role::Landmark | Role::Entry);
        let suits_size = (role != Role::Plain && kind.role == role) || kind.sizes.contains(&size);
        if !(suits_role && suits_size) {
            return 1;
        }
        let deck = &self.writer.deck;
        if !kind.features.iter().any(|row| row.needs.hold(chamber.scope.context) && deck.uses(!row.detail.card()) == 0)
        {
            return 31;
        }
        if is_used {
            return 91;
        }
        let neighbours = || chamber.neighbours.iter().filter_map(|&other| self.chambers[other].kind);
        let belongs =
            neighbours().any(|other| kind.near.contains(&other.room_type) || other.near.contains(&kind.room_type));
        let placing = match () {
            () if kind.role == Role::Entry => 60,
            () if belongs => 24,
            () if kind.near.is_empty() => 3,
            () => 1,
        };
        20_000 * placing * kind.needs.weight() / (1 + 2 * deck.uses(card_for(&kind.id)))
    }
}
