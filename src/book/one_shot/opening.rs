//! A one-shot's first page: what is going on, and how to run it at one sitting.

use crate::book::{Block, Composer, Face, Run, days};
use crate::model::{Ref, Text, Whereabouts, text};

impl Composer<'_> {
    pub(super) fn opening(&mut self) {
        let adventure = self.adventure;
        self.chapter("opening", "The Adventure");
        self.heading(2, "Background");
        self.paragraph(&adventure.story.background);
        self.history();
        self.heading(2, "The Villain");
        self.villain();
        self.hooks();

        self.heading(2, "Running It Tonight");
        let before = "read these first pages, and skim the rooms. Give the players players.pdf, which has prices and \
                      ready-made characters, and cut out the cards in handouts.pdf.";
        let below = "Each entry opens with what the party notices. Its bullets are for you alone.";
        let late = text![
            "if they have not found the way to ",
            Ref::Lair,
            ", let the next creature that they question, or a map in its pocket, give it away."
        ];
        let won = match adventure.story.ending.is_empty() {
            true => format!("{} is beaten", adventure.story.villain.name),
            false => "they win".to_owned(),
        };
        let ending = text![
            format!("if {won}, the scheme ends, and those who asked for help pay up. "),
            "If the party flees, move the clock on a step, and tell them what they come home to."
        ];
        let begin = text!["at ", self.meeting_place(), ", with this letter."];
        let letter = Run::new(Face::Italic, format!("“{}”", adventure.spoken(&adventure.plot.letter, &self.index)));
        let items =
            vec![vec![self.labelled("Beforehand", &before.into())], vec![self.labelled("Begin", &begin), vec![letter]]];
        self.blocks.push(Block::Bullets { items });
        self.labelled_bullets([
            (
                "In town, half an hour",
                "let them meet the letter's writer, see the trouble and hear a rumour each.".into(),
            ),
            ("To the door", self.to_the_door()),
            ("Below, three hours", text!["ask for a marching order, and who has the light. ", below]),
            ("With an hour left", late),
            ("Ending", ending),
        ]);
    }

    fn to_the_door(&self) -> Text {
        let adventure = self.adventure;
        let mut way = text!["the letter's writer knows the way."];
        if let Some(region) = &adventure.region
            && let (Some(journey), [home, .., door]) = (region.to_dungeon.first(), &region.way_in[..])
        {
            let (walk, bearing) = (days(journey.half_days), home.bearing(*door));
            way.push_sentence(format!("It lies to the {bearing}, and the walk takes {walk}."));
        }
        adventure.brief.entrances().for_each(|it| way.push_sentence(it.note.clone().capitalised()));
        let signs = adventure.plot.trouble.iter().flat_map(|trouble| &trouble.signs);
        let at_the_door = signs.filter(|sign| sign.suits == Whereabouts::Door && sign.at.is_some());
        at_the_door.for_each(|sign| way.push_sentence(sign.text.clone().capitalised()));
        let first = adventure.brief.entrances().next();
        first
            .into_iter()
            .for_each(|it| way.push_sentence(text!["The way in leads to ", Ref::Stair(it.id, it.to), "."]));
        way
    }
}
