//! Edits of one thing of an entry: finds the thing that the DM means, and has it added, removed or moved.

use super::{Done, abroad, part_of, room_of, site_things};
use crate::content::english::{capitalised, listed};
use crate::error::Error;
use crate::generate::prose::Writer;
use crate::generate::stock::{alter, label_of};
use crate::model::{Adventure, Feature, Handle, Room, Span, Subject, Target, Text, ThingSort};
use crate::seed::Seed;

/// A bullet's label has no more words than this.
const LONGEST_LABEL: usize = 4;

fn entry_of<'a>(adventure: &'a mut Adventure, target: &Target) -> Result<(Handle, &'a mut Vec<Feature>), Error> {
    let part = part_of(adventure, target)?;
    let unsuited = || Error::usage(format!("{target} has no things of its own"), "name a room or an area of a site");
    let features = adventure.features_mut(&part).ok_or_else(unsuited)?;
    Ok((part, features))
}

/// The place among `features` of the one that is meant.
fn find(features: &[Feature], typed: &str, target: &Target) -> Result<usize, Error> {
    let wanted = typed.trim().trim_end_matches(':').to_lowercase();
    let label = wanted.trim_end_matches(" (trap)");
    let numbered = wanted.strip_prefix('#').and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
    let tests: [&dyn Fn(&Feature) -> bool; 3] = [
        &|it| it.label.to_lowercase() == label,
        &|it| match wanted.as_str() {
            "trap" => it.subject == Subject::Trap,
            "creatures" => !it.groups.is_empty(),
            "treasure" => alter::is_treasure(it),
            _ => false,
        },
        &|it| [&it.look, &it.detail].iter().any(|text| text.words().to_lowercase().contains(&wanted)),
    ];
    let matches =
        |test: &&dyn Fn(&Feature) -> bool| Vec::from_iter((0..features.len()).filter(|&place| test(&features[place])));
    let found = tests.iter().filter(|_| !wanted.is_empty()).map(matches).find(|places| !places.is_empty());
    let name = |place: usize| format!("{} (#{})", alter::name_of(&features[place]), place + 1);
    match (numbered.filter(|place| *place < features.len()), found.as_deref()) {
        (Some(place), _) | (None, Some(&[place])) => Ok(place),
        (None, Some(several)) => Err(Error::usage(
            format!("more than one thing in {target} answers to {typed:?}"),
            format!("give the number of one: {}", listed(&Vec::from_iter(several.iter().map(|place| name(*place))))),
        )),
        (None, None) => {
            let things = (0..features.len()).filter(|&place| features[place].note.is_empty()).map(name);
            Err(Error::usage(
                format!("{target} has no {typed:?}"),
                format!("it has {}", listed(&Vec::from_iter(things))),
            ))
        }
    }
}

/// With bold words, the sentences as far as those are seen, and the rest is their bullet.
fn feature_of(text: &Text) -> Feature {
    let sentences = text.sentences();
    let lead = match text.0.as_slice() {
        [Span::Plain(words), ..] => words.split_once(": ").map(|(label, _)| (label, Text::from(format!("{label}: ")))),
        [Span::Bold { bold }, Span::Plain(words), ..] if bold.ends_with(':') || words.starts_with(':') => {
            let joint = if bold.ends_with(':') { " " } else { ": " };
            Some((bold.trim_end_matches(':'), crate::model::text![Text::bold(bold), joint]))
        }
        _ => None,
    };
    if let Some((label, lead)) =
        lead.filter(|(label, _)| label.split(' ').count() <= LONGEST_LABEL && !label.contains('.'))
    {
        let mut detail = text.clone();
        detail.replace(&lead, &Text::default());
        return Feature { subject: Subject::Hidden, label: capitalised(label), detail, ..Feature::default() };
    }
    let seen = sentences.iter().position(|it| it.bold_phrases().next().is_some()).map_or(sentences.len(), |at| at + 1);
    let [look, detail] = [&sentences[..seen], &sentences[seen..]].map(|part| Text::of_sentences(part.to_vec()));
    let subject = if detail.is_empty() { Subject::Setting } else { Subject::Thing };
    Feature { subject, label: label_of(&look), look: look.capitalised(), detail, ..Feature::default() }
}

pub fn add(
    adventure: &mut Adventure,
    target: &Target,
    text: &Text,
    prop: Option<&str>,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Done, Error> {
    if text.is_empty() {
        return Err(Error::usage(
            "there is nothing to add",
            "give a sentence, like \"A **chest** stands here. It is empty.\"",
        ));
    }
    let (part, feature) = (entry_of(adventure, target)?.0, feature_of(text));
    let mut said = vec![format!("Added {} to {target}.", alter::name_of(&feature))];
    match part {
        Handle::Room(id) => said.extend(alter::add(adventure, id, feature, prop, seed, writer)?),
        _ => said.extend(site_things::add(adventure, &part, feature, prop, writer.content)?),
    }
    Ok(Done::of(part, said))
}

pub fn roll(
    adventure: &mut Adventure,
    target: &Target,
    sort: ThingSort,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Done, Error> {
    let id = room_of(adventure, target)?;
    Ok(Done::of(Handle::Room(id), alter::roll(adventure, id, sort, seed, writer)?))
}

pub fn remove(
    adventure: &mut Adventure,
    target: &Target,
    thing: &str,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Done, Error> {
    let (part, features) = entry_of(adventure, target)?;
    let place = find(features, thing, target)?;
    let said = match part {
        Handle::Room(id) => alter::remove(adventure, id, place, seed, writer)?,
        _ if !features[place].groups.is_empty() => abroad::remove_creatures(adventure, &part, place, writer)?,
        _ => {
            let said = format!("Removed {} from {target}.", alter::name_of(&features[place]));
            [said].into_iter().chain(site_things::remove(adventure, &part, place)).collect()
        }
    };
    Ok(Done::of(part, said))
}

pub fn reroll(
    adventure: &mut Adventure,
    target: &Target,
    thing: &str,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Done, Error> {
    let id = room_of(adventure, target)?;
    let place = find(entry_of(adventure, target)?.1, thing, target)?;
    Ok(Done::of(Handle::Room(id), alter::reroll(adventure, id, place, seed, writer)?))
}

pub fn move_prop(
    adventure: &mut Adventure,
    target: &Target,
    prop: &str,
    by: [f64; 2],
    turn: i32,
) -> Result<Done, Error> {
    let id = room_of(adventure, target)?;
    let place = adventure.room_mut(id).and_then(|room| prop_called(room, prop)).ok_or_else(|| {
        let room = adventure.area(id).and_then(|(_, area)| area.room.as_ref());
        let props =
            (1..).zip(room.into_iter().flat_map(Room::props)).map(|(number, it)| format!("{} (#{number})", it.prop));
        let props = Some(listed(&Vec::from_iter(props))).filter(|list| !list.is_empty());
        Error::usage(format!("{target} has no prop {prop:?}"), format!("it has {}", props.as_deref().unwrap_or("none")))
    })?;
    Ok(Done::of(Handle::Room(id), alter::move_prop(adventure, id, place, by, turn)?))
}

/// Its place among the room's props.
fn prop_called(room: &Room, typed: &str) -> Option<usize> {
    let wanted = typed.trim().to_lowercase();
    if let Some(number) = wanted.strip_prefix('#') {
        return number.parse::<usize>().ok()?.checked_sub(1).filter(|place| *place < room.props().count());
    }
    let mut labels =
        room.features.iter().flat_map(|feature| feature.props.iter().map(|_| feature.label.to_lowercase()));
    labels.position(|label| label == wanted).or_else(|| room.props().position(|it| it.prop == wanted.replace(' ', "-")))
}
