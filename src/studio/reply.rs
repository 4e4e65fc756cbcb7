//! Turns the library's results into responses.

use axum::Json;
use axum::body::to_bytes;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use clap::ValueEnum;
use serde_json::json;

use crate::error::{Error, ErrorKind};
use crate::export::File;
use crate::folder::shelf::WHEN_MISSING;

/// Does the work on a thread of its own, so that other requests are answered meanwhile.
#[cfg(not(target_family = "wasm"))]
pub async fn reply<T: IntoResponse + Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Response {
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(answer)) => answer.into_response(),
        Ok(Err(error)) => refusal(&error),
        Err(_) => refusal(&Error::generation("the studio met a fault of its own")),
    }
}

/// A worker has one thread, and the page starts another worker if it needs one.
#[cfg(target_family = "wasm")]
pub async fn reply<T: IntoResponse>(work: impl FnOnce() -> Result<T, Error>) -> Response {
    work().map_or_else(|error| refusal(&error), IntoResponse::into_response)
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
            let refusal = json!({ "message": error.to_string(), "hint": "say so, if they may go", "asks": true });
            return (status, Json(refusal)).into_response();
        }
        _ => error.hint().to_owned(),
    };
    (status, Json(json!({ "message": error.to_string(), "hint": hint }))).into_response()
}

/// Gives the refusals of the router, its extractors and the guard the same form as our own.
pub async fn as_documented(response: Response) -> Response {
    const LONGEST_CAUSE: usize = 4096;
    let is_json = response.headers().get(header::CONTENT_TYPE).is_some_and(|it| it == "application/json");
    if response.status().as_u16() < 400 || is_json {
        return response;
    }
    let (mut parts, body) = response.into_parts();
    let cause = to_bytes(body, LONGEST_CAUSE).await.unwrap_or_default();
    let cause = String::from_utf8_lossy(&cause);
    let (message, hint) = match parts.status {
        StatusCode::FORBIDDEN => ("the studio answers only its own page", "open the address that it printed"),
        StatusCode::NOT_FOUND => ("there is nothing at this address", WHEN_MISSING),
        StatusCode::METHOD_NOT_ALLOWED => ("this address does not take that method", "see the Allow header"),
        StatusCode::PAYLOAD_TOO_LARGE => ("that is more than the studio can take at once", "send less"),
        StatusCode::UNSUPPORTED_MEDIA_TYPE => ("the studio reads only JSON", "send it as application/json"),
        _ if cause.is_empty() => ("the studio could not read that", "reload the page"),
        _ => ("the studio could not read that", &*cause),
    };
    parts.headers.remove(header::CONTENT_TYPE);
    parts.headers.remove(header::CONTENT_LENGTH);
    (parts.status, parts.headers, Json(json!({ "message": message, "hint": hint }))).into_response()
}

pub fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default() {
        "css" => "text/css; charset=utf-8",
        "jpg" => "image/jpeg",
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
