//! A map that the DM made elsewhere: read into a sketch, tidied, and then laid out as a level.

mod donjon;
mod fit;
mod landings;
mod level;
mod roles;
mod sketch;
mod stack;
mod tidy;
mod watabou;

pub use fit::{fit_works, suited_themes};
pub use stack::OwnLevels;

use std::fmt;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::content::english::{counted, listed};
use crate::content::pack::decoded;
use crate::error::{Error, ErrorKind};
use crate::geometry::Bounds;
use sketch::{Leads, Sketch};

const FORMATS: &str = "give the JSON of Watabou's One Page Dungeon, or donjon's JSON or TSV, as it was downloaded";

/// A level's map from another program: Watabou's One Page Dungeon JSON, or donjon's JSON or TSV.
#[derive(Clone, Debug)]
pub struct OwnMap {
    name: String,
    sketch: Sketch,
    remarks: Vec<String>,
}

impl OwnMap {
    /// In bytes, the largest file that is read.
    pub const LARGEST: usize = 8 << 20;

    /// Reads a file's contents, which alone tell its format. `name` is for messages and the book.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let name = sketch::one_line(name);
        let refusal = |why: String| Error::new(ErrorKind::Usage, format!("cannot use the map {name}: {why}"), FORMATS);
        let mut sketch = read(bytes).map_err(refusal)?;
        let remarks = tidy::tidy(&mut sketch).map_err(refusal)?;
        Ok(Self { remarks: remarks.into_iter().map(|remark| format!("{name}: {remark}")).collect(), name, sketch })
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What had to be changed to make it playable, a sentence each.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    pub(crate) fn rooms(&self) -> u32 {
        self.sketch.rooms().len() as u32
    }
}

/// Its name and what was found in it.
impl fmt::Display for OwnMap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sketch = &self.sketch;
        let floor = sketch.areas().concat();
        let (squares, bounds) = (floor.len(), Bounds::of(floor));
        let stairs = sketch.flights.iter().filter(|flight| flight.leads != Leads::On).count();
        let counts = [
            (self.rooms() as usize, "room"),
            (sketch.doors.len(), "door"),
            (stairs, "stair"),
            (sketch.notes.len(), "note"),
        ];
        let found = listed(&counts.map(|(count, noun)| counted(count, noun)));
        write!(f, "{}: {found}, on {squares} of {} × {} squares", self.name, bounds.width(), bounds.height())
    }
}

fn read(bytes: &[u8]) -> Result<Sketch, String> {
    if bytes.len() > OwnMap::LARGEST {
        return Err(format!("it is larger than {} MB", OwnMap::LARGEST >> 20));
    }
    let text = decoded(bytes);
    if text.contains('\0') {
        return Err("it is not text, and a picture of a map cannot be read".to_owned());
    }
    if !text.trim_start().starts_with(['{', '[']) {
        return donjon::from_table(&text);
    }
    let json: Value = serde_json::from_str(&text).map_err(|cause| format!("its JSON is damaged: {cause}"))?;
    match (json.get("rects"), json.get("cells")) {
        (Some(_), _) => watabou::read(&json),
        (_, Some(_)) => donjon::from_json(&json),
        _ => Err("it has neither Watabou's `rects` nor donjon's `cells`".to_owned()),
    }
}

/// The error names the field.
fn fields_of<T: DeserializeOwned>(json: &Value) -> Result<T, String> {
    serde_path_to_error::deserialize(json)
        .map_err(|cause| sketch::one_line(&cause.to_string()).chars().take(200).collect())
}
