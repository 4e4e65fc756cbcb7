//! A settlement's secret and the home town's small adventures: a truth, and clues to it at keyed places.

use super::Clerk;
use super::places::LANDMARKS;
use crate::content::at_level;
use crate::content::english::{article, in_figures, in_words};
use crate::content::town::MysteryRow;
use crate::error::Error;
use crate::generate::prose::{Scope, rounded};
use crate::model::town::{Clue, Mystery};
use crate::model::{Group, TownSize};

/// The parts that an adventure casts from the townsfolk. Each is a placeholder, and can hold a clue.
const PARTS: [[&str; 2]; 2] = [["client", "client.place"], ["culprit", "culprit.place"]];
const FEWEST_CLUES: usize = 3;
/// An adventure takes its next stronger foes every so many party levels.
const LEVELS_TO_A_FOE: u32 = 3;

impl<'c> Clerk<'_, 'c> {
    pub(super) fn secret(&mut self) -> Result<Mystery, Error> {
        self.mystery(&self.tables.secret, &[])
            .ok_or_else(|| Error::generation("the tables have no secret that fits a town"))
    }

    pub(super) fn adventures(&mut self) -> Vec<Mystery> {
        let count = match self.settlement.size {
            TownSize::Village => self.writer.rng.range(3, 4),
            TownSize::SmallTown => self.writer.rng.range(4, 5),
            _ => 5,
        };
        // Those whom the party cannot do without are kept above suspicion.
        let minor = (1..)
            .zip(&self.trades)
            .filter(|(_, row)| LANDMARKS.iter().all(|(kind, ..)| *kind != row.kind) && !row.holy && !row.hidden);
        let keepers = minor.filter_map(|(number, _)| self.keeper_of(number));
        let keepers: Vec<usize> = keepers.filter(|&keeper| self.in_plot(keeper).is_none()).collect();
        let mut cast = self.writer.rng.shuffled(keepers);
        let adventure = |_| {
            let client = *cast.first()?;
            let is_untied = |other: &usize| self.people[client].ties.iter().all(|tie| tie.to as usize != *other);
            let culprit = 1 + cast[1..].iter().position(is_untied).unwrap_or(0);
            let parts = [client, *cast.get(culprit)?];
            cast.swap(1, culprit);
            cast.rotate_left(2);
            self.mystery(&self.tables.adventure, &parts)
        };
        (0..count).filter_map(adventure).collect()
    }

    fn mystery(&mut self, rows: &'c [MysteryRow], cast: &[usize]) -> Option<Mystery> {
        let parts: Vec<_> = PARTS.into_iter().zip(cast).collect();
        let place_of = |clerk: &Self, kind: &str| {
            let part = parts.iter().find(|([part, _], _)| *part == kind);
            part.map(|&(_, &person)| clerk.people[person].place).or_else(|| clerk.find(kind))
        };
        let fits = |row: &&MysteryRow| {
            row.needs.hold(self.scope.context)
                && row.clues.keys().filter_map(|kind| place_of(self, kind)).count() >= FEWEST_CLUES
        };
        let options: Vec<_> =
            rows.iter().filter(fits).map(|row| (row, !row.truth.card(), 2 + row.needs.weight())).collect();
        let row = self.writer.deck.draw(&mut self.writer.rng, options)?;

        let scope = &mut self.scope.for_row(&row.vars);
        for &([part, its_place], &person) in &parts {
            scope.set(part, self.cited_person(person));
            scope.set(its_place, self.cited_place(self.people[person].place));
        }
        let stake = at_level(&self.writer.rules.treasure.per_character, self.writer.danger).isqrt();
        scope.set("reward", format!("{} gp", in_figures(rounded(stake * self.writer.rng.range(3, 6) as u32))));
        let foes = self.foes(row, scope).into_iter().collect();
        let title = self.writer.say(&row.title, scope).capitalised().words();
        let hook = row.hook.as_ref().map(|hook| self.writer.say(hook, scope).capitalised()).unwrap_or_default();
        let [truth, outcome] = [&row.truth, &row.outcome].map(|prose| self.writer.say(prose, scope).capitalised());
        let mut clues = Vec::new();
        for (kind, prose) in &row.clues {
            clues.extend(place_of(self, kind).map(|place| Clue { place, text: self.writer.say(prose, scope) }));
        }
        clues.sort_by_key(|clue| clue.place);
        Some(Mystery { title, hook, truth, clues, outcome, foes })
    }

    /// The row's foes for the party's level, of whom `{foes}` and the verbs then speak.
    fn foes(&mut self, row: &MysteryRow, scope: &mut Scope<'c>) -> Option<Group> {
        let (id, dice) = row.foes.get(((self.writer.danger - 1) / LEVELS_TO_A_FOE) as usize).or(row.foes.last())?;
        let count = dice.roll(&mut self.writer.rng).max(1);
        let noun = self.writer.content.creature(id)?.noun(count);
        scope.plural = count > 1;
        scope.set("foes", format!("{} {noun}", if count == 1 { article(noun).to_owned() } else { in_words(count) }));
        Some(self.group(id, count, None))
    }
}
