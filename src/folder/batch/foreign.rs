//! A batch that another version made. Its seed gives other maps now, so its files are all that there is of it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use clap::ValueEnum;
use rayon::prelude::*;
use serde_json::Value;

use super::{ENDINGS, Take, record_path, source};
use crate::draw::{OwnFonts, Restyling};
use crate::error::{Error, ErrorKind};
use crate::export::Export;
use crate::export::encounter::stored::StoredEncounter;
use crate::export::encounter::volume::{MAPS_TO_A_VOLUME, Volume};
use crate::export::tabletop::stored::{of_picture, of_uvtt};
use crate::export::tabletop::{ExportProgress, Watcher};
use crate::folder::cut::is_cut;
use crate::folder::storage::{Storage, Store};
use crate::generate::encounter::MOST_ENCOUNTERS;
use crate::model::GENERATOR;
use crate::model::encounter::Setting;

/// How many maps a warning names.
const MOST_NAMED: usize = 5;
const NO_PICTURE: &str = "left out, for want of a .uvtt or a players' PNG that can be read";
const NO_WALLS: &str =
    "exported from the players' PNG without walls, doors or lights, for want of a .uvtt that can be read";
const NO_JOURNAL: &str = "exported without a journal, for want of the .md";

pub struct Foreign<'a> {
    folder: &'a Path,
    /// Untyped, since another version's options and packs need not fit ours.
    record: Value,
}

impl<'a> Foreign<'a> {
    pub fn at(folder: &'a Path) -> Option<Self> {
        let record: Value = serde_json::from_slice(&Store::read(&record_path(folder)).ok()?).ok()?;
        (record["generator"].as_str()? != GENERATOR).then_some(Self { folder, record })
    }

    fn error(&self, kind: ErrorKind, why: &str, hint: &str) -> Error {
        let generator = self.record["generator"].as_str().unwrap_or_default().replace(char::is_control, " ");
        let made = format!("{} was made by {generator}, whose seeds give other maps", self.folder.display());
        Error::new(kind, format!("{made}, {why}"), hint)
    }

    pub fn refusal_to_add(&self) -> Error {
        self.error(ErrorKind::Files, "so none can be added to it", "choose a new folder with --out")
    }

    /// Returns a warning for each sort of file that some maps lack.
    pub fn export(&self, to: Export, restyling: Restyling, watcher: Watcher, take: Take) -> Result<Vec<String>, Error> {
        let style = restyling.style.filter(|style| serde_json::json!(style) != self.record["output"]["style"]);
        if let Some(option) = (Restyling { style, ..restyling }).option() {
            let hint = format!("leave out {option}");
            return Err(self.error(ErrorKind::Usage, "so it cannot be drawn in another style", &hint));
        }
        let (maps, seed) = (Vec::from_iter(self.maps()?), self.record["options"]["seed"].as_str().unwrap_or_default());
        let export = |(number, stem): &(u32, String), volume: &Volume| {
            let Some(stored) = self.stored(*number, stem)? else { return Ok(vec![NO_PICTURE]) };
            let no_journal = (to == Export::Foundry && stored.notes.is_none()).then_some(NO_JOURNAL);
            let lacks = stored.uvtt.is_none().then_some(NO_WALLS).into_iter().chain(no_journal).collect();
            take(Some(*number), stored.export(volume)).map(|()| lacks)
        };
        let source = source(self.record["generator"].as_str().unwrap_or_default(), self.record["options"].clone());
        let (mut lacks, steps) = (Vec::new(), ExportProgress::of(maps.len(), watcher));
        for (number, maps) in (1..).zip(maps.chunks(MAPS_TO_A_VOLUME)) {
            let volume = Volume::new(to, seed, &source, number);
            let own = maps.par_iter().map(|map| steps.step(export(map, &volume)));
            let own = own.collect::<Result<Vec<Vec<&str>>, Error>>()?;
            if own.iter().any(|lacks| !lacks.contains(&NO_PICTURE)) {
                take(None, volume.finish(&OwnFonts::default())?)?;
            }
            lacks.extend(own);
        }
        if lacks.iter().all(|lacks| lacks.contains(&NO_PICTURE)) {
            let why = "and it holds no picture to export: no .uvtt or players' PNG that can be read";
            let hint = "export it with the version that made it, or make a batch in a new folder";
            return Err(self.error(ErrorKind::Format, why, hint));
        }
        let mut stems: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for ((_, stem), lacks) in maps.iter().zip(lacks) {
            lacks.into_iter().for_each(|lack| stems.entry(lack).or_default().push(stem));
        }
        Ok(stems.into_iter().map(|(lack, stems)| format!("{}: {lack}", named(&stems))).collect())
    }

    /// Their numbers and stems. The names alone tell, since the seed may deal the settings in another order now.
    pub fn maps(&self) -> Result<BTreeSet<(u32, String)>, Error> {
        let map = |name: std::ffi::OsString| {
            let name = name.into_string().ok()?;
            let stem = name.split_once('.').filter(|(_, it)| ENDINGS.contains(it))?.0.trim_end_matches("-player");
            let number = stem.split('-').next()?.parse().ok().filter(|it| (1..=MOST_ENCOUNTERS).contains(it))?;
            Setting::value_variants().iter().any(|it| it.stem(number) == stem).then(|| (number, stem.to_owned()))
        };
        let entries = Store::entries(self.folder).map_err(|cause| Error::reading(self.folder, &cause))?;
        Ok(entries.into_iter().filter_map(map).collect())
    }

    /// Nothing, if it has no picture.
    fn stored(&self, number: u32, stem: &str) -> Result<Option<StoredEncounter>, Error> {
        let (uvtt, (map, image)) = match self.read(stem, ".uvtt")?.and_then(|it| Some((of_uvtt(&it)?, it))) {
            Some((read, bytes)) => (Some(bytes), read),
            None => {
                let size = serde_json::from_value(self.record["options"]["size"].clone()).ok();
                let png = self.read(stem, "-player.png")?;
                let Some(read) = png.zip(size).and_then(|(png, size)| of_picture(png, size)) else { return Ok(None) };
                (None, read)
            }
        };
        let notes = self.read(stem, ".md")?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(Some(StoredEncounter { number, stem: stem.to_owned(), map, image, uvtt, notes }))
    }

    /// A whole file. A link is not followed, since the studio must hand out nothing from beyond its folder.
    fn read(&self, stem: &str, ending: &str) -> Result<Option<Vec<u8>>, Error> {
        let path = self.folder.join(format!("{stem}{ending}"));
        let is_whole = Store::is_file(&path) && !Store::is_symlink(&path) && !is_cut(&path);
        is_whole.then(|| Store::read(&path).map_err(|cause| Error::reading(&path, &cause))).transpose()
    }
}

fn named(stems: &[&str]) -> String {
    match stems.split_at_checked(MOST_NAMED) {
        Some((first, rest)) if !rest.is_empty() => format!("{} and {} more", first.join(", "), rest.len()),
        _ => stems.join(", "),
    }
}
