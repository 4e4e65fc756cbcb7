mod rerolls;
mod rows;
mod sense;

use std::sync::LazyLock;

use proptest::prelude::*;

use crate::generate::tests::{assert_sound, seeded};
use crate::generate::{Options, Scope, generate};
use crate::model::region::Region;
use crate::model::{Adventure, Climate, RegionKind, TownSize};

const KINDS: [RegionKind; 4] = [RegionKind::Valley, RegionKind::Coast, RegionKind::Island, RegionKind::Frontier];
const CLIMATES: [Climate; 4] = [Climate::Cold, Climate::Temperate, Climate::Arid, Climate::Tropical];

/// With the least dungeon and town, so that the time goes on the region.
fn options(seed: &str, kind: RegionKind, climate: Climate, size: (u32, u32)) -> Options {
    Options {
        scope: Scope::Full,
        // One level is an evening, whose dungeon is next door.
        levels: Some(2 - size.0 % 2),
        rooms: Some(3..=3),
        region: Some(kind),
        climate: Some(climate),
        region_size: Some(size),
        town_size: Some(TownSize::Village),
        ..Options::new(seed)
    }
}

pub fn adventure(seed: &str, kind: RegionKind, climate: Climate, size: (u32, u32)) -> Adventure {
    generate(&options(seed, kind, climate, size)).unwrap()
}

/// A region of the default size for each kind and climate, in one rule system or the other.
pub fn samples() -> impl Iterator<Item = (&'static Adventure, &'static Region)> {
    static SAMPLES: LazyLock<Vec<Adventure>> = LazyLock::new(|| {
        let sample = |n: usize| {
            let options = options(&format!("sample {n}"), KINDS[n % 4], CLIMATES[n / 4], (20, 16));
            generate(&Options { system: ["bx", "bx", "dtg"][n % 3].into(), ..options }).unwrap()
        };
        (0..16).map(sample).collect()
    });
    SAMPLES.iter().map(|adventure| (adventure, adventure.region.as_ref().unwrap()))
}

fn any_options() -> impl Strategy<Value = Options> {
    let side = || prop_oneof![Just(8u32), 8..=14u32, 8..=30u32];
    let party = (any::<bool>(), 1..=20u32, 1..=12u32);
    (any::<u32>(), 0..4usize, 0..4usize, (side(), side()), party).prop_map(|(seed, kind, climate, size, party)| {
        let (is_bx, party_level, party_size) = party;
        let system = if is_bx { "bx" } else { "dtg" }.to_owned();
        Options { system, party_level, party_size, ..options(&seed.to_string(), KINDS[kind], CLIMATES[climate], size) }
    })
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_invariant_holds_for_any_region(options in any_options()) {
        assert_sound(&generate(&options).unwrap());
    }
}

#[test]
fn every_kind_is_sound_in_every_climate() {
    samples().for_each(|(adventure, _)| assert_sound(adventure));
}

#[test]
fn the_extremes_are_sound() {
    for (kind, size) in KINDS.into_iter().zip([(8, 100), (100, 100), (100, 8), (60, 45)]) {
        assert_sound(&adventure("extreme", kind, Climate::Temperate, size));
    }
}
