//! The commands that change a stored adventure.

use std::path::Path;

use delvewright::{Error, Folder, RerollOptions, Target};

use super::args::{PartArgs, RerollArgs};
use super::report::{self, say};

pub fn reroll(args: RerollArgs) -> Result<(), Error> {
    let (dir, target): (_, Target) = (args.part.dir, args.part.target.parse()?);
    // A suggestion reads the tables, which any reroll needs, so one is made while the folder is read.
    let (opened, suggestion) = rayon::join(|| Folder::open(&dir), delvewright::suggest_seed);
    let ((mut folder, mut adventure), mut options) = (opened?, RerollOptions::default());
    // A random seed, so that a reroll after an undo does not bring back what was undone.
    options.seed = Some(args.seed.map_or(suggestion, Ok)?);
    (options.keep_map, options.theme, options.rooms) = (args.keep.is_some(), args.theme, args.rooms);
    options.force = args.force;
    let rerolled = adventure.reroll(&target, &options)?;
    let saved = folder.save(&adventure, &folder.output())?;
    let changes = [&rerolled.changes[..], &saved.in_print].concat();
    say!("Rerolled {target} with the seed {:?}.\n{}", rerolled.seed, changes.join("\n"));
    report::saved(&dir, &saved);
    // The process is about to end, which frees them far quicker.
    std::mem::forget((folder, adventure));
    Ok(())
}

pub fn lock(PartArgs { dir, target }: PartArgs, is_locked: bool) -> Result<(), Error> {
    let target: Target = target.parse()?;
    let (mut folder, mut adventure) = Folder::open(&dir)?;
    let state = if is_locked { "locked" } else { "unlocked" };
    if if is_locked { adventure.lock(&target)? } else { adventure.unlock(&target)? } {
        let saved = folder.save(&adventure, &folder.output())?;
        say!("{target} is now {state}.");
        report::saved(&dir, &saved);
    } else {
        say!("{target} was {state} already.");
    }
    Ok(())
}

pub fn rename(dir: &Path, old: &str, new: &str) -> Result<(), Error> {
    let (mut folder, mut adventure) = Folder::open(dir)?;
    let old = adventure.rename(old, new)?;
    let saved = folder.save(&adventure, &folder.output())?;
    say!("Renamed {old:?} to {:?}.", new.trim());
    report::saved(dir, &saved);
    Ok(())
}

pub fn undo(dir: &Path) -> Result<(), Error> {
    let undone = Folder::open_to_undo(dir)?.undo()?;
    say!("Undid {}.", undone.change);
    report::saved(dir, &undone.saved);
    Ok(())
}

pub fn redo(dir: &Path) -> Result<(), Error> {
    let redone = Folder::open(dir)?.0.redo()?;
    say!("Redid {}.", redone.change);
    report::saved(dir, &redone.saved);
    Ok(())
}
