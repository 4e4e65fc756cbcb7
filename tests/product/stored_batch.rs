//! A batch that version 0.1.0 made, whose seed gives other maps now. It is never made again: see `docs/contributing/formats.md`.

use std::fs;
use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::{Desk, list, number};

pub const STEMS: [&str; 2] = ["0001-tavern", "0002-crypt"];

/// In `output/b`, without the files that have these endings.
pub fn unpacked(without: &[&str]) -> Desk {
    let desk = Desk::new();
    let mut zip = zip::ZipArchive::new(Cursor::new(include_bytes!("../fixtures/batch-0.1.0.zip"))).unwrap();
    zip.extract(desk.path("output/b")).unwrap();
    for name in desk.files("output/b").keys().filter(|name| without.iter().any(|it| name.ends_with(it))) {
        fs::remove_file(desk.path("output/b").join(name)).unwrap();
    }
    desk
}

fn picture(uvtt: &Value) -> Vec<u8> {
    STANDARD.decode(uvtt["image"].as_str().unwrap()).unwrap()
}

#[test]
fn its_uvtt_export_has_the_stored_pictures_and_walls() {
    let desk = unpacked(&[]);
    let (stored, ran) = (desk.files("output/b"), desk.run("export output/b --to uvtt --out u"));
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    let exported = desk.files("u");
    for stem in STEMS {
        assert!(exported[&format!("{stem}.uvtt")] == stored[&format!("{stem}.uvtt")]);
        assert!(exported[&format!("roll20/{stem} [10x10].png")] == stored[&format!("{stem}-player.png")]);
        let mut walls = desk.json(&format!("output/b/{stem}.uvtt"));
        walls["image"] = "".into();
        assert_eq!(desk.json(&format!("u/roll20/{stem}.txt")), walls);
    }
    assert!(desk.files("output/b") == stored);
}

#[test]
fn its_foundry_export_has_the_stored_pictures_walls_lights_and_fights() {
    let desk = unpacked(&[]);
    desk.ok("export output/b --to foundry --out f");
    let module = crate::foundry::Module::read(&desk, "f");
    module.assert_sound();
    assert!(module.all("scenes").len() == 2 && module.all("scenes").iter().all(|it| !list(&it["notes"]).is_empty()));
    for stem in STEMS {
        let (stored, scene) = (desk.json(&format!("output/b/{stem}.uvtt")), desk.json(&format!("f/{stem}.json")));
        assert!(desk.files("f")[scene["background"]["src"].as_str().unwrap()] == picture(&stored));
        assert_eq!((&scene["grid"]["size"], &scene["width"]), (&json!(20), &json!(200)));
        let px = |point: &Value| ["x", "y"].map(|axis| (number(&point[axis]) * 20.0).round() as i64);
        let side = |ends: &[Value], door: u32| json!([([px(&ends[0]), px(&ends[1])].concat()), door]);
        let walls = list(&stored["line_of_sight"]).iter().flat_map(|line| list(line).windows(2));
        let walls = walls.filter(|ends| px(&ends[0]) != px(&ends[1])).map(|ends| side(ends, 0));
        let doors = list(&stored["portals"]).iter().map(|door| side(list(&door["bounds"]), 1));
        let exported = Vec::from_iter(list(&scene["walls"]).iter().map(|wall| json!([wall["c"], wall["door"]])));
        assert!(exported.len() > 5);
        assert_eq!(exported, Vec::from_iter(walls.chain(doors)));
        let feet = list(&scene["lights"]).iter().map(|light| number(&light["config"]["dim"]));
        assert!(feet.eq(list(&stored["lights"]).iter().map(|light| number(&light["range"]) * 5.0)));
        let is_lit = stored["environment"]["ambient_light"] == "ffffffff";
        assert_eq!(scene["environment"]["globalLight"]["enabled"], is_lit);
    }
    let (scene, journal) = (desk.json("f/0001-tavern.json"), desk.json("f/0001-tavern-journal.json"));
    assert!(scene["name"] == "0001 The Wake" && scene["navName"] == "Encounter 1");
    let letter = &scene["drawings"][0];
    assert_eq!(json!([letter["text"], letter["x"], letter["y"], letter["hidden"]]), json!(["A", 20, 40, true]));
    let pages = Vec::from_iter(list(&journal["pages"]).iter().map(|page| page["name"].as_str().unwrap()));
    assert_eq!(pages, ["The Wake", "Who Is Here", "Tactics", "Terrain", "Treasure"]);
    let text = journal.to_string();
    assert!(text.contains("Godith Quill") && text.contains("AC 9 [10], HD 1*") && !text.contains(".png"), "{text}");
}

#[test]
fn without_a_sound_uvtt_the_players_picture_is_exported_with_a_warning() {
    let desk = unpacked(&[".uvtt"]);
    desk.put("output/b/0002-crypt.uvtt", "{\"format\":");
    for to in ["uvtt", "foundry"] {
        let ran = desk.run(&format!("export output/b --to {to} --out {to}"));
        assert!(ran.code == 0 && ran.err.contains("0001-tavern, 0002-crypt: "), "{}", ran.err);
        assert!(ran.err.contains("without walls"), "{}", ran.err);
    }
    for stem in STEMS {
        let uvtt = desk.json(&format!("uvtt/{stem}.uvtt"));
        assert!(picture(&uvtt) == desk.files("output/b")[&format!("{stem}-player.png")]);
        assert!(list(&uvtt["line_of_sight"]).is_empty() && uvtt["resolution"]["pixels_per_grid"] == 10);
        assert!(list(&desk.json(&format!("foundry/{stem}.json"))["walls"]).is_empty());
    }
}

#[test]
fn a_map_that_lacks_files_does_not_hold_up_the_rest() {
    let desk = unpacked(&["tavern.uvtt", "tavern-player.png", "crypt.md"]);
    let ran = desk.run("export output/b --to foundry --out f");
    assert!(ran.code == 0 && ran.err.contains("0001-tavern: left out"), "{}", ran.err);
    assert!(ran.err.contains("0002-crypt: exported without a journal"), "{}", ran.err);
    assert!(desk.path("f/0002-crypt.json").exists() && !desk.path("f/0001-tavern.json").exists());
}

#[test]
fn what_would_need_the_old_generator_is_refused_and_changes_nothing() {
    let resume = "encounters --count 1 --first 3 --size 10x10 --cell-px 10 --terrain tavern,crypt --seed kept";
    for (without, line, says) in [
        (&[][..], format!("{resume} --out output/b"), ["delvewright 0.1.0", "a new folder"]),
        (&[".uvtt", "-player.png"][..], "export output/b --to uvtt".to_owned(), ["delvewright 0.1.0", "no picture"]),
        (&[][..], "export output/b --to foundry --style ink".to_owned(), ["another style", "leave out --style"]),
        (&[][..], "export output/b --to plan".to_owned(), ["no plan", "--to uvtt"]),
    ] {
        let desk = unpacked(without);
        let (before, ran) = (desk.files(""), desk.run(&line));
        assert!(ran.code != 0 && says.iter().all(|it| ran.err.contains(it)), "{line}: {}", ran.err);
        assert!(desk.files("") == before, "{line}");
    }
}
