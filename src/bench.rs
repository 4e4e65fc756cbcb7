//! Single stages, for `benches/` to time. Nothing here is promised.

use crate::draw::{self, Audience, Scene, Style};
use crate::{Adventure, Error, export, generate};

/// Lays out and stocks the first level anew.
pub fn new_level(adventure: &mut Adventure, seed: &str) -> Result<(), Error> {
    generate::replace_first_level(&mut adventure.0, seed)
}

/// Makes the wilderness anew: land, settlements, keyed sites and tables, but no streets and no sites' maps.
pub fn new_region(adventure: &mut Adventure, seed: &str) -> Result<(), Error> {
    generate::replace_region(&mut adventure.0, seed)
}

/// The first level's map, with at least as many pixels as a square of this side.
pub fn png(Adventure(adventure): &Adventure, side: u32) -> Result<Vec<u8>, Error> {
    let scene = draw::level::map(adventure, &adventure.levels[0], Audience::Dm, Style::Ink.into(), &Default::default());
    let cell_px = (f64::from(side) / scene.view.area().sqrt()).ceil() as u32;
    export::png::write(&Scene { cell_px, ..scene })
}
