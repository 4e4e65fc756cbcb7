mod entries;
mod ground;
mod odds;
mod rerolls;
mod restocks;
mod sense;
mod steering;
mod story;
mod sweeps;
mod systems;
pub mod tables;
mod threads;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::check::{check, soundness};
use crate::model::Target;

/// A dungeon alone, unless `change` widens the scope.
pub fn adventure(seed: &str, change: impl FnOnce(&mut Options)) -> Adventure {
    let mut options = Options { scope: Scope::Dungeon, ..Options::new(seed) };
    change(&mut options);
    generate(&options).unwrap_or_else(|error| panic!("{options:?}: {error}"))
}

/// Default adventures in both systems, made once for all the tests that only read them.
fn samples() -> &'static [Adventure] {
    static SAMPLES: std::sync::LazyLock<Vec<Adventure>> = std::sync::LazyLock::new(|| {
        (0..12)
            .map(|n| adventure(&format!("sample {n}"), |options| options.system = ["bx", "bx", "dtg"][n % 3].into()))
            .collect()
    });
    &SAMPLES
}

pub fn assert_sound(adventure: &Adventure) {
    assert_eq!(soundness(adventure), Ok(()), "seed {:?}", adventure.seed);
    assert_eq!(check(adventure), [], "seed {:?}, {:?}", adventure.seed, adventure.settings);
}

/// How many cases a sweep has, unless `SWEEP_SEEDS` says otherwise.
pub fn sweep_size(usual: u32) -> u32 {
    std::env::var("SWEEP_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

pub fn with_seed(seed: &str) -> RerollOptions {
    RerollOptions { seed: Some(seed.to_owned()), ..Default::default() }
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 20, ..Config::default() }
}

fn any_options() -> impl Strategy<Value = Options> {
    let themes: Vec<String> = Content::builtin().unwrap().themes.iter().map(|theme| theme.id.clone()).collect();
    let theme = proptest::option::of(proptest::sample::select(themes));
    let sizes = (1..=6u32, 3..=40u32, 0..=25u32);
    (any::<String>(), sizes, any::<bool>(), 1..=20u32, 1..=12u32, theme).prop_map(
        |(seed, sizes, bx, party_level, party_size, theme)| {
            let (levels, fewest, spread) = sizes;
            let system = if bx { "bx" } else { "dtg" }.to_owned();
            Options {
                levels: Some(levels),
                rooms: Some(fewest..=fewest + spread),
                system,
                party_level,
                party_size,
                theme,
                scope: Scope::Dungeon,
                ..Options::new(seed)
            }
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_invariant_holds_for_any_options(options in any_options()) {
        let adventure = generate(&options).unwrap();
        assert_sound(&adventure);
        let rooms = options.rooms.unwrap();
        prop_assert!(adventure.levels.iter().all(|level| rooms.contains(&(level.rooms().count() as u32))));
    }
}

#[test]
fn default_adventures_are_sound() {
    samples().iter().for_each(assert_sound);
}

#[test]
fn the_extremes_are_sound() {
    for (levels, rooms) in [(1, 3..=3), (30, 3..=3), (4, 3..=3), (1, 500..=500), (5, 3..=200), (30, 14..=16)] {
        for seed in ["least", "most"] {
            assert_sound(&adventure(seed, |options| {
                (options.levels, options.rooms) = (Some(levels), Some(rooms.clone()))
            }));
        }
    }
}

#[test]
fn threads_do_not_change_a_byte() {
    let on_threads = |count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        pool.install(|| {
            let adventure = adventure("threads", |options| {
                (options.scope, options.preset, options.levels, options.rooms) =
                    (Scope::Full, Preset::Evening, Some(3), Some(8..=16))
            });
            let mut output = crate::Output::default();
            output.formats.remove(&crate::Format::Pdf);
            let chapter = crate::export::render_part(&adventure, "level:2", &output).ok();
            (crate::export::render(&adventure, &output).unwrap(), chapter)
        })
    };
    assert!(on_threads(1) == on_threads(2));
}

#[test]
fn a_few_seeds_contain_what_they_did() {
    let mut catalogue = String::new();
    for (seed, system, preset) in
        [("owlbear", "bx", Preset::Short), ("gate", "dtg", Preset::Evening), ("🐉", "bx", Preset::Evening)]
    {
        let adventure = adventure(seed, |options| (options.system, options.preset) = (system.into(), preset));
        let story = &adventure.story;
        catalogue +=
            &format!("{seed} ({system}): {}; {} fears {}\n", story.title, story.villain.name, story.weakness.name);
        for level in &adventure.levels {
            catalogue += &format!("  {}, {} gp\n", level.title, level.treasure_gp());
            for (area, room) in level.rooms() {
                let things: Vec<&str> = room.features.iter().map(|feature| feature.label.as_str()).collect();
                catalogue += &format!(
                    "    {} {} ({:?}, {:?}): {}\n",
                    level.label(area),
                    room.title,
                    area.shape,
                    room.contents,
                    things.join(", ")
                );
            }
        }
    }
    insta::assert_snapshot!(catalogue);
}
