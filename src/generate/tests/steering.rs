//! The adventure is the one that was asked for, and stays so when it is rerolled.

use super::*;
use crate::content::{Shunned, is_joke};
use crate::model::{Difficulty, Tone, Units, Wealth};
use crate::{ErrorKind, book, export};

fn evening(seed: &str, change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options { preset: Preset::Evening, ..Options::new(seed) };
    change(&mut options);
    options
}

fn words_of(adventure: &Adventure) -> String {
    export::markdown::write(&book::Book { commands: Vec::new(), ..book::compose(adventure) }, None)
}

fn refusal(change: impl FnOnce(&mut Options)) -> String {
    let error = crate::Adventure::generate(&evening("no", change)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Usage);
    format!("{error}; {}", error.hint())
}

#[test]
fn a_flooded_mine_near_harrowgate_is_held_by_a_necromancer() {
    let mut options = evening("", |options| {
        (options.rooms, options.theme) = (Some(8..=8), Some("Mine, drowned".into()));
        (options.villain, options.town) = (Some("Necromancer".into()), Some("Harrowgate".into()));
        (options.tone, options.without) = (Tone::Grim, vec!["spiders".into()]);
    });
    for number in 0..3 {
        options.seed = format!("brief {number}");
        let mut adventure = generate(&options).unwrap();
        for _ in 0..2 {
            assert_sound(&adventure);
            assert_eq!(
                [&adventure.story.villain.kind, &adventure.settlements()[0].name],
                ["necromancer", "Harrowgate"]
            );
            let rooms = Vec::from_iter(adventure.levels[0].rooms());
            assert!(rooms.iter().filter(|(area, _)| !area.water.is_empty()).count() >= 2, "{}", options.seed);
            assert!(rooms.iter().flat_map(|(_, room)| room.groups()).map(|it| it.hp.len()).sum::<usize>() > 3);
            let words = words_of(&adventure).to_lowercase();
            assert!(!words.contains("spider") && !words.contains("cobweb"));
            reroll(&mut adventure, &Target::Level(1), &RerollOptions::default()).unwrap();
        }
    }
}

#[test]
fn every_villain_has_three_plots_without_jokes_and_one_without_any_topic() {
    let (straight, whole) = (Content::straight().unwrap(), Content::builtin().unwrap());
    assert!(whole.plots.len() >= 40 && whole.works.len() >= 70 && whole.villains().len() >= 12);
    let without = Vec::from_iter(whole.topics.iter().map(|topic| topic.id.clone()));
    let left = |content: &Content, kind: &String| content.plots.iter().filter(|plot| plot.villain == *kind).count();
    let bare = |bare: &Content| Ok(Vec::from_iter(whole.villains().into_iter().filter(|kind| left(bare, kind) == 0)));
    assert_eq!(crate::Packs::default().feed(&Tone::Grim.cut(&without), bare).unwrap(), [""; 0]);
    whole.villains().into_iter().for_each(|kind| assert!(left(straight, kind) >= 3, "{kind}"));
}

#[test]
fn words_that_take_away_what_a_stage_needs_give_an_error_that_names_it() {
    let without = |words: &str| {
        let options = evening("lack", |options| (options.system, options.without) = ("5e".into(), vec![words.into()]));
        generate(&options).err().map(|error| error.to_string())
    };
    assert!(without("leather, shield").unwrap().contains("cannot make characters for 5e"));
    assert_eq!(without("guards, crowbars"), None);
}

#[test]
fn every_works_has_its_own_way_in() {
    let content = Content::builtin().unwrap();
    for works in content.works.iter() {
        assert!(works.approach.is_some(), "{}", works.id);
        assert!(content.entrances.iter().any(|row| works.entrance.as_ref() == Some(&row.id)), "{}", works.id);
    }
}

#[test]
fn every_topic_can_be_left_out_of_the_whole_book() {
    let topics = &Content::builtin().unwrap().topics;
    let mut options = evening("", |options| options.without = topics.iter().map(|it| it.id.clone()).collect());
    let shunned = Shunned::new(&options.without, topics).unwrap();
    for system in Content::builtin().unwrap().rulesets.iter().map(|rules| &rules.id) {
        (options.seed, options.system, options.levels) = (format!("gentle {system}"), system.clone(), Some(3));
        let adventure = crate::Adventure::generate(&options).unwrap().0;
        assert!(adventure.copies.props.keys().all(|id| shunned.find(id).is_none()));
        assert!(shunned.find(&words_of(&adventure)).is_none());
    }
    assert!(shunned.find(&words_of(&samples()[0])).is_some());
    let batch = crate::EncounterOptions {
        without: options.without,
        packs: options.packs,
        ..crate::EncounterOptions::new("gentle")
    };
    (1..=25).for_each(|number| _ = crate::Encounter::generate(&batch, number).unwrap());
}

#[test]
fn a_joke_is_told_only_as_often_as_the_tone_allows() {
    let whole = Content::builtin().unwrap();
    let templates = |content: &'static Content| content.row_texts().into_iter().flat_map(|row| row.templates);
    assert!(templates(whole).any(|it| is_joke(it.pieces())));
    assert!(!templates(Content::straight().unwrap()).any(|it| is_joke(it.pieces())));

    let quiet = "name = 'Bare Room'\nlook = 'Dust lies deep.[{~} A goat is blamed.|]'";
    let works = include_str!("../../../examples/pack/threads.toml").replace("[[works.quiet]]", "[[works.quiet]]\n#");
    let looks = regex::Regex::new(r#"(?m)^#\n(?:\w+ = .*\n)+"#).unwrap().replace_all(&works, format!("{quiet}\n"));
    let packs = crate::Packs::from_files(&[vec![("threads.toml".into(), looks.as_bytes().into())]]).unwrap();
    let jokes = [Tone::Grim, Tone::Wry].map(|tone| {
        let (levels, theme, packs) = (Some(1), Some("palace".to_owned()), packs.clone());
        let made = adventure("goats", |it| (it.tone, it.levels, it.theme, it.packs) = (tone, levels, theme, packs));
        let words = words_of(&made);
        assert!(words.contains("Dust lies deep."));
        words.matches("A goat is blamed.").count()
    });
    assert!(jokes[0] == 0 && jokes[1] > 0, "{jokes:?}");
    (1..40).for_each(|rooms| assert!((0..rooms).filter(|&it| Tone::Classic.jokes_in(it)).count() * 5 <= rooms));
}

#[test]
fn themes_go_to_the_levels_in_their_order() {
    let made =
        adventure("layers", |it| (it.levels, it.rooms, it.theme) = (Some(4), Some(6..=6), Some("tomb,ice".into())));
    assert_eq!(Vec::from_iter(made.brief.levels.iter().map(|level| &level.theme)), ["tomb", "tomb", "ice", "ice"]);
}

#[test]
fn a_premise_is_the_adventure_that_its_plot_gives() {
    let options = evening("choose", |options| options.scope = Scope::Dungeon);
    let offered = premises(&options, 3).unwrap();
    assert_eq!(offered[0].title, generate(&options).unwrap().story.title);
    let chosen = generate(&Options { plot: Some(offered[2].plot.clone()), ..options }).unwrap().story;
    assert_eq!((&chosen.title, chosen.background.words()), (&offered[2].title, offered[2].background.clone()));
    assert_ne!(offered[0].plot, offered[2].plot);
}

#[test]
fn the_next_adventure_is_unlike_those_played_until_none_is_left() {
    let mut options = evening("again", |it| (it.scope, it.villain) = (Scope::Dungeon, Some("hag".into())));
    let error = loop {
        let next = match crate::Adventure::generate(&options) {
            Ok(next) => next,
            Err(error) => break error,
        };
        for played in &options.unlike {
            assert_ne!(played.0.story.plot, next.0.story.plot);
            assert_ne!(played.0.brief.levels[0].works, next.0.brief.levels[0].works);
        }
        options.unlike.push(next);
    };
    assert!(options.unlike.len() >= 3 && error.hint().contains("leave out --unlike"), "{}", error.hint());
}

#[test]
fn a_wish_that_cannot_be_met_is_refused_with_the_nearest() {
    assert!(refusal(|it| it.villain = Some("vampyre".into())).contains("the nearest is vampire"));
    assert!(refusal(|it| it.theme = Some("mine,drownd".into())).contains("the nearest is drowned"));
    let shadows = |it: &mut Options| it.plot = Some("stolen-shadows".into());
    assert!(
        refusal(|it| {
            shadows(it);
            it.villain = Some("hag".into())
        })
        .contains("give --villain demon")
    );
    let unlit = refusal(|it| {
        shadows(it);
        it.without = vec!["shadows".into()]
    });
    assert!(unlit.contains("allow shadows") && unlit.contains("give --plot one of"), "{unlit}");
    assert!(refusal(|it| it.without = vec!["exits".into()]).contains("cannot do without exits"));
    assert!(refusal(|it| it.town = Some("**".into())).contains("the town's name"));
}

#[test]
fn fights_and_treasure_are_as_hard_and_as_rich_as_was_asked() {
    let totals = |fights, treasure| {
        let made = adventure("dials", |it| (it.levels, it.fights, it.treasure) = (Some(3), fights, treasure));
        let rooms = made.levels.iter().flat_map(|level| level.rooms());
        let hit_points: u32 = rooms.flat_map(|(_, room)| room.groups()).flat_map(|group| &group.hp).sum();
        [hit_points, made.levels.iter().map(|level| level.treasure_gp()).sum()]
    };
    let [less, usual, more] =
        [(Difficulty::Easy, Wealth::Poor), (Difficulty::Normal, Wealth::Normal), (Difficulty::Hard, Wealth::Rich)]
            .map(|(fights, treasure)| totals(fights, treasure));
    assert!(
        (0..2).all(|i| less[i] * 11 < usual[i] * 10 && usual[i] * 11 < more[i] * 10),
        "{less:?} {usual:?} {more:?}"
    );
}

#[test]
fn a_book_in_metres_has_no_feet_or_miles() {
    let old = regex::Regex::new(r"\d(?: ft| feet| miles?| lb)\b|\d0' \(|-mile").unwrap();
    let [feet, metres] = [Units::Feet, Units::Metres]
        .map(|units| words_of(&generate(&evening("metre", |it| it.units = units)).unwrap()));
    assert!(old.is_match(&feet));
    assert_eq!(old.find(&metres).map(|found| &metres[found.start() - 30..found.end()]), None);
}
