//! Writes, moves and deletes the DM's notes at her word. Each is one step of undo.

use super::save::Save;
use super::{Folder, Saved, notes};
use crate::error::Error;
use crate::model::{Adventure, Note, Target};

/// The file that a part's note has or would have, and that note.
fn file_of<'a>(adventure: &'a Adventure, target: &Target) -> Result<(String, Option<&'a Note>), Error> {
    let part = adventure.handle(target)?;
    let old = adventure.notes.iter().find(|note| note.on.as_ref() == Some(&part));
    let name = adventure.target(&part).unwrap_or_else(|| target.clone()).note_name();
    Ok((old.map_or_else(|| format!("notes/{name}.md"), |note| note.path.clone()), old))
}

fn note_at<'a>(adventure: &'a Adventure, path: &str) -> Result<&'a Note, Error> {
    let unknown = || Error::usage(format!("there is no note {path:?}"), "give its path, like notes/orphaned/1.4.md");
    adventure.notes.iter().find(|note| note.path == path).ok_or_else(unknown)
}

impl Folder {
    /// With no text, the part's note is deleted.
    pub fn write_note(&mut self, adventure: &Adventure, target: &Target, text: &str) -> Result<Saved, Error> {
        let text = Some(text.to_owned()).filter(|text| !text.is_empty());
        self.change_notes(adventure, format!("the note on {target}"), vec![(file_of(adventure, target)?.0, text)])
    }

    /// It follows any note that the part has.
    pub fn move_note(&mut self, adventure: &Adventure, path: &str, target: &Target) -> Result<Saved, Error> {
        let (note, (to, old)) = (note_at(adventure, path)?, file_of(adventure, target)?);
        if to == path {
            return Err(Error::usage(format!("{path} is on {target} already"), "name another part"));
        }
        let text = old.map_or_else(
            || note.text.clone(),
            |old| format!("{}\n\n{}", old.text.trim_end(), note.body().trim_start()),
        );
        self.change_notes(adventure, format!("the moving of {path}"), vec![(to, Some(text)), (path.to_owned(), None)])
    }

    pub fn delete_note(&mut self, adventure: &Adventure, path: &str) -> Result<Saved, Error> {
        self.change_notes(
            adventure,
            format!("the deleting of {path}"),
            vec![(note_at(adventure, path)?.path.clone(), None)],
        )
    }

    fn change_notes(
        &mut self,
        adventure: &Adventure,
        name: String,
        texts: Vec<(String, Option<String>)>,
    ) -> Result<Saved, Error> {
        if let Some((path, _)) =
            texts.iter().find(|(_, text)| text.as_ref().is_some_and(|it| it.len() > notes::LONGEST_NOTE))
        {
            return Err(notes::too_long(path));
        }
        let staging = self.begin()?;
        let mut save = Save::new(self, staging, false);
        (save.name, save.notes) =
            (Some(name), texts.into_iter().map(|(path, text)| (path, text.map(String::into_bytes))).collect());
        let (saved, stored) = save.run(adventure.clone(), &self.output(), None)?;
        self.stored = Some(stored);
        Ok(saved)
    }
}
