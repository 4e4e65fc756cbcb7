//! The dice at the head of a table, and the ranges beneath them.

use crate::dice::Dice;

/// Limits on the dice of a table, whose every total is worked out.
const MOST_DICE: u32 = 20;
const MOST_SIDES: u32 = 100;
const HIGHEST_ROLL: u32 = 100_000;
const DASHES: [char; 7] = ['-', '–', '—', '‒', '‑', '−', '‐'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Die {
    Sum(Dice),
    /// `d66` or `d666`: a six-sided die for each of this many figures.
    Figures(u32),
}

impl Die {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(' ', "").replace("d%", "d100").replace("d00", "d100");
        let dice: Dice = text.parse().ok()?;
        let is_plain = dice.count == 1 || dice.count <= MOST_DICE && dice.sides <= MOST_SIDES;
        let is_in_range =
            dice.count as i32 + dice.plus >= 0 && dice.sides.max(dice.plus.unsigned_abs()) <= HIGHEST_ROLL;
        (dice.count > 0 && dice.times == 1 && is_plain && is_in_range).then_some(Self::Sum(dice))
    }

    /// The dice that a heading or title names.
    pub fn within(text: &str) -> Option<Self> {
        let mut words = text.split(|letter: char| !letter.is_alphanumeric() && !"%+-".contains(letter));
        Self::parse(text).or_else(|| words.find_map(Self::parse))
    }

    /// As a table with these ends reads it: `d66` may run from 11, and `d100` or `d10` from 0.
    pub fn read_as(self, low: u32, high: u32) -> Self {
        match self {
            Self::Sum(Dice { count: 1, sides: 66, plus: 0, .. }) if low >= 11 => Self::Figures(2),
            Self::Sum(Dice { count: 1, sides: 666, plus: 0, .. }) if low >= 111 => Self::Figures(3),
            Self::Sum(Dice { count: 1, sides, plus: 0, .. }) if low == 0 && high + 1 == sides => {
                Self::Sum(Dice::new(1, sides, -1))
            }
            other => other,
        }
    }

    pub fn ends(self) -> (u32, u32) {
        match self {
            Self::Sum(dice) => (
                dice.count.saturating_add_signed(dice.plus),
                (dice.count * dice.sides).saturating_add_signed(dice.plus),
            ),
            Self::Figures(figures) => (10u32.pow(figures) / 9, 10u32.pow(figures) / 9 * 6),
        }
    }

    /// Each roll that can come up, from the lowest, and in how many ways.
    pub fn faces(self) -> Vec<(u32, f64)> {
        let (low, high) = self.ends();
        let Self::Sum(dice) = self else {
            let can_come_up = |roll: &u32| roll.to_string().chars().all(|figure| ('1'..='6').contains(&figure));
            return (low..=high).filter(can_come_up).map(|roll| (roll, 1.0)).collect();
        };
        let sides = dice.sides as usize;
        let with_another = |ways: Vec<f64>, _| {
            let onto = |total: usize| ways[(total + 1).saturating_sub(sides)..ways.len().min(total + 1)].iter().sum();
            (0..ways.len() + sides - 1).map(onto).collect()
        };
        (low..).zip((0..dice.count).fold(vec![1.0], with_another)).collect()
    }
}

impl std::fmt::Display for Die {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Sum(dice) => dice.fmt(f),
            Self::Figures(figures) => write!(f, "d{}", "6".repeat(*figures as usize)),
        }
    }
}

/// A range as it is typed. A `00` is still 0 here.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RollRange {
    pub low: u32,
    pub high: u32,
    /// `3 or less` and `11+`.
    pub is_open_below: bool,
    pub is_open_above: bool,
}

impl RollRange {
    pub fn parse(text: &str) -> Option<Self> {
        if text.len() > 40 {
            return None;
        }
        // A spreadsheet is kept from making a date by a leading apostrophe, or by ="1-3".
        let lower = text.to_lowercase();
        let text = lower.trim_start_matches(['\'', '=']).trim_matches('"').trim().trim_end_matches(['.', ')', ':']);
        let number = |figures: &str| {
            let figures = figures.trim().trim_end_matches(".0");
            figures.parse().ok().filter(|&number| number <= HIGHEST_ROLL && !figures.starts_with('+'))
        };
        let closed = |low, high| Self { low, high, is_open_below: false, is_open_above: false };
        let before = |endings: &[&str]| endings.iter().find_map(|ending| number(text.strip_suffix(ending)?));
        if let Some(low) = before(&["+", "or more", "or higher"]) {
            return Some(Self { is_open_above: true, ..closed(low, low) });
        }
        if let Some(high) = before(&["or less", "or lower"]) {
            return Some(Self { is_open_below: true, ..closed(high, high) });
        }
        if text.contains(',') {
            let rolls: Vec<u32> = text.split(',').map(number).collect::<Option<_>>()?;
            return rolls
                .windows(2)
                .all(|pair| pair[0] + 1 == pair[1])
                .then(|| closed(rolls[0], rolls[rolls.len() - 1]));
        }
        let (low, high) =
            text.split_once(DASHES).or(text.split_once("to")).or(text.split_once("..")).unwrap_or((text, text));
        Some(closed(number(low)?, number(high.strip_prefix('-').unwrap_or(high))?))
    }
}

/// Such as `3-Jan`, `Jan-03`, `03. Mai`, `1/3/2025` or `2025-01-03`.
pub fn is_date(text: &str) -> bool {
    #[rustfmt::skip]
    const MONTHS: [&str; 26] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
        "mär", "mrz", "mai", "okt", "dez", "fév", "avr", "jui", "aoû", "déc", "ene", "abr", "ago", "dic",
    ];
    if text.contains(['(', '[', '+', '*']) || text.contains(" / ") {
        return false;
    }
    let lower = text.to_lowercase();
    let parts: Vec<&str> =
        lower.split(|letter: char| !letter.is_alphanumeric()).filter(|part| !part.is_empty()).collect();
    let numbers = parts.iter().filter(|part| part.parse::<u16>().is_ok()).count();
    let months =
        parts.iter().filter(|part| part.len() <= 9 && MONTHS.iter().any(|month| part.starts_with(month))).count();
    let has_year = parts.iter().any(|part| part.len() == 4)
        || !lower.contains('-') && parts.get(2).is_some_and(|year| year.len() == 2);
    numbers + months == parts.len()
        && if months == 0 {
            (numbers == 3 || numbers > 3 && lower.contains(':')) && has_year
        } else {
            months == 1 && numbers > 0
        }
}
