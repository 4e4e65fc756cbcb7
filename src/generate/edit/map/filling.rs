//! Removes a room or a passage. What the story needs of it goes elsewhere, and the rest is unsaid.

use super::{Done, done, doors, ground, joiner, label, places};
use crate::content::Role;
use crate::content::english::uncapitalised;
use crate::error::Error;
use crate::generate::prose::Writer;
use crate::generate::stock::{alter, label_of};
use crate::model::{Adventure, Area, AreaId, Find, Ref};
use crate::seed::Seed;

/// Stands for the room in a sentence that cannot be spared.
const LOST: &str = "a room that has caved in";

pub fn fill(adventure: &mut Adventure, name: &str, seed: &Seed, writer: &mut Writer) -> Result<Done, Error> {
    let (place, area) = places::area(adventure, name).map(|(place, area)| (place, area.clone()))?;
    let (level, id) = (&adventure.levels[place], area.id);
    let name = level.label(&area);
    if area.alcove.is_some() || area.role == Role::Lair {
        let holds = if area.alcove.is_some() { "has a stair" } else { "is the villain's lair" };
        return Err(Error::usage(format!("{name} {holds}, so it cannot be removed"), "wall up its doors, or empty it"));
    }
    let beside = Vec::from_iter(level.doorways.iter().filter(|way| way.touches(id)).map(|way| way.beyond(id)));
    let title = area.room.as_ref().map(|room| format!(", \"{}\",", room.title)).unwrap_or_default();
    let mut said = vec![format!("{name}{title} is gone.")];
    if area.is_room() {
        said.extend(empty(adventure, &area, seed, writer)?);
    }
    doors::remove_doorways(adventure, place, |way| way.touches(id));
    prune(adventure, place, beside.clone(), if area.is_room() { usize::MAX } else { 0 });
    let finds = remove(adventure, place, id).and_then(|area| area.room).map(|room| room.finds).unwrap_or_default();
    let level = &adventure.levels[place];
    let near = beside.into_iter().find(|&other| level.area(other).is_some()).unwrap_or(level.areas[0].id);
    for find in finds {
        let Some(room) = joiner(adventure, place, writer)?.hide(find, near) else { continue };
        said.push(format!("{} is now in {}.", name_of(adventure, find), label(&adventure.levels[place], room)));
    }
    Ok(done(place, said))
}

/// Those who spoke of its creatures, its trap or its hoard now speak of others, and a special loses its far half.
fn empty(adventure: &mut Adventure, area: &Area, seed: &Seed, writer: &mut Writer) -> Result<Vec<String>, Error> {
    let mut said = Vec::new();
    if area.room.as_ref().is_some_and(|room| room.groups().next().is_some()) {
        said.extend(alter::set_creatures(adventure, area.id, Vec::new(), seed, writer)?.into_iter().skip(1));
    }
    let Some((level, _)) = adventure.area(area.id) else { return Ok(said) };
    let has_half = |other: &&Area| other.room.iter().flat_map(|it| &it.features).any(|it| it.half_of == Some(area.id));
    let touched = Vec::from_iter(level.areas.iter().filter(|other| other.id == area.id || has_half(other)).cloned());
    for was in touched {
        let Some(room) = adventure.room_mut(was.id) else { continue };
        room.features.retain(|feature| was.id != area.id && feature.half_of != Some(area.id));
        alter::settle(adventure, &was, writer);
    }
    Ok(said)
}

fn name_of(adventure: &Adventure, find: Find) -> String {
    match find {
        Find::Mark(mark) => {
            format!(
                "Its {}",
                uncapitalised(&adventure.brief.mark(mark).map(|it| label_of(&it.look)).unwrap_or_default())
            )
        }
        Find::Weakness => "The villain's weakness".to_owned(),
        Find::Key(_) | Find::Clue => "Its key".to_owned(),
    }
}

/// Removes those of the `suspects` that are passages to nowhere, of up to so many cells, and any that this leaves so.
pub fn prune(adventure: &mut Adventure, place: usize, mut suspects: Vec<AreaId>, longest: usize) {
    while let Some(id) = suspects.pop() {
        let level = &adventure.levels[place];
        let beside = Vec::from_iter(level.doorways.iter().filter(|way| way.touches(id)).map(|way| way.beyond(id)));
        let is_idle =
            |it: &Area| !it.is_room() && it.cells.len() <= longest && level.loose_stairs_in(it).next().is_none();
        if beside.len() <= 1 && level.area(id).is_some_and(is_idle) {
            doors::remove_doorways(adventure, place, |way| way.touches(id));
            remove(adventure, place, id);
            suspects.extend(beside);
        }
    }
}

/// It must have no doorways left.
fn remove(adventure: &mut Adventure, place: usize, id: AreaId) -> Option<Area> {
    let level = &mut adventure.levels[place];
    let area = level.areas.remove(level.position(id)?);
    ground::cut_courses(level, |pair| pair.iter().any(|cell| area.cells.contains(cell)));
    for holding in &mut level.holdings {
        holding.areas.retain(|&other| other != id);
    }
    if let Some(own) = &mut level.own {
        own.notes.retain(|note| note.room != id);
        own.stairs.retain(|stair| stair.cells.iter().all(|cell| !area.cells.contains(cell)));
    }
    adventure.texts_mut().for_each(|(_, text)| text.unsay(|to| to.place() == Ref::Area(id), |_| LOST.into()));
    Some(area)
}
