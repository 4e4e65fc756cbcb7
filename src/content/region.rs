//! Rows for the region.

use serde::Deserialize;

use super::validate::RowTexts;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tables {}

impl Tables {
    pub(super) fn add(&mut self, _other: Self) {}

    pub(super) fn row_texts(&self) -> Vec<RowTexts<'_>> {
        Vec::new()
    }

    /// The rows of other tables that these name, as a kind such as `creature` and an id.
    pub(super) fn wanted(&self) -> Vec<(&'static str, &str)> {
        Vec::new()
    }
}
