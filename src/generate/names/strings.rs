//! Visits every string that an adventure stores, by way of its JSON, so that no field has to be listed here.

use std::borrow::Cow;
use std::fmt::Write;

use crate::error::Error;
use crate::model::Adventure;

/// The stored fields that hold ids, what the user gave, or the generator's own records, and never prose.
#[rustfmt::skip]
const NOT_PROSE: [&str; 23] = [
    "id", "kind", "creature", "prop", "theme", "themes", "culture", "spells", "seed", "generator", "settings", "rerolls",
    "locked", "packs", "hand", "names", "subject", "props", "works", "duty", "row", "threads", "edits",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathStep<'a> {
    Field(&'a str),
    Item(usize),
}

pub fn point(path: &[PathStep], pointer: &mut String) {
    pointer.clear();
    for step in path {
        _ = match step {
            PathStep::Field(name) => write!(pointer, "/{name}"),
            PathStep::Item(place) => write!(pointer, "/{place}"),
        };
    }
}

fn is_prose(path: &[PathStep]) -> bool {
    match path {
        // Only a creature's own words can speak of the story.
        [PathStep::Field("copies"), ..] => path.last() == Some(&PathStep::Field("special")),
        _ => !path.iter().any(|step| matches!(step, PathStep::Field(name) if NOT_PROSE.contains(name))),
    }
}

/// `change` is given each string of prose in its order, and returns any that is to take its place.
pub fn rewritten(
    adventure: &Adventure,
    change: &mut dyn FnMut(&[PathStep], &str) -> Option<String>,
) -> Result<Adventure, Error> {
    let unsafe_to_change = |_| Error::usage("that word is not only a name here", "give a longer form of the name");
    let json = String::from_utf8(serde_json::to_vec(adventure).map_err(unsafe_to_change)?).unwrap_or_default();
    let (bytes, mut path) = (json.as_bytes(), Vec::new());
    let (mut result, mut copied, mut at) = (String::with_capacity(json.len()), 0, 0);
    while let Some(&byte) = bytes.get(at) {
        match (byte, path.last_mut()) {
            (b'{', _) => path.push(PathStep::Field("")),
            (b'[', _) => path.push(PathStep::Item(0)),
            (b'}' | b']', _) => _ = path.pop(),
            (b',', Some(PathStep::Item(place))) => *place += 1,
            (b'"', last) => {
                let start = at;
                at = closing_quote(bytes, start);
                let (quoted, within) = (&json[start..=at], &json[start + 1..at]);
                if let Some(last) = last.filter(|_| bytes.get(at + 1) == Some(&b':')) {
                    *last = PathStep::Field(within);
                } else if is_prose(&path) {
                    let text = match within.contains('\\') {
                        true => Cow::Owned(serde_json::from_slice(quoted.as_bytes()).map_err(unsafe_to_change)?),
                        false => Cow::Borrowed(within),
                    };
                    if let Some(new) = change(&path, &text) {
                        result.extend([&json[copied..start], &serde_json::to_string(&new).map_err(unsafe_to_change)?]);
                        copied = at + 1;
                    }
                }
            }
            _ => {}
        }
        at += 1;
    }
    result.push_str(&json[copied..]);
    let read: Adventure = serde_json::from_slice(result.as_bytes()).map_err(unsafe_to_change)?;
    Ok(Adventure { notes: adventure.notes.clone(), packs: adventure.packs.clone(), ..read })
}

fn closing_quote(json: &[u8], opening: usize) -> usize {
    let mut at = opening + 1;
    while json[at] != b'"' {
        at += if json[at] == b'\\' { 2 } else { 1 };
    }
    at
}
