//! A B/X creature as a monster of the `ose` system. Most of its fields have no defaults, so all are written.

use serde_json::{Value, json};

use super::system::{ActorFacts, paragraph};
use super::with;
use crate::content::english::capitalised;
use crate::content::{ASCENDING_BASE, attacks_in};
use crate::dice::Dice;

/// In the order of a stat line.
const SAVES: [&str; 5] = ["death", "wand", "paralysis", "breath", "spell"];

fn item(name: &str, sort: &str, description: &str, more: Value) -> Value {
    let usual = json!({ "description": description, "save": "", "tags": [] });
    json!({ "name": capitalised(name), "type": sort, "system": with(usual, more) })
}

fn ability(name: &str, description: &str) -> Value {
    let more =
        json!({ "pattern": "transparent", "requirements": "", "roll": "", "rollType": "result", "blindroll": false });
    item(name, "ability", description, more)
}

/// Attacks of one pattern are made in the same round. One that does no damage rolls none.
fn attack((count, name, damage): (u32, &str, Option<Dice>), special: &str) -> Value {
    let more = json!({
        "damage": damage.map_or("0".to_owned(), |dice| dice.to_string().replace('x', "*")),
        "counter": { "value": count, "max": count }, "quantity": { "value": 1, "max": 1 },
        "pattern": "red", "bonus": 0, "melee": true, "missile": false, "slow": false, "equipped": true,
    });
    item(name, "weapon", if damage.is_none() { special } else { "" }, more)
}

/// Without `hp` it has the average.
pub fn sheet(ActorFacts { block, spells, about, .. }: &ActorFacts, hp: Option<u32>) -> Option<Value> {
    let bx = block.figures.bx()?;
    let (dice, thac0, special) = (bx.hd.hit_points(), bx.hd.thac0(), paragraph(&block.special));
    let hp = hp.unwrap_or((dice.mean() as u32).max(1));
    let attacks = attacks_in(&bx.attacks).filter(|(_, name, _)| !name.is_empty() && *name != "none");
    let items = (attacks.map(|it| attack(it, &special)))
        .chain((!block.special.is_empty()).then(|| ability("Special", &special)))
        .chain(spells.iter().map(|(name, effect)| ability(&format!("Spell: {name}"), effect)));
    let others = [("fly", bx.fly), ("swim", bx.swim)];
    let others = others.into_iter().filter_map(|(way, feet)| feet.map(|feet| format!("{way} {feet}' ({}')", feet / 3)));
    let saves = Value::from_iter(SAVES.into_iter().zip(block.saves).map(|(name, it)| (name, json!({ "value": it }))));
    let system = json!({
        "hp": { "hd": dice.to_string(), "value": hp, "max": hp },
        "ac": { "value": bx.ac, "mod": 0 },
        "aac": { "value": ASCENDING_BASE - bx.ac, "mod": 0 },
        "thac0": { "value": thac0, "bba": ASCENDING_BASE - thac0, "mod": { "missile": 0, "melee": 0 } },
        "saves": saves,
        "movement": { "base": bx.speed },
        "initiative": { "value": 0, "mod": 0 },
        "languages": { "value": [] },
        "retainer": { "enabled": false, "loyalty": 0, "wage": "" },
        "spells": { "enabled": false },
        "config": {},
        "details": {
            "biography": about, "alignment": "", "xp": bx.xp, "morale": bx.morale, "specialAbilities": bx.hd.stars,
            "movement": Vec::from_iter(others).join(", "),
            "treasure": { "table": "", "type": "" }, "appearing": { "d": 0, "w": 0 },
        },
    });
    Some(json!({ "type": "monster", "system": system, "items": Vec::from_iter(items) }))
}
