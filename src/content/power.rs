//! What spells and special abilities do in a simulated fight (see `docs/contributing/systems.md`).

use serde::{Deserialize, Serialize};

use super::{Facts, FigureSet, fact};
use crate::dice::Dice;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a struct whose fields may all be left out, and are not stored when they are.
macro_rules! sparse {
    ($(#[$about:meta])* $name:ident { $($(#[$note:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$note])* #[serde(skip_serializing_if = "is_default")] pub $field: $type,)*
        }
    };
}
pub(super) use sparse;

macro_rules! words {
    ($($(#[$about:meta])* $name:ident { $($(#[$note:meta])* $word:ident,)* })*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "kebab-case")]
        pub enum $name {
            $($(#[$note])* $word,)*
        }
    )*};
}

words! {
    #[derive(Default)]
    When {
        /// In place of attacking.
        #[default]
        Action,
        /// When a blow lands.
        Hit,
        /// When its first two blows both land.
        BothHit,
        /// Once, before the first round.
        Sight,
        /// Every round, besides attacking.
        Round,
    }

    #[derive(Default)]
    Does {
        /// Only its damage.
        #[default]
        Harm,
        Kill,
        /// Kills after the fight.
        Doom,
        /// Helpless for `rounds`, or for the fight.
        Hold,
        /// Leaves the fight unharmed: fled, charmed or banished.
        Rout,
        /// Takes `attack` off the victim's rolls to hit.
        Weaken,
        /// Takes `levels`, and their hit points.
        Drain,
        /// Its damage every round, in place of attacking.
        Cling,
        /// Its damage every round, and the victim is at -4.
        Swallow,
        /// Turns undead, by the cleric's table.
        Turn,
        /// Restores its damage, or with none everything.
        Heal,
        /// Gives allies its `attack`, `bonus_damage`, `defence`, `blows` and `images`.
        Aid,
    }

    /// What `damage` is multiplied by, or replaced with.
    Scale {
        Level,
        /// One dart, and two more every five levels.
        Darts,
        HitPoints,
        /// Once, and once more from each of levels 5, 11 and 17.
        Tier,
    }

    Save { Poison, Death, Paralysis, Stone, Breath, Blast, Spells, Mind, Str, Dex, Con, Int, Wis, Cha, }

    /// What a creature can be immune to.
    Element { Fire, Cold, Lightning, Acid, Poison, Sleep, Charm, Hold, }

    Nature { Living, Person, ManSized, Undead, Spirit, Animated, Growing, }

    /// Silver includes magic.
    Bane { Magic, Silver, Fire, MagicOrFire, }

    Halves { PlainWeapons, Weapons, }

    Strikes { First, Last, }
}

sparse! {
    /// A spell, or a special attack.
    Power {
        /// As the playtest's report lists it. A spell has its own.
        name: String,
        /// The only system in which it has this power.
        system: Option<FigureSet>,
        when: When,
        does: Does,
        /// The word in the name of the attack that carries it; any, if none.
        with: Option<String>,
        /// The least roll of the die that carries it.
        natural: u32,
        damage: Option<Dice>,
        scale: Option<Scale>,
        element: Option<Element>,
        /// How many it catches. With none of these three, one; an aid, its user.
        targets: Option<Dice>,
        hit_dice: Option<Dice>,
        all: bool,
        only: Option<Nature>,
        most_hd: Option<u32>,
        below_caster: bool,
        save: Option<Save>,
        save_bonus: i32,
        /// In place of its user's.
        dc: Option<i32>,
        /// It needs an attack roll, where another allows a save.
        aimed: bool,
        /// A save halves the damage, where it would have stopped it.
        half: bool,
        rounds: Option<Dice>,
        /// In one fight.
        uses: Option<u32>,
        /// The chance that it is used in a round.
        in_six: Option<u32>,
        /// That chance is of getting it back, and it starts with it.
        recharges: bool,
        levels: i32,
        attack: i32,
        bonus_damage: i32,
        defence: i32,
        blows: i32,
        images: Option<Dice>,
    }
}

sparse! {
    /// All that the simulator knows of a creature's special abilities.
    Combat {
        powers: Vec<Power>,
        harmed_by: Option<Bane>,
        halves: Option<Halves>,
        immune: Vec<Element>,
        /// The chance in six that a spell fails against it.
        shrugs_spells: u32,
        /// Added to its saves.
        wards: i32,
        /// How many failed saves it can turn into successes.
        resolve: u32,
        /// Taken off every blow.
        soaks: i32,
        /// Hit points a round, until it is burnt.
        regenerates: i32,
        /// How much better or worse it hits, and how much harder it is to hit, than its figures say.
        attack: i32,
        defence: i32,
        /// Attacks on it that are wasted.
        images: u32,
        /// It loses attacks as it loses hit points.
        heads: bool,
        strikes: Option<Strikes>,
        /// Its row of the turning table, from 1 for a skeleton; 0 if it cannot be turned. If none, by its Hit Dice.
        turned_as: Option<u32>,
        /// What else it can do in a fight.
        left_out: String,
    }
}

impl Nature {
    pub fn all_of(facts: Facts) -> Vec<Self> {
        let is_dead = facts.any(fact!("kind:undead", "kind:spirit", "kind:animated", "kind:elemental"));
        let natures = [
            (Self::Living, !is_dead),
            (Self::Person, !is_dead && facts.any(fact!("kind:men", "kind:humanoid")) && !facts.any(fact!("huge"))),
            (Self::ManSized, !is_dead && !facts.any(fact!("big", "huge"))),
            (Self::Undead, facts.any(fact!("kind:undead"))),
            (Self::Spirit, facts.any(fact!("kind:spirit"))),
            (Self::Animated, facts.any(fact!("kind:animated"))),
            (Self::Growing, facts.any(fact!("kind:plant", "kind:fey"))),
        ];
        natures.into_iter().filter_map(|(nature, holds)| holds.then_some(nature)).collect()
    }
}

impl Combat {
    /// What is left of it in the risen dead.
    pub fn risen() -> Self {
        Self { immune: vec![Element::Sleep, Element::Charm, Element::Poison], ..Self::default() }
    }

    pub(crate) fn under(&self, system: FigureSet) -> Self {
        let mut combat = self.clone();
        combat.powers.retain_mut(|power| power.system.take().is_none_or(|only| only == system));
        combat
    }
}

/// The entries of a list of attacks such as `2 claws 1d3, gaze`: how many, their name, and any damage.
pub fn attacks_in(list: &str) -> impl Iterator<Item = (u32, &str, Option<Dice>)> {
    list.split(',').map(str::trim).map(|attack| {
        let counted = attack.split_once(' ').and_then(|(count, rest)| Some((count.parse().ok()?, rest)));
        let (count, rest) = counted.unwrap_or((1, attack));
        // A DM's sheet may say more after the dice: `gore 1d8 + burn`.
        let is_dice = |word: &str| word.contains('d') && word.parse::<Dice>().is_ok();
        let mut ends = rest.match_indices(' ').map(|(at, _)| at);
        let rest = ends.find(|&at| rest[..at].rsplit(' ').next().is_some_and(is_dice)).map_or(rest, |at| &rest[..at]);
        let damaging = rest.rsplit_once(' ').and_then(|(name, dice)| Some((name, Some(dice.parse().ok()?))));
        let (name, damage) = damaging.unwrap_or((rest, None));
        (count, name, damage)
    })
}
