//! Plain forms of the names that a DM types, by which they are compared.

/// How a table of the DM's own, or a creature, is named: `Bog Lurker's Loot` is `bog-lurkers-loot`.
pub fn slug(name: &str) -> String {
    let lower = name.to_lowercase().replace(['\'', '’'], "");
    let words = lower.split(|letter: char| !letter.is_alphanumeric() && letter != '.');
    words.map(|word| word.trim_matches('.')).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// A heading's letters and figures, in lower case.
pub fn key(heading: &str) -> String {
    heading.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// Without any unit in brackets.
pub fn field_key(heading: &str) -> String {
    key(heading.split(['(', '[']).next().unwrap_or(heading))
}
