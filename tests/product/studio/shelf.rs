//! What the first page lists.

use serde_json::json;

use super::Server;
use crate::list;

#[test]
fn what_is_removed_comes_back_whole_even_if_its_name_was_taken() {
    let (desk, server) = Server::with_adventure();
    desk.put("output/a/mine.txt", "my own file").put("output/plain/mine.txt", "no adventure");
    let (before, listed) = (desk.files("output/a"), server.json("/api/shelf")["folders"][0].clone());
    assert!(listed["summary"].as_str().unwrap().len() > 40 && listed["changed"].as_u64().unwrap() > 0);
    let tidy = |action: &str, name: &str| server.post("/api/shelf", &json!({ "action": action, "name": name }));
    for name in ["plain", "..", "-", ".removed", "../output/a"] {
        assert_eq!(tidy("remove", name).0, 404, "{name}");
    }
    assert_eq!(tidy("remove", "a").0, 200);
    let shelf = server.json("/api/shelf");
    assert!(list(&shelf["folders"]).is_empty() && shelf["removed"][0]["title"] == listed["title"]);

    desk.ok("new --scope dungeon --seed a --levels 1 --rooms 3 --only md");
    assert_eq!(tidy("restore", "a").1["name"], "a-2");
    assert!(desk.files("output/a-2") == before && list(&server.json("/api/shelf")["removed"]).is_empty());
}
