//! The texts of the tables. `generate::prose` expands them.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{DEEPEST_NESTING, Facts, Needs, TextPiece, fact, grammar};

/// What one text may come to in bytes, and how many tables and dice it may draw on.
pub const LONGEST_EXPANSION: usize = 64 << 10;
pub const MOST_DRAWS: usize = 2000;
pub const HEAVIEST_LINE: u32 = 1_000_000;

/// The tables whose names start so are made by the reader of Hex Describe's files, and are not drawn on by chance.
/// The first row of each is a text. This one repeats what the table that it names last gave.
pub const SAME_AGAIN: &str = "hex-same.";
/// This one gives the text with a capital.
pub const WITH_CAPITAL: &str = "hex-capital.";
/// This one takes the text for the end of a table's name, and gives that of its other rows which names it.
pub const NAMED_BY: &str = "hex-named.";

/// A message and its hint.
pub fn past_the_limits() -> (String, String) {
    let limits = format!("{} KB, {MOST_DRAWS} draws, or tables {DEEPEST_NESTING} deep", LONGEST_EXPANSION >> 10);
    (format!("a text can grow past the limits of {limits}"), "let its rows draw on fewer tables".to_owned())
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct Template {
    /// A hash of its source, by which an adventure remembers having used it.
    pub card: u32,
    source: Box<str>,
    pieces: OnceLock<Box<[TextPiece]>>,
    /// The room links that it cannot do without.
    pub links: Facts,
}

pub fn card_for(text: &str) -> u32 {
    const FNV_BASIS: u32 = 0x811c_9dc5;
    const FNV_PRIME: u32 = 0x0100_0193;
    text.bytes().fold(FNV_BASIS, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(FNV_PRIME))
}

impl Template {
    /// Words that hold no grammar.
    pub fn plain(text: String) -> Self {
        let (card, pieces): (_, Box<[TextPiece]>) = (card_for(&text), Box::new([TextPiece::Text(text)]));
        Self { card, source: Box::default(), pieces: pieces.into(), links: Facts::NONE }
    }

    pub fn pieces(&self) -> &[TextPiece] {
        self.pieces.get_or_init(|| grammar::pieces(&self.source).into())
    }

    pub fn placeholders(&self) -> Vec<&str> {
        let mut found = Vec::new();
        each_placeholder(self.pieces(), &mut |name| found.push(name));
        found
    }

    pub fn names(&self, placeholder: &str) -> bool {
        let mut is_named = false;
        each_placeholder(self.pieces(), &mut |name| is_named |= name == placeholder);
        is_named
    }
}

fn each_placeholder<'a>(pieces: &'a [TextPiece], visit: &mut impl FnMut(&'a str)) {
    for piece in pieces {
        match piece {
            TextPiece::Placeholder(name) => visit(name),
            TextPiece::Choice(choices) => choices.iter().for_each(|choice| each_placeholder(choice, visit)),
            _ => {}
        }
    }
}

impl TryFrom<String> for Template {
    type Error = String;

    fn try_from(source: String) -> Result<Self, String> {
        let mut links = Facts::NONE;
        grammar::check(&source, |name| links |= link_fact(name)).map_err(|why| format!("{why} in \"{source}\""))?;
        Ok(Self { card: card_for(&source), source: source.into(), pieces: OnceLock::new(), links })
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
    let stem = placeholder.strip_suffix(".who").or(placeholder.strip_suffix(".room")).unwrap_or(placeholder);
    Facts::of_link(stem)
}

#[cfg_attr(test, derive(schemars::JsonSchema), schemars(untagged))]
enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

/// An untagged enum would copy each of the tables' texts once more, on every start.
impl<'de> Deserialize<'de> for OneOrMany {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        struct Texts;
        impl<'de> Visitor<'de> for Texts {
            type Value = OneOrMany;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("a string or a list of strings")
            }

            fn visit_str<E>(self, text: &str) -> Result<OneOrMany, E> {
                Ok(OneOrMany::One(text.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, texts: A) -> Result<OneOrMany, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(texts)).map(OneOrMany::Many)
            }
        }
        source.deserialize_any(Texts)
    }
}

/// A text field: one or more templates, of which one is drawn.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "OneOrMany"))]
#[serde(try_from = "OneOrMany")]
pub struct Prose {
    templates: Vec<Template>,
    /// Whether one of them needs no links, and the first one's card. Every row is asked these for every room.
    fits_anywhere: bool,
    card: u32,
}

impl Prose {
    pub fn templates(&self) -> &[Template] {
        &self.templates
    }

    pub fn card(&self) -> u32 {
        self.card
    }

    /// The bold words of its first text, less any that are chosen when it is said.
    pub fn bold_words(&self) -> String {
        let mut is_bold = false;
        let texts = self.templates[0]
            .pieces()
            .iter()
            .filter_map(|it| if let TextPiece::Text(it) = it { Some(it) } else { None });
        let stretches = texts.flat_map(|text| text.split(super::english::BOLD).enumerate());
        stretches
            .filter_map(|(i, words)| {
                is_bold ^= i > 0;
                is_bold.then_some(words)
            })
            .collect()
    }

    #[inline]
    pub fn fits(&self, facts: Facts) -> bool {
        self.fits_anywhere || self.templates.iter().any(|template| facts.all(template.links))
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
        let templates: Vec<Template> = sources.into_iter().map(Template::try_from).collect::<Result<_, _>>()?;
        let fits_anywhere = templates.iter().any(|template| template.links == Facts::NONE);
        Ok(Self { fits_anywhere, card: templates[0].card, templates })
    }
}

/// Choices that are made once for a whole row.
pub type Vars = BTreeMap<String, Prose>;

pub static NO_VARS: Vars = Vars::new();

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "a string, or a table with `text`, `needs` and `weight`")]
enum RawLine {
    Bare(String),
    Full(FullLine),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FullLine {
    text: String,
    #[serde(default)]
    needs: Vec<String>,
    /// It comes up as often as this many rows; 1 if omitted.
    weight: Option<u32>,
}

/// A row of a text table.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "RawLine"))]
#[serde(try_from = "RawLine")]
pub struct Line {
    pub text: Template,
    pub needs: Needs,
    pub weight: u32,
}

impl TryFrom<RawLine> for Line {
    type Error = String;

    fn try_from(raw: RawLine) -> Result<Self, String> {
        let FullLine { text, needs, weight } = match raw {
            RawLine::Bare(text) => FullLine { text, needs: Vec::new(), weight: None },
            RawLine::Full(line) => line,
        };
        Ok(Self { text: text.try_into()?, needs: needs.try_into()?, weight: weight.unwrap_or(1) })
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
