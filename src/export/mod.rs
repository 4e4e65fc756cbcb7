//! Adventure to files, in memory: one module for each format.

pub mod archive;
mod bulk;
mod dot;
pub mod encounter;
pub mod figure;
mod homebrewery;
pub mod html;
pub mod jpeg;
pub mod markdown;
mod obsidian;
#[cfg(feature = "pdf")]
mod pdf;
mod plan;
pub mod png;
mod raster;
#[cfg(test)]
mod references;
mod render;
pub mod svg;
pub mod tabletop;

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use figure::MapFigure;
#[cfg(all(test, feature = "pdf"))]
pub use pdf::players_pdf;
pub use render::{Beside, Rendered, refuse_unfit, render, render_each, render_pdfs, stored};

use crate::book;
use crate::draw::{Audience, Look, OwnFonts, Season, Style, Time};
use crate::error::Error;
use crate::model::{Adventure, MapId, is_slug};

pub const ADVENTURE_FILE: &str = "adventure.json";

/// A sort of file in an adventure's folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// adventure.json, which is always written
    Json,
    /// module.md
    #[serde(rename = "md")]
    #[value(name = "md", alias = "markdown")]
    Markdown,
    /// Maps as SVG
    Svg,
    /// Maps as PNG
    Png,
    /// module.pdf, players.pdf and handouts.pdf
    Pdf,
    /// module.html
    Html,
}

impl Format {
    /// Those that this build can write.
    pub(crate) fn available() -> BTreeSet<Self> {
        [Self::Json, Self::Markdown, Self::Svg, Self::Png, Self::Html]
            .into_iter()
            .chain(cfg!(feature = "pdf").then_some(Self::Pdf))
            .collect()
    }

    /// The format of a file that `render` could have made; `None` for any other path.
    pub(crate) fn of_path(path: &str) -> Option<Self> {
        let map = path.strip_prefix("maps/").and_then(|rest| rest.split_once('.'));
        let map = map.filter(|(stem, _)| is_slug(stem));
        match (path, map) {
            (ADVENTURE_FILE, _) => Some(Self::Json),
            ("module.md", _) => Some(Self::Markdown),
            ("module.html", _) => Some(Self::Html),
            ("module.pdf" | "players.pdf" | "handouts.pdf" | "booklet.pdf" | "one-page.pdf", _) => Some(Self::Pdf),
            (_, Some((_, "svg"))) => Some(Self::Svg),
            (_, Some((_, "png"))) => Some(Self::Png),
            _ => None,
        }
    }
}

/// The size of a PDF's pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm
    #[default]
    A4,
    /// 8.5 × 11 in
    Letter,
    /// 148 × 210 mm
    A5,
}

impl Paper {
    #[cfg(feature = "pdf")]
    fn size_mm(self) -> (f64, f64) {
        match self {
            Self::A4 => (210.0, 297.0),
            Self::Letter => (215.9, 279.4),
            Self::A5 => (148.0, 210.0),
        }
    }
}

/// How the levels are set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Layout {
    /// As chapters of the book
    #[default]
    Book,
    /// Also each level of up to 15 rooms on a single sheet, in one-page.pdf
    OnePage,
}

/// How much of the book `module.pdf` and `booklet.pdf` hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Extent {
    /// Only what is needed to run one level at a sitting
    OneShot,
    /// Every chapter
    Full,
}

/// Which files to make, and how they look. The default is every format, in ink, on A4.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Output {
    /// `adventure.json` is made whether or not it is listed.
    pub formats: BTreeSet<Format>,
    /// The style of the maps.
    pub style: Style,
    /// The style of the pictures for a tabletop. Without it they are painted, unless `style` is colour or classic.
    /// A folder does not remember it.
    #[serde(skip)]
    pub tabletop_style: Option<Style>,
    /// The hour on the painted maps of sites.
    pub time: Time,
    /// The season on the painted maps of sites.
    pub season: Season,
    /// Whether the maps of levels and sites have their squares ruled.
    pub grid: bool,
    /// The size of the PDF's pages.
    pub paper: Paper,
    /// Without it, an evening is printed as a one-shot, and any other adventure in full.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub book: Option<Extent>,
    /// Font files for characters that the embedded fonts lack.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fonts: Vec<PathBuf>,
    /// Whether to make `booklet.pdf` too, with small pages two to a side for folding. A folder does not remember it.
    #[serde(skip)]
    pub booklet: bool,
    /// A folder does not remember it.
    #[serde(skip)]
    pub layout: Layout,
}

impl Output {
    pub(crate) fn look(&self) -> Look {
        Look { style: self.style, time: self.time, season: self.season, grid: self.grid }
    }

    pub(crate) fn with_look(self, Look { style, time, season, grid }: Look) -> Self {
        Self { style, time, season, grid, ..self }
    }

    pub(crate) fn is_one_shot(&self, adventure: &Adventure) -> Result<bool, Error> {
        match self.book {
            Some(Extent::OneShot) if adventure.levels.len() > 1 => {
                let message = format!("a one-shot has one level, and this adventure has {}", adventure.levels.len());
                Err(Error::usage(message, "leave out --book, or make one with --preset evening"))
            }
            book => Ok(book.map_or(adventure.settings.is_one_shot, |book| book == Extent::OneShot)),
        }
    }

    pub(crate) fn has_pdf(&self) -> bool {
        self.formats.contains(&Format::Pdf) || self.booklet || self.layout != Layout::Book
    }
}

impl Default for Output {
    fn default() -> Self {
        Self {
            formats: Format::available(),
            style: Style::default(),
            tabletop_style: None,
            time: Time::default(),
            season: Season::default(),
            grid: true,
            paper: Paper::default(),
            book: None,
            fonts: Vec::new(),
            booklet: false,
            layout: Layout::default(),
        }
    }
}

/// A file that has been made but not written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// Within its folder, with `/` between the parts.
    pub path: String,
    /// Its contents.
    pub bytes: Vec<u8>,
    /// What its user should be told, if it is not quite what was asked for.
    pub note: Option<String>,
}

impl File {
    pub(crate) fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into(), note: None }
    }
}

/// A view of an adventure for another program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Export {
    /// Flat, stable JSON for scripts
    Plan,
    /// A Graphviz graph of the rooms
    Dot,
    /// Universal VTT files, pictures and tokens, for Roll20, Owlbear Rodeo and others
    Uvtt,
    /// A module for Foundry VTT, and its scenes and journal as loose files
    Foundry,
    /// A vault of linked notes for Obsidian
    Obsidian,
    /// Markdown in pages, for the Homebrewery
    Homebrewery,
}

#[derive(PartialEq)]
enum Product {
    /// Of text, with no maps.
    OneFile,
    Documents,
    Tabletop,
}

/// These matches name every export, so that the compiler asks each question of a new one.
impl Export {
    /// Whether it is a folder of maps, and not one file of text.
    pub fn is_for_tabletop(self) -> bool {
        self.product() == Product::Tabletop
    }

    pub(crate) fn is_one_file(self) -> bool {
        self.product() == Product::OneFile
    }

    fn product(self) -> Product {
        match self {
            Self::Plan | Self::Dot => Product::OneFile,
            Self::Obsidian | Self::Homebrewery => Product::Documents,
            Self::Uvtt | Self::Foundry => Product::Tabletop,
        }
    }

    fn has_book(self) -> bool {
        match self {
            Self::Obsidian | Self::Homebrewery | Self::Foundry => true,
            Self::Plan | Self::Dot | Self::Uvtt => false,
        }
    }
}

pub fn export(adventure: &Adventure, to: Export, output: &Output) -> Result<Vec<File>, Error> {
    export_watched(adventure, to, output, &|_, _| {})
}

pub fn export_watched(
    adventure: &Adventure,
    to: Export,
    output: &Output,
    watcher: tabletop::Watcher,
) -> Result<Vec<File>, Error> {
    if to.has_book() {
        crate::check::printable(adventure)?;
    }
    let usual = if output.style == Style::Ink { Style::Painted } else { output.style };
    let style = if to.is_for_tabletop() { output.tabletop_style.unwrap_or(usual) } else { output.style };
    let look = Look { style, ..output.look() };
    check_look(adventure, look)?;
    let fonts = || OwnFonts::read(&output.fonts);
    Ok(match to {
        Export::Plan => vec![File::new("plan.json", plan::write(adventure))],
        Export::Dot => vec![File::new("dungeon.dot", dot::write(adventure))],
        Export::Obsidian => obsidian::write(adventure, &book::compose(adventure), look, &fonts()?),
        Export::Homebrewery => homebrewery::write(adventure, &book::compose(adventure), look, &fonts()?)?,
        Export::Uvtt | Export::Foundry => tabletop::adventure(adventure, to, look, &fonts()?, watcher)?,
    })
}

pub fn has_sites(adventure: &Adventure) -> bool {
    adventure.maps().iter().any(|map| matches!(map, MapId::Site(_)))
}

/// Refuses an hour or a season that none of its maps would show.
fn check_look(adventure: &Adventure, look: Look) -> Result<(), Error> {
    look.check()?;
    match look.weather_options().next().filter(|_| !has_sites(adventure)) {
        Some(option) => {
            let message = format!("this adventure has no map of a site under the sky, so {option} would do nothing");
            Err(Error::usage(message, format!("leave out {option}")))
        }
        None => Ok(()),
    }
}

pub fn map_path(map: &MapId, audience: Audience, ending: &str) -> String {
    format!("maps/{}{}.{ending}", map.stem(), if audience == Audience::Players { "-player" } else { "" })
}

/// One chapter of the book, or a map or tokens for miniatures, as a PDF.
#[cfg(feature = "pdf")]
pub fn render_part(adventure: &Adventure, name: &str, output: &Output) -> Result<File, Error> {
    crate::check::printable(adventure)?;
    check_look(adventure, output.look())?;
    pdf::miniatures::part(adventure, name, output)?.map_or_else(|| pdf::write_part(adventure, name, output), Ok)
}

#[cfg(not(feature = "pdf"))]
pub fn render_part(_: &Adventure, _: &str, _: &Output) -> Result<File, Error> {
    Err(Error::usage("this build cannot write PDFs", "build with the `pdf` feature"))
}

fn refuse_missing_pdf(is_wanted: bool) -> Result<(), Error> {
    match is_wanted && !cfg!(feature = "pdf") {
        true => Err(Error::usage(
            "this build cannot write PDFs",
            "build with the `pdf` feature, or leave pdf out of --only",
        )),
        false => Ok(()),
    }
}
