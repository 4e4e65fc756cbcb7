//! A piece of text as data for `pieces.typ`.

use serde_json::{Value, json};

use super::galley::{Content, Piece};
use crate::book::{Anchor, Face, Heading, Lines, Run};

/// Where a link leads.
#[derive(Default)]
pub struct Destination {
    /// The page's printed number. None if it is in sight already.
    pub label: Option<String>,
    /// The page of the file, and the distance down it. None if the file does not have it.
    pub spot: Option<(usize, f64)>,
}

pub struct Copyist<'a> {
    /// None for an anchor that the book lacks.
    pub find: &'a dyn Fn(&Anchor) -> Option<Destination>,
}

impl Copyist<'_> {
    /// Plain text is a bare string, since Typst is slow to look inside anything else.
    pub fn runs(&self, runs: &[Run]) -> Value {
        let mut all: Vec<Value> = Vec::new();
        for run in runs {
            let words = run.text.replace(char::is_control, " ");
            let to = run.link.as_ref().and_then(|anchor| Some((anchor, (self.find)(anchor)?)));
            match (to, all.last_mut()) {
                (None, Some(Value::String(last))) if run.face == Face::Plain => last.push_str(&words),
                (None, _) if run.face == Face::Plain => all.push(words.into()),
                (None, _) => all.push(json!([run.face, words])),
                // A creature's stats stand wherever it does, so its page would only be clutter.
                (Some((anchor, to)), _) if anchor.is_creature() => all.push(json!([run.face, words, null, to.spot])),
                (Some((anchor, to)), _) => {
                    let face = if anchor.room().is_some() { Face::Bold } else { run.face };
                    all.push(json!([face, words, to.label, to.spot]));
                }
            }
        }
        all.into()
    }

    /// Each line is whether it is a stat line, and its runs.
    fn lines(&self, lines: &Lines) -> Value {
        let is_stats = |line: &[Run]| line.first().is_some_and(|run| run.face == Face::Stats);
        lines.iter().map(|line| json!([is_stats(line), self.runs(line)])).collect()
    }

    /// Nothing for a map, which needs no measuring.
    pub fn piece(&self, piece: &Piece) -> Value {
        let heading = |kind: &str, heading: &Heading| {
            let (key, name) = heading.key_and_name();
            json!({ "kind": kind, "key": key, "name": name, "text": heading.text, "depth": heading.depth })
        };
        let mut data = match &piece.content {
            Content::Title(it) => heading("title", it),
            Content::Section(it) => heading("section", it),
            Content::Entry(it) => heading("entry", it),
            Content::RunIn(it, runs) => json!({ "kind": "run-in", "text": it.text, "runs": self.runs(runs) }),
            Content::Paragraph(lines) => json!({ "kind": "paragraph", "lines": self.lines(lines) }),
            Content::Bullet(lines) => json!({ "kind": "bullet", "lines": self.lines(lines) }),
            Content::Indented(lines) => json!({ "kind": "indented", "lines": self.lines(lines) }),
            Content::Row(row) => {
                let cells: Value = row.cells.iter().map(|cell| self.lines(cell)).collect();
                json!({ "kind": "row", "cells": cells, "shares": row.shares, "number": row.number, "scale": row.scale })
            }
            Content::Listing(it) => {
                let Destination { label, spot } = (self.find)(&it.anchor).unwrap_or_default();
                json!({ "kind": "listing", "text": it.text, "depth": it.depth, "page": label, "spot": spot })
            }
            Content::Handout { cue, text, treasure } => {
                json!({ "kind": "handout", "cue": self.runs(cue), "runs": self.runs(text), "has-map": treasure.is_some() })
            }
            Content::Map(_) => json!({ "kind": "nothing" }),
        };
        data["size"] = piece.size.into();
        data
    }
}
