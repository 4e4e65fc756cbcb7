//! Finishes the maps that an earlier run left unfinished, because it was killed or the power was cut.

use std::collections::BTreeMap;
use std::path::Path;

use clap::ValueEnum;
use rayon::prelude::*;

use super::pages::{page_of, section};
use super::{ENDINGS, Run};
use crate::error::Error;
use crate::export::encounter::{self, EncounterFormat, EncounterOutput, index};
use crate::folder::cut::is_cut;
use crate::folder::register::Prints;
use crate::folder::storage::{Storage, Store};
use crate::generate::encounter::{EncounterOptions, MOST_ENCOUNTERS};
use crate::shunned::proved_encounter;

/// The names of each map's files in the folder, by its number.
pub fn files(folder: &Path, options: &EncounterOptions) -> BTreeMap<u32, Vec<String>> {
    let mut maps: BTreeMap<u32, Vec<String>> = BTreeMap::new();
    let names = Store::names(folder).into_iter();
    let number_of = |name: &str| {
        let (stem, ending) = name.split_once('.')?;
        let number = stem.split('-').next()?.parse().ok().filter(|it| (1..=MOST_ENCOUNTERS).contains(it))?;
        let is_own = stem.trim_end_matches("-player") == options.setting_of(number).stem(number);
        (is_own && ENDINGS.contains(&ending)).then_some(number)
    };
    names.for_each(|name| number_of(&name).into_iter().for_each(|it| maps.entry(it).or_default().push(name.clone())));
    maps
}

impl Run<'_> {
    /// `earlier` is how the last run wrote its maps. Unless this job `is_alone`, a map that the index lacks may be
    /// another's work in hand.
    pub(super) fn mend(&self, earlier: &EncounterOutput, is_alone: bool) -> Result<(), Error> {
        let maps = Vec::from_iter(files(self.folder, self.options));
        let pages = Vec::from_iter(maps.chunk_by(|a, b| page_of(a.0) == page_of(b.0)));
        pages.into_par_iter().try_for_each(|maps| {
            let page = page_of(maps[0].0);
            let (section, mut prints) = (section(self.folder, page), Prints::new());
            let mut is_sound = !is_cut(&self.folder.join(index::sheet_path(page)));
            for (number, names) in maps {
                let is_unlisted = is_alone && !section.contains(&self.options.setting_of(*number).stem(*number));
                let cut = Vec::from_iter(names.iter().filter(|name| is_cut(&self.folder.join(name))));
                if is_unlisted || !cut.is_empty() {
                    is_sound = false;
                    prints.extend(self.finish(*number, earlier, &cut, is_unlisted)?);
                }
            }
            if is_sound { Ok(()) } else { self.write_page(page, BTreeMap::new(), prints) }
        })
    }

    /// Writes the files that are `cut`, and those that a map which `is_unlisted` never got.
    fn finish(&self, number: u32, like: &EncounterOutput, cut: &[&String], is_unlisted: bool) -> Result<Prints, Error> {
        let mut output = like.clone();
        output.formats.extend(cut.iter().filter_map(|it| EncounterFormat::from_str(it.rsplit('.').next()?, true).ok()));
        output.check(self.options.size)?;
        let mut files = encounter::render(&proved_encounter(self.options, number)?, &output)?;
        files
            .retain(|file| cut.contains(&&file.path) || (is_unlisted && !Store::exists(&self.folder.join(&file.path))));
        let told =
            files.iter().map(|file| format!("{}: an earlier run left it unfinished, so it is made again", file.path));
        self.told.get().warnings.extend(told);
        files.iter().map(|file| self.write(number, file)).collect()
    }
}
