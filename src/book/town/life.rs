//! The parts of the home town's chapter that other settlements lack.

use super::key::priced;
use crate::book::{Block, Composer, cell};
use crate::content::english::capitalised;
use crate::model::town::{Hire, Life, Town};
use crate::model::{Text, text};

impl Composer<'_> {
    pub(super) fn haggling(&mut self, life: &Life) {
        self.heading(2, "Buying and Haggling");
        let prices = "Prices here and in the other settlements are market prices. A dagger (†) marks an import, with its mark-up already added. ";
        self.paragraph(&text![prices, life.haggling.as_str()]);
    }

    pub(super) fn life(&mut self, town: &Town, life: &Life) {
        self.tavern(town, life);
        self.heading(2, "For Hire");
        self.paragraph(&"Hirelings go below with the party, and are paid by the day. Mercenaries and specialists do not, and are paid by the month: mercenaries double in time of war.".into());
        let hirelings = life.hirelings.iter().map(|it| {
            let about = text![format!("{}, {} a day. ", it.role, it.wage), it.about.clone()];
            let stats = it.group.iter().map(|group| vec![self.stats(group)]);
            let stats = stats.chain(it.character.iter().flat_map(|character| self.character_lines(character)));
            [self.labelled(&it.name, &about)].into_iter().chain(stats).collect()
        });
        self.blocks.push(Block::Bullets { items: hirelings.collect() });
        self.wages("Mercenaries", &life.mercenaries);
        self.wages("Specialists", &life.specialists);
        self.heading(2, if town.layout.wall.is_some() { "At the Gate" } else { "On the Way In" });
        self.die_table("Roll as the party comes or goes", &life.at_the_gate);
        self.heading(2, "In the Street");
        self.die_table("Roll once a day", &life.in_the_street);
        life.adventures.iter().for_each(|adventure| self.mystery(town, adventure));
    }

    fn tavern(&mut self, town: &Town, life: &Life) {
        let Some(tavern) = town.tavern() else { return };
        self.heading(2, format!("Tonight at {}", tavern.name));
        self.tavern_plan();
        let rows = life.menu.iter().map(|dish| vec![cell(priced(dish)), cell(capitalised(&dish.name))]);
        self.blocks
            .push(Block::Table { head: ["Price", "Bed and board"].map(String::from).into(), rows: rows.collect() });
        self.die_table("Patrons", &life.patrons);
    }

    fn wages(&mut self, who: &str, hires: &[Hire]) {
        let row = |hire: &Hire| {
            let what = self.labelled(&capitalised(&hire.name), &hire.note.as_str().into());
            vec![cell(hire.count.to_string()), cell(hire.wage.to_string()), vec![what]]
        };
        if !hires.is_empty() {
            self.blocks.push(Block::Table {
                head: ["No.", "Wage", who].map(String::from).into(),
                rows: hires.iter().map(row).collect(),
            });
        }
    }

    fn die_table(&mut self, what: &str, results: &[Text]) {
        let rows = results.iter().map(|result| vec![self.runs(result)]).collect();
        self.numbered_table([&format!("d{}", results.len()), what], rows);
    }
}
