//! A folder of encounters. Each file appears whole or not at all, so a batch can be stopped and resumed.

mod again;
mod drafts;
mod foreign;
mod mend;
mod pages;
mod state;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use again::{finish, options, print, refuse_unfinished, reroll};
pub use state::{BatchState, state};

use super::fingerprint;
use super::register::{self, Prints};
use super::rule;
use super::storage::{Storage, Store};
use super::{RECORDS, Saved, outlet::Outlet, write_whole};
use crate::draw::{OwnFonts, Restyling};
use crate::error::{Error, ErrorKind};
use crate::export::encounter::index::IndexEntry;
use crate::export::encounter::volume::{MAPS_TO_A_VOLUME, Volume};
use crate::export::encounter::{self, EncounterOutput};
use crate::export::tabletop::{ExportProgress as Steps, Watcher};
use crate::export::{Export, File};
use crate::generate::encounter::EncounterOptions;
use crate::model::GENERATOR;
use crate::shunned::proved_encounter;
use drafts::Drafts;
use foreign::Foreign;
use pages::{INDEX, page_of};

const ENDINGS: [&str; 5] = ["md", "png", "svg", "uvtt", "pdf"];
const MOST_PIXELS_ABREAST: u32 = 50_000_000;

/// Told the number and files of each map when it is written.
pub type Progress<'a> = &'a (dyn Fn(u32, &[File]) + Sync);

/// Handed the files of each map with its number when it is exported, and with none those that many maps share.
type Take<'a> = &'a (dyn Fn(Option<u32>, Vec<File>) -> Result<(), Error> + Sync);

/// What the user must be told, from any thread. It outlasts a run that fails.
#[derive(Default)]
pub struct Told(Mutex<Saved>);

impl Told {
    pub fn get(&self) -> MutexGuard<'_, Saved> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What the folder's maps were made from.
#[derive(Serialize, Deserialize)]
struct Record {
    generator: String,
    options: EncounterOptions,
    output: EncounterOutput,
}

/// What tells a batch from others, whichever of its maps have been rerolled.
fn source(generator: &str, mut options: Value) -> String {
    options.as_object_mut().into_iter().for_each(|options| _ = options.remove("rerolls"));
    format!("{generator} {options}")
}

fn record_path(folder: &Path) -> PathBuf {
    folder.join(RECORDS).join("batch.json")
}

fn read_record(folder: &Path) -> Option<Record> {
    serde_json::from_slice(&Store::read(&record_path(folder)).ok()?).ok()
}

pub fn is_batch(folder: &Path) -> bool {
    Store::is_file(&record_path(folder))
}

fn holds_map(folder: &Path, options: &EncounterOptions, number: u32) -> bool {
    let stem = options.setting_of(number).stem(number);
    ENDINGS.iter().any(|ending| Store::exists(&folder.join(format!("{stem}.{ending}"))))
}

/// The folder's own record, if it has one. An error if that is of other maps.
fn refuse_others(folder: &Path, record: &Record) -> Result<Option<Record>, Error> {
    if let Some(foreign) = Foreign::at(folder) {
        return Err(foreign.refusal_to_add());
    }
    // A record is written before its index, so they are looked for in the other order.
    let (has_index, earlier) = (Store::exists(&folder.join(INDEX)), read_record(folder));
    let unrolled = |record: &Record| EncounterOptions { rerolls: BTreeMap::new(), ..record.options.clone() };
    if !earlier.as_ref().map_or(has_index, |old| unrolled(old) != unrolled(record)) {
        return Ok(earlier);
    }
    let message = format!("{} holds other maps, or an {INDEX} that this batch did not write", folder.display());
    let hint = "choose another folder with --out, or give the options that they were made with";
    Err(Error::new(ErrorKind::Files, message, hint))
}

/// One job on a folder.
struct Run<'a> {
    folder: &'a Path,
    options: &'a EncounterOptions,
    output: &'a EncounterOutput,
    numbers: RangeInclusive<u32>,
    drafts: Drafts,
    told: &'a Told,
    /// Its maps on pages of the index that are not yet written.
    unfinished: Mutex<BTreeMap<u32, (IndexEntry, Prints)>>,
}

pub fn save(
    folder: &Path,
    options: &EncounterOptions,
    numbers: RangeInclusive<u32>,
    output: &EncounterOutput,
    progress: Progress,
    told: &Told,
) -> Result<(), Error> {
    options.check(&numbers).and_then(|()| output.check(options.size))?;
    let mut record = Record { generator: GENERATOR.to_owned(), options: options.normalised(), output: output.clone() };
    // Once so that a refusal leaves nothing behind, and again when no other job can come between.
    refuse_others(folder, &record)?;
    let turn = register::lock(folder)?;
    let earlier = refuse_others(folder, &record)?;
    // A map that was rerolled stays so, whoever makes it again.
    let mut rerolls = earlier.as_ref().map(|it| it.options.rerolls.clone()).unwrap_or_default();
    rerolls.extend(&options.rerolls);
    rerolls.retain(|_, count| *count > 0);
    let options = &EncounterOptions { rerolls: rerolls.clone(), ..options.clone() };
    record.options.rerolls = rerolls;
    state::mark(folder, &numbers)?;
    write_whole(&record_path(folder), &serde_json::to_vec_pretty(&record).unwrap_or_default())?;
    pages::adopt_index(folder, &options.seed)?;
    let is_alone = drafts::sweep(folder);
    let run =
        Run { folder, options, output, numbers, drafts: Drafts::within(folder)?, told, unfinished: Mutex::default() };
    drop(turn);

    let has_sky = AtomicBool::new(false);
    let make_and_write = |number: u32| {
        let encounter = proved_encounter(options, number)?;
        has_sky.fetch_or(!encounter.site.is_dark, Ordering::Relaxed);
        let (listing, files) = IndexEntry::with_files(&encounter, output)?;
        let prints = files.iter().map(|file| run.write(number, file)).collect::<Result<_, _>>()?;
        progress(number, &files);
        run.list(number, listing, prints)
    };
    // A batch keeps its threads until it ends, so on the shared ones it would hold up all other work.
    let done = crate::threads::on_new_threads(|| {
        // The cores can share one picture, and very large ones must not be in memory together.
        match output.pixels(options.size) > MOST_PIXELS_ABREAST {
            true => run.numbers.clone().try_for_each(make_and_write)?,
            false => run.numbers.clone().par_bridge().try_for_each(make_and_write)?,
        }
        earlier.map_or(Ok(()), |earlier| run.mend(&earlier.output, is_alone))
    });
    done.map_err(Error::generation)??;
    let idle = output.look().weather_options().filter(|_| !has_sky.load(Ordering::Relaxed));
    told.get().warnings.extend(idle.map(|option| format!("{option}: these maps are underground, so none shows it")));
    run.write_index().map(|()| state::unmark(folder, &record, &run.numbers))
}

impl Run<'_> {
    /// Returns its path and fingerprint, for the register of its page.
    fn write(&self, number: u32, File { path, bytes, .. }: &File) -> Result<(String, String), Error> {
        let (folder, print) = (self.folder, fingerprint(bytes));
        let recorded = || register::read(folder, &pages::register_of(page_of(number))).remove(path);
        let found = rule::find(&folder.join(path), &print, recorded)?;
        let kept = rule::replace(folder, path, &found, |to| self.drafts.write(to, bytes))?;
        self.told.get().kept.extend(kept);
        Ok((path.clone(), print))
    }
}

/// `written` is told of each map's files, and with no number of those that many maps share.
pub fn export(
    folder: &Path,
    (to, restyling): (Export, Restyling),
    out: &Path,
    written: &(dyn Fn(Option<u32>, &[File]) + Sync),
    watcher: Watcher,
    told: &Told,
) -> Result<(), Error> {
    let warnings = export_watched(folder, to, restyling, watcher, &|number, files| {
        let saved = Outlet::for_part(out, &format!("maps{}", number.map_or(0, page_of))).write(&files)?;
        told.get().kept.extend(saved.kept);
        told.get().warnings.extend(saved.warnings.into_iter().filter(|_| number.is_none()));
        written(number, &files);
        Ok(())
    })?;
    told.get().warnings.extend(warnings);
    Ok(())
}

/// Hands over the folder's maps in a tabletop's format, and returns any warnings. They are made again from the record,
/// unless another version made them.
pub fn export_watched(
    folder: &Path,
    to: Export,
    restyling: Restyling,
    watcher: Watcher,
    take: Take,
) -> Result<Vec<String>, Error> {
    if !to.is_for_tabletop() {
        return Err(Error::usage("encounters have no plan, graph or book", "export them --to uvtt or --to foundry"));
    }
    if let Some(foreign) = Foreign::at(folder) {
        return foreign.export(to, restyling, watcher, take);
    }
    let Record { options, output, generator, .. } = again::record(folder)?;
    let output =
        EncounterOutput { formats: Default::default(), ..output.clone().with_look(restyling.of(output.look())) };
    options.check(&(1..=1)).and_then(|()| output.check(options.size))?;
    let (numbers, source) =
        (Vec::from_iter(mend::files(folder, &options).into_keys()), source(&generator, json!(options)));
    let steps = Steps::of(numbers.len(), watcher);
    for (number, maps) in (1..).zip(numbers.chunks(MAPS_TO_A_VOLUME)) {
        let volume = Volume::new(to, &options.seed, &source, number);
        let export =
            |&map: &u32| take(Some(map), encounter::export(&proved_encounter(&options, map)?, &volume, &output)?);
        maps.iter().par_bridge().try_for_each(|map| steps.step(export(map)))?;
        take(None, volume.finish(&OwnFonts::read(&output.fonts).unwrap_or_default())?)?;
    }
    Ok(Vec::new())
}
