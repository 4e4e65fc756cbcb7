//! Gives each room's text other rooms to point at.

use super::Stocker;
use super::chamber::Chamber;
use crate::content::{Contents, Facts, Role, fact};
use crate::model::Cite;

pub fn are_campers(facts: Facts, count: usize) -> bool {
    count > 1 && facts.all(fact!("talks", "hands", "eats"))
}

impl Chamber<'_> {
    /// Whether anything but the villain lives in it.
    pub fn is_den(&self) -> bool {
        self.occupants.is_some() && self.area.role != Role::Lair
    }

    pub fn is_camp(&self) -> bool {
        self.is_den() && self.occupants.iter().any(|these| are_campers(these.species.facts(), these.group.hp.len()))
    }
}

impl Stocker<'_, '_> {
    pub(super) fn link_rooms(&mut self) {
        for room in 0..self.chambers.len() {
            let chamber = &self.chambers[room];
            let others = || chamber.by_distance.iter().map(|&other| (other, &self.chambers[other]));
            let nearest =
                |wanted: &dyn Fn(&Chamber) -> bool| others().find(|(_, other)| wanted(other)).map(|(other, _)| other);
            let has_secret =
                |other: &Chamber| self.graph.doorways(other.area.id).any(|door| self.level.doorways[door].is_secret());
            let leads_down = |other: &Chamber| {
                let stair = other.area.alcove.as_ref().and_then(|alcove| self.frame.brief.stair(alcove.stair));
                stair.is_some_and(|stair| stair.from == self.level.number)
            };
            let richest = (0..self.chambers.len()).max_by_key(|&other| self.chambers[other].hoard_share);
            let distant: Vec<usize> = others()
                .skip(chamber.by_distance.len() / 2)
                .filter(|(_, other)| other.is_open)
                .map(|(other, _)| other)
                .collect();
            let links = [
                ("nearby", chamber.neighbours.first().copied().or(chamber.by_distance.first().copied())),
                ("lair", nearest(&|other| other.is_den())),
                ("camp", nearest(&|other| other.is_camp())),
                ("trap", nearest(&|other| other.contents == Contents::Trap)),
                ("secret", nearest(&has_secret)),
                ("stair", nearest(&leads_down)),
                ("hoard", richest.filter(|&richest| richest != room && self.chambers[richest].hoard_share > 0)),
                ("elsewhere", self.writer.rng.choose(&distant).copied()),
            ];
            for (name, other) in links {
                let Some(other) = other else { continue };
                let target = match name {
                    "lair" | "camp" => self.cite(other, Cite::Creatures),
                    "trap" => self.cite(other, Cite::Trap),
                    "hoard" => self.cite(other, Cite::Hoard),
                    _ => self.room_ref(other),
                };
                let who = self.who_lives_in(other);
                let scope = &mut self.chambers[room].scope;
                scope.link(name, target);
                match (name, who) {
                    ("lair", Some(who)) => scope.set("lair.who", who),
                    ("camp", Some(who)) => scope.set("camp.who", who),
                    _ => {}
                }
            }
        }
    }

    /// Such as "the ghouls".
    pub(super) fn who_lives_in(&self, room: usize) -> Option<String> {
        self.chambers[room].occupants.as_ref().map(|occupants| occupants.species.the(occupants.group.hp.len() as u32))
    }
}
