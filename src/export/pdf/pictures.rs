//! Fits maps to the page, so that their numbers can be read. Lengths on the page are in points.

use kurbo::{Rect, Size};

use crate::draw::Scene;

pub const SMALLEST_NUMBER_PT: f64 = 7.05;
/// A map's numbers may be drawn this much larger than usual. If that is not enough, it takes several pages.
pub const MOST_ENLARGED: f64 = 1.5;
/// No cell is printed larger.
const LARGEST_CELL: f64 = 20.0;
/// Cells that neighbouring sheets of a large map share.
const OVERLAP: f64 = 3.0;

/// What the page breaks need to know of a map.
#[derive(Clone, Copy)]
pub struct MapSize {
    pub view: Rect,
    /// None if it has no numbers.
    pub number_size: Option<f64>,
}

impl MapSize {
    pub fn of(scene: &Scene) -> Self {
        Self { view: scene.view, number_size: (!scene.numbers().is_empty()).then_some(scene.number_size) }
    }
}

/// A part of a map, at a scale.
#[derive(Clone, Copy, Debug)]
pub struct Print {
    pub view: Rect,
    /// Points to a cell.
    pub scale: f64,
    /// How much its numbers must be enlarged.
    pub enlarged: f64,
}

impl Print {
    pub fn fitted(view: Rect, number_size: Option<f64>, room: Size) -> Self {
        let scale = (room.width / view.width()).min(room.height / view.height()).min(LARGEST_CELL);
        Self { view, scale, enlarged: number_size.map_or(1.0, |size| (SMALLEST_NUMBER_PT / (size * scale)).max(1.0)) }
    }

    pub fn size(&self) -> Size {
        self.view.size() * self.scale
    }

    pub fn of(&self, scene: &Scene) -> Scene {
        scene.cropped(self.view).with_numbers_enlarged(self.enlarged)
    }
}

/// The whole map if it can be read so, and otherwise its sheets, row by row.
pub fn sheets(view: Rect, number_size: Option<f64>, room: Size) -> Vec<Print> {
    let whole = Print::fitted(view, number_size, room);
    if whole.enlarged <= MOST_ENLARGED {
        return vec![whole];
    }
    let smallest_cell = whole.scale * whole.enlarged / MOST_ENLARGED;
    let divide = |cells: f64, room: f64| {
        let count = ((cells - OVERLAP) / (room / smallest_cell - OVERLAP)).ceil().max(1.0);
        (count as u32, (cells - OVERLAP) / count)
    };
    let ((columns, across), (rows, down)) = (divide(view.width(), room.width), divide(view.height(), room.height));
    let sheet = |row: u32, column: u32| {
        let corner = view.origin() + (f64::from(column) * across, f64::from(row) * down);
        Print::fitted(Rect::from_origin_size(corner, (across + OVERLAP, down + OVERLAP)), number_size, room)
    };
    (0..rows).flat_map(|row| (0..columns).map(move |column| sheet(row, column))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_is_divided_only_when_its_numbers_would_be_too_small() {
        let page = Size::new(510.0, 720.0);
        for (width, height, count) in [(60.0, 80.0, 1), (90.0, 100.0, 1), (160.0, 200.0, 4), (300.0, 60.0, 4)] {
            let view = Rect::from_origin_size((5.0, 5.0), (width, height));
            let prints = sheets(view, Some(0.9), page);
            assert_eq!(prints.len(), count);
            let covered = prints.iter().map(|print| print.view).reduce(|a, b| a.union(b)).unwrap();
            assert!((covered.area() - view.area()).abs() < 1e-6);
            for print in prints {
                assert!(print.scale * 0.9 * print.enlarged >= 7.0 && print.enlarged <= MOST_ENLARGED + 1e-9);
                assert!(print.size().width <= page.width + 1e-6 && print.size().height <= page.height + 1e-6);
            }
        }
    }
}
