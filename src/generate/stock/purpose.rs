//! Decides what each room was made for, from its size, its shape and its neighbours.

use super::Stocker;
use crate::content::{Role, RoomKind, RoomSize, card_for};

impl<'c> Stocker<'_, 'c> {
    /// Outwards from the landmark, so that the kitchen can find its hall.
    pub(super) fn give_purposes(&mut self) {
        for room in self.outwards() {
            if self.chambers[room].kind.is_some() || self.chambers[room].is_kept {
                continue;
            }
            let chamber = &self.chambers[room];
            let size =
                if chamber.is_landmark() { RoomSize::Landmark } else { RoomSize::of(chamber.area.floor().count()) };
            let options: Vec<(&RoomKind, u32)> =
                self.writer.content.rooms.iter().map(|kind| (kind, self.weight(kind, room, size))).collect();
            let Some(&(kind, _)) = self.writer.rng.weighted_of(&options, |(_, weight)| *weight) else { continue };
            self.writer.deck.spend(card_for(&kind.id));
            self.chambers[room].kind = Some(kind);
            self.chambers[room].scope.context.facts |= kind.room_type.0;
        }
    }

    fn weight(&self, kind: &RoomKind, room: usize, size: RoomSize) -> u32 {
        let chamber = &self.chambers[room];
        let role = chamber.area.role;
        let is_possible = kind.needs.hold(chamber.scope.context)
            && (kind.shapes.is_empty() || kind.shapes.contains(&chamber.area.shape))
            && (kind.role == role || kind.role == Role::Plain);
        if !is_possible {
            return 0;
        }
        // A kind of the wrong size or role is a last resort.
        let suits_role = kind.role == role || matches!(role, Role::Plain | Role::Landmark | Role::Entry);
        let suits_size = kind.sizes.contains(&size) || (role != Role::Plain && kind.role == role);
        if !(suits_role && suits_size) {
            return 1;
        }
        let deck = &self.writer.deck;
        if !kind.features.iter().any(|row| row.needs.hold(chamber.scope.context) && deck.uses(!row.detail.card()) == 0)
        {
            return 31;
        }
        if self.chambers.iter().any(|other| other.kind.is_some_and(|other| std::ptr::eq(other, kind))) {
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
