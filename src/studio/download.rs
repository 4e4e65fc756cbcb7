//! What can be taken away. It is made in memory when asked for, so that asking changes nothing in the folder.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::response::Response;
use clap::ValueEnum;

use super::Desk;
use super::jobs::{Job, Named};
use super::reply::{attachment, choice, reply};
use super::view::sheet;
use crate::draw::{Look, Style};
use crate::error::Error;
use crate::export::{self, Export, Extent, File, Format, Layout, Output, archive, png, svg, tabletop};
use crate::folder::{self, shelf::missing};
use crate::model::{Adventure, MapId};
use crate::{check, draw, playtest};

const SOUND: &str =
    "Nothing is wrong. Every room can be reached, each key lies before its lock, and the maps match the key.";

pub async fn file(
    State(desk): State<Arc<Desk>>,
    Path((name, file)): Path<(String, String)>,
    Query(named): Query<Named>,
) -> Response {
    reply(move || {
        let ((open, output), job) = (desk.open(&name)?, desk.job(&named.job));
        let files = match file.as_str() {
            "everything.zip" => {
                let path = desk.shelf.folder(&name)?;
                let mut files = vec![File::new("README.txt", include_str!("../../assets/notes/everything.txt"))];
                files.extend(desk.shelf.files(&path)?);
                files.push(folder::play::file(&folder::play::read(&path)));
                files.extend(everything(&open.adventure, &output, &job)?);
                vec![zipped(&file, files)?]
            }
            _ => make(&open.adventure, &file, output, &job)?,
        };
        let ending = |path: &str| path.rsplit('.').next().map(str::to_owned);
        let wanted = files
            .iter()
            .position(|it| it.path == file)
            .or_else(|| files.iter().position(|it| ending(&it.path) == ending(&file)));
        wanted.and_then(|wanted| files.into_iter().nth(wanted)).map(attachment).ok_or_else(|| missing(&file))
    })
    .await
}

/// Whether any level is small enough for `one-page.pdf`.
pub fn has_one_page(adventure: &Adventure) -> bool {
    adventure.levels.iter().any(Layout::fits_a_sheet)
}

/// All that can be had singly, but for single chapters, which are pages of the book. An export of several files is in a folder of its name.
fn everything(adventure: &Adventure, output: &Output, job: &Job) -> Result<Vec<File>, Error> {
    let booklet = cfg!(feature = "pdf");
    let layout = if booklet && has_one_page(adventure) { Layout::OnePage } else { Layout::Book };
    job.report("Making the books and maps", 0.05);
    let mut files =
        export::render(adventure, &Output { formats: Format::available(), booklet, layout, ..output.clone() })?;
    if booklet && output.is_one_shot(adventure)? {
        let whole =
            make(adventure, "module-full.pdf", output.clone(), job)?.into_iter().find(|it| it.path == "module.pdf");
        files.extend(whole.map(|whole| File::new("module-full.pdf", whole.bytes)));
    }
    if booklet {
        files.push(File::new("tokens.pdf", export::render_part(adventure, "tokens", output)?.bytes));
        let levels =
            adventure.levels.iter().map(|level| (MapId::Level(level.number), format!("level:{}", level.number)));
        let sites = adventure.site_maps.iter().map(|map| (MapId::Site(map.id.clone()), format!("site:{}", map.id)));
        let count = (adventure.levels.len() + adventure.site_maps.len()) as f64;
        for (done, (map, place)) in levels.chain(sites).enumerate() {
            job.report("Printing the maps at full size", 0.2 + 0.4 * done as f64 / count);
            let print = export::render_part(adventure, &format!("inch:{place}"), output)?;
            files.push(File::new(format!("full-size/{}.pdf", map.stem()), print.bytes));
        }
    }
    for report in ["check.txt", "playtest.txt"] {
        files.extend(make(adventure, report, output.clone(), job)?);
    }
    let for_tabletop = Output { tabletop_style: Some(Style::Painted), ..output.clone() };
    for (done, to) in Export::value_variants().iter().enumerate() {
        let name = to.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
        let folder = if to.is_one_file() { String::new() } else { format!("{name}/") };
        job.report(format!("Exporting to {name}"), 0.6 + 0.4 * done as f64 / Export::value_variants().len() as f64);
        let made = export::export(adventure, *to, &for_tabletop)?;
        files.extend(made.into_iter().map(|file| File::new(format!("{folder}{}", file.path), file.bytes)));
    }
    Ok(files)
}

/// Of two files with one path, the later counts.
pub fn zipped(name: &str, files: Vec<File>) -> Result<File, Error> {
    let files: BTreeMap<&str, &[u8]> = files.iter().map(|file| (file.path.as_str(), file.bytes.as_slice())).collect();
    Ok(File::new(name, archive::Archive::of(files)?.into_bytes()?))
}

/// The file, and any that are made along with it.
fn make(adventure: &Adventure, file: &str, output: Output, job: &Job) -> Result<Vec<File>, Error> {
    let only = |format| export::render(adventure, &Output { formats: [format].into(), ..output.clone() });
    let pdfs = |book| export::render_pdfs(adventure, &Output { formats: [Format::Pdf].into(), book, ..output.clone() });
    let for_tabletop = Output { tabletop_style: Some(Style::Painted), ..output.clone() };
    let no_others = Output { formats: [].into(), ..output.clone() };
    let one = |bytes: Vec<u8>| vec![File::new(file, bytes)];
    let picture = |stem| {
        let (map, audience) = sheet(adventure, stem)?;
        draw::map(adventure, &map, audience, output.look(), &draw::OwnFonts::read(&output.fonts)?)
            .ok_or_else(|| missing(file))
    };
    Ok(match file.rsplit_once('.').ok_or_else(|| missing(file))? {
        ("module" | "players" | "handouts", "pdf") => pdfs(output.book)?,
        ("module-full", "pdf") => pdfs(Some(Extent::Full))?,
        ("booklet", "pdf") => export::render_pdfs(adventure, &Output { booklet: true, ..no_others })?,
        ("one-page", "pdf") => export::render_pdfs(adventure, &Output { layout: Layout::OnePage, ..no_others })?,
        (part, "pdf") => vec![export::render_part(adventure, part, &output)?],
        ("module", "md") => only(Format::Markdown)?,
        ("module", "html") => only(Format::Html)?,
        ("plan", "json") => export::export(adventure, Export::Plan, &output)?,
        ("dungeon", "dot") => export::export(adventure, Export::Dot, &output)?,
        ("playtest", "txt") => one(playtest::playtest(adventure).to_string().into()),
        ("check", "txt") => one(match check::check(adventure).as_slice() {
            [] => SOUND.into(),
            failures => {
                String::from_iter(failures.iter().map(|failure| format!("Fault: {}.\n", failure.detail))).into()
            }
        }),
        (to, "zip") => {
            let to = choice(to)?.ok_or_else(|| missing(file))?;
            let tell = |done: usize, steps: usize| job.report("Painting the maps", done as f64 / steps.max(1) as f64);
            vec![zipped(file, export::export_watched(adventure, to, &for_tabletop, &tell)?)?]
        }
        (stem, "png") => one(png::write(&picture(stem)?)?),
        (stem, "svg") => one(svg::write(&picture(stem)?).into()),
        (stem, "uvtt") => {
            let look = Look { style: Style::Painted, ..output.look() };
            tabletop::adventure_map(adventure, &sheet(adventure, stem)?.0, look)?
        }
        _ => Vec::new(),
    })
}
