//! The words for each piece of a room: the sentence in which the party notices it, and its bullet.

use super::{Draft, Order, creatures, label_of, scope_in};
use crate::content::english::{capitalised, in_words};
use crate::content::{FeatureRow, Prose, Sight, Slot, SpecialRow, SpecialVariant, Thing};
use crate::generate::prose::{Writer, WritingScope};
use crate::generate::stock::plan::{PlannedThing, RoomCasting, RoomPlan, Voice, What};
use crate::model::{Cite, Feature, Ref, SURFACE, StairKind, Story, Subject, Text, text};

/// Writes a room's draft, and the far half of its special into another's.
pub fn write<'c>(
    of: RoomCasting<'_, '_, 'c>,
    plans: &[RoomPlan<'_, 'c>],
    room: usize,
    drafts: &mut [Draft],
    writer: &mut Writer<'c>,
) {
    let scope_for = |voice| scope_in(of, room, &of.scopes[room], voice);
    for piece in &plans[room].pieces {
        let draft = &mut drafts[room];
        let bare = Feature { subject: piece.subject, props: piece.props.clone(), ..Feature::default() };
        match piece.what {
            What::Note(note) => _ = draft.add(Order::Setting, Feature { note: note.to_owned(), ..bare }),
            What::Backdrop(look) => {
                let look = writer.say(look, &mut scope_for(Voice::Works)).capitalised();
                draft.add(Order::Setting, Feature { look, ..bare });
            }
            What::Role { thing, has_bullet: true } => {
                let scope = &mut scope_for(Voice::Works);
                let parts = link_device(of, room);
                parts.iter().for_each(|(name, to)| scope.link_by(name, *to));
                add_thing(piece, thing, Order::Role, scope, draft, writer);
            }
            What::Role { thing, .. } => {
                let scope = &mut scope_for(Voice::Works);
                let look = seen(piece, thing.sight, scope, writer).look.unbolded();
                draft.nooks.extend(thing.hide.map(|hide| (None, writer.say(hide, scope))));
                draft.add(Order::Setting, Feature { subject: Subject::Setting, look, ..bare });
            }
            What::Thing { thing, voice, host } => {
                let scope = &mut scope_for(voice);
                let host = host.cloned().or_else(|| Some(writer.say(thing.stand_in?, scope).words()));
                host.into_iter().for_each(|host| scope.set("host", host));
                let order = if piece.subject == Subject::Trap { Order::Trap } else { Order::Thread };
                add_thing(piece, thing, order, scope, draft, writer);
            }
            // Beside another idea, the weakness needs only somewhere to lie.
            What::Feature(row) if row.slot == Slot::Resting && plans[room].things() > 1 => {
                let feature =
                    row.sight().map_or(bare, |it| seen(piece, it, &mut scope_for(Voice::Own(&row.vars)), writer));
                let detail = text!["here lies ", the_weakness(of.survey.frame.story)];
                draft.add(Order::Other, Feature { detail, ..feature });
                draft.has_weakness = true;
            }
            What::Feature(row) => {
                _ = add_feature(piece, row, of.survey.frame.story, &mut scope_for(Voice::Own(&row.vars)), draft, writer)
            }
            What::Creatures(scene) => {
                let is_at_home = plans[room]
                    .pieces
                    .iter()
                    .any(|it| matches!(it.what, What::Feature(row) if row.slot == Slot::Present));
                creatures::write(of, room, scene, is_at_home, draft, writer);
            }
            What::Mark(mark) => {
                let (look, detail, handout) = (mark.look.clone(), mark.detail.clone(), mark.handout.clone());
                draft.add(Order::Other, Feature { label: label_of(&look), look, detail, handout, ..bare });
            }
            What::Trap(row, variant) => {
                let scope = &mut scope_for(Voice::Own(&row.vars));
                let feature = row.sight().map_or(bare, |sight| seen(piece, sight, scope, writer));
                let mut detail = sentences(variant.parts(), scope, writer);
                detail.push_sentence(writer.ruling("trap", scope));
                draft.add(Order::Trap, Feature { detail, ..feature });
                draft.epithet = row.epithet.as_ref().map(|epithet| writer.say(epithet, scope).words());
            }
            What::Special(row, variant, far) => {
                let half = far.and_then(|far| {
                    plans[far]
                        .pieces
                        .iter()
                        .find(|it| matches!(it.what, What::Half(_, home) if home == room))
                        .map(|it| (far, it))
                });
                add_special(of, room, (piece, row, variant), half, drafts, writer);
            }
            What::Half(..) => {}
            What::Kept(half) => _ = draft.add(Order::Other, half.clone()),
            What::Stair => stair(of, room, writer).into_iter().for_each(|stair| _ = draft.add(Order::Stair, stair)),
        }
        drafts[room].credit_finds(writer);
    }
}

/// The placeholder for each room of the device that a room is part of.
fn link_device(of: RoomCasting, room: usize) -> Vec<(String, Ref)> {
    let chamber = &of.survey.rooms[room];
    let Some(works) = chamber.works.filter(|_| chamber.is_device) else { return Vec::new() };
    let link = |part: usize| {
        Some((format!("at.{}", works.roles[part].id), Ref::Cited(of.survey.dug_for(works, part)?, Cite::Role)))
    };
    works.device().filter_map(link).collect()
}

/// A feature with its props, look and label.
fn seen<'c>(piece: &PlannedThing, sight: Sight<'c>, scope: &mut WritingScope<'c>, writer: &mut Writer<'c>) -> Feature {
    let count =
        if piece.props.is_empty() { sight.count.map_or(1, |[fewest, _]| fewest) } else { piece.props.len() as u32 };
    scope.set("wall", piece.wall.name());
    scope.set("count", in_words(count));
    let creatures_are_many = std::mem::replace(&mut scope.plural, count > 1);
    let look = writer.say(sight.look, scope).capitalised();
    scope.plural = creatures_are_many;
    Feature { subject: piece.subject, label: label_of(&look), look, props: piece.props.clone(), ..Feature::default() }
}

/// Returns the new feature's place in the draft.
fn add_thing<'c>(
    piece: &PlannedThing,
    thing: Thing<'c>,
    order: Order,
    scope: &mut WritingScope<'c>,
    draft: &mut Draft,
    writer: &mut Writer<'c>,
) -> usize {
    let feature = seen(piece, thing.sight, scope, writer);
    let (mut detail, handout) = writer.say_with_handout(thing.detail, thing.handout, scope);
    if piece.subject == Subject::Trap {
        detail.push_sentence(writer.ruling("trap", scope));
    }
    let place = draft.add(order, Feature { detail, handout, ..feature });
    let nook = thing.hide.map(|hide| writer.say(hide, scope)).filter(|nook| !nook.is_empty());
    draft.nooks.extend(nook.map(|nook| (Some(place), nook)));
    place
}

fn add_feature<'c>(
    piece: &PlannedThing,
    row: &'c FeatureRow,
    story: &Story,
    scope: &mut WritingScope<'c>,
    draft: &mut Draft,
    writer: &mut Writer<'c>,
) -> Option<()> {
    scope.set("weakness", story.weakness.name.as_str());
    scope.link("weakness.room", Ref::Weakness);
    let order = if matches!(row.slot, Slot::Water | Slot::Chasm) { Order::Ground } else { Order::Other };
    let place = add_thing(piece, row.thing()?, order, scope, draft, writer);
    match row.slot {
        Slot::Container => draft.container = Some(place),
        Slot::Clue => draft.has_clue = true,
        Slot::Resting => {
            draft.features[place].1.detail.push_sentence(text!["Here lies ", the_weakness(story)]);
            draft.has_weakness = true;
        }
        _ => {}
    }
    draft.title = draft.title.take().or_else(|| as_title(&writer.say(row.now.as_ref()?, scope).words()));
    draft.epithet = draft.epithet.take().or_else(|| Some(writer.say(row.epithet.as_ref()?, scope).words()));
    Some(())
}

pub fn the_weakness(story: &Story) -> Text {
    let (weakness, villain) = (&story.weakness, story.villain.name.as_str());
    text![
        weakness.name.as_str(),
        ", ",
        weakness.look.clone(),
        ". It is the weakness of ",
        villain,
        " (",
        Ref::Lair,
        ")."
    ]
}

/// "Feeding Place" for "a feeding place". A longer phrase makes no title.
fn as_title(use_today: &str) -> Option<String> {
    let words =
        Vec::from_iter(use_today.strip_prefix("a ").or(use_today.strip_prefix("an "))?.split(' ').map(capitalised));
    (words.len() <= 2).then(|| words.join(" "))
}

pub fn sentences<'c>(
    parts: impl IntoIterator<Item = &'c Prose>,
    scope: &mut WritingScope<'c>,
    writer: &mut Writer<'c>,
) -> Text {
    let mut said = parts.into_iter().map(|part| writer.say(part, scope));
    let mut text = said.next().unwrap_or_default();
    said.for_each(|sentence| text.push_sentence(sentence));
    text
}

fn add_special<'c>(
    of: RoomCasting<'_, '_, 'c>,
    room: usize,
    (piece, row, variant): (&PlannedThing, &'c SpecialRow, &'c SpecialVariant),
    half: Option<(usize, &PlannedThing<'_, 'c>)>,
    drafts: &mut [Draft],
    writer: &mut Writer<'c>,
) -> Option<()> {
    let scope = &mut of.scopes[room].for_row(&row.vars);
    let mut feature = seen(piece, row.sight()?, scope, writer);
    if let Some((far, half)) = half {
        scope.link("home", of.survey.link(room));
        scope.link("far", of.survey.link(far));
        let far_scope = &mut scope.clone();
        let half =
            Feature { half_of: Some(of.survey.rooms[room].area.id), ..seen(half, half.sight()?, far_scope, writer) };
        drafts[far].add(Order::Other, Feature { detail: sentences(&variant.far, far_scope, writer), ..half });
        drafts[far].credit_finds(writer);
        scope.share_choices(far_scope, &row.vars);
    }
    feature.detail = writer.say(&variant.effect, scope);
    for (cue, part) in [("Hint: ", &variant.hint), ("What works: ", &variant.solution)] {
        feature.detail.push_sentence(text![cue, writer.say(part, scope).capitalised()]);
    }
    feature.detail.push_sentence(writer.ruling("puzzle", scope));
    drafts[room].epithet = row.epithet.as_ref().map(|epithet| writer.say(epithet, scope).words());
    drafts[room].add(Order::Other, feature);
    Some(())
}

fn stair<'c>(of: RoomCasting<'_, '_, 'c>, room: usize, writer: &mut Writer<'c>) -> Option<Feature> {
    let (alcove, number) = (of.survey.rooms[room].area.alcove.as_ref()?, of.survey.level.number);
    let stair = of.survey.frame.brief.stair(alcove.stair)?;
    let (side, goes_down) = (alcove.outwards.name(), stair.from == number);
    let way = if goes_down { "down" } else { "up" };
    let table = match stair.kind {
        StairKind::Stairs => "seen.stairs",
        StairKind::Spiral => "seen.spiral",
        StairKind::Shaft => "seen.shaft",
        StairKind::Chute if goes_down => "seen.chute",
        StairKind::Chute => "seen.chute-foot",
        StairKind::Tunnel => "seen.tunnel",
    };
    let scope = &mut of.scopes[room].clone();
    [("wall", side), ("way", way)].into_iter().for_each(|(name, words)| scope.set(name, words));
    let look = writer.line(table, scope).capitalised();
    let far_end = Ref::Stair(stair.id, stair.other_end(number));
    let detail = match (stair.from, stair.one_way(), goes_down) {
        (SURFACE, ..) if stair.kind == StairKind::Tunnel => text!["out to the second entrance."],
        (SURFACE, ..) => text!["up to the entrance."],
        (_, true, false) => text!["from ", far_end, "; it cannot be climbed."],
        (_, true, true) => text!["one way only, down to ", far_end, "; ", stair.note.clone(), "."],
        _ => text![format!("{way} to "), far_end, "; ", stair.note.clone(), "."],
    };
    Some(Feature { subject: Subject::Stair, label: label_of(&look), look, detail, ..Feature::default() })
}
