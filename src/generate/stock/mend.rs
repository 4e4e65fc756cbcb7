//! Makes what a restock keeps true again of the rooms that it has changed. It follows references, and reads no prose.

use std::collections::BTreeSet;

use super::links::are_campers;
use super::words::{ALLIES, AS_IN, FROM, look_of};
use crate::content::{Content, Contents, Role};
use crate::generate::bestiary::Species;
use crate::generate::prose::{Writer, WritingScope};
use crate::model::{Area, AreaId, Cite, Group, Level, LevelGraph, Ref, Room, Span, Text};

/// What has become of the things that one room held.
struct Change {
    room: AreaId,
    /// Whether its creatures have left it.
    is_deserted: bool,
    /// For each thing that it no longer holds, a room that does, if there is one.
    heirs: Vec<(Cite, Option<AreaId>)>,
}

fn folk(area: &Area) -> Option<&Group> {
    area.room.as_ref()?.groups().next()
}

impl Change {
    fn of(old: &Area, level: &Level, graph: &LevelGraph, content: &Content) -> Self {
        let near = Vec::from_iter(graph.walk(level, [old.id], |_, _| true).into_iter().filter_map(|id| level.area(id)));
        let nearest = |wanted: &dyn Fn(&Area) -> bool| near.iter().find(|area| wanted(area)).map(|area| area.id);
        let trap = nearest(&|area| area.room.iter().any(|room| room.contents == Contents::Trap));
        let richest = level.rooms().max_by_key(|(_, room)| room.treasure.hoard_gp).map(|(area, _)| area.id);
        let mut change =
            Self { room: old.id, is_deserted: false, heirs: vec![(Cite::Trap, trap), (Cite::Hoard, richest)] };

        let Some(gone) = folk(old) else { return change };
        let is_camp =
            |it: &Group| Species::by_id(content, &it.creature).is_some_and(|is| are_campers(is.facts(), it.hp.len()));
        let will_do =
            |area: &Area| area.role != Role::Lair && folk(area).is_some_and(|it| is_camp(it) || !is_camp(gone));
        let is_kin = |area: &Area| folk(area).is_some_and(|it| it.creature == gone.creature);
        if !level.area(old.id).is_some_and(|now| is_kin(now) && (will_do(now) || now.role == Role::Lair)) {
            let heir = nearest(&|area| will_do(area) && is_kin(area)).or_else(|| nearest(&will_do));
            change.is_deserted = true;
            change.heirs.extend([Cite::Creatures, Cite::Name, Cite::OpeningName].map(|cite| (cite, heir)));
        }
        change
    }

    /// None if the text needs something that the level now lacks.
    fn mend(&self, text: &mut Text) -> Option<()> {
        for span in &mut text.0 {
            if let Span::Room { room: Ref::Cited(area, cite) } = span
                && *area == self.room
            {
                *area = self.heirs.iter().find(|(lost, _)| lost == cite).map_or(Some(*area), |(_, heir)| *heir)?;
            }
        }
        if self.is_deserted {
            text.splice(ALLIES, Ref::Cited(self.room, Cite::Allies), Text::default());
            text.splice(FROM, Ref::Cited(self.room, Cite::Home), Text::default());
        }
        Some(())
    }

    fn mend_room(&self, room: &mut Room, writer: &mut Writer) -> Option<()> {
        if self.is_deserted {
            let is_trace = |text: &Text| text.cites().any(|cite| cite == (self.room, Cite::Trace));
            if room.texts().any(is_trace) || room.sign.refs().any(|to| to == Ref::Area(self.room)) {
                room.sign = Text::default();
                room.features.retain(|feature| !is_trace(&feature.detail));
            }
        }
        let own =
            room.groups().next().and_then(|it| Some((Species::by_id(writer.content, &it.creature)?, it.hp.len())));
        for text in room.texts_mut() {
            self.mend(text)?;
            let is_stale = self.is_deserted && text.cites().any(|cite| cite == (self.room, Cite::Look));
            if let Some((species, count)) = own.filter(|_| is_stale) {
                let scope = &mut WritingScope::default();
                species.introduce(count, scope);
                text.splice(AS_IN, Ref::Cited(self.room, Cite::Look), look_of(species, scope, writer));
            }
        }
        Some(())
    }
}

/// `old` is the level before its rooms but the `kept` ones were stocked again.
pub fn mend(old: &Level, level: &mut Level, kept: &BTreeSet<AreaId>, writer: &mut Writer) -> Option<()> {
    let graph = LevelGraph::new(level);
    let changed = old.rooms().map(|(area, _)| area).filter(|area| !kept.contains(&area.id));
    let changes = Vec::from_iter(changed.map(|area| Change::of(area, level, &graph, writer.content)));
    for room in level.areas.iter_mut().filter(|area| kept.contains(&area.id)).filter_map(|area| area.room.as_mut()) {
        room.features.retain(|feature| feature.half_of.is_none_or(|home| kept.contains(&home)));
        changes.iter().try_for_each(|change| change.mend_room(room, writer))?;
    }
    let doors = level.doorways.iter_mut().filter(|way| kept.contains(&way.a) || kept.contains(&way.b));
    for text in doors.flat_map(|way| way.secret.iter_mut().chain(&mut way.trap)) {
        changes.iter().try_for_each(|change| change.mend(text))?;
    }
    // When more than one room changes, the wanderers are new.
    if let [change] = changes.as_slice() {
        let now = level.area(change.room).and_then(folk).cloned();
        for wanderer in level.wanderers.iter_mut().chain(&mut level.patrols) {
            change.mend(&mut wanderer.errand)?;
            if let Some(now) =
                now.as_ref().filter(|_| wanderer.errand.cites().any(|it| it == (change.room, Cite::Home)))
            {
                wanderer.group = now.weaker_half();
            }
        }
    }
    Some(())
}

/// The same once the DM has changed one room from what it `was`. It cannot fail: what has no heir is left unsaid.
pub fn follow(was: &Area, level: &mut Level, writer: &mut Writer) {
    let change = Change::of(was, level, &LevelGraph::new(level), writer.content);
    let has_no_heir =
        |to: Ref| matches!(to, Ref::Cited(room, cite) if room == was.id && change.heirs.contains(&(cite, None)));
    unsay(was.id, level, &has_no_heir);
    for room in level.areas.iter_mut().filter_map(|area| area.room.as_mut()) {
        change.mend_room(room, writer);
        room.sign.unsay(has_no_heir, in_its_stead);
        change.mend(&mut room.sign);
    }
    texts_between_rooms(level).for_each(|text| _ = change.mend(text));
}

/// Leaves unsaid what the level says of a room's creatures and trap, so that the room is free to hold anything.
pub fn release(id: AreaId, level: &mut Level) {
    let needed = [Cite::Creatures, Cite::Name, Cite::OpeningName, Cite::Trap];
    unsay(id, level, &|to| matches!(to, Ref::Cited(room, cite) if room == id && needed.contains(&cite)));
}

/// Takes the false citations of one room out of a level. A trace is left, since it goes whole and is known by its citation.
fn unsay(id: AreaId, level: &mut Level, is_false: &dyn Fn(Ref) -> bool) {
    let rooms = level.areas.iter_mut().filter_map(|area| area.room.as_mut()).flat_map(Room::texts_mut);
    let rooms = rooms.filter(|text| !text.cites().any(|cite| cite == (id, Cite::Trace)));
    rooms.for_each(|text| text.unsay(is_false, in_its_stead));
    texts_between_rooms(level).for_each(|text| text.unsay(is_false, in_its_stead));
}

/// Those of its doors and wanderers, and its situation.
fn texts_between_rooms(level: &mut Level) -> impl Iterator<Item = &mut Text> {
    let doors = level.doorways.iter_mut().flat_map(|way| way.secret.iter_mut().chain(&mut way.trap));
    let errands = level.wanderers.iter_mut().chain(&mut level.patrols).map(|wanderer| &mut wanderer.errand);
    doors.chain(errands).chain([&mut level.situation])
}

fn in_its_stead(to: Ref) -> Text {
    match to {
        Ref::Cited(_, Cite::Name) => "the last tenants".into(),
        Ref::Cited(_, Cite::OpeningName) => "The last tenants".into(),
        _ => to.place().into(),
    }
}

/// Mending cuts some citations out with the words round them. Once the DM has changed those, they are plain links.
pub fn keep_whole_citations(text: &mut Text) {
    for at in 0..text.0.len() {
        let Span::Room { room: Ref::Cited(area, cite) } = text.0[at] else { continue };
        let frames = [(Cite::Look, AS_IN), (Cite::Allies, ALLIES), (Cite::Home, FROM)];
        let Some((_, [before, after])) = frames.into_iter().find(|it| it.0 == cite) else { continue };
        let is_framed = matches!(text.0[..at].last(), Some(Span::Plain(words)) if words.ends_with(before))
            && matches!(text.0.get(at + 1), Some(Span::Plain(words)) if words.starts_with(after));
        if !is_framed {
            text.0[at] = Span::Room { room: Ref::Area(area) };
        }
    }
}
