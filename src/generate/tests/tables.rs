//! Expands every row of every table.

use std::collections::BTreeSet;

use super::*;
use crate::content::{Context, Facts, Needs, Plan, Pronoun, RoomSize, RowTexts, Slot, fact};
use crate::generate::bestiary::Species;
use crate::generate::dungeon::FLOODS_FROM;
use crate::generate::prose::WritingScope;
use crate::model::{AreaId, Ref, Span, Text};

/// The first thing wrong with a piece of finished text.
pub fn slip(text: &str) -> Option<String> {
    let marks = ["{", "}", "  ", " ,", " ;", ",,", ",.", ";.", "..", "( ", " )", "()", "(?)", " ?", ": ."];
    let lower = format!(" {}", text.replace("...", "").replace(" A and ", " ").to_lowercase());
    let vowel_slips = [
        " a a",
        " a ed",
        " a el",
        " a em",
        " a en",
        " a i",
        " a or",
        " a ow",
        " a og",
        " a unl",
        " an b",
        " an g",
        " an t",
        " the the ",
        " a the ",
    ];
    marks.iter().chain(&vowel_slips).find(|slip| lower.contains(**slip)).map(|slip| format!("{slip:?}"))
}

fn full_scope<'c>(many: bool, own: &[&'c str]) -> WritingScope<'c> {
    let mut scope = WritingScope::default();
    own.iter().for_each(|name| scope.set(name, "word"));
    scope.speak_of(if many { "the orcs" } else { "the orc" }.into(), 1 + usize::from(many), Pronoun::It, fact!("lore"));
    let links = [
        "nearby",
        "elsewhere",
        "lair",
        "camp",
        "hoard",
        "trap",
        "secret",
        "stair",
        "threat.room",
        "seat",
        "far",
        "home",
        "weakness.room",
    ];
    links.into_iter().for_each(|name| scope.link(name, Ref::Area(AreaId(1))));
    let words =
        ["lair.who", "camp.who", "threat", "band", "leader", "keeper", "weakness", "number", "count", "wall", "way"];
    words.into_iter().for_each(|name| scope.set(name, "word"));
    scope.set("who", "two **orcs**");
    scope
}

fn shown(text: &Text) -> String {
    let span = |span: &Span| match span {
        Span::Plain(words) | Span::Bold { bold: words } => words.clone(),
        Span::Room { .. } => "1.1".to_owned(),
    };
    text.0.iter().map(span).collect()
}

#[test]
fn every_text_expands_cleanly_in_every_system() {
    let content = Content::builtin().unwrap();
    let mut faults = std::collections::BTreeSet::new();
    for (pass, system) in ["bx", "dtg", "5e", "bx", "dtg", "5e"].into_iter().enumerate() {
        let mut writer = new_writer(content, system, Deck::default(), Stream::from_number(pass as u32)).unwrap();
        let words = ["villain", "town", "dungeon", "builders", "founder", "god", "stone", "wood", "metal"];
        writer.words.extend(words.map(|name| (name.to_owned(), "iron".to_owned())));
        writer.words.insert("per-level".to_owned(), " a level".to_owned());
        for RowTexts { templates, vars, sights, own, plot, .. } in content.row_texts() {
            // Names are unique only within one adventure.
            writer.deck = Deck::default();
            let scope = full_scope(pass >= 3, own);
            let vars = plot.map(|plot| &content.plot(plot).unwrap().vars).or(vars);
            let scope = &mut vars.map_or(scope.clone(), |vars| scope.for_row(vars));
            let parts = templates.iter().flat_map(|text| text.placeholders()).filter(|name| name.starts_with("at."));
            parts.for_each(|name| scope.link_by(name, Ref::Area(AreaId(1))));
            for template in templates {
                let text = shown(&writer.expand(template, scope));
                faults.extend(
                    slip(&text).or(text.contains('*').then(|| "*".into())).map(|slip| format!("{slip} in: {text}")),
                );
            }
            for look in sights.iter().flat_map(|sight| sight.look.templates()) {
                let text = writer.expand(look, scope);
                let is_whole = text.bold_phrases().count() == 1 && shown(&text).ends_with(['.', '"', '\'', '!', '?']);
                faults.extend((!is_whole).then(|| format!("not a sentence with one bold phrase: {}", shown(&text))));
            }
        }
    }
    assert!(faults.is_empty(), "{}", Vec::from_iter(faults).join("\n"));
}

#[test]
fn every_creature_has_a_whole_stat_block() {
    let content = Content::builtin().unwrap();
    for system in ["bx", "dtg", "5e"] {
        let mut writer = new_writer(content, system, Deck::default(), Stream::from_number(0)).unwrap();
        for species in content
            .creatures_in(writer.rules)
            .flat_map(|creature| [Some(Species::living(creature)), Species::risen(creature)])
            .flatten()
        {
            let block = species.stat_block(&writer);
            assert_eq!(
                slip(&format!("{} {} {}", block.line.join("1"), block.look, block.special)),
                None,
                "{}",
                species.id()
            );
            assert!(
                system != "bx" || species.version(writer.rules).saving_throws(writer.rules).is_some(),
                "{}",
                species.id()
            );
            let has_spells = !species.roll_group(1, &mut writer).spells.is_empty();
            assert!(
                species.version(writer.rules).is_whole || species.facts().any(fact!("caster")) == has_spells,
                "{}",
                species.id()
            );
        }
    }
}

/// A spread of the places that the generator can make, without their room type.
fn possible_places(content: &'static Content) -> Vec<Context<'static>> {
    let rng = &mut Stream::from_number(0);
    let villains = Vec::from_iter(content.villains());
    let below: Vec<_> =
        content.creatures.iter().filter(|c| c.row.habitat.iter().any(|habitat| habitat.is_underground())).collect();
    let place = |_| {
        let theme = rng.pick(&content.themes);
        let water = [fact!("dry"), fact!("wet"), fact!("wet", "flooded")];
        let water =
            *rng.pick(&water[..[theme.water > 0, theme.water >= FLOODS_FROM].iter().filter(|&&is| is).count() + 1]);
        let (creature, number) = (rng.pick(&below), *rng.pick(&[fact!("alone"), fact!("group")]));
        let usage = *rng.pick(&[fact!("empty"), fact!("empty", "sealed"), fact!("occupied") | creature.facts | number]);
        let size = rng.pick(&[RoomSize::Small, RoomSize::Medium, RoomSize::Large]).fact();
        let plan: Plan = *rng.pick(&theme.plans);
        let works = *rng.pick(&Vec::from_iter(content.works.iter().filter(|works| works.themes.contains(&theme.id))));
        let height = works.roles.iter().filter_map(|role| role.height).fold(works.height, u32::max);
        let facts = plan.facts() | theme.air() | water | usage | size | fact!("tall").when(height >= 15);
        Context { facts, villain: rng.pick::<&String>(&villains), theme: &theme.id, tags: [&works.tags, &[], &[]] }
    };
    (0..60_000).map(place).collect()
}

#[test]
fn every_row_can_come_up() {
    let content = Content::builtin().unwrap();
    let places = possible_places(content);
    let types: Vec<Facts> = Facts::family("type:").collect();
    let can_hold = |all: &[&Needs], types: &[Facts]| {
        let typed = |place: &Context<'static>, room_type: Facts| Context { facts: place.facts | room_type, ..*place };
        places
            .iter()
            .any(|place| types.iter().any(|&room_type| all.iter().all(|needs| needs.hold(typed(place, room_type)))))
    };
    let mut dead = Vec::new();
    // The region's lines are tried against the region's own facts.
    let outdoors = content
        .tables
        .iter()
        .filter(|(name, _)| name.starts_with("region.") || name.starts_with("approach."))
        .flat_map(|(_, lines)| lines);
    let outdoors: Vec<u32> = outdoors.map(|line| line.text.card).collect();
    for row in
        content.dungeon_texts().iter().filter(|row| !row.templates.iter().any(|text| outdoors.contains(&text.card)))
    {
        dead.extend(
            row.needs.filter(|needs| !can_hold(&[needs], &types)).map(|_| format!("{:?}", row.templates[0].pieces())),
        );
    }
    for kind in &content.rooms {
        let unfit = kind
            .features
            .iter()
            .filter(|row| row.slot != Slot::Former || !can_hold(&[&kind.needs, &row.needs], &[kind.room_type.0]));
        dead.extend(unfit.map(|row| format!("{}: {:?}", kind.id, row.detail.templates()[0].pieces())));
    }
    dead.extend(
        content
            .features
            .iter()
            .filter(|row| row.slot == Slot::Former || row.look.is_none())
            .map(|row| format!("{:?}", row.detail)),
    );
    assert!(dead.is_empty(), "{}", dead.join("\n"));
}

#[test]
fn every_creature_has_something_to_do() {
    let content = Content::builtin().unwrap();
    let mut lacking = std::collections::BTreeSet::new();
    for species in content
        .creatures
        .iter()
        .flat_map(|creature| [Some(Species::living(creature)), Species::risen(creature)])
        .flatten()
    {
        for here in [fact!("built", "dry", "small"), fact!("natural", "wet", "flooded", "large")] {
            for number in [fact!("alone"), fact!("group")] {
                let context = Context::new(species.facts() | here | number | fact!("occupied"), "");
                let has_row = |table: &&str| {
                    content
                        .table(table)
                        .iter()
                        .any(|line| context.facts.all(line.text.links) && line.needs.hold(context))
                };
                lacking.extend(
                    ["activity", "activity.at-home", "errand", "want", "tactic"]
                        .into_iter()
                        .filter(|table| !has_row(table))
                        .map(|table| (species.id(), table)),
                );
            }
        }
    }
    assert!(lacking.is_empty(), "{lacking:?}");
}

#[test]
fn names_are_screened() {
    let content = Content::builtin().unwrap();
    let mut writer = new_writer(content, "bx", Deck::default(), Stream::from_number(0)).unwrap();
    assert!(!writer.is_decent("Grash Itmor") && writer.is_decent("Marrowgate"));
    for culture in &content.cultures {
        let names: std::collections::BTreeSet<String> = (0..300).map(|_| writer.name(&culture.id, false)).collect();
        assert_eq!(names.len(), 300, "{}", culture.id);
    }
}

#[test]
fn a_weakness_and_its_villain_are_never_both_it() {
    let content = Content::builtin().unwrap();
    let mut writer = new_writer(content, "bx", Deck::default(), Stream::from_number(0)).unwrap();
    let villains = ["dragon", "demon"].map(|villain| Context { villain, ..Context::default() });
    for row in content.weaknesses.iter().filter(|row| villains.iter().any(|&villain| row.needs.hold(villain))) {
        for template in [&row.why, &row.effect].into_iter().flat_map(|prose| prose.templates()) {
            let scope = &mut WritingScope::default().for_row(&row.vars);
            scope.speak_of("the queen".into(), 1, Pronoun::She, Facts::NONE);
            let text = shown(&writer.expand(template, scope)).to_lowercase();
            let has = |words: [&str; 2]| text.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word));
            assert!(!(has(["it", "its"]) && has(["she", "her"]) && template.links.any(fact!("occupied"))), "{text}");
        }
    }
}

#[test]
fn folk_bear_the_names_of_their_own_people() {
    let culture = |id| Species::living(Content::builtin().unwrap().creature(id).unwrap()).culture();
    let cultures = ["orc", "elf-knight", "dwarf-captain", "halfling", "wight", "red-dragon"].map(culture);
    assert_eq!(cultures, ["goblin", "fey", "dwarven", "common", "old-empire", "draconic"]);
}

#[test]
fn a_text_repeats_no_spell_while_others_are_left() {
    let content = Content::builtin().unwrap();
    let seven = crate::content::Template::try_from("{spell.mage},".repeat(7)).unwrap();
    let mut writer = new_writer(content, "bx", Deck::default(), Stream::from_number(1)).unwrap();
    for _ in 0..20 {
        let text = writer.expand(&seven, &mut WritingScope::default()).words();
        assert_eq!(BTreeSet::from_iter(text.split_terminator(',').map(str::trim)).len(), 7, "{text}");
    }
}
