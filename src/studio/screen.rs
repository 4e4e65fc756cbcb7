//! The players' screen. These are the only routes that it asks, and they give it flat pixels and a handout's own words.
//! They know an adventure by a token, since its folder is named after its seed.

use std::collections::BTreeSet;
use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::response::Response;
use serde::Serialize;
use serde_json::json;

use super::reply::{attachment, reply};
use super::view::sheet;
use super::{Desk, Open};
use crate::book::{self, Anchor, Block, Run};
use crate::draw::{self, Audience, Look, OwnFonts, Scene, Style};
use crate::error::Error;
use crate::export::{File, Output, jpeg};
use crate::folder::{self, shelf::missing};
use crate::geometry::Hex;
use crate::model::play::{Play, RoomMark};
use crate::model::site::SiteMap;
use crate::model::{Adventure, AreaId, Level, MapId};

#[derive(Serialize)]
pub struct Handout {
    pub id: String,
    /// Tells the DM when to show it.
    cue: String,
    /// The entry that it is found in.
    at: Option<Anchor>,
    words: String,
    #[serde(skip)]
    treasure: Option<Hex>,
}

pub fn token(of: &str) -> String {
    folder::fingerprint(of.as_bytes())[..16].to_owned()
}

pub fn handouts(adventure: &Adventure) -> Vec<Handout> {
    let said = |runs: &[Run]| String::from_iter(runs.iter().map(|run| run.text.as_str()));
    let handout = |block: &Block| {
        let Block::Handout { cue, text, treasure } = block else { return None };
        let (at, words) = (cue.iter().find_map(|run| run.link.clone()), said(text));
        Some(Handout { id: token(&words), cue: said(cue), at, words, treasure: *treasure })
    };
    book::handouts(adventure, false).blocks.iter().filter_map(handout).collect()
}

/// What is on a screen.
enum Showing<'a> {
    Nothing,
    Handout(Handout),
    Level(&'a Level, BTreeSet<AreaId>),
    /// With the places in its key of the areas that are revealed.
    Site(&'a SiteMap, BTreeSet<usize>),
    /// A town's streets, or the region as the party knows it.
    Map(MapId),
}

impl<'a> Showing<'a> {
    fn of(adventure: &'a Adventure, play: &Play) -> Self {
        let handout = play.handout.as_ref().and_then(|id| handouts(adventure).into_iter().find(|it| it.id == *id));
        let map = play.map.as_ref().and_then(|stem| sheet(adventure, &format!("{stem}-player")).ok());
        let explored = |level: &'a Level| {
            let rooms = level.rooms().filter(|(area, _)| play.revealed.contains(&RoomMark::of_room(level, area)));
            let rooms = BTreeSet::from_iter(rooms.map(|(area, _)| area.id));
            (!rooms.is_empty()).then_some(Self::Level(level, rooms))
        };
        let explored_site = |site: &'a SiteMap| {
            let is_revealed = |place: &usize| play.revealed.contains(&RoomMark::of_site_area(site, place + 1));
            let areas = BTreeSet::from_iter((0..site.areas.len()).filter(is_revealed));
            (!areas.is_empty()).then_some(Self::Site(site, areas))
        };
        match (handout, map) {
            (Some(handout), _) => Self::Handout(handout),
            (None, Some((MapId::Level(number), _))) => {
                adventure.level(number).and_then(explored).unwrap_or(Self::Nothing)
            }
            (None, Some((MapId::Site(id), _))) => {
                adventure.site_map(&id).and_then(explored_site).unwrap_or(Self::Nothing)
            }
            (None, Some((map, _))) => Self::Map(map),
            (None, None) => Self::Nothing,
        }
    }

    /// Differs for each picture of one version of an adventure.
    fn picture_name(&self) -> Option<String> {
        match self {
            Self::Nothing => None,
            Self::Handout(handout) => handout.treasure.map(|hex| hex.to_string()),
            Self::Level(_, rooms) => Some(format!("{rooms:?}")),
            Self::Site(site, areas) => Some(format!("{} {areas:?}", site.id)),
            Self::Map(map) => Some(map.stem()),
        }
    }

    fn picture(&self, adventure: &Adventure, output: &Output) -> Option<Scene> {
        let look = Look { style: Style::Painted, ..output.look() };
        match self {
            Self::Nothing => None,
            Self::Handout(handout) => {
                draw::region::treasure_maps(adventure, &[handout.treasure?], Style::Colour).into_values().next()
            }
            Self::Level(level, rooms) => draw::level::explored(adventure, level, rooms, look),
            Self::Site(site, areas) => draw::site::explored(site, areas, &adventure.copies.props, look),
            Self::Map(map) => {
                draw::map(adventure, map, Audience::Players, look, &OwnFonts::read(&output.fonts).unwrap_or_default())
            }
        }
    }
}

/// Even the reason for a refusal could tell of the adventure.
fn nothing() -> Error {
    missing("screen")
}

impl Desk {
    fn on_screen(&self, wanted: &str) -> Result<(Arc<Open>, Output, Play), Error> {
        let name = self.shelf.names().find(|name| token(name) == wanted).ok_or_else(nothing)?;
        let (open, output) = self.open(&name).map_err(|_| nothing())?;
        Ok((open, output, folder::play::read(&self.shelf.folder(&name).map_err(|_| nothing())?)))
    }
}

/// `picture` is null if there is none, and changes whenever it must be fetched again.
pub async fn state(State(desk): State<Arc<Desk>>, Path(wanted): Path<String>) -> Response {
    reply(move || {
        let (open, output, play) = desk.on_screen(&wanted)?;
        let showing = Showing::of(&open.adventure, &play);
        let picture = showing.picture_name().map(|name| token(&format!("{name} {} {:?}", open.version, output.look())));
        let words = if let Showing::Handout(handout) = showing { Some(handout.words) } else { None };
        Ok(Json(json!({ "picture": picture, "words": words })))
    })
    .await
}

pub async fn picture(State(desk): State<Arc<Desk>>, Path(wanted): Path<String>) -> Response {
    reply(move || {
        let (open, output, play) = desk.on_screen(&wanted)?;
        let scene = Showing::of(&open.adventure, &play).picture(&open.adventure, &output).ok_or_else(nothing)?;
        Ok(attachment(File::new("picture.jpg", jpeg::write(&scene))))
    })
    .await
}
