//! A file that we did not write, or that has changed since, is never lost.

use std::fs;

use super::Desk;
use super::bad_input::assert_refused;

const SMALL: &str = "new --scope dungeon --seed keep --out a --levels 1 --rooms 4 --only md";
const BATCH: &str = "encounters --seed keep --out e --size 12x10 --cell-px 10 --terrain road --only md,svg";

/// The visible files under a folder.
fn names(desk: &Desk, dir: &str) -> Vec<String> {
    desk.files(dir).into_keys().filter(|name| !name.starts_with('.')).collect()
}

fn copies(desk: &Desk, dir: &str) -> Vec<String> {
    names(desk, dir).into_iter().filter(|name| name.contains(".edited") || name.contains(" (new")).collect()
}

#[test]
fn every_command_keeps_an_edited_or_unrecorded_file_and_says_so() {
    let desk = Desk::new();
    desk.ok(SMALL);
    let batch = format!("{BATCH} --count 1");
    let mut cases = vec![
        ("render a", "a", "module.md"),
        ("export a --to uvtt --style ink", "a/uvtt", "level-01.uvtt"),
        ("export a --to foundry --style ink --out f", "f", "journal.json"),
        ("export a --to plan --out p/plan.json", "p", "plan.json"),
        ("export a --to dot --out d/", "d", "dungeon.dot"),
        ("man --out man", "man", "delvewright-new.1"),
        (&batch, "e", "0001-road.svg"),
        (&batch, "e", "contact-sheet.png"),
        (&batch, "e", "index.md"),
        ("export e --to uvtt", "e/uvtt", "0001-road.uvtt"),
    ];
    cases.extend(cfg!(feature = "pdf").then_some(("render a --part level:1", "a", "parts/level-1.pdf")));
    for (line, dir, file) in cases {
        desk.ok(line);
        let (path, (stem, ending)) = (format!("{dir}/{file}"), file.rsplit_once('.').unwrap());
        let ours = fs::read(desk.path(&path)).unwrap();
        for mark in ["edited", "edited-2"] {
            desk.put(&path, mark);
            let (said, copy) = (desk.ok(&format!("{line} --quiet")), format!("{stem}.{mark}.{ending}"));
            assert!(said.contains(&copy) && desk.text(&format!("{dir}/{copy}")) == mark, "{line}: {said}");
            assert!(fs::read(desk.path(&path)).unwrap() == ours, "{line}");
            // The first release kept no such records.
            _ = fs::remove_dir_all(desk.path(&format!("{dir}/.delvewright/written")));
        }
    }
}

#[test]
fn our_own_files_are_replaced_without_copies() {
    let desk = Desk::new();
    desk.ok(SMALL);
    for (change, style) in [("check a", "ink"), ("reroll a level:1", "colour")] {
        desk.ok(change);
        for to in ["uvtt --style ink", "obsidian --out vault", "plan --out plan.json"] {
            desk.ok(&format!("export a --to {to}"));
        }
        desk.ok(&format!("{BATCH} --count 2 --style {style}"));
        desk.ok("export e --to foundry");
    }
    // A batch of the first release, resumed.
    fs::remove_dir_all(desk.path("e/.delvewright/written")).unwrap();
    desk.ok(&format!("{BATCH} --first 21 --count 1"));
    assert_eq!(copies(&desk, ""), [""; 0]);
    assert!(desk.run("reroll a level:1").err.contains("uvtt/: out of date"));
}

#[test]
fn a_vault_keeps_the_users_notes_in_place_and_loses_only_our_stale_ones() {
    let desk = Desk::new();
    desk.ok(SMALL);
    desk.ok("export a --to obsidian");
    let before = names(&desk, "a/obsidian");
    let chapter = before.iter().find(|name| name.starts_with("Chapters/")).unwrap();
    let level = before.iter().find(|name| name.starts_with("Levels/")).unwrap();
    desk.put(&format!("vault/{chapter}"), "my own").put("vault/Diary.md", "diary");
    let beside = chapter.replace(".md", " (new).md");
    for _ in 0..2 {
        assert!(desk.ok("export a --to obsidian --out vault").contains(&beside));
        assert_eq!(copies(&desk, "vault"), [beside.as_str()]);
    }
    assert_eq!(desk.text(&format!("vault/{beside}")), desk.text(&format!("a/obsidian/{chapter}")));
    desk.put(&format!("vault/{level}"), "edited");

    desk.ok(&format!("{} --force", SMALL.replace("keep", "other")));
    let ran = desk.run("export a --to obsidian --out vault");
    assert!(ran.out.contains("Removed: ") && ran.err.contains(&format!("{level}: out of date")), "{}", ran.err);
    desk.ok("export a --to obsidian --out fresh");
    let fresh = names(&desk, "fresh");
    let mut others = names(&desk, "vault");
    others.retain(|name| !fresh.contains(name));
    assert_eq!(others, [&beside, "Diary.md", level]);
    assert_eq!([chapter, level].map(|name| desk.text(&format!("vault/{name}"))), ["my own", "edited"]);

    // Another adventure's notes are not this one's to remove or replace.
    let held = desk.files("fresh");
    desk.ok(&SMALL.replace("--out a", "--out b"));
    desk.ok("export b --to obsidian --out fresh");
    let now = desk.files("fresh");
    assert!(held.iter().all(|(name, bytes)| now[name] == *bytes));
}

#[test]
fn an_export_onto_an_adventure_or_its_notes_is_refused() {
    let desk = Desk::new();
    desk.ok(SMALL);
    desk.put("a/notes/1.2.md", "mine");
    for (rest, says) in [
        ("plan --out a/adventure.json", "is an adventure"),
        ("dot --out a/nowhere/../adventure.json", "is an adventure"),
        ("plan --out a/notes/1.2.md", "notes"),
        ("plan --out a/Notes/1.3.md", "notes"),
        ("obsidian --out a/notes", "notes"),
        ("plan --out a/.delvewright/folder.json", "records"),
    ] {
        assert_refused(&desk, &format!("export a --to {rest}"), 2, says);
    }
}

#[test]
fn the_library_writes_by_the_same_rule() {
    let desk = Desk::new();
    desk.ok(SMALL);
    let adventure = delvewright::Adventure::load(desk.path("a")).unwrap();
    let file = |to| adventure.export(to, &Default::default()).unwrap().remove(0);
    desk.put("out/x.txt", "mine");
    file(delvewright::Export::Plan).write_to(desk.path("out/x.txt")).unwrap();
    file(delvewright::Export::Dot).write_to(desk.path("out/x.txt")).unwrap();
    assert_eq!(names(&desk, "out"), ["x.edited.txt", "x.txt"]);
    assert!(desk.text("out/x.edited.txt") == "mine" && desk.text("out/x.txt").contains("graph"));
    assert!(file(delvewright::Export::Plan).write_to(desk.path("a/adventure.json")).is_err());
}

#[test]
fn a_register_cannot_remove_a_file_outside_its_folder() {
    let desk = Desk::new();
    desk.ok(SMALL);
    desk.ok("export a --to uvtt --style ink --out u");
    let (name, bytes) = desk.files("u").into_iter().find(|(name, _)| name.ends_with(".json")).unwrap();
    fs::rename(desk.path("u/level-01.uvtt"), desk.path("mine.uvtt")).unwrap();
    desk.put(&format!("u/{name}"), String::from_utf8(bytes).unwrap().replace("level-01.uvtt", "../mine.uvtt"));
    desk.ok("export a --to uvtt --style ink --out u");
    assert!(desk.path("mine.uvtt").exists());
}

#[test]
fn undo_recovers_a_damaged_or_missing_adventure_but_not_a_newer_one() {
    let desk = Desk::new();
    desk.ok(SMALL);
    desk.put("a/notes/1.2.md", "mine");
    desk.ok("render a");
    let (good, module) = (desk.text("a/adventure.json"), desk.text("a/module.md"));
    for damage in [Some(&good[..1000]), None] {
        desk.ok("reroll a level:1");
        match damage {
            Some(text) => _ = desk.put("a/adventure.json", text),
            None => fs::remove_file(desk.path("a/adventure.json")).unwrap(),
        }
        assert_refused(&desk, "render a", 1, "delvewright undo");
        desk.ok("undo a");
        assert!(desk.text("a/adventure.json") == good && desk.text("a/module.md") == module);
        assert_eq!(
            [desk.text("a/adventure.edited.json").as_str(), &desk.text("a/notes/1.2.md")],
            [&good[..1000], "mine"]
        );
    }
    desk.ok("lock a room:1.1");
    desk.put("a/adventure.json", r#"{"format":99}"#);
    assert_refused(&desk, "undo a", 1, "upgrade");
}

#[cfg(feature = "pdf")]
#[test]
fn a_booklet_follows_changes_and_undo_and_no_part_goes_stale_in_silence() {
    let desk = Desk::new();
    desk.ok(&format!("{SMALL} --booklet --layout one-page"));
    assert_eq!(names(&desk, "a"), ["adventure.json", "booklet.pdf", "module.md", "one-page.pdf"]);
    let first = desk.files("a");
    desk.ok("render a --part level:1");
    desk.put("a/parts/story.pdf", "of the first release");
    desk.ok("lock a room:1.1");
    desk.ok("unlock a room:1.1");
    assert!(!desk.ok("render a").contains("Removed"));

    let ran = desk.run("reroll a level:1 --rooms 16");
    assert!(ran.out.contains("Removed: one-page.pdf, parts/level-1.pdf"), "{}", ran.out);
    assert!(ran.err.contains("parts/story.pdf: out of date"), "{}", ran.err);
    assert!(desk.files("a")["booklet.pdf"] != first["booklet.pdf"]);
    desk.ok("undo a");
    let now = desk.files("a");
    assert!(["booklet.pdf", "one-page.pdf"].iter().all(|name| now[*name] == first[*name]));

    desk.ok("render a --part level:1");
    desk.put("a/notes/1.2.md", "mine");
    assert!(desk.ok("render a").contains("Removed: parts/level-1.pdf"));
}

#[test]
fn of_rival_batches_in_a_new_folder_only_one_is_made() {
    let desk = Desk::new();
    for round in 0..12 {
        let start = |seed: u32| {
            let line = format!("encounters --seed {seed} --out e{round} --count 1 --size 10x10 --only md -q");
            desk.command(&Vec::from_iter(line.split(' '))).stderr(std::process::Stdio::null()).spawn().unwrap()
        };
        let rivals = [1, 2, 3].map(start);
        assert_eq!(rivals.into_iter().filter_map(|mut it| it.wait().ok()).filter(|it| it.success()).count(), 1);
    }
}

#[test]
fn a_resumed_batch_mends_what_a_kill_or_a_power_cut_left() {
    let desk = Desk::new();
    desk.ok(&format!("{BATCH} --first 19 --count 3"));
    let whole = desk.files("e");
    desk.put("e/.delvewright/drafts-dead/0022-road.svg", "half").put("e/0019-road.md", "mine");
    desk.put("e/0019-road.svg", "").put("e/contact-sheet.png", "");
    desk.put("e/0020-road.svg", &whole["0020-road.svg"][..4096]);
    desk.put("e/0020-road.md", vec![0; whole["0020-road.md"].len()]);
    ["0021-road.md", ".delvewright/index/2"]
        .iter()
        .for_each(|it| fs::remove_file(desk.path(&format!("e/{it}"))).unwrap());

    let ran = desk.run(&format!("{BATCH} --first 41 --count 1"));
    assert!(ran.code == 0 && ran.err.contains("0019-road.svg: an earlier run left it unfinished"), "{}", ran.err);
    let now = desk.files("e");
    for name in ["0019-road.svg", "0020-road.svg", "0020-road.md", "0021-road.md", "contact-sheet.png"] {
        assert!(now[name] == whole[name], "{name}");
    }
    assert!(desk.text("e/0019-road.md") == "mine" && desk.text("e/index.md").contains("0021-road"));
    assert!(!desk.path("e/.delvewright/drafts-dead").exists());
}

#[test]
fn a_file_browsers_litter_does_not_occupy_a_folder() {
    Desk::new().put("a/.DS_Store", "x").put("a/Thumbs.db", "x").ok(SMALL);
}
