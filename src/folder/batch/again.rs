//! Goes back to a stored batch, with the options that it remembers.

use std::path::Path;

use clap::ValueEnum;

use super::foreign::Foreign;
use super::{Progress, Record, Told, mend, read_record, save, state};
use crate::error::{Error, ErrorKind};
use crate::export::encounter::{self, EncounterFormat, EncounterOutput};
use crate::export::{File, Paper};
use crate::folder::shelf::missing;
use crate::generate::encounter::EncounterOptions;
use crate::shunned::proved_encounter;

pub(super) fn record(folder: &Path) -> Result<Record, Error> {
    if let Some(foreign) = Foreign::at(folder) {
        return Err(foreign.refusal_to_add());
    }
    read_record(folder).ok_or_else(|| {
        let message = format!("{} has no record of a batch that can be read", folder.display());
        Error::new(ErrorKind::Format, message, "make the batch again with `delvewright encounters`")
    })
}

/// What its maps were made from, if this version made them.
pub fn options(folder: &Path) -> Option<EncounterOptions> {
    record(folder).ok().map(|record| record.options)
}

pub fn refuse_unfinished(folder: &Path) -> Result<(), Error> {
    let state = state(folder);
    let message = format!("this batch is not finished: it has {} of its {} maps", state.made, state.wanted);
    if state.is_whole { Ok(()) } else { Err(Error::new(ErrorKind::Conflict, message, "finish it first")) }
}

/// Makes the maps that a job which failed or was stopped did not.
pub fn finish(folder: &Path, progress: Progress, told: &Told) -> Result<(), Error> {
    let (Record { options, output, .. }, state) = (record(folder)?, state(folder));
    if state.is_running {
        return Err(Error::new(ErrorKind::Conflict, "this batch is still being made", "wait for it"));
    }
    state.left.into_iter().try_for_each(|numbers| save(folder, &options, numbers, &output, progress, told))
}

/// Puts another map of the same setting under a number. `count` says which: 0 is the one that the batch began with.
pub fn reroll(folder: &Path, number: u32, count: u32, told: &Told) -> Result<(), Error> {
    refuse_unfinished(folder)?;
    let Record { mut options, mut output, .. } = record(folder)?;
    let names = mend::files(folder, &options).remove(&number).ok_or_else(|| missing(&format!("map {number}")))?;
    // No file of the old map may stay, whichever run wrote it.
    output.formats.extend(names.iter().filter_map(|it| EncounterFormat::from_str(it.rsplit('.').next()?, true).ok()));
    options.rerolls = [(number, count)].into();
    // A map that cannot be made must leave no trace in the record.
    proved_encounter(&options, number)?;
    save(folder, &options, number..=number, &output, &|_, _| {}, told)
}

/// One map over several pages, at an inch to the square. It is made in memory.
pub fn print(folder: &Path, stem: &str, paper: Option<Paper>) -> Result<File, Error> {
    let Record { options, output, .. } = record(folder)?;
    let is_its = |number: &u32| options.setting_of(*number).stem(*number) == stem;
    let number = mend::files(folder, &options).into_keys().find(is_its).ok_or_else(|| missing(stem))?;
    let output =
        EncounterOutput { formats: [EncounterFormat::Pdf].into(), paper: paper.unwrap_or(output.paper), ..output };
    options.check(&(number..=number)).and_then(|()| output.check(options.size))?;
    encounter::render(&proved_encounter(&options, number)?, &output)?.pop().ok_or_else(|| missing(stem))
}
