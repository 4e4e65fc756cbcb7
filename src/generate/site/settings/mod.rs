//! A generator for each setting. Each gives `None` when its rolls leave no room for what it must have.

mod holds;
mod indoors;
mod lairs;
mod waters;
mod ways;
mod wilds;

use super::field::Field;
use crate::model::SiteMapKind;
use crate::model::encounter::Setting;

type Generator = fn(&mut Field) -> Option<()>;

pub fn generator(setting: Setting) -> Generator {
    match setting {
        Setting::Forest => wilds::forest,
        Setting::Road => ways::road,
        Setting::River | Setting::Bridge => waters::river,
        Setting::Swamp => wilds::swamp,
        Setting::Pass => ways::pass,
        Setting::Desert => wilds::desert,
        Setting::Shore => waters::shore,
        Setting::Ruin | Setting::Tower => holds::ruin,
        Setting::Graveyard => holds::graveyard,
        Setting::Camp | Setting::Farm => holds::camp,
        Setting::Cave | Setting::Mine | Setting::Lava | Setting::Ice => indoors::cave,
        Setting::Crypt | Setting::Temple | Setting::Sewer | Setting::ThroneRoom => indoors::crypt,
        Setting::Tavern => indoors::tavern,
        Setting::Street => ways::street,
        Setting::Ship | Setting::Docks => waters::ship,
    }
}

/// A keyed site's generator, and its columns and rows.
pub fn keyed(kind: SiteMapKind) -> (Generator, (u32, u32)) {
    match kind {
        SiteMapKind::Cave => (indoors::cave, (30, 20)),
        SiteMapKind::Camp => (holds::camp, (32, 22)),
        SiteMapKind::Tower => (lairs::tower, (32, 22)),
        SiteMapKind::Keep => (lairs::keep, (32, 22)),
        SiteMapKind::Barrow => (lairs::barrow, (30, 21)),
        SiteMapKind::Treetops => (lairs::treetops, (32, 22)),
    }
}
