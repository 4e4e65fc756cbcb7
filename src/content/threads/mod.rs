//! The rows that own several rooms of a level: its works, the villain's scheme, and its tenants' situations.

mod scheme;
mod situation;
mod works;

use serde::Deserialize;

pub use scheme::{SchemeRow, StationRow};
pub use situation::SituationRow;
pub use works::{QuietRow, Wetness, WorksRole, WorksRow};

use super::row_texts::RowTexts;
use super::{Content, Needs, Placement, Prose, Sight, Vars};

/// Declares a row that has the fields of a bold thing. Serde cannot both flatten shared fields and refuse unknown ones.
macro_rules! thing_row {
    ($(#[$doc:meta])* $name:ident { $($rest:tt)* }) => {
        $(#[$doc])*
        #[derive(Debug, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            /// The title of its room, if that has no other.
            pub name: Prose,
            pub look: Prose,
            pub detail: Prose,
            pub prop: Option<String>,
            pub count: Option<[u32; 2]>,
            pub place: Option<Placement>,
            /// Whether its prop is left off the players' map.
            #[serde(default)]
            pub hidden: bool,
            pub hide: Option<Prose>,
            pub handout: Option<Prose>,
            #[serde(default)]
            pub needs: Needs,
            /// The uses that can be its `{host}`, the best first.
            #[serde(default)]
            pub asks: Vec<String>,
            /// Its `{host}` where no role offers one.
            pub stand_in: Option<Prose>,
            $($rest)*
        }

        impl $name {
            pub fn thing(&self) -> Thing<'_> {
                Thing {
                    name: Some(&self.name),
                    sight: Sight { look: &self.look, prop: self.prop.as_deref(), count: self.count, place: self.place },
                    detail: &self.detail,
                    is_hidden: self.hidden,
                    hide: self.hide.as_ref(),
                    handout: self.handout.as_ref(),
                    needs: &self.needs,
                    asks: &self.asks,
                    stand_in: self.stand_in.as_ref(),
                }
            }
        }
    };
}
use thing_row;

thing_row!(ThingRow {});

/// A bold thing, from any sort of row.
#[derive(Clone, Copy)]
pub struct Thing<'c> {
    pub name: Option<&'c Prose>,
    pub sight: Sight<'c>,
    pub detail: &'c Prose,
    pub is_hidden: bool,
    pub hide: Option<&'c Prose>,
    pub handout: Option<&'c Prose>,
    pub needs: &'c Needs,
    pub asks: &'c [String],
    pub stand_in: Option<&'c Prose>,
}

impl<'c> Thing<'c> {
    fn texts(self, vars: &'c Vars) -> RowTexts<'c> {
        let fields = [self.name, Some(self.detail), self.hide, self.handout, self.stand_in];
        RowTexts { asks: self.asks, ..RowTexts::new(fields.into_iter().flatten()) }
            .sight(Some(self.sight))
            .vars(vars)
            .needs(self.needs)
            .own(&["host", "band", "leader", "he", "him", "his"])
    }
}

/// What a room's creatures are doing.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SceneRow {
    /// The title of its room, if that has no other.
    pub name: Option<Prose>,
    #[serde(default)]
    pub needs: Needs,
    pub look: Prose,
    pub detail: Prose,
    /// What is heard of it outside.
    pub noise: Option<Prose>,
    /// They lack money, so a hoard in their room is one that they have not found.
    #[serde(default)]
    pub poor: bool,
}

impl SceneRow {
    fn texts<'c>(&'c self, vars: &'c Vars) -> RowTexts<'c> {
        RowTexts::new([&self.look, &self.detail].into_iter().chain(&self.name).chain(&self.noise))
            .vars(vars)
            .needs(&self.needs)
            .own(&["who", "band", "leader", "he", "him", "his"])
    }
}

impl Content {
    pub fn works(&self, id: &str) -> Option<&WorksRow> {
        self.works.that_may_be(id).find(|works| works.id == id)
    }

    pub fn works_for<'c>(&'c self, theme: &str) -> impl Iterator<Item = &'c WorksRow> {
        self.works.that_may_be(theme).filter(move |works| works.themes.iter().any(|it| it == theme))
    }

    pub fn role_for(&self, works: &str, role: &str) -> Option<&WorksRole> {
        self.works(works)?.roles.iter().find(|known| known.id == role)
    }

    pub fn situation(&self, id: &str) -> Option<&SituationRow> {
        self.situations.iter().find(|situation| situation.id == id)
    }

    pub fn plot(&self, id: &str) -> Option<&super::PlotRow> {
        self.plots.iter().find(|plot| plot.id == id && !id.is_empty())
    }

    pub fn scheme(&self, plot: &str) -> Option<&SchemeRow> {
        self.schemes.that_may_be(plot).find(|scheme| scheme.plot == plot)
    }

    /// From the shallowest to the deepest.
    pub fn stations_of<'c>(&'c self, plot: &str) -> impl Iterator<Item = &'c StationRow> {
        self.stations.that_may_be(plot).filter(move |station| station.plot == plot)
    }

    pub(super) fn thread_texts(&self) -> Vec<RowTexts<'_>> {
        let works = self.works.iter().flat_map(WorksRow::texts);
        let situations = self.situations.iter().flat_map(SituationRow::texts);
        let schemes = self.schemes.iter().flat_map(SchemeRow::texts);
        works.chain(situations).chain(schemes).chain(self.stations.iter().flat_map(StationRow::texts)).collect()
    }
}
