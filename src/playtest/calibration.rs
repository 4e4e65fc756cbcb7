//! Holds the book's ratings, and the quick estimate, against the simulator.

use super::*;
use crate::generate::tests::adventure;
use crate::model::Rating;

/// The estimated and the simulated chance of every fight of some adventures, for parties of several sizes.
fn chances(system: &str, adventures: u32, scope: crate::Scope) -> Vec<(f64, f64)> {
    let of_one = |n: u32| {
        let made = adventure(&format!("calibration {n}"), |options| {
            (options.system, options.scope, options.party_size) = (system.into(), scope, [4, 6, 4, 3][n as usize % 4]);
        });
        let estimates =
            made.fights().into_iter().map(|it| estimate(made.copies.party(it.level), it.groups, &made.copies));
        Vec::from_iter(estimates.zip(playtest(&made).fights.iter().map(|outcome| outcome.wins)))
    };
    (0..adventures).flat_map(of_one).collect()
}

#[derive(Debug)]
struct Agreement {
    mean_error: f64,
    same_rating: f64,
    within_one_rating: f64,
    /// Of the fights that are deadly when simulated.
    deadly_found: f64,
}

fn agreement(chances: &[(f64, f64)]) -> Agreement {
    let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
    let within = |steps| {
        let gaps = chances.iter().map(|&(a, b)| (Rating::of(a) as u8).abs_diff(Rating::of(b) as u8));
        mean(gaps.map(|gap| f64::from(gap <= steps)).collect())
    };
    Agreement {
        mean_error: mean(chances.iter().map(|(a, b)| (a - b).abs()).collect()),
        same_rating: within(0),
        within_one_rating: within(1),
        deadly_found: mean(chances.iter().filter(|it| it.1 < 0.5).map(|it| f64::from(it.0 < 0.5)).collect()),
    }
}

#[test]
fn the_book_prints_the_simulated_rating_and_forces_no_deadly_fight() {
    use crate::Target;
    for (n, system) in ["bx", "dtg", "bx", "dtg", "5e"].into_iter().enumerate() {
        let mut made = adventure(&format!("marks {n}"), |options| {
            (options.system, options.levels, options.party_level) = (system.into(), Some(3), 1 + 2 * n as u32);
            options.scope = if n < 2 { crate::Scope::Full } else { crate::Scope::Dungeon };
        });
        let restock = crate::RerollOptions { keep_map: true, ..Default::default() };
        for (target, options) in [(Target::Level(1), Default::default()), (Target::Level(2), restock)] {
            crate::generate::reroll(&mut made, &target, &options).unwrap();
        }
        for room in 1..=8 {
            _ = crate::generate::reroll(&mut made, &Target::Room(3, room), &Default::default());
        }
        crate::generate::tests::assert_sound(&made);
        for fight in playtest(&made).fights {
            assert_eq!(fight.marked, Some(fight.simulated), "marks {n}: {fight:?}");
        }
        for fight in made.fights() {
            let is_marked = fight.danger().is_some_and(|danger| danger.rating == Rating::Deadly);
            assert_eq!(is_deadly(made.copies.party(fight.level), fight.groups, &made.copies), is_marked);
        }
    }
}

#[test]
fn the_estimate_agrees_with_the_simulator() {
    for system in ["bx", "dtg", "5e"] {
        let it = agreement(&chances(system, 2, crate::Scope::Dungeon));
        assert!(it.mean_error < 0.06 && it.same_rating > 0.75, "{system}: {it:?}");
        assert!(it.within_one_rating > 0.95, "{system}: {it:?}");
    }
}

#[test]
#[ignore = "takes minutes: cargo test --no-default-features --lib calibration -- --ignored --nocapture"]
fn measure_the_agreement() {
    for system in ["bx", "dtg", "5e"] {
        let chances = chances(system, 20, crate::Scope::Full);
        let it = agreement(&chances);
        println!("{system}: {} fights, {it:.3?}", chances.len());
        assert!(it.deadly_found > 0.7);
    }
}
