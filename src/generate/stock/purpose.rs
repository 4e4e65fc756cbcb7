//! Decides what each room was made for, from its size, its shape and its neighbours.

use super::Stocker;
use crate::content::{Role, RoomKind, RoomSize, card_for};

impl<'c> Stocker<'_, 'c> {
    /// Outwards from the landmark, so that the kitchen can find its hall.
    pub(super) fn give_purposes(&mut self) {
        let heart = self.chambers.iter().position(|chamber| chamber.is_landmark()).unwrap_or(0);
        let order: Vec<usize> =
            [heart].into_iter().chain(self.chambers[heart].by_distance.clone()).chain(0..self.chambers.len()).collect();
        for room in order {
            if self.chambers[room].kind.is_some() || self.chambers[room].is_kept {
                continue;
            }
            let options: Vec<(&RoomKind, u32)> =
                self.writer.content.rooms.iter().map(|kind| (kind, self.weight(kind, room))).collect();
            let Some(kind) = self.writer.rng.weighted(options) else { continue };
            self.writer.deck.spend(card_for(&kind.id));
            self.chambers[room].kind = Some(kind);
            self.chambers[room].scope.context.facts |= kind.room_type.0;
        }
    }

    fn weight(&self, kind: &RoomKind, room: usize) -> u32 {
        let chamber = &self.chambers[room];
        let role = chamber.area.role;
        let size = if chamber.is_landmark() { RoomSize::Landmark } else { RoomSize::of(chamber.area.floor().count()) };
        let is_possible = kind.needs.hold(chamber.scope.context)
            && (kind.shapes.is_empty() || kind.shapes.contains(&chamber.area.shape))
            && (kind.role == role || kind.role == Role::Plain);
        if !is_possible {
            return 0;
        }
        // A kind of the wrong size or role is a last resort.
        let suits_role = kind.role == role || matches!(role, Role::Plain | Role::Landmark | Role::Entry);
        let suits_size = kind.sizes.contains(&size) || (role != Role::Plain && kind.role == role);
        let on_level = self.chambers.iter().any(|other| other.kind.is_some_and(|other| other.id == kind.id));
        let deck = &self.writer.deck;
        let has_more_to_show =
            kind.features.iter().any(|row| deck.uses(!row.detail.card()) == 0 && row.needs.hold(chamber.scope.context));
        if !(suits_role && suits_size && has_more_to_show && !on_level) {
            return 1
                + 30 * u32::from(suits_size && suits_role)
                + 60 * u32::from(suits_size && has_more_to_show && suits_role);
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
