//! The scheme above ground, for every plot.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use crate::content::{Age, Content, Prose, TextPiece};
use crate::generate::reroll;
use crate::generate::tests::{adventure, assert_sound, tables::slip, with_seed};
use crate::model::{Adventure, Index, Ref, Secret, Target, Whereabouts};
use crate::{Format, Output, Preset, Scope};

fn module(adventure: &Adventure) -> String {
    let files = crate::export::render(adventure, &Output { formats: [Format::Markdown].into(), ..Output::default() });
    String::from_utf8(files.unwrap().into_iter().find(|file| file.path == "module.md").unwrap().bytes).unwrap()
}

/// A seed for each plot.
static SEEDS: LazyLock<BTreeMap<String, String>> = LazyLock::new(seeds);

fn seeds() -> BTreeMap<String, String> {
    let (mut seeds, count) = (BTreeMap::new(), Content::straight().unwrap().plots.len());
    for seed in (0..400).map(|n| format!("plot {n}")) {
        let plot = adventure(&seed, |it| (it.levels, it.rooms) = (Some(1), Some(3..=3))).story.plot;
        seeds.entry(plot).or_insert(seed);
        if seeds.len() == count {
            return seeds;
        }
    }
    panic!("only {} plots came up", seeds.len())
}

fn assert_shown(adventure: &Adventure, signs: usize) {
    assert_sound(adventure);
    let (trouble, index) = (adventure.plot.trouble.as_ref().unwrap(), Index::new(adventure));
    assert_eq!(trouble.texts().map(|text| index.plain(text)).find(|words| slip(words).is_some()), None);
    assert_eq!(trouble.people[0].name, adventure.story.words["patron"]);
    let module = module(adventure);
    assert_eq!(module.matches("**The trouble:**").count(), signs, "{}", adventure.seed);
    let has_entry = |name| module.contains(&format!("**{name}:**")) || module.contains(&format!("# {name} ("));
    assert!(trouble.people.iter().all(|person| has_entry(&person.name)), "{}", adventure.seed);
    let told = adventure.plot.clues.iter().filter(|clue| clue.about == Secret::Villain && !clue.text.is_empty());
    for clue in told {
        assert!(trouble.clues.iter().any(|own| clue.text.words().contains(&own.words())), "{clue:?}");
    }
    for rumour in adventure.plot.rumours.iter().filter(|rumour| rumour.about == Ref::Lair) {
        assert!(trouble.rumours.contains(&(rumour.truth, rumour.text.clone(), rumour.fact.clone())));
    }
}

#[test]
fn every_plot_shows_in_an_evening_and_still_does_after_rerolls() {
    for seed in SEEDS.values() {
        assert_shown(&adventure(seed, |it| it.preset = Preset::Evening), 4);
        let mut full = adventure(seed, |it| (it.preset, it.scope) = (Preset::Evening, Scope::Full));
        let (before, home) = (full.plot.trouble.clone().unwrap(), full.settlements()[0].clone());
        assert_shown(&full, before.signs.len());
        assert!(module(&full).contains("The walk is 3 miles and takes an hour"), "{seed}");
        let door = full.region.as_ref().unwrap().entrance().unwrap().hex;
        let far = format!("6 miles {} of {}", home.hex.bearing(door), home.name);
        assert!(full.plot.clues.iter().all(|clue| !clue.text.words().contains(&far)), "{seed}");

        let hexes = before.signs.iter().filter(|it| matches!(it.suits, Whereabouts::Door | Whereabouts::Wild));
        let hexes = hexes.filter_map(|it| if let Some(Ref::Site(hex)) = it.at { Some(hex) } else { None });
        for target in hexes.map(|hex| Target::Hex(hex.to_string())).chain([Target::Town(home.id)]) {
            reroll(&mut full, &target, &with_seed("again")).unwrap();
        }
        assert_shown(&full, before.signs.len());
        let index = Index::new(&full);
        assert_eq!(BTreeSet::from_iter((0..10).map(|local| index.label(Ref::Local(local)))).len(), 10, "{seed}");
    }
}

fn words(prose: &Prose) -> String {
    fn of(pieces: &[TextPiece]) -> String {
        let each = pieces.iter().map(|piece| match piece {
            TextPiece::Text(text) => text.to_lowercase(),
            TextPiece::Choice(choices) => choices.iter().map(|choice| of(choice)).collect(),
            TextPiece::Placeholder(name) => format!("{{{name}}}"),
            _ => String::new(),
        });
        each.collect()
    }
    prose.templates().iter().map(|text| of(text.pieces())).collect()
}

#[test]
fn what_a_clock_speaks_of_is_in_the_town_and_each_arrival_is_an_event() {
    let content = Content::builtin().unwrap();
    for plot in &content.plots {
        let row = content.town.trouble_of(&plot.id).unwrap();
        let clock = String::from_iter(plot.clock.iter().map(words));
        let shown = String::from_iter(row.in_town().map(|(kind, prose)| format!("{kind} {} ", words(prose))));
        assert!(row.is_walled || !["the gate", "the walls"].iter().any(|it| clock.contains(it)), "{}", plot.id);
        // Every home town has a temple, a market, a watch, a smithy and a graveyard, but not these.
        for thing in
            ["tannery", "tithe barn", "the mill", "the bell", "up the hill", "poor box", "{hole}", "{use}", "{fair}"]
        {
            let is_shown = shown.contains(thing.trim_start_matches("up ").trim_start_matches("the "));
            assert!(is_shown || !clock.contains(thing), "{}: {thing}", plot.id);
        }
        assert!(row.clues.len() == 3 && row.clues.iter().all(|clue| words(clue).contains("{villain}")), "{}", plot.id);
        assert!(row.rumours.is_some() && row.people.iter().all(|it| plot.vars.contains_key(&it.var)), "{}", plot.id);
        let is_event =
            |id: &String| content.events.iter().any(|it| it.age == Age::Villain && it.id.as_ref() == Some(id));
        assert!(!row.arrivals.is_empty() && row.arrivals.iter().all(is_event), "{}", plot.id);
    }
}

#[test]
fn a_chained_demon_was_never_seen_to_arrive() {
    let made = adventure(&SEEDS["last-link"], |it| it.preset = Preset::Short);
    let arrival = made.brief.history.events.iter().find(|event| event.age == Age::Villain).unwrap();
    assert!(arrival.text.words().contains("long"), "{arrival:?}");
}

/// An evening from a pack whose one plot is a copy of ours, under other names, with or without its trouble.
fn from_a_pack(has_trouble: bool) -> Adventure {
    let first = |tables: &str, header: &str| format!("{header}{}", tables.split(header).nth(1).unwrap());
    let plot = first(include_str!("../../../assets/content/story/plots-demon.toml"), "[[plot]]");
    let trouble = first(include_str!("../../../assets/content/town/troubles-demon.toml"), "[[town.trouble]]");
    let pack = format!("replace = [\"plot\"]\n{plot}{}", if has_trouble { &trouble } else { "" });
    let pack = pack.replace("town-lease", "mine").replace("boon", "favour");
    adventure("mine", |it| {
        (it.preset, it.scope) = (Preset::Evening, Scope::Full);
        it.packs = crate::Packs::from_files(&[vec![("mine.toml".to_owned(), pack.into_bytes())]]).unwrap();
    })
}

#[test]
fn a_packs_plot_works_with_a_trouble_of_its_own_or_without_one() {
    let bare = from_a_pack(false);
    assert_sound(&bare);
    assert!(bare.story.plot == "mine" && bare.plot.trouble.is_none() && !module(&bare).contains("The trouble:"));
    let whole = from_a_pack(true);
    assert_shown(&whole, 9);
    assert!(whole.plot.trouble.unwrap().texts().any(|text| text.words().contains(&whole.story.words["favour"])));
}
