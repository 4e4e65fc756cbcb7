use proptest::prelude::*;

use super::*;
use crate::draw::{self, Audience, Style};

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn a_reroll_changes_one_level_and_keeps_the_whole_sound(options in any_options(), picks in proptest::collection::vec(0..30u32, 1..4)) {
        let mut adventure = generate(&options).unwrap();
        for pick in picks {
            let (before, number) = (adventure.clone(), 1 + pick % adventure.settings.levels);
            reroll(&mut adventure, &Target::Level(number), &Default::default()).unwrap();
            assert_sound(&adventure);
            // All that changes in the brief is what the level was built as, and for the first, what stands above it.
            let (mut brief, place) = (before.brief.clone(), number as usize - 1);
            brief.levels[place].works.clone_from(&adventure.brief.levels[place].works);
            let mut story = before.story.clone();
            if number == 1 {
                brief.stairs[0].note.clone_from(&adventure.brief.stairs[0].note);
                story.entrance.clone_from(&adventure.story.entrance);
            }
            prop_assert_eq!((&adventure.brief, &adventure.story), (&brief, &story));
            for (old, new) in before.levels.iter().zip(&adventure.levels) {
                prop_assert_eq!(old == new, old.number != number);
            }
            prop_assert!(adventure.levels[number as usize - 1].areas[0].id.0 > before.counters.area);
        }
    }
}

#[test]
fn other_levels_are_drawn_as_before() {
    let mut adventure = adventure("maps", |options| options.preset = Preset::Short);
    let drawn = |adventure: &Adventure| {
        [0, 1, 3].map(|i| {
            format!(
                "{:?}",
                draw::level::map(adventure, &adventure.levels[i], Audience::Dm, Style::Ink.into(), &Default::default())
            )
        })
    };
    let before = drawn(&adventure);
    reroll(&mut adventure, &Target::Level(3), &Default::default()).unwrap();
    assert!(before == drawn(&adventure));
}

#[test]
fn a_seed_repeats_a_reroll_and_no_seed_gives_something_new() {
    let original = adventure("again", |options| options.preset = Preset::Evening);
    let (mut first, mut second) = (original.clone(), original);
    let seed = reroll(&mut first, &Target::Level(1), &Default::default()).unwrap().seed;
    reroll(&mut second, &Target::Level(1), &with_seed(&seed)).unwrap();
    assert!(first == second);
    reroll(&mut second, &Target::Level(1), &Default::default()).unwrap();
    let plan = |adventure: &Adventure| adventure.levels[0].areas.iter().map(|area| area.body).collect::<Vec<_>>();
    assert_ne!(plan(&first), plan(&second));
}
