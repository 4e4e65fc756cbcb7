//! The DM's own Markdown for one entry.

use super::{Adventure, Handle, Target};

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// Within the adventure's folder, such as `notes/3.14.md`.
    pub path: String,
    /// None for an orphan, and for a file whose name is no part's.
    pub on: Option<Handle>,
    /// The whole file, with any front matter.
    pub text: String,
}

impl Note {
    /// The lines of its front matter, and the rest.
    fn split(&self) -> (&str, &str) {
        let text = self.text.trim_start();
        let fence = ["---", "+++"].into_iter().find(|fence| text.lines().next().map(str::trim) == Some(fence));
        let mut start = 0;
        for line in text.split_inclusive('\n').take_while(|_| fence.is_some()) {
            let (matter, end) = (text.get(3..start).unwrap_or_default(), start + line.len());
            // Two rules with prose between them are not front matter.
            let is_fields = || matter.lines().find(|it| !it.trim().is_empty()).is_none_or(|it| it.contains([':', '=']));
            if start > 0 && Some(line.trim()) == fence && is_fields() {
                return (matter, &text[end..]);
            }
            start = end;
        }
        ("", text)
    }

    pub fn body(&self) -> &str {
        self.split().1
    }

    pub fn is_blank(&self) -> bool {
        self.body().trim().is_empty()
    }

    /// Whether it stands in the place of its entry. The error is a value that is neither yes nor no.
    pub fn replaces(&self) -> Result<bool, String> {
        let fields = self.split().0.lines().filter_map(|line| line.split_once([':', '=']));
        let plain = |words: &str| words.split('#').next().unwrap_or_default().trim().replace(['"', '\''], "");
        for (key, value) in fields.map(|(key, value)| (plain(key).to_lowercase(), plain(value).to_lowercase())) {
            match (key.as_str(), value.as_str()) {
                ("replace" | "replaces", "true" | "yes" | "on") | ("mode", "replace") => return Ok(true),
                ("replace" | "replaces", "false" | "no" | "off") => return Ok(false),
                ("replace" | "replaces", _) => return Err(value),
                _ => {}
            }
        }
        Ok(false)
    }
}

impl Target {
    /// The name of a note on it, without its ending.
    pub(crate) fn note_name(&self) -> String {
        match self {
            Self::Room(level, number) => format!("{level}.{number}"),
            _ => self.to_string().replace(':', "-"),
        }
    }
}

impl Adventure {
    /// The part that a note's file is named after: `3.14`, `level-3`, `hex-0507`, `town-ID` or `site-ID`.
    /// Any of the kinds but `level` may be left out.
    pub fn handle_of_note(&self, name: &str) -> Option<Handle> {
        let name = name.trim().to_lowercase().replace('_', " ");
        let kinds = ["level", "room", "hex", "town", "site"];
        let with_kind = kinds.into_iter().filter_map(|kind| {
            Some(format!("{kind}:{}", name.strip_prefix(kind)?.trim_start_matches([' ', '-', ':'])))
        });
        let bare = kinds[1..].iter().filter(|kind| **kind != "hex" || name.len() >= 4);
        let mut spellings = with_kind.chain(bare.map(|kind| format!("{kind}:{name}")));
        spellings.find_map(|target| self.handle(&target.parse().ok()?).ok())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn front_matter_is_read_as_people_type_it() {
        for (text, replaces, body) in [
            ("Mine.", Ok(false), "Mine."),
            ("---\nreplace: true\n---\nMine.", Ok(true), "Mine."),
            ("\r\n--- \r\ntags: [a]\r\nReplace : \"Yes\" # all of it\r\n---\r\nMine.", Ok(true), "Mine."),
            ("+++\nreplace = false\n+++\nMine.", Ok(false), "Mine."),
            ("---\nreplace: perhaps\n---\n", Err("perhaps".to_owned()), ""),
            ("---\nA rule, then prose.\n---\nMore.", Ok(false), "---\nA rule, then prose.\n---\nMore."),
            ("---\nreplace: true", Ok(false), "---\nreplace: true"),
        ] {
            let note = Note { path: String::new(), on: None, text: text.to_owned() };
            assert_eq!((note.replaces(), note.body()), (replaces, body), "{text:?}");
        }
    }
}
