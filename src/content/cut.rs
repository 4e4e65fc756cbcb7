//! The tables as one adventure wants them: without its jokes or topics, and with its themes blended.

use serde::Deserialize;
use serde_json::Value;

use super::sieve::{drop_jokes, sift};
use super::topics::{Shunned, TopicRow};
use super::{Content, Theme};

/// The default leaves the tables whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cut {
    pub is_straight: bool,
    pub without: Vec<String>,
    /// Themes that share a level. The first takes on something of the others.
    pub blend: Vec<String>,
}

impl Cut {
    /// Whether the embedded tables will serve as they are.
    pub fn is_ready_made(&self) -> bool {
        self.without.is_empty() && self.blend.len() < 2
    }

    /// `document` holds all the tables.
    pub fn of(&self, mut document: Value) -> Result<Content, String> {
        let topics = document.as_object_mut().and_then(|tables| tables.remove("topic")).unwrap_or_default();
        let topics = Option::<Vec<TopicRow>>::deserialize(topics).map_err(|why| why.to_string())?.unwrap_or_default();
        let documents = std::slice::from_mut(&mut document);
        if self.is_straight {
            sift(documents, &drop_jokes);
        }
        if !self.without.is_empty() {
            let shunned = Shunned::new(&self.without, &topics).ok_or("there are too many words to look for")?;
            sift(documents, &|text| shunned.judge(text));
        }
        let mut content = serde_path_to_error::deserialize::<_, Content>(document).map_err(|why| why.to_string())?;
        (content.topics, content.is_straight) = (topics, self.is_straight);
        Ok(self.blended(content.linked(&[])))
    }

    /// The built-in tables, when no word is left out of them.
    pub fn of_builtin(&self) -> Result<Content, String> {
        Content::embedded(self.is_straight).map(|content| self.blended(content))
    }

    fn blended(&self, mut content: Content) -> Content {
        if let [first, others @ ..] = &self.blend[..] {
            let others = Vec::from_iter(others.iter().filter_map(|id| content.theme(id)).cloned());
            let theme = content.themes.iter_mut().find(|theme| theme.id == *first);
            theme.into_iter().for_each(|theme| others.iter().for_each(|other| theme.take_on(other)));
        }
        content
    }
}

impl Theme {
    /// It keeps its walls, and gains the other's water, air and creatures.
    fn take_on(&mut self, other: &Self) {
        self.water = self.water.max(other.water);
        if self.facts.is_empty() {
            self.facts.clone_from(&other.facts);
        }
        self.kinds.extend(other.kinds.iter().cloned());
        self.habitat.extend(&other.habitat);
        if other.is_of_a_people {
            (self.builders, self.culture) = (other.builders.clone(), other.culture.clone());
            self.is_of_a_people = true;
        }
        self.blended.push(other.id.clone());
    }
}
