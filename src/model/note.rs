//! The DM's own Markdown for one entry.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Adventure, Handle, Target};

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// Within the adventure's folder, such as `notes/3.14.md`.
    pub path: String,
    /// None for an orphan, and for a file whose name is no part's.
    pub on: Option<Handle>,
    /// The whole file, with any front matter.
    pub text: String,
    /// Those that lie in the folder, by the address that the note gives.
    pub pictures: BTreeMap<String, Picture>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// Within the adventure's folder.
    pub path: String,
    /// Such as `image/png`.
    pub media_type: &'static str,
    pub bytes: Arc<[u8]>,
}

impl Picture {
    /// None if no browser would show it.
    pub fn new(path: String, bytes: Vec<u8>) -> Option<Self> {
        use image::ImageFormat::{Gif, Jpeg, Png, WebP};
        let format = image::guess_format(&bytes).ok().filter(|it| [Png, Jpeg, Gif, WebP].contains(it))?;
        Some(Self { path, media_type: format.to_mime_type(), bytes: bytes.into() })
    }
}

impl Note {
    pub fn new(path: String, text: String) -> Self {
        Self { path, on: None, text, pictures: BTreeMap::new() }
    }

    /// What a relative address may mean, as paths from the adventure's folder: beside the note as it lay before it
    /// was orphaned, beside it now, or beside the book.
    pub fn places_of(&self, address: &str) -> Vec<String> {
        let own = self.path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let from = |folder: &str| {
            let (address, mut parts) = (address.replace("%20", " "), Vec::new());
            for part in folder.split('/').chain(address.split('/')).filter(|part| !["", "."].contains(part)) {
                if part == ".." && parts.last().is_some_and(|last| *last != "..") {
                    _ = parts.pop()
                } else {
                    parts.push(part)
                }
            }
            parts.join("/")
        };
        [own.replace("notes/orphaned", "notes").as_str(), own, ""].map(from).into()
    }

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
            Self::Building(town, number) => format!("town-{town}-t{number}"),
            Self::SiteArea(site, number) => format!("site-{site}-area-{number}"),
            _ => self.to_string().replace(':', "-"),
        }
    }
}

impl Adventure {
    /// The part that a note's file is named after: `3.14`, `level-3`, `hex-0507`, `town-ID`, `town-ID-t3`, `site-ID`,
    /// `site-ID-area-2` or `story`.
    /// Any of the kinds but `level` may be left out.
    pub fn handle_of_note(&self, name: &str) -> Option<Handle> {
        let name = name.trim().to_lowercase().replace('_', " ");
        let kinds = ["level", "room", "hex", "town", "site"];
        let with_kind = kinds.into_iter().filter_map(|kind| {
            Some(format!("{kind}:{}", name.strip_prefix(kind)?.trim_start_matches([' ', '-', ':'])))
        });
        let bare = kinds[1..].iter().filter(|kind| **kind != "hex" || name.len() >= 4);
        let mut spellings = with_kind.chain(bare.map(|kind| format!("{kind}:{name}")));
        let within = |joint: &str| {
            let (whole, number) =
                name.rsplit_once(joint).and_then(|(whole, number)| Some((whole, number.parse().ok()?)))?;
            match self.handle_of_note(whole)? {
                Handle::Town(id) if joint == "-t" => self.handle(&Target::Building(id, number)).ok(),
                Handle::Site(id) if joint != "-t" => self.handle(&Target::SiteArea(id, number)).ok(),
                _ => None,
            }
        };
        let whole = spellings.find_map(|target| self.handle(&target.parse().ok()?).ok());
        whole.or_else(|| within("-t")).or_else(|| within("-area-")).or((name == "story").then_some(Handle::Story))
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
            let note = Note::new(String::new(), text.to_owned());
            assert_eq!((note.replaces(), note.body()), (replaces, body), "{text:?}");
        }
    }
}
