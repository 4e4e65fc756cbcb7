//! The chapters of the home town and the other settlements.

mod gods;
mod key;
mod life;
mod trouble;

use super::{Block, Composer, Face, Heading, Lines, Run, days, listed};
use crate::content::english::in_figures;
use crate::model::town::{Commerce, Mystery, Rule, Town, Voyage};
use crate::model::{MapId, Ref, Settlement, Text, text};

impl Composer<'_> {
    pub(super) fn towns(&mut self) {
        let adventure = self.adventure;
        adventure.settlements().iter().zip(&adventure.towns).for_each(|(settlement, town)| self.town(settlement, town));
    }

    fn town(&mut self, settlement: &Settlement, town: &Town) {
        let name = &settlement.name;
        self.blocks.push(Block::Heading(Heading {
            depth: 1,
            text: name.clone(),
            anchor: self.anchor(Ref::Town(town.hex)),
        }));
        self.blocks.push(Block::Map { map: MapId::Town(settlement.id.clone()), caption: format!("Map of {name}") });
        let mut opening = situation(settlement, town);
        opening.push_sentence(town.about.clone());
        self.paragraph(&opening);
        self.affairs(settlement, town);
        self.mystery(town, &town.secret);
        town.life.iter().for_each(|life| self.haggling(life));
        for (number, place) in town.numbered() {
            self.blocks.push(self.place(town, number, place));
        }
        town.life.iter().for_each(|life| self.life(town, life));
    }

    fn affairs(&mut self, settlement: &Settlement, town: &Town) {
        let (Rule { ruler, watch, watchmen, laws, tax }, Commerce { exports, imports, fares }) =
            (&town.rule, &town.commerce);
        let mut all_laws = Text::default();
        laws.iter().for_each(|law| all_laws.push_sentence(law.clone()));
        let imports: Vec<String> = imports.iter().map(|(goods, by)| format!("{goods} (+{by}%)")).collect();
        let trade = format!("Exports {}. Imports {}.", exports.join("; "), imports.join("; "));
        let mut items = vec![
            vec![self.labelled("Ruler", ruler)],
            vec![self.labelled("Watch", watch), self.stat_line(watchmen)],
            vec![self.labelled("Laws (and penalties)", &all_laws)],
            vec![self.labelled("Tax on treasure", tax)],
            vec![self.labelled("Trade", &trade.into())],
        ];
        for fare in fares {
            let Some(journey) = settlement.journeys.iter().find(|journey| journey.to == fare.to) else { continue };
            let Voyage { price, half_days, leaves } = &fare.overland;
            let mut ways =
                format!(" {} miles, {} on foot. A carrier goes {leaves} for {price}.", journey.miles, days(*half_days));
            if let Some(Voyage { price, half_days, leaves }) = &fare.by_boat {
                ways += &format!(" A boat goes {leaves} for {price}, and takes {}.", days(*half_days));
            }
            let to = Run { face: Face::Bold, ..self.link(Ref::Town(fare.to)) };
            items.push(vec![vec![
                Run::new(Face::Bold, "To"),
                Run::new(Face::Plain, " "),
                to,
                Run::new(Face::Plain, format!(":{ways}")),
            ]]);
        }
        self.blocks.push(Block::Bullets { items });
    }

    /// An adventure, or without a hook a secret.
    fn mystery(&mut self, town: &Town, mystery: &Mystery) {
        let is_secret = mystery.hook.is_empty();
        let mut bullets: Vec<Lines> = Vec::new();
        bullets.extend((!is_secret).then(|| vec![self.labelled("Truth", &mystery.truth)]));
        for clue in &mystery.clues {
            let name = town.place(clue.place).map_or("", |place| &place.name);
            let at = text![
                Text::bold(format!("At {name}")),
                " (",
                Ref::Place(town.hex, clue.place),
                "): ",
                clue.text.clone()
            ];
            bullets.push(vec![self.runs(&at)]);
        }
        let outcome = self.labelled(if is_secret { "If it comes out" } else { "Reward" }, &mystery.outcome);
        bullets.push(
            [outcome]
                .into_iter()
                .chain(mystery.foes.iter().map(|group| self.stat_line(group)))
                .chain(crate::book::entry::danger_line(&mystery.foes))
                .collect(),
        );
        let text = format!("{}: {}", if is_secret { "The Secret" } else { "Adventure" }, mystery.title);
        self.blocks.push(Block::Entry {
            heading: Heading { depth: 2, text, anchor: mystery_anchor(town, mystery) },
            opening: self.runs(if is_secret { &mystery.truth } else { &mystery.hook }),
            bullets,
        });
    }
}

fn mystery_anchor(town: &Town, mystery: &Mystery) -> super::Anchor {
    let position = town.mysteries().position(|other| std::ptr::eq(other, mystery));
    super::Anchor(format!("mystery-{}-{}", town.hex, position.unwrap_or(0)))
}

fn situation(settlement: &Settlement, town: &Town) -> Text {
    let defence = town.layout.wall.as_ref().map_or("", |wall| if wall.is_stone { "walled " } else { "palisaded " });
    let waters =
        settlement.river.iter().map(|river| &river.name).chain(settlement.shore.iter().map(|shore| &shore.name));
    let waters: Vec<Text> = waters.map(|name| name.as_str().into()).collect();
    let on = if waters.is_empty() { Text::default() } else { text![", on ", listed(waters)] };
    let what = format!("A {defence}{} of {} people in hex ", settlement.size.name(), in_figures(settlement.population));
    text![what, Ref::Hex(settlement.hex), on, "."]
}
