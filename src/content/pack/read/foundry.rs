//! Foundry's RollTable exports. Many name a die that does not fit their ranges, so the ranges decide.

use serde::Deserialize;

use super::super::fault::{Fault, Lines};
use super::super::sheet::{Die, Record, Sheet};

#[derive(Deserialize)]
struct RollTable {
    #[serde(default)]
    name: String,
    formula: Option<String>,
    results: Vec<Outcome>,
}

/// Version 13 has `name` and `description` where earlier ones have `text`.
#[derive(Deserialize)]
struct Outcome {
    text: Option<String>,
    name: Option<String>,
    description: Option<String>,
    weight: Option<f64>,
    #[serde(default)]
    range: Vec<Option<u32>>,
}

pub fn read(text: &str) -> Result<Vec<Sheet>, Fault> {
    let tables: Result<Vec<RollTable>, _> = match text.trim_start().starts_with('[') {
        true => serde_json::from_str(text),
        false => serde_json::from_str(text).map(|one| vec![one]),
    };
    let tables = tables.map_err(|error| {
        let hint = "in Foundry, right-click the table and choose Export Data";
        Fault::new(error.line().max(1) as u32, format!("it is not a Foundry RollTable: {error}"), hint)
    })?;
    let lines = Lines::of(text);
    let key = if text.contains("\"range\"") { "\"range\"" } else { "\"weight\"" };
    let mut places = text.match_indices(key).map(|(at, _)| lines.at(at));
    Ok(tables.into_iter().map(|table| sheet_of(table, &mut places)).collect())
}

fn sheet_of(table: RollTable, lines: &mut impl Iterator<Item = u32>) -> Sheet {
    let range = |outcome: &Outcome| Some((outcome.range.first().copied()??, outcome.range.last().copied()??));
    let ranges: Vec<(u32, u32)> = table.results.iter().filter_map(range).collect();
    let ends = ranges.iter().map(|range| range.0).min().zip(ranges.iter().map(|range| range.1).max());
    let formula = table.formula.filter(|formula| Die::parse(formula).is_some_and(|die| Some(die.ends()) == ends));
    let heading = formula.unwrap_or_else(|| if ranges.is_empty() { "weight" } else { "roll" }.to_owned());
    let mut records = Vec::from_iter(Record::new(1, [heading.as_str(), "text"]));
    for outcome in &table.results {
        let odds = match range(outcome) {
            Some((low, high)) => format!("{low}-{high}"),
            None if ranges.is_empty() => outcome.weight.unwrap_or(1.0).to_string(),
            None => String::new(),
        };
        let mut parts: Vec<String> =
            [&outcome.name, &outcome.description].into_iter().flatten().map(|html| shown(html)).collect();
        parts.retain(|part| !part.is_empty());
        parts.dedup();
        let words = if parts.is_empty() { shown(outcome.text.as_deref().unwrap_or("")) } else { parts.join(": ") };
        records.extend(Record::new(lines.next().unwrap_or(1), [odds, words]));
    }
    Sheet { name: table.name, title: String::new(), is_headed: true, records }
}

/// The words that Foundry shows for a result: without formatting, and with links and rolls as their labels.
fn shown(html: &str) -> String {
    let (mut words, mut rest) = (String::new(), html);
    while let Some(at) = rest.find(['<', '@', '[']) {
        words += &rest[..at];
        // Markup is short, and a search without bounds would be slow on a long text that has none.
        let near = &rest[at..rest.floor_char_boundary(at + 400)];
        let (label, after) = formatting(near).or_else(|| link(near)).or_else(|| roll(near)).unwrap_or(near.split_at(1));
        words += label;
        rest = &rest[at + near.len() - after.len()..];
    }
    html_escape::decode_html_entities(&(words + rest)).trim().to_owned()
}

fn formatting(text: &str) -> Option<(&str, &str)> {
    const WITHIN_A_LINE: [&str; 7] = ["a", "b", "i", "u", "em", "strong", "span"];
    const BETWEEN_LINES: [&str; 10] = ["p", "br", "div", "ul", "ol", "li", "h1", "h2", "h3", "h4"];
    let (tag, after) = text.strip_prefix('<')?.split_once('>')?;
    let name = tag.trim_matches('/').split(' ').next()?.to_lowercase();
    let gap = WITHIN_A_LINE
        .contains(&name.as_str())
        .then_some("")
        .or(BETWEEN_LINES.contains(&name.as_str()).then_some(" "))?;
    Some((gap, after))
}

/// `@UUID[Actor.x]{label}`
fn link(text: &str) -> Option<(&str, &str)> {
    let (kind, rest) = text.strip_prefix('@')?.split_once('[')?;
    let label = rest.split_once(']')?.1.strip_prefix('{')?.split_once('}')?;
    kind.chars().all(|letter| letter.is_ascii_alphabetic()).then_some(label)
}

/// `[[1d6]]` or `[[/r 1d6]]{label}`
fn roll(text: &str) -> Option<(&str, &str)> {
    let (inside, after) = text.strip_prefix("[[")?.split_once("]]")?;
    let dice = inside.strip_prefix('/').and_then(|command| command.split_once(' ')).map_or(inside, |(_, dice)| dice);
    Some(after.strip_prefix('{').and_then(|label| label.split_once('}')).unwrap_or((dice, after)))
}
