//! Where people live, and the roads between them.

use super::names::slug;
use super::relief::ranked;
use super::roads::Roadworks;
use crate::generate::prose::Writer;
use crate::geometry::Hex;
use crate::geometry::hex::HexMap;
use crate::model::region::{Land, Way, near_middle};
use crate::model::{RegionKind, Settlement, Terrain, TownSize};
use crate::seed::Stream;

/// What draws a settlement to a hex. The first port outweighs all the rest.
const FIRST_PORT: f64 = 100.0;
const ELBOW_ROOM: f64 = 9.0;
/// What keeps it away: a frontier's wild side, each hex of detour, and lying a whole map away from home.
const WILD_SIDE: f64 = 20.0;
const DETOUR: f64 = 2.0;
const FAR_FROM_HOME: f64 = 4.0;

/// Settlements to the square root of the map's hexes: two on the smallest, five on the default.
const DENSITY: f64 = 0.28;
/// After the home town, one settlement in this many is a small town.
const TOWN_ONE_IN: usize = 7;
/// Endings that would be absurd on a dry hill.
const WATERSIDE: [&str; 5] = ["ford", "bridge", "hithe", "mere", "bourne"];

fn is_waterside(name: &str) -> bool {
    WATERSIDE.iter().any(|ending| name.ends_with(ending))
}

fn is_port(land: &Land, hex: Hex) -> bool {
    land.borders(hex, Terrain::Sea)
}

/// How good a hex is to live in.
fn appeal(works: &Roadworks, hex: Hex) -> f64 {
    let (land, links) = (&*works.land, &works.links[hex]);
    let ground = match land.terrain(hex) {
        Terrain::Clear => 2.0,
        Terrain::Woods | Terrain::Hills => 1.0,
        Terrain::Mountains | Terrain::Swamp => -6.0,
        _ => 0.0,
    };
    let streams = links.water.iter().filter(|&&wet| wet).count();
    let river = links.river.map_or(0.0, |(_, reach)| 2.5 + f64::from(reach.width) * 0.3);
    let shore = if is_port(land, hex) || land.borders(hex, Terrain::Lake) { 2.5 } else { 0.0 };
    let crowding = streams.saturating_sub(3) as f64 * 3.0 + land.tiles.way_off(hex).map_or(0.0, |_| 6.0);
    ground + f64::max(river, shore) + f64::min(river, shore) * 0.4 - crowding
}

/// The home town's hex first.
pub fn choose_hexes(
    works: &Roadworks,
    home_name: &str,
    kind: RegionKind,
    seaward: &HexMap<f64>,
    rng: &mut Stream,
) -> Vec<Hex> {
    let (land, tiles) = (&*works.land, &works.land.tiles);
    let mainland = tiles.patches(|hex| (!land.terrain(hex).is_water()).then_some(())).into_iter().max_by_key(Vec::len);
    let mainland = mainland.unwrap_or_default();
    let luck = tiles.with(|hex| appeal(works, hex) + rng.real(0.0, 1.5));
    let remoteness = |hex: Hex| {
        let steps = hex.distance(tiles.middle());
        f64::from(steps) * 0.7 + f64::from(steps.saturating_sub(near_middle(tiles.size()))) * 100.0
    };
    let misnamed = |hex: Hex| if is_waterside(home_name) && works.links[hex].river.is_none() { 5.0 } else { 0.0 };
    let homes = ranked(mainland.iter().copied(), |hex| remoteness(hex) + misnamed(hex) - luck[hex]);
    // Rivers can shut a hex in, so the home town must have roads to most of the land.
    let is_open = |&hex: &Hex| {
        let routes = works.survey(hex);
        mainland.iter().filter(|&&to| routes.cost(to).is_some()).count() * 2 > mainland.len()
    };
    let home = homes.iter().copied().take(12).find(is_open).unwrap_or(homes[0]);

    let span = f64::from(tiles.size().iter().product::<u32>()).sqrt();
    let (count, routes) = ((span * DENSITY).round() as usize, works.survey(home));
    let spacing = (mainland.len() as f64 / count as f64).sqrt() * 0.75;
    let has_sea = mainland.iter().any(|&hex| is_port(land, hex));
    // Nobody settles where lakes and rivers would send the road a long way round.
    let detour = tiles.with(|hex| routes.steps(hex).saturating_sub(home.distance(hex) * 5 / 4 + 1));
    let mut room = tiles.with(|hex| hex.distance(home));
    let mut chosen = vec![home];
    while chosen.len() < count {
        let needs_port = has_sea && !chosen.iter().any(|&hex| is_port(land, hex));
        let worth = |hex: Hex| {
            let wildness = if kind == RegionKind::Frontier { (-seaward[hex]).max(0.0) * WILD_SIDE } else { 0.0 };
            let elbow_room = (f64::from(room[hex]) / spacing).min(1.0) * ELBOW_ROOM;
            let port = if needs_port && is_port(land, hex) { FIRST_PORT } else { 0.0 };
            luck[hex] + elbow_room + port
                - wildness
                - f64::from(detour[hex]) * DETOUR
                - f64::from(hex.distance(home)) / span * FAR_FROM_HOME
        };
        let free = mainland.iter().copied().filter(|&hex| room[hex] > 1 && routes.cost(hex).is_some());
        let Some(best) = free.max_by(|&a, &b| worth(a).total_cmp(&worth(b))) else { break };
        mainland.iter().for_each(|&hex| room[hex] = room[hex].min(hex.distance(best)));
        chosen.push(best);
    }
    chosen
}

/// Settlements that know only their own names and sizes so far.
pub fn found(hexes: &[Hex], works: &Roadworks, home: (&str, TownSize), writer: &mut Writer) -> Vec<Settlement> {
    // Emberden and Emberstow would be mixed up at the table.
    let start_of = |name: &str| String::from_iter(name.chars().take(3));
    let mut starts = Vec::new();
    let settlement = |(i, &hex): (usize, &Hex)| {
        let is_dry = works.links[hex].river.is_none();
        let fits = |name: &String| (!is_dry || !is_waterside(name)) && !starts.contains(&start_of(name));
        let (name, size) = match i {
            0 => (home.0.to_owned(), home.1),
            _ => (
                (0..10).map(|_| writer.name("common", true)).find(fits).unwrap_or_else(|| writer.name("common", true)),
                if i % TOWN_ONE_IN == TOWN_ONE_IN - 1 { TownSize::SmallTown } else { TownSize::Village },
            ),
        };
        starts.push(start_of(&name));
        let (fewest, most) = size.people().into_inner();
        // Most places are near the small end of their size, and the home town is never a mere hamlet.
        let share = writer.rng.real(if i == 0 { 0.5 } else { 0.15 }, 0.85);
        Settlement {
            id: slug(&name),
            name,
            hex,
            size,
            population: (fewest + (f64::from(most - fewest) * share * share) as u32) / 10 * 10,
            walled: false,
            terrain: Vec::new(),
            river: None,
            shore: None,
            roads: Vec::new(),
            journeys: Vec::new(),
        }
    };
    hexes.iter().enumerate().map(settlement).collect()
}

/// Clears fields round each settlement: its own hex, and more the bigger it is.
pub fn till(land: &mut Land, settlements: &[Settlement], rng: &mut Stream) {
    let is_small_map = land.is_small();
    for town in settlements {
        let fields = [2, 5, 8, 13][town.size as usize] / if is_small_map { 2 } else { 1 } + rng.index(2);
        let effort = |hex: Hex| match land.terrain(hex) {
            Terrain::Clear | Terrain::Farmland => Some(0),
            Terrain::Woods | Terrain::Jungle | Terrain::Barrens | Terrain::Desert => Some(1),
            _ => None,
        };
        let near = rng.shuffled(land.tiles.around(town.hex, if town.size > TownSize::SmallTown { 2 } else { 1 }));
        let mut near: Vec<_> =
            near.into_iter().filter_map(|hex| Some((hex.distance(town.hex) * 2 + effort(hex)?, hex))).collect();
        near.sort_by_key(|&(effort, _)| effort);
        near.into_iter().take(fields).for_each(|(_, hex)| land.tiles[hex].terrain = Terrain::Farmland);
    }
}

/// Roads join the towns, the first village and the world outside; trails join the rest.
pub fn connect(
    works: &mut Roadworks,
    towns: &[Settlement],
    kind: RegionKind,
    seaward: &HexMap<f64>,
    writer: &mut Writer,
) {
    let home = towns[0].hex;
    let has_road = |i: usize| i <= 1 || towns[i].size > TownSize::Village || towns[i].population >= 450;
    let mut order: Vec<usize> = (1..towns.len()).collect();
    order.sort_by_key(|&i| (!has_road(i), towns[i].hex.distance(home)));
    let (by_road, by_trail) = order.split_at(order.iter().filter(|&&i| has_road(i)).count());
    let mut joined = vec![home];
    let mut join_all = |works: &mut Roadworks, places: &[usize], way| {
        for &i in places {
            works.join(towns[i].hex, &joined, way);
            joined.push(towns[i].hex);
        }
    };
    join_all(works, by_road, Way::Road);
    let exits = match kind {
        RegionKind::Island => 0,
        RegionKind::Frontier => 1,
        RegionKind::Valley | RegionKind::Coast => 2,
    };
    for _ in 0..exits {
        works.leave_map(home, |hex| kind != RegionKind::Frontier || seaward[hex] > 0.3, writer.name("common", true));
    }
    join_all(works, by_trail, Way::Trail);
    for town in towns {
        let others = towns.iter().map(|other| other.hex).filter(|&other| other != town.hex);
        for other in ranked(others, |other| other.distance(town.hex).into()).into_iter().take(2) {
            works.shortcut(town.hex, other);
        }
    }
}
