//! What a column's heading says that it is for.

use super::super::naming::{field_key, key};
use super::Die;

const ROLL: [&str; 12] =
    ["roll", "rolls", "range", "die", "dice", "d", "no", "nr", "dieroll", "diceroll", "rollrange", "dierange"];
const WEIGHT: [&str; 9] =
    ["weight", "weights", "weighting", "odds", "chance", "frequency", "probability", "percent", "wt"];
#[rustfmt::skip]
const WORDS: [&str; 14] = [
    "text", "result", "results", "entry", "entries", "name", "names", "description", "outcome", "value", "effect",
    "item", "encounter", "event",
];

/// Figures that little but a monster has two of.
#[rustfmt::skip]
pub const SIGNS: [Headings; 7] =
    [HIT_DICE, CHALLENGE, ARMOUR, &["hp", "hitpoints"], &["morale", "ml"], &["thac0"], &["attacks", "att", "noofattacks"]];

pub const CHALLENGE: Headings = &["cr", "challenge", "challengerating"];

pub const HIT_DICE: Headings = &["hd", "hitdice", "hitdie"];
pub const ARMOUR: Headings = &["ac", "armourclass", "armorclass", "dac"];

/// A field's name, and then its other headings.
pub type Headings = &'static [&'static str];

pub fn is_figure_heading(heading: &str) -> bool {
    let key = field_key(heading);
    SIGNS[..3].iter().any(|names| names.contains(&key.as_str()))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column {
    Roll,
    /// The top of a range whose foot is in the column before.
    RollTo,
    Weight,
    Needs,
    Words,
    /// Its heading starts with `#`.
    Skipped,
}

pub fn column_for(heading: &str) -> Column {
    let key = key(heading);
    let names_dice = heading.split(|letter: char| !letter.is_alphanumeric() && letter != '%').all(|word| {
        word.is_empty()
            || word.parse::<u32>().is_ok()
            || Die::parse(word).is_some()
            || ROLL.contains(&word.to_lowercase().as_str())
            || word == "a"
    });
    match key.as_str() {
        "" if heading == "#" => Column::Roll,
        "" if heading == "%" => Column::Weight,
        "appearing" | "att" | "attacks" | "at" if heading.starts_with('#') => Column::Words,
        _ if heading.starts_with('#') => Column::Skipped,
        "min" | "from" | "low" => Column::Roll,
        "max" | "to" | "high" => Column::RollTo,
        "needs" => Column::Needs,
        key if ROLL.contains(&key) || names_dice && Die::within(heading).is_some() => Column::Roll,
        key if WEIGHT.contains(&key) => Column::Weight,
        _ => Column::Words,
    }
}

pub fn is_text_heading(cell: &str) -> bool {
    WORDS.contains(&key(cell).as_str())
}

pub fn is_heading(cell: &str) -> bool {
    cell.len() < 40
        && (matches!(column_for(cell), Column::Roll | Column::Weight)
            || is_text_heading(cell)
            || is_figure_heading(cell))
}
