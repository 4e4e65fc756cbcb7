//! Stored prose: spans of text and ids. Room numbers are looked up when the book is composed.

use serde::{Deserialize, Serialize};

use super::{AreaId, FactionId, KeyId, MarkId, StairId};
use crate::content::english::capitalised;
use crate::geometry::Hex;

/// A place. Only `Area` names a room directly, and only from its own level; the rest are slots that a reroll fills again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ref {
    Area(AreaId),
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Span {
    Plain(String),
    Bold { bold: String },
    Room { room: Ref },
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

    pub fn push(&mut self, more: impl Into<Self>) {
        for span in more.into().0 {
            match (self.0.last_mut(), span) {
                (Some(Span::Plain(last)), Span::Plain(next)) => last.push_str(&next),
                (_, span) => self.0.push(span),
            }
        }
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
        if let Some(Span::Plain(words) | Span::Bold { bold: words }) = self.0.first_mut() {
            *words = capitalised(words);
        }
        self
    }

    pub fn bold_phrases(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|span| if let Span::Bold { bold } = span { Some(bold.as_str()) } else { None })
    }

    pub fn refs(&self) -> impl Iterator<Item = Ref> {
        self.0.iter().filter_map(|span| if let Span::Room { room } = span { Some(*room) } else { None })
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
