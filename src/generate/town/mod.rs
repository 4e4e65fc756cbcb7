//! Makes the settlements' streets and keys.

mod gods;

pub use gods::pantheon;

use super::prose::Writer;
use crate::error::Error;
use crate::model::Adventure;
use crate::model::town::Town;
use crate::seed::Seed;

/// One for each of the region's settlements, in its order.
pub fn make_all(adventure: &Adventure, _seed: &Seed, _writer: &mut Writer) -> Result<Vec<Town>, Error> {
    Ok(adventure.settlements().iter().map(|_| Town::default()).collect())
}

/// Returns what changed, a sentence each.
pub fn reroll(_adventure: &mut Adventure, _id: &str, _seed: &Seed, _writer: &mut Writer) -> Result<Vec<String>, Error> {
    Ok(Vec::new())
}
