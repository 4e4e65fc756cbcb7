//! The files of an adventure's folder.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rayon::prelude::*;

use super::{
    ADVENTURE_FILE, File, Format, Layout, MapFigure, Output, bulk, check_look, html, map_path, markdown, png,
    refuse_missing_pdf, svg,
};
use crate::book::{self, Book};
use crate::check;
use crate::draw::{self, Audience, OwnFonts, Scene};
use crate::error::Error;
use crate::model::{Adventure, Level, MapId};

/// Of a vast adventure. A worker that waits takes up another map, so with no limit most could be in memory together.
const SMALL_MAPS_AT_ONCE: usize = 4;

/// What the folder has already.
#[derive(Default)]
pub struct Beside {
    /// The Markdown may show the maps of these.
    pub formats: BTreeSet<Format>,
    /// The maps whose files need not be made again, with their figures if they are at hand.
    pub maps: BTreeMap<MapId, Option<MapFigure>>,
}

/// What the files were made from.
#[derive(Default)]
pub struct Rendered {
    /// Without their pictures, once those are in the web page.
    pub figures: BTreeMap<MapId, MapFigure>,
    pub book: Book,
}

/// Given each file when it is ready, on any thread.
type Take<'a> = &'a (dyn Fn(File) -> Result<(), Error> + Sync);

/// A map as it is drawn for one audience.
struct DrawnMap {
    audience: Audience,
    scene: Scene,
    svg: Option<String>,
}

impl Layout {
    pub(crate) const MOST_ROOMS_ON_A_SHEET: usize = 15;

    pub(crate) fn fits_a_sheet(level: &Level) -> bool {
        level.rooms().count() <= Self::MOST_ROOMS_ON_A_SHEET
    }
}

pub fn stored(adventure: &Adventure) -> Result<File, Error> {
    let json = serde_json::to_string(adventure).map_err(|cause| Error::generation(cause.to_string()))?;
    Ok(File::new(ADVENTURE_FILE, json + "\n"))
}

/// The adventure, its books and then its maps.
pub fn render(adventure: &Adventure, output: &Output) -> Result<Vec<File>, Error> {
    let files = Mutex::new(vec![stored(adventure)?]);
    render_each(adventure, output, Beside::default(), &|file| {
        files.lock().unwrap_or_else(PoisonError::into_inner).push(file);
        Ok(())
    })?;
    let mut files = files.into_inner().unwrap_or_else(PoisonError::into_inner);
    let place = |path: &String| (path.starts_with("maps/").then(|| path.clone()), Format::of_path(path));
    files.sort_by_cached_key(|file| place(&file.path));
    Ok(files)
}

/// Refuses what could not be rendered, without rendering it.
pub fn refuse_unfit(adventure: &Adventure, output: &Output) -> Result<(), Error> {
    refuse_missing_pdf(output.has_pdf())?;
    check_look(adventure, output.look())?;
    check::printable(adventure)
}

/// All but the adventure's own file.
pub fn render_each(adventure: &Adventure, output: &Output, beside: Beside, take: Take) -> Result<Rendered, Error> {
    refuse_unfit(adventure, output)?;
    let maps = Vec::from_iter(adventure.maps().into_iter().map(|map| (beside.maps.contains_key(&map), map)));
    let figures = Mutex::new(beside.maps.into_iter().filter_map(|(map, figure)| Some((map, figure?))).collect());
    let fonts = &OwnFonts::read(&output.fonts)?;
    let run = Run { adventure, output, fonts, take, book: OnceLock::new(), figures, awaited: (maps.len() + 1).into() };
    if bulk::is_vast(adventure) {
        let (large, small): (Vec<_>, Vec<_>) = maps.into_iter().partition(|(_, map)| bulk::can_be_vast(map));
        large.chunks(1).chain(small.chunks(SMALL_MAPS_AT_ONCE)).try_for_each(|maps| run.maps(maps))?;
        run.books(&beside.formats)?;
    } else {
        let (books, maps) = rayon::join(|| run.books(&beside.formats), || run.maps(&maps));
        books.and(maps)?;
    }
    let figures = std::mem::take(&mut *run.figures());
    Ok(Rendered { figures, book: run.book.into_inner().unwrap_or_default() })
}

/// What the threads that make one adventure's files have in common.
struct Run<'a> {
    adventure: &'a Adventure,
    output: &'a Output,
    fonts: &'a OwnFonts,
    take: Take<'a>,
    book: OnceLock<Book>,
    figures: Mutex<BTreeMap<MapId, MapFigure>>,
    /// How many of the book and the maps the web page still waits for.
    awaited: AtomicUsize,
}

impl Run<'_> {
    fn has(&self, format: Format) -> bool {
        self.output.formats.contains(&format)
    }

    fn figures(&self) -> MutexGuard<'_, BTreeMap<MapId, MapFigure>> {
        self.figures.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The last to arrive makes the web page.
    fn arrive(&self) -> Result<(), Error> {
        let is_last = self.awaited.fetch_sub(1, Ordering::AcqRel) == 1;
        let book = self.book.get().filter(|_| is_last && self.has(Format::Html));
        let page = |book| {
            let mut figures = self.figures();
            let note = self.fonts.warning_for_map(&String::from_iter(figures.values().map(|it| it.letters.as_str())));
            let page = html::write(book, &figures);
            figures.values_mut().for_each(|figure| figure.svg = String::new());
            File { note, ..File::new("module.html", page) }
        };
        book.map(page).map_or(Ok(()), self.take)
    }

    fn books(&self, beside: &BTreeSet<Format>) -> Result<(), Error> {
        let book = self.book.get_or_init(|| book::compose(self.adventure));
        let is_there = |format| self.has(format) || beside.contains(&format);
        let maps = [(Format::Png, "png"), (Format::Svg, "svg")].into_iter().find(|(format, _)| is_there(*format));
        if self.has(Format::Markdown) {
            (self.take)(File::new("module.md", markdown::write(book, maps.map(|(_, ending)| ending))))?;
        }
        self.arrive()?;
        pdfs(self.adventure, book, self.output)?.into_iter().try_for_each(self.take)
    }

    /// Each map comes with whether its files are kept.
    fn maps(&self, maps: &[(bool, MapId)]) -> Result<(), Error> {
        // One to a task, since a few may be all the work.
        maps.par_iter().with_max_len(1).try_for_each(|(is_kept, map)| self.map(map, *is_kept))
    }

    fn map(&self, map: &MapId, is_kept: bool) -> Result<(), Error> {
        let lacks_figure = self.has(Format::Html) && !self.figures().contains_key(map);
        let [svg, png] = [Format::Svg, Format::Png].map(|format| self.has(format) && !is_kept);
        let (adventure, look) = (self.adventure, self.output.look());
        let [dms, players] = match svg || png {
            true => draw::both(adventure, map, look, self.fonts),
            false => [lacks_figure.then(|| draw::map(adventure, map, Audience::Dm, look, self.fonts)).flatten(), None],
        };
        let sheet = |audience: Audience, scene: Scene, lacks_figure: bool| {
            let figure = lacks_figure.then(|| MapFigure::of(self.adventure, map, &scene));
            let svg = svg.then(|| figure.as_ref().map_or_else(|| svg::write(&scene), |it| it.svg.clone()));
            figure.into_iter().for_each(|figure| _ = self.figures().insert(map.clone(), figure));
            Some(DrawnMap { audience, scene, svg })
        };
        let (dms, players) =
            rayon::join(|| sheet(Audience::Dm, dms?, lacks_figure), || sheet(Audience::Players, players?, false));
        let files = || map_files(map, dms.into_iter().chain(players).collect(), png, self.fonts);
        let (arrived, taken) = rayon::join(|| self.arrive(), || files()?.into_par_iter().try_for_each(self.take));
        arrived.and(taken)
    }
}

fn map_files(map: &MapId, sheets: Vec<DrawnMap>, has_png: bool, fonts: &OwnFonts) -> Result<Vec<File>, Error> {
    let mut pngs = match &sheets[..] {
        [dms, players] if has_png => png::write_both(&dms.scene, &players.scene)?.into(),
        [only] if has_png => vec![png::write(&only.scene)?],
        _ => Vec::new(),
    }
    .into_iter();
    let mut files = Vec::new();
    for DrawnMap { audience, svg, scene } in sheets {
        let note = fonts.warning_for_map(&scene.letters());
        let file =
            |ending, bytes: Vec<u8>| File { note: note.clone(), ..File::new(map_path(map, audience, ending), bytes) };
        files.extend(svg.map(|svg| file("svg", svg.into())));
        files.extend(pngs.next().map(|png| file("png", png)));
    }
    Ok(files)
}

/// The books alone, for paper.
pub fn render_pdfs(adventure: &Adventure, output: &Output) -> Result<Vec<File>, Error> {
    refuse_missing_pdf(true)?;
    check::printable(adventure)?;
    pdfs(adventure, &book::compose(adventure), output)
}

#[cfg(feature = "pdf")]
fn pdfs(adventure: &Adventure, book: &Book, output: &Output) -> Result<Vec<File>, Error> {
    if output.has_pdf() { super::pdf::write(adventure, book, output) } else { Ok(Vec::new()) }
}

#[cfg(not(feature = "pdf"))]
fn pdfs(_: &Adventure, _: &Book, output: &Output) -> Result<Vec<File>, Error> {
    refuse_missing_pdf(output.has_pdf()).map(|()| Vec::new())
}
