//! A settlement's streets and key.

mod key;
mod layout;
mod points;

use serde::{Deserialize, Serialize};

pub use key::*;
pub use layout::*;
pub use points::Points;

use super::region::Crossing;
use super::{Adventure, Group, Hand, Ref, Text};
use crate::geometry::plots::convex;
use crate::geometry::{Hex, Point};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Town {
    pub hex: Hex,
    pub layout: TownLayout,
    /// What a traveller notices first.
    pub about: Text,
    pub rule: Rule,
    pub commerce: Commerce,
    pub secret: Mystery,
    /// Numbered from 1. The main tavern is first, and those that the players' map leaves out are last.
    pub places: Vec<TownPlace>,
    pub people: Vec<Person>,
    /// What only the home town has.
    pub life: Option<Life>,
    /// The spells that its text names.
    pub spells: Vec<String>,
    pub hand: Hand,
}

impl Town {
    /// The main tavern.
    pub fn tavern(&self) -> Option<&TownPlace> {
        self.places.iter().find(|place| place.kind == "tavern")
    }

    pub fn numbered(&self) -> impl Iterator<Item = (u32, &TownPlace)> {
        (1..).zip(&self.places)
    }

    pub fn place(&self, number: u32) -> Option<&TownPlace> {
        self.places.get((number as usize).checked_sub(1)?)
    }

    /// The people who are found at a place, its keeper first.
    pub fn people_at(&self, number: u32) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(move |person| person.place == number)
    }

    /// Its secret, and then its adventures.
    pub fn mysteries(&self) -> impl Iterator<Item = &Mystery> {
        [&self.secret].into_iter().chain(self.life.iter().flat_map(|life| &life.adventures))
    }

    /// Everyone who has a stat line, with their place if they have one.
    pub fn groups(&self) -> Vec<(Option<Ref>, &Group)> {
        let people = self.people.iter().map(|person| (Some(Ref::Place(self.hex, person.place)), &person.group));
        let hirelings = self.life.iter().flat_map(|life| &life.hirelings).flat_map(|hireling| &hireling.group);
        let foes = self.mysteries().flat_map(|mystery| &mystery.foes);
        let others = hirelings.chain(foes).chain([&self.rule.watchmen]);
        people.chain(others.map(|group| (Some(Ref::Town(self.hex)), group))).collect()
    }

    pub fn texts(&self) -> Vec<&Text> {
        let Rule { ruler, watch, laws, tax, .. } = &self.rule;
        let mut texts: Vec<&Text> = [&self.about, ruler, watch, tax].into_iter().chain(laws).collect();
        texts.extend(self.places.iter().flat_map(|place| [&place.look, &place.offer, &place.haggling]));
        for Person { look, manner, past, want, secret, ties, .. } in &self.people {
            texts.extend([look, manner, past, want, secret].into_iter().chain(ties.iter().map(|tie| &tie.text)));
        }
        for Mystery { hook, truth, clues, outcome, .. } in self.mysteries() {
            texts.extend([hook, truth, outcome].into_iter().chain(clues.iter().map(|clue| &clue.text)));
        }
        if let Some(life) = &self.life {
            texts.extend([&life.patrons, &life.at_the_gate, &life.in_the_street].into_iter().flatten());
            texts.extend(life.hirelings.iter().map(|hireling| &hireling.about));
        }
        texts
    }
}

impl Adventure {
    /// How the region's roads cross the river in a hex. Where none does, a settlement has a bridge of its own.
    pub fn crossing_in(&self, hex: Hex) -> Crossing {
        let mut crossings = self.region.iter().flat_map(|region| &region.land.crossings);
        crossings.find(|(at, _)| *at == hex).map(|&(_, crossing)| crossing).unwrap_or_default()
    }
}

impl TownLayout {
    /// The middle of a site, if the layout has it.
    pub fn spot(&self, site: PlaceOnMap) -> Option<Point> {
        Some(match site {
            PlaceOnMap::Building(i) => self.buildings.get(i as usize)?.at(),
            PlaceOnMap::Yard(i) => convex::middle(&self.yards.get(i as usize)?.shape),
            PlaceOnMap::Pier(i) => self.piers.get(i as usize).map(|pier| pier.start().lerp(pier.end(), 0.7))?,
            PlaceOnMap::Square => convex::middle(&self.square),
        })
    }

    /// The number of the street that a site is on.
    pub fn street_of(&self, site: PlaceOnMap) -> Option<usize> {
        match site {
            PlaceOnMap::Building(i) => Some(self.buildings.get(i as usize)?.street as usize),
            PlaceOnMap::Yard(i) => Some(self.yards.get(i as usize)?.street as usize),
            PlaceOnMap::Pier(_) | PlaceOnMap::Square => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct God {
    pub name: String,
    pub title: String,
    pub domain: String,
    pub symbol: String,
    /// What its priests can do, after "Priests".
    pub gift: String,
    /// What they may not, after "never".
    pub ban: String,
    /// The themes of the levels whose builders might have worshipped it.
    pub themes: Vec<String>,
}
