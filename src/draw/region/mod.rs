//! The region's map.

use super::{Audience, Scene, Style};
use crate::model::Adventure;
use crate::model::region::Region;

pub fn map(adventure: &Adventure, _region: &Region, audience: Audience, style: Style) -> Scene {
    super::level::map(adventure, &adventure.levels[0], audience, style)
}
