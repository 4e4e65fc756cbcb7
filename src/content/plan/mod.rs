//! Plans of battle maps and sites, whose format is described in `docs/contributing/plans.md`.

mod materials;
mod read;
mod step;

use std::sync::OnceLock;

use serde::Deserialize;

pub use materials::{SiteGround, SiteThingSort, SiteWallKind};
pub use step::*;

use super::row_texts::RowTexts;
use super::{Content, Line, Needs, PartRole};

/// What the texts of a plan may name, besides what any text may.
const PLACEHOLDERS: [&str; 10] =
    ["who", "centre", "choke", "bypass", "height", "cover", "rough", "hazard", "feature", "gambit"];

/// A drawing, which is read when it is first wanted, since most commands want none.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(from = "String")]
pub struct Drawing {
    source: String,
    steps: OnceLock<Result<Vec<PlanStep>, String>>,
}

impl From<String> for Drawing {
    fn from(source: String) -> Self {
        Self { source, steps: OnceLock::new() }
    }
}

impl Drawing {
    pub fn steps(&self) -> Result<&[PlanStep], String> {
        self.steps.get_or_init(|| read::steps(&self.source)).as_deref().map_err(Clone::clone)
    }

    /// Those of every branch. There are none if it cannot be read.
    pub fn all_steps(&self) -> Vec<&PlanStep> {
        let mut all = Vec::from_iter(self.steps().unwrap_or_default());
        let mut next = 0;
        while let Some(&step) = all.get(next) {
            all.extend(step.branches.iter().flatten());
            next += 1;
        }
        all
    }
}

/// A place, drawn in 5 ft squares.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PlanRow {
    /// A setting or `site-` and a kind of site, then a slash and its own name.
    pub id: String,
    /// The columns and rows of its sheet.
    #[serde(default = "usual_size")]
    pub size: [u8; 2],
    #[serde(default)]
    pub dark: bool,
    pub draw: Drawing,
    /// The keyed sites that it suits, or after `!` does not.
    #[serde(default)]
    pub sites: Vec<String>,
    /// What its foes must be, if the setting has any such.
    #[serde(default)]
    pub foes: Needs,
    #[serde(default)]
    pub title: Vec<Line>,
    #[serde(default)]
    pub reason: Vec<Line>,
    #[serde(default)]
    pub conditions: Vec<Line>,
    #[serde(default)]
    pub ploy: Vec<Line>,
    #[serde(default)]
    pub ambush: Vec<Line>,
}

fn usual_size() -> [u8; 2] {
    [30, 20]
}

/// A drawing that plans stamp with `use`.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct StampRow {
    pub id: String,
    pub draw: Drawing,
}

impl Content {
    /// Those whose ids start with `family` and a slash.
    pub fn plans_of(&self, family: &str) -> Vec<&PlanRow> {
        self.plans
            .that_may_be(family)
            .filter(|plan| plan.id.split_once('/').is_some_and(|(it, _)| it == family))
            .collect()
    }

    fn drawings(&self) -> impl Iterator<Item = (&String, &Drawing)> {
        let plans = self.plans.iter().map(|row| (&row.id, &row.draw));
        plans.chain(self.stamps.iter().map(|row| (&row.id, &row.draw)))
    }

    pub(super) fn plan_texts(&self) -> Vec<RowTexts<'_>> {
        let row = |templates| RowTexts { templates, ..RowTexts::new([]) }.own(&PLACEHOLDERS);
        let lines = self.plans.iter().flat_map(|it| [&it.title, &it.reason, &it.conditions, &it.ploy, &it.ambush]);
        let steps = self.drawings().flat_map(|(_, drawing)| drawing.all_steps()).filter(|step| !step.texts.is_empty());
        let notes = steps.map(|step| {
            let templates = step.texts.iter().map(|(_, text)| text).collect();
            let own: &[&str] = if step.verb == Verb::Area { &PartRole::PLACEHOLDERS } else { &PLACEHOLDERS };
            RowTexts { templates, ..RowTexts::new([]) }.own(own)
        });
        lines.flatten().map(|line| row(vec![&line.text]).needs(&line.needs)).chain(notes).collect()
    }

    pub(super) fn faults_of_plans(&self) -> impl Iterator<Item = String> {
        self.drawings().filter_map(|(id, drawing)| Some(format!("plan `{id}`: {}", drawing.steps().err()?)))
    }

    /// The rows that its drawings name, as kind and id.
    pub(super) fn wanted_by_plans(&self) -> Vec<(&'static str, &str)> {
        let steps = self.drawings().flat_map(|(_, drawing)| drawing.all_steps());
        let named = steps.flat_map(|step| step.names.iter().map(move |name| (step.verb, name.as_str())));
        let kind = |(verb, name)| match verb {
            Verb::Use => Some(("stamp", name)),
            Verb::Spot(_) => Some(("spot", name)),
            Verb::Area | Verb::Stair => None,
            _ => natural(name).is_none().then_some(("prop", name)),
        };
        named.filter_map(kind).collect()
    }
}
