//! Rumours, each about something that exists.

use super::subjects::PlotSubject;
use super::{idle_local, refill, scaled};
use crate::content::Truth::{self, False, Partly, True};
use crate::generate::prose::Writer;
use crate::model::region::DICE;
use crate::model::{Adventure, Plot, Ref, Rumour};

/// The faces of the table take these in turn.
const TRUTHS: [Truth; 10] = [True, Partly, True, False, True, Partly, True, True, Partly, False];

/// One of the subjects that `used` lacks: of the sort least used, and for choice near the surface.
pub fn fresh_subject<'s>(
    subjects: impl Iterator<Item = &'s PlotSubject>,
    used: &[&str],
    writer: &mut Writer,
) -> Option<&'s PlotSubject> {
    let unused: Vec<&PlotSubject> =
        subjects.filter(|subject| !subject.is_locked && !used.contains(&subject.key().as_str())).collect();
    let uses = |sort: &str| used.iter().filter(|key| key.split(':').next() == Some(sort)).count();
    let mut sorts: Vec<&str> = unused.iter().map(|subject| subject.sorts[0]).collect();
    sorts.sort();
    sorts.dedup();
    let sort = writer.rng.shuffled(sorts).into_iter().min_by_key(|sort| uses(sort))?;
    writer.rng.weighted(
        unused
            .into_iter()
            .filter(|subject| subject.sorts[0] == sort)
            .map(|subject| (subject, 1 + 30 / (2 + subject.level))),
    )
}

pub fn mend(plot: &mut Plot, adventure: &Adventure, subjects: &[PlotSubject], writer: &mut Writer) -> Vec<usize> {
    let (content, agent) = (writer.content, Ref::Local(plot.agent.0));
    let trouble = plot.trouble.as_ref();
    let keys: Vec<String> = subjects.iter().map(PlotSubject::key).collect();
    let mut make = |told: &[Rumour], truth: Truth| {
        let used: Vec<&str> = told.iter().map(|rumour| rumour.subject.as_str()).collect();
        let rows = |sort: &'static str| {
            let is_spoken = trouble.is_none_or(|trouble| trouble.unspoken.iter().all(|it| it != sort));
            content.rumours.iter().filter(move |row| is_spoken && row.about == sort && row.truth == truth)
        };
        let subject =
            fresh_subject(subjects.iter().filter(|subject| rows(subject.sorts[0]).next().is_some()), &used, writer)?;
        let row = writer.deck.draw(&mut writer.rng, rows(subject.sorts[0]).map(|row| (row, !row.text.card(), 1)))?;
        let scope = &mut subject.scope().for_row(&row.vars);
        // The agent tells no tales of the agent, or of the villain.
        let busy: Vec<Ref> = told.iter().map(|rumour| rumour.teller).collect();
        let teller = Some(idle_local(&busy, &adventure.settings, writer))
            .filter(|&teller| teller != agent || ![agent, Ref::Lair].contains(&subject.at));
        let mut own = trouble.filter(|_| subject.at == Ref::Lair).into_iter().flat_map(|it| &it.rumours);
        let mut say = |prose| writer.say(prose, scope).capitalised();
        let (text, fact) = match own.find(|(its_truth, ..)| *its_truth == truth) {
            Some((_, text, fact)) => (text.clone(), fact.clone()),
            None => (say(&row.text), row.fact.as_ref().map(say).unwrap_or_default()),
        };
        Some(Rumour {
            text,
            truth,
            fact,
            about: subject.at,
            teller: teller.unwrap_or(Ref::Local(0)),
            subject: subject.key(),
        })
    };
    // What is left to tell of in a tiny dungeon may have no lie to go with it.
    let make = |told: &[Rumour], face: usize| make(told, TRUTHS[face % TRUTHS.len()]).or_else(|| make(told, True));
    let count = scaled(&adventure.brief, [4, 8, 12, 20]);
    let mut replaced = refill(&mut plot.rumours, count, |rumour| !keys.contains(&rumour.subject), make);
    // A small dungeon may run out of subjects between one die and the next.
    if let Some(faces) = DICE.into_iter().rfind(|&faces| faces <= plot.rumours.len()) {
        plot.rumours.truncate(faces);
        replaced.retain(|&place| place < faces);
    }
    replaced
}
