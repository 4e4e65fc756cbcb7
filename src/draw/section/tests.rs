use super::storey::FloorCut;
use super::*;
use crate::generate::tests::adventure;

fn dungeon(seed: &str) -> Adventure {
    adventure(seed, |options| (options.scope, options.preset) = (crate::Scope::Dungeon, crate::Preset::Short))
}

#[test]
fn every_room_is_where_its_plan_and_its_key_put_it() {
    let (mut pools, mut chasms) = (0, 0);
    for adventure in ["side", "cut", "strata", "deep"].map(dungeon) {
        let cut = Cut::best(&adventure, || Palette::of(Style::Ink));
        for storey in &cut.storeys {
            assert_eq!(storey.cut.len() + storey.behind.len(), storey.level.rooms().count());
            assert!(storey.cut.len() >= 3 && storey.cut.windows(2).all(|pair| pair[0].rect.x1 < pair[1].rect.x0));
            for room in &storey.cut {
                let (area, keyed) = (room.area, room.area.room.as_ref().unwrap());
                let is_inside = |cell: Cell| (room.rect.x0..room.rect.x1).contains(&cut.scale.across(cell.centre()));
                assert!(area.floor().all(is_inside));
                for feet in keyed.features.iter().filter_map(|it| it.note.strip_suffix(" ft high")?.parse::<f64>().ok())
                {
                    assert!((room.rect.height() - feet * cut.scale.foot).abs() < 1e-6);
                }
                let has = |wanted| cut.pits(room).iter().any(|(footing, _)| *footing == wanted);
                assert_eq!(has(FloorCut::Chasm), area.chasm.is_some());
                assert!(area.chasm.is_some() || has(FloorCut::Water) != area.water.is_empty());
                (pools, chasms) = (pools + u32::from(has(FloorCut::Water)), chasms + u32::from(has(FloorCut::Chasm)));
            }
        }
        assert!(cut.places().iter().all(|(stair, x)| (x - cut.scale.across(stair.at.centre())).abs() < 2.0));
    }
    assert!(pools > 0 && chasms > 0);
}

#[test]
fn both_entrances_are_open_to_the_air_and_name_their_rooms() {
    for adventure in ["side", "cut"].map(dungeon) {
        let cut = Cut::best(&adventure, || Palette::of(Style::Ink));
        let (ways, ground) = (cut.ways(), cut.ground());
        assert_eq!(adventure.brief.entrances().count(), 2);
        for stair in adventure.brief.entrances() {
            let level = adventure.level(stair.to).unwrap();
            let (landing, _) = level.landings().find(|(_, alcove)| alcove.stair == stair.id).unwrap();
            let to = format!("to {}", level.label(landing));
            assert!(ways.labels.iter().any(|mark| matches!(mark, Mark::Words(words, _) if words.ends_with(&to))));
            let y = if stair.kind == StairKind::Tunnel { cut.floor(stair.to) } else { SKY - 0.4 };
            let is_mouth = |at: &Point| (at.y - y).abs() < 0.01 && !polygon::contains(&ground, *at + (0.01, 0.0));
            assert!(ways.hollows.iter().flatten().any(is_mouth), "{:?}", stair.kind);
        }
    }
}
