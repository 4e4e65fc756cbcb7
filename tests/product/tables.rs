//! Rolling on the built-in tables.

use delvewright::Packs;

use super::Desk;
use super::bad_input::assert_refused;

#[test]
fn every_listed_table_gives_finished_results() {
    let (packs, mut faults) = (Packs::default(), std::collections::BTreeSet::new());
    let tables = packs.list().unwrap();
    assert!(tables.len() > 200);
    for (name, rows) in tables {
        let times = 3 * rows as u32;
        let results = packs.roll(Some(&name), times, "every").unwrap();
        assert_eq!(results.len(), times as usize, "{name}");
        let marks = ["{", "}", " **", "|", "<", "  ", " .", " ,", ".,", " the the ", " a the ", "\n"];
        let is_raw = |result: &&String| result.len() < 2 || marks.iter().any(|mark| result.contains(mark));
        faults.extend(results.iter().filter(is_raw).map(|result| format!("{name}: {result}")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_row_with_fields_is_read_out_whole() {
    for (name, signs) in [
        ("trap", &[" trap. ", "Sign: "][..]),
        ("creature", &["AC ", "HD ", "hp "]),
        ("region.list.undead", &["AC ", "HD ", "hp "]),
        ("rumour", &["“", "For the DM: "]),
        ("quest", &["Reward: "]),
        ("secret", &["To open: "]),
        ("valuable", &[" gp)"]),
    ] {
        for result in Packs::default().roll(Some(name), 200, "whole").unwrap() {
            // A creature that only fifth edition has is read out in its terms.
            let result = result.replace("CR ", "HD ");
            assert!(signs.iter().all(|sign| result.contains(sign)), "{name}: {result}");
        }
    }
}

#[test]
fn internal_tables_can_be_shown_but_are_neither_listed_nor_rolled() {
    let desk = Desk::new();
    let (listed, all) = (desk.ok("tables list"), desk.ok("tables list --all"));
    for name in ["banned", "prop", "ruleset", "region.odds.lair", "seed.first"] {
        let is_in = |list: &str| list.lines().any(|line| line.split(' ').next() == Some(name));
        assert!(!is_in(&listed) && is_in(&all), "{name}");
        assert_refused(&desk, &format!("tables roll {name}"), 2, "tables show");
    }
    assert!(desk.ok("tables show banned").contains("banned = ["));
    desk.put("omens.txt", "a crow\na comet");
    assert!(desk.ok("tables list --pack omens.txt").contains("\nomens "));
}
