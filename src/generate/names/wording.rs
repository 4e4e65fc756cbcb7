//! The forms that a name takes in a sentence.

use crate::content::english::capitalised;
use crate::content::{Content, TextPiece};

pub fn without_article(name: &str) -> &str {
    name.strip_prefix("the ").or(name.strip_prefix("The ")).unwrap_or(name)
}

pub fn has_article(name: &str) -> bool {
    without_article(name) != name
}

/// As it stands within a sentence.
pub fn within(name: &str) -> String {
    if has_article(name) { format!("the {}", without_article(name)) } else { name.to_owned() }
}

/// What two spellings of one name have in common.
pub fn plain(name: &str) -> String {
    let lower = name.to_lowercase().replace('’', "'").replace(',', " ");
    without_article(&Vec::from_iter(lower.split_whitespace()).join(" ")).to_owned()
}

/// Where `name` starts in `text` as whole words.
pub fn occurrences<'t>(text: &'t str, name: &'t str) -> impl Iterator<Item = usize> + 't {
    text.match_indices(name).map(|(at, _)| at).filter(move |&at| {
        let sides = [text[..at].chars().next_back(), text[at + name.len()..].chars().next()];
        !sides.into_iter().flatten().any(char::is_alphanumeric)
    })
}

/// The one of `words` that ends `text` as a whole word, with its space.
pub fn last_word<'w>(text: &str, words: &[&'w str]) -> Option<&'w str> {
    let is_last = |word: &&str| text.strip_suffix(word).is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
    words.iter().copied().find(is_last)
}

/// How the tables start a sentence with a name of one word, where it is also an ordinary word: "Will not lower a price".
pub fn ordinary_uses(name: &str, content: &Content) -> Vec<String> {
    fn literals<'p>(pieces: &'p [TextPiece], found: &mut Vec<&'p str>) {
        for piece in pieces {
            match piece {
                TextPiece::Text(text) => found.push(text),
                TextPiece::Choice(choices) => choices.iter().for_each(|choice| literals(choice, found)),
                _ => {}
            }
        }
    }
    if name.contains(' ') {
        return Vec::new();
    }
    let (mut texts, lower) = (Vec::new(), name.to_lowercase());
    content.row_texts().iter().flat_map(|row| &row.templates).for_each(|text| literals(text.pieces(), &mut texts));
    let uses = texts.into_iter().flat_map(|text| {
        let is_opening = move |at: &usize| *at == 0 || text[..*at].trim_end_matches('*').ends_with(". ");
        let starts = occurrences(text, name).chain(occurrences(text, &lower).filter(is_opening));
        starts.filter_map(move |at| text[at..].split(['.', ',', ';', ':', '*']).next()).map(str::trim_end)
    });
    let mut uses = Vec::from_iter(uses.filter(|phrase| phrase.contains(' ')).map(capitalised));
    uses.sort();
    uses.dedup();
    uses
}
