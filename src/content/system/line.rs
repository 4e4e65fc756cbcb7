//! A creature's stat line: the figures that a system's `stat_line` can name.

use super::figures::ASCENDING_BASE;
use super::stats::{ABILITIES, Damage, Entry, Score, Stats};
use super::{BxFigures, DtgFigures, Figures, Version, layout};
use crate::content::Ruleset;
use crate::content::english::in_figures;

type Fields = Vec<(&'static str, String)>;

impl Version {
    /// Before and after the hit points.
    pub fn line(&self, rules: &Ruleset) -> [String; 2] {
        let fields = match &self.figures {
            Figures::Bx(bx) => bx_fields(bx, self.saving_throws(rules)),
            Figures::Dtg(dtg) => dtg_fields(dtg),
            Figures::Stats(stats) => stats_fields(stats),
        };
        let line = filled_in(&rules.stat_line, &fields);
        let (before, after) = line.split_once("{hp}").unwrap_or((&line, ""));
        [before.to_owned(), after.to_owned()]
    }
}

/// Other names stay in their braces. An empty field takes the comma or semicolon before it away.
fn filled_in(pattern: &str, fields: &[(&str, String)]) -> String {
    let (mut line, mut parts) = (String::with_capacity(2 * pattern.len()), pattern.split('{'));
    line.extend(parts.next());
    for part in parts {
        let (name, rest) = part.split_once('}').unwrap_or_default();
        let field = fields.iter().find(|(known, _)| *known == name);
        if field.is_some_and(|(_, value)| value.is_empty()) {
            line.truncate(line.trim_end_matches([',', ';', ' ']).len());
        }
        line.extend(field.map_or(["{", part], |(_, value)| [value, rest]));
    }
    line
}

fn bx_fields(bx: &BxFigures, saves: Option<[u32; 5]>) -> Fields {
    let speed = |(name, feet): (&str, u32)| format!("{name}{feet}' ({}')", feet / 3);
    let other_speeds = bx.fly.map(|feet| ("fly ", feet)).into_iter().chain(bx.swim.map(|feet| ("swim ", feet)));
    let walks = bx.speed > 0 || (bx.fly.is_none() && bx.swim.is_none());
    let speeds: Vec<String> = walks.then_some(("", bx.speed)).into_iter().chain(other_speeds).map(speed).collect();
    vec![
        ("ac", bx.ac.to_string()),
        ("aac", (ASCENDING_BASE - bx.ac).to_string()),
        ("hd", bx.hd.to_string()),
        ("thac0", bx.hd.thac0().to_string()),
        ("bonus", format!("{:+}", ASCENDING_BASE - bx.hd.thac0())),
        ("attacks", bx.attacks.clone()),
        ("move", speeds.join(" or ")),
        ("saves", saves.map_or_else(|| bx.save.clone(), |saves| saves.map(|save| save.to_string()).join("/"))),
        ("morale", bx.morale.to_string()),
        ("xp", in_figures(bx.xp)),
    ]
}

fn dtg_fields(dtg: &DtgFigures) -> Fields {
    vec![
        ("hd", dtg.hd.to_string()),
        ("ab", dtg.ab.to_string()),
        ("db", dtg.db.to_string()),
        ("attacks", dtg.attacks.clone()),
        ("move", format!("{}{}", dtg.speed, if dtg.flies { " (flies)" } else { "" })),
        ("saves", format!("+{}", dtg.save_bonus())),
    ]
}

fn stats_fields(stats: &Stats) -> Fields {
    let routine = stats.routine();
    let saves = stats.actions.iter().filter(|it| it.hit.is_none() && it.save.is_some()).map(|it| brief(1, it));
    let attacks = routine.iter().map(|&(count, attack)| brief(count, attack)).chain(saves);
    let others = stats.traits.iter().chain(&stats.bonus_actions).chain(&stats.reactions).map(|it| it.name.as_str());
    let lists = [(&stats.legendary, "legendary actions"), (&stats.lair, "lair actions")];
    let others = others.chain(lists.into_iter().filter(|(list, _)| !list.is_empty()).map(|(_, name)| name));
    let scores = ABILITIES.map(|score| format!("{} {}", score.short(), stats.score(score)));
    vec![
        ("ac", stats.ac.to_string()),
        ("move", layout::speeds(&stats.speed).to_lowercase().replace("ft.", "ft")),
        ("attacks", Vec::from_iter(attacks).join(", ")),
        ("traits", Vec::from_iter(others).join(", ").to_lowercase()),
        ("abilities", scores.join(", ")),
        ("saves", format!("{:+}", ABILITIES.map(|score| stats.save(score)).iter().sum::<i32>() / 6)),
        ("initiative", format!("{:+}", stats.initiative())),
        ("dc", stats.dc.to_string()),
        ("cr", stats.cr.clone()),
        ("xp", in_figures(stats.xp.unwrap_or(0))),
    ]
}

/// Such as `2 × claw +4 (1d4+2, DC 10 Con or paralyzed)`.
fn brief(count: u32, entry: &Entry) -> String {
    let dice = |damage: &[Damage]| Vec::from_iter(damage.iter().map(|it| it.dice.to_string())).join(" + ");
    let failure = [dice(&entry.fail), entry.condition.clone()];
    let failure = Vec::from_iter(failure.into_iter().filter(|it| !it.is_empty())).join(" and ");
    let save = entry.save.map(Score::short).map(|score| {
        let joint = if failure.is_empty() { "" } else { " or " };
        format!("DC {} {score}{joint}{failure}", entry.dc)
    });
    let limit = layout::limits(entry).into_iter().take(usize::from(entry.recharge + entry.per_day > 0));
    let notes = limit.map(|it| it.to_lowercase()).chain([dice(&entry.damage), save.unwrap_or(failure)]);
    let notes = Vec::from_iter(notes.filter(|it| !it.is_empty())).join(", ");
    let times = if count > 1 { format!("{count} × ") } else { String::new() };
    let hit = entry.hit.map(|hit| format!(" {hit:+}")).unwrap_or_default();
    format!("{times}{}{hit} ({notes})", entry.name.to_lowercase()).replace(" ()", "")
}
