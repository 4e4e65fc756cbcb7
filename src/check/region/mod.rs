//! Invariants of the region, which `docs/contributing/checks.md` lists.

mod land;
mod places;
#[cfg(test)]
mod tests;

use super::{Invariant, failing};

/// Makes invariants of functions that take the region. An adventure without one passes them all.
macro_rules! of_region {
    ($($name:literal => $faults:path,)*) => {
        [$(($name, |adventure, index| adventure.region.iter().flat_map(|region| $faults(region, adventure, index)).collect())),*]
    };
}

pub const INVARIANTS: [(&str, Invariant); 13] = of_region! {
    "terrain" => land::terrain,
    "rivers" => land::rivers,
    "roads" => land::roads,
    "crossings" => land::crossings,
    "home-town" => land::home_town,
    "dungeon-hex" => land::dungeon_hex,
    "one-use-a-hex" => places::one_use,
    "enough-sites" => places::enough_sites,
    "site-entries" => places::entries,
    "leads" => places::leads,
    "territories" => places::territories,
    "encounter-tables" => places::encounter_tables,
    "region-references" => places::references,
};
