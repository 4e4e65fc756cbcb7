//! Side quests, each with a giver, a real target and a reward.

use super::rumours::fresh_subject;
use super::subjects::PlotSubject;
use super::{idle_local, refill, scaled};
use crate::content::english::{depth, in_figures, nth_level};
use crate::content::{MarkPlace, QuestRow, at_level};
use crate::generate::marks;
use crate::generate::prose::{Writer, WritingScope, rounded};
use crate::model::{Adventure, Brief, Plot, Quest, Ref, Settings};

fn draw_row<'c>(sorts: &[&str], writer: &mut Writer<'c>) -> Option<&'c QuestRow> {
    let rows = writer.content.quests.iter().filter(|row| sorts.contains(&row.target.as_str()));
    writer.deck.draw(&mut writer.rng, rows.map(|row| (row, !row.ask.card(), 1)))
}

/// Names the giver, and sets a reward that suits the level of the target.
fn offer<'c>(
    level: u32,
    given: &[Quest],
    settings: &Settings,
    scope: &mut WritingScope<'c>,
    writer: &mut Writer<'c>,
) -> Ref {
    writer.danger = settings.danger(level.max(1));
    let share = at_level(&writer.rules.treasure.per_character, writer.danger);
    let gp = rounded((share * writer.rng.range(10, 20) as u32 / 100).clamp(100, 5000));
    let giver = idle_local(&Vec::from_iter(given.iter().map(|quest| quest.giver)), settings, writer);
    scope.set("gp", format!("{} gp", in_figures(gp)));
    scope.link("giver", giver);
    giver
}

fn write<'c>(
    row: &'c QuestRow,
    giver: Ref,
    target: Ref,
    scope: &mut WritingScope<'c>,
    writer: &mut Writer<'c>,
) -> Quest {
    let [title, ask, twist] = [&row.title, &row.ask, &row.twist].map(|prose| writer.say(prose, scope).capitalised());
    Quest { title: title.words(), giver, target, ask, twist, reward: writer.say(&row.reward, scope), subject: None }
}

/// The quests for things that must be put in rooms.
pub fn for_items(brief: &mut Brief, settings: &Settings, writer: &mut Writer) -> Vec<Quest> {
    let count = scaled(brief, [0, 0, 1, 3]) as u32;
    let mut quest = |nth: u32, given: &[Quest]| {
        let row = draw_row(&["item"], writer)?;
        let level = marks::level_near(brief, 1 + nth * settings.levels / (count + 1));
        let scope = &mut WritingScope::default().for_row(&row.vars);
        scope.set("depth", depth(level));
        scope.set("level", nth_level(level));
        let giver = offer(level, given, settings, scope, writer);
        let mark = marks::add(brief, row.mark.as_ref()?, level, MarkPlace::Quiet, scope, writer);
        Some(write(row, giver, Ref::Mark(mark), scope, writer))
    };
    (0..count).fold(Vec::new(), |mut given, nth| {
        given.extend(quest(nth, &given));
        given
    })
}

pub fn mend(plot: &mut Plot, adventure: &Adventure, subjects: &[PlotSubject], writer: &mut Writer) -> Vec<usize> {
    let content = writer.content;
    let keys: Vec<String> = subjects.iter().map(PlotSubject::key).collect();
    let make = |given: &[Quest], _| {
        let used: Vec<&str> = given.iter().filter_map(|quest| quest.subject.as_deref()).collect();
        let has_rows =
            |subject: &&PlotSubject| content.quests.iter().any(|row| subject.sorts.contains(&row.target.as_str()));
        let subject = fresh_subject(subjects.iter().filter(has_rows), &used, writer)?;
        let row = draw_row(subject.sorts, writer)?;
        let scope = &mut subject.scope().for_row(&row.vars);
        let giver = offer(subject.level, given, &adventure.settings, scope, writer);
        Some(Quest { subject: Some(subject.key()), ..write(row, giver, subject.at, scope, writer) })
    };
    let count = scaled(&adventure.brief, [1, 2, 4, 6 + (adventure.levels.len() / 3).min(4)]);
    refill(&mut plot.quests, count, |quest| quest.subject.as_ref().is_some_and(|subject| !keys.contains(subject)), make)
}
