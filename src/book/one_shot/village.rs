//! The home town in brief: an entry for each place that the story touches, and a line for each other on its map.

use crate::book::{Block, Composer, Face, Heading, Lines, Run};
use crate::content::english::{capitalised, in_figures};
use crate::model::town::{Person, Town, TownPlace};
use crate::model::{MapId, Ref, Secret, Settlement, Text, text};

impl Composer<'_> {
    pub(super) fn village(&mut self, settlement: &Settlement, town: &Town) {
        let name = &settlement.name;
        let heading = Heading { depth: 1, text: name.clone(), anchor: self.anchor(Ref::Town(town.hex)) };
        self.blocks.push(Block::Heading(heading));
        self.blocks.push(Block::Map { map: MapId::Town(settlement.id.clone()), caption: format!("Map of {name}") });
        let mut opening =
            text![format!("A {} of {} people.", settlement.size.name(), in_figures(settlement.population))];
        let about = [&town.about, &town.rule.ruler].into_iter().filter(|it| self.holds_all_of(it));
        about.for_each(|sentence| opening.push_sentence(sentence.clone()));
        self.paragraph(&opening);
        let watch = vec![self.labelled("Watch", &town.rule.watch), self.stat_line(&town.rule.watchmen)];
        self.blocks.push(Block::Bullets { items: vec![watch] });

        let (chief, rest): (Vec<_>, Vec<_>) = town.numbered().partition(|(number, _)| self.has_a_part(town, *number));
        chief.into_iter().for_each(|(number, place)| self.blocks.push(self.place_in_brief(town, number, place)));
        self.heading(2, format!("Elsewhere in {name}"));
        rest.into_iter().for_each(|(number, place)| self.blocks.push(self.place_in_a_line(town, number, place)));
    }

    /// Whether the evening starts there, or the trouble shows there, or one of the plot's people is there.
    fn has_a_part(&self, town: &Town, number: u32) -> bool {
        let (plot, here) = (&self.adventure.plot, Ref::Place(town.hex, number));
        let signs = plot.trouble.iter().flat_map(|trouble| &trouble.signs).filter_map(|sign| sign.at);
        town.tavern() == town.place(number)
            || signs.chain([Ref::Local(plot.agent.0)]).any(|at| self.index.place_of(at) == here)
            || town.people_at(number).any(|person| plot.townsperson(&person.name).is_some())
    }

    /// What its keeper can tell. The way to the door is no secret tonight.
    fn told_at(&self, here: Ref) -> Vec<Lines> {
        let clues = self.adventure.plot.clues.iter().filter(|clue| self.index.place_of(clue.at) == here);
        let told = clues.filter(|clue| clue.about != Secret::Entrance && self.holds_all_of(&clue.text));
        let named = |mut run: Run| {
            if run.link.take_if(|to| *to == self.anchor(here)).is_some() {
                run.text = run.text.replace(&format!(" ({})", self.index.label(here)), "");
            }
            run
        };
        told.map(|clue| vec![self.labelled("Clue", &clue.text).into_iter().map(named).collect()]).collect()
    }

    fn place_heading(&self, here: Ref, place: &TownPlace, depth: u32) -> Heading {
        let text = format!("{} {}", self.index.label(here), capitalised(&place.name));
        Heading { depth, text, anchor: self.anchor(here) }
    }

    fn place_in_brief(&self, town: &Town, number: u32, place: &TownPlace) -> Block {
        let (plot, here) = (&self.adventure.plot, Ref::Place(town.hex, number));
        let people = town.people_at(number).enumerate();
        let people = people.filter(|(i, person)| *i == 0 || plot.townsperson(&person.name).is_some());
        let is_agents = self.index.place_of(Ref::Local(plot.agent.0)) == here;
        let people = people.map(|(i, person)| self.person_in_brief(person, i == 0 && is_agents));
        let opening = [Run::new(Face::Italic, format!("{}.", capitalised(&place.label))), Run::new(Face::Plain, " ")];
        Block::Entry {
            heading: self.place_heading(here, place, 2),
            opening: opening.into_iter().chain(self.runs(&place.look)).collect(),
            bullets: people.chain(self.told_at(here)).collect(),
        }
    }

    /// Only the plot's own people have wants and secrets that matter tonight, and only they may come to blows.
    fn person_in_brief(&self, person: &Person, is_agent: bool) -> Lines {
        let Person { name, role, age, look, manner, past, want, secret, group, .. } = person;
        let part = self.adventure.plot.townsperson(name).map(|it| format!("the {}; ", it.part));
        let lead = part.clone().unwrap_or_default();
        let mut about = text![format!("{lead}{role}, {age}. "), look.clone().capitalised(), "; ", manner.clone(), "."];
        if part.is_some() {
            let [want, secret] = [("Wants", want), ("Secret:", secret)]
                .map(|(label, it)| text![Text::bold(label), " ", it.clone(), "."]);
            let more = [past.clone(), want, secret].into_iter().filter(|it| self.holds_all_of(it));
            more.for_each(|sentence| about.push_sentence(sentence));
        }
        let stats = (part.is_some() || is_agent).then(|| vec![self.stats(group)]);
        [self.labelled(name, &about)].into_iter().chain(stats).collect()
    }

    fn place_in_a_line(&self, town: &Town, number: u32, place: &TownPlace) -> Block {
        let here = Ref::Place(town.hex, number);
        let line = match town.people_at(number).next() {
            Some(keeper) => text![format!("{}, {}, ", keeper.name, keeper.role), keeper.manner.clone(), "."],
            None => place.look.clone(),
        };
        Block::Entry {
            heading: self.place_heading(here, place, 3),
            opening: self.runs(&line),
            bullets: self.told_at(here),
        }
    }
}
