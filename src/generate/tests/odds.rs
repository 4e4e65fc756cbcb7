//! What comes up, against the odds of the rules.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::content::{DoorKind, Role, at_level, row_for};
use crate::generate::bestiary::Species;

/// For each system, table and result: how often it came up, and how often it should have.
#[derive(Default)]
struct Tally {
    counts: BTreeMap<(String, &'static str, String), (f64, f64)>,
}

impl Tally {
    fn record(
        &mut self,
        system: &str,
        table: &'static str,
        result: String,
        odds: impl IntoIterator<Item = (String, u32)>,
    ) {
        let odds: Vec<(String, u32)> = odds.into_iter().collect();
        let total: u32 = odds.iter().map(|(_, weight)| weight).sum();
        self.counts.entry((system.to_owned(), table, result)).or_default().0 += 1.0;
        for (possible, weight) in odds {
            self.counts.entry((system.to_owned(), table, possible)).or_default().1 +=
                f64::from(weight) / f64::from(total);
        }
    }

    fn of(adventure: &Adventure) -> Self {
        let content = Content::builtin().unwrap();
        let (system, mut tally) = (&adventure.settings.system, Self::default());
        let rules = content.ruleset(system).unwrap();
        for level in &adventure.levels {
            for (area, room) in level.rooms() {
                tally.record(
                    system,
                    "contents",
                    format!("{:?}", room.contents),
                    rules.contents.iter().map(|(row, &weight)| (format!("{row:?}"), weight)),
                );
                // Under `dtg` the story may choose the occupants.
                if let Some(group) = room.groups().next().filter(|_| area.role != Role::Lair && system == "bx") {
                    let faces = &row_for(&rules.matrix, adventure.settings.danger(level.number), |row| row.from).faces;
                    let monster_level = Species::by_id(content, &group.creature).unwrap().level(rules);
                    tally.record(
                        system,
                        "monster level",
                        monster_level.to_string(),
                        faces.iter().map(|face| (face.to_string(), 1)),
                    );
                }
            }
            for doorway in level.doorways.iter().filter(|doorway| doorway.kind != DoorKind::Open) {
                let odds =
                    rules.doorways.iter().map(|row| (format!("{:?}", (row.kind, row.secret, row.trapped)), row.weight));
                tally.record(
                    system,
                    "doorways",
                    format!("{:?}", (doorway.kind, doorway.is_secret(), doorway.trap.is_some())),
                    odds,
                );
                if let Some(leaf) = &doorway.leaf {
                    let odds = rules.door_materials.iter().map(|(row, &weight)| (format!("{row:?}"), weight));
                    tally.record(system, "materials", format!("{:?}", leaf.material), odds);
                }
            }
        }
        tally
    }

    fn merged(mut self, other: Self) -> Self {
        for (row, (seen, expected)) in other.counts {
            let entry = self.counts.entry(row).or_default();
            *entry = (entry.0 + seen, entry.1 + expected);
        }
        self
    }

    /// No result's share of its table is further than this from its odds.
    fn assert_within(&self, tolerance: f64) {
        let mut worst: BTreeMap<(&str, &str), f64> = BTreeMap::new();
        for ((system, table, result), (seen, expected)) in &self.counts {
            let same_table = self.counts.iter().filter(|(row, _)| (&row.0, row.1) == (system, table));
            let total: f64 = same_table.map(|(_, (seen, _))| seen).sum();
            let miss = (seen - expected).abs() / total;
            assert!(miss <= tolerance, "{system} {table} {result}: {:.3}, not {:.3}", seen / total, expected / total);
            worst.entry((system, table)).and_modify(|worst| *worst = worst.max(miss)).or_insert(miss);
        }
        println!("largest miss in each table: {worst:.4?}");
    }
}

#[test]
fn tables_come_up_near_their_odds() {
    samples().iter().map(Tally::of).fold(Tally::default(), Tally::merged).assert_within(0.05);
}

#[test]
fn bx_keeps_secret_and_trapped_doorways_rare() {
    for level in
        samples().iter().filter(|adventure| adventure.settings.system == "bx").flat_map(|adventure| &adventure.levels)
    {
        let built = level.doorways.iter().filter(|doorway| doorway.kind != DoorKind::Open).count();
        assert!(level.doorways.iter().filter(|doorway| doorway.is_secret()).count() * 8 <= built);
        assert!(level.doorways.iter().filter(|doorway| doorway.trap.is_some()).count() * 10 <= built);
    }
}

#[test]
fn two_thirds_of_a_levels_treasure_gains_the_party_about_a_level() {
    const FIGHTER_STEPS: [u32; 7] = [2000, 2000, 4000, 8000, 16000, 32000, 56000];
    for (party_level, party_size) in [(1, 4), (3, 6), (1, 2)] {
        let adventure = adventure("budget", |options| {
            (options.rooms, options.party_level, options.party_size) = (Some(30..=30), party_level, party_size)
        });
        for level in &adventure.levels {
            let needed = at_level(&FIGHTER_STEPS, party_level + level.number - 1) * party_size;
            let share = f64::from(level.treasure_gp()) * 2.0 / 3.0 / f64::from(needed);
            // A lucky roll on the table of unguarded treasure stands, whatever the budget.
            let unguarded: u32 = level.rooms().map(|(_, room)| room.treasure.unguarded_gp).sum();
            let luck = (f64::from(unguarded) * 2.0 / 3.0 / f64::from(needed) - 0.5).max(0.0);
            assert!(
                (0.9..1.25 + luck).contains(&share),
                "level {}: {share}, with {unguarded} gp unguarded",
                level.number
            );
        }
    }
}

#[test]
fn a_larger_party_meets_more() {
    let met = |party_size| -> usize {
        let adventure =
            adventure("numbers", |options| (options.preset, options.party_size) = (Preset::Short, party_size));
        adventure.levels.iter().flat_map(|level| level.groups()).map(|group| group.hp.len()).sum()
    };
    assert!(met(8) > met(2) * 2);
}

/// One in ten has the default ten levels.
fn swept(n: usize, change: impl FnOnce(&mut Options)) -> Adventure {
    let adventure = adventure(&format!("sweep {n}"), |options| {
        (options.system, options.levels) =
            (["bx", "dtg", "5e"][n % 3].into(), (!n.is_multiple_of(10)).then_some(1 + n as u32 % 4 / 2));
        change(options);
    });
    assert_sound(&adventure);
    adventure
}

#[test]
#[ignore = "a sweep: run it in release"]
fn sweep_of_ten_thousand_seeds() {
    let tallies = (0..sweep_size(10_000) as usize).into_par_iter().map(|n| Tally::of(&swept(n, |_| {})));
    // A faction fills its rooms with one kind, whatever the matrix dealt, so monster levels stray the most.
    tallies.reduce(Tally::default, Tally::merged).assert_within(0.02);
}

/// It leaves the other themes with no works and the other plots with no scheme, as in a stored format 1 adventure.
fn one_tall_works(themes: &[&str]) -> crate::Packs {
    let mut threads: toml::Table = include_str!("../../../examples/pack/threads.toml").parse().unwrap();
    threads["works"][0]["themes"] = themes.to_vec().into();
    threads["works"][0]["height"] = 30.into();
    let text = format!("replace = ['works', 'scheme', 'station']\n[[scheme]]\nplot = 'stolen-shadows'\n{threads}");
    let files = [("theme.toml", include_str!("../../../examples/pack/chandlery.toml")), ("threads.toml", &text)];
    crate::Packs::from_files(&[files.map(|(name, text)| (name.into(), text.to_owned().into())).into()]).unwrap()
}

/// The threads fill most rooms, and name every lair, vault and way in, so they are cut back here.
#[test]
#[ignore = "a sweep: run it in release"]
fn sweep_of_general_rows() {
    let content = Content::builtin().unwrap();
    let themes = Vec::from_iter(content.themes.iter().map(|theme| theme.id.as_str()));
    let packs = [one_tall_works(&themes), one_tall_works(&["chandlery"])];
    let cards = |n: usize| {
        let made = swept(n, |options| (options.packs, options.tone) = (packs[n / 10 % 2].clone(), crate::Tone::Wry));
        made.levels.into_iter().flat_map(|level| level.hand.cards)
    };
    let seen: BTreeSet<u32> = (0..sweep_size(10_000) as usize).into_par_iter().flat_map_iter(cards).collect();
    let features = content.rooms.iter().flat_map(|room| &room.features).chain(&content.features).map(|row| &row.detail);
    let traps = content.traps.iter().flat_map(|row| &row.variants).map(|variant| &variant.effect);
    let specials = content.specials.iter().flat_map(|row| &row.variants).map(|variant| &variant.effect);
    let unseen: Vec<String> = features
        .chain(traps)
        .chain(specials)
        .filter(|text| !seen.contains(&!text.card()))
        .map(|text| format!("{:?}", text.templates()[0].pieces()))
        .collect();
    assert!(unseen.is_empty(), "{} rows never came up:\n{}", unseen.len(), unseen.join("\n"));
}
