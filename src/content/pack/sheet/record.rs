//! A worksheet as rows of tidied cells.

use unicode_normalization::UnicodeNormalization;

#[derive(Default)]
pub struct Worksheet {
    /// That of its tab, or the heading above it.
    pub name: String,
    /// Words above it, which may name its dice.
    pub title: String,
    /// Whether its first record is known to be its heading row.
    pub is_headed: bool,
    pub records: Vec<Record>,
    /// The links that lead to it.
    pub anchors: Vec<String>,
}

#[derive(Clone)]
pub struct Record {
    pub line: u32,
    /// The last is not empty.
    pub cells: Vec<String>,
}

impl Record {
    /// None if it is blank.
    pub fn new(line: u32, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Option<Self> {
        let tidied = |cell: &str| {
            let visible: String = cell.nfc().filter(|letter| !matches!(letter, '\u{200b}' | '\u{feff}')).collect();
            visible.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        let mut cells: Vec<String> = cells.into_iter().map(|cell| tidied(cell.as_ref())).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Self { line, cells })
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}
