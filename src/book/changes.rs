//! What a reroll makes out of date in a printed book.

use std::collections::BTreeSet;

use super::{Anchor, Block, Book, Part, Run};

const MOST_LISTED: usize = 8;

/// Each heading of a part, with all that stands under it.
fn sections<'a>(part: &Part<'a>) -> Vec<(&'a str, Vec<&'a Run>)> {
    let mut sections: Vec<(&str, Vec<&Run>)> = Vec::new();
    for block in part.blocks {
        sections.extend(block.heading().map(|heading| (heading.text.as_str(), Vec::new())));
        sections.last_mut().into_iter().for_each(|(_, runs)| runs.extend(block.runs()));
    }
    sections
}

/// A sentence for the part that was rerolled, and one for each other that reads differently or gives its pages.
pub fn changes(before: &Book, after: &Book, target: &str) -> Vec<String> {
    let Ok(rerolled) = after.part(target).or_else(|_| after.part("wilderness")) else { return Vec::new() };
    let words = |runs: &[&Run]| runs.iter().map(|run| run.text.as_str()).collect::<String>();
    let mut old = BTreeSet::new();
    for part in before.parts() {
        old.extend(sections(&part).into_iter().map(|(heading, runs)| (part.name.clone(), heading, words(&runs))));
    }
    // One room seldom moves another to a new page, and listing every reference to its level would bury the rest.
    let headings = rerolled.blocks.iter().skip(1).filter_map(Block::heading).filter(|_| !target.starts_with("room:"));
    let moved: Vec<&Anchor> = headings.map(|it| &it.anchor).collect();
    let mut lines = vec![format!("To print it again: render --part {}", rerolled.name)];
    for part in after.parts().iter().filter(|part| part.name != rerolled.name) {
        let is_stale = |(heading, runs): &(&str, Vec<&Run>)| {
            !old.contains(&(part.name.clone(), *heading, words(runs)))
                || runs.iter().filter_map(|run| run.link.as_ref()).any(|to| moved.contains(&to))
        };
        let stale: Vec<&str> = sections(part).into_iter().filter(is_stale).map(|(heading, _)| heading).collect();
        let more = match stale.len().saturating_sub(MOST_LISTED) {
            0 => String::new(),
            count => format!("; and {count} more"),
        };
        let listed = stale[..stale.len().min(MOST_LISTED)].join("; ");
        let line = format!("References changed in {} (pages {}-): {listed}{more}.", part.name, part.folio);
        lines.extend((!stale.is_empty()).then_some(line));
    }
    lines
}
