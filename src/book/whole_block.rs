//! A creature's whole block, for a system whose stat line does not hold all that it can do.

use super::{Face, Lines, Run};
use crate::content::system::Labelled;
use crate::model::{Copies, StatBlock};

/// A bullet for its figures, and one for each sort of thing that it does.
pub(super) fn bullets(copies: &Copies, block: &StatBlock) -> Option<Vec<Lines>> {
    let layout = block.figures.layout(&block.name, &block.special).filter(|_| copies.whole_blocks)?;
    let labelled =
        |face: Face, (label, words): Labelled| [Run::new(face, label), Run::new(Face::Plain, format!(" {words}"))];
    let line = |figures: Vec<Labelled>| {
        let last = figures.len() - 1;
        let spaced = figures
            .into_iter()
            .enumerate()
            .map(|(i, (label, words))| (label, words + if i < last { " · " } else { "" }));
        Vec::from_iter(spaced.flat_map(|it| labelled(Face::Bold, it)))
    };
    let figures = [vec![Run::new(Face::Italic, layout.kind)]].into_iter().chain(layout.lines.into_iter().map(line));
    let section = |(heading, entries): (Labelled, Vec<Labelled>)| {
        let heading = labelled(Face::Bold, heading).into_iter().filter(|run| run.text != " ").collect();
        [heading].into_iter().chain(entries.into_iter().map(|it| labelled(Face::Italic, it).into())).collect()
    };
    Some([figures.collect()].into_iter().chain(layout.sections.into_iter().map(section)).collect())
}
