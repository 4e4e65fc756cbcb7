//! A settlement's street map.

use super::{Audience, Scene, Style};
use crate::model::town::Town;
use crate::model::{Adventure, Settlement};

pub fn map(adventure: &Adventure, _settlement: &Settlement, _town: &Town, audience: Audience, style: Style) -> Scene {
    super::level::map(adventure, &adventure.levels[0], audience, style)
}
