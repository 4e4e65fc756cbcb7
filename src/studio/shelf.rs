//! The shelf: what is on it, and what the forms beside it can offer.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, header};
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Desk;
use super::download::zipped;
use super::reply::{attachment, choices, reply};
use super::tables::{Upload, packs};
use crate::draw::{self, Audience, OwnFonts};
use crate::error::Error;
use crate::export::{File, jpeg};
use crate::folder::{self, batch, shelf::missing};
use crate::model::MapId;
use crate::{Climate, Packs, Paper, RegionKind, Season, Setting, Style, Time, TownSize};

const COVER_PX: f64 = 400.0;

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub enum Tidying {
    Remove { name: String },
    Restore { name: String },
    Delete { name: String },
}

fn offered(packs: &Packs) -> Result<Value, Error> {
    let content = packs.straight()?;
    let themes = Vec::from_iter(content.themes.iter().map(|theme| &theme.id));
    Ok(json!({
        "theme": themes, "second_theme": themes, "villain": content.villains(),
        "system": Vec::from_iter(content.rulesets.iter().map(|rules| [&rules.id, &rules.name])),
        "region": choices::<RegionKind>(), "climate": choices::<Climate>(), "town_size": choices::<TownSize>(),
        "style": choices::<Style>(), "paper": choices::<Paper>(), "terrain": choices::<Setting>(),
        "time": choices::<Time>(), "season": choices::<Season>(),
    }))
}

pub async fn list(State(desk): State<Arc<Desk>>) -> Response {
    reply(move || {
        let (folders, removed) = (desk.shelf.list(), desk.shelf.bin().map(|bin| bin.list()).unwrap_or_default());
        let (choices, can_print) = (offered(&Packs::default())?, cfg!(feature = "pdf"));
        let version = env!("CARGO_PKG_VERSION");
        Ok(Json(json!({ "folders": folders, "removed": removed, "choices": choices, "can_print": can_print, "version": version })))
    })
    .await
}

/// With the themes, villains and rule systems that her own files add.
pub async fn choices_with(Json(uploads): Json<Vec<Upload>>) -> Response {
    reply(move || offered(&packs(&uploads)?).map(Json)).await
}

/// Answers with the name that the folder has now.
pub async fn tidy(State(desk): State<Arc<Desk>>, Json(tidying): Json<Tidying>) -> Response {
    reply(move || {
        let name = match tidying {
            Tidying::Remove { name } => desk.shelf.hand_over(&name, &desk.shelf.bin()?)?,
            Tidying::Restore { name } => desk.shelf.bin()?.hand_over(&name, &desk.shelf)?,
            Tidying::Delete { name } => desk.shelf.delete(&name).map(|()| name)?,
        };
        Ok(Json(json!({ "name": name })))
    })
    .await
}

/// The whole folder, to be opened in another studio or on the command line.
pub async fn pack(State(desk): State<Arc<Desk>>, Path(name): Path<String>) -> Response {
    reply(move || zipped("folder.zip", desk.shelf.pack(&name)?).map(attachment)).await
}

/// Answers with the name that the folder was given.
pub async fn unpack(
    State(desk): State<Arc<Desk>>,
    Path(name): Path<String>,
    headers: HeaderMap,
    zip: Bytes,
) -> Response {
    reply(move || {
        // No other site's form can send this type.
        if headers.get(header::CONTENT_TYPE).is_none_or(|it| it != "application/zip") {
            return Err(Error::usage("a folder comes as a zip", "send it as application/zip"));
        }
        let name = desk.shelf.unpack(&crate::folder_name(&name), &zip)?;
        Ok(Json(json!({ "name": name, "is_batch": batch::is_batch(&desk.shelf.folder(&name)?) })))
    })
    .await
}

/// An adventure's first level as the players would map it, or a batch's first map.
pub async fn cover(State(desk): State<Arc<Desk>>, Path(name): Path<String>) -> Response {
    reply(move || {
        let path = desk.shelf.folder(&name)?;
        if batch::is_batch(&path) {
            let first = desk.shelf.paths(&path).into_iter().find(|(file, _)| file.ends_with("-player.png"));
            let file = first.map_or_else(|| "contact-sheet.png".to_owned(), |(file, _)| file);
            return desk.shelf.batch_file(&name, &file).map(attachment);
        }
        let (adventure, fonts) = (folder::load(&path)?, OwnFonts::default());
        let map = draw::map(&adventure, &MapId::Level(1), Audience::Players, Style::Colour.into(), &fonts);
        let mut scene = map.ok_or_else(|| missing(&name))?.bare();
        scene.cell_px = (COVER_PX / scene.view.width().max(scene.view.height())).ceil() as u32;
        Ok(attachment(File::new("cover.jpg", jpeg::write(&scene))))
    })
    .await
}
