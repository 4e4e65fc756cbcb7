//! Articles, capitals, numbers and lists.

/// Marks the start or end of bold in expanded text.
pub const BOLD: &str = "**";

pub fn in_words(number: u32) -> String {
    #[rustfmt::skip]
    const WORDS: [&str; 21] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
        "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
    ];
    WORDS.get(number as usize).map_or_else(|| in_figures(number), |word| (*word).to_owned())
}

pub fn in_figures(number: u32) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", in_figures(number / 1000), number % 1000),
    }
}

/// A level of the dungeon, as a local would name it: "the third level".
pub fn nth_level(level: u32) -> String {
    #[rustfmt::skip]
    const ORDINALS: [&str; 20] = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth",
        "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth", "twentieth",
    ];
    match level {
        1..=20 => format!("the {} level", ORDINALS[level as usize - 1]),
        21..=29 => format!("the twenty-{} level", ORDINALS[level as usize - 21]),
        30 => "the thirtieth level".to_owned(),
        _ => "the surface".to_owned(),
    }
}

/// Where a level is, as a local would say it.
pub fn depth(level: u32) -> String {
    format!("on {} down", nth_level(level))
}

/// "1 room", "3 rooms".
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", in_figures(number as u32), if number == 1 { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    capitalise_at(&mut text, 0);
    text
}

pub fn capitalise_at(text: &mut String, at: usize) {
    match text[at..].chars().next() {
        Some(first) if first.is_ascii() => text[at..=at].make_ascii_uppercase(),
        Some(first) => text.replace_range(at..at + first.len_utf8(), &first.to_uppercase().to_string()),
        None => {}
    }
}

/// Drops a sentence's capital, unless its first word is all capitals, like "AC".
pub fn uncapitalised(text: &str) -> String {
    let mut chars = text.chars();
    match (chars.next(), chars.clone().next()) {
        (Some(first), Some(second)) if !second.is_uppercase() => first.to_lowercase().chain(chars).collect(),
        _ => text.to_owned(),
    }
}

/// What goes before item `index` of `count` in "a, b and c".
pub fn list_joint(index: usize, count: usize) -> &'static str {
    match index {
        0 => "",
        _ if index + 1 == count => " and ",
        _ => ", ",
    }
}

pub fn listed(items: &[String]) -> String {
    items.iter().enumerate().flat_map(|(i, item)| [list_joint(i, items.len()), item]).collect()
}

pub fn article(phrase: &str) -> &'static str {
    const SILENT_H: [&str; 4] = ["hour", "honest", "honour", "heir"];
    const SOUNDS_AS_CONSONANT: [&str; 14] =
        ["unic", "unif", "unio", "uniq", "unit", "univ", "use", "usu", "ute", "uri", "eu", "ewe", "one-", "once"];
    let phrase = phrase.trim_start_matches(['*', '"', '\'']);
    if !phrase.starts_with(|first: char| b"aeiouh18".map(char::from).contains(&first.to_ascii_lowercase())) {
        return "a";
    }
    let word = phrase.split(' ').next().unwrap_or("").to_lowercase();
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| word.starts_with(prefix));
    let leading_figures = word.split(|c: char| !c.is_ascii_digit()).next().unwrap_or("");
    let vowel = word.starts_with(['a', 'e', 'i', 'o', 'u', '8']) && !starts(&SOUNDS_AS_CONSONANT) && word != "one";
    if vowel || starts(&SILENT_H) || matches!(leading_figures, "11" | "18") { "an" } else { "a" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists() {
        assert_eq!([in_words(4), in_words(21), in_figures(1_204_050)], ["four", "21", "1,204,050"]);
        assert_eq!(listed(&["a", "b", "c"].map(String::from)), "a, b and c");
    }
}
