//! A text as a DM types it: the words of the book, with `**` round what is bold. References are known by their labels.

use std::sync::LazyLock;

use regex::Regex;

use crate::content::english::{BOLD, capitalised, uncapitalised};
use crate::error::Error;
use crate::generate::stock::keep_whole_citations;
use crate::model::{Adventure, Handle, Index, Ref, Span, Target, Text, whole_words};

const LONGEST_TEXT: usize = 5000;

/// A room's number, or a hex's, and what would make it a measure.
static NUMBER: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let units = "%|(?:ft|feet|m|metres|miles|km|lb|kg|tons|gp|sp|pp|hours|days|times|inches)\\b";
    Regex::new(&format!(r"\b(?:(\d{{1,2}}\.\d{{1,3}})|[Hh]ex (\d{{4}}))\b( ?(?:{units}))?")).ok()
});

pub fn typed(text: &Text, index: &Index) -> String {
    String::from_iter(text.0.iter().map(|span| match span {
        Span::Plain(words) => words.clone(),
        Span::Bold { bold } => format!("{BOLD}{bold}{BOLD}"),
        Span::Room { room } => index.label(*room),
    }))
}

/// On one line, or an error if it could not be stored.
pub fn tidied(typed: &str) -> Result<String, Error> {
    let words = Vec::from_iter(typed.split_whitespace()).join(" ");
    // Stored text is taken apart with these as its marks.
    let is_mark = |letter: char| letter.is_control() || matches!(letter, '\u{fdd0}'..='\u{fdef}' | '\u{f0000}'..);
    match () {
        () if words.chars().count() > LONGEST_TEXT => {
            Err(Error::usage("that text is too long", "keep it to 5,000 characters, and put the rest in a note"))
        }
        () if words.contains(is_mark) => Err(Error::usage("that text has a control character", "give plain text")),
        () => Ok(words),
    }
}

/// Whatever `old` referred to is referred to still, wherever its label is left.
pub fn read(typed: &str, old: &Text, adventure: &Adventure, index: &Index) -> Text {
    let known = old.0.iter().filter_map(|span| if let Span::Room { room } = span { Some(*room) } else { None });
    let mut known = Vec::from_iter(known.map(|to| (index.label(to), to)));
    let (stretches, mut text) = (Vec::from_iter(typed.split(BOLD)), Text::default());
    for (i, &stretch) in stretches.iter().enumerate() {
        let is_bold = i % 2 == 1 && i + 1 < stretches.len();
        if i % 2 == 1 && !is_bold {
            text.push(BOLD);
        }
        let mut rest = stretch;
        while !rest.is_empty() {
            let (at, length, to) = next_link(rest, &mut known, adventure).unwrap_or((rest.len(), 0, None));
            let (words, core) = (&rest[..at], rest[..at].trim());
            // Markdown cannot write bold words that start or end with a space.
            match words.split_once(core).filter(|_| is_bold && !core.is_empty()) {
                Some((before, after)) => {
                    [before.into(), Text::bold(core), after.into()].into_iter().for_each(|it| text.push(it))
                }
                None => text.push(Text::from(words)),
            }
            to.into_iter().for_each(|to| text.push(to));
            rest = &rest[at + length..];
        }
    }
    keep_whole_citations(&mut text);
    text
}

/// Its start, its length and its meaning. Labels that are alike take their references in turn.
fn next_link(
    words: &str,
    known: &mut Vec<(String, Ref)>,
    adventure: &Adventure,
) -> Option<(usize, usize, Option<Ref>)> {
    let find = |(place, (label, _)): (usize, &(String, Ref))| {
        Some((whole_words(words, label).next()?, std::cmp::Reverse(label.len()), place))
    };
    let old = known.iter().enumerate().filter_map(find).min();
    let new = NUMBER.iter().flat_map(|pattern| pattern.captures_iter(words)).find_map(|found| {
        let number = found.get(1).or(found.get(2)).filter(|_| found.get(3).is_none())?;
        let typed = number.as_str();
        let target = if found.get(1).is_some() { typed.parse().ok()? } else { Target::Hex(typed.to_owned()) };
        let to = match adventure.handle(&target).ok()? {
            Handle::Room(id) if target.to_string().ends_with(number.as_str()) => Ref::Area(id),
            Handle::Hex(hex) => Ref::Hex(hex),
            _ => return None,
        };
        Some((number.start(), number.len(), Some(to)))
    });
    match old.filter(|(at, ..)| new.is_none_or(|(other, ..)| *at <= other)) {
        Some((at, length, place)) => Some((at, length.0, Some(known.remove(place).1))),
        None => new,
    }
}

/// `typed` with `new` wherever it reads `old`, which may leave out the marks of bold words. None if it never does.
pub fn replaced(typed: &str, old: &str, new: &str) -> Option<String> {
    if typed.contains(old) {
        return Some(typed.replace(old, new));
    }
    // The book gives a passage its capital.
    if let Some(rest) = typed.strip_prefix(&uncapitalised(old)).filter(|_| capitalised(old) == old) {
        return Some(format!("{new}{rest}"));
    }
    let (plain, old) = (typed.replace(BOLD, ""), old.replace(BOLD, ""));
    let mut changed = (!old.is_empty() && plain.contains(&old)).then(|| plain.replace(&old, new))?;
    for bold in typed.split(BOLD).skip(1).step_by(2).filter(|_| !new.contains(BOLD)) {
        let at = whole_words(&changed, bold).next();
        at.into_iter().for_each(|at| changed.replace_range(at..at + bold.len(), &format!("{BOLD}{bold}{BOLD}")));
    }
    Some(changed)
}
