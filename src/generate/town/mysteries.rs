//! A settlement's secret and the home town's small adventures: a truth, and clues to it at keyed places.

use super::Clerk;
use super::places::LANDMARKS;
use crate::content::at_level;
use crate::content::english::in_figures;
use crate::content::town::MysteryRow;
use crate::dice::Dice;
use crate::error::Error;
use crate::generate::bestiary::Species;
use crate::generate::budget::{ABOVE_GROUND, Budget};
use crate::generate::prose::{WritingScope, rounded};
use crate::model::town::{Mystery, TownClue};
use crate::model::{Group, TownSize};

/// The parts that an adventure casts from the townsfolk. Each is a placeholder, and can hold a clue.
const PARTS: [[&str; 2]; 2] = [["client", "client.place"], ["culprit", "culprit.place"]];
const FEWEST_CLUES: usize = 3;
/// Without a budget, an adventure takes its next stronger foes every so many party levels.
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
                && (row.foes.is_empty() || self.foes_for_party(row).is_some())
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
            clues.extend(place_of(self, kind).map(|place| TownClue { place, text: self.writer.say(prose, scope) }));
        }
        clues.sort_by_key(|clue| clue.place);
        Some(Mystery { title, hook, truth, clues, outcome, foes })
    }

    fn budget(&self) -> Option<Budget<'c>> {
        Budget::of(self.writer.rules, self.adventure.settings.matched_size(), self.writer.danger)
    }

    /// Those of a row's foes that suit the party. Under a budget, the first that can fill it, or else the strongest.
    fn foes_for_party(&self, row: &MysteryRow) -> Option<(Species<'c>, Dice)> {
        let (content, rules) = (self.writer.content, self.writer.rules);
        let known = row.foes.iter().filter_map(|(id, dice)| {
            Some((Species::living(content.creature(id).filter(|creature| creature.is_in(rules))?), *dice))
        });
        let Some(budget) = self.budget() else {
            return known.take(1 + ((self.writer.danger - 1) / LEVELS_TO_A_FOE) as usize).last();
        };
        let bearable = Vec::from_iter(known.filter(|&(species, dice)| budget.allows(species, fewest(dice))));
        let fills = |&&(species, dice): &&(Species, Dice)| {
            budget.is_filled_by(species, if dice.count == 0 { fewest(dice) } else { budget.most_together(species) })
        };
        let cost = |&&(species, _): &&(Species, Dice)| budget.cost(species, 1) as u64;
        bearable.iter().find(fills).or_else(|| bearable.iter().max_by_key(cost)).copied()
    }

    /// The foes of whom `{foes}` and the verbs then speak.
    fn foes(&mut self, row: &MysteryRow, scope: &mut WritingScope<'c>) -> Option<Group> {
        let (species, dice) = self.foes_for_party(row)?;
        let count = match self.budget().filter(|_| dice.count > 0) {
            Some(budget) => budget.roll_number(species, ABOVE_GROUND, &mut self.writer.rng).max(fewest(dice)),
            None => dice.roll(&mut self.writer.rng).max(1),
        };
        let (number, noun) = species.counted(count as usize);
        scope.plural = count > 1;
        scope.set("foes", format!("{number} {noun}"));
        Some(species.roll_group(count, self.writer))
    }
}

/// A fixed number stays, and a row whose dice never give one speaks of several.
fn fewest(dice: Dice) -> u32 {
    let least = dice.count.saturating_add_signed(dice.plus).max(1);
    if dice.count == 0 { least } else { least.min(2) }
}
