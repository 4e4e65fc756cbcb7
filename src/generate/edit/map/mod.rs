//! Changes to a level's map. Every other room keeps its number and its contents.

mod digging;
mod doors;
mod filling;
mod ground;
mod places;
mod routes;

pub use digging::{annex, dig, join};
pub use doors::{move_door, set_door};
pub use filling::fill;

use super::Done;
use crate::error::Error;
use crate::generate::prose::Writer;
use crate::generate::stock::{Joiner, Surroundings};
use crate::generate::theme_of;
use crate::model::{Adventure, AreaId, Handle, Level};

/// `place` is a level's among the adventure's, here and in the modules below.
fn done(place: usize, said: Vec<String>) -> Done {
    Done::of(Handle::Level(place as u32 + 1), said)
}

fn label(level: &Level, id: AreaId) -> String {
    level.area(id).map(|area| level.label(area)).unwrap_or_default()
}

fn joiner<'a, 'c>(
    adventure: &'a mut Adventure,
    place: usize,
    writer: &'a mut Writer<'c>,
) -> Result<Joiner<'a, 'c>, Error> {
    let Adventure { settings, story, brief, levels, locked, .. } = adventure;
    let theme = theme_of(writer.content, brief, place as u32 + 1)?;
    Ok(Joiner::new(&mut levels[place], Surroundings { settings, story, brief }, theme, locked, writer))
}
