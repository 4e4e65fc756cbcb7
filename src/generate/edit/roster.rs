//! Reads a list of creatures as a DM types it, such as "an ogre, 2 wolves".

use super::{Done, abroad, part_of};
use crate::content::english::in_words;
use crate::content::{Content, Ruleset};
use crate::error::Error;
use crate::generate::bestiary::Species;
use crate::generate::prose::Writer;
use crate::generate::stock::alter;
use crate::model::{Adventure, Copies, Group, Handle, Target};
use crate::seed::Seed;

const MOST_CREATURES: u32 = 200;
const MOST_GROUPS: usize = 6;

/// As [`choose`] reads it.
pub fn roster_of<'a>(groups: impl IntoIterator<Item = &'a Group>, copies: &Copies) -> String {
    let each = groups.into_iter().map(|group| format!("{} {}", group.hp.len(), copies.noun(group)));
    Some(Vec::from_iter(each).join(", ")).filter(|list| !list.is_empty()).unwrap_or_else(|| "none".to_owned())
}

/// The singular and plural of all that an edit can choose: the rule system's, and those of her packs.
pub fn creature_names(adventure: &Adventure) -> Result<Vec<[String; 2]>, Error> {
    adventure.packs.feed(&adventure.settings.cut(), |content| {
        let all = content.ruleset(&adventure.settings.system).into_iter().flat_map(|rules| content.creatures_in(rules));
        let mut names = Vec::from_iter(all.map(|creature| [1, 2].map(|count| creature.noun(count).to_owned())));
        names.sort();
        names.dedup();
        Ok(names)
    })
}

pub fn choose(
    adventure: &mut Adventure,
    target: &Target,
    typed: &str,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Done, Error> {
    let part = part_of(adventure, target)?;
    let old = adventure.groups_in(&part).ok_or_else(|| {
        Error::usage(format!("{target} has no creatures of its own"), "name a room, a keyed hex or an area of a site")
    })?;
    writer.rng = seed.stream("creatures");
    let groups = read(typed, &old, writer)?;
    let said = match part {
        Handle::Room(id) => alter::set_creatures(adventure, id, groups, seed, writer)?,
        _ => abroad::set_creatures(adventure, &part, groups, writer)?,
    };
    Ok(Done::of(part, said))
}

/// Those of a kind that was there keep their hit points, name and spells.
fn read(typed: &str, old: &[Group], writer: &mut Writer) -> Result<Vec<Group>, Error> {
    let typed = typed.trim().to_lowercase();
    if ["none", "nobody", "0"].contains(&typed.as_str()) {
        return Ok(Vec::new());
    }
    let items = Vec::from_iter(typed.split([',', '+']).flat_map(|item| item.split(" and ")).map(str::trim));
    if items.len() > MOST_GROUPS {
        return Err(Error::usage("those are too many kinds of creature for one place", "give up to six"));
    }
    let (mut old, mut groups) = (old.to_vec(), Vec::new());
    for item in items {
        let (count, noun) = counted(item)?;
        let named = old.iter().find(|group| group.name.as_ref().is_some_and(|name| name.to_lowercase() == noun));
        let own = old
            .iter()
            .filter_map(|group| Species::by_id(writer.content, &group.creature))
            .find(|it| is_called(*it, noun));
        let species = match named.and_then(|group| Species::by_id(writer.content, &group.creature)).or(own) {
            Some(species) => species,
            None => species_called(noun, writer.content, writer.rules)?,
        };
        let is_plural = noun != species.noun(1).to_lowercase() && noun == species.noun(2).to_lowercase();
        let count = count
            .unwrap_or_else(|| if is_plural { species.creature.row.group.roll(&mut writer.rng).max(2) } else { 1 });
        let mut group = species.roll_group(count, writer);
        let kin = old.iter().position(|it| it.creature == group.creature && (it.name.is_none() || count == 1));
        if let Some(was) = kin.map(|place| old.remove(place)) {
            group.hp.iter_mut().zip(&was.hp).for_each(|(hp, had)| *hp = *had);
            group.hp.sort_by(|a, b| b.cmp(a));
            (group.name, group.spells) = (was.name, was.spells);
        }
        groups.push(group);
    }
    Ok(groups)
}

/// Its number, if it gives one, and the rest.
fn counted(item: &str) -> Result<(Option<u32>, &str), Error> {
    let Some((first, rest)) = item.split_once(' ') else { return Ok((None, item)) };
    let is_figures = first.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
    let count = match first {
        "a" | "an" => Some(1),
        _ if is_figures => Some(first.parse().unwrap_or(0)),
        _ => (1..=20).find(|count| in_words(*count) == first),
    };
    match count {
        None => Ok((None, item)),
        Some(count @ 1..=MOST_CREATURES) => Ok((Some(count), rest.trim())),
        Some(_) => Err(Error::usage(format!("there cannot be {item}"), "give from 1 to 200, or \"none\"")),
    }
}

fn is_called(species: Species, noun: &str) -> bool {
    [species.noun(1), species.noun(2), species.id()].iter().any(|name| name.to_lowercase() == noun)
}

fn species_called<'c>(noun: &str, content: &'c Content, rules: &'c Ruleset) -> Result<Species<'c>, Error> {
    let living = content.creatures_in(rules).map(Species::living);
    let risen = content.creatures_in(rules).filter_map(Species::risen);
    // Her own come before the built-in of the same name, and a villain's figures last.
    let alike = living.clone().chain(risen).filter(|species| is_called(*species, noun));
    alike.min_by_key(|it| (!it.creature.row.favoured, it.creature.row.villain.is_some())).ok_or_else(|| {
        let likeness = |name: &String| (strsim::jaro_winkler(&name.to_lowercase(), noun) * 1e6) as u32;
        let nearest = living.map(|species| species.noun(2)).max_by_key(likeness).unwrap_or_default();
        let hint =
            format!("give a number and a name, like \"4 {nearest}\"; `delvewright tables show creature` lists them");
        Error::usage(format!("the bestiary has no {noun:?}"), hint)
    })
}
