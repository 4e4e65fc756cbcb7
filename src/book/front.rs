//! The book's cover, the page that sums it up, and the home base of a dungeon that has no region.

use super::{Block, Composer, Face, Run, cell, level_anchor};
use crate::content::english::{counted, in_figures, in_words};
use crate::model::{MapId, Ref, StairKind, text};

impl Composer<'_> {
    /// A shallow dungeon's section is too thin to fill the cover alone.
    pub(super) fn cover(&self) -> Vec<MapId> {
        const DEEP: usize = 7;
        let plan = self.adventure.settlements().first().map_or(MapId::Level(1), |home| MapId::Town(home.id.clone()));
        [MapId::Section].into_iter().chain((self.adventure.levels.len() < DEEP).then_some(plan)).collect()
    }

    pub(super) fn subtitle(&self) -> Vec<Run> {
        let (settings, copies) = (&self.adventure.settings, &self.adventure.copies);
        let (first, last) = (settings.party_level, settings.danger(settings.levels));
        let levels = if first == last { format!("level {first}") } else { format!("levels {first} to {last}") };
        let what = if self.is_one_shot { "one-shot" } else { "adventure" };
        let party = if settings.party_size == 1 { "character" } else { "characters" };
        vec![Run::new(
            Face::Italic,
            format!("A {} {what} for {} {party} of {levels}", copies.system_name, in_words(settings.party_size)),
        )]
    }

    pub(super) fn colophon(&self) -> Vec<Run> {
        let adventure = self.adventure;
        let mut runs = vec![Run::new(Face::Plain, format!("Made with {} from the seed ", adventure.generator))];
        runs.push(super::seed_run(&adventure.seed));
        let changes = [(adventure.rerolls.len(), "reroll"), (adventure.edits.log.len(), "edit")];
        let changes = changes
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, noun)| format!(", and {}", counted(count, noun)));
        runs.push(Run::new(Face::Plain, String::from_iter(changes) + "."));
        runs
    }

    pub(super) fn introduction(&mut self) {
        let adventure = self.adventure;
        let story = &adventure.story;
        self.chapter("summary", "The Adventure");
        self.heading(2, "Background");
        self.paragraph(&story.background);
        self.hooks();
        self.heading(2, "The Villain");
        self.villain();

        self.heading(2, "Getting In");
        if let Some(region) = &adventure.region {
            self.paragraph(&self.way_in(region));
        }
        self.labelled_bullets(adventure.brief.entrances().map(|way| {
            let label = if way.kind == StairKind::Tunnel { "Second entrance" } else { "Entrance" };
            (label, text![way.note.clone().capitalised(), " It leads to ", Ref::Stair(way.id, way.to), "."])
        }));
        self.overview();
    }

    pub(super) fn home_base(&mut self) {
        let story = &self.adventure.story;
        if self.adventure.region.is_some() {
            return;
        }
        self.chapter("town", format!("Home Base: {}", story.town.name));
        self.paragraph(&story.town.about);
        for (number, service) in (0..).zip(&story.town.services) {
            let text = format!("{} ({})", service.name, service.kind);
            let notes = [("For the party", &service.offer), ("Prices", &service.prices)];
            self.blocks.push(Block::Entry {
                heading: super::Heading { depth: 2, text, anchor: self.anchor(Ref::Local(number)) },
                opening: self.runs(&service.keeper),
                bullets: notes.map(|(label, text)| vec![self.labelled(label, text)]).into(),
            });
        }
        self.rest_of_the_home_base();
    }

    pub(super) fn villain(&mut self) {
        let adventure = self.adventure;
        let (villain, weakness) = (&adventure.story.villain, &adventure.story.weakness);
        let what = adventure.copies.creatures.get(&villain.creature).map_or("", |block| &block.name);
        let mut found = text![weakness.name.clone(), ", ", weakness.look.clone(), ", found in ", Ref::Weakness, "."];
        found.push_sentence(weakness.why.clone());
        found.push_sentence(weakness.effect.clone());
        let mut items =
            vec![(villain.in_full(), text![format!("{what}, in "), Ref::Lair, "."]), ("Weakness".to_owned(), found)];
        items.extend(adventure.brief.locks.iter().map(|lock| {
            let label = if adventure.brief.is_last(lock.level) { "Key to the lair" } else { "Key to a vault" };
            (
                label.to_owned(),
                text![lock.key_name.clone(), ", in ", Ref::Key(lock.key), ", opens ", Ref::Lock(lock.key), "."],
            )
        }));
        let ending = &adventure.story.ending;
        items.extend((!ending.is_empty()).then(|| ("To win".to_owned(), ending.clone())));
        items.push(("If nobody comes".to_owned(), adventure.story.stakes.clone()));
        self.labelled_bullets(items);
    }

    fn overview(&mut self) {
        if self.adventure.levels.len() == 1 {
            return;
        }
        self.heading(2, "The Levels");
        let rows = self.adventure.levels.iter().map(|level| {
            let title = Run { link: Some(level_anchor(level.number)), ..Run::new(Face::Plain, &level.title) };
            vec![
                cell(level.number.to_string()),
                cell(level.rooms().count().to_string()),
                cell(in_figures(level.treasure_gp())),
                vec![vec![title]],
            ]
        });
        self.blocks.push(Block::Table {
            head: ["Level", "Rooms", "Gold", "Name"].map(String::from).into(),
            rows: rows.collect(),
        });
    }
}
