use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::maps::difference_from_svg;
use super::{Desk, list, number};

const SMALL: &str = "--levels 1 --rooms 3 --town-size village";

fn hexes(plan: &Value) -> BTreeMap<&str, &Value> {
    list(&plan["hexes"]).iter().map(|hex| (hex["id"].as_str().unwrap(), hex)).collect()
}

#[test]
fn the_plan_the_key_and_the_map_agree() {
    let desk = Desk::new();
    desk.ok(&format!("new --seed moor --out a --region coast --only md,svg {SMALL}"));
    desk.ok("check a");
    let (plan, module, map) = (desk.plan("a"), desk.text("a/module.md"), desk.text("a/maps/region.svg"));
    let hexes = hexes(&plan);
    assert_eq!(hexes.len(), 20 * 16);
    for (id, hex) in &hexes {
        if let Some(next) = hex["river_to"].as_str().filter(|&next| next != "edge") {
            assert!(number(&hexes[next]["elevation"]) < number(&hex["elevation"]), "{id}");
        }
        for next in list(&hex["roads_to"]) {
            assert!(list(&hexes[next.as_str().unwrap()]["roads_to"]).contains(&hex["id"]), "{id}");
        }
    }
    let keyed = hexes.iter().filter(|(_, hex)| hex["site"].is_string() || hex["town"].is_string());
    let (_, key) = module.split_once("\n## Hex Key").unwrap();
    let entries = key.split("\n## ").next().unwrap().lines().filter_map(|line| line.strip_prefix("### ")?.get(..4));
    assert_eq!(Vec::from_iter(entries), Vec::from_iter(keyed.map(|(id, _)| *id)));
    let (_, numbers) = map.split_once("id=\"numbers\"").unwrap();
    let numbers = numbers.split("id=\"labels\"").next().unwrap().split("aria-label=\"").skip(1).map(|rest| &rest[..4]);
    let sites = hexes.iter().filter(|(_, hex)| hex["site"].is_string());
    assert_eq!(BTreeSet::from_iter(numbers), BTreeSet::from_iter(sites.map(|(id, _)| *id)));

    let (dungeon, _) = hexes.iter().find(|(_, hex)| hex["site_type"] == "dungeon").unwrap();
    let (_, getting_in) = module.split_once("### Getting In").unwrap();
    assert!(getting_in.lines().nth(2).unwrap().contains(&format!("is in hex [{dungeon}]")));
    for part in ["The Travel Day", "Travel Times", "A Month of Weather", "At Sea", "The Sea", "Cursed Ground"] {
        assert!(module.contains(&format!("### {part}\n")), "{part}");
    }
    assert!(map.len() < 1_200_000, "{} bytes", map.len());
}

#[test]
fn a_regions_svg_stands_alone_and_looks_like_its_png() {
    let desk = Desk::new();
    for (kind, style) in [("island", "colour"), ("valley", "ink")] {
        desk.ok(&format!(
            "new --seed fen --out a --force --region {kind} --region-size 8x8 --style {style} --only svg,png {SMALL}"
        ));
        assert!(difference_from_svg(&desk, "a/maps/region") < 1.5, "{style}");
        let svg = desk.text("a/maps/region.svg");
        assert_eq!(svg.matches("href=").count(), svg.matches("href=\"#s").count());
        assert!(["<text", "<image", "<style", "font"].iter().all(|outside| !svg.contains(outside)));
    }
}

#[test]
fn the_players_svg_does_not_name_what_is_hidden() {
    let desk = Desk::new();
    desk.ok(&format!("new --seed hidden --out a --region valley --only md,svg {SMALL}"));
    let (plan, [dm, players]) =
        (desk.plan("a"), ["", "-player"].map(|who| desk.text(&format!("a/maps/region{who}.svg"))));
    let is_secret = |hex: &&Value| ["lair", "treasure", "camp"].iter().any(|secret| hex["site_type"] == *secret);
    let names = list(&plan["hexes"]).iter().filter(is_secret).map(|hex| hex["site_name"].as_str().unwrap());
    let names = Vec::from_iter(names.filter(|name| !name.contains('\'')));
    assert!(!names.is_empty() && names.iter().all(|name| dm.contains(name) && !players.contains(name)));
    assert!(!desk.text("a/module.md").contains("At Sea"));
}

#[test]
fn a_rerolled_site_gets_a_new_entry_and_the_rest_stay() {
    let desk = Desk::new();
    desk.ok(&format!("new --seed again --out a --region-size 12x10 --only md {SMALL}"));
    let before = desk.plan("a");
    let old = list(&before["hexes"]).iter().find(|hex| hex["site_type"] == "castle").unwrap();
    let [hex, site, name] = ["id", "site", "site_name"].map(|field| old[field].as_str().unwrap());
    assert!(desk.ok(&format!("reroll a site:{site}")).contains(&format!("Hex {hex} was {name}")));
    desk.ok("check a");
    let after = desk.plan("a");
    let changed = hexes(&after).into_iter().filter(|(id, now)| hexes(&before)[id] != *now).map(|(id, _)| id);
    assert_eq!(Vec::from_iter(changed), [hex]);
    assert!(!desk.text("a/module.md").contains(&format!("{name} ({hex})")));
    for gone in [&format!("site:{site}"), "hex:1311"] {
        assert_eq!(desk.run(&format!("reroll a {gone}")).code, 2, "{gone}");
    }
}
