//! Maps for virtual tabletops. `docs/tabletops.md` says what each format holds and why.

pub mod foundry;
mod picture;
pub mod stored;
pub mod uvtt;

use rayon::prelude::*;

pub use picture::Image;

use super::{Export, File};
use crate::book;
use crate::draw::Look;
use crate::draw::tabletop::{self, Tabletop};
use crate::error::Error;
use crate::model::{Adventure, MapId};

pub const USUAL_SQUARE_PX: u32 = 70;

/// One map's files. Foundry's pictures go in `folder`.
pub fn map_files(map: &Tabletop, to: Export, image: Image, folder: &str) -> Vec<File> {
    if to == Export::Foundry { foundry::scene(map, image, folder) } else { uvtt::with_roll20_copy(map, image) }
}

/// There are none for a map that has no squares.
pub fn adventure_map(adventure: &Adventure, id: &MapId, to: Export, look: Look) -> Result<Vec<File>, Error> {
    let Some((map, easel)) = tabletop::of_map(adventure, id) else { return Ok(Vec::new()) };
    let image = Image::compact(&map, look, &easel)?;
    Ok(map_files(&map, to, image, &foundry::folder_for(&adventure.story.title)))
}

pub fn adventure(adventure: &Adventure, to: Export, look: Look) -> Result<Vec<File>, Error> {
    let files = adventure.maps().into_par_iter().map(|id| adventure_map(adventure, &id, to, look));
    let files = files.collect::<Result<Vec<_>, Error>>()?;
    let journal = (to == Export::Foundry).then(|| foundry::journal("journal.json", &book::compose(adventure)));
    Ok(files.into_iter().flatten().chain(journal).collect())
}

/// Keeps files short and the same on every machine.
fn rounded(length: f64) -> f64 {
    (length * 1000.0).round() / 1000.0
}
