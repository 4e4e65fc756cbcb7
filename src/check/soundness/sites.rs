//! The maps of the wilderness sites.

use crate::geometry::Point;
use crate::model::site::{Patch, Site, SiteMap};
use crate::model::{Adventure, is_slug};

/// The largest radius or scale of a thing on a map.
const LARGEST_REACH: f64 = 6.0;
/// How many squares its ground may run on beyond its edge.
const OVERRUN: i32 = 60;

pub fn soundness(adventure: &Adventure) -> Result<(), String> {
    let is_sound = |SiteMap { id, plan, areas, .. }: &SiteMap| {
        is_slug(id)
            && [plan.columns, plan.rows].iter().all(|side| (10..=100).contains(side))
            && plan
                .things
                .iter()
                .chain(&plan.hazards)
                .all(|thing| (0.01..=LARGEST_REACH).contains(&thing.reach().length()))
            && plan
                .walls
                .iter()
                .all(|wall| wall.line.len() > 1 && wall.line.iter().all(|&dot| is_near(plan, dot.into())))
            && plan.patches.iter().flat_map(Patch::rings).flatten().all(|point| is_near(plan, point))
            && areas.iter().all(|area| plan.bounds().contains(area.at))
    };
    let damaged = adventure.site_maps.iter().find(|map| !is_sound(map));
    damaged
        .map_or(Ok(()), |map| Err(format!("the map of the site {:?} has a size or a part that cannot exist", map.id)))
}

fn is_near(plan: &Site, point: Point) -> bool {
    plan.bounds().grown(OVERRUN).rect().contains(point)
}
