//! Doors, rooms and passages that the DM changes.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::own_maps::plans::watabou;
use crate::{Desk, list};

/// A map whose rooms are always in the same places, with their labels.
struct Mill {
    desk: Desk,
    /// Where the map's own origin has been moved to.
    origin: [i64; 2],
}

impl Mill {
    fn new() -> Self {
        let desk = Desk::new();
        desk.put("mill.json", watabou().to_string())
            .ok("new --seed mill --scope dungeon --only md --out a --map mill.json");
        let entrance = &desk.json("a/adventure.json")["brief"]["stairs"][0]["at"];
        Self { origin: [0, 1].map(|axis| entrance[axis].as_i64().unwrap()), desk }
    }

    fn cell(&self, x: i64, y: i64) -> Value {
        json!([self.origin[0] + x, self.origin[1] + y])
    }

    fn at(&self, x: i64, y: i64) -> String {
        let plan = self.desk.plan("a");
        let area =
            list(&plan["levels"][0]["areas"]).iter().find(|area| list(&area["cells"]).contains(&self.cell(x, y)));
        area.map_or("rock", |area| area["id"].as_str().unwrap()).to_owned()
    }

    fn exits(&self, label: &str) -> String {
        let entry = self.desk.entry("a", &format!("{label} "));
        entry.lines().find(|line| line.contains("**Exits:**")).unwrap().to_owned()
    }

    fn json(&self, edit: &Value) -> crate::Ran {
        self.desk.run_with(&["edit", "a", "--json", &edit.to_string()])
    }
}

/// Each room's title, creatures and treasure, by its label.
fn contents(desk: &Desk) -> BTreeMap<String, Value> {
    let plan = desk.plan("a");
    let rooms = list(&plan["levels"][0]["areas"]).iter().filter(|area| area["kind"] == "room");
    let gist = |room: &Value| json!([room["name"], room["creatures"], room["treasure_gp"], room["cells"]]);
    rooms.map(|room| (room["id"].as_str().unwrap().to_owned(), gist(room))).collect()
}

#[test]
fn a_door_is_changed_cut_moved_and_walled_up() {
    let mill = Mill::new();
    let (desk, before) = (&mill.desk, contents(&mill.desk));
    let [porch, hall, store, cellar, pool] = [(2, 0), (7, 0), (2, 5), (7, 5), (12, 5)].map(|(x, y)| mill.at(x, y));
    let door = format!("door:{cellar}/{store}");

    assert!(desk.edit(&format!("door:{cellar}/{pool}"), &["--kind", "locked"]).out.contains("Its key is hidden in 1."));
    assert!(mill.exits(&pool).contains("west, locked") && mill.exits(&pool).contains("(key "), "{}", mill.exits(&pool));
    assert_eq!(desk.book().matches(", for the locked door of").count(), 1);
    desk.edit(&format!("door:{pool}:west"), &["--kind", "secret"]);
    assert!(mill.exits(&pool).contains("west, secret door") && !desk.book().contains(", for the locked door of"));

    desk.edit(&format!("door:{porch}/{store}"), &["--kind", "gate"]);
    assert!(mill.exits(&porch).contains("south, iron gate to") && mill.at(2, 2).contains('p'));
    desk.edit(&door, &["--kind", "none"]);
    assert!(!mill.exits(&cellar).contains("west") && mill.at(5, 5) == "rock");
    desk.edit(&format!("door:{porch}:south"), &["--move-to", &format!("{store}:east")]);
    assert!(
        mill.exits(&store).contains("east, iron gate")
            && !mill.exits(&porch).contains("south")
            && mill.at(2, 2) == "rock"
    );
    desk.ok("check a");
    assert_eq!(contents(desk), before);

    let cut_off = desk.edit(&format!("door:{porch}/{hall}"), &["--kind", "none"]);
    assert!(cut_off.err.contains("The edit is kept") && mill.exits(&porch).contains("none"), "{}", cut_off.err);
    assert!(desk.run("check a").out.contains("FAILED villain"));
}

#[test]
fn new_rooms_are_stocked_and_joined_and_the_rest_stay_as_they_were() {
    let mill = Mill::new();
    let (desk, before) = (&mill.desk, contents(&mill.desk));
    let (pool, attic) = (mill.at(12, 5), mill.at(12, -6));
    assert!(desk.edit(&format!("room:{pool}"), &["--new-room", "south", "--size", "4x2"]).out.contains("1.12 is new"));
    assert!(desk.entry("a", "1.12 ").contains("40 × 20 ft") && mill.exits("1.12").contains(&format!("[{pool}]")));

    let drawn = Vec::from_iter([(14, -7), (15, -7), (14, -6), (15, -6)].map(|(x, y)| mill.cell(x, y)));
    assert!(mill.json(&json!({ "edit": "dig", "level": 1, "what": "room", "cells": drawn })).out.contains(&attic));
    assert!(mill.exits(&attic).contains("[1.13]"));
    desk.edit("room:1.13", &["--passage-to", "1.12"]);
    assert!(mill.exits("1.12").contains("passage to [1.13]"));
    let line = Vec::from_iter((-6..=0).map(|y| mill.cell(12, y)));
    assert_eq!(mill.json(&json!({ "edit": "dig", "level": 1, "what": "passage", "cells": line })).code, 0);
    assert!(mill.exits(&attic).contains(&format!("south, passage to [{}]", mill.at(12, 0))));

    let mut after = contents(desk);
    after.retain(|label, _| !["1.12", "1.13"].contains(&label.as_str()));
    assert_eq!(after, before);
    desk.ok("check a");
    desk.ok("reroll a room:1.13");
}

#[test]
fn a_removed_room_leaves_a_gap_in_the_numbers_and_nothing_pointing_at_it() {
    let desk = super::small();
    let (plan, before) = (desk.plan("a"), contents(&desk));
    let gone = plan["weakness"].as_str().unwrap();
    assert!(desk.edit(&format!("room:{gone}"), &["--remove-room"]).out.contains("The villain's weakness is now in 1."));
    let mut rest = before.clone();
    rest.remove(gone);
    assert_eq!(contents(&desk), rest);
    assert!(!desk.book().contains(&format!("[{gone}]")) && !desk.book().contains("[?]"));
    assert!(desk.book().contains("It is the weakness of"));
    assert!(!desk.run("check a").out.contains("references"));
    desk.ok("reroll a level:1 --keep map");
    assert!(contents(&desk).keys().eq(rest.keys()));
    desk.ok("undo a");
    desk.ok("undo a");
    assert_eq!(contents(&desk), before);
}

#[test]
fn a_change_that_cannot_be_made_says_why() {
    let mill = Mill::new();
    let (desk, files) = (&mill.desk, mill.desk.files("a"));
    let (lair, hall) = (mill.at(18, 0), mill.at(7, 0));
    let typed = [
        ("room:1.1 --remove-room".to_owned(), "has a stair"),
        (format!("room:{lair} --remove-room"), "lair"),
        (format!("door:1.1/{lair} --kind door"), "no door or wall in common"),
        ("door:1.1/1.99 --kind door".to_owned(), "there is no room"),
        (format!("door:{lair}:north --kind door"), "would lead nowhere"),
        ("door:1:99999,1:up --kind door".to_owned(), "names no door"),
        ("room:1.1 --kind door".to_owned(), "do not suit"),
        ("door:1.1/1.2 --title Mine".to_owned(), "do not suit"),
        (format!("room:{hall} --new-room east --size 9x9"), "not enough rock"),
        ("room:1.1 --new-room north --size 99x1".to_owned(), "from 1 to 16"),
    ];
    let dug = [
        (json!([mill.cell(7, 0), mill.cell(7, 1)]), "would lie over"),
        (json!([[i32::MAX, i32::MIN]]), "too far"),
        (json!([]), "0 squares"),
    ];
    let typed = typed.into_iter().map(|(line, cause)| (desk.run(&format!("edit a {line}")), cause));
    let dug = dug.into_iter().map(|(cells, cause)| {
        (mill.json(&json!({ "edit": "dig", "level": 1, "what": "room", "cells": cells })), cause)
    });
    for (ran, cause) in typed.chain(dug) {
        assert!(ran.code == 2 && ran.err.contains(cause), "{cause}: {}", ran.err);
    }
    assert!(desk.files("a") == files);
}
