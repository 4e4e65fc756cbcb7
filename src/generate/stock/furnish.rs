//! Stands each room's things on its floor, and draws from the general tables what will fit beside them.

use super::floor::Floor;
use super::ideas::water_note;
use super::oddities;
use super::plan::{Draw, PlannedThing, RoomCasting, RoomPlan, What};
use crate::content::{Placement, Prop, Slot};
use crate::generate::prose::Dealer;
use crate::geometry::Dir;
use crate::model::{Area, Spot, Subject};
use crate::seed::Stream;

/// The rooms while their things are put down.
pub struct Floors<'s, 'a, 'c> {
    pub of: RoomCasting<'s, 'a, 'c>,
    pub plans: Vec<RoomPlan<'a, 'c>>,
    /// A kept room has none.
    pub floors: Vec<Option<Floor>>,
}

pub fn furnish<'a, 'c>(
    of: RoomCasting<'_, 'a, 'c>,
    plans: Vec<RoomPlan<'a, 'c>>,
    dealer: &mut Dealer,
) -> Vec<RoomPlan<'a, 'c>> {
    let survey = of.survey;
    let floor = |area: &Area| {
        Floor::new(
            survey.level,
            area,
            survey.graph.doorways(area.id).map(|door| survey.level.doorways[door].side(area.id)),
        )
    };
    let floors = survey.rooms.iter().map(|it| it.kept.is_none().then(|| floor(it.area))).collect();
    let mut rooms = Floors { of, plans, floors };
    survey.fresh().for_each(|room| rooms.stand_the_chosen(room, &mut dealer.rng));
    for room in survey.fresh() {
        for draw in rooms.plans[room].draws.clone() {
            let is_drawn = oddities::draw(&mut rooms, room, draw, dealer).is_some();
            if !is_drawn && draw == Draw::Feature(Slot::Water) {
                rooms.plans[room].add(What::Note(water_note(survey.rooms[room].area)), Subject::Water);
            }
            rooms.plans[room].draws.remove(0);
        }
        if rooms.plans[room].pieces.iter().all(|it| matches!(it.what, What::Note(_))) {
            [Slot::Dressing, Slot::Present]
                .into_iter()
                .find_map(|it| oddities::draw(&mut rooms, room, Draw::Feature(it), dealer));
        }
    }
    survey.fresh().for_each(|room| _ = rooms.finish(room));
    rooms.plans
}

impl<'a, 'c> Floors<'_, 'a, 'c> {
    /// What the threads have chosen is in the room whether or not its drawing fits.
    fn stand_the_chosen(&mut self, room: usize, rng: &mut Stream) {
        let (content, area) = (self.of.survey.content, self.of.survey.rooms[room].area);
        let (pieces, Some(floor)) = (&mut self.plans[room].pieces, &mut self.floors[room]) else { return };
        pieces.sort_by_key(|piece| (!matches!(piece.what, What::Kept(_)), !matches!(piece.what, What::Role { .. })));
        for piece in pieces {
            let (prop, count, place) = match (&piece.what, piece.sight()) {
                (What::Kept(half), _) => {
                    half.props.iter().for_each(|placed| floor.reserve(placed.at));
                    piece.props.clone_from(&half.props);
                    continue;
                }
                (What::Mark(mark), _) => (mark.prop.as_deref(), None, None),
                (_, Some(sight)) => (sight.prop, sight.count, sight.place),
                _ => continue,
            };
            if let Some(prop) = prop.and_then(|id| content.prop_like(id, rng)) {
                let ([fewest, most], place) = (count.unwrap_or([1, 1]), place.unwrap_or(prop.place));
                let smaller = Prop { size: prop.size.map(|feet| feet * 0.6), ..prop.clone() };
                let tries = [
                    (prop, place, fewest),
                    (prop, Placement::Scatter, fewest),
                    (&smaller, Placement::Scatter, fewest.min(2)),
                ];
                let stood =
                    tries.into_iter().find_map(|(prop, place, fewest)| floor.place(prop, place, [fewest, most], rng));
                piece.props = stood.unwrap_or_default();
            }
            let is_hidden = matches!(piece.what, What::Thing { thing, .. } if thing.is_hidden);
            piece.props.iter_mut().for_each(|placed| placed.hidden = is_hidden);
            piece.wall = wall_of(piece, area, rng);
        }
    }

    /// Adds a piece from the general tables, if its props fit and it could be told from the room's other things.
    pub fn try_to_add(&mut self, room: usize, mut piece: PlannedThing<'a, 'c>, rng: &mut Stream) -> Option<()> {
        let (sight, plan) = (piece.sight()?, &mut self.plans[room]);
        let label = sight.look.bold_words();
        let creatures = self.of.cast[room].iter().map(|these| these.species.creature.row.name.clone());
        let mut labels =
            plan.pieces.iter().filter_map(PlannedThing::sight).map(|it| it.look.bold_words()).chain(creatures);
        if labels.any(|other| is_namesake(&other, &label)) {
            return None;
        }
        if let Some(prop) = sight.prop.and_then(|id| self.of.survey.content.prop_like(id, rng)) {
            let floor =
                self.floors[room].as_mut().filter(|_| !plan.has_prop(prop.like.as_ref().unwrap_or(&prop.id)))?;
            piece.props = floor.place(prop, sight.place.unwrap_or(prop.place), sight.count.unwrap_or([1, 1]), rng)?;
        }
        piece.wall = wall_of(&piece, self.of.survey.rooms[room].area, rng);
        plan.pieces.push(piece);
        Some(())
    }

    /// Finds places for a trap's mark and for the number.
    fn finish(&mut self, room: usize) -> Option<()> {
        let (plan, floor) = (&mut self.plans[room], self.floors[room].as_mut()?);
        let spots = |is_trap: bool| {
            let pieces = plan.pieces.iter().filter(move |piece| (piece.subject == Subject::Trap) == is_trap);
            pieces.flat_map(|piece| &piece.props).map(|placed| placed.at)
        };
        let spots: Vec<Spot> = spots(true).chain(spots(false)).collect();
        if plan.pieces.iter().any(|piece| piece.subject == Subject::Trap) {
            plan.trap_at = floor.mark_trap(&spots);
        }
        plan.number_at = floor.number_spot();
        Some(())
    }
}

fn wall_of(piece: &PlannedThing, area: &Area, rng: &mut Stream) -> Dir {
    match piece.props.first().map(|placed| (placed.at.centre() - area.body.rect().center(), placed.back)) {
        Some((offset, back)) if offset.dot(back.vector()) > 0.4 => back,
        Some((offset, _)) if offset.length() > 0.4 => Dir::nearest(offset),
        _ => *rng.pick(&Dir::ALL),
    }
}

fn is_namesake(a: &str, b: &str) -> bool {
    !a.is_empty() && a.trim_end_matches('s').eq_ignore_ascii_case(b.trim_end_matches('s'))
}
