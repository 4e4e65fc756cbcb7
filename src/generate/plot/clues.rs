//! Lists the clues that the rooms hold, and makes up each secret's three from the town and the land.

use std::collections::BTreeSet;

use super::locals;
use super::subjects::what_the_villain_is;
use crate::check::before_the_lair;
use crate::content::Age;
use crate::content::english::nth_level;
use crate::generate::prose::{Writer, WritingScope};
use crate::model::{Adventure, Clue, FEWEST_CLUES, Find, Index, Plot, Ref, Secret, Text, text};

/// A clue to the entrance, with its card if it has words.
fn found_in_the_wilds<'c>(scope: &mut WritingScope<'c>, writer: &mut Writer<'c>) -> (Text, Option<Text>) {
    const WORDLESS: &str = "clue.entrance.found";
    let worded = &writer.content.region.clue;
    match worded.get(writer.rng.index((worded.len() + writer.content.table(WORDLESS).len()).max(1))) {
        Some(row) => writer.say_with_handout(&row.text, Some(&row.handout), scope),
        None => (writer.line(WORDLESS, scope), None),
    }
}

pub fn mend(plot: &mut Plot, adventure: &Adventure, writer: &mut Writer) {
    let (story, history) = (&adventure.story, &adventure.brief.history);
    plot.clues.retain(|clue| !clue.text.is_empty());
    let traces = history.events.iter().filter(|event| event.age == Age::Villain).flat_map(|event| &event.traces);
    let rooms =
        adventure.levels.iter().flat_map(|level| level.rooms()).filter(|(_, room)| room.finds.contains(&Find::Clue));
    let in_rooms = traces
        .chain(adventure.brief.stations.iter().map(|station| &station.mark))
        .map(|&mark| (Secret::Villain, Ref::Mark(mark)))
        .chain(rooms.map(|(area, _)| (Secret::Weakness, Ref::Area(area.id))));
    plot.clues.extend(in_rooms.map(|(about, at)| Clue { about, at, text: Text::default(), handout: None }));

    let scope = &mut WritingScope::default();
    scope.set("what", what_the_villain_is(adventure, writer.content));
    scope.set("epithet", story.villain.epithet.clone());
    scope.set("weakness", story.weakness.name.clone());
    scope.set("level", nth_level(adventure.brief.weakness_level));
    let mut secrets = vec![(Secret::Villain, "clue.villain.told"), (Secret::Weakness, "clue.weakness.told")];
    if let Some(((region, home), entrance)) =
        adventure.region.iter().zip(adventure.settlements()).find_map(|ends| Some((ends, ends.0.entrance()?)))
    {
        let (miles, bearing) = (region.miles(home.hex, entrance.hex), home.hex.bearing(entrance.hex));
        scope.set("way", format!("{miles} miles {bearing} of {}", home.name));
        secrets.push((Secret::Entrance, "clue.entrance.told"));
        let nearest = region
            .places
            .iter()
            .filter(|place| place.hex != entrance.hex)
            .min_by_key(|place| (!place.known, place.hex.distance(home.hex)));
        if let Some(place) = nearest.filter(|_| plot.clues.iter().all(|clue| clue.about != Secret::Entrance)) {
            let (text, handout) = found_in_the_wilds(scope, writer);
            plot.clues.push(Clue {
                about: Secret::Entrance,
                at: Ref::Site(place.hex),
                text: text.capitalised(),
                handout,
            });
        }
    }
    let index = Index::new(adventure);
    let reached = before_the_lair(adventure, &index);
    let is_in_time = |at: &Ref| index.find(*at).is_none_or(|(_, area)| reached.contains(&area.id));
    for (about, table) in secrets {
        let places = plot.clues.iter().filter(|clue| clue.about == about).map(|clue| clue.at);
        // A small dungeon may have two clues in one room.
        let room_of = |at: Ref| index.find(at).map_or(at, |(_, area)| Ref::Area(area.id));
        let known: BTreeSet<Ref> = places.filter(is_in_time).map(room_of).collect();
        // The town always knows something, however many clues lie below.
        let is_told = known.iter().any(|at| matches!(at, Ref::Local(_)));
        let wanted = FEWEST_CLUES.saturating_sub(known.len()).max(usize::from(!is_told));
        let tellers = (0..locals(&adventure.settings)).filter(|&local| local != plot.agent.0).map(Ref::Local);
        for at in writer.rng.shuffled(tellers.filter(|teller| !known.contains(teller))).into_iter().take(wanted) {
            let so_far =
                plot.clues.iter().filter(|clue| clue.about == about && matches!(clue.at, Ref::Local(_))).count();
            let own = plot.trouble.as_ref().filter(|_| about == Secret::Villain).and_then(|it| it.clues.get(so_far));
            let told = own.cloned().unwrap_or_else(|| writer.line(table, scope));
            let stop = if told.words().ends_with(['.', '"', '\'']) { "" } else { "." };
            plot.clues.push(Clue { about, at, text: text![at, " ", told, stop], handout: None });
        }
    }
}
