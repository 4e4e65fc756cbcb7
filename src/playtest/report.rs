//! The results of a playtest, as data and as text.

use std::fmt;

use serde::Serialize;

use super::Coverage;
use crate::content::english::{counted, listed};
use crate::model::Rating;

/// Every fight of an adventure, simulated many times. It prints as a report, and serialises as `playtest --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Playtest {
    /// The adventure's title.
    pub title: String,
    /// The name of its rule system.
    pub system: String,
    /// How often each fight was simulated.
    pub trials: u32,
    /// The classes of the simulated party.
    pub party: Vec<String>,
    /// The dungeon's by level, then those above ground.
    pub fights: Vec<Outcome>,
    /// How the fights are played, a sentence or two each.
    pub assumptions: Vec<String>,
    /// For each creature that has special abilities.
    pub abilities: Vec<Coverage>,
    /// For the party's spells and for the foes'.
    pub spells: Vec<Coverage>,
}

/// How one fight went, on average.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Such as `3.14`, `level 3, wanderer 2` or `hex 0507`.
    pub place: String,
    /// Such as `4 ghouls`.
    pub foes: String,
    /// The level of the party that is expected there.
    pub party_level: u32,
    /// The hit points that it has in all.
    pub party_hp: u32,
    /// The share of the trials that it won, from 0 to 1.
    pub wins: f64,
    /// Characters killed.
    pub deaths: f64,
    /// Hit points lost, with all those of the dead.
    pub hp_lost: f64,
    /// Rounds fought.
    pub rounds: f64,
    /// The rating that the trials earn.
    pub simulated: Rating,
    /// The rating in the book.
    pub marked: Option<Rating>,
}

impl fmt::Display for Playtest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { title, system, trials, fights, .. } = self;
        writeln!(f, "{title}: a simulated playtest")?;
        let count = counted(fights.len(), "fight");
        writeln!(f, "{count}, each {trials} times by the rules of {system}. The party: {}.\n", listed(&self.party))?;
        let width = fights.iter().map(|fight| fight.place.chars().count()).max().unwrap_or(0).max(5);
        writeln!(f, "{:width$}  Level  Wins  Deaths    HP lost  Simulated  Book    Foes", "Place")?;
        for Outcome { place, foes, party_level, party_hp, wins, deaths, hp_lost, simulated, marked, .. } in fights {
            let (wins, hp) = (wins * 100.0, format!("{hp_lost:.0}/{party_hp}"));
            let marked = marked.map_or("-".to_owned(), |rating| rating.to_string());
            writeln!(
                f,
                "{place:width$}  {party_level:5}  {wins:3.0}%  {deaths:6.2}  {hp:>9}  {simulated:9}  {marked:6}  {foes}"
            )?;
        }
        let totals = [Rating::Easy, Rating::Fair, Rating::Hard, Rating::Deadly]
            .map(|rating| format!("{} {rating}", fights.iter().filter(|fight| fight.simulated == rating).count()));
        let agreed = fights.iter().filter(|fight| fight.marked == Some(fight.simulated)).count();
        writeln!(f, "\nSimulated: {}. The book's mark is the same for {agreed} of {count}.", listed(&totals))?;
        writeln!(f, "\nHow the fights are played")?;
        self.assumptions.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        for (heading, entries) in [("Spells", &self.spells), ("Special abilities", &self.abilities)] {
            writeln!(f, "\n{heading}")?;
            for Coverage { name, modelled, not_modelled } in entries {
                let lists = [("Modelled", modelled), ("Not modelled", not_modelled)];
                let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
                let lists: String = lists.map(|(label, list)| format!(" {label}: {}.", list.join(", "))).collect();
                writeln!(f, "  {name}:{}", if lists.is_empty() { " none." } else { &lists })?;
            }
        }
        Ok(())
    }
}
