//! Turns the library's results into responses.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use clap::ValueEnum;
use serde_json::json;

use crate::error::{Error, ErrorKind};
use crate::export::File;
use crate::folder::shelf::WHEN_MISSING;

/// Does the work on a thread of its own, so that other requests are answered meanwhile.
pub async fn reply<T: IntoResponse + Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Response {
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(answer)) => answer.into_response(),
        Ok(Err(error)) => refusal(&error),
        Err(_) => refusal(&Error::generation("the studio met a fault of its own")),
    }
}

fn refusal(error: &Error) -> Response {
    let status = match error.kind() {
        ErrorKind::Files if error.hint() == WHEN_MISSING => StatusCode::NOT_FOUND,
        ErrorKind::Usage | ErrorKind::Pack | ErrorKind::Format | ErrorKind::Files => StatusCode::UNPROCESSABLE_ENTITY,
        ErrorKind::Conflict => StatusCode::CONFLICT,
        ErrorKind::Locked | ErrorKind::Edited => StatusCode::LOCKED,
        ErrorKind::Generation => StatusCode::INTERNAL_SERVER_ERROR,
    };
    // The library's hints speak of commands and their options.
    let hint = match error.kind() {
        ErrorKind::Locked if error.hint().contains("--keep map") => {
            "unlock that first, or restock the level".to_owned()
        }
        ErrorKind::Locked => "unlock it first".to_owned(),
        // The page asks her, and sends it again with `force`.
        ErrorKind::Edited => {
            return (status, Json(json!({ "message": error.to_string(), "asks": true }))).into_response();
        }
        _ => error.hint().replace(" --", " "),
    };
    (status, Json(json!({ "message": error.to_string(), "hint": hint }))).into_response()
}

pub fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default() {
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "md" | "txt" => "text/plain; charset=utf-8",
        "pdf" => "application/pdf",
        "png" => "image/png",
        "ttf" => "font/ttf",
        "zip" => "application/zip",
        _ => "application/octet-stream",
    }
}

/// As a download, so that no file of the user's is ever run as a page of the studio.
pub fn attachment(file: File) -> Response {
    let headers = [(header::CONTENT_TYPE, media_type(&file.path)), (header::CONTENT_DISPOSITION, "attachment")];
    (headers, file.bytes).into_response()
}

/// One of the values that the command line takes for an option. A blank is none.
pub fn choice<T: ValueEnum>(typed: &str) -> Result<Option<T>, Error> {
    let unknown =
        |_| Error::usage(format!("there is no {typed:?}"), format!("choose from: {}", choices::<T>().join(", ")));
    Some(typed).filter(|typed| !typed.is_empty()).map(|typed| T::from_str(typed, true).map_err(unknown)).transpose()
}

pub fn choices<T: ValueEnum>() -> Vec<String> {
    T::value_variants().iter().filter_map(|value| Some(value.to_possible_value()?.get_name().to_owned())).collect()
}
