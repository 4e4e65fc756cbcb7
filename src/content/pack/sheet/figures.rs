//! A creature's figures, as the old books and their heirs print them. An error is a hint.

use crate::content::HitDice;
use crate::dice::Dice;

type Read<T> = Result<T, &'static str>;

/// What comes before any figure in brackets: `6 [13]`, `120' (40')`, `1d6 (2d8)`.
fn unbracketed(cell: &str) -> &str {
    cell.split(['(', '[']).next().unwrap_or(cell).trim()
}

pub fn number(cell: &str) -> Read<i32> {
    let figure = unbracketed(cell).replace('−', "-");
    let figure = figure.trim_end_matches(|letter: char| letter.is_alphabetic() || "'’′\" .".contains(letter));
    let figure = figure.strip_suffix(".0").or(figure.strip_suffix(",0")).unwrap_or(figure);
    let mut groups = figure.split([',', '.', ' ', '\'']);
    let is_grouped = groups.by_ref().skip(1).all(|group| group.len() == 3);
    figure.replace([',', '.', ' ', '\''], "").parse().ok().filter(|_| is_grouped).ok_or("give a whole number")
}

pub fn armour_class(cell: &str) -> Read<i32> {
    Some(number(cell)?)
        .filter(|&class| class <= 10)
        .ok_or("armour class runs down from 9; head the column AAC if yours runs up from 10")
}

pub fn hit_dice(cell: &str) -> Read<HitDice> {
    let typed = unbracketed(cell).to_lowercase().replace(' ', "").replace(['–', '−'], "-");
    let typed = typed.trim_start_matches('\'').replace('½', "1/2").replace("0.5", "1/2").replace("0,5", "1/2");
    let typed = typed.replace("d8", "").replace(".0", "").replace("hp", " hp");
    HitDice::try_from(typed).map_err(|_| "write Hit Dice like 2, 3+1, 1-1, 1/2 or 7**")
}

/// Dice, or a range such as `2-8`.
pub fn dice(cell: &str) -> Read<Dice> {
    let typed = unbracketed(cell).trim_start_matches('\'').replace('×', "x");
    let range = super::Span::parse(&typed).filter(|span| 0 < span.low && span.low < span.high);
    let from_range = range.map(|span| match span.high % span.low {
        0 if [2, 3, 4, 6, 8, 10, 12, 20, 100].contains(&(span.high / span.low)) => {
            Dice::new(span.low, span.high / span.low, 0)
        }
        _ => Dice::new(1, span.high - span.low + 1, span.low as i32 - 1),
    });
    from_range.or(typed.parse().ok()).ok_or("write it like 1, 2d4 or 2-8")
}

/// Each speed with its field: `60' (20'), fly 180' (60')`.
pub fn speeds(cell: &str) -> Read<Vec<(&'static str, i32)>> {
    let speed = |part: &str| {
        let field = ["fly", "swim"].into_iter().find(|way| part.contains(way)).unwrap_or("move");
        let figure = number(part.trim_start_matches(|letter: char| !letter.is_ascii_digit()));
        figure.map(|feet| (field, feet)).ok()
    };
    let speeds: Option<Vec<_>> = cell.to_lowercase().split([',', ';', '/']).map(speed).collect();
    let is_each_once = |speeds: &Vec<(&str, i32)>| {
        speeds.iter().all(|(way, _)| speeds.iter().filter(|other| other.0 == *way).count() == 1)
    };
    speeds.filter(is_each_once).ok_or("write it like 120, or 60, fly 180; other ways of moving go under `special`")
}

/// `Fighter: 2` is `F2`. What names no class is printed as it is.
pub fn save(cell: &str) -> String {
    const CLASSES: [&str; 7] = ["fighter", "cleric", "magicuser", "thief", "dwarf", "elf", "halfling"];
    let typed = super::columns::key(cell);
    let (class, level) = typed.split_at(typed.trim_end_matches(|letter: char| letter.is_ascii_digit()).len());
    match CLASSES.iter().find(|name| !class.is_empty() && name.starts_with(&class.replace("mu", "m"))) {
        _ if ["nm", "normalman", "normalhuman", "nh"].contains(&typed.as_str()) => "NM".to_owned(),
        Some(name) if !level.is_empty() => format!("{}{level}", name[..1].to_uppercase()),
        _ => cell.to_owned(),
    }
}

/// `2 claws/1 bite` with `1-3/1-3/1-6`, or `2 × claw (1d3)`, as our own `2 claws 1d3, bite 1d6`.
pub fn attacks(attacks: Option<&str>, damage: Option<&str>) -> String {
    let as_dice = |typed: &str| {
        dice(typed)
            .ok()
            .filter(|_| !typed.contains(['(', '[']))
            .map_or(typed.trim().to_owned(), |dice| dice.to_string())
    };
    let typed = attacks.unwrap_or("1").replace(" × ", " ").replace(" x ", " ");
    let mut named: Vec<(usize, String)> = Vec::new();
    for attack in typed.split(if damage.is_some() { &['/', ','][..] } else { &[','] }).map(str::trim) {
        let (count, name) = attack.split_once(' ').unwrap_or((attack, ""));
        named.push(match (count.parse().ok().filter(|count| (1..=20).contains(count)), name) {
            (Some(1), "") => (1, "attack".to_owned()),
            (Some(count), "") => (count, format!("{count} attacks")),
            (Some(1), name) => (1, name.to_owned()),
            (count, _) => (count.unwrap_or(1), attack.to_owned()),
        });
    }
    let Some(damage) = damage else {
        let bare = |(_, attack): &(usize, String)| match attack.strip_suffix(')').and_then(|rest| rest.split_once('('))
        {
            Some((name, inside)) if dice(inside).is_ok() => format!("{} {}", name.trim(), as_dice(inside)),
            _ => attack.clone(),
        };
        return named.iter().map(bare).collect::<Vec<_>>().join(", ");
    };
    let rolls: Vec<String> = damage.split(['/', ',']).map(as_dice).collect();
    let one_to_a_blow = rolls.len() == named.iter().map(|(count, _)| count).sum::<usize>();
    if rolls.len() != named.len() && !one_to_a_blow {
        return format!(
            "{} {}",
            named.into_iter().map(|(_, name)| name).collect::<Vec<_>>().join(" and "),
            rolls.join("/")
        );
    }
    let mut rolls = rolls.into_iter();
    let with_damage = |(count, name): (usize, String)| {
        let mut own: Vec<String> = rolls.by_ref().take(if one_to_a_blow { count } else { 1 }).collect();
        own.truncate(if own.iter().all(|roll| *roll == own[0]) { 1 } else { count });
        format!("{name} {}", own.join("/"))
    };
    named.into_iter().map(with_damage).collect::<Vec<_>>().join(", ")
}
