//! The plain lists of Perchance and Hex Describe: several to a file, drawing on each other by names in brackets.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::super::fault::{Fault, Notes};
use super::super::naming::slug;
use super::super::pattern;
use super::super::sheet::{Record, RollRange, UNTRIMMED, Worksheet, builtin_text};
use super::links::{anchor, replace_each};
use crate::content::validate::is_reserved;
use crate::content::{NAMED_BY, SAME_AGAIN, WITH_CAPITAL};
use crate::dice::Dice;

const PERCHANCE: &str = "Perchance";
const HEX_DESCRIBE: &str = "Hex Describe";
/// Perchance's list of finished results.
const OUTPUT: &str = "output";

/// Brackets or braces, brackets that end in others, and any bracket that is left over.
static CONSTRUCT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\[([^\[\]]*)\]|\{([^{}]*)\}|\[([^\[\]|]+ )(\[[^\[\]]*\])\]|\[.*\]|[\[\]{}]"));

/// Each entry's line, weight and words.
type Entries = Vec<(u32, String, String)>;

struct Lists<'f> {
    tool: &'static str,
    file: &'f str,
    lists: Vec<(String, u32, Entries)>,
    faults: Vec<Fault>,
}

/// None if the text is of neither kind.
pub fn read(text: &str, file: &str, notes: &mut Notes) -> Option<Result<Vec<Worksheet>, Fault>> {
    hex_describe(text, file).or_else(|| perchance(text, file, notes)).map(Lists::into_sheets)
}

/// `;name`, and then `weight,words`. It takes any other line for a remark.
fn hex_describe<'f>(text: &str, file: &'f str) -> Option<Lists<'f>> {
    let mut read = Lists { tool: HEX_DESCRIBE, file, lists: Vec::new(), faults: Vec::new() };
    let mut open = None;
    for (line, typed) in (1..).zip(text.lines().map(str::trim)) {
        let entry = typed.split_once(',').filter(|(weight, _)| weight.parse::<u32>().is_ok());
        if let Some(name) = typed.strip_prefix(';').map(str::trim) {
            open = read.lists.iter().position(|list| list.0 == name).or(Some(read.lists.len()));
            if open == Some(read.lists.len()) {
                read.lists.push((name.to_owned(), line, Vec::new()));
            }
        } else if let Some((weight, words)) = entry {
            read.lists[open?].2.push((line, weight.to_owned(), words.to_owned()));
        }
    }
    read.lists.iter().any(|list| !list.2.is_empty()).then_some(read)
}

/// A name, and then indented entries, each with any `^weight`.
fn perchance<'f>(text: &str, file: &'f str, notes: &mut Notes) -> Option<Lists<'f>> {
    let mut read = Lists { tool: PERCHANCE, file, lists: Vec::new(), faults: Vec::new() };
    let (mut indent, mut is_plainly_so, mut nested) = (None, false, Vec::new());
    for (line, typed) in (1..).zip(text.lines()) {
        let typed = if typed.trim_start().starts_with("//") { "" } else { typed.split(" //").next().unwrap_or(typed) };
        let (words, depth) = (typed.trim(), typed.len() - typed.trim_start().len());
        if words.is_empty() {
            continue;
        } else if depth == 0 {
            let (name, only) = words.split_once('=').map_or((words, None), |(name, only)| (name.trim(), Some(only)));
            let name = name.trim_start_matches('$');
            if !name.starts_with(char::is_alphabetic) || !name.chars().all(|it| it.is_alphanumeric() || it == '_') {
                return None;
            }
            read.lists.push((name.to_owned(), line, Vec::from_iter(only.map(|only| weighted(line, only)))));
            indent = None;
        } else if *indent.get_or_insert(depth) != depth {
            nested.push((read.lists.last()?.0.clone(), line));
        } else {
            read.lists.last_mut()?.2.push(weighted(line, words));
        }
        is_plainly_so |= words == OUTPUT || words.contains(['^', '[']);
    }
    let are_filled = read.lists.iter().all(|list| !list.2.is_empty());
    if !are_filled || !is_plainly_so && read.lists.len() < 2 {
        return None;
    }
    read.keep_what_output_needs(notes);
    nested.retain(|(name, _)| read.lists.iter().any(|list| list.0 == *name));
    let (message, hint) = ("Perchance's lists within lists are not supported", "make it a list of its own");
    read.faults.extend(nested.into_iter().map(|(_, line)| Fault::new(line, message, hint)));
    Some(read)
}

fn weighted(line: u32, entry: &str) -> (u32, String, String) {
    let split = entry.rsplit_once('^').filter(|(_, weight)| !weight.contains('}'));
    let (words, weight) = split.unwrap_or((entry, "1"));
    (line, weight.trim().to_owned(), words.trim().to_owned())
}

impl Lists<'_> {
    /// The rest are the settings of its web page.
    fn keep_what_output_needs(&mut self, notes: &mut Notes) {
        let mut needed = Vec::from_iter(self.lists.extract_if(.., |list| list.0 == OUTPUT));
        if needed.is_empty() {
            return;
        }
        let mut done = 0;
        while let Some((.., entries)) = needed.get(done).cloned() {
            let is_named = |name: &str| entries.iter().any(|entry| entry.2.contains(&format!("[{name}]")));
            needed.extend(self.lists.extract_if(.., |list| is_named(&list.0)));
            done += 1;
        }
        let idle = std::mem::replace(&mut self.lists, needed);
        let names = Vec::from_iter(idle.iter().map(|list| list.0.as_str())).join(", ");
        notes.extend(
            idle.first()
                .map(|list| (list.1, format!("`output` does not draw on these, so they are left out: {names}"))),
        );
    }

    fn into_sheets(mut self) -> Result<Vec<Worksheet>, Fault> {
        let (mut done, mut drawn_on) = (Vec::new(), Vec::new());
        // A choice within an entry becomes a further list.
        while done.len() < self.lists.len() {
            let (name, line, entries) = self.lists[done.len()].clone();
            let mut records = Vec::from_iter(Record::new(line, ["weight", "text"]));
            for (line, weight, words) in entries {
                let ours = replace_each(&CONSTRUCT, &words, &mut |found| self.ours(found, line, &mut drawn_on));
                match ours {
                    Ok(words) if words.is_empty() || words.starts_with(' ') => {
                        records.extend(Record::new(line, [weight, format!("{UNTRIMMED}{words}")]));
                    }
                    Ok(words) => records.extend(Record::new(line, [weight, words])),
                    Err(construct) => {
                        let message =
                            format!("{}'s `{construct}` is not a list in this file, or not supported", self.tool);
                        let hint = "add the list that it names, or write the words that it stands for";
                        self.faults.push(Fault::new(line, message, hint));
                    }
                }
            }
            done.push((name, records));
        }
        Fault::all(self.faults)?;
        let sheet = |(name, records): (String, Vec<Record>)| {
            // A list that serves another must not be mixed with ours of the same name.
            let is_taken = is_reserved(&slug(&name)) || drawn_on.contains(&name) && builtin_text(&name).is_some();
            let own = match () {
                () if name == OUTPUT => String::new(),
                () if is_taken => format!("{} {name}", self.file),
                () => name.clone(),
            };
            Worksheet {
                name: own,
                is_headed: true,
                records,
                anchors: vec![anchor(self.file, &name)],
                ..Worksheet::default()
            }
        };
        Ok(done.into_iter().map(sheet).collect())
    }

    /// Adds the list that does the work of `[same table]`, `[capitalize table]` or `[table [other]]`.
    fn helper_for(&mut self, found: &Captures, line: u32) -> Option<String> {
        let names = || self.lists.iter().map(|list| list.0.as_str());
        let is_list = |name: &str| names().any(|it| it == name);
        let (prefix, entries) = match found.get(3).zip(found.get(4)) {
            _ if self.tool != HEX_DESCRIBE => return None,
            Some((stem, key)) => {
                let named = names().filter(|name| name.starts_with(stem.as_str())).map(|name| format!("[{name}]"));
                let entries = Vec::from_iter([key.as_str().to_owned()].into_iter().chain(named));
                (NAMED_BY, Some(entries).filter(|entries| entries.len() > 1)?)
            }
            None => {
                let (verb, name) = Some(found.get(1)?.as_str().trim()).filter(|it| !is_list(it))?.split_once(' ')?;
                let prefix =
                    [("same", SAME_AGAIN), ("capitalize", WITH_CAPITAL)].into_iter().find(|it| it.0 == verb)?.1;
                (prefix, vec![is_list(name).then(|| format!("[{name}]"))?])
            }
        };
        let name = format!("{prefix}{} {}", slug(self.file), self.lists.len());
        self.lists.push((name.clone(), line, entries.into_iter().map(|it| (line, "1".to_owned(), it)).collect()));
        Some(name)
    }

    fn ours(&mut self, found: &Captures, line: u32, drawn_on: &mut Vec<String>) -> Option<String> {
        if let Some(name) = self.helper_for(found, line) {
            return Some(format!("{{{}}}", anchor(self.file, &name)));
        }
        let is_braced = found.get(2).is_some();
        let inside = found.get(1).or(found.get(2))?.as_str().trim();
        let range = RollRange::parse(inside).filter(|span| is_braced && span.low < span.high);
        let name = match () {
            () if is_braced && self.tool == HEX_DESCRIBE => return None,
            () if is_braced && ["a", "A"].contains(&inside) => return Some(inside.to_owned()),
            () if range.is_some() => {
                return range
                    .map(|span| format!("{{{}}}", Dice::new(1, span.high - span.low + 1, span.low as i32 - 1)));
            }
            () if inside.contains('|') && is_braced == (self.tool == PERCHANCE) => {
                let name = format!("{} choice {}", self.file, self.lists.len());
                self.lists.push((name.clone(), line, inside.split('|').map(|choice| weighted(line, choice)).collect()));
                name
            }
            () if is_braced => return None,
            () if self.lists.iter().any(|list| list.0 == inside) => inside.to_owned(),
            () => return inside.parse::<Dice>().ok().map(|dice| format!("{{{dice}}}")),
        };
        let link = format!("{{{}}}", anchor(self.file, &name));
        drawn_on.push(name);
        Some(link)
    }
}
