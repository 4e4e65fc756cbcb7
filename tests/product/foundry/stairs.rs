//! The stairs to the surface, and those between the floors of one map.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Made, Module, WHOLE, cell, place, text};
use crate::{Desk, list, number};

/// Where a token that steps on a region is taken.
fn far_end<'m>(module: &'m Module, region: &Value) -> (&'m Value, &'m Value) {
    let (all, uuid) = (module.by_uuid(), text(&region["behaviors"][0]["system"]["destination"]));
    (all[uuid.split_once(".Region.").unwrap().0], all[uuid])
}

#[test]
fn the_way_out_leads_to_the_dungeons_hex_and_back() {
    let Made { module, stored } = &*WHOLE;
    let level = module.named("scenes", "Level 1:");
    let out = list(&level["regions"]).iter().find(|it| text(&it["name"]).ends_with("to the surface")).unwrap();
    let (region, hex) = far_end(module, out);
    assert!(
        region["grid"]["type"] == 4 && !text(&region["name"]).contains("DM") && far_end(module, hex) == (level, out)
    );
    let entrance = list(&stored["region"]["places"]).iter().find(|it| it["type"] == "entrance").unwrap();
    let pin = list(&region["notes"]).iter().find(|pin| text(&pin["text"]).starts_with(text(&entrance["hex"]))).unwrap();
    let ([x, y], side) = (place(&hex["shapes"][0]), number(&hex["shapes"][0]["width"]));
    assert!((x + side / 2.0 - place(pin)[0]).abs() < 2.0 && (y + side / 2.0 - place(pin)[1]).abs() < side);
}

#[test]
fn a_stair_between_floors_leads_both_ways_and_shares_no_square() {
    let desk = Desk::new();
    desk.ok("encounters --seed stairs --out e --count 3 --terrain tower --cell-px 20 --style ink --only md");
    desk.ok("export e --to foundry");
    let (module, mut count) = (Module::read(&desk, "e/foundry"), 0);
    module.assert_sound();
    for scene in module.all("scenes") {
        let regions = list(&scene["regions"]);
        let squares = BTreeSet::from_iter(regions.iter().map(|it| place(&it["shapes"][0]).map(|px| px as i64)));
        assert_eq!(squares.len(), regions.len());
        for region in regions {
            let (far_scene, far) = far_end(&module, region);
            assert!(far_scene == scene && far != region && far_end(&module, far).1 == region);
            count += 1;
        }
    }
    assert!(count >= 4, "{count}");
}

#[test]
fn a_sites_stair_starts_in_its_lowest_cellar_and_takes_the_floors_in_order() {
    let (desk, mut cellars) = (Desk::new(), 0);
    desk.ok("new --seed owlbear --levels 1 --rooms 5 --town-size village --only json --out a");
    for plan in list(&desk.json("a/adventure.json")["site_maps"]).iter().map(|map| &map["plan"]) {
        let captions = plan["captions"].as_array().into_iter().flatten();
        let mut below = captions.filter(|it| ["Cellar", "Lower cellar", "Dungeon"].contains(&text(&it[0])));
        let Some(lowest) = below.next_back() else { continue };
        let stairs = list(&plan["stairs"]);
        // A floor's caption is under it, and lengths are in hundredths of a square.
        let ([x, y], [across, down]) = (cell(&stairs[0][0]), cell(&lowest[1]));
        assert!((across - x).abs() < 500 && (0..900).contains(&(down - y)), "{stairs:?} {lowest}");
        assert!(stairs.windows(2).all(|pair| pair[0][1] == pair[1][0]));
        cellars += 1;
    }
    assert!(cellars > 0);
}
