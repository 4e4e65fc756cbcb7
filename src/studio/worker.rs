//! The studio in a web page's worker. It has the same routes as the server, and the page hands it one request at a time.

use std::sync::LazyLock;
use std::task::{Context, Poll, Waker};

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::Path;
use axum::http::{Request, header};
use axum::routing::get;
use serde::Deserialize;
use serde_json::json;
use tower_service::Service;

use super::{Desk, reply, routes};
use crate::draw::FONT_FILES;
use crate::folder::shelf::Shelf;
use crate::host::{ask, ask_for};

/// Memory is otherwise asked of the browser in thousands of small steps, each of them slow.
const FIRST_MEMORY: usize = 64 << 20;

#[derive(Deserialize)]
struct Head {
    method: String,
    url: String,
    media: String,
}

static ROUTES: LazyLock<Router> = LazyLock::new(|| {
    std::panic::set_hook(Box::new(|panic| _ = ask("fault", &panic.to_string(), &[])));
    drop(std::hint::black_box(Vec::<u8>::with_capacity(FIRST_MEMORY)));
    let desk = Desk::new(Shelf("shelf".into()), |progress| _ = ask("progress", &json!(progress).to_string(), &[]));
    // The page shows the fonts that the maps are lettered in, and need not download them twice.
    let font = |Path(number): Path<usize>| async move { FONT_FILES.get(number).copied().unwrap_or_default() };
    routes(desk).route("/fonts/{number}", get(font))
});

/// Asks the page for a request, and tells it the reply.
#[unsafe(no_mangle)]
extern "C" fn serve() {
    if let Err(fault) = at_once(answer()) {
        _ = ask("fault", &fault.to_string(), &[]);
    }
}

async fn answer() -> Result<(), Box<dyn std::error::Error>> {
    let Head { method, url, media } = ask_for("request", "")?;
    let request = Request::builder().method(method.as_str()).uri(url).header(header::CONTENT_TYPE, media);
    let request = request.body(Body::from(ask("body", "", &[])?))?;
    let (head, body) = reply::as_documented(ROUTES.clone().call(request).await?).await.into_parts();
    let media = head.headers.get(header::CONTENT_TYPE).and_then(|it| it.to_str().ok());
    let head = json!({ "status": head.status.as_u16(), "media": media });
    ask("reply", &head.to_string(), &to_bytes(body, usize::MAX).await?)?;
    Ok(())
}

/// Nothing here waits for anything outside itself.
fn at_once<T>(work: impl Future<Output = T>) -> T {
    let mut work = std::pin::pin!(work);
    loop {
        if let Poll::Ready(done) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return done;
        }
    }
}
