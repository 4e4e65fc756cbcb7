//! What can be taken away. It is made in memory when asked for, so that asking changes nothing in the folder.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;

use super::Desk;
use super::reply::{attachment, choice, reply};
use super::view::sheet;
use crate::draw::{Look, Style};
use crate::error::Error;
use crate::export::{self, Export, Extent, File, Format, Layout, Output, archive, png, svg, tabletop};
use crate::folder::shelf::missing;
use crate::model::Adventure;
use crate::{check, draw, playtest};

pub async fn file(State(desk): State<Arc<Desk>>, Path((name, file)): Path<(String, String)>) -> Response {
    reply(move || {
        let (open, output) = desk.open(&name)?;
        let files = match file.as_str() {
            "everything.zip" => {
                let made = export::render(&open.adventure, &Output { formats: Format::available(), ..output });
                vec![zipped(&file, [desk.shelf.files(&desk.shelf.folder(&name)?)?, made?].concat())?]
            }
            _ => make(&open.adventure, &file, output)?,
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

/// Of two files with one path, the later counts.
pub fn zipped(name: &str, files: Vec<File>) -> Result<File, Error> {
    let files: BTreeMap<&str, &[u8]> = files.iter().map(|file| (file.path.as_str(), file.bytes.as_slice())).collect();
    Ok(File::new(name, archive::Archive::of(files)?.into_bytes()?))
}

/// The file, and any that are made along with it.
fn make(adventure: &Adventure, file: &str, output: Output) -> Result<Vec<File>, Error> {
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
            [] => "Every invariant holds.".into(),
            failures => String::from_iter(failures.iter().map(|failure| format!("FAILED {failure}\n"))).into(),
        }),
        (to, "zip") => {
            vec![zipped(file, export::export(adventure, choice(to)?.ok_or_else(|| missing(file))?, &for_tabletop)?)?]
        }
        (stem, "png") => one(png::write(&picture(stem)?)?),
        (stem, "svg") => one(svg::write(&picture(stem)?).into()),
        (stem, "uvtt") => {
            let look = Look { style: Style::Painted, ..output.look() };
            tabletop::adventure_map(adventure, &sheet(adventure, stem)?.0, Export::Uvtt, look)?
        }
        _ => Vec::new(),
    })
}
