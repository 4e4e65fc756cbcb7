//! Names and describes the keyed places, and stocks the shops.

use super::Clerk;
use crate::content::town::{Listing, TradeRow};
use crate::content::{Prose, ServiceRow, card_for};
use crate::generate::prose::WritingScope;
use crate::model::town::{God, Ware};

/// For each kind of place that text can point at, the placeholders for it and for its keeper.
pub const LANDMARKS: [(&str, &str, Option<&str>); 8] = [
    ("tavern", "tavern", Some("host")),
    ("temple", "temple", Some("priest")),
    ("seat", "seat", Some("ruler")),
    ("smithy", "smithy", Some("smith")),
    ("trader", "store", Some("trader")),
    ("watch", "watch", Some("captain")),
    ("market", "market", None),
    ("graveyard", "graveyard", None),
];
const NAME_TRIES: u32 = 12;
/// A merchant asks 1d4 times this much over the market price.
const OVERCHARGE_STEP: u32 = 25;

impl<'a, 'c> Clerk<'a, 'c> {
    pub(super) fn name_places(&mut self) {
        for i in 0..self.places.len() {
            let row = self.trades[i];
            self.places[i].god = row.holy.then(|| self.choose_god()).flatten().map(|god| god.name.clone());
            let scope = self.place_scope(i);
            let Some(prose) = row.name.as_ref().or(self.service(row).map(|service| &service.name)) else { continue };
            self.places[i].name = self.unique_name(prose, &scope);
        }
        for (kind, place, keeper) in LANDMARKS {
            let Some(number) = self.find(kind) else { continue };
            let words = self.cited_place(number);
            self.scope.set(place, words);
            if let Some((placeholder, keeper)) = keeper.zip(self.keeper_of(number)) {
                let words = self.cited_person(keeper);
                self.scope.set(placeholder, words);
            }
        }
        if let Some(god) = self.find("temple").and_then(|number| self.god_of(number as usize - 1)) {
            self.scope.set("patron", &god.name);
            self.scope.set("symbol", &god.symbol);
        }
    }

    fn unique_name(&mut self, prose: &'c Prose, scope: &WritingScope<'c>) -> String {
        let mut name = String::new();
        for _ in 0..NAME_TRIES {
            name = self.writer.say(prose, &mut scope.clone()).words();
            name = name.strip_prefix("The ").map_or(name.clone(), |rest| format!("the {rest}"));
            if self.places.iter().all(|place| place.name != name) && self.writer.deck.claim_name(&name) {
                return name;
            }
        }
        name = format!("{name} at {}", self.settlement.name);
        self.writer.deck.claim_name(&name);
        name
    }

    fn choose_god(&mut self) -> Option<&'a God> {
        let is_free = |god: &God| self.places.iter().all(|place| place.god.as_ref() != Some(&god.name));
        let fits = |god: &&God| {
            let row = self.tables.god.iter().find(|row| row.domain == god.domain);
            is_free(god) && row.is_none_or(|row| !row.shunned && row.needs.hold(self.scope.context))
        };
        let gods: Vec<_> =
            self.adventure.story.pantheon.iter().filter(fits).map(|god| (god, !card_for(&god.name), 1)).collect();
        self.writer.deck.draw(&mut self.writer.rng, gods)
    }

    fn god_of(&self, place: usize) -> Option<&'a God> {
        self.adventure.story.pantheon.iter().find(|god| Some(&god.name) == self.places[place].god.as_ref())
    }

    fn service(&self, row: &TradeRow) -> Option<&'c ServiceRow> {
        self.writer.content.services.iter().find(|service| service.kind == row.kind)
    }

    fn place_scope(&self, place: usize) -> WritingScope<'c> {
        let mut scope = self.keeper_of(place as u32 + 1).map_or(self.scope.clone(), |keeper| self.person_scope(keeper));
        scope.set("street", &self.layout.streets[self.layout.street_of(self.places[place].site).unwrap_or(0)].name);
        if let Some(god) = self.god_of(place) {
            scope.set("patron", &god.name);
            scope.set("symbol", &god.symbol);
        }
        scope
    }

    pub(super) fn describe_places(&mut self) {
        for i in 0..self.places.len() {
            let (row, scope) = (self.trades[i], &mut self.place_scope(i));
            self.places[i].look = self.writer.say(&row.look, scope).capitalised();
            // A service's offers take the dungeon to be close by.
            let service = self.service(row).filter(|_| self.is_home);
            if let Some(offer) = service.map(|service| &service.offer).or(row.offer.as_ref()) {
                self.places[i].offer = self.writer.say(offer, scope).capitalised();
            }
            self.places[i].stock = self.stock(row);
            if !row.firm && !row.stock.is_empty() {
                self.places[i].overcharge = OVERCHARGE_STEP * self.writer.rng.range(1, 4) as u32;
                self.places[i].haggling = self.line("haggling", scope).capitalised();
            }
        }
    }

    fn stock(&self, row: &TradeRow) -> Vec<Ware> {
        let listed = row.stock.iter().flat_map(|(goods, wares)| wares.iter().map(move |ware| (goods, ware)));
        let mut stock: Vec<Ware> =
            listed.map(|(goods, ware)| self.ware(ware.name.clone(), ware.price, Some(goods))).collect();
        if row.kind == "temple" {
            let rites = self.system.rites.iter().chain(self.system.high_rites.iter().filter(|_| self.is_home));
            stock.extend(rites.map(|Listing { name, price }| Ware {
                name: name.clone(),
                price: *price,
                is_imported: false,
            }));
        }
        stock
    }
}
