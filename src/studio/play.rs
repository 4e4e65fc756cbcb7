//! The game in progress, as the DM keeps it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::response::Response;
use serde::Deserialize;

use super::reply::reply;
use super::screen::handouts;
use super::view::sheet;
use super::{Desk, held};
use crate::book::Anchor;
use crate::error::{Error, ErrorKind};
use crate::folder;
use crate::model::play::{Play, RoomMark};
use crate::model::{Adventure, MapId};

/// Each changes one thing, so that two tabs do not undo each other's.
#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub enum PlayMove {
    Reveal { room: RoomMark, on: bool },
    Clear { room: RoomMark, on: bool },
    Turn { to: u32 },
    Clock { to: u32 },
    Show { map: Option<String> },
    Hand { handout: Option<String> },
}

/// What the state of play calls the room or area under each heading.
pub fn rooms(adventure: &Adventure) -> BTreeMap<Anchor, RoomMark> {
    keyed(adventure).into_iter().map(|(_, anchor, room)| (anchor, room)).collect()
}

/// Each room and area, with its map and its heading.
fn keyed(adventure: &Adventure) -> Vec<(MapId, Anchor, RoomMark)> {
    let mut rooms = Vec::new();
    for level in &adventure.levels {
        for (area, _) in level.rooms() {
            let anchor = Anchor::of_room(level.number, area.number);
            rooms.push((MapId::Level(level.number), anchor, RoomMark::of_room(level, area)));
        }
    }
    for map in &adventure.site_maps {
        for number in 1..=map.areas.len() {
            let id = MapId::Site(map.id.clone());
            let anchor = Anchor::of_key(adventure, &id, &number.to_string());
            rooms.extend(anchor.map(|anchor| (id, anchor, RoomMark::of_site_area(map, number))));
        }
    }
    rooms
}

pub async fn read(State(desk): State<Arc<Desk>>, Path(name): Path<String>) -> Response {
    reply(move || Ok(Json(folder::play::read(&desk.shelf.folder(&name)?)))).await
}

pub async fn make(State(desk): State<Arc<Desk>>, Path(name): Path<String>, Json(made): Json<PlayMove>) -> Response {
    reply(move || {
        let (path, (open, _)) = (desk.shelf.folder(&name)?, desk.open(&name)?);
        let _turn = held(&desk.playing);
        let mut play = folder::play::read(&path);
        apply(made, &mut play, &open.adventure)?;
        folder::play::write(&path, &play).map(|()| Json(play))
    })
    .await
}

fn gone(what: &str) -> Error {
    let message = format!("that {what} is no longer in the adventure, so nothing was done");
    Error::new(ErrorKind::Conflict, message, "look at it as it is now, and try again")
}

fn apply(made: PlayMove, play: &mut Play, adventure: &Adventure) -> Result<(), Error> {
    let map_of = |room: &RoomMark| keyed(adventure).into_iter().find(|(.., it)| it == room).map(|(map, ..)| map);
    let set = |rooms: &mut BTreeSet<RoomMark>, room: RoomMark, on: bool| {
        _ = if on { rooms.insert(room) } else { rooms.remove(&room) };
    };
    match made {
        PlayMove::Reveal { room, on } => {
            let map = map_of(&room).ok_or_else(|| gone("room"))?;
            set(&mut play.revealed, room, on);
            if on {
                (play.map, play.handout) = (Some(map.stem()), None);
            }
        }
        PlayMove::Clear { room, on } => {
            map_of(&room).ok_or_else(|| gone("room"))?;
            set(&mut play.cleared, room, on);
        }
        PlayMove::Turn { to } => play.turn = to,
        PlayMove::Clock { to } if to as usize > adventure.plot.clock.len() => {
            let hint = format!("choose from 0 to {}", adventure.plot.clock.len());
            return Err(Error::usage(format!("the scheme has no step {to}"), hint));
        }
        PlayMove::Clock { to } => play.clock = to,
        PlayMove::Show { map } => {
            if map.as_ref().is_some_and(|stem| sheet(adventure, &format!("{stem}-player")).is_err()) {
                return Err(gone("players' map"));
            }
            (play.map, play.handout) = (map, None);
        }
        PlayMove::Hand { handout } => {
            if handout.as_ref().is_some_and(|id| handouts(adventure).iter().all(|it| it.id != *id)) {
                return Err(gone("handout"));
            }
            play.handout = handout;
        }
    }
    Ok(())
}
