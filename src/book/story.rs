//! The chapter that holds the story together, and the notes in other entries that point back to it.

use std::collections::BTreeMap;

use super::{Anchor, Block, Composer, Face, Heading, Lines, Run, listed};
use crate::content::Pronoun;
use crate::content::english::capitalised;
use crate::content::{CastRole, Truth};
use crate::model::{MapId, Quest, Ref, Rumour, Secret, Text, text};

fn anchor(name: impl std::fmt::Display) -> Anchor {
    Anchor(format!("story-{name}"))
}

fn secret_name(secret: Secret) -> &'static str {
    match secret {
        Secret::Entrance => "where the entrance is",
        Secret::Villain => "who the villain is",
        Secret::Weakness => "the weakness",
    }
}

impl<'a> Composer<'a> {
    fn section(&mut self, title: &str, name: &str) {
        self.blocks.push(Block::Heading(Heading { depth: 2, text: title.to_owned(), anchor: anchor(name) }));
    }

    /// A table whose rows are numbered from 1.
    pub(super) fn numbered_table(&mut self, head: [&str; 2], rows: Vec<Lines>) {
        let rows = (1..)
            .zip(rows)
            .map(|(number, row): (u32, _)| vec![vec![vec![Run::new(Face::Plain, number.to_string())]], row]);
        self.blocks.push(Block::Table { head: head.map(String::from).into(), rows: rows.collect() });
    }

    pub(super) fn hooks(&mut self) {
        let hooks = [&self.adventure.story.hook].into_iter().chain(&self.adventure.plot.hooks);
        self.heading(2, "The Hooks");
        self.blocks.push(Block::Bullets { items: hooks.map(|hook| vec![self.runs(hook)]).collect() });
    }

    pub(super) fn story(&mut self) {
        self.heading(1, "The Story");
        self.blocks.push(Block::Map { map: MapId::Section, caption: "The dungeon from the side".to_owned() });
        self.history();
        self.scheme();
        self.clues();
        self.cast();
        self.rumours();
        self.quests();
    }

    /// A small dungeon has none but what its level tells.
    pub(super) fn history(&mut self) {
        let events = &self.adventure.brief.history.events;
        if !events.is_empty() {
            self.section("History", "history");
            self.labelled_bullets(events.iter().map(|event| {
                let traces = listed(event.traces.iter().map(|&mark| Ref::Mark(mark).into()).collect());
                (
                    &event.title,
                    if traces.is_empty() { event.text.clone() } else { text![event.text.clone(), " (", traces, ")"] },
                )
            }));
        }
    }

    pub(super) fn scheme(&mut self) {
        let (plot, factions) = (&self.adventure.plot, &self.adventure.brief.factions);
        self.section("The Scheme", "scheme");
        let when = match self.is_one_shot {
            true => "leaves the dungeon to rest, or lets a day go by",
            false if self.adventure.levels.len() == 1 => "rests for a week, or comes back from a second foray",
            false => "rests for a week, or comes back from a second foray on one level",
        };
        self.paragraph(&format!("Move the clock on a step whenever the party {when}.").into());
        self.numbered_table(
            ["Step", "What the town sees"],
            plot.clock.iter().map(|step| vec![self.runs(step)]).collect(),
        );
        let lieutenants = factions.iter().filter(|faction| faction.serves_villain).map(|faction| {
            let (leads, seat) = (format!("leads {} from ", faction.name), Ref::Seat(faction.id));
            let pronoun = if faction.pronoun == Pronoun::She { "She" } else { "He" };
            let who = if faction.villain.words().contains(&faction.leader) { pronoun } else { &faction.leader };
            ("Lieutenant".to_owned(), text![faction.villain.clone(), format!(" {who} {leads}"), seat, "."])
        });
        let has_captives = plot.cast.iter().any(|figure| figure.role == CastRole::Captive);
        let captives = has_captives.then(|| ("Prisoners".to_owned(), plot.captives.clone()));
        self.labelled_bullets(
            self.trouble_in_brief()
                .into_iter()
                .chain([("The agent in town".to_owned(), plot.agent.1.clone())])
                .chain(lieutenants)
                .chain(captives),
        );
    }

    fn clues(&mut self) {
        self.section("Clues", "clues");
        let items = [Secret::Entrance, Secret::Villain, Secret::Weakness].into_iter().filter_map(|secret| {
            let clues = || self.adventure.plot.clues.iter().filter(move |clue| clue.about == secret);
            let rooms: Vec<Text> = clues().filter(|clue| clue.text.is_empty()).map(|clue| clue.at.into()).collect();
            let below = (!rooms.is_empty()).then(|| text!["Below, in ", listed(rooms), "."]);
            let above = clues().filter(|clue| !clue.text.is_empty()).map(|clue| match clue.at {
                Ref::Local(_) => clue.text.clone(),
                place => text!["At ", place, ". ", clue.text.clone()],
            });
            let mut all = above.chain(below);
            let first = self.labelled(&capitalised(secret_name(secret)), &all.next()?);
            Some([first].into_iter().chain(all.map(|clue| self.runs(&clue))).collect())
        });
        self.blocks.push(Block::Bullets { items: items.collect() });
    }

    pub(super) fn cast(&mut self) {
        self.section("People", "people");
        let items = self.adventure.plot.cast.iter().map(|figure| {
            let role = format!("{:?}", figure.role).to_lowercase();
            let found = if matches!(figure.at, Ref::Local(_)) {
                " Found through "
            } else if figure.role == CastRole::Rival {
                " Their camp is in "
            } else {
                " In "
            };
            let label = match figure.about.words().starts_with(&figure.name) {
                true => format!("The {role}"),
                false => format!("{}, the {role}", figure.name),
            };
            let about = self.labelled(&label, &text![figure.about.clone(), found, figure.at, "."]);
            [about]
                .into_iter()
                .chain(figure.characters.iter().map(|character| self.character_line(character)))
                .collect()
        });
        self.blocks.push(Block::Bullets { items: items.collect() });
    }

    /// Those that lead nowhere outside the book. A one-shot has as many as one of the usual dice has faces.
    fn rumours_told(&self) -> Vec<&'a Rumour> {
        let is_told = |it: &&Rumour| self.holds(it.about) && self.holds(it.teller) && self.holds_all_of(&it.text);
        let mut rumours = Vec::from_iter(self.adventure.plot.rumours.iter().filter(is_told));
        let faces = [6, 4].into_iter().find(|faces| self.is_one_shot && *faces <= rumours.len());
        rumours.truncate(faces.unwrap_or(usize::MAX));
        rumours
    }

    fn quests_offered(&self) -> Vec<&'a Quest> {
        self.adventure.plot.quests.iter().filter(|quest| self.holds(quest.giver) && self.holds(quest.target)).collect()
    }

    pub(super) fn rumours(&mut self) {
        let rumours = self.rumours_told();
        self.section("Rumours", "rumours");
        let rows = rumours.iter().map(|rumour| {
            let verdict = match rumour.truth {
                Truth::True => "True",
                Truth::Partly => "Partly true",
                Truth::False => "False",
            };
            let mut note = text![Text::bold(verdict), "; see ", rumour.about, "."];
            note.push_sentence(rumour.fact.clone());
            vec![self.runs(&text![rumour.teller, ": “", self.adventure.spoken(&rumour.text, &self.index), "” ", note])]
        });
        self.numbered_table([&format!("d{}", rumours.len()), "Who says what"], rows.collect());
    }

    pub(super) fn quests(&mut self) {
        for (number, quest) in (1..).zip(self.quests_offered()) {
            let notes = [
                ("Where", text![quest.target, "."]),
                ("Twist", quest.twist.clone()),
                ("Reward", text![quest.reward.clone(), "."]),
            ];
            self.blocks.push(Block::Entry {
                heading: Heading {
                    depth: 2,
                    text: format!("Quest {number}: {}", quest.title),
                    anchor: anchor(format!("quest-{number}")),
                },
                opening: self.runs(&quest.ask),
                bullets: notes.iter().map(|(label, text)| vec![self.labelled(label, text)]).collect(),
            });
        }
    }

    /// Each place that the story uses, with what it is to the story and where that is told.
    fn ties(&self) -> Vec<(Ref, String, Anchor)> {
        let (plot, brief) = (&self.adventure.plot, &self.adventure.brief);
        let mut ties = vec![(Ref::Local(plot.agent.0), "the villain's agent".to_owned(), anchor("scheme"))];
        for event in &brief.history.events {
            ties.extend(event.traces.iter().map(|&mark| (Ref::Mark(mark), event.title.clone(), anchor("history"))));
        }
        let lieutenants = brief.factions.iter().filter(|faction| faction.serves_villain);
        ties.extend(lieutenants.map(|faction| (Ref::Seat(faction.id), "a lieutenant".to_owned(), anchor("scheme"))));
        ties.extend(
            plot.clues.iter().map(|clue| (clue.at, format!("{:?} clue", clue.about).to_lowercase(), anchor("clues"))),
        );
        ties.extend(plot.cast.iter().map(|figure| (figure.at, figure.name.clone(), anchor("people"))));
        for (number, rumour) in (1..).zip(self.rumours_told()) {
            ties.extend(
                [(rumour.about, "rumour"), (rumour.teller, "tells rumour")]
                    .map(|(at, what)| (at, format!("{what} {number}"), anchor("rumours"))),
            );
        }
        for (number, quest) in (1..).zip(self.quests_offered()) {
            ties.extend(
                [(quest.target, "quest"), (quest.giver, "gives quest")]
                    .map(|(at, what)| (at, format!("{what} {number}"), anchor(format!("quest-{number}")))),
            );
        }
        ties
    }

    /// Ends each entry that the story uses with links back to it.
    pub(super) fn link_back(&mut self) {
        let mut links: BTreeMap<Anchor, Vec<Run>> = BTreeMap::new();
        let anchors = self.is_one_shot.then(|| self.anchors());
        let is_there = |to: &Anchor| anchors.as_ref().is_none_or(|anchors| anchors.contains(to));
        for (place, words, to) in self.ties().into_iter().filter(|(_, _, to)| is_there(to)) {
            let known = links.entry(self.anchor(place)).or_default();
            if known.iter().all(|link| link.text != words) {
                known.push(Run { link: Some(to), ..Run::new(Face::Plain, words) });
            }
        }
        let label = self.labelled("Story", &Text::default());
        for block in &mut self.blocks {
            let Block::Entry { heading, bullets, .. } = block else { continue };
            let Some(links) = links.remove(&heading.anchor) else { continue };
            let joint = |i: usize| Run::new(Face::Plain, if i == 0 { "" } else { "; " });
            let list = links.into_iter().enumerate().flat_map(|(i, link)| [joint(i), link]);
            bullets.push(vec![label.iter().cloned().chain(list).chain([Run::new(Face::Plain, ".")]).collect()]);
        }
    }
}
