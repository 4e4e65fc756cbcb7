//! Takes a save's files as they are made, so that the disk works while the rest are drawn, and few wait in memory.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::aside::{Aside, FileAside};
use super::fingerprint;
use crate::error::Error;
use crate::export::File;

pub struct Intake {
    aside: Aside,
    /// The fingerprint of each file as it was last written.
    known: BTreeMap<String, String>,
    made: Mutex<Vec<Made>>,
}

pub struct Made {
    pub path: String,
    pub print: String,
    pub note: Option<String>,
    pub body: Body,
}

pub enum Body {
    Drafted(FileAside),
    /// The folder most likely has these bytes already.
    Held(Vec<u8>),
}

impl Intake {
    pub fn new(aside: Aside, known: BTreeMap<String, String>) -> Self {
        Self { aside, known, made: Mutex::default() }
    }

    pub fn take(&self, File { path, bytes, note }: File) -> Result<(), Error> {
        let print = fingerprint(&bytes);
        let body = match self.known.get(&path) {
            Some(known) if *known == print => Body::Held(bytes),
            known => Body::Drafted(self.aside.write(&path, &bytes, known.is_some())?),
        };
        self.made.lock().unwrap_or_else(PoisonError::into_inner).push(Made { path, print, note, body });
        Ok(())
    }

    /// In the order of their paths.
    pub fn into_files(self) -> Vec<Made> {
        let mut made = self.made.into_inner().unwrap_or_else(PoisonError::into_inner);
        made.sort_by(|a, b| a.path.cmp(&b.path));
        made
    }
}
