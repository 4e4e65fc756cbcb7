//! The maps of the wilderness sites.

use crate::content::PartRole;
use crate::model::site::SiteThingSort;
use crate::model::{Adventure, Group, Index};

pub const INVARIANTS: [(&str, super::Invariant); 1] = [("site-maps", site_maps)];

fn members<'a>(groups: impl Iterator<Item = &'a Group>) -> Vec<(&'a String, u32)> {
    let mut members: Vec<_> = groups.flat_map(|group| group.hp.iter().map(|&hp| (&group.creature, hp))).collect();
    members.sort();
    members
}

/// Each mapped site has a map whose key holds just its creatures, and whose props can be drawn.
fn site_maps(adventure: &Adventure, _: &Index) -> Vec<String> {
    let briefs = adventure.region.iter().flat_map(|region| region.mapped_sites());
    let faults = briefs.filter_map(|brief| {
        let Some(map) = adventure.site_map(&brief.id) else { return Some(format!("{} has no map", brief.name)) };
        let posted = map.areas.iter().flat_map(|area| &area.features).flat_map(|feature| &feature.groups);
        let is_drawn =
            |sort: &SiteThingSort| !matches!(sort, SiteThingSort::Prop(id) if !adventure.copies.props.contains_key(id));
        let fault = match () {
            () if PartRole::ALL.iter().any(|&role| map.area_of(role).is_none()) => "has areas missing from its key",
            () if members(posted) != members(brief.groups.iter()) => "has other creatures in its key than in its hex",
            () if !map.plan.things.iter().all(|thing| is_drawn(&thing.sort)) => "has a prop with no drawing",
            () => return None,
        };
        Some(format!("{} {fault}", brief.name))
    });
    faults.collect()
}

#[cfg(test)]
mod tests {
    use crate::check::{check, soundness};
    use crate::generate::tests::adventure;
    use crate::model::Adventure;

    #[test]
    fn a_site_map_that_disagrees_with_its_hex_fails() {
        let sound = adventure("sites", |options| (options.scope, options.levels) = (crate::Scope::Full, Some(1)));
        let breakages: [fn(&mut Adventure); 4] = [
            |adventure| _ = adventure.site_maps.remove(0),
            |adventure| _ = adventure.site_maps[0].areas.remove(0),
            |adventure| {
                let features = adventure.site_maps[0].areas.iter_mut().flat_map(|area| &mut area.features);
                features.flat_map(|feature| &mut feature.groups).for_each(|group| group.hp.push(1));
            },
            |adventure| adventure.copies.props.clear(),
        ];
        assert_eq!(check(&sound), []);
        for breakage in breakages {
            let mut broken = sound.clone();
            breakage(&mut broken);
            assert!(check(&broken).iter().any(|failure| failure.invariant == "site-maps"));
        }
        let mut vast = sound;
        vast.site_maps[0].plan.columns = 1 << 30;
        assert!(soundness(&vast).is_err());
    }
}
