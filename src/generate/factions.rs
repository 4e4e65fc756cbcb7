//! Founds the factions, and settles which levels and stairs each holds and how it stands with the rest.

use super::bestiary::Species;
use super::prose::{Scope, Writer};
use super::stock::choose_folk;
use super::story::Scheme;
use crate::content::{Context, Facts};
use crate::model::{Brief, FACTION_LEVEL, Faction, FactionId, SURFACE, Settings, Stair, StairKind, Text};

const ROOMS_PER_FACTION: u32 = 12;
const SPANNING_PERCENT: u32 = 35;

/// The most monster rooms that factions may hold on a level. A third of its rooms have monsters.
fn most_posts(rooms: u32) -> u32 {
    rooms / 3 * 2 / 3
}

pub fn found<'c>(brief: &mut Brief, settings: &Settings, scheme: &mut Scheme<'c>, writer: &mut Writer<'c>) {
    let mut factions: Vec<(Faction, Facts)> = Vec::new();
    for (number, level) in (1..).zip(&brief.levels).filter(|(_, level)| level.rooms >= FACTION_LEVEL) {
        let guests = factions.iter().filter(|(faction, _)| faction.levels.contains(&number)).count() as u32;
        let count = ((level.rooms + ROOMS_PER_FACTION / 2) / ROOMS_PER_FACTION).min(most_posts(level.rooms) - guests);
        let has_room_below = brief.levels.get(number as usize).is_some_and(|below| most_posts(below.rooms) >= 3);
        let spans = has_room_below
            && guests == 0
            && (writer.rng.percent(SPANNING_PERCENT)
                || (number > 1 && factions.iter().all(|(faction, _)| faction.levels.len() == 1)));
        let down = brief
            .stairs
            .iter()
            .find(|stair| spans && stair.from == number && stair.to == number + 1 && !stair.one_way());
        let out = brief.entrances().find(|stair| stair.to == number && stair.kind == StairKind::Tunnel);
        // The first holds no stair, so that it can have the level's great room.
        let mut stairs =
            [None].into_iter().filter(|_| count > 1).chain([out, down].into_iter().filter(Option::is_some));
        for _ in 0..count {
            factions.extend(new_faction(&factions, number, stairs.next().flatten(), brief, settings, writer));
        }
    }
    let (mut factions, facts): (Vec<Faction>, Vec<Facts>) = factions.into_iter().unzip();
    take_sides(&mut factions, &facts, scheme, writer);
    set_stances(&mut factions, writer);
    brief.factions = factions;
}

fn speaking_of<'c>(faction: &Faction, facts: Facts) -> Scope<'c> {
    let mut scope = Scope::new(Context { facts, theme: "" });
    scope.speak_of(faction.name.clone(), 2, Default::default(), facts);
    scope.set("leader", faction.leader.clone());
    scope.set("band", faction.name.clone());
    scope
}

fn new_faction(
    earlier: &[(Faction, Facts)],
    level: u32,
    stair: Option<&Stair>,
    brief: &Brief,
    settings: &Settings,
    writer: &mut Writer,
) -> Option<(Faction, Facts)> {
    let levels: Vec<u32> = [level].into_iter().chain(stair.map(|stair| stair.to).filter(|&to| to != level)).collect();
    let themes: Vec<_> =
        levels.iter().filter_map(|&level| writer.content.theme(&brief.levels[level as usize - 1].theme)).collect();
    writer.danger = settings.danger(level);
    // Few folk are fit for the deepest levels, and players could not tell three bands of one kind apart.
    let neighbours = earlier.iter().filter(|(other, _)| other.levels.iter().any(|level| levels.contains(level)));
    let taken = Vec::from_iter(neighbours.map(|(other, _)| &other.creature));
    let mut choose = |taken| choose_folk(&themes, settings.party_size, taken, writer);
    let folk: Species = choose(&taken).or_else(|| choose(&[]))?;
    let scope = &mut Scope::new(Context { facts: folk.facts() | themes[0].air(), theme: &themes[0].id });
    scope.speak_of(folk.the(2), 2, folk.pronoun(), folk.facts());
    let unused =
        (0..20).find_map(|_| Some(writer.line("band", scope).words()).filter(|name| writer.deck.claim_name(name)));
    let name = unused.unwrap_or_else(|| format!("the band of {}", writer.name(folk.culture(), false)));
    let mut faction = Faction {
        id: FactionId(earlier.len() as u32 + 1),
        name,
        creature: folk.id(),
        leader: format!("{} {}", writer.line("rank", scope).words(), writer.name(folk.culture(), false)),
        levels,
        stair: stair.map(|stair| stair.id),
        ..Faction::default()
    };
    let scope = &mut speaking_of(&faction, folk.facts());
    [faction.want, faction.fear, faction.offer] =
        ["faction.want", "faction.fear", "faction.offer"].map(|table| writer.line(table, scope));
    let reach = stair.map(|stair| if stair.from == SURFACE { "faction.surface" } else { "faction.span" });
    faction.reach = reach.map(|table| writer.line(table, scope).capitalised()).unwrap_or_default();
    Some((faction, folk.facts()))
}

/// The lieutenants are spread evenly on the way down, and the last is on the villain's own level if any is.
fn take_sides<'c>(factions: &mut [Faction], facts: &[Facts], scheme: &mut Scheme<'c>, writer: &mut Writer<'c>) {
    let deepest = factions.last().map_or(0, |faction| faction.levels[0]);
    let last = factions.iter().position(|faction| faction.levels[0] == deepest).unwrap_or(0);
    let count = scheme.row.lieutenants.len().min(factions.len().div_ceil(3)).min(last + 1);
    let mut parts = scheme.row.lieutenants.iter();
    for (i, (faction, &facts)) in factions.iter_mut().zip(facts).enumerate() {
        let part = (1..=count).any(|nth| i + 1 == (last + 1) * nth / count).then(|| parts.next()).flatten();
        faction.serves_villain = part.is_some();
        scheme.scope.set("leader", faction.leader.clone());
        faction.villain = match part {
            Some(part) => writer.say(part, &mut scheme.scope),
            None => writer.line("faction.villain", &mut speaking_of(faction, facts)),
        }
        .capitalised();
    }
}

/// Each has a stance towards the others on its level, or the nearest if they are many or none.
fn set_stances(factions: &mut [Faction], writer: &mut Writer) {
    const NEAREST: usize = 3;
    for (i, j) in (0..factions.len()).flat_map(|i| (i + 1..i + 1 + NEAREST).map(move |j| (i, j))) {
        let Some(other) = factions.get(j) else { continue };
        let shares_level = other.levels.iter().any(|level| factions[i].levels.contains(level));
        let is_lonely = j == i + 1 && (factions[i].stances.is_empty() || j + 1 == factions.len());
        let rows = writer.content.stances.iter().filter(|_| shares_level || is_lonely);
        let Some(row) = writer.deck.draw(&mut writer.rng, rows.map(|row| (row, !row.forth.card(), 1))) else {
            continue;
        };
        let (scope, [first, second]) =
            (&mut Scope::default().for_row(&row.vars), if writer.rng.percent(50) { [i, j] } else { [j, i] });
        for (us, them, side) in [(first, second, &row.forth), (second, first, &row.back)] {
            scope.set("band", factions[them].name.clone());
            let stance: Text = writer.say(side, scope);
            factions[us].stances.push(stance);
        }
    }
}
