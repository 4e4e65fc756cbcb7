//! Chooses a theme and works that suit the DM's map, and gives its rooms their roles.

use std::collections::BTreeSet;

use super::OwnMap;
use crate::content::{Content, Plan, Theme};
use crate::generate::dungeon::{Wing, convert};
use crate::generate::threads::choose_works;
use crate::model::{Brief, Level, Settings};
use crate::seed::Stream;

/// From this share of wet rooms, a theme is about its water, which the map may not have.
const SODDEN: u32 = 30;
/// How many works are tried on a map.
const TRIES: usize = 6;
/// Words of a title that ask for a theme, besides its id.
const NAMES: [(&str, &[&str]); 5] = [
    ("tomb", &["crypt", "crypts", "catacombs", "mausoleum", "sepulcher", "pyramid", "tombs", "barrow"]),
    ("temple", &["abbey", "chapel", "shrine", "sanctum", "monastery", "basilica"]),
    ("prison", &["asylum", "gaol"]),
    ("palace", &["manor", "mansion", "castle", "house"]),
    ("wizards-works", &["library", "observatory", "archive"]),
];

/// One for each map: built or natural as it is, and for choice what its title calls it.
pub fn suited_themes<'c>(maps: &[OwnMap], content: &'c Content, rng: &mut Stream) -> Vec<&'c Theme> {
    let mut chosen: Vec<&Theme> = Vec::new();
    for sketch in maps.iter().map(|map| &map.sketch) {
        let title = sketch.title.to_lowercase();
        let is_named = |theme: &Theme| {
            let names = NAMES.iter().find(|(id, _)| *id == theme.id).map_or(&[][..], |(_, names)| names);
            title.split(' ').any(|word| word == theme.id || names.contains(&word))
        };
        let miss = |theme: &&Theme| {
            let suits = if sketch.is_cave { theme.plans[0] == Plan::Caves } else { theme.plans[0].is_built() };
            (!suits, theme.water >= SODDEN, !is_named(theme), chosen.iter().filter(|it| it.id == theme.id).count())
        };
        let theme = rng.shuffled(&content.themes).into_iter().min_by_key(miss);
        chosen.extend(theme);
    }
    chosen
}

/// Of a few works, those whose devices and roles the map has most rooms for.
pub fn fit_works(level: &mut Level, brief: &mut Brief, of: (&Settings, &str), content: &Content, rng: &mut Stream) {
    let ((settings, plot), place) = (of, level.number as usize - 1);
    let mut try_out = |brief: &Brief| {
        let wings = Wing::all_of(brief, level.number, plot, content);
        convert(level, &wings, &BTreeSet::new());
        let lacks = |wing: &Wing, role: usize| level.areas.iter().all(|area| area.duty != Some(wing.duty(role)));
        let lacking = |wing: &Wing| {
            let parts = wing.works.device().chain(wing.works.heart());
            10 * parts.filter(|&role| lacks(wing, role)).count()
                + wing.roles.iter().filter(|&&it| lacks(wing, it)).count()
        };
        wings.iter().map(lacking).sum::<usize>()
    };
    let mut best = (usize::MAX, Vec::new());
    for _ in 0..TRIES {
        choose_works(brief, place as u32 + 1, settings, content, rng);
        let lacking = try_out(brief);
        if lacking < best.0 {
            best = (lacking, brief.levels[place].works.clone());
        }
        if lacking == 0 {
            return;
        }
    }
    brief.levels[place].works = best.1;
    try_out(brief);
}
