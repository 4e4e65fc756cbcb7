//! A monster's figures for B/X and Dungeons To Go.

use serde_json::{Value, json};

use super::attacks::{attacks, check_damage};
use super::entry::Entry;
use super::figures::{self, number};
use super::heading::{ARMOUR, HIT_DICE, Headings};
use super::stat::Stat;
use crate::content::{ASCENDING_BASE, HitDice};

#[rustfmt::skip]
pub const COLUMNS: &[Headings] = &[
    HIT_DICE, ARMOUR, &["aac", "ascendingac"], &["attacks", "attack", "att", "atk", "at", "noofattacks"],
    &["damage", "dmg", "dam"], &["move", "mv", "movement", "speed"], &["fly"], &["swim"],
    &["save", "saves", "saveas", "sv", "savingthrows"], &["morale", "ml"], &["xp", "xpvalue"], &["ab"], &["db"],
    &["traits"], &["special", "abilities", "specialabilities"],
];
/// The worst armour class that runs down, and the worst that runs up.
const NO_ARMOUR: i32 = 10;

/// Whether a column headed AC runs up from 10, as in Basic Fantasy.
pub fn is_ascending<'c>(cells: impl Iterator<Item = &'c str>) -> bool {
    let classes = cells.filter_map(|cell| Stat::of(cell).figures.first()?.whole());
    classes.map(|class| class.saturating_sub(NO_ARMOUR).signum()).sum::<i32>() > 0
}

/// A sheet with an attack or defence bonus is for Dungeons To Go; any other is for B/X.
pub fn set_figures(entry: &Entry, hit_dice: Option<HitDice>, is_ascending: bool, row: &mut Value) {
    let is_dtg = entry.text("ab").or(entry.text("db")).is_some();
    let is_bx = !is_dtg || entry.text("ac").or(entry.text("aac")).is_some();
    entry.read("damage", |cell| check_damage(&Stat::of(cell)));
    let (named, damage) = (entry.text("attacks"), entry.text("damage"));
    let attacks = named.or(damage).map(|_| attacks(named, damage)).map(|(attacks, says_more)| {
        ["attacks", "damage"].into_iter().filter(|_| says_more).for_each(|field| entry.remark(field));
        attacks
    });
    let mut speeds = entry.figure("move", figures::speeds).unwrap_or_default();
    if is_dtg {
        let dtg = figures_of(row, "dtg", json!({ "hd": 1, "attacks": "attack 1d6" }));
        let bonus = |field| entry.figure(field, |stat| number(stat, -10..=40, "give a bonus from -10 to 40"));
        let given = [
            ("hd", hit_dice.map(|hd| hd.dice.max(1) as i32)),
            ("ab", bonus("ab")),
            ("db", bonus("db")),
            ("move", speeds.iter().map(|&(_, speed)| speed).max().filter(|_| !is_bx)),
        ];
        for (field, figure) in given {
            figure.into_iter().for_each(|figure| dtg[field] = figure.into());
        }
        attacks.iter().for_each(|attacks| dtg["attacks"] = attacks.as_str().into());
    }
    if !is_bx {
        for field in ["save", "morale", "xp", "fly", "swim"].into_iter().filter(|field| entry.text(field).is_some()) {
            entry.refuse(format!("`{field}` is a B/X figure"), "give its armour class too, in a column `ac`");
        }
        return;
    }
    let hd = hit_dice.unwrap_or(HitDice { dice: row["dtg"]["hd"].as_u64().unwrap_or(1) as u32, plus: 0, stars: 0 });
    let usual = json!({
        "ac": 7, "hd": hd.to_string(), "attacks": "attack 1d6", "move": 120, "save": format!("F{}", hd.dice.max(1)),
        "morale": 8, "xp": hd.xp(),
    });
    let bx = figures_of(row, "bx", usual);
    if let Some(hd) = hit_dice {
        (bx["hd"], bx["xp"]) = (hd.to_string().into(), hd.xp().into());
    }
    // One that only flies or swims does not walk.
    if let Some(&(way, speed)) = speeds.first().filter(|_| speeds.iter().all(|speed| speed.0 != "move")) {
        speeds.push(("move", if ["fly", "swim"].contains(&way) { 0 } else { speed }));
    }
    speeds.retain(|(way, _)| ["move", "fly", "swim"].contains(way));
    let mut given = speeds;
    given.extend(armour_class(entry, is_ascending).map(|class| ("ac", class)));
    let others = [
        ("fly", 0..=1000, "give a speed from 0 to 1,000 feet"),
        ("swim", 0..=1000, "give a speed from 0 to 1,000 feet"),
        ("morale", 2..=12, "morale runs from 2 to 12"),
        ("xp", 0..=1_000_000, "give a whole number, from 0"),
    ];
    for (field, sound, hint) in others {
        given.extend(entry.figure(field, |stat| number(stat, sound.clone(), hint)).map(|figure| (field, figure)));
    }
    given.into_iter().for_each(|(field, figure)| bx[field] = figure.into());
    attacks.into_iter().for_each(|attacks| bx["attacks"] = attacks.into());
    let save = entry.text("save").and_then(figures::save);
    if save.as_ref().is_none_or(|(_, is_all)| !is_all) {
        entry.remark("save");
    }
    save.into_iter().for_each(|(save, _)| bx["save"] = save.into());
    let [flies, swims] = ["fly", "swim"].map(|way| bx.get(way).is_some_and(|speed| *speed != 0));
    let is_aquatic = swims && !flies && bx["move"] == 0;
    add_traits(row, [("flies", flies), ("swims", swims), ("aquatic", is_aquatic)]);
}

pub fn add_traits(row: &mut Value, traits: [(&str, bool); 3]) {
    if let Some(own) = row["traits"].as_array_mut() {
        let had = traits.into_iter().filter(|(_, has)| *has).map(|(name, _)| Value::from(name));
        let new = Vec::from_iter(had.filter(|name| !own.contains(name)));
        own.extend(new);
    }
}

/// Descending.
fn armour_class(entry: &Entry, is_ascending: bool) -> Option<i32> {
    let ascending = |field: &str, least: i32| {
        let class =
            entry.figure(field, |stat| number(stat, least..=30, "this column's armour classes run up from 10 to 30"));
        class.map(|class| ASCENDING_BASE - class)
    };
    let hint = "armour class runs down from 9 to -10, or up from 10 in every row";
    let class = match is_ascending {
        true => ascending("ac", NO_ARMOUR),
        false => entry.figure("ac", |stat| number(stat, -10..=NO_ARMOUR, hint)),
    };
    class.or(ascending("aac", 1))
}

fn figures_of<'r>(row: &'r mut Value, system: &str, usual: Value) -> &'r mut Value {
    let figures = &mut row[system];
    if figures.is_null() {
        *figures = usual;
    }
    figures
}
