//! Exports the adventure or the batch in a folder.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use clap::ValueEnum;

use super::outlet::{self, Outlet};
use super::rule::fingerprint;
use super::{Saved, batch, portable};
use crate::draw::Style;
use crate::error::Error;
use crate::export::{self, ADVENTURE_FILE, Export};

/// Where an export goes, and how it looks. Start from the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExportOptions {
    /// Without it, a plan or a graph is only returned, and the rest go in a folder within the source's.
    pub out: Option<PathBuf>,
    /// The style of the maps, instead of the source's own. It is refused for an export that has none.
    pub style: Option<Style>,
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

fn is_text(to: Export) -> bool {
    matches!(to, Export::Plan | Export::Dot)
}

/// The exports that lie in their usual places in an adventure's folder.
pub fn names_within(source: &Path) -> impl Iterator<Item = String> {
    let folders = Export::value_variants().iter().filter(|to| !is_text(**to)).map(|to| name_of(*to));
    folders.filter(|name| source.join(name).is_dir())
}

pub fn export(source: &Path, to: Export, options: &ExportOptions) -> Result<Exported, Error> {
    let kind = name_of(to);
    if is_text(to) && options.style.is_some() {
        return Err(Error::usage(format!("--to {kind} draws no maps, so --style would do nothing"), "leave it out"));
    }
    let folder = options.out.clone().unwrap_or_else(|| source.join(&kind));
    if batch::is_batch(source) && !source.join(ADVENTURE_FILE).exists() {
        let (count, told) = (AtomicUsize::new(0), batch::Told::default());
        let progress = |_, files: &[export::File]| {
            count.fetch_add(files.len(), Ordering::Relaxed);
            let notes = files.iter().filter_map(|file| Some(format!("{}: {}", file.path, file.note.as_ref()?)));
            told.get().warnings.extend(notes);
        };
        batch::export(source, to, options.style, &folder, &progress, &told)?;
        let saved = std::mem::take(&mut *told.get());
        return Ok(Exported { text: None, folder, files: count.into_inner(), saved });
    }
    let (adventure, mut output) = (super::load(source)?, super::output(source));
    output.style = options.style.unwrap_or(output.style);
    let files = export::export(&adventure, to, &output)?;
    let names_folder = folder.is_dir() || folder.to_string_lossy().ends_with(std::path::is_separator);
    let (saved, folder) = match files.as_slice() {
        [file] if is_text(to) && options.out.is_none() => {
            return Ok(Exported { text: Some(String::from_utf8_lossy(&file.bytes).into()), ..Exported::default() });
        }
        _ if is_text(to) && names_folder => (Outlet::loose(&folder).write(&files)?, folder),
        [file] if is_text(to) => (outlet::write_one(&folder, file)?, folder.parent().unwrap_or(&folder).to_owned()),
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
