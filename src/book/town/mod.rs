//! The chapters of the home town and the other settlements.

mod gods;

use super::Composer;

impl Composer<'_> {
    pub(super) fn towns(&mut self) {}
}
