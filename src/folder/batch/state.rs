//! Whether a batch has all the maps that were asked for. A job leaves a mark when it starts, and takes it away at its end.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::foreign::Foreign;
use super::{INDEX, Record, drafts, mend, read_record};
use crate::error::Error;
use crate::export::encounter::EncounterFormat;
use crate::folder::RECORDS;
use crate::folder::storage::{Storage, Store};
use crate::generate::encounter::MOST_ENCOUNTERS;

const MARK: &str = "wanted-";

#[derive(Default, Serialize)]
pub struct BatchState {
    /// How many maps are whole, and how many there should be.
    pub made: usize,
    pub wanted: usize,
    pub is_whole: bool,
    pub is_running: bool,
    /// Whether this version made it, and so can finish it and make its maps again.
    pub is_ours: bool,
    /// What is left for each job that did not end.
    #[serde(skip)]
    pub(super) left: Vec<RangeInclusive<u32>>,
}

pub fn mark(folder: &Path, numbers: &RangeInclusive<u32>) -> Result<(), Error> {
    let file = folder.join(RECORDS).join(format!("{MARK}{}-{}", numbers.start(), numbers.end()));
    _ = Store::remove_file(&file);
    Store::write(&file, &[]).map_err(|cause| Error::writing(&file, &cause))
}

fn marks(folder: &Path) -> Vec<(PathBuf, RangeInclusive<u32>)> {
    let read = |name: String| {
        let (first, last) = name.strip_prefix(MARK)?.split_once('-')?;
        let (first, last): (u32, u32) = (first.parse().ok()?, last.parse().ok()?);
        (1 <= first && first <= last && last <= MOST_ENCOUNTERS)
            .then(|| (folder.join(RECORDS).join(&name), first..=last))
    };
    Store::names(&folder.join(RECORDS)).into_iter().filter_map(read).collect()
}

/// Takes away the mark of a job that has ended, and those of any others whose maps are now all there.
pub(super) fn unmark(folder: &Path, record: &Record, ended: &RangeInclusive<u32>) {
    for (file, numbers) in marks(folder) {
        if numbers == *ended || numbers.into_iter().all(|number| has_all(folder, record, number)) {
            _ = Store::remove_file(&file);
        }
    }
}

fn has_all(folder: &Path, Record { options, output, .. }: &Record, number: u32) -> bool {
    let stem = options.setting_of(number).stem(number);
    let mut endings = output.formats.iter().flat_map(|format| match format {
        EncounterFormat::Svg => [".svg", "-player.svg"].as_slice(),
        EncounterFormat::Png => [".png", "-player.png"].as_slice(),
        EncounterFormat::Markdown => [".md"].as_slice(),
        EncounterFormat::Uvtt => [".uvtt"].as_slice(),
        EncounterFormat::Pdf => [".pdf"].as_slice(),
    });
    endings.all(|ending| Store::is_file(&folder.join(format!("{stem}{ending}"))))
}

/// It changes nothing.
pub fn state(folder: &Path) -> BatchState {
    let foreign = Foreign::at(folder);
    let Some(record) = read_record(folder).filter(|_| foreign.is_none()) else {
        let made = foreign.and_then(|it| it.maps().ok()).map_or(0, |maps| maps.len());
        return BatchState { made, wanted: made, is_whole: true, ..BatchState::default() };
    };
    let mut found = mend::files(folder, &record.options);
    let mut jobs = Vec::from_iter(marks(folder).into_iter().map(|(_, numbers)| numbers));
    if jobs.is_empty() && !Store::exists(&folder.join(INDEX)) {
        let (first, last) = (found.keys().next().copied(), found.keys().next_back().copied());
        jobs.push(first.unwrap_or(1)..=last.unwrap_or(1));
    }
    let lacks = |number: &u32| !has_all(folder, &record, *number);
    let lacking = BTreeSet::from_iter(jobs.iter().cloned().flatten().filter(lacks));
    found.retain(|number, _| !lacking.contains(number));
    let rest =
        |job: &RangeInclusive<u32>| lacking.range(job.clone()).next().copied().unwrap_or(*job.end())..=*job.end();
    BatchState {
        made: found.len(),
        wanted: found.len() + lacking.len(),
        is_whole: jobs.is_empty(),
        is_running: drafts::are_in_use(folder),
        is_ours: true,
        left: jobs.iter().map(rest).collect(),
    }
}
