//! Finishing a batch, and rerolling and printing one of its maps.

use serde_json::json;

use super::Server;
use crate::Desk;

const BATCH: &str = "encounters --count 3 --seed b --size 14x10 --cell-px 10 --style ink --only md,png";

#[test]
fn a_batch_that_failed_says_so_and_can_be_finished() {
    let desk = Desk::new();
    desk.ok(&format!("{BATCH} --out whole"));
    let whole = desk.files("whole");
    let blocked = desk.path(&format!("output/b/{}", whole.keys().find(|name| name.starts_with("0002")).unwrap()));
    std::fs::create_dir_all(&blocked).unwrap();
    assert_ne!(desk.run(BATCH).code, 0);
    std::fs::remove_dir(blocked).unwrap();

    let server = Server::start(&desk);
    let state = || server.json("/api/shelf")["folders"][0]["batch"].clone();
    let stopped = state();
    assert!(stopped["is_whole"] == false && stopped["is_running"] == false && stopped["wanted"] == 3, "{stopped}");
    assert!(stopped["made"].as_u64().unwrap() < 3 && server.get("/api/batches/b/files/foundry.zip").0 == 409);
    assert_eq!(server.post("/api/batches/b", &json!({ "action": "finish" })).0, 200);
    assert!(state()["is_whole"] == true && state()["made"] == 3);
    let shown = |files: std::collections::BTreeMap<String, Vec<u8>>| {
        Vec::from_iter(files.into_iter().filter(|(name, _)| !name.starts_with('.')))
    };
    assert!(shown(desk.files("output/b")) == shown(whole));
}

#[test]
fn one_map_is_rerolled_and_stays_so_until_it_is_taken_back() {
    let desk = Desk::new();
    desk.ok(BATCH);
    let (server, before) = (Server::start(&desk), desk.files("output/b"));
    let reroll =
        |count: u32| server.post("/api/batches/b", &json!({ "action": "reroll", "number": 2, "count": count }));
    assert_eq!(reroll(1).0, 200);
    let after = desk.files("output/b");
    assert!(before.keys().eq(after.keys()));
    for (name, bytes) in before.iter().filter(|(name, _)| name.starts_with("000")) {
        assert_eq!(after[name] != *bytes, name.starts_with("0002"), "{name}");
    }
    desk.ok(BATCH);
    assert!(desk.files("output/b") == after);
    let map = &server.json("/api/batches/b")[1];
    let scenes = server.unzipped("/api/batches/b/files/foundry.zip");
    let journal = scenes.iter().find(|(name, _)| name.contains("0002") && name.ends_with("-journal.json")).unwrap().1;
    assert!(map["rerolls"] == 1 && String::from_utf8_lossy(journal).contains(map["title"].as_str().unwrap()));
    assert!(reroll(0).0 == 200 && desk.files("output/b") == before);
    assert_eq!(server.post("/api/batches/b", &json!({ "action": "reroll", "number": 9, "count": 1 })).0, 404);
}

#[cfg(feature = "pdf")]
#[test]
fn a_map_is_printed_as_the_batch_would_have_printed_it() {
    let desk = Desk::new();
    desk.ok(BATCH);
    desk.ok(&format!("{BATCH},pdf --paper letter --out printed"));
    let (server, before) = (Server::start(&desk), desk.files("output/b"));
    let (name, bytes) = desk.files("printed").into_iter().find(|(name, _)| name.ends_with(".pdf")).unwrap();
    assert!(server.get(&format!("/api/batches/b/files/{name}?paper=letter")) == (200, bytes));
    assert!(desk.files("output/b") == before);
}
