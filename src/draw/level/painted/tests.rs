use super::super::tabletop::playable;
use super::super::view;
use super::*;
use crate::draw::Audience;
use crate::draw::tests::{THEMES, add_hidden_wing, change_the_key, dungeon};
use crate::geometry::plots::line;
use crate::model::Adventure;

fn sheet_stage(adventure: &Adventure, audience: Audience) -> Stage {
    let level = &adventure.levels[0];
    let view = view(adventure, level, audience);
    stage(&[(&view, &outline::floor(&view))], &Decor::of(adventure, level), view.owners.bounds().grown(1).rect())
}

/// Whether rock or masonry stands at a point.
fn is_solid(stage: &Stage, at: Point) -> bool {
    let rock = stage.surfaces.iter().filter(|surface| surface.matter == Matter::Rock).flat_map(|rock| &rock.rings);
    let mut walls = stage.walls.iter().filter(|wall| wall.build == WallBuild::Masonry);
    rock.filter(|ring| polygon::contains(ring, at)).count() % 2 == 1
        || walls.any(|wall| line::distance(&wall.line, at) < 0.15)
}

#[test]
fn the_players_painting_is_the_same_whatever_is_hidden() {
    for theme in THEMES {
        let plain = dungeon("hidden", theme, 12);
        for change in [add_hidden_wing, change_the_key] {
            let mut other = plain.clone();
            change(&mut other.levels[0]);
            assert!(sheet_stage(&plain, Audience::Players) == sheet_stage(&other, Audience::Players), "{theme}");
            assert!(sheet_stage(&plain, Audience::Dm) != sheet_stage(&other, Audience::Dm), "{theme}");
        }
        let mut other = plain.clone();
        change_the_key(&mut other.levels[0]);
        let [before, after] = [&plain, &other].map(|it| playable(it, &it.levels[0]).stage());
        assert!(before == after, "{theme}: on a tabletop");
    }
}

#[test]
fn on_a_tabletop_a_secret_door_is_wall_and_no_other_door_is() {
    let mut secrets = 0;
    for theme in THEMES {
        let adventure = dungeon("walled", theme, 20);
        let playable = playable(&adventure, &adventure.levels[0]);
        let (stage, corner) = (playable.stage(), playable.extent.rect().origin());
        for door in &playable.doors {
            let at = ((door.ends[0].midpoint(door.ends[1]) - corner) * SQUARES).to_point();
            let is_hung = stage.doors.iter().any(|door| door.ends[0].midpoint(door.ends[1]).distance(at) < 0.5);
            assert_eq!((is_solid(&stage, at), is_hung), (door.is_secret, !door.is_secret), "{theme} {:?}", door.side);
            secrets += usize::from(door.is_secret);
        }
    }
    assert!(secrets >= THEMES.len());
}

#[test]
fn each_tier_is_painted_at_its_height() {
    let mut tiers = 0;
    for theme in THEMES {
        let adventure = dungeon("heights", theme, 20);
        let stage = sheet_stage(&adventure, Audience::Dm);
        for tier in adventure.levels[0].rooms().flat_map(|(_, room)| &room.dressing.tiers) {
            assert!(stage.surfaces.iter().any(|surface| surface.height == Some(tier.feet.into())), "{theme} {tier:?}");
            tiers += 1;
        }
    }
    assert!(tiers >= THEMES.len());
}
