//! Exports the adventure or the batch in a folder.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::ValueEnum;

use super::fingerprint;
use super::outlet::{self, Outlet};
use super::storage::{Storage, Store};
use super::{Saved, batch, portable};
use crate::draw::{Restyling, Season, Style, Time};
use crate::error::Error;
use crate::export::tabletop::Watcher;
use crate::export::{self, ADVENTURE_FILE, Export, Output};

/// Where an export goes, and how it looks. Start from the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExportOptions {
    /// Without it, a plan or a graph is only returned, and the rest go in a folder within the source's.
    pub out: Option<PathBuf>,
    /// The style of the maps. Without it, an adventure's are painted for a tabletop, and any others keep the source's.
    /// It is refused for an export that has no maps, as are the next three.
    pub style: Option<Style>,
    /// The hour of painted maps, instead of the source's own.
    pub time: Option<Time>,
    /// The season of painted maps, instead of the source's own.
    pub season: Option<Season>,
    /// Whether the squares are ruled, instead of as in the source. A tabletop's picture never has them.
    pub grid: Option<bool>,
}

/// What an export did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Exported {
    /// A plan or a graph that was given nowhere to go.
    pub text: Option<String>,
    /// The folder that the paths in `saved` are within.
    pub folder: PathBuf,
    /// How many files it has, whether or not they had to be written.
    pub files: usize,
    /// What became of the folder's files.
    pub saved: Saved,
}

fn name_of(to: Export) -> String {
    to.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// The exports that lie in their usual places in an adventure's folder.
pub fn names_within(source: &Path) -> impl Iterator<Item = String> {
    let folders = Export::value_variants().iter().filter(|to| !to.is_one_file()).map(|to| name_of(*to));
    folders.filter(|name| Store::is_dir(&source.join(name)))
}

pub fn export(source: &Path, to: Export, options: &ExportOptions, watcher: Watcher) -> Result<Exported, Error> {
    let kind = name_of(to);
    let restyling = Restyling { style: options.style, time: options.time, season: options.season, grid: options.grid };
    if let Some(option) = restyling.option().filter(|_| to.is_one_file()) {
        return Err(Error::usage(format!("--to {kind} draws no maps, so {option} would do nothing"), "leave it out"));
    }
    if to == Export::Uvtt && options.grid == Some(true) {
        let message = "a tabletop rules its own grid, so --grid would do nothing";
        return Err(Error::usage(message, "leave it out, or take the players' PNG, which has one"));
    }
    let mut exported = write(source, to, options, restyling, watcher)?;
    let has_no_grid = "--no-grid: a tabletop's picture never has a grid, so it is not needed";
    exported.saved.warnings.extend((to == Export::Uvtt && options.grid.is_some()).then(|| has_no_grid.to_owned()));
    Ok(exported)
}

fn write(
    source: &Path,
    to: Export,
    options: &ExportOptions,
    restyling: Restyling,
    watcher: Watcher,
) -> Result<Exported, Error> {
    let kind = name_of(to);
    let folder = options.out.clone().unwrap_or_else(|| source.join(&kind));
    if batch::is_batch(source) && !Store::exists(&source.join(ADVENTURE_FILE)) {
        let (count, told) = (AtomicUsize::new(0), batch::Told::default());
        let written = |number: Option<u32>, files: &[export::File]| {
            count.fetch_add(files.len(), Ordering::Relaxed);
            let notes = files.iter().filter_map(|file| Some(format!("{}: {}", file.path, file.note.as_ref()?)));
            told.get().warnings.extend(notes.filter(|_| number.is_some()));
        };
        batch::export(source, (to, restyling), &folder, &written, watcher, &told)?;
        let saved = std::mem::take(&mut *told.get());
        return Ok(Exported { text: None, folder, files: count.into_inner(), saved });
    }
    let (adventure, output) = (super::load(source)?, super::output(source));
    // A folder's own style is for paper.
    let style = options.style.or(to.is_for_tabletop().then_some(Style::Painted));
    let look = Restyling { style, ..restyling }.of(output.look());
    let files =
        export::export_watched(&adventure, to, &Output { tabletop_style: style, ..output.with_look(look) }, watcher)?;
    let names_folder = Store::is_dir(&folder) || folder.to_string_lossy().ends_with(std::path::is_separator);
    let (saved, folder) = match files.as_slice() {
        [file] if to.is_one_file() && options.out.is_none() => {
            return Ok(Exported { text: Some(String::from_utf8_lossy(&file.bytes).into()), ..Exported::default() });
        }
        _ if to.is_one_file() && names_folder => (Outlet::loose(&folder).write(&files)?, folder),
        [file] if to.is_one_file() => {
            (outlet::write_one(&folder, file)?, folder.parent().unwrap_or(&folder).to_owned())
        }
        _ => {
            // It is the same source if it has moved, and also if another adventure has taken its place.
            let made_with = serde_json::to_vec(&(&adventure.seed, &adventure.settings)).unwrap_or_default();
            let place = portable::resolved(source);
            let place = if portable::resolved(&folder).starts_with(&place) { PathBuf::new() } else { place };
            let marks = [&made_with, place.as_os_str().as_encoded_bytes()].map(|it| fingerprint(it)[..12].to_owned());
            (Outlet::for_set(&folder, &kind, marks, to == Export::Obsidian).write(&files)?, folder)
        }
    };
    Ok(Exported { text: None, folder, files: files.len(), saved })
}
