//! Rerolls, locks, renaming and undo.

use serde_json::Value;

use super::bad_input::assert_refused;
use super::{Desk, list};

const DUNGEON: &str = "new --scope dungeon --seed control --out a --levels 3 --rooms 16 --only md,svg";

fn dungeon() -> Desk {
    let desk = Desk::new();
    desk.ok(DUNGEON);
    desk
}

fn rooms(plan: &Value, level: usize) -> Vec<&Value> {
    list(&plan["levels"][level - 1]["areas"]).iter().filter(|area| area["kind"] == "room").collect()
}

#[test]
fn a_restock_keeps_every_wall_and_door_and_a_locked_room() {
    let desk = dungeon();
    let before = desk.plan("a");
    let den = rooms(&before, 2).into_iter().find(|room| room["contents"] == "enemy").unwrap();
    let id = den["id"].as_str().unwrap();
    // Its links hold the titles of other rooms, and its exits their noises.
    let entry = || {
        let entry = desk.entry("a", &format!("{id} "));
        let parts = entry.split("**Exits").next().unwrap().split("](#");
        String::from_iter(
            parts.enumerate().map(|(i, part)| if i == 0 { part } else { part.split_once(')').unwrap().1 }),
        )
    };
    let opening = |room: &Value| {
        let entry = desk.entry("a", &format!("{} ", room["id"].as_str().unwrap()));
        entry.split("**Exits").next().unwrap().to_owned()
    };
    let (locked, old_entries) = (entry(), Vec::from_iter(rooms(&before, 2).into_iter().map(opening)));
    desk.ok(&format!("lock a room:{id}"));
    assert!(desk.ok("reroll a level:2 --keep map").contains(&format!("Locked, and so kept: {id}.")));
    desk.ok("check a");

    let after = desk.plan("a");
    assert_eq!(before["levels"][1]["doorways"], after["levels"][1]["doorways"]);
    let pairs = || rooms(&before, 2).into_iter().zip(rooms(&after, 2));
    assert!(pairs().all(|(old, new)| old["cells"] == new["cells"] && (old["id"] != id || old == new)));
    // A room that was dug for a role keeps the role's name.
    assert!(rooms(&after, 2).into_iter().map(opening).filter(|entry| !old_entries.contains(entry)).count() >= 8);
    assert_eq!(entry(), locked);
}

#[test]
fn a_room_is_rerolled_alone_and_only_changed_files_are_rewritten() {
    let desk = dungeon();
    let (before, files) = (desk.plan("a"), desk.files("a"));
    let age = || std::fs::metadata(desk.path("a/maps/level-01.svg")).unwrap().modified().unwrap();
    let (written, said) = (age(), desk.ok("reroll a room:2.5 --seed x"));
    desk.ok("check a");
    let after = desk.plan("a");
    assert!(rooms(&before, 2).iter().zip(rooms(&after, 2)).all(|(old, new)| (*old == new) == (new["id"] != "2.5")));
    for (path, bytes) in desk.files("a").iter().filter(|(path, _)| !path.starts_with('.')) {
        assert_eq!(said.contains(path), files[path] != *bytes, "{path}: {said}");
    }
    assert_eq!(age(), written);
}

#[test]
fn a_level_is_steered_or_the_steering_is_refused() {
    let desk = dungeon();
    desk.ok("reroll a level:2 --theme Ice --rooms 40");
    desk.ok("reroll a level:1 --rooms 7");
    desk.ok("check a");
    let plan = desk.plan("a");
    assert_eq!((rooms(&plan, 1).len(), rooms(&plan, 2).len(), &plan["levels"][1]["theme"]), (7, 40, &"ice".into()));
    assert_refused(&desk, "reroll a level:2 --rooms 3", 2, "too few for level 2, which must hold 4 stairs");
    assert_refused(&desk, "reroll a level:2 --rooms 501", 2, "from 3 to 500");
    assert_refused(&desk, "reroll a level:2 --theme moon", 2, "tomb");
    assert_refused(&desk, "reroll a level:2 --keep map --rooms 20", 2, "cannot keep its map");
    assert_refused(&desk, "reroll a room:2.2 --theme ice", 2, "name a level");
    assert_refused(&desk, "reroll a room:2.41", 2, "room:2.1 to room:2.40");
}

#[test]
fn the_book_records_how_to_repeat_each_reroll() {
    let desk = dungeon();
    let steps = ["reroll a room:1.3", "lock a room:2.4", "reroll a level:2 --keep map", "unlock a room:2.4"];
    steps.into_iter().chain(["reroll a level:3 --theme mine --rooms 10-14"]).for_each(|line| _ = desk.ok(line));
    for line in desk.text("a/module.md").lines().filter_map(|line| line.strip_prefix("    delvewright ")) {
        desk.ok(&if line.starts_with("new") { format!("{line} --only json") } else { line.to_owned() });
    }
    assert!(desk.text("again/adventure.json") == desk.text("a/adventure.json"));
}

#[cfg(unix)]
#[test]
fn a_shell_makes_the_same_adventure_from_the_books_commands_whatever_the_seed() {
    let program = assert_cmd::cargo::cargo_bin!("delvewright");
    for seed in ["it's  $HOME `x` \\ \"é\" %s *", "-a\tb\n\u{2028}c %d \\n'", "ends in a line\n\n", "--", " "] {
        let (desk, flag) = (Desk::new(), format!("--seed={seed}"));
        let new = ["new", &flag, "--scope=dungeon", "--levels=1", "--rooms=5", "--only=md", "--out=a"];
        assert_eq!(desk.run_with(&new).code, 0);
        let villain = desk.json("a/adventure.json")["story"]["villain"]["name"].as_str().unwrap().to_owned();
        let steps: [&[&str]; 4] = [
            &["rename", "a", &villain, "Will o' the $Wisp"],
            &["reroll", "a", "level:1", &flag],
            &["rename", "a", "--", "room:1.2", "-Den-"],
            &["rename", "a", "Will o' the $Wisp", "Lambert"],
        ];
        steps.iter().for_each(|step| assert_eq!(desk.run_with(step).err, ""));
        let module = desk.text("a/module.md");
        let lines = module.split_once("To make this adventure again:").unwrap().1.lines();
        let lines = Vec::from_iter(lines.filter_map(|line| line.strip_prefix("    ")));
        let script = lines.join("\n").replacen("--out again", "--out again --only json", 1);
        let script = format!("set -e; delvewright() {{ \"$0\" \"$@\"; }}\n{script}");
        let ran =
            std::process::Command::new("sh").current_dir(desk.path("")).arg("-c").arg(&script).arg(program).output();
        assert!(ran.unwrap().status.success() && lines.len() == 5, "{script}");
        assert!(desk.text("again/adventure.json") == desk.text("a/adventure.json"), "{script}");
    }
}

#[test]
fn a_reroll_after_an_undo_is_not_the_one_undone() {
    let desk = dungeon();
    let reroll = || {
        let said = desk.run_with(&["reroll", "a", "level:1"]).out;
        (said.split('"').nth(1).unwrap().to_owned(), desk.plan("a"))
    };
    let (seed, undone) = reroll();
    desk.ok("undo a");
    assert!(reroll().1 != undone);
    desk.ok("undo a");
    desk.ok(&format!("reroll a level:1 --seed {seed}"));
    assert!(desk.plan("a") == undone);
}

#[test]
fn what_is_locked_is_not_rerolled() {
    let desk = Desk::new();
    desk.ok("new --seed locks --out a --preset evening --only json");
    let plan = desk.plan("a");
    let keyed = list(&plan["hexes"]).iter().find(|hex| hex["site"].is_string()).unwrap();
    let [hex, site, town] = [&keyed["id"], &keyed["site"], &plan["towns"][0]["id"]].map(|id| id.as_str().unwrap());
    for (locked, rerolled, says) in [
        ("level:1", "level:1 --keep map", "level:1 is locked"),
        ("level:1", "room:1.2", "on level:1, which is locked"),
        ("room:1.2", "room:1.2", "room:1.2 is locked"),
        ("room:1.2", "level:1", "would destroy what is locked: room:1.2"),
        (&format!("site:{site}"), &format!("hex:{hex}"), "is locked"),
        (&format!("hex:{hex}"), &format!("site:{site}"), "is locked"),
        (&format!("town:{town}"), &format!("town:{town}"), "is locked"),
    ] {
        desk.ok(&format!("lock a {locked}"));
        assert_refused(&desk, &format!("reroll a {rerolled}"), 1, says);
        desk.ok(&format!("unlock a {locked}"));
    }
    desk.ok("reroll a level:1");
    assert_refused(&desk, "lock a room:9.1", 2, "there is no level 9");
}

#[test]
fn undo_and_redo_restore_each_of_twenty_states_to_the_byte() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed undo --out a --levels 2 --rooms 4 --only md,svg,html");
    assert_refused(&desk, "undo a", 1, "nothing to undo");
    let round = ["reroll a level:2", "lock a level:2", "reroll a room:1.2", "unlock a level:2"];
    let last =
        ["rename a level:1 Cellars", "new --scope dungeon --seed other --out a --rooms 3 --levels 3 --only md --force"];
    let mut states = Vec::new();
    for line in round.repeat(5).into_iter().chain(last) {
        states.push(desk.files("a"));
        desk.ok(line);
    }
    let newest = desk.files("a");
    let back = states.iter().enumerate().rev().map(|(step, state)| ("undo a", step, state));
    let forth = states.iter().chain([&newest]).enumerate().skip(1).map(|(step, state)| ("redo a", step, state));
    for (line, step, state) in back.chain(forth) {
        desk.ok(line);
        let mut now = desk.files("a");
        now.retain(|path, _| !path.starts_with(".delvewright/redo/"));
        assert_eq!(Vec::from_iter(now.keys()), Vec::from_iter(state.keys()), "step {step}");
        state.iter().for_each(|(path, bytes)| assert!(now[path] == *bytes, "{line}, step {step}: {path}"));
    }
}

#[test]
fn a_change_leaves_the_files_that_a_fresh_render_would() {
    let desk = Desk::new();
    desk.ok("new --seed fresh --out a --preset evening --levels 2 --only md,svg,html");
    let plan = desk.plan("a");
    let town = plan["towns"][0]["id"].as_str().unwrap();
    let changes = ["reroll a level:2", "reroll a hex:0404", "reroll a town:TOWN", "rename a town:TOWN Zell"];
    for line in changes.into_iter().chain(["rename a level:1 Cellars", "undo a"]) {
        desk.ok(&line.replace("TOWN", town));
        assert!(desk.ok("render a").contains("is up to date"), "{line}");
    }
}

#[test]
fn a_name_changes_everywhere_and_stays_so() {
    let desk = Desk::new();
    desk.ok("new --seed names --out a --preset evening --only md,svg,html");
    let stored = desk.json("a/adventure.json");
    let tavern = &stored["towns"][0]["places"][0]["name"];
    let names = [
        &stored["story"]["villain"]["name"],
        &stored["story"]["town"]["name"],
        &stored["towns"][0]["people"][0]["name"],
        tavern,
    ];
    let [villain, town, keeper, tavern] = names.map(|name| name.as_str().unwrap());
    let renames = [(villain, "Zoë <b>Ünter</b>"), (town, "Жуков Mill"), (keeper, "Old Meg"), (tavern, "Meg's Rest")];
    for (old, new) in renames {
        assert_eq!(desk.run_with(&["rename", "a", &old.to_uppercase(), new]).err, "");
    }
    desk.ok("reroll a level:1");
    desk.ok("check a");
    for (path, bytes) in desk.files("a").iter().filter(|(path, _)| !path.starts_with('.') && *path != "adventure.json")
    {
        // The old names stay only in the stored adventure, and in the commands that repeat the renames.
        let text = String::from_utf8_lossy(bytes);
        let text = String::from_iter(text.lines().filter(|line| !line.contains("delvewright rename again")));
        renames.iter().for_each(|(old, _)| assert!(!text.contains(old.trim_start_matches("the ")), "{old} in {path}"));
    }
    let module = desk.text("a/module.md");
    assert!(["Zoë &lt;b&gt;Ünter", "Жуков Mill", "Old Meg", "Meg's Rest"].iter().all(|new| module.contains(new)));
    assert!(desk.text("a/maps/region.svg").contains("Жуков Mill"));
    assert!(desk.run_with(&["rename", "a", "Old Meg", "meg's rest"]).err.contains("already"));
    assert!(desk.run_with(&["rename", "a", "Old Mag", "Peg"]).err.contains("\"Old Meg\""));
    assert_refused(&desk, "rename a door Gate", 2, "no person or place");
}

#[test]
fn an_edited_file_is_kept_beside_the_new_one() {
    let desk = dungeon();
    for (text, copy) in [("mine", "module.edited.md"), ("mine too", "module.edited-2.md")] {
        desk.put("a/module.md", text);
        assert!(desk.ok("reroll a level:1 --quiet").contains(copy));
        assert!(desk.text(&format!("a/{copy}")) == text && desk.text("a/module.md").contains("## Level 1"));
    }
    let edited = desk.text("a/adventure.json") + " ";
    desk.put("a/adventure.json", &edited);
    desk.ok("undo a");
    assert!(desk.text("a/adventure.edited.json") == edited);
}
