//! Edits of prose. They are read against the book as it is shown, and stored in the names that the generator gave.

use serde::Serialize;

use super::{Done, keeping, markup, part_of};
use crate::content::english::{capitalised, counted, listed};
use crate::error::Error;
use crate::generate::prose::Writer;
use crate::generate::stock::{alter, label_of};
use crate::generate::{names, rename};
use crate::model::region::HexPlace;
use crate::model::{Adventure, Edit, Feature, Handle, Index, Owner, Subject, Target, Text, Words, with_word};

/// A stretch of a part's prose that [`Edit::Words`] can rewrite.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Passage {
    /// Such as `detail-2`. A thing's `look`, `label` and `detail` have its number.
    pub field: String,
    /// As the book has it, with `**` round what is bold, and measures in feet.
    pub text: String,
}

/// The title is first. What is empty is left out.
pub fn passages(adventure: &Adventure, target: &Target) -> Result<Vec<Passage>, Error> {
    let (part, index) = (part_of(adventure, target)?, Index::new(adventure));
    let title = adventure.title_of(&part).map(|title| Passage { field: TITLE.to_owned(), text: title.to_owned() });
    let passage = |(field, text): (String, Text)| Passage { field, text: markup::typed(&text, &index) };
    Ok(title
        .into_iter()
        .chain(texts_of(adventure, &part).into_iter().filter(|it| !it.1.is_empty()).map(passage))
        .collect())
}

const TITLE: &str = "title";

fn texts_of(adventure: &Adventure, part: &Handle) -> Vec<(String, Text)> {
    let mut copy = adventure.clone();
    let texts = copy.passages_of(part).into_iter().map(|(field, words)| (field, words.get())).collect();
    crate::threads::discard(copy);
    texts
}

/// The words that an edit brings.
#[derive(Default)]
pub struct Wording {
    /// By field.
    passages: Vec<(String, Text)>,
    title: Option<(Handle, String)>,
    pub added: Text,
}

impl Wording {
    pub fn of(shown: &Adventure, edit: &Edit) -> Result<Self, Error> {
        let (mut wording, index) = (Self::default(), Index::new(shown));
        let read = |typed: &str, old: &Text| {
            Ok::<_, Error>(in_given_names(markup::read(&markup::tidied(typed)?, old, shown, &index), old, shown))
        };
        match edit {
            Edit::Title { target, title } => wording.title = Some((part_of(shown, target)?, title.clone())),
            Edit::Words { target, field, text } if field == TITLE => {
                wording.title = Some((part_of(shown, target)?, text.clone()))
            }
            Edit::Words { target, field, text } => {
                let unknown = || {
                    Error::usage(
                        format!("{target} has no passage {field:?}"),
                        format!("`delvewright edit DIR {target}` lists them"),
                    )
                };
                let (_, old) = texts_of(shown, &part_of(shown, target)?)
                    .into_iter()
                    .find(|it| it.0 == *field)
                    .ok_or_else(unknown)?;
                wording.passages.push((field.clone(), read(text, &old)?));
            }
            Edit::Replace { target, old, new } => {
                if old.trim().is_empty() {
                    return Err(Error::usage("there are no words to replace", "give them as the book prints them"));
                }
                let part = part_of(shown, target)?;
                for (field, text) in texts_of(shown, &part) {
                    if let Some(typed) = markup::replaced(&markup::typed(&text, &index), old, new) {
                        wording.passages.push((field, read(&typed, &text)?));
                    }
                }
                // Any other title is a name, which other parts use too.
                let is_own = matches!(part, Handle::Room(_) | Handle::SiteArea(..)) || wording.passages.is_empty();
                let title =
                    shown.title_of(&part).filter(|_| is_own).and_then(|title| markup::replaced(title, old, new));
                wording.title = title.map(|title| (part, title));
                if wording.passages.is_empty() && wording.title.is_none() {
                    return Err(not_found(shown, target, old));
                }
            }
            Edit::Add { text, .. } => wording.added = read(text, &Text::default())?,
            _ => {}
        }
        let may_be_empty = |field: &str| ["look-", "detail-", "sign-"].iter().any(|name| field.starts_with(name));
        match wording.passages.iter().find(|(field, text)| text.is_empty() && !may_be_empty(field)) {
            Some((field, _)) => Err(Error::usage(format!("that would leave nothing of {field}"), "give it some words")),
            None => Ok(wording),
        }
    }

    pub fn write(&self, adventure: &mut Adventure, part: Handle, writer: &mut Writer) -> Done {
        let was = if let Handle::Room(id) = part { adventure.area(id).map(|(_, area)| area.clone()) } else { None };
        let labels = Vec::from_iter(adventure.features_mut(&part).into_iter().flatten().map(|it| label_of(&it.look)));
        let site = if let Handle::Site(id) = &part { adventure.site(id).cloned() } else { None };
        for (field, words) in adventure.passages_of(&part) {
            match (self.passages.iter().find(|it| it.0 == field), words) {
                (Some((_, new)), Words::Text(text)) => *text = new.clone(),
                (Some((_, new)), Words::Plain(words)) => *words = new.words(),
                (None, _) => {}
            }
        }
        adventure.edits.words.extend(self.passages.iter().map(|(_, text)| keeping::fingerprint(text)));
        for (feature, old) in adventure.features_mut(&part).into_iter().flatten().zip(labels) {
            let new = label_of(&feature.look);
            if new != old && !new.is_empty() && feature.label == old {
                feature.label = new;
            }
            if feature.label.is_empty() && !feature.detail.is_empty() {
                feature.label = "Note".to_owned();
            }
        }
        let places = adventure.region.iter_mut().flat_map(|region| &mut region.places);
        if let Some((was, place)) = site.as_ref().and_then(|was| Some((was, { places }.find(|it| it.id == was.id)?))) {
            relabel(place, &was.look);
        }
        let mut said = Vec::new();
        if let Some(target) = adventure.target(&part).filter(|_| !self.passages.is_empty()) {
            said.push(format!("Reworded {} of {target}.", counted(self.passages.len(), "passage")));
        }
        if let Some(was) = was {
            // A sign goes when its neighbours do, and hers must not.
            if let Some(room) = adventure.room_mut(was.id).filter(|_| self.passages.iter().any(|it| it.0 == "sign-1")) {
                let look = std::mem::take(&mut room.sign);
                room.features.push(Feature { subject: Subject::Setting, look, ..Feature::default() });
            }
            said.extend(alter::settle(adventure, &was, writer));
        }
        for map in &mut adventure.site_maps {
            let place = adventure.region.as_ref().zip(map.hex).and_then(|(region, hex)| region.place(hex));
            place.into_iter().for_each(|place| map.treasure.clone_from(&place.treasure));
        }
        Done::of(part, said)
    }

    /// A title is a name, so it changes wherever it is mentioned.
    pub fn retitle(&self, shown: &mut Adventure) -> Result<Option<String>, Error> {
        let Some((part, title)) = &self.title else { return Ok(None) };
        let address = match (part, shown.target(part)) {
            (Handle::Building(town, ..), _) => format!("town:{town}/{}", shown.title_of(part).unwrap_or_default()),
            (_, target) => target.map(|target| target.to_string()).unwrap_or_default(),
        };
        names::check_name(title.trim(), "the title")?;
        // The edit's own record repeats it.
        let log = shown.names.log.clone();
        let was = rename(shown, &address, title)?;
        shown.names.log = log;
        Ok(Some(format!("\"{was}\" is now \"{}\".", title.trim())))
    }
}

/// A hex has a bullet for each bold phrase of its opening, in their order.
fn relabel(place: &mut HexPlace, old_look: &Text) {
    if old_look.bold_phrases().count() != place.look.bold_phrases().count() {
        return;
    }
    for (detail, (old, new)) in place.details.iter_mut().zip(old_look.bold_phrases().zip(place.look.bold_phrases())) {
        if detail.label.eq_ignore_ascii_case(old) {
            detail.label = capitalised(new);
        }
    }
}

/// So that a later rename reaches her words too.
fn in_given_names(mut text: Text, old: &Text, shown: &Adventure) -> Text {
    for name in &shown.names.changed {
        let is_known =
            matches!(name.owner, Owner::Town(_) | Owner::Level(_) | Owner::HomeBase) && old.words().contains(&name.now);
        if is_known || matches!(name.owner, Owner::Story | Owner::Region) {
            text.map_words(|words| with_word(words, &name.now, &name.given));
        }
    }
    text
}

fn not_found(shown: &Adventure, target: &Target, words: &str) -> Error {
    let (index, mut copy) = (Index::new(shown), shown.clone());
    let holders = copy.passages_mut().into_iter().filter(|it| index.plain(&it.words.get()).contains(words));
    let mut holders = Vec::from_iter(holders.filter_map(|it| Some(shown.target(&it.part)?.to_string())));
    holders.dedup();
    let hint = match holders.is_empty() {
        true => format!("`delvewright edit DIR {target}` lists the passages that can be changed"),
        false => format!("they are in {}", listed(&holders[..holders.len().min(4)])),
    };
    Error::usage(format!("{target} has no words {words:?}"), hint)
}
