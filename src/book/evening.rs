//! The page on running the first evening.

use super::{Anchor, Block, Composer, Face, Run, level_anchor};
use crate::model::{Ref, Secret, StairKind, Text, text};

const RUMOURS: usize = 3;
const ROOMS: usize = 6;

impl Composer<'_> {
    pub(super) fn first_evening(&mut self) {
        self.chapter("first-evening", "The First Evening");
        self.preparation();
        self.heading(2, "In Town: Half an Hour");
        self.in_town();
        self.heading(2, "To the Door");
        let adventure = self.adventure;
        if let Some(region) = &adventure.region {
            self.paragraph(&text![
                self.way_in(region),
                " Roll for one encounter at most tonight, so that they arrive."
            ]);
        }
        for way in adventure.brief.entrances().filter(|way| way.kind != StairKind::Tunnel) {
            self.paragraph(&text![way.note.clone().capitalised(), " Ask for a marching order, and who has the light."]);
        }
        if let Some(level) = adventure.levels.first() {
            self.heading(2, "Below: The Rest of the Evening");
            self.paragraph(&text![level.feel.clone().capitalised(), " These are the first rooms from the way in."]);
            self.room_index(level, ROOMS);
        }
        self.heading(2, "Ending");
        let mut ending = Text::from(
            "With half an hour left, ask whether they press on or turn for home. Count the treasure, and note which rooms they have cleared.",
        );
        if let Some(step) = adventure.plot.clock.first() {
            ending.push_sentence("If they then rest for a week, this is what the town sees.");
            ending.push_sentence(step.clone());
        }
        self.paragraph(&ending);
    }

    fn preparation(&mut self) {
        self.heading(2, "Before They Come");
        let plain = |words: &str| Run::new(Face::Plain, words);
        let link = |words: &str, to: Anchor| Run { link: Some(to), ..plain(words) };
        let read = vec![
            Run::new(Face::Bold, "Read"),
            plain(" "),
            link("the summary", Anchor::of_chapter("summary")),
            plain(" and the opening of "),
            link("level 1", level_anchor(1)),
            plain(". The rest can be read as they reach it."),
        ];
        let lay_out = vec![
            Run::new(Face::Bold, "Lay out"),
            plain(" "),
            link("the rules", Anchor::of_chapter("rules")),
            plain(", "),
            link("the dungeon turn", Anchor::of_chapter("dungeon-turn")),
            plain(" and, for anyone without a character, "),
            link("the ready-made ones", Anchor::of_chapter("characters")),
            plain("."),
        ];
        self.blocks.push(Block::Bullets { items: vec![vec![read], vec![lay_out]] });
    }

    pub(super) fn meeting_place(&self) -> Text {
        let tavern = self.adventure.towns.first().and_then(|town| {
            let (number, place) = town.numbered().find(|(_, place)| place.kind == "tavern")?;
            Some(text![place.name.clone(), " (", Ref::Place(town.hex, number), ")"])
        });
        tavern.unwrap_or_else(|| self.adventure.story.town.name.as_str().into())
    }

    fn in_town(&mut self) {
        let (adventure, plot, start) = (self.adventure, &self.adventure.plot, self.meeting_place());
        let mut items = vec![("Begin", text!["at ", start, ", with this letter. “", plot.letter.clone(), "”"])];
        let guide = plot.clues.iter().find(|clue| clue.about == Secret::Entrance && matches!(clue.at, Ref::Local(_)));
        items.extend(guide.map(|clue| ("If they ask the way", clue.text.clone())));
        for rumour in plot.rumours.iter().take(RUMOURS) {
            let verdict = format!("{:?}", rumour.truth).to_lowercase().replace("partly", "partly true");
            items.push((
                "Overheard",
                text![
                    "“",
                    adventure.spoken(&rumour.text, &self.index),
                    format!("” ({verdict}; see "),
                    rumour.about,
                    ")"
                ],
            ));
        }
        self.labelled_bullets(items);
    }
}
