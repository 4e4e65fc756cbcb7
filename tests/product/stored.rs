//! A folder of each format, which every later version must open whole. They are never made again: see `docs/contributing/formats.md`.

use std::io::Cursor;

use super::{Desk, list};

pub fn unpacked() -> Desk {
    unzipped(include_bytes!("../fixtures/format-1.zip"))
}

fn unzipped(bytes: &[u8]) -> Desk {
    let desk = Desk::new();
    zip::ZipArchive::new(Cursor::new(bytes)).unwrap().extract(desk.path("")).unwrap();
    desk
}

/// Whether `now` has every field that `then` had, with the same value.
fn still_holds(then: &serde_json::Value, now: &serde_json::Value) -> bool {
    match then {
        serde_json::Value::Object(fields) => fields.iter().all(|(name, field)| still_holds(field, &now[name])),
        serde_json::Value::Array(items) => {
            items.len() == list(now).len() && items.iter().zip(list(now)).all(|(then, now)| still_holds(then, now))
        }
        _ => then == now,
    }
}

#[test]
fn format_1_opens_and_renders_with_its_plan_notes_and_locks() {
    let desk = unpacked();
    desk.ok("check a");
    assert!(still_holds(&desk.json("plan.json"), &desk.plan("a")));
    desk.ok(if cfg!(feature = "pdf") { "render a --only md,svg,html,pdf" } else { "render a --only md,svg,html" });
    assert!(desk.entry("a", "1.2 ").contains("A note of format 1") && desk.text("a/module.md").contains("Formerly"));
    assert_eq!(desk.run("reroll a room:1.1").code, 1);
}

#[test]
fn format_1_can_be_undone_and_rerolled_with_its_pack() {
    let desk = unpacked();
    for line in ["undo a", "undo a", "reroll a level:1", "reroll a hex:0404", "check a"] {
        desk.ok(line);
    }
    assert!(!list(&desk.json("a/adventure.json")["packs"]).is_empty());
}

#[test]
fn format_1_is_left_as_it_is_until_it_is_changed() {
    let desk = unpacked();
    desk.ok("render a --only md");
    assert_eq!(desk.json("a/adventure.json")["format"], 1);
    desk.ok("lock a level:1");
    assert_eq!(desk.json("a/adventure.json")["format"], 2);
}

#[test]
fn a_name_of_format_1_goes_there_and_back() {
    let desk = unpacked();
    let villain = desk.json("a/adventure.json")["story"]["villain"]["name"].as_str().unwrap().to_owned();
    desk.ok("render a --only md");
    let before = desk.text("a/module.md");
    assert_eq!(desk.run_with(&["rename", "a", &villain, "Will"]).code, 0);
    assert_eq!(desk.text("a/module.md").matches(&villain).count(), 1, "only its command should name {villain}");
    assert_eq!(desk.run_with(&["rename", "a", "Will", &villain]).code, 0);
    assert!(desk.text("a/module.md") == before);
}

#[test]
fn format_2_opens_with_its_plan_note_lock_and_rename_and_can_be_changed() {
    let desk = unzipped(include_bytes!("../fixtures/format-2.zip"));
    desk.ok("check a");
    assert!(still_holds(&desk.json("plan.json"), &desk.plan("a")));
    desk.ok("render a --only md,svg,html");
    assert!(desk.entry("a", "1.2 ").contains("A note of format 2") && desk.text("a/module.md").contains("Formerly"));
    assert_eq!(desk.run("reroll a room:1.1").code, 1);
    for line in ["undo a", "undo a", "reroll a level:1", "reroll a hex:0404", "check a"] {
        desk.ok(line);
    }
    assert!(!list(&desk.json("a/adventure.json")["packs"]).is_empty());
}
