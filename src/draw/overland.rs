//! The region and the towns for a virtual tabletop: pictures with no walls, and where their keyed places are.

use kurbo::{Point, Rect};

use super::tabletop::Landing;
use super::{Audience, Look, OwnFonts, Scene, region};
use crate::geometry::Hex;
use crate::geometry::hex::{COLUMN_WIDTH, HEX_RADIUS};
use crate::model::{Adventure, MapId, SURFACE, StairKind};

const HEX_PX: f64 = 150.0;
const LONGEST_SIDE_PX: f64 = 8192.0;

pub struct Overland {
    pub public_name: String,
    pub picture: Scene,
    pub ruling: Ruling,
    /// Each key, in pixels.
    pub places: Vec<(String, Point)>,
    /// The way into the dungeon, on the map that the party travels on. It is in pixels too.
    pub landing: Option<Landing>,
}

#[derive(Clone, Copy)]
pub enum Ruling {
    /// Flat-topped, and so many pixels high. The first column's first hex touches the left edge, and the top edge
    /// cuts it in half.
    Hexes(u32),
    /// None, but so many feet to a cell of the picture.
    Free(f64),
}

pub fn of_map(adventure: &Adventure, id: &MapId, audience: Audience, look: Look, fonts: &OwnFonts) -> Option<Overland> {
    let drawn = || super::map(adventure, id, audience, look, fonts);
    match id {
        MapId::Region => {
            let (region, mut picture) = (adventure.region.as_ref()?, drawn()?);
            let ([columns, rows], (_, place)) = (region.land.tiles.size(), region::placing(region));
            // From the hex 0100, which is off the map, so that a tabletop's rows have the same numbers as ours.
            let hexes = Rect::new(
                COLUMN_WIDTH - HEX_RADIUS,
                0.0,
                f64::from(columns) * COLUMN_WIDTH + HEX_RADIUS,
                f64::from(rows) + 1.0,
            );
            let (view, cells) = (place.transform_rect_bbox(hexes), place.determinant().sqrt().round());
            let cell_px = (HEX_PX / cells).min(LONGEST_SIDE_PX / view.size().max_side()).floor();
            picture.layers.retain(|(name, _)| !["title", "legend", "scale-and-north", "border"].contains(name));
            let keyed = region.places.iter().map(|it| it.hex).chain(region.settlements.iter().map(|it| it.hex));
            let at = |hex: Hex| ((place * hex.centre() - view.origin()) * cell_px).to_point();
            let middle = |hex: Hex| Rect::from_center_size(at(hex), (cell_px * cells / 2.0, cell_px * cells / 2.0));
            let way_in = adventure.brief.entrances().min_by_key(|stair| stair.kind == StairKind::Tunnel);
            let way_in = way_in.zip(region.entrance()).filter(|_| audience == Audience::Players);
            Some(Overland {
                landing: way_in.map(|(stair, place)| Landing::of(stair, SURFACE, middle(place.hex))),
                public_name: picture.title.clone(),
                ruling: Ruling::Hexes((cell_px * cells) as u32),
                places: keyed.map(|hex| (hex.to_string(), at(hex))).collect(),
                picture: Scene { view, cell_px: cell_px as u32, ..picture },
            })
        }
        MapId::Town(name) => {
            let (_, town) = adventure.settlements().iter().zip(&adventure.towns).find(|(it, _)| it.id == *name)?;
            let (layout, picture) = (&town.layout, drawn()?);
            let at = |feet: Point| {
                let cells = (feet - layout.frame().center()) / layout.cell() - picture.view.origin().to_vec2();
                (cells * f64::from(picture.cell_px)).to_point()
            };
            let places =
                town.numbered().filter_map(|(number, it)| Some((number.to_string(), at(layout.spot(it.site)?))));
            let (places, public_name) = (places.collect(), picture.title.clone());
            Some(Overland { public_name, ruling: Ruling::Free(layout.cell()), places, picture, landing: None })
        }
        MapId::Section | MapId::Site(_) | MapId::Level(_) => None,
    }
}
