//! Long runs over random options. Each lists every seed that fails.

use std::panic::catch_unwind;

use clap::ValueEnum;

use super::restocks::assert_cites_hold;
use super::*;
use crate::export::{self, Export, Output};

fn sweep(usual: u32, case: fn(u32)) {
    let failed: Vec<u32> =
        (0..sweep_size(usual)).into_par_iter().filter(|&n| catch_unwind(|| case(n)).is_err()).collect();
    assert_eq!(failed, [0; 0]);
}

fn any<T: ValueEnum>(rng: &mut Stream) -> T {
    rng.pick(T::value_variants()).clone()
}

/// Mostly small, so that many can be made. One figure in 200 is from its whole range, and as many are its largest.
fn random_options(number: u32) -> Options {
    let rng = &mut Stream::from_number(number);
    let mut figure = |least: i32, usual: i32, most: i32| match rng.index(200) {
        0 => most as u32,
        1 => rng.range(least, most) as u32,
        _ => rng.range(least, usual) as u32,
    };
    let (levels, rooms, region_size) = (figure(1, 2, 30), figure(3, 16, 500), (figure(8, 14, 100), figure(8, 12, 100)));
    let has_region = number.is_multiple_of(10);
    Options {
        levels: Some(levels),
        rooms: Some(rooms..=rooms),
        region_size: has_region.then_some(region_size),
        scope: if has_region { Scope::Full } else { Scope::Dungeon },
        town_size: has_region.then_some(if rng.percent(10) { any(rng) } else { crate::TownSize::Village }),
        system: rng.pick(&["bx", "dtg", "5e"]).to_string(),
        party_level: rng.range(1, 20) as u32,
        party_size: rng.range(1, 12) as u32,
        theme: Content::builtin().unwrap().themes.get(rng.index(40)).map(|theme| theme.id.clone()),
        region: has_region.then_some(any(rng)),
        climate: has_region.then_some(any(rng)),
        tone: any(rng),
        fights: any(rng),
        treasure: any(rng),
        ..Options::new(format!("sweep {number}"))
    }
}

#[test]
fn the_rarest_options_give_sound_adventures() {
    let (too_few_subjects, clue_past_the_lair, stair_far_from_the_rooms) = (1961, 55301, 24490);
    let (little_to_tell, great_party) = ([3852, 4302], 96);
    let rarest = [too_few_subjects, clue_past_the_lair, stair_far_from_the_rooms, great_party];
    for number in rarest.into_iter().chain(little_to_tell) {
        assert_sound(&generate(&random_options(number)).unwrap());
    }
}

#[test]
#[ignore = "a sweep: run it in release"]
fn sweep_of_random_options() {
    sweep(100_000, |number| assert_sound(&generate(&random_options(number)).unwrap()));
}

#[test]
#[ignore = "a sweep: run it in release"]
fn sweep_of_every_output() {
    sweep(500, |number| {
        let (adventure, rng) = (generate(&random_options(number)).unwrap(), &mut Stream::from_number(!number));
        let output = Output { style: any(rng), paper: any(rng), ..Output::default() };
        let mut files = export::render(&adventure, &output).unwrap();
        files.extend(Export::value_variants().iter().flat_map(|&to| export::export(&adventure, to, &output).unwrap()));
        assert!(files.iter().all(|file| !file.bytes.is_empty()));
    });
}

#[test]
#[ignore = "a sweep: run it in release"]
fn sweep_of_rerolls() {
    sweep(1000, |number| {
        let rng = &mut Stream::from_number(number);
        let mut adventure = adventure(&format!("story {number}"), |options| {
            (options.scope, options.preset, options.system) =
                (Scope::Full, any(rng), rng.pick(&["bx", "dtg", "5e"]).to_string())
        });
        for _ in 0..3 {
            let (level, mut options) = (rng.pick(&adventure.levels), RerollOptions::default());
            let target = match rng.index(6) {
                0 => Target::Town(rng.pick(adventure.settlements()).id.clone()),
                1 => Target::Hex(rng.pick(&adventure.region.as_ref().unwrap().places).hex.to_string()),
                2 => Target::Room(level.number, 1 + rng.index(level.rooms().count()) as u32),
                kind => {
                    (options.keep_map, options.rooms) = (kind == 3, (kind == 4).then_some(12..=60));
                    Target::Level(level.number)
                }
            };
            assert_sound(&adventure);
            reroll(&mut adventure, &target, &options)
                .unwrap_or_else(|error| panic!("story {number}, {target}: {error}"));
        }
        assert_sound(&adventure);
        assert_cites_hold(&adventure);
    });
}
