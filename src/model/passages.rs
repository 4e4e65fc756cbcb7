//! Every stretch of prose that a DM can rewrite, with the part that it belongs to.

use super::region::{HexPlace, Meeting, Region};
use super::town::{Mystery, Town};
use super::{Adventure, Brief, Feature, Group, Handle, Level, Plot, Story, Text};

pub enum Words<'a> {
    Text(&'a mut Text),
    /// A label or the like, which has no bold words or references.
    Plain(&'a mut String),
}

pub struct Stretch<'a> {
    pub part: Handle,
    /// What it is. With its count among the part's others of that name, it makes a field such as `detail-2`.
    pub name: &'static str,
    pub words: Words<'a>,
}

impl Words<'_> {
    pub fn get(&self) -> Text {
        match self {
            Self::Text(text) => (**text).clone(),
            Self::Plain(words) => words.as_str().into(),
        }
    }
}

struct Gatherer<'a> {
    found: Vec<Stretch<'a>>,
    part: Handle,
}

impl Adventure {
    pub fn passages_mut(&mut self) -> Vec<Stretch<'_>> {
        let mut all = Gatherer { found: Vec::new(), part: Handle::Story };
        let ids = Vec::from_iter(self.settlements().iter().map(|town| town.id.clone()));
        all.story(&mut self.story);
        all.plot(&mut self.plot);
        all.brief(&mut self.brief);
        self.region.iter_mut().for_each(|region| all.region(region));
        self.towns.iter_mut().zip(ids).for_each(|(town, id)| all.town(town, id));
        for map in &mut self.site_maps {
            for (number, area) in (1..).zip(&mut map.areas) {
                all.part = Handle::SiteArea(map.id.clone(), number, map.plan.ink);
                area.features.iter_mut().for_each(|feature| all.feature(feature));
            }
        }
        self.levels.iter_mut().for_each(|level| all.level(level));
        all.found
    }

    /// Each with its field.
    pub fn passages_of(&mut self, part: &Handle) -> Vec<(String, Words<'_>)> {
        let mut names = Vec::new();
        let own = self.passages_mut().into_iter().filter(|it| it.part == *part);
        Vec::from_iter(own.map(|it| {
            names.push(it.name);
            (format!("{}-{}", it.name, names.iter().filter(|name| **name == it.name).count()), it.words)
        }))
    }

    pub fn texts_mut(&mut self) -> impl Iterator<Item = (Handle, &mut Text)> {
        self.passages_mut().into_iter().filter_map(|it| match it.words {
            Words::Text(text) => Some((it.part, text)),
            Words::Plain(_) => None,
        })
    }
}

impl<'a> Gatherer<'a> {
    fn text(&mut self, name: &'static str, text: &'a mut Text) {
        self.found.push(Stretch { part: self.part.clone(), name, words: Words::Text(text) });
    }

    fn each(&mut self, name: &'static str, texts: impl IntoIterator<Item = &'a mut Text>) {
        texts.into_iter().for_each(|text| self.text(name, text));
    }

    fn plain(&mut self, name: &'static str, words: &'a mut String) {
        self.found.push(Stretch { part: self.part.clone(), name, words: Words::Plain(words) });
    }

    fn groups(&mut self, groups: impl IntoIterator<Item = &'a mut Group>) {
        for danger in groups.into_iter().filter_map(|group| group.danger.as_mut()) {
            self.text("warning", &mut danger.warning);
            self.text("way-out", &mut danger.way_out);
        }
    }

    fn feature(&mut self, feature: &'a mut Feature) {
        self.text("look", &mut feature.look);
        self.plain("label", &mut feature.label);
        self.text("detail", &mut feature.detail);
        self.each("handout", &mut feature.handout);
        self.groups(&mut feature.groups);
    }

    fn level(&mut self, level: &'a mut Level) {
        let whole = Handle::Level(level.number);
        let rooms = Vec::from_iter(level.rooms().map(|(area, _)| area.id));
        self.part = whole.clone();
        self.text("past", &mut level.past);
        self.text("feel", &mut level.feel);
        self.text("afoot", &mut level.situation);
        for wanderer in level.wanderers.iter_mut().chain(&mut level.patrols) {
            self.text("errand", &mut wanderer.errand);
            self.groups([&mut wanderer.group]);
        }
        self.each("when-cleared", level.restock.iter_mut().map(|row| &mut row.then));
        for area in &mut level.areas {
            let Some(room) = &mut area.room else { continue };
            self.part = Handle::Room(area.id);
            self.text("now", &mut room.now);
            self.text("sense", &mut room.sense);
            room.features.iter_mut().for_each(|feature| self.feature(feature));
            self.text("sign", &mut room.sign);
            room.noise.iter_mut().for_each(|noise| self.plain("heard", noise));
        }
        for way in &mut level.doorways {
            self.part = [way.a, way.b].into_iter().find(|id| rooms.contains(id)).map_or(whole.clone(), Handle::Room);
            self.each("secret-door", &mut way.secret);
            self.each("door-trap", &mut way.trap);
        }
    }

    fn story(&mut self, story: &'a mut Story) {
        self.text("background", &mut story.background);
        self.text("hook", &mut story.hook);
        self.text("stakes", &mut story.stakes);
        self.text("ending", &mut story.ending);
        self.each("villain", [&mut story.villain.scene, &mut story.villain.parley]);
        self.each("weakness", [&mut story.weakness.look, &mut story.weakness.why, &mut story.weakness.effect]);
        self.plain("entrance", &mut story.entrance);
        self.text("home", &mut story.town.about);
        for service in &mut story.town.services {
            self.each("service", [&mut service.keeper, &mut service.offer, &mut service.prices]);
        }
        for god in &mut story.pantheon {
            [&mut god.domain, &mut god.symbol, &mut god.gift, &mut god.ban]
                .into_iter()
                .for_each(|it| self.plain("god", it));
        }
    }

    fn plot(&mut self, plot: &'a mut Plot) {
        self.each("hook", &mut plot.hooks);
        self.text("letter", &mut plot.letter);
        self.each("clock", &mut plot.clock);
        self.text("agent", &mut plot.agent.1);
        self.text("captives", &mut plot.captives);
        self.each("cast", plot.cast.iter_mut().map(|figure| &mut figure.about));
        for clue in &mut plot.clues {
            self.text("clue", &mut clue.text);
            self.each("handout", &mut clue.handout);
        }
        for rumour in &mut plot.rumours {
            self.text("rumour", &mut rumour.text);
            self.text("truth", &mut rumour.fact);
        }
        for quest in &mut plot.quests {
            self.plain("quest-title", &mut quest.title);
            self.text("quest", &mut quest.ask);
            self.text("twist", &mut quest.twist);
            self.text("reward", &mut quest.reward);
        }
        let Some(trouble) = &mut plot.trouble else { return };
        self.each("sign", trouble.signs.iter_mut().map(|sign| &mut sign.text));
        for it in &mut trouble.people {
            self.each("person", [&mut it.look, &mut it.manner, &mut it.past, &mut it.want, &mut it.secret]);
        }
    }

    fn brief(&mut self, brief: &'a mut Brief) {
        for event in &mut brief.history.events {
            self.plain("event-title", &mut event.title);
            self.text("event", &mut event.text);
        }
        for it in &mut brief.factions {
            self.each("faction", [&mut it.want, &mut it.fear, &mut it.offer, &mut it.villain, &mut it.reach]);
            self.each("faction", it.stances.iter_mut().chain(it.situations.iter_mut().map(|it| &mut it.summary)));
        }
    }

    fn region(&mut self, region: &'a mut Region) {
        self.text("voyage", &mut region.voyage);
        for meeting in region.zones.iter_mut().flat_map(|zone| &mut zone.rows) {
            let Meeting::Band(band) = meeting else { continue };
            let band = &mut **band;
            self.text("errand", &mut band.errand);
            self.groups([&mut band.group]);
        }
        region.parties.iter_mut().for_each(|party| self.each("party", [&mut party.about, &mut party.gear]));
        region.places.iter_mut().for_each(|place| self.place(place));
    }

    fn place(&mut self, place: &'a mut HexPlace) {
        self.part = Handle::Site(place.id.clone());
        self.text("look", &mut place.look);
        for detail in &mut place.details {
            self.plain("label", &mut detail.label);
            self.text("detail", &mut detail.text);
        }
        self.groups(&mut place.groups);
        self.text("treasure", &mut place.treasure);
        self.text("territory", &mut place.domain);
        self.each("lead", place.leads.iter_mut().map(|lead| &mut lead.text));
    }

    fn town(&mut self, town: &'a mut Town, id: String) {
        let ink = town.layout.ink;
        for (number, place) in (1..).zip(&mut town.places) {
            self.part = Handle::Building(id.clone(), number, ink);
            self.text("look", &mut place.look);
            self.text("offer", &mut place.offer);
            self.text("haggling", &mut place.haggling);
        }
        for it in &mut town.people {
            self.part = Handle::Building(id.clone(), it.place, ink);
            self.each("person", [&mut it.look, &mut it.manner, &mut it.past, &mut it.want, &mut it.secret]);
            self.each("tie", it.ties.iter_mut().map(|tie| &mut tie.text));
        }
        self.part = Handle::Town(id);
        self.text("about", &mut town.about);
        self.each("rule", [&mut town.rule.ruler, &mut town.rule.watch, &mut town.rule.tax]);
        self.each("law", &mut town.rule.laws);
        self.mystery(&mut town.secret);
        let Some(life) = &mut town.life else { return };
        self.each("patron", &mut life.patrons);
        self.each("at-the-gate", &mut life.at_the_gate);
        self.each("in-the-street", &mut life.in_the_street);
        self.each("hireling", life.hirelings.iter_mut().map(|hireling| &mut hireling.about));
        life.adventures.iter_mut().for_each(|mystery| self.mystery(mystery));
    }

    fn mystery(&mut self, mystery: &'a mut Mystery) {
        self.plain("mystery-title", &mut mystery.title);
        self.each("mystery", [&mut mystery.hook, &mut mystery.truth, &mut mystery.outcome]);
        self.each("clue", mystery.clues.iter_mut().map(|clue| &mut clue.text));
        self.groups(&mut mystery.foes);
    }
}
