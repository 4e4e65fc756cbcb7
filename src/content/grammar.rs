//! Reads the text grammar. Every text is checked as the tables are read, and taken to pieces only if it is used.

use crate::dice::Dice;

pub const DEEPEST_NESTING: usize = 50;
/// Stands on each side of an escaped letter until its text has been tidied, so that it is left as it is.
pub const GUARD: char = '\u{fdd0}';

#[derive(Clone, Debug, PartialEq)]
pub enum TextPiece {
    Text(String),
    Choice(Vec<Vec<TextPiece>>),
    Agree {
        one: String,
        many: String,
    },
    Figures(Dice),
    Words(Dice),
    Placeholder(String),
    /// It prints nothing, and marks the text or choice that it starts.
    Joke,
}

pub fn is_joke(pieces: &[TextPiece]) -> bool {
    pieces.first() == Some(&TextPiece::Joke)
}

enum Token<'s> {
    Text(&'s str),
    Escaped(char),
    Open,
    Bar,
    Close,
    Agree(&'s str, &'s str),
    Figures(Dice),
    Words(Dice),
    Placeholder(&'s str),
    Joke,
    /// It is only for the sieve.
    Topic,
}

fn tokens(mut rest: &str) -> impl Iterator<Item = Result<Token<'_>, String>> {
    std::iter::from_fn(move || {
        let (whole, mut chars) = (rest, rest.chars());
        let first = chars.next()?;
        rest = chars.as_str();
        Some(match first {
            '[' => Ok(Token::Open),
            '|' => Ok(Token::Bar),
            ']' => Ok(Token::Close),
            '}' => Err("stray `}`".into()),
            '{' => rest.split_once('}').ok_or_else(|| "unclosed `{`".into()).and_then(|(inside, after)| {
                rest = after;
                in_braces(inside)
            }),
            '\\' if is_escapable(rest) => {
                let letter = chars.next()?;
                rest = chars.as_str();
                Ok(Token::Escaped(letter))
            }
            _ => {
                rest = &rest[rest.bytes().position(is_grammar).unwrap_or(rest.len())..];
                Ok(Token::Text(&whole[..whole.len() - rest.len()]))
            }
        })
    })
}

fn is_grammar(byte: u8) -> bool {
    matches!(byte, b'['..=b']' | b'{'..=b'}')
}

/// A backslash keeps a mark, or the article that follows it, as it is. Before anything else it is itself.
fn is_escapable(rest: &str) -> bool {
    rest.starts_with(|mark: char| mark.is_ascii_punctuation())
        || ["a ", "an ", "A ", "An "].iter().any(|word| rest.starts_with(word))
}

fn in_braces(inside: &str) -> Result<Token<'_>, String> {
    Ok(if inside.starts_with('!') {
        Token::Topic
    } else if inside == "~" {
        Token::Joke
    } else if let Some((one, many)) = inside.split_once('/') {
        Token::Agree(one, many)
    } else if let Some(dice) = inside.strip_prefix("words ") {
        Token::Words(dice.parse()?)
    } else if inside.starts_with(|c: char| c.is_ascii_digit()) {
        Token::Figures(inside.parse()?)
    } else {
        Token::Placeholder(inside)
    })
}

/// Names what is wrong with a text, if anything is. `visit` is given each placeholder.
pub fn check(source: &str, mut visit: impl FnMut(&str)) -> Result<(), String> {
    // Most are plain words, and there are tens of thousands.
    if !source.bytes().fold(false, |any, byte| any | is_grammar(byte)) {
        return Ok(());
    }
    let (mut has_straight, mut depth, mut starts_a_choice) = ([false; DEEPEST_NESTING + 1], 0, false);
    for token in tokens(source).filter(|token| !matches!(token, Ok(Token::Topic))) {
        let token = token?;
        has_straight[depth] |= starts_a_choice && !matches!(token, Token::Joke);
        starts_a_choice = matches!(token, Token::Open | Token::Bar);
        match token {
            Token::Open if depth == DEEPEST_NESTING => return Err(format!("choices nested more than {depth} deep")),
            Token::Open => {
                depth += 1;
                has_straight[depth] = false;
            }
            Token::Bar if depth == 0 => return Err("stray `|`".into()),
            Token::Close if depth == 0 => return Err("stray `]`".into()),
            Token::Close if !has_straight[depth] => return Err("a choice of nothing but jokes".into()),
            Token::Close => depth -= 1,
            Token::Placeholder(name) => visit(name),
            _ => {}
        }
    }
    if depth > 0 { Err("unclosed `[`".into()) } else { Ok(()) }
}

/// Of a text that has passed `check`.
pub fn pieces(source: &str) -> Vec<TextPiece> {
    choices(&mut tokens(source).map_while(Result::ok)).swap_remove(0)
}

/// Up to a `]` or the end.
fn choices<'s>(tokens: &mut impl Iterator<Item = Token<'s>>) -> Vec<Vec<TextPiece>> {
    let (mut all, mut pieces) = (Vec::with_capacity(1), Vec::with_capacity(1));
    while let Some(token) = tokens.next().filter(|token| !matches!(token, Token::Close)) {
        match token {
            Token::Text(letters) => push_text(&mut pieces, letters),
            Token::Escaped(letter) => push_text(&mut pieces, &String::from_iter([GUARD, letter, GUARD])),
            Token::Open => pieces.push(TextPiece::Choice(choices(tokens))),
            Token::Bar => all.push(std::mem::take(&mut pieces)),
            Token::Agree(one, many) => pieces.push(TextPiece::Agree { one: one.into(), many: many.into() }),
            Token::Figures(dice) => pieces.push(TextPiece::Figures(dice)),
            Token::Words(dice) => pieces.push(TextPiece::Words(dice)),
            Token::Placeholder(name) => pieces.push(TextPiece::Placeholder(name.into())),
            Token::Joke => pieces.push(TextPiece::Joke),
            Token::Close | Token::Topic => {}
        }
    }
    all.push(pieces);
    all
}

fn push_text(pieces: &mut Vec<TextPiece>, letters: &str) {
    match pieces.last_mut() {
        Some(TextPiece::Text(text)) => text.push_str(letters),
        _ => pieces.push(TextPiece::Text(letters.to_owned())),
    }
}
