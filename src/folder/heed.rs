//! Says so when an option is obeyed in a way that its user would not see.

use crate::error::Error;
use crate::export::{Format, Layout, Output};
use crate::model::Adventure;

/// A warning for each option that differs from what the folder `had`, and that none of the files asked for shows.
pub fn only_remembered(output: &Output, had: &Output) -> Result<Vec<String>, Error> {
    if let Some(font) = output.fonts.iter().find(|font| !font.is_file()) {
        let message = format!("cannot use the font {}: there is no such file", font.display());
        return Err(Error::usage(message, "give a .ttf, .otf or .ttc file"));
    }
    let has_book = output.formats.contains(&Format::Pdf) || output.booklet;
    let has_pdf = has_book || output.layout != Layout::Book;
    let has_maps = has_pdf || [Format::Svg, Format::Png, Format::Html].iter().any(|it| output.formats.contains(it));
    let idle = [
        (output.paper != had.paper && !has_pdf, "--paper", "PDF"),
        (output.book != had.book && !has_book, "--book", "PDF of the book"),
        (output.style != had.style && !has_maps, "--style", "map"),
        (output.time != had.time && !has_maps, "--time", "map"),
        (output.season != had.season && !has_maps, "--season", "map"),
        (output.grid != had.grid && !has_maps, if output.grid { "--grid" } else { "--no-grid" }, "map"),
        (output.fonts != had.fonts && !has_maps, "--font", "PDF or map"),
    ];
    let warning = |(_, option, what)| format!("{option}: --only leaves out every {what}, so it is only remembered");
    Ok(idle.into_iter().filter(|(is_idle, ..)| *is_idle).map(warning).collect())
}

/// Of a new adventure's levels that could not be as small as was asked.
pub fn too_few_rooms(adventure: &Adventure) -> impl Iterator<Item = String> {
    let most = adventure.settings.rooms[1] as usize;
    let counts =
        adventure.levels.iter().filter(|level| level.own.is_none()).map(|level| (level.number, level.rooms().count()));
    counts.filter(move |(_, rooms)| *rooms > most && adventure.rerolls.is_empty()).map(move |(number, rooms)| {
        format!("--rooms: level {number} has {rooms} rooms instead of {most}, to hold its stairs and the story")
    })
}
