//! The playtest's report, and what the book says of danger and of characters.

use super::{Desk, list, number};

#[test]
fn a_playtest_reports_every_fight_that_the_book_marks() {
    for system in ["bx", "dtg"] {
        let desk = Desk::new();
        desk.ok(&format!("new --seed trial --preset evening --system {system} --only md --out a"));
        let (before, text) = (desk.files("a"), desk.ok("playtest a"));
        assert_eq!((desk.ok("playtest a"), desk.files("a")), (text.clone(), before));
        assert!(["simulated", "Modelled: ", "Not modelled: "].iter().all(|words| text.contains(words)));

        let report: serde_json::Value = serde_json::from_str(&desk.ok("playtest a --json")).unwrap();
        let (fights, module) = (list(&report["fights"]), desk.text("a/module.md"));
        assert_eq!(fights.len(), module.matches(" fight at level ").count());
        for fight in fights {
            assert!((0.0..=1.0).contains(&number(&fight["wins"])) && number(&fight["deaths"]) <= 4.0);
            assert!(number(&fight["hp_lost"]) <= number(&fight["party_hp"]));
            assert_eq!(fight["simulated"] == "deadly", number(&fight["wins"]) < 0.5);
        }
        for area in list(&desk.plan("a")["levels"][0]["areas"]).iter().filter(|area| area["contents"] == "enemy") {
            assert!(fights.iter().any(|fight| fight["place"] == area["id"]), "{}", area["id"]);
        }
        let deadly =
            Vec::from_iter(module.split("Deadly fight at level ").skip(1).map(|rest| rest.lines().next().unwrap()));
        assert_eq!(deadly.len(), fights.iter().filter(|fight| fight["marked"] == "deadly").count());
        assert!(!deadly.is_empty() && deadly.iter().all(|line| line.contains("Warning:") && line.contains("Way out:")));
    }
}

#[test]
fn a_playtest_reads_the_stored_figures() {
    let desk = Desk::new();
    desk.ok("new --seed trial --preset evening --scope dungeon --only json --out a");
    let wins = || {
        let report: serde_json::Value = serde_json::from_str(&desk.ok("playtest a --json")).unwrap();
        list(&report["fights"]).iter().map(|fight| number(&fight["wins"])).sum::<f64>()
    };
    let (before, mut stored) = (wins(), desk.json("a/adventure.json"));
    let mut set_hp = |hp: u32| {
        stored["copies"]["parties"]["1"].as_array_mut().unwrap().iter_mut().for_each(|it| it["hp"] = hp.into());
        std::fs::write(desk.path("a/adventure.json"), stored.to_string()).unwrap();
    };
    set_hp(1);
    assert!(wins() < before);
    set_hp(u32::MAX);
    for ran in [desk.run("playtest a"), desk.run("playtest nowhere")] {
        assert!(ran.code == 1 && ran.err.starts_with("error: "), "{}", ran.err);
    }
}

#[test]
fn the_book_has_six_characters_of_the_partys_level() {
    for (system, own) in [
        ("bx", ["hedge wizard of level 3", "Background:"]),
        ("dtg", ["rogue of level 3", " a day):"]),
        ("5e", ["ranger of level 3", "(DC 13, +5 to hit; slots 4/2)"]),
    ] {
        let desk = Desk::new();
        desk.ok(&format!(
            "new --seed six --preset evening --scope dungeon --party-level 3 --system {system} --only md --out a"
        ));
        let module = desk.text("a/module.md");
        let chapter = module.rsplit("# Ready-Made Characters").next().unwrap().split("# Appendix").next().unwrap();
        assert_eq!([" of level 3.", "Abilities:", "Gear:"].map(|words| chapter.matches(words).count()), [6; 3]);
        assert!(own.iter().all(|words| chapter.contains(words)), "{chapter}");
    }
}

#[test]
fn fifth_edition_gives_the_plan_its_ratings_and_every_book_the_attribution() {
    let desk = Desk::new();
    desk.ok("new --seed five --preset evening --scope dungeon --system 5e --party-level 5 --only md,json --out a");
    desk.ok("encounters --count 1 --terrain cave --seed five --system 5e --only md --out b");
    let plan = desk.plan("a");
    let met = Vec::from_iter(list(&plan["levels"][0]["areas"]).iter().flat_map(|area| list(&area["creatures"])));
    assert!(met.len() > 2 && met.iter().all(|it| it["cr"].is_string() && it["xp"].is_u64()), "{met:?}");
    for book in ["a/module.md", "b/0001-cave.md"].map(|path| desk.text(path)) {
        assert!(book.contains("System Reference Document 5.2.1") && book.contains("Passive Perception"));
    }
}

#[test]
fn a_battle_map_is_rated() {
    let desk = Desk::new();
    desk.ok("encounters --count 6 --seed rated --party-level 2 --only md --out a");
    let pages = Vec::from_iter(desk.files("a").into_iter().filter(|(name, _)| name.starts_with("000")));
    assert_eq!(pages.len(), 6);
    assert!(pages.iter().all(|(_, page)| String::from_utf8_lossy(page).contains(" fight at level 2.")));
}
