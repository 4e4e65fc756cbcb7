//! What becomes of a faction when the DM puts others in one of its rooms.

use super::super::words::{HELP, help, membership};
use crate::content::english::capitalised;
use crate::content::fact;
use crate::generate::bestiary::Species;
use crate::generate::edit::ties;
use crate::model::{Adventure, AreaId, FactionId, FactionPost, Feature, Index, Level, Ref, Text};

pub(super) fn folk_mut(level: &mut Level, room: AreaId) -> Option<&mut Feature> {
    let area = level.areas.iter_mut().find(|area| area.id == room)?;
    area.room.as_mut()?.features.iter_mut().find(|feature| !feature.groups.is_empty())
}

/// Puts right what a post's entry says of its alarm, unless the DM has given that other words.
pub(super) fn reword_help(level: &mut Level, was: &FactionPost, now: &FactionPost) -> bool {
    let Some(folk) = folk_mut(level, was.room).filter(|_| was.help != now.help) else { return false };
    if was.help.is_empty() {
        folk.detail.push(help(now));
        return true;
    }
    let mut in_format_1 = help(was);
    in_format_1.replace(&HELP.into(), &" An alarm brings ".into());
    [help(was), in_format_1].iter().any(|old| folk.detail.replace(old, &help(now)))
}

/// Returns what the DM should know. `heirs` are those who come instead.
pub fn give_up(adventure: &mut Adventure, number: u32, room: AreaId, heirs: Option<Species>) -> Option<String> {
    let level = &mut adventure.levels[number as usize - 1];
    let place = level.holdings.iter().position(|holding| holding.posts.iter().any(|post| post.room == room))?;
    let (old, id) = (level.holdings[place].posts.clone(), level.holdings[place].faction);
    let faction = adventure.brief.factions.iter_mut().find(|faction| faction.id == id)?;
    let (name, was_the_seat) =
        (capitalised(&faction.name), old[0].room == room && faction.levels.first() == Some(&number));
    if old.len() > 1 {
        let posts = &mut level.holdings[place].posts;
        posts.retain(|post| post.room != room);
        posts.iter_mut().for_each(|post| post.help.retain(|(other, _)| *other != room));
        for (was, now) in old.iter().filter(|post| post.room != room).zip(posts.clone()) {
            reword_help(level, was, &now);
        }
    } else if faction.levels.len() > 1 {
        level.holdings.remove(place);
        faction.levels.retain(|other| *other != number);
        faction.situations.retain(|situation| situation.level != number);
        (faction.stair, faction.reach) = (None, Text::default());
    } else if let Some(heirs) = heirs.filter(|it| it.facts().all(fact!("talks", "hands"))) {
        faction.creature = heirs.id();
        return Some(format!("{name} had no other room, and are now {}.", heirs.noun(2)));
    } else {
        ties::disband(adventure, id);
        return Some(format!("{name} had no other room, and are gone from the book."));
    }
    let moved = if was_the_seat { move_leader(adventure, id) } else { None };
    Some(format!("{name} no longer have a post here.{}", moved.unwrap_or_default()))
}

fn move_leader(adventure: &mut Adventure, id: FactionId) -> Option<String> {
    let (faction, index) = (adventure.brief.faction(id)?.clone(), Index::new(adventure));
    let (number, seat, label) =
        index.find(Ref::Seat(id)).map(|(level, area)| (level.number, area.id, level.label(area)))?;
    let folk = folk_mut(&mut adventure.levels[number as usize - 1], seat)?;
    let leads =
        Text::from(format!("{} leads {} and has {} hp.", faction.leader, faction.name, folk.groups[0].hp.first()?));
    if !folk.detail.replace(&membership(&faction), &leads) {
        folk.detail.push_sentence(leads);
    }
    Some(format!(" {} is now in {label}.", faction.leader))
}
