//! Keeps a one-shot to its twelve pages.

use super::chapter::{Chapter, open_levels_on_the_left};

/// Three sheets, folded.
const MOST_PAGES: usize = 12;
/// For all of its type, if it is too long: the first that makes it fit is taken.
pub const SCALES: [f64; 3] = [0.95, 0.9, 0.85];

/// With the cover.
fn page_count(chapters: &[Chapter]) -> usize {
    1 + chapters.iter().map(|chapter| chapter.pages.len()).sum::<usize>()
}

pub fn fits(chapters: &[Chapter]) -> bool {
    page_count(chapters) <= MOST_PAGES
}

/// Numbers the pages straight through. If the page before the level would be blank, it takes the first of the `spare`
/// chapter, which stands there. Otherwise that chapter goes last, if there is room for it.
pub fn gather(chapters: &mut Vec<Chapter>, spare: usize) {
    let fills_a_blank = page_count(&chapters[..spare]).is_multiple_of(2);
    if fills_a_blank {
        chapters[spare].pages.truncate(1);
    }
    let left_out = (!fills_a_blank).then(|| chapters.remove(spare));
    open_levels_on_the_left(chapters);
    let room = MOST_PAGES.saturating_sub(page_count(chapters));
    chapters.extend(left_out.filter(|it| it.pages.len() <= room));
    (0..chapters.len()).for_each(|i| chapters[i].pages_before = page_count(&chapters[..i]));
}
