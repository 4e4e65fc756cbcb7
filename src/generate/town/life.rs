//! What only the home town has: a night at the tavern, people for hire, and events.

use super::Clerk;
use crate::content::town::{HireRow, HirelingRow};
use crate::content::{Facts, Pronoun};
use crate::generate::characters::roll_as;
use crate::model::town::{Hire, Hireling, Life, Ware};
use crate::model::{Character, Text, text};

/// Of townsfolk, and as many of strangers.
const PATRONS: usize = 4;
const EVENTS: u32 = 12;

impl Clerk<'_, '_> {
    pub(super) fn life(&mut self) -> Life {
        let tables = self.tables;
        let rows = self.writer.rng.shuffled(tables.hireling.iter().enumerate());
        let mut rows: Vec<_> = rows.into_iter().take(4 + self.settlement.size as usize).collect();
        rows.sort_by_key(|&(order, _)| order);
        Life {
            haggling: self.system.haggling.clone(),
            menu: self.menu(),
            patrons: self.patrons(),
            hirelings: rows.into_iter().map(|(_, row)| self.hireling(row)).collect(),
            mercenaries: self.for_hire(&tables.mercenary),
            specialists: self.for_hire(&tables.specialist),
            at_the_gate: (0..EVENTS).map(|_| self.sentence("event.gate")).collect(),
            in_the_street: (0..EVENTS).map(|_| self.sentence("event.street")).collect(),
            adventures: self.adventures(),
        }
    }

    fn menu(&mut self) -> Vec<Ware> {
        let (mut menu, context) = (Vec::new(), self.scope.context);
        for row in self.tables.dish.iter().filter(|row| row.needs.hold(context)) {
            for _ in 0..row.count {
                let name = self.writer.say(&row.name, &mut self.scope.clone()).words();
                menu.push(self.ware(name, row.price, row.goods.as_ref()));
            }
        }
        menu
    }

    fn patrons(&mut self) -> Vec<Text> {
        let tavern = self.find("tavern");
        let locals = (0..self.people.len()).filter(|&person| Some(self.people[person].place) != tavern);
        let locals = Vec::from_iter(locals.filter(|&person| self.in_plot(person).is_none()));
        let mut patrons = Vec::new();
        for person in self.writer.rng.shuffled(locals).into_iter().take(PATRONS) {
            let mut scope = self.person_scope(person);
            scope.set("other", self.cited_person(person));
            patrons.push(self.line("patron.local", &scope));
            patrons.push(self.sentence("patron.stranger"));
        }
        patrons
    }

    fn hireling(&mut self, row: &HirelingRow) -> Hireling {
        let pronoun = *self.writer.rng.pick(&[Pronoun::He, Pronoun::She]);
        let (name, mut scope) = (self.person_name(pronoun, None), self.scope.clone());
        scope.speak_of(name.clone(), 1, pronoun, Facts::NONE);
        let mut about = text![self.line("look", &scope).capitalised(), "."];
        about.push_sentence(self.line("hireling", &scope));
        let group = row.creature.as_ref().map(|creature| self.group(creature, 1, Some(&name)));
        let character = row
            .class
            .as_ref()
            .map(|class| Character { name: name.clone(), ..roll_as(class, self.writer.danger, self.writer) });
        let wage = self
            .system
            .prices
            .get(&row.role)
            .unwrap_or(&row.wage)
            .times(100 * character.as_ref().map_or(1, |character| character.level));
        Hireling { name, role: row.role.clone(), wage, about, character, group }
    }

    fn for_hire(&mut self, rows: &[HireRow]) -> Vec<Hire> {
        let (people, context) = (self.settlement.population, self.scope.context);
        let hire = |row: &HireRow| {
            let fewest = (people / row.per.max(1)).isqrt();
            let count = fewest + self.writer.rng.range(0, fewest as i32) as u32;
            let wage = *self.system.prices.get(&row.name).unwrap_or(&row.wage);
            (count > 0).then(|| Hire { name: row.name.clone(), count, wage, note: row.note.clone() })
        };
        rows.iter().filter(|row| row.needs.hold(context)).filter_map(hire).collect()
    }
}
