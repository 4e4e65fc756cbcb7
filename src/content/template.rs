//! The text grammar, parsed. `generate::prose` expands it.

use std::collections::BTreeMap;
use std::str::Chars;

use serde::Deserialize;

use super::{Facts, Needs, fact};
use crate::dice::Dice;

const DEEPEST_NESTING: usize = 50;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    Choice(Vec<Vec<Piece>>),
    Agree { one: String, many: String },
    Figures(Dice),
    Words(Dice),
    Placeholder(String),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Template {
    /// A hash of its source, by which an adventure remembers having used it.
    pub card: u32,
    pub pieces: Vec<Piece>,
    /// The room links that it cannot do without.
    pub links: Facts,
}

pub fn card_for(text: &str) -> u32 {
    const FNV_BASIS: u32 = 0x811c_9dc5;
    const FNV_PRIME: u32 = 0x0100_0193;
    text.bytes().fold(FNV_BASIS, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(FNV_PRIME))
}

impl Template {
    pub fn placeholders(&self) -> Vec<&str> {
        fn gather<'a>(pieces: &'a [Piece], found: &mut Vec<&'a str>) {
            for piece in pieces {
                match piece {
                    Piece::Placeholder(name) => found.push(name),
                    Piece::Choice(choices) => choices.iter().for_each(|choice| gather(choice, found)),
                    _ => {}
                }
            }
        }
        let mut found = Vec::new();
        gather(&self.pieces, &mut found);
        found
    }
}

impl TryFrom<String> for Template {
    type Error = String;

    fn try_from(source: String) -> Result<Self, String> {
        let fault = |why: String| format!("{why} in \"{source}\"");
        let (pieces, stop) = parse(&mut source.chars(), 0).map_err(fault)?;
        if let Some(stray) = stop {
            return Err(fault(format!("stray `{stray}`")));
        }
        let mut template = Self { card: card_for(&source), pieces, links: Facts::NONE };
        template.links = template.placeholders().into_iter().fold(Facts::NONE, |all, name| all | link_fact(name));
        Ok(template)
    }
}

/// The fact that holds when a placeholder has a room, creatures or a level's lore to point at; none for other placeholders.
pub fn link_fact(placeholder: &str) -> Facts {
    if matches!(placeholder, "the" | "they" | "them" | "their") {
        return fact!("occupied");
    }
    if matches!(placeholder, "builders" | "founder" | "god" | "stone" | "wood" | "metal") {
        return fact!("lore");
    }
    let links = fact!("nearby", "elsewhere", "lair", "camp", "hoard", "trap", "secret", "stair", "threat");
    let stem = placeholder.strip_suffix(".who").or(placeholder.strip_suffix(".room")).unwrap_or(placeholder);
    Facts::parse(stem).ok().filter(|&fact| links.all(fact)).unwrap_or_default()
}

/// Reads pieces up to a `|` or `]`, which it returns, or to the end.
fn parse(chars: &mut Chars, depth: usize) -> Result<(Vec<Piece>, Option<char>), String> {
    if depth > DEEPEST_NESTING {
        return Err(format!("choices nested more than {DEEPEST_NESTING} deep"));
    }
    let mut pieces = Vec::new();
    while let Some(next) = chars.next() {
        match next {
            '|' | ']' => return Ok((pieces, Some(next))),
            '}' => return Err("stray `}`".into()),
            '[' => pieces.push(parse_choice(chars, depth)?),
            '{' => {
                let (inside, rest) = chars.as_str().split_once('}').ok_or("unclosed `{`")?;
                pieces.push(parse_braces(inside)?);
                *chars = rest.chars();
            }
            _ => match pieces.last_mut() {
                Some(Piece::Text(text)) => text.push(next),
                _ => pieces.push(Piece::Text(next.into())),
            },
        }
    }
    Ok((pieces, None))
}

fn parse_choice(chars: &mut Chars, depth: usize) -> Result<Piece, String> {
    let mut choices = Vec::new();
    loop {
        let (choice, stop) = parse(chars, depth + 1)?;
        choices.push(choice);
        if stop.ok_or("unclosed `[`")? == ']' {
            return Ok(Piece::Choice(choices));
        }
    }
}

fn parse_braces(inside: &str) -> Result<Piece, String> {
    Ok(if let Some((one, many)) = inside.split_once('/') {
        Piece::Agree { one: one.into(), many: many.into() }
    } else if let Some(dice) = inside.strip_prefix("words ") {
        Piece::Words(dice.parse()?)
    } else if inside.starts_with(|c: char| c.is_ascii_digit()) {
        Piece::Figures(inside.parse()?)
    } else {
        Piece::Placeholder(inside.into())
    })
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a string or a list of strings")]
enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

/// A text field: one or more templates, of which one is drawn.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "OneOrMany")]
pub struct Prose(Vec<Template>);

impl Prose {
    pub fn templates(&self) -> &[Template] {
        &self.0
    }

    pub fn card(&self) -> u32 {
        self.0[0].card
    }

    pub fn fits(&self, facts: Facts) -> bool {
        self.0.iter().any(|template| facts.all(template.links))
    }
}

impl TryFrom<OneOrMany> for Prose {
    type Error = String;

    fn try_from(source: OneOrMany) -> Result<Self, String> {
        let sources = match source {
            OneOrMany::One(text) => vec![text],
            OneOrMany::Many(texts) if texts.is_empty() => return Err("an empty list of texts".into()),
            OneOrMany::Many(texts) => texts,
        };
        sources.into_iter().map(Template::try_from).collect::<Result<_, _>>().map(Self)
    }
}

/// Choices that are made once for a whole row.
pub type Vars = BTreeMap<String, Prose>;

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a string, or a table with `text` and `needs`")]
enum RawLine {
    Bare(String),
    Full {
        text: String,
        #[serde(default)]
        needs: Vec<String>,
    },
}

/// A row of a text table.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "RawLine")]
pub struct Line {
    pub text: Template,
    pub needs: Needs,
}

impl TryFrom<RawLine> for Line {
    type Error = String;

    fn try_from(raw: RawLine) -> Result<Self, String> {
        let (text, needs) = match raw {
            RawLine::Bare(text) => (text, Vec::new()),
            RawLine::Full { text, needs } => (text, needs),
        };
        Ok(Self { text: text.try_into()?, needs: needs.try_into()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_placeholders_and_links_inside_choices() {
        let template = Template::try_from("a [{metal} owl|[ram|{lair.who}]] {lies/lie} {2d6}".to_owned()).unwrap();
        assert_eq!(template.placeholders(), ["metal", "lair.who"]);
        assert_eq!(template.links, fact!("lair", "lore"));
    }

    #[test]
    fn names_what_is_unbalanced() {
        for (source, fault) in
            [("[a|b", "unclosed `[`"), ("a|b", "stray `|`"), ("{a", "unclosed `{`"), ("a}", "stray `}`")]
        {
            assert!(Template::try_from(source.to_owned()).unwrap_err().starts_with(fault), "{source}");
        }
        assert!(Template::try_from("[".repeat(60)).unwrap_err().contains("nested"));
    }
}
