//! The shape of rooms, what runs through them, and their furniture.

use std::collections::BTreeSet;

use super::*;
use crate::content::{FurnishingSlot, TierKind};
use crate::geometry::Rect;
use crate::model::{Area, CourseKind, Level, Room, WallKind, WallPart};

fn levels() -> impl Iterator<Item = &'static Level> {
    samples().iter().flat_map(|adventure| &adventure.levels)
}

fn rooms() -> impl Iterator<Item = (&'static Level, &'static Area, &'static Room)> {
    levels().flat_map(|level| level.rooms().map(move |(area, room)| (level, area, room)))
}

fn percent(holds: impl Fn(&Area, &Room) -> bool) -> usize {
    100 * rooms().filter(|(_, area, room)| holds(area, room)).count() / rooms().count()
}

fn opening(room: &Room) -> BTreeSet<String> {
    let text = Vec::from_iter(room.features.iter().map(|feature| feature.look.words().to_lowercase())).join(" ");
    text.split(|letter: char| !letter.is_alphabetic()).map(str::to_owned).collect()
}

fn notes(room: &Room) -> String {
    Vec::from_iter(room.features.iter().map(|feature| feature.note.as_str())).join(", ")
}

#[test]
fn rooms_differ_in_size_outline_and_height() {
    let sizes = BTreeSet::from_iter(rooms().map(|(_, area, _)| area.cells.len()));
    assert!([1, 2, 4, 6].iter().all(|cells| sizes.contains(cells)));
    let small = percent(|area, _| area.floor_cells() < 9);
    let boxes = percent(|area, room| {
        area.shape == crate::geometry::Shape::Rectangle
            && area.floor_cells() >= 9
            && area.walls.is_empty()
            && room.dressing.tiers.is_empty()
    });
    assert!(small >= 20 && boxes <= 10, "{small}% small, {boxes}% plain boxes");
    let walls = BTreeSet::from_iter(rooms().flat_map(|(_, area, _)| &area.walls).map(|part| part.kind));
    let tiers = BTreeSet::from_iter(rooms().flat_map(|(.., room)| &room.dressing.tiers).map(|tier| tier.kind));
    assert_eq!((walls.len(), tiers.len()), (7, 5));
}

#[test]
fn no_buttress_stands_in_the_mouth_of_a_recess() {
    for (_, area, room) in rooms() {
        let (recesses, solids): (Vec<&WallPart>, Vec<&WallPart>) = area.walls.iter().partition(|it| it.is_recess());
        for solid in solids.iter().filter(|it| matches!(it.kind, WallKind::Buttress | WallKind::Pilaster)) {
            let is_clear = |recess: &&WallPart| !recess.bounds().inflate(0.02, 0.02).contains(solid.at.point());
            assert!(recesses.iter().all(is_clear), "{}", room.title);
        }
    }
}

#[test]
fn a_closet_is_a_dead_end_with_no_fight_in_it() {
    for (level, area, room) in rooms().filter(|(_, area, _)| area.is_closet()) {
        assert_eq!(level.doorways.iter().filter(|way| way.touches(area.id)).count(), 1);
        assert_eq!(room.contents, crate::content::Contents::Empty, "{}", room.title);
    }
}

#[test]
fn the_key_gives_each_height_and_cave_in_that_the_map_shows() {
    for (_, area, room) in rooms() {
        let (notes, said) = (notes(room), opening(room));
        for tier in room.dressing.tiers.iter().filter(|tier| tier.kind != TierKind::Shelf) {
            let height = format!("{} ft {}", tier.feet.abs(), if tier.feet < 0 { "down" } else { "up" });
            let is_told = ["feet", "ft", "high", "higher", "steps"].iter().any(|word| said.contains(*word));
            assert!(notes.contains(&height) || is_told, "{}: {notes}", room.title);
        }
        assert!(notes.matches(" ft up").count() + notes.matches(" ft down").count() <= room.dressing.tiers.len());
        assert_eq!(notes.contains("cave-in"), area.walls.iter().any(|part| part.kind == WallKind::Fall));
    }
}

#[test]
fn a_ledge_or_dais_that_an_opening_speaks_of_is_drawn() {
    let speaks = |room: &Room| {
        let is_own_prop =
            room.features.iter().any(|it| !it.props.is_empty() && it.label.to_lowercase().contains("ledge"));
        !is_own_prop && ["ledge", "ledges", "platform"].iter().any(|word| opening(room).contains(*word))
    };
    let (drawn, missing): (Vec<_>, Vec<_>) =
        rooms().filter(|(.., room)| speaks(room)).partition(|(.., room)| !room.dressing.tiers.is_empty());
    let looks = |room: &Room| Vec::from_iter(room.features.iter().map(|it| it.look.words())).join(" ");
    let missing = Vec::from_iter(missing.into_iter().map(|(.., room)| looks(room)));
    assert!(drawn.len() > 50 && missing.len() * 10 < drawn.len(), "{} drawn, and not {missing:#?}", drawn.len());
}

#[test]
fn rails_and_water_run_on_through_rooms_by_open_ways_and_the_key_says_so() {
    let mut crossings = BTreeSet::new();
    for level in levels() {
        let owners = level.owners();
        for course in &level.courses {
            let inner = &course.cells[1..course.cells.len() - 1];
            assert!(inner.iter().all(|&cell| owners.get(cell).is_some()));
            for pair in inner.windows(2).filter(|pair| owners.get(pair[0]) != owners.get(pair[1])) {
                let way = level.doorways.iter().find(|way| pair.iter().all(|cell| way.edge.contains(cell)));
                assert!(way.is_some_and(|way| !way.is_secret() && !way.kind.has_leaf()));
            }
            let crossed = BTreeSet::from_iter(
                inner
                    .iter()
                    .filter_map(|&cell| level.area(owners.get(cell)?))
                    .filter(|it| it.is_room())
                    .map(|it| it.id),
            );
            crossings.extend((crossed.len() >= 4).then_some(course.kind));
        }
        for (area, room) in level.rooms().filter(|(area, _)| !area.is_flooded()) {
            for (kind, word) in
                [(CourseKind::Rails, "rails"), (CourseKind::Channel, "channel"), (CourseKind::Stream, "stream")]
            {
                assert_eq!(level.courses_in(area).any(|it| it.0 == kind), notes(room).contains(word));
            }
        }
    }
    assert_eq!(crossings.len(), 3);
}

#[test]
fn a_chasm_runs_on_into_the_rock() {
    let chasms = Vec::from_iter(rooms().filter_map(|(_, area, _)| area.chasm.as_ref()));
    let cracked = chasms.iter().filter(|chasm| !chasm.cracks.is_empty()).count();
    assert!(chasms.len() > 20 && cracked * 10 >= chasms.len() * 8, "{cracked} of {}", chasms.len());
}

#[test]
fn nearly_every_room_is_furnished_and_no_doorway_is_blocked() {
    let furnished = percent(|_, room| room.props().next().is_some());
    assert!(furnished >= 90, "{furnished}%");
    for (level, area, room) in rooms() {
        for (cell, out) in level.doorways.iter().filter(|way| way.touches(area.id)).map(|way| way.side(area.id)) {
            let aside = out.left().vector() * 0.3;
            let step = Rect::from_points(cell.edge(out) - aside, cell.centre() + aside);
            assert!(room.dressing.props.iter().all(|it| it.at.rect().intersect(step).area() == 0.0), "{}", room.title);
        }
    }
}

#[test]
fn a_room_that_is_said_to_be_bare_has_only_what_it_names() {
    let content = Content::builtin().unwrap();
    let is_told = |slot| matches!(slot, FurnishingSlot::Named | FurnishingSlot::Fabric);
    let bare = Vec::from_iter(
        rooms().filter(|(.., room)| ["bare", "stripped", "empty"].iter().any(|it| opening(room).contains(*it))),
    );
    assert!(bare.len() > 20);
    for (.., room) in bare {
        let said = opening(room);
        let rows = content.furnishings.iter().filter(|row| is_told(row.slot));
        let rows = rows.filter(|row| row.words.is_empty() || row.words.iter().any(|word| said.contains(word)));
        let allowed = BTreeSet::from_iter(rows.flat_map(|row| row.props()));
        for placed in &room.dressing.props {
            let prop = content.prop(&placed.prop).unwrap();
            assert!(
                allowed.contains(prop.id.as_str()) || allowed.contains(prop.like.as_deref().unwrap_or("")),
                "{}",
                prop.id
            );
        }
    }
}

#[test]
fn unkeyed_furniture_gives_no_light_and_promises_no_treasure() {
    let content = Content::builtin().unwrap();
    for id in content.furnishings.iter().flat_map(|row| &row.sets).flat_map(|set| &set.props) {
        let is_tempting =
            ["chest", "strongbox", "casket", "hoard", "coins", "lever", "trapdoor"].iter().any(|it| id.starts_with(it));
        assert!(content.prop(id).unwrap().light.is_none() && !is_tempting, "{id}");
    }
}

#[test]
fn props_are_drawn_at_their_true_size() {
    for adventure in samples() {
        let props = Vec::from_iter(adventure.levels.iter().flat_map(Level::rooms).flat_map(|(_, room)| room.props()));
        let scale = |placed: &&crate::model::PlacedProp| 10.0 * placed.scale(&adventure.copies.props[&placed.prop]);
        assert!(props.iter().map(scale).all(|scale| scale < 1.2));
        assert!(props.iter().map(scale).filter(|&scale| scale < 0.85).count() * 100 < props.len());
    }
}
