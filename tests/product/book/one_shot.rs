//! An evening's PDF, and the stat lines on a spread.

use std::collections::BTreeSet;

use super::poppler::{self, Page};
use super::{has, rooms};
use crate::{Desk, list};

const MOST_PAGES: usize = 12;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().map(|word| word.trim_matches(|letter: char| !letter.is_alphanumeric()))
}

/// Each room and place that is named has its entry, on the page that is given.
fn nothing_dangles(pages: &[Page]) {
    let is_key =
        |word: &str| word.strip_prefix('T').or(word.strip_prefix("1.")).is_some_and(|it| it.parse::<u32>().is_ok());
    let has_entry = |page: &Page, key: &str| page.text.lines().any(|line| line.starts_with(&format!("{key} ")));
    // The cover has only the commands.
    for page in &pages[1..] {
        let words = Vec::from_iter(words(&page.text));
        for (i, word) in words.iter().enumerate() {
            let around = words[i.saturating_sub(6)..words.len().min(i + 4)].join(" ");
            let is_hex = word.len() == 4 && word.starts_with('0') && word.parse::<u32>().is_ok();
            assert!(!is_hex && !["hex", "Hex"].contains(word), "{around}");
            assert!(!is_key(word) || pages.iter().any(|page| has_entry(page, word)), "{around}");
            if let (true, ["p", label, ..]) = (is_key(word), &words[i + 1..]) {
                assert!(has_entry(&pages[label.parse::<usize>().unwrap() - 1], word), "{around}");
            }
        }
    }
}

/// A stat line from its Hit Dice to its saves, less the hit points, with the creature that it is of.
fn no_stat_line_is_repeated(spread: &[Page]) -> usize {
    let prose = String::from_iter(spread.iter().map(|page| format!("{} ", page.prose())));
    let (mut seen, lines) = (BTreeSet::new(), spread.iter().flat_map(|page| page.text.lines()));
    for (who, _) in lines.filter_map(|line| line.split_once("): AC ").or(line.split_once("): HD "))) {
        assert!(seen.insert(who.split(" (").next()), "{who}) twice on {}", spread[0].label());
    }
    for rest in prose.split("stats as for ").skip(1) {
        let mut pointer = words(rest).skip_while(|word| !["in", "above"].contains(word)).take(2);
        if let (Some("in"), Some(key)) = (pointer.next(), pointer.next()) {
            let is_here = |page: &Page| page.text.lines().any(|line| line.starts_with(&format!("{key} ")));
            assert!(
                if key == "the" { prose.contains("Who, and why") } else { spread.iter().any(is_here) },
                "{rest:.60}"
            );
        }
    }
    prose.matches("stats as for ").count()
}

fn assert_one_shot(options: &str) {
    let desk = Desk::new();
    desk.ok(&format!("new --preset evening --out a --only pdf {options}"));
    let (pages, stored) = (poppler::pages(&desk.path("a/module.pdf")), desk.json("a/adventure.json"));
    assert!(pages.len() <= MOST_PAGES, "{options}: {} pages", pages.len());
    assert!(pages.iter().enumerate().skip(1).all(|(i, page)| page.label() == (i + 1).to_string()), "{options}");
    nothing_dangles(&pages);
    let map = pages.iter().position(|page| page.text.starts_with("Level 1: ")).unwrap();
    assert!(map % 2 == 1, "{options}: the map is on the right");
    assert!((1..pages.len()).all(|i| i == map || pages[i].words.len() > 60), "{options}: a page is all but blank");

    let prose = String::from_iter(pages.iter().map(|page| format!("{} ", page.prose())));
    let (story, people) = (&stored["story"], list(&stored["plot"]["trouble"]["people"]));
    let names =
        people.iter().chain([&story["villain"], &story["weakness"]]).map(|it| it["name"].as_str().unwrap().into());
    let entries = rooms(&desk.plan("a")).into_iter().map(|(id, name)| format!("{id} {name}"));
    for wanted in names.chain(entries).chain([
        "Running It Tonight".into(),
        "The Scheme".into(),
        "The trouble:".into(),
        "Appendix: Creatures and Magic".into(),
    ]) {
        assert!(prose.to_lowercase().contains(&wanted.to_lowercase()), "{options}: {wanted}");
    }
}

#[test]
fn an_evening_is_a_whole_one_shot_of_twelve_pages_at_most() {
    if has("pdftotext", "-v") {
        assert_one_shot("--seed rook-salt");
        assert_one_shot("--seed tuesday-gravy --system dtg --paper letter --party-level 2");
        assert_one_shot("--seed e1 --scope dungeon --paper letter --party-level 9 --party-size 8");
        assert_one_shot("--seed e2 --scope dungeon --system dtg");
    }
}

#[test]
#[ignore = "a sweep: run it in release"]
fn sweep_of_one_shots() {
    for seed in 0..std::env::var("SWEEP_SEEDS").map_or(48, |count| count.parse().unwrap()) {
        let (paper, system) = (["a4", "letter"][seed % 2], ["bx", "dtg", "5e"][seed / 2 % 3]);
        let (scope, level) = (["full", "full", "dungeon"][seed % 3], [1, 2, 5, 9, 14][seed % 5]);
        assert_one_shot(&format!(
            "--seed s{seed} --paper {paper} --system {system} --scope {scope} --party-level {level}"
        ));
    }
}

#[test]
fn what_a_one_shot_leaves_out_can_be_asked_for() {
    if !has("pdftotext", "-v") {
        return;
    }
    let desk = Desk::new();
    let text = |file: &str| String::from_iter(poppler::pages(&desk.path(file)).iter().map(Page::prose));
    desk.ok("new --seed more --preset evening --scope dungeon --rooms 5 --out a --only md,pdf");
    assert!(!text("a/module.pdf").contains("Turn Tracker") && desk.text("a/module.md").contains("Turn Tracker"));
    desk.ok("render a --part level:1");
    assert!(text("a/module.pdf").contains(&text("a/parts/level-1.pdf")));
    desk.ok("render a --part story");
    assert!(text("a/parts/story.pdf").contains("Clues") && !text("a/parts/story.pdf").contains("L1-"));
    desk.ok("render a --book full");
    desk.ok("reroll a room:1.2");
    assert!(text("a/module.pdf").contains("Turn Tracker"));

    desk.ok("new --seed more --scope dungeon --levels 2 --rooms 4 --out b --only md");
    crate::bad_input::assert_refused(&desk, "render b --book one-shot", 2, "one level");
}

#[test]
fn a_stored_evening_of_format_1_keeps_its_whole_book() {
    let desk = crate::stored::unpacked();
    let adventure = delvewright::Adventure::load(desk.path("a")).unwrap();
    let error = adventure.render_part("opening", &Default::default()).unwrap_err();
    assert!(error.hint().contains("first-evening") && !error.hint().contains("opening"));
}

#[test]
fn a_stat_line_is_printed_once_on_a_spread_and_once_among_the_wanderers() {
    if !has("pdftotext", "-v") {
        return;
    }
    let desk = Desk::new();
    desk.ok("new --seed twins --scope dungeon --levels 2 --rooms 30 --out a --only md,pdf");
    let mut pages = poppler::pages(&desk.path("a/module.pdf"));
    pages.retain(|page| page.label().starts_with('L'));
    assert!(pages.chunks(2).map(no_stat_line_is_repeated).sum::<usize>() > 2);

    let (module, mut pointers) = (desk.text("a/module.md"), 0);
    for section in module.split("### Wandering Monsters").skip(1) {
        let rows = section.split("\n#").next().unwrap().lines().filter(|line| line.contains("<br>"));
        let mut seen = BTreeSet::new();
        for row in rows {
            let who = row.split("**").nth(1).unwrap().trim_start_matches(|it: char| !it.is_alphabetic()).to_lowercase();
            let is_pointer = row.contains("stats as in row ");
            assert!(seen.insert(who) || is_pointer, "{row}");
            pointers += usize::from(is_pointer);
        }
    }
    assert!(pointers > 0);
}
