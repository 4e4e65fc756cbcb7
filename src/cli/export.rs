//! The `export` command.

use std::path::{Path, PathBuf};

use delvewright::{Adventure, Batch, Error, Export, Folder, Output, Style};

use super::batch;
use super::report::{self, say, show_bytes};

pub fn run(dir: &Path, to: Export, out: Option<PathBuf>, style: Option<Style>) -> Result<(), Error> {
    if to.is_for_tabletop() || to == Export::Obsidian {
        return export_maps(dir, to, out, style);
    }
    for file in Adventure::load(dir)?.export(to, &Output::default())? {
        match &out {
            Some(folder) if folder.is_dir() => file.write_to(folder.join(&file.path))?,
            Some(path) => file.write_to(path)?,
            None => show_bytes(&file.bytes),
        }
    }
    Ok(())
}

fn export_maps(dir: &Path, to: Export, out: Option<PathBuf>, style: Option<Style>) -> Result<(), Error> {
    let out = out.unwrap_or_else(|| dir.join(format!("{to:?}").to_lowercase()));
    if to.is_for_tabletop() && Batch::at(dir).exists() && !dir.join("adventure.json").exists() {
        return batch::export(&Batch::at(dir), to, &out);
    }
    let (folder, adventure) = Folder::open(dir)?;
    let mut output = folder.output();
    output.style = style.unwrap_or(output.style);
    let files = adventure.export(to, &output)?;
    files.iter().try_for_each(|file| file.write_to(out.join(&file.path)))?;
    report::warn_of(&files);
    say!("Wrote {} files to {}", files.len(), out.display());
    Ok(())
}
