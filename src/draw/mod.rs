//! Adventure to scene: shapes in named layers. It decides no content.

mod bitmap;
mod darkness;
#[cfg(feature = "pdf")]
pub mod floor_plan;
mod fonts;
mod hatch;
mod lettering;
pub mod level;
mod look;
pub mod overland;
pub mod painted;
pub mod path;
#[cfg_attr(not(feature = "pdf"), allow(dead_code))]
mod print;
mod props;
pub mod region;
mod scene;
mod section;
mod sheet;
pub mod site;
pub mod standing;
mod style;
pub mod tabletop;
#[cfg(test)]
mod tests;
pub mod token;
pub mod town;

pub use bitmap::Bitmap;
#[cfg(feature = "pdf")]
pub use fonts::Font;
pub use fonts::{FONT_FILES, OwnFonts};
pub use look::{Look, Restyling, Season, Style, Time};
pub use scene::{Colour, Mark, Scene};

use crate::model::{Adventure, MapId};

/// Who a map is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Dm,
    Players,
}

pub fn map(adventure: &Adventure, id: &MapId, audience: Audience, look: Look, fonts: &OwnFonts) -> Option<Scene> {
    let style = look.style.in_lines();
    Some(match id {
        MapId::Section if audience == Audience::Players => return None,
        MapId::Section => section::map(adventure, style, fonts),
        MapId::Region => region::map(adventure, adventure.region.as_ref()?, audience, style, fonts),
        MapId::Town(id) => {
            let (settlement, town) =
                adventure.settlements().iter().zip(&adventure.towns).find(|(settlement, _)| settlement.id == *id)?;
            town::map(adventure, settlement, town, audience, style, fonts)
        }
        MapId::Site(id) => {
            let [scene] = site::keyed_maps(adventure, adventure.site_map(id)?, [audience], look, fonts);
            scene
        }
        MapId::Level(number) => level::map(adventure, adventure.level(*number)?, audience, look, fonts),
    })
}

/// The DM's and the players'. A site's two share one picture.
pub fn both(adventure: &Adventure, id: &MapId, look: Look, fonts: &OwnFonts) -> [Option<Scene>; 2] {
    if let MapId::Site(id) = id
        && let Some(site) = adventure.site_map(id)
    {
        return site::keyed_maps(adventure, site, [Audience::Dm, Audience::Players], look, fonts).map(Some);
    }
    let draw = |audience| map(adventure, id, audience, look, fonts);
    rayon::join(|| draw(Audience::Dm), || draw(Audience::Players)).into()
}

/// Whether two adventures have all in common that a map is drawn from.
pub fn is_same(id: &MapId, [a, b]: [&Adventure; 2]) -> bool {
    fn town<'a>(adventure: &'a Adventure, id: &str) -> Option<impl PartialEq + 'a> {
        adventure.settlements().iter().zip(&adventure.towns).find(|(settlement, _)| settlement.id == id)
    }
    fn section(Adventure { seed, story, brief, .. }: &Adventure) -> impl PartialEq + '_ {
        (
            seed,
            [&story.dungeon, &story.entrance, &story.villain.name],
            &brief.levels,
            &brief.stairs,
            &brief.history.strata,
        )
    }
    let look_alike =
        |a: &crate::model::Level, b: &crate::model::Level| a == b || a.without_words() == b.without_words();
    let props_agree = || a.copies.props.iter().all(|(id, prop)| b.copies.props.get(id).is_none_or(|it| it == prop));
    a.settings == b.settings
        && match id {
            MapId::Section => {
                let levels_agree =
                    a.levels.len() == b.levels.len() && a.levels.iter().zip(&b.levels).all(|(a, b)| look_alike(a, b));
                section(a) == section(b) && levels_agree && props_agree()
            }
            MapId::Region => {
                (&a.region, &a.story.title, &a.story.town.name) == (&b.region, &b.story.title, &b.story.town.name)
            }
            MapId::Town(id) => town(a, id) == town(b, id),
            MapId::Site(id) => a.site_map(id) == b.site_map(id) && props_agree(),
            &MapId::Level(number) => {
                let theme = |it: &Adventure| it.brief.levels.get(number as usize - 1).map(|brief| brief.theme.clone());
                (theme(a), &a.brief.stairs, &a.story.dungeon) == (theme(b), &b.brief.stairs, &b.story.dungeon)
                    && a.level(number).zip(b.level(number)).is_some_and(|(a, b)| look_alike(a, b))
                    && props_agree()
            }
        }
}
