//! A fifth edition block as an NPC of the `dnd5e` system. Bonuses and DCs are flat, so that they are the book's.

use serde_json::{Map, Value, json};

use super::system::{ActorFacts, paragraph};
use super::{id, with};
use crate::content::system::{ABILITIES, Damage, Entry, Knack, Score, Stats, modifier};

const SIZES: [&str; 6] = ["tiny", "sm", "med", "lg", "huge", "grg"];
const SENSES: [&str; 4] = ["darkvision", "blindsight", "tremorsense", "truesight"];
#[rustfmt::skip]
const TYPES: [&str; 14] = [
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant", "humanoid",
    "monstrosity", "ooze", "plant", "undead",
];
#[rustfmt::skip]
const DAMAGE_TYPES: [&str; 13] = [
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic", "radiant",
    "slashing", "thunder",
];
#[rustfmt::skip]
const CONDITIONS: [&str; 15] = [
    "blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible", "paralyzed",
    "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious",
];
#[rustfmt::skip]
const SKILLS: [(&str, &str, Score); 18] = [
    ("acrobatics", "acr", Score::Dex), ("animal handling", "ani", Score::Wis), ("arcana", "arc", Score::Int),
    ("athletics", "ath", Score::Str), ("deception", "dec", Score::Cha), ("history", "his", Score::Int),
    ("insight", "ins", Score::Wis), ("intimidation", "itm", Score::Cha), ("investigation", "inv", Score::Int),
    ("medicine", "med", Score::Wis), ("nature", "nat", Score::Int), ("perception", "prc", Score::Wis),
    ("performance", "prf", Score::Cha), ("persuasion", "per", Score::Cha), ("religion", "rel", Score::Int),
    ("sleight of hand", "slt", Score::Dex), ("stealth", "ste", Score::Dex), ("survival", "sur", Score::Wis),
];

fn key(score: Score) -> String {
    score.short().to_lowercase()
}

fn bonus(amount: i32) -> String {
    if amount == 0 { String::new() } else { amount.to_string() }
}

fn rating(stats: &Stats) -> f64 {
    let (top, bottom) = stats.cr.split_once('/').unwrap_or((&stats.cr, "1"));
    top.parse::<f64>().unwrap_or(0.0) / bottom.parse::<f64>().unwrap_or(1.0).max(1.0)
}

/// How many times it adds the proficiency bonus that Foundry gives its rating, up to `most`, and what is left over.
fn training(stats: &Stats, score: Score, total: i32, most: i32) -> (i32, String) {
    let (proficiency, over) = ((rating(stats).max(1.0) as i32 + 7) / 4, total - modifier(stats.score(score)));
    let times = (over / proficiency).clamp(0, most);
    (times, bonus(over - times * proficiency))
}

fn damage(parts: &[Damage]) -> Vec<Value> {
    let part = |Damage { dice, kind }: &Damage| {
        let types = Vec::from_iter(DAMAGE_TYPES.into_iter().filter(|it| it == kind));
        match dice.count == 0 || dice.times != 1 {
            true => {
                json!({ "custom": { "enabled": true, "formula": dice.to_string().replace('x', "*") }, "types": types })
            }
            false => {
                json!({ "number": dice.count, "denomination": dice.sides, "bonus": bonus(dice.plus), "types": types })
            }
        }
    };
    parts.iter().map(part).collect()
}

fn figures(words: &str) -> impl Iterator<Item = u32> {
    words.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok())
}

/// The template of an area such as "30-ft. cone" or "60-by-5-ft. line".
fn target(area: &str) -> Value {
    let shapes = [("cone", "cone"), ("line", "line"), ("cube", "cube"), ("sphere", "sphere"), ("emanation", "radius")];
    let (shape, mut sizes) = (shapes.into_iter().find(|(word, _)| area.contains(word)), figures(area));
    let Some(((_, shape), size)) = shape.zip(sizes.next()) else { return json!({}) };
    let width = if shape == "line" { sizes.next().unwrap_or(5).to_string() } else { String::new() };
    json!({ "template": { "type": shape, "size": size.to_string(), "width": width, "units": "ft" } })
}

fn uses(entry: &Entry) -> Value {
    let (most, recovery) = match (entry.recharge, entry.per_day) {
        (0, 0) => return json!({}),
        (0, times) => (times, json!({ "period": "day", "type": "recoverAll" })),
        (least, _) => (1, json!({ "period": "recharge", "type": "recoverAll", "formula": least.to_string() })),
    };
    json!({ "spent": 0, "max": most.to_string(), "recovery": [recovery] })
}

/// What can be rolled for it. The first is what uses it up. A trait has no `activation`.
fn activities(entry: &Entry, activation: &str) -> Map<String, Value> {
    let attack = entry.hit.map(|hit| {
        let sort = if entry.reach == 0 && !entry.range.is_empty() { "ranged" } else { "melee" };
        json!({
            "type": "attack",
            "attack": { "flat": true, "bonus": hit.to_string(), "type": { "value": sort, "classification": "weapon" } },
            // The weapon's own damage would have an ability's modifier added to it.
            "damage": { "includeBase": false, "parts": damage(&entry.damage) },
        })
    });
    let save = entry.save.map(|score| {
        json!({
            "type": "save", "target": target(&entry.area),
            "save": { "ability": [key(score)], "dc": { "calculation": "", "formula": entry.dc.to_string() } },
            "damage": { "onSave": if entry.half { "half" } else { "none" }, "parts": damage(&entry.fail) },
        })
    });
    let is_limited = entry.recharge + entry.per_day > 0;
    let mut all = Vec::from_iter(attack.into_iter().chain(save));
    all.extend((all.is_empty() && (is_limited || !activation.is_empty())).then(|| json!({ "type": "utility" })));
    let activity = |(place, activity): (usize, Value)| {
        let (id, is_first) = (id(&format!("activity {place}")), place == 0);
        let spends = (is_first && is_limited).then(|| json!({ "type": "itemUses", "value": "1" }));
        let own = json!({
            "_id": id, "sort": place, "consumption": { "targets": Vec::from_iter(spends) },
            "activation": { "type": if is_first { activation } else { "" }, "value": 1 },
        });
        (id, with(activity, own))
    };
    all.into_iter().enumerate().map(activity).collect()
}

fn feature(name: &str, description: &str) -> Value {
    json!({ "name": name, "type": "feat", "system": { "description": { "value": description }, "type": { "value": "monster" } } })
}

fn item(entry: &Entry, activation: &str) -> Value {
    let (label, words) = entry.worded();
    let name = if entry.limit.is_empty() && !entry.name.is_empty() { &entry.name } else { &label };
    let mut item = feature(name, &paragraph(&words));
    let mut system = json!({ "activities": activities(entry, activation), "uses": uses(entry) });
    if entry.hit.is_some() {
        let mut ranges = figures(&entry.range);
        let range =
            json!({ "reach": entry.reach.max(5), "value": ranges.next(), "long": ranges.next(), "units": "ft" });
        system = with(system, json!({ "type": { "value": "natural" }, "equipped": true, "range": range }));
        item["type"] = "weapon".into();
    } else if activation.is_empty() {
        system["properties"] = json!(["trait"]);
    }
    item["system"] = with(item["system"].take(), system);
    item
}

/// Those of the words that are `known`, and as free text any that Foundry has no name for.
fn listed(words: &[String], known: &[&str], known_elsewhere: &[&str]) -> Value {
    let (value, rest): (Vec<&str>, Vec<&str>) = words.iter().map(String::as_str).partition(|it| known.contains(it));
    let custom = Vec::from_iter(rest.into_iter().filter(|it| !known_elsewhere.contains(it)));
    json!({ "value": value, "custom": custom.join("; ") })
}

fn attributes(stats: &Stats, hp: u32) -> Value {
    let (speed, senses) = (&stats.speed, stats.senses.to_lowercase());
    let speeds = [
        ("walk", speed.walk),
        ("burrow", speed.burrow),
        ("climb", speed.climb),
        ("fly", speed.fly),
        ("swim", speed.swim),
    ];
    let speeds = Value::from_iter(speeds.into_iter().filter(|it| it.1 > 0).map(|(way, feet)| (way, feet.to_string())));
    let reach = |sense: &str| figures(senses.split_once(sense)?.1).next();
    let ranges = Value::from_iter(SENSES.into_iter().filter_map(|sense| Some((sense, reach(sense)?))));
    json!({
        "ac": { "calc": "natural", "flat": stats.ac.max(0) },
        "hp": { "value": hp, "max": hp, "formula": stats.hp.map(|dice| dice.to_string()).unwrap_or_default() },
        "init": { "bonus": bonus(stats.initiative() - modifier(stats.score(Score::Dex))) },
        "movement": with(speeds, json!({ "hover": speed.hover, "units": "ft" })),
        "senses": with(ranges, json!({ "units": "ft" })),
    })
}

/// Without `hp` it has the average.
pub fn sheet(ActorFacts { block, stature, spells, about }: &ActorFacts, hp: Option<u32>) -> Option<Value> {
    let stats = block.figures.stats()?;
    let lists = [
        (&stats.traits, ""),
        (&stats.actions, "action"),
        (&stats.bonus_actions, "bonus"),
        (&stats.reactions, "reaction"),
        (&stats.legendary, "legendary"),
        (&stats.lair, "lair"),
    ];
    let items =
        (lists.into_iter().flat_map(|(entries, activation)| entries.iter().map(move |it| item(it, activation))))
            .chain((!block.special.is_empty()).then(|| feature("Special", &paragraph(&block.special))))
            .chain(spells.iter().map(|(name, effect)| feature(&format!("Spell: {name}"), effect)));
    let abilities = Value::from_iter(ABILITIES.map(|score| {
        let (proficient, save) = training(stats, score, stats.save(score), 1);
        (
            key(score),
            json!({ "value": stats.score(score).max(0), "proficient": proficient, "bonuses": { "save": save } }),
        )
    }));
    let skills = Value::from_iter(SKILLS.into_iter().filter_map(|(name, short, score)| {
        let (times, check) = training(stats, score, *stats.skills.get(name)?, 2);
        Some((short, json!({ "value": times, "ability": key(score), "bonuses": { "check": check } })))
    }));
    let kind = match TYPES.into_iter().find(|it| stats.kind.to_lowercase().contains(it)) {
        Some(known) => {
            let subtype = stats.kind.split_once('(').map_or("", |(_, rest)| rest.trim_end_matches(')'));
            json!({ "value": known, "subtype": subtype, "swarm": if stats.kind.starts_with("Swarm") { "tiny" } else { "" } })
        }
        None => json!({ "value": "custom", "custom": stats.kind }),
    };
    let pool = |most: u32| json!({ "value": most, "max": most });
    let resolve = stats.traits.iter().find(|it| it.does == Some(Knack::LegendaryResistance)).map_or(0, |it| it.per_day);
    let system = json!({
        "abilities": abilities,
        "skills": skills,
        "attributes": attributes(stats, hp.unwrap_or_else(|| stats.average_hp())),
        "details": { "cr": rating(stats), "type": kind, "alignment": stats.alignment, "biography": { "value": about } },
        "traits": {
            "size": SIZES[*stature as usize],
            "dv": listed(&stats.vulnerable, &DAMAGE_TYPES, &[]),
            "dr": listed(&stats.resists, &DAMAGE_TYPES, &[]),
            "di": listed(&stats.immune, &DAMAGE_TYPES, &CONDITIONS),
            "ci": { "value": listed(&stats.immune, &CONDITIONS, &[])["value"] },
            "languages": { "custom": stats.languages },
        },
        "resources": {
            "legact": pool(if stats.legendary.is_empty() { 0 } else { stats.legendary_uses() }),
            "legres": pool(resolve),
            "lair": { "value": !stats.lair.is_empty(), "initiative": (!stats.lair.is_empty()).then_some(20) },
        },
    });
    Some(json!({ "type": "npc", "system": system, "items": Vec::from_iter(items) }))
}
