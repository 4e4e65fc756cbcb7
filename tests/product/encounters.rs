use std::fs;

use super::Desk;
use super::bad_input::assert_refused;
use super::maps::{difference_from_svg, picture};

const SMALL: &str = "encounters --seed small --size 14x12 --cell-px 12";

#[test]
fn a_map_has_its_files_and_the_batch_an_index() {
    let desk = Desk::new();
    desk.ok("encounters --seed files --count 2 --terrain Forest,CAVE --size 20x14 --cell-px 40 --style colour");
    let files = desk.files("output/files");
    let index = desk.text("output/files/index.md");
    for setting in ["forest", "cave"] {
        let stem =
            files.keys().find_map(|name| name.strip_suffix(".md").filter(|stem| stem.ends_with(setting))).unwrap();
        for ending in [".png", ".svg", "-player.png", "-player.svg", ".uvtt", ".md"] {
            assert!(files.contains_key(&format!("{stem}{ending}")) && index.contains(&format!("({stem}{ending})")));
        }
        let path = format!("output/files/{stem}");
        assert_eq!(picture(&desk, &format!("{path}-player.png")).dimensions(), (800, 560));
        assert!(difference_from_svg(&desk, &path) < 1.5 && difference_from_svg(&desk, &format!("{path}-player")) < 1.5);
        let [dm, players] = ["", "-player"].map(|whose| desk.text(&format!("{path}{whose}.svg")));
        assert!(
            ["id=\"positions\"", "id=\"notes\"", "aria-label"]
                .iter()
                .all(|key| dm.contains(key) && !players.contains(key))
        );
    }
    assert!(index.contains("(contact-sheet.png)") && files.contains_key("contact-sheet.png"));
}

#[test]
fn a_batch_split_in_any_order_is_the_whole_batch() {
    let desk = Desk::new();
    desk.ok(&format!("{SMALL} --only md,svg --out whole --count 23"));
    desk.ok(&format!("{SMALL} --only md,svg --out parts --first 8 --count 16"));
    desk.ok(&format!("{SMALL} --only md,svg --out parts --count 7"));
    assert!(desk.files("whole") == desk.files("parts"));
    assert_eq!(desk.text("parts/index.md").matches("[notes]").count(), 23);
}

#[test]
fn a_killed_batch_leaves_only_whole_files() {
    let desk = Desk::new();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_delvewright"));
    let mut running =
        command.args(format!("{SMALL} --out cut --count 5000").split(' ')).current_dir(desk.path("")).spawn().unwrap();
    while fs::read_dir(desk.path("cut")).map_or(0, Iterator::count) < 20 && running.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    running.kill().unwrap();
    running.wait().unwrap();
    let left = desk.files("cut");
    let maps: Vec<_> =
        left.iter().filter_map(|(name, bytes)| Some((name.get(..4)?.parse::<u32>().ok()?, name, bytes))).collect();
    assert!(maps.len() >= 15);
    for (number, name, bytes) in maps {
        if !desk.path(&format!("again/{name}")).exists() {
            desk.ok(&format!("{SMALL} --out again --first {number} --count 1"));
        }
        assert!(fs::read(desk.path(&format!("again/{name}"))).unwrap() == *bytes, "{name}");
    }
}

#[test]
fn bad_requests_are_refused_and_change_nothing() {
    let desk = Desk::new();
    desk.ok(&format!("{SMALL} --only md --out e --count 1"));
    for (options, code, says) in [
        ("--count 1 --terrain moon", 2, "graveyard"),
        ("--count 0", 2, "1 to 100,000"),
        ("--count 100001", 2, "1 to 100,000"),
        ("--count 2 --first 100000", 2, "1 to 100,000"),
        ("--count 4294967295 --first 4294967295", 2, "1 to 100,000"),
        ("--count 1 --size 9x20", 2, "10x10 to 100x100"),
        ("--count 1 --size 100x100 --cell-px 164", 2, "16,384 px"),
        ("--count 1 --style classic", 2, "painted, colour, ink"),
        ("--count 1 --party-level 21", 2, "1 to 20"),
        ("--count 1 --seed other --out e", 1, "holds other maps"),
    ] {
        assert_refused(&desk, &format!("encounters {options}"), code, says);
    }
}

#[test]
fn edited_notes_are_kept_and_a_list_may_have_spaces() {
    let desk = Desk::new();
    let args = ["encounters", "--seed", "x", "--out", "e", "--count", "1", "--only", "md", "--terrain", "ford, river "];
    assert_eq!(desk.run_with(&args).code, 0);
    fs::write(desk.path("e/0001-river.md"), "mine").unwrap();
    desk.run_with(&args);
    assert_eq!(desk.text("e/0001-river.edited.md"), "mine");
}

#[cfg(feature = "pdf")]
#[test]
fn painted_maps_are_printed_while_every_worker_waits_for_the_press() {
    let desk = Desk::new();
    desk.ok("encounters --seed press --out e --count 4 --size 10x10 --terrain forest --only pdf");
    assert_eq!(desk.files("e").keys().filter(|name| name.ends_with("-forest.pdf")).count(), 4);
}

#[test]
fn a_batch_exports_to_both_tabletops() {
    let desk = Desk::new();
    desk.ok(&format!("{SMALL} --only md --out e --first 41 --count 1 --terrain crypt"));
    desk.ok("export e --to uvtt");
    desk.ok("export e --to foundry");
    assert!(desk.path("e/uvtt/0041-crypt.uvtt").exists());
    assert_eq!(desk.json("e/foundry/0041-crypt.json")["grid"]["size"], 20);
    assert!(desk.text("e/foundry/0041-crypt-journal.json").contains("Tactics"));
}

#[cfg(feature = "pdf")]
#[test]
fn the_pdf_is_tiled_at_an_inch_to_the_square() {
    let desk = Desk::new();
    desk.ok("encounters --seed tiles --out e --count 1 --terrain ruin --size 14x10 --style ink --only pdf");
    let pdf = String::from_utf8_lossy(&desk.files("e")["0001-ruin.pdf"]).into_owned();
    // Two tiles of 7 × 10 squares and their overlap, at 150 dots and 72 points to the inch.
    assert_eq!((pdf.matches("/Width 1080").count(), pdf.matches("/Height 1500").count()), (2, 2));
}

#[test]
fn a_map_that_is_made_again_for_an_export_is_proved_again() {
    let desk = Desk::new();
    desk.ok("encounters --seed again --out e --count 1 --size 20x14 --cell-px 20 --style ink --only md");
    let mut record = desk.json("e/.delvewright/batch.json");
    // The notes of every map have this word, and no table can take it out.
    record["options"]["without"] = ["column"].into();
    let ran = desk.put("e/.delvewright/batch.json", record.to_string()).run("export e --to uvtt");
    assert!(ran.code == 2 && ran.err.contains("cannot do without column"), "{}", ran.err);
}
