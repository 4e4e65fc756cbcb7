//! Rows for the town.

use serde::Deserialize;

use super::validate::RowTexts;
use super::{Needs, Prose};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tables {
    pub god: Vec<GodRow>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GodRow {
    pub domain: String,
    pub title: Prose,
    pub symbol: Prose,
    pub gift: Prose,
    pub ban: Prose,
    pub themes: Vec<String>,
    /// Has no temple above ground.
    #[serde(default)]
    pub shunned: bool,
    /// Of a town that has its temple.
    #[serde(default)]
    pub needs: Needs,
}

impl Tables {
    pub(super) fn add(&mut self, other: Self) {
        self.god.extend(other.god);
    }

    pub(super) fn row_texts(&self) -> Vec<RowTexts<'_>> {
        self.god.iter().map(|r| RowTexts::new([&r.title, &r.symbol, &r.gift, &r.ban]).needs(&r.needs)).collect()
    }

    /// The rows of other tables that these name, as a kind such as `creature` and an id.
    pub(super) fn wanted(&self) -> Vec<(&'static str, &str)> {
        self.god.iter().flat_map(|row| &row.themes).map(|theme| ("theme", theme.as_str())).collect()
    }
}
