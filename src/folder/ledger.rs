//! What a folder remembers: how it was last printed, and which of its files are the tool's own.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::RECORDS;
use super::placing::is_part;
use super::register::Prints;
use super::storage::{Storage, Store};
use crate::draw::Style;
use crate::error::Error;
use crate::export::{Format, MapFigure, Output};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    pub output: Option<Output>,
    /// See [`super::link`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// The fingerprint of each file as it was written.
    pub files: Prints,
    /// Those of the chapters that were printed alone.
    #[serde(skip_serializing_if = "Prints::is_empty")]
    pub parts: Prints,
    /// That of the notes which each of those was printed with.
    #[serde(skip_serializing_if = "Prints::is_empty")]
    pub notes_in_parts: Prints,
    /// The style of all the maps, unless they differ.
    pub drawn_in: Option<Style>,
    /// What else they were all drawn with: see [`pens`].
    pub drawn_with: String,
    /// By the stem of each map, so that the web page can be made without drawing it again.
    pub figures: BTreeMap<String, MapFigure>,
}

/// The fonts, the hour, the season and the grid, and an edition that rises when an older version's maps must not be kept.
pub fn pens(output: &Output) -> String {
    format!("3 {:?}", (&output.fonts, output.time, output.season, output.grid))
}

impl Ledger {
    pub fn path() -> String {
        format!("{RECORDS}/folder.json")
    }

    /// A missing or unreadable ledger is an empty one: then no file counts as the tool's own, and none is lost.
    pub fn read(folder: &Path) -> Self {
        let bytes = Store::read(&folder.join(Self::path())).unwrap_or_default();
        let mut ledger: Self = serde_json::from_slice(&bytes).unwrap_or_default();
        ledger.files.retain(|path, _| Format::of_path(path).is_some());
        ledger.parts.retain(|path, _| is_part(path));
        ledger
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let unwritable = |why| Error::usage(format!("cannot remember a font's path: {why}"), "rename the font's file");
        serde_json::to_vec(self).map_err(unwritable)
    }
}
