//! Rows that furnish a dungeon: themes, room kinds, features, traps, specials and secret doors.

use serde::{Deserialize, Serialize};

use super::{Facts, Needs, Placement, Prose, Thing, Vars, fact};
use crate::geometry::Shape;

/// How part of a level is laid out and walled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Plan {
    Halls,
    Catacombs,
    Mine,
    Caves,
}

impl Plan {
    pub fn is_built(self) -> bool {
        matches!(self, Self::Halls | Self::Catacombs)
    }

    pub fn facts(self) -> Facts {
        match self {
            Self::Halls => fact!("built", "plan:halls"),
            Self::Catacombs => fact!("built", "plan:catacombs"),
            Self::Mine => fact!("hewn", "plan:mine"),
            Self::Caves => fact!("natural", "plan:caves"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum PassageDressing {
    Niches,
    Rails,
    Channel,
}

impl PassageDressing {
    /// The text table that tells the DM of it.
    pub fn table(self) -> &'static str {
        match self {
            Self::Niches => "passages.niches",
            Self::Rails => "passages.rails",
            Self::Channel => "passages.channel",
        }
    }

    pub fn suits(self, plan: Plan) -> bool {
        plan == if self == Self::Rails { Plan::Mine } else { Plan::Catacombs }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub id: String,
    pub plans: Vec<Plan>,
    #[serde(default)]
    pub facts: Vec<String>,
    pub water: u32,
    pub passages: Option<PassageDressing>,
    pub kinds: Vec<String>,
    pub habitat: Vec<super::Habitat>,
    pub culture: String,
    pub builders: Prose,
    pub title: Prose,
    pub past: Prose,
    pub feel: Prose,
    pub stone: Prose,
    pub wood: Prose,
    pub metal: Prose,
    /// A sentence on how it shows in a level of another theme.
    pub blend: Option<Prose>,
    /// Whether its builders are the point of it, so that they build a level that it shares.
    #[serde(default)]
    pub is_of_a_people: bool,
    /// The themes that it has taken on.
    #[serde(skip)]
    pub blended: Vec<String>,
}

impl Theme {
    /// Its `facts`, which the load has checked.
    pub fn air(&self) -> Facts {
        Facts::parse_all("", &self.facts).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum RoomSize {
    Small,
    Medium,
    Large,
    Landmark,
}

impl RoomSize {
    pub fn of(cells: usize) -> Self {
        match cells {
            0..12 => Self::Small,
            12..28 => Self::Medium,
            _ => Self::Large,
        }
    }

    pub fn fact(self) -> Facts {
        match self {
            Self::Small => fact!("small"),
            Self::Medium => fact!("medium"),
            Self::Large | Self::Landmark => fact!("large"),
        }
    }
}

/// What a room is to its level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    #[default]
    Plain,
    Entry,
    Landmark,
    Vault,
    Lair,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RoomKind {
    pub id: String,
    pub name: Prose,
    #[serde(rename = "type")]
    pub room_type: RoomType,
    pub sizes: Vec<RoomSize>,
    #[serde(default)]
    pub shapes: Vec<Shape>,
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub near: Vec<RoomType>,
    #[serde(default)]
    pub role: Role,
    #[serde(rename = "feature")]
    pub features: Vec<FeatureRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct RoomType(pub Facts);

impl TryFrom<String> for RoomType {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Facts::parse(&format!("type:{name}")).map(Self)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Slot {
    /// Shows what its room kind was for.
    #[default]
    Former,
    Present,
    Dressing,
    Water,
    Chasm,
    Container,
    Resting,
    Clue,
}

/// The part of a row that the party sees and the map shows.
#[derive(Clone, Copy)]
pub struct Sight<'c> {
    pub look: &'c Prose,
    pub prop: Option<&'c str>,
    pub count: Option<[u32; 2]>,
    pub place: Option<Placement>,
}

/// Declares a row that has a `Sight`. Serde cannot both flatten shared fields and refuse unknown ones.
macro_rules! seen_row {
    ($name:ident { $($rest:tt)* }) => {
        #[derive(Debug, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            pub look: Option<Prose>,
            pub prop: Option<String>,
            pub count: Option<[u32; 2]>,
            pub place: Option<Placement>,
            $($rest)*
        }

        impl $name {
            pub fn sight(&self) -> Option<Sight<'_>> {
                Some(Sight { look: self.look.as_ref()?, prop: self.prop.as_deref(), count: self.count, place: self.place })
            }
        }
    };
}

seen_row!(FeatureRow {
    #[serde(default)]
    pub slot: Slot,
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub vars: Vars,
    pub detail: Prose,
    pub handout: Option<Prose>,
    pub hide: Option<Prose>,
    pub now: Option<Prose>,
    pub epithet: Option<Prose>,
});

impl FeatureRow {
    pub fn thing(&self) -> Option<Thing<'_>> {
        Some(Thing {
            name: None,
            sight: self.sight()?,
            detail: &self.detail,
            is_hidden: false,
            hide: self.hide.as_ref(),
            handout: self.handout.as_ref(),
            needs: &self.needs,
            asks: &[],
            stand_in: None,
        })
    }
}

seen_row!(TrapRow {
    pub kind: String,
    pub on: TrapSite,
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub vars: Vars,
    pub epithet: Option<Prose>,
    #[serde(rename = "variant")]
    pub variants: Vec<TrapVariant>,
});

seen_row!(SpecialRow {
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub vars: Vars,
    pub epithet: Option<Prose>,
    pub far: Option<FarHalf>,
    #[serde(rename = "variant")]
    pub variants: Vec<SpecialVariant>,
});

seen_row!(FarHalf {});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum TrapSite {
    Room,
    Door,
    Threshold,
    Container,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TrapVariant {
    pub sign: Prose,
    pub trigger: Prose,
    pub effect: Prose,
    pub avoid: Prose,
}

impl TrapVariant {
    pub fn parts(&self) -> [&Prose; 4] {
        [&self.sign, &self.trigger, &self.effect, &self.avoid]
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SpecialVariant {
    pub effect: Prose,
    pub hint: Prose,
    pub solution: Prose,
    pub far: Option<Prose>,
}

impl SpecialVariant {
    pub fn parts(&self) -> impl Iterator<Item = &Prose> {
        [&self.effect, &self.hint, &self.solution].into_iter().chain(&self.far)
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SecretRow {
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub vars: Vars,
    pub sign: Prose,
    pub opens: Prose,
}
