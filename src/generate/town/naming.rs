//! Names for the townspeople.

use super::Clerk;
use crate::content::Pronoun;
use crate::generate::prose::WritingScope;

const NAME_TRIES: u32 = 200;

impl Clerk<'_, '_> {
    /// New to the adventure. In one settlement no given name comes twice, and only kin share a surname.
    pub(super) fn person_name(&mut self, pronoun: Pronoun, family: Option<String>) -> String {
        let in_plot = self.plots_people();
        let writer = &mut *self.writer;
        let givens = self.tables.lines(if pronoun == Pronoun::She { "name.she" } else { "name.he" });

        let mut name = String::new();
        for _ in 0..NAME_TRIES {
            // Names are not cards: they are meant to come up again.
            let parts =
                [givens, self.tables.lines("surname")].map(|lines| writer.rng.weighted_of(lines, |line| line.weight));
            let [given, surname] = parts.map(|part| {
                part.map(|part| writer.expand(&part.text, &mut WritingScope::default()).words()).unwrap_or_default()
            });
            let is_taken =
                |name: &String| name.split(' ').any(|part| part == given || (family.is_none() && part == surname));
            let mut names = self.people.iter().map(|it| &it.name).chain(in_plot.iter().map(|it| &it.name));
            name = format!("{given} {}", family.as_ref().unwrap_or(&surname));
            if !names.any(is_taken) && writer.is_decent(&name) && writer.deck.claim_name(&name) {
                break;
            }
        }
        name
    }
}
