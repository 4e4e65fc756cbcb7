//! What a level was built to do.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{SceneRow, Thing, ThingRow, thing_row};
use crate::content::row_texts::RowTexts;
use crate::content::{Needs, Placement, Prose, RoomSize, RoomType, Sight, Vars};
use crate::geometry::Shape;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct WorksRow {
    pub id: String,
    pub themes: Vec<String>,
    /// True of all its rooms, for other rows' `needs`.
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub vars: Vars,
    /// Who made it, if its texts name a people. They take the place of those that the level would have had.
    pub builders: Option<Prose>,
    pub title: Prose,
    pub premise: Prose,
    /// In feet.
    pub height: u32,
    pub feel: Prose,
    /// What stands above it when it is the first level: an `[[entrance]]`'s id, and the way in.
    pub entrance: Option<String>,
    pub approach: Option<Prose>,
    /// The room kinds that may fill it out.
    #[serde(default)]
    pub types: Vec<RoomType>,
    pub treasure: Option<Prose>,
    #[serde(default)]
    pub motifs: Vec<Prose>,
    /// In the order of the work. The first is the way in, and one that follows the landmark at the end is its vault.
    #[serde(rename = "role")]
    pub roles: Vec<WorksRole>,
    #[serde(default)]
    pub quiet: Vec<QuietRow>,
    /// The first guards the vault.
    #[serde(default, rename = "trap")]
    pub traps: Vec<ThingRow>,
    #[serde(default, rename = "denizen")]
    pub denizens: Vec<SceneRow>,
    /// It is chosen before the others. A pack's new works are, unless they say otherwise.
    #[serde(default)]
    pub favoured: bool,
}

thing_row!(
    /// A room that the work needed, and the thing that shows it.
    WorksRole {
        pub id: String,
        /// The earlier role that it adjoins, if not the one just before it.
        pub after: Option<String>,
        pub size: RoomSize,
        pub shape: Option<Shape>,
        pub height: Option<u32>,
        pub water: Option<Wetness>,
        #[serde(default)]
        pub tags: Vec<String>,
        /// By use, the thing that serves for it.
        #[serde(default)]
        pub offers: BTreeMap<String, String>,
        /// Takes the place of `detail` when the level has every role that has one.
        pub device: Option<Prose>,
    }
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Wetness {
    Pool,
    Flood,
}

/// A lesser room, with nothing in it that needs a bullet.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct QuietRow {
    pub name: Prose,
    pub look: Prose,
    /// It is for a dry room, unless these ask for water.
    #[serde(default)]
    pub needs: Needs,
}

impl WorksRole {
    /// The first of a thing's uses that it has, as the words for its `{host}`.
    pub fn host_for(&self, thing: Thing) -> Option<&String> {
        thing.asks.iter().find_map(|asked| self.offers.get(asked))
    }
}

impl WorksRow {
    pub fn position(&self, role: &str) -> Option<usize> {
        self.roles.iter().position(|known| known.id == role)
    }

    /// The role of its great room.
    pub fn heart(&self) -> Option<usize> {
        self.roles.iter().position(|role| role.size == RoomSize::Landmark)
    }

    pub fn vault(&self) -> Option<usize> {
        self.heart().map(|heart| heart + 1).filter(|vault| vault + 1 == self.roles.len())
    }

    /// The earlier role that one adjoins. The first has none.
    pub fn before(&self, role: usize) -> Option<usize> {
        let named = self.roles[role].after.as_ref().and_then(|id| self.position(id));
        named.filter(|&earlier| earlier < role).or(role.checked_sub(1))
    }

    pub fn device(&self) -> impl Iterator<Item = usize> {
        (0..self.roles.len()).filter(|&role| self.roles[role].device.is_some())
    }

    pub(in crate::content) fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let mut fault = |what: String| faults.push(format!("in the works `{}`, {what}", self.id));
        for (i, role) in self.roles.iter().enumerate() {
            if self.position(&role.id) != Some(i) {
                fault(format!("two roles are `{}`", role.id));
            }
            if let Some(after) = role.after.as_ref().filter(|id| self.position(id).is_none_or(|earlier| earlier >= i)) {
                fault(format!("`{after}` is not a role before `{}`", role.id));
            }
            if role.shape == Some(Shape::Passage) {
                fault(format!("`{}` cannot be a `passage`", role.id));
            }
            let named = role.device.iter().flat_map(Prose::templates).flat_map(|text| text.placeholders());
            for other in named.filter_map(|name| name.strip_prefix("at.")) {
                if self.position(other).is_none_or(|other| self.roles[other].device.is_none()) {
                    fault(format!("`{other}` is not a role with a `device`"));
                }
            }
        }
        faults
    }

    pub(super) fn texts(&self) -> Vec<RowTexts<'_>> {
        let own = [&self.title, &self.premise, &self.feel]
            .into_iter()
            .chain(&self.builders)
            .chain(&self.treasure)
            .chain(&self.approach)
            .chain(&self.motifs);
        let devices = RowTexts::new(self.roles.iter().flat_map(|role| &role.device)).own(&["at.*", "host"]);
        let quiet = self.quiet.iter().map(|row| RowTexts::new([&row.name, &row.look]).needs(&row.needs));
        let things = self.roles.iter().map(WorksRole::thing).chain(self.traps.iter().map(ThingRow::thing));
        let plain = [RowTexts::new(own), devices].into_iter().chain(quiet).map(|texts| texts.vars(&self.vars));
        plain
            .chain(things.map(|thing| thing.texts(&self.vars)))
            .chain(self.denizens.iter().map(|scene| scene.texts(&self.vars)))
            .collect()
    }
}
