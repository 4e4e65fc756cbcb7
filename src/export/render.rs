//! The files of an adventure's folder.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::{ADVENTURE_FILE, Figure, File, Format, Output, html, map_path, markdown, png, refuse_missing_pdf, svg};
use crate::book::{self, Book};
use crate::check;
use crate::draw::{self, Audience, Scene};
use crate::error::Error;
use crate::model::{Adventure, MapId};

/// What the folder has already.
#[derive(Default)]
pub struct Beside {
    /// The Markdown may show the maps of these.
    pub formats: BTreeSet<Format>,
    /// The maps whose files need not be made again, with their figures if they are at hand.
    pub maps: BTreeMap<MapId, Option<Figure>>,
}

pub struct Rendered {
    /// `adventure.json` is first.
    pub files: Vec<File>,
    pub figures: Figures,
    pub book: Book,
}

type Figures = BTreeMap<MapId, Figure>;

/// A map as it is drawn for one audience.
struct Sheet {
    audience: Audience,
    scene: Scene,
    figure: Option<Figure>,
    svg: Option<String>,
}

pub fn stored(adventure: &Adventure) -> Result<File, Error> {
    let json = serde_json::to_string(adventure).map_err(|cause| Error::generation(cause.to_string()))?;
    Ok(File::new(ADVENTURE_FILE, json + "\n"))
}

pub fn render(adventure: &Adventure, output: &Output, beside: Beside) -> Result<Rendered, Error> {
    refuse_missing_pdf(output.has_pdf())?;
    check::printable(adventure)?;
    let has = |format| output.formats.contains(&format);
    let books = || {
        let book = book::compose(adventure);
        let mut files = vec![stored(adventure)?];
        let is_there = |format| has(format) || beside.formats.contains(&format);
        let maps = [(Format::Png, "png"), (Format::Svg, "svg")].into_iter().find(|(format, _)| is_there(*format));
        let maps = maps.map(|(_, ending)| ending);
        files.extend(has(Format::Markdown).then(|| File::new("module.md", markdown::write(&book, maps))));
        files.extend(pdfs(adventure, &book, output)?);
        Ok::<_, Error>((book, files))
    };
    let (books, maps) = rayon::join(books, || maps(adventure, output, beside.maps));
    let ((book, mut files), (mut maps, figures)) = (books?, maps?);
    files.extend(has(Format::Html).then(|| File::new("module.html", html::write(&book, &figures))));
    files.append(&mut maps);
    Ok(Rendered { files, figures, book })
}

/// The books alone, for paper.
pub fn render_pdfs(adventure: &Adventure, output: &Output) -> Result<Vec<File>, Error> {
    refuse_missing_pdf(true)?;
    check::printable(adventure)?;
    pdfs(adventure, &book::compose(adventure), &Output { formats: [Format::Pdf].into(), ..output.clone() })
}

#[cfg(feature = "pdf")]
fn pdfs(adventure: &Adventure, book: &Book, output: &Output) -> Result<Vec<File>, Error> {
    if output.has_pdf() { super::pdf::write(adventure, book, output) } else { Ok(Vec::new()) }
}

#[cfg(not(feature = "pdf"))]
fn pdfs(_: &Adventure, _: &Book, output: &Output) -> Result<Vec<File>, Error> {
    refuse_missing_pdf(output.has_pdf()).map(|()| Vec::new())
}

fn maps(
    adventure: &Adventure,
    output: &Output,
    kept: BTreeMap<MapId, Option<Figure>>,
) -> Result<(Vec<File>, Figures), Error> {
    let [svg, png, html] = [Format::Svg, Format::Png, Format::Html].map(|format| output.formats.contains(&format));
    let sheets = |map: MapId| {
        let [svg, png] = [svg, png].map(|is_wanted| is_wanted && !kept.contains_key(&map));
        let lacks_figure = html && kept.get(&map).is_none_or(Option::is_none);
        let sheet = |audience: Audience, lacks_figure: bool| {
            let scene = (lacks_figure || svg || png).then(|| draw::map(adventure, &map, audience, output.style))??;
            let figure = lacks_figure.then(|| Figure::of(adventure, &map, &scene));
            let svg = svg.then(|| figure.as_ref().map_or_else(|| svg::write(&scene), |it| it.svg.clone()));
            Some(Sheet { audience, scene, figure, svg })
        };
        let (dms, players) = rayon::join(|| sheet(Audience::Dm, lacks_figure), || sheet(Audience::Players, false));
        let mut pngs = match (&dms, &players) {
            (Some(dms), Some(players)) if png => png::write_both(&dms.scene, &players.scene)?.into(),
            (Some(only), None) if png => vec![png::write(&only.scene)?],
            _ => Vec::new(),
        }
        .into_iter();
        let (mut files, mut figures) = (Vec::new(), Vec::new());
        for Sheet { audience, figure, svg, .. } in dms.into_iter().chain(players) {
            files.extend(svg.map(|svg| File::new(map_path(&map, audience, "svg"), svg)));
            files.extend(pngs.next().map(|png| File::new(map_path(&map, audience, "png"), png)));
            figures.extend(figure.map(|figure| (map.clone(), figure)));
        }
        Ok((files, figures))
    };
    // One at a time, since a few may be all the work.
    let made = adventure.maps().into_par_iter().with_max_len(1).map(sheets);
    let (files, figures): (Vec<Vec<File>>, Vec<Vec<_>>) = made.collect::<Result<_, Error>>()?;
    let figures = figures.into_iter().flatten().chain(kept.into_iter().filter_map(|(map, it)| Some((map, it?))));
    Ok((files.into_iter().flatten().collect(), figures.collect()))
}
