//! A monster's stat block in a Markdown note, as a sheet of one row.

use std::sync::LazyLock;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use regex::Regex;

use super::super::fault::{Fault, LineFinder, Notes};
use super::super::pattern;
use super::super::sheet::{Record, Worksheet};

/// Each column's heading, and the labels that notes have for it. The six scores come first.
#[rustfmt::skip]
const LABELS: [(&str, &str); 33] = [
    ("Str", "str"), ("Dex", "dex"), ("Con", "con"), ("Int", "int"), ("Wis", "wis"), ("Cha", "cha"), ("Name", "name"),
    ("Hit Dice", "hd|hit[ _]dice"), ("AC", "ac|armou?r[ _]class"), ("AAC", "aac"), ("CR", "cr|challenge rating|challenge"),
    ("HP", "hp|hit[ _]points"), ("Attacks", r"att|attacks?|no\. of attacks"), ("THAC0", "thac0"),
    ("Immunities", "damage[ _]immunities|immunities"), ("Resistances", "damage[ _]resistances|resistances"),
    ("Vulnerabilities", "damage[ _]vulnerabilities|vulnerabilities"), ("Condition Immunities", "condition[ _]immunities"),
    ("Damage", "damage|dmg"), ("Movement", "mv|move|movement|speed"), ("Save", "save as|sv|saves?|saving throws"),
    ("Morale", "ml|morale"), ("Alignment", "al|alignment"), ("XP", "xp"),
    ("Number appearing", r"na|no\. appearing|number[ _]appearing|no\. enc\."),
    ("Treasure", "tt|treasure type|treasure|hoard class"), ("Size", "size"), ("Kind", "kind|creature type"),
    ("Senses", "senses"), ("Languages", "languages"), ("Skills", "skills"), ("Stats", "stats"), ("Habitat", "habitat"),
];
const SCORES: usize = 6;
/// Any two of these show a note to hold a monster. Each monster has one of the first two.
const SIGNS: [&str; 6] = ["Hit Dice", "AC", "CR", "HP", "Morale", "THAC0"];
const SECTIONS: [&str; 6] = ["Traits", "Actions", "Bonus Actions", "Reactions", "Legendary Actions", "Lair Actions"];
/// Stands round bold words.
const GAP: &str = "  ";

static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let labels = LABELS.map(|(_, labels)| format!("({labels})")).join("|");
    pattern(&format!(r"(?i-u)(?:^ *|[,;] +|  )(?:{labels})(?<end> *:+ *| +)"))
});
static SIZE_AND_TYPE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(Tiny|Small|Medium|Large|Huge|Gargantuan) ([^,(.]+(?:\([^)]*\))?), ([A-Za-z -]+)$"));

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Heading(HeadingLevel),
    Prose,
    Item,
    FrontMatter,
    Table,
    Code,
}

struct Line {
    number: u32,
    sort: Sort,
    text: String,
    /// Each with its column's heading.
    stats: Vec<(&'static str, String)>,
}

/// None unless the line starts with a label that is set apart from its value.
fn stats_in(text: &str) -> Vec<(&'static str, String)> {
    let mut labels: Vec<(usize, usize, usize)> = Vec::new();
    let is_bracketed = |before: &str| before.rfind('(') > before.rfind(')');
    for found in LABEL.captures_iter(text) {
        let label = (0..LABELS.len()).find_map(|at| Some((at, found.get(at + 1)?.as_str())));
        let Some(((at, typed), whole)) = label.zip(found.get(0)) else { continue };
        let is_apart = &found["end"] != " " || text[whole.end()..].starts_with(|it: char| it.is_ascii_digit());
        match labels.first() {
            None if whole.start() > 0 || !is_apart => break,
            Some(first) if !typed.starts_with(char::is_uppercase) || at < SCORES && first.0 >= SCORES => {}
            Some(_) if is_bracketed(&text[..whole.start()]) => {}
            _ => labels.push((at, whole.start(), whole.end())),
        }
    }
    let stat = |(nth, &(at, _, from)): (usize, &(usize, usize, usize))| {
        let value = &text[from..labels.get(nth + 1).map_or(text.len(), |next| next.1)];
        let value = value.trim_matches([' ', ',', ';']);
        (LABELS[at].0, value.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(value).to_owned())
    };
    labels.iter().enumerate().map(stat).collect()
}

/// A table's labels may run down its side or along its top. One with a column of names is a sheet of its own.
fn labelled(rows: &[Vec<String>]) -> Vec<String> {
    let is_name = |cell: &String| ["name", "monster", "creature"].contains(&cell.to_lowercase().as_str());
    match rows {
        [top, ..] if top.len() == 2 => {
            rows.iter().skip(usize::from(is_name(&top[0]))).map(|row| row.join(": ")).collect()
        }
        [top, values] if !top.iter().any(is_name) => top.iter().zip(values).map(|(a, b)| format!("{a}: {b}")).collect(),
        _ => Vec::new(),
    }
}

fn lines_of(source: &str, options: Options) -> Vec<Line> {
    let (numbers, mut lines) = (LineFinder::of(source), Vec::new());
    let mut add = |number: u32, sort: Sort, text: &str| {
        let stats = if matches!(sort, Sort::Heading(_)) { Vec::new() } else { stats_in(text.trim_end()) };
        lines.extend((!text.trim().is_empty()).then(|| Line { number, sort, text: text.trim().to_owned(), stats }));
    };
    let (mut words, mut sort, mut rows) = (String::new(), Sort::Prose, Vec::<Vec<String>>::new());
    for (event, span) in Parser::new_ext(source, options).into_offset_iter() {
        let number = numbers.at(span.start);
        match event {
            Event::Text(text) if matches!(sort, Sort::Code | Sort::FrontMatter) => {
                let outer =
                    (number..).zip(text.lines()).filter(|(_, line)| sort == Sort::Code || !line.starts_with(' '));
                outer.for_each(|(number, line)| add(number, sort, &line.replace("  ", "\t")));
            }
            Event::Text(text) | Event::Code(text) => words += &text,
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => words += GAP,
            Event::Start(Tag::MetadataBlock(_)) => sort = Sort::FrontMatter,
            Event::Start(Tag::CodeBlock(_)) => sort = Sort::Code,
            Event::Start(Tag::TableHead | Tag::TableRow) => rows.push(Vec::new()),
            Event::End(TagEnd::TableCell) => {
                // Bold within a cell starts no new label.
                let cell = Vec::from_iter(std::mem::take(&mut words).split_whitespace()).join(" ");
                let cell = cell.trim_end_matches([':', ' ']).to_owned();
                rows.last_mut().into_iter().for_each(|row| row.push(cell.clone()));
            }
            Event::End(TagEnd::Table) => {
                labelled(&std::mem::take(&mut rows)).iter().for_each(|it| add(number, Sort::Table, it))
            }
            Event::End(TagEnd::Heading(level)) => add(number, Sort::Heading(level), &std::mem::take(&mut words)),
            Event::InlineHtml(_) if !rows.is_empty() => words.push(' '),
            Event::SoftBreak
            | Event::HardBreak
            | Event::InlineHtml(_)
            | Event::End(TagEnd::Paragraph | TagEnd::Item) => {
                add(number, sort, &std::mem::take(&mut words));
            }
            Event::Start(Tag::Item) => {
                add(number, sort, &std::mem::take(&mut words));
                sort = Sort::Item;
            }
            Event::End(TagEnd::List(_) | TagEnd::CodeBlock | TagEnd::MetadataBlock(_)) => sort = Sort::Prose,
            _ => {}
        }
    }
    lines
}

/// A sheet for each monster. A note with several has each under a heading.
pub fn read(source: &str, options: Options, file: &str, notes: &mut Notes) -> Result<Vec<Worksheet>, Fault> {
    let lines = lines_of(source, options);
    let has = |lines: &[Line], sign: &str| lines.iter().flat_map(|line| &line.stats).any(|stat| stat.0 == sign);
    if SIGNS.iter().filter(|sign| has(&lines, sign)).count() < 2 {
        return Ok(Vec::new());
    }
    let headings = Vec::from_iter((0..lines.len()).filter(|&at| matches!(lines[at].sort, Sort::Heading(_))));
    let end_of = |starts: &[usize], at: usize| starts.iter().copied().find(|&next| next > at).unwrap_or(lines.len());
    let has_block = |&at: &usize| SIGNS[..2].iter().any(|sign| has(&lines[at..end_of(&headings, at)], sign));
    let starts = Vec::from_iter(headings.iter().copied().filter(has_block));
    if starts.len() > 1 {
        // What the note says of them all.
        let shared = lines[..starts[0]].iter().filter(|line| line.sort != Sort::FrontMatter);
        let own = |at: usize| Vec::from_iter(shared.clone().chain(&lines[at..end_of(&starts, at)]));
        return Fault::each(starts.iter().map(|&at| monster(&own(at), &lines[at].text, notes)));
    }
    let title = lines.iter().find(|line| line.sort == Sort::Heading(HeadingLevel::H1));
    Ok(vec![monster(&Vec::from_iter(&lines), title.map_or(file, |title| title.text.as_str()), notes)?])
}

fn monster(lines: &[&Line], name: &str, notes: &mut Notes) -> Result<Worksheet, Fault> {
    let mut cells: Vec<(&str, String)> = Vec::new();
    let (mut section, mut has_begun) = (None, false);
    let is_fifth = lines.iter().flat_map(|line| &line.stats).any(|stat| stat.0 == "CR");
    for line in lines {
        let mut stats = line.stats.clone();
        // After the block, a line may begin with one of its labels and go on to tell more.
        let tells_more = |(column, value): &(&str, String)| {
            let is_given = !is_fifth && cells.iter().any(|cell| cell.0 == *column && cell.1 != *value);
            has_begun
                && !SIGNS.contains(column)
                && (is_given || line.sort == Sort::Item && *column == "Size" && value.contains(' '))
        };
        if matches!(line.sort, Sort::Prose | Sort::Item) && stats.len() == 1 && tells_more(&stats[0]) {
            stats.clear();
        }
        if let Some(found) = SIZE_AND_TYPE.captures(&line.text).filter(|_| is_fifth) {
            stats.extend(
                [("Size", 1), ("Kind", 2), ("Alignment", 3)].map(|(column, at)| (column, found[at].to_owned())),
            );
        }
        match line.sort {
            Sort::Heading(_) => {
                section = SECTIONS.into_iter().find(|it| is_fifth && it.eq_ignore_ascii_case(&line.text))
            }
            Sort::Code if stats.is_empty() => notes.push((line.number, format!("\"{}\" is passed over", line.text))),
            Sort::Prose | Sort::Item if stats.is_empty() => {
                let is_look = line.sort == Sort::Prose && !has_begun;
                let column = section.unwrap_or(if is_look { "Description" } else { "Notes" });
                let stop = if line.sort == Sort::Item && line.text.ends_with(char::is_alphanumeric) { "." } else { "" };
                let words = format!(" {}{stop}", line.text.replace("  :", ":").replace("  .", "."));
                match cells.iter_mut().find(|cell| cell.0 == column) {
                    Some(cell) => cell.1 += &words,
                    None => cells.push((column, words)),
                }
            }
            _ => {}
        }
        has_begun |= !stats.is_empty() && line.sort != Sort::FrontMatter;
        for (column, value) in stats {
            match cells.iter().find(|cell| cell.0 == column) {
                None => cells.push((column, value)),
                Some((_, other))
                    if SIGNS[..2].contains(&column) && other.split(' ').next() != value.split(' ').next() =>
                {
                    let message = format!("the {column} is given twice, as `{other}` and `{value}`");
                    return Err(Fault::new(line.number, message, "put each monster under a heading of its own"));
                }
                Some(_) => {}
            }
        }
    }
    if cells.iter().all(|cell| cell.0 != "Name") {
        cells.insert(0, ("Name", name.to_owned()));
    }
    let line = lines.iter().find(|line| !line.stats.is_empty()).map_or(1, |line| line.number);
    let records =
        [Record::new(line, cells.iter().map(|cell| cell.0)), Record::new(line, cells.iter().map(|cell| &cell.1))];
    Ok(Worksheet { is_headed: true, records: records.into_iter().flatten().collect(), ..Worksheet::default() })
}
