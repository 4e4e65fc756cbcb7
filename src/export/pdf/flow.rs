//! Breaks a run of measured pieces into pages of two columns. Lengths are in points.

use std::collections::VecDeque;

/// Columns may differ by this much of a page's height before an entry is divided between them to even them.
const UNEVENNESS: f64 = 0.1;
/// A piece as wide as the page starts no lower than this, so that something can follow it.
const LOWEST_BANNER: f64 = 0.72;

/// The strongest break that may come before a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Break {
    Never,
    Column,
    Page,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapSlot {
    /// What fills it. None for the map of the rooms on its spread.
    pub piece: Option<usize>,
    pub height: f64,
    /// Above it, except at the top of a column.
    pub gap: f64,
    pub before: Break,
    pub is_wide: bool,
    /// The piece that is repeated above it at the top of a column, and its height.
    pub head: Option<(usize, f64)>,
}

/// Two columns side by side, or one as wide as the page.
pub struct PageBand {
    pub top: f64,
    pub columns: Vec<Vec<MapSlot>>,
}

#[derive(Default)]
pub struct SetPage {
    pub bands: Vec<PageBand>,
    pub used: f64,
}

impl SetPage {
    pub fn pieces(&self) -> impl Iterator<Item = usize> {
        self.bands.iter().flat_map(|band| &band.columns).flatten().filter_map(|slot| slot.piece)
    }

    fn add(&mut self, top: f64, columns: &[&[MapSlot]]) {
        self.used = top + columns.iter().map(|column| height(column)).fold(0.0, f64::max);
        let headed = |column: &&[MapSlot]| {
            let head = column.first().and_then(|first| {
                first.head.map(|(piece, height)| MapSlot { piece: Some(piece), height, head: None, ..*first })
            });
            head.into_iter().chain(column.iter().copied()).collect()
        };
        self.bands.push(PageBand { top, columns: columns.iter().map(headed).collect() });
    }
}

fn height(column: &[MapSlot]) -> f64 {
    let top = column.first().map_or(0.0, |first| first.head.map_or(0.0, |(_, height)| height) - first.gap);
    top + column.iter().map(|slot| slot.gap + slot.height).sum::<f64>()
}

/// `opener` is told each page's position and what is still to be set, and may put something at its top.
/// It may also change the heights of what is to come.
pub fn paginate(
    slots: &[MapSlot],
    height_of: impl Fn(usize) -> f64,
    opener: impl Fn(usize, &mut [MapSlot]) -> Option<MapSlot>,
) -> Vec<SetPage> {
    let (mut waiting, mut pages) = (VecDeque::from(slots.to_vec()), Vec::new());
    while !waiting.is_empty() {
        if let Some(slot) = opener(pages.len(), waiting.make_contiguous()) {
            waiting.push_front(slot);
        }
        let (page, taken) = fill(waiting.make_contiguous(), height_of(pages.len()));
        waiting.drain(..taken);
        pages.push(page);
    }
    pages
}

/// A page, and how many slots it took: at least one that is a piece.
fn fill(slots: &[MapSlot], page_height: f64) -> (SetPage, usize) {
    let (mut page, mut taken, mut clearance) = (SetPage::default(), 0, 0.0);
    while let Some(next) = slots.get(taken) {
        let top = if taken == 0 { 0.0 } else { page.used + next.gap.max(clearance) };
        // A title, or a spread's map, is no page by itself.
        let is_fresh = taken == 0 || (taken == 1 && (slots[0].piece.is_none() || next.before == Break::Never));
        let (rest, room) = (&slots[taken..], page_height - top);
        if next.is_wide {
            if !is_fresh && (next.height > room || top > LOWEST_BANNER * page_height) {
                break;
            }
            page.add(top, &[&rest[..1]]);
            (taken, clearance) = (taken + 1, next.gap / 2.0);
            continue;
        }
        let run = &rest[..rest.iter().position(|slot| slot.is_wide).unwrap_or(rest.len())];
        let [left, right] = columns(run, room, is_fresh, UNEVENNESS * page_height);
        if !left.is_empty() {
            page.add(top, &[left, right]);
        }
        (taken, clearance) = (taken + left.len() + right.len(), 0.0);
        if left.is_empty() && taken > 1 && rest[0].before == Break::Never && page.bands.len() > 1 {
            // The title that this was to follow goes over the page with it.
            page.used = page.bands.pop().map_or(0.0, |band| band.top);
            return (page, taken - 1);
        }
        if left.len() + right.len() < run.len() {
            break;
        }
    }
    (page, taken)
}

/// As much of a run as fits in two columns, divided evenly. If it `must` take something, the rules give way in turn.
fn columns(run: &[MapSlot], room: f64, must: bool, unevenness: f64) -> [&[MapSlot]; 2] {
    let allows = |at: usize, wanted: Break| run.get(at).is_none_or(|slot| slot.before >= wanted);
    let reach =
        |from: usize| (from..=run.len()).take_while(|&to| height(&run[from..to]) <= room).last().unwrap_or(from);
    let divide = |end: usize, within: Break| {
        let cost = |at: usize| {
            let splits_entry = at < end && !allows(at, Break::Page);
            // Of two uneven columns, the left is the longer.
            height(&run[..at]).max(height(&run[at..end]) + 1.0) + if splits_entry { unevenness } else { 0.0 }
        };
        let fits = |&at: &usize| (at == end || allows(at, within)) && height(&run[at..end]) <= room;
        let at = (1..=reach(0).min(end)).filter(fits).min_by(|&a, &b| cost(a).total_cmp(&cost(b)))?;
        Some([&run[..at], &run[at..end]])
    };
    let fewest = (1 + usize::from(run[0].piece.is_none())).min(run.len());
    let rules = [(Break::Page, Break::Column), (Break::Column, Break::Column), (Break::Never, Break::Never)];
    let longest = |&(after, within): &(Break, Break)| {
        (fewest..=reach(reach(0))).rev().filter(|&end| allows(end, after)).find_map(|end| divide(end, within))
    };
    let found = rules[..if must { rules.len() } else { 1 }].iter().find_map(longest);
    found.unwrap_or([&run[..if must { fewest } else { 0 }], &[]])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PAGE: f64 = 500.0;

    /// Entries of a heading and then bullets of these heights; an entry of no bullets is a chapter's title.
    fn slots(entries: &[Vec<f64>]) -> Vec<MapSlot> {
        let mut slots: Vec<MapSlot> = Vec::new();
        let mut add = |height, before, is_wide| {
            let before = if slots.last().is_some_and(|last| last.is_wide) { Break::Never } else { before };
            slots.push(MapSlot { piece: Some(slots.len()), height, gap: 5.0, before, is_wide, head: None });
        };
        for (i, bullets) in entries.iter().enumerate() {
            if i % 7 == 0 {
                add(30.0, Break::Page, true);
            }
            add(12.0, Break::Page, false);
            for (i, &height) in bullets.iter().enumerate() {
                add(height, if i == 0 { Break::Never } else { Break::Column }, false);
            }
        }
        slots
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::with_cases(64) })]

        #[test]
        fn pages_keep_the_order_and_the_margins_and_split_no_entry(
            entries in prop::collection::vec(prop::collection::vec(10.0..90.0, 1..7), 1..60),
        ) {
            let slots = slots(&entries);
            let pages = paginate(&slots, |_| PAGE, |_, _| None);
            let order: Vec<usize> = pages.iter().flat_map(SetPage::pieces).collect();
            prop_assert_eq!(order, Vec::from_iter(0..slots.len()));
            for page in &pages {
                prop_assert!(page.used <= PAGE);
                prop_assert_eq!(page.bands[0].columns[0][0].before, Break::Page);
                let tops = page.bands.iter().filter_map(|band| band.columns.get(1)?.first());
                prop_assert!(tops.into_iter().all(|slot| slot.before != Break::Never));
            }
        }
    }

    #[test]
    fn an_entry_longer_than_a_page_is_divided_between_its_bullets() {
        let pages = paginate(&slots(&[vec![100.0; 20]]), |_| PAGE, |_, _| None);
        assert_eq!(pages.len(), 3);
        assert!(pages.iter().all(|page| page.used <= PAGE));
    }

    #[test]
    fn a_table_repeats_its_head_in_each_column() {
        let slot = |i: usize| MapSlot {
            piece: Some(i),
            height: 100.0,
            gap: 0.0,
            before: Break::Page,
            is_wide: false,
            head: (i > 0).then_some((0, 100.0)),
        };
        let pages = paginate(&Vec::from_iter((0..9).map(slot)), |_| PAGE, |_, _| None);
        assert_eq!(Vec::from_iter(pages[0].pieces()), [0, 1, 2, 3, 4, 0, 5, 6, 7, 8]);
    }
}
