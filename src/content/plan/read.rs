//! Reads a plan's drawing. Each fault quotes its line and says how it should go.

use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};

use super::materials::{SiteGround, SiteWallKind};
use super::step::{Amount, PlanShape, PlanShapeKind, PlanStep, SpotRole, Verb};

/// No number in a plan need be larger, and the work of drawing grows with them.
const LARGEST: f64 = 300.0;
const DEEPEST_BLOCK: usize = 8;
const FACINGS: [&str; 8] = ["s", "sw", "w", "nw", "n", "ne", "e", "se"];

/// Each verb with its usage, in which every word in capitals must be given.
const VERBS: [(Verb, &str); 26] = [
    (Verb::Paint, "paint GROUND SHAPE"),
    (Verb::Dig, "dig GROUND SHAPE"),
    (Verb::Room, "room GROUND SHAPE"),
    (Verb::Mottle, "mottle GROUND N"),
    (Verb::Houses, "houses X,Y X,Y"),
    (Verb::Wall, "wall KIND"),
    (Verb::Door, "door X,Y"),
    (Verb::Gap, "gap X,Y"),
    (Verb::Window, "window X,Y"),
    (Verb::Steps, "steps X,Y X,Y"),
    (Verb::Link, "link X,Y X,Y"),
    (Verb::Stair, "stair NAME X,Y"),
    (Verb::Put, "put NAME X,Y"),
    (Verb::Against, "against NAME X,Y"),
    (Verb::Row, "row NAME N X,Y X,Y"),
    (Verb::Grid, "grid NAME N N X,Y X,Y"),
    (Verb::Ring, "ring NAME N X,Y N"),
    (Verb::Scatter, "scatter NAME N"),
    (Verb::Party, "party X,Y"),
    (Verb::Foes, "foes X,Y"),
    (Verb::Spot(SpotRole::Feature), "spot ROLE X,Y"),
    (Verb::Gambit, "gambit X,Y"),
    (Verb::Area, "area NAME X,Y"),
    (Verb::Caption, "caption X,Y TEXT"),
    (Verb::Use, "use NAME X,Y"),
    (Verb::Either, "either"),
];

pub fn steps(source: &str) -> Result<Vec<PlanStep>, String> {
    let mut lines = source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    match block(&mut lines, 0)? {
        (steps, None) => Ok(steps),
        (_, Some(stray)) => Err(format!("`{stray}` has no `either` before it")),
    }
}

/// The steps up to an `or` or an `end`, which it returns.
fn block<'s>(
    lines: &mut dyn Iterator<Item = &'s str>,
    depth: usize,
) -> Result<(Vec<PlanStep>, Option<&'s str>), String> {
    let mut steps = Vec::new();
    while let Some(line) = lines.next() {
        if let Some(stop @ ("or" | "end")) = line.split_whitespace().next() {
            return Ok((steps, Some(stop)));
        }
        let mut step = PlanStep { source: line.to_owned(), chance: 100, ..PlanStep::default() };
        read_line(&mut step, line).map_err(|why| step.fault(why))?;
        let mut is_open = step.verb == Verb::Either;
        while is_open {
            if depth == DEEPEST_BLOCK {
                return Err(step.fault("it lies within too many others"));
            }
            let (branch, stop) = block(lines, depth + 1)?;
            is_open = stop.ok_or_else(|| step.fault("it has no `end`"))? == "or";
            step.branches.push(branch);
        }
        steps.push(step);
    }
    Ok((steps, None))
}

fn named<T: DeserializeOwned>(word: &str) -> Result<T, String> {
    T::deserialize(StrDeserializer::<Error>::new(word)).map_err(|why| why.to_string().replace("variant", "word"))
}

fn amount(word: &str) -> Result<Amount, String> {
    let number = |part: &str| {
        let number = part.parse().ok().filter(|number: &f64| number.abs() <= LARGEST);
        number.ok_or_else(|| format!("`{word}` is not a number of up to {LARGEST}"))
    };
    let (least, most) = word.split_once('~').unwrap_or((word, word));
    Ok(Amount { least: number(least)?, most: number(most)?, is_whole: !word.contains('.') })
}

fn read_line(step: &mut PlanStep, line: &str) -> Result<(), String> {
    let mut bare = Vec::new();
    for (i, part) in line.split('"').enumerate() {
        if i % 2 == 1 {
            step.texts.push((part.to_owned(), part.to_owned().try_into()?));
            continue;
        }
        bare.extend(part.split('#').next().unwrap_or_default().split_whitespace());
        if part.contains('#') {
            break;
        }
    }
    let mut words = bare.into_iter().peekable();
    if let Some(chance) = words.next_if(|word| word.ends_with('%')) {
        step.chance = amount(chance.trim_end_matches('%'))?.least as u32;
    }
    let is_ground = words.peek().is_some_and(|word| named::<SiteGround>(word).is_ok());
    let first = if is_ground { "paint" } else { words.next().unwrap_or_default() };
    let found = VERBS.iter().find(|(_, usage)| usage.split(' ').next() == Some(first));
    let &(verb, usage) = found.ok_or_else(|| format!("`{first}` is neither a verb nor a ground"))?;
    let misuse = || format!("write `{}`", usage.trim_start_matches("paint "));
    step.verb = verb;
    step.wall = (verb == Verb::Room).then_some(SiteWallKind::Masonry);
    match usage.split(' ').nth(1) {
        Some("GROUND") => step.ground = Some(named(words.next().ok_or_else(misuse)?)?),
        Some("KIND") => step.wall = Some(named(words.next().ok_or_else(misuse)?)?),
        Some("ROLE") => step.verb = Verb::Spot(named(words.next().ok_or_else(misuse)?)?),
        Some("NAME") => step.names = words.next().ok_or_else(misuse)?.split('|').map(str::to_owned).collect(),
        _ => {}
    }
    let mut is_taken_away = false;
    for word in words {
        match named(word) {
            Ok(form) => step.outlines.push(PlanShape { form, is_taken_away, points: Vec::new(), numbers: Vec::new() }),
            Err(_) if word == "minus" => is_taken_away = true,
            Err(_) => read_word(step, word)?,
        }
    }
    let wanted = |part: &str| usage.split(' ').filter(|it| *it == part).count();
    let given = [("X,Y", step.points.len()), ("N", step.numbers.len()), ("SHAPE", step.outlines.len())];
    if given.into_iter().chain([("TEXT", step.texts.len())]).any(|(part, count)| count < wanted(part)) {
        return Err(misuse());
    }
    match step.verb {
        Verb::Spot(_) if step.names.is_empty() && step.texts.len() < 2 => Err("give a \"name\" and a \"rule\"".into()),
        Verb::Area if !matches!(step.texts.len(), 0 | 3) => Err("give a \"title\", a \"look\" and a \"detail\"".into()),
        Verb::Wall if step.outlines.is_empty() && step.points.len() < 2 => Err("give two points, or a shape".into()),
        _ => step.outlines.iter().try_for_each(check_outline),
    }
}

fn read_word(step: &mut PlanStep, word: &str) -> Result<(), String> {
    let grounds = |list: &str| list.split([',', '|']).map(named).collect::<Result<Vec<SiteGround>, _>>();
    match word.split_once('=') {
        Some(("on", list)) => step.on = grounds(list)?,
        Some(("near", list)) => step.near = grounds(list)?,
        Some(("for", list)) => step.sites = list.split([',', '|']).map(str::to_owned).collect(),
        Some(("edge", ground)) => step.edge = Some(named(ground)?),
        Some(("wall", "none")) => step.wall = None,
        Some(("wall", kind)) => step.wall = Some(named(kind)?),
        Some((measure, value)) => step.measures.push((named(measure)?, amount(value)?)),
        None if word.starts_with(|letter: char| !letter.is_alphabetic()) => {
            let (points, numbers) = match step.outlines.last_mut() {
                Some(outline) => (&mut outline.points, &mut outline.numbers),
                None => (&mut step.points, &mut step.numbers),
            };
            match word.split_once(',') {
                Some((x, y)) => points.push([amount(x)?, amount(y)?]),
                None => numbers.push(amount(word)?),
            }
        }
        None => match (FACINGS.iter().position(|it| *it == word), named(word), step.verb) {
            (Some(eighths), ..) => step.facing = Some(eighths as f64 / 8.0),
            (_, Ok(flag), _) => step.flags.push(flag),
            (_, _, Verb::Steps) => step.ground = Some(named(word)?),
            (_, _, Verb::Spot(_) | Verb::Gambit) => step.names.extend(word.split('|').map(str::to_owned)),
            (_, Err(why), _) => return Err(why),
        },
    }
    Ok(())
}

fn check_outline(outline: &PlanShape) -> Result<(), String> {
    let (points, numbers) = (outline.points.len(), outline.numbers.len());
    let (is_whole, usage) = match outline.form {
        PlanShapeKind::All => (points + numbers == 0, "`all` alone"),
        PlanShapeKind::Rect => (points == 2 && numbers == 0, "`rect X,Y X,Y`, with two opposite corners"),
        PlanShapeKind::Circle => (points == 1 && numbers == 1, "`circle X,Y RADIUS`"),
        PlanShapeKind::Poly | PlanShapeKind::Curve => {
            (points >= 3 && numbers == 0, "three points or more after `poly` or `curve`")
        }
        PlanShapeKind::Blob => {
            (points >= 3 && numbers == 0 || points == 1 && numbers > 0, "`blob X,Y RADIUS`, or three points")
        }
        PlanShapeKind::Strip | PlanShapeKind::Path => {
            (points >= 2 && numbers > 0, "a width and two points after `path` or `strip`")
        }
    };
    if is_whole { Ok(()) } else { Err(format!("write {usage}")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_line_is_quoted_with_what_to_write() {
        for (source, hint) in [
            ("gras all", "neither a verb nor a ground"),
            ("grass rect 1,1", "two opposite corners"),
            ("put cask", "write `put NAME X,Y`"),
            ("put cask 1,1 hiden", "`hidden`"),
            ("scatter bush 1e9", "not a number of up to"),
            ("spot cover 1,1 \"bar\"", "a \"rule\""),
            ("area well 1,1 \"Well\"", "a \"look\""),
            ("either", "no `end`"),
        ] {
            let fault = steps(source).unwrap_err();
            assert!(fault.contains(source) && fault.contains(hint), "{fault}");
        }
    }
}
