//! A folder of encounters. Each file appears whole or not at all, so a batch can be stopped and resumed.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::whole::{Drafts, write_whole_with};
use super::{RECORDS, lock, write_whole};
use crate::error::{Error, ErrorKind};
use crate::export::encounter::index::{self, Listing, MAPS_TO_A_PAGE};
use crate::export::encounter::{self, EncounterOutput};
use crate::export::{Export, File};
use crate::generate::encounter::{EncounterOptions, MOST_ENCOUNTERS, make};
use crate::model::GENERATOR;

const INDEX: &str = "index.md";
const ENDINGS: [&str; 5] = ["md", "png", "svg", "uvtt", "pdf"];

/// Told the number and files of each map when it is written.
pub type Progress<'a> = &'a (dyn Fn(u32, &[File]) + Sync);

/// What the folder's maps were made from.
#[derive(PartialEq, Serialize, Deserialize)]
struct Record {
    generator: String,
    options: EncounterOptions,
    output: EncounterOutput,
}

fn record_path(folder: &Path) -> PathBuf {
    folder.join(RECORDS).join("batch.json")
}

/// Each page's part of the index, kept so that a later run need not make the page again.
fn sections_path(folder: &Path) -> PathBuf {
    folder.join(RECORDS).join("index")
}

fn read_record(folder: &Path) -> Option<Record> {
    serde_json::from_slice(&fs::read(record_path(folder)).ok()?).ok()
}

pub fn is_batch(folder: &Path) -> bool {
    record_path(folder).is_file()
}

fn holds_map(folder: &Path, options: &EncounterOptions, number: u32) -> bool {
    let stem = options.setting_of(number).stem(number);
    ENDINGS.iter().any(|ending| folder.join(format!("{stem}.{ending}")).exists())
}

pub fn save(
    folder: &Path,
    options: &EncounterOptions,
    numbers: RangeInclusive<u32>,
    output: &EncounterOutput,
    progress: Progress,
) -> Result<(), Error> {
    options.check(&numbers).and_then(|()| output.check(options.size))?;
    let record = Record { generator: GENERATOR.to_owned(), options: options.normalised(), output: output.clone() };
    let earlier = read_record(folder);
    if earlier.as_ref().map_or(folder.join(INDEX).exists(), |old| {
        (&old.generator, &old.options) != (&record.generator, &record.options)
    }) {
        let message = format!("{} holds other maps, or an {INDEX} that this batch did not write", folder.display());
        return Err(Error::new(
            ErrorKind::Files,
            message,
            "choose another folder with --out, or give the options that they were made with",
        ));
    }
    let is_repeat = earlier.as_ref() == Some(&record);
    write_whole(&record_path(folder), &serde_json::to_vec_pretty(&record).unwrap_or_default())?;

    let drafts = Drafts::within(&folder.join(RECORDS))?;
    let pages = Pages { folder, options, output, numbers: &numbers, drafts: &drafts, unfinished: Mutex::default() };
    let make_and_write = |number: u32| {
        let (listing, files) = Listing::with_files(&make(options, number)?, output)?;
        files.iter().try_for_each(|file| write_map_file(folder, file, &drafts, is_repeat))?;
        progress(number, &files);
        pages.add(number, listing)
    };
    // A batch keeps its threads until it ends, so on the shared ones it would hold up all other work.
    let pool = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
    let pool = pool.map_err(|cause| Error::generation(cause.to_string()))?;
    pool.install(|| numbers.clone().par_bridge().try_for_each(make_and_write))?;
    write_index(folder, &options.seed)
}

/// The pages of the index that a run has maps on.
struct Pages<'a> {
    folder: &'a Path,
    options: &'a EncounterOptions,
    output: &'a EncounterOutput,
    numbers: &'a RangeInclusive<u32>,
    drafts: &'a Drafts,
    unfinished: Mutex<BTreeMap<u32, Listing>>,
}

fn on_page(page: u32) -> RangeInclusive<u32> {
    (page - 1) * MAPS_TO_A_PAGE + 1..=page * MAPS_TO_A_PAGE
}

impl Pages<'_> {
    /// Writes its page, if it is the last of the run's maps there.
    fn add(&self, number: u32, listing: Listing) -> Result<(), Error> {
        let page = number.div_ceil(MAPS_TO_A_PAGE);
        let mut unfinished = self.unfinished.lock().unwrap_or_else(PoisonError::into_inner);
        unfinished.insert(number, listing);
        if on_page(page).any(|number| self.numbers.contains(&number) && !unfinished.contains_key(&number)) {
            return Ok(());
        }
        let own = unfinished.extract_if(on_page(page), |_, _| true).collect();
        drop(unfinished);
        self.write(page, own)
    }

    fn write(&self, page: u32, mut own: BTreeMap<u32, Listing>) -> Result<(), Error> {
        let Self { folder, options, output, .. } = *self;
        // Another job may share the page. Whichever ends last finds all of its maps.
        let _turn = lock(folder)?;
        let listed = |number| make(options, number).map(|made| Listing::of(&made, output));
        let listings = on_page(page).filter_map(|number| {
            own.remove(&number).map(Ok).or_else(|| holds_map(folder, options, number).then(|| listed(number)))
        });
        let (sheet, section) = index::page(page, &listings.collect::<Result<Vec<_>, Error>>()?, output.style)?;
        self.drafts.write(&folder.join(sheet.path), &sheet.bytes)?;
        write_whole(&sections_path(folder).join(page.to_string()), section.as_bytes())
    }
}

/// When the same batch is made again, notes that differ have been edited, and a copy of them is kept.
fn write_map_file(folder: &Path, file: &File, drafts: &Drafts, is_repeat: bool) -> Result<(), Error> {
    let (path, bytes) = (&folder.join(&file.path), &file.bytes[..]);
    let is_notes = is_repeat && path.extension().is_some_and(|ending| ending == "md");
    if let Some(edited) = is_notes.then(|| fs::read(path).ok()).flatten().filter(|old| old != bytes) {
        write_whole(&super::name_for_copy(path), &edited)?;
    }
    drafts.write(path, bytes)
}

/// In order.
fn pages(folder: &Path) -> BTreeMap<u32, PathBuf> {
    let sections = fs::read_dir(sections_path(folder)).into_iter().flatten().flatten();
    let numbered = sections.filter_map(|entry| Some((entry.file_name().to_str()?.parse().ok()?, entry.path())));
    numbered.filter(|(page, path)| (1..=MOST_ENCOUNTERS / MAPS_TO_A_PAGE).contains(page) && path.is_file()).collect()
}

fn write_index(folder: &Path, seed: &str) -> Result<(), Error> {
    let _turn = lock(folder)?;
    write_whole_with(&folder.join(INDEX), |index| {
        index.write_all(index::heading(seed).as_bytes())?;
        pages(folder).values().try_for_each(|section| io::copy(&mut fs::File::open(section)?, index).map(drop))
    })
}

pub fn export(folder: &Path, to: Export, out: &Path, progress: Progress) -> Result<(), Error> {
    export_with(folder, to, &|number, files| {
        files.iter().try_for_each(|file| write_whole(&out.join(&file.path), &file.bytes))?;
        progress(number, &files);
        Ok(())
    })
}

/// Makes the folder's maps again from its record, in a tabletop's format, and hands over each one's number and files.
pub fn export_with(
    folder: &Path,
    to: Export,
    take: &(dyn Fn(u32, Vec<File>) -> Result<(), Error> + Sync),
) -> Result<(), Error> {
    let unusable = |why: &str| {
        Error::new(
            ErrorKind::Format,
            format!("{} {why}", folder.display()),
            "make the batch again with `delvewright encounters`",
        )
    };
    let Record { generator, options, output } =
        read_record(folder).ok_or_else(|| unusable("has no record of a batch that can be read"))?;
    if generator != GENERATOR {
        return Err(unusable("was made by another version, whose seeds give other maps"));
    }
    options
        .check(&(1..=1))
        .and_then(|()| EncounterOutput { formats: Default::default(), ..output.clone() }.check(options.size))?;
    let numbers = pages(folder).into_keys().flat_map(on_page);
    numbers
        .filter(|&number| holds_map(folder, &options, number))
        .par_bridge()
        .try_for_each(|number| take(number, encounter::export(&make(&options, number)?, to, &output)?))
}
