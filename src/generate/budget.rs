//! What a rule system's XP budget allows one party in one fight, below ground or above.

use super::bestiary::Species;
use crate::content::{Grade, Ruleset};
use crate::seed::Stream;

/// How often a fight is allowed each grade, which whole creatures seldom fill.
type Grades = [(Grade, u32); 3];
pub const BELOW_GROUND: Grades = [(Grade::Low, 2), (Grade::Moderate, 4), (Grade::High, 4)];
/// No room's size limits these fights, and nothing eases those that are deadly.
pub const ABOVE_GROUND: Grades = [(Grade::Low, 6), (Grade::Moderate, 3), (Grade::High, 1)];
/// Creatures are worth a fight if they come to this share of a low budget.
const SLIGHTEST: f64 = 0.8;

#[derive(Clone, Copy)]
pub struct Budget<'c> {
    rules: &'c Ruleset,
    party: u32,
    level: u32,
}

impl<'c> Budget<'c> {
    /// None if the system sizes its fights in another way.
    pub fn of(rules: &'c Ruleset, party: u32, level: u32) -> Option<Self> {
        (!rules.budget.is_empty()).then_some(Self { rules, party, level })
    }

    fn at(self, grade: Grade) -> f64 {
        f64::from(self.party) * self.rules.strength_for(grade, self.level)
    }

    pub fn most(self) -> f64 {
        self.at(Grade::High)
    }

    pub fn cost(self, species: Species, count: u32) -> f64 {
        species.strength(self.rules) * f64::from(count)
    }

    pub fn allows(self, species: Species, count: u32) -> bool {
        self.cost(species, count) <= self.most()
    }

    pub fn is_filled_by(self, species: Species, count: u32) -> bool {
        self.cost(species, count) >= self.at(Grade::Low) * SLIGHTEST
    }

    /// How many can join a fight that costs `spent` already.
    pub fn room_for(self, species: Species, spent: f64) -> u32 {
        ((self.most() - spent) / self.cost(species, 1)) as u32
    }

    /// No more than two to a character, or twice as many as is usual for them.
    pub fn most_together(self, species: Species) -> u32 {
        // Beginners are overwhelmed by numbers that the budget allows.
        let most = if self.level < 3 { (3 * self.party).div_ceil(2) } else { 2 * self.party };
        let usual = species.creature.row.group.mean();
        if usual <= 1.0 { 1 } else { ((2.0 * usual) as u32).min(most) }
    }

    /// As many as a grade that is rolled pays for, and at least one.
    pub fn roll_number(self, species: Species, grades: Grades, rng: &mut Stream) -> u32 {
        let grade = rng.weighted(grades).unwrap_or(Grade::Moderate);
        ((self.at(grade) / self.cost(species, 1)) as u32).min(self.most_together(species)).max(1)
    }
}
