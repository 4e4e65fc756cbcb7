//! Keepers and notables. Kinship is settled first, so that ages, names and histories can follow from it.

use super::Clerk;
use crate::content::english::in_words;
use crate::content::town::{Bond, NotableRow, TieRow};
use crate::content::{Facts, Pronoun, card_for};
use crate::generate::prose::WritingScope;
use crate::model::town::{Person, Tie, WORKING_AGE};
use crate::model::{Text, Townsperson};

const KEEPERS_AGES: [u32; 2] = [21, 72];
/// Someone of several Hit Dice has taken years to come by them.
const YEARS_TO_A_HIT_DIE: u32 = 3;
const KIN_PERCENT: u32 = 30;
/// Whoever took up a calling later than this had another before it.
const LATE_START: u32 = 23;

impl<'a, 'c> Clerk<'a, 'c> {
    fn notables(&self) -> Vec<&'c NotableRow> {
        let is_cast = |row: &NotableRow| self.adventure.plot.cast.iter().any(|figure| Some(figure.role) == row.part);
        self.tables.notable.iter().filter(|row| self.is_home && !is_cast(row)).collect()
    }

    /// Those whom the plot names.
    pub(super) fn plots_people(&self) -> &'a [Townsperson] {
        self.adventure.plot.trouble.as_ref().filter(|_| self.is_home).map_or(&[], |trouble| &trouble.people)
    }

    pub(super) fn in_plot(&self, person: usize) -> Option<&'a Townsperson> {
        self.plots_people().iter().find(|it| it.name == self.people[person].name)
    }

    /// The keepers, the rest of the plot's people, and then the notables in their table's order.
    pub(super) fn gather_people(&mut self) {
        let mut waiting = Vec::from_iter(self.plots_people());
        for (number, row) in (1..).zip(self.trades.clone()) {
            let Some(role) = &row.role else { continue };
            let role = self.writer.say(role, &mut self.scope.clone()).words();
            let creature = if self.is_home { row.creature.last() } else { row.creature.first() };
            let creature = creature.map_or("commoner", String::as_str);
            // A town has one miller and one ruler, so the plot's takes the post.
            let has_post = |it: &&Townsperson| it.role == role || it.rules.is_some() && row.kind == "seat";
            if let Some(found) = waiting.iter().position(has_post) {
                self.add_from_plot(waiting.remove(found), number, creature);
                continue;
            }
            let hit_dice = self
                .writer
                .content
                .creature(creature)
                .map_or(1, |creature| creature.version(false, self.writer.rules).hit_dice.max(1));
            let ages = [KEEPERS_AGES[0] + (hit_dice - 1) * YEARS_TO_A_HIT_DIE, KEEPERS_AGES[1]];
            let may_have_kin = self.writer.rng.percent(KIN_PERCENT);
            let kin = may_have_kin.then(|| self.choose_kin(ages)).flatten();
            self.add_person(role, number, creature, ages, kin);
        }
        for person in waiting {
            self.add_from_plot(person, person.at.iter().find_map(|kind| self.find(kind)).unwrap_or(1), "commoner");
        }
        for row in self.notables() {
            let place = row.at.iter().find_map(|kind| self.find(kind)).unwrap_or(1);
            self.add_person(row.role.clone(), place, &row.creature, row.age, None);
        }
    }

    fn add_from_plot(&mut self, person: &Townsperson, place: u32, usual_creature: &str) {
        let Townsperson { name, pronoun, role, age, creature, look, manner, past, want, secret, .. } = person.clone();
        let creature = creature.filter(|id| self.writer.content.creature(id).is_some());
        let (group, ties) = (self.group(creature.as_deref().unwrap_or(usual_creature), 1, Some(&name)), Vec::new());
        self.people.push(Person {
            name,
            pronoun,
            role,
            place,
            age,
            years: 0,
            look,
            manner,
            past,
            want,
            secret,
            ties,
            group,
        });
    }

    /// Someone without kin so far, what the next person is to them, and how old that makes the next person.
    fn choose_kin(&mut self, ages: [u32; 2]) -> Option<(usize, Bond, u32)> {
        let is_free = |(i, person): (usize, &Person)| person.ties.is_empty() && self.in_plot(i).is_none();
        let options = Vec::from_iter(self.people.iter().enumerate().map(|it| (it, u32::from(is_free(it)))));
        let rng = &mut self.writer.rng;
        let (other, person) = rng.weighted(options)?;
        rng.shuffled([Bond::Parent, Bond::Child, Bond::Sibling, Bond::Spouse]).into_iter().find_map(|bond| {
            let gaps = bond.seniority()?;
            let gap = rng.range(*gaps.start(), *gaps.end());
            let age = person.age.checked_add_signed(gap).filter(|age| gap != 0 && (ages[0]..=ages[1]).contains(age))?;
            Some((other, bond, age))
        })
    }

    fn add_person(
        &mut self,
        role: String,
        place: u32,
        creature: &str,
        ages: [u32; 2],
        kin: Option<(usize, Bond, u32)>,
    ) {
        let rng = &mut self.writer.rng;
        let age = kin.map_or_else(|| rng.range(ages[0] as i32, ages[1] as i32) as u32, |(.., age)| age);
        let years = rng.range(2, age.saturating_sub(WORKING_AGE + 6) as i32) as u32;
        let is_she = match kin {
            Some((other, Bond::Spouse, _)) => (self.people[other].pronoun == Pronoun::He) == rng.percent(92),
            _ => rng.percent(50),
        };
        let pronoun = if is_she { Pronoun::She } else { Pronoun::He };
        let name = self.person_name(pronoun, kin.map(|(other, ..)| self.people[other].surname().to_owned()));
        let group = self.group(creature, 1, Some(&name));
        let [look, manner, past, want, secret] = Default::default();
        self.people.push(Person {
            name,
            pronoun,
            role,
            place,
            age,
            years,
            look,
            manner,
            past,
            want,
            secret,
            ties: Vec::new(),
            group,
        });
        if let Some((other, bond, _)) = kin {
            self.bind(self.people.len() - 1, other, bond);
        }
    }

    fn bind(&mut self, one: usize, other: usize, bond: Bond) {
        self.people[one].ties.push(Tie { to: other as u32, bond, text: Text::default() });
        self.people[other].ties.push(Tie { to: one as u32, bond: bond.reversed(), text: Text::default() });
    }

    pub(super) fn person_scope(&self, person: usize) -> WritingScope<'c> {
        let (mut scope, person) = (self.scope.clone(), &self.people[person]);
        scope.speak_of(person.name.clone(), 1, person.pronoun, Facts::NONE);
        scope.set("keeper", &person.name);
        scope.set("surname", person.surname());
        scope.set("role", &person.role);
        scope.set("years", format!("{} years", in_words(person.years)));
        scope
    }

    /// A scope in which `{other}` is someone else.
    fn pair_scope(&mut self, person: usize, other: usize) -> WritingScope<'c> {
        let mut scope = self.person_scope(person);
        scope.set("other", self.cited_person(other));
        scope
    }

    /// Someone who has no tie to a person, with few ties to anyone.
    fn stranger_to(&mut self, person: usize) -> Option<usize> {
        let is_stranger =
            |other: usize| other != person && self.people[person].ties.iter().all(|tie| tie.to as usize != other);
        // Each tie that someone has makes another an eighth as likely, so that they spread through the town.
        let weight = |other: usize| u32::from(is_stranger(other)) * (64 >> (self.people[other].ties.len() * 3).min(6));
        let options: Vec<_> = (0..self.people.len()).map(|other| (other, weight(other))).collect();
        self.writer.rng.weighted(options)
    }

    pub(super) fn describe_people(&mut self) {
        let keepers = self.people.len() - self.notables().len();
        for i in 0..self.people.len() {
            if self.in_plot(i).is_none() {
                self.describe_person(i, i.checked_sub(keepers).map(|notable| self.notables()[notable]));
            }
            if self.people[i].ties.is_empty() {
                self.stranger_to(i).into_iter().for_each(|other| self.bind(i, other, Bond::Acquaintance));
            }
        }
        (0..self.people.len()).for_each(|person| self.describe_ties(person));
    }

    fn describe_person(&mut self, i: usize, notable: Option<&'c NotableRow>) {
        // Where everyone is tied to everyone, a secret can only be about someone who is not kin.
        let is_not_kin = |other: &usize| {
            self.people[i].ties.iter().any(|tie| tie.to as usize == *other && tie.bond == Bond::Acquaintance)
        };
        let known = (0..self.people.len()).find(is_not_kin);
        let other = self.stranger_to(i).or(known).unwrap_or(0);
        let scope = &mut self.pair_scope(i, other);
        let Person { age, years, .. } = self.people[i];
        let shows_age = self.writer.rng.percent(50);
        let look = match age {
            ..30 if shows_age => "look.young",
            58.. if shows_age => "look.old",
            _ => "look",
        };
        let [look, manner] = [look, "manner"].map(|table| self.line(table, scope));
        let [past, want, secret] = match notable {
            Some(row) => [&row.past, &row.want, &row.secret].map(|prose| self.writer.say(prose, scope)),
            None => [if age - years < LATE_START { "past.first" } else { "past.second" }, "want", "secret"]
                .map(|table| self.line(table, scope)),
        };
        let person = &mut self.people[i];
        (person.look, person.manner, person.past, person.want, person.secret) = (look, manner, past, want, secret);
    }

    /// Writes both sides of each tie that has no words yet, from one row.
    fn describe_ties(&mut self, person: usize) {
        for Tie { to, bond, .. } in self.people[person].ties.clone().into_iter().filter(|tie| tie.text.is_empty()) {
            let (pair, bond) =
                if bond == Bond::Child { ([to as usize, person], Bond::Parent) } else { ([person, to as usize], bond) };
            let rows = self.tables.tie.iter().filter(|row| row.bond == bond);
            let card = |row: &TieRow| row.sides[0].card() ^ card_for("tie");
            let Some(row) = self.writer.deck.draw(&mut self.writer.rng, rows.map(|row| (row, card(row), 1))) else {
                continue;
            };
            for (prose, (one, other, bond)) in
                row.sides.iter().zip([(pair[0], pair[1], bond), (pair[1], pair[0], bond.reversed())])
            {
                let scope = &mut self.pair_scope(one, other);
                scope.set("kin", kin_word(bond, self.people[one].pronoun));
                let text = self.writer.say(prose, scope).capitalised();
                self.people[one]
                    .ties
                    .iter_mut()
                    .filter(|tie| tie.to as usize == other)
                    .for_each(|tie| tie.text = text.clone());
            }
        }
    }
}

fn kin_word(bond: Bond, pronoun: Pronoun) -> &'static str {
    let words = match bond {
        Bond::Parent => ["father", "mother"],
        Bond::Child => ["son", "daughter"],
        Bond::Sibling => ["brother", "sister"],
        Bond::Spouse => ["husband", "wife"],
        Bond::Acquaintance => ["neighbour"; 2],
    };
    words[usize::from(pronoun == Pronoun::She)]
}
