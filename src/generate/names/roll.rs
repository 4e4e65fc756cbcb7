//! Everyone and everything in an adventure that has a name.

use std::collections::BTreeSet;

use super::wording::without_article;
use crate::model::town::Town;
use crate::model::{Adventure, Group, Hand, Level, Owner};

#[derive(Clone, Debug)]
pub struct Named<'a> {
    pub owner: Owner,
    pub given: &'a str,
    /// A person's name mentions nobody else: Ash Miller is not named for Ash.
    pub is_person: bool,
    /// For a room, its level, if no other room there has its title.
    pub unique_on: Option<u32>,
}

#[derive(Default)]
struct Roll<'a> {
    named: Vec<Named<'a>>,
    seen: BTreeSet<(Owner, &'a str)>,
}

/// The story's come first, since a part may hold one of them too: the home town, the dungeon, a faction's leader.
pub fn roll(adventure: &Adventure) -> Vec<Named<'_>> {
    let mut roll = Roll::default();
    roll.add_story(adventure);
    if let Some(region) = &adventure.region {
        let (land, owner) = (&region.land, &Owner::Region);
        roll.places(owner, region.places.iter().map(|it| &it.name).chain(region.settlements.iter().map(|it| &it.name)));
        roll.places(owner, land.rivers.iter().map(|it| &it.name).chain(land.tracts.iter().map(|it| &it.name)));
        roll.places(owner, region.parties.iter().map(|party| &party.name).chain([&region.name]));
        let hands = adventure.site_maps.iter().map(|map| &map.hand).chain([&region.hand]);
        roll.the_rest(owner, hands, region.groups().into_iter().map(|(_, group)| group));
    }
    adventure.towns.iter().for_each(|town| roll.add_town(town));
    adventure.levels.iter().for_each(|level| roll.add_level(level));
    for map in &adventure.site_maps {
        (1..)
            .zip(&map.areas)
            .for_each(|(number, area)| roll.title(Owner::SiteArea(map.id.clone(), number), &area.title));
    }
    roll.named
}

impl<'a> Roll<'a> {
    fn add(&mut self, owner: &Owner, given: &'a str, is_person: bool) {
        // "the well" is no name, and would be found where it means another.
        let is_name = !(given.is_empty() || given.starts_with("the ") && given.to_lowercase() == given);
        let bare = without_article(given);
        if is_name && !self.seen.contains(&(Owner::Story, bare)) && self.seen.insert((owner.clone(), bare)) {
            self.named.push(Named { owner: owner.clone(), given, is_person, unique_on: None });
        }
    }

    fn places(&mut self, owner: &Owner, names: impl IntoIterator<Item = &'a String>) {
        names.into_iter().for_each(|name| self.add(owner, name, false));
    }

    fn people(&mut self, owner: &Owner, names: impl IntoIterator<Item = &'a String>) {
        names.into_iter().for_each(|name| self.add(owner, name, true));
    }

    /// The names that a part drew and no field holds, and then those made from them, such as a leader's with a rank.
    fn the_rest(
        &mut self,
        owner: &Owner,
        hands: impl IntoIterator<Item = &'a Hand>,
        groups: impl IntoIterator<Item = &'a Group>,
    ) {
        self.people(owner, hands.into_iter().flat_map(|hand| &hand.names));
        self.places(owner, groups.into_iter().flat_map(|group| &group.name));
    }

    fn title(&mut self, owner: Owner, given: &'a str) {
        self.named.extend((!given.is_empty()).then_some(Named { owner, given, is_person: false, unique_on: None }));
    }

    fn add_story(&mut self, adventure: &'a Adventure) {
        let (Adventure { story, brief, plot, ready_made, .. }, owner) = (adventure, &Owner::Story);
        let sheets = plot.cast.iter().flat_map(|it| &it.characters).chain(&ready_made.characters);
        self.people(owner, story.pantheon.iter().map(|god| &god.name).chain([&story.villain.name]));
        self.people(owner, plot.cast.iter().map(|it| &it.name).chain(sheets.map(|it| &it.name)));
        self.people(owner, plot.trouble.iter().flat_map(|it| &it.people).map(|it| &it.name));
        self.people(owner, story.town.services.iter().map(|it| &it.keeper_name));
        self.places(owner, [&story.dungeon, &story.weakness.name, &story.town.name]);
        self.places(owner, brief.factions.iter().flat_map(|faction| [&faction.name, &faction.leader]));
        self.places(owner, brief.history.events.iter().map(|event| &event.actor));
        self.places(owner, plot.cast.iter().flat_map(|figure| &figure.band));
        self.the_rest(owner, [&story.hand, &plot.hand, &ready_made.hand], []);
        // With a town, the book does not print them.
        let services = story.town.services.iter().filter(|_| adventure.towns.is_empty());
        self.places(&Owner::HomeBase, services.map(|it| &it.name));

        self.title(Owner::Title, &story.title);
        self.title(Owner::Epithet(story.villain.name.clone()), &story.villain.epithet);
        story.pantheon.iter().for_each(|god| self.title(Owner::Epithet(god.name.clone()), &god.title));
    }

    fn add_town(&mut self, town: &'a Town) {
        let (owner, layout) = (&Owner::Town(town.hex), &town.layout);
        let hirelings = town.life.iter().flat_map(|life| &life.hirelings);
        self.people(owner, town.people.iter().map(|it| &it.name).chain(hirelings.map(|it| &it.name)));
        self.places(owner, town.places.iter().map(|it| &it.name));
        self.places(owner, layout.streets.iter().map(|it| &it.name).chain(layout.quarters.iter().map(|it| &it.name)));
        self.the_rest(owner, [&town.hand], []);
    }

    fn add_level(&mut self, level: &'a Level) {
        self.the_rest(&Owner::Level(level.number), [&level.hand], level.groups());
        self.title(Owner::LevelTitle(level.number), &level.title);
        let mut titles = Vec::from_iter(level.rooms().map(|(_, room)| &room.title));
        titles.sort();
        for (area, room) in level.rooms().filter(|(_, room)| !room.title.is_empty()) {
            let is_unique = titles.get(titles.partition_point(|it| **it < room.title) + 1) != Some(&&room.title);
            let unique_on = is_unique.then_some(level.number);
            self.named.push(Named { owner: Owner::Room(area.id), given: &room.title, is_person: false, unique_on });
        }
    }
}
