//! The words for a room's creatures: what they are seen doing, and then why.

use super::{Draft, Order, label_of, scope_in};
use crate::content::english::{BOLD, article, in_words, uncapitalised};
use crate::content::{Pronoun, Prose, SceneRow, fact};
use crate::generate::bestiary::Species;
use crate::generate::prose::{Writer, WritingScope};
use crate::generate::stock::cast::{Calling, Occupants};
use crate::generate::stock::plan::{RoomCasting, Voice};
use crate::generate::stock::territory::Garrison;
use crate::model::{Cite, Faction, FactionPost, Feature, Ref, Span, Subject, Text, text};

/// The words round a cited room, which go with it when a restock makes it untrue.
pub const AS_IN: [&str; 2] = ["as in ", "."];
pub const ALLIES: [&str; 2] = [" A fight draws ", " in two rounds."];
/// The words before the posts that answer an alarm.
pub const HELP: &str = " Help could come from ";

/// Strays that are `at_home` are shown by another of the room's things.
pub fn write<'c>(
    of: RoomCasting<'_, '_, 'c>,
    room: usize,
    scene: Option<(&'c SceneRow, Voice<'c>)>,
    is_at_home: bool,
    draft: &mut Draft,
    writer: &mut Writer<'c>,
) {
    let Some(these) = &of.cast[room] else { return };
    let scope = &mut scene.map_or(of.scopes[room].clone(), |(_, voice)| scope_in(of, room, &of.scopes[room], voice));
    let (look, mut detail) = match these.calling {
        Calling::Villain => villain(of, these, scope, writer),
        _ => inhabitants(of, room, these, scene.map(|it| it.0), is_at_home, scope, writer),
    };
    if let Some((species, group)) = &these.followers {
        let (number, noun) = species.counted(group.hp.len());
        let servants = of.bands.iter().find(|band| band.faction.serves_villain);
        let role = match servants.filter(|_| matches!(these.calling, Calling::Villain)) {
            Some(band) => format!("of {} on guard", band.faction.name),
            None if species.facts().any(fact!("talks", "hands")) => "in attendance".to_owned(),
            None => "at heel".to_owned(),
        };
        detail.push_sentence(format!("Also {number} {noun} {role}."));
    }
    // Only the mindless sound the same whatever they are doing.
    let is_steady = these.species.facts().any(fact!("mindless")) && !these.species.risen;
    let noise = scene.map_or(these.species.creature.row.noise.as_ref().filter(|_| is_steady), |it| it.0.noise.as_ref());
    // A station may be louder than those who have nothing to do with it.
    let is_drowned = !of.lots[room].stations.is_empty() && !matches!(scene, Some((_, Voice::Scheme)));
    draft.noise = noise.filter(|_| !is_drowned).map(|noise| writer.say(noise, scope).words());
    draft.is_poor = scene.is_some_and(|(scene, _)| scene.poor);
    // A price in a scene is a bribe or a fee, and no treasure.
    writer.loose_gp = 0;
    let (label, groups) = (label_of(&look), these.groups());
    draft.add(
        Order::Creatures,
        Feature { subject: Subject::Creatures, label, look, detail, groups, ..Feature::default() },
    );
}

fn inhabitants<'c>(
    of: RoomCasting<'_, '_, 'c>,
    room: usize,
    these: &Occupants<'c>,
    scene: Option<&'c SceneRow>,
    is_at_home: bool,
    scope: &mut WritingScope<'c>,
    writer: &mut Writer<'c>,
) -> (Text, Text) {
    let (species, row, band) = (these.species, &these.species.creature.row, these.band().map(|band| &of.bands[band]));
    let (number, noun) = species.as_seen(these.count());
    scope.set("who", format!("{number} {BOLD}{noun}{BOLD}"));
    let is_stray = matches!(these.calling, Calling::Stray);
    let is_doing = is_stray && !is_at_home && !row.unscripted;
    let (look, why) = match scene {
        Some(scene) => (writer.say(&scene.look, scope), writer.say(&scene.detail, scope)),
        None => writer.line(if is_doing { "activity" } else { "activity.at-home" }, scope).first_sentence(),
    };

    let is_kin = |other: &usize| {
        of.cast[*other].as_ref().is_some_and(|kin| kin.group.creature == these.group.creature && kin.band().is_none())
    };
    let mut detail = match (0..room).find(is_kin) {
        // A faction's folk are described with the faction.
        _ if band.is_some() => Text::default(),
        // It would seem to say that they are doing the same.
        Some(first_met)
            if !is_stray || !matches!(of.cast[first_met], Some(Occupants { calling: Calling::Stray, .. })) =>
        {
            Text::default()
        }
        Some(first_met) => text![AS_IN[0], of.survey.cite(first_met, Cite::Look), AS_IN[1]],
        None => look_of(species, scope, writer),
    };
    let has_look = !detail.is_empty();
    let mut own_or = |own: &'c Prose, table: &str, writer: &mut Writer<'c>| {
        // The risen keep none of their habits.
        (!species.risen).then(|| writer.say_fresh(own, scope)).flatten().unwrap_or_else(|| writer.line(table, scope))
    };
    let has_reason = !why.is_empty();
    detail.push_sentence(why);
    if is_stray {
        let (own, table) = if has_reason || is_at_home { (&row.fights, "tactic") } else { (&row.wants, "want") };
        detail.push_sentence(if row.coven { writer.line("coven", scope) } else { own_or(own, table, writer) });
        let is_ally = |other: &&usize| is_kin(other) && of.survey.rooms[**other].is_open;
        if let Some(&allies) = of.survey.rooms[room].neighbours.iter().find(is_ally) {
            detail.push(text![ALLIES[0], of.survey.cite(allies, Cite::Allies), ALLIES[1]]);
        }
    }
    band.into_iter().for_each(|band| detail.push_sentence(post(band, room, these, has_reason, scope, writer)));
    // Without a look, the bullet starts with its scene, which may start with a name.
    let names = [&of.survey.frame.story.villain.name, &of.survey.frame.story.town.name];
    let mut names = names.into_iter().chain(band.map(|band| &band.faction.leader));
    if !has_look && !names.any(|name| detail.words().starts_with(name)) {
        detail = lowered(detail);
    }
    if species.guise().is_some() {
        let (number, noun) = species.counted(these.count());
        let rest = std::mem::replace(&mut detail, text![format!("in truth {number} {noun}.")]);
        detail.push_sentence(rest);
    }
    (look.capitalised(), detail)
}

/// For after a label's colon.
pub fn look_of<'c>(species: Species<'c>, scope: &mut WritingScope<'c>, writer: &mut Writer<'c>) -> Text {
    let own = &species.creature.row.look;
    let look = lowered(if species.risen { writer.line("risen.look", scope) } else { writer.say(own, scope) });
    let is_of_one = ["a ", "an "].iter().any(|article| look.words().starts_with(article));
    if is_of_one && scope.context.facts.any(fact!("group")) { text!["each is ", look] } else { look }
}

fn lowered(mut text: Text) -> Text {
    if let Some(Span::Plain(words)) = text.0.first_mut() {
        *words = uncapitalised(words);
    }
    text
}

/// What a post's entry says of its faction and its alarm. A scene has named the leader already.
fn post<'c>(
    band: &Garrison,
    room: usize,
    these: &Occupants,
    has_scene: bool,
    scope: &mut WritingScope<'c>,
    writer: &mut Writer<'c>,
) -> Text {
    let (faction, place) = (band.faction, band.posts.iter().position(|&post| post == room).unwrap_or(0));
    let post = &band.holding.posts[place];
    let mut words = membership(faction);
    if place == 0 && band.is_home {
        let pronoun = if faction.pronoun == Pronoun::She { "She" } else { "He" };
        let leader = if has_scene { pronoun } else { &faction.leader };
        words = format!("{leader} leads {} and has {} hp.", faction.name, these.group.hp[0]).into();
        if !has_scene {
            scope.set("leader", "the leader");
            words.push_sentence(writer.line("leader", scope));
        }
    } else if post.is_guard && !has_scene {
        words.push_sentence(writer.line("faction.guard", scope));
    }
    text![words, help(post)]
}

pub fn membership(faction: &Faction) -> Text {
    text![format!("Part of {} (", faction.name), Ref::Seat(faction.id), ")."]
}

/// Who answers a post's alarm, after a space.
pub fn help(post: &FactionPost) -> Text {
    let mut words = Text::default();
    for (i, &(other, rounds)) in post.help.iter().enumerate() {
        let (before, unit) = if i == 0 { (HELP, " rounds") } else { (", ", "") };
        let stop = if i + 1 == post.help.len() { "." } else { "" };
        words.push(text![before, other, format!(" in {}{unit}{stop}", in_words(rounds))]);
    }
    words
}

fn villain<'c>(
    of: RoomCasting,
    these: &Occupants<'c>,
    scope: &mut WritingScope<'c>,
    writer: &mut Writer<'c>,
) -> (Text, Text) {
    let story = of.survey.frame.story;
    let (villain, row) = (&story.villain, &these.species.creature.row);
    // Who it is would be a secret in the opening.
    let unnamed = |span: &Span| match span {
        Span::Bold { bold } if *bold == villain.name => text![article(&row.name), " ", Text::bold(&row.name)].0,
        span => vec![span.clone()],
    };
    let (scene, unseen) = Text(villain.scene.0.iter().flat_map(unnamed).collect()).capitalised().first_sentence();
    let mut detail = text![villain.in_full(), "."];
    detail.push_sentence(writer.say(&row.look, scope));
    detail.push_sentence(unseen);
    detail.push_sentence(villain.parley.clone());
    // The thing that the fight is about says how the villain fights.
    if of.survey.scheme.is_none_or(|scheme| scheme.lair.is_none()) {
        detail.push_sentence(writer.say(&row.fights, scope));
    }
    detail.push_sentence(text![format!("Weakness: {} (", story.weakness.name), Ref::Weakness, ")."]);
    detail.push_sentence(story.weakness.effect.clone());
    (scene, detail)
}

/// What is going on across a level whose first faction has no situation of its own.
pub fn afoot<'c>(of: RoomCasting<'_, '_, 'c>, writer: &mut Writer<'c>) -> Option<Text> {
    let band = of.bands.iter().find(|band| band.is_home).filter(|band| band.faction.situations.is_empty())?;
    let scope = &mut of.scopes[band.posts[0]].clone();
    scope.link("seat", of.survey.link(band.posts[0]));
    let danger = |room: usize| {
        let others = of.cast[room].as_ref().filter(|it| !matches!(it.calling, Calling::Post(_) | Calling::Villain))?;
        Some(((others.species.strength(of.survey.rules) * others.count() as f64) as u32, room))
    };
    if let Some((_, room)) = of.survey.all().filter_map(danger).max() {
        scope.link("threat", of.survey.cite(room, Cite::Name));
        scope.link("threat.room", of.survey.link(room));
    }
    Some(writer.line("situation", scope).capitalised())
}
