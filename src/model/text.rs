//! Stored prose: spans of text and ids. Room numbers are looked up when the book is composed.

use serde::de::{self, value::MapAccessDeserializer};
use serde::{Deserialize, Serialize};

use super::{AreaId, FactionId, KeyId, MarkId, StairId};
use crate::content::english::capitalise_at;
use crate::geometry::Hex;

/// A place. Only `Area` and `Cited` name a room directly, and only from its own level; the rest are slots that a
/// reroll fills again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ref {
    Area(AreaId),
    /// A room that is named for what is in it, so that the text must be mended if the room is restocked.
    Cited(AreaId, Cite),
    Key(KeyId),
    Lock(KeyId),
    /// Where a stair meets a level.
    Stair(StairId, u32),
    Weakness,
    Lair,
    Mark(MarkId),
    /// Where a faction's leader is.
    Seat(FactionId),
    /// One of the home town's keepers, counted from 0. It prints as their name and place.
    Local(u32),
    Hex(Hex),
    /// The keyed site or settlement in a hex. It prints as its name and the hex's number.
    Site(Hex),
    /// The settlement in a hex. It prints as its name.
    Town(Hex),
    /// A numbered place in the settlement of a hex. Only that town's own text names it.
    Place(Hex, u32),
}

impl Ref {
    /// The place alone, whatever it is cited for.
    pub fn place(self) -> Self {
        if let Self::Cited(area, _) = self { Self::Area(area) } else { self }
    }
}

/// What a text takes a room to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cite {
    Creatures,
    /// Its creatures, which it prints as, such as "the ghouls", and the same at the start of a sentence.
    Name,
    OpeningName,
    Trap,
    /// The creatures whose traces are seen.
    Trace,
    /// Its part of the same device.
    Role,
    Hoard,
    /// The description of the same creatures.
    Look,
    /// More of the same creatures, who come to a fight.
    Allies,
    /// The rest of a wandering group.
    Home,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Span {
    Plain(String),
    Bold { bold: String },
    Room { room: Ref },
}

// Most of an adventure is spans, and a derived reader would copy each one before trying its forms in turn.
impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename_all = "lowercase")]
        enum Marked {
            Bold(String),
            Room(Ref),
        }
        struct Reader;
        impl<'de> de::Visitor<'de> for Reader {
            type Value = Span;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("words, bold words or a room")
            }

            fn visit_str<E>(self, words: &str) -> Result<Span, E> {
                Ok(Span::Plain(words.to_owned()))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Span, A::Error> {
                Ok(match Marked::deserialize(MapAccessDeserializer::new(map))? {
                    Marked::Bold(bold) => Span::Bold { bold },
                    Marked::Room(room) => Span::Room { room },
                })
            }
        }
        deserializer.deserialize_any(Reader)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Text(pub Vec<Span>);

/// Joins strings, references and other texts.
macro_rules! text {
    ($($part:expr),* $(,)?) => {{
        let mut text = $crate::model::Text::default();
        $(text.push($part);)*
        text
    }};
}
pub(crate) use text;

impl Text {
    pub fn bold(words: impl Into<String>) -> Self {
        Self(vec![Span::Bold { bold: words.into() }])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, more: impl Phrase) {
        more.add_to(self);
    }

    /// Adds a sentence, with its space and capital.
    pub fn push_sentence(&mut self, more: impl Into<Self>) {
        let more = more.into();
        if !self.is_empty() && !more.is_empty() {
            self.push(" ");
        }
        self.push(more.capitalised());
    }

    pub fn capitalised(mut self) -> Self {
        match self.0.first_mut() {
            Some(Span::Plain(words) | Span::Bold { bold: words }) => capitalise_at(words, 0),
            Some(Span::Room { room: Ref::Cited(_, cite @ Cite::Name) }) => *cite = Cite::OpeningName,
            _ => {}
        }
        self
    }

    /// The same words, with none in bold.
    pub fn unbolded(self) -> Self {
        let mut plain = Self::default();
        for span in self.0 {
            plain.push(if let Span::Bold { bold } = span { bold.into() } else { Self(vec![span]) });
        }
        plain
    }

    /// Its first sentence, and the rest.
    pub fn first_sentence(mut self) -> (Self, Self) {
        for i in 0..self.0.len() {
            let Span::Plain(words) = &mut self.0[i] else { continue };
            let Some(end) = words.find(". ") else { continue };
            let mut rest = Self::from(words[end + 2..].to_owned());
            words.truncate(end + 1);
            rest.0.extend(self.0.split_off(i + 1));
            return (self, rest);
        }
        (self, Self::default())
    }

    pub fn bold_phrases(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|span| if let Span::Bold { bold } = span { Some(bold.as_str()) } else { None })
    }

    pub fn refs(&self) -> impl Iterator<Item = Ref> {
        self.0.iter().filter_map(|span| if let Span::Room { room } = span { Some(room.place()) } else { None })
    }

    pub fn cites(&self) -> impl Iterator<Item = (AreaId, Cite)> {
        self.0.iter().filter_map(|span| match span {
            Span::Room { room: Ref::Cited(area, cite) } => Some((*area, *cite)),
            _ => None,
        })
    }

    /// Puts other text in the place of a reference and of the words that frame it.
    pub fn splice(&mut self, [before, after]: [&str; 2], to: Ref, with: Self) {
        let Some(at) = self.0.iter().position(|span| *span == Span::Room { room: to }) else { return };
        let mut rest = self.0.split_off(at + 1);
        self.0.pop();
        if let Some(Span::Plain(words)) = self.0.last_mut() {
            words.truncate(words.strip_suffix(before).map_or(words.len(), str::len));
        }
        if let Some(Span::Plain(words)) = rest.first_mut() {
            *words = words.strip_prefix(after).unwrap_or(words).to_owned();
        }
        self.push(with);
        self.push(Self(rest));
        self.0.retain(|span| *span != Span::Plain(String::new()));
    }

    /// The words alone, for text that has no references.
    pub fn words(&self) -> String {
        let words = self.0.iter().map(|span| match span {
            Span::Plain(words) | Span::Bold { bold: words } => words.as_str(),
            Span::Room { .. } => "",
        });
        words.collect()
    }
}

/// What a text can be continued with.
pub trait Phrase: Into<Text> {
    fn add_to(self, text: &mut Text) {
        let more = self.into();
        if text.is_empty() && more.0.len() == 1 {
            return *text = more;
        }
        for span in more.0 {
            match (text.0.last_mut(), span) {
                (Some(Span::Plain(last)), Span::Plain(next)) => last.push_str(&next),
                (_, span) => text.0.push(span),
            }
        }
    }
}

impl Phrase for Text {}
impl Phrase for String {}
impl Phrase for Ref {}
impl Phrase for AreaId {}

impl Phrase for &str {
    fn add_to(self, text: &mut Text) {
        match text.0.last_mut() {
            Some(Span::Plain(last)) => last.push_str(self),
            _ => self.to_owned().add_to(text),
        }
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        Self(if words.is_empty() { Vec::new() } else { vec![Span::Plain(words)] })
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<Ref> for Text {
    fn from(room: Ref) -> Self {
        Self(vec![Span::Room { room }])
    }
}

impl From<AreaId> for Text {
    fn from(area: AreaId) -> Self {
        Ref::Area(area).into()
    }
}
