//! Invariants of the region.

use super::Invariant;
use crate::model::Adventure;

pub const INVARIANTS: [(&str, Invariant); 0] = [];

/// What must hold of the stored region before anything else may safely read it.
pub fn soundness(_adventure: &Adventure) -> Result<(), String> {
    Ok(())
}
