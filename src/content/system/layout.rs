//! A whole block, in the words and the order that its readers know.

use super::Figures;
use super::stats::{ABILITIES, Damage, Entry, Score, Speed, Stats, modifier};
use crate::content::english::{capitalised, in_figures};
use crate::dice::Dice;

/// Words after their label.
pub type Labelled = (String, String);

pub struct BlockLayout {
    /// Its size, type and alignment.
    pub kind: String,
    /// Each line holds one or more figures.
    pub lines: Vec<Vec<Labelled>>,
    /// A heading with any words under it, and its entries.
    pub sections: Vec<(Labelled, Vec<Labelled>)>,
}

impl Figures {
    /// `name` is what the book calls it, and `special` what it can do that its figures do not hold.
    pub fn layout(&self, name: &str, special: &str) -> Option<BlockLayout> {
        let stats = self.stats()?;
        let is_renamed = !stats.name.is_empty() && !stats.name.eq_ignore_ascii_case(name);
        let alignment = if stats.alignment.is_empty() { String::new() } else { format!(", {}", stats.alignment) };
        let known_as = if is_renamed { format!(" (as {})", stats.name) } else { String::new() };
        let uses = format!("{} a round, each after another creature's turn.", stats.legendary_uses());
        let lists = [
            ("Traits", "", &stats.traits),
            ("Actions", "", &stats.actions),
            ("Bonus Actions", "", &stats.bonus_actions),
            ("Reactions", "", &stats.reactions),
            ("Legendary Actions", &uses, &stats.legendary),
            ("Lair Actions", "One on initiative 20, and not the same twice running.", &stats.lair),
        ];
        let mut sections = Vec::from_iter(lists.map(|(heading, about, entries)| {
            ((heading.to_owned(), about.to_owned()), Vec::from_iter(entries.iter().map(entry)))
        }));
        sections[0].1.extend((!special.is_empty()).then(|| ("Special.".to_owned(), special.to_owned())));
        sections.retain(|(_, entries)| !entries.is_empty());
        Some(BlockLayout {
            kind: format!("{} {}{alignment}{known_as}", stats.size, stats.kind),
            lines: lines(stats),
            sections,
        })
    }
}

fn titled(words: &str) -> String {
    Vec::from_iter(words.split(' ').map(capitalised)).join(" ").replace(" Of ", " of ")
}

fn lines(stats: &Stats) -> Vec<Vec<Labelled>> {
    let list = |words: &[String]| Vec::from_iter(words.iter().map(|word| capitalised(word))).join(", ");
    let score = |it: Score| (it.short(), format!("{} ({:+})", stats.score(it), modifier(stats.score(it))));
    let saves = stats.saves.iter().map(|(score, bonus)| format!("{} {bonus:+}", score.short()));
    let skills = stats.skills.iter().map(|(skill, bonus)| format!("{} {bonus:+}", titled(skill)));
    let perception = stats.skills.get("perception").copied().unwrap_or_else(|| modifier(stats.score(Score::Wis)));
    let senses = format!("{}; Passive Perception {}", stats.senses, 10 + perception);
    let rank = format!("{} (XP {}; PB {:+})", stats.cr, in_figures(stats.xp.unwrap_or(0)), stats.proficiency);
    let lines = [
        vec![
            ("AC", stats.ac.to_string()),
            ("Initiative", format!("{:+} ({})", stats.initiative(), 10 + stats.initiative())),
            ("HP", stats.hp.map(average).unwrap_or_default()),
        ],
        vec![("Speed", speeds(&stats.speed))],
        ABILITIES[..3].iter().copied().map(score).collect(),
        ABILITIES[3..].iter().copied().map(score).collect(),
        vec![("Saves", Vec::from_iter(saves).join(", ")), ("Skills", Vec::from_iter(skills).join(", "))],
        vec![
            ("Vulnerabilities", list(&stats.vulnerable)),
            ("Resistances", list(&stats.resists)),
            ("Immunities", list(&stats.immune)),
            ("Gear", stats.gear.clone()),
        ],
        vec![("Senses", senses.trim_start_matches("; ").to_owned())],
        vec![("Languages", stats.languages.clone()), ("CR", rank)],
    ];
    let given = |line: Vec<(&str, String)>| {
        Vec::from_iter(line.into_iter().filter(|it| !it.1.is_empty()).map(|(label, words)| (label.to_owned(), words)))
    };
    lines.into_iter().map(given).filter(|line| !line.is_empty()).collect()
}

pub(super) fn speeds(speed: &Speed) -> String {
    let others = [("Burrow", speed.burrow), ("Climb", speed.climb), ("Fly", speed.fly), ("Swim", speed.swim)];
    let others = others
        .into_iter()
        .filter(|(_, feet)| *feet > 0)
        .map(|(way, feet)| format!(", {way} {feet} ft.{}", if way == "Fly" && speed.hover { " (hover)" } else { "" }));
    format!("{} ft.{}", speed.walk, String::from_iter(others))
}

/// Such as `5 (1d6 + 2)`.
fn average(dice: Dice) -> String {
    let spaced = dice.to_string().replace('+', " + ").replace('-', " - ");
    if dice.count == 0 { spaced } else { format!("{} ({spaced})", dice.mean().max(1.0) as u32) }
}

fn damage(parts: &[Damage]) -> String {
    let part = |it: &Damage| format!("{} {} damage", average(it.dice), capitalised(&it.kind)).replace("  ", " ");
    Vec::from_iter(parts.iter().map(part)).join(" plus ")
}

pub(super) fn limits(entry: &Entry) -> Vec<String> {
    let recharge = match entry.recharge {
        0 => None,
        6.. => Some("Recharge 6".to_owned()),
        least => Some(format!("Recharge {least}–6")),
    };
    let per_day = (entry.per_day > 0).then(|| format!("{}/Day", entry.per_day));
    recharge.into_iter().chain(per_day).chain((!entry.limit.is_empty()).then(|| entry.limit.clone())).collect()
}

impl Entry {
    /// As a whole block has it.
    pub fn worded(&self) -> Labelled {
        entry(self)
    }
}

fn entry(entry: &Entry) -> Labelled {
    let outcome = |parts: &[Damage]| if parts.is_empty() { String::new() } else { format!(" {}.", damage(parts)) };
    let attack = entry.hit.map(|hit| {
        let (reach, range) = (entry.reach.max(5), &entry.range);
        let (sort, distance) = match (entry.reach, range.is_empty()) {
            (_, true) => ("Melee", format!("reach {reach} ft.")),
            (0, false) => ("Ranged", format!("range {range} ft.")),
            _ => ("Melee or Ranged", format!("reach {reach} ft. or range {range} ft.")),
        };
        let has_outcome = !entry.damage.is_empty() || !entry.text.is_empty() || entry.save.is_some();
        let on_a_hit = if has_outcome { outcome(&entry.damage) } else { " as its Special.".to_owned() };
        format!("{sort} Attack Roll: {hit:+}, {distance} Hit:{on_a_hit}")
    });
    let save = entry.save.map(|score| {
        let area = if entry.area.is_empty() { String::new() } else { format!(", {}", entry.area) };
        format!(
            "{} Saving Throw: DC {}{}. Failure:{}",
            score.name(),
            entry.dc,
            area.trim_end_matches('.'),
            outcome(&entry.fail)
        )
    });
    let casting = (entry.dc > 0 && entry.save.is_none() && !entry.spells.is_empty()).then(|| {
        let hit = entry.spell_hit.map(|hit| format!(", {hit:+} to hit")).unwrap_or_default();
        format!("Spell save DC {}{hit}.", entry.dc)
    });
    let spells = entry.spells.iter().rev().map(|(often, names)| format!("{often}: {}.", names.join(", ")));
    let sentences = (attack.into_iter().chain(save).chain(casting).chain(spells))
        .chain((!entry.text.is_empty()).then(|| entry.text.clone()))
        .chain(entry.half.then(|| "Success: Half damage.".to_owned()));
    let limits = Some(limits(entry).join("; ")).filter(|it| !it.is_empty()).map(|it| format!(" ({it})"));
    (format!("{}{}.", entry.name, limits.unwrap_or_default()), Vec::from_iter(sentences).join(" "))
}
