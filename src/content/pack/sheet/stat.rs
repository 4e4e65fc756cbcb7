//! The one grammar of stat cells: figures, with words and bracketed asides round them.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::super::pattern;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?ix-u)
        \( (?u:[^)])* \) | \[ (?u:[^\]])* \]
        | (?<figure>
            (?:\d+|\b) d\d+ (?:\x20?[+-]\x20?\d+\b)? (?:\x20?x\x20?\d+)?
            | 1/\d\b
            | -?\d+ (?:[.,]\d+ | [\x20']\d{3}\b)* (?:\x20?[+-]\x20?\d+\b)?
        ) (?<unit> \x20? (?:'|"|ft\b\.?|feet\b) )?"#,
    )
});
/// Asides that the book works out for itself: `[13]`, `(40')`, `(9hp)`.
static DERIVED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i-u)^(?:\[[+-]?\d+\]|\(\d+ ?(?:'|hp)\))$"));
/// Words that only say which figure is which.
const LABELS: [&str; 11] = ["hp", "hit", "point", "points", "hd", "xp", "walk", "fly", "flying", "swim", "swimming"];
/// How the single words begin that books print in place of a figure.
#[rustfmt::skip]
const IN_PLACE: [&str; 24] = [
    "none", "nil", "na", "special", "vari", "unique", "weapon", "spell", "paraly", "stun", "poison", "petrif", "drain",
    "death", "disease", "sleep", "rust", "charm", "entangle", "acid", "breath", "swallow", "confus", "chok",
];

pub struct StatFigure {
    /// In lower case, without spaces.
    pub text: String,
    pub span: Range<usize>,
    /// The words of its own clause, in lower case.
    pub words: String,
    pub is_inches: bool,
}

pub struct Stat {
    pub text: String,
    /// Those outside brackets.
    pub figures: Vec<StatFigure>,
    pub asides: Vec<String>,
    /// All else, in lower case.
    pub words: String,
}

/// With a typesetter's marks as a keyboard has them.
pub fn plain(cell: &str) -> String {
    let cell = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
    // A spreadsheet may show 0.5 as 5E-01.
    if let Some(number) = cell.parse::<f64>().ok().filter(|number| cell.contains(['e', 'E']) && number.abs() < 1e9) {
        return number.to_string();
    }
    let typed = cell.replace(['’', '′'], "'").replace(['”', '″'], "\"").replace("''", "\"").replace(['–', '−'], "-");
    typed.replace('×', "x").replace('½', "1/2").replace('¼', "1/4").replace('⅛', "1/8")
}

impl Stat {
    pub fn of(cell: &str) -> Self {
        let text = plain(cell);
        let (mut figures, mut asides): (Vec<StatFigure>, _) = (Vec::new(), Vec::new());
        let (mut words, mut between, mut at) = (String::new(), String::new(), 0);
        for token in TOKEN.captures_iter(&text) {
            let Some(whole) = token.get(0) else { continue };
            between += &(text[at..whole.start()].to_lowercase() + " ");
            at = whole.end();
            let Some(figure) = token.name("figure") else {
                asides.push(whole.as_str().to_owned());
                continue;
            };
            let mut own = between.as_str();
            if let (Some(last), Some((after, before))) = (figures.last_mut(), between.split_once([',', ';', '/'])) {
                last.words += after;
                own = before;
            }
            figures.push(StatFigure {
                text: figure.as_str().to_lowercase().replace(' ', ""),
                span: figure.range(),
                words: own.to_owned(),
                is_inches: token.name("unit").is_some_and(|unit| unit.as_str().ends_with('"')),
            });
            words += &std::mem::take(&mut between);
        }
        between += &text[at..].to_lowercase();
        if let Some(last) = figures.last_mut() {
            last.words += between.split([',', ';', '/']).next().unwrap_or("");
        }
        words += &between;
        Self { text, figures, asides, words }
    }

    pub fn each_word(&self) -> impl Iterator<Item = &str> {
        self.words.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
    }

    /// Whether it holds something for the DM besides its figure.
    pub fn says_more(&self) -> bool {
        self.each_word().any(|word| !LABELS.contains(&word))
            || self.asides.iter().any(|aside| !DERIVED.is_match(aside))
            || self.figures.iter().skip(1).any(|figure| !figure.words.contains(char::is_alphabetic))
    }

    /// Whether it has a phrase, or one of the usual words, in place of a figure.
    pub fn is_remark(&self) -> bool {
        let is_usual =
            |word: &str| IN_PLACE.iter().any(|usual| word == *usual || usual.len() > 3 && word.starts_with(usual));
        self.figures.is_empty() && (self.each_word().count() > 1 || self.each_word().any(is_usual))
    }
}

impl StatFigure {
    /// Thousands may be set apart by a mark.
    pub fn whole(&self) -> Option<i32> {
        let figure = [".0", ",0", ".00", ",00"].iter().find_map(|nought| self.text.strip_suffix(nought));
        let figure = figure.unwrap_or(&self.text);
        let is_grouped = figure.split([',', '.', '\'']).skip(1).all(|group| group.len() == 3);
        figure.replace([',', '.', '\''], "").parse().ok().filter(|_| is_grouped)
    }
}
