//! Long runs of random edits, rerolls, notes, undos and redos. `EDIT_SEEDS` and `EDIT_STEPS` set other sizes.

use std::collections::BTreeMap;

use delvewright::{
    Adventure, Edit, ErrorKind, Export, Folder, Format, Options, Output, OwnMap, Preset, RerollOptions, Scope, Target,
};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

use crate::{Desk, list};

/// What she may break, and is told of. Anything else is a fault of ours.
const HERS_TO_BREAK: [&str; 5] = ["reachable", "keys-before-locks", "villain", "weakness", "no-stranding"];

fn pick<T: Clone>(rng: &mut Pcg32, all: &[T]) -> T {
    all.choose(rng).unwrap().clone()
}

fn plan_of(adventure: &Adventure) -> Value {
    serde_json::from_slice(&adventure.export(Export::Plan, &Output::default()).unwrap()[0].bytes).unwrap()
}

fn any_room(plan: &Value, rng: &mut Pcg32) -> String {
    let areas = list(&plan["levels"]).iter().flat_map(|level| list(&level["areas"]));
    let rooms = Vec::from_iter(areas.filter(|area| area["kind"] == "room").map(|area| area["id"].as_str().unwrap()));
    pick(rng, &rooms).to_owned()
}

/// Mostly a room.
fn any_part(plan: &Value, rng: &mut Pcg32) -> String {
    let mut others = vec!["story".to_owned(), "level:1".to_owned()];
    for town in list(&plan["towns"]).iter().take(1).map(|town| town["id"].as_str().unwrap()) {
        others.extend([format!("town:{town}"), format!("town:{town}/2")]);
    }
    for id in list(&plan["hexes"]).iter().filter_map(|hex| hex["site"].as_str()) {
        others.extend([format!("site:{id}"), format!("site:{id}/{}", rng.random_range(1..5))]);
    }
    let share = if others.len() > 2 { 0.6 } else { 0.15 };
    if rng.random_bool(share) { pick(rng, &others) } else { format!("room:{}", any_room(plan, rng)) }
}

fn any_map_edit(plan: &Value, rng: &mut Pcg32) -> Edit {
    let level = list(&plan["levels"]).choose(rng).unwrap();
    let [way, other] = [(); 2].map(|()| list(&level["doorways"]).choose(rng).cloned().unwrap_or_default());
    let name = |way: &Value| format!("{}/{}", way["a"].as_str().unwrap_or(""), way["b"].as_str().unwrap_or(""));
    let [area, far] = [(); 2].map(|()| list(&level["areas"]).choose(rng).unwrap());
    let (side, [east, south]) =
        pick(rng, &[("north", [0, -1]), ("east", [1, 0]), ("south", [0, 1]), ("west", [-1, 0])]);
    let mut cells =
        Vec::from_iter(list(&area["cells"]).iter().map(|cell| [0, 1].map(|axis| cell[axis].as_i64().unwrap())));
    cells.shuffle(rng);
    let [x, y] = cells.into_iter().max_by_key(|[x, y]| x * east + y * south).unwrap();
    let wall = format!("{}:{x},{y}:{side}", level["number"]);
    let line = Vec::from_iter((0..rng.random_range(2..9)).map(|step| [x + east * step, y + south * step]));
    let block = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|[across, down]| [x + 2 * east + across, y + 2 * south + down]);
    let kind = pick(rng, &["open", "arch", "door", "stuck", "locked", "locked", "barred", "gate", "secret", "none"]);
    let all = [
        json!({ "edit": "door", "door": name(&way), "kind": kind }),
        json!({ "edit": "door", "door": name(&way), "kind": kind }),
        json!({ "edit": "door", "door": wall, "kind": kind }),
        json!({ "edit": "move-door", "door": name(&way), "to": pick(rng, &[wall, name(&other)]) }),
        json!({ "edit": "dig", "level": level["number"], "what": "passage", "cells": line }),
        json!({ "edit": "dig", "level": level["number"], "what": "room", "cells": block }),
        json!({ "edit": "annex", "area": area["id"], "side": side, "size": [rng.random_range(1..6), 3] }),
        json!({ "edit": "join", "area": area["id"], "to": far["id"] }),
        json!({ "edit": "fill", "area": area["id"] }),
        json!({ "edit": "fill", "area": any_room(plan, rng) }),
    ];
    serde_json::from_value(pick(rng, &all)).unwrap()
}

fn any_edit(adventure: &Adventure, rng: &mut Pcg32) -> Edit {
    let plan = plan_of(adventure);
    if rng.random_bool(0.4) {
        return any_map_edit(&plan, rng);
    }
    let (target, other) = (any_part(&plan, rng), any_room(&plan, rng));
    let passages = adventure.passages(&target.parse().unwrap()).unwrap_or_default();
    let (field, words) = passages.choose(rng).map(|it| (it.field.clone(), it.text.clone())).unwrap_or_default();
    let (thing, word) = (format!("#{}", rng.random_range(1..5)), pick(rng, &Vec::from_iter(words.split(' '))));
    let creatures = pick(rng, &["none", "none", "4 ghouls", "an ogre", "3 goblins, 2 wolves", "orcs", "a skeleton"]);
    let text = pick(
        rng,
        &[
            format!("A **chest** stands here. It holds 40 gp and a map to {other}."),
            format!("Smell: of {other}."),
            "It is cold.".into(),
        ],
    );
    let sort = pick(rng, &["feature", "trap", "special", "treasure", "creatures"]);
    let by = [(); 2].map(|()| f64::from(rng.random_range(-4..=4)) / 4.0);
    let all = [
        json!({ "edit": "replace", "target": target, "old": word, "new": "mine" }),
        json!({ "edit": "words", "target": target, "field": field, "text": pick(rng, &[format!("{words} See {other}."), String::new()]) }),
        json!({ "edit": "title", "target": target, "title": format!("Hall of {}", rng.random_range(100..999)) }),
        json!({ "edit": "add", "target": target, "text": text }),
        json!({ "edit": "roll", "target": target, "sort": sort }),
        json!({ "edit": "remove", "target": target, "thing": thing }),
        json!({ "edit": "remove", "target": target, "thing": "#2" }),
        json!({ "edit": "reroll", "target": target, "thing": thing }),
        json!({ "edit": "prop", "target": target, "prop": thing, "by": by, "turn": pick(rng, &[0, 15, 90, -135]) }),
        json!({ "edit": "creatures", "target": target, "creatures": creatures }),
        json!({ "edit": "creatures", "target": target, "creatures": "none" }),
    ];
    serde_json::from_value(pick(rng, &all)).unwrap()
}

/// Draws edits until one can be made, and returns it. One that is refused must change nothing.
fn edit_somehow(adventure: &mut Adventure, rng: &mut Pcg32, step: &str) -> String {
    let before = adventure.clone();
    loop {
        let edit = any_edit(adventure, rng);
        let json = serde_json::to_string(&edit).unwrap();
        println!("{step}{json}");
        match adventure.edit(&edit) {
            Ok(edited) => return format!("{json} {:?}", edited.changes),
            // The last guard of an edit would hide a dangling reference.
            Err(error) => assert!(
                error.kind() == ErrorKind::Usage && !error.to_string().contains("edit cannot be made"),
                "{error}"
            ),
        }
        assert!(*adventure == before);
    }
}

/// Every file but the tool's own records.
fn state(desk: &Desk) -> BTreeMap<String, Vec<u8>> {
    desk.files("a").into_iter().filter(|(path, _)| !path.starts_with('.')).collect()
}

fn run(options: &Options, number: u64, steps: u64) {
    let (desk, rng, mut output) = (Desk::new(), &mut Pcg32::seed_from_u64(number), Output::default());
    output.formats = [Format::Markdown].into();
    let mut adventure = Adventure::generate(options).unwrap();
    let mut folder = Folder::create(desk.path("a"), false).unwrap();
    folder.save(&adventure, &output).unwrap();
    let (mut states, mut now) = (vec![state(&desk)], 0);
    for step in 0..steps {
        let mut did = format!("seed {number}, step {step}: ");
        match rng.random_range(0..20) {
            0..3 if now > 0 => now -= folder.undo().map(|_| 1).unwrap(),
            3..7 if now + 1 < states.len() => now += folder.redo().map(|_| 1).unwrap(),
            choice => {
                let target: Target = any_part(&plan_of(&adventure), rng).parse().unwrap();
                let made = match choice {
                    7 => folder.write_note(&adventure, &target, &format!("Note {step}.")).map(drop),
                    8..11 => {
                        let (mut how, target) = (RerollOptions::default(), pick(rng, &[target, Target::Level(1)]));
                        (how.keep_map, how.force) = (target == Target::Level(1) && rng.random(), rng.random_bool(0.3));
                        did += &format!("reroll {target} {how:?}");
                        adventure.reroll(&target, &how).map(drop)
                    }
                    _ => {
                        did = format!("{did}{}", edit_somehow(&mut adventure, rng, &did));
                        Ok(())
                    }
                };
                made.unwrap_or_else(|error| did += &format!(", refused: {error}"));
                folder.save(&adventure, &output).unwrap();
                if state(&desk) != states[now] {
                    states.truncate(now + 1);
                    states.push(state(&desk));
                    now += 1;
                }
            }
        }
        println!("{did}");
        assert!(state(&desk) == states[now], "{did}: undo or redo did not restore the bytes");
        adventure = Adventure::load(desk.path("a")).unwrap();
        let faults = Vec::from_iter(adventure.check().into_iter().filter(|it| !HERS_TO_BREAK.contains(&it.invariant)));
        assert!(faults.is_empty(), "{did}: {faults:?}");
        assert!(!desk.text("a/module.md").contains("[?]"), "{did}");
    }
    for earlier in states[..now].iter().rev().take(40) {
        folder.undo().unwrap();
        assert!(state(&desk) == *earlier, "seed {number}");
    }
}

fn size(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().unwrap())
}

#[test]
fn no_run_of_changes_leaves_a_dungeon_at_odds_with_itself() {
    for number in 0..size("EDIT_SEEDS", 3) {
        let mut options = Options::new(format!("edits {number}"));
        (options.scope, options.levels, options.rooms) = (Scope::Dungeon, Some(2), Some(9..=12));
        options.system = ["bx", "5e", "dtg"][number as usize % 3].into();
        run(&options, number, size("EDIT_STEPS", 60));
    }
}

#[test]
fn no_run_of_changes_leaves_a_region_at_odds_with_itself() {
    for number in 0..size("EDIT_SEEDS", 3).div_ceil(3) {
        let mut options = Options::new(format!("edits abroad {number}"));
        options.preset = Preset::Evening;
        run(&options, number, size("EDIT_STEPS", 60) / 2);
    }
}

#[test]
fn no_run_of_changes_leaves_her_own_maps_at_odds_with_themselves() {
    use crate::own_maps::plans::{HALLS, donjon_json, watabou};
    for number in 0..size("EDIT_SEEDS", 3).div_ceil(3) {
        let mut options = Options::new(format!("edits of her own {number}"));
        let maps =
            [watabou(), donjon_json(HALLS)].map(|map| OwnMap::from_bytes("map", map.to_string().as_bytes()).unwrap());
        (options.scope, options.maps) = (Scope::Dungeon, maps.into());
        run(&options, number, size("EDIT_STEPS", 60));
    }
}
