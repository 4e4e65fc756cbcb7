//! Draws features, traps and specials from the general tables.

use super::furnish::Floors;
use super::plan::{Draw, PlannedThing, What};
use crate::content::{
    Content, Contents, FeatureRow, Odds, Slot, SpecialRow, TrapRow, TrapSite, TrapVariant, card_for, fact,
};
use crate::generate::prose::{Dealer, WritingScope};
use crate::model::{Subject, Thread};

/// Rows that are tried for a place on the floor before a slot is left empty.
const TRIES: usize = 10;

pub fn draw(rooms: &mut Floors, room: usize, draw: Draw, dealer: &mut Dealer) -> Option<()> {
    let (content, mut scope) = (rooms.of.survey.content, rooms.of.scopes[room].clone());
    let kind = rooms.plans[room].kind;
    kind.into_iter().for_each(|kind| scope.context.facts |= kind.room_type.0);
    // Rows without props always fit, so a trap or a special is always found.
    let mut refused = Vec::new();
    match draw {
        Draw::Feature(Slot::Former) => add_feature(rooms, room, &Vec::from_iter(&kind?.features), None, &scope, dealer),
        Draw::Feature(slot) => {
            let (rows, odds) = content.features_for(slot)?;
            add_feature(rooms, room, &rows, Some(odds), &scope, dealer)
        }
        Draw::Trap => (0..content.traps.len()).find_map(|_| add_trap(rooms, room, &scope, &mut refused, dealer)),
        Draw::Special => {
            (0..content.specials.len()).find_map(|_| add_special(rooms, room, &scope, &mut refused, dealer))
        }
    }
}

/// One of the least used that suit the room and fit in it.
fn add_feature<'c>(
    rooms: &mut Floors<'_, '_, 'c>,
    room: usize,
    rows: &[&'c FeatureRow],
    odds: Option<&Odds>,
    scope: &WritingScope,
    dealer: &mut Dealer,
) -> Option<()> {
    let (mut tried, card) = (Vec::new(), |i: usize| !rows[i].detail.card());
    while tried.len() < TRIES {
        let suits = |&i: &usize| {
            let FeatureRow { needs, vars, look, detail, now, .. } = rows[i];
            scope.allows(needs, vars, look.iter().chain([detail]).chain(now)) && !tried.contains(&i)
        };
        let unused =
            odds.and_then(|it| it.roll_for(&mut dealer.rng, |i, _| suits(&i) && dealer.deck.uses(card(i)) == 0));
        let options = (0..rows.len()).filter(suits).map(|i| (i, card(i), rows[i].needs.weight()));
        let chosen = unused.or_else(|| Some(dealer.peek(options)?.0))?;
        tried.push(chosen);
        let subject = match rows[chosen].slot {
            Slot::Water => Subject::Water,
            Slot::Chasm => Subject::Chasm,
            _ => Subject::Thing,
        };
        if rooms.try_to_add(room, PlannedThing::new(What::Feature(rows[chosen]), subject), &mut dealer.rng).is_some() {
            dealer.deck.spend(card(chosen));
            return Some(());
        }
    }
    None
}

/// Each of the twenty kinds is as likely as the next, among the rows least used.
pub fn peek_trap<'c>(
    content: &'c Content,
    sites: &[TrapSite],
    scope: &WritingScope,
    refused: &[u32],
    dealer: &mut Dealer,
) -> Option<(&'c TrapRow, &'c TrapVariant)> {
    let variants = |row: &'c TrapRow| row.variants.iter().filter(|it| scope.allows(&row.needs, &row.vars, it.parts()));
    let rows = content.traps.iter().filter(|row| {
        sites.contains(&row.on) && scope.allows(&row.needs, &row.vars, &row.look) && variants(row).next().is_some()
    });
    let deck = &*dealer.deck;
    let options = rows.map(|row| (row, trap_card(row), 64 >> deck.uses(card_for(&row.kind)).min(6)));
    let (row, _) = deck.peek(&mut dealer.rng, options.filter(|option| !refused.contains(&option.1)))?;
    Some((row, dealer.peek(variants(row).map(|variant| (variant, !variant.effect.card(), 1)))?.0))
}

fn trap_card(row: &TrapRow) -> u32 {
    !row.variants[0].sign.card()
}

pub fn spend_trap(row: &TrapRow, variant: &TrapVariant, dealer: &mut Dealer) {
    [trap_card(row), card_for(&row.kind), !variant.effect.card()].into_iter().for_each(|card| dealer.deck.spend(card));
}

fn add_trap(
    rooms: &mut Floors,
    room: usize,
    scope: &WritingScope,
    refused: &mut Vec<u32>,
    dealer: &mut Dealer,
) -> Option<()> {
    let (row, variant) = peek_trap(rooms.of.survey.content, &[TrapSite::Room], scope, refused, dealer)?;
    refused.push(trap_card(row));
    rooms.try_to_add(room, PlannedThing::new(What::Trap(row, variant), Subject::Trap), &mut dealer.rng)?;
    let is_lid = |prop: &str| matches!(prop, "trapdoor" | "pit") && row.kind == "fall";
    rooms.plans[room].pieces.last_mut()?.props.iter_mut().for_each(|placed| placed.hidden = is_lid(&placed.prop));
    spend_trap(row, variant, dealer);
    Some(())
}

fn add_special<'c>(
    rooms: &mut Floors<'_, '_, 'c>,
    room: usize,
    scope: &WritingScope,
    refused: &mut Vec<u32>,
    dealer: &mut Dealer,
) -> Option<()> {
    let of = rooms.of;
    let variants =
        |row: &'c SpecialRow| row.variants.iter().filter(|it| scope.allows(&row.needs, &row.vars, it.parts()));
    let is_spare = |&other: &usize| {
        let (chamber, lot) = (&of.survey.rooms[other], &of.lots[other]);
        let is_clear = lot.contents == Contents::Empty && !lot.is_quiet && rooms.plans[other].things() <= 1;
        is_clear && chamber.is_open && chamber.kept.is_none() && !chamber.context.facts.any(fact!("flooded"))
    };
    let hosts = Vec::from_iter(of.survey.rooms[room].by_distance.iter().copied().skip(1).filter(is_spare).take(4));
    let rows = of.survey.content.specials.iter().filter(|row| {
        let far_look = row.far.iter().flat_map(|far| &far.look);
        scope.allows(&row.needs, &row.vars, row.look.iter().chain(far_look))
            && variants(row).next().is_some()
            && (row.far.is_none() || !hosts.is_empty())
    });
    let options = rows.map(|row| (row, !row.variants[0].hint.card(), row.needs.weight()));
    let (row, card) = dealer.peek(options.filter(|option| !refused.contains(&option.1)))?;
    refused.push(card);
    let (variant, variant_card) = dealer.peek(variants(row).map(|variant| (variant, !variant.effect.card(), 1)))?;
    let bare = rooms.floors[room].clone();
    rooms.try_to_add(room, PlannedThing::new(What::Special(row, variant, None), Subject::Special), &mut dealer.rng)?;
    if let Some(far) = row.far.as_ref().and_then(|far| far.sight()) {
        let half = || PlannedThing::new(What::Half(far, room), Subject::Special);
        let Some(host) = hosts.into_iter().find(|&host| rooms.try_to_add(host, half(), &mut dealer.rng).is_some())
        else {
            rooms.plans[room].pieces.pop();
            rooms.floors[room] = bare;
            return None;
        };
        rooms.plans[host].join(Thread::Oddity);
        rooms.plans[room].pieces.last_mut()?.what = What::Special(row, variant, Some(host));
    }
    [card, variant_card].into_iter().for_each(|card| dealer.deck.spend(card));
    Some(())
}
