//! What an encounter's notes say: why the foes are here, how they fight, and the rules of the ground.

use std::collections::BTreeSet;

use crate::content::english::capitalised;
use crate::content::plan::SpotRole;
use crate::content::{Content, Line, PlanRow};
use crate::generate::prose::{Writer, WritingScope};
use crate::generate::site::RoleSpot;
use crate::model::Text;
use crate::model::encounter::LetteredSpot;
use crate::model::site::{Rise, Site, SiteGround, SiteWallKind};

const ENOUGH_TO_DIVIDE: u32 = 4;
const DIVIDED_PERCENT: u32 = 25;
/// How often a plan's own ploy or ambush is preferred to one of its setting's.
const OWN_PERCENT: u32 = 75;
/// How often a reason that was written for such foes is preferred to one that suits any.
const APT_PERCENT: u32 = 85;

/// The reason alone says what the foes are doing. Tactics are for when blows are struck, and an ambush needs warning.
pub struct FightStory {
    pub title: Text,
    pub conditions: Text,
    pub reason: Text,
    pub tactics: Text,
    pub ambush: Text,
}

pub fn story<'c>(
    plan: &'c PlanRow,
    setting: &str,
    count: u32,
    writer: &mut Writer<'c>,
    scope: &mut WritingScope<'c>,
) -> FightStory {
    let content = writer.content;
    let is_divided = count >= ENOUGH_TO_DIVIDE && writer.rng.percent(DIVIDED_PERCENT);
    let [has_own_ploy, has_own_ambush, is_apt] =
        [OWN_PERCENT, OWN_PERCENT, APT_PERCENT].map(|it| writer.rng.percent(it));
    let usual = |table: &str| Vec::from_iter(content.table(&format!("{setting}.{table}")));
    // What a pack has added to the setting's table takes its turn with the plan's own lines.
    let own = |table: &str, lines: &'c [Line]| {
        let built_in = if content.is_straight { Content::straight() } else { Content::builtin() };
        let built_in = built_in.map_or(&[][..], |it| it.table(&format!("{setting}.{table}")));
        let is_added = |line: &&Line| !lines.is_empty() && built_in.iter().all(|it| it.text.card != line.text.card);
        Vec::from_iter(lines.iter().chain(usual(table).into_iter().filter(is_added)))
    };
    let only_if = |is_wanted: bool, lines: Vec<&'c Line>| if is_wanted { lines } else { Vec::new() };
    let mut first_of = |choices: &[Vec<&'c Line>]| {
        choices.iter().find_map(|lines| say_one(lines.iter().copied(), writer, scope)).unwrap_or_default()
    };
    let (reasons, ploys) = (own("reason", &plan.reason), own("ploy", &plan.ploy));
    let mut apt = only_if(is_apt && reasons.len() == plan.reason.len(), reasons.clone());
    apt.retain(|line| !line.needs.is_empty());
    FightStory {
        title: first_of(&[own("title", &plan.title), usual("title")]),
        conditions: first_of(&[own("conditions", &plan.conditions), usual("conditions")]),
        reason: first_of(&[apt, reasons, usual("reason")]),
        tactics: first_of(&[
            only_if(has_own_ploy, ploys.clone()),
            only_if(is_divided, usual("ploy.many")),
            usual("ploy"),
            ploys,
            content.table("battle.ploy").iter().collect(),
        ]),
        ambush: first_of(&[only_if(has_own_ambush, own("ambush", &plan.ambush)), usual("ambush")]),
    }
}

/// One of the lines that suit the foes, and that name only spots which this map has.
fn say_one<'c>(
    lines: impl Iterator<Item = &'c Line>,
    writer: &mut Writer<'c>,
    scope: &mut WritingScope<'c>,
) -> Option<Text> {
    let fits = |line: &&Line| {
        let is_missing = |role: &SpotRole| line.text.names(role.words().0) && !scope.has(role.words().0);
        line.needs.hold(scope.context)
            && scope.context.facts.all(line.text.links)
            && !SpotRole::ALL.iter().any(is_missing)
    };
    let text = writer.deck.draw_line(&mut writer.rng, lines.filter(fits))?;
    Some(writer.expand(text, scope).capitalised())
}

/// Letters the map's spots, and lets later text name the first of each role.
pub fn notes<'c>(spots: &[RoleSpot<'c>], writer: &mut Writer<'c>, scope: &mut WritingScope<'c>) -> Vec<LetteredSpot> {
    let names = Vec::from_iter(spots.iter().map(|spot| writer.expand(spot.name, scope).words()));
    let lettered = Vec::from_iter(('A'..).zip(spots.iter().zip(&names)));
    for (letter, (spot, name)) in lettered.iter().rev() {
        scope.set(spot.role.words().0, format!("the {name} ({letter})"));
    }
    let note = |(letter, (spot, name)): (char, (&RoleSpot<'c>, &String))| {
        let role = if spot.is_hidden { "hidden hazard" } else { spot.role.words().1 };
        LetteredSpot { letter, role, name: capitalised(name), at: spot.at, rule: writer.expand(spot.rule, scope) }
    };
    lettered.into_iter().map(note).collect()
}

/// A line for each sort of ground or barrier that the map shows.
pub fn ground_rules(site: &Site, writer: &mut Writer) -> Vec<Text> {
    let grounds: BTreeSet<SiteGround> = site.patches.iter().map(|patch| patch.ground).collect();
    let has_wall = |kind| site.walls.iter().any(|wall| wall.kind == kind);
    let others = [
        (
            "cliff",
            site.patches
                .iter()
                .any(|it| matches!(it.rise, Some(Rise::Sheer(_))) && it.feet.is_some_and(|feet| feet.abs() > 3)),
        ),
        ("trees", site.things.iter().any(|thing| thing.sort.is_tree())),
        ("low-wall", has_wall(SiteWallKind::Low) || has_wall(SiteWallKind::Parapet)),
        ("bars", has_wall(SiteWallKind::Bars)),
        ("rail", has_wall(SiteWallKind::Rail)),
        ("palisade", has_wall(SiteWallKind::Palisade)),
        ("door", !site.doors.is_empty()),
        ("window", !site.windows.is_empty()),
        ("dark", site.is_dark),
    ];
    let others = others.into_iter().filter(|(_, is_there)| *is_there).map(|(name, _)| name.to_owned());
    let names = grounds.into_iter().map(|ground| format!("{ground:?}").to_lowercase()).chain(others);
    let rules = names.map(|name| writer.line(&format!("ground.{name}"), &mut WritingScope::default()));
    rules.filter(|rule| !rule.is_empty()).collect()
}
