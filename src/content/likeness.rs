//! What a creature's token shows of it.

use serde::{Deserialize, Serialize};

use super::{Facts, fact};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Emblem {
    Undead,
    Spirit,
    Dragon,
    Demon,
    Swarm,
    Slime,
    Plant,
    Animated,
    Shifter,
    Giant,
    Fey,
    Elemental,
    Caster,
    Humanoid,
    Folk,
    Flier,
    Swimmer,
    Beast,
    #[default]
    Monster,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stature {
    Tiny,
    Small,
    #[default]
    Medium,
    Large,
    Huge,
    Gargantuan,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Likeness {
    pub emblem: Emblem,
    pub stature: Stature,
}

impl Stature {
    /// The first that a block's size names, as in "Medium or Small".
    pub fn named(size: &str) -> Option<Self> {
        serde_json::from_value(size.split(' ').next()?.to_lowercase().into()).ok()
    }

    /// The 5 ft squares along a side of its token.
    pub fn span(self) -> i32 {
        (self as i32 - 1).max(1)
    }
}

impl Likeness {
    pub fn of(facts: Facts) -> Self {
        let is_beast = facts.any(fact!("kind:beast"));
        // The first that fits.
        let emblems = [
            (facts.any(fact!("kind:spirit")), Emblem::Spirit),
            (facts.any(fact!("kind:undead")), Emblem::Undead),
            (facts.any(fact!("kind:dragon")), Emblem::Dragon),
            (facts.any(fact!("kind:demon")), Emblem::Demon),
            (facts.any(fact!("kind:swarm")), Emblem::Swarm),
            (facts.any(fact!("kind:slime")), Emblem::Slime),
            (facts.any(fact!("kind:plant")), Emblem::Plant),
            (facts.any(fact!("kind:animated")), Emblem::Animated),
            (facts.any(fact!("kind:shifter")), Emblem::Shifter),
            (facts.any(fact!("kind:giant")), Emblem::Giant),
            (facts.any(fact!("kind:fey")), Emblem::Fey),
            (facts.any(fact!("kind:elemental")), Emblem::Elemental),
            (facts.any(fact!("caster")) && facts.any(fact!("kind:men", "kind:humanoid")), Emblem::Caster),
            (facts.any(fact!("kind:humanoid")), Emblem::Humanoid),
            (facts.any(fact!("kind:men")), Emblem::Folk),
            (is_beast && facts.any(fact!("flies")), Emblem::Flier),
            (is_beast && facts.any(fact!("aquatic")), Emblem::Swimmer),
            (is_beast, Emblem::Beast),
        ];
        let statures = [
            (fact!("huge"), Stature::Huge),
            (fact!("big"), Stature::Large),
            (fact!("short"), Stature::Small),
            (fact!("tiny"), Stature::Tiny),
        ];
        let emblem = emblems.into_iter().find(|(fits, _)| *fits).map(|(_, emblem)| emblem).unwrap_or_default();
        // A swarm's size is that of one of its members.
        let stature = statures.into_iter().find(|(size, _)| facts.any(*size)).map(|(_, stature)| stature);
        Self { emblem, stature: stature.filter(|it| emblem != Emblem::Swarm || it.span() > 1).unwrap_or_default() }
    }
}
