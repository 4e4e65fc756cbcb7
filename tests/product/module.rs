use std::collections::BTreeSet;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{Desk, list};

#[test]
fn every_link_leads_somewhere_and_every_room_has_an_entry() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed links --out a --levels 12 --rooms 12-16 --only md,svg");
    desk.ok("reroll a level:2");
    let module = desk.text("a/module.md");
    let mut slugger = github_slugger::Slugger::default();
    let (mut headings, mut anchors, mut links) = (Vec::new(), BTreeSet::new(), Vec::new());
    let mut words = String::new();
    for event in Parser::new_ext(&module, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => links.push(dest_url.to_string()),
            Event::Text(text) => {
                assert!(!text.contains("**") || words.contains("HD "), "unclosed bold: {text}");
                words += &text;
            }
            Event::End(TagEnd::Heading(_)) => {
                anchors.insert(format!("#{}", slugger.slug(&words)));
                headings.push(words.clone());
            }
            _ => {}
        }
    }
    assert!(links.len() > 500);
    for link in links {
        assert!(anchors.contains(&link) || desk.path("a").join(&link).is_file(), "{link}");
    }
    let plan = desk.plan("a");
    for room in
        list(&plan["levels"]).iter().flat_map(|level| list(&level["areas"])).filter(|area| area["kind"] == "room")
    {
        assert!(
            headings.contains(&format!("{} {}", room["id"].as_str().unwrap(), room["name"].as_str().unwrap())),
            "{room}"
        );
    }
}

#[test]
fn each_bold_thing_has_its_bullet_in_order() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed bold --out a --preset short --only md");
    let module = desk.text("a/module.md");
    let entries: Vec<&str> =
        module.split("\n### ").filter(|entry| entry.starts_with(|c: char| c.is_ascii_digit())).collect();
    assert!(entries.len() > 80);
    for entry in entries {
        let parts: Vec<&str> = entry.split("\n\n").collect();
        let noticed: Vec<String> = parts[1].split("**").skip(1).step_by(2).map(str::to_lowercase).collect();
        let labels = parts[2].lines().filter_map(|line| line.strip_prefix("- **")?.split(":**").next());
        let mut labels: Vec<String> = labels
            .map(|label| label.trim_end_matches(" (trap)").to_lowercase())
            .filter(|label| label != "hidden" && label != "story")
            .collect();
        assert_eq!(labels.pop().as_deref(), Some("exits"), "{entry}");
        assert_eq!(noticed, labels, "{entry}");
    }
}
