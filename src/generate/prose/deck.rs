//! Draws without replacement across a whole adventure.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::content::{Line, Template};
use crate::model::Hand;
use crate::seed::{Lottery, Stream};

#[derive(Default)]
pub struct Deck {
    uses: FxHashMap<u32, Uses>,
    names: BTreeSet<String>,
    /// What the part being written has drawn.
    hand: Hand,
}

/// How often a card has been drawn. One that comes twice in a part is noticed sooner than one that was seen in another.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Uses {
    in_part: u32,
    in_all: u32,
}

impl Deck {
    /// The deck less what other parts hold.
    pub fn without<'a>(hands: impl IntoIterator<Item = &'a Hand>) -> Self {
        let mut deck = Self::default();
        for hand in hands {
            hand.cards.iter().for_each(|&card| deck.uses.entry(card).or_default().in_all += 1);
            deck.names.extend(hand.names.iter().cloned());
        }
        deck
    }

    pub fn uses(&self, card: u32) -> u32 {
        self.record(card).in_all
    }

    fn record(&self, card: u32) -> Uses {
        self.uses.get(&card).copied().unwrap_or_default()
    }

    pub fn spend(&mut self, card: u32) {
        let uses = self.uses.entry(card).or_default();
        *uses = Uses { in_part: uses.in_part + 1, in_all: uses.in_all + 1 };
        self.hand.cards.push(card);
    }

    /// One of the least used of `(item, card, weight)`, left in the deck.
    pub fn peek<T>(&self, rng: &mut Stream, options: impl IntoIterator<Item = (T, u32, u32)>) -> Option<(T, u32)> {
        let options = options.into_iter().filter(|option| option.2 > 0);
        one_of_the_least(rng, options.map(|(item, card, weight)| (self.record(card), (item, card), weight)))
    }

    pub fn draw<T>(&mut self, rng: &mut Stream, options: impl IntoIterator<Item = (T, u32, u32)>) -> Option<T> {
        let (item, card) = self.peek(rng, options)?;
        self.spend(card);
        Some(item)
    }

    /// A row of a text table, which the deck holds as many times as its weight.
    pub fn draw_line<'l>(&mut self, rng: &mut Stream, lines: impl Iterator<Item = &'l Line>) -> Option<&'l Template> {
        let left = lines.filter(|line| line.weight > 0).map(|line| {
            let Uses { in_part, in_all } = self.record(line.text.card);
            let rounds = Uses { in_part: in_part / line.weight, in_all: in_all / line.weight };
            (rounds, &line.text, line.needs.weight().saturating_mul(line.weight - in_all % line.weight))
        });
        one_of_the_least(rng, left).inspect(|text| self.spend(text.card))
    }

    /// Whether one of a row's cards, taken at random, has never been drawn.
    pub fn still_holds(&self, line: &Line, rng: &mut Stream) -> bool {
        rng.below(line.weight.into()) >= self.uses(line.text.card).into()
    }

    /// Whether anyone has this person's first name.
    pub fn has_namesake(&self, name: &str) -> bool {
        let Some(first) = name.find(' ').map(|space| &name[..=space]) else { return false };
        self.names.range(first.to_owned()..).next().is_some_and(|other| other.starts_with(first))
    }

    /// False if the adventure has the name already.
    pub fn claim_name(&mut self, name: &str) -> bool {
        let is_new = self.names.insert(name.to_owned());
        self.hand.names.extend(is_new.then(|| name.to_owned()));
        is_new
    }

    /// Ends a part, and returns what it drew.
    pub fn take_hand(&mut self) -> Hand {
        self.hand.cards.iter().for_each(|&card| self.uses.entry(card).or_default().in_part = 0);
        std::mem::take(&mut self.hand)
    }
}

/// The deck, with one stage's own stream.
pub struct Dealer<'d> {
    pub deck: &'d mut Deck,
    pub rng: Stream,
}

impl Dealer<'_> {
    pub fn peek<T>(&mut self, options: impl IntoIterator<Item = (T, u32, u32)>) -> Option<(T, u32)> {
        self.deck.peek(&mut self.rng, options)
    }

    pub fn draw<T>(&mut self, options: impl IntoIterator<Item = (T, u32, u32)>) -> Option<T> {
        self.deck.draw(&mut self.rng, options)
    }
}

/// Of `(uses, item, weight)`.
fn one_of_the_least<T>(rng: &mut Stream, options: impl Iterator<Item = (Uses, T, u32)>) -> Option<T> {
    let (mut least, mut lottery) = (Uses { in_part: u32::MAX, in_all: u32::MAX }, Lottery::default());
    options.for_each(|(uses, item, weight)| {
        if uses < least {
            (least, lottery) = (uses, Lottery::default());
        }
        lottery.offer(item, if uses == least { weight } else { 0 }, rng);
    });
    lottery.winner
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_comes_twice_until_all_have_come() {
        let mut deck = Deck::without([&Hand { cards: vec![0], names: Vec::new() }]);
        let mut rng = Stream::from_number(3);
        let mut drawn: Vec<u32> =
            (0..9).filter_map(|_| deck.draw(&mut rng, (0..5).map(|card| (card, card, 1)))).collect();
        drawn[..4].sort();
        drawn[4..].sort();
        assert_eq!(drawn, [1, 2, 3, 4, 0, 1, 2, 3, 4]);
    }

    #[test]
    fn a_part_repeats_what_others_have_had_before_it_repeats_itself() {
        let (mut deck, rng) = (Deck::default(), &mut Stream::from_number(3));
        [1, 1, 1, 2, 2].into_iter().for_each(|card| deck.spend(card));
        deck.take_hand();
        let drawn = [(); 4].map(|()| deck.draw(rng, (0..3).map(|card| (card, card, 1))).unwrap());
        assert_eq!(drawn, [0, 2, 1, 0]);
    }
}
