//! A monster's fifth-edition block. Only its challenge rating is needed: the system fills in the rest from that.

use serde_json::{Map, Value, json};

use super::actions;
use super::entry::Entry;
use super::figures::{self, Read, number};
use super::heading::{ARMOUR, CHALLENGE, HIT_DICE, Headings};
use super::older::add_traits;
use super::stat::Stat;
use crate::content::english::capitalised;
use crate::dice::Dice;

pub const SYSTEM: &str = "5e";
#[rustfmt::skip]
pub const COLUMNS: &[Headings] = &[
    CHALLENGE, ARMOUR, HIT_DICE, &["hp", "hitpoints", "averagehp"], &["speed", "speeds", "move", "movement"],
    &["str", "strength"], &["dex", "dexterity"], &["con", "constitution"], &["int", "intelligence"], &["wis", "wisdom"],
    &["cha", "charisma"], &["abilities", "abilityscores", "stats"], &["saves", "save", "savingthrows"], &["skills"],
    &["vulnerable", "vulnerabilities", "damagevulnerabilities"], &["resists", "resistances", "damageresistances"],
    &["immune", "immunities", "damageimmunities"], &["conditionimmunities"], &["senses"], &["languages"],
    &["traits", "features"], &["special", "specialabilities"], &["actions", "action"], &["attacks", "attack"],
    &["bonusactions"], &["reactions"], &["legendaryactions"], &["lairactions"],
];
const SCORES: [&str; 6] = ["str", "dex", "con", "int", "wis", "cha"];
const SIZES: [&str; 6] = ["Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan"];

fn challenge(stat: &Stat) -> Read<String> {
    const HINT: &str = "give a challenge rating: 0, 1/8, 1/4, 1/2, or 1 to 30";
    match stat.figures.first().ok_or(HINT)?.text.replace(',', ".").as_str() {
        "1/8" | "0.125" | "0.13" => Ok("1/8".to_owned()),
        "1/4" | "0.25" => Ok("1/4".to_owned()),
        "1/2" | "0.5" | "0.50" => Ok("1/2".to_owned()),
        // The grammar reads `.5` as a mark and a 5.
        _ if stat.text.starts_with(['.', ',']) => challenge(&Stat::of(&format!("0{}", stat.text))),
        _ => number(stat, 0..=30, HINT).map(|whole| whole.to_string()),
    }
}

/// `45 (6d10 + 12)` gives its dice, if they agree with the average.
fn hit_points(stat: &Stat) -> Read<Dice> {
    const HINT: &str = "write it like 45, 6d10+12 or 45 (6d10+12)";
    let figure = stat.figures.first().ok_or(HINT)?;
    let typed = figure.whole().map_or(figure.text.clone(), |whole| whole.to_string());
    let first = typed.parse::<Dice>().ok().filter(|dice| dice.mean() >= 1.0).ok_or(HINT)?;
    let mut aside = stat.asides.iter().filter_map(|aside| aside.trim_matches(['(', ')']).parse::<Dice>().ok());
    Ok(aside.find(|dice| dice.count > 0 && dice.mean().floor() == first.mean()).unwrap_or(first))
}

pub fn size(cell: &str) -> Read<&'static str> {
    let word = cell.split([' ', ',', '/']).next().unwrap_or(cell).to_lowercase();
    let is_it = |size: &&str| size.to_lowercase() == word || size[..1].to_lowercase() == word;
    SIZES.into_iter().find(is_it).ok_or("use: tiny, small, medium, large, huge, gargantuan")
}

/// The six scores, if they are all that a cell holds.
fn scores_in(cell: &str) -> Option<Vec<i32>> {
    let stat = Stat::of(&cell.replace([',', '/', '[', ']'], " ; "));
    let are_scores = stat.each_word().all(|word| SCORES.iter().any(|score| word.starts_with(score)));
    let scores: Option<Vec<i32>> = stat.figures.iter().map(|figure| figure.whole()).collect();
    scores.filter(|scores| are_scores && scores.len() == SCORES.len())
}

/// `Dex +5, Wis +3`, by the words before each figure.
fn bonuses(cell: &str, name: fn(&str) -> Option<&str>) -> Option<Map<String, Value>> {
    let stat = Stat::of(cell);
    let bonus = |figure: &super::stat::StatFigure| {
        let words = figure.words.trim_matches(|letter: char| !letter.is_alphabetic());
        Some((name(words).filter(|name| !name.is_empty())?.to_owned(), Value::from(figure.whole()?)))
    };
    stat.figures.iter().map(bonus).collect::<Option<Map<_, _>>>().filter(|all| !all.is_empty())
}

/// `block` is the built-in one of its name, or null.
pub fn block(entry: &Entry, mut block: Value, creature: &mut Value) -> Value {
    (block["system"], block["id"]) = (SYSTEM.into(), creature["id"].clone());
    let mut given: Vec<(&str, Option<Value>)> = Vec::new();
    entry.required("cr");
    given.push(("cr", entry.read("cr", |cell| challenge(&Stat::of(cell))).map(Value::from)));
    let class = entry.figure("ac", |stat| number(stat, 1..=30, "give an armour class from 1 to 30"));
    given.push(("ac", class.map(Value::from)));
    let points = entry.read("hp", |cell| hit_points(&Stat::of(cell)));
    let dice = entry.text("hd").and_then(|cell| cell.parse::<Dice>().ok()).filter(|dice| dice.count > 0);
    given.push(("hp", points.or(dice).map(|dice| dice.to_string().into())));
    given.push(("size", entry.read("size", size).map(Value::from)));
    given.push(("speed", speed(entry, creature)));
    given.push(("abilities", abilities(entry, &block["abilities"]).map(Value::from)));
    for (field, own) in
        [("kinds", "type"), ("alignment", "alignment"), ("senses", "senses"), ("languages", "languages")]
    {
        given.push((own, entry.text(field).map(|cell| capitalised(cell).into())));
    }
    let lists: [(&str, &[&str]); 3] =
        [("vulnerable", &["vulnerable"]), ("resists", &["resists"]), ("immune", &["immune", "conditionimmunities"])];
    for (own, fields) in lists {
        let cells = fields.iter().filter_map(|field| entry.text(field));
        let words = cells.flat_map(|cell| cell.split([',', ';'])).map(|word| word.trim().to_lowercase());
        given.push((own, Some(words.filter(|word| !word.is_empty()).collect())));
    }
    let saves =
        entry.text("saves").and_then(|cell| bonuses(cell, |word| word.get(..3).filter(|it| SCORES.contains(it))));
    let skills = entry.text("skills").and_then(|cell| bonuses(cell, |words| Some(words)));
    for (field, read) in [("saves", saves), ("skills", skills)] {
        if read.is_none() {
            entry.remark(field);
        }
        given.push((field, read.map(Value::from)));
    }
    let entries = |fields: &[&str]| {
        let cells = fields.iter().filter_map(|field| Some((*field, entry.text(field)?)));
        let cells = cells.filter(|(field, cell)| *field != "abilities" || scores_in(cell).is_none());
        Vec::from_iter(cells.flat_map(|(field, cell)| actions::entries(cell, &capitalised(field))))
    };
    let (mut traits, mut deeds) =
        (entries(&["traits", "special", "abilities", "notes"]), entries(&["actions", "attacks"]));
    if !deeds.is_empty() && deeds.iter().all(|action| action.get("hit").is_none()) {
        entry.note("no action has a bonus to hit and damage, so it is also given the usual attack".to_owned());
        traits.append(&mut deeds);
    }
    actions::set_multiattack(&mut deeds);
    let remarks = entry.take_remarks().into_iter().map(|(heading, cell)| json!({ "name": heading, "text": cell }));
    if traits.is_empty() {
        traits.extend(block["traits"].as_array().into_iter().flatten().cloned());
    }
    traits.extend(remarks);
    if !deeds.is_empty() {
        // These are made of the built-in actions.
        for own in ["bonus_actions", "reactions", "legendary", "lair"] {
            block.as_object_mut().and_then(|fields| fields.remove(own));
        }
    }
    given.extend([("traits", Some(traits.into())), ("actions", Some(deeds.into()))]);
    let others = [
        ("bonusactions", "bonus_actions", "Bonus Action"),
        ("reactions", "reactions", "Reaction"),
        ("legendaryactions", "legendary", "Legendary Actions"),
        ("lairactions", "lair", "Lair Actions"),
    ];
    for (field, own, name) in others {
        given.push((own, entry.text(field).map(|cell| actions::entries(cell, name).into())));
    }
    for (field, value) in given {
        value.filter(|value| *value != json!([])).into_iter().for_each(|value| block[field] = value);
    }
    block
}

/// A cell may name its ways of moving, as in `fly, swim`, and give no figures.
fn speed(entry: &Entry, creature: &mut Value) -> Option<Value> {
    let stat = Stat::of(entry.text("speed")?);
    let [flies, swims] = ["fly", "swim"].map(|way| stat.words.contains(way));
    let speeds = match stat.figures.is_empty() && (flies || swims) {
        true => None,
        false => entry.read("speed", |_| figures::speeds(&stat)),
    };
    let is_aquatic =
        swims && !flies && speeds.as_ref().is_some_and(|all| all.iter().all(|it| it.0 != "move" || it.1 == 0));
    add_traits(creature, [("flies", flies), ("swims", swims), ("aquatic", is_aquatic)]);
    let mut speed = json!({});
    speeds?.into_iter().for_each(|(way, feet)| speed[if way == "move" { "walk" } else { way }] = feet.into());
    if stat.text.to_lowercase().contains("hover") {
        speed["hover"] = true.into();
    }
    Some(speed)
}

fn abilities(entry: &Entry, builtin: &Value) -> Option<Vec<i32>> {
    const HINT: &str = "give a score from 1 to 30, and not its modifier";
    let score = |cell: &str| if cell.starts_with('+') { Err(HINT) } else { number(&Stat::of(cell), 1..=30, HINT) };
    let apart = SCORES.map(|field| entry.read(field, score));
    if apart.iter().any(Option::is_some) {
        let usual = |at: usize| builtin[at].as_i64().unwrap_or(10) as i32;
        return Some(Vec::from_iter(apart.iter().enumerate().map(|(at, score)| score.unwrap_or_else(|| usual(at)))));
    }
    let together = scores_in(entry.text("abilities")?)?;
    entry.read("abilities", |_| together.iter().all(|score| (1..=30).contains(score)).then_some(()).ok_or(HINT))?;
    Some(together)
}
