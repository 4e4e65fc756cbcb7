//! Towns: their maps, chapters, plan and rerolls.

use super::{Desk, list, number};

const NEW: &str = "new --seed towns --out a --levels 1 --rooms 3 --region-size 12x10";

#[test]
fn every_number_on_a_map_has_an_entry_and_players_see_no_hidden_place() {
    let desk = Desk::new();
    desk.ok(&format!("{NEW} --town-size city --only md,svg"));
    let (plan, module) = (desk.plan("a"), desk.text("a/module.md"));
    let towns = list(&plan["towns"]);
    assert!(towns.len() > 1 && number(&towns[0]["population"]) >= 15_000.0 && number(&towns[0]["gates"]) >= 2.0);
    let mut hidden = 0;
    for town in towns {
        let (id, name) = (town["id"].as_str().unwrap(), town["name"].as_str().unwrap());
        let chapter = module.split("\n## ").find(|chapter| chapter.starts_with(&format!("{name}\n"))).unwrap();
        let [dm, players] = ["", "-player"].map(|audience| desk.text(&format!("a/maps/town-{id}{audience}.svg")));
        assert!(chapter.contains(&format!("(maps/town-{id}.svg)")) && dm.len() < 2_000_000);
        for place in list(&town["places"]) {
            let heading = format!("\n### T{} {}\n", place["number"], place["name"].as_str().unwrap());
            assert!(chapter.contains(&heading), "{heading}");
            // Once on the map, and once in the list under it.
            let shown = |map: &str| map.matches(&format!("aria-label=\"{}\"", place["number"])).count();
            assert_eq!([shown(&dm), shown(&players)], [2, if place["hidden"] == true { 0 } else { 2 }], "{heading}");
            hidden += u32::from(place["hidden"] == true);
        }
    }
    assert!(hidden > 0, "this seed no longer has a hidden place");
    for part in ["Tonight at", "For Hire", "At the Gate", "In the Street", "Adventure: ", "The Secret: "] {
        assert!(module.contains(&format!("\n### {part}")), "{part}");
    }
    assert!(module.contains("\n## Appendix: The Gods\n"));
}

#[test]
fn a_reroll_changes_one_town_and_keeps_its_place_in_the_world() {
    let desk = Desk::new();
    desk.ok(&format!("{NEW} --only md"));
    let (before, id) = (desk.json("a/adventure.json"), desk.plan("a")["towns"][0]["id"].as_str().unwrap().to_owned());
    assert!(desk.ok(&format!("reroll a town:{id}")).contains("Its tavern is now"));
    desk.ok("check a");
    let after = desk.json("a/adventure.json");
    for kept in ["story", "brief", "levels", "region"] {
        assert!(before[kept] == after[kept], "{kept}");
    }
    assert!(list(&before["towns"])[1..] == list(&after["towns"])[1..]);
    assert!(["layout", "places", "people"].iter().all(|part| before["towns"][0][part] != after["towns"][0][part]));

    let refused = desk.run("reroll a town:nowhere");
    assert!(refused.code == 2 && refused.err.contains(&id), "{}", refused.err);
}

#[test]
fn a_damaged_town_is_refused_without_a_panic() {
    let desk = Desk::new();
    desk.ok(&format!("{NEW} --town-size village --only md"));
    let sound = desk.json("a/adventure.json");
    let damages = [
        ("/towns/0/layout/square", "1,2 x"),
        ("/towns/0/layout/edge", ""),
        ("/towns/0/places/0/stock/0/price", "free"),
    ];
    for (path, value) in damages {
        let mut damaged = sound.clone();
        *damaged.pointer_mut(path).unwrap() = value.into();
        std::fs::write(desk.path("a/adventure.json"), damaged.to_string()).unwrap();
        assert_eq!(desk.run("render a --only svg").code, 1, "{path}");
    }
}
