//! A keyed place: what the party notices, who is there, and what can be had.

use super::mystery_anchor;
use super::trouble::about;
use crate::book::{Block, Composer, Face, Heading, Lines, Run};
use crate::content::english::{capitalised, list_joint};
use crate::model::town::{Person, PlaceOnMap, Town, TownPlace, Ware};
use crate::model::{Ref, Text, text};

impl Composer<'_> {
    pub(super) fn place(&self, town: &Town, number: u32, place: &TownPlace) -> Block {
        let (layout, at) = (&town.layout, Ref::Place(town.hex, number));
        let street =
            layout.street_of(place.site).and_then(|street| layout.streets.get(street)).map(|street| &street.name);
        let quarter = layout.spot(place.site).and_then(|spot| layout.quarter_at(spot)).map(|quarter| &quarter.name);
        let mut address = vec![capitalised(&place.label)];
        address.extend(street.into_iter().chain(quarter).cloned());
        let storeys = match place.site {
            PlaceOnMap::Building(i) if layout.buildings[i as usize].storeys > 1 => {
                format!(" {} storeys.", layout.buildings[i as usize].storeys)
            }
            _ => String::new(),
        };
        let hidden = if place.is_hidden { " Not on the players' map." } else { "" };
        let opening =
            [Run::new(Face::Italic, format!("{}.{storeys}{hidden}", address.join(", "))), Run::new(Face::Plain, " ")];

        let mut bullets: Vec<Lines> = town.people_at(number).map(|person| self.person(person)).collect();
        let god = self.adventure.story.pantheon.iter().find(|god| place.god.as_ref() == Some(&god.name));
        bullets.extend(god.map(|god| {
            let creed = format!("{}. Priests {}. They never {}.", god.domain, god.gift, god.ban);
            vec![self.labelled(&format!("{} {}", god.name, god.title), &creed.into())]
        }));
        bullets.extend((!place.offer.is_empty()).then(|| vec![self.labelled("For the party", &place.offer)]));
        // The home town's tavern has a whole menu.
        if !place.stock.is_empty() && (town.life.is_none() || town.tavern() != Some(place)) {
            let mut prices = price_list(&place.stock);
            if place.overcharge > 0 {
                prices.push_sentence(text![
                    Text::bold(format!("Asks {}% more.", place.overcharge)),
                    " ",
                    place.haggling.clone()
                ]);
            }
            bullets.push(vec![self.labelled("Prices", &prices)]);
        }
        bullets.extend(self.clues_at(town, number));
        Block::Entry {
            heading: Heading {
                depth: 2,
                text: format!("{} {}", self.index.label(at), capitalised(&place.name)),
                anchor: self.anchor(at),
            },
            opening: opening.into_iter().chain(self.runs(&place.look)).collect(),
            bullets,
        }
    }

    fn person(&self, person: &Person) -> Lines {
        let Person { name, role, age, look, manner, past, want, secret, ties, group, .. } = person;
        let part = self.adventure.plot.townsperson(name).map(|it| format!("the {}; ", it.part)).unwrap_or_default();
        let ties = ties.iter().map(|tie| tie.text.clone()).collect();
        let about = about(&format!("{part}{role}"), *age, [look, manner, past, want, secret], ties);
        vec![self.labelled(name, &about), vec![self.stats(group)]]
    }

    /// Links to the mysteries that have a clue here.
    fn clues_at(&self, town: &Town, number: u32) -> Option<Lines> {
        let found: Vec<_> = town.mysteries().filter(|it| it.clues.iter().any(|clue| clue.place == number)).collect();
        let mut runs = self.labelled("Clues to", &Text::default());
        for (i, mystery) in found.iter().enumerate() {
            runs.extend((i > 0).then(|| Run::new(Face::Plain, list_joint(i, found.len()))));
            runs.push(Run { link: Some(mystery_anchor(town, mystery)), ..Run::new(Face::Plain, &mystery.title) });
        }
        runs.push(Run::new(Face::Plain, "."));
        (!found.is_empty()).then(|| vec![runs])
    }
}

pub fn priced(ware: &Ware) -> String {
    format!("{}{}", ware.price, if ware.is_imported { "†" } else { "" })
}

fn price_list(stock: &[Ware]) -> Text {
    let wares: Vec<String> = stock.iter().map(|ware| format!("{} {}", ware.name, priced(ware))).collect();
    format!("{}.", wares.join(", ")).into()
}
