//! One encounter's page: who is here and why, how they fight, the ground, and the treasure.

use super::entry::{danger_line, stat_line};
use super::{Anchor, Block, Book, Face, Heading, Lines, Run};
use crate::content::english::capitalised;
use crate::geometry::{Bounds, Cell};
use crate::model::encounter::Encounter;
use crate::model::site::FEET_PER_SQUARE;
use crate::model::{Phrase, Span, Text, text};

/// An encounter's text refers to no rooms.
fn runs(text: &Text) -> Vec<Run> {
    let run = |span: &Span| match span {
        Span::Plain(words) => Some(Run::new(Face::Plain, words)),
        Span::Bold { bold } => Some(Run::new(Face::Bold, bold)),
        Span::Room { .. } => None,
    };
    text.0.iter().filter_map(run).collect()
}

fn bullet(label: impl AsRef<str>, text: impl Phrase) -> Lines {
    vec![runs(&text![Text::bold(format!("{}:", label.as_ref())), " ", text])]
}

fn squares(Bounds { min, max }: Bounds) -> String {
    format!("columns {}–{}, rows {}–{}", min.x + 1, max.x + 1, min.y + 1, max.y + 1)
}

fn square(at: Cell) -> String {
    format!("column {}, row {}", at.x + 1, at.y + 1)
}

pub fn encounter(encounter: &Encounter) -> Book {
    let (site, copies) = (&encounter.site, &encounter.copies);
    let foes = encounter.foes.iter().zip(encounter.foe_numbers()).map(|((group, tokens), numbers)| {
        let (first, last) = numbers.into_inner();
        let marks = if first == last {
            format!("Number {first} on the map.")
        } else {
            format!("Numbers {first}–{last} on the map.")
        };
        let large = tokens.first().map(|token| token.0.width()).filter(|&span| span > 1);
        let each = if first == last { "It" } else { "Each" };
        let marks = marks + &large.map(|span| format!(" {each} takes {span} × {span} squares.")).unwrap_or_default();
        let look = copies.creatures.get(&group.creature).map_or("", |block| &block.look);
        vec![stat_line(copies, group), vec![Run::new(Face::Plain, format!("{look} {marks}"))]]
    });
    let danger = danger_line(encounter.foes.iter().map(|(group, _)| group));
    let spells = copies.spells.iter().map(|(name, effect)| bullet(capitalised(name), format!("{effect}.")));
    let ambush = (!encounter.ambush.is_empty()).then(|| bullet("If forewarned", encounter.ambush.clone()));
    let tactics = [bullet("In a fight", encounter.tactics.clone())].into_iter().chain(ambush);
    let start = [
        bullet("Conditions", encounter.conditions.clone()),
        bullet("Party starts", format!("{}.", squares(encounter.party_start))),
        bullet("Foes start", format!("as numbered, within {}.", squares(Bounds::of(encounter.foe_squares())))),
    ];
    let mut notes = encounter.notes.iter().map(|note| {
        let place = format!(" ({}; {}): ", note.role, square(note.at));
        vec![runs(&text![Text::bold(format!("{}. {}", note.letter, note.name)), place, note.rule.clone()])]
    });
    let paragraph = |text: &Text| Block::Paragraph { runs: runs(text) };
    let sections = [
        (
            "Who Is Here",
            vec![
                paragraph(&encounter.reason),
                Block::Bullets { items: foes.chain(danger.map(|line| vec![line])).chain(spells).collect() },
            ],
        ),
        ("What the Fight Turns On", vec![Block::Bullets { items: notes.next().into_iter().collect() }]),
        ("Tactics", vec![Block::Bullets { items: tactics.chain(start).collect() }]),
        (
            "Terrain",
            vec![Block::Bullets {
                items: notes.chain(encounter.terrain.iter().map(|rule| vec![runs(rule)])).collect(),
            }],
        ),
        ("Treasure", vec![paragraph(&encounter.treasure)]),
    ];
    let whole = copies.creatures.iter().filter_map(|(id, block)| {
        let heading = Heading { depth: 3, text: capitalised(&block.name), anchor: Anchor::of_creature(id) };
        let opening = vec![Run::new(Face::Plain, &block.look)];
        Some(Block::Entry { heading, opening, bullets: super::whole_block::bullets(copies, block)? })
    });
    let credit = (!copies.credit.is_empty()).then(|| paragraph(&copies.credit.as_str().into()));
    let more = [("Creatures", Vec::from_iter(whole)), ("Credits", Vec::from_iter(credit))];
    let headed = sections.into_iter().chain(more.into_iter().filter(|(_, blocks)| !blocks.is_empty())).flat_map(
        |(name, blocks)| {
            [Block::Heading(Heading { depth: 1, text: name.to_owned(), anchor: Anchor(name.to_lowercase()) })]
                .into_iter()
                .chain(blocks)
        },
    );
    let (setting, size) =
        (encounter.setting.name(), format!("{} × {} squares of {FEET_PER_SQUARE} ft", site.columns, site.rows));
    let size = encounter.units.apply(&size);
    Book {
        title: encounter.title.clone(),
        subtitle: vec![Run::new(Face::Italic, format!("{setting}, {size}, for {}", encounter.party))],
        colophon: [
            vec![Run::new(
                Face::Plain,
                format!("Map {}, on the plan {}, from the seed ", encounter.number, encounter.plan),
            )],
            vec![super::seed_run(&encounter.seed), Run::new(Face::Plain, ".")],
        ]
        .concat(),
        blocks: super::blocks::in_units(encounter.units, headed.collect()),
        ..Book::default()
    }
}
