//! The part of a level that a map is drawn from. The players' is built up from what they can see, and holds
//! no way back to the level, so nothing that draws it can reach a secret.

use crate::content::{DoorKind, PassageDressing, Prop, Role};
use crate::geometry::border::Edge;
use crate::geometry::{Bounds, Cell, Dir, Grid, Noise};
use crate::model::{Adventure, Alcove, Area, AreaId, Doorway, Level, LevelGraph, PlacedProp, SURFACE, Spot};
use crate::model::{Course, Leaf, LooseStair, Stair, StairId, StairKind, StairWay, Subject, Tier};

/// Owns the floor that a view leaves out but must keep clear of.
const ELSEWHERE: AreaId = AreaId(u32::MAX);

pub struct View<'a> {
    pub ink: u32,
    pub noise: Noise,
    pub is_to_scale: bool,
    pub passages: Option<PassageDressing>,
    /// In the order of their ids, and without their keys.
    pub areas: Vec<Area>,
    pub owners: Grid<Option<AreaId>>,
    pub doorways: Vec<Doorway>,
    /// The things of the entries, and the rest of the furniture.
    pub props: Vec<(&'a Prop, &'a PlacedProp)>,
    pub furniture: Vec<(&'a Prop, &'a PlacedProp)>,
    pub tiers: Vec<(AreaId, &'a Tier)>,
    pub courses: Vec<&'a Course>,
    /// The cells that they run through.
    pub crossed: Grid<bool>,
    pub stairs: Vec<StairInView>,
    pub numbers: Vec<(u32, Spot)>,
    pub traps: Vec<Spot>,
    /// Where a passage that leads only to a secret door leaves the floor that the players know.
    pub concealed: Vec<Edge>,
}

/// One end of a stair, or a shaft that passes through.
pub struct StairInView {
    pub kind: StairKind,
    pub at: Cell,
    pub goes_down: bool,
    pub meets_the_sky: bool,
    /// A passing shaft has none.
    pub alcove: Option<Alcove>,
    /// A few steps within a level have none.
    pub label: String,
}

impl<'a> View<'a> {
    /// `shown` has each of the level's areas that is in the view, with its ground there.
    fn of(
        adventure: &'a Adventure,
        level: &'a Level,
        shown: Vec<(Area, &'a Area)>,
        owners: Grid<Option<AreaId>>,
    ) -> Self {
        let dressings = || shown.iter().filter_map(|(ground, area)| Some((ground.id, &area.room.as_ref()?.dressing)));
        // No secret door lies across a course, so it is seen whole or not at all.
        let is_seen =
            |course: &&Course| course.cells.iter().any(|&it| owners.get(it).is_some_and(|id| id != ELSEWHERE));
        let courses = Vec::from_iter(level.courses.iter().filter(is_seen));
        Self {
            is_to_scale: level.is_to_scale,
            furniture: drawn(adventure, dressings().flat_map(|(_, dressing)| &dressing.props)),
            tiers: dressings().flat_map(|(id, dressing)| dressing.tiers.iter().map(move |tier| (id, tier))).collect(),
            crossed: Grid::marking(courses.iter().flat_map(|course| course.cells.iter().copied())),
            courses,
            ink: level.ink,
            noise: Noise::new(level.ink),
            passages: level.passages,
            areas: shown.into_iter().map(|(ground, _)| ground).collect(),
            owners,
            doorways: Vec::new(),
            props: Vec::new(),
            stairs: Vec::new(),
            numbers: Vec::new(),
            traps: Vec::new(),
            concealed: Vec::new(),
        }
    }

    /// All that there is in the areas that are `wanted`.
    pub fn for_dm(adventure: &'a Adventure, level: &'a Level, wanted: impl Fn(&Area) -> bool) -> Self {
        let areas = || level.areas.iter().filter(|area| wanted(area));
        let rooms = || areas().filter_map(|area| Some((area.number, area.room.as_ref()?)));
        let is_wanted = |id| level.area(id).is_some_and(&wanted);
        let owners = level.owners();
        let mut concealed = mouths(level, &LevelGraph::new(level).known_floor(level));
        concealed.retain(|&(cell, _)| owners.get(cell).is_some_and(is_wanted));
        Self {
            doorways: level.doorways.iter().filter(|way| is_wanted(way.a) || is_wanted(way.b)).cloned().collect(),
            props: drawn(adventure, rooms().flat_map(|(_, room)| room.keyed_props())),
            stairs: flights(adventure, level, true).collect(),
            numbers: rooms().map(|(number, room)| (number, room.number_at)).collect(),
            traps: rooms().filter_map(|(_, room)| room.trap_at).collect(),
            concealed,
            ..Self::of(
                adventure,
                level,
                areas().filter_map(|area| Some((ground(area, |_| true)?, area))).collect(),
                owners,
            )
        }
    }

    /// What a party sees that walks the `known` floor.
    pub fn for_players(adventure: &'a Adventure, level: &'a Level, known: &Grid<bool>) -> Self {
        Self::seen(adventure, level, |cell| known.get(cell))
    }

    /// What it sees of the rest, once it has found the way.
    pub fn beyond_secret_doors(adventure: &'a Adventure, level: &'a Level, known: &Grid<bool>) -> Self {
        let mut view = Self::seen(adventure, level, |cell| !known.get(cell));
        let mut owners = Grid::new(known.bounds(), None);
        for cell in known.bounds().cells() {
            owners.set(cell, if known.get(cell) { Some(ELSEWHERE) } else { view.owners.get(cell) });
        }
        view.owners = owners;
        view
    }

    /// Ids and order follow the ground alone, since the level's own count what is hidden.
    fn seen(adventure: &'a Adventure, level: &'a Level, is_seen: impl Fn(Cell) -> bool) -> Self {
        let mut found = Vec::from_iter(level.areas.iter().filter_map(|area| Some((ground(area, &is_seen)?, area))));
        found.sort_by_cached_key(|(ground, _)| ground.cells.iter().copied().min());
        let features = found.iter().filter_map(|(_, area)| area.room.as_ref()).flat_map(|room| &room.features);
        let noticed = features.filter(|feature| feature.subject != Subject::Hidden).flat_map(|feature| &feature.props);
        let props = drawn(adventure, noticed.filter(|placed| !placed.hidden));
        (0..).zip(&mut found).for_each(|(id, (ground, _))| ground.id = AreaId(id));
        let mut owners = Grid::new(Bounds::of(found.iter().flat_map(|(area, _)| area.cells.iter().copied())), None);
        for (area, _) in &found {
            area.cells.iter().for_each(|&cell| owners.set(cell, Some(area.id)));
        }
        let doorway = |way: &Doorway| {
            let edge = [way.edge[0].min(way.edge[1]), way.edge[0].max(way.edge[1])];
            // What holds a door shut is not known until it is tried.
            let kind = if way.kind.has_leaf() { DoorKind::Door } else { way.kind };
            let leaf = way.leaf.as_ref().map(|leaf| Leaf { material: leaf.material, look: String::new() });
            Some(Doorway { kind, leaf, ..Doorway::open(owners.get(edge[0])?, owners.get(edge[1])?, edge) })
        };
        let mut doorways = Vec::from_iter(level.doorways.iter().filter(|way| !way.is_secret()).filter_map(doorway));
        doorways.sort_by_key(|way| way.edge);
        let stairs = flights(adventure, level, false).filter(|flight| flight.alcove.is_some() && is_seen(flight.at));
        Self { doorways, props, stairs: stairs.collect(), ..Self::of(adventure, level, found, owners) }
    }

    pub fn area(&self, id: AreaId) -> Option<&Area> {
        self.areas.binary_search_by_key(&id, |area| area.id).ok().map(|place| &self.areas[place])
    }

    /// The passages long enough for the theme's niches, rails or channel.
    pub fn dressed_passages(&self) -> impl Iterator<Item = &Area> {
        let is_dressed = |area: &&Area| self.passages.is_some_and(|dressing| dressing.suits(area.plan));
        self.areas.iter().filter(|area| !area.is_room() && area.cells.len() >= 4).filter(is_dressed)
    }
}

/// The walls and floor of as much of an area as `is_seen`, which is all or none of a room.
fn ground(area: &Area, is_seen: impl Fn(Cell) -> bool) -> Option<Area> {
    let seen = |cells: &[Cell]| Vec::from_iter(cells.iter().copied().filter(|&cell| is_seen(cell)));
    let cells = Some(seen(&area.cells)).filter(|cells| !cells.is_empty())?;
    Some(Area {
        duty: None,
        id: area.id,
        number: 0,
        plan: area.plan,
        shape: area.shape,
        role: Role::Plain,
        body: if area.is_room() { area.body } else { Bounds::of(cells.iter().copied()) },
        facing: area.facing,
        cells,
        alcove: area.alcove.as_ref().map(recess),
        water: seen(&area.water),
        chasm: area.chasm.clone(),
        walls: area.walls.clone(),
        room: None,
    })
}

fn recess(alcove: &Alcove) -> Alcove {
    Alcove { stair: StairId::default(), ..alcove.clone() }
}

fn drawn<'a>(adventure: &'a Adventure, props: impl Iterator<Item = &'a PlacedProp>) -> Vec<(&'a Prop, &'a PlacedProp)> {
    props.filter_map(|placed| Some((adventure.copies.props.get(&placed.prop)?, placed))).collect()
}

fn flights<'a>(adventure: &'a Adventure, level: &'a Level, is_for_dm: bool) -> impl Iterator<Item = StairInView> + 'a {
    let stairs = adventure.brief.stairs.iter().filter_map(move |stair| flight(stair, level, is_for_dm));
    stairs.chain(level.loose_stairs().filter_map(move |stair| loose_flight(stair, is_for_dm)))
}

fn loose_flight(stair: &LooseStair, is_for_dm: bool) -> Option<StairInView> {
    let label = match stair.way {
        StairWay::Steps => "",
        _ if is_for_dm => "Blocked",
        StairWay::Up => "Up",
        StairWay::Down => "Down",
    };
    Some(StairInView {
        kind: StairKind::Stairs,
        at: *stair.cells.last()?,
        goes_down: stair.way != StairWay::Up,
        meets_the_sky: false,
        alcove: Some(Alcove { stair: StairId::default(), cells: stair.cells.clone(), outwards: stair.outwards }),
        label: label.to_owned(),
    })
}

/// Only the DM is told how far it goes.
fn flight(stair: &Stair, level: &Level, is_for_dm: bool) -> Option<StairInView> {
    let (number, alcove) = (level.number, level.landings().find(|(_, alcove)| alcove.stair == stair.id));
    let label = match stair.other_end(number) {
        _ if stair.passes(number) => format!("L{} to L{}", stair.from, stair.to),
        _ if !stair.ends_on(number) => return None,
        SURFACE if stair.kind == StairKind::Tunnel => "Out".to_owned(),
        SURFACE => "Entrance".to_owned(),
        far if far > number && !is_for_dm => "Down".to_owned(),
        _ if !is_for_dm => if stair.one_way() { "From above" } else { "Up" }.to_owned(),
        far if stair.one_way() && far < number => format!("from L{far}"),
        far => format!("to L{far}"),
    };
    let (goes_down, alcove) = (stair.to != number, alcove.map(|(_, alcove)| recess(alcove)));
    let meets_the_sky = stair.ends_on(number) && stair.other_end(number) == SURFACE;
    Some(StairInView { kind: stair.kind, at: level.stair_cell(stair), goes_down, meets_the_sky, alcove, label })
}

/// The sides of `known` cells that lead on, by no secret door, to floor that is not known.
pub fn mouths(level: &Level, known: &Grid<bool>) -> Vec<Edge> {
    let ways = level.doorways.iter().filter(|way| !way.is_secret()).flat_map(|way| [way.side(way.a), way.side(way.b)]);
    let within = level.areas.iter().filter(|area| !area.is_room()).flat_map(|passage| {
        let sides = passage.cells.iter().flat_map(|&cell| Dir::ALL.map(|out| (cell, out)));
        sides.filter(|&(cell, out)| passage.cells.contains(&cell.step(out)))
    });
    ways.chain(within).filter(|&(cell, out)| known.get(cell) && !known.get(cell.step(out))).collect()
}
