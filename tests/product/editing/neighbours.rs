//! What an entry says of the rooms near it follows their doors and their creatures.

use serde_json::{Value, json};

use crate::own_maps::plans::watabou;
use crate::{Desk, list};

/// With the labels of two rooms that have only an opening between them, the western first.
fn mill() -> (Desk, [String; 2]) {
    let desk = Desk::new();
    desk.put("mill.json", watabou().to_string());
    desk.ok("new --seed mill --scope dungeon --only md --out a --map mill.json");
    let (plan, origin) = (desk.plan("a"), desk.json("a/adventure.json")["brief"]["stairs"][0]["at"].take());
    let rooms = [(2, -6), (7, -6)].map(|(east, south)| {
        let cell = Value::from([origin[0].as_i64().unwrap() + east, origin[1].as_i64().unwrap() + south]);
        let area = list(&plan["levels"][0]["areas"]).iter().find(|area| list(&area["cells"]).contains(&cell));
        area.unwrap()["id"].as_str().unwrap().to_owned()
    });
    (desk, rooms)
}

fn label(level: &Value, id: &Value) -> String {
    format!("1.{}", list(&level["areas"]).iter().find(|area| area["id"] == *id).unwrap()["number"])
}

/// Those of a room, each by its two sides.
fn doors_of(desk: &Desk, room: &str) -> Vec<String> {
    let plan = desk.plan("a");
    let ways = list(&plan["levels"][0]["doorways"]).iter().filter(|way| way["a"] == room || way["b"] == room);
    ways.map(|way| format!("door:{}/{}", way["a"].as_str().unwrap(), way["b"].as_str().unwrap())).collect()
}

fn hang_all(desk: &Desk, room: &str, kind: &str) {
    doors_of(desk, room).iter().for_each(|door| _ = desk.edit(door, &["--kind", kind]));
}

#[test]
fn help_comes_only_by_the_ways_that_there_are() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed alarm --levels 1 --rooms 30 --only md --out a");
    let level = desk.json("a/adventure.json")["levels"][0].take();
    let posts = list(&level["holdings"]).iter().map(|it| list(&it["posts"])).find(|posts| posts.len() > 1).unwrap();
    let [caller, helper] = [0, 1].map(|i| label(&level, &posts[i]["room"]));
    let help = |room: &str| {
        let entry = desk.entry("a", &format!("{room} "));
        entry.split_once("Help could come from").map_or("", |(_, rest)| rest.lines().next().unwrap()).to_owned()
    };
    let is_helped = || help(&caller).contains(&format!("[{helper}]"));
    assert!(is_helped(), "{}", help(&caller));
    hang_all(&desk, &helper, "secret");
    assert!(!is_helped() && help(&helper).is_empty(), "{} {}", help(&caller), help(&helper));
    hang_all(&desk, &helper, "door");
    assert!(is_helped() && help(&helper).contains(&format!("[{caller}]")));
    while let Some(door) = doors_of(&desk, &helper).pop() {
        desk.edit(&door, &["--kind", "none"]);
    }
    assert!(!is_helped() && help(&helper).is_empty());
    desk.edit(&format!("room:{helper}"), &["--passage-to", &caller]);
    assert!(is_helped() && help(&helper).contains(" rounds"));
}

#[test]
fn a_fight_draws_only_kin_who_can_get_to_it() {
    let (desk, [first, second]) = mill();
    let draws = || {
        [(&first, &second), (&second, &first)]
            .map(|(room, other)| desk.entry("a", &format!("{room} ")).contains(&format!("A fight draws [{other}]")))
    };
    [&first, &second]
        .into_iter()
        .for_each(|room| _ = desk.edit(&format!("room:{room}"), &["--creatures", "2 owlbears"]));
    assert_eq!(draws(), [true; 2]);
    let door = format!("door:{first}:east");
    desk.edit(&door, &["--kind", "locked"]);
    assert_eq!(draws(), [false; 2]);
    desk.edit(&door, &["--kind", "arch"]);
    assert_eq!(draws(), [true; 2]);
    desk.edit(&format!("room:{second}"), &["--creatures", "an ogre"]);
    assert_eq!(draws(), [false; 2]);
}

#[test]
fn those_who_are_shut_away_leave_no_traces() {
    let (desk, [first, second]) = mill();
    desk.edit(&format!("room:{second}"), &["--creatures", "2 owlbears"]);
    // Few levels have any, so they are written in.
    let mut stored = desk.json("a/adventure.json");
    let areas = stored["levels"][0]["areas"].as_array_mut().unwrap();
    let is_labelled = |area: &Value, label: &str| area["room"].is_object() && format!("1.{}", area["number"]) == label;
    let [here, there] = [&first, &second].map(|room| areas.iter().position(|area| is_labelled(area, room)).unwrap());
    let cite = |what: &str| json!({ "room": { "cited": [areas[there]["id"], what] } });
    let detail = json!(["left by ", cite("name"), " in ", cite("trace"), "."]);
    let traces = json!({ "subject": "hidden", "look": [], "label": "Traces", "detail": detail });
    areas[here]["room"]["features"].as_array_mut().unwrap().push(traces);
    areas[here]["room"]["sign"] = json!(["Feathers lie about."]);
    desk.put("a/adventure.json", stored.to_string());

    let has = || ["**Traces:** left by", "Feathers"].map(|it| desk.entry("a", &format!("{first} ")).contains(it));
    desk.edit(&format!("door:{first}:east"), &["--kind", "stuck"]);
    assert_eq!(has(), [true; 2]);
    desk.edit(&format!("door:{first}:east"), &["--kind", "secret"]);
    assert_eq!(has(), [false; 2]);
}

#[test]
fn an_alarm_in_the_words_of_format_1_follows_too() {
    let desk = crate::stored::unpacked();
    let levels = desk.json("a/adventure.json")["levels"].take();
    let post = list(&levels[0]["holdings"]).iter().map(|it| &it["posts"][0]).find(|it| it["help"][0].is_array());
    let room = label(&levels[0], &post.unwrap()["room"]);
    let mut edits = vec!["edit".to_owned(), "a".to_owned()];
    for door in doors_of(&desk, &room) {
        let edit = json!({ "edit": "door", "door": door.trim_start_matches("door:"), "kind": "secret" });
        edits.extend(["--json".to_owned(), edit.to_string()]);
    }
    let has_alarm = || desk.entry("a", &format!("{room} ")).contains("An alarm brings");
    assert!(has_alarm());
    let ran = desk.run_with(&Vec::from_iter(edits.iter().map(String::as_str)));
    assert!(ran.code == 0 && !has_alarm(), "{}", ran.err);
}
