//! Draws from a long table without reading all of it.

use crate::seed::Stream;

/// The running total of its rows' weights.
#[derive(Debug)]
pub struct Odds(Vec<u64>);

impl Odds {
    pub fn of(weights: impl Iterator<Item = u32>) -> Self {
        let mut total = 0;
        Self(Vec::from_iter(weights.map(|weight| {
            total += u64::from(weight);
            total
        })))
    }

    /// Rolls until a row `will_do`, which makes each that would as likely as its weight.
    /// It gives up once reading the table through would have been as quick.
    pub fn roll_for(&self, rng: &mut Stream, mut will_do: impl FnMut(usize, &mut Stream) -> bool) -> Option<usize> {
        let total = self.0.last().copied().filter(|&total| total > 0)?;
        (0..self.0.len() / 4).find_map(|_| {
            let roll = rng.below(total);
            Some(self.0.partition_point(|&sum| sum <= roll)).filter(|&row| will_do(row, rng))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rows_that_will_do_share_the_rolls_by_weight() {
        let (odds, rng) = (Odds::of((0..200).map(|row| row % 4)), &mut Stream::from_number(1));
        let mut counts = [0u32; 4];
        (0..4000).for_each(|_| counts[odds.roll_for(rng, |row, _| row % 4 != 2).unwrap() % 4] += 1);
        assert!(counts[0] + counts[2] == 0 && counts[1].abs_diff(1000) < 80, "{counts:?}");
        assert_eq!(odds.roll_for(rng, |_, _| false), None);
    }
}
