//! Proves that a text ends, and within the limits. A table may lead back to itself ("roll twice") if it has a row that
//! does not; how far that goes is a matter of chance, so the writer keeps count as well.

use std::collections::{BTreeMap, BTreeSet};

use super::fault::Complaint;
use crate::content::validate::is_reserved;
use crate::content::{Content, DEEPEST_NESTING, LONGEST_EXPANSION, MOST_DRAWS, TextPiece, Vars, past_the_limits};

/// The most that a text can come to, leaving aside tables that lead back to themselves.
#[derive(Clone, Copy, Default)]
struct Size {
    bytes: usize,
    draws: usize,
    depth: usize,
}

pub struct Nesting<'c> {
    content: &'c Content,
    /// The tables that have no row which ends within the deepest nesting.
    endless: BTreeSet<&'c str>,
    sizes: BTreeMap<String, Size>,
    open: Vec<String>,
}

impl<'c> Nesting<'c> {
    pub fn of(content: &'c Content) -> Self {
        let mut endless: BTreeSet<&str> =
            content.tables.keys().map(String::as_str).filter(|name| !is_reserved(name)).collect();
        for _ in 0..DEEPEST_NESTING {
            let has_end = |name: &&str| {
                let mut rows = content.table(name).iter().filter(|line| line.weight > 0);
                rows.any(|line| blocker(line.text.pieces(), &endless).is_none())
            };
            let ending: Vec<&str> = endless.iter().copied().filter(has_end).collect();
            ending.iter().for_each(|name| _ = endless.remove(name));
        }
        Self { content, endless, sizes: BTreeMap::new(), open: Vec::new() }
    }

    pub fn allows(&mut self, rows: &Content) -> Result<(), Complaint> {
        if let Some(name) = rows.tables.keys().find(|name| self.endless.contains(name.as_str())) {
            return Err(self.without_end(name));
        }
        for row in rows.row_texts() {
            let mut vars = Locals { vars: row.vars, sizes: BTreeMap::new() };
            for template in row.templates {
                self.open.clear();
                self.measure(template.pieces(), &mut vars)?;
            }
        }
        Ok(())
    }

    fn without_end(&self, first: &str) -> Complaint {
        let mut trail = vec![first];
        while trail.len() <= DEEPEST_NESTING {
            let mut rows = self.content.table(trail[trail.len() - 1]).iter().filter(|line| line.weight > 0);
            let Some(next) = rows.find_map(|line| blocker(line.text.pieces(), &self.endless)) else { break };
            let is_loop = trail.contains(&next);
            trail.push(next);
            if is_loop {
                let hint = "give one of them a row that draws on none of the others";
                return (format!("tables refer to each other without end: {}", trail.join(" → ")), hint.to_owned());
            }
        }
        match self.content.table(first).iter().all(|line| line.weight == 0) {
            true => (format!("no row of `{first}` can come up"), "give it a row with a weight of 1 or more".to_owned()),
            false => past_the_limits(),
        }
    }

    fn measure(&mut self, pieces: &[TextPiece], locals: &mut Locals) -> Result<Size, Complaint> {
        let mut total = Size::default();
        for piece in pieces {
            let size = match piece {
                TextPiece::Text(text) => Size { bytes: text.len(), ..Size::default() },
                TextPiece::Joke => Size::default(),
                TextPiece::Agree { one, many } => Size { bytes: one.len().max(many.len()), ..Size::default() },
                TextPiece::Figures(_) | TextPiece::Words(_) => Size { draws: 1, ..Size::default() },
                TextPiece::Choice(choices) => self.largest(choices.iter().map(Vec::as_slice), locals)?,
                TextPiece::Placeholder(name) => {
                    let inner = self.drawn(name, locals)?;
                    Size { draws: inner.draws + 1, depth: inner.depth + 1, ..inner }
                }
            };
            total = Size {
                bytes: total.bytes + size.bytes,
                draws: total.draws + size.draws,
                depth: total.depth.max(size.depth),
            };
            if total.bytes > LONGEST_EXPANSION || total.draws > MOST_DRAWS || total.depth >= DEEPEST_NESTING {
                return Err(past_the_limits());
            }
        }
        Ok(total)
    }

    fn largest<'p>(
        &mut self,
        mut texts: impl Iterator<Item = &'p [TextPiece]>,
        locals: &mut Locals,
    ) -> Result<Size, Complaint> {
        texts.try_fold(Size::default(), |most, pieces| {
            let size = self.measure(pieces, locals)?;
            Ok(Size {
                bytes: most.bytes.max(size.bytes),
                draws: most.draws.max(size.draws),
                depth: most.depth.max(size.depth),
            })
        })
    }

    fn drawn(&mut self, name: &str, locals: &mut Locals) -> Result<Size, Complaint> {
        // `name = "{name}"` binds the placeholder that it hides.
        let var =
            locals.vars.and_then(|vars| vars.get(name)).filter(|_| self.open.last().is_none_or(|last| last != name));
        if var.is_none() && is_reserved(name) {
            return Ok(Size::default());
        }
        let is_open = self.open.iter().any(|open| open == name);
        if is_open && var.is_some() {
            let message = format!("vars refer to each other without end: {} → {name}", self.open.join(" → "));
            return Err((message, "make one of them plain text".to_owned()));
        }
        if let Some(&size) = if var.is_some() { &locals.sizes } else { &self.sizes }.get(name) {
            return Ok(size);
        }
        if is_open || self.open.len() >= DEEPEST_NESTING {
            return if is_open { Ok(Size::default()) } else { Err(past_the_limits()) };
        }
        self.open.push(name.to_owned());
        let size = match var {
            Some(prose) => self.largest(prose.templates().iter().map(|text| text.pieces()), locals)?,
            None => {
                let rows = self.content.table(name).iter().map(|line| line.text.pieces());
                self.largest(rows, &mut Locals::default())?
            }
        };
        self.open.pop();
        if var.is_some() { &mut locals.sizes } else { &mut self.sizes }.insert(name.to_owned(), size);
        Ok(size)
    }
}

#[derive(Default)]
struct Locals<'r> {
    vars: Option<&'r Vars>,
    sizes: BTreeMap<String, Size>,
}

/// One of the `endless` tables that a text cannot avoid.
fn blocker<'p>(pieces: &'p [TextPiece], endless: &BTreeSet<&str>) -> Option<&'p str> {
    pieces.iter().find_map(|piece| match piece {
        TextPiece::Placeholder(name) if endless.contains(name.as_str()) => Some(name.as_str()),
        TextPiece::Choice(choices) => {
            choices.iter().map(|choice| blocker(choice, endless)).collect::<Option<Vec<_>>>()?.pop()
        }
        _ => None,
    })
}
