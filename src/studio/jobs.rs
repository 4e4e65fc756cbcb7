//! How far long requests have got.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use serde::{Deserialize, Serialize};

use super::{Desk, held};

#[derive(Clone, Serialize)]
pub struct Progress {
    doing: String,
    share: f64,
}

/// The page's name for a download, by which it asks how far that has got.
#[derive(Deserialize)]
pub struct Named {
    #[serde(default)]
    pub job: String,
}

/// It is forgotten when this is dropped.
pub struct Job<'a> {
    desk: &'a Desk,
    name: &'a str,
}

impl Desk {
    pub(super) fn job<'a>(&'a self, name: &'a str) -> Job<'a> {
        Job { desk: self, name }
    }
}

impl Job<'_> {
    pub fn report(&self, doing: impl Into<String>, share: f64) {
        let progress = Progress { doing: doing.into(), share };
        (self.desk.on_progress)(&progress);
        held(&self.desk.jobs).insert(self.name.to_owned(), progress);
    }

    pub fn drawn(&self, done: usize, count: usize) {
        self.report(format!("Drawn {done} of {count} maps"), done as f64 / count.max(1) as f64);
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        held(&self.desk.jobs).remove(self.name);
    }
}

pub async fn progress(State(desk): State<Arc<Desk>>, Path(job): Path<String>) -> Json<Option<Progress>> {
    Json(held(&desk.jobs).get(&job).cloned())
}
