//! `2 claws/1 bite` with `1-3/1-3/1-6`, or `2 × claw (1d3)`, as our own `2 claws 1d3, bite 1d6`.

use std::sync::LazyLock;

use regex::Regex;

use super::super::naming::key;
use super::super::pattern;
use super::figures::{Read, dice_in};
use super::names::plural;
use super::stat::{Stat, plain};

const AND: &str = ", ";
const OR: &str = " or ";
/// How a remark begins that follows a comma.
const REMARKS: [&str; 4] = ["see ", "each", "but ", "+"];

static ATTACK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:(?<count>[0-9]{1,2})(?<most>(?: to |-)[0-9]+)?(?: ?x | |$))?(?<name>[^0-9(+]*?)(?<rest>(?:(?-u:\b)d[0-9]|[0-9(+]).*|)$",
    )
});

/// Each part of a list, with the words that join it to the one before. Brackets keep theirs together.
fn parts(cell: &str, marks: &str) -> Vec<(&'static str, String)> {
    let text = plain(cell).replace("/round", " a round").replace("/turn", " a turn").replace(['[', ']'], "");
    let (mut parts, mut depth, mut rest) = (vec![(AND, String::new())], 0, text.as_str());
    while let Some(letter) = rest.chars().next() {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        let is_counted =
            |next: &&str| next.starts_with(|it: char| it.is_ascii_digit()) && next.contains([' ', 'd', '-']);
        let joined = [(OR, OR), (" and ", AND)]
            .into_iter()
            .find_map(|(typed, joint)| Some((joint, rest.strip_prefix(typed).filter(is_counted)?)));
        rest = &rest[letter.len_utf8()..];
        match joined.or(marks.contains(letter).then_some((AND, rest))).filter(|_| depth <= 0) {
            Some((joint, next)) => {
                parts.push((joint, String::new()));
                rest = next;
            }
            None => parts.last_mut().into_iter().for_each(|(_, part)| part.push(letter)),
        }
    }
    parts.into_iter().map(|(joint, part)| (joint, part.trim().to_owned())).filter(|part| !part.1.is_empty()).collect()
}

pub fn check_damage(stat: &Stat) -> Read<()> {
    let rolls = parts(&stat.text, ",;/");
    let is_sound = |(_, roll): &(&str, String)| {
        let roll = Stat::of(roll);
        roll.figures.first().map_or(roll.is_remark(), |figure| dice_in(&figure.text).is_some())
    };
    (stat.is_remark() || rolls.first().is_some_and(is_sound))
        .then_some(())
        .ok_or("write it like 1d6, 2-8, 1d4 + poison or by weapon")
}

fn is_word_of(word: &str, name: &str) -> bool {
    let word = key(word);
    !word.is_empty() && name.split(' ').map(key).any(|own| own == word || own == plural(&word) || plural(&own) == word)
}

/// A roll as dice and what follows them, without the attack's name. Also whether any words before it are dropped.
fn harm(roll: &str, name: &str) -> (String, bool) {
    let stat = Stat::of(roll);
    let rolled = stat.figures.iter().find(|figure| figure.text.contains(['d', '-']));
    let figure = rolled.or(stat.figures.first().filter(|figure| figure.span.start == 0));
    let (before, dice, after) = match figure.and_then(|figure| Some((figure, dice_in(&figure.text)?))) {
        Some((figure, dice)) => (&stat.text[..figure.span.start], dice.to_string(), &stat.text[figure.span.end..]),
        None => ("", String::new(), stat.text.as_str()),
    };
    let is_idle = |word: &&str| word.is_empty() || ["per", "each"].contains(word) || is_word_of(word, name);
    let gap = if after.starts_with(' ') { " " } else { "" };
    let after = Vec::from_iter(after.split(' ').skip_while(is_idle)).join(" ").replace(',', ";");
    (format!("{dice}{gap}{after}").trim().to_owned(), !before.split(' ').all(|word| is_idle(&word)))
}

struct Attack {
    joint: &'static str,
    count: usize,
    name: String,
    /// What follows its name: its damage, unless a column gives that.
    rest: String,
}

/// Also whether the cells say more than that.
pub fn attacks(attacks: Option<&str>, damage: Option<&str>) -> (String, bool) {
    let rolls = damage.map_or(Vec::new(), |cell| parts(cell, ",;/"));
    let blows = rolls.iter().filter(|(joint, _)| *joint == AND).count().to_string();
    let typed = attacks.unwrap_or(&blows);
    // Labyrinth Lord's `3 (2 claws, 1 bite)`.
    let listed = typed.strip_suffix(')').and_then(|rest| rest.split_once(" (")).filter(|_| damage.is_some());
    let typed = listed.filter(|(count, list)| count.parse::<u8>().is_ok() && (list.contains(',') || *count == "1"));
    let typed = typed.map_or(attacks.unwrap_or(&blows), |(_, list)| list);
    let (mut named, mut says_more) = (Vec::new(), false);
    for (joint, part) in parts(typed, if damage.is_some() { ",;/" } else { ",;" }) {
        let Some(found) = ATTACK.captures(&part).filter(|_| !REMARKS.iter().any(|it| part.starts_with(it))) else {
            says_more = true;
            continue;
        };
        let count = found.name("count").and_then(|count| count.as_str().parse().ok()).unwrap_or(1usize).max(1);
        let name = Some(found["name"].trim()).filter(|name| !name.is_empty()).unwrap_or("attack").to_owned();
        let rest = match found["rest"].strip_prefix('(') {
            Some(inside) => inside.replacen(')', "", 1),
            None => found["rest"].to_owned(),
        };
        says_more |= found.name("most").is_some() || damage.is_some() && !rest.is_empty();
        named.push(Attack { joint, count, name, rest });
    }
    let one_to_a_blow = rolls.len() == named.iter().map(|attack| attack.count).sum::<usize>();
    let (mut text, mut next, mut is_used) = (String::new(), 0, vec![false; rolls.len()]);
    for (nth, attack) in named.iter().enumerate() {
        let in_order = match () {
            () if one_to_a_blow => next..next + attack.count,
            () if rolls.len() == named.len() => nth..nth + 1,
            () => 0..usize::from(nth == 0 || rolls.len() == 1).min(rolls.len()),
        };
        next += attack.count;
        let names_it =
            |at: &usize| rolls[*at].1.split(' ').any(|word| word.len() > 2 && is_word_of(word, &attack.name));
        let by_name = (0..rolls.len()).find(names_it).filter(|_| !in_order.clone().any(|at| names_it(&at)));
        let own = by_name.map_or(in_order.clone(), |at| at..at + 1);
        is_used[own.clone()].fill(true);
        let mut harms = Vec::from_iter(rolls[own].iter().map(|(_, roll)| harm(roll, &attack.name)));
        harms.extend(damage.is_none().then(|| harm(&attack.rest, &attack.name)));
        says_more |= harms.iter().any(|(_, drops_words)| *drops_words);
        let mut harms = Vec::from_iter(harms.into_iter().map(|(harm, _)| harm));
        if harms.iter().all(|harm| *harm == harms[0]) {
            harms.truncate(1);
        }
        let name =
            if attack.count > 1 { format!("{} {}", attack.count, plural(&attack.name)) } else { attack.name.clone() };
        text += if nth == 0 { "" } else { attack.joint };
        text += format!("{name} {}", harms.join("/")).trim_end();
    }
    (if text.is_empty() { "none".to_owned() } else { text }, says_more || is_used.contains(&false))
}
