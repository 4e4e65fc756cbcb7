//! A book's blocks as the HTML of Foundry's journals.

use crate::book::{Anchor, Block, Face, Lines, Repeat, Run};

/// Foundry finds its links and rolls by their square brackets, after it has read the HTML. So a joiner, which does
/// not show, goes before each one that might open such a thing.
pub fn text(words: &str) -> String {
    let mut safe = String::with_capacity(words.len());
    for letter in html_escape::encode_text(words).chars() {
        safe.extend((letter == '[' && !safe.ends_with(' ')).then_some('\u{2060}'));
        safe.push(letter);
    }
    safe
}

pub fn link(uuid: &str, words: &str) -> String {
    format!("@UUID[{uuid}]{{{}}}", text(words).replace('{', "(").replace('}', ")"))
}

pub fn picture(src: &str, caption: &str) -> String {
    format!(r#"<p><img src="{src}" alt="{}"></p>"#, html_escape::encode_double_quoted_attribute(caption))
}

pub struct Html<'a> {
    /// The UUID of a heading's page.
    pub page: &'a dyn Fn(&Anchor) -> Option<String>,
    /// A link to the actor of a stat line.
    pub actor: &'a dyn Fn(&Repeat) -> Option<String>,
}

impl Html<'_> {
    pub fn runs(&self, runs: &[Run]) -> String {
        let run = |run: &Run| {
            let words = text(&run.text);
            let actor = run.repeat.as_deref().and_then(self.actor).map(|it| format!(" {it}")).unwrap_or_default();
            match (run.link.as_ref().and_then(self.page), run.face) {
                (Some(page), _) => link(&page, &run.text),
                (None, Face::Plain) => words,
                (None, Face::Bold) => format!("<strong>{words}</strong>"),
                (None, Face::Italic | Face::Stats) => format!("<em>{words}</em>{actor}"),
                (None, Face::Code) => format!("<code>{words}</code>"),
            }
        };
        runs.iter().map(run).collect()
    }

    pub fn paragraph(&self, runs: &[Run]) -> String {
        format!("<p>{}</p>", self.runs(runs))
    }

    fn each(&self, tag: &str, items: &[Lines]) -> String {
        let lines = |lines: &Lines| lines.iter().map(|line| self.runs(line)).collect::<Vec<_>>().join("<br>");
        items.iter().map(|item| format!("<{tag}>{}</{tag}>", lines(item))).collect()
    }

    fn bullets(&self, items: &[Lines]) -> String {
        if items.is_empty() { String::new() } else { format!("<ul>{}</ul>", self.each("li", items)) }
    }

    /// Without any heading or picture.
    pub fn block(&self, block: &Block) -> String {
        match block {
            Block::Heading(_) | Block::Map { .. } => String::new(),
            Block::Paragraph { runs } | Block::Handout { text: runs, .. } => self.paragraph(runs),
            Block::Bullets { items } => self.bullets(items),
            Block::Entry { opening, bullets, .. } => self.paragraph(opening) + &self.bullets(bullets),
            Block::Table { head, rows } => {
                let head: String = head.iter().map(|name| format!("<th>{}</th>", text(name))).collect();
                let rows: String = rows.iter().map(|row| format!("<tr>{}</tr>", self.each("td", row))).collect();
                format!("<table><tr>{head}</tr>{rows}</table>")
            }
        }
    }
}
