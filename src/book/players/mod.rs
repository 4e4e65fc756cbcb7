//! The books that the players see. They are built from what is common knowledge, and never cut down from the DM's.

use super::{Block, Book, Composer, Face, Run};
use crate::content::english::{capitalised, in_figures};
use crate::model::region::{Aim, MILES_PER_HEX, Region};
use crate::model::town::{SERVICES, Town};
use crate::model::{Adventure, Feature, MapId, Ref, Settlement, Text, text};

/// It has neither the adventure's title, which may hint at the plot, nor its seed, which would give all of it.
pub fn for_players(adventure: &Adventure) -> Book {
    let (mut composer, town) = (Composer::new(adventure), &adventure.story.town);
    composer.chapter("letter", format!("A Letter from {}", town.name));
    composer.card(Text::default(), &adventure.plot.letter, None);
    composer.heading(2, town.name.clone());
    match adventure.settlements().first().zip(adventure.towns.first()) {
        Some((settlement, home)) => composer.known_town(settlement, home),
        None => composer
            .labelled_bullets(town.services.iter().map(|it| (format!("{} ({})", it.name, it.kind), it.prices.clone()))),
    }
    adventure.region.iter().for_each(|region| composer.known_region(region));
    composer.ready_made();
    let known: Vec<&String> = adventure.ready_made.characters.iter().flat_map(|it| it.named_spells()).collect();
    composer.spells(2, "Appendix: Their Spells", |name| known.contains(&name));
    composer.system_credit();
    composer.convert_measures();
    Book {
        title: format!("A Guide to {}", town.name),
        subtitle: vec![Run::new(Face::Italic, "For the players")],
        cover: adventure.settlements().first().map(|home| MapId::Town(home.id.clone())).into_iter().collect(),
        blocks: composer.blocks,
        ..Book::default()
    }
}

pub fn handouts(adventure: &Adventure, is_one_shot: bool) -> Book {
    let mut composer = Composer { is_one_shot, ..Composer::new(adventure) };
    composer.chapter("handouts", "Handouts");
    composer.paragraph(&"Cut along the dashes. The line above each card is for the DM.".into());
    composer.card("The letter. Hand it over at the start.".into(), &adventure.plot.letter, None);
    adventure.region.iter().for_each(|region| composer.treasure_maps(region));
    for (at, handout) in adventure.plot.clues.iter().filter_map(|clue| Some((clue.at, clue.handout.as_ref()?))) {
        composer.card(text!["A clue, found at ", at, "."], handout, None);
    }
    for (map, hex) in adventure.site_maps.iter().filter_map(|map| Some((map, map.hex?))) {
        for (number, area) in (1..).zip(&map.areas) {
            composer.cards(&area.features, &text![format!("area {number} of "), Ref::Site(hex)]);
        }
    }
    for (area, room) in adventure.levels.iter().flat_map(|level| level.rooms()) {
        composer.cards(&room.features, &area.id.into());
    }
    composer.convert_measures();
    Book { title: "Handouts".to_owned(), blocks: composer.blocks, ..Book::default() }
}

impl Composer<'_> {
    fn spoken(&self, text: &Text) -> Text {
        self.adventure.spoken(text, &self.index).into()
    }

    fn card(&mut self, cue: Text, text: &Text, treasure: Option<crate::geometry::Hex>) {
        if !self.holds_all_of(&cue) {
            return;
        }
        self.blocks.push(Block::Handout { cue: self.runs(&cue), text: self.runs(&self.spoken(text)), treasure });
    }

    /// Only what was written for the players gets a card, and never the key's own words.
    fn cards(&mut self, features: &[Feature], place: &Text) {
        for (feature, handout) in features.iter().filter_map(|it| Some((it, it.handout.as_ref()?))) {
            let cue =
                text![format!("{}, in ", feature.label), place.clone(), ". Hand it over once they have made it out."];
            self.card(cue, handout, None);
        }
    }

    fn treasure_maps(&mut self, region: &Region) {
        for (place, lead) in region.places.iter().flat_map(|place| place.leads.iter().map(move |lead| (place, lead))) {
            let nearest = region.settlements.iter().min_by_key(|town| town.hex.distance(lead.to));
            let (Aim::Cache, Some(town), Some(name)) = (lead.aim, nearest, region.name_at(lead.to)) else { continue };
            let (miles, bearing) = (town.hex.distance(lead.to) * MILES_PER_HEX, town.hex.bearing(lead.to));
            let words = format!("{}: {miles} miles {bearing} of {}.", capitalised(name), town.name);
            let cue =
                text!["A treasure map, found at ", Ref::Site(place.hex), ". It shows hex ", Ref::Hex(lead.to), "."];
            self.card(cue, &words.into(), Some(lead.to));
        }
    }

    fn known_town(&mut self, settlement: &Settlement, town: &Town) {
        let (size, people) = (settlement.size.name(), in_figures(settlement.population));
        self.paragraph(&format!("You start in {}, a {size} of {people} people.", settlement.name).into());
        let mut laws = Text::default();
        town.rule.laws.iter().for_each(|law| laws.push_sentence(law.clone()));
        self.labelled_bullets([
            ("Laws (and penalties)", self.spoken(&laws)),
            ("Tax on treasure", self.spoken(&town.rule.tax)),
        ]);
        let shops =
            town.numbered().filter(|(_, it)| !it.is_hidden && !it.stock.is_empty() && SERVICES.contains(&&*it.kind));
        self.labelled_bullets(shops.map(|(number, place)| {
            let wares: Vec<String> = place.stock.iter().map(|ware| format!("{} {}", ware.name, ware.price)).collect();
            (
                format!("{} ({}, {number} on the map)", capitalised(&place.name), place.label),
                text![wares.join(", "), "."],
            )
        }));

        self.blocks.push(Block::Map { map: MapId::Town(settlement.id.clone()), caption: settlement.name.clone() });
    }

    fn known_region(&mut self, region: &Region) {
        self.heading(1, capitalised(&region.name));
        self.blocks.push(Block::Map { map: MapId::Region, caption: region.name.clone() });
        let Some(home) = region.settlements.first() else { return };
        let is_known = |hex| region.land.tiles[hex].known;
        let towns = region
            .settlements
            .iter()
            .skip(1)
            .filter(|it| is_known(it.hex))
            .map(|it| (&it.name, it.size.name(), it.hex));
        let places = region.places.iter().filter(|it| it.known).map(|it| (&it.name, "landmark", it.hex));
        self.labelled_bullets(towns.chain(places).map(|(name, what, hex)| {
            let (miles, bearing) = (home.hex.distance(hex) * MILES_PER_HEX, home.hex.bearing(hex));
            (capitalised(name), format!("{what}, {miles} miles {bearing}.").into())
        }));
    }
}

#[cfg(test)]
mod tests;
