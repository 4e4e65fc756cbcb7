//! Styles, hours, seasons and grids.

use std::collections::BTreeSet;

use base64::Engine;
use serde_json::Value;

use super::bad_input::assert_refused;
use super::maps::picture;
use super::{Desk, number};

const CAMP: &str = "encounters --seed looks --count 1 --terrain camp --size 14x12 --cell-px 20";
const LEVEL: &str = "new --seed looks --out a --scope dungeon --levels 1 --rooms 4";

/// Its picture, and all the rest.
fn uvtt(desk: &Desk, path: &str) -> (Vec<u8>, Value) {
    let mut file = desk.json(path);
    (base64::engine::general_purpose::STANDARD.decode(file["image"].take().as_str().unwrap()).unwrap(), file)
}

/// Foundry's importer knows a JPEG by these four bytes.
fn is_jpeg(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0xff, 0xd8, 0xff, 0xe0])
}

#[test]
fn each_look_gives_another_picture_of_the_same_walls_and_fight() {
    let desk = Desk::new();
    let looks = ["", " --time dusk", " --time night", " --season spring", " --season autumn", " --season winter"];
    let looks = Vec::from_iter(looks.into_iter().chain([" --no-grid", " --style ink", " --style ink --no-grid"]));
    let (mut pictures, mut fights) = (BTreeSet::new(), BTreeSet::new());
    for (i, look) in looks.iter().enumerate() {
        desk.ok(&format!("{CAMP} --out {i}{look}"));
        pictures.insert(picture(&desk, &format!("{i}/0001-camp-player.png")).into_raw());
        let walls = uvtt(&desk, &format!("{i}/0001-camp.uvtt")).1.to_string();
        fights.insert((walls, desk.text(&format!("{i}/0001-camp.md"))));
    }
    assert_eq!((pictures.len(), fights.len()), (looks.len(), 1));
}

#[test]
fn a_battle_map_is_painted_and_its_svgs_and_tabletop_file_share_one_jpeg() {
    let desk = Desk::new();
    desk.ok(&format!("{CAMP} --out e"));
    let held = desk.json("e/0001-camp.uvtt")["image"].as_str().unwrap().to_owned();
    assert!(is_jpeg(&uvtt(&desk, "e/0001-camp.uvtt").0));
    for svg in ["e/0001-camp.svg", "e/0001-camp-player.svg"].map(|path| desk.text(path)) {
        assert!(svg.contains(&format!("data:image/jpeg;base64,{held}\"")) && svg.contains("id=\"grid\""));
    }
}

#[test]
fn a_tabletops_picture_is_the_one_without_a_grid() {
    let desk = Desk::new();
    desk.ok(&format!("{CAMP} --style colour --out ruled"));
    desk.ok(&format!("{CAMP} --style colour --out bare --no-grid"));
    desk.ok("export ruled --to uvtt");
    let bare = &desk.files("bare")["0001-camp-player.png"];
    assert!(["ruled/0001-camp.uvtt", "ruled/uvtt/0001-camp.uvtt"].iter().all(|path| uvtt(&desk, path).0 == *bare));

    desk.ok(&format!("{LEVEL} --only json"));
    desk.ok("export a --to foundry --style ink --out ruled-level");
    desk.ok("export a --to foundry --style ink --out bare-level --no-grid");
    assert!(desk.files("ruled-level/delvewright") == desk.files("bare-level/delvewright"));
    let [ruled, bare] = ["ruled", "bare"].map(|it| desk.json(&format!("{it}-level/level-01.json"))["grid"].clone());
    assert!(ruled["distance"] == 5 && number(&ruled["alpha"]) > 0.0 && bare["alpha"] == 0);
}

#[test]
fn an_adventure_is_painted_for_a_tabletop_and_keeps_its_own_style() {
    let desk = Desk::new();
    desk.ok(&format!("{LEVEL} --only svg --style classic"));
    let before = desk.files("a/maps");
    desk.ok("export a --to uvtt");
    desk.ok("export a --to uvtt --style ink --out ink");
    let [painted, ink] = ["a/uvtt", "ink"].map(|folder| uvtt(&desk, &format!("{folder}/level-01.uvtt")));
    assert!(is_jpeg(&painted.0) && ink.0.starts_with(b"\x89PNG") && painted.1 == ink.1);
    let size = &painted.1["resolution"]["map_size"];
    assert!(desk.files("a/uvtt/roll20")[&format!("level-01 [{}x{}].jpg", size["x"], size["y"])] == painted.0);
    desk.ok("render a");
    assert!(desk.files("a/maps") == before);
}

#[test]
fn a_folder_remembers_its_look_and_forgets_the_hour_with_the_paint() {
    let desk = Desk::new();
    desk.ok("new --seed looks --out a --preset evening --rooms 3 --region-size 8x8 --only md");
    let output = || desk.json("a/.delvewright/folder.json")["output"].clone();
    let ran = desk.run("render a --style painted --time night --season winter --no-grid");
    assert!(["--time", "--season", "--no-grid"].iter().all(|option| ran.err.contains(option)), "{}", ran.err);
    desk.ok("reroll a level:1");
    assert!(output()["time"] == "night" && output()["season"] == "winter" && output()["grid"] == false);
    desk.ok("render a --style ink");
    assert!(output()["time"] == "day" && output()["season"] == "summer" && output()["grid"] == false);
    desk.ok("render a --grid");
    assert!(output()["grid"] == true);
}

#[test]
fn a_look_that_nothing_would_show_is_refused_or_warned_of() {
    let desk = Desk::new();
    desk.ok(&format!("{LEVEL} --only md"));
    for (line, says) in [
        ("encounters --count 1 --style ink --time night", "only painted maps"),
        ("encounters --count 1 --style colour --season winter", "--season would do nothing"),
        ("render a --time dusk", "--style painted"),
        ("render a --style painted --season winter", "no map of a site"),
        ("export a --to uvtt --time night", "no map of a site"),
        ("export a --to plan --no-grid", "--no-grid would do nothing"),
        ("export a --to uvtt --grid", "rules its own grid"),
    ] {
        assert_refused(&desk, line, 2, says);
    }
    let ran = desk.run("encounters --seed looks --count 1 --terrain cave --size 10x10 --only md --time night");
    assert!(ran.code == 0 && ran.err.contains("--time: these maps are underground"), "{}", ran.err);
}

#[cfg(feature = "pdf")]
#[test]
fn the_pages_of_a_painted_pdf_share_one_jpeg() {
    let desk = Desk::new();
    desk.ok("encounters --seed looks --count 1 --terrain camp --size 14x10 --out e --only pdf");
    let pdf = String::from_utf8_lossy(&desk.files("e")["0001-camp.pdf"]).into_owned();
    assert_eq!((pdf.matches("/DCTDecode").count(), pdf.matches("/Width 2100").count()), (1, 1));
}
