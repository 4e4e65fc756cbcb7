//! Changes to an adventure. Each names the version that the page was showing, and is refused if that has passed.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;

use super::reply::{choice, reply};
use super::start::LooksFields;
use super::{Desk, view};
use crate::error::{Error, ErrorKind};
use crate::export::Output;
use crate::folder::{self, Folder, Saved};
use crate::generate::{self, RerollOptions};
use crate::model::{Adventure, Edit, Target};

#[derive(Deserialize)]
pub struct Request {
    version: String,
    #[serde(flatten)]
    change: Change,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
pub enum Change {
    Reroll {
        target: String,
        seed: Option<String>,
        theme: Option<String>,
        rooms: Option<u32>,
        #[serde(default)]
        force: bool,
    },
    Restock {
        target: String,
        seed: Option<String>,
        theme: Option<String>,
        rooms: Option<u32>,
        #[serde(default)]
        force: bool,
    },
    Edit {
        edit: Edit,
        /// For an edit that rolls, and has no seed of its own.
        seed: Option<String>,
    },
    Lock {
        target: String,
    },
    Unlock {
        target: String,
    },
    Rename {
        old: String,
        new: String,
    },
    Note {
        target: String,
        text: String,
    },
    MoveNote {
        path: String,
        target: Target,
    },
    DeleteNote {
        path: String,
    },
    Print {
        #[serde(flatten)]
        looks: LooksFields,
        paper: String,
    },
    Undo,
    Redo,
}

pub async fn change(State(desk): State<Arc<Desk>>, Path(name): Path<String>, Json(request): Json<Request>) -> Response {
    reply(move || {
        let path = desk.shelf.folder(&name)?;
        let (mut folder, adventure) = Folder::open(&path)?;
        if folder::version(&path)? != request.version {
            let message = "this adventure has been changed in another tab or by another program, so nothing was done";
            return Err(Error::new(ErrorKind::Conflict, message, "look at it as it is now, and try again"));
        }
        folder.defer();
        let (said, saved) = apply(request.change, &mut folder, adventure)?;
        Ok(Json(json!({ "said": said, "asides": ([saved.asides(), saved.warnings].concat()) })))
    })
    .await
}

/// A map as a change would leave it. Nothing is saved, so the page can show it while the same change is being made.
pub async fn preview(
    State(desk): State<Arc<Desk>>,
    Path((name, stem)): Path<(String, String)>,
    Json(change): Json<Change>,
) -> Response {
    reply(move || {
        let (open, mut output) = desk.open(&name)?;
        let mut adventure = open.adventure.clone();
        edit(change, &mut adventure, &mut output)?;
        view::drawn(&adventure, &stem, &output)
    })
    .await
}

fn apply(change: Change, folder: &mut Folder, mut adventure: Adventure) -> Result<(Vec<String>, Saved), Error> {
    let mut output = folder.output();
    match change {
        Change::Note { target, text } => {
            Ok((vec!["Your note is saved.".to_owned()], folder.write_note(&adventure, &target.parse()?, &text)?))
        }
        Change::Undo => folder.undo().map(|(_, change, saved)| (vec![format!("Undid {change}.")], saved)),
        Change::Redo => folder.redo().map(|(_, change, saved)| (vec![format!("Redid {change}.")], saved)),
        Change::MoveNote { path, target } => {
            Ok((vec![format!("Your note is now on {target}.")], folder.move_note(&adventure, &path, &target)?))
        }
        Change::DeleteNote { path } => {
            Ok((vec!["The note is deleted. Undo brings it back.".to_owned()], folder.delete_note(&adventure, &path)?))
        }
        _ => Ok((edit(change, &mut adventure, &mut output)?, folder.save(&adventure, &output)?)),
    }
}

/// Makes a change in memory, and says what it did. Notes and undo are the folder's to do.
fn edit(change: Change, adventure: &mut Adventure, output: &mut Output) -> Result<Vec<String>, Error> {
    let mut reroll = |target: &str, mut options: RerollOptions| {
        options.seed = Some(options.seed.map_or_else(crate::suggest_seed, Ok)?);
        generate::reroll(adventure, &target.parse::<Target>()?.whole(), &options).map(|rerolled| rerolled.changes)
    };
    Ok(match change {
        Change::Reroll { target, seed, theme, rooms, force } => reroll(
            &target,
            RerollOptions { seed, keep_map: false, force, theme, rooms: rooms.map(|rooms| rooms..=rooms) },
        )?,
        Change::Restock { target, seed, theme, rooms, force } => reroll(
            &target,
            RerollOptions { seed, keep_map: true, force, theme, rooms: rooms.map(|rooms| rooms..=rooms) },
        )?,
        Change::Edit { mut edit, seed } => {
            edit.seed_mut().filter(|own| own.is_none()).into_iter().for_each(|own| own.clone_from(&seed));
            let edited = generate::edit::edit(adventure, &edit)?;
            let problems = edited.problems.iter().map(|problem| format!("Take care: {}.", problem.detail));
            problems.chain(edited.changes).collect()
        }
        Change::Lock { target } => {
            adventure.set_lock(&target.parse()?, true).map(|_| vec![format!("Locked {target}.")])?
        }
        Change::Unlock { target } => {
            adventure.set_lock(&target.parse()?, false).map(|_| vec![format!("Unlocked {target}.")])?
        }
        Change::Rename { old, new } => {
            vec![format!("Renamed “{}” to “{}”.", generate::rename(adventure, &old, &new)?, new.trim())]
        }
        Change::Print { looks, paper } => {
            let paper = choice(&paper)?.unwrap_or(output.paper);
            *output = Output { paper, ..output.clone().with_look(looks.instead_of(output.look())?) };
            vec!["The folder will remember that.".to_owned()]
        }
        Change::Note { .. } | Change::MoveNote { .. } | Change::DeleteNote { .. } | Change::Undo | Change::Redo => {
            Vec::new()
        }
    })
}
