//! Finds a room for each mark that the story owes the level.

use super::chamber::Chamber;
use super::{Stocker, label_of};
use crate::content::{Contents, MarkPlace, Role};
use crate::model::{Feature, Find, Mark};

impl Stocker<'_, '_> {
    pub(super) fn place_marks(&mut self) {
        let mut marks: Vec<&Mark> =
            self.frame.brief.marks.iter().filter(|mark| mark.level == self.level.number).collect();
        marks.sort_by_key(|mark| (mark.place != MarkPlace::Open, mark.place == MarkPlace::Quiet));
        for mark in marks {
            let mut rooms = self.writer.rng.shuffled(0..self.chambers.len());
            // Beside kept rooms, a mark stays where it was.
            let held_it = |chamber: &Chamber| {
                !chamber.is_kept && chamber.area.room.iter().any(|old| old.finds.contains(&Find::Mark(mark.id)))
            };
            rooms.retain(|&room| self.kept.is_empty() || held_it(&self.chambers[room]));
            if rooms.is_empty() {
                continue;
            }
            let unfitness = Vec::from_iter(self.chambers.iter().map(|chamber| self.unfitness(mark, chamber)));
            rooms.sort_by_key(|&room| unfitness[room]);
            let prop = mark.prop.as_ref().and_then(|id| self.writer.content.prop(id));
            // Room for the prop is worth a less apt room, but never a closed or shared one.
            let best = unfitness[rooms[0]].0;
            rooms.retain(|&room| unfitness[room].0 == best);
            let stood = prop.and_then(|prop| {
                rooms.iter().find_map(|&room| {
                    let chamber = &mut self.chambers[room];
                    (!chamber.has_prop(&prop.id))
                        .then(|| Some((room, chamber.floor.place(prop, prop.place, [1, 1], &mut self.writer.rng)?)))
                        .flatten()
                })
            });
            let (room, props) = stood.unwrap_or((rooms[0], Vec::new()));
            let (look, detail, handout) = (mark.look.clone(), mark.detail.clone(), mark.handout.clone());
            self.chambers[room].add(Feature {
                label: label_of(&look),
                look,
                detail,
                handout,
                props,
                ..Feature::default()
            });
            self.chambers[room].finds.push(Find::Mark(mark.id));
        }
    }

    /// Lower is better. The first part is what must not be given up.
    fn unfitness(&self, mark: &Mark, chamber: &Chamber) -> ((bool, bool, usize), bool, i64, usize) {
        let band = chamber.occupants.as_ref().and_then(|these| these.band).map(|band| &self.bands[band]);
        let stair = chamber.area.alcove.as_ref().and_then(|alcove| self.frame.brief.stair(alcove.stair));
        let miss = match mark.place {
            MarkPlace::Hoard => -i64::from(chamber.hoard_share),
            MarkPlace::Gate => stair.map_or(2, |stair| i64::from(stair.from != self.level.number)),
            MarkPlace::Held => {
                band.map_or(2 + i64::from(chamber.occupants.is_none()), |band| i64::from(!band.faction.serves_villain))
            }
            MarkPlace::Quiet | MarkPlace::Open => {
                i64::from(chamber.contents != Contents::Empty)
                    + i64::from(!chamber.is_open)
                    + i64::from(chamber.area.role == Role::Lair)
            }
        };
        let marks = chamber.finds.iter().filter(|find| matches!(find, Find::Mark(_))).count();
        // The open marks are the traces of one event, and come first, so any mark that is here is another of them.
        let is_open = mark.place == MarkPlace::Open;
        (
            (is_open && marks > 0, is_open && !chamber.is_open, marks),
            chamber.area.is_flooded(),
            miss,
            chamber.features.len(),
        )
    }
}
