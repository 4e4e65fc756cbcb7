//! The rooms that come first: one at each stair, and the landmark or lair with its vault.

use std::sync::LazyLock;

use petgraph::graph::NodeIndex;

use super::draft::{DugCell, LevelDraft, Proposal};
use super::form::{PlacedForm, RoomForm};
use super::programme::{VAULT_LEVEL, Wing};
use crate::content::Role;
use crate::geometry::{Bounds, Cell, Dir};
use crate::model::{Alcove, Brief, FULL_LEVEL, SURFACE, Stair, StairKind};
use crate::seed::Stream;

/// How far the first rooms may stand outside the footprint.
const LEEWAY: i32 = 5;

/// The steps from its ideal place at which a landmark is tried, in order. It keeps to its axis if it can.
static NEARBY: LazyLock<Vec<Cell>> = LazyLock::new(|| {
    let mut steps = Vec::from_iter(Bounds::default().grown(12).cells());
    steps.sort_by_key(|step| 3 * step.x.abs() + 2 * step.y.abs());
    steps
});

pub fn place(
    draft: &mut LevelDraft,
    brief: &Brief,
    number: u32,
    wing: Option<&Wing>,
    rng: &mut Stream,
) -> Result<(), &'static str> {
    let rooms = brief.levels[number as usize - 1].rooms;
    let stairs: Vec<&Stair> = brief.stairs_on(number).collect();
    for stair in brief.stairs.iter().filter(|stair| stair.ends_on(number) || stair.passes(number)) {
        draft.ground.set(stair.at, DugCell::Kept);
    }
    let footprint = draft.limits;
    draft.limits = footprint.grown(LEEWAY);
    if rooms as usize > stairs.len() {
        let role = if brief.is_last(number) { Role::Lair } else { Role::Landmark };
        place_landmark(draft, role, rooms, &stairs, wing, rng).ok_or("no ground for its landmark")?;
    }
    for stair in stairs {
        place_landing(draft, stair, footprint.middle(), rng).ok_or("no ground for the room at a stair")?;
    }
    draft.limits = footprint;
    Ok(())
}

/// A landmark stands as near the middle as it can, and a lair at the north end, which the brief keeps free of stairs.
fn place_landmark(
    draft: &mut LevelDraft,
    role: Role,
    rooms: u32,
    stairs: &[&Stair],
    wing: Option<&Wing>,
    rng: &mut Stream,
) -> Option<()> {
    let footprint = draft.limits.grown(-LEEWAY);
    let row_of = |role: fn(&Wing) -> Option<usize>| wing.and_then(|wing| Some(&wing.works.roles[role(wing)?]));
    let shape = row_of(|wing| wing.works.heart()).and_then(|row| row.shape);
    let form = RoomForm::landmark(draft.zoning.main, rooms as usize >= FULL_LEVEL, shape, rng);
    let has_vault = rooms >= VAULT_LEVEL;
    let facing =
        if role == Role::Lair { Dir::North } else { *rng.pick(&[Dir::North, Dir::North, Dir::East, Dir::West]) };
    let ideal = match role {
        Role::Lair => Cell::new(footprint.middle().x, footprint.min.y + form.depth + if has_vault { 3 } else { -1 }),
        _ => footprint.middle().go(facing.back(), form.depth / 2),
    };
    let entries = NEARBY.iter().map(|step| Cell::new(ideal.x + step.x, ideal.y + step.y));
    let doorstep = form.doorstep(rng);
    let leaves_stairs_room = |room: &PlacedForm| stairs.iter().all(|stair| !room.body.grown(2).contains(stair.at));
    let room = entries
        .map(|entry| form.at(entry, facing, doorstep))
        .find(|room| leaves_stairs_room(room) && draft.has_room_for(room, |_| false))?;
    let heart = draft.add_room(&room);
    draft.graph[heart].role = role;
    draft.heart = Some(heart);
    if has_vault {
        let vault = annex(draft, heart, facing, RoomForm::small, rng)?;
        draft.graph[vault].role = Role::Vault;
        draft.graph[vault].sites.clear();
    }
    if role == Role::Lair {
        // One way in, so that no path to anything else leads through it.
        if has_vault {
            let row = row_of(|wing| wing.before(wing.works.heart()?));
            let form = |plan, rng: &mut Stream| match row {
                Some(row) => RoomForm::sized(plan, row.size, row.shape, rng),
                None => RoomForm::ordinary(plan, rng),
            };
            draft.antechamber = Some(annex(draft, heart, facing.back(), form, rng)?);
            draft.graph[heart].sites.clear();
        } else {
            let front = central_sites(draft, heart, facing.back()).into_iter().take(1).collect();
            draft.graph[heart].sites = front;
        }
    }
    Some(())
}

fn central_sites(draft: &LevelDraft, node: NodeIndex, side: Dir) -> Vec<(Cell, Dir)> {
    let space = &draft.graph[node];
    let far_middle = space.footing.body.rect().center() + side.vector() * 20.0;
    let mut sites: Vec<_> = space.sites.iter().copied().filter(|site| site.1 == side).collect();
    sites.sort_by(|a, b| a.0.centre().distance(far_middle).total_cmp(&b.0.centre().distance(far_middle)));
    sites
}

/// Adds a room a step beyond the middle of one side of another.
fn annex(
    draft: &mut LevelDraft,
    node: NodeIndex,
    side: Dir,
    form: impl Fn(crate::content::Plan, &mut Stream) -> RoomForm,
    rng: &mut Stream,
) -> Option<NodeIndex> {
    let sites = central_sites(draft, node, side);
    sites.into_iter().take(4).flat_map(|site| [site; 3]).find_map(|(cell, _)| {
        let form = form(draft.zoning.main, rng);
        let gap = if form.plan.is_built() { 1 } else { 2 };
        let way: Vec<Cell> = (0..=gap + 1).map(|steps| cell.go(side, steps)).collect();
        let room = draft.build(&Proposal {
            room: form.at(cell.go(side, gap + 1), side, form.doorstep(rng)),
            way,
            in_suite: false,
        })?;
        // Nothing may break into the step between them.
        let step = draft.owner(cell.step(side))?;
        draft.graph[step].sites.clear();
        Some(room)
    })
}

/// A room with the stair in an alcove of its wall.
fn place_landing(draft: &mut LevelDraft, stair: &Stair, middle: Cell, rng: &mut Stream) -> Option<()> {
    const TRIES: u32 = 24;
    let length = if matches!(stair.kind, StairKind::Stairs | StairKind::Tunnel) { 2 } else { 1 };
    let plan = draft.zoning.at(stair.at);
    let inwards = Dir::nearest(middle.centre() - stair.at.centre());
    draft.ground.set(stair.at, DugCell::Rock);
    let (room, cells) = (0..TRIES).find_map(|tried| {
        let facing = if tried < 4 && stair.from == SURFACE { inwards } else { *rng.pick(&Dir::ALL) };
        let form = if tried < TRIES / 2 { RoomForm::landing(plan, rng) } else { RoomForm::small(plan, rng) };
        let cells: Vec<Cell> = (0..length).rev().map(|steps| stair.at.go(facing, steps)).collect();
        let room = form.at(stair.at.go(facing, length), facing, form.doorstep(rng));
        let overhang = if tried < TRIES / 2 { -LEEWAY + 1 } else { 0 };
        let fits = [room.body.min, room.body.max].iter().all(|&corner| draft.limits.grown(overhang).contains(corner))
            && cells.iter().flat_map(|cell| cell.around()).all(|cell| draft.is_rock(cell))
            && draft.has_room_for(&room, |_| false);
        fits.then_some((room, cells))
    })?;
    let outwards = room.facing.back();
    let node = draft.add_room(&room);
    draft.use_site(node, (cells[0].step(outwards.back()), outwards));
    cells.iter().for_each(|&cell| draft.ground.set(cell, DugCell::Floor(node)));
    let space = &mut draft.graph[node];
    space.footing.cells.extend(&cells);
    space.alcove = Some(Alcove { stair: stair.id, cells, outwards });
    Some(())
}
