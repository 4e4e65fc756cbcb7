//! Stocking a map that was made in another program.

pub mod plans;

use std::collections::BTreeSet;

use delvewright::{Adventure, ErrorKind, Options, OwnMap, Scope};
use plans::{CAVES, HALLS, donjon_json, donjon_tsv, watabou};
use serde_json::{Value, json};

use crate::{Desk, list, number};

fn stocked(files: &[(&str, String)], more: &str) -> Desk {
    let desk = Desk::new();
    files.iter().for_each(|(name, text)| _ = desk.put(name, text));
    let maps = String::from_iter(files.iter().map(|(name, _)| format!(" --map {name}")));
    desk.ok(&format!("new --seed own --scope dungeon --only md --out a{maps}{more}"));
    desk.ok("check a");
    desk
}

fn level(desk: &Desk, place: usize) -> Value {
    desk.json("a/adventure.json")["levels"][place].take()
}

fn cell(value: &Value) -> [i64; 2] {
    [0, 1].map(|axis| value[axis].as_i64().unwrap())
}

/// From its own north-west corner.
fn floor(cells: impl IntoIterator<Item = [i64; 2]>) -> BTreeSet<[i64; 2]> {
    let cells = Vec::from_iter(cells);
    let [west, north] = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap());
    cells.into_iter().map(|[x, y]| [x - west, y - north]).collect()
}

fn floor_of(level: &Value) -> BTreeSet<[i64; 2]> {
    floor(list(&level["areas"]).iter().flat_map(|area| list(&area["cells"])).map(cell))
}

fn drawn(plan: &str) -> BTreeSet<[i64; 2]> {
    let cells = (0..).zip(plan.lines()).flat_map(|(y, line)| (0..).zip(line.chars()).map(move |(x, it)| ([x, y], it)));
    floor(cells.filter(|(_, letter)| *letter != ' ').map(|(cell, _)| cell))
}

/// Every doorway that is more than a gap, in alphabetical order.
fn doors(level: &Value) -> String {
    let name = |way: &Value| match (way.get("secret"), way.get("trap")) {
        (Some(_), _) => "secret".to_owned(),
        (_, Some(_)) => "trapped".to_owned(),
        _ => way["kind"].as_str().unwrap().to_owned(),
    };
    let mut names = Vec::from_iter(list(&level["doorways"]).iter().map(name).filter(|name| name != "open"));
    names.sort();
    names.join(" ")
}

fn rooms(level: &Value) -> Vec<&Value> {
    list(&level["areas"]).iter().filter(|area| area.get("room").is_some()).collect()
}

#[test]
fn a_one_page_dungeon_keeps_its_rooms_doors_water_and_notes() {
    let desk = stocked(&[("mill.json", watabou().to_string())], "");
    let (level, module) = (level(&desk, 0), desk.text("a/module.md"));
    let rects = watabou()["rects"].take();
    let area: f64 = list(&rects).iter().map(|rect| number(&rect["w"]) * number(&rect["h"])).sum();
    // The round room has no corners.
    assert_eq!((rooms(&level).len(), floor_of(&level).len()), (11, area as usize - 4));
    assert_eq!(doors(&level), "arch door door door door door gate locked secret");
    let count = |field: &str| rooms(&level).iter().filter_map(|room| room[field].as_array()).flatten().count();
    assert_eq!((count("water"), count("walls")), (3, 4));
    assert!(rooms(&level).iter().filter(|room| room.get("duty").is_some()).count() >= 4);

    let lair = rooms(&level).into_iter().find(|room| room["role"] == "lair").unwrap();
    assert!(list(&level["doorways"]).iter().any(|way| way["kind"] == "locked") && list(&lair["cells"]).len() == 25);
    for words in ["Chapel of the Wet Miller. Nobody has", "A sack of blue flour.", "{millstone}", "Second entrance"] {
        assert!(module.contains(words), "{words}");
    }
    assert!(module.contains("The key is for the locked door of") && module.contains("stairs down, blocked by rubble"));
    assert_eq!(desk.plan("a")["levels"][0]["theme"], "temple");

    desk.ok("render a --only svg,html");
    let files = desk.files("a");
    let shown = |path: &&String| String::from_utf8_lossy(&files[*path]).contains("<b>greased");
    assert_eq!(files.keys().filter(|path| path.ends_with(".html")).find(shown), None);
    let mut players = files.iter().filter(|(path, _)| path.contains("player") && path.ends_with(".svg")).peekable();
    assert!(players.peek().is_some());
    assert!(
        players.all(|(_, svg)| ["secret door", "Blocked"].iter().all(|it| !String::from_utf8_lossy(svg).contains(it)))
    );
}

#[test]
fn donjons_maps_are_stacked_over_a_generated_level() {
    let files = [
        ("a.json", donjon_json(HALLS).to_string()),
        ("b.txt", donjon_tsv(HALLS)),
        ("c.json", donjon_json(CAVES).to_string()),
    ];
    let desk = stocked(&files, " --levels 4 --rooms 6");
    let [halls, table, caves] = [0, 1, 2].map(|place| level(&desk, place));
    assert_eq!(floor_of(&table), drawn(HALLS));
    assert_eq!(drawn(HALLS).difference(&floor_of(&halls)).count(), 3);
    assert_eq!(doors(&halls), "arch door door door gate locked secret stuck trapped");
    assert_eq!(doors(&table), "door door door door door door door gate secret");
    // Six rooms, and a landing for each stair.
    assert_eq!([&halls, &table].map(|level| rooms(level).len()), [8, 8]);
    assert_eq!((rooms(&caves).len(), floor_of(&caves).len()), (4, drawn(CAVES).len() + 2));
    assert!(rooms(&caves).iter().all(|room| room["plan"] == "caves"));
    assert_eq!(rooms(&level(&desk, 3)).len(), 6);

    let stored = desk.json("a/adventure.json");
    for stair in &list(&stored["brief"]["stairs"])[1..4] {
        let has_it = |end: &str| {
            let level = &stored["levels"][number(&stair[end]) as usize - 1];
            list(&level["areas"]).iter().any(|area| list(&area["cells"]).contains(&stair["at"]))
        };
        assert!(has_it("from") && has_it("to"), "{stair}");
    }
    let chapter = desk.entry("a", "Level 1");
    assert!(
        chapter.contains("must get past the secret door of") && chapter.contains("the locked door of"),
        "{chapter}"
    );
    assert!(desk.text("a/module.md").contains("no key"));
}

#[test]
fn a_reroll_keeps_her_map_and_its_notes() {
    let desk = stocked(&[("mill.json", watabou().to_string())], "");
    let first = level(&desk, 0);
    let noted =
        rooms(&first).into_iter().find(|room| room.to_string().contains("millstone")).unwrap()["number"].clone();
    for reroll in [
        "level:1".to_owned(),
        "level:1 --keep map".to_owned(),
        "level:1 --theme prison".to_owned(),
        format!("room:1.{noted}"),
    ] {
        let before = level(&desk, 0);
        desk.ok(&format!("reroll a {reroll}"));
        let now = level(&desk, 0);
        assert_ne!(now, before, "{reroll}");
        assert_eq!((floor_of(&now), doors(&now)), (floor_of(&first), doors(&first)), "{reroll}");
        assert_eq!(now["areas"].to_string().matches("millstone}").count(), 1, "{reroll}");
        desk.ok("check a");
    }
    let refused = desk.run("reroll a level:1 --rooms 20");
    assert!(refused.code == 2 && refused.err.contains("your own map"), "{}", refused.err);
}

#[test]
fn a_map_is_read_as_other_programs_save_it() {
    let made = |bytes: &[u8]| {
        let mut options = Options::new("own");
        (options.scope, options.maps) = (Scope::Dungeon, vec![OwnMap::from_bytes("map", bytes).unwrap()]);
        Adventure::generate(&options).unwrap()
    };
    let tsv = donjon_tsv(HALLS);
    let utf16 = format!("\u{feff}{}", tsv.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let trimmed = String::from_iter(tsv.lines().map(|line| format!("{}\n", line.trim_end().to_lowercase())));
    let [json, with_points] =
        ["", ".0"].map(|point| donjon_json(HALLS).to_string().replace("0,", &format!("0{point},")));
    let [json, with_points] =
        [json, with_points].map(|text| OwnMap::from_bytes("map", text.as_bytes()).unwrap().to_string());
    assert!(json == with_points && json.starts_with("map: 6 rooms, 9 doors, 2 stairs"), "{json}");
    let plain = made(tsv.as_bytes());
    for variant in [utf16, format!("\n{}", trimmed.replace('\t', ";")).into_bytes()] {
        assert!(made(&variant) == plain);
    }
}

#[test]
fn rooms_with_no_way_to_them_are_joined_and_she_is_told() {
    let desk = Desk::new();
    desk.put("apart.tsv", donjon_tsv(&HALLS.replace("####D4444", "##   4444")));
    let ran = desk.run("new --seed own --scope dungeon --only md --out a --map apart.tsv");
    assert!(ran.code == 0 && ran.err.contains("apart.tsv: it falls into 2 pieces"), "{}", ran.err);
    desk.ok("check a");
}

#[test]
fn a_damaged_or_oversized_map_is_refused_with_its_cause() {
    let with = |mut map: Value, pointer: &str, value: Value| {
        *map.pointer_mut(pointer).unwrap() = value;
        map.to_string()
    };
    let cases = [
        (String::new(), "it is empty"),
        (watabou().to_string()[..300].to_owned(), "JSON is damaged"),
        ("[".repeat(100_000), "JSON is damaged"),
        ("{\"walls\": []}".to_owned(), "neither"),
        ("\u{89}PNG\r\n\u{1a}\n\0\0".to_owned(), "not text"),
        (" ".repeat(OwnMap::LARGEST + 1), "larger than 8 MB"),
        (with(watabou(), "/rects/0/w", json!(9000)), "the most is 200 × 200"),
        (with(watabou(), "/rects/0/w", json!(1e30)), "rects[0].w"),
        (with(watabou(), "/rects/2/h", json!(-3)), "rects[2] has no width"),
        (with(watabou(), "/rects", json!([])), "doors[0] is at 0,0, where there is no rect"),
        (with(watabou(), "/doors/1/type", json!(12)), "doors[1] has the type 12"),
        (with(watabou(), "/notes/0/text", json!("a".repeat(3000))), "3000 characters"),
        (with(donjon_json(HALLS), "/cells/3", json!([0])), "cells[3] has 1 squares"),
        (with(donjon_json(HALLS), "/cell_bit", json!({})), "no `room`"),
        (with(donjon_json(HALLS), "/cells", json!([])), "0 rooms"),
        (donjon_tsv(HALLS).replacen("DL", "Door", 1), "row 1, column 4 has \"Door\""),
        ("F\t".repeat(300), "300 × 1 squares"),
        ("F\tF\nF\tF\n".to_owned(), "1 room, and a level needs 3"),
        ("F\tF\nF\tF\n\n".repeat(9), "9 pieces"),
    ];
    for (text, cause) in cases {
        let error = OwnMap::from_bytes("mine.json", text.as_bytes()).unwrap_err();
        let message = error.to_string();
        assert!(
            error.kind() == ErrorKind::Usage && message.contains("mine.json") && message.contains(cause),
            "{cause}: {message}"
        );
    }
    let desk = Desk::new();
    desk.put("a.tsv", donjon_tsv(HALLS));
    let misused = [
        ("--map a.tsv --levels 1", "2 maps for 1 level"),
        ("--rooms 9", "--rooms would do nothing"),
        ("--map lost", "cannot read lost"),
    ];
    for (options, cause) in misused {
        let ran = desk.run(&format!("new --out a --map a.tsv {options}"));
        assert!(ran.code != 0 && ran.err.contains(cause) && !desk.path("a").exists(), "{}", ran.err);
    }
}

#[test]
fn a_door_in_mid_passage_is_described_once_by_the_nearest_room() {
    const PLAN: &str = "
 111            2222
<111D###S######D2222
 111            2222
  D              D
  #              #
  ##L#####333#####
          333
          333";
    let desk = stocked(&[("pit.json", plans::donjon_json(PLAN).to_string())], "");
    let told = |desk: &Desk, label: &str| {
        let module = desk.text("a/module.md");
        Vec::from_iter(module.lines().filter(|it| it.contains(label) && it.contains(" past the ")).map(str::to_owned))
    };
    let (secret, locked) = (told(&desk, "**Secret door"), told(&desk, "**Locked "));
    // After its place come its sign, and how it opens.
    assert!(
        secret.len() == 1 && secret[0].contains(" ft to the east; ") && secret[0].matches("; ").count() >= 2,
        "{secret:?}"
    );
    assert!(locked.len() == 1 && locked[0].contains("key"), "{locked:?}");
    assert!(desk.entry("a", "1.1 ").contains(&secret[0]));
    desk.ok("reroll a room:1.1");
    assert_eq!(told(&desk, "**Secret door"), secret);
}
