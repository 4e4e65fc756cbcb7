//! Keeps dormitories out of cupboards.

use crate::content::{QuietRow, TextPiece};
use crate::model::Area;

/// The last words of the names of rooms that could be a closet, and of those that need more than `CRAMPED` cells.
#[rustfmt::skip]
const SNUG: [&str; 14] = [
    "Store", "Closet", "Cupboard", "Nook", "Niche", "Cell", "Corner", "Hole", "Post", "Pantry", "Press", "Shelf", "Hatch",
    "Window",
];
#[rustfmt::skip]
const WIDE: [&str; 18] = [
    "Hall", "Gallery", "Dormitory", "Ward", "Quarters", "Refectory", "Mess", "School", "Floor", "Court", "Walk", "Ring",
    "Run", "Garden", "Cloister", "Stalls", "Pens", "Lanes",
];
const CRAMPED: usize = 6;

/// Those of the rows that best suit a room of its size.
pub fn suited<'c>(mut rows: Vec<&'c QuietRow>, area: &Area) -> Vec<&'c QuietRow> {
    let misfit = |row: &QuietRow| {
        let ends_in = |words: &[&str]| match row.name.templates().first().and_then(|name| name.pieces().last()) {
            Some(TextPiece::Text(name)) => words.iter().any(|word| name.ends_with(word)),
            _ => false,
        };
        (ends_in(&WIDE), area.is_closet() && !ends_in(&SNUG))
    };
    if area.floor_cells() <= CRAMPED {
        let least = rows.iter().map(|row| misfit(row)).min();
        rows.retain(|row| Some(misfit(row)) == least);
    }
    rows
}
