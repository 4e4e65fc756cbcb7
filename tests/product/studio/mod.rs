//! The studio, on a port and in a folder of its own.

mod batches;
mod guards;
mod play;
mod shelf;
mod stored_batch;
mod zips;

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Cursor, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use super::{Desk, has, is_there};

struct Server {
    child: Child,
    /// Such as `127.0.0.1:7420`.
    host: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Server {
    fn start(desk: &Desk) -> Self {
        let mut child = desk.command(&["serve", "--port", "0", "--no-open"]).stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, host: address.strip_prefix("http://").unwrap().trim_end_matches('/').to_owned() }
    }

    /// With one small adventure, `a`.
    fn with_adventure() -> (Desk, Self) {
        let desk = Desk::new();
        desk.ok("new --scope dungeon --seed a --levels 2 --rooms 5 --only md");
        let server = Self::start(&desk);
        (desk, server)
    }

    /// `headers` are whole lines. Returns the status and the body.
    fn send(&self, line: &str, headers: &str, body: impl AsRef<[u8]>) -> (u32, Vec<u8>) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        let body = body.as_ref();
        let head = format!("{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {}\r\n\r\n", body.len());
        // A refusal may come before all of it is sent. Windows loses it if more is written then, so it goes in one piece.
        _ = stream.write_all(&[head.as_bytes(), body].concat());
        _ = stream.read_to_end(&mut answer);
        let body = answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
        (String::from_utf8_lossy(&answer[9..12]).parse().unwrap(), answer.split_off(body))
    }

    fn own_headers(&self) -> String {
        format!("Host: {0}\r\nOrigin: http://{0}\r\nContent-Type: application/json\r\n", self.host)
    }

    fn get(&self, path: &str) -> (u32, Vec<u8>) {
        self.send(&format!("GET {path}"), &self.own_headers(), "")
    }

    fn json(&self, path: &str) -> Value {
        serde_json::from_slice(&self.get(path).1).unwrap()
    }

    fn post(&self, path: &str, body: &Value) -> (u32, Value) {
        let (status, answer) = self.send(&format!("POST {path}"), &self.own_headers(), body.to_string());
        (status, serde_json::from_slice(&answer).unwrap_or_default())
    }

    fn unzipped(&self, path: &str) -> BTreeMap<String, Vec<u8>> {
        let (desk, (status, bytes)) = (Desk::new(), self.get(path));
        assert_eq!(status, 200, "{}", String::from_utf8_lossy(&bytes));
        zip::ZipArchive::new(Cursor::new(bytes)).unwrap().extract(desk.path("")).unwrap();
        desk.files("")
    }

    /// Changes `a` as a page that is up to date would.
    fn change(&self, mut change: Value) -> (u32, Value) {
        change["version"] = self.json("/api/adventures/a")["version"].clone();
        self.post("/api/adventures/a", &change)
    }
}

#[test]
fn a_change_in_the_studio_is_the_one_that_the_command_line_makes() {
    let (desk, server) = Server::with_adventure();
    desk.ok("new --scope dungeon --seed a --levels 2 --rooms 5 --only md --out twin");
    for (change, line) in [
        (
            json!({ "action": "reroll", "target": "level:2", "seed": "x", "rooms": 9 }),
            "reroll twin level:2 --seed x --rooms 9",
        ),
        (json!({ "action": "lock", "target": "room:1.2" }), "lock twin room:1.2"),
        (json!({ "action": "restock", "target": "level:1", "seed": "y" }), "reroll twin level:1 --seed y --keep map"),
        (json!({ "action": "rename", "old": "level:1", "new": "Cellars" }), "rename twin level:1 Cellars"),
        (json!({ "action": "undo" }), "undo twin"),
    ] {
        assert_eq!(server.change(change).0, 200, "{line}");
        desk.ok(line);
        assert!(desk.files("output/a") == desk.files("twin"), "{line}");
    }
    let (status, refusal) = server.change(json!({ "action": "reroll", "target": "room:1.2" }));
    assert_eq!((status, refusal), (423, json!({ "message": "room:1.2 is locked", "hint": "unlock it first" })));
}

#[test]
fn the_studio_refuses_the_options_that_the_command_line_does() {
    let (_desk, server) = Server::with_adventure();
    let restock = server.change(json!({ "action": "restock", "target": "level:1", "rooms": 9 }));
    let order = json!({
        "seed": "b", "system": "bx", "party_level": 1, "party_size": 4, "scope": "dungeon", "climate": "arid",
        "count": 1, "columns": 10, "rows": 10, "paper": "letter",
    });
    let [adventure, batch] = ["/api/adventures", "/api/batches"].map(|route| server.post(route, &order));
    for ((status, refusal), says) in [(restock, "rooms"), (adventure, "climate"), (batch, "paper")] {
        assert!(status == 422 && refusal["message"].as_str().unwrap().contains(says), "{refusal}");
    }
}

#[cfg(feature = "pdf")]
#[test]
fn a_change_in_the_studio_leaves_no_pdf_out_of_date() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed a --levels 1 --rooms 3 --only md,pdf");
    let server = Server::start(&desk);
    server.change(json!({ "action": "note", "target": "room:1.1", "text": "Mine." }));
    assert!(!desk.path("output/a/module.pdf").exists() && desk.text("output/a/module.md").contains("Mine."));
    assert!(desk.ok("render output/a").contains("module.pdf"));
    let [one_shot, whole] =
        ["module", "module-full"].map(|it| server.get(&format!("/api/adventures/a/files/{it}.pdf")).1);
    assert!(one_shot == desk.files("output/a")["module.pdf"]);
    desk.ok("render output/a --book full");
    assert!(whole != one_shot && whole == desk.files("output/a")["module.pdf"]);
}

#[test]
fn a_dm_prepares_and_runs_a_game_in_a_browser() {
    play_in_a_browser(None);
}

#[test]
fn she_does_the_same_in_the_static_page() {
    let page = std::env::var_os("DELVEWRIGHT_PAGE");
    if is_there("the static page (set DELVEWRIGHT_PAGE to what .ci/web prints)", page.is_some()) {
        // Without it, only its own scene is left out.
        has("firefox-esr", "--version");
        play_in_a_browser(page);
    }
}

/// On the server, or on the static `page`, whose work is then brought to the server's folder.
fn play_in_a_browser(page: Option<std::ffi::OsString>) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let has_driver = root.join(".ci/node_modules/axe-core").is_dir();
    if !(has("chromium", "--version")
        && has("node", "--version")
        && is_there("playwright-core with axe-core (npm ci --prefix .ci)", has_driver))
    {
        return;
    }
    let desk = Desk::new();
    desk.ok("new --seed owlbear --preset full --only json");
    desk.ok("encounters --count 3 --seed b --size 20x14 --cell-px 20 --style ink");
    let server = Server::start(&desk);
    let ran = Command::new("node")
        .arg(root.join("tests/product/studio/browser/run.mjs"))
        .args([server.host.as_str(), if cfg!(feature = "pdf") { "pdf" } else { "no-pdf" }])
        .env("WEB_PAGE", page.unwrap_or_default())
        .env("DELVEWRIGHT", assert_cmd::cargo::cargo_bin!("delvewright"))
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()));
    desk.ok("check output/browser");
    desk.ok("check output/owlbear");
    assert_eq!(desk.text("output/browser/notes/1.2.md"), "The **owl** lies. <img src=x onerror=alert(1)>");
}

#[test]
fn what_can_be_pressed_on_the_region_covers_its_hexes() {
    let desk = Desk::new();
    desk.ok("new --seed a --preset evening --only json");
    let map = Server::start(&desk).json("/api/adventures/a/maps/region");
    let spot = |hex: &str| super::list(&map["spots"]).iter().find(|spot| spot[0] == hex).unwrap()[1].clone();
    let [first, last] = [spot("hex-0101"), spot("hex-0808")].map(|spot| [0, 1, 2, 3].map(|i| super::number(&spot[i])));
    let (left, right) = (first[0], 10_000.0 - last[0] - last[2]);
    assert!(left < 1500.0 && (left - right).abs() < 100.0 && last[1] > 6000.0, "{first:?} {last:?}");
}

#[test]
fn a_preview_saves_nothing_and_shows_what_the_reroll_gives() {
    let (desk, server) = Server::with_adventure();
    let (before, map) = (desk.files(""), "/api/adventures/a/maps/level-02");
    let reroll = json!({ "action": "reroll", "target": "level:2", "seed": "x" });
    let (old, preview) = (server.json(map), server.post(map, &reroll).1);
    assert!(desk.files("") == before && preview != old);
    server.change(reroll);
    assert!(server.json(map) == preview);
}

#[test]
fn everything_holds_all_that_can_be_had_singly() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed a --levels 1 --rooms 3 --only md");
    let server = Server::start(&desk);
    server.change(json!({ "action": "note", "target": "room:1.1", "text": "Mine." }));
    let before = desk.files("");
    let all = server.unzipped("/api/adventures/a/files/everything.zip");
    let printed = ["module.pdf", "module-full.pdf", "players.pdf", "handouts.pdf", "booklet.pdf", "one-page.pdf"];
    let printed = printed.into_iter().chain(["tokens.pdf"]).filter(|_| cfg!(feature = "pdf"));
    for file in ["module.html", "plan.json", "dungeon.dot", "check.txt", "playtest.txt"].into_iter().chain(printed) {
        assert!(all.get(file) == Some(&server.get(&format!("/api/adventures/a/files/{file}")).1), "{file}");
    }
    if cfg!(feature = "pdf") {
        assert!(all["full-size/level-01.pdf"] == server.get("/api/adventures/a/files/inch:level:1.pdf").1);
    }
    assert!(String::from_utf8_lossy(&all["README.txt"]).contains("full-size/"));
    // Alone, the Markdown has no pictures beside it to show.
    let markdown = String::from_utf8_lossy(&all["module.md"]);
    assert!(markdown.contains("Mine.") && markdown.contains("(maps/level-01."));
    for (path, bytes) in server.unzipped("/api/adventures/a/files/obsidian.zip") {
        assert!(all.get(&format!("obsidian/{path}")) == Some(&bytes), "{path}");
    }
    for start in ["maps/level-01-player.png", "foundry/", "uvtt/level-01.uvtt"] {
        assert!(all.keys().any(|path| path.starts_with(start)), "{start}");
    }
    assert!(desk.files("") == before);
    assert!(all["notes/1.1.md"] == b"Mine." && all.contains_key(".delvewright/play.json"));
}

#[test]
fn a_press_finds_the_passage_under_it_in_whichever_part_holds_it() {
    let (_desk, server) = Server::with_adventure();
    let add = json!({ "edit": "add", "target": "room:1.2", "text": "An **old stuffed barn owl** stares. It blinks at 1.1 when fed." });
    assert_eq!(server.change(json!({ "action": "edit", "edit": add })).0, 200);
    let found = |target: &str, pressed: [&str; 2]| {
        let part = server.post("/api/adventures/a/part", &json!({ "target": target, "pressed": pressed })).1;
        let passage = super::list(&part["passages"]).iter().find(|it| it["field"] == part["field"]);
        (part["target"].clone(), passage.map(|it| it["text"].clone()))
    };
    let bullet = (json!("room:1.2"), Some(json!("It blinks at 1.1 when fed.")));
    assert_eq!(found("room:1.2", ["Old stuffed barn owl: It bli", "nks at 1.1 when fed."]), bullet);
    assert_eq!(found("level:1", ["It bli", "nks at 1.1 when fed."]), bullet);
    assert_eq!(found("level:1", ["2 old stuffed b", "arn owls"]), (json!("level:1"), None));
}
