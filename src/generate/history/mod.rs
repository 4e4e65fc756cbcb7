//! The dungeon's history: played out in `ages`, and then told, with its traces owed to the levels.

mod ages;

use std::collections::BTreeSet;

use super::marks;
use super::prose::{Writer, WritingScope};
use super::story::Scheme;
use crate::content::{Age, Content, EntranceRow, MarkPlace, Theme, fact};
use crate::error::Error;
use crate::model::{Brief, Builders, Event, History, MarkId, Ref, Settings, Stratum};
use crate::seed::Stream;
use ages::{Happening, Past};

/// The fewest rooms in which each age is told, since its traces need rooms of their own. In fewer, the works and the
/// scheme are all the history that there is room for.
fn fewest_rooms(age: Age) -> u32 {
    match age {
        Age::Builders | Age::Fall => 40,
        Age::Villain => 60,
        Age::Ancient => 75,
        Age::Stone | Age::Settlers => 90,
    }
}

/// Of so many, the one whose levels differ most is kept.
const HISTORIES: u32 = 4;
/// From this many rooms, an event leaves a third trace.
const THREE_TRACES: u32 = 150;

pub fn play<'c>(
    settings: &Settings,
    entrance: &EntranceRow,
    suited: Vec<&'c Theme>,
    content: &'c Content,
    rng: &mut Stream,
) -> Result<Past<'c>, Error> {
    let asked = Vec::from_iter((0..settings.levels as usize).filter_map(|it| content.theme(settings.theme_of(it)?)));
    // The themes that suit the DM's own maps give way to those that she has asked for.
    let asked = if asked.is_empty() { suited } else { asked };
    let first = asked.first().copied().or_else(|| content.theme(rng.choose(&entrance.themes)?));
    let histories =
        (0..HISTORIES).filter_map(|_| Past::play(content, settings.levels as usize, first?, asked.clone(), rng));
    let sorts_of_plan = |past: &Past| BTreeSet::from_iter(past.themes().iter().map(|theme| theme.plans[0])).len();
    histories
        .filter(|past| past.themes().len() == past.layers.len())
        .max_by_key(sorts_of_plan)
        .ok_or_else(|| Error::generation("the tables have too few rocks or events for a history"))
}

pub fn tell<'c>(
    mut past: Past<'c>,
    brief: &mut Brief,
    settings: &Settings,
    scheme: &Scheme<'c>,
    writer: &mut Writer<'c>,
) {
    let rooms: u32 = brief.levels.iter().map(|level| level.rooms).sum();
    let settlers = writer
        .rng
        .choose(&brief.factions.iter().filter(|faction| !faction.serves_villain).collect::<Vec<_>>())
        .map(|&faction| faction.clone());
    let mut scope = scheme.about_villain.clone();
    scope.context.facts |= fact!("lore");
    if let Some(settlers) = settlers {
        past.add_later(Age::Settlers, settlers.levels[0] as usize - 1, &[], &mut writer.rng);
        scope.set("band", settlers.name);
        scope.set("folk", writer.content.creature(&settlers.creature).map_or("", |folk| folk.noun(2)));
    }
    let arrivals = writer.content.town.trouble_of(&scheme.row.id).map_or(&[][..], |row| &row.arrivals);
    past.add_later(Age::Villain, past.layers.len() - 1, arrivals, &mut writer.rng);

    let (mut events, mut peoples, mut actor) = (Vec::new(), Vec::new(), String::new());
    for happening @ &Happening { row, layer } in &past.happenings {
        writer.culture =
            row.culture.as_deref().unwrap_or(if row.age == Age::Ancient { "draconic" } else { writer.culture });
        if let Some(name) = &row.name {
            actor = writer.say(name, &mut WritingScope::default()).words();
            scope.set(if row.age == Age::Ancient { "ancient" } else { "builders" }, actor.clone());
        }
        let people = row.culture.as_ref().map(|culture| Builders {
            name: actor.clone(),
            founder: writer.name(culture, false),
            culture: culture.clone(),
        });
        people.iter().for_each(|people| scope.set("founder", people.founder.clone()));
        peoples.push(people);
        writer.danger = settings.danger(layer as u32 + 1);
        scope.set("level", format!("level {}", layer + 1));
        scope.set("rock", past.layers[layer].rock.name.clone());
        scope.set("seam", past.layers[layer].seam.name.clone());
        if rooms >= fewest_rooms(row.age) {
            let scope = &mut scope.for_row(&row.vars);
            let (title, text) =
                (writer.say(&row.title, scope).capitalised().words(), writer.say(&row.text, scope).capitalised());
            let traces =
                leave_traces(happening, if rooms >= THREE_TRACES { 3 } else { 2 }, &past, brief, scope, writer);
            events.push(Event { age: row.age, level: layer as u32 + 1, actor: actor.clone(), title, text, traces });
        }
    }
    let strata = past.layers.iter().map(|layer| Stratum {
        rock: layer.rock.name.clone(),
        grain: layer.rock.grain,
        seam: layer.seam.name.clone(),
        sign: layer.seam.sign,
        builders: layer.dug_by.and_then(|people| peoples[people].clone()),
    });
    brief.history = History { strata: strata.collect(), events };
}

fn leave_traces<'c>(
    happening: &Happening<'c>,
    count: usize,
    past: &Past,
    brief: &mut Brief,
    scope: &mut WritingScope<'c>,
    writer: &mut Writer<'c>,
) -> Vec<MarkId> {
    let (&Happening { row, layer }, last) = (happening, brief.levels.len());
    let (first, count) = (marks::next_id(brief).0, count.min(row.traces.len()));
    let dug: Vec<usize> = (0..=layer).filter(|&above| past.layers[above].dug_by == past.layers[layer].dug_by).collect();
    let trace = |(i, trace): (usize, &'c crate::content::MarkRow)| {
        let (layer, place) = match row.age {
            Age::Villain => (i * last / (count + 1), MarkPlace::Open),
            _ if trace.place == MarkPlace::Hoard => (layer + writer.rng.index((last - layer).min(3)), trace.place),
            Age::Builders => (dug[i * (dug.len() - 1) / (count - 1).max(1)], trace.place),
            _ => (layer, trace.place),
        };
        scope.link("other", Ref::Mark(MarkId(first + ((i + 1) % count) as u32)));
        marks::add(brief, trace, marks::level_near(brief, layer as u32 + 1), place, scope, writer)
    };
    row.traces.iter().take(count).enumerate().map(trace).collect()
}
