//! The maps of the wilderness sites.

use crate::content::PartRole;
use crate::model::site::{SiteMap, Sort};
use crate::model::{Adventure, Group, Index, is_slug};

/// The largest radius or scale of a thing on a map.
const LARGEST_REACH: f64 = 6.0;

pub fn soundness(adventure: &Adventure) -> Result<(), String> {
    let is_sound = |SiteMap { id, plan, areas, .. }: &SiteMap| {
        is_slug(id)
            && [plan.columns, plan.rows].iter().all(|side| (10..=100).contains(side))
            && plan.things.iter().all(|thing| (0.01..=LARGEST_REACH).contains(&thing.reach().length()))
            && plan.walls.iter().all(|wall| wall.line.len() > 1)
            && areas.iter().all(|area| plan.bounds().contains(area.at))
    };
    let damaged = adventure.site_maps.iter().find(|map| !is_sound(map));
    damaged
        .map_or(Ok(()), |map| Err(format!("the map of the site {:?} has a size or a part that cannot exist", map.id)))
}

fn members<'a>(groups: impl Iterator<Item = &'a Group>) -> Vec<(&'a String, u32)> {
    let mut members: Vec<_> = groups.flat_map(|group| group.hp.iter().map(|&hp| (&group.creature, hp))).collect();
    members.sort();
    members
}

/// Each mapped site has a map whose key holds just its creatures, and whose props can be drawn.
pub fn site_maps(adventure: &Adventure, _: &Index) -> Vec<String> {
    let briefs = adventure.region.iter().flat_map(|region| region.mapped_sites());
    let faults = briefs.filter_map(|brief| {
        let Some(map) = adventure.site_map(&brief.id) else { return Some(format!("{} has no map", brief.name)) };
        let posted = map.areas.iter().flat_map(|area| &area.features).flat_map(|feature| &feature.groups);
        let is_drawn = |sort: &Sort| !matches!(sort, Sort::Prop(id) if !adventure.copies.props.contains_key(id));
        let fault = match () {
            () if map.areas.len() != PartRole::ALL.len() => "has areas missing from its key",
            () if members(posted) != members(brief.groups.iter()) => "has other creatures in its key than in its hex",
            () if !map.plan.things.iter().all(|thing| is_drawn(&thing.sort)) => "has a prop with no drawing",
            () => return None,
        };
        Some(format!("{} {fault}", brief.name))
    });
    faults.collect()
}
