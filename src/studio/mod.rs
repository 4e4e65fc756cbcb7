//! The studio: a page that does what the command line does. It holds no rules of its own.
//!
//! Its routes are answered by a `server` on this computer, or by a `worker` within the page itself.

mod batches;
mod change;
mod download;
mod editing;
#[cfg(not(target_family = "wasm"))]
mod guard;
mod jobs;
mod own_maps;
#[cfg(not(target_family = "wasm"))]
mod page;
mod play;
mod reply;
mod screen;
#[cfg(not(target_family = "wasm"))]
mod server;
mod shelf;
mod start;
mod tables;
mod view;
#[cfg(target_family = "wasm")]
mod worker;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
#[cfg(not(target_family = "wasm"))]
pub use server::Studio;

use crate::error::Error;
use crate::export::Output;
use crate::folder::{self, shelf::Shelf};
use crate::model::Adventure;

/// Room for the longest note.
const LARGEST_REQUEST: usize = 1 << 20;
/// Room for a pack's largest file, in base 64.
const LARGEST_UPLOAD: usize = 28 << 20;
const LARGEST_ZIP: usize = 512 << 20;

fn routes(desk: Desk) -> Router {
    let uploads = Router::new()
        .route("/api/adventures", post(start::create))
        .route("/api/premises", post(start::premises))
        .route("/api/choices", post(shelf::choices_with))
        .route("/api/maps", post(own_maps::check))
        .route("/api/batches", post(batches::create))
        .route("/api/tables", post(tables::check).get(tables::list))
        .layer(DefaultBodyLimit::max(LARGEST_UPLOAD));
    Router::new()
        .route("/api/shelf", get(shelf::list).post(shelf::tidy))
        .route("/api/shelf/{name}", get(shelf::cover))
        .route("/api/seed", get(start::seed))
        .route("/api/jobs/{job}", get(jobs::progress))
        .route("/api/adventures/{name}", get(view::book).post(change::change))
        .route("/api/adventures/{name}/maps/{map}", get(view::map).post(change::preview))
        .route("/api/adventures/{name}/part", post(editing::part))
        .route("/api/adventures/{name}/creatures", get(editing::creatures))
        .route("/api/adventures/{name}/files/{file}", get(download::file))
        .route("/api/adventures/{name}/play", get(play::read).post(play::make))
        .route("/api/screens/{token}", get(screen::state))
        .route("/api/screens/{token}/picture", get(screen::picture))
        .route("/api/batches/{name}", get(batches::gallery).post(batches::change))
        .route("/api/batches/{name}/state", get(batches::state))
        .route("/api/batches/{name}/files/{file}", get(batches::file))
        .route("/api/tables/{name}", get(tables::show))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .merge(uploads)
        .route("/api/folders/{name}", get(shelf::pack).post(shelf::unpack).layer(DefaultBodyLimit::max(LARGEST_ZIP)))
        .with_state(Arc::new(desk))
}

/// What the requests share.
struct Desk {
    shelf: Shelf,
    /// The adventure last read, since one view takes several requests.
    open: Mutex<Option<Arc<Open>>>,
    /// How far each long request has got, by a name that the page gave it.
    jobs: Mutex<BTreeMap<String, jobs::Progress>>,
    /// A worker is told at once, since it cannot be asked while it works.
    on_progress: fn(&jobs::Progress),
    /// Held while a state of play is read and written again.
    playing: Mutex<()>,
}

struct Open {
    version: String,
    adventure: Adventure,
}

/// A request that panicked leaves nothing half done behind these locks.
fn held<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Desk {
    fn new(shelf: Shelf, on_progress: fn(&jobs::Progress)) -> Self {
        Self { shelf, open: Mutex::default(), jobs: Mutex::default(), on_progress, playing: Mutex::default() }
    }

    /// An adventure as it is now, and how its folder is printed.
    fn open(&self, name: &str) -> Result<(Arc<Open>, Output), Error> {
        let path = self.shelf.folder(name)?;
        // The version is read first. If a change slips in between, the page is told that it is out of date.
        let (version, mut last) = (folder::version(&path)?, held(&self.open));
        let open = match last.as_ref().filter(|open| open.version == version) {
            Some(open) => open.clone(),
            None => last.insert(Arc::new(Open { version, adventure: folder::load(&path)? })).clone(),
        };
        Ok((open, folder::output(&path)))
    }
}
