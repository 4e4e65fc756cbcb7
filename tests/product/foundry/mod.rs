//! The module that Foundry installs.

mod stairs;
mod unpack;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::{Value, json};
pub use unpack::Module;

use super::{Desk, list, number};

const DUNGEON: &str = "new --scope dungeon --out a --only json --rooms 5";

struct Made {
    module: Module,
    stored: Value,
}

fn exported(desk: &Desk) -> Module {
    desk.ok("export a --to foundry --style ink");
    let module = Module::read(desk, "a/foundry");
    module.assert_sound();
    module
}

static WHOLE: LazyLock<Made> = LazyLock::new(|| {
    let desk = Desk::new();
    desk.ok("new --seed @Roll[[1d6]] --out a --only json --preset evening --levels 2 --rooms 8 --region-size 8x8");
    Made { module: exported(&desk), stored: desk.json("a/adventure.json") }
});

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn rooms(level: &Value) -> impl Iterator<Item = &Value> {
    list(&level["areas"]).iter().filter(|area| area["room"].is_object())
}

fn cell(value: &Value) -> [i64; 2] {
    [0, 1].map(|axis| value[axis].as_i64().unwrap())
}

/// The level's cell that a pixel of its scene lies in.
fn cell_at(level: &Value, scene: &Value, at: [f64; 2]) -> [i64; 2] {
    let cells = || list(&level["areas"]).iter().flat_map(|area| list(&area["cells"])).map(cell);
    let corner = [0, 1].map(|axis| cells().map(|it| it[axis]).min().unwrap() - 1);
    [0, 1].map(|axis| corner[axis] + (at[axis] / number(&scene["grid"]["size"]) / 2.0) as i64)
}

fn place(document: &Value) -> [f64; 2] {
    [number(&document["x"]), number(&document["y"])]
}

#[test]
fn each_room_has_its_pin_and_its_creatures_with_their_hit_points() {
    let Made { module, stored } = &*WHOLE;
    for level in list(&stored["levels"]) {
        let scene = module.named("scenes", &format!("Level {}:", level["number"]));
        let mut count = 0;
        for area in rooms(level) {
            let is_within =
                |it: &&Value| list(&area["cells"]).iter().any(|own| cell(own) == cell_at(level, scene, place(it)));
            let pins = Vec::from_iter(list(&scene["notes"]).iter().filter(is_within).map(|pin| text(&pin["text"])));
            assert_eq!(pins, [format!("{}.{} {}", level["number"], area["number"], text(&area["room"]["title"]))]);
            let groups = list(&area["room"]["features"]).iter().filter_map(|it| it["groups"].as_array()).flatten();
            let mut wanted = Vec::from_iter(groups.flat_map(|group| list(&group["hp"])).map(Value::as_u64));
            let tokens = list(&scene["tokens"]).iter().filter(is_within);
            let mut found = Vec::from_iter(tokens.map(|it| it["delta"]["system"]["hp"]["max"].as_u64()));
            wanted.sort();
            found.sort();
            assert_eq!(found, wanted, "{}", pins[0]);
            count += found.len();
        }
        let places = BTreeSet::from_iter(list(&scene["tokens"]).iter().map(|it| place(it).map(|px| px as i64)));
        assert!(count > 0 && places.len() == count);
    }
}

#[test]
fn a_stair_leads_to_its_own_cell_on_the_other_level() {
    let Made { module, stored } = &*WHOLE;
    let (all, mut count) = (module.by_uuid(), 0);
    for stair in list(&stored["brief"]["stairs"]).iter().filter(|stair| stair["from"] == 1) {
        let [(upper, top), (lower, foot)] = [0, 1].map(|i| {
            let scene = module.named("scenes", &format!("Level {}:", i + 1));
            let is_there =
                |it: &&Value| cell_at(&stored["levels"][i], scene, place(&it["shapes"][0])) == cell(&stair["at"]);
            (scene, list(&scene["regions"]).iter().find(is_there).unwrap())
        });
        let leads = |from: &Value| from["behaviors"][0]["system"]["destination"].as_str().map(str::to_owned);
        assert!(leads(top).is_some_and(|uuid| all[&uuid] == foot && uuid.contains(text(&lower["_id"]))));
        assert_eq!(leads(foot).is_some_and(|uuid| uuid.contains(text(&upper["_id"]))), stair["kind"] != "chute");
        count += 1;
    }
    assert!(count > 0);
}

#[test]
fn the_regions_pins_lie_in_foundrys_own_hexes_and_a_town_has_one_for_each_place() {
    let Made { module, stored } = &*WHOLE;
    let regions = Vec::from_iter(module.all("scenes").iter().filter(|scene| scene["grid"]["type"] == 4));
    assert!(regions.len() == 2 && regions[0]["background"] != regions[1]["background"]);
    let keyed = list(&stored["region"]["places"]).len() + list(&stored["region"]["settlements"]).len();
    for (scene, size) in regions.into_iter().map(|scene| (scene, number(&scene["grid"]["size"]))) {
        assert_eq!(list(&scene["notes"]).len(), keyed);
        for pin in list(&scene["notes"]) {
            let hex: u32 = text(&pin["texture"]["src"]).rsplit('/').next().unwrap()[..4].parse().unwrap();
            let (column, row, [x, y]) = (f64::from(hex / 100 - 1), f64::from(hex % 100), place(pin));
            // Where Foundry puts the middle of a hex in such a grid.
            let middle = [(0.75 * column + 0.5) * size * 2.0 / 3_f64.sqrt(), (row + column % 2.0 / 2.0) * size];
            assert!((x - middle[0]).abs() < 1.0 && (y - middle[1]).abs() < size * 0.4, "{hex}");
        }
    }
    let town = module.all("scenes").iter().find(|it| it["name"] == stored["region"]["settlements"][0]["name"]).unwrap();
    assert_eq!(list(&town["notes"]).len(), list(&stored["towns"][0]["places"]).len());
}

#[test]
fn what_players_can_be_shown_holds_nothing_of_the_dms() {
    let Made { module, stored } = &*WHOLE;
    let (title, folder) = (text(&stored["story"]["title"]), &module.named("folders", "For the players")["_id"]);
    let shown = Vec::from_iter(module.all("journal").iter().filter(|entry| entry["folder"] == *folder));
    assert!(shown.len() >= 2);
    for open in shown.iter().map(|entry| entry.to_string()).chain([module.manifest.to_string()]) {
        assert!([title, "Hand it over", "1d6]]", ".svg", "Actor."].iter().all(|it| !open.contains(it)), "{open}");
    }
    let rumours = module.named("tables", "Rumours").to_string();
    assert!(
        rumours.contains('”')
            && ["True", "Partly true", "False"].iter().all(|it| !rumours.contains(&format!(">{it}<")))
    );
    assert!(!module.named("tables", "Wandering Monsters").to_string().contains("THAC0"));
    // The seed stays text.
    let journal = module.adventure["journal"].to_string();
    assert!(
        journal.replace('\u{2060}', "").contains("@Roll[[1d6]]")
            && !journal.contains("[[1d6")
            && !journal.contains("@Roll[")
    );
}

#[test]
fn every_roll_of_a_table_has_one_result() {
    let tables = WHOLE.module.all("tables");
    assert!(tables.iter().filter(|it| text(&it["name"]).starts_with("Wandering Monsters")).count() >= 2);
    for table in tables {
        let [count, sides] =
            <[&str; 2]>::from(text(&table["formula"]).split_once('d').unwrap()).map(|it| it.parse::<i64>().unwrap());
        let ranges = Vec::from_iter(list(&table["results"]).iter().map(|result| cell(&result["range"])));
        for roll in count..=count * sides {
            assert_eq!(ranges.iter().filter(|[least, most]| (*least..=*most).contains(&roll)).count(), 1, "{table}");
        }
    }
}

#[test]
fn a_bx_monster_has_its_figures_and_a_weapon_for_each_attack() {
    let Made { module, stored } = &*WHOLE;
    assert_eq!(module.manifest["packs"][0]["system"], "ose");
    let mut count = 0;
    for block in stored["copies"]["creatures"].as_object().unwrap().values() {
        let is_it = |actor: &&Value| text(&actor["name"]).eq_ignore_ascii_case(text(&block["name"]));
        let Some(actor) = module.all("actors").iter().find(is_it) else { continue };
        let (system, bx) = (&actor["system"], &block["figures"]["bx"]);
        assert!(system["ac"]["value"] == bx["ac"] && system["saves"]["spell"]["value"] == block["saves"][4]);
        assert!(text(&block["line"][1]).contains(&format!("THAC0 {} ", system["thac0"]["value"])));
        let weapons = Vec::from_iter(list(&actor["items"]).iter().filter(|item| item["type"] == "weapon"));
        for (attack, weapon) in text(&bx["attacks"]).split(", ").zip(&weapons) {
            assert!(
                attack.ends_with(text(&weapon["system"]["damage"])) || weapon["system"]["damage"] == "0",
                "{attack}"
            );
        }
        assert_eq!(weapons.len(), text(&bx["attacks"]).split(", ").count());
        let span = match text(&block["likeness"]["stature"]) {
            "tiny" => 0.5,
            "large" => 2.0,
            "huge" => 3.0,
            _ => 1.0,
        };
        assert_eq!(number(&actor["prototypeToken"]["width"]), span);
        count += 1;
    }
    assert!(count > 10);
}

#[test]
fn a_fifth_edition_attack_rolls_what_the_book_prints() {
    let desk = Desk::new();
    desk.ok(&format!("{DUNGEON} --levels 1 --seed blades --system 5e --party-level 8"));
    let (module, stored, mut count) = (exported(&desk), desk.json("a/adventure.json"), 0);
    assert_eq!(module.manifest["relationships"]["systems"][0]["id"], "dnd5e");
    for block in stored["copies"]["creatures"].as_object().unwrap().values() {
        let is_it = |actor: &&Value| text(&actor["name"]).eq_ignore_ascii_case(text(&block["name"]));
        let (Some(actor), stats) = (module.all("actors").iter().find(is_it), &block["figures"]["stats"]) else {
            continue;
        };
        assert_eq!(actor["system"]["attributes"]["ac"]["flat"], stats["ac"]);
        // Speeds are formulas there.
        let walk = stats["speed"]["walk"].as_u64().map(|feet| feet.to_string());
        assert_eq!(actor["system"]["attributes"]["movement"]["walk"], json!(walk));
        for action in list(&stats["actions"]).iter().filter(|it| it["hit"].is_i64() && it["damage"].is_array()) {
            let item =
                list(&actor["items"]).iter().find(|it| text(&it["name"]).starts_with(text(&action["name"]))).unwrap();
            let (id, attack) =
                item["system"]["activities"].as_object().unwrap().iter().find(|it| it.1["type"] == "attack").unwrap();
            assert!(
                attack["_id"] == **id && attack["attack"]["flat"] == true && attack["damage"]["includeBase"] == false
            );
            assert_eq!(text(&attack["attack"]["bonus"]), action["hit"].to_string());
            let part = &attack["damage"]["parts"][0];
            let dice = format!("{}d{}", part["number"], part["denomination"]);
            assert!(text(&action["damage"][0]).starts_with(part["custom"]["formula"].as_str().unwrap_or(&dice)));
            count += 1;
        }
    }
    assert!(count > 3);
}

#[test]
fn a_reroll_keeps_the_ids_of_what_it_left_and_another_adventure_shares_none() {
    let (desk, other) = (Desk::new(), Desk::new());
    desk.ok(&format!("{DUNGEON} --levels 2 --seed twins"));
    other.ok(&format!("{DUNGEON} --levels 1 --seed twins --system dtg"));
    let before = exported(&desk);
    desk.ok("reroll a level:1 --rooms 7");
    let (after, another) = (exported(&desk), exported(&other));
    assert!(before.manifest == after.manifest && before.manifest["id"] != another.manifest["id"]);
    let [old, new, others] = [&before, &after, &another].map(Module::by_uuid);
    assert!(others.keys().all(|uuid| !old.contains_key(uuid)));
    assert!(before.named("scenes", "Level 2") == after.named("scenes", "Level 2"));
    assert!(before.named("scenes", "Level 1")["walls"] != after.named("scenes", "Level 1")["walls"]);
    for sort in ["journal", "tables", "scenes"] {
        let id_of = |module: &Module, it: &Value| {
            Some(module.all(sort).iter().find(|own| own["name"] == it["name"])?["_id"].clone())
        };
        assert!(before.all(sort).iter().all(|it| id_of(&after, it).is_none_or(|id| id == it["_id"])), "{sort}");
    }
    let level = text(&before.named("journal", "Level 2")["_id"]);
    assert!(old.keys().filter(|it| it.contains(level)).eq(new.keys().filter(|it| it.contains(level))));

    // These rules have no system in Foundry.
    assert!(another.all("actors").is_empty() && another.manifest["packs"][0]["system"].is_null());
    assert!(!list(&another.named("scenes", "Level 1")["tokens"]).is_empty());
    assert!(other.run("export a --to foundry --style ink").err.contains("no actors"));
}

#[test]
fn a_batch_is_one_module_with_its_foes_pins_and_windows() {
    let desk = Desk::new();
    desk.ok("encounters --seed inn --out e --count 2 --terrain tavern,camp --cell-px 20 --style ink --only md");
    desk.ok("export e --to foundry");
    let module = Module::read(&desk, "e/foundry");
    module.assert_sound();
    assert!(module.all("scenes").len() == 2 && module.all("journal").len() == 2);
    for (name, notes) in desk.files("e").iter().filter(|(name, _)| name.starts_with('0') && name.ends_with(".md")) {
        let (scene, notes) = (module.named("scenes", &name[..4]), String::from_utf8_lossy(notes));
        assert_eq!(list(&scene["notes"]).len(), notes.matches("; column ").count());
        let last = list(&scene["tokens"]).len();
        assert!(
            notes.contains(&format!("{last} on the map"))
                && text(&scene["tokens"][last - 1]["name"]).ends_with(&format!(" {last}"))
        );
        let is_window = |wall: &Value| json!([wall["move"], wall["sight"], wall["door"]]) == json!([20, 0, 0]);
        assert!(!name.contains("tavern") || list(&scene["walls"]).iter().any(is_window));
    }
    assert!(desk.text("e/foundry/README.txt").contains("Data/modules"));

    desk.ok("export e --to uvtt");
    let tokens = desk.files("e/uvtt/tokens");
    let token = image::load_from_memory(tokens.values().next().unwrap()).unwrap().to_rgba8();
    assert!(token[(0, 0)][3] == 0 && token[(token.width() / 2, token.height() / 2)][3] == 255);
    assert!(tokens.len() >= 2 && desk.text("e/uvtt/README.txt").contains("!uvtt"));
    // Roll20's importer undoes percent signs and strips tags before it reads the walls. Foundry's reads each line's ends.
    for (_, walls) in desk.files("e/uvtt/roll20").iter().filter(|(name, _)| name.ends_with(".txt")) {
        let lines = serde_json::from_slice::<Value>(walls).unwrap()["line_of_sight"].take();
        assert!(!walls.iter().any(|byte| b"%<&".contains(byte)) && list(&lines).iter().all(|it| list(it).len() >= 2));
    }
    assert_eq!(desk.files("e/uvtt/roll20").keys().filter(|name| name.ends_with(" [30x20].png")).count(), 2);
}
