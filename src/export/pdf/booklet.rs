//! The order in which pages go on to sheets that are to be folded.

use super::frame::{Item, PageFrame};
use super::press::PrintedPage;

/// More pages than this make too thick a fold, so a long book is several gatherings.
const PAGES_PER_GATHERING: usize = 32;

/// Two pages of this width to each side of a sheet. They are out of order, so they have no bookmarks.
pub fn impose(mut pages: Vec<PrintedPage>, width: f64) -> Vec<PrintedPage> {
    let sides = sides(pages.len());
    let mut side = |halves: [Option<usize>; 2]| {
        let mut frame = PageFrame::default();
        for (x, page) in [0.0, width].into_iter().zip(halves) {
            page.into_iter().for_each(|page| frame.place((x, 0.0), std::mem::take(&mut pages[page].frame)));
        }
        frame.items.retain(|(_, item)| !matches!(item, Item::Bookmark(..)));
        PrintedPage { frame, label: None }
    };
    sides.into_iter().map(&mut side).collect()
}

/// The left and right page of each side of each sheet, counted from 0. None is a blank.
fn sides(pages: usize) -> Vec<[Option<usize>; 2]> {
    let gathering = |first: usize| {
        let count = (pages - first).min(PAGES_PER_GATHERING).next_multiple_of(4);
        (0..count / 2).map(move |side| {
            let (early, late) = (first + side, first + count - 1 - side);
            if side.is_multiple_of(2) { [late, early] } else { [early, late] }
                .map(|page| (page < pages).then_some(page))
        })
    };
    (0..pages).step_by(PAGES_PER_GATHERING).flat_map(gathering).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folded_sheets_read_in_order() {
        assert_eq!(sides(7), [[None, Some(0)], [Some(1), Some(6)], [Some(5), Some(2)], [Some(3), Some(4)]]);
        let long = sides(70);
        assert_eq!((long.len(), long[16]), (36, [Some(63), Some(32)]));
        let mut pages: Vec<usize> = long.into_iter().flatten().flatten().collect();
        pages.sort();
        assert_eq!(pages, Vec::from_iter(0..70));
    }
}
