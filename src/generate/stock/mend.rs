//! Makes what a restock keeps true again of the rooms that it has changed.

use super::Stocker;
use super::chamber::Chamber;
use super::creatures::{ALLIES, AS_IN, FROM};
use super::links::are_campers;
use crate::content::Contents;
use crate::content::english::{capitalised, reworded};
use crate::generate::bestiary::Species;
use crate::model::{AreaId, Cite, Ref, Span, Text};

/// What has become of the things that one room held.
struct Change {
    room: AreaId,
    /// The creatures that have left it: their id, and such as "the ghouls".
    departed: Option<(String, String)>,
    /// Who may be spoken of instead.
    successors: Option<String>,
    /// For each thing that it no longer holds, a room that does, if there is one.
    heirs: Vec<(Cite, Option<AreaId>)>,
}

impl Change {
    /// `own` is the creature that the text is about. None if the text needs something that the level now lacks.
    fn mend(&self, text: &mut Text, own: Option<&String>) -> Option<()> {
        for span in &mut text.0 {
            match span {
                Span::Room { room: Ref::Cited(area, cite) } if *area == self.room => {
                    *area = self.heirs.iter().find(|(lost, _)| lost == cite).map_or(Some(*area), |(_, heir)| *heir)?;
                }
                Span::Plain(words) => {
                    let Some((_, old)) = self.departed.as_ref().filter(|(id, _)| Some(id) != own) else { continue };
                    for case in [str::to_owned, capitalised] {
                        if reworded(words, &case(old), "").is_some() {
                            *words = reworded(words, &case(old), &case(self.successors.as_ref()?))?;
                        }
                    }
                }
                _ => {}
            }
        }
        if self.departed.is_some() {
            text.splice(ALLIES, Ref::Cited(self.room, Cite::Allies), Text::default());
            text.splice(FROM, Ref::Cited(self.room, Cite::Home), Text::default());
        }
        Some(())
    }
}

impl Stocker<'_, '_> {
    pub(super) fn mend_the_rest(&mut self) -> Option<()> {
        let changes: Vec<Change> = self.fresh().into_iter().map(|room| self.change(room)).collect();
        for room in Vec::from_iter((0..self.chambers.len()).filter(|&room| self.chambers[room].is_kept)) {
            self.mend_room(room, &changes)?;
        }
        let is_kept = |way: &&mut crate::model::Doorway| self.kept.contains(&way.a) || self.kept.contains(&way.b);
        let doors = self.level.doorways.iter_mut().filter(is_kept);
        for text in doors.flat_map(|way| way.secret.iter_mut().chain(&mut way.trap)) {
            changes.iter().try_for_each(|change| change.mend(text, None))?;
        }
        // When more than one room changes, the wanderers are new.
        if let [change] = changes.as_slice() {
            for wanderer in self.level.wanderers.iter_mut().chain(&mut self.level.patrols) {
                change.mend(&mut wanderer.errand, Some(&wanderer.group.creature))?;
            }
        }
        Some(())
    }

    fn change(&self, room: usize) -> Change {
        let chamber = &self.chambers[room];
        let others = || [room].into_iter().chain(chamber.by_distance.iter().copied());
        let nearest = |wanted: &dyn Fn(&Chamber) -> bool| others().find(|&other| wanted(&self.chambers[other]));
        let id = |room: usize| self.chambers[room].area.id;
        let richest = (0..self.chambers.len()).max_by_key(|&other| self.chambers[other].treasure.hoard_gp);
        let heirs = [(Cite::Trap, nearest(&|other| other.contents == Contents::Trap)), (Cite::Hoard, richest)];
        let heirs = heirs.into_iter().map(|(cite, heir)| (cite, heir.map(id))).collect();
        let mut change = Change { room: id(room), departed: None, successors: None, heirs };

        let old = chamber.area.room.iter().flat_map(|old| old.groups()).next();
        let Some((old, species)) = old.and_then(|old| Some((old, Species::by_id(self.writer.content, &old.creature)?)))
        else {
            return change;
        };
        let was_camp = are_campers(species.facts(), old.hp.len());
        let will_do = |other: &Chamber| if was_camp { other.is_camp() } else { other.is_den() };
        let is_kin = |other: &Chamber| other.occupants.iter().any(|kin| kin.group.creature == old.creature);
        if !(is_kin(chamber) && (will_do(chamber) || !chamber.is_den())) {
            let heir = nearest(&|other| will_do(other) && is_kin(other)).or_else(|| nearest(&will_do));
            change.departed = Some((old.creature.clone(), species.the(old.hp.len() as u32)));
            change.successors = heir.and_then(|heir| self.who_lives_in(heir));
            change.heirs.push((Cite::Creatures, heir.map(id)));
        }
        change
    }

    fn mend_room(&mut self, room: usize, changes: &[Change]) -> Option<()> {
        let Chamber { area, occupants, .. } = &self.chambers[room];
        let (mut entry, position) = (area.room.clone()?, self.level.position(area.id)?);
        let species = occupants.as_ref().map(|these| these.species);
        let own = entry.groups().next().map(|group| group.creature.clone());
        entry.features.retain(|feature| feature.half_of.is_none_or(|home| self.kept.contains(&home)));
        for change in changes {
            for text in entry.texts_mut() {
                change.mend(text, own.as_ref())?;
                let is_stale = change.departed.is_some() && text.cites().any(|it| it == (change.room, Cite::Look));
                if let Some(species) = species.filter(|_| is_stale) {
                    let look = self.look_of(species, &mut self.chambers[room].scope.clone());
                    text.splice(AS_IN, Ref::Cited(change.room, Cite::Look), look);
                }
            }
            if change.departed.is_some() && entry.sign.refs().any(|to| to == Ref::Area(change.room)) {
                entry.sign = self.sign_of_neighbours(room);
            }
        }
        self.level.areas[position].room = Some(entry);
        Some(())
    }
}
