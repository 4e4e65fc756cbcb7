//! Foundry's RollTable exports. Many name a die that does not fit their ranges, so the ranges decide.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::Deserialize;

use super::super::fault::{Fault, LineFinder};
use super::super::pattern;
use super::super::sheet::{Die, Record, Worksheet};
use super::links::{replace_each, unsupported};

/// Past this many results, ranges that overlap are taken for a mistake.
const MOST_OVERLAPPING: usize = 1000;

static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let within_a_line = r"(?<inline></?(?:a|b|i|u|em|strong|span|code|sup|sub|img)(?: [^>]*)?/?>)";
    let between_lines =
        r"(?<block></?(?:p|br|hr|div|ul|ol|li|h[1-6]|section|blockquote|table|t[dhr]|thead|tbody)(?: [^>]*)?/?>)";
    let link = r"(?:@|&(?:amp;)?)(?<kind>[A-Za-z]+)\[(?<target>[^\]]*)\]|\[\[(?<roll>.*?\]?)\]\]";
    pattern(&format!(r"(?i){within_a_line}|{between_lines}|(?:{link})(?:\{{(?<label>[^}}]*)\}})?"))
});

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

pub fn read(text: &str) -> Result<Vec<Worksheet>, Fault> {
    let tables: Result<Vec<RollTable>, _> = match text.trim_start().starts_with('[') {
        true => serde_json::from_str(text),
        false => serde_json::from_str(text).map(|one| vec![one]),
    };
    let tables = tables.map_err(|error| {
        let hint = "in Foundry, right-click the table and choose Export Data";
        Fault::new(error.line().max(1) as u32, format!("it is not a Foundry RollTable: {error}"), hint)
    })?;
    let lines = LineFinder::of(text);
    let key = if text.contains("\"range\"") { "\"range\"" } else { "\"weight\"" };
    let mut places = text.match_indices(key).map(|(at, _)| lines.at(at));
    Fault::each(tables.into_iter().map(|table| sheet_of(table, &mut places)))
}

fn sheet_of(table: RollTable, lines: &mut impl Iterator<Item = u32>) -> Result<Worksheet, Fault> {
    let range = |outcome: &Outcome| Some((outcome.range.first().copied()??, outcome.range.last().copied()??));
    let ranges: Vec<(u32, u32)> = table.results.iter().filter_map(range).collect();
    let ends = ranges.iter().map(|range| range.0).min().zip(ranges.iter().map(|range| range.1).max());
    let formula = table.formula.filter(|formula| Die::parse(formula).is_some_and(|die| Some(die.ends()) == ends));
    let heading = formula.unwrap_or_else(|| if ranges.is_empty() { "weight" } else { "roll" }.to_owned());
    let result = |outcome: &Outcome| -> Result<(u32, String), Fault> {
        let line = lines.next().unwrap_or(1);
        let shown = |html: &Option<String>| {
            shown(html.as_deref().unwrap_or("")).map_err(|construct| unsupported(line, &construct, "Foundry"))
        };
        let mut parts = vec![shown(&outcome.name)?, shown(&outcome.description)?];
        parts.retain(|part| !part.is_empty());
        parts.dedup();
        Ok((line, if parts.is_empty() { shown(&outcome.text)? } else { parts.join(": ") }))
    };
    let results = Fault::each(table.results.iter().map(result))?;
    let mut records = Vec::from_iter(Record::new(1, [heading.as_str(), "text"]));
    if ranges.len() == results.len() && results.len() <= MOST_OVERLAPPING && ranges.iter().all(|it| it.0 <= it.1) {
        records.extend(by_roll(&ranges, &results));
    } else {
        for (outcome, (line, words)) in table.results.iter().zip(results) {
            let odds = match range(outcome) {
                Some((low, high)) => format!("{low}-{high}"),
                None if ranges.is_empty() => outcome.weight.unwrap_or(1.0).to_string(),
                None => String::new(),
            };
            records.extend(Record::new(line, [odds, words]));
        }
    }
    Ok(Worksheet { name: table.name, is_headed: true, records, ..Worksheet::default() })
}

/// A roll gives every result whose range holds it.
fn by_roll(ranges: &[(u32, u32)], results: &[(u32, String)]) -> Vec<Record> {
    let edges =
        Vec::from_iter(BTreeSet::from_iter(ranges.iter().flat_map(|&(low, high)| [low, high.saturating_add(1)])));
    let record = |pair: &[u32]| {
        let given = ranges.iter().zip(results).filter(|(range, _)| (range.0..=range.1).contains(&pair[0]));
        let (lines, words): (Vec<u32>, Vec<&str>) = given.map(|(_, (line, words))| (*line, words.as_str())).unzip();
        Record::new(*lines.first()?, [format!("{}-{}", pair[0], pair[1] - 1), words.join("; ")])
    };
    edges.windows(2).filter_map(record).collect()
}

/// The words that Foundry shows for a result: without formatting, and with links and rolls as their labels.
/// The error is what only Foundry could put into words.
fn shown(html: &str) -> Result<String, String> {
    let mut words = |found: &Captures| {
        let part = |name: &str| found.name(name).map(|part| part.as_str());
        let formatting = part("inline").map(|_| "").or(part("block").map(|_| " "));
        let said = match (formatting.or(part("label")), part("roll")) {
            (Some(label), _) => label,
            (None, Some(roll)) => return test_of(roll).or_else(|| dice_of(roll).map(str::to_owned)),
            (None, None) => name_in(part("kind")?, part("target")?)?,
        };
        Some(said.to_owned())
    };
    Ok(html_escape::decode_html_entities(&replace_each(&MARKUP, html, &mut words)?).trim().to_owned())
}

/// Of `[[1d6]]` or `[[/r 1d6]]`.
fn dice_of(roll: &str) -> Option<&str> {
    const ROLLS: [&str; 7] = ["/r", "/roll", "/gmr", "/gmroll", "/br", "/damage", "/heal"];
    let dice = match roll.split_once(' ').filter(|_| roll.starts_with('/')) {
        Some((command, dice)) => ROLLS.contains(&command).then_some(dice)?,
        None => roll,
    };
    dice.split('#').next().filter(|dice| !dice.contains(['@', '=', '/']))
}

/// Of fifth edition's `[[/save con 15]]` or `[[/check ability=wis dc=12 format=long]]`.
fn test_of(roll: &str) -> Option<String> {
    const ABILITIES: [&str; 6] = ["Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"];
    let mut words = roll.split_whitespace().map(|word| word.rsplit('=').next().unwrap_or(word));
    let command = words.next()?;
    let (_, noun) = [("/save", " saving throw"), ("/check", " check")].into_iter().find(|it| it.0 == command)?;
    let (mut dc, mut ability, mut ending) = (String::new(), None, "");
    for word in words {
        let is_named = |name: &&str| word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&name[..3]);
        match word {
            "long" => ending = noun,
            "short" => {}
            _ if word.parse::<u8>().is_ok() => dc = format!("DC {word} "),
            _ if ability.is_none() => ability = Some(ABILITIES.into_iter().find(is_named)?),
            _ => return None,
        }
    }
    Some(format!("{dc}{}{ending}", ability?))
}

/// A link with no label may name its target, as `&Reference[prone]` does. Most give only an id.
fn name_in<'t>(kind: &str, target: &'t str) -> Option<&'t str> {
    const ID_LENGTH: usize = 16;
    let kind = kind.to_lowercase();
    if kind == "reference" {
        let rule = target.split(" apply=").next()?;
        return rule.rsplit('=').next().map(|rule| rule.trim_matches('"'));
    }
    let name = target.rsplit('.').next()?;
    let is_id = name.len() == ID_LENGTH && !name.contains(' ');
    (["compendium", "actor", "item", "journalentry", "rolltable"].contains(&kind.as_str()) && !is_id).then_some(name)
}
