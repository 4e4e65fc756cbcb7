//! The DM's own maps, as the first page sends them.

use axum::Json;
use axum::response::Response;
use serde_json::json;

use super::reply::reply;
use super::tables::Upload;
use crate::OwnMap;
use crate::error::Error;

pub fn read(upload: &Upload) -> Result<OwnMap, Error> {
    upload.file().and_then(|(name, bytes)| OwnMap::from_bytes(&name, &bytes))
}

pub async fn check(Json(upload): Json<Upload>) -> Response {
    reply(move || read(&upload).map(|map| Json(json!({ "found": map.to_string(), "remarks": map.remarks() })))).await
}
