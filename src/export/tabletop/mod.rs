//! Maps for virtual tabletops. `docs/tabletops.md` says what each format holds and why.

pub mod foundry;
pub mod stored;
pub mod uvtt;

use rayon::prelude::*;

use super::{Export, File, png};
use crate::book;
use crate::draw::tabletop::{self, Tabletop};
use crate::draw::{Scene, Style};
use crate::error::Error;
use crate::model::Adventure;

pub const USUAL_SQUARE_PX: u32 = 70;
const LONGEST_SIDE_PX: u32 = 8192;
const LARGEST_BYTES: usize = 10_000_000;

/// A tabletop's picture as a PNG that any of them will take.
pub struct Image {
    pub png: Vec<u8>,
    pub square_px: u32,
    /// Says so, if its squares are smaller than was asked.
    note: Option<String>,
}

impl Image {
    /// `drawn` is the picture at the size wanted, if it has been made already.
    pub fn of(map: &Tabletop, wanted_px: u32, drawn: Option<Vec<u8>>) -> Result<Self, Error> {
        let squares_to_a_cell = (f64::from(map.columns) / map.picture.view.width()).round() as u32;
        let draw = |square_px: u32| {
            let Scene { title, layers, .. } = &map.picture;
            png::write(&Scene {
                title: title.clone(),
                layers: layers.clone(),
                cell_px: square_px * squares_to_a_cell,
                ..map.picture
            })
        };
        let mut square_px = wanted_px.min(LONGEST_SIDE_PX / map.columns.max(map.rows));
        let mut png = drawn.filter(|_| square_px == wanted_px).map_or_else(|| draw(square_px), Ok)?;
        while png.len() > LARGEST_BYTES {
            // A drawing's size falls more slowly than its area.
            let share = LARGEST_BYTES as f64 / png.len() as f64;
            square_px = (f64::from(square_px) * share.sqrt() * share.sqrt().sqrt() * 0.98) as u32;
            png = draw(square_px)?;
        }
        let note = (square_px < wanted_px).then(|| {
            format!("its squares are {square_px} px instead of {wanted_px}, to stay within {LONGEST_SIDE_PX} px a side and 10 MB")
        });
        Ok(Self { png, square_px, note })
    }
}

/// One map's files. Foundry's pictures go in `folder`.
pub fn map_files(map: &Tabletop, to: Export, square_px: u32, folder: &str) -> Result<Vec<File>, Error> {
    let image = Image::of(map, square_px, None)?;
    Ok(if to == Export::Foundry { foundry::scene(map, image, folder) } else { uvtt::with_roll20_copy(map, image) })
}

pub fn adventure(adventure: &Adventure, to: Export, style: Style) -> Result<Vec<File>, Error> {
    let folder = foundry::folder_for(&adventure.story.title);
    let maps = adventure.maps().into_par_iter().filter_map(|id| tabletop::of_map(adventure, &id, style));
    let files = maps.map(|map| map_files(&map, to, USUAL_SQUARE_PX, &folder)).collect::<Result<Vec<_>, Error>>()?;
    let journal = (to == Export::Foundry).then(|| foundry::journal("journal.json", &book::compose(adventure)));
    Ok(files.into_iter().flatten().chain(journal).collect())
}

/// Keeps files short and the same on every machine.
fn rounded(length: f64) -> f64 {
    (length * 1000.0).round() / 1000.0
}
