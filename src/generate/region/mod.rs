//! Makes the wilderness.

use super::prose::Writer;
use crate::error::Error;
use crate::geometry::Hex;
use crate::model::Adventure;
use crate::model::region::Region;
use crate::seed::Seed;

pub fn make(_adventure: &Adventure, _seed: &Seed, _writer: &mut Writer) -> Result<Region, Error> {
    Ok(Region::default())
}

/// The hex of the keyed site with this id.
pub fn find_site(_adventure: &Adventure, id: &str) -> Result<Hex, Error> {
    Err(Error::usage(format!("there is no site {id:?}"), ""))
}

/// Returns what changed, a sentence each.
pub fn reroll(_adventure: &mut Adventure, _hex: Hex, _seed: &Seed, _writer: &mut Writer) -> Result<Vec<String>, Error> {
    Ok(Vec::new())
}
