//! Founds the factions, and settles which levels and stairs each holds and how it stands with the rest.

use super::bestiary::Species;
use super::plot::name_for;
use super::prose::{Writer, WritingScope};
use super::stock::choose_folk;
use super::story::Scheme;
use crate::content::{Context, Pronoun, SituationRow};
use crate::model::{Brief, FACTION_LEVEL, Faction, FactionId, SURFACE, Settings, Situation, Stair, StairKind, Text};
use crate::seed::Stream;

const ROOMS_PER_FACTION: u32 = 12;
const SPANNING_PERCENT: u32 = 35;
/// How much likelier a favoured situation is.
const FAVOURED: u32 = 10_000;

/// The most monster rooms that factions may hold on a level. A third of its rooms have monsters.
fn most_posts(rooms: u32) -> u32 {
    rooms / 3 * 2 / 3
}

/// Where a faction is to be, and which of the villain's lieutenants leads it, if any does.
struct Seat<'b> {
    level: u32,
    stair: Option<&'b Stair>,
    lieutenant: Option<usize>,
}

impl Seat<'_> {
    fn levels(&self) -> Vec<u32> {
        [self.level].into_iter().chain(self.stair.map(|stair| stair.to).filter(|&to| to != self.level)).collect()
    }
}

pub fn found<'c>(brief: &mut Brief, settings: &Settings, scheme: &mut Scheme<'c>, writer: &mut Writer<'c>) {
    let mut seats = choose_seats(brief, settings, &mut writer.rng);
    appoint(&mut seats, scheme.row.lieutenants.len());
    let mut factions = Vec::new();
    for seat in &seats {
        factions.extend(new_faction(&factions, seat, brief, settings, scheme, writer));
    }
    set_stances(&mut factions, writer);
    brief.factions = factions;
}

fn choose_seats<'b>(brief: &'b Brief, settings: &Settings, rng: &mut Stream) -> Vec<Seat<'b>> {
    let mut seats: Vec<Seat> = Vec::new();
    for (number, level) in (1..).zip(&brief.levels).filter(|(_, level)| level.rooms >= FACTION_LEVEL) {
        let guests = seats.iter().filter(|seat| seat.levels().contains(&number)).count() as u32;
        let count = ((level.rooms + ROOMS_PER_FACTION / 2) / ROOMS_PER_FACTION).min(most_posts(level.rooms) - guests);
        let has_room_below = brief.levels.get(number as usize).is_some_and(|below| most_posts(below.rooms) >= 3);
        // On the DM's own map, a stair may have no more than a landing, which nobody could hold.
        let is_ours = !settings.has_own_map(number);
        let spans = has_room_below
            && is_ours
            && guests == 0
            && (rng.percent(SPANNING_PERCENT) || (number > 1 && seats.iter().all(|seat| seat.levels().len() == 1)));
        let down = brief
            .stairs
            .iter()
            .find(|stair| spans && stair.from == number && stair.to == number + 1 && !stair.one_way());
        let out = brief.entrances().find(|stair| is_ours && stair.to == number && stair.kind == StairKind::Tunnel);
        // The first holds no stair, so that it can have the level's great room.
        let mut stairs =
            [None].into_iter().filter(|_| count > 1).chain([out, down].into_iter().filter(Option::is_some));
        seats.extend((0..count).map(|_| Seat { level: number, stair: stairs.next().flatten(), lieutenant: None }));
    }
    seats
}

/// The lieutenants are spaced evenly on the way down, and the last is on the villain's own level if any is.
fn appoint(seats: &mut [Seat], lieutenants: usize) {
    let deepest = seats.last().map_or(0, |seat| seat.level);
    let last = seats.iter().position(|seat| seat.level == deepest).unwrap_or(0);
    let count = lieutenants.min(seats.len().div_ceil(3)).min(last + 1);
    (0..count).for_each(|nth| seats[(last + 1) * (nth + 1) / count - 1].lieutenant = Some(nth));
}

fn new_faction<'c>(
    earlier: &[Faction],
    seat: &Seat,
    brief: &Brief,
    settings: &Settings,
    scheme: &mut Scheme<'c>,
    writer: &mut Writer<'c>,
) -> Option<Faction> {
    let (content, levels) = (writer.content, seat.levels());
    let themes =
        Vec::from_iter(levels.iter().filter_map(|&level| content.theme(&brief.levels[level as usize - 1].theme)));
    writer.danger = settings.danger(seat.level);
    // Few folk are fit for the deepest levels, and players could not tell three bands of one kind apart.
    let neighbours = earlier.iter().filter(|other| other.levels.iter().any(|level| levels.contains(level)));
    let taken = Vec::from_iter(neighbours.map(|other| &other.creature));
    let liked = seat.lieutenant.and(content.scheme(&scheme.row.id)).map(|scheme| &scheme.servants);
    let (tables, party, rng) = ((content, writer.rules), (settings.matched_size(), writer.danger), writer.rng.number());
    let dealer = &mut writer.dealer(Stream::from_number(rng));
    let mut choose = |taken| choose_folk(tables, &themes, party, taken, liked, dealer);
    let folk: Species = choose(&taken).or_else(|| choose(&[]))?;
    let place = Context::new(folk.facts() | themes[0].air(), &themes[0].id);
    let scope = &mut WritingScope::new(Context { villain: &scheme.row.villain, ..place });
    folk.introduce(2, scope);
    writer.culture = folk.culture();
    let unused =
        (0..20).find_map(|_| Some(writer.line("band", scope).words()).filter(|name| writer.deck.claim_name(name)));
    let name = unused.unwrap_or_else(|| format!("the band of {}", writer.name(folk.culture(), false)));
    let pronoun = match folk.pronoun() {
        Pronoun::It | Pronoun::Either => *writer.rng.pick(&[Pronoun::He, Pronoun::She]),
        pronoun => pronoun,
    };
    let own = if folk.culture() == "common" { name_for(pronoun, writer) } else { writer.name(folk.culture(), false) };
    let mut faction = Faction {
        id: FactionId(earlier.len() as u32 + 1),
        name,
        creature: folk.id(),
        leader: format!("{} {own}", writer.line("rank", scope).words()),
        pronoun,
        levels,
        stair: seat.stair.map(|stair| stair.id),
        serves_villain: seat.lieutenant.is_some(),
        ..Faction::default()
    };
    scope.speak_of(faction.name.clone(), 2, Default::default(), folk.facts());
    scope.speak_of_faction(&faction);
    give_troubles(&mut faction, scope, writer);
    let reach = seat.stair.map(|stair| if stair.from == SURFACE { "faction.surface" } else { "faction.span" });
    faction.reach = reach.map(|table| writer.line(table, scope).capitalised()).unwrap_or_default();
    scheme.scope.set("leader", faction.leader.clone());
    faction.villain = match seat.lieutenant {
        Some(nth) => writer.say(&scheme.row.lieutenants[nth], &mut scheme.scope),
        None => writer.line("faction.villain", scope),
    }
    .capitalised();
    Some(faction)
}

/// No two levels have the same situation. When none is left, a faction's aims come from the general tables.
fn give_troubles<'c>(faction: &mut Faction, scope: &mut WritingScope<'c>, writer: &mut Writer<'c>) {
    for level in faction.levels.clone() {
        let rows = writer.content.situations.iter().filter(|row| {
            row.serves == faction.serves_villain
                && row.needs.hold(scope.context)
                && writer.deck.uses(!row.summary.card()) == 0
        });
        let weight = |row: &SituationRow| if row.favoured { FAVOURED } else { row.needs.weight() };
        let Some(row) = writer.rng.weighted(rows.map(|row| (row, weight(row)))) else { break };
        writer.deck.spend(!row.summary.card());
        let scope = &mut scope.for_row(&row.vars);
        let words = writer.choose_vars(&row.vars, scope);
        if faction.situations.is_empty() {
            [faction.want, faction.fear, faction.offer] =
                [&row.want, &row.fear, &row.offer].map(|it| writer.say(it, scope));
        }
        let summary = writer.say(&row.summary, scope).capitalised();
        faction.situations.push(Situation { level, row: row.id.clone(), words, summary });
    }
    if faction.situations.is_empty() {
        [faction.want, faction.fear, faction.offer] =
            ["faction.want", "faction.fear", "faction.offer"].map(|table| writer.line(table, scope));
    }
}

/// Each has a stance towards the next on its level, or the nearest if it is alone there.
fn set_stances(factions: &mut [Faction], writer: &mut Writer) {
    for (i, j) in (1..factions.len()).map(|j| (j - 1, j)) {
        let other = &factions[j];
        let shares_level = other.levels.iter().any(|level| factions[i].levels.contains(level));
        let is_lonely = factions[i].stances.is_empty() || j + 1 == factions.len();
        let rows = writer.content.stances.iter().filter(|_| shares_level || is_lonely);
        let Some(row) = writer.deck.draw(&mut writer.rng, rows.map(|row| (row, !row.forth.card(), 1))) else {
            continue;
        };
        let (scope, [first, second]) =
            (&mut WritingScope::default().for_row(&row.vars), if writer.rng.percent(50) { [i, j] } else { [j, i] });
        for (us, them, side) in [(first, second, &row.forth), (second, first, &row.back)] {
            scope.set("band", factions[them].name.clone());
            let stance: Text = writer.say(side, scope);
            factions[us].stances.push(stance);
        }
    }
}
