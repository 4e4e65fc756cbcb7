//! The DM's own notes.

use delvewright::{Folder, RerollOptions};

use super::bad_input::assert_refused;
use super::{Desk, list};

#[test]
fn a_note_is_added_to_its_entry_or_replaces_it() {
    let desk = Desk::new();
    desk.ok("new --seed notes --out a --preset evening --only md,html");
    let (plan, third) = (desk.plan("a"), desk.entry("a", "1.3 "));
    let hex = |is_keyed: bool| {
        let is_wanted = |hex: &&serde_json::Value| hex["site"].is_string() == is_keyed && hex["terrain"] != "farmland";
        list(&plan["hexes"]).iter().find(is_wanted).unwrap()
    };
    let words = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    let (town, bare, keyed) = (&plan["towns"][0], words(&hex(false)["id"]), hex(true));
    let notes = [
        ("1.3.md".to_owned(), "1.3 ".to_owned()),
        ("Level 01.MD".to_owned(), "Level 1:".to_owned()),
        (format!("{bare}.md.txt"), format!("{bare} ")),
        (format!("site-{}.md", words(&keyed["site"])), format!("{} ", words(&keyed["id"]))),
        (format!("{}.md", words(&town["id"])), format!("{}\n", words(&town["name"]))),
    ];
    for (number, (file, _)) in notes.iter().enumerate() {
        desk.put(
            &format!("a/notes/{file}"),
            format!("\u{feff}Café **owl{number}** <script>x</script>\r\n\r\n- one\r\n"),
        );
    }
    desk.put("a/notes/1.4.md", b"---\nreplace: true\n---\nOnly a caf\xe9 is here, d\xe9j\xe0 vu.");
    assert_eq!(desk.run("render a").err, "");
    desk.ok("export a --to obsidian");
    let (html, vault) = (
        desk.text("a/module.html"),
        String::from_utf8(desk.files("a/obsidian").into_values().flatten().collect()).unwrap(),
    );
    for (number, (file, heading)) in notes.iter().enumerate() {
        assert!(desk.entry("a", heading).contains(&format!("Café **owl{number}** &lt;script&gt;")), "{file}");
        assert!(
            html.contains(&format!("<b>owl{number}</b> &lt;script&gt;")) && vault.contains(&format!("owl{number}"))
        );
    }
    assert!(desk.entry("a", "1.3 ").starts_with(third.trim_end()));
    assert_eq!(desk.entry("a", "1.4 ").split_once('\n').unwrap().1.trim(), "Only a café is here, déjà vu.");
}

#[cfg(feature = "pdf")]
#[test]
fn notes_are_printed_for_the_dm_alone() {
    let desk = Desk::new();
    desk.ok("new --seed notes --out a --scope dungeon --levels 1 --rooms 3 --only json");
    desk.put("a/notes/1.2.md", "Xyzzy #set $x$\n\n| d2 | What |\n|-|-|\n| 1 | Plugh |\n| 2 | |");
    desk.put("a/notes/orphaned/9.9.md", "Frobnitz ".repeat(900));
    desk.ok("render a --only pdf");
    if super::has("pdftotext", "-v") {
        let text = |file| super::book::poppler::run("pdftotext", &["-raw"], &desk.path(file));
        let module = text("a/module.pdf");
        assert!(module.contains("Xyzzy #set $x$") && module.contains("Plugh"));
        assert_eq!(module.matches("Frob").count(), 900);
        assert!(!text("a/players.pdf").contains("Xyzzy") && !text("a/handouts.pdf").contains("Xyzzy"));
    }
}

#[test]
fn a_note_that_loses_its_room_is_moved_and_undo_moves_it_back_as_it_now_is() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed orphans --out a --levels 2 --rooms 6 --only md");
    for (file, text) in [("2.3", "first\r\n"), ("1.3", "upstairs"), ("level-2", "the level's")] {
        desk.put(&format!("a/notes/{file}.md"), text);
    }
    desk.ok("reroll a level:2 --keep map");
    assert!(desk.entry("a", "2.3 ").contains("first"), "a restocked room is still there");
    assert!(desk.ok("reroll a level:2").contains("notes/orphaned/2.3.md"));
    assert_eq!(Vec::from_iter(desk.files("a/notes").keys()), ["1.3.md", "level-2.md", "orphaned/2.3.md"]);
    assert_eq!(desk.text("a/notes/orphaned/2.3.md"), "first\r\n");
    assert!(
        desk.entry("a", "From notes/orphaned/2.3.md").contains("first")
            && !desk.entry("a", "2.3 ").contains("DM's note")
    );

    desk.put("a/notes/orphaned/2.3.md", "first, revised");
    desk.put("a/notes/2.3.md", "second");
    desk.ok("undo a");
    assert_eq!([desk.text("a/notes/2.3.md"), desk.text("a/notes/orphaned/2.3-2.md")], ["first, revised", "second"]);
    assert!(desk.entry("a", "2.3 ").contains("first, revised"));
}

#[test]
fn a_note_that_cannot_be_used_as_meant_is_reported() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed a --out a --levels 1 --rooms 3 --only md");
    desk.put("a/notes/1.9.md", "misplaced");
    desk.put("a/notes/1.1.md", "---\nreplace: sometimes\n---\nunsure");
    let warned = desk.run("render a").err;
    assert!(
        warned.contains("notes/1.9.md: no entry has that name") && warned.contains("`replace: sometimes`"),
        "{warned}"
    );
    assert!(desk.entry("a", "From notes/1.9.md").contains("misplaced") && desk.entry("a", "1.1 ").contains("unsure"));
    desk.put("a/notes/1.2.md", "x".repeat(100_001));
    assert_refused(&desk, "render a", 1, "under 100 KB");
}

#[test]
fn a_save_lists_what_its_rerolls_outdate_in_print_and_takes_no_note_for_a_change() {
    let desk = Desk::new();
    let in_print = |dir: &str, targets: &[&str]| {
        let (mut folder, mut adventure) = Folder::open(desk.path(dir)).unwrap();
        for target in targets {
            adventure.reroll(&target.parse().unwrap(), &RerollOptions::default()).unwrap();
        }
        folder.save(&adventure, &folder.output()).unwrap().in_print
    };
    for dir in ["plain", "noted"] {
        desk.ok(&format!("new --seed binder --out {dir} --scope dungeon --levels 3 --rooms 8-10 --only md"));
    }
    for room in 1..=8 {
        desk.put(&format!("noted/notes/3.{room}.md"), "Mind the step.");
    }
    assert_eq!(in_print("noted", &[]), [""; 0]);
    assert_eq!(in_print("noted", &["room:1.2"]), in_print("plain", &["room:1.2"]));
    let lines = in_print("plain", &["level:1", "level:2", "room:1.2"]);
    assert_eq!(lines[..2], ["level:1", "level:2"].map(|part| format!("To print it again: render --part {part}")));
    assert!(lines[2..].iter().all(|line| line.starts_with("References changed in ") && !line.contains("in level:2")));
    assert!(lines.iter().any(|line| line.contains("in level:3")), "{lines:?}");
}
