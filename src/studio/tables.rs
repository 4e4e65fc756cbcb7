//! The tables: the built-in ones to read and roll on, and the DM's own files to check.

use axum::Json;
use axum::extract::Path;
use axum::response::Response;
use base64::Engine;
use serde::Deserialize;
use serde_json::json;

use super::reply::reply;
use crate::Packs;
use crate::error::Error;

const SAMPLES: u32 = 6;

#[derive(Deserialize)]
pub struct Upload {
    /// Its ending gives its format. No file of this name is read or written.
    name: String,
    /// In base 64.
    data: String,
}

impl Upload {
    /// Its name and its bytes.
    pub fn file(&self) -> Result<(String, Vec<u8>), Error> {
        match base64::prelude::BASE64_STANDARD.decode(&self.data) {
            Ok(bytes) => Ok((self.name.clone(), bytes)),
            Err(_) => Err(Error::usage(format!("{} did not arrive whole", self.name), "choose it again")),
        }
    }
}

/// The files count as one pack.
pub fn packs(uploads: &[Upload]) -> Result<Packs, Error> {
    Packs::from_files(&[uploads.iter().map(Upload::file).collect::<Result<_, _>>()?])
}

pub async fn check(Json(uploads): Json<Vec<Upload>>) -> Response {
    reply(move || {
        let packs = packs(&uploads)?;
        packs.check()?;
        // Files of several tables have no one table to roll on.
        let rolls = packs.roll(None, SAMPLES, &crate::suggest_seed()?).unwrap_or_default();
        let lines = [packs.summary(), packs.notes().to_vec()].concat();
        let uses = Vec::from_iter(Packs::default().list_of_text()?.into_iter().map(|(name, _)| name));
        Ok(Json(json!({ "lines": lines, "rolls": rolls, "unused": packs.unused_files(), "uses": uses })))
    })
    .await
}

pub async fn list() -> Response {
    reply(|| Packs::default().list().map(Json)).await
}

pub async fn show(Path(name): Path<String>) -> Response {
    reply(move || {
        let (packs, seed) = (Packs::default(), crate::suggest_seed()?);
        Ok(Json(
            json!({ "text": packs.show(&name)?, "rolls": packs.roll(Some(&name), SAMPLES, &seed).unwrap_or_default() }),
        ))
    })
    .await
}
