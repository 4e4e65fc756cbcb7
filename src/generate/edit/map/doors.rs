//! Changes, adds, moves and walls up doors.

use super::places::{self, DoorSite};
use super::{Done, done, filling, ground, joiner, label};
use crate::content::english::article;
use crate::content::{DoorKind, DoorMaterial};
use crate::error::Error;
use crate::generate::edit::ties::forget_key;
use crate::generate::prose::Writer;
use crate::generate::typed::one_of;
use crate::model::{Adventure, Doorway, Find, Leaf, Level, LevelGraph, Ref, Subject, Text};

/// Each as it is typed, as the report calls it, and as it is stored.
const KINDS: [(&str, &str, DoorKind); 8] = [
    ("open", "opening", DoorKind::Open),
    ("arch", "arch", DoorKind::Arch),
    ("door", "door", DoorKind::Door),
    ("stuck", "stuck door", DoorKind::Stuck),
    ("locked", "locked door", DoorKind::Locked),
    ("barred", "barred door", DoorKind::Barred),
    ("gate", "gate", DoorKind::Gate),
    (SECRET, "secret door", DoorKind::Door),
];
const SECRET: &str = "secret";
const NONE: &str = "none";
/// In cells, the longest passage that is no more than the thickness of a wall.
const THROUGH_A_WALL: usize = 4;

/// Such as "between 1.4 and 1.5". It names the room beyond a passage that leads to only one.
fn whereabouts(level: &Level, way: &Doorway) -> String {
    let graph = LevelGraph::new(level);
    let named = |id, from| match graph.rooms_beyond(level, from, way).as_slice() {
        [only] if level.area(from).is_some_and(|area| area.is_room()) => label(level, *only),
        _ => label(level, id),
    };
    format!("between {} and {}", named(way.a, way.b), named(way.b, way.a))
}

pub fn set_door(adventure: &mut Adventure, name: &str, kind: &str, writer: &mut Writer) -> Result<Done, Error> {
    let (kind, known) = (kind.trim().to_lowercase(), KINDS.map(|it| it.0.to_owned()));
    one_of("kind of door", &kind, known.iter().chain([&NONE.to_owned()]))?;
    let (place, site) = places::door(adventure, name)?;
    let (door, &(typed, noun, kind)) = match (site, KINDS.iter().find(|it| it.0 == kind)) {
        (DoorSite::Doorway(door), Some(sort)) => (door, sort),
        (DoorSite::Wall(way), Some(sort)) => (ground::open(adventure, place, &way)?, sort),
        (DoorSite::Wall(_), None) => return Err(no_door(name)),
        (DoorSite::Doorway(door), None) => {
            let level = &adventure.levels[place];
            let said = format!("The way {} is walled up.", whereabouts(level, &level.doorways[door]));
            wall_up(adventure, place, &whole_opening(level, door));
            return Ok(done(place, vec![said]));
        }
    };
    let old = adventure.levels[place].doorways[door].clone();
    old.key.filter(|_| kind != DoorKind::Locked).into_iter().for_each(|key| forget_key(adventure, key));
    let new_key = (kind == DoorKind::Locked && old.key.is_none()).then(|| adventure.counters.next_key());
    let (level, is_secret) = (&mut adventure.levels[place], typed == SECRET);
    let leaf = old.leaf.clone().unwrap_or(Leaf { material: DoorMaterial::Wood, look: String::new() });
    let way = &mut level.doorways[door];
    (way.kind, way.leaf) = (kind, Some(leaf).filter(|_| kind.has_leaf() && !is_secret));
    way.secret = is_secret.then(|| way.secret.take().unwrap_or_default());
    way.key = way.key.or(new_key);
    way.is_expected &= way.is_barrier();
    // A door's trap may be in its lock or its handle.
    way.trap = way.trap.take().filter(|_| kind.has_leaf() || !old.kind.has_leaf());
    level.keys.extend(new_key.map(|key| (key, String::new())));
    let mut said =
        vec![format!("There is now {} {noun} {}.", article(noun), whereabouts(level, &level.doorways[door]))];
    settle(adventure, place, door, writer)?;
    if let Some(key) = new_key {
        let room = joiner(adventure, place, writer)?.hide(Find::Key(key), old.a);
        said.extend(room.map(|room| format!("Its key is hidden in {}.", label(&adventure.levels[place], room))));
    }
    forget_secret(&mut adventure.levels[place], &old);
    Ok(done(place, said))
}

/// Moved into an opening, a door leaves an opening behind. Moved into a wall, it leaves a wall.
pub fn move_door(adventure: &mut Adventure, name: &str, to: &str, writer: &mut Writer) -> Result<Done, Error> {
    let (place, DoorSite::Doorway(door)) = places::door(adventure, name)? else { return Err(no_door(name)) };
    let (other, site) = places::door(adventure, to)?;
    let level = &mut adventure.levels[place];
    if other != place {
        return Err(Error::usage(format!("{to} is on another level"), "move a door within its own level"));
    }
    if matches!(site, DoorSite::Doorway(there) if there == door || level.doorways[there].kind != DoorKind::Open) {
        return Err(Error::usage(format!("there is a door at {to} already"), "choose a wall or an opening"));
    }
    let old = level.doorways[door].clone();
    level.doorways[door] = Doorway::open(old.a, old.b, old.edge);
    let there = match &site {
        DoorSite::Doorway(there) => *there,
        DoorSite::Wall(way) => ground::open(adventure, place, way)?,
    };
    let way = &mut adventure.levels[place].doorways[there];
    *way = Doorway { a: way.a, b: way.b, edge: way.edge, ..old.clone() };
    let level = &adventure.levels[place];
    let said = format!("The door is now {}.", whereabouts(level, &level.doorways[there]));
    settle(adventure, place, there, writer)?;
    if matches!(site, DoorSite::Wall(_)) {
        wall_up(adventure, place, std::slice::from_ref(&old));
    }
    forget_secret(&mut adventure.levels[place], &old);
    Ok(done(place, vec![said]))
}

fn no_door(name: &str) -> Error {
    Error::usage(format!("there is no door at {name}"), "name one that the map shows")
}

/// Gives a door its words, and stops whatever would run under a secret one.
pub fn settle(adventure: &mut Adventure, place: usize, door: usize, writer: &mut Writer) -> Result<(), Error> {
    let level = &mut adventure.levels[place];
    let way = level.doorways[door].clone();
    ground::cut_courses(level, |pair| way.is_secret() && pair.iter().all(|cell| way.edge.contains(cell)));
    joiner(adventure, place, writer).map(|mut joiner| joiner.describe(door))
}

/// A doorway, with any open ones that make a wide opening with it.
fn whole_opening(level: &Level, door: usize) -> Vec<Doorway> {
    let mut whole = vec![level.doorways[door].clone()];
    while let Some(next) = level.doorways.iter().find(|way| {
        let is_beside = |it: &Doorway| (it.a, it.b) == (way.a, way.b) && it.edge[0].distance(way.edge[0]) <= 1;
        way.kind == DoorKind::Open && whole.iter().any(is_beside) && !whole.contains(way)
    }) {
        whole.push(next.clone());
    }
    whole
}

/// A passage that was only the way through the wall goes too.
fn wall_up(adventure: &mut Adventure, place: usize, gone: &[Doorway]) {
    remove_doorways(adventure, place, |way| gone.iter().any(|other| other.edge == way.edge));
    filling::prune(adventure, place, gone.iter().flat_map(|way| [way.a, way.b]).collect(), THROUGH_A_WALL);
}

pub fn remove_doorways(adventure: &mut Adventure, place: usize, is_gone: impl Fn(&Doorway) -> bool) {
    let gone = Vec::from_iter(adventure.levels[place].doorways.iter().filter(|way| is_gone(way)).cloned());
    gone.iter().filter_map(|way| way.key).for_each(|key| forget_key(adventure, key));
    let level = &mut adventure.levels[place];
    level.doorways.retain(|way| !is_gone(way));
    ground::cut_courses(level, |pair| gone.iter().any(|way| pair.iter().all(|cell| way.edge.contains(cell))));
    gone.iter().for_each(|way| forget_secret(level, way));
}

/// Takes out what other rooms say of a secret door in one that has none left.
fn forget_secret(level: &mut Level, old: &Doorway) {
    let has_none = |id: &_| level.doorways.iter().all(|way| !way.is_secret() || !way.touches(*id));
    let rooms = Vec::from_iter([old.a, old.b].into_iter().filter(|id| old.is_secret() && has_none(id)).map(Ref::Area));
    let tells_of_it = |sentence: &Text| {
        sentence.refs().any(|to| rooms.contains(&to))
            && ["secret", "hidden"].iter().any(|it| sentence.words().contains(it))
    };
    for room in level.areas.iter_mut().filter_map(|area| area.room.as_mut()) {
        for feature in room.features.iter_mut().filter(|feature| feature.subject == Subject::Thing) {
            if !feature.detail.drop_sentences(tells_of_it).is_empty() && feature.detail.is_empty() {
                feature.look = std::mem::take(&mut feature.look).unbolded();
            }
        }
    }
}
