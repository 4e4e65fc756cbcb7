//! The wilderness chapters.

use super::Composer;
use crate::model::region::Region;

impl Composer<'_> {
    pub(super) fn region(&mut self, _region: &Region) {}
}
