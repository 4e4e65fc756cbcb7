//! Dice notation: `3`, `d6`, `2d4+1`, `1d6x100`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::seed::Stream;

const MOST_DICE: u32 = 10_000;
const LARGEST_FIGURE: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String", into = "String")]
pub struct Dice {
    pub count: u32,
    pub sides: u32,
    pub plus: i32,
    pub times: u32,
}

impl Dice {
    pub const fn new(count: u32, sides: u32, plus: i32) -> Self {
        Self { count, sides, plus, times: 1 }
    }

    /// Never below zero.
    pub fn roll(&self, rng: &mut Stream) -> u32 {
        let rolled: i64 = (0..self.count).map(|_| i64::from(rng.range(1, self.sides as i32))).sum();
        ((rolled + i64::from(self.plus)) * i64::from(self.times)).clamp(0, u32::MAX.into()) as u32
    }

    pub fn mean(&self) -> f64 {
        (f64::from(self.count) * f64::from(self.sides + 1) / 2.0 + f64::from(self.plus)) * f64::from(self.times)
    }
}

impl FromStr for Dice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let fault = || format!("`{text}` is not dice; write them like 2d6+1, with at most {MOST_DICE} dice");
        let figure = |digits: &str| digits.trim().parse().ok().filter(|n| *n <= LARGEST_FIGURE).ok_or_else(fault);
        let lower = text.trim().to_lowercase();
        let (sum, times) = lower.split_once('x').unwrap_or((&lower, "1"));
        let times = figure(times)?;
        let Some((count, rest)) = sum.split_once('d') else {
            return Ok(Self { count: 0, sides: 1, plus: figure(sum)? as i32, times });
        };
        let count = if count.is_empty() { 1 } else { figure(count)? };
        let (sides, plus) = match (rest.split_once('+'), rest.split_once('-')) {
            (Some((sides, plus)), _) => (figure(sides)?, figure(plus)? as i32),
            (_, Some((sides, minus))) => (figure(sides)?, -(figure(minus)? as i32)),
            _ => (figure(rest)?, 0),
        };
        if count > MOST_DICE || sides == 0 {
            return Err(fault());
        }
        Ok(Self { count, sides, plus, times })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.count, self.plus) {
            (0, plus @ 0..) => write!(f, "{plus}")?,
            (count, 0) => write!(f, "{count}d{}", self.sides)?,
            (count, plus) => write!(f, "{count}d{}{plus:+}", self.sides)?,
        }
        if self.times == 1 { Ok(()) } else { write!(f, "x{}", self.times) }
    }
}

impl TryFrom<String> for Dice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Dice> for String {
    fn from(dice: Dice) -> Self {
        dice.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notation_reads_back() {
        assert_eq!("0d6-1".parse::<Dice>().unwrap().to_string(), "0d6-1");
        for text in ["3", "1d6", "2d4+1", "1d8-1", "1d6x100"] {
            assert_eq!(text.parse::<Dice>().unwrap().to_string(), text);
        }
        assert_eq!(" D6 ".parse(), Ok(Dice::new(1, 6, 0)));
        for text in ["", "d", "1d0", "10001d6", "two", "1d6+"] {
            assert!(text.parse::<Dice>().is_err(), "{text}");
        }
    }

    #[test]
    fn rolls_cover_their_range() {
        let mut rng = Stream::from_number(1);
        let rolls: std::collections::BTreeSet<u32> = (0..500).map(|_| Dice::new(2, 4, 1).roll(&mut rng)).collect();
        assert_eq!(Vec::from_iter(rolls), [3, 4, 5, 6, 7, 8, 9]);
    }
}
