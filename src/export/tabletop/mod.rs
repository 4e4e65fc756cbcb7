//! Maps and tokens for virtual tabletops. `docs/tabletops.md` says what each format holds.

pub mod foundry;
pub mod picture;
pub mod stored;
pub mod tokens;
pub mod uvtt;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use sha2::{Digest, Sha256};

pub use picture::Image;

use super::{Export, File};
use crate::draw::token::TokenFace;
use crate::draw::{Audience, Look, OwnFonts, overland, tabletop};
use crate::error::Error;
use crate::model::{Adventure, MapId};

pub const USUAL_SQUARE_PX: u32 = 70;
/// As many as a painted level can usually have in a file of 5 MB.
const LEVEL_PIXELS: u32 = 40_000_000;
const LONGEST_SLUG: usize = 60;

/// Told how many steps of an export are done, and how many there are, on any thread.
pub type Watcher<'a> = &'a (dyn Fn(usize, usize) + Sync);

pub struct ExportProgress<'a> {
    watcher: Watcher<'a>,
    done: AtomicUsize,
    steps: usize,
}

impl<'a> ExportProgress<'a> {
    pub fn of(steps: usize, watcher: Watcher<'a>) -> Self {
        watcher(0, steps);
        Self { watcher, done: AtomicUsize::new(0), steps }
    }

    /// Counts the step that had this outcome.
    pub fn step<T>(&self, outcome: T) -> T {
        (self.watcher)(self.done.fetch_add(1, Ordering::Relaxed) + 1, self.steps);
        outcome
    }
}

/// One map's Universal VTT files. There are none for a map that has no squares.
pub fn adventure_map(adventure: &Adventure, id: &MapId, look: Look) -> Result<Vec<File>, Error> {
    let Some((map, easel)) = tabletop::of_map(adventure, id) else { return Ok(Vec::new()) };
    Ok(uvtt::with_roll20_copy(&map, Image::compact(&map, look, LEVEL_PIXELS, &easel)?))
}

pub fn adventure(
    adventure: &Adventure,
    to: Export,
    look: Look,
    fonts: &OwnFonts,
    watcher: Watcher,
) -> Result<Vec<File>, Error> {
    let maps = adventure.maps();
    let progress = ExportProgress::of(maps.len() + 1, watcher);
    if to == Export::Foundry {
        return foundry::adventure::write(adventure, look, fonts, &progress);
    }
    let map = |id: MapId| match overland::of_map(adventure, &id, Audience::Players, look, fonts) {
        Some(map) => picture::flat(&map.picture)
            .map(|(bytes, ending)| vec![File::new(format!("roll20/{}.{ending}", id.stem()), bytes)]),
        None => adventure_map(adventure, &id, look),
    };
    let files = maps.into_par_iter().map(|id| progress.step(map(id))).collect::<Result<Vec<_>, Error>>()?;
    let fights = adventure.fights();
    let groups = adventure.groups().into_iter().map(|(_, group)| group).chain(fights.iter().flat_map(|it| it.groups));
    let tokens = progress.step(tokens::loose(groups.map(|group| TokenFace::of(&adventure.copies, group)), fonts))?;
    Ok(files.into_iter().flatten().chain(tokens).chain([uvtt::note()]).collect())
}

/// Keeps files short and the same on every machine.
fn rounded(length: f64) -> f64 {
    (length * 1000.0).round() / 1000.0
}

/// In 64 hexadecimal figures.
fn digest(words: &str) -> String {
    Sha256::digest(words).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Its ASCII letters and figures, with dashes between its words.
fn slug(name: &str) -> String {
    let name = name.replace(['\'', '’'], "").to_ascii_lowercase();
    let words = Vec::from_iter(name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()));
    words.join("-").chars().take(LONGEST_SLUG).collect()
}
