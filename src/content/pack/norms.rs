//! What the generator takes for granted about a table, learnt from its built-in rows: which lists are never empty,
//! which texts always hold a bold phrase or a placeholder, and how large the figures run.

use std::collections::BTreeMap;

use serde_json::Value;

use super::fault::Complaint;
use super::{Address, TableShape, TableShelf, weight_of};
use crate::content::english::{BOLD, in_figures};
use crate::content::{HEAVIEST_LINE, LONGEST_EXPANSION, Template};
use crate::dice::Dice;

/// A figure may be this many times the largest built-in one, and always up to `LEAST_LIMIT`.
const HEADROOM: f64 = 10.0;
const LEAST_LIMIT: f64 = 1000.0;
/// Fewer texts than this may all have a mark by chance.
const ENOUGH_TEXTS: u32 = 8;
const MARKS: [(&str, &str); 2] = [
    (BOLD, "put its subject in bold, as in: a **well** stands here"),
    ("{who}", "write {who} where the creatures are named"),
];
/// Lists that only express a liking, or that the checks on rows allow to be empty.
const MAY_BE_EMPTY: [&str; 11] =
    ["tags", "asks", "needs", "vars", "traits", "pets", "facts", "near", "shapes", "habitat", "parts"];

#[derive(Default)]
struct Norm {
    largest: f64,
    can_be_empty: bool,
    texts: u32,
    dice: u32,
    marked: [u32; MARKS.len()],
}

pub struct Norms {
    address: Address,
    /// By the keys that lead to a field.
    fields: BTreeMap<String, Norm>,
}

/// Visits a row's values, each with the keys that lead to it.
fn visit<E>(path: &str, value: &Value, each: &mut impl FnMut(&str, &Value) -> Result<(), E>) -> Result<(), E> {
    each(path, value)?;
    match value {
        Value::Array(items) => items.iter().try_for_each(|item| visit(path, item, each)),
        Value::Object(fields) => fields.iter().try_for_each(|(key, inner)| match (path, key.as_str()) {
            ("", "text") => visit("", inner, each),
            ("", _) => visit(key, inner, each),
            _ => visit(&format!("{path}.{key}"), inner, each),
        }),
        _ => Ok(()),
    }
}

fn is_hollow(value: &Value) -> bool {
    value.as_array().is_some_and(Vec::is_empty) || value.as_object().is_some_and(|fields| fields.is_empty())
}

fn mean_of(value: &Value) -> Option<f64> {
    Some(value.as_str().filter(|text| text.len() < 40)?.parse::<Dice>().ok()?.mean().abs())
}

impl Norms {
    pub fn of(address: &Address) -> Self {
        let mut fields: BTreeMap<String, Norm> = BTreeMap::new();
        let mut learn = |path: &str, value: &Value| {
            let norm = fields.entry(path.to_owned()).or_default();
            norm.largest = norm.largest.max(value.as_f64().or(mean_of(value)).unwrap_or(0.0).abs());
            norm.can_be_empty |= is_hollow(value);
            if let Some(text) = value.as_str() {
                norm.texts += 1;
                norm.dice += u32::from(mean_of(value).is_some());
                norm.marked
                    .iter_mut()
                    .zip(MARKS)
                    .for_each(|(count, (mark, _))| *count += u32::from(text.contains(mark)));
            }
            Ok::<(), ()>(())
        };
        TableShelf::builtin().rows(address).iter().for_each(|row| _ = visit("", row, &mut learn));
        Self { address: address.clone(), fields }
    }

    pub fn hold_for(&self, row: &Value) -> Result<(), Complaint> {
        visit("", row, &mut |path, value| self.hold_at(path, value))
    }

    fn hold_at(&self, path: &str, value: &Value) -> Result<(), Complaint> {
        let (norm, name) = (self.fields.get(path), self.address.name());
        let field = if path.is_empty() { &name } else { path };
        let is_dice = norm.is_some_and(|norm| norm.dice > 0 && norm.dice == norm.texts);
        if let Some(figure) = value.as_f64().or_else(|| is_dice.then(|| mean_of(value))?) {
            let limit = match path == "weight" || path.starts_with("tables.") {
                true => HEAVIEST_LINE.into(),
                false => norm.map_or(0.0, |norm| norm.largest * HEADROOM).max(LEAST_LIMIT),
            };
            if figure.abs() > limit {
                return Err((
                    format!("{value} is too large for `{field}`"),
                    format!("keep it to {}", in_figures(limit as u32)),
                ));
            }
        }
        let must_hold_some = norm.is_some_and(|norm| !norm.can_be_empty)
            && !MAY_BE_EMPTY.contains(&path.rsplit('.').next().unwrap_or(path));
        if must_hold_some && is_hollow(value) {
            return Err((
                format!("`{field}` is empty"),
                format!("give it an entry, as `delvewright tables show {name}` does"),
            ));
        }
        let Some(text) = value.as_str() else { return Ok(()) };
        if text.len() > LONGEST_EXPANSION {
            return Err((format!("a text is longer than {} KB", LONGEST_EXPANSION >> 10), "shorten it".to_owned()));
        }
        if let Some(letter) = text.chars().find(|&letter| is_unprintable(letter)) {
            let hint = "remove it, or save the file again as UTF-8 text";
            return Err((
                format!("a text holds the unprintable character U+{:04X}", u32::from(letter)),
                hint.to_owned(),
            ));
        }
        let Some(norm) = norm.filter(|norm| norm.texts >= ENOUGH_TEXTS) else { return Ok(()) };
        let mut usual = MARKS.iter().zip(norm.marked).filter(|(_, count)| *count == norm.texts);
        usual.find(|((mark, _), _)| !text.contains(mark)).map_or(Ok(()), |((mark, hint), _)| {
            Err((format!("`{text}` lacks the {mark} that every text of `{field}` has"), (*hint).to_owned()))
        })
    }

    /// Whether a table that has been replaced can always give a row.
    pub fn leaves_enough(&self, rows: &[Value]) -> Result<(), Complaint> {
        let name = self.address.name();
        let always_fits = |row: &Value| {
            let text = row.as_str().or(row["text"].as_str()).unwrap_or("").to_owned();
            let is_unlinked = Template::try_from(text).is_ok_and(|template| template.links == Default::default());
            is_unlinked && weight_of(row) > 0 && row["needs"].as_array().is_none_or(Vec::is_empty)
        };
        let is_retired = |row: &Value| self.address.is("creature") && is_hollow(&row["habitat"]);
        if rows.iter().all(is_retired) {
            return Err((
                format!("`{name}` is replaced with nothing"),
                "give it some rows, or do not replace it".to_owned(),
            ));
        }
        let had_one = self.address.shape() == TableShape::Lines
            && TableShelf::builtin().rows(&self.address).iter().any(always_fits);
        if had_one && !rows.iter().any(always_fits) {
            let hint = "add a row that has no `needs` and names no room or creature";
            return Err((format!("no row of `{name}` fits everywhere"), hint.to_owned()));
        }
        Ok(())
    }
}

/// Control characters, what a wrong encoding leaves, and the code points that the writer uses as marks.
fn is_unprintable(letter: char) -> bool {
    letter.is_control() && !letter.is_whitespace()
        || matches!(letter, '\u{fdd0}'..='\u{fdef}' | '\u{fffd}'..='\u{ffff}' | '\u{f0000}'..)
}
