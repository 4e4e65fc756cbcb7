use std::fs;

use super::Desk;

/// The command fails with this code, says this, and leaves every file as it was.
pub fn assert_refused(desk: &Desk, line: &str, code: i32, says: &str) {
    let before = desk.files("");
    let ran = desk.run(line);
    assert!(ran.code == code && ran.err.contains(says), "{line}: exit {}, {}", ran.code, ran.err);
    assert!(ran.err.lines().count() <= 6 && !ran.err.contains("panicked"), "{}", ran.err);
    assert!(desk.files("") == before, "{line} changed files");
}

#[test]
fn options_out_of_range_name_the_range() {
    let desk = Desk::new();
    for (options, says) in [
        ("--levels 0", "from 1 to 30"),
        ("--levels 31", "from 1 to 30"),
        ("--rooms 2", "from 3 to 500"),
        ("--rooms 20-501", "from 3 to 500"),
        ("--rooms 30-20", "write 20-30"),
        ("--rooms many", "a range like 21-40"),
        ("--party-size 0", "from 1 to 12"),
        ("--party-level 99", "from 1 to 20"),
        ("--system 4e", "bx, dtg, 5e"),
        ("--theme moon", "tomb"),
        ("--only gif", "png"),
        (&format!("--seed {}", "x".repeat(501)), "at most 500"),
    ] {
        assert_refused(&desk, &format!("new {options}"), 2, says);
    }
    assert!(!desk.path("output").exists());
}

#[test]
fn unknown_targets_and_full_folders_are_refused() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed a --out a --levels 2 --rooms 4 --only md");
    assert_refused(&desk, "reroll a level:3", 2, "level:1 to level:2");
    assert_refused(&desk, "reroll a level:0", 2, "there is no level 0");
    assert_refused(&desk, "reroll a attic", 2, "like level:3");
    assert_refused(&desk, "new --scope dungeon --seed b --out a --preset evening", 1, "--force");
    assert_refused(&desk, "render nowhere", 1, "cannot read");
}

#[test]
fn a_damaged_or_newer_adventure_is_refused_by_every_command() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed a --out a --preset evening --only md");
    let sound = desk.text("a/adventure.json");
    let damages = [
        (sound[..sound.len() / 2].to_owned(), "is damaged"),
        (String::new(), "is damaged"),
        (sound.replacen("\"levels\":[", "\"floors\":[", 2), "missing field `levels`"),
        (sound.replacen("\"cells\":[[", "\"cells\":[[9000,9000],[", 1), "out of bounds"),
        (r#"{"format":3,"whatever":true}"#.to_owned(), "upgrade Delvewright"),
    ];
    for (json, says) in damages {
        fs::write(desk.path("a/adventure.json"), json).unwrap();
        for command in ["check a", "render a", "reroll a level:1", "export a --to plan"] {
            assert_refused(&desk, command, 1, says);
        }
    }
}

#[test]
fn a_save_that_cannot_finish_changes_nothing() {
    let desk = Desk::new();
    fs::write(desk.path("file"), "in the way").unwrap();
    assert_refused(&desk, "new --seed a --preset evening --only md --out file/a", 1, "cannot write");

    desk.ok("new --scope dungeon --seed a --out a --preset evening --only md,svg");
    fs::remove_file(desk.path("a/module.md")).unwrap();
    fs::create_dir(desk.path("a/module.md")).unwrap();
    assert_refused(&desk, "reroll a level:1", 1, "module.md");
}

#[test]
fn any_seed_stays_text() {
    let seeds = [
        "🐉 dragon",
        "\"quoted\" 'twice'",
        "<b>bold</b>",
        "# $x$ #set *a* `b`",
        "../../up",
        "--help",
        "",
        "CON",
        "a\nb",
    ];
    for seed in seeds {
        let desk = Desk::new();
        let ran = desk.run_with(&["new", "--seed", seed, "--levels", "1", "--rooms", "3", "--only", "md,svg"]);
        assert_eq!(ran.code, 0, "{seed}: {}", ran.err);
        let files = desk.files("");
        let folder = files.keys().find_map(|path| path.strip_suffix("/adventure.json")).unwrap();
        let name = folder.strip_prefix("output/").unwrap();
        assert!(!name.starts_with('-') && name.chars().all(|c| c.is_alphanumeric() || c == '-'), "{name}");
        assert_eq!(desk.json(&format!("{folder}/adventure.json"))["seed"], seed);

        let mut shown = String::new();
        for event in pulldown_cmark::Parser::new(desk.text(&format!("{folder}/module.md")).lines().last().unwrap()) {
            match event {
                pulldown_cmark::Event::Text(text) | pulldown_cmark::Event::Code(text) => shown += &text,
                other => assert!(format!("{other:?}").contains("Paragraph"), "{seed} became {other:?}"),
            }
        }
        assert!(shown.contains(&seed.replace('\n', " ")), "{shown}");
    }
}
