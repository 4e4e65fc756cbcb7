//! The one way from format 1 to the present format. What format 2 adds reads as empty where it is absent.

use crate::content::english::capitalised;
use crate::model::site::SiteMap;
use crate::model::{Adventure, AreaId, Cite, Copies, FORMAT, Level, Ref, Span, Text};

pub fn migrated(mut adventure: Adventure) -> Adventure {
    if adventure.format == 1 {
        adventure.site_maps.iter_mut().for_each(SiteMap::hide_format_1_hazards);
        adventure.levels.iter_mut().for_each(|level| refer_to_creatures(level, &adventure.copies));
    }
    Adventure { format: FORMAT, ..adventure }
}

/// Creatures, as a room's text may name them.
struct Den {
    room: AreaId,
    creature: String,
    name: String,
}

/// Format 1 names another room's creatures in plain words. As references they read the same, and a reroll can mend them.
fn refer_to_creatures(level: &mut Level, copies: &Copies) {
    let dens = level.rooms().filter_map(|(area, room)| {
        let group = room.groups().next().filter(|group| group.name.is_none() && !copies.noun(group).is_empty())?;
        Some(Den { room: area.id, creature: group.creature.clone(), name: format!("the {}", copies.noun(group)) })
    });
    let mut dens = Vec::from_iter(dens);
    // "The goblin king" is not "the goblin".
    dens.sort_by_key(|den| std::cmp::Reverse(den.name.len()));
    let refer = |text: &mut Text, own: Option<&String>| {
        let cited = Vec::from_iter(text.cites().map(|(room, _)| room));
        let (named, others): (Vec<&Den>, Vec<&Den>) = dens.iter().partition(|den| cited.contains(&den.room));
        for den in named.into_iter().chain(others).filter(|den| Some(&den.creature) != own) {
            replace(text, &den.name, Ref::Cited(den.room, Cite::Name));
            replace(text, &capitalised(&den.name), Ref::Cited(den.room, Cite::OpeningName));
        }
    };
    for room in level.areas.iter_mut().filter_map(|area| area.room.as_mut()) {
        let own = room.groups().next().map(|group| group.creature.clone());
        room.texts_mut().for_each(|text| refer(text, own.as_ref()));
    }
    level
        .doorways
        .iter_mut()
        .flat_map(|way| way.secret.iter_mut().chain(&mut way.trap))
        .for_each(|text| refer(text, None));
    for wanderer in level.wanderers.iter_mut().chain(&mut level.patrols) {
        refer(&mut wanderer.errand, Some(&wanderer.group.creature));
    }
}

/// Only where `name` stands as whole words.
fn replace(text: &mut Text, name: &str, with: Ref) {
    let mut at = 0;
    while let Some(span) = text.0.get(at) {
        let found = match span {
            Span::Plain(words) => words.match_indices(name).map(|(i, _)| (&words[..i], &words[i + name.len()..])).find(
                |(before, after)| !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric),
            ),
            _ => None,
        };
        if let Some((before, after)) = found {
            let spans = [Text::from(before), with.into(), after.into()].map(|part| part.0).concat();
            text.0.splice(at..=at, spans);
        }
        at += 1;
    }
}
