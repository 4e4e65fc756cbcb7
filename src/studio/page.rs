//! The page and its styles, scripts and fonts, all of which are in the binary.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use include_dir::{Dir, include_dir};

use super::reply::media_type;
use crate::draw::FONT_FILES;
use crate::export::html;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/studio");

pub async fn index() -> Html<&'static [u8]> {
    Html(ASSETS.get_file("index.html").map_or(&[], |file| file.contents()))
}

pub async fn screen() -> Html<&'static [u8]> {
    Html(ASSETS.get_file("screen.html").map_or(&[], |file| file.contents()))
}

pub async fn asset(Path(name): Path<String>) -> Response {
    let font = || FONT_FILES.get(name.strip_prefix("font-")?.strip_suffix(".ttf")?.parse::<usize>().ok()?).copied();
    let book = (name == "module.css").then_some(html::STYLE.as_bytes());
    match book.or_else(font).or_else(|| Some(ASSETS.get_file(&name)?.contents())) {
        Some(bytes) => ([(header::CONTENT_TYPE, media_type(&name))], bytes).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
