//! An adventure's books as PDFs.

mod booklet;
mod chapter;
mod edition;
mod flow;
mod fonts;
mod frame;
mod furniture;
mod galley;
mod look;
mod pages;
mod pictures;
mod press;
mod sheet;
mod table;
mod text;
pub mod tiles;
mod vectors;

use super::{File, Layout, Output, Paper};
use crate::book::{self, Book};
use crate::content::english::listed;
use crate::error::Error;
use crate::model::Adventure;
use edition::{Edition, Purpose, Shop};
use fonts::Fonts;
use sheet::Sheet;

const MOST_ROOMS_ON_A_SHEET: usize = 15;

/// `module` is the adventure's own book.
pub fn write(adventure: &Adventure, module: &Book, output: &Output) -> Result<Vec<File>, Error> {
    let shop = Shop { adventure, style: output.style, fonts: &Fonts::with(&output.fonts)? };
    let levels = Vec::from_iter(adventure.levels.iter().map(|level| level.number));
    let sheets =
        (output.layout == Layout::OnePage).then(|| one_page(shop, &levels, "one-page.pdf", output)).transpose()?;
    let file = |path: &str, book: &Book, purpose: Purpose, is_folded: bool| {
        let bytes = Edition::new(shop, book, sheet(output.paper, is_folded), purpose)?.print(None, is_folded)?;
        Ok::<_, Error>(File { note: shop.fonts.own.warning(book.letters()), ..File::new(path, bytes) })
    };
    let (main, (players, handouts)) = rayon::join(
        || file("module.pdf", module, Purpose::Module, false),
        || {
            let players = file("players.pdf", &book::for_players(adventure), Purpose::Players, false);
            (players, file("handouts.pdf", &book::handouts(adventure), Purpose::Handouts, false))
        },
    );
    let booklet = output.booklet.then(|| file("booklet.pdf", module, Purpose::Module, true)).transpose()?;
    Ok([main?, players?, handouts?].into_iter().chain(booklet).chain(sheets).collect())
}

/// Alone, for an adventure whose DM's book could not be printed.
#[cfg(test)]
pub fn players_pdf(adventure: &Adventure) -> Result<Vec<u8>, Error> {
    let shop = Shop { adventure, style: Default::default(), fonts: &Fonts::with(&[])? };
    Edition::new(shop, &book::for_players(adventure), sheet(Paper::A4, false), Purpose::Players)?.print(None, false)
}

/// One chapter, with the page numbers that it has in the whole book.
pub fn write_part(adventure: &Adventure, name: &str, output: &Output) -> Result<File, Error> {
    let shop = Shop { adventure, style: output.style, fonts: &Fonts::with(&output.fonts)? };
    let book = book::compose(adventure);
    let part = book.part(name)?;
    let path = |ending: &str| format!("parts/{}{ending}.pdf", part.name.replace(':', "-"));
    if output.layout == Layout::OnePage {
        let number =
            part.level().ok_or_else(|| Error::usage("only a level can be set on one page", "use --part level:1"))?;
        return one_page(shop, &[number], &path("-one-page"), output);
    }
    let edition = Edition::new(shop, &book, sheet(output.paper, output.booklet), Purpose::Module)?;
    let position = edition.chapters.iter().position(|chapter| chapter.name == part.name);
    let bytes = edition.print(position, output.booklet)?;
    let note = shop.fonts.own.warning(part.blocks.iter().flat_map(book::Block::letters));
    Ok(File { note, ..File::new(path(if output.booklet { "-booklet" } else { "" }), bytes) })
}

/// A booklet's pages are A5, or half of a Letter sheet.
fn sheet(paper: Paper, is_folded: bool) -> Sheet {
    let (width, height) = paper.size_mm();
    Sheet::of(match paper {
        Paper::Letter if is_folded => (height / 2.0, width),
        _ if is_folded => (148.5, 210.0),
        _ => (width, height),
    })
}

/// A sheet for each of these levels that is small enough.
fn one_page(shop: Shop, numbers: &[u32], path: &str, output: &Output) -> Result<File, Error> {
    let levels = numbers.iter().filter_map(|&number| shop.adventure.level(number));
    let (small, large): (Vec<_>, Vec<_>) = levels.partition(|level| level.rooms().count() <= MOST_ROOMS_ON_A_SHEET);
    let large = large.iter().map(|level| format!("level {} has {}", level.number, level.rooms().count()));
    let large: Vec<String> = large.collect();
    let too_large = format!("a sheet holds up to {MOST_ROOMS_ON_A_SHEET} rooms, and {}", listed(&large));
    if small.is_empty() {
        return Err(Error::usage(too_large, "make an adventure with --preset evening or --rooms 15"));
    }
    let paper = if output.paper == Paper::A5 { Paper::A4 } else { output.paper };
    let book = book::sheets(shop.adventure, &small);
    let edition = Edition::new(shop, &book, Sheet::of(paper.size_mm()).crowded(), Purpose::Sheets)?;
    let overrun = edition.chapters.iter().filter(|chapter| chapter.pages.len() > 1);
    let notes = overrun.map(|chapter| format!("{} takes both sides of its sheet", chapter.name));
    let notes: Vec<String> =
        notes.chain((!large.is_empty()).then_some(too_large)).chain(shop.fonts.own.warning(book.letters())).collect();
    Ok(File { note: (!notes.is_empty()).then(|| notes.join("; ")), ..File::new(path, edition.print(None, false)?) })
}
