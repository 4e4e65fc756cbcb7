//! The studio on a port of this computer.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;

use axum::routing::get;
use axum::{Router, middleware};

use super::{Desk, guard, page, reply, routes};
use crate::error::{Error, ErrorKind};
use crate::folder::shelf::Shelf;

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
        let site = site(Desk::new(self.shelf, |_| {}), port);
        let serve = async {
            self.listener.set_nonblocking(true)?;
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, site).await
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.and_then(|runtime| runtime.block_on(serve)).map_err(|cause| cannot_listen(port, &cause))
    }
}

fn cannot_listen(port: u16, cause: &std::io::Error) -> Error {
    let hint = "the studio may be running already; --port 0 picks a free port";
    Error::new(ErrorKind::Conflict, format!("cannot listen on port {port}: {cause}"), hint)
}

fn site(desk: Desk, port: u16) -> Router {
    routes(desk)
        .route("/", get(page::index))
        .route("/screen", get(page::screen))
        .route("/assets/{file}", get(page::asset))
        .layer(middleware::from_fn_with_state(port, guard::guard))
        .layer(middleware::map_response(reply::as_documented))
}
