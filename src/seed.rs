//! A seed is a tree: every part of an adventure draws from a stream of its own, named by a path.

use std::fmt::Display;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sha2::{Digest, Sha256};

#[derive(Clone, Copy, Debug)]
pub struct Seed([u8; 32]);

impl Seed {
    pub fn new(text: &str) -> Self {
        Self(Sha256::digest(text).into())
    }

    pub fn child(&self, path: impl Display) -> Self {
        Self(Sha256::new().chain_update(self.0).chain_update(path.to_string()).finalize().into())
    }

    pub fn stream(&self, path: impl Display) -> Stream {
        let bytes = self.child(path).0;
        Stream(Pcg64Mcg::from_seed(std::array::from_fn(|i| bytes[i])))
    }
}

/// Random draws that are the same on every platform: none of them samples a `usize`.
#[derive(Clone, Debug)]
pub struct Stream(Pcg64Mcg);

impl Stream {
    pub fn from_number(number: u32) -> Self {
        Self(Pcg64Mcg::seed_from_u64(number.into()))
    }

    pub fn number(&mut self) -> u32 {
        self.0.random()
    }

    /// From `low` to `high`, both included.
    pub fn range(&mut self, low: i32, high: i32) -> i32 {
        self.0.random_range(low..=high.max(low))
    }

    pub fn real(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.random::<f64>()
    }

    pub fn percent(&mut self, chance: u32) -> bool {
        self.0.random_range(0..100) < chance
    }

    pub fn index(&mut self, len: usize) -> usize {
        self.0.random_range(0..len as u32) as usize
    }

    pub fn below(&mut self, end: u64) -> u64 {
        self.0.random_range(0..end)
    }

    /// Panics on an empty slice; use `choose` where one is possible.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.index(items.len())]
    }

    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| self.pick(items))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        self.shuffle(&mut items);
        items
    }

    /// One item, each as likely as its weight. `None` if nothing has any weight.
    pub fn weighted<T>(&mut self, items: impl IntoIterator<Item = (T, u32)>) -> Option<T> {
        let mut lottery = Lottery::default();
        items.into_iter().for_each(|(item, weight)| lottery.offer(item, weight, self));
        lottery.winner
    }

    /// The same with one draw in all, for weights that cost nothing to read twice.
    pub fn weighted_of<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> u32) -> Option<&'a T> {
        let total: u64 = items.iter().map(|item| u64::from(weight(item))).sum();
        let mut left = (total > 0).then(|| self.below(total))?;
        items.iter().find(|item| left.checked_sub(weight(item).into()).map(|rest| left = rest).is_none())
    }

    /// `count` results that follow the weights as closely as whole numbers allow, in the table's order.
    /// The odds of each are those of a roll, but one level cannot be all traps.
    pub fn deal<T: Clone>(&mut self, table: &[(T, u32)], count: usize) -> Vec<T> {
        let total: u64 = table.iter().map(|(_, weight)| u64::from(*weight)).sum();
        let offset = self.below(total);
        let mut dealt = Vec::with_capacity(count);
        let mut running = 0;
        for (item, weight) in table {
            running += u64::from(*weight);
            dealt.resize(((running * count as u64 + offset) / total) as usize, item.clone());
        }
        dealt
    }
}

/// Picks one of the items that go by, each as likely as its weight, with a draw only when the lead changes.
pub struct Lottery<T> {
    pub winner: Option<T>,
    total: u64,
    /// The total past which the winner gives way. It lasts from a total of `w` to one of `t` with a chance of `w / t`.
    lasts_until: u64,
}

impl<T> Default for Lottery<T> {
    fn default() -> Self {
        Self { winner: None, total: 0, lasts_until: 0 }
    }
}

impl<T> Lottery<T> {
    #[inline]
    pub fn offer(&mut self, item: T, weight: u32, rng: &mut Stream) {
        self.total += u64::from(weight);
        if self.total > self.lasts_until {
            (self.winner, self.lasts_until) = (Some(item), (self.total as f64 / rng.real(1.0, 0.0)) as u64);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_names_one_stream() {
        let seed = Seed::new("owlbear");
        assert_eq!(seed.stream("a").number(), Seed::new("owlbear").stream("a").number());
        assert_ne!(seed.stream("a").number(), seed.stream("b").number());
        assert_ne!(seed.child("a").stream("b").number(), seed.stream("ab").number());
    }

    #[test]
    fn each_item_comes_up_as_often_as_its_weight_says() {
        let (rng, weights, mut counts) = (&mut Stream::from_number(1), [0, 5, 1, 0, 12, 1, 1, 0], [0u32; 8]);
        (0..20_000).for_each(|_| counts[rng.weighted(weights.into_iter().enumerate()).unwrap()] += 1);
        let is_near = |(count, weight): (u32, u32)| count.abs_diff(1000 * weight) <= 100 * weight.min(2);
        assert!(counts.into_iter().zip(weights).all(is_near), "{counts:?}");
        assert_eq!(rng.weighted([('a', 0)]), None);
    }

    #[test]
    fn a_deal_rounds_each_share_up_or_down() {
        for number in 0..50 {
            let dealt = Stream::from_number(number).deal(&[('a', 2), ('b', 1), ('c', 3)], 20);
            let count = |letter| dealt.iter().filter(|&&dealt| dealt == letter).count();
            assert_eq!(dealt.len(), 20);
            assert!((6..=7).contains(&count('a')) && (3..=4).contains(&count('b')) && count('c') == 10);
        }
    }
}
