//! The built-in blocks against the published figures, and the conversion against the creatures that have both.

use std::collections::BTreeSet;

use super::*;
use crate::content::pack::{Address, TableShelf};
use crate::content::{Content, Creature, Ruleset, fact};

/// From SRD 5.2.1 (see `docs/credits.md`). An attack is its bonus and its first dice.
const PUBLISHED: &str = include_str!("../../../tests/fixtures/srd-figures.csv");

/// Likewise. `ours` is a pattern for our rows of a family, or of an item that we name by its base. Some rarities vary.
const PUBLISHED_ITEMS: &str = include_str!("../../../tests/fixtures/srd-items.csv");

fn fifth() -> (&'static Content, &'static Ruleset) {
    let content = Content::builtin().unwrap();
    (content, content.ruleset("5e").unwrap())
}

fn blocks() -> impl Iterator<Item = (&'static Creature, &'static Stats)> {
    let (content, rules) = fifth();
    content.creatures_in(rules).map(|creature| (creature, creature.version(false, rules).figures.stats().unwrap()))
}

#[test]
fn every_published_monster_can_be_met_with_its_published_figures() {
    let (mut faults, mut count) = (Vec::new(), 0);
    for row in csv::Reader::from_reader(PUBLISHED.as_bytes()).records().map(Result::unwrap) {
        count += 1;
        let Some((_, stats)) = blocks().find(|(it, stats)| stats.name == row[0] && !it.row.habitat.is_empty()) else {
            faults.push(format!("{} cannot be met", &row[0]));
            continue;
        };
        let ours = [stats.ac, stats.average_hp() as i32].into_iter().chain(stats.abilities.unwrap());
        let ours =
            Vec::from_iter(ours.map(|it| it.to_string()).chain([stats.cr.clone(), stats.xp.unwrap().to_string()]));
        let attacks = stats.entries().filter_map(|it| Some(format!("{:+}:{}", it.hit?, it.damage.first()?.dice)));
        let attacks = Vec::from_iter(attacks);
        let has_attacks = row[11].split_whitespace().all(|attack| attacks.iter().any(|it| it == attack));
        if !(has_attacks && row.iter().skip(1).take(10).eq(ours.iter().map(String::as_str))) {
            faults.push(format!("{row:?} is {ours:?} {attacks:?}"));
        }
    }
    assert!(count == 330 && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_published_item_can_be_found_with_its_published_rarity_type_and_attunement() {
    let all = TableShelf::builtin().rows(&Address::of(&["item"]));
    let items = Vec::from_iter(all.iter().filter(|item| item["rarity"].is_string()));
    let name = |item: &serde_json::Value| item["name"].as_str().unwrap().to_lowercase().replace('’', "'");
    let found = BTreeSet::from_iter(fifth().1.treasure.item_tables.iter().flat_map(|it| it.weights.keys()));
    let (mut unpublished, mut count) = (BTreeSet::from_iter(items.iter().map(|item| name(item))), 0);
    for row in csv::Reader::from_reader(PUBLISHED_ITEMS.as_bytes()).records().map(Result::unwrap) {
        count += 1;
        let pattern =
            if row[4].is_empty() { format!("^{}$", regex::escape(&row[0].to_lowercase())) } else { row[4].into() };
        let pattern = regex::Regex::new(&pattern).unwrap();
        let ours = Vec::from_iter(items.iter().filter(|item| pattern.is_match(&name(item))));
        let rarities = BTreeSet::from_iter(ours.iter().map(|item| item["rarity"].as_str().unwrap()));
        assert!(!ours.is_empty() && (row[1].is_empty() || rarities == row[1].split("; ").collect()), "{row:?}");
        for item in ours {
            assert!(item["kind"] == row[2] && (item["attunement"] == true) == (&row[3] == "yes"), "{row:?}: {item}");
            assert!(item["tables"].as_object().unwrap().keys().any(|table| found.contains(table)), "{item}");
            unpublished.remove(&name(item));
        }
    }
    assert_eq!((count, unpublished), (258, BTreeSet::new()));
}

#[test]
fn the_conversion_comes_near_the_published_rank() {
    let ranks = &fifth().1.stats;
    let place = |cr: &str| ranks.ranks.iter().position(|rank| rank.cr == cr).unwrap() as i32;
    let is_same =
        |(it, stats): &(&Creature, &Stats)| it.row.bx.is_some() && stats.name.eq_ignore_ascii_case(&it.row.name);
    let miss =
        |(it, stats): (&Creature, &Stats)| place(&convert::rank_for(&it.bx, ranks).unwrap().cr) - place(&stats.cr);
    let misses = Vec::from_iter(blocks().filter(is_same).map(miss));
    let share = |steps| misses.iter().filter(|miss| miss.abs() <= steps).count() as f64 / misses.len() as f64;
    let bias = f64::from(misses.iter().sum::<i32>()) / misses.len() as f64;
    println!("{} creatures: {:.2} within one rank, {:.2} within two, bias {bias:.2}", misses.len(), share(1), share(2));
    assert!(misses.len() > 60 && share(1) >= 0.55 && share(2) >= 0.75 && bias.abs() < 1.0);
}

#[test]
fn a_converted_creature_has_its_ranks_figures_and_its_own_attacks() {
    let ranks = &fifth().1.stats;
    let bear: BxFigures = toml::from_str(
        "ac = 6\nhd = '6'\nattacks = '2 claws 1d6, bite 2d6'\nmove = 120\nsave = 'F3'\nmorale = 9\nxp = 275",
    )
    .unwrap();
    let stats = convert::completed(&Stats::default(), fact!("kind:beast", "big", "animal"), Some(&bear), ranks);
    assert_eq!((&*stats.cr, stats.ac, &*stats.size, &*stats.kind, stats.speed.walk), ("3", 14, "Large", "Beast", 30));
    let routine = stats.routine();
    assert_eq!(Vec::from_iter(routine.iter().map(|(count, it)| (*count, &*it.name))), [(2, "Claw"), (1, "Bite")]);
    let harm: f64 = routine.iter().map(|(count, attack)| f64::from(*count) * attack.harm()).sum();
    assert!((harm - 22.0).abs() <= 2.0 && stats.average_hp().abs_diff(65) <= 4, "{stats:?}");
}

#[test]
fn a_rank_alone_makes_a_whole_block_and_known_figures_stay() {
    let known: Stats = toml::from_str("cr = '5'\nac = 11").unwrap();
    let stats = convert::completed(&known, fact!("kind:undead", "man-sized"), None, &fifth().1.stats);
    assert_eq!((stats.ac, stats.xp, stats.proficiency, stats.routine()[0].0), (11, Some(1800), 3, 3));
    assert!(stats.immune.contains(&"poison".to_owned()) && stats.average_hp().abs_diff(104) <= 4);
}

#[test]
fn every_spell_that_is_named_is_explained_and_every_villain_has_a_lair() {
    let (content, rules) = fifth();
    let classes = content.creations.iter().filter(|it| it.system == rules.id).flat_map(|it| &it.classes);
    let favourites = classes.flat_map(|class| &class.standard).flat_map(|it| it.favourites.clone());
    let mut named = BTreeSet::from_iter(blocks().flat_map(|(_, stats)| stats.spells()).chain(favourites));
    named.retain(|name| !content.spells.iter().any(|spell| spell.system == rules.id && spell.name == *name));
    assert!(named.is_empty(), "{named:?}");
    for (creature, stats) in blocks().filter(|(creature, _)| creature.row.villain.is_some()) {
        assert!(stats.lair.len() + stats.legendary.len() >= 2, "{}", creature.row.id);
    }
}

#[test]
fn every_system_words_every_placeholder() {
    let rulesets = &Content::builtin().unwrap().rulesets;
    for rules in &rulesets[1..] {
        let unworded = rulesets[0].words.keys().filter(|name| rules.wording(name).is_none());
        let unworded = unworded.chain(rulesets[0].saves.keys().filter(|name| !rules.saves.contains_key(*name)));
        assert_eq!(Vec::from_iter(unworded), [""; 0], "{}", rules.id);
    }
}
