//! Links from one table to another, as other tools write them. They become names in braces once the pack is read.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::super::fault::Fault;
use super::super::naming::slug;
use super::super::{Table, pattern};
use crate::dice::Dice;

const LINK: &str = "linked-to";
const MOST_REPEATS: usize = 20;

static LINKED: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"\{{({LINK}\.[^}}]*)\}}")));
static INLINE_ROLL: LazyLock<Regex> = LazyLock::new(|| pattern(r"`dice(?:-mod|\+|-)?: *([^`]*)`"));
/// `[[Note#^id]]`, with a number of rolls before it and ways of showing it after.
static ROLL_ON_TABLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:([0-9]+)d?)?\[\[(?:[^\]#^]*/)?([^\]#^]*?)(?:\.md)?(?:[#^]+([^\]]*))?\]\](?: *\| *(?:nodice|noform|render|norender))*$",
    )
});

/// What a table within a file is known by. With no `id`, it is the file's only table.
pub fn anchor(file: &str, id: &str) -> String {
    slug(&format!("{LINK}.{}.{}", slug(&file.replace('.', " ")), slug(&id.replace('.', " "))))
}

/// As `Regex::replace_all`, but each replacement may be refused. The error lists what was.
pub fn replace_each(
    finder: &Regex,
    text: &str,
    replacement: &mut dyn FnMut(&Captures) -> Option<String>,
) -> Result<String, String> {
    let mut refused = Vec::new();
    let replaced = finder.replace_all(text, |found: &Captures| {
        replacement(found).unwrap_or_else(|| {
            refused.push(found[0].trim_matches('`').to_owned());
            String::new()
        })
    });
    if refused.is_empty() { Ok(replaced.into_owned()) } else { Err(refused.join("`, `")) }
}

pub fn unsupported(line: u32, construct: &str, tool: &str) -> Fault {
    let hint = "write the words that it stands for, plain dice such as {2d6}, or a table's name in braces";
    Fault::new(line, format!("{tool}'s `{construct}` is not supported"), hint)
}

/// A cell of the note `file`, with Obsidian Dice Roller's rolls in our own braces.
pub fn with_inline_rolls(cell: &str, file: &str, line: u32) -> Result<String, Fault> {
    let mut ours = |found: &Captures| {
        let roll = found[1].trim();
        let Some(link) = ROLL_ON_TABLE.captures(roll) else {
            return Some(format!("{{{}}}", roll.split('|').next()?.replace("d%", "d100").parse::<Dice>().ok()?));
        };
        let times = link.get(1).map_or(Some(1), |times| times.as_str().parse::<usize>().ok())?;
        let note = if link[2].is_empty() { file } else { &link[2] };
        let drawn = format!("{{{}}}", anchor(note, link.get(3).map_or("", |id| id.as_str())));
        (1..=MOST_REPEATS).contains(&times).then(|| vec![drawn; times].join(", "))
    };
    replace_each(&INLINE_ROLL, cell, &mut ours).map_err(|roll| unsupported(line, &roll, "Dice Roller"))
}

pub fn follow(tables: &mut [Table]) -> Result<(), Fault> {
    let mut names = BTreeMap::new();
    for table in tables.iter() {
        let name = table.address.placeholder();
        names.extend(table.anchors.iter().filter_map(|anchor| Some((anchor.clone(), format!("{{{}}}", name?)))));
    }
    let mut faults = Vec::new();
    for table in tables.iter_mut().filter(|table| !table.is_ours) {
        for row in &mut table.rows {
            if let Err(missing) = follow_in(&mut row.value, &names) {
                let missing = missing.replace(&format!("{{{LINK}."), "").replace('}', "").replace('.', "#");
                let hint = "put the file that it names in one folder with this one, and give the folder as the pack";
                let message = format!("the link `{missing}` leads to no single table in the pack");
                faults.push(Fault::new(row.line, message, hint).in_file(&table.file));
            }
        }
    }
    Fault::all(faults)
}

fn follow_in(value: &mut Value, names: &BTreeMap<String, String>) -> Result<(), String> {
    match value {
        Value::String(text) if text.contains(LINK) => {
            *text = replace_each(&LINKED, text, &mut |found| names.get(&found[1]).cloned())?;
            Ok(())
        }
        Value::Object(fields) => fields.values_mut().try_for_each(|inner| follow_in(inner, names)),
        _ => Ok(()),
    }
}
