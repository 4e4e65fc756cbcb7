use std::collections::BTreeSet;

use clap::ValueEnum;

use super::*;
use crate::content::Content;
use crate::content::plan::SpotRole;
use crate::geometry::{Point, polygon};
use crate::model::encounter::Setting;
use crate::model::site::{Site, SiteGround, SiteThingSort};

/// A river with one bridge, and a ford.
const CROSSING: &str = r#"
grass all
water path 3 15,-1 15,21
shallows rect 12,17 18,19
planks rect 12,9 18,10
party 4.5,9.5
foes 22.5,9.5
spot centre 20,9 "mill" "-"
spot choke 15,9.5 "bridge" "-"
spot bypass 15,18 "ford" "-"
spot feature 19,11 "bell" "-"
"#;

fn content() -> &'static Content {
    Content::builtin().unwrap()
}

fn draw_at(drawing: &str, size: (u32, u32)) -> Result<Site, String> {
    let plan: PlanRow = serde_json::from_value(serde_json::json!({ "id": "river/trial", "draw": drawing })).unwrap();
    lay_out(content(), &plan, size, &[], &Seed::new("trial")).map(|field| field.site).map_err(|why| why.to_string())
}

fn battle_plans() -> impl Iterator<Item = &'static PlanRow> {
    Setting::value_variants().iter().flat_map(|setting| content().plans_of(&setting.id()))
}

fn is_within(rings: &[polygon::Ring], point: Point) -> bool {
    rings.iter().filter(|ring| polygon::contains(ring, point)).count() % 2 == 1
}

fn props<'s>(site: &'s Site, id: &'s str) -> impl Iterator<Item = Point> + 's {
    site.things
        .iter()
        .filter(move |thing| thing.sort == SiteThingSort::Prop(id.to_owned()))
        .map(|thing| thing.at.into())
}

#[test]
fn every_setting_has_four_plans_whose_spots_are_not_all_alike() {
    for setting in Setting::value_variants() {
        let roles = |plan: &&PlanRow| {
            let steps = plan.draw.all_steps().into_iter();
            let mut roles =
                Vec::from_iter(steps.filter_map(|it| if let Verb::Spot(role) = it.verb { Some(role) } else { None }));
            roles.sort();
            roles
        };
        let plans = content().plans_of(&setting.id());
        assert!(plans.len() >= 4 && BTreeSet::from_iter(plans.iter().map(roles)).len() > 1, "{setting:?}");
    }
}

#[test]
fn every_plan_says_for_any_foe_how_its_fight_is_about_its_centrepiece() {
    let is_told = |plan: &PlanRow| {
        let names_both = plan.reason.iter().all(|line| line.text.names("who") && line.text.names("centre"));
        names_both && plan.reason.iter().any(|line| line.needs.is_empty()) && !plan.title.is_empty()
    };
    assert_eq!(Vec::from_iter(battle_plans().filter(|plan| !is_told(plan)).map(|plan| &plan.id)), [""; 0]);
}

#[test]
fn every_plan_is_proved_and_stands_no_prop_in_rock() {
    let fault = |plan: &PlanRow| {
        let field = match lay_out(content(), plan, (30, 20), &[], &Seed::new("proof")) {
            Ok(field) => field,
            Err(why) => return Some(why.to_string()),
        };
        let rock = field.site.covered_by(|ground| ground == SiteGround::Rock);
        let is_deep = |at: Point| {
            [(0.3, 0.0), (-0.3, 0.0), (0.0, 0.3), (0.0, -0.3)].iter().all(|&off| is_within(&rock, at + off))
        };
        let buried =
            field.site.things.iter().find(|it| matches!(it.sort, SiteThingSort::Prop(_)) && is_deep(it.at.into()));
        assert_eq!(field.spots[0].role, SpotRole::Centre);
        buried.map(|thing| format!("{}: {thing:?}", plan.id))
    };
    assert_eq!(Vec::from_iter(battle_plans().filter_map(fault)), [""; 0]);
}

#[test]
fn a_ship_has_a_mast_and_is_steered_from_its_blunt_end() {
    let mut wheels = 0;
    for plan in content().plans_of("ship") {
        let site = lay_out(content(), plan, (30, 20), &[], &Seed::new("rig")).unwrap().site;
        let deck = site.covered_by(|ground| ground == SiteGround::Planks);
        assert!(props(&site, "mast").next().is_some(), "{}", plan.id);
        for wheel in site.things.iter().filter(|thing| thing.sort == SiteThingSort::Prop("wheel".to_owned())) {
            // Another ship's mast may be nearer than its own.
            let (keel, wheel) = (wheel.reach().normalize(), Point::from(wheel.at));
            let own = props(&site, "mast").filter(|&mast| keel.cross(mast - wheel).abs() < 1.0);
            let mast = own.min_by(|a, b| a.distance(wheel).total_cmp(&b.distance(wheel))).unwrap();
            let aft = (wheel - mast).normalize();
            let end = (0..12).map(|step| wheel + aft * f64::from(step) * 0.25).find(|&at| !is_within(&deck, at));
            let transom = end.unwrap() - aft * 0.5;
            assert!([-1.0, 1.0].iter().all(|&side| is_within(&deck, transom + aft.turn_90() * side)), "{}", plan.id);
            wheels += 1;
        }
    }
    assert!(wheels >= 3);
}

#[test]
fn a_river_that_leaves_the_sheet_crosses_a_map_of_any_size() {
    for size in [(12, 10), (30, 20), (100, 24), (90, 100)] {
        let site = draw_at(CROSSING, size).unwrap();
        let water = site.covered_by(|ground| matches!(ground, SiteGround::Water | SiteGround::Shallows));
        let edge = polygon::corners(site.bounds().rect().inset(-0.05));
        let is_wet = |side: &(Point, Point)| polygon::sample(&[side.0, side.1], 0.5).any(|at| is_within(&water, at));
        assert_eq!(((site.columns, site.rows), polygon::sides(&edge).filter(is_wet).count()), (size, 2));
    }
}

#[test]
fn a_large_map_underground_is_not_left_as_solid_rock() {
    let drawing = CROSSING.replace("grass all", "stone all\nrock all\ndig stone rect 1,1 29,20 path 2 -1,9 31,9");
    let row = serde_json::json!({ "id": "cave/trial", "dark": true, "draw": drawing });
    let plan: PlanRow = serde_json::from_value(row).unwrap();
    let site = lay_out(content(), &plan, (70, 60), &[], &Seed::new("warren")).unwrap().site;
    let rock: i32 = polygon::covered(&site.solid(), site.bounds()).iter().map(|run| run.area()).sum();
    assert!(70 * 60 - rock > 30 * 20 + 600, "{rock}");
}

#[test]
fn a_plan_that_fails_its_proof_says_which_line_and_why() {
    for (from, to, why) in [
        ("choke 15,9.5", "choke 8,2", "`spot choke 8,2 \"bridge\" \"-\"`: shutting it"),
        ("spot feature", "spot height", "no higher"),
        ("spot feature", "spot rough", "not difficult"),
        ("spot feature", "spot cover 25,3", "nothing there to hide behind"),
        ("spot centre", "spot hazard", "no `spot centre`"),
        ("party", "wall masonry 20,-1 20,21\nparty", "can walk only as near as"),
        ("party", "wall masonry 12,16 12,20 18,20 18,16 12,16\nparty", "cannot get there"),
        ("party", "rock rect 0,4 10,15\nparty", "no four clear squares"),
        ("party", "door 3,3\nparty", "no wall at 3,3"),
    ] {
        let fault = draw_at(&CROSSING.replace(from, to), (30, 20)).unwrap_err();
        assert!(fault.contains(why) && fault.contains("river/trial"), "{fault}");
    }
}

#[test]
fn rooms_share_one_wall_and_a_door_leaves_a_gap_of_its_own_width() {
    let rooms = "room flags rect 1,1 5,5\nroom planks rect 5,1 9,5 wall=timber\ndoor 5,2.5\nwindow 3,1";
    let site = draw_at(&format!("{CROSSING}{rooms}"), (30, 20)).unwrap();
    let length = |wall: &crate::model::site::SiteWall| {
        crate::geometry::plots::line::length(&crate::model::site::points(&wall.line))
    };
    assert_eq!(site.walls.iter().map(length).sum::<f64>(), 16.0 + 12.0 - 1.0);
    assert_eq!((site.doors.len(), site.windows.len(), site.indoors.len()), (1, 1, 1));
}
