use serde_json::json;

use super::Server;

#[test]
fn a_foreign_host_or_origin_is_forbidden() {
    let (desk, server) = Server::with_adventure();
    let (before, host) = (desk.files(""), &server.host);
    assert!(host.starts_with("127.0.0.1:"));
    let version = &server.json("/api/adventures/a")["version"];
    let body = json!({ "version": version, "action": "lock", "target": "level:1" }).to_string();
    for headers in [
        "Host: example.test\r\n".to_owned(),
        format!("Host: {host}.example.test\r\n"),
        "Host: 127.0.0.1\r\n".to_owned(),
        format!("Host: {host}\r\nOrigin: http://example.test\r\n"),
        format!("Host: {host}\r\nOrigin: null\r\n"),
        format!("Host: {host}\r\nOrigin: http://{host}0\r\n"),
    ] {
        for line in ["GET /", "GET /api/shelf", "POST /api/adventures/a"] {
            let status = server.send(line, &format!("{headers}Content-Type: application/json\r\n"), &body).0;
            assert_eq!(status, 403, "{line} {headers}");
        }
    }
    assert_eq!(server.send("GET /api/shelf", &format!("Host: {host}\r\nSec-Fetch-Site: cross-site\r\n"), "").0, 403);
    assert_eq!(
        server.send("POST /api/adventures/a", &format!("Host: {host}\r\nContent-Type: text/plain\r\n"), &body).0,
        415
    );
    assert_eq!(server.send("GET /", &format!("Host: {}\r\n", host.replace("127.0.0.1", "localhost")), "").0, 200);
    assert!(desk.files("") == before);
}

#[test]
fn every_file_can_be_had_and_no_get_changes_anything() {
    let (desk, server) = Server::with_adventure();
    desk.ok("encounters --count 1 --seed b --size 10x10 --cell-px 20 --only md,png");
    let before = desk.files("");
    let files = [
        ("adventures/a/files/level-01.png", "PNG"),
        ("adventures/a/files/level-01-player.svg", "<svg"),
        ("adventures/a/files/level-02.uvtt", "line_of_sight"),
        ("adventures/a/files/obsidian.zip", "Levels/"),
        ("adventures/a/files/plan.json", "doorways"),
        ("adventures/a/files/check.txt", "Nothing is wrong"),
        ("adventures/a/maps/level-02", "Up to 1."),
        ("adventures/a?action=undo", "chapters"),
        ("batches/b", "-player.png"),
        ("batches/b/files/foundry.zip", "/module.json"),
        ("batches/b/state", "is_whole"),
        ("shelf/a", "JFIF"),
        ("shelf/b", "PNG"),
        ("adventures/a/play", "revealed"),
        ("tables/smell", "rolls"),
    ];
    let printed = ["adventures/a/files/level%3A2.pdf", "adventures/a/files/tokens%3Alevel%3A2.pdf"];
    let printed = printed.into_iter().filter(|_| cfg!(feature = "pdf")).map(|path| (path, "%PDF"));
    for (path, holds) in files.into_iter().chain(printed) {
        let (status, body) = server.get(&format!("/api/{path}"));
        assert!(status == 200 && String::from_utf8_lossy(&body).contains(holds), "{path}: {status}");
    }
    assert!(desk.files("") == before);
}

#[test]
fn nothing_outside_its_folder_is_served_or_written() {
    let (desk, server) = Server::with_adventure();
    desk.ok("new --scope dungeon --seed private --out outside --levels 1 --rooms 3 --only md");
    desk.ok("encounters --count 1 --seed b --size 10x10 --only md");
    desk.put("secret.md", "not for the studio");
    #[cfg(unix)]
    for (original, link) in
        [("outside", "output/link"), ("secret.md", "output/b/link.md"), ("secret.md", "output/a/notes/1.1.md")]
    {
        std::fs::create_dir_all(desk.path(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(desk.path(original), desk.path(link)).unwrap();
    }
    let paths = ["adventures/..%2Foutside", "adventures/..", "adventures/link", "batches/b/files/..%2F..%2Fsecret.md"];
    for path in paths.into_iter().chain([
        "batches/b/files/link.md",
        "batches/b/files/..%5C..%5Csecret.md",
        "../assets/..%2F..%2FCargo.toml",
    ]) {
        assert_eq!(server.get(&format!("/api/{path}")).0, 404, "{path}");
    }
    assert!(!server.json("/api/adventures/a").to_string().contains("not for the studio"));
    assert!(!String::from_utf8_lossy(&server.get("/api/batches/b/files/everything.zip").1).contains("link.md"));
    assert_eq!(server.change(json!({ "action": "note", "target": "site:../../x", "text": "x" })).0, 422);
    let order = json!({ "seed": "../../up", "system": "bx", "party_level": 1, "party_size": 4, "scope": "dungeon", "levels": 1, "rooms": 3 });
    assert_eq!([(); 2].map(|()| server.post("/api/adventures", &order).1["name"].clone()), ["up", "up-2"]);
}

#[test]
fn a_request_past_the_limit_is_refused() {
    let (desk, server) = Server::with_adventure();
    let note =
        |length: usize| server.change(json!({ "action": "note", "target": "room:1.1", "text": "x".repeat(length) }));
    assert_eq!(note(1 << 20).0, 413);
    assert!(note(100_001).1["hint"] == "keep a note under 100 KB" && !desk.path("output/a/notes").exists());
    assert_eq!(server.post("/api/tables", &json!([{ "name": "a.txt", "data": "A".repeat(28 << 20) }])).0, 413);
}

#[test]
fn a_tab_that_is_out_of_date_changes_nothing() {
    let (desk, server) = Server::with_adventure();
    let note = |text: &str| json!({ "action": "note", "target": "room:1.1", "text": text });
    let from_elsewhere: [&dyn Fn(); 3] = [
        &|| assert_eq!(server.change(note("the other tab's")).0, 200),
        &|| _ = desk.put("output/a/notes/1.1.md", "an editor's"),
        &|| _ = desk.ok("reroll output/a level:2"),
    ];
    for change in from_elsewhere {
        let version = server.json("/api/adventures/a")["version"].clone();
        change();
        let before = desk.files("");
        for mut late in [note("late"), json!({ "action": "undo" })] {
            late["version"] = version.clone();
            assert_eq!(server.post("/api/adventures/a", &late).0, 409);
        }
        assert!(desk.files("") == before);
    }
}

#[test]
fn every_refusal_has_a_message_and_a_hint() {
    let (_desk, server) = Server::with_adventure();
    let (own, plain) = (server.own_headers(), format!("Host: {}\r\nContent-Type: text/plain\r\n", server.host));
    let large = format!("{:?}", "x".repeat(1 << 20));
    for (line, headers, body, expected) in [
        ("GET /api/shelf", "Host: example.test\r\n", "", 403),
        ("GET /api/nothing", own.as_str(), "", 404),
        ("GET /assets/nothing.js", own.as_str(), "", 404),
        ("GET /api/adventures/%FF", own.as_str(), "", 400),
        ("GET /api/batches/a", own.as_str(), "", 404),
        ("DELETE /api/shelf", own.as_str(), "", 405),
        ("POST /api/adventures/a", own.as_str(), "{", 400),
        ("POST /api/adventures/a", own.as_str(), r#"{"action": "dance"}"#, 422),
        ("POST /api/adventures/a", own.as_str(), large.as_str(), 413),
        ("POST /api/adventures/a", plain.as_str(), "{}", 415),
    ] {
        let (status, answer) = server.send(line, headers, body);
        let refusal: serde_json::Value = serde_json::from_slice(&answer).unwrap();
        let says = |field: &str| refusal[field].as_str().is_some_and(|words| !words.is_empty());
        assert!(status == expected && says("message") && says("hint"), "{line}: {status} {refusal}");
    }
}
