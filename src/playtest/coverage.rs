//! What the simulator models of an adventure's spells and special abilities, and what it does not.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::content::{Bane, Combat, Halves, Strikes};
use crate::model::{Copies, Fight, StatBlock};

const ASSUMPTIONS: [&str; 6] = [
    "The party starts unhurt, with half of the day's spells, and never runs. Each has a torch and a silver dagger.",
    "It fells the weakest foe first. Foes mostly meet its front rank, and three at most reach one character.",
    "Talents that always apply are counted in, and so is turning undead. Other talents and fate tokens are not.",
    "Not modelled: surprise, charges, missiles, light, the map, allies who come to the noise, talk, hirelings, \
     potions and wands, the villain's weakness, and harm that comes after the fight, apart from deadly poison.",
    "The charmed, the routed and the helpless are out of the fight. The helpless die if it is lost.",
    "Of a creature's special abilities, only those listed as modelled are played out.",
];

const DYING: &str = "A character at 0 hit points is out of the fight until healed, and dies only if it is lost.";

pub fn assumptions(copies: &Copies) -> Vec<String> {
    let dying = copies.fight.is_some_and(|fight| fight.dying).then_some(DYING);
    ASSUMPTIONS.into_iter().chain(dying).map(String::from).collect()
}

/// How much of one creature's special abilities, or of one list of spells, is simulated.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The creature, or whose spells they are.
    pub name: String,
    /// What the simulator plays out.
    pub modelled: Vec<String>,
    /// What it ignores.
    pub not_modelled: Vec<String>,
}

/// Of each creature that has special abilities, then of the party's and the foes' spells.
pub fn of(fights: &[Fight], copies: &Copies) -> (Vec<Coverage>, Vec<Coverage>) {
    let groups = || fights.iter().flat_map(|fight| fight.groups);
    let ids: BTreeSet<&String> = groups().map(|group| &group.creature).collect();
    let is_special = |block: &&StatBlock| {
        !block.special.is_empty() || block.figures.rank().is_some() && block.combat != Combat::default()
    };
    let blocks = ids.into_iter().filter_map(|id| copies.creatures.get(id)).filter(is_special);
    let spells = |name: &str, spells: BTreeSet<&String>| {
        let (modelled, not_modelled) = spells.into_iter().cloned().partition(|it| copies.powers.contains_key(it));
        Coverage { name: name.to_owned(), modelled, not_modelled }
    };
    let lists = vec![
        spells("party", copies.parties.values().flatten().flat_map(|character| &character.spells).collect()),
        spells("foes", groups().flat_map(|group| &group.spells).collect()),
    ];
    (blocks.map(creature).collect(), lists)
}

fn creature(block: &StatBlock) -> Coverage {
    let modelled = modelled(&block.combat);
    let left_out = if modelled.is_empty() && !block.special.is_empty() {
        block.special.trim_end_matches('.')
    } else {
        &block.combat.left_out
    };
    let not_modelled = Vec::from_iter((!left_out.is_empty()).then(|| left_out.to_owned()));
    Coverage { name: block.name.clone(), modelled, not_modelled }
}

fn modelled(combat: &Combat) -> Vec<String> {
    let bane = combat.harmed_by.map(|bane| match bane {
        Bane::Magic => "harmed only by magic",
        Bane::Silver => "harmed only by silver or magic",
        Bane::Fire => "harmed only by fire",
        Bane::MagicOrFire => "harmed only by magic or fire",
    });
    let traits = [
        (combat.halves == Some(Halves::PlainWeapons), "half damage from plain weapons"),
        (combat.halves == Some(Halves::Weapons), "half damage from weapons"),
        (combat.shrugs_spells > 0, "resistance to spells"),
        (combat.wards > 0, "magic resistance"),
        (combat.resolve > 0, "legendary resistance"),
        (combat.soaks > 0, "thick hide"),
        (combat.regenerates > 0, "regeneration"),
        (combat.attack != 0, "bonus or penalty to hit"),
        (combat.defence != 0, "being hard to hit"),
        (combat.images > 0, "wasted attacks"),
        (combat.heads, "losing heads"),
        (combat.strikes == Some(Strikes::First), "striking first"),
        (combat.strikes == Some(Strikes::Last), "striking last"),
        (!combat.immune.is_empty(), "immunities"),
    ];
    let traits = traits.into_iter().filter_map(|(holds, name)| holds.then_some(name));
    let mut all = Vec::from_iter(combat.powers.iter().map(|power| power.name.as_str()).chain(bane).chain(traits));
    all.dedup();
    all.into_iter().map(String::from).collect()
}
