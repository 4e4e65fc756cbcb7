//! What a DM does not want in her game, and how to tell that a text has it.

use regex::Regex;
use serde::Deserialize;

use super::sieve::{JOKE, Verdict};

/// A subject that covers its kin.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TopicRow {
    pub id: String,
    /// What else a DM may call it.
    #[serde(default)]
    pub names: Vec<String>,
    /// Words and phrases, which cover their plurals. A `*` stands for any letters.
    pub words: Vec<String>,
}

pub struct Shunned(Regex);

impl Shunned {
    /// Each wish is a topic's name or any other words, in lower case. None if they are too many to look for.
    pub fn new(wishes: &[String], topics: &[TopicRow]) -> Option<Self> {
        let mut patterns = Vec::new();
        for wish in wishes {
            let forms = forms_of(wish);
            let is_named = |topic: &&TopicRow| {
                topic.names.iter().chain([&topic.id]).any(|name| forms_of(name).iter().any(|it| forms.contains(it)))
            };
            for topic in topics.iter().filter(is_named) {
                patterns.push(regex::escape(&format!("{{!{}}}", topic.id)));
                patterns.extend(topic.words.iter().map(|word| pattern_for(word)));
            }
            patterns.extend(forms.iter().map(|form| pattern_for(form)));
        }
        Regex::new(&format!("(?i){}", patterns.join("|"))).ok().map(Self)
    }

    /// The first place in finished text where it is spoken of.
    pub fn find<'t>(&self, text: &'t str) -> Option<regex::Match<'t>> {
        self.0.find(text)
    }

    /// A text of the tables loses the choices that speak of it, and goes if that is not enough.
    pub fn judge(&self, source: &str) -> Verdict {
        if !self.0.is_match(source) {
            return Verdict::Keep;
        }
        self.cleared(source).map_or(Verdict::Drop, Verdict::Reword)
    }

    fn cleared(&self, source: &str) -> Option<String> {
        let (mut kept, mut said) = (String::new(), String::new());
        let (mut depth, mut start, mut choices) = (0, 0, Vec::new());
        let mut letters = source.char_indices();
        while let Some((at, letter)) = letters.next() {
            match (letter, depth) {
                ('\\', _) => _ = letters.next(),
                ('[', 0) => {
                    kept.push_str(&source[start..at]);
                    said.extend([&source[start..at], "/"]);
                    (depth, start) = (1, at + 1);
                }
                ('[', _) => depth += 1,
                ('|' | ']', 1) => {
                    choices.extend(self.cleared(&source[start..at]));
                    start = at + 1;
                    if letter == ']' {
                        choices.iter().find(|choice| !choice.starts_with(JOKE))?;
                        kept.extend(["[", &std::mem::take(&mut choices).join("|"), "]"]);
                        depth = 0;
                    }
                }
                (']', 2..) => depth -= 1,
                _ => {}
            }
        }
        said.push_str(&source[start..]);
        (!self.0.is_match(&without_placeholders(&said))).then(|| kept + &source[start..])
    }
}

/// A placeholder's name is not printed, except for a save's. Words that agree, and a topic's mark, stay too.
fn without_placeholders(source: &str) -> String {
    let unnamed = |part| match str::split_once(part, '}') {
        Some((name, rest)) if !name.contains(['/', '!']) && !name.starts_with("save.") => format!("{{}}{rest}"),
        _ => format!("{{{part}"),
    };
    let mut parts = source.split('{');
    parts.next().map(str::to_owned).into_iter().chain(parts.map(unnamed)).collect()
}

/// The endings of plurals, each with its singular's.
#[rustfmt::skip]
const ENDINGS: [(&str, &str); 9] = [
    ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("ches", "ch"), ("shes", "sh"), ("xes", "x"), ("sses", "ss"), ("men", "man"),
    ("s", ""),
];

/// The words as they were typed, and whatever their singular or plural may be.
fn forms_of(words: &str) -> Vec<String> {
    let swapped = |from: &str, to: &str| Some(format!("{}{to}", words.strip_suffix(from)?));
    let singulars = ENDINGS.iter().filter(|_| !words.ends_with("ss")).filter_map(|(many, one)| swapped(many, one));
    let singulars = singulars.filter(|it| it.chars().count() > 2);
    let plurals = ENDINGS.iter().filter_map(|(many, one)| swapped(one, many));
    [words.to_owned()].into_iter().chain(singulars).chain(plurals).collect()
}

fn pattern_for(words: &str) -> String {
    let parts = Vec::from_iter(words.split([' ', '-']).map(|part| regex::escape(part).replace(r"\*", "[a-z]*")));
    // The bounds of ASCII words are many times quicker to find, and the tables are in English.
    format!(r"(?-u:\b{{start-half}}){}(?:e?s)?(?-u:\b{{end-half}})", parts.join("[ -]"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn left_of(source: &str, wish: &str) -> Option<String> {
        let words = ["spider*", "*web", "black widow"].map(String::from).into();
        let topics = [TopicRow { id: "spiders".into(), names: vec!["arachnids".into()], words }];
        match Shunned::new(&[wish.to_owned()], &topics).unwrap().judge(source) {
            Verdict::Keep => Some(source.to_owned()),
            Verdict::Reword(words) => Some(words),
            Verdict::Drop => None,
        }
    }

    #[test]
    fn a_topic_covers_its_kin_by_any_of_its_names() {
        for wish in ["spiders", "spider", "arachnid"] {
            for source in ["Cobwebs hang.", "a black-widow", "the Spider's Den", "It has eight legs.{!spiders}"] {
                assert_eq!(left_of(source, wish), None, "{wish}: {source}");
            }
            assert_eq!(left_of("a widow with webbed feet", wish).unwrap(), "a widow with webbed feet");
        }
    }

    #[test]
    fn any_other_word_is_matched_whole_in_either_number() {
        for (wish, source) in
            [("rats", "a rat"), ("wolf", "Wolves howl"), ("witches", "the witch's"), ("bone", "bones")]
        {
            assert_eq!(left_of(source, wish), None, "{wish}");
        }
        assert_eq!(left_of("a crate of rations", "rats").unwrap(), "a crate of rations");
        assert_eq!(left_of("a {stone} owl", "stone").unwrap(), "a {stone} owl");
        assert_eq!(left_of("it {lies/lie}", "lies"), None);
    }

    #[test]
    fn a_text_loses_only_the_choices_that_must_go() {
        assert_eq!(left_of("a [ram|[web|net]|spider] here", "spiders").unwrap(), "a [ram|[net]] here");
        assert_eq!(left_of("a [web|spider]", "spiders"), None);
        assert_eq!(left_of("a [web|{~}hat]", "spiders"), None);
        assert_eq!(left_of(r"\[a\] [web|]", "spiders").unwrap(), r"\[a\] []");
    }
}
