use super::*;
use crate::content::{Age, Content, Slot};
use crate::generate::tests::adventure;
use crate::model::Index;
use crate::{Preset, Scope};

fn words(runs: &[Run]) -> String {
    runs.iter().map(|run| run.text.as_str()).collect()
}

fn cards(adventure: &Adventure) -> Vec<String> {
    let card = |block: &Block| if let Block::Handout { text, .. } = block { Some(words(text)) } else { None };
    handouts(adventure, false).blocks.iter().filter_map(card).collect()
}

/// The first word that only someone with the key could say: the 7 of "level 7", 0814, 3.14 or T3.
fn key_number(text: &str) -> Option<&str> {
    let words = Vec::from_iter(text.split(' ').map(|word| word.trim_matches(|it: char| !it.is_alphanumeric())));
    let is_figures = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = |before: &str, word: &str| {
        is_figures(word) && (["level", "hex"].contains(&&*before.to_lowercase()) || word.len() == 4 && word < "1")
            || word.split_once('.').is_some_and(|(level, room)| is_figures(level) && is_figures(room))
            || word.strip_prefix('T').is_some_and(is_figures)
    };
    words.windows(2).find(|pair| is_number(pair[0], pair[1])).map(|pair| pair[1])
}

#[test]
fn nobody_in_the_world_gives_a_number_from_the_key() {
    let slips = ["on level 7.", "in hex 1814", "at the Mill (0814)", "see 3.14,", "ask Meg (T3)"];
    assert!(slips.iter().all(|slip| key_number(slip).is_some()));
    for n in 0..10 {
        let adventure = adventure(&format!("voices {n}"), |it| {
            (it.preset, it.levels, it.rooms) = (Preset::Evening, Some(1 + n % 4), Some(20..=20));
            it.scope = if n % 3 == 2 { Scope::Dungeon } else { Scope::Full };
        });
        let mut said = cards(&adventure);
        let rooms = adventure.levels.iter().flat_map(|level| level.rooms());
        let written = rooms.flat_map(|(_, room)| &room.features).filter(|it| it.handout.is_some()).count();
        assert!(written > 0 && said.len() > written, "voices {n}");
        // The characters' sheets, which give their levels, come last.
        let sheets = crate::book::Anchor::of_chapter("characters");
        let is_guide = |block: &Block| !matches!(block, Block::Heading(heading) if heading.anchor == sheets);
        for block in for_players(&adventure).blocks.into_iter().take_while(is_guide) {
            match block {
                Block::Paragraph { runs } | Block::Handout { text: runs, .. } => said.push(words(&runs)),
                Block::Bullets { items } => said.extend(items.iter().flatten().map(|line| words(line))),
                _ => {}
            }
        }
        let index = Index::new(&adventure);
        said.extend(adventure.plot.rumours.iter().map(|rumour| adventure.spoken(&rumour.text, &index)));
        let told = adventure.plot.clues.iter().map(|clue| clue.text.words());
        said.extend(told.chain(adventure.plot.quests.iter().map(|quest| quest.ask.words())));
        for text in said {
            assert_eq!(key_number(&text), None, "voices {n}: {text}");
        }
    }
}

#[test]
fn a_card_is_never_made_of_the_keys_words() {
    let mut adventure = adventure("cards", |it| (it.preset, it.levels) = (Preset::Short, Some(2)));
    assert!(
        cards(&adventure)
            .iter()
            .any(|card| card.to_lowercase().contains(&adventure.story.weakness.name.to_lowercase()))
    );
    // As format 1 stored it.
    let rooms = adventure.levels.iter_mut().flat_map(|level| &mut level.areas).flat_map(|area| &mut area.room);
    rooms.flat_map(|room| &mut room.features).for_each(|feature| feature.handout = None);
    assert_eq!(cards(&adventure), [adventure.plot.letter.words()]);
}

#[test]
fn each_wording_of_a_clue_and_each_trace_of_the_villain_has_its_card() {
    let content = Content::builtin().unwrap();
    let clues = content.features.iter().filter(|row| row.slot == Slot::Clue).map(|row| (&row.detail, &row.handout));
    let traces = content.events.iter().filter(|row| row.age == Age::Villain).flat_map(|row| &row.traces);
    for (detail, handout) in clues.chain(traces.map(|row| (&row.detail, &row.handout))) {
        assert_eq!(handout.as_ref().map(|it| it.templates().len()), Some(detail.templates().len()), "{detail:?}");
    }
}
