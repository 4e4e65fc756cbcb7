//! Rolls on a table outside any adventure.

use serde_json::Value;

use super::new_writer;
use super::prose::{Deck, Scope};
use crate::content::english::BOLD;
use crate::content::pack::{Address, Packs};
use crate::content::{Context, Facts, Pronoun, Template, Vars, link_fact};
use crate::error::Error;
use crate::seed::Seed;

/// What placeholders say where there is no dungeon to point at.
#[rustfmt::skip]
const STAND_INS: [(&str, &str); 25] = [
    ("villain", "the villain"), ("town", "the town"), ("dungeon", "the dungeon"), ("builders", "the builders"),
    ("founder", "the founder"), ("god", "their god"), ("stone", "stone"), ("wood", "oak"), ("metal", "iron"),
    ("count", "three"), ("wall", "north"), ("nearby", "the next room"), ("elsewhere", "a distant room"),
    ("lair", "a lair"), ("lair.who", "the neighbours"), ("camp", "a camp"), ("camp.who", "the neighbours"),
    ("hoard", "the treasure room"), ("trap", "a trapped room"), ("secret", "a room with a secret door"),
    ("stair", "the stairs"), ("band", "the band"), ("leader", "the leader"), ("seat", "the leader's room"),
    ("threat", "the worst of the neighbours"),
];
/// A row with fields is shown by the first of these that it has.
const LABELS: [&str; 10] = ["name", "text", "look", "title", "sign", "role", "domain", "sides", "id", "kind"];

/// Each result is independent of the last, and follows the rows' weights.
pub fn roll(
    packs: &Packs,
    address: &Address,
    rows: &[(&Value, u32)],
    times: u32,
    seed: &str,
) -> Result<Vec<String>, Error> {
    super::options::check_seed(seed)?;
    let content = packs.content()?;
    let parts = address.culture().and_then(|(id, _)| content.culture(id)).map(|culture| &culture.parts);
    let (mut total, mut texts) = (0u64, Vec::new());
    for &(row, weight) in rows {
        total += u64::from(weight);
        texts.push((
            total,
            texts_of(address, row),
            serde::Deserialize::deserialize(&row["vars"]).unwrap_or_else(|_| Vars::new()),
        ));
    }
    // A pack's own table outranks a stand-in of the same name.
    let stand_ins = STAND_INS.iter().filter(|(name, _)| !packs.give_table(name));
    let facts = STAND_INS.iter().fold(Facts::NONE, |all, (name, _)| all | link_fact(name));
    let mut scope = Scope::new(Context { facts, theme: "" });
    stand_ins.for_each(|(name, words)| scope.set(name, *words));
    scope.speak_of("the creatures".to_owned(), 2, Pronoun::It, Facts::NONE);
    scope.set("who", format!("some {BOLD}creatures{BOLD}"));

    let system = content.rulesets.first().map_or("", |rules| &rules.id);
    let mut writer = new_writer(content, system, Deck::default(), Seed::new(seed).stream("roll"))?;
    let once = |_| {
        writer.deck = Deck::default();
        let point = writer.rng.real(0.0, total as f64) as u64;
        let (_, fields, vars) = texts.get(texts.partition_point(|(up_to, ..)| *up_to <= point))?;
        let scope = &mut scope.for_row(parts.unwrap_or(vars));
        let said = fields
            .iter()
            .filter_map(|field| Some(writer.rng.choose(field)?).map(|text| writer.expand(text, scope).words()));
        Some(said.collect::<Vec<_>>().join(": "))
    };
    let results = (0..times).filter_map(once).collect();
    writer.within_limits().map(|()| results)
}

/// The fields that show a row, each as its possible texts.
fn texts_of(address: &Address, row: &Value) -> Vec<Vec<Template>> {
    let label = LABELS.iter().find_map(|field| row.get(field)).unwrap_or(row);
    let effect = row.get("effect").filter(|_| address.is("item") || address.is("relic") || address.is("spell"));
    let template = |value: &Value| {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        Template::try_from(text.clone())
            .ok()
            .filter(|_| !address.is("creature"))
            .unwrap_or_else(|| Template::plain(text))
    };
    let choices = |field: &Value| {
        field.as_array().map_or_else(|| vec![template(field)], |all| all.iter().map(template).collect())
    };
    [label].into_iter().chain(effect).map(choices).collect()
}
