//! Edits in the wilderness, and the tables and maps that follow them.

use serde_json::Value;

use crate::{Desk, list};

fn wilds() -> (Desk, Value) {
    let desk = Desk::new();
    desk.ok("new --seed wilds --preset short --levels 1 --rooms 5 --town-size village --only json --out a");
    let stored = desk.json("a/adventure.json");
    (desk, stored)
}

/// The groups that come from a hex, and the size of every table.
fn abroad(stored: &Value, hex: &Value) -> (Vec<Value>, Vec<usize>) {
    let zones = list(&stored["region"]["zones"]).iter().map(|zone| list(&zone["rows"]));
    let bands = zones.clone().flatten().map(|row| &row["band"]).filter(|band| band["home"] == *hex);
    (bands.map(|band| band["group"].clone()).collect(), zones.map(<[Value]>::len).collect())
}

#[test]
fn an_encounter_table_follows_the_creatures_of_a_lair() {
    let (desk, stored) = wilds();
    let is_lair = |place: &&Value| place["map"].is_null() && !abroad(&stored, &place["hex"]).0.is_empty();
    let lair = list(&stored["region"]["places"]).iter().find(is_lair).unwrap();
    let (target, sizes) = (format!("site:{}", lair["id"].as_str().unwrap()), abroad(&stored, &lair["hex"]).1);
    for (creatures, met) in
        [("12 ghouls", 4..=6), ("3 ghouls", 2..=2), ("a ghoul", 1..=1), ("none", 0..=0), ("4 ghouls", 2..=2)]
    {
        desk.edit(&target, &["--creatures", creatures]);
        let (groups, now) = abroad(&desk.json("a/adventure.json"), &lair["hex"]);
        let count: usize = groups.iter().map(|group| list(&group["hp"]).len()).sum();
        assert!(met.contains(&count) && groups.iter().all(|it| it["creature"] == "ghoul"), "{creatures}: {groups:?}");
        assert_eq!(now, sizes);
        assert!(!desk.ok("check a").contains("encounter-tables"));
    }
}

#[test]
fn a_sites_map_gains_and_loses_the_props_of_its_things() {
    let (desk, stored) = wilds();
    let props = |stored: &Value| {
        let plan = &stored["site_maps"][0]["plan"];
        Vec::from_iter(["things", "hazards"].iter().filter_map(|it| plan[it].as_array()).flatten().cloned())
    };
    let now = || props(&desk.json("a/adventure.json"));
    let (map, before) = (&stored["site_maps"][0], props(&stored));
    let target = format!("site:{}/1", map["id"].as_str().unwrap());
    let things = list(&map["areas"][0]["features"]);
    let (number, thing) = (1..).zip(things).find(|(_, it)| it["drawn_at"].is_array()).unwrap();

    let said = desk.edit(&target, &["--add", "A stone **statue** leans here. It is hollow."]).out;
    let added = Vec::from_iter(now().into_iter().filter(|it| !before.contains(it)));
    assert!(said.contains("drawn as the prop") && added.len() == 1 && added[0]["sort"]["prop"] == "statue", "{said}");
    let off =
        [0, 1].map(|axis| added[0]["at"][axis].as_i64().unwrap() / 100 - map["areas"][0]["at"][axis].as_i64().unwrap());
    assert!((1..=4).contains(&(off[0].abs() + off[1].abs())), "{off:?}");
    desk.edit(&target, &["--replace", "statue", "idol"]);
    desk.edit(&target, &["--remove", "idol"]);
    assert_eq!(now(), before);

    desk.edit(&target, &["--remove", &format!("#{number}")]);
    let left = now();
    let gone = Vec::from_iter(before.iter().filter(|it| !left.contains(it)));
    assert!(gone.len() == 1 && gone[0]["at"] == thing["drawn_at"], "{gone:?}");
    desk.ok("check a");
}
