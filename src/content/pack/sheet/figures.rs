//! The figure that we need from a stat cell, as the old books and their heirs print it. An error is a hint.

use std::ops::RangeInclusive;

use super::super::naming::key;
use super::RollRange;
use super::stat::Stat;
use crate::content::HitDice;
use crate::dice::Dice;

pub type Read<T> = Result<T, &'static str>;

const FASTEST: i32 = 1000;
/// The oldest books give a move in inches on the table.
const FEET_PER_INCH: i32 = 10;

pub fn number(stat: &Stat, sound: RangeInclusive<i32>, hint: &'static str) -> Read<i32> {
    stat.figures.first().and_then(|figure| figure.whole()).filter(|number| sound.contains(number)).ok_or(hint)
}

pub fn hit_dice(stat: &Stat) -> Read<HitDice> {
    const HINT: &str = "write Hit Dice like 2, 3+1, 1-1, 1/2 or 7**, and give each size of a monster its own row";
    let figure = stat.figures.first().ok_or(HINT)?;
    let are_points = figure.words.contains("hp") || figure.words.contains("point");
    let bare = match figure.text.as_str() {
        "0.5" | "0,5" | "1d4" => "1/2".to_owned(),
        "1" if figure.words.contains('<') => "1/2".to_owned(),
        points if are_points => format!("{} hp", dice_in(points).ok_or(HINT)?.mean().ceil()),
        dice => figure.whole().map_or(dice.replace("d8", ""), |whole| whole.to_string()),
    };
    let hd = HitDice::try_from(bare + &"*".repeat(stat.words.matches('*').count())).map_err(|_| HINT)?;
    // `3-7` is a range of sizes, and no penalty.
    if hd.plus < -1 && -hd.plus > hd.dice as i32 { Err(HINT) } else { Ok(hd) }
}

/// Dice, or a range such as `2-8`.
pub fn dice_in(figure: &str) -> Option<Dice> {
    let range = RollRange::parse(figure).filter(|span| 0 < span.low && span.low < span.high);
    let from_range = range.map(|span| match span.high % span.low {
        0 if [2, 3, 4, 6, 8, 10, 12, 20, 100].contains(&(span.high / span.low)) => {
            Dice::new(span.low, span.high / span.low, 0)
        }
        _ => Dice::new(1, span.high - span.low + 1, span.low as i32 - 1),
    });
    from_range.or(figure.trim_end_matches(".0").parse().ok())
}

pub fn dice(stat: &Stat) -> Read<Dice> {
    let whole = dice_in(&stat.text);
    whole.or_else(|| dice_in(&stat.figures.first()?.text)).ok_or("write it like 1, 2d4 or 2-8")
}

/// The first speed for each way of moving: `60' (20') Fly 180'`. The plain one is `move`.
pub fn speeds(stat: &Stat) -> Read<Vec<(&'static str, i32)>> {
    const HINT: &str = "write it like 120, or 60, fly 180, from 0 to 1,000 feet";
    let mut speeds: Vec<(&'static str, i32)> = Vec::new();
    for figure in &stat.figures {
        let way = ["fly", "swim", "climb", "burrow"].into_iter().find(|way| figure.words.contains(way));
        let feet = figure.whole().map(|feet| feet.saturating_mul(if figure.is_inches { FEET_PER_INCH } else { 1 }));
        let speed = (way.unwrap_or("move"), feet.filter(|feet| (0..=FASTEST).contains(feet)).ok_or(HINT)?);
        if speeds.iter().all(|other| other.0 != speed.0) {
            speeds.push(speed);
        }
    }
    if speeds.is_empty() { Err(HINT) } else { Ok(speeds) }
}

/// `Fighter: 2` is `F2`, as is `D12 W13 P14 B15 S16 (2)`. Also whether that is all that the cell says.
pub fn save(cell: &str) -> Option<(String, bool)> {
    const CLASSES: [&str; 7] = ["fighter", "cleric", "magicuser", "thief", "dwarf", "elf", "halfling"];
    let (head, aside) = cell.split_once('(').unwrap_or((cell, ""));
    let lists_all_five = Stat::of(head).figures.len() == 5;
    let whole = key(if lists_all_five { aside } else { cell });
    let typed = if lists_all_five { whole.clone() } else { key(head) };
    if ["nm", "normalman", "normalhuman", "nh"].contains(&typed.as_str()) {
        return Some(("NM".to_owned(), typed == whole));
    }
    let (class, rest) = typed.split_at(typed.find(|letter: char| letter.is_ascii_digit())?);
    let level = rest.split(|letter: char| !letter.is_ascii_digit()).next()?;
    let name = CLASSES.iter().find(|name| name.starts_with(&class.replace("mu", "m")))?;
    let is_sound = (lists_all_five || !class.is_empty()) && level.len() <= 2;
    is_sound.then(|| (format!("{}{level}", name[..1].to_uppercase()), typed == whole && level == rest))
}
