use std::process::Command;

use serde_json::Value;

use super::{has, rooms};
use crate::{Desk, list, number};

#[test]
fn the_web_page_leads_from_map_to_entry_and_back_and_searches_and_shows_stats() {
    let desk = Desk::new();
    desk.ok("new --seed <b>tablet</script> --out a --preset evening --only html");
    let (html, plan) = (desk.text("a/module.html"), desk.plan("a"));
    for address in html.split(" href=\"").skip(1).chain(html.split(" src=\"").skip(1)) {
        let address = address.split('"').next().unwrap();
        let is_within = address.strip_prefix('#').is_some_and(|id| html.matches(&format!(" id=\"{id}\"")).count() == 1);
        assert!(is_within || address.starts_with("data:"), "{address}");
    }
    if !has("chromium", "--version") {
        return;
    }

    // Each room is pressed where the plan says that it is on the picture.
    let (level, rooms) = (&plan["levels"][0], rooms(&plan));
    let pixel = |id: &str, axis: usize| {
        let cells = list(&list(&level["areas"]).iter().find(|area| area["id"] == id).unwrap()["cells"]);
        let middle = cells.iter().map(|cell| number(&cell[axis]) + 0.5).sum::<f64>() / cells.len() as f64;
        number(&level["image"]["origin_px"][axis]) + middle * number(&level["image"]["cell_px"])
    };
    let presses: Value = rooms.iter().map(|(id, _)| serde_json::json!([id, pixel(id, 0), pixel(id, 1)])).collect();
    let (id, name) = &rooms[5];
    let given = serde_json::json!({ "presses": presses, "query": format!("{} {id}", name.to_uppercase()) });
    let probe = format!("<script type=\"module\">{}\nprobe({given});</script></body>", include_str!("probe.js"));
    std::fs::write(desk.path("probe.html"), html.replace("</body>", &probe)).unwrap();
    let output = Command::new("chromium")
        .args(["--headless", "--no-sandbox", "--dump-dom", "--window-size=820,1180"])
        .args(["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"])
        .arg(format!("--user-data-dir={}", desk.path("profile").display()))
        .arg(desk.path("probe.html"))
        .output()
        .unwrap();
    let page = String::from_utf8(output.stdout).unwrap();
    let report = page.rsplit_once("<output>").and_then(|(_, rest)| rest.split_once("</output>")).expect("no report").0;
    let report: Value = serde_json::from_str(report).unwrap();
    for ((id, name), visit) in rooms.iter().zip(list(&report["visits"])) {
        assert_eq!(*visit, serde_json::json!([format!("{id} {name}"), format!("map-room-{id}")]));
    }
    assert_eq!(list(&report["visits"]).len(), rooms.len());
    assert_eq!(report["found"], format!("{id} {name}"));
    assert!(report["before"] == "none" && report["after"].as_str().unwrap().contains("AC "), "{report}");
    assert_eq!(report["overflows"], false);
}

#[test]
fn a_vault_has_a_note_for_each_level_place_person_and_creature_and_no_dead_link() {
    let desk = Desk::new();
    desk.ok("new --seed vault --out a --preset evening --levels 2 --only json");
    desk.ok("export a --to obsidian");
    let (files, stored) = (desk.files("a/obsidian"), desk.json("a/adventure.json"));
    let count = |folder: &str| files.keys().filter(|path| path.starts_with(folder)).count();
    let towns = list(&stored["towns"]);
    let in_towns: usize = towns.iter().map(|town| list(&town["places"]).len()).sum();
    assert_eq!(count("Levels/"), 2);
    assert!(desk.text("a/obsidian/README.txt").contains("Open folder as vault"));
    assert_eq!(count("Creatures/"), stored["copies"]["creatures"].as_object().unwrap().len());
    assert_eq!(count("Places/"), in_towns + towns.len() + list(&stored["region"]["places"]).len());
    for person in towns.iter().flat_map(|town| list(&town["people"])) {
        assert!(desk.text(&format!("a/obsidian/People/{}.md", person["name"].as_str().unwrap())).contains("Wants"));
    }
    let mut links = 0;
    for note in files.iter().filter(|(path, _)| path.ends_with(".md")).map(|(_, bytes)| String::from_utf8_lossy(bytes))
    {
        for link in note.split("[[").skip(1).map(|rest| rest.split([']', '|', '\\']).next().unwrap()) {
            let (name, heading) = link.split_once('#').unwrap_or((link, ""));
            let is_named = |path: &&String| *path == name || path.rsplit('/').next() == Some(&format!("{name}.md"));
            let [path] = Vec::from_iter(files.keys().filter(is_named))[..] else { panic!("{link}") };
            let text = String::from_utf8_lossy(&files[path]).replace(':', "");
            assert!(heading.is_empty() || text.contains(&format!("# {heading}\n")), "{link}");
            links += 1;
        }
    }
    assert!(links > 500, "{links}");
}

#[test]
fn the_commands_in_the_book_make_it_again() {
    let desk = Desk::new();
    desk.ok("new --seed twice --out a --preset evening --system dtg --party-level 2 --only md");
    desk.ok("reroll a level:1");
    let module = desk.text("a/module.md");
    for line in module.lines().filter_map(|line| line.strip_prefix("    delvewright ")) {
        desk.ok(&format!("{line}{}", if line.starts_with("new") { " --only md" } else { "" }));
    }
    assert!(desk.text("again/module.md") == module);
}
