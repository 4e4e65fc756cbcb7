use std::collections::BTreeSet;

use clap::ValueEnum;
use proptest::prelude::*;

use super::*;
use crate::content::fact;
use crate::generate::tests::tables::slip;
use crate::geometry::{Bounds, Cell, polygon};
use crate::model::Text;
use crate::model::site::Site;

fn only(setting: Setting, seed: &str) -> EncounterOptions {
    EncounterOptions { terrain: vec![setting], ..EncounterOptions::new(seed) }
}

fn fault(encounter: &Encounter) -> Option<String> {
    let map = encounter.site.bounds();
    let squares: Vec<Cell> = encounter.foe_squares().collect();
    let solid = encounter.site.solid();
    let tokens = || encounter.foes.iter().flat_map(|(_, tokens)| tokens).map(|token| token.0);
    let is_life_size = |(group, tokens): &(Group, Vec<Token>)| {
        let facts = Species::by_id(Content::builtin().unwrap(), &group.creature).unwrap().facts();
        let span = if facts.any(fact!("huge")) { 3 } else { 1 + i32::from(facts.any(fact!("big"))) };
        tokens.iter().all(|token| (token.0.width(), token.0.height()) == (span, span))
    };
    let texts = [&encounter.reason, &encounter.conditions, &encounter.tactics, &encounter.treasure];
    let texts = texts.into_iter().chain(encounter.notes.iter().map(|note| &note.rule));
    let is_clear =
        |start: Bounds| polygon::intersection(&solid, &[polygon::corners(start.rect().inset(-0.06))]).is_empty();
    let is_divided =
        ["Half of", "Two of", "Some of", "Most of", "the rest"].iter().any(|it| encounter.tactics.words().contains(it));
    let holds = [
        ("a centrepiece and more", encounter.notes[0].role == "centrepiece" && encounter.notes.len() >= 2),
        ("large foes take their squares", encounter.foes.iter().all(is_life_size)),
        ("a square for each foe", encounter.foes.iter().all(|(group, squares)| group.hp.len() == squares.len())),
        ("one foe to a square", BTreeSet::from_iter(&squares).len() == squares.len() && !squares.is_empty()),
        (
            "all on the map",
            squares.iter().chain(encounter.notes.iter().map(|note| &note.at)).all(|&at| map.contains(at)),
        ),
        ("sides apart", squares.iter().all(|&at| !encounter.party_start.contains(at))),
        ("nothing left unsaid", texts.clone().all(|text| !text.is_empty()) && !encounter.title.is_empty()),
        ("starts clear of rock", tokens().chain([encounter.party_start]).all(is_clear)),
        ("a reason for each group", encounter.reason.bold_phrases().count() == encounter.foes.len()),
        ("enough to divide", encounter.foes[0].0.hp.len() >= 4 || !is_divided),
        ("every prop drawn", encounter.site.props().all(|id| encounter.copies.props.contains_key(id))),
    ];
    let broken = holds.into_iter().find(|(_, holds)| !holds).map(|(rule, _)| rule.to_owned());
    broken.or_else(|| texts.map(Text::words).find(|words| slip(words).is_some()))
}

proptest! {
    #![proptest_config(crate::generate::tests::seeded(90))]

    #[test]
    fn any_options_give_a_whole_encounter(
        number in 1..=MOST_ENCOUNTERS,
        size in (10..=44u32, 10..=44u32),
        party in (1..=20u32, 1..=12u32),
        system in prop::sample::select(&["bx", "dtg", "5e"][..]),
    ) {
        let (party_level, party_size) = party;
        let options = EncounterOptions { size, party_level, party_size, system: system.into(), ..EncounterOptions::new("any") };
        let encounter = make(&options, number).unwrap();
        prop_assert_eq!((encounter.site.columns, encounter.site.rows), size);
        prop_assert_eq!(fault(&encounter), None);
    }
}

#[test]
fn every_setting_fits_the_extreme_sizes() {
    for &setting in Setting::value_variants() {
        for size in [(10, 10), (10, 100), (100, 10), (100, 100)] {
            let encounter = make(&EncounterOptions { size, ..only(setting, "extreme") }, 1).unwrap();
            assert_eq!(fault(&encounter), None, "{setting:?} {size:?}");
        }
    }
}

#[test]
fn maps_of_a_setting_differ_in_layout() {
    for &setting in Setting::value_variants() {
        let layout = |number| {
            let Site { patches, walls, .. } = make(&only(setting, "layouts"), number).unwrap().site;
            let barriers = patches.into_iter().filter(|patch| !patch.ground.is_walkable() || patch.rise.is_some());
            format!("{:?}", (barriers.collect::<Vec<_>>(), walls))
        };
        assert_eq!((1..=4).map(layout).collect::<BTreeSet<_>>().len(), 4, "{setting:?}");
    }
}

#[test]
fn foes_grow_with_the_party() {
    let content = Content::builtin().unwrap();
    let strength = |party_level: u32, party_size: u32| {
        let options = EncounterOptions { party_level, party_size, size: (20, 14), ..EncounterOptions::new("strength") };
        let groups = (1..=15).flat_map(|number| make(&options, number).unwrap().foes).map(|(group, _)| group);
        let dice = |group: Group| {
            let species = Species::by_id(content, &group.creature).unwrap();
            assert!(!species.facts().any(fact!("aquatic", "rooted")) && !species.creature.row.peaceable);
            species.strength(content.ruleset("bx").unwrap()) * group.hp.len() as f64
        };
        groups.map(dice).sum::<f64>() / 15.0 / f64::from(party_level * party_size)
    };
    for (level, size) in [(1, 4), (3, 6), (8, 4)] {
        assert!((0.7..=1.7).contains(&strength(level, size)), "level {level}: {}", strength(level, size));
    }
}

#[test]
fn a_hazard_that_must_be_noticed_is_on_the_dms_map_alone() {
    let content = Content::builtin().unwrap();
    let mut hidden = 0;
    for &setting in Setting::value_variants() {
        for row in content.gambits.iter().filter(|row| row.setting == setting.id()) {
            let rule = format!("{:?}", row.rule);
            assert_eq!(row.hidden, rule.contains("noticed with") || rule.contains("looks like"), "{rule}");
        }
    }
    let plan = content.plans.iter().find(|plan| plan.id == "forest/hanging-oak").unwrap();
    for row in content.gambits.iter().filter(|row| row.hidden) {
        let [mut with, without] = [&[row][..], &[]]
            .map(|rows| site::lay_out(content, plan, (30, 20), rows, &Seed::new("hazard")).unwrap().site);
        hidden += with.hazards.drain(..).count();
        assert!(with == without, "{:?}", row.name);
    }
    assert!(hidden >= 6);
}

#[test]
fn foes_are_mixed_only_for_a_written_reason() {
    let content = Content::builtin().unwrap();
    let band = |id| (Species::by_id(content, id).unwrap(), 3);
    let mixes = |leaders, followers| company::has_reason(content, band(leaders), band(followers));
    assert!(mixes("ghast", "skeleton") && mixes("ogre", "wolf") && mixes("hobgoblin", "goblin"));
    assert!(!mixes("berserker", "household-knight") && !mixes("berserker", "skeleton") && !mixes("dwarf", "goblin"));
    for follower in content.tables.keys().filter_map(|name| name.strip_prefix("company.")) {
        assert!(follower == "pets" || content.creature(follower).is_some(), "{follower}");
    }
    let options = EncounterOptions { party_level: 5, size: (20, 14), ..EncounterOptions::new("company") };
    let mixed = (1..=45).map(|number| make(&options, number).unwrap()).filter(|it| it.foes.len() > 1);
    assert!(mixed.inspect(|it| assert_eq!(fault(it), None, "{}", it.reason.words())).count() >= 3);
}

#[test]
fn every_row_belongs_to_a_setting() {
    let content = Content::builtin().unwrap();
    let ids: BTreeSet<String> = Setting::value_variants().iter().map(|setting| setting.id()).collect();
    assert_eq!(content.gambits.iter().map(|row| row.setting.clone()).collect::<BTreeSet<_>>(), ids);
}

#[test]
fn the_smallest_map_starts_clear_of_rock() {
    let options = EncounterOptions { size: (10, 10), party_level: 3, party_size: 1, ..EncounterOptions::new("sweep") };
    assert_eq!(fault(&make(&options, 1585).unwrap()), None);
}

#[test]
#[ignore = "a sweep: run it in release"]
fn sweep_of_encounters() {
    use rayon::prelude::*;
    (1..=6000).into_par_iter().for_each(|number| {
        let rng = &mut crate::seed::Stream::from_number(number);
        let most = *rng.pick(&[10, 12, 16, 30, 30, 100]);
        let [columns, rows, party_level, party_size] =
            [(10, most), (10, most), (1, 20), (1, 12)].map(|(low, high)| rng.range(low, high) as u32);
        let options =
            EncounterOptions { size: (columns, rows), party_level, party_size, ..EncounterOptions::new("sweep") };
        assert_eq!(make(&options, number).map(|made| fault(&made)).unwrap(), None, "{number} of {options:?}");
    });
}
