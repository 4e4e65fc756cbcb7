//! Maps and tokens at an inch to the square.

use super::poppler;
use crate::{Desk, has, list};

/// The inches across and down of each picture.
fn pictures(desk: &Desk, path: &str) -> Vec<[f64; 2]> {
    let listing = poppler::run("pdfimages", &["-list"], &desk.path(path));
    let size = |line: &str| {
        let words = Vec::from_iter(line.split_whitespace());
        [(3, 12), (4, 13)]
            .map(|(dots, to_an_inch)| words[dots].parse::<f64>().unwrap() / words[to_an_inch].parse::<f64>().unwrap())
    };
    listing.lines().skip(2).map(size).collect()
}

#[test]
fn a_battle_map_takes_eight_sheets_with_no_strips_and_one_of_tokens() {
    if !has("pdftotext", "-v") {
        return;
    }
    let desk = Desk::new();
    for paper in ["letter", "a4"] {
        desk.ok(&format!(
            "encounters --seed inch --out {paper} --count 1 --terrain crypt --style ink --only pdf --paper {paper}"
        ));
        let path = format!("{paper}/0001-crypt.pdf");
        let sheets = pictures(&desk, &path);
        assert!(sheets.len() == 8 && sheets.iter().flatten().all(|side| *side >= 7.0), "{sheets:?}");
        assert!(sheets.iter().map(|[across, down]| across * down).sum::<f64>() >= 600.0);
        assert_eq!(poppler::pages(&desk.path(&path)).len(), 9);
    }
}

#[test]
fn a_level_a_room_and_their_tokens_can_be_printed() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed inch --out a --levels 1 --rooms 4 --only json --paper letter");
    for part in ["inch", "inch:level:2", "inch:room:1.9", "tokens:site:none"] {
        let ran = desk.run(&format!("render a --part {part}"));
        assert!(ran.code != 0 && ran.err.contains(":room:1.1"), "{part}: {}", ran.err);
    }
    if !has("pdftotext", "-v") {
        return;
    }
    ["inch:level:1", "inch:room:1.1", "tokens"].iter().for_each(|part| _ = desk.ok(&format!("render a --part {part}")));
    let stored = desk.json("a/adventure.json");
    let areas = list(&stored["levels"][0]["areas"]);
    let area = |path| pictures(&desk, path).iter().map(|[across, down]| across * down).sum::<f64>();
    let room = areas.iter().find(|area| area["number"] == 1 && area["room"].is_object()).unwrap();
    let (floor, printed) = (4.0 * list(&room["cells"]).len() as f64, area("a/parts/inch-room-1-1.pdf"));
    assert!(floor <= printed && printed < 2.0 * floor && printed < area("a/parts/inch-level-1.pdf"));
    let key = poppler::run("pdftotext", &[], &desk.path("a/parts/tokens.pdf"));
    let key = String::from_iter(key.to_lowercase().split_whitespace());
    for wanderer in list(&stored["levels"][0]["wanderers"]) {
        let name =
            stored["copies"]["creatures"][wanderer["group"]["creature"].as_str().unwrap()]["name"].as_str().unwrap();
        assert!(key.contains(&name.to_lowercase().replace(' ', "")), "{name}");
    }
}
