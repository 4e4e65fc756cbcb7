//! Finds the place that a reference means.

use std::collections::BTreeMap;

use super::region::Region;
use super::{Adventure, Area, Cite, Copies, Find, Level, Ref, Settlement, Span, Text};
use crate::content::Role;

pub struct Index<'a> {
    rooms: BTreeMap<Ref, (&'a Level, &'a Area)>,
    copies: &'a Copies,
    settlements: &'a [Settlement],
    region: Option<&'a Region>,
    /// What each `Ref::Local` prints as, and their place if the town has a map.
    locals: Vec<(String, Option<Ref>)>,
}

impl<'a> Index<'a> {
    pub fn new(adventure: &'a Adventure) -> Self {
        let mut places = BTreeMap::new();
        for level in &adventure.levels {
            for area in &level.areas {
                let finds = area.room.iter().flat_map(|room| &room.finds).filter_map(|find| match find {
                    Find::Key(key) => Some(Ref::Key(*key)),
                    Find::Weakness => Some(Ref::Weakness),
                    Find::Mark(mark) => Some(Ref::Mark(*mark)),
                    Find::Clue => None,
                });
                let stair = area.alcove.as_ref().map(|alcove| Ref::Stair(alcove.stair, level.number));
                let lair = (area.role == Role::Lair).then_some(Ref::Lair);
                places.extend(finds.chain(stair).chain(lair).chain([Ref::Area(area.id)]).map(|to| (to, (level, area))));
            }
            for holding in &level.holdings {
                let is_home = adventure
                    .brief
                    .faction(holding.faction)
                    .is_some_and(|faction| faction.levels.first() == Some(&level.number));
                let seat = holding.posts.first().filter(|_| is_home).and_then(|post| level.area(post.room));
                places.extend(seat.map(|seat| (Ref::Seat(holding.faction), (level, seat))));
            }
            for doorway in &level.doorways {
                // A lock goes by the name of its room; between two rooms, the one further in.
                let room =
                    [doorway.b, doorway.a].into_iter().filter_map(|id| level.area(id)).find(|area| area.is_room());
                let room = room.or(level.area(doorway.b));
                places.extend(doorway.key.zip(room).map(|(key, room)| (Ref::Lock(key), (level, room))));
            }
        }
        Self {
            rooms: places,
            copies: &adventure.copies,
            settlements: adventure.settlements(),
            region: adventure.region.as_ref(),
            locals: locals(adventure),
        }
    }

    pub fn find(&self, to: Ref) -> Option<(&'a Level, &'a Area)> {
        self.rooms.get(&to.place()).copied()
    }

    fn local(&self, number: u32) -> Option<&(String, Option<Ref>)> {
        self.locals.get((number as usize).checked_rem(self.locals.len())?)
    }

    /// The keyed place of a townsperson who has one. Anything else is its own place.
    pub fn place_of(&self, at: Ref) -> Ref {
        if let Ref::Local(number) = at { self.local(number).and_then(|local| local.1).unwrap_or(at) } else { at }
    }

    pub fn exists(&self, place: Ref) -> bool {
        self.name(place).is_some()
    }

    /// Such as `3.14`. Only an adventure that fails `check` has references without one.
    pub fn label(&self, to: Ref) -> String {
        self.name(to).unwrap_or_else(|| "?".to_owned())
    }

    /// A text's words, with its references written out.
    pub fn plain(&self, text: &Text) -> String {
        let words = text.0.iter().map(|span| match span {
            Span::Plain(words) | Span::Bold { bold: words } => words.clone(),
            Span::Room { room } => self.label(*room),
        });
        words.collect()
    }

    fn name(&self, to: Ref) -> Option<String> {
        match to {
            Ref::Local(number) => self.local(number).map(|local| local.0.clone()),
            Ref::Hex(hex) => Some(hex.to_string()),
            Ref::Site(hex) => self.region.and_then(|region| region.name_at(hex)).map(|name| format!("{name} ({hex})")),
            Ref::Town(hex) => self.settlements.iter().find(|town| town.hex == hex).map(|town| town.name.clone()),
            Ref::Place(_, number) => Some(format!("T{number}")),
            Ref::Cited(_, cite @ (Cite::Name | Cite::OpeningName)) => {
                let group = self.find(to)?.1.room.as_ref()?.groups().next()?;
                Some(format!("{} {}", if cite == Cite::Name { "the" } else { "The" }, self.copies.noun(group)))
            }
            _ => self.find(to).map(|(level, area)| level.label(area)),
        }
    }
}

fn locals(adventure: &Adventure) -> Vec<(String, Option<Ref>)> {
    let Some(town) = adventure.towns.first() else {
        return adventure
            .story
            .town
            .services
            .iter()
            .map(|service| (format!("{} (at the {})", service.keeper_name, service.kind), None))
            .collect();
    };
    let keepers = town.numbered().filter_map(|(number, _)| Some((number, town.people_at(number).next()?)));
    // The patron has a part already, and cannot also be the agent.
    keepers
        .filter(|(_, keeper)| adventure.plot.townsperson(&keeper.name).is_none())
        .map(|(number, keeper)| (format!("{} (T{number})", keeper.name), Some(Ref::Place(town.hex, number))))
        .collect()
}
