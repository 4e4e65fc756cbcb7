//! Edits by hand, and what follows from them.

mod abroad;
mod map;
mod neighbours;
mod notes;
mod random;

use serde_json::Value;

use super::{Desk, Ran, list};

fn small() -> Desk {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed edit --levels 1 --rooms 14 --only md --out a");
    desk
}

impl Desk {
    /// Edits `a`, which must succeed.
    fn edit(&self, target: &str, options: &[&str]) -> Ran {
        let ran = self.run_with(&[&["edit", "a", target], options].concat());
        assert_eq!(ran.code, 0, "{options:?}: {}", ran.err);
        ran
    }

    fn room(&self, label: &str) -> Value {
        list(&self.plan("a")["levels"][0]["areas"]).iter().find(|area| area["id"] == label).unwrap().clone()
    }

    fn stored_room(&self, number: usize) -> Value {
        let stored = self.json("a/adventure.json");
        list(&stored["levels"][0]["areas"]).iter().filter_map(|area| area.get("room")).nth(number - 1).unwrap().clone()
    }

    /// Without the commands at its end, which quote each edit.
    fn book(&self) -> String {
        self.text("a/module.md").split("To make this adventure again").next().unwrap().to_owned()
    }
}

#[test]
fn other_creatures_reach_the_whole_book_and_leave_the_treasure_and_exits() {
    let desk = small();
    let plan = desk.plan("a");
    let rooms = list(&plan["levels"][0]["areas"])
        .iter()
        .filter(|area| !list(&area["creatures"]).is_empty() && area["id"] != plan["goal"]);
    let rooms = Vec::from_iter(rooms);
    assert!(rooms.len() >= 3);
    for room in &rooms {
        desk.edit(&format!("room:{}", room["id"].as_str().unwrap()), &["--creatures", "2 owlbears"]);
    }
    let (book, after) = (desk.book(), desk.plan("a"));
    let stored = desk.json("a/adventure.json");
    let in_lair = Vec::from_iter(
        list(&desk.room(plan["goal"].as_str().unwrap())["creatures"]).iter().map(|it| it["name"].clone()),
    );
    for was in rooms {
        let label = was["id"].as_str().unwrap();
        let now = list(&after["levels"][0]["areas"]).iter().find(|area| area["id"] == label).unwrap();
        assert_eq!((&now["creatures"][0]["name"], &now["creatures"][0]["count"]), (&"owlbear".into(), &2.into()));
        assert_eq!((&now["treasure_gp"], &now["items"]), (&was["treasure_gp"], &was["items"]));
        let entry = desk.entry("a", &format!("{label} "));
        assert!(
            entry.contains("Owlbears (2): AC") && entry.contains("fight at level 1") && entry.contains("**Exits:**"),
            "{entry}"
        );
        let gone = &was["creatures"][0]["name"];
        let has_block = stored["copies"]["creatures"].as_object().unwrap().values().any(|block| block["name"] == *gone);
        assert!(!has_block || in_lair.contains(gone), "{gone} is still in the appendix");
    }
    assert!(book.contains("owlbear"));
    assert!(desk.ok("check a").contains("a: "));
}

#[test]
fn words_keep_their_links_and_treasure_is_counted_from_them() {
    let (desk, gp) = (small(), |desk: &Desk| desk.room("1.2")["treasure_gp"].as_u64().unwrap());
    let had = gp(&desk);
    desk.edit(
        "room:1.2",
        &["--add", "An odd **casket** stands here. It holds 300 gp, 1.5 lb of salt and a map to 1.3."],
    );
    let entry = desk.entry("a", "1.2 ");
    assert!(entry.contains("- **Casket:** It holds 300 gp, 1.5 lb of salt and a map to [1.3](#13-"), "{entry}");
    assert_eq!(gp(&desk), had + 300);
    desk.edit(
        "room:1.2",
        &["--replace", "300 gp, 1.5 lb of salt and a map to 1.3", "20 gp and <a> plan of 1.4", "--title", "Salt Room"],
    );
    desk.edit("room:1.2", &["--replace", "odd casket stands", "old casket lies"]);
    let entry = desk.entry("a", "1.2 Salt Room");
    assert!(
        entry.contains("old **casket** lies") && entry.contains("20 gp and &lt;a&gt; plan of [1.4](#14-"),
        "{entry}"
    );
    assert_eq!(gp(&desk), had + 20);
    desk.edit("room:1.2", &["--remove", "casket"]);
    assert!(gp(&desk) == had && !desk.book().contains("old **casket**"));
    for (options, says) in [
        (["--remove", "casket"], "has no"),
        (["--creatures", "4 gouls"], "ghouls"),
        (["--creatures", "0 orcs"], "1 to 200"),
    ] {
        let ran = desk.run_with(&[&["edit", "a", "room:1.2"], &options[..]].concat());
        assert!(ran.code == 2 && ran.err.contains(says), "{}", ran.err);
    }
}

#[test]
fn a_trap_comes_and_goes_with_its_mark_and_a_prop_turns() {
    let desk = small();
    let is_bare = |room: &Value| room.get("trap_at").is_none() && room["contents"] == "empty";
    let number = (1..=14).find(|&number| is_bare(&desk.stored_room(number))).unwrap();
    let (target, before) = (format!("room:1.{number}"), desk.stored_room(number));
    desk.edit(&target, &["--roll", "trap", "--seed", "x"]);
    let trapped = desk.stored_room(number);
    assert!(trapped["contents"] == "trap" && trapped.get("trap_at").is_some());
    desk.edit(&target, &["--reroll", "trap", "--seed", "y"]);
    assert!(desk.stored_room(number) != trapped && desk.stored_room(number)["contents"] == "trap");
    desk.edit(&target, &["--remove", "trap"]);
    assert_eq!(desk.stored_room(number), before);

    let largest = |area: &&Value| list(&area["cells"]).len();
    let plan = desk.plan("a");
    let hall = list(&plan["levels"][0]["areas"])
        .iter()
        .filter(|area| area["kind"] == "room")
        .max_by_key(largest)
        .unwrap()["id"]
        .as_str()
        .unwrap();
    let (target, number) = (format!("room:{hall}"), hall[2..].parse().unwrap());
    desk.edit(&target, &["--add", "My **barrel** is here. It is empty."]);
    let barrel = || {
        list(&desk.stored_room(number)["features"]).iter().rfind(|it| it["label"] == "Barrel").unwrap()["props"][0]
            .clone()
    };
    let stood = barrel();
    desk.edit(&target, &["--prop", "barrel", "--turn", "200"]);
    assert!(barrel()["back"] != stood["back"] && barrel()["askew"] == 20);
    assert!(desk.run(&format!("edit a {target} --prop barrel --by 40,0")).err.contains("off the room's floor"));
}

#[test]
fn an_edit_that_breaks_the_adventure_is_kept_and_named() {
    let desk = small();
    let lair = desk.plan("a")["goal"].as_str().unwrap().to_owned();
    assert!(desk.edit(&format!("room:{lair}"), &["--creatures", "none"]).err.contains("does not hold the villain"));
    let checked = desk.run("check a");
    assert!(
        checked.code == 1 && checked.out.contains(&format!("FAILED villain: the lair, {lair},")),
        "{}",
        checked.out
    );
    assert!(desk.ok("undo a").contains(&format!("the edit of room:{lair}")));
    desk.ok("check a");
    desk.ok("redo a");
    assert_eq!((desk.run("check a").code, desk.run("redo a").code), (1, 1));
}

#[test]
fn a_reroll_keeps_her_edits_or_asks_and_the_books_commands_repeat_them() {
    let desk = small();
    desk.edit("room:1.5", &["--add", "Owl: it knows the way to 1.6."]);
    desk.ok("rename a level:1 Cellars");
    desk.edit("story", &["--set", "background-1", "It began in 1.2."]);
    assert!(desk.ok("reroll a level:1 --keep map").contains("Edited, and so kept: 1.5."));
    assert!(desk.entry("a", "1.5 ").contains("it knows the way to [1.6]"));
    for (target, loses) in [("room:1.5", "room:1.5"), ("level:1", "room:1.5 and story")] {
        let ran = desk.run(&format!("reroll a {target}"));
        assert!(
            ran.code == 1 && ran.err.contains(&format!("lose your edits to {loses}")) && ran.err.contains("--force"),
            "{}",
            ran.err
        );
    }
    desk.ok("reroll a level:1 --force");
    assert!(desk.book().contains("It began in a room that is gone.") && !desk.book().contains("it knows the way"));

    let module = desk.text("a/module.md");
    for line in module.lines().filter_map(|line| line.strip_prefix("    delvewright ")) {
        let (words, json) =
            line.split_once(" --json ").map_or((line, None), |(words, json)| (words, Some(json.trim_matches('\''))));
        let only = if line.starts_with("new") { vec!["--only", "md"] } else { Vec::new() };
        let args =
            Vec::from_iter(words.split(' ').chain(only).chain(json.into_iter().flat_map(|json| ["--json", json])));
        assert_eq!(desk.run_with(&args).code, 0, "{line}");
    }
    assert!(desk.text("again/adventure.json") == desk.text("a/adventure.json"));
}

#[test]
fn a_change_of_style_is_a_step_of_undo() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed edit --levels 1 --rooms 3 --only svg --style ink --out a");
    let files = || Vec::from_iter(desk.files("a").into_iter().filter(|(path, _)| !path.starts_with('.')));
    desk.ok("reroll a room:1.2");
    let inked = files();
    desk.ok("render a --style classic --no-grid");
    let blue = files();
    desk.ok("render a");
    assert!(blue != inked && desk.ok("undo a").contains("the change of style") && files() == inked);
    assert!(desk.ok("redo a").contains("the change of style") && files() == blue);
    desk.ok("undo a");
    assert!(desk.ok("undo a").contains("the reroll of room:1.2"));
    desk.ok("redo a");
    assert!(files() == inked);
}
