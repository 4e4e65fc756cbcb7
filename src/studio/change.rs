//! Changes to an adventure. Each names the version that the page was showing, and is refused if that has passed.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;

use super::Desk;
use super::reply::{choice, reply};
use crate::error::{Error, ErrorKind};
use crate::folder::{self, Folder, Saved};
use crate::generate::{self, RerollOptions};
use crate::model::Adventure;

#[derive(Deserialize)]
pub struct Request {
    version: String,
    #[serde(flatten)]
    change: Change,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
enum Change {
    Reroll { target: String, seed: Option<String>, theme: Option<String>, rooms: Option<u32> },
    Restock { target: String, seed: Option<String>, theme: Option<String> },
    Lock { target: String },
    Unlock { target: String },
    Rename { old: String, new: String },
    Note { target: String, text: String },
    Print { style: String, paper: String },
    Undo,
}

pub async fn change(State(desk): State<Arc<Desk>>, Path(name): Path<String>, Json(request): Json<Request>) -> Response {
    reply(move || {
        let path = desk.shelf.folder(&name)?;
        let (mut folder, adventure) = Folder::open(&path)?;
        if folder::version(&path)? != request.version {
            let message = "this adventure has been changed in another tab or by another program, so nothing was done";
            return Err(Error::new(ErrorKind::Conflict, message, "look at it as it is now, and try again"));
        }
        folder.defers_pdfs = true;
        let (said, saved) = apply(request.change, &mut folder, adventure)?;
        Ok(Json(json!({ "said": said, "asides": ([saved.asides(), saved.warnings].concat()) })))
    })
    .await
}

fn apply(change: Change, folder: &mut Folder, mut adventure: Adventure) -> Result<(Vec<String>, Saved), Error> {
    let mut output = folder.output();
    let mut reroll = |target: &str, mut options: RerollOptions| {
        options.seed = Some(options.seed.map_or_else(crate::suggest_seed, Ok)?);
        generate::reroll(&mut adventure, &target.parse()?, &options).map(|rerolled| rerolled.changes)
    };
    let said = match change {
        Change::Reroll { target, seed, theme, rooms } => {
            reroll(&target, RerollOptions { seed, keep_map: false, theme, rooms: rooms.map(|rooms| rooms..=rooms) })?
        }
        Change::Restock { target, seed, theme } => {
            reroll(&target, RerollOptions { seed, keep_map: true, theme, rooms: None })?
        }
        Change::Lock { target } => {
            adventure.set_lock(&target.parse()?, true).map(|_| vec![format!("Locked {target}.")])?
        }
        Change::Unlock { target } => {
            adventure.set_lock(&target.parse()?, false).map(|_| vec![format!("Unlocked {target}.")])?
        }
        Change::Rename { old, new } => {
            vec![format!("Renamed “{}” to “{}”.", generate::rename(&mut adventure, &old, &new)?, new.trim())]
        }
        Change::Print { style, paper } => {
            (output.style, output.paper) =
                (choice(&style)?.unwrap_or(output.style), choice(&paper)?.unwrap_or(output.paper));
            vec!["The folder will remember that.".to_owned()]
        }
        Change::Note { target, text } => {
            return Ok((
                vec!["Your note is saved.".to_owned()],
                folder.write_note(&adventure, &target.parse()?, &text)?,
            ));
        }
        Change::Undo => return folder.undo().map(|(_, change, saved)| (vec![format!("Undid {change}.")], saved)),
    };
    Ok((said, folder.save(&adventure, &output)?))
}
