use std::collections::BTreeMap;

use super::poppler::{self, Page};
use super::{has, rooms};
use crate::{Desk, list};

const PT_PER_MM: f64 = 72.0 / 25.4;
const TINY: &str = "--scope dungeon --levels 1 --rooms 4 --party-size 1";

/// The position of the page that has each keyed room, hex and place of the home town.
fn entries(desk: &Desk, pages: &[Page]) -> BTreeMap<String, usize> {
    let (plan, module) = (desk.plan("a"), desk.text("a/module.md"));
    let mut found = BTreeMap::new();
    for (id, name) in rooms(&plan) {
        // Only under its own heading does a room's size follow its name.
        let opens = |rest: &str| rest.split('.').next().is_some_and(|size| size.find(" ft").is_some_and(|at| at < 29));
        let (heading, folio) = (format!(" {id} {name} "), format!("L{}-", id.split('.').next().unwrap()));
        let has_entry =
            |page: &Page| page.label().starts_with(&folio) && page.prose().split(&heading).skip(1).any(opens);
        found.insert(id.clone(), pages.iter().position(has_entry).unwrap_or_else(|| panic!("no entry for {id}")));
    }
    let is_key = |key: &str| (key.len() == 4 || key.starts_with('T')) && key[1..].parse::<u32>().is_ok();
    for heading in module.lines().filter_map(|line| line.strip_prefix("### ")) {
        let (key, name) = heading.split_once(' ').unwrap_or_default();
        if !key.is_empty() && key.is_ascii() && is_key(key) && !key.contains('.') {
            let line = format!("\n{key} {name}\n");
            let has_entry = |page: &Page| page.text.contains(&line);
            let page = pages.iter().position(has_entry).unwrap_or_else(|| panic!("no entry for {heading}"));
            found.extend((!key.starts_with('T')).then(|| (key.to_owned(), page)));
        }
    }
    found
}

fn references_are_right(pages: &[Page], entries: &BTreeMap<String, usize>) {
    let mut checked = 0;
    for page in pages {
        let words: Vec<&str> = page.text.split_whitespace().collect();
        for three in words.windows(3).filter(|three| three[1] == "p.") {
            let label = three[2].trim_end_matches(|letter: char| !letter.is_ascii_digit());
            assert!(pages.iter().any(|page| page.label() == label), "{three:?} on {}", page.label());
            if let Some(&target) = entries.get(three[0].trim_matches(['(', ')'])) {
                assert_eq!(pages[target].label(), label, "{three:?} on {}", page.label());
                checked += 1;
            }
        }
    }
    assert!(checked > 20, "{checked}");
}

fn words_keep_to_the_margins(pages: &[Page], paper: &str) {
    let (width, height, side, foot) = match paper {
        "a4" => (210.0, 297.0, 15.0, 16.0),
        "letter" => (215.9, 279.4, 15.0, 16.0),
        _ => (148.0, 210.0, 10.0, 13.0),
    };
    for page in pages {
        assert!((page.size.0 / PT_PER_MM - width).abs() + (page.size.1 / PT_PER_MM - height).abs() < 0.1);
        for (word, at) in &page.words {
            let [left, top, right, bottom] = at.map(|pt| pt / PT_PER_MM);
            let lowest = if word == page.label() { height - 5.0 } else { height - foot + 1.0 };
            let is_inside = left > side - 0.1 && right < width - side + 0.5 && top > 5.0 && bottom < lowest;
            assert!(is_inside, "{word} at {at:?} on {}", page.label());
        }
    }
}

/// Room that is left over is ruled, under the word "Notes". So a page with few words and no such heading is a map.
fn no_page_is_mostly_empty(pages: &[Page]) {
    for page in pages {
        let words = page.words.iter().filter(|(word, _)| word != page.label() && word != "Turns");
        let lowest = words.map(|(_, at)| at[1]).fold(0.0, f64::max);
        // A map's lettering is outlines, so nothing is read under the heading that the inn's plan follows.
        let has_the_inn = page.text.contains("Tonight at") && !page.text.contains("Notes");
        assert!(
            has_the_inn
                || lowest > page.size.1 * 0.45
                || page.text.split_whitespace().count() < 40 && !page.text.contains("Notes"),
            "{} ends at {lowest}",
            page.label()
        );
    }
}

fn levels_are_laid_out_for_the_table(pages: &[Page], entries: &BTreeMap<String, usize>) {
    for (position, page) in pages.iter().enumerate().filter(|(_, page)| page.label().starts_with('L')) {
        let (level, number) = page.label()[1..].split_once('-').unwrap();
        let on = |wanted: &[usize]| {
            let here = entries.iter().filter(|(_, page)| wanted.contains(page));
            let mut numbers: Vec<u32> =
                here.filter_map(|(id, _)| id.strip_prefix(&format!("{level}."))?.parse().ok()).collect();
            numbers.sort();
            numbers
        };
        assert_eq!(position % 2, number.parse::<usize>().unwrap() % 2, "{} is on the wrong side", page.label());
        if position % 2 == 1 {
            let exits: usize =
                pages[position..=position + 1].iter().map(|page| page.text.matches("Exits:").count()).sum();
            assert_eq!(
                exits,
                on(&[position, position + 1]).len(),
                "an entry runs over the turn after {}",
                page.label()
            );
        }
        let is_usual_size = !entries.contains_key(&format!("{level}.41"));
        let has_index = ["The Rooms at a Glance", "What is there"].iter().any(|words| page.text.contains(words));
        let opening = &pages[position + 1 - number.parse::<usize>().unwrap()..][..2];
        let is_crowded = opening[0].text.contains("Sheet 1 of")
            || page.size.0 < 150.0 * PT_PER_MM && opening.iter().any(|page| page.text.contains("d20 Who"));
        let is_late = !["1", "2"].contains(&number);
        assert!(!(has_index && is_late && is_usual_size && !is_crowded), "{} has the index", page.label());
        assert!(page.text.starts_with(&format!("Level {level}: ")), "{} has no running head", page.label());
        if let [first, .., last] = on(&[position])[..] {
            assert!(page.text.contains(&format!("{level}.{first}–{level}.{last}")), "{}", page.label());
        }
        if let ([first, .., last], true) = (&on(&[position, position + 1])[..], position % 2 == 1 && number != "1") {
            let has_map = [format!("Rooms {level}.{first} to {level}.{last}."), "Sheet ".to_owned()];
            assert!(has_map.iter().any(|caption| page.prose().contains(caption)), "{} has no map", page.label());
        }
    }
}

/// Makes an adventure in `a`, and proves its module.
fn read_back(desk: &Desk, paper: &str, options: &str) -> Vec<Page> {
    desk.ok(&format!("new --out a --force --only md,pdf --book full --paper {paper} {options}"));
    let path = desk.path("a/module.pdf");
    let pages = poppler::pages(&path);
    let entries = entries(desk, &pages);
    references_are_right(&pages, &entries);
    words_keep_to_the_margins(&pages, paper);
    no_page_is_mostly_empty(&pages);
    assert!(pages.iter().all(|page| !page.prose().contains("map, to show")), "a page of secrets is to be shown");
    levels_are_laid_out_for_the_table(&pages, &entries);
    assert_eq!(poppler::run("pdfimages", &["-list"], &path).lines().count(), 2, "a map is not drawn in vectors");
    assert!(poppler::run("pdffonts", &[], &path).lines().skip(2).all(|font| font.contains(" yes yes yes ")));
    assert!(poppler::run("pdfinfo", &[], &path).contains(desk.plan("a")["title"].as_str().unwrap()));
    let raw = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
    assert!(raw.contains("/Outlines") && raw.matches("/Link").count() > 100);
    pages
}

#[test]
fn a_whole_adventure_reads_back_on_a5_and_its_players_learn_no_secret() {
    if !has("pdftotext", "-v") {
        return;
    }
    let desk = Desk::new();
    read_back(&desk, "a5", "--seed lanternfish --preset evening");
    let (stored, path) = (desk.json("a/adventure.json"), desk.path("a/players.pdf"));
    let shown =
        String::from_iter(poppler::pages(&path).iter().map(Page::prose)) + &poppler::run("pdfinfo", &["-meta"], &path);
    let (story, name) = (&stored["story"], |it: &serde_json::Value| it["name"].as_str().unwrap().to_owned());
    assert!(shown.contains(&name(&story["town"])) && shown.contains(&name(&stored["ready_made"]["characters"][0])));
    let unknown =
        list(&stored["region"]["places"]).iter().filter(|it| it["known"] == false && it["type"] != "entrance");
    let hidden = list(&stored["towns"][0]["places"]).iter().filter(|it| it["is_hidden"] == true);
    let secrets = unknown.chain(hidden).chain([&story["villain"], &story["weakness"]]).map(name);
    for secret in secrets.chain(["lanternfish".to_owned(), "Secret".to_owned()]) {
        assert!(!shown.contains(&secret), "{secret}");
    }
    let cards = String::from_iter(poppler::pages(&desk.path("a/handouts.pdf")).iter().map(Page::prose));
    let written: usize =
        ["levels", "site_maps"].map(|part| stored[part].to_string().matches("\"handout\":").count()).iter().sum();
    assert!(cards.contains("The letter.") && cards.matches("Hand it over once").count() == written, "{cards}");
}

#[test]
fn a_dungeon_reads_back_on_letter_and_folds_into_a_booklet() {
    if !has("pdftotext", "-v") {
        return;
    }
    let desk = Desk::new();
    let pages =
        read_back(&desk, "letter", "--seed adit --scope dungeon --levels 1 --rooms 15 --system dtg --layout one-page");
    assert!(pages.iter().any(|page| page.text.contains("Fumble") && page.text.contains("Spell failure")));
    let [sheet] = &poppler::pages(&desk.path("a/one-page.pdf"))[..] else { panic!("not one page") };
    assert!(rooms(&desk.plan("a")).iter().all(|(id, name)| sheet.prose().contains(&format!("{id} {name}."))));

    desk.ok("render a --part level:1 --booklet --paper a5");
    let sides = poppler::pages(&desk.path("a/parts/level-1-booklet.pdf"));
    assert!(sides.len().is_multiple_of(2) && sides.iter().all(|side| side.size.0.round() == 842.0));
    let map = sides[1].words.iter().find(|(word, _)| word == "L1-1").unwrap();
    assert!(map.1[0] < 421.0, "the map is not inside the front, on the left");
}

#[test]
fn after_a_reroll_one_chapter_is_printed_again_and_the_rest_keep_their_pages() {
    if !has("pdftotext", "-v") {
        return;
    }
    let desk = Desk::new();
    let options = "--seed binder --scope dungeon --levels 2 --rooms 12-20";
    let before = read_back(&desk, "a4", options);
    // A rumour or a quest that moves to level 2 adds a line there, so the reroll is one that changes only its references.
    let words_of_level_2 = |dir: &str| {
        let module = desk.text(&format!("{dir}/module.md"));
        let level = module.split("\n## ").find(|chapter| chapter.starts_with("Level 2")).unwrap();
        let outside_targets = level.split("](#").map(|rest| rest.split_once(')').map_or(rest, |it| it.1));
        String::from_iter(outside_targets).replace(|letter: char| letter.is_ascii_digit(), "")
    };
    let seed = (1..40).find(|seed| {
        desk.ok(&format!("new --out trial --force --only md {options}"));
        desk.ok(&format!("reroll trial level:1 --seed {seed}"));
        words_of_level_2("trial") == words_of_level_2("a")
    });
    let report = desk.ok(&format!("reroll a level:1 --seed {}", seed.unwrap()));
    assert!(report.contains("render --part level:1") && report.contains("References changed in level:2"), "{report}");
    desk.ok("render a --part level:1");
    let [after, part] = ["module", "parts/level-1"].map(|name| poppler::pages(&desk.path(&format!("a/{name}.pdf"))));
    let chapter = |pages: &[Page], folio: &str| -> Vec<String> {
        pages.iter().filter(|page| page.label().starts_with(folio)).map(|page| page.prose().to_owned()).collect()
    };
    assert_eq!(Vec::from_iter(part.iter().map(Page::prose)), chapter(&after, "L1-"));
    assert_ne!(chapter(&before, "L1-"), chapter(&after, "L1-"));
    let heads = |pages: &[Page]| -> Vec<String> {
        let level = pages.iter().filter(|page| page.label().starts_with("L2-"));
        level.map(|page| format!("{} {}", page.label(), page.text.lines().next().unwrap())).collect()
    };
    assert_eq!(heads(&before), heads(&after));
}

#[test]
fn markup_in_a_seed_stays_text_and_a_character_that_no_font_has_is_named() {
    let desk = Desk::new();
    let ran = desk.run(&format!("new --seed Ψυχή-Їжак-Łęk-☂#pagebreak()$x$ --out a --only pdf {TINY}"));
    assert_eq!(ran.err, "warning: module.pdf: no font has ☂ (U+2602); supply one with --font FILE\n");
    if !has("pdftotext", "-v") || !has("fc-match", "-V") {
        return;
    }
    let font = std::process::Command::new("fc-match").args(["-f", "%{file}", ":charset=2602"]).output().unwrap().stdout;
    let ran = desk.run_with(&["render", "a", "--font", &String::from_utf8(font).unwrap()]);
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    assert!(poppler::pages(&desk.path("a/module.pdf"))[0].text.contains("Ψυχή-Їжак-Łęk-☂#pagebreak()$x$"));
}

#[test]
fn printing_options_that_cannot_be_met_are_refused() {
    let desk = Desk::new();
    desk.ok("new --seed big --out a --only md --scope dungeon --levels 1 --rooms 16");
    let before = desk.files("a");
    for (options, complaint) in [
        ("--part level:2", "choose from: summary, first-evening, story, town, level:1,"),
        ("--layout one-page", "level 1 has 16"),
        ("--layout one-page --part story", "only a level"),
        ("--only pdf --font a/module.md", "holds no font"),
        ("--only pdf --font missing.ttf", "no such file"),
    ] {
        let ran = desk.run(&format!("render a {options}"));
        assert!(ran.code == 2 && ran.err.contains(complaint), "{options}: {}", ran.err);
    }
    assert!(desk.files("a") == before);
}

#[test]
#[ignore = "slow: run it with --release"]
fn many_books_read_back_on_every_paper() {
    let sizes = [
        "",
        "--preset short --system dtg",
        "--preset evening --town-size city",
        "--levels 2 --rooms 300 --region-size 40x40",
    ];
    for (seed, size) in sizes.iter().enumerate() {
        for paper in ["a4", "letter", "a5"] {
            read_back(&Desk::new(), paper, format!("--seed {paper}-{seed} {size}").trim_end());
        }
    }
}
