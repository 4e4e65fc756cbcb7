//! One character or group of creatures, as a fight needs it.

use crate::content::system::SAVES;
use crate::content::{Combat, Nature, Power, When};
use crate::dice::Dice;

/// One character, or one group of creatures.
#[derive(Clone)]
pub struct Profile<'a> {
    pub hp: &'a [u32],
    /// Or Hit Dice.
    pub level: i32,
    pub caster_level: i32,
    /// How much harder it is to hit than someone with no armour.
    pub armour: i32,
    pub blows: Vec<Blow<'a>>,
    /// The least roll for each `Save`.
    pub saves: [i32; SAVES],
    /// How much harder its powers are to save against.
    pub potency: i32,
    pub morale: Option<i32>,
    pub initiative: i32,
    pub natures: &'a [Nature],
    pub turning_rank: i32,
    pub combat: &'a Combat,
    /// What it would rather do than attack, best first.
    pub actions: Vec<Action<'a>>,
    /// How many spells it can cast.
    pub castings: u32,
    /// How likely a foe is to pick it, against the others of its side.
    pub exposure: u32,
}

#[derive(Clone)]
pub struct Blow<'a> {
    /// Its own bonus to hit, and what its weapon or its abilities add.
    pub skill: i32,
    pub bonus: i32,
    pub damage: Vec<Dice>,
    pub magic: bool,
    pub riders: Vec<&'a Power>,
}

#[derive(Clone)]
pub struct Action<'a> {
    pub power: &'a Power,
    pub uses: u32,
    pub is_spell: bool,
    /// In the enemy's hit points.
    pub worth: f64,
}

impl<'a> Profile<'a> {
    pub fn count(&self) -> f64 {
        self.hp.len() as f64
    }

    pub fn total_hp(&self) -> f64 {
        self.hp.iter().copied().map(f64::from).sum()
    }

    pub fn powers(&self, when: When) -> impl Iterator<Item = &'a Power> + use<'a> {
        self.combat.powers.iter().filter(move |power| power.when == when)
    }
}
