//! A keyed room: what the party notices, then a bullet for each bold thing, then the exits.

use super::{Block, Composer, Face, Heading, Lines, Run};
use crate::content::english::{capitalised, in_words, uncapitalised};
use crate::geometry::Shape;
use crate::model::{
    Area, Copies, Danger, FEET_PER_CELL, Feature, Group, Level, LevelGraph, Rating, Ref, Room, Subject, Text, text,
};

impl Composer<'_> {
    pub(super) fn entry(&self, level: &Level, graph: &LevelGraph, area: &Area, room: &Room) -> Block {
        let label = level.label(area);
        let notes = room.features.iter().map(|feature| feature.note.clone()).filter(|note| !note.is_empty());
        let mut size = text![Vec::from_iter([size(area)].into_iter().chain(notes)).join(", "), "."];
        for (lead, words) in [("Now ", &room.now), ("", &room.sense)].into_iter().filter(|it| !it.1.is_empty()) {
            size.push_sentence(format!("{lead}{}.", words.words()));
        }
        let mut noticed = Text::default();
        room.features.iter().for_each(|feature| noticed.push_sentence(feature.look.clone()));
        noticed.push_sentence(room.sign.clone());
        let opening = [Run::new(Face::Italic, size.words()), Run::new(Face::Plain, " ")];
        Block::Entry {
            heading: Heading {
                depth: 2,
                text: format!("{label} {}", room.title),
                anchor: self.anchor(Ref::Area(area.id)),
            },
            opening: opening.into_iter().chain(self.runs(&noticed)).collect(),
            bullets: room
                .features
                .iter()
                .filter(|feature| !feature.detail.is_empty())
                .map(|feature| self.bullet(feature))
                .chain([self.exits(level, graph, area)])
                .collect(),
        }
    }

    pub(super) fn bullet(&self, feature: &Feature) -> Lines {
        let label =
            if feature.subject == Subject::Trap { format!("{} (trap)", feature.label) } else { feature.label.clone() };
        [self.labelled(&label, &feature.detail)]
            .into_iter()
            .chain(feature.groups.iter().map(|group| self.stat_line(group)))
            .chain(danger_line(&feature.groups))
            .collect()
    }

    pub(super) fn stat_line(&self, group: &Group) -> Vec<Run> {
        stat_line(&self.adventure.copies, group)
    }

    /// For a line under one that has said who they are.
    pub(super) fn stats(&self, group: &Group) -> Run {
        let copies = &self.adventure.copies;
        Run::new(Face::Stats, stats(copies, group)).of_group(copies, group, None)
    }
}

/// The rating of the fight with these groups, and for a deadly one its warning and way out.
pub(super) fn danger_line<'a>(groups: impl IntoIterator<Item = &'a Group>) -> Option<Vec<Run>> {
    let Danger { rating, level, warning, way_out, stakes, worth } = groups.into_iter().next()?.danger.as_ref()?;
    let face = if *rating == Rating::Deadly { Face::Bold } else { Face::Italic };
    let worth = if worth.is_empty() { String::new() } else { format!(" ({worth})") };
    let mark = format!("{} fight at level {level}{worth}. {}", capitalised(&rating.to_string()), stakes.words());
    let mark = Run::new(face, mark.trim_end().to_owned());
    let notes = [("Warning", warning), ("Way out", way_out)].into_iter().filter(|(_, text)| !text.is_empty());
    let notes = notes.flat_map(|(label, text)| {
        let [before, after] = [String::new(), text.words()].map(|words| Run::new(Face::Plain, format!(" {words}")));
        [before, Run::new(Face::Italic, format!("{label}:")), after]
    });
    Some([mark].into_iter().chain(notes).collect())
}

/// Who they are, and their stats.
pub(super) fn stat_line(copies: &Copies, group: &Group) -> Vec<Run> {
    let count = group.hp.len();
    let noun = copies.noun(group);
    let who = group
        .name
        .clone()
        .unwrap_or_else(|| if count == 1 { capitalised(noun) } else { format!("{} ({count})", capitalised(noun)) });
    vec![Run::new(Face::Stats, format!("{who}: {}", stats(copies, group))).of_group(copies, group, Some(&who))]
}

/// Everything needed to run a fight, as one line.
fn stats(copies: &Copies, group: &Group) -> String {
    let Some(block) = copies.creatures.get(&group.creature) else { return String::new() };
    let mut clauses = vec![block.line.join(&hit_points(copies, group))];
    clauses
        .extend(block.special.trim_end_matches('.').split(". ").filter(|clause| !clause.is_empty()).map(uncapitalised));
    clauses.extend((!group.spells.is_empty()).then(|| format!("spells: {}", group.spells.join(", "))));
    clauses.join("; ")
}

/// Where a system does not roll them, most of a group have the same.
pub(super) fn hit_points(copies: &Copies, group: &Group) -> String {
    let alike = group.hp.chunk_by(|a, b| a == b && copies.whole_blocks).map(|alike| match alike {
        [hp, _, ..] if alike.len() == group.hp.len() => format!("{hp} each"),
        [hp, _, ..] => format!("{} of {hp}", in_words(alike.len() as u32)),
        _ => alike[0].to_string(),
    });
    Vec::from_iter(alike).join(", ")
}

fn size(area: &Area) -> String {
    let [across, down] = [area.body.width(), area.body.height()].map(|cells| cells * FEET_PER_CELL as i32);
    let shape = match area.shape {
        Shape::Round => return format!("Round, {across} ft across"),
        Shape::Cavern => "About ",
        Shape::Ell => "L-shaped, ",
        Shape::Tee => "T-shaped, ",
        Shape::Cross => "Cross, ",
        Shape::Octagon => "Octagon, ",
        Shape::Apse => "Apse, ",
        Shape::Rectangle | Shape::Passage => "",
    };
    format!("{shape}{across} × {down} ft")
}
