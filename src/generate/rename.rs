//! Gives a person or a place another name, wherever the old one stands.

use std::collections::BTreeSet;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::content::english::{BOLD, capitalised, reworded};
use crate::error::Error;
use crate::model::{Adventure, AreaId, Handle, Ref};

const LONGEST_NAME: usize = 60;
/// The stored fields that hold ids, or what the user gave, and never prose.
const NOT_PROSE: [&str; 14] = [
    "id",
    "kind",
    "creature",
    "prop",
    "theme",
    "themes",
    "culture",
    "spells",
    "seed",
    "generator",
    "settings",
    "rerolls",
    "copies",
    "packs",
];

/// `old` is a name or a target. Returns the name as it was spelt.
pub fn rename(adventure: &mut Adventure, old: &str, new: &str) -> Result<String, Error> {
    let new = Vec::from_iter(new.split_whitespace()).join(" ");
    check_name(&new)?;
    let known = names(adventure);
    let (old, room) = find(adventure, old, &known)?;
    if let Some(taken) = known.iter().find(|name| plain(name) == plain(&new) && plain(name) != plain(&old)) {
        return Err(Error::usage(format!("the adventure has a {taken:?} already"), "choose another name"));
    }
    let mut swap = Swap { forms: forms(&old, &new), spared: Vec::new() };
    match room {
        Some(id) => rename_room(adventure, id, &new, &swap)?,
        None => {
            // "Ash" may be renamed without touching a person called "Ash Miller".
            let longer = people(adventure).filter(|name| **name != old && reworded(name, &old, "").is_some());
            swap.spared = longer.filter(|name| name.starts_with(&old) && !name.contains(',')).cloned().collect();
            *adventure = Adventure { notes: adventure.notes.clone(), ..swap.applied(adventure)? };
        }
    }
    Ok(old)
}

fn check_name(name: &str) -> Result<(), Error> {
    // The text grammar keeps these for its own marks.
    let is_mark = |letter: char| letter.is_control() || matches!(letter, '\u{fdd0}'..='\u{fdef}' | '\u{f0000}'..);
    let fault = match () {
        () if !name.contains(char::is_alphanumeric) => "has no letters",
        () if name.chars().count() > LONGEST_NAME => "is too long",
        () if name.contains(is_mark) || name.contains(BOLD) => "has a control character or two asterisks together",
        () => return Ok(()),
    };
    Err(Error::usage(format!("the new name {fault}"), format!("give plain text of up to {LONGEST_NAME} characters")))
}

fn without_article(name: &str) -> &str {
    name.strip_prefix("the ").or(name.strip_prefix("The ")).unwrap_or(name)
}

fn plain(name: &str) -> String {
    without_article(&Vec::from_iter(name.to_lowercase().split_whitespace()).join(" ")).replace('’', "'")
}

fn people(adventure: &Adventure) -> impl Iterator<Item = &String> {
    let townsfolk = adventure.towns.iter().flat_map(|town| &town.people).map(|person| &person.name);
    let hirelings = adventure.towns.iter().flat_map(|town| &town.life).flat_map(|life| &life.hirelings);
    let sheets = adventure.plot.cast.iter().flat_map(|it| &it.characters).chain(&adventure.ready_made.characters);
    let named = adventure.groups().into_iter().filter_map(|(_, group)| group.name.as_ref());
    townsfolk
        .chain(hirelings.map(|hireling| &hireling.name))
        .chain(sheets.map(|character| &character.name))
        .chain(adventure.plot.cast.iter().map(|figure| &figure.name))
        .chain(adventure.story.town.services.iter().map(|service| &service.keeper_name))
        .chain(named)
}

fn names(adventure: &Adventure) -> BTreeSet<&String> {
    let Adventure { story, brief, plot, levels, towns, .. } = adventure;
    let mut names: BTreeSet<&String> = people(adventure).collect();
    names.extend([&story.title, &story.dungeon, &story.villain.name, &story.weakness.name, &story.town.name]);
    names.extend(story.town.services.iter().map(|it| &it.name).chain(story.pantheon.iter().map(|god| &god.name)));
    names.extend(brief.factions.iter().flat_map(|faction| [&faction.name, &faction.leader]));
    names.extend(brief.history.events.iter().map(|event| &event.actor));
    names.extend(plot.cast.iter().flat_map(|figure| &figure.band));
    names.extend(levels.iter().map(|level| &level.title));
    for town in towns {
        names.extend(town.places.iter().map(|it| &it.name).chain(town.layout.streets.iter().map(|it| &it.name)));
    }
    if let Some(region) = &adventure.region {
        names.extend(region.places.iter().map(|it| &it.name).chain(region.settlements.iter().map(|it| &it.name)));
        names.extend(region.land.rivers.iter().map(|it| &it.name).chain(region.land.tracts.iter().map(|it| &it.name)));
        names.extend(region.parties.iter().map(|party| &party.name).chain([&region.name]));
    }
    let hands = levels.iter().map(|it| &it.hand).chain(towns.iter().map(|it| &it.hand));
    let hands = hands.chain(adventure.region.iter().map(|it| &it.hand)).chain([&story.hand, &plot.hand]);
    names.extend(hands.flat_map(|hand| &hand.names));
    // "the well" is no name, and would be found where it means another.
    names.retain(|name| !(name.is_empty() || name.starts_with("the ") && name.to_lowercase() == **name));
    names
}

/// The name that was meant, and its room if it is a room's.
fn find(adventure: &Adventure, typed: &str, known: &BTreeSet<&String>) -> Result<(String, Option<AreaId>), Error> {
    let exact = known.iter().find(|name| **name == typed.trim());
    if let Some(name) = exact.or_else(|| known.iter().find(|name| plain(name) == plain(typed))) {
        return Ok(((*name).clone(), None));
    }
    if let Ok(target) = typed.parse() {
        let handle = adventure.handle(&target)?;
        let found = match handle {
            Handle::Level(number) => adventure.level(number).map(|level| (level.title.clone(), None)),
            Handle::Room(id) => {
                adventure.area(id).and_then(|(_, area)| Some((area.room.as_ref()?.title.clone(), Some(id))))
            }
            _ => {
                adventure.hex_of(&handle).and_then(|hex| Some((adventure.region.as_ref()?.name_at(hex)?.into(), None)))
            }
        };
        return found.ok_or_else(|| Error::usage(format!("nothing in {target} has a name"), "name a keyed hex"));
    }
    let rooms = adventure.levels.iter().flat_map(|level| level.rooms().map(move |(area, room)| (level, area, room)));
    match Vec::from_iter(rooms.filter(|(.., room)| plain(&room.title) == plain(typed))).as_slice() {
        [(_, area, room)] => Ok((room.title.clone(), Some(area.id))),
        [(level, area, _), ..] => {
            let hint = format!("give its number, like room:{}", level.label(area));
            Err(Error::usage(format!("more than one room is called {typed:?}"), hint))
        }
        [] => {
            let likeness = |name: &str| strsim::jaro_winkler(&plain(name), &plain(typed));
            let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).map_or("", |name| name);
            let hint = format!("give the whole name as the book spells it, such as {nearest:?}");
            Err(Error::usage(format!("no person or place is called {typed:?}"), hint))
        }
    }
}

/// A name as it stands within a sentence, at the start of one, and without its article.
fn forms(old: &str, new: &str) -> Vec<(String, String)> {
    let (bare, is_the) = (without_article(old), without_article(new) != new);
    let within = if is_the { format!("the {}", without_article(new)) } else { new.to_owned() };
    let mut forms = Vec::new();
    if bare != old {
        forms.extend([(format!("the {bare}"), within), (format!("The {bare}"), capitalised(new))]);
    }
    if bare == old || bare.starts_with(char::is_uppercase) {
        forms.push((bare.to_owned(), if bare == old { new } else { without_article(new) }.to_owned()));
    }
    forms
}

/// Other rooms may have the same title, so only what is said of this one changes.
fn rename_room(adventure: &mut Adventure, id: AreaId, new: &str, swap: &Swap) -> Result<(), Error> {
    let areas = adventure.levels.iter_mut().flat_map(|level| &mut level.areas);
    areas.filter(|area| area.id == id).flat_map(|area| &mut area.room).for_each(|room| room.title = new.to_owned());
    for rumour in adventure.plot.rumours.iter_mut().filter(|rumour| rumour.about == Ref::Area(id)) {
        *rumour = swap.applied(rumour)?;
    }
    for quest in adventure.plot.quests.iter_mut().filter(|quest| quest.target == Ref::Area(id)) {
        *quest = swap.applied(quest)?;
    }
    Ok(())
}

struct Swap {
    /// Each old form of the name, the longest first, and its new one.
    forms: Vec<(String, String)>,
    /// Longer names that hold the old one, and are not to change.
    spared: Vec<String>,
}

impl Swap {
    fn applied<T: Serialize + DeserializeOwned>(&self, to: &T) -> Result<T, Error> {
        let unsafe_to_change = |_| Error::usage("that word is not only a name here", "give a longer form of the name");
        // By way of bytes, as when it is stored, which spares the compiler a second copy of all the model's readers.
        let mut stored = serde_json::to_vec(to).and_then(|it| serde_json::from_slice(&it)).map_err(unsafe_to_change)?;
        self.walk(&mut stored);
        serde_json::from_slice(stored.to_string().as_bytes()).map_err(unsafe_to_change)
    }

    fn walk(&self, value: &mut Value) {
        match value {
            Value::String(text) if self.forms.iter().any(|(old, _)| text.contains(old)) => *text = self.swapped(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.walk(item)),
            Value::Object(fields) => {
                let prose = fields.iter_mut().filter(|(name, _)| !NOT_PROSE.contains(&name.as_str()));
                prose.for_each(|(_, field)| self.walk(field));
            }
            _ => {}
        }
    }

    /// By way of stand-ins, so that a new name which holds the old one is not swapped again.
    fn swapped(&self, text: &str) -> String {
        let spared = self.spared.iter().map(|name| (name, name));
        let pairs: Vec<_> = spared.chain(self.forms.iter().map(|(old, new)| (old, new))).zip('\u{f0000}'..).collect();
        let marked = pairs
            .iter()
            .fold(text.to_owned(), |text, ((old, _), mark)| reworded(&text, old, &mark.to_string()).unwrap_or(text));
        pairs.iter().fold(marked, |text, ((_, new), mark)| text.replace(*mark, new))
    }
}
