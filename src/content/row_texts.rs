//! The texts of one row, gathered so that they can be checked.

use super::{FeatureRow, Needs, Sight, Template, Vars};

/// The texts of one row, with what they may refer to.
pub struct RowTexts<'c> {
    pub templates: Vec<&'c Template>,
    pub vars: Option<&'c Vars>,
    pub needs: Option<&'c Needs>,
    pub sights: Vec<Sight<'c>>,
    /// Placeholders that only this sort of row has.
    pub own: &'static [&'static str],
    /// The plot whose vars it shares.
    pub plot: Option<&'c str>,
    /// The uses that it asks for.
    pub asks: &'c [String],
}

impl<'c> RowTexts<'c> {
    pub(super) fn new(fields: impl IntoIterator<Item = &'c super::Prose>) -> Self {
        let templates = fields.into_iter().flat_map(|prose| prose.templates()).collect();
        Self { templates, vars: None, needs: None, sights: Vec::new(), own: &[], plot: None, asks: &[] }
    }

    pub(super) fn vars(self, vars: &'c Vars) -> Self {
        Self { vars: Some(vars), ..self }
    }

    pub(super) fn needs(self, needs: &'c Needs) -> Self {
        Self { needs: Some(needs), ..self }
    }

    pub(super) fn own(self, own: &'static [&'static str]) -> Self {
        Self { own, ..self }
    }

    pub(super) fn of_plot(self, plot: &'c str) -> Self {
        Self { plot: Some(plot), ..self }
    }

    pub(super) fn sight(mut self, sight: Option<Sight<'c>>) -> Self {
        self.templates.extend(sight.iter().flat_map(|sight| sight.look.templates()));
        self.sights.extend(sight);
        self
    }

    pub(super) fn feature(row: &'c FeatureRow) -> Self {
        let fields = [&row.detail].into_iter().chain(&row.handout).chain(&row.hide).chain(&row.now).chain(&row.epithet);
        Self::new(fields).sight(row.sight()).vars(&row.vars).needs(&row.needs).own(&["weakness", "weakness.room"])
    }
}
