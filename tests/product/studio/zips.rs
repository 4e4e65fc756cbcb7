//! A folder moves from one studio to another as a zip.

use std::io::{Cursor, Write};

use serde_json::{Value, json};

use super::Server;
use crate::Desk;

impl Server {
    fn unpack(&self, name: &str, zip: &[u8]) -> (u32, Value) {
        let headers = self.own_headers().replace("application/json", "application/zip");
        let (status, answer) = self.send(&format!("POST /api/folders/{name}"), &headers, zip);
        (status, serde_json::from_slice(&answer).unwrap())
    }
}

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_zip_carries_a_folder_with_its_notes_game_and_undo() {
    let (desk, server) = Server::with_adventure();
    desk.ok("encounters --count 1 --seed b --size 10x10 --only md");
    server.change(json!({ "action": "note", "target": "room:1.1", "text": "Mine." }));
    server.post("/api/adventures/a/play", &json!({ "action": "turn", "to": 3 }));
    let before = desk.files("");
    let zips = ["a", "b"].map(|name| (name, server.get(&format!("/api/folders/{name}")).1));
    assert!(desk.files("") == before);
    for (name, zip) in zips {
        assert_eq!(server.unpack(name, &zip).1, json!({ "name": format!("{name}-2"), "is_batch": name == "b" }));
        let mut files = desk.files(&format!("output/{name}"));
        files.retain(|path, _| !path.ends_with("/lock"));
        assert!(desk.files(&format!("output/{name}-2")) == files, "{name}");
    }
    assert_eq!(server.json("/api/adventures/a-2/play")["turn"], 3);
    desk.ok("undo output/a-2");
    assert!(!desk.text("output/a-2/module.md").contains("Mine."));
}

#[test]
fn a_zip_may_hold_its_folder_within_another_and_a_bad_one_leaves_nothing() {
    let (desk, server) = Server::with_adventure();
    let stored = desk.text("output/a/adventure.json").into_bytes();
    let (adventure, newer) = (("adventure.json", &stored[..]), &br#"{"format":99}"#[..]);
    let before = desk.files("");
    for (zip, says) in [
        (b"PK".to_vec(), "is not a zip"),
        (zip_of(&[("module.md", b"")]), "no adventure"),
        (zip_of(&[("adventure.json", &stored[..100])]), "damaged"),
        (zip_of(&[("adventure.json", newer)]), "newer"),
        (zip_of(&[("x/adventure.json", &stored), ("y/adventure.json", &stored)]), "several"),
        (zip_of(&[adventure, ("notes/../../out.md", b"")]), "no name for a file"),
        (zip_of(&[adventure, ("/out.md", b"")]), "no name for a file"),
    ] {
        let (status, refusal) = server.unpack("new", &zip);
        assert!(status == 422 && refusal["message"].as_str().unwrap().contains(says), "{says}: {refusal}");
        assert!(desk.files("") == before && !desk.path("output/new").exists(), "{says}");
    }
    let litter = ("__MACOSX/x/adventure.json", &b""[..]);
    let zip = zip_of(&[("x/adventure.json", &stored), ("x/notes/1.1.md", b"Mine."), ("x/.DS_Store", b""), litter]);
    assert_eq!(server.unpack("My%20game", &zip).1["name"], "My-game");
    assert_eq!(Vec::from_iter(desk.files("output/My-game").into_keys()), ["adventure.json", "notes/1.1.md"]);
}

#[test]
fn a_link_stays_with_its_adventure_and_only_what_is_removed_can_be_deleted() {
    let desk = Desk::new();
    let server = Server::start(&desk);
    let order = json!({
        "seed": "a", "system": "bx", "party_level": 1, "party_size": 4, "scope": "dungeon", "levels": 1, "rooms": 3,
        "link": "seed=a",
    });
    server.post("/api/adventures", &order);
    server.change(json!({ "action": "lock", "target": "room:1.1" }));
    assert_eq!(server.json("/api/shelf")["folders"][0]["link"], "seed=a");
    desk.ok("new --scope dungeon --seed other --levels 1 --rooms 3 --only json --out output/a --force");
    assert_eq!(server.json("/api/adventures/a")["link"], Value::Null);

    let tidy = |action: &str, name: &str| server.post("/api/shelf", &json!({ "action": action, "name": name })).0;
    let statuses = [("delete", "a"), ("remove", "a"), ("delete", "-"), ("delete", ".."), ("delete", "a")];
    assert_eq!(statuses.map(|(action, name)| tidy(action, name)), [404, 200, 404, 404, 200]);
    assert!(desk.files("output").is_empty());
}
