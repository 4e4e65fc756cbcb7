//! Stored prose taken apart and put together again, with its bold words and references whole.

use super::{Ref, Span, Text};

/// While a text is one string, this starts or ends its bold words, and each reference is a letter of a private plane.
const BOLD_MARK: char = '\u{fdd0}';
const FIRST_REF: u32 = 0xF_0000;

/// The references of some texts that are being read as strings.
#[derive(Default)]
struct Marks(Vec<Ref>);

impl Marks {
    fn flatten(&mut self, text: &Text) -> String {
        let mut flat = String::new();
        for span in &text.0 {
            match span {
                Span::Plain(words) => flat.push_str(words),
                Span::Bold { bold } => flat.push_str(&format!("{BOLD_MARK}{bold}{BOLD_MARK}")),
                Span::Room { room } => {
                    let place = self.0.iter().position(|known| known == room).unwrap_or(self.0.len());
                    self.0.extend((place == self.0.len()).then_some(*room));
                    flat.extend(char::from_u32(FIRST_REF + place as u32));
                }
            }
        }
        flat
    }

    fn text(&self, flat: &str) -> Text {
        let meant = |letter: char| self.0.get(u32::from(letter).checked_sub(FIRST_REF)? as usize).copied();
        let mut text = Text::default();
        for (i, stretch) in flat.split(BOLD_MARK).enumerate() {
            for run in stretch.split_inclusive(|letter| meant(letter).is_some()) {
                match run.trim_end_matches(|letter| meant(letter).is_some()) {
                    "" => {}
                    words if i % 2 == 1 => text.push(Text::bold(words)),
                    words => text.push(words),
                }
                run.chars().next_back().and_then(meant).into_iter().for_each(|to| text.push(to));
            }
        }
        text
    }
}

/// Where `word` stands in `text`, and is no part of a longer word.
pub fn whole_words<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_whole = move |at: &usize| {
        !text[..*at].ends_with(char::is_alphanumeric) && !text[at + word.len()..].starts_with(char::is_alphanumeric)
    };
    text.match_indices(word).map(|(at, _)| at).filter(move |at| !word.is_empty() && is_whole(at))
}

/// The same text with `new` for each whole `old`.
pub fn with_word(text: &str, old: &str, new: &str) -> String {
    let mut changed = text.to_owned();
    Vec::from_iter(whole_words(text, old))
        .into_iter()
        .rev()
        .for_each(|at| changed.replace_range(at..at + old.len(), new));
    changed
}

impl Text {
    /// A stop within brackets or bold words ends none.
    pub fn sentences(&self) -> Vec<Self> {
        let mut marks = Marks::default();
        let flat = marks.flatten(self);
        let (mut sentences, mut start, mut depth, mut is_bold) = (Vec::new(), 0, 0u32, false);
        for (at, letter) in flat.char_indices() {
            match letter {
                '(' => depth += 1,
                ')' => depth = depth.saturating_sub(1),
                BOLD_MARK => is_bold = !is_bold,
                ' ' if depth == 0
                    && !is_bold
                    && flat[start..at].trim_end_matches(['"', '\'']).ends_with(['.', '!', '?']) =>
                {
                    sentences.push(marks.text(&flat[start..at]));
                    start = at + 1;
                }
                _ => {}
            }
        }
        sentences.extend((start < flat.len()).then(|| marks.text(&flat[start..])));
        sentences
    }

    pub fn of_sentences(sentences: impl IntoIterator<Item = Self>) -> Self {
        let mut text = Self::default();
        for sentence in sentences {
            if !text.is_empty() {
                text.push(" ");
            }
            text.push(sentence);
        }
        text
    }

    /// Returns those that it dropped.
    pub fn drop_sentences(&mut self, is_false: impl Fn(&Self) -> bool) -> Vec<Self> {
        let (dropped, kept): (Vec<Self>, Vec<Self>) = self.sentences().into_iter().partition(is_false);
        if !dropped.is_empty() {
            *self = Self::of_sentences(kept);
        }
        dropped
    }

    /// Drops the sentences that hold a false reference. If that would leave nothing, `instead` stands for each.
    pub fn unsay(&mut self, is_false: impl Fn(Ref) -> bool, instead: impl Fn(Ref) -> Self) {
        let has_one = |text: &Self| text.0.iter().any(|span| matches!(span, Span::Room { room } if is_false(*room)));
        if !has_one(self) {
            return;
        }
        let mut left = self.clone();
        left.drop_sentences(has_one);
        match left.is_empty() || left.bold_phrases().count() < self.bold_phrases().count() {
            true => self.map_refs(|to| if is_false(to) { instead(to) } else { to.into() }),
            false => *self = left,
        }
    }

    pub fn map_refs(&mut self, change: impl Fn(Ref) -> Self) {
        for span in std::mem::take(&mut self.0) {
            self.push(if let Span::Room { room } = span { change(room) } else { Self(vec![span]) });
        }
    }

    pub fn map_words(&mut self, change: impl Fn(&str) -> String) {
        for span in &mut self.0 {
            if let Span::Plain(words) | Span::Bold { bold: words } = span {
                *words = change(words);
            }
        }
    }

    /// False if it does not hold `old`.
    pub fn replace(&mut self, old: &Self, new: &Self) -> bool {
        let mut marks = Marks::default();
        let [flat, old, new] = [&*self, old, new].map(|text| marks.flatten(text));
        let is_there = !old.is_empty() && flat.contains(&old);
        if is_there {
            *self = marks.text(&flat.replacen(&old, &new, 1));
        }
        is_there
    }
}
