//! Two adventures that differ only in hidden things must look the same to the players.

use super::*;
use crate::content::{DoorKind, Role};
use crate::export::{png, svg};
use crate::generate::tests::adventure;
use crate::geometry::{Bounds, Cell, Dir, Shape};
use crate::model::site::{SiteThing, SiteThingSort};
use crate::model::{Area, AreaId, Doorway, Level, LevelGraph, Spot, Terrain};

pub(super) const THEMES: [&str; 5] = ["palace", "caverns", "mine", "tomb", "sewer"];

pub(super) fn dungeon(seed: &str, theme: &str, rooms: u32) -> Adventure {
    adventure(seed, |options| {
        (options.levels, options.rooms, options.theme) = (Some(2), Some(rooms..=rooms), Some(theme.to_owned()));
        options.system = "dtg".to_owned();
    })
}

fn drawn(adventure: &Adventure, id: &MapId, audience: Audience) -> String {
    svg::write(&map(adventure, id, audience, Style::Ink.into(), &OwnFonts::default()).unwrap())
}

/// Digs west from the level's westmost cell: a locked door, a passage, a secret door and a room.
pub(super) fn add_hidden_wing(level: &mut Level) {
    let cells = level.areas.iter().flat_map(|area| area.cells.iter().map(|&cell| (cell, area.id)));
    let (start, host) = cells.min().unwrap();
    let (model, last) = (level.rooms().next().unwrap().0.clone(), level.areas.last().unwrap().id.0);
    let area = |id, shape, body: Bounds| Area {
        id: AreaId(id),
        shape,
        body,
        role: Role::Plain,
        cells: body.cells().collect(),
        alcove: None,
        water: Vec::new(),
        chasm: None,
        walls: Vec::new(),
        room: None,
        ..model.clone()
    };
    let at = |steps| start.go(Dir::West, steps);
    let passage = area(last + 1, Shape::Passage, Bounds::of([at(1), at(2)]));
    let room = area(last + 2, Shape::Rectangle, Bounds::centred(at(4), 3, 3));
    level.doorways.insert(0, Doorway { kind: DoorKind::Locked, ..Doorway::open(host, passage.id, [start, at(1)]) });
    let secret = Doorway::open(passage.id, room.id, [at(2), at(3)]);
    level.doorways.push(Doorway { kind: DoorKind::Door, secret: Some("a draught".into()), ..secret });
    level.areas.extend([passage, room]);
}

/// Changes what the DM alone knows of the rooms and doors that are there.
pub(super) fn change_the_key(level: &mut Level) {
    level.title = "Where the Villain Sleeps".to_owned();
    level.doorways.reverse();
    for way in &mut level.doorways {
        (way.a, way.b, way.edge) = (way.b, way.a, [way.edge[1], way.edge[0]]);
        way.kind = if way.kind.has_leaf() { DoorKind::Barred } else { way.kind };
        way.trap = Some("a needle".into());
    }
    for area in &mut level.areas {
        // On the rock beside a stair, where its label would like to be.
        let spot = Spot::new(area.alcove.as_ref().map_or(area.body, |it| Bounds::of(it.cells.clone())).grown(1).rect());
        let Some(room) = &mut area.room else { continue };
        (area.number, room.number_at, room.trap_at) = (area.number + 100, spot, Some(spot));
        for feature in &mut room.features {
            let pit = feature.props.first().map(|placed| crate::model::PlacedProp {
                hidden: true,
                at: spot,
                ..placed.clone()
            });
            feature.props.extend(pit);
        }
    }
}

#[test]
fn the_players_map_of_a_level_is_the_same_whatever_is_hidden_on_it() {
    for theme in THEMES {
        let (plain, id) = (dungeon("hidden", theme, 16), MapId::Level(1));
        for change in [add_hidden_wing, change_the_key] {
            let mut other = plain.clone();
            change(&mut other.levels[0]);
            assert!(drawn(&plain, &id, Audience::Players) == drawn(&other, &id, Audience::Players), "{theme}");
            assert!(drawn(&plain, &id, Audience::Dm) != drawn(&other, &id, Audience::Dm), "{theme}");
        }
    }
}

#[test]
fn the_players_see_all_the_furniture_that_is_in_plain_view() {
    for theme in THEMES {
        let mut adventure = dungeon("in plain view", theme, 16);
        let level = &mut adventure.levels[0];
        level.doorways.iter_mut().for_each(|way| way.secret = None);
        for room in level.areas.iter_mut().filter_map(|area| area.room.as_mut()) {
            room.features.iter_mut().for_each(|feature| feature.props.retain(|placed| !placed.hidden));
            // Older levels' timbers and stalagmites belong to a feature with no words.
            room.features.push(crate::model::Feature {
                subject: crate::model::Subject::Setting,
                props: Vec::from_iter(room.dressing.props.pop()),
                ..Default::default()
            });
        }
        let [dms, players] = [Audience::Dm, Audience::Players].map(|audience| {
            let scene = map(&adventure, &MapId::Level(1), audience, Style::Ink.into(), &OwnFonts::default()).unwrap();
            scene.layers.iter().find(|layer| layer.0 == "furniture").unwrap().1.len()
        });
        assert!(dms > 50 && dms == players, "{theme}: {dms}, {players}");
    }
}

#[test]
fn a_name_in_a_narrow_legend_is_nearer_its_own_symbol_than_the_next() {
    let sheet = sheet::MapSheet::around(Bounds::default(), 15);
    let entries = ["Arch", "Barred door", "Locked door", "Concealed way", "Spiral stairs"].map(|it| (Vec::new(), it));
    let marks = sheet.legend(entries.into(), &style::Palette::of(Style::Ink));
    let gaps = Vec::from_iter(marks[1..].windows(2).map(|pair| pair[1].bounds().x0 - pair[0].bounds().x1));
    assert!(gaps.len() == 9 && gaps.chunks_exact(2).all(|it| it[0] > 0.0 && it[1] > 2.0 * it[0]), "{gaps:?}");
}

#[test]
fn on_a_tabletop_the_known_floor_and_its_walls_show_nothing_of_a_hidden_wing() {
    const CELL_PX: u32 = 16;
    for theme in THEMES {
        let plain = dungeon("hidden", theme, 12);
        let mut other = plain.clone();
        add_hidden_wing(&mut other.levels[0]);
        let (level, view) = (&plain.levels[0], other.levels[0].bounds().grown(1));
        let [before, after] = [&plain, &other].map(|adventure| {
            let picture = (tabletop::of_map(adventure, &MapId::Level(1)).unwrap().1)(Style::Classic.into(), 1);
            let png = png::write(&Scene { view: view.rect(), cell_px: CELL_PX, ..picture }).unwrap();
            image::load_from_memory(&png).unwrap().to_luma8()
        });
        let known = LevelGraph::new(level).known_floor(level);
        let changed =
            before.enumerate_pixels().filter(|&(x, y, pixel)| pixel.0[0].abs_diff(after.get_pixel(x, y).0[0]) > 8);
        let cell = |(x, y, _)| Cell::new(view.min.x + (x / CELL_PX) as i32, view.min.y + (y / CELL_PX) as i32);
        let changed = Vec::from_iter(changed.map(cell));
        assert!(!changed.is_empty() && changed.iter().all(|&cell| !known.get(cell)), "{theme}");
    }
}

#[test]
fn the_dead_ends_that_the_players_see_hide_nothing_and_both_maps_share_a_sheet() {
    let (mut levels, mut with_dead_ends, mut secrets) = (0, 0, 0);
    for (theme, rooms) in THEMES.into_iter().flat_map(|theme| [(theme, 12), (theme, 30)]) {
        let adventure = dungeon("dead ends", theme, rooms);
        for level in &adventure.levels {
            let (graph, owners) = (LevelGraph::new(level), level.owners());
            let known = graph.known_floor(level);
            let is_way = |from: Cell, to: Cell| {
                let mut ways = level.doorways.iter().filter(|way| !way.is_secret());
                owners.get(from) == owners.get(to) || ways.any(|way| way.edge == [from, to] || way.edge == [to, from])
            };
            let is_end = |&&cell: &&Cell| {
                known.get(cell) && cell.sides().into_iter().filter(|&to| known.get(to) && is_way(cell, to)).count() == 1
            };
            let passages = level.areas.iter().filter(|area| !area.is_room());
            let ends = Vec::from_iter(passages.flat_map(|area| &area.cells).filter(is_end));
            for way in level.doorways.iter().filter(|way| !way.is_free()) {
                let is_blind = |id| level.area(id).is_some_and(|it| !it.is_room()) && graph.doorways(id).count() == 1;
                assert!(!is_blind(way.a) && !is_blind(way.b), "{theme}: a barrier before nothing");
                assert!(!way.is_secret() || ends.iter().all(|end| !way.edge.contains(end)), "{theme}");
                secrets += usize::from(way.is_secret());
            }
            let [dms, players] = [Audience::Dm, Audience::Players].map(|it| level::framing(&adventure, level, it));
            assert_eq!(dms, players, "{theme}");
            (levels, with_dead_ends) = (levels + 1, with_dead_ends + usize::from(!ends.is_empty()));
        }
    }
    assert!(secrets >= levels && with_dead_ends * 4 >= levels * 3, "{secrets}, {with_dead_ends} of {levels}");
}

#[test]
fn the_players_files_of_the_country_are_the_same_whatever_is_hidden_in_it() {
    let plain = adventure("country", |options| {
        (options.scope, options.levels, options.rooms) = (crate::Scope::Full, Some(1), Some(5..=5));
        options.town_size = Some(crate::TownSize::City);
    });
    let mut other = plain.clone();
    (other.seed, other.story.title) = ("another".to_owned(), "The Butler Did It".to_owned());
    let region = other.region.as_mut().unwrap();
    let known = region.land.tiles.with(|hex| region.land.tiles[hex].known);
    known.hexes().filter(|&hex| !known[hex]).for_each(|hex| region.land.tiles[hex].terrain = Terrain::Desert);
    let reaches = region.land.rivers.iter_mut().flat_map(|river| &mut river.course);
    reaches.filter(|reach| !known[reach.hex]).for_each(|reach| reach.width = 3);
    region.land.tracts.iter_mut().for_each(|tract| tract.hexes.retain(|&hex| known[hex]));
    region.land.tracts.retain(|tract| !tract.hexes.is_empty());
    region.places.retain(|place| place.known);
    region.territories.clear();
    other.towns.iter_mut().for_each(|town| town.places.retain(|place| !place.is_hidden));
    assert!(other.towns[0].places.len() < plain.towns[0].places.len());
    for site in other.site_maps.iter_mut().filter(|site| site.hex.is_some()) {
        let (sort, at) =
            (SiteThingSort::Prop(site.plan.props().next().unwrap().clone()), site.areas[0].at.centre().into());
        site.plan.hazards = vec![SiteThing { sort, at, reach: kurbo::Point::new(0.0, 1.0).into() }];
        site.name = "the Ogre's Larder".to_owned();
        site.areas.reverse();
    }
    for id in plain.maps().iter().filter(|id| id.has_players_copy()) {
        assert!(drawn(&plain, id, Audience::Players) == drawn(&other, id, Audience::Players), "{id:?}");
    }
    let site = MapId::Site(plain.site_maps[0].id.clone());
    assert!(drawn(&other, &site, Audience::Dm).contains("id=\"hazards\""));
    #[cfg(feature = "pdf")]
    {
        let hex = plain.region.as_ref().unwrap().places[0].hex;
        let mut bare = plain.clone();
        bare.region.iter_mut().for_each(|region| region.places.clear());
        let [before, after] =
            [&plain, &bare].map(|it| svg::write(&region::treasure_maps(it, &[hex], Style::Ink)[&hex]));
        assert!(before == after);
        let [before, after] = [&plain, &other].map(|it| crate::export::players_pdf(it).unwrap());
        assert!(before == after);
    }
}

#[test]
fn the_traps_of_a_format_1_site_become_hazards() {
    let plain = adventure("sites", |options| (options.scope, options.levels) = (crate::Scope::Full, Some(1)));
    let mut site = plain.site_maps[0].clone();
    site.plan.hazards.clear();
    site.areas[0].features[0].label = "Peg and wire".to_owned();
    let (sort, at) = (SiteThingSort::Prop("snare".to_owned()), site.areas[0].at.step(Dir::East).centre().into());
    let snare = SiteThing { sort, at, reach: kurbo::Point::new(0.0, 1.0).into() };
    site.plan.things.push(snare.clone());
    site.hide_format_1_hazards();
    assert!(!site.plan.things.contains(&snare) && site.plan.hazards == [snare]);
}
