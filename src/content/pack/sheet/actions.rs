//! The traits and actions in a cell of a fifth-edition sheet. An attack's figures are read; all else stays as typed.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use super::super::pattern;
use super::stat::plain;
use crate::content::english::{capitalised, in_words};
use crate::dice::Dice;

/// `Fire Breath (Recharge 5-6).`, `Bite:` or `Bite +4`, at the start of a sentence.
static TITLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?<name>[A-Z][A-Za-z'-]+(?: (?:of|the|and|or|[A-Z][A-Za-z'-]+)){0,3})(?: \((?<limit>[^)+]*)\))?(?<end>[.:] |,? \(?\+)",
    )
});
/// The last words of what looks like a title, and is part of an action.
const PARTS: [&str; 8] = ["Hit", "Miss", "Roll", "Throw", "Failure", "Success", "Trigger", "Response"];
const DAMAGE: &str = r"(?:\d+ \()?(?<dice>\d+d\d+(?: ?[+-] ?\d+)?)\)?(?: (?<kind>acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder))?(?: damage)?\)?";
static ATTACK: LazyLock<Regex> = LazyLock::new(|| {
    let head = r"(?i-u)^(?:[a-z ]*attack[a-z ]*: )?\+(?<hit>\d\d?)(?: to hit)?";
    let terms =
        r"(?:[ ,.:(]|reach (?<reach>\d{1,3})|range (?<range>\d+(?:/\d+)?)|ft|or|and|one target|one creature|hit)*";
    pattern(&format!("{head}{terms}{DAMAGE}"))
});
static FURTHER: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(?i-u)^,? plus {DAMAGE}")));

/// Words that come before any title go under `untitled`.
pub fn entries(cell: &str, untitled: &str) -> Vec<Value> {
    let text = plain(cell);
    let (mut entries, mut rest) = (vec![(json!({ "name": untitled }), String::new())], text.as_str());
    while !rest.is_empty() {
        let is_title = |title: &regex::Captures| {
            let name = &title["name"];
            let is_sort = ["Melee", "Ranged"].iter().any(|sort| name.starts_with(sort)) && name.ends_with("Attack");
            !is_sort && !PARTS.contains(&name.rsplit(' ').next().unwrap_or(name))
        };
        if let Some(title) = TITLE.captures(rest).filter(is_title) {
            let mut entry = json!({ "name": &title["name"] });
            if let Some(limit) = title.name("limit").map(|limit| limit.as_str()) {
                match limit.strip_prefix("Recharge ").and_then(|roll| roll.get(..1)?.parse::<u32>().ok()) {
                    Some(roll) => entry["recharge"] = roll.into(),
                    None => entry["limit"] = limit.into(),
                }
            }
            entries.push((entry, String::new()));
            rest = &rest[title[0].len() - usize::from(title["end"].ends_with('+'))..];
        }
        let end = [". ", "; ", "| "].iter().filter_map(|stop| rest.find(stop)).min().map_or(rest.len(), |at| at + 2);
        entries.last_mut().into_iter().for_each(|(_, words)| *words += &rest[..end]);
        rest = &rest[end..];
    }
    let is_untitled = usize::from(entries[0].1.is_empty());
    entries.into_iter().skip(is_untitled).map(|(entry, words)| with_figures(entry, &words)).collect()
}

fn with_figures(mut entry: Value, words: &str) -> Value {
    let damage = |found: &regex::Captures| {
        let dice: Dice = found["dice"].parse().ok()?;
        Some(found.name("kind").map_or(dice.to_string(), |kind| format!("{dice} {}", kind.as_str().to_lowercase())))
    };
    let mut rest = words.trim_end_matches([' ', ';', '|']);
    if let Some((attack, first)) = ATTACK.captures(rest).and_then(|found| damage(&found).map(|first| (found, first))) {
        let figure = |name: &str| attack.name(name).and_then(|figure| figure.as_str().parse::<u32>().ok());
        entry["hit"] = figure("hit").into();
        if let Some(range) = attack.name("range") {
            entry["range"] = range.as_str().into();
        }
        if let Some(reach) = figure("reach").or(attack.name("range").is_none().then_some(5)) {
            entry["reach"] = reach.into();
        }
        rest = &rest[attack[0].len()..];
        let mut all = vec![first];
        // Damage that hangs on a condition stays in the words.
        let ends_clause = |found: &regex::Captures| rest[found[0].len()..].chars().next().is_none_or(|it| it != ' ');
        if let Some(further) = FURTHER.captures(rest).filter(ends_clause) {
            all.extend(damage(&further));
            rest = &rest[further[0].len()..];
        }
        entry["damage"] = all.into();
        rest = rest.trim_start_matches([' ', '.', ',']);
    }
    if !rest.is_empty() {
        entry["text"] = capitalised(rest).into();
    }
    entry
}

/// Tells the simulator which attacks a Multiattack makes: those of its first choice.
pub fn set_multiattack(actions: &mut [Value]) {
    let attacks = actions.iter().filter(|action| action.get("hit").is_some());
    let names = Vec::from_iter(attacks.filter_map(|action| Some(action["name"].as_str()?.to_owned())));
    let Some(several) = actions.iter_mut().find(|action| action["name"] == "Multiattack") else { return };
    let text = several["text"].as_str().unwrap_or("").to_lowercase();
    let choice = text.split(". ").next().and_then(|first| first.split(" or ").next()).unwrap_or("");
    let count_in = |words: &str| {
        let count = |word: &str| (1..=8u32).find(|count| in_words(*count) == word || count.to_string() == word);
        words.rsplit(|letter: char| !letter.is_alphanumeric()).find_map(count)
    };
    let counted = |name: &String| {
        let at = choice.find(name.to_lowercase().trim_end_matches('s'))?;
        Some((name.clone(), Value::from(count_in(&choice[..at])?)))
    };
    let mut makes = serde_json::Map::from_iter(names.iter().filter_map(counted));
    if makes.is_empty() {
        makes.extend(names.first().cloned().zip(count_in(choice).map(Value::from)));
    }
    if !makes.is_empty() {
        several["makes"] = makes.into();
    }
}
