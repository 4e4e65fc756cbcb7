use std::fs;

use super::{Desk, list};

#[test]
fn new_writes_a_folder_that_checks_and_renders_the_same_again() {
    let desk = Desk::new();
    desk.ok("new --seed owlbear --preset evening --scope dungeon");
    let made = desk.files("output/owlbear");
    let mut expected = vec![
        "adventure.json",
        "maps/level-01-player.png",
        "maps/level-01-player.svg",
        "maps/level-01.png",
        "maps/level-01.svg",
        "maps/section.png",
        "maps/section.svg",
        "module.md",
    ];
    expected.push("module.html");
    expected.extend(["handouts.pdf", "module.pdf", "players.pdf"].into_iter().filter(|_| cfg!(feature = "pdf")));
    expected.sort();
    assert_eq!(made.keys().filter(|name| !name.starts_with('.')).collect::<Vec<_>>(), expected);
    assert!(desk.text("output/owlbear/adventure.json").starts_with(r#"{"format":2,"generator":"delvewright "#));
    assert!(desk.ok("check output/owlbear").contains("every invariant holds"));

    fs::create_dir(desk.path("copy")).unwrap();
    fs::write(desk.path("copy/adventure.json"), &made["adventure.json"]).unwrap();
    desk.ok("render copy");
    assert!(desk.files("copy") == made);
}

#[test]
fn presets_set_defaults_that_options_override() {
    let desk = Desk::new();
    let rooms = |options: &str| -> Vec<usize> {
        desk.ok(&format!("new --scope dungeon --seed a --out a --force --only json {options}"));
        let count =
            |level: &serde_json::Value| list(&level["areas"]).iter().filter(|area| area["kind"] == "room").count();
        list(&desk.plan("a")["levels"]).iter().map(count).collect()
    };
    assert_eq!(rooms("--preset evening"), [12]);
    assert_eq!(rooms("--preset SHORT --rooms 7"), [7; 4]);
    let full = rooms("--system dtg");
    assert!(full.len() == 10 && full.iter().all(|count| (21..=40).contains(count)));
}

#[test]
fn without_a_seed_it_picks_one_and_says_so() {
    let desk = Desk::new();
    let said = desk.ok("new --preset evening --only json");
    let seed = said.lines().find_map(|line| line.strip_prefix("Seed: ")).unwrap();
    assert_eq!(desk.json(&format!("output/{seed}/adventure.json"))["seed"], seed);
}

#[test]
fn reroll_rewrites_one_level_and_says_what_changed() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed owlbear --out a --levels 4 --rooms 15 --only md,svg,png");
    let (files, plan) = (desk.files("a"), desk.plan("a"));
    let said = desk.ok("reroll a level:3");
    assert!(said.contains("Level 3 was") && said.contains("The way down to 4.") && said.contains("level-03"), "{said}");
    desk.ok("check a");
    for (name, bytes) in desk.files("a").iter().filter(|(name, _)| name.starts_with("maps/level")) {
        assert_eq!(files[name] == *bytes, !name.contains("level-03"), "{name}");
    }
    let after = desk.plan("a");
    assert!([0, 1, 3].iter().all(|&level| plan["levels"][level] == after["levels"][level]));
    assert!(list(&plan["stairs"]).iter().zip(list(&after["stairs"])).all(|(old, new)| old["at"] == new["at"]));
}

#[test]
fn the_folder_remembers_its_formats_and_style() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed a --out a --preset evening --only svg --style classic");
    desk.ok("reroll a level:1");
    assert!(desk.text("a/maps/level-01.svg").contains("#2f7fc1") && !desk.path("a/module.md").exists());
    desk.ok("render a --only md");
    assert!(desk.text("a/module.md").contains("](maps/level-01.svg)"));
    let map = desk.text("a/maps/level-01.svg");
    desk.ok("reroll a level:1");
    assert_ne!(desk.text("a/maps/level-01.svg"), map, "a map that is there is never left out of date");
}

#[test]
fn force_removes_only_the_tools_own_files_and_keeps_edits() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed a --out a --levels 3 --rooms 5 --only md,svg");
    for mine in ["a/campaign.txt", "a/maps/level-09.svg", "a/module.md"] {
        fs::write(desk.path(mine), "mine").unwrap();
    }
    let said = desk.ok("new --scope dungeon --seed b --out a --levels 1 --rooms 5 --only md,svg --force");
    assert!(said.contains("module.edited.md") && !desk.path("a/maps/level-03.svg").exists());
    assert!(
        ["a/campaign.txt", "a/maps/level-09.svg", "a/module.edited.md"].iter().all(|mine| desk.text(mine) == "mine")
    );
}

#[test]
fn check_names_a_failed_invariant() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed a --out a --preset evening --only json");
    let mut stored = desk.json("a/adventure.json");
    stored["levels"][0]["doorways"] = serde_json::json!([]);
    fs::write(desk.path("a/adventure.json"), stored.to_string()).unwrap();
    let ran = desk.run("check a");
    assert!(ran.code == 1 && ran.out.contains("FAILED reachable: no way leads to 1."), "{}", ran.out);
}

#[test]
fn the_plan_and_the_graph_name_the_same_areas() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed a --out a --preset short --only json");
    let (plan, dot) = (desk.plan("a"), desk.ok("export a --to dot"));
    for level in list(&plan["levels"]) {
        let cells_of = |id: &serde_json::Value| {
            list(&list(&level["areas"]).iter().find(|area| area["id"] == *id).unwrap()["cells"])
        };
        for doorway in list(&level["doorways"]) {
            assert!(
                cells_of(&doorway["a"]).contains(&doorway["edge"][0])
                    && cells_of(&doorway["b"]).contains(&doorway["edge"][1])
            );
            assert!(dot.contains(&format!("{} -- {}", doorway["a"], doorway["b"])));
            assert_eq!(doorway["kind"] == "locked", doorway["key"].is_string());
        }
    }
    assert_eq!((plan["entrances"][0].as_str(), list(&plan["entrances"]).len()), (Some("1.1"), 2));
    assert!(plan["goal"].as_str().unwrap().starts_with("4."));
    desk.ok("export a --to dot --out graphs/a.dot");
    assert_eq!(desk.text("graphs/a.dot"), dot);
}

#[test]
fn quiet_prints_only_what_was_asked_for() {
    let desk = Desk::new();
    for line in
        ["new --scope dungeon --out a --levels 1 --rooms 3 --only md", "check a", "encounters --count 1 --only md"]
    {
        assert_eq!(desk.ok(&format!("{line} --quiet")), "", "{line}");
    }
    assert!(desk.ok("--quiet export a --to dot").contains("graph"));
}

#[test]
fn help_has_examples_and_no_colour_when_that_is_refused() {
    let desk = Desk::new();
    let help = |no_colour: &str| {
        let mut command = desk.command(&["--help"]);
        String::from_utf8(command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_colour).output().unwrap().stdout)
            .unwrap()
    };
    assert!(help("").contains('\x1b') && !help("1").contains('\x1b'));
    desk.ok("man --out man");
    let (plain, completions) = (help("1"), desk.ok("completions fish"));
    let listed = plain.split_once("Commands:\n").unwrap().1.split("\n\n").next().unwrap().lines();
    let commands: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|it| !["", "help"].contains(it))
        .collect();
    assert!(commands.len() >= 15);
    for command in commands {
        assert!(
            desk.ok(&format!("{command} --help")).contains(&format!("Examples:\n  delvewright {command}")),
            "{command}"
        );
        assert!(
            completions.contains(command)
                && desk.text(&format!("man/delvewright-{command}.1")).contains(".SH SYNOPSIS")
        );
    }
}
