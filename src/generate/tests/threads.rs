//! A level is a place where something is happening, and its key is short enough to run from.

use std::collections::BTreeSet;

use super::*;
use crate::content::{Contents, Role, RoomSize};
use crate::model::{Area, Find, Index, LevelGraph, Ref, Room, Span, Subject, Thread};

fn evenings() -> &'static [Adventure] {
    static EVENINGS: std::sync::LazyLock<Vec<Adventure>> = std::sync::LazyLock::new(|| {
        let evening = |n: u32| {
            adventure(&format!("evening {n}"), |options| {
                (options.preset, options.party_level) = (Preset::Evening, 1 + n % 4)
            })
        };
        (0..24).map(evening).collect()
    });
    &EVENINGS
}

fn rooms(adventure: &Adventure) -> impl Iterator<Item = (&Area, &Room)> {
    adventure.levels.iter().flat_map(|level| level.rooms())
}

fn share(adventures: &[Adventure], is_counted: impl Fn(&Room) -> bool) -> f64 {
    let all = Vec::from_iter(adventures.iter().flat_map(rooms));
    all.iter().filter(|(_, room)| is_counted(room)).count() as f64 / all.len() as f64
}

/// Each room's number, with its entry as the Markdown book prints it.
pub fn entries(adventure: &Adventure) -> Vec<(String, String)> {
    let output = crate::Output { formats: [crate::Format::Markdown].into(), ..Default::default() };
    let files = crate::export::render(adventure, &output).unwrap();
    let module = String::from_utf8(files.into_iter().find(|file| file.path == "module.md").unwrap().bytes).unwrap();
    let entry = |section: &str| {
        let (number, _) = section.trim_start_matches('#').trim_start().split_once(' ')?;
        number.contains('.').then(|| number.parse::<f64>().ok()).flatten()?;
        Some((number.to_owned(), section.split_once('\n')?.1.to_owned()))
    };
    module.split("\n#").filter_map(entry).collect()
}

/// An entry's words and bulleted things, less its stat lines, exits, stairs and links to the story.
fn bulk(entry: &str) -> (usize, usize) {
    let is_apparatus = |line: &&str| {
        let labels = ["Exits", "Story", "Stairs", "Spiral stairs", "Shaft", "Chute"];
        labels.iter().any(|label| line.starts_with(&format!("- **{label}:")))
            || (line.starts_with("  *") && !line.starts_with("  **"))
    };
    let lines = || entry.lines().filter(|line| !is_apparatus(line));
    (lines().flat_map(str::split_whitespace).count(), lines().filter(|line| line.starts_with("- **")).count())
}

#[test]
fn entries_are_short_and_a_fifth_are_quiet() {
    for adventures in [evenings(), &samples()[..2]] {
        let all = Vec::from_iter(adventures.iter().flat_map(entries).map(|(_, entry)| bulk(&entry)));
        let count = |is_counted: fn(&&(usize, usize)) -> bool| all.iter().filter(is_counted).count() * 100;
        let words = all.iter().map(|(words, _)| words).sum::<usize>();
        assert!(words <= 110 * all.len(), "{} words a room", words / all.len());
        assert!(count(|(words, things)| *words <= 50 && *things <= 1) >= 20 * all.len());
        assert!(count(|(_, things)| *things > 3) <= 5 * all.len());
    }
}

#[test]
fn most_rooms_belong_to_a_thread_and_a_third_of_an_evenings_to_the_scheme() {
    let has_thread = |room: &Room| room.threads.iter().any(|thread| *thread != Thread::Oddity);
    assert!(share(samples(), has_thread) >= 0.75 && share(evenings(), has_thread) >= 0.75);
    for evening in evenings().chunks(1) {
        assert!(share(evening, |room| room.threads.contains(&Thread::Scheme)) >= 0.33, "{}", evening[0].seed);
    }
}

#[test]
fn an_evening_has_a_fight_a_talk_and_a_puzzle_before_the_lair() {
    for evening in evenings() {
        let reached = crate::check::before_the_lair(evening, &Index::new(evening));
        let before = Vec::from_iter(rooms(evening).filter(|(area, _)| reached.contains(&area.id)));
        let fights = before.iter().filter(|(_, room)| room.contents == Contents::Enemy).count();
        let has_talk =
            before.iter().any(|(_, room)| room.threads.contains(&Thread::Tenants) && room.groups().count() > 0);
        let parts = before.iter().filter(|(_, room)| {
            room.texts().flat_map(|text| text.cites()).any(|(_, cite)| cite == crate::model::Cite::Role)
        });
        assert!(fights >= 2 && has_talk && parts.count() >= 1, "{}", evening.seed);
    }
}

#[test]
fn every_dungeon_has_the_stations_that_its_story_tells_of() {
    let content = Content::builtin().unwrap();
    let tiny = adventure("tiny", |options| (options.levels, options.rooms) = (Some(1), Some(3..=3)));
    for adventure in samples().iter().chain(evenings()).chain([&tiny]) {
        let (brief, index) = (&adventure.brief, Index::new(adventure));
        let told = Vec::from_iter(content.stations_of(&adventure.story.plot).filter(|row| row.is_in_every_dungeon()));
        assert!((1..=3).contains(&told.len()), "{}", adventure.story.plot);
        for row in told {
            let station = brief.stations.iter().find(|station| station.row == row.id).unwrap();
            let (_, area) = index.find(Ref::Mark(station.mark)).unwrap();
            assert!(
                area.room.as_ref().unwrap().rows.contains(&row.detail.card()),
                "{} lacks {}",
                adventure.seed,
                row.id
            );
        }
        for lieutenant in brief.factions.iter().filter(|faction| faction.serves_villain) {
            assert!(brief.stations.iter().any(|station| station.keeper == Some(lieutenant.id)));
        }
    }
}

#[test]
fn roles_have_their_size_and_adjoin_the_role_before() {
    let content = Content::builtin().unwrap();
    let (mut roles, mut sized, mut adjoining) = (0, 0, 0);
    for level in samples().iter().flat_map(|adventure| &adventure.levels) {
        let graph = LevelGraph::new(level);
        for (area, duty) in
            level.areas.iter().filter(|it| it.role == Role::Plain).filter_map(|it| Some((it, it.duty.as_ref()?)))
        {
            let works = content.works(&duty.works).unwrap();
            let role = works.position(&duty.role).unwrap();
            // The way in stands where the stair is, and is joined to the rest afterwards.
            let Some(before) = works.before(role).filter(|&before| before > 0) else { continue };
            let mut next_door =
                graph.doorways(area.id).flat_map(|door| graph.rooms_beyond(level, area.id, &level.doorways[door]));
            let is_hidden = graph.doorways(area.id).any(|door| level.doorways[door].is_secret());
            let is_before = |id| level.area(id).unwrap().duty.iter().any(|it| it.role == works.roles[before].id);
            roles += 1;
            sized += usize::from(RoomSize::of(area.floor_cells() - 1) == works.roles[role].size);
            adjoining += usize::from(next_door.any(is_before) || is_hidden);
        }
    }
    assert!(
        roles > 300 && sized * 100 >= roles * 70 && adjoining * 100 >= roles * 80,
        "{sized}, {adjoining} of {roles}"
    );
}

#[test]
fn an_opening_can_be_read_aloud_and_a_trap_comes_before_its_treasure() {
    for (_, room) in samples().iter().chain(evenings()).flat_map(rooms) {
        let opening = room.features.iter().map(|feature| &feature.look).chain([&room.sign]);
        for text in opening {
            assert!(!text.0.iter().any(|span| matches!(span, Span::Room { .. })), "{text:?}");
        }
        assert!(room.now.is_empty() && room.sense.is_empty());
        let trap = room.features.iter().position(|feature| feature.subject == Subject::Trap).unwrap_or(0);
        assert!(room.features[..trap].iter().all(|feature| feature.detail.is_empty()), "{}", room.title);
        for detail in room.features.iter().map(|feature| feature.detail.words()) {
            assert!(detail.find("Trapped: ").is_none_or(|trap| Some(trap) < detail.rfind("Treasure: ")), "{detail}");
        }
    }
}

#[test]
fn no_level_shows_a_row_twice_and_no_faction_shares_its_trouble() {
    for adventure in samples() {
        for level in &adventure.levels {
            let rows = Vec::from_iter(level.rooms().flat_map(|(_, room)| &room.rows));
            assert_eq!(BTreeSet::from_iter(&rows).len(), rows.len(), "{} level {}", adventure.seed, level.number);
        }
        let troubles = Vec::from_iter(adventure.brief.factions.iter().flat_map(|it| &it.situations).map(|it| &it.row));
        assert!(troubles.len() >= 20 && BTreeSet::from_iter(&troubles).len() == troubles.len());
    }
}

#[test]
fn a_rerolled_level_is_another_works_with_the_same_part_in_the_scheme() {
    let mut adventure = adventure("again", |options| options.preset = Preset::Short);
    for number in 1..=4 {
        let before = adventure.clone();
        reroll(&mut adventure, &Target::Level(number), &Default::default()).unwrap();
        let finds = |it: &Adventure| {
            let finds = it.level(number).unwrap().rooms().flat_map(|(_, room)| room.finds.clone());
            BTreeSet::from_iter(finds.filter(|find| matches!(find, Find::Mark(_))))
        };
        assert_eq!((finds(&before), &before.brief.stations), (finds(&adventure), &adventure.brief.stations));
        assert_ne!(before.level(number).unwrap().past, adventure.level(number).unwrap().past);
        assert_sound(&adventure);
    }
}

#[test]
fn a_large_level_has_several_wings_and_a_small_one_its_device() {
    let works_of = |rooms: u32, seed: &str| {
        let adventure = adventure(seed, |options| (options.levels, options.rooms) = (Some(1), Some(rooms..=rooms)));
        Vec::from_iter(adventure.levels[0].areas.iter().filter_map(|area| area.duty.clone()))
    };
    assert!(BTreeSet::from_iter(works_of(150, "wings").into_iter().map(|duty| duty.works)).len() >= 3);
    for seed in ["one", "two", "three"] {
        let duties = works_of(5, seed);
        let works = Content::builtin().unwrap().works(&duties[0].works).unwrap();
        assert!(works.device().all(|part| duties.iter().any(|duty| duty.role == works.roles[part].id)), "{seed}");
    }
}

#[test]
fn a_pack_can_hold_a_works_a_station_and_a_situation() {
    let pack = ("threads.toml".to_owned(), include_bytes!("../../../examples/pack/threads.toml").to_vec());
    let packs = crate::Packs::from_files(&[vec![pack]]).unwrap();
    let make = |n: u32| {
        adventure(&format!("pack {n}"), |options| {
            (options.levels, options.theme, options.packs) = (Some(1), Some("palace".to_owned()), packs.clone())
        })
    };
    let made = (0..200).map(make).find(|adventure| adventure.story.plot == "stolen-shadows").unwrap();
    let key = String::from_iter(entries(&made).into_iter().map(|(_, entry)| entry));
    for words in ["dipping wheel", "wax overcoat", "moths"] {
        assert!(key.contains(words), "{words}");
    }
}

#[test]
fn a_band_that_is_short_of_money_has_not_found_its_rooms_hoard() {
    let situations = &crate::content::Content::builtin().unwrap().situations;
    let scenes = situations.iter().flat_map(|it| [&it.sentry, &it.chief].into_iter().chain(&it.living).chain(&it.work));
    let poor = BTreeSet::from_iter(scenes.filter(|scene| scene.poor).map(|scene| scene.detail.card()));
    let all = evenings().iter().chain(samples()).flat_map(rooms).map(|(_, room)| room);
    let rich =
        Vec::from_iter(all.filter(|it| it.treasure.hoard_gp > 0 && it.rows.iter().any(|row| poor.contains(row))));
    assert!(!rich.is_empty());
    for room in rich {
        let unknown =
            room.features.iter().find(|it| it.detail.words().to_lowercase().contains("unknown to those here"));
        assert_eq!(unknown.map(|it| it.subject), Some(Subject::Hidden), "{}", room.title);
    }
}
