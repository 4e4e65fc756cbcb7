//! Stands a prop in a room that is furnished already, or moves one.

use super::super::floor::Floor;
use super::{area_of, room_mut};
use crate::error::Error;
use crate::geometry::{Cell, Dir, Point, Rect, Vec2};
use crate::model::{Adventure, Area, AreaId, Level, PlacedProp, Room, Spot, Subject, whole_words, with_word};

/// In cells: how far a prop is kept from a wall's own line, and how far past that a move is taken to mean "against it".
const WALL: f64 = 0.09;
const OVERSHOOT: f64 = 0.75;

/// The floor, with these places taken.
pub fn floor_of(level: &Level, area: &Area, taken: impl IntoIterator<Item = Spot>) -> Floor {
    let doorways = level.doorways.iter().filter(|way| way.touches(area.id)).map(|way| way.side(area.id));
    let mut floor = Floor::new(level, area, doorways);
    taken.into_iter().for_each(|spot| floor.block(spot));
    floor
}

/// All that is on its floor.
pub fn spots(room: &Room) -> Vec<Spot> {
    room.props().map(|placed| placed.at).chain(room.trap_at).chain([room.number_at]).collect()
}

fn turned(placed: &PlacedProp, degrees: i32) -> PlacedProp {
    let angle = (placed.back as i32 * 90 + i32::from(placed.askew) + degrees % 360).rem_euclid(360);
    let quarters = (angle + 45) / 90;
    let (back, rect) = (Dir::ALL[quarters as usize % 4], placed.at.rect());
    let size = if back.is_vertical() == placed.back.is_vertical() {
        (rect.width(), rect.height())
    } else {
        (rect.height(), rect.width())
    };
    PlacedProp {
        at: Spot::new(Rect::from_center_size(rect.center(), size)),
        back,
        askew: (angle - 90 * quarters) as i8,
        ..placed.clone()
    }
}

/// `place` counts the room's props from 0. The room's number and a trap's mark make way.
pub fn move_prop(
    adventure: &mut Adventure,
    id: AreaId,
    place: usize,
    by: [f64; 2],
    turn: i32,
) -> Result<Vec<String>, Error> {
    let (number, area) = area_of(adventure, id)?;
    let mut room = room_mut(adventure, id)?.clone();
    let refuse =
        |why: &str| Error::usage(format!("the prop cannot go there: {why}"), "choose clear floor in the same room");
    let mut new = room.props().nth(place).map(|placed| turned(placed, turn)).ok_or_else(|| refuse("it is gone"))?;
    let (wanted, body) = (new.at.rect() + Vec2::new(by[0], by[1]), area.body.rect());
    let inside = body.inset(-WALL);
    let back = |low: f64, high: f64| low.max(0.0) + high.min(0.0);
    let nudge = Vec2::new(
        back(inside.x0 - wanted.x0, inside.x1 - wanted.x1),
        back(inside.y0 - wanted.y0, inside.y1 - wanted.y1),
    );
    let (rect, level) = (wanted + nudge, &adventure.levels[number as usize - 1]);
    let is_floor = |point: Point| {
        let cell = Cell::containing(point);
        area.floor().any(|it| it == cell) && area.chasm.as_ref().is_none_or(|chasm| !chasm.cells.contains(&cell))
    };
    let corners = [(rect.x0, rect.y0), (rect.x1, rect.y0), (rect.x0, rect.y1), (rect.x1, rect.y1)].map(Point::from);
    let is_near = by.iter().all(|it| it.is_finite()) && nudge.x.abs().max(nudge.y.abs()) <= OVERSHOOT;
    if !(is_near
        && body.contains_rect(rect)
        && corners.into_iter().all(is_floor)
        && floor_of(level, &area, []).is_ground(rect.center()))
    {
        return Err(refuse("that is off the room's floor"));
    }
    new.at = Spot::new(rect);
    let mut others = Vec::from_iter(room.props().map(|placed| placed.at));
    others.remove(place);
    if others.iter().any(|spot| spot.overlaps(new.at)) {
        return Err(refuse("another prop is in the way"));
    }
    others.insert(0, new.at);

    let mut owners = room.features.iter().enumerate().flat_map(|(i, feature)| feature.props.iter().map(move |_| i));
    let owner = owners.nth(place);
    let is_the_trap = owner.is_some_and(|i| room.features[i].subject == Subject::Trap);
    if room.number_at.overlaps(new.at) {
        room.number_at = floor_of(level, &area, others.iter().copied().chain(room.trap_at)).number_spot();
    }
    others.push(room.number_at);
    if room.trap_at.is_some_and(|mark| is_the_trap || mark.overlaps(new.at)) {
        let mark = floor_of(level, &area, others.clone()).mark_trap(&others);
        room.trap_at = Some(mark.ok_or_else(|| refuse("it leaves no place for the trap's mark"))?);
    }
    if others[..others.len() - 1].iter().chain(&room.trap_at).any(|spot| spot.overlaps(room.number_at)) {
        return Err(refuse("it leaves no place for the room's number"));
    }
    let mut said = vec![format!(
        "{} the {} in {}.",
        if by == [0.0; 2] { "Turned" } else { "Moved" },
        new.prop.replace('-', " "),
        level.label(&area)
    )];
    if let Some(feature) = owner.map(|i| &mut room.features[i]).filter(|it| it.props.len() == 1 && by != [0.0; 2]) {
        let (side, words) = (Dir::nearest(rect.center() - body.center()), feature.look.words());
        let named = Vec::from_iter(Dir::ALL.into_iter().filter(|dir| whole_words(&words, dir.name()).next().is_some()));
        if let &[old] = named.as_slice()
            && old != side
        {
            feature.look.map_words(|words| with_word(words, old.name(), side.name()));
            said.push(format!("Its entry now says {}.", side.name()));
        }
    }
    let all = room.features.iter_mut().flat_map(|feature| &mut feature.props).chain(&mut room.dressing.props);
    all.skip(place).take(1).for_each(|placed| *placed = new.clone());
    *room_mut(adventure, id)? = room;
    Ok(said)
}
