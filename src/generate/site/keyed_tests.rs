use std::collections::BTreeSet;

use rayon::prelude::*;

use super::key::KeyedArea;
use super::keyed::try_site;
use super::*;
use crate::content::plan::admits;
use crate::content::{ANY_SITE, Content, PartRole, PartRow};
use crate::model::SiteMapKind;
use crate::model::site::{Site, SiteGround};

fn content() -> &'static Content {
    Content::builtin().unwrap()
}

fn plans_of(kind: SiteMapKind) -> Vec<&'static PlanRow> {
    content().plans_of(&format!("site-{kind:?}").to_lowercase())
}

/// The ids of the rows that have this kind of map, and the one that stands for a pack's.
fn rows_of(kind: SiteMapKind) -> Vec<&'static str> {
    let rows = content().region.site.iter().filter(|row| row.map == Some(kind));
    rows.map(|row| row.id.as_str()).chain([ANY_SITE]).collect()
}

fn parts_of(plan: &PlanRow, row: &str) -> Vec<&'static PartRow> {
    let is_its =
        |part: &&PartRow| part.site.as_deref() == Some(row) && plan.id.starts_with(&format!("site-{}/", part.map));
    content().parts.iter().filter(is_its).collect()
}

fn drawn(plan: &'static PlanRow, row: &str, seed: u32) -> Result<(Site, Vec<KeyedArea<'static>>), Error> {
    let (parts, marks) = (parts_of(plan, row), [row, "lived"].map(str::to_owned));
    let seed = Seed::new("keyed").child(format_args!("{row}/{seed}"));
    attempt(plan, &seed, |rng| try_site(content(), plan, &parts, &marks, rng))
}

#[test]
fn every_site_fits_each_of_its_plans_in_4_to_12_areas() {
    for kind in SiteMapKind::ALL {
        let sizes = rows_of(kind).into_par_iter().flat_map_iter(|row| {
            let mut plans = plans_of(kind);
            plans.retain(|plan| admits(&plan.sites, &[row.to_owned()]));
            assert!(plans.len() >= 2, "{row}");
            plans.into_iter().map(move |plan| {
                let (_, rooms) = drawn(plan, row, 0).unwrap_or_else(|why| panic!("{row}: {why}"));
                let roles = Vec::from_iter(rooms.iter().flat_map(|room| &room.roles));
                assert!(roles.len() == PartRole::ALL.len() && *roles[0] == PartRole::Approach, "{}", plan.id);
                assert!(rooms.iter().all(|room| room.roles.is_empty() != room.step.texts.is_empty()), "{}", plan.id);
                assert!((4..=12).contains(&rooms.len()), "{}: {}", plan.id, rooms.len());
                rooms.len()
            })
        });
        let sizes: BTreeSet<usize> = sizes.collect();
        assert!(plans_of(kind).len() >= 4 && sizes.len() >= 4, "{kind:?}: {sizes:?}");
    }
}

#[test]
fn towers_and_keeps_have_an_upper_floor_and_a_stair_to_it() {
    for plan in [SiteMapKind::Tower, SiteMapKind::Keep].into_iter().flat_map(plans_of) {
        let (site, _) = drawn(plan, ANY_SITE, 0).unwrap();
        assert!(site.patches.iter().any(|patch| patch.ground == SiteGround::Blank), "{}", plan.id);
        assert!(site.captions.iter().any(|(words, _)| words == "First floor"), "{}", plan.id);
        assert!(site.props().filter(|id| id.starts_with("newel")).count() >= 2, "{}", plan.id);
    }
}

#[test]
fn castles_of_one_plan_differ_in_their_walls_or_their_rooms() {
    for plan in plans_of(SiteMapKind::Keep) {
        let layout = |seed| {
            let (site, rooms) = drawn(plan, ANY_SITE, seed).unwrap();
            // Neither of these changes when a map is mirrored.
            let walls = Vec::from_iter(site.walls.iter().map(|wall| (wall.kind, wall.line.len())));
            (walls, Vec::from_iter(rooms.iter().map(|room| &room.step.names)))
        };
        assert_eq!(BTreeSet::from_iter((0..5).map(layout)).len(), 5, "{}", plan.id);
    }
}

#[test]
fn every_inn_has_a_taproom_and_beds() {
    let plans = content().plans_of("site-tavern");
    assert!(plans.len() >= 4);
    for (plan, seed) in plans.into_iter().flat_map(|plan| (0..3).map(move |seed| (plan, seed))) {
        let (site, rooms) = drawn(plan, "", seed).unwrap();
        assert!(rooms[0].step.names == ["Taproom"] && (4..=12).contains(&rooms.len()), "{}", plan.id);
        assert!(site.props().any(|id| id.starts_with("bed") || id.starts_with("cot")), "{}", plan.id);
    }
}

#[test]
fn plans_ask_only_for_sites_that_exist() {
    let drawings = content().plans.iter().map(|it| &it.draw).chain(content().stamps.iter().map(|it| &it.draw));
    let asked = drawings.flat_map(|it| it.all_steps()).flat_map(|step| &step.sites);
    let known = Vec::from_iter(SiteMapKind::ALL.into_iter().flat_map(rows_of).chain(["lived", "desert"]));
    for word in asked.chain(content().plans.iter().flat_map(|plan| &plan.sites)) {
        assert!(known.contains(&word.trim_start_matches('!')), "{word}");
    }
}

#[test]
fn a_key_names_other_areas_by_role_since_their_numbers_vary() {
    for part in content().parts.iter() {
        let texts = format!("{:?}", (&part.look, &part.detail, &part.folk)).to_lowercase();
        assert!((1..=9).all(|number| !texts.contains(&format!("area {number}"))), "{texts}");
    }
}
