//! Draws without replacement across a whole adventure.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::content::{Line, Template};
use crate::model::Hand;
use crate::seed::Stream;

#[derive(Default)]
pub struct Deck {
    uses: FxHashMap<u32, u32>,
    names: BTreeSet<String>,
    /// What the part being written has drawn.
    hand: Hand,
}

impl Deck {
    /// The deck less what other parts hold.
    pub fn without<'a>(hands: impl IntoIterator<Item = &'a Hand>) -> Self {
        let mut deck = Self::default();
        for hand in hands {
            hand.cards.iter().for_each(|&card| *deck.uses.entry(card).or_default() += 1);
            deck.names.extend(hand.names.iter().cloned());
        }
        deck
    }

    pub fn uses(&self, card: u32) -> u32 {
        self.uses.get(&card).copied().unwrap_or(0)
    }

    pub fn spend(&mut self, card: u32) {
        *self.uses.entry(card).or_default() += 1;
        self.hand.cards.push(card);
    }

    /// One of the least used of `(item, card, weight)`, left in the deck.
    pub fn peek<T: Clone>(
        &self,
        rng: &mut Stream,
        options: impl IntoIterator<Item = (T, u32, u32)>,
    ) -> Option<(T, u32)> {
        let mut fewest = u32::MAX;
        let options = options.into_iter();
        let mut freshest = Vec::with_capacity(options.size_hint().1.unwrap_or(0));
        for (item, card, weight) in options.filter(|option| option.2 > 0) {
            let uses = self.uses(card);
            if uses < fewest {
                fewest = uses;
                freshest.clear();
            }
            if uses == fewest {
                freshest.push(((item, card), weight));
            }
        }
        rng.weighted_of(&freshest, |(_, weight)| *weight).map(|(drawn, _)| drawn.clone())
    }

    pub fn draw<T: Clone>(&mut self, rng: &mut Stream, options: impl IntoIterator<Item = (T, u32, u32)>) -> Option<T> {
        let (item, card) = self.peek(rng, options)?;
        self.spend(card);
        Some(item)
    }

    /// A row of a text table, which the deck holds as many times as its weight.
    pub fn draw_line<'l>(&mut self, rng: &mut Stream, lines: impl Iterator<Item = &'l Line>) -> Option<&'l Template> {
        let (mut round, mut left) = (u32::MAX, Vec::with_capacity(lines.size_hint().1.unwrap_or(0)));
        for line in lines.filter(|line| line.weight > 0) {
            let uses = self.uses(line.text.card);
            // Most rows are unused, and dividing is slow.
            let (rounds, spent) = if uses < line.weight { (0, uses) } else { (uses / line.weight, uses % line.weight) };
            if rounds < round {
                round = rounds;
                left.clear();
            }
            left.extend((rounds == round).then(|| (line, line.needs.weight().saturating_mul(line.weight - spent))));
        }
        let (line, _) = *rng.weighted_of(&left, |(_, weight)| *weight)?;
        self.spend(line.text.card);
        Some(&line.text)
    }

    /// False if the adventure has the name already.
    pub fn claim_name(&mut self, name: &str) -> bool {
        let is_new = self.names.insert(name.to_owned());
        self.hand.names.extend(is_new.then(|| name.to_owned()));
        is_new
    }

    /// Ends a part, and returns what it drew.
    pub fn take_hand(&mut self) -> Hand {
        std::mem::take(&mut self.hand)
    }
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
}
