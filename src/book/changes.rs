//! What a reroll makes out of date in a printed book.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Anchor, Block, Book, BookPart, Run};

const MOST_LISTED: usize = 8;

/// Each heading of a part, with all that stands under it.
fn sections<'a>(part: &BookPart<'a>) -> Vec<(&'a str, Vec<&'a Run>)> {
    let mut sections: Vec<(&str, Vec<&Run>)> = Vec::new();
    for block in part.blocks {
        sections.extend(block.heading().map(|heading| (heading.text.as_str(), Vec::new())));
        sections.last_mut().into_iter().for_each(|(_, runs)| runs.extend(block.runs()));
    }
    sections
}

/// A sentence for each part that was rerolled, and one for each other that reads differently or gives their pages.
pub fn changes(before: &Book, after: &Book, targets: &[&str]) -> Vec<String> {
    let (mut rerolled, mut moved) = (Vec::new(), BTreeSet::<&Anchor>::new());
    for target in targets {
        let Ok(part) = after.part(target).or_else(|_| after.part("wilderness")) else { continue };
        // One room seldom moves another to a new page, and listing every reference to its level would bury the rest.
        let headings = part.blocks.iter().skip(1).filter_map(Block::heading).filter(|_| !target.starts_with("room:"));
        moved.extend(headings.map(|it| &it.anchor));
        if !rerolled.contains(&part.name) {
            rerolled.push(part.name);
        }
    }
    let words = |runs: &[&Run]| runs.iter().map(|run| run.text.as_str()).collect::<String>();
    let mut old = FxHashSet::default();
    for part in before.parts() {
        old.extend(sections(&part).into_iter().map(|(heading, runs)| (part.name.clone(), heading, words(&runs))));
    }
    let mut lines = Vec::from_iter(rerolled.iter().map(|name| format!("To print it again: render --part {name}")));
    for part in after.parts().iter().filter(|part| !rerolled.contains(&part.name)) {
        let is_stale = |(heading, runs): &(&str, Vec<&Run>)| {
            !old.contains(&(part.name.clone(), *heading, words(runs)))
                || runs.iter().filter_map(|run| run.link.as_ref()).any(|to| moved.contains(to))
        };
        let stale: Vec<&str> = sections(part).into_iter().filter(is_stale).map(|(heading, _)| heading).collect();
        let more = match stale.len().saturating_sub(MOST_LISTED) {
            0 => String::new(),
            count => format!("; and {count} more"),
        };
        let listed = stale[..stale.len().min(MOST_LISTED)].join("; ");
        let pages = if after.is_one_shot { String::new() } else { format!(" (pages {}-)", part.folio) };
        let line = format!("References changed in {}{pages}: {listed}{more}.", part.name);
        lines.extend((!stale.is_empty()).then_some(line));
    }
    lines
}
