//! The state of play, and what the players' screen is sent.

use serde_json::{Value, json};

use super::Server;
use crate::list;

const PLAY: &str = "/api/adventures/a/play";

fn screen(server: &Server) -> String {
    format!("/api/screens/{}", server.json("/api/adventures/a")["screen"].as_str().unwrap())
}

fn reveal(server: &Server, room: &str, on: bool) -> Value {
    let room = &server.json("/api/adventures/a")["rooms"][room];
    let (status, play) = server.post(PLAY, &json!({ "action": "reveal", "room": room, "on": on }));
    assert_eq!(status, 200, "{play}");
    play
}

#[test]
fn the_screen_is_sent_only_the_rooms_that_are_revealed() {
    let (desk, server) = Server::with_adventure();
    let (screen, dark) = (screen(&server), json!({ "picture": null, "words": null }));
    let picture = || server.get(&format!("{screen}/picture"));
    server.post(PLAY, &json!({ "action": "show", "map": "level-01" }));
    assert!(server.json(&screen) == dark && picture().0 == 404);

    reveal(&server, "room-1.1", true);
    let one = picture().1;
    let pixels = image::load_from_memory(&one).unwrap().into_luma8();
    let lit = pixels.pixels().filter(|pixel| pixel.0[0] > 12).count() as f64 / pixels.len() as f64;
    assert!((0.01..0.6).contains(&lit) && pixels.get_pixel(0, 0).0 == [0], "{lit}");
    reveal(&server, "room-1.5", true);
    assert!(picture().1 != one);
    reveal(&server, "room-1.5", false);
    // Whatever lies in the dark has no bearing on the picture.
    desk.ok("rename output/a level:1 Cellars");
    desk.ok("reroll output/a level:2");
    assert!(picture().1 == one);
    let refusal = server.post(PLAY, &json!({ "action": "show", "map": "section" }));
    assert!(refusal.0 == 409 && server.get("/api/screens/a").0 == 404);
}

#[test]
fn a_handout_is_sent_without_its_cue_and_only_while_it_is_shown() {
    let (_desk, server) = Server::with_adventure();
    let (screen, book) = (screen(&server), server.json("/api/adventures/a"));
    let letter = &book["handouts"][0];
    assert!(letter["cue"].as_str().unwrap().starts_with("The letter"));
    server.post(PLAY, &json!({ "action": "hand", "handout": letter["id"] }));
    assert_eq!(server.json(&screen), json!({ "picture": null, "words": letter["words"] }));
    reveal(&server, "room-1.1", true);
    assert!(server.json(&screen)["words"].is_null());
    assert_eq!(server.post(PLAY, &json!({ "action": "hand", "handout": "none" })).0, 409);
}

#[test]
fn the_game_is_saved_and_a_new_map_is_dark_until_its_reroll_is_undone() {
    let (desk, server) = Server::with_adventure();
    let before = server.json("/api/adventures/a");
    reveal(&server, "room-2.2", true);
    server.post(PLAY, &json!({ "action": "clear", "room": before["rooms"]["room-2.2"], "on": true }));
    server.post(PLAY, &json!({ "action": "turn", "to": 7 }));
    let play = server.post(PLAY, &json!({ "action": "clock", "to": 2 })).1;
    assert_eq!(server.post(PLAY, &json!({ "action": "clock", "to": 99 })).0, 422);
    drop(server);

    let server = Server::start(&desk);
    let (book, screen) = (server.json("/api/adventures/a"), screen(&server));
    assert!(book["play"] == play && play["turn"] == 7 && play["clock"] == 2 && list(&play["cleared"]).len() == 1);
    assert!(book["version"] == before["version"] && book["undo"].is_null());
    let is_lit = || server.json(&screen)["picture"].is_string();
    desk.ok("reroll output/a level:2 --keep map");
    assert!(is_lit());
    desk.ok("reroll output/a level:2");
    let late = json!({ "action": "reveal", "room": before["rooms"]["room-2.1"], "on": true });
    assert!(!is_lit() && server.post(PLAY, &late).0 == 409);
    desk.ok("undo output/a");
    assert!(is_lit());
}

#[test]
fn a_site_is_dark_but_for_the_areas_that_are_revealed() {
    let desk = crate::Desk::new();
    desk.ok("new --seed a --preset evening --only json");
    let (server, stored) = (Server::start(&desk), desk.json("output/a/adventure.json"));
    let (screen, map) = (screen(&server), &stored["site_maps"][0]);
    let stem = format!("site-{}", map["id"].as_str().unwrap());
    let picture = || server.get(&format!("{screen}/picture")).1;
    server.post(PLAY, &json!({ "action": "show", "map": stem }));
    assert!(server.json(&screen)["picture"].is_null());

    assert_eq!(reveal(&server, &format!("{stem}-1"), true)["map"], stem);
    let one = picture();
    let pixels = image::load_from_memory(&one).unwrap().into_luma8();
    let lit = pixels.pixels().filter(|pixel| pixel.0[0] > 12).count() as f64 / pixels.len() as f64;
    assert!((0.01..0.9).contains(&lit) && pixels.get_pixel(0, 0).0 == [0], "{lit}");
    reveal(&server, &format!("{stem}-2"), true);
    assert!(picture() != one);
    reveal(&server, &format!("{stem}-1"), false);
    reveal(&server, &format!("{stem}-2"), false);
    assert!(server.json(&screen)["picture"].is_null());
}
