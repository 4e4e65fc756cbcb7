//! Each book speaks its own system's language, and a pack can add a system.

use super::*;
use crate::content::pack::Packs;
use crate::content::region::Aim;
use crate::content::{Grade, Role};
use crate::model::{Group, Venue};

fn words(adventure: &Adventure) -> String {
    let blocks = crate::book::compose(adventure).blocks;
    String::from_iter(blocks.iter().flat_map(|block| block.runs()).flat_map(|run| [run.text.as_str(), " "]))
}

/// What stands round each use of a phrase that is not part of a longer word.
fn uses(text: &str, phrases: &[&str]) -> Vec<String> {
    let found = phrases.iter().flat_map(|phrase| text.match_indices(*phrase));
    let is_whole = |&(at, phrase): &(usize, &str)| {
        let is_start = !phrase.starts_with(char::is_alphabetic) || !text[..at].ends_with(char::is_alphabetic);
        is_start && !text[at + phrase.len()..].starts_with(char::is_alphabetic)
    };
    let round =
        |(at, _): (usize, &str)| text[text.floor_char_boundary(at.saturating_sub(60))..].chars().take(100).collect();
    found.filter(is_whole).map(round).collect()
}

fn assert_free_of(system: &str, phrases: &[&str]) {
    let of_seed = |n: u32| {
        let made = adventure(&format!("language {n}"), |options| {
            (options.system, options.levels, options.party_level) = (system.into(), Some(2), 1 + n * 7 % 19);
            options.scope = if n.is_multiple_of(4) { Scope::Full } else { Scope::Dungeon };
        });
        assert_sound(&made);
        uses(&words(&made), phrases)
    };
    let strays: Vec<String> = (0..sweep_size(12)).into_par_iter().flat_map(of_seed).collect();
    let strays = std::collections::BTreeSet::from_iter(strays);
    assert!(strays.is_empty(), "{system}:\n{}", Vec::from_iter(strays).join("\n"));
}

#[test]
fn a_fifth_edition_book_has_none_of_the_older_games_shorthand() {
    let older = ["THAC0", "save vs", "Save vs", "-in-6", "HD", "Hit Die", "Hit Dice", "morale", "reaction roll"];
    assert_free_of("5e", &[&older[..], &["1 in 6", "2 in 6", "3 in 6", "4 in 6", "5 in 6"]].concat());
}

#[test]
fn the_older_books_have_no_dc() {
    assert_free_of("bx", &["DC", "CR"]);
    assert_free_of("dtg", &["DC", "CR", "THAC0", "morale"]);
}

#[test]
fn fifth_edition_fights_keep_to_the_budget_and_are_spread_across_it() {
    let rules = Content::builtin().unwrap().ruleset("5e").unwrap();
    let mut grades = [0; 3];
    for (level, size) in [(1, 4), (3, 6), (5, 4), (9, 3), (13, 4), (17, 5), (20, 4)] {
        let made = adventure(&format!("budget {level}"), |options| {
            (options.system, options.levels) = ("5e".into(), Some(1));
            (options.party_level, options.party_size) = (level, size);
        });
        assert_sound(&made);
        let budget =
            [Grade::Low, Grade::Moderate, Grade::High].map(|it| rules.strength_for(it, level) * f64::from(size));
        let xp = |it: &Group| f64::from(made.copies.creatures[&it.creature].xp) * it.hp.len() as f64;
        for (area, room) in made.levels[0].rooms().filter(|(_, room)| room.groups().next().is_some()) {
            let (xp, most) = (room.groups().map(xp).sum::<f64>(), if area.role == Role::Lair { 1.25 } else { 1.0 });
            assert!(xp <= most * budget[2], "level {level}, {}: {xp}", room.title);
            grades[budget[..2].iter().filter(|&&it| xp > it).count()] += 1;
        }
        let mut fights = made.fights().into_iter().filter(|fight| matches!(fight.venue, Venue::Room(_)));
        assert!(fights.all(|fight| fight.danger().unwrap().worth.contains(" XP, ")));
        let book = words(&made);
        for needed in ["System Reference Document 5.2.1", "Resting:", "Perception to spot", "Melee Attack Roll:"] {
            assert!(book.contains(needed), "{needed}");
        }
        assert_eq!(book.contains("Levelling up:"), level < 20);
    }
    println!("low, moderate and high: {grades:?}");
    assert!(grades.iter().all(|&count| count * 10 >= grades.iter().sum::<i32>()), "{grades:?}");
}

#[test]
fn fifth_edition_fights_above_ground_keep_to_the_budget_too() {
    let rules = Content::builtin().unwrap().ruleset("5e").unwrap();
    for (level, size) in [(1, 1), (1, 4), (5, 6), (13, 4)] {
        let made = adventure(&format!("abroad {level}"), |options| {
            (options.system, options.preset, options.scope) = ("5e".into(), crate::Preset::Evening, Scope::Full);
            (options.levels, options.party_level, options.party_size) = (Some(1), level, size);
        });
        assert_sound(&made);
        let places = &made.region.as_ref().unwrap().places;
        let visited = Vec::from_iter(places.iter().filter(|place| Aim::Friends.suits(place.site_type)));
        let (mut met, mut worthy) = (0, 0);
        for fight in made.fights() {
            match fight.venue {
                Venue::Room(_) | Venue::Wandering(..) => continue,
                Venue::Hex(hex) if visited.iter().any(|place| place.hex == hex) => continue,
                Venue::Site(id, _) if visited.iter().any(|place| place.id == id) => continue,
                _ => {}
            }
            let xp = |it: &Group| f64::from(made.copies.creatures[&it.creature].xp) * it.hp.len() as f64;
            let xp: f64 = fight.groups.iter().map(xp).sum();
            let [low, high] = [Grade::Low, Grade::High].map(|it| rules.strength_for(it, fight.level) * f64::from(size));
            assert!(xp <= high, "{size} of level {level}: {xp} XP of {}", fight.groups[0].creature);
            (met, worthy) = (met + 1, worthy + u32::from(xp >= low / 2.0));
        }
        assert!(2 * worthy >= met, "{size} of level {level}: {worthy} of {met}");
    }
}

#[test]
fn a_pack_adds_a_system() {
    let file = ("grit.toml".to_owned(), include_bytes!("../../../examples/system/grit.toml").to_vec());
    let packs = Packs::from_files(&[vec![file]]).unwrap_or_else(|fault| panic!("{fault}"));
    let goblin = packs.content().map(|it| it.creature("goblin").unwrap().version(false, it.ruleset("grit").unwrap()));
    assert_eq!(goblin.unwrap().figures.stats().unwrap().routine()[0].1.name, "Shiv");
    let made = adventure("candle", |options| {
        (options.system, options.levels, options.scope) = ("grit".into(), Some(2), Scope::Full);
        options.packs = packs.clone();
    });
    assert_sound(&made);
    let book = words(&made);
    for own in ["Rank I, Guard ", "Wits finds it.", "it takes two", "Grit is an invented game.", "delver of level 1"] {
        assert!(book.contains(own), "{own}");
    }
    assert_eq!(uses(&book, &["DC", "CR", "{"]), [""; 0]);
    let played = crate::playtest::playtest(&made);
    assert!(played.fights.iter().any(|fight| fight.wins > 0.9) && played.fights.iter().any(|fight| fight.wins < 0.9));
}
