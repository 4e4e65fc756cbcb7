//! Mends the joins in a text that has been put together from pieces.

use crate::content::english::{BOLD, article, capitalise_at};

/// What a byte may mean beside a space. Bytes are looked up, since a branch at each word would take most of the time.
static ROLES: [u8; 256] = {
    let roles: [(&[u8], u8); 4] = [
        // The last four start the spaces that are not ASCII.
        (b"\t\n\x0b\x0c\r\xc2\xe1\xe2\xe3", ODD_SPACE | CLOSES_UP),
        (b".!?\"", ENDS_SENTENCE),
        (b",.;:) ", CLOSES_UP),
        (b"*(\"aA", STARTS_ARTICLE),
    ];
    let (mut table, mut i) = ([0; 256], 0);
    while i < roles.len() {
        let (mut bytes, role) = roles[i];
        while let [byte, rest @ ..] = bytes {
            table[*byte as usize] |= role;
            bytes = rest;
        }
        i += 1;
    }
    table
};
const ODD_SPACE: u8 = 1;
const ENDS_SENTENCE: u8 = 2;
const CLOSES_UP: u8 = 4;
const STARTS_ARTICLE: u8 = 8;

/// Corrects articles and spacing, and gives a capital to each sentence but the first.
pub fn tidy(text: &str) -> String {
    tidy_parts(phrases(text), text.len())
}

fn tidy_parts<'a>(words: impl Iterator<Item = &'a str>, length: usize) -> String {
    let (mut words, mut tidied) = (words.enumerate().peekable(), String::with_capacity(length + 2));
    let mut sentence_starts = false;
    while let Some((i, word)) = words.next() {
        if i > 0 && !word.starts_with([',', '.', ';', ':', ')']) {
            tidied.push(' ');
        }
        let bare = word.trim_start_matches(['*', '(', '"']);
        // A capital A inside a sentence is the letter.
        let is_article = matches!(bare, "a" | "an" | "An") || (bare == "A" && (i == 0 || sentence_starts));
        let corrected = words.peek().filter(|_| is_article).map_or(bare, |(_, next)| article(next));
        tidied.push_str(&word[..word.len() - bare.len()]);
        let start = tidied.len();
        tidied.push_str(corrected);
        if sentence_starts || (is_article && bare.starts_with('A')) {
            capitalise_at(&mut tidied, start);
        }
        sentence_starts = word.ends_with(['.', '!', '?']) && !word.ends_with("..") || word.ends_with(".\"");
    }
    tidied
}

/// Its words, but with those that need no mending still joined to the word before.
fn phrases(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text.trim_end();
    std::iter::from_fn(move || {
        rest = Some(rest.trim_start()).filter(|rest| !rest.is_empty())?;
        let end = first_doubt(rest.as_bytes()).and_then(|from| Some(from + rest[from..].find(char::is_whitespace)?));
        let phrase;
        (phrase, rest) = rest.split_at(end.unwrap_or(rest.len()));
        Some(phrase)
    })
}

/// No space before this place needs a look.
fn first_doubt(text: &[u8]) -> Option<usize> {
    if may_be_article(text) {
        return Some(0);
    }
    let doubt = |(i, three): (usize, &[u8])| {
        let [before, own, after] = [0, 1, 2].map(|i| ROLES[usize::from(three[i])]);
        let beside = before & ENDS_SENTENCE | after & (CLOSES_UP | STARTS_ARTICLE);
        match own & ODD_SPACE | (beside * u8::from(three[1] == b' ')) {
            0 => None,
            STARTS_ARTICLE if !may_be_article(&text[i + 2..]) => None,
            _ => Some(i + 1),
        }
    };
    text.windows(3).enumerate().find_map(doubt)
}

fn may_be_article(word: &[u8]) -> bool {
    match &word[word.iter().take_while(|mark| b"*(\"".contains(mark)).count()..] {
        [b'a' | b'A', b'n', rest @ ..] | [b'a' | b'A', rest @ ..] => !rest.first().is_some_and(u8::is_ascii_graphic),
        _ => false,
    }
}

/// As `split(BOLD)`, which takes longer to set up than most texts take to read.
pub fn between_bold_marks(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let mark = text.as_bytes().windows(BOLD.len()).position(|pair| pair == BOLD.as_bytes());
        rest = mark.map(|at| &text[at + BOLD.len()..]);
        Some(&text[..mark.unwrap_or(text.len())])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn articles_follow_the_sound_of_the_next_word() {
        assert_eq!(tidy("a orc, an goblin and a **iron owl**"), "an orc, a goblin and an **iron owl**");
        assert_eq!(
            tidy("A hour, an unicorn, a unlit lamp, a 80 ft drop"),
            "An hour, a unicorn, an unlit lamp, an 80 ft drop"
        );
        assert_eq!(tidy("the letter A in red"), "the letter A in red");
    }

    #[test]
    fn sentences_get_capitals_and_empty_choices_leave_no_gap() {
        assert_eq!(tidy("it is  dry . **a owl** waits. they hide."), "it is dry. **An owl** waits. They hide.");
    }

    #[test]
    fn a_text_is_tidied_by_phrases_as_it_would_be_word_by_word() {
        let bits = "a|A|an|An|and|owl|one|rat|é|’|£|.|..|,|\"|(|)|**|?| | | | | | | |\n|\u{a0}|\u{2003}".split('|');
        let (bits, rng) = (Vec::from_iter(bits), &mut crate::seed::Stream::from_number(1));
        for length in (0..20_000).map(|i| i % 20) {
            let text = String::from_iter((0..length).map(|_| *rng.pick(&bits)));
            assert_eq!(tidy(&text), tidy_parts(text.split_whitespace(), 0), "{text:?}");
            assert!(between_bold_marks(&text).eq(text.split(BOLD)));
        }
    }
}
