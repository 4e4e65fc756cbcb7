//! A cell's words as a text of the grammar. Only dice and names in braces have a meaning; the rest prints as typed.

use super::super::fault::Fault;
use super::super::naming::slug;
use crate::content::english::{BOLD, article};
use crate::dice::Dice;

/// It prints nothing. A reader puts it first in a cell that is meant to be empty, or to start with a space.
pub const UNTRIMMED: &str = "{untrimmed}";
/// Beside one of these, `{is/are}` agrees with the number of creatures.
const SUBJECTS: [&str; 3] = ["{they}", "{the}", "{who}"];

pub fn template(cell: &str) -> String {
    let cell = cell.strip_prefix(UNTRIMMED).unwrap_or(cell);
    let has_subject = SUBJECTS.iter().any(|subject| cell.to_lowercase().contains(subject));
    let (mut text, mut rest) = (String::with_capacity(cell.len()), cell);
    while let Some(letter) = rest.chars().next() {
        let (before, after) = (&cell[..cell.len() - rest.len()], &rest[letter.len_utf8()..]);
        let braced = (letter == '{' && !before.ends_with(['{', '\\'])).then(|| braced(after, has_subject)).flatten();
        if let Some((meaning, after)) = braced {
            text += &format!("{{{meaning}}}");
            rest = after;
            continue;
        }
        if letter != '\\' || !after.starts_with(['{', '}']) {
            text.extend(needs_escape(before, letter, after).then_some('\\'));
            text.push(letter);
        }
        rest = after;
    }
    text
}

/// What the braces that open before `rest` hold, if it has a meaning, and what follows them.
fn braced(rest: &str, has_subject: bool) -> Option<(String, &str)> {
    let (inside, after) = rest.split_at(rest.find(['{', '}'])?);
    let (inside, after) = (inside.trim(), after.strip_prefix('}')?);
    let is_name = |words: &str| {
        words.starts_with(char::is_alphabetic)
            && words.chars().all(|letter| letter.is_alphanumeric() || " .-_'’".contains(letter))
    };
    let (in_words, dice) = inside.strip_prefix("words ").map_or(("", inside), |dice| ("words ", dice));
    let looks_like_dice = dice.contains(['d', 'D'])
        && dice.contains(|letter: char| letter.is_ascii_digit())
        && dice.chars().all(|letter| letter.is_ascii_digit() || "dDxX+- ".contains(letter));
    let meaning = match inside.split_once('/') {
        // Dice past the limit are left for the grammar to refuse.
        _ if looks_like_dice => {
            format!("{in_words}{}", dice.parse::<Dice>().map_or(dice.to_owned(), |dice| dice.to_string()))
        }
        Some((one, many)) if has_subject && is_name(one) && is_name(many) => inside.to_owned(),
        None if is_name(inside) => slug(inside),
        _ => return None,
    };
    Some((meaning, after))
}

/// Whether the grammar would give a letter a meaning, or its tidying would change it.
fn needs_escape(before: &str, letter: char, after: &str) -> bool {
    let next_word = after.strip_prefix('"').unwrap_or(after).strip_prefix(' ');
    match letter {
        '[' | ']' | '|' | '{' | '}' | '\\' => true,
        '*' => after.starts_with('*') || before.ends_with('*') || after.starts_with(BOLD),
        '.' | '!' | '?'
            if next_word
                .is_some_and(|word| word.trim_start_matches(['*', '(', '"']).starts_with(char::is_lowercase)) =>
        {
            true
        }
        ',' | '.' | ';' | ':' | ')' => before.ends_with(' '),
        'a' | 'A' if before.is_empty() || before.ends_with([' ', '*', '(', '"']) => {
            let (typed, noun) =
                after.strip_prefix("n ").map_or(("a", after.strip_prefix(' ')), |noun| ("an", Some(noun)));
            // Before a table's row, the article is left to be corrected.
            noun.is_some_and(|noun| !noun.starts_with('{') && article(noun) != typed)
        }
        _ => false,
    }
}

/// As `template`, with a full stop if it has none.
pub fn sentence(cell: &str) -> String {
    template(cell) + if is_sentence(cell) { "" } else { "." }
}

pub fn is_sentence(cell: &str) -> bool {
    cell.trim_end_matches(['"', '”', '\'', ')']).ends_with(['.', '!', '?', '…'])
}

/// The words of a cell that lists several.
pub fn words(cell: &str) -> Vec<String> {
    cell.split([',', ';', '/']).map(slug).filter(|word| !word.is_empty()).collect()
}

pub fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–" | "—")
}

/// What a formula leaves when it fails.
pub fn error_in(cell: &str, line: u32) -> Option<Fault> {
    const ERRORS: [&str; 8] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#DATA!"];
    let fault = || Fault::new(line, format!("a cell holds the error {cell}"), "mend the formula, or type its value");
    ERRORS.contains(&cell).then(fault)
}

pub fn truth(cell: &str) -> Result<bool, &'static str> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" | "x" | "1" => Ok(true),
        "no" | "n" | "false" | "0" => Ok(false),
        _ => Err("write yes or no"),
    }
}
