//! The rows and names that each part of an adventure has used.

use crate::model::{Adventure, Hand, Handle};

pub(super) fn hands<'a>(adventure: &'a Adventure, replaced: Option<&Handle>) -> Vec<&'a Hand> {
    let levels =
        adventure.levels.iter().filter(|level| replaced != Some(&Handle::Level(level.number))).map(|level| &level.hand);
    let towns = adventure.towns.iter().zip(adventure.settlements());
    let towns = towns
        .filter(|(_, settlement)| replaced != Some(&Handle::Town(settlement.id.clone())))
        .map(|(town, _)| &town.hand);
    Vec::from_iter(
        levels
            .chain(towns)
            .chain(adventure.region.iter().map(|region| &region.hand))
            .chain(adventure.site_maps.iter().map(|map| &map.hand))
            .chain([&adventure.story.hand, &adventure.ready_made.hand, &adventure.plot.hand, &adventure.warnings]),
    )
}
