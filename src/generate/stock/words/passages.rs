//! The words for what lies between a level's rooms: doorways, wanderers, and those who move in later.

use super::things::sentences;
use super::{Draft, scope_in};
use crate::content::english::capitalised;
use crate::content::{TrapRow, TrapSite, fact};
use crate::generate::prose::{Dealer, Writer, WritingScope};
use crate::generate::stock::cast::Calling;
use crate::generate::stock::plan::{RoomCasting, Voice};
use crate::generate::stock::wanderers::Rover;
use crate::generate::stock::{links, lore, oddities};
use crate::model::{Cite, Doorway, Restock, Text, Wanderer, text};
use crate::seed::Stream;

/// The words round the room that wanderers come from.
pub const FROM: [&str; 2] = [" (from ", ")"];

/// A builder who had a trap that worked used it again, on up to this many doorways.
const DOORWAYS_PER_DESIGN: usize = 5;

/// A trap on a doorway or a container, which has no bullet of its own.
pub fn small_trap<'c>(
    sites: &[TrapSite],
    scope: &WritingScope<'c>,
    writer: &mut Writer<'c>,
) -> Option<(&'c TrapRow, Text)> {
    let dealer = &mut Dealer { rng: Stream::from_number(writer.rng.number()), deck: &mut writer.deck };
    let (row, variant) = oddities::peek_trap(writer.content, sites, scope, &[], dealer)?;
    oddities::spend_trap(row, variant, dealer);
    let scope = &mut scope.for_row(&row.vars);
    let mut text = sentences(variant.parts(), scope, writer);
    text.push_sentence(writer.ruling("trap", scope));
    Some((row, text))
}

/// The door traps that a level has so far, and how many doorways have each.
#[derive(Default)]
struct Designs<'c>(Vec<(&'c TrapRow, Text, usize)>);

impl<'c> Designs<'c> {
    fn for_doorway(&mut self, way: &Doorway, scope: &WritingScope<'c>, writer: &mut Writer<'c>) -> Option<Text> {
        let sites: &[_] =
            if way.kind.has_leaf() { &[TrapSite::Door, TrapSite::Threshold] } else { &[TrapSite::Threshold] };
        let suits = |row: &TrapRow| sites.contains(&row.on) && row.needs.hold(scope.context);
        if let Some((_, text, uses)) = self.0.iter_mut().find(|it| it.2 < DOORWAYS_PER_DESIGN && suits(it.0)) {
            *uses += 1;
            return Some(text.clone());
        }
        let (row, text) = small_trap(sites, scope, writer)?;
        // What it says of other rooms is true only from here.
        self.0.extend(text.refs().next().is_none().then(|| (row, text.clone(), 1)));
        Some(text)
    }
}

/// How a secret door shows, and how it opens.
pub fn secret<'c>(scope: &WritingScope<'c>, writer: &mut Writer<'c>) -> Option<Text> {
    let rows = writer.content.secrets.iter().filter(|it| scope.allows(&it.needs, &it.vars, [&it.sign, &it.opens]));
    let row = writer.deck.draw(&mut writer.rng, rows.map(|row| (row, !row.sign.card(), row.needs.weight())))?;
    let scope = &mut scope.for_row(&row.vars);
    Some(text![writer.say(&row.sign, scope), "; ", writer.say(&row.opens, scope)])
}

/// For each doorway that touches no kept room: its place in the level's list, its secret and its trap.
pub fn doorways<'c>(
    of: RoomCasting<'_, '_, 'c>,
    drafts: &mut [Draft],
    writer: &mut Writer<'c>,
) -> Vec<(usize, Option<Text>, Option<Text>)> {
    let (survey, mut designs) = (of.survey, Designs::default());
    let describe = |(door, way): (usize, &Doorway)| {
        let rooms = [way.a, way.b].map(|area| survey.room_of(area));
        let is_kept = rooms.iter().flatten().any(|&room| survey.rooms[room].kept.is_some());
        if is_kept || !(way.is_secret() || way.trap.is_some()) {
            return None;
        }
        // The DM's own map may have a door in mid-passage, which belongs to no room that is being stocked again.
        let is_told = survey.is_partial && way.secret.as_ref().is_some_and(|how| !how.is_empty());
        let nearest = || survey.room_of(survey.graph.nearest_exit(survey.level, way).filter(|_| !is_told)?.0);
        let room = rooms[0].or(rooms[1]).or_else(nearest)?;
        let scope = &of.scopes[room];
        let secret = way.secret.as_ref().map(|_| secret(scope, writer).unwrap_or_default());
        // A kept room's exits may point to this one's trap.
        let is_shared = |trap: &&Text| survey.is_partial && !trap.is_empty() && trap.refs().next().is_none();
        let trap = way.trap.as_ref().filter(is_shared).cloned();
        let trap = trap.or_else(|| way.trap.as_ref().and_then(|_| designs.for_doorway(way, scope, writer)));
        drafts[room].credit_finds(writer);
        Some((door, secret, trap))
    };
    survey.level.doorways.iter().enumerate().filter_map(describe).collect()
}

/// Each goes on an errand of the scheme or of its faction's trouble, while those last.
pub fn wanderers<'c>(of: RoomCasting<'_, '_, 'c>, rovers: Vec<Rover<'c>>, writer: &mut Writer<'c>) -> Vec<Wanderer> {
    let survey = of.survey;
    let mut passage = WritingScope::new(lore::context(survey.frame, survey.theme, survey.content));
    passage.context.facts |= survey.theme.plans[0].facts() | fact!("dry");
    // Errands point at rooms as seen from the way in.
    links::link_places(survey, 0, of.lots, of.caches, &mut passage, &mut writer.rng);
    let wanderer = |Rover { species, group, home, band, serves_villain }| {
        let mut scope = passage.clone();
        species.introduce(group.hp.len(), &mut scope);
        links::link_strangers(survey, 0, of.cast, Some(species), &mut scope);
        let can_carry = serves_villain && species.facts().any(fact!("hands"));
        let of_scheme =
            survey.scheme.and_then(|it| it.errands.as_ref()).filter(|_| can_carry).map(|it| (it, Voice::Scheme));
        let of_band = band.and_then(|band| Some((of.bands[band].situation?.errands.as_ref()?, Voice::Tenants(band))));
        let mut own = writer.rng.shuffled(of_scheme.into_iter().chain(of_band)).into_iter();
        let fresh =
            own.clone().find_map(|(errands, voice)| writer.say_fresh(errands, &mut scope_in(of, 0, &scope, voice)));
        // The general errands would not suit the villain's own servants.
        let stale = own.next().filter(|_| serves_villain);
        let mut errand = fresh.unwrap_or_else(|| match stale {
            Some((errands, voice)) => writer.say(errands, &mut scope_in(of, 0, &scope, voice)),
            None => writer.line("errand", &mut scope),
        });
        home.into_iter().for_each(|home| errand.push(text![FROM[0], survey.cite(home, Cite::Home), FROM[1]]));
        Wanderer { group, errand, faction: band.map(|band| of.bands[band].faction.id) }
    };
    rovers.into_iter().map(wanderer).collect()
}

/// A row for each faction, and one for the rest of the level.
pub fn restocking<'c>(of: RoomCasting<'_, '_, 'c>, writer: &mut Writer<'c>) -> Vec<Restock> {
    let level = WritingScope::new(lore::context(of.survey.frame, of.survey.theme, of.survey.content));
    let mut rows = Vec::new();
    for (i, band) in of.bands.iter().enumerate() {
        let neighbours = of.survey.rooms[band.posts[0]].by_distance.iter();
        let heirs = neighbours.filter_map(|&room| Some((room, of.cast[room].as_ref()?))).find(|(_, these)| {
            let is_free = matches!(these.calling, Calling::Stray) || these.band().is_some_and(|other| other != i);
            is_free && !these.species.facts().any(fact!("rooted", "aquatic", "huge"))
        });
        let scope = &mut level.clone();
        let then = match heirs {
            Some((room, these)) => {
                scope.set("who", these.species.the(these.count() as u32));
                these.band().into_iter().for_each(|other| scope.set("band", of.bands[other].faction.name.as_str()));
                let table = if these.band().is_some() { "restock.rival" } else { "restock.beast" };
                text![writer.line(table, scope), FROM[0], of.survey.link(room), FROM[1]]
            }
            None => writer.line("restock.other", scope),
        };
        rows.push(Restock { cleared: capitalised(&band.faction.name).into(), then });
    }
    let cleared = if of.bands.is_empty() { "Any room" } else { "Any other room" }.into();
    rows.push(Restock { cleared, then: writer.line("restock.other", &mut level.clone()) });
    rows
}
