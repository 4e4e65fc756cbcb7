//! A batch that version 0.1.0 made, in the studio.

use std::collections::BTreeMap;

use super::Server;
use crate::list;
use crate::stored_batch::{STEMS, unpacked};

fn foundry_zip(server: &Server) -> BTreeMap<String, Vec<u8>> {
    server.unzipped("/api/batches/b/files/foundry.zip")
}

#[test]
fn it_is_shown_served_and_exported_from_its_files() {
    let desk = unpacked(&[]);
    let (server, stored) = (Server::start(&desk), desk.files("output/b"));
    let gallery = server.json("/api/batches/b");
    assert!(list(&gallery).len() == STEMS.len() && gallery[0]["title"] == "The Wake");
    assert!(gallery[0]["html"].as_str().unwrap().contains("Godith Quill"));
    for (name, bytes) in stored.iter().filter(|(name, _)| !name.starts_with('.')) {
        assert!(server.get(&format!("/api/batches/b/files/{name}")) == (200, bytes.clone()), "{name}");
    }
    desk.ok("export output/b --to foundry --out f");
    let mut exported = desk.files("f");
    exported.retain(|name, _| !name.starts_with('.'));
    assert!(foundry_zip(&server) == exported && desk.files("output/b") == stored);
}

#[test]
fn a_download_says_what_the_batch_lacks() {
    let desk = unpacked(&[".uvtt"]);
    assert!(String::from_utf8_lossy(&foundry_zip(&Server::start(&desk))["warnings.txt"]).contains("without walls"));
    let desk = unpacked(&[".uvtt", "-player.png"]);
    let refusal = Server::start(&desk).json("/api/batches/b/files/foundry.zip");
    assert!(refusal["message"].as_str().unwrap().contains("no picture"), "{refusal}");
}
