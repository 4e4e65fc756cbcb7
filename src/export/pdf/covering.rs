//! Covers the wanted squares of a map with few sheets of paper, and none that is a mere strip if it need not be.

use kurbo::{Affine, Rect, Size};

use crate::geometry::{Bounds, Cell};

/// Whether each part of the map is wanted, row by row. A square is one part, or four.
struct Parts {
    rows: Vec<Vec<bool>>,
    /// Takes them back to the map.
    to_map: Affine,
}

impl Parts {
    fn of(wanted: &[Cell], to_a_side: usize, is_transposed: bool) -> Self {
        let flipped = |cell: &Cell| if is_transposed { Cell::new(cell.y, cell.x) } else { *cell };
        let bounds = Bounds::of(wanted.iter().map(flipped));
        let mut rows = vec![vec![false; bounds.width() as usize * to_a_side]; bounds.height() as usize * to_a_side];
        for cell in wanted.iter().map(flipped) {
            let [x, y] = [cell.x - bounds.min.x, cell.y - bounds.min.y].map(|it| it as usize * to_a_side);
            rows[y..y + to_a_side].iter_mut().for_each(|row| row[x..x + to_a_side].fill(true));
        }
        let flip = if is_transposed { Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]) } else { Affine::IDENTITY };
        let place = Affine::translate(bounds.rect().origin().to_vec2()) * Affine::scale(1.0 / to_a_side as f64);
        Self { rows, to_map: flip * place }
    }

    /// Bands of rows, each with its own cuts. The bands that take the fewest sheets are found from the bottom up.
    fn cover(&self, [widest, tallest]: [usize; 2]) -> Vec<Rect> {
        // From each row down: the count of sheets, how uneven the bands are, and the first band's height and cuts.
        let mut best = vec![(0, 0, 0, Vec::new()); self.rows.len() + 1];
        for top in (0..self.rows.len()).rev() {
            let mut columns = vec![false; self.rows[top].len()];
            let band = |height: usize| {
                columns.iter_mut().zip(&self.rows[top + height - 1]).for_each(|(any, own)| *any |= own);
                let (cuts, (count, uneven, ..)) = (stretches(&columns, widest), &best[top + height]);
                (count + cuts.len(), uneven + if cuts.is_empty() { 0 } else { height * height }, height, cuts)
            };
            let chosen = (1..=tallest.min(self.rows.len() - top)).map(band).min().unwrap_or_default();
            best[top] = chosen;
        }
        let (mut sheets, mut top) = (Vec::new(), 0);
        while let (_, _, height @ 1.., cuts) = &best[top] {
            let sheet =
                |&[left, right]: &[usize; 2]| Rect::new(left as f64, top as f64, right as f64, (top + height) as f64);
            sheets.extend(cuts.iter().map(|cut| self.to_map.transform_rect_bbox(sheet(cut))));
            top += height;
        }
        sheets
    }
}

/// The fewest stretches that cover the wanted columns. Those that touch share their length evenly.
fn stretches(wanted: &[bool], widest: usize) -> Vec<[usize; 2]> {
    let (mut runs, mut from): (Vec<[usize; 3]>, usize) = (Vec::new(), 0);
    while let Some(start) = (from..wanted.len()).find(|&i| wanted[i]) {
        from = (start + widest).min(wanted.len());
        let end = 1 + (start..from).rfind(|&i| wanted[i]).unwrap_or(start);
        match runs.last_mut() {
            Some([first, last, count]) if *first + *count * widest == start => (*last, *count) = (end, *count + 1),
            _ => runs.push([start, end, 1]),
        }
    }
    let shared = |[start, end, count]: [usize; 3]| {
        (0..count).map(move |i| [i, i + 1].map(|it| start + (end - start) * it / count))
    };
    runs.into_iter().flat_map(shared).collect()
}

/// `rooms` are what a page can hold each way up. Returns which of them is used, and the sheets from the top down.
/// A square is cut in half only if that saves a sheet.
pub fn sheets(wanted: &[Cell], rooms: [Size; 2]) -> (usize, Vec<Rect>) {
    let mut ways = Vec::new();
    for to_a_side in [1, 2] {
        for is_transposed in [false, true] {
            let parts = Parts::of(wanted, to_a_side, is_transposed);
            ways.extend(rooms.iter().enumerate().map(|(way_up, room)| {
                let [across, down] = [room.width, room.height].map(|it| (it * to_a_side as f64 + 1e-6) as usize);
                (way_up, parts.cover(if is_transposed { [down, across] } else { [across, down] }))
            }));
        }
    }
    let (way_up, mut sheets) = ways.into_iter().min_by_key(|(_, sheets)| sheets.len()).unwrap_or_default();
    sheets.sort_by(|a, b| a.y0.total_cmp(&b.y0).then(a.x0.total_cmp(&b.x0)));
    (way_up, sheets)
}
