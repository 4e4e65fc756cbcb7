//! An adventure's books as PDFs.

mod booklet;
mod chapter;
mod counters;
mod covering;
mod drafts;
mod edition;
mod flow;
mod fonts;
mod frame;
mod furniture;
mod galley;
mod illustration;
mod look;
mod measure;
pub mod miniatures;
mod one_shot;
mod pages;
mod pictures;
mod press;
mod repeats;
mod sheet;
mod table;
mod text;
pub mod tiles;
mod vectors;

use super::{File, Format, Layout, Output, Paper};
use crate::book::{self, Book};
use crate::content::english::listed;
use crate::error::Error;
use crate::model::Adventure;
use edition::{Edition, Shop};
use fonts::Fonts;
use measure::EditionPurpose;
use sheet::PageSetup;

/// `whole` is the adventure's own book.
pub fn write(adventure: &Adventure, whole: &Book, output: &Output) -> Result<Vec<File>, Error> {
    let one_shot = output.is_one_shot(adventure)?.then(|| book::one_shot(adventure));
    let module = one_shot.as_ref().unwrap_or(whole);
    let fonts = Fonts::with(&output.fonts)?;
    let shop = Shop::new(adventure, output.look(), &fonts);
    let levels = Vec::from_iter(adventure.levels.iter().map(|level| level.number));
    let sheets =
        (output.layout == Layout::OnePage).then(|| one_page(shop, &levels, "one-page.pdf", output)).transpose()?;
    let file = |path: &str, book: &Book, purpose: EditionPurpose, is_folded: bool| {
        let bytes = Edition::new(shop, book, sheet(output.paper, is_folded), purpose)?.print(None, is_folded)?;
        Ok::<_, Error>(File { note: shop.fonts.own.warning(book.letters()), ..File::new(path, bytes) })
    };
    let booklet = output.booklet.then(|| file("booklet.pdf", module, EditionPurpose::Module, true)).transpose()?;
    if !output.formats.contains(&Format::Pdf) {
        return Ok(booklet.into_iter().chain(sheets).collect());
    }
    let main = || file("module.pdf", module, EditionPurpose::Module, false);
    let others = || {
        let players = file("players.pdf", &book::for_players(adventure), EditionPurpose::Players, false);
        let handouts = book::handouts(adventure, module.is_one_shot);
        (players, file("handouts.pdf", &handouts, EditionPurpose::Handouts, false))
    };
    let (main, (players, handouts)) = if shop.is_sparing { (main(), others()) } else { rayon::join(main, others) };
    Ok([main?, players?, handouts?].into_iter().chain(booklet).chain(sheets).collect())
}

/// Alone, for an adventure whose DM's book could not be printed.
#[cfg(test)]
pub fn players_pdf(adventure: &Adventure) -> Result<Vec<u8>, Error> {
    let fonts = Fonts::with(&[])?;
    let shop = Shop::new(adventure, Output::default().look(), &fonts);
    Edition::new(shop, &book::for_players(adventure), sheet(Paper::A4, false), EditionPurpose::Players)?
        .print(None, false)
}

/// One chapter, with the page numbers that it has in the whole book.
pub fn write_part(adventure: &Adventure, name: &str, output: &Output) -> Result<File, Error> {
    let fonts = Fonts::with(&output.fonts)?;
    let shop = Shop::new(adventure, output.look(), &fonts);
    let is_one_shot = output.is_one_shot(adventure)?;
    let one_shot = is_one_shot.then(|| book::one_shot(adventure));
    let book = one_shot.filter(|it| it.part(name).is_ok_and(|part| !part.is_spare()));
    let book = book.unwrap_or_else(|| book::compose(adventure));
    let part = book.part(name)?;
    let path = |ending: &str| format!("parts/{}{ending}.pdf", part.name.replace(':', "-"));
    if output.layout == Layout::OnePage {
        if output.booklet {
            return Err(Error::usage("a single sheet cannot be a booklet", "leave out --booklet or --layout"));
        }
        let number =
            part.level().ok_or_else(|| Error::usage("only a level can be set on one page", "use --part level:1"))?;
        return one_page(shop, &[number], &path("-one-page"), output);
    }
    let mut edition = Edition::new(shop, &book, sheet(output.paper, output.booklet), EditionPurpose::Module)?;
    edition.stands_alone = is_one_shot;
    let position = edition.chapters.iter().position(|chapter| chapter.name == part.name);
    let bytes = edition.print(position, output.booklet)?;
    let note = shop.fonts.own.warning(part.blocks.iter().flat_map(book::Block::letters));
    Ok(File { note, ..File::new(path(if output.booklet { "-booklet" } else { "" }), bytes) })
}

/// A booklet's pages are A5, or half of a Letter sheet.
fn sheet(paper: Paper, is_folded: bool) -> PageSetup {
    let (width, height) = paper.size_mm();
    PageSetup::of(match paper {
        Paper::Letter if is_folded => (height / 2.0, width),
        _ if is_folded => (148.5, 210.0),
        _ => (width, height),
    })
}

/// A sheet for each of these levels that is small enough.
fn one_page(shop: Shop, numbers: &[u32], path: &str, output: &Output) -> Result<File, Error> {
    let levels = numbers.iter().filter_map(|&number| shop.adventure.level(number));
    let (small, large): (Vec<_>, Vec<_>) = levels.partition(|level| Layout::fits_a_sheet(level));
    let large = large.iter().map(|level| format!("level {} has {}", level.number, level.rooms().count()));
    let large: Vec<String> = large.collect();
    let too_large = format!("a sheet holds up to {} rooms, and {}", Layout::MOST_ROOMS_ON_A_SHEET, listed(&large));
    if small.is_empty() {
        return Err(Error::usage(too_large, "make an adventure with --preset evening or --rooms 15"));
    }
    let paper = if output.paper == Paper::A5 { Paper::A4 } else { output.paper };
    let book = book::sheets(shop.adventure, &small);
    let edition = Edition::new(shop, &book, PageSetup::of(paper.size_mm()).crowded(), EditionPurpose::Sheets)?;
    let overrun = edition.chapters.iter().filter(|chapter| chapter.pages.len() > 1);
    let notes = overrun.map(|chapter| format!("{} takes both sides of its sheet", chapter.name));
    let notes =
        notes.chain((paper != output.paper).then(|| "--paper a5 is too small for it, so it is on A4".to_owned()));
    let notes: Vec<String> =
        notes.chain((!large.is_empty()).then_some(too_large)).chain(shop.fonts.own.warning(book.letters())).collect();
    Ok(File { note: (!notes.is_empty()).then(|| notes.join("; ")), ..File::new(path, edition.print(None, false)?) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_book_that_is_set_a_few_pages_at_a_time_is_the_same_book() {
        let adventure = crate::generate::tests::adventure("sparing", |options| {
            (options.levels, options.scope) = (Some(1), crate::Scope::Dungeon);
        });
        let (book, fonts) = (book::compose(&adventure), Fonts::with(&[]).unwrap());
        let [whole, in_turn] = [false, true].map(|is_sparing| {
            let shop = Shop { is_sparing, ..Shop::new(&adventure, Output::default().look(), &fonts) };
            let edition = Edition::new(shop, &book, sheet(Paper::A4, false), EditionPurpose::Module).unwrap();
            edition.print(None, false).unwrap()
        });
        assert!(whole == in_turn);
    }
}
