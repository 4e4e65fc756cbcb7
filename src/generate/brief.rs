//! Settles what the levels owe each other: sizes, stairs, keys, and where the weakness lies.

use super::dungeon::{OwnLevels, VAULT_LEVEL, ground_per_room};
use super::prose::{Writer, WritingScope};
use crate::content::Theme;
use crate::geometry::{Bounds, Cell};
use crate::model::{
    Brief, Counters, DEEP_DUNGEON, FULL_LEVEL, LevelBrief, Lock, SURFACE, Settings, Stair, StairId, StairKind,
};
use crate::seed::Stream;

const CLUES: u32 = 3;
const ROOMS_PER_CLUE: u32 = 15;
/// The distance in cells that leaves each stair ground for a room of its own.
const STAIR_SPACING: i32 = 10;
/// Height over width, to suit a page with a title and a legend.
const PAGE_SHAPE: f64 = 1.24;
/// Keeps every cell of every level at positive coordinates.
const MARGIN: i32 = 20;

pub fn plan(
    settings: &Settings,
    themes: &[&Theme],
    own: &OwnLevels,
    counters: &mut Counters,
    writer: &mut Writer,
) -> Brief {
    let rng = &mut writer.rng;
    let mut rooms: Vec<u32> = themes.iter().map(|_| roll_rooms(settings.rooms, rng)).collect();
    let mut links = choose_links(&rooms, rng);
    let is_own = |level: u32| settings.has_own_map(level);
    links.retain(|&(_, from, to)| !is_own(from) && !is_own(to));
    links.splice(..0, own.links.iter().copied());
    for (number, rooms) in (1..).zip(&mut rooms) {
        // Each stair has a room to itself, and so has the villain.
        let landings = links.iter().filter(|&&(_, from, to)| from == number || to == number).count() as u32;
        *rooms = (*rooms).max(landings + u32::from(number == settings.levels));
    }
    for (rooms, level) in rooms.iter_mut().zip(&own.levels) {
        *rooms = level.areas.iter().filter(|area| area.is_room()).count() as u32;
    }
    let weakness_level = rng.range((settings.levels as i32 + 1) / 2, settings.levels as i32 - 1) as u32;
    let margin = if own.levels.is_empty() { MARGIN } else { OwnLevels::MARGIN };
    let mut brief = Brief { levels: level_briefs(themes, &rooms, margin), weakness_level, ..Brief::default() };
    for clue in 0..CLUES.min(rooms.iter().sum::<u32>() / ROOMS_PER_CLUE) {
        brief.levels[(clue * weakness_level / CLUES) as usize].clues += 1;
    }
    for (id, (kind, from, to)) in (1..).zip(links) {
        // The DM's own map is moved to meet the level below it.
        let at = choose_cell(&brief, kind, if is_own(from) { to } else { from }, to, &mut writer.rng);
        let scope = &mut WritingScope::default();
        let note = match kind {
            StairKind::Tunnel if settings.region.is_some() => writer.line("region.back-door", scope),
            // It is described once there is a level below it and land around it.
            StairKind::Stairs if from == SURFACE => Default::default(),
            StairKind::Tunnel => writer.line("back-door", scope),
            StairKind::Stairs => writer.line("stair.stairs", scope),
            StairKind::Spiral => writer.line("stair.spiral", scope),
            StairKind::Shaft => writer.line("stair.shaft", scope),
            StairKind::Chute => writer.line("stair.chute", scope),
        };
        brief.stairs.push(Stair { id: StairId(id), kind, from, to, at, note });
    }
    for (level, &rooms) in (1..).zip(&rooms) {
        if rooms >= VAULT_LEVEL && !is_own(level) && (brief.is_last(level) || (level > 1 && writer.rng.percent(40))) {
            let key_level = writer.rng.range((level as i32 - 2).max(1), level as i32 - 1) as u32;
            let key_name = writer.line("key.great", &mut WritingScope::default()).words();
            brief.locks.push(Lock { key: counters.next_key(), key_name, key_level, level });
        }
    }
    brief
}

fn roll_rooms([fewest, most]: [u32; 2], rng: &mut Stream) -> u32 {
    rng.range(fewest as i32, most as i32) as u32
}

/// Each is a kind of stair, and the levels at its top and foot.
fn choose_links(rooms: &[u32], rng: &mut Stream) -> Vec<(StairKind, u32, u32)> {
    use StairKind::{Chute, Shaft, Spiral, Stairs, Tunnel};
    let levels = rooms.len() as u32;
    let mut links = vec![(Stairs, SURFACE, 1)];
    for level in 1..levels {
        links.push((*rng.pick(&[Stairs, Stairs, Stairs, Spiral]), level, level + 1));
        if rooms[level as usize - 1] as usize >= FULL_LEVEL {
            links.push((*rng.pick(&[Stairs, Stairs, Spiral, Spiral, Shaft, Chute]), level, level + 1));
        }
    }
    if levels >= DEEP_DUNGEON {
        // The tunnel meets the level that the shaft skips, so that no level gains two stairs.
        let skipped = rng.range(2, levels as i32 / 2) as u32;
        links.extend([(Shaft, skipped - 1, skipped + 1), (Tunnel, SURFACE, skipped)]);
    }
    links
}

fn ground_for(theme: &Theme, rooms: u32) -> (i32, i32) {
    const LANDMARK_GROUND: u32 = 90;
    let width = (f64::from(LANDMARK_GROUND + rooms * ground_per_room(theme.plans[0])) / PAGE_SHAPE).sqrt();
    (width as i32 | 1, (width * PAGE_SHAPE) as i32 | 1)
}

/// Gives a level the ground for another theme or size, round the stairs that it has.
pub fn refit(brief: &mut Brief, number: u32, theme: &Theme, rooms: u32) {
    let meets = |stair: &&Stair| stair.from != SURFACE && (stair.ends_on(number) || stair.passes(number));
    let stairs = brief.stairs.iter().filter(meets).flat_map(|stair| stair.at.around());
    // The ways in lie just outside the ground.
    let doors = brief.entrances().filter(|stair| stair.to == number).map(|stair| stair.at);
    let (old, (width, height)) = (&brief.levels[number as usize - 1], ground_for(theme, rooms));
    let doors = doors.map(|at| {
        let Bounds { min, max } = old.footprint;
        Cell::new(at.x.clamp(min.x, max.x), at.y.clamp(min.y, max.y))
    });
    let fixed: Vec<Cell> = stairs.chain(doors).collect();
    let middle = if rooms < old.rooms { Bounds::of(fixed.iter().copied()).middle() } else { old.footprint.middle() };
    let centre = Cell::new(middle.x.max(width / 2 + MARGIN / 2), middle.y.max(height / 2 + MARGIN / 2));
    let wanted = Bounds::centred(centre, width, height);
    brief.levels[number as usize - 1] = LevelBrief {
        theme: theme.id.clone(),
        rooms,
        footprint: Bounds::of(fixed.into_iter().chain([wanted.min, wanted.max])),
        is_resized: old.is_resized || rooms != old.rooms,
        ..old.clone()
    };
}

fn level_briefs(themes: &[&Theme], rooms: &[u32], margin: i32) -> Vec<LevelBrief> {
    let sizes: Vec<(i32, i32)> = themes.iter().zip(rooms).map(|(theme, &rooms)| ground_for(theme, rooms)).collect();
    let (width, height) = sizes.iter().copied().max().unwrap_or_default();
    let centre = Cell::new(width / 2 + margin, height / 2 + margin);
    let level = |((theme, &rooms), (width, height)): ((&&Theme, &u32), (i32, i32))| LevelBrief {
        theme: theme.id.clone(),
        works: Vec::new(),
        rooms,
        footprint: Bounds::centred(centre, width, height),
        clues: 0,
        is_resized: false,
    };
    themes.iter().zip(rooms).zip(sizes).map(level).collect()
}

/// A cell within the smallest footprint on the way, well clear of other stairs, landmarks and the lair.
fn choose_cell(brief: &Brief, kind: StairKind, from: u32, to: u32, rng: &mut Stream) -> Cell {
    const SAMPLES: u32 = 40;
    let top = if from == SURFACE { to } else { from };
    let footprints = (top..=to).map(|level| brief.levels[level as usize - 1].footprint);
    let ground = footprints.min_by_key(Bounds::area).unwrap_or_default();
    if from == SURFACE && kind != StairKind::Tunnel {
        return Cell::new(ground.middle().x, ground.max.y + 1);
    }
    let shares_a_level = |stair: &&Stair| (top..=to).any(|level| stair.ends_on(level) || stair.passes(level));
    let mut taken: Vec<Cell> = brief.stairs.iter().filter(shares_a_level).map(|stair| stair.at).collect();
    taken.push(ground.middle());
    let mut inner = ground.grown(-1);
    if brief.is_last(to) {
        // The lair is at the north end, a long walk from here.
        inner.min.y = ground.middle().y + 1;
    }
    let sample = |_| {
        let cell = Cell::new(rng.range(inner.min.x, inner.max.x), rng.range(inner.min.y, inner.max.y));
        let side = if cell.x < ground.middle().x { ground.min.x - 1 } else { ground.max.x + 1 };
        if kind == StairKind::Tunnel { Cell::new(side, cell.y) } else { cell }
    };
    let clearance = |cell: &Cell| taken.iter().map(|other| other.distance(*cell)).min().unwrap_or(0).min(STAIR_SPACING);
    (0..SAMPLES).map(sample).max_by_key(clearance).unwrap_or_default()
}
