//! An entry names its own creatures in plain words, which must change when they do.

use crate::content::Content;
use crate::content::english::{article, capitalised, in_words};
use crate::generate::bestiary::Species;
use crate::model::{Group, Span, Text, whole_words, with_word};

pub struct Nouns {
    /// Plural and singular.
    old: [String; 2],
    new: Option<[String; 2]>,
    /// Whether the verbs that went with the old go with the new.
    pub agree: bool,
}

impl Nouns {
    pub fn of(old: &Group, new: Option<&Group>, content: &Content) -> Option<Self> {
        let nouns = |group: &Group| Species::by_id(content, &group.creature).map(|it| [it.noun(2), it.noun(1)]);
        let agree = new.is_some_and(|new| (new.hp.len() == 1) == (old.hp.len() == 1));
        Some(Self { old: nouns(old)?, new: new.and_then(nouns), agree })
    }

    pub fn is_in(&self, text: &Text) -> bool {
        let mut words = text.words().to_lowercase();
        // "Giant rat" does not name the rats that have gone.
        let longer = self.new.iter().flatten().filter(|new| !self.old.contains(new));
        longer.for_each(|new| words = with_word(&words, &new.to_lowercase(), ""));
        self.old.iter().any(|noun| whole_words(&words, &noun.to_lowercase()).next().is_some())
    }

    pub fn swapped(&self, words: &str) -> String {
        let mut words = words.to_owned();
        let forms = if self.old[0] == self.old[1] { 1 } else { 2 };
        for (old, new) in self.old.iter().zip(self.new.iter().flatten()).take(forms) {
            let [one, other] = [old, new].map(|noun| format!("{} {noun}", article(noun)));
            let [old_start, new_start, one_start, other_start] = [old, new, &one, &other].map(|it| capitalised(it));
            // By way of marks, since the new name may hold the old.
            let pairs = [(&one, &other), (&one_start, &other_start), (old, new), (&old_start, &new_start)];
            let marks = ["\u{1}", "\u{2}", "\u{3}", "\u{4}"];
            pairs.iter().zip(marks).for_each(|((old, _), mark)| words = with_word(&words, old, mark));
            pairs.iter().zip(marks).for_each(|((_, new), mark)| words = words.replace(mark, new));
        }
        words
    }

    pub fn swap_in(&self, text: &mut Text) {
        if self.is_in(text) {
            text.map_words(|words| self.swapped(words));
        }
    }
}

/// Changes their number where it stands before their bold name, or says what they are "in truth".
pub fn renumber(text: &mut Text, old: &Group, new: &Group) {
    let [old, new] = [old, new].map(|group| in_words(group.hp.len() as u32));
    for place in 0..text.0.len() {
        let is_before_bold = matches!(text.0.get(place + 1), Some(Span::Bold { .. }));
        let Span::Plain(words) = &mut text.0[place] else { continue };
        let lower = words.to_ascii_lowercase();
        let is_theirs =
            |at: &usize| (is_before_bold && lower[at + old.len()..] == *" ") || lower[..*at] == *"in truth ";
        if let Some(at) = whole_words(&lower, &old).find(is_theirs) {
            let new = if words[at..].starts_with(char::is_uppercase) { capitalised(&new) } else { new.clone() };
            return words.replace_range(at..at + old.len(), &new);
        }
    }
}
