//! The studio: a page on this computer that does what the command line does. It holds no rules of its own.

mod batches;
mod change;
mod download;
mod editing;
mod guard;
mod own_maps;
mod page;
mod play;
mod reply;
mod screen;
mod shelf;
mod start;
mod tables;
mod view;

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::{Router, middleware};

use crate::error::{Error, ErrorKind};
use crate::export::Output;
use crate::folder::{self, shelf::Shelf};
use crate::model::Adventure;

/// Room for the longest note.
const LARGEST_REQUEST: usize = 1 << 20;
/// Room for a pack's largest file, in base 64.
const LARGEST_UPLOAD: usize = 28 << 20;

/// The server behind `delvewright serve`. It listens on 127.0.0.1 only.
pub struct Studio {
    listener: TcpListener,
    address: SocketAddr,
    shelf: Shelf,
}

impl Studio {
    /// Takes a port, or any free one if `port` is 0, to serve the adventures and batches in `folder`.
    pub fn bind(folder: impl AsRef<Path>, port: u16) -> Result<Self, Error> {
        let folder = folder.as_ref();
        if folder.is_file() {
            return Err(Error::usage(format!("{} is a file", folder.display()), "name the folder of your adventures"));
        }
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| cannot_listen(port, &cause))?;
        let address = listener.local_addr().map_err(|cause| cannot_listen(port, &cause))?;
        Ok(Self { listener, address, shelf: Shelf(folder.to_owned()) })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process ends.
    pub fn run(self) -> Result<(), Error> {
        let port = self.address.port();
        let desk =
            Desk { shelf: self.shelf, open: Mutex::default(), jobs: Mutex::default(), playing: Mutex::default() };
        let serve = async {
            self.listener.set_nonblocking(true)?;
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes(desk, port)).await
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.and_then(|runtime| runtime.block_on(serve)).map_err(|cause| cannot_listen(port, &cause))
    }
}

fn cannot_listen(port: u16, cause: &std::io::Error) -> Error {
    let hint = "the studio may be running already; --port 0 picks a free port";
    Error::new(ErrorKind::Conflict, format!("cannot listen on port {port}: {cause}"), hint)
}

fn routes(desk: Desk, port: u16) -> Router {
    let uploads = Router::new()
        .route("/api/adventures", post(start::create))
        .route("/api/premises", post(start::premises))
        .route("/api/choices", post(shelf::choices_with))
        .route("/api/maps", post(own_maps::check))
        .route("/api/batches", post(batches::create))
        .route("/api/tables", post(tables::check).get(tables::list))
        .layer(DefaultBodyLimit::max(LARGEST_UPLOAD));
    Router::new()
        .route("/", get(page::index))
        .route("/screen", get(page::screen))
        .route("/assets/{file}", get(page::asset))
        .route("/api/shelf", get(shelf::list).post(shelf::tidy))
        .route("/api/shelf/{name}", get(shelf::cover))
        .route("/api/seed", get(start::seed))
        .route("/api/jobs/{job}", get(start::progress))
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
        .layer(middleware::from_fn_with_state(port, guard::guard))
        .layer(middleware::map_response(reply::as_documented))
        .with_state(Arc::new(desk))
}

/// What the requests share.
struct Desk {
    shelf: Shelf,
    /// The adventure last read, since one view takes several requests.
    open: Mutex<Option<Arc<Open>>>,
    /// How far each long request has got, by a name that the page gave it.
    jobs: Mutex<BTreeMap<String, start::Progress>>,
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
