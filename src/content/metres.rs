//! Gives the measures in a text as metres, kilometres and kilograms, by the round figures that games use.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::english::{in_figures, in_words};

const TENS: [&str; 7] = ["thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
/// The spellings of a unit, what takes its place, and how many of those it is. A square of 5 ft is one of 1.5 m.
const UNITS: [(&str, &str, f64); 4] =
    [("ft|feet|foot", "m", 0.3), ("yards?", "m", 1.0), ("miles?", "km", 1.5), ("lbs?|pounds?", "kg", 0.5)];
/// After "a foot" or "two feet", these show that no body is meant.
const EXTENTS: &str = "deep|high|long|wide|thick|tall|across|apart|away|of|off|up|down|above|below|from|square|at";

static MEASURE: LazyLock<Regex> = LazyLock::new(|| {
    let small = Vec::from_iter((1..=20).rev().map(in_words).chain(TENS.map(String::from))).join("|");
    let words = format!(r"(?:an?|{small})(?:[ -](?:{small}|hundred|thousand|dozen))*");
    let figures = r"\d+(?:,\d{3})*(?:\.\d+)?";
    let series = format!(r"{figures}(?:(?:[-–/]| × | to | by | or ){figures})*");
    let units = UNITS.map(|unit| unit.0).join("|");
    let measure = format!(
        r"(?i)\b(?:(?<dice>\d*d\d+(?:[+-]\d+)?)(?: × (?<times>{figures}))?|(?<series>{series})|(?<half>half )?(?<words>{words}))(?:(?<joint>[ -])(?<unit>{units})\b(?<extent> (?:{EXTENTS})\b)?|(?<prime>')(?<after>[^a-z]|$))"
    );
    Regex::new(&measure).expect("the pattern is sound")
});

pub fn in_metres(text: &str) -> Cow<'_, str> {
    MEASURE.replace_all(text, |found: &Captures| converted(found).unwrap_or_else(|| found[0].to_owned()))
}

fn converted(found: &Captures) -> Option<String> {
    let part = |name: &str| found.name(name).map(|it| it.as_str());
    let old = part("unit").unwrap_or("ft").to_lowercase();
    let (_, unit, scale) =
        UNITS.into_iter().find(|unit| unit.0.replace('?', "").split('|').any(|it| it.starts_with(&old)))?;
    let scaled = |figures: &str| Some(shown(figures.replace(',', "").parse::<f64>().ok()? * scale));
    let amount = match (part("dice"), part("series"), part("words")) {
        (Some(dice), ..) => format!("{dice} × {}", scaled(part("times").unwrap_or("1"))?).replace(" × 1 ", " "),
        // A mark after any other number closes a quotation.
        (_, Some(series), _) if part("prime").is_some() && !series.ends_with(['0', '5']) && series.len() > 2 => {
            return None;
        }
        (_, Some(series), _) => {
            let is_figure = |letter: char| letter.is_ascii_digit() || matches!(letter, ',' | '.');
            let runs = Vec::from_iter(series.chars());
            let runs = runs.chunk_by(|a, b| is_figure(*a) == is_figure(*b)).map(String::from_iter);
            runs.map(|run| scaled(&run).unwrap_or(run)).collect()
        }
        (.., Some(words)) if part("prime").is_none() => {
            let number = value_of(&words.to_lowercase());
            let may_be_a_body = matches!(old.as_str(), "foot" | "feet") && number <= 4.0 && part("joint") == Some(" ");
            let may_be_a_place = old == "yard" && number == 1.0;
            if (may_be_a_body || may_be_a_place) && part("extent").is_none() {
                return None;
            }
            // The article of "a ten-foot pole" is no part of the number.
            let article = words.split_inclusive(' ').next().filter(|it| it.eq_ignore_ascii_case("a ") && old == "foot");
            let half = if part("half").is_some() { 0.5 } else { 1.0 };
            format!("{}{}", article.unwrap_or_default(), shown(number * half * scale))
        }
        _ => return None,
    };
    Some(format!("{amount} {unit}{}", part("extent").or(part("after")).unwrap_or_default()))
}

fn value_of(words: &str) -> f64 {
    let small = |word: &str| (1..=20).find(|&it| in_words(it) == word);
    let tens = |word: &str| TENS.iter().position(|it| *it == word).map(|place| 30 + 10 * place as u32);
    let total = words.split([' ', '-']).fold(0, |total: u32, word| match word {
        "dozen" => total.max(1) * 12,
        "hundred" => total.max(1) * 100,
        "thousand" => total.max(1) * 1000,
        _ => total + small(word).or(tens(word)).unwrap_or(0),
    });
    total.max(1).into()
}

fn shown(amount: f64) -> String {
    // Nobody paces out a tenth of a metre, except in something small.
    let tenths = if amount < 2.0 { (amount * 10.0).round() } else { (amount * 2.0).round() * 5.0 } as u32;
    match tenths % 10 {
        rest if rest > 0 && tenths < 200 => format!("{}.{rest}", tenths / 10),
        _ => in_figures(amount.round() as u32),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn measures_are_converted_however_they_are_written() {
        for (feet, metres) in [
            ("30 × 40 ft.", "9 × 12 m."),
            ("range 80/320 ft., reach 5 ft.", "range 24/96 m., reach 1.5 m."),
            ("MV 120' (40'), SV 12/13", "MV 36 m (12 m), SV 12/13"),
            ("a ten-foot pole, and a 60-ft. cone", "a 3 m pole, and a 18 m. cone"),
            ("Twenty-five feet down, a foot deep", "7.5 m down, 0.3 m deep"),
            ("8 ft high, 7 ft wide, 3 ft deep", "2.5 m high, 2 m wide, 0.9 m deep"),
            ("falls 1d6 × 10 ft, walks 2d6 miles", "falls 1d6 × 3 m, walks 2d6 × 1.5 km"),
            ("half a mile, six-mile hexes, 1,200 lb, two hundred yards", "0.8 km, 9 km hexes, 600 kg, 200 m"),
        ] {
            assert_eq!(in_metres(feet), metres);
        }
    }

    #[test]
    fn other_feet_and_numbers_are_left() {
        for text in
            ["stands on one foot", "has two feet", "a yard with a well", "marked 'lot 117', 20 gp", "room 3's door"]
        {
            assert_eq!(in_metres(text), text);
        }
    }
}
