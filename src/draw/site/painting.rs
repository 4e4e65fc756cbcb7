//! A site in the painted style: the painting, with the grid and captions over it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{key, palette};
use crate::content::Prop;
use crate::draw::fonts::Font;
use crate::draw::lettering::Lettering;
use crate::draw::{Bitmap, Colour, Look, Mark, Scene, Time, painted, path};
use crate::model::site::{Site, SiteDot};

const GRID_WIDTH: f64 = 0.02;

pub fn picture(site: &Site, title: &str, props: &BTreeMap<String, Prop>, look: Look, cell_px: u32) -> Scene {
    let (view, palette) = (site.bounds().rect(), palette(look.style));
    let (size, pixels) = painted::paint(&painted::of_site(site, props), look, cell_px);
    let columns = (1..site.columns).map(f64::from).map(|x| ((x, 0.0), (x, view.y1)));
    let rows = (1..site.rows).map(f64::from).map(|y| ((0.0, y), (view.x1, y)));
    // Black lines vanish over solid rock, as they should, but also over a whole map by night.
    let is_dim = look.time == Time::Night && !site.is_dark;
    let colour = if is_dim { Colour::rgb(0xc8d4f0).faded(34) } else { Colour::rgb(0x0c0a08).faded(70) };
    let grid = look.grid.then(|| Mark::Line(path::segments(columns.chain(rows)), colour, GRID_WIDTH));
    let caption = |(words, at): &(String, SiteDot)| {
        Lettering::new(words, Font::BoldItalic, 0.8).centred((*at).into(), palette.paper, Some(palette.ink))
    };
    Scene {
        title: title.to_owned(),
        view,
        cell_px,
        number_size: key::LETTER_SIZE,
        paper: palette.paper,
        is_grey: false,
        layers: vec![
            ("painting", vec![Mark::Bitmap(Arc::new(Bitmap::rgb(size, pixels)), view)]),
            ("grid", Vec::from_iter(grid)),
            ("captions", site.captions.iter().map(caption).collect()),
        ],
    }
}
