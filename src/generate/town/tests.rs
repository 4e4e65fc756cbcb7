use proptest::prelude::*;

use super::*;
use crate::check::layout_faults;
use crate::generate::tests::{adventure, assert_sound, seeded, tables::slip};
use crate::geometry::plots::{convex, line};
use crate::geometry::{Hex, HexSide, Point, polygon};
use crate::model::{RiverReach, RoadOut, Shore, Span, TownSize};
use crate::{Preset, Target};

/// An adventure whose home town has been given another situation, and made anew to suit.
pub fn resettled(seed: &str, system: &str, change: impl FnOnce(&mut Settlement)) -> Adventure {
    let mut adventure = small(seed, system, TownSize::Village);
    let home = &mut adventure.region.as_mut().unwrap().settlements[0];
    change(home);
    let target = Target::Town(home.id.clone());
    crate::generate::reroll(&mut adventure, &target, &Default::default()).unwrap();
    adventure
}

fn small(seed: &str, system: &str, size: TownSize) -> Adventure {
    adventure(seed, |options| {
        (options.scope, options.preset, options.rooms) = (crate::Scope::Full, Preset::Short, Some(3..=3));
        (options.system, options.town_size) = (system.into(), Some(size));
    })
}

fn road(side: HexSide, is_trail: bool) -> RoadOut {
    RoadOut { side, is_trail, towards: "Elsewhere".into() }
}

/// A walled town where a river meets the sea.
pub fn river_port(town: &mut Settlement) {
    (town.size, town.population, town.walled) = (TownSize::SmallTown, 1600, true);
    town.river = Some(RiverReach { name: "the Ouse".into(), from: HexSide::North, to: HexSide::South, width: 2 });
    town.shore = Some(Shore { name: "the Sound".into(), water: Terrain::Sea, side: HexSide::South });
    town.roads = vec![road(HexSide::NorthEast, false), road(HexSide::NorthWest, false)];
}

/// Any situation that a hex can have: no road shares a side with the river, which ends in the sea or runs clear of it.
fn any_settlement(size: TownSize) -> impl Strategy<Value = Settlement> {
    let people = prop_oneof![Just(*size.people().start()), Just(*size.people().end()), size.people(), size.people()];
    let river = proptest::option::weighted(0.6, (1..6usize, 1..=3u32));
    let roads = proptest::array::uniform6(proptest::option::weighted(0.4, any::<bool>()));
    (people, any::<bool>(), 0..6usize, river, proptest::option::of(0..6usize), roads).prop_map(
        move |(population, walled, turn, river, shore, roads)| {
            let side = |sides: usize| HexSide::North.turned(turn + sides);
            let is_free = |i: usize| river.is_none_or(|(from, _)| i != 0 && i != from) && shore != Some(i);
            let shore = shore.filter(|&shore| river.is_none_or(|(from, _)| from != shore));
            Settlement {
                id: "anywhere".into(),
                name: "Anywhere".into(),
                hex: Hex { column: 1, row: 1 },
                size,
                population,
                walled,
                terrain: vec![Terrain::Farmland, Terrain::Hills],
                river: river.map(|(from, width)| RiverReach {
                    name: "the Ouse".into(),
                    from: side(from),
                    to: side(0),
                    width,
                }),
                shore: shore.map(|i| Shore { name: "the Sound".into(), water: Terrain::Sea, side: side(i) }),
                roads: (0..6).filter(|&i| is_free(i)).filter_map(|i| Some(road(side(i), roads[i]?))).collect(),
                journeys: Vec::new(),
            }
        },
    )
}

fn faults_of(settlement: &Settlement, seed: u32) -> Vec<String> {
    // Without the generator's own check, which would hide a fault that had grown common.
    let seed = Seed::new(&seed.to_string());
    let outline = seed.stream("outline").weighted(layout::outlines(settlement)).unwrap();
    match layout::unchecked(settlement, outline, &seed) {
        Ok(layout) => layout_faults(settlement, &layout).into_iter().map(String::from).collect(),
        Err(error) => vec![error.to_string()],
    }
}

macro_rules! layouts_hold {
    ($($name:ident: $size:ident, $cases:literal;)*) => {$(
        proptest! {
            #![proptest_config(seeded($cases))]

            #[test]
            fn $name(settlement in any_settlement(TownSize::$size), seed: u32) {
                prop_assert_eq!(faults_of(&settlement, seed), [""; 0]);
            }
        }
    )*};
}

layouts_hold! {
    any_village_keeps_the_rules: Village, 80;
    any_small_town_keeps_the_rules: SmallTown, 24;
    any_large_town_keeps_the_rules: LargeTown, 8;
    any_city_keeps_the_rules: City, 4;
}

/// The share of a town's houses of which something is true.
fn share(layout: &TownLayout, holds: impl Fn(Point) -> bool) -> f64 {
    layout.buildings.iter().filter(|it| holds(it.at())).count() as f64 / layout.buildings.len() as f64
}

#[test]
fn each_outline_is_what_it_says_in_a_village_a_town_and_a_city() {
    let mut port = small("outlines", "bx", TownSize::Village).settlements()[0].clone();
    river_port(&mut port);
    let roads = vec![road(HexSide::NorthEast, false), road(HexSide::SouthWest, false)];
    let inland = Settlement { shore: None, terrain: vec![Terrain::Hills], roads, ..port.clone() };
    for (size, population) in [(TownSize::Village, 600), (TownSize::SmallTown, 2600), (TownSize::City, 15_000)] {
        for outline in [
            TownOutline::Ribbon,
            TownOutline::Hilltop,
            TownOutline::Harbour,
            TownOutline::TwoBanks,
            TownOutline::Outgrown,
        ] {
            let town = if outline == TownOutline::Harbour { &port } else { &inland };
            let town = Settlement { size, population, ..town.clone() };
            let layout = layout::unchecked(&town, outline, &Seed::new("outlines")).unwrap();
            assert_eq!((layout.outline, layout_faults(&town, &layout)), (outline, Vec::new()), "{population}");
            let (course, road) = (layout.river.as_ref().unwrap().course(), HexSide::NorthEast.vector());
            let is_left_bank = |at: Point| {
                let near = line::nearest(&course, at);
                near.along.cross(at - near.at) > 0.0
            };
            let within = share(&layout, |at| polygon::contains(&layout.edge, at));
            let is_so = match outline {
                TownOutline::Ribbon => {
                    convex::extent(&layout.edge, road) > 2.4 * convex::extent(&layout.edge, road.turn_90())
                }
                TownOutline::Hilltop => {
                    within > 0.55 && course.iter().all(|&at| !polygon::contains(&layout.foot().unwrap(), at))
                }
                TownOutline::Harbour => share(&layout, |at| layout.is_at_sea(Point::new(0.0, at.y))) > 0.2,
                TownOutline::TwoBanks => (0.25..0.75).contains(&share(&layout, is_left_bank)),
                _ => (0.15..0.7).contains(&within),
            };
            assert!(is_so, "{outline:?} of {population}");
        }
    }
}

#[test]
fn home_towns_take_every_outline() {
    // Few homes have a shore, and none of the samples does, so these are seeds whose homes have.
    let ports = ["w6", "w12", "w13"].map(|seed| {
        adventure(seed, |options| {
            (options.scope, options.levels, options.rooms) = (crate::Scope::Full, Some(1), Some(3..=3));
        })
    });
    let samples = crate::generate::region::tests::samples().map(|(adventure, _)| adventure);
    let mut homes: Vec<&Adventure> = samples.collect();
    homes.extend(&ports);
    let taken = std::collections::BTreeSet::from_iter(homes.iter().map(|it| it.towns[0].layout.outline));
    assert!(taken.len() >= 4, "{taken:?}");
    // These are too few to be sure of all six, so the odds of each are added up.
    let odds = Vec::from_iter(homes.iter().map(|it| layout::outlines(&it.settlements()[0])));
    for (i, (outline, _)) in odds[0].iter().enumerate() {
        let chance =
            |of: &[(TownOutline, u32); 6]| f64::from(of[i].1) / f64::from(of.iter().map(|it| it.1).sum::<u32>());
        let share = odds.iter().map(chance).sum::<f64>() / odds.len() as f64;
        assert!((0.04..0.4).contains(&share), "{outline:?}: {share}");
    }
}

#[test]
fn a_towns_first_words_tell_of_its_outline() {
    let ports = ["bay", "cove", "quay"].map(|seed| resettled(seed, "bx", river_port));
    let harbours =
        Vec::from_iter(ports.iter().map(|it| &it.towns[0]).filter(|it| it.layout.outline == TownOutline::Harbour));
    assert!(!harbours.is_empty());
    assert!(harbours.iter().all(|town| ["bay", "harbour"].iter().any(|word| town.about.words().contains(word))));
}

#[test]
fn a_palisade_between_river_and_sea_still_has_two_gates() {
    let mut village = small("spit", "bx", TownSize::Village).settlements()[0].clone();
    river_port(&mut village);
    (village.size, village.population, village.roads) = (TownSize::Village, 999, Vec::new());
    village.river =
        Some(RiverReach { name: "the Ouse".into(), from: HexSide::SouthWest, to: HexSide::SouthEast, width: 3 });
    assert!((0..4).all(|seed| faults_of(&village, seed).is_empty()));
}

#[test]
#[ignore = "takes minutes: cargo test --release --no-default-features --lib sweep_of_layouts -- --ignored"]
fn sweep_of_layouts() {
    use proptest::strategy::ValueTree;
    let runner = &mut proptest::test_runner::TestRunner::deterministic();
    let mut faults = Vec::new();
    for (size, count) in
        [(TownSize::Village, 1500), (TownSize::SmallTown, 300), (TownSize::LargeTown, 60), (TownSize::City, 40)]
    {
        for seed in 0..count {
            let it = any_settlement(size).new_tree(runner).unwrap().current();
            let roads: Vec<_> = it.roads.iter().map(|road| road.side).collect();
            let (river, shore) =
                (it.river.as_ref().map(|it| (it.from, it.to, it.width)), it.shore.as_ref().map(|it| it.side));
            let about = |fault| {
                format!(
                    "{fault}: seed {seed}, {} people, walled {}, {river:?}, {shore:?}, {roads:?}",
                    it.population, it.walled
                )
            };
            faults.extend(faults_of(&it, seed).into_iter().map(about));
        }
    }
    faults.sort();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn shown(text: &Text) -> String {
    let span = |span: &Span| match span {
        Span::Plain(words) | Span::Bold { bold: words } => words.clone(),
        Span::Room { .. } => "T1".to_owned(),
    };
    text.0.iter().map(span).collect()
}

#[test]
fn keys_are_sound_and_read_cleanly_at_every_size_in_both_systems() {
    let sizes = [TownSize::Village, TownSize::SmallTown, TownSize::LargeTown, TownSize::City];
    let hamlet = resettled("hamlet", "bx", |town| town.population = 50);
    let sized =
        sizes.into_iter().zip(["bx", "dtg", "bx", "dtg"]).map(|(size, system)| small(size.name(), system, size));
    for adventure in sized.chain([hamlet]) {
        assert_sound(&adventure);
        for text in adventure.towns.iter().flat_map(Town::texts).map(shown) {
            assert_eq!(slip(&text), None, "{text}");
        }
    }
}

#[test]
fn imports_cost_more_and_each_system_has_its_own_prices() {
    let price = |town: &Town, name: &str| {
        town.places.iter().flat_map(|place| &place.stock).find(|ware| ware.name == name).unwrap().clone()
    };
    for (system, percent) in [("bx", 100), ("dtg", 50)] {
        let adventure = resettled("prices", system, |town| town.terrain = vec![Terrain::Farmland]);
        let town = &adventure.towns[0];
        assert_eq!(price(town, "shield").price.0, 10 * percent);
        let listed = [
            ("sword", 10),
            ("leather armour", 20),
            ("backpack", 5),
            ("lantern", 10),
            ("flask of oil", 2),
            ("short bow", 25),
            ("a week's iron rations", 15),
        ];
        let wares = listed.map(|(name, gp)| (price(town, name), gp * percent));
        assert!(wares.iter().any(|(ware, _)| ware.is_imported));
        assert!(wares.iter().all(|(ware, listed)| ware.is_imported == (ware.price.0 * 10 >= listed * 14)), "{wares:?}");
        assert!(
            town.places.iter().flat_map(|place| &place.stock).any(|ware| ware.name.starts_with("raising the dead"))
        );
    }
}

#[test]
fn rows_name_only_goods_and_places_that_exist() {
    let tables = &crate::content::Content::builtin().unwrap().town;
    let goods =
        tables.trade.iter().flat_map(|row| row.stock.keys()).chain(tables.dish.iter().flat_map(|row| &row.goods));
    goods.for_each(|id| assert!(id == "local" || tables.goods.iter().any(|row| row.id == *id), "{id}"));
    let clues = tables.secret.iter().chain(&tables.adventure).flat_map(|row| row.clues.keys());
    for kind in clues
        .chain(tables.notable.iter().flat_map(|row| &row.at))
        .filter(|kind| !["client", "culprit"].contains(&kind.as_str()))
    {
        assert!(tables.trade.iter().any(|row| row.kind == *kind), "{kind}");
    }
}

/// `check` leaves this out, since the DM may rename one of them.
#[test]
fn kin_share_a_surname() {
    let adventure = resettled("kin", "bx", river_port);
    let people = &adventure.towns[0].people;
    let ties = people.iter().flat_map(|one| one.ties.iter().map(move |tie| (one, tie)));
    let kin: Vec<_> = ties.filter(|(_, tie)| tie.bond.seniority().is_some()).collect();
    assert!(!kin.is_empty() && kin.iter().all(|(one, tie)| one.surname() == people[tie.to as usize].surname()));
}

#[test]
fn a_gods_gift_reads_on_from_priests() {
    for gift in crate::content::Content::builtin().unwrap().town.god.iter().flat_map(|god| god.gift.templates()) {
        let opening = &gift.pieces()[usize::from(crate::content::is_joke(gift.pieces()))];
        assert!(matches!(opening, crate::content::TextPiece::Text(text) if !text.starts_with("once ")), "{opening:?}");
    }
}

#[test]
fn the_town_casts_only_the_parts_that_the_story_has_not() {
    let rows = &crate::content::Content::builtin().unwrap().town.notable;
    for rooms in [5, 12, 70] {
        let adventure = crate::generate::tests::adventure("parts", |it| {
            (it.preset, it.scope, it.rooms) = (crate::Preset::Evening, crate::Scope::Full, Some(rooms..=rooms));
        });
        for row in rows {
            let in_town = adventure.towns[0].people.iter().filter(|person| person.role == row.role).count();
            let in_story = adventure.plot.cast.iter().filter(|figure| Some(figure.role) == row.part).count();
            assert_eq!(in_town + in_story, 1, "{} with {rooms} rooms", row.role);
        }
    }
}
