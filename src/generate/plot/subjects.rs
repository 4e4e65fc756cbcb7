//! The things in an adventure that a rumour or a quest can be about.

use crate::content::english::{article, depth, in_figures, nth_level, uncapitalised};
use crate::content::{Age, CastRole, Content, Role, fact};
use crate::generate::prose::{WritingScope, rounded};
use crate::model::region::MILES_PER_HEX;
use crate::model::{Adventure, Area, Handle, Index, Level, Plot, Ref, Room, StairKind, Subject as Part, Text};

pub struct PlotSubject {
    /// The `about` of the rumours, or the `target` of the quests, that suit it.
    pub sorts: &'static [&'static str],
    pub at: Ref,
    /// The level that it is on, or 0 above ground.
    pub level: u32,
    /// Whether it is a locked room, whose entry must not gain a link to a new rumour or quest.
    pub is_locked: bool,
    words: Vec<(&'static str, String)>,
}

impl PlotSubject {
    /// Differs whenever anything that could be said of it does.
    pub fn key(&self) -> String {
        let words: Vec<&str> = self.words.iter().map(|(_, words)| words.as_str()).collect();
        format!("{}: {}", self.sorts[0], words.join(", "))
    }

    pub fn scope<'c>(&self) -> WritingScope<'c> {
        let mut scope = WritingScope::default();
        scope.context.facts |= fact!("lore");
        self.words.iter().for_each(|(name, words)| scope.set(name, words.clone()));
        scope.set("depth", depth(self.level));
        scope.set("level", nth_level(self.level));
        scope.link("agent", self.at);
        scope
    }
}

fn subject<const N: usize>(
    sorts: &'static [&'static str],
    at: Ref,
    level: u32,
    words: [(&'static str, String); N],
) -> PlotSubject {
    PlotSubject { sorts, at, level, is_locked: false, words: words.into() }
}

/// Such as "a red dragon".
pub fn what_the_villain_is(adventure: &Adventure, content: &Content) -> String {
    let name = content.creature(&adventure.story.villain.creature).map_or("", |creature| creature.noun(1));
    format!("{} {name}", article(name))
}

pub fn all(adventure: &Adventure, plot: &Plot, content: &Content) -> Vec<PlotSubject> {
    let (brief, story) = (&adventure.brief, &adventure.story);
    let folk = |id: &str| {
        crate::generate::bestiary::Species::by_id(content, id).map_or_else(String::new, |species| species.noun(2))
    };
    let mut subjects = vec![
        subject(
            &["villain"],
            Ref::Lair,
            brief.levels.len() as u32,
            [("what", what_the_villain_is(adventure, content))],
        ),
        subject(&["weakness"], Ref::Weakness, brief.weakness_level, [("weakness", story.weakness.name.clone())]),
        subject(&["agent"], Ref::Local(plot.agent.0), 0, []),
    ];
    let tunnels = brief.entrances().filter(|stair| stair.kind == StairKind::Tunnel);
    subjects.extend(tunnels.map(|stair| subject(&["back-door"], Ref::Stair(stair.id, stair.to), stair.to, [])));
    subjects.extend(brief.factions.iter().map(|faction| {
        let names =
            [("band", faction.name.clone()), ("folk", folk(&faction.creature)), ("leader", faction.leader.clone())];
        let mut subject = subject(&["faction", "leader"], Ref::Seat(faction.id), faction.levels[0], names);
        subject.words.extend([("wants", Text::words(&faction.want)), ("fears", faction.fear.words())]);
        subject
    }));
    for (event, mark) in
        brief.history.events.iter().filter_map(|event| Some((event, brief.mark(*event.traces.first()?)?)))
    {
        let people = brief
            .history
            .strata
            .iter()
            .filter_map(|stratum| stratum.builders.as_ref())
            .find(|people| people.name == event.actor);
        let (at, actor) = (Ref::Mark(mark.id), event.actor.clone());
        subjects.extend(match event.age {
            Age::Ancient => Some(subject(&["ancient"], at, mark.level, [("ancient", actor)])),
            Age::Builders => people.map(|people| {
                subject(&["builders"], at, mark.level, [("builders", actor), ("founder", people.founder.clone())])
            }),
            Age::Fall => Some(subject(&["history"], at, mark.level, [("builders", actor)])),
            _ => None,
        });
    }
    // With no history told, the first level's own makers can be spoken of.
    let first = adventure.levels.first().filter(|_| brief.history.events.is_empty());
    subjects.extend(first.and_then(|level| {
        let [builders, founder] = ["builders", "founder"].map(|name| Some((name, level.lore.get(name)?.clone())));
        Some(subject(&["builders"], Ref::Stair(brief.entrances().next()?.id, 1), 1, [builders?, founder?]))
    }));
    for figure in &plot.cast {
        let level = if let Ref::Mark(id) = figure.at { brief.mark(id).map_or(0, |mark| mark.level) } else { 0 };
        subjects.extend(
            (figure.role == CastRole::Captive)
                .then(|| subject(&["captive"], figure.at, level, [("captive", figure.name.clone())])),
        );
        subjects.extend(figure.band.clone().map(|band| subject(&["rivals"], figure.at, level, [("band", band)])));
    }
    adventure.levels.iter().for_each(|level| add_rooms(level, plot, content, &mut subjects));
    for (region, home) in adventure.region.iter().zip(adventure.settlements()) {
        for place in
            region.places.iter().filter(|place| region.entrance() != Some(place) && place.hex.distance(home.hex) <= 5)
        {
            let way = format!("{} miles {}", home.hex.distance(place.hex) * MILES_PER_HEX, home.hex.bearing(place.hex));
            let mut site = subject(&["site"], Ref::Site(place.hex), 0, [("site", place.name.clone()), ("way", way)]);
            let is_foe = |id: &str| {
                content
                    .creature(id)
                    .is_some_and(|creature| !creature.row.peaceable && !creature.facts.any(fact!("kindly")))
            };
            if let Some(group) = place
                .folk()
                .filter(|group| place.site_type.is_hostile() && group.hp.len() > 1 && is_foe(&group.creature))
            {
                site.sorts = &["lair"];
                site.words.push(("folk", folk(&group.creature)));
            }
            subjects.push(site);
        }
    }
    if !adventure.locked.is_empty() {
        let index = Index::new(adventure);
        let is_locked =
            |at: Ref| index.find(at).is_some_and(|(_, area)| adventure.locked.contains(&Handle::Room(area.id)));
        subjects.iter_mut().for_each(|subject| subject.is_locked = is_locked(subject.at));
    }
    subjects
}

fn add_rooms(level: &Level, plot: &Plot, content: &Content, subjects: &mut Vec<PlotSubject>) {
    let has_hoard = |(area, room): &(&Area, &Room)| area.role != Role::Lair && room.treasure.gp() > 0;
    let richest = level.rooms().filter(has_hoard).max_by_key(|(_, room)| room.treasure.gp()).map(|(area, _)| area.id);
    for (area, room) in level.rooms().filter(|(area, _)| area.role != Role::Lair) {
        let mut add = |sorts, more: Vec<(&'static str, String)>| {
            let name = format!("the {}", room.title.strip_prefix("The ").unwrap_or(&room.title));
            // The id, which a reroll never gives out again, is part of its key.
            let mut new =
                subject(sorts, Ref::Area(area.id), level.number, [("room", name), ("id", area.id.0.to_string())]);
            new.words.extend(more);
            subjects.push(new);
        };
        let is_held = level.holdings.iter().any(|holding| holding.areas.contains(&area.id));
        if let Some(creature) = room
            .groups()
            .next()
            .filter(|group| !is_held && group.hp.len() > 1)
            .and_then(|group| content.creature(&group.creature))
        {
            let folk = ("folk", creature.noun(2).to_owned());
            creature
                .row
                .parts
                .iter()
                .for_each(|parts| add(&["parts"], vec![folk.clone(), ("part", parts.name.clone())]));
            add(&["monster"], vec![folk]);
        }
        if let Some(trap) = room.features.iter().find(|feature| feature.subject == Part::Trap) {
            add(&["trap"], vec![("thing", uncapitalised(&trap.label))]);
        }
        let plain = [
            (area.role == Role::Landmark, &["survey"]),
            (level.doorways.iter().any(|way| way.is_secret() && way.a == area.id), &["secret"]),
        ];
        plain.into_iter().filter(|(holds, _)| *holds).for_each(|(_, sorts)| add(sorts, Vec::new()));
        // A hoard that has been told of is still there when another room grows richer.
        let told = plot.rumours.iter().map(|it| (it.about, Some(&it.subject)));
        let mut told = told.chain(plot.quests.iter().map(|it| (it.target, it.subject.as_ref())));
        let is_told = told.any(|(at, key)| at == Ref::Area(area.id) && key.is_some_and(|key| key.starts_with("hoard")));
        if richest == Some(area.id) || (is_told && room.treasure.hoard_gp > 0) {
            add(&["hoard"], vec![("gp", format!("about {} gp", in_figures(rounded(room.treasure.gp()))))]);
        }
    }
}
