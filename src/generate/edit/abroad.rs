//! Other creatures in a keyed hex, or in an area of its map. The hex counts all that its areas hold.

use super::roster_of;
use crate::content::english::{capitalised, listed};
use crate::error::Error;
use crate::generate::bestiary::Species;
use crate::generate::prose::{Writer, WritingScope};
use crate::generate::stock::alter::{Nouns, renumber};
use crate::generate::stock::{label_of, look_of};
use crate::generate::{copies, region};
use crate::model::region::{Detail, HexPlace};
use crate::model::{Adventure, Feature, Group, Handle, Subject, Text, text};

/// What the party sees of them, and their bullet.
fn described(groups: &[Group], writer: &mut Writer) -> Option<(Text, Text)> {
    let (species, count) = (Species::by_id(writer.content, &groups.first()?.creature)?, groups[0].hp.len());
    let ((number, noun), scope) = (species.counted(count), &mut WritingScope::default());
    species.introduce(count, scope);
    let look = text![capitalised(&number), " ", Text::bold(noun), if count == 1 { " is here." } else { " are here." }];
    let mut detail = look_of(species, scope, writer);
    if !species.risen {
        detail.push_sentence(writer.say(&species.creature.row.wants, scope));
    }
    Some((look, detail))
}

fn place_mut<'a>(adventure: &'a mut Adventure, id: &str) -> Result<&'a mut HexPlace, Error> {
    let place = adventure.region.iter_mut().flat_map(|region| &mut region.places).find(|place| place.id == id);
    place.ok_or_else(|| Error::usage(format!("there is no site {id:?}"), "name a keyed hex"))
}

pub fn set_creatures(
    adventure: &mut Adventure,
    part: &Handle,
    groups: Vec<Group>,
    writer: &mut Writer,
) -> Result<Vec<String>, Error> {
    let (Handle::Site(id) | Handle::SiteArea(id, ..)) = part else { return Ok(Vec::new()) };
    let (old, was) = (adventure.groups_in(part).unwrap_or_default(), place_mut(adventure, id)?.groups.clone());
    copies::add_blocks(&mut adventure.copies, &groups, writer);
    let [from, to] = [&old, &groups].map(|groups| roster_of(groups, &adventure.copies));
    let is_alike = |a: &Group, b: &Group| a.creature == b.creature && (a.hp.len() == 1) == (b.hp.len() == 1);
    let keeps_words = old.len() == groups.len() && old.iter().zip(&groups).all(|(a, b)| is_alike(a, b));
    let words = if keeps_words { None } else { described(&groups, writer) };
    match adventure.features_mut(part) {
        Some(features) if keeps_words => {
            let mut groups = groups.into_iter();
            for feature in features {
                for (group, new) in feature.groups.iter_mut().zip(&mut groups) {
                    renumber(&mut feature.look, group, &new);
                    *group = new;
                }
            }
        }
        Some(features) => {
            features.retain(|feature| feature.groups.is_empty());
            let subject = Subject::Creatures;
            features.extend(words.map(|(look, detail)| Feature {
                subject,
                label: label_of(&look),
                look,
                detail,
                groups,
                ..Feature::default()
            }));
        }
        None => {
            let place = place_mut(adventure, id)?;
            if place.map.is_some() {
                let hint = format!("name one of its areas, like site:{id}/1");
                return Err(Error::usage(format!("the creatures of site:{id} are in its map's key"), hint));
            }
            if !keeps_words {
                reword(place, words);
            }
            place.groups = groups;
        }
    }
    let mut said = vec![format!("It had {from}, and now has {to}.")];
    said.extend(follow(adventure, id, &was, writer)?);
    Ok(said)
}

pub fn remove_creatures(
    adventure: &mut Adventure,
    part: &Handle,
    place: usize,
    writer: &mut Writer,
) -> Result<Vec<String>, Error> {
    let Handle::SiteArea(id, ..) = part else { return Ok(Vec::new()) };
    let was = place_mut(adventure, id)?.groups.clone();
    let gone = adventure.features_mut(part).map(|features| features.remove(place)).unwrap_or_default();
    let mut said = vec![format!("Removed {}.", roster_of(&gone.groups, &adventure.copies))];
    said.extend(follow(adventure, id, &was, writer)?);
    Ok(said)
}

/// Puts new folk in the place of what a hex said of its old.
fn reword(place: &mut HexPlace, words: Option<(Text, Text)>) {
    let labels = Vec::from_iter(place.details.extract_if(.., |it| it.is_folk).map(|it| it.label.to_lowercase()));
    let is_theirs = |bold: &str| labels.contains(&bold.to_lowercase());
    place.look.drop_sentences(|it| it.bold_phrases().count() == 1 && it.bold_phrases().all(is_theirs));
    if let Some((look, text)) = words {
        place.details.push(Detail { label: label_of(&look), text, is_folk: true });
        place.look.push_sentence(look);
    }
}

/// Makes the hex, and those who wander from it, agree with who is there now.
fn follow(adventure: &mut Adventure, id: &str, was: &[Group], writer: &mut Writer) -> Result<Vec<String>, Error> {
    if let Some(map) = adventure.site_map(id) {
        let mut all: Vec<Group> = Vec::new();
        for group in map.areas.iter().flat_map(|area| &area.features).flat_map(|feature| &feature.groups) {
            match all.iter_mut().find(|it| it.creature == group.creature && it.name.is_none() && group.name.is_none()) {
                Some(kin) => kin.hp.extend(&group.hp),
                None => all.push(Group { danger: None, ..group.clone() }),
            }
        }
        if all.is_empty() {
            return Err(Error::usage(
                "a site with a map must have someone in it",
                "put creatures in another area first",
            ));
        }
        // The hex goes on speaking of the same folk, while any are left.
        all.sort_by_key(|group| was.iter().position(|old| old.creature == group.creature).unwrap_or(was.len()));
        place_mut(adventure, id)?.groups = all;
    }
    let place = place_mut(adventure, id)?;
    let (hex, now, folk) = (place.hex, place.groups.clone(), place.folk().cloned());
    for (old, new) in was
        .iter()
        .filter_map(|old| Some((old, now.iter().find(|it| it.creature == old.creature && it.name == old.name)?)))
    {
        renumber(&mut place.look, old, new);
    }
    let gone = Vec::from_iter(was.iter().filter(|old| now.iter().all(|it| it.creature != old.creature)));
    let (mut said, mut left) = (region::retable(adventure, hex, writer)?, Vec::new());
    let is_here = |part: &Handle| matches!(part, Handle::Site(site) | Handle::SiteArea(site, ..) if site == id);
    for old in gone {
        let Some(nouns) = Nouns::of(old, folk.as_ref(), writer.content) else { continue };
        adventure.texts_mut().filter(|(part, _)| is_here(part)).for_each(|(_, text)| nouns.swap_in(text));
        place_mut(adventure, id)?.details.iter_mut().for_each(|detail| detail.label = nouns.swapped(&detail.label));
        left.extend(super::ties::parts_where(adventure, |part, text| is_here(part) && nouns.is_in(text)));
    }
    said.extend((!left.is_empty()).then(|| format!("Those who have gone are still named in {}.", listed(&left))));
    Ok(said)
}
