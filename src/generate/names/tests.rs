use std::sync::LazyLock;

use proptest::prelude::*;

use super::roll::roll;
use super::*;
use crate::generate::reroll;
use crate::generate::tests::{adventure, assert_sound, seeded, with_seed};
use crate::model::{Names, Target};
use crate::{Preset, Scope};

static EVENING: LazyLock<Adventure> = LazyLock::new(|| {
    adventure("names", |it| (it.preset, it.scope, it.levels) = (Preset::Evening, Scope::Full, Some(2)))
});

fn renamed(from: &Adventure, steps: &[(&str, &str)]) -> Adventure {
    let mut adventure = from.clone();
    steps.iter().for_each(|(old, new)| _ = rename(&mut adventure, old, new).unwrap_or_else(|it| panic!("{old}: {it}")));
    adventure
}

/// All its prose, a string to a line.
fn prose(adventure: &Adventure) -> String {
    let mut all = String::new();
    let mut gather = |_: &[strings::PathStep], text: &str| {
        all.extend([text, "\n"]);
        None
    };
    strings::rewritten(adventure, &mut gather).unwrap();
    all
}

/// As format 1 stored a rename: in the text itself, with no record.
fn with_words_replaced(adventure: &Adventure, old: &str, new: &str) -> Adventure {
    let json = serde_json::to_string(adventure).unwrap().replace(old, new);
    serde_json::from_slice(json.as_bytes()).unwrap()
}

/// What to type for each name, and the name.
fn addresses(adventure: &Adventure) -> Vec<(String, String)> {
    let address = |named: roll::Named| {
        let target = |handle| adventure.target(&handle).unwrap();
        let town = |hex| &adventure.region.as_ref().unwrap().settlement(hex).unwrap().id;
        let typed = match &named.owner {
            Owner::Room(id) => target(Handle::Room(*id)).to_string(),
            Owner::LevelTitle(number) => format!("level:{number}"),
            Owner::SiteArea(id, number) => format!("site:{id}/{number}"),
            Owner::Town(hex) => format!("town:{}/{}", town(*hex), named.given),
            _ => named.given.to_owned(),
        };
        (typed, named.given.to_owned())
    };
    roll(adventure).into_iter().map(address).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn there_and_back_is_the_identity(picks in any::<[prop::sample::Index; 4]>()) {
        let (all, people) = (addresses(&EVENING), &EVENING.towns[0].people);
        let anothers = picks[0].get(people).name.split(' ').next().unwrap();
        let awkward = ["Will", "Lambert", "the Baron", "Zoë \"\\\" Ünter", "Ash", "A", "Green Door", anothers];
        // Half are among the story's, which are mentioned most.
        let (old, given) = picks[1].get(if picks[2].index(2) == 0 { &all[..40] } else { &all });
        let new = picks[3].get(&awkward);
        let mut there = EVENING.clone();
        match rename(&mut there, old, new) {
            Err(error) => {
                let is_unused = wording::occurrences(&prose(&EVENING), given).next().is_none();
                prop_assert!(is_unused || error.to_string().contains("already"), "{error}");
            }
            Ok(_) => {
                let is_address = ["room:", "level:", "site:"].iter().any(|kind| old.starts_with(kind));
                prop_assert!(renamed(&there, &[(if is_address { old } else { new }, given)]) == *EVENING, "{old}");
            }
        }
    }
}

#[test]
fn a_name_that_is_a_word_or_anothers_changes_only_its_own_mentions() {
    let (villain, miller) = (&EVENING.story.villain.name, &EVENING.towns[0].people[1].name);
    let direct = prose(&renamed(&EVENING, &[(villain, "Qux")]));
    assert_eq!(direct, prose(&EVENING).replace(villain, "Qux"));
    for by_way_of in ["Will", "The", miller.split(' ').next().unwrap()] {
        assert_eq!(prose(&renamed(&EVENING, &[(villain, by_way_of), (by_way_of, "Qux")])), direct, "{by_way_of}");
    }
}

#[test]
fn a_name_that_format_1_changed_in_the_text_is_told_from_a_word_and_from_a_neighbour() {
    let mut original = EVENING.clone();
    let lines = wording::ordinary_uses("Will", original.packs.content().unwrap());
    original.towns[0].places[0].haggling = lines[0].clone().into();
    let (villain, miller) = (&EVENING.story.villain.name, &EVENING.towns[0].people[1].name);
    let direct = prose(&renamed(&original, &[(villain, "Qux")]));
    for stored in ["Will", miller.split(' ').next().unwrap()] {
        let old = with_words_replaced(&original, villain, stored);
        assert_eq!(prose(&renamed(&old, &[(stored, "Qux")])), direct, "{stored}");
    }
}

#[test]
fn a_place_in_town_is_not_the_room_or_area_of_the_same_name() {
    let mut twins = with_words_replaced(&EVENING, &EVENING.towns[0].places[0].name, "the Guardroom");
    let room = twins.levels[1].areas.iter_mut().find_map(|area| area.room.as_mut()).unwrap();
    (room.title, room.sense) = ("Guardroom".into(), "The Guardroom smells of soup.".into());
    twins.site_maps[0].areas[0].title = "The Guardroom".into();

    let town =
        renamed(&twins, &[("town:TOWN/the Guardroom".replace("TOWN", &twins.settlements()[0].id).as_str(), "Meg's")]);
    assert!(town == Adventure { names: town.names.clone(), ..renamed(&twins, &[("the Guardroom", "Meg's")]) });
    assert!(town.levels == twins.levels && town.site_maps[0] == twins.site_maps[0]);
    assert!(town.towns[0].places[0].name == "Meg's" && town.site_maps.last().unwrap().name == "Meg's");

    let below = renamed(&twins, &[("room:2.1", "Soup Kitchen")]);
    assert!(below.towns == twins.towns && prose(&below).contains("The Soup Kitchen smells of soup."));
}

#[test]
fn an_epithet_a_god_and_a_sites_area_can_be_renamed_as_the_book_prints_them() {
    let (villain, god, map) = (&EVENING.story.villain, &EVENING.story.pantheon[0], &EVENING.site_maps[0]);
    let whole = format!("{} {}", villain.name, villain.epithet);
    let both = renamed(&EVENING, &[(&whole, "Will the Red")]);
    assert_eq!([&both.story.villain.name, &both.story.villain.epithet], ["Will", "the Red"]);
    assert!(!prose(&both).contains(&villain.name) && !prose(&both).contains(&format!("Will {}", villain.epithet)));
    assert!(renamed(&both, &[("will the red", &whole)]) == *EVENING);

    let epithet = renamed(&EVENING, &[(&villain.epithet, "the Red")]);
    assert_eq!([&epithet.story.villain.name, &epithet.story.villain.epithet], [&villain.name, "the Red"]);
    let name = renamed(&EVENING, &[(&whole, "Bob")]);
    assert_eq!([&name.story.villain.name, &name.story.villain.epithet], ["Bob", &villain.epithet]);

    let holy = renamed(&EVENING, &[(&format!("{} {}", god.name, god.title), "Om, Lord of Tortoises")]);
    assert_eq!([&holy.story.pantheon[0].name, &holy.story.pantheon[0].title], ["Om", "Lord of Tortoises"]);
    assert_sound(&holy);
    assert_eq!(renamed(&EVENING, &[(&format!("site:{}/2", map.id), "Pantry")]).site_maps[0].areas[1].title, "Pantry");
}

#[test]
fn a_reroll_uses_the_new_name_and_a_later_rename_finds_its_mentions() {
    let villain = &EVENING.story.villain.name;
    let (mut will, mut plain) = (renamed(&EVENING, &[(villain, "Will")]), EVENING.clone());
    for target in [Target::Level(2), Target::Town(EVENING.settlements()[0].id.clone()), Target::Room(1, 2)] {
        [&mut will, &mut plain].into_iter().for_each(|it| _ = reroll(it, &target, &with_seed("again")).unwrap());
    }
    assert_sound(&will);
    assert_eq!(prose(&will), prose(&plain).replace(villain, "Will"));
    assert!(Adventure { names: Names::default(), ..renamed(&will, &[("Will", villain)]) } == plain);
}

#[test]
fn a_rename_lapses_with_its_person_and_a_reroll_reports_in_the_new_names() {
    let (home, tavern) = (&EVENING.settlements()[0], &EVENING.towns[0].places[0].name);
    let mut changed = renamed(&EVENING, &[(tavern, "Meg's Rest"), (&home.name, "Zell")]);
    let report = reroll(&mut changed, &Target::Town("zell".into()), &with_seed("again")).unwrap().changes.join(" ");
    assert!(report.starts_with("Zell has") && report.contains("(was Meg's Rest)"), "{report}");
    assert_eq!(Vec::from_iter(changed.names.changed.iter().map(|it| &it.now)), ["Zell"]);
}

#[test]
fn a_mention_is_still_found_after_its_text_is_edited_by_hand() {
    let mention = |start| Mention { start, shown: "Will".into(), given: "Ash".into() };
    assert_eq!(restored("Will Will go?", &[mention(5)]), "Will Ash go?");
    assert_eq!(restored("So é, Will and Will", &[mention(0), mention(15)]), "So é, Ash and Ash");
    assert_eq!(restored("Gone", &[mention(90)]), "Gone");
}
