//! A generator for each setting. Each gives `None` when its rolls leave no room for what it must have.

mod holds;
mod indoors;
mod waters;
mod ways;
mod wilds;

use super::field::Field;
use crate::model::encounter::Setting;

pub fn generator(setting: Setting) -> fn(&mut Field) -> Option<()> {
    match setting {
        Setting::Forest => wilds::forest,
        Setting::Road => ways::road,
        Setting::River => waters::river,
        Setting::Swamp => wilds::swamp,
        Setting::Pass => ways::pass,
        Setting::Desert => wilds::desert,
        Setting::Shore => waters::shore,
        Setting::Ruin => holds::ruin,
        Setting::Graveyard => holds::graveyard,
        Setting::Camp => holds::camp,
        Setting::Cave => indoors::cave,
        Setting::Crypt => indoors::crypt,
        Setting::Tavern => indoors::tavern,
        Setting::Street => ways::street,
        Setting::Ship => waters::ship,
    }
}
