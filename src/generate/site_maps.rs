//! Maps and keys for the region's mapped sites, and the floor plan of the home town's tavern.

use super::bestiary::Species;
use super::prose::{Scope, Writer};
use super::site;
use super::stock::label_of;
use crate::content::english::BOLD;
use crate::content::{PartRole, PartRow, fact};
use crate::error::Error;
use crate::model::site::{Ground, SiteArea, SiteMap, Sort};
use crate::model::{Adventure, Feature, Group, Hand, SiteBrief, Subject, Terrain, Text};
use crate::seed::Seed;

/// The tavern's name, and the id of its plan.
fn tavern(adventure: &Adventure) -> Option<(String, String)> {
    Some((adventure.towns.first()?.tavern()?.name.clone(), format!("{}-tavern", adventure.settlements().first()?.id)))
}

fn briefs(adventure: &Adventure) -> Vec<SiteBrief> {
    adventure.region.iter().flat_map(|region| region.mapped_sites()).collect()
}

/// Makes the maps of the sites that are new or changed since `before`, and keeps the rest.
pub fn refresh(
    adventure: &mut Adventure,
    before: Option<&Adventure>,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<(), Error> {
    let mut old = std::mem::take(&mut adventure.site_maps);
    let mut kept =
        |id: &str, is_same: bool| old.iter().position(|map| is_same && map.id == id).map(|place| old.remove(place));
    let known = before.map(briefs).unwrap_or_default();
    for brief in briefs(adventure) {
        // A reroll elsewhere may mend a reference in its treasure, which needs no new map.
        let is_same =
            known.iter().any(|known| SiteBrief { treasure: brief.treasure.clone(), ..known.clone() } == brief);
        let map = kept(&brief.id, is_same).map_or_else(|| key_site(&brief, &seed.child(&brief.id), writer), Ok)?;
        adventure.site_maps.push(SiteMap { treasure: brief.treasure, ..map });
    }
    if let Some((name, id)) = tavern(adventure) {
        let is_same = before.and_then(tavern).is_some_and(|(old, _)| old == name);
        let map = kept(&id, is_same).map_or_else(|| tavern_plan(id, name, seed, writer), Ok)?;
        adventure.site_maps.push(map);
    }
    Ok(())
}

fn tavern_plan(id: String, name: String, seed: &Seed, writer: &Writer) -> Result<SiteMap, Error> {
    const ROOMS: [&str; 4] = ["Taproom", "Kitchen", "Store", "Guest room"];
    let (plan, places) = site::tavern_plan(writer.content, &seed.child(&id))?;
    let area =
        |(i, at): (usize, _)| SiteArea { title: ROOMS[i.min(ROOMS.len() - 1)].to_owned(), at, features: Vec::new() };
    let areas = places.into_iter().enumerate().map(area).collect();
    Ok(SiteMap {
        id,
        name,
        hex: None,
        plan,
        areas,
        treasure: Text::default(),
        spells: Vec::new(),
        hand: Hand::default(),
    })
}

/// Who is in each area. The strongest is always with the treasure.
fn share_out(groups: &[Group]) -> Vec<(PartRole, Group)> {
    let mut posted: Vec<(PartRole, Group)> = Vec::new();
    let has_leader = groups.iter().any(|group| group.name.is_some());
    let main = groups.iter().position(|group| group.name.is_none());
    for (i, group) in groups.iter().enumerate() {
        let (count, mut hp) = (group.hp.len(), group.hp.iter().copied());
        let shares = match () {
            () if group.name.is_some() => vec![(PartRole::Leader, count)],
            () if Some(i) != main => vec![(PartRole::Common, count)],
            () => {
                let guards = (count / 5).max(usize::from(!has_leader));
                let lookouts = (count / 6).max(usize::from(count >= 3));
                vec![
                    (PartRole::Leader, guards),
                    (PartRole::Common, count - guards - lookouts),
                    (PartRole::Watch, lookouts),
                ]
            }
        };
        let parts = shares.into_iter().filter(|(_, share)| *share > 0);
        posted.extend(
            parts.map(|(role, share)| (role, Group { hp: hp.by_ref().take(share).collect(), ..group.clone() })),
        );
    }
    posted.sort_by_key(|(_, group)| group.name.is_none());
    posted
}

fn speak_of<'c>(group: &Group, writer: &Writer<'c>) -> Option<(Scope<'c>, Species<'c>)> {
    let (species, count) = (Species::by_id(writer.content, &group.creature)?, group.hp.len());
    let mut scope = Scope::default();
    scope.speak_of(
        group.name.clone().unwrap_or_else(|| species.the(count as u32)),
        count,
        species.pronoun(),
        species.facts(),
    );
    let (how_many, noun) = species.counted(count);
    scope.set(
        "who",
        group
            .name
            .as_ref()
            .map_or_else(|| format!("{how_many} {BOLD}{noun}{BOLD}"), |name| format!("{BOLD}{name}{BOLD}")),
    );
    Some((scope, species))
}

fn creatures(role: PartRole, groups: Vec<Group>, writer: &mut Writer) -> Option<Feature> {
    let (mut scope, species) = speak_of(groups.first()?, writer)?;
    let post = format!("{role:?}").to_lowercase();
    let look = writer.line(&format!("site.{post}"), &mut scope).capitalised();
    let mut detail = writer.line(&format!("site.{post}.alarm"), &mut scope);
    if role != PartRole::Watch && !species.risen {
        detail.push_sentence(writer.say_fresh(&species.creature.row.fights, &mut scope).unwrap_or_default());
    }
    for group in &groups[1..] {
        let (how_many, noun) = Species::by_id(writer.content, &group.creature)?.counted(group.hp.len());
        detail.push_sentence(format!(
            "Also here: {}.",
            group.name.clone().unwrap_or_else(|| format!("{how_many} {noun}"))
        ));
    }
    Some(Feature {
        half_of: None,
        handout: None,
        subject: Subject::Creatures,
        label: label_of(&look),
        look,
        detail,
        props: Vec::new(),
        groups,
    })
}

fn key_site<'c>(brief: &SiteBrief, seed: &Seed, writer: &mut Writer<'c>) -> Result<SiteMap, Error> {
    let missing = || Error::generation(format!("the tables cannot key the site {:?}", brief.id));
    writer.rng = seed.stream("key");
    writer.spells.clear();
    let largest = brief.groups.iter().max_by_key(|group| group.hp.len()).ok_or_else(missing)?;
    let (mut scope, _) = speak_of(largest, writer).ok_or_else(missing)?;
    scope.context.facts |= fact!("dry");
    let kind = format!("{:?}", brief.kind).to_lowercase();
    let mut choose = |role: PartRole| {
        let fits = |row: &&PartRow| {
            row.map == kind && row.role == role && row.needs.hold(scope.context) && row.detail.fits(scope.context.facts)
        };
        let rows = writer.content.parts.iter().filter(fits).map(|row| (row, !row.detail.card(), row.needs.weight()));
        writer.deck.draw(&mut writer.rng, rows)
    };
    let rows: Vec<&PartRow> = PartRole::ALL.into_iter().map(&mut choose).collect::<Option<_>>().ok_or_else(missing)?;
    let (mut plan, places) = site::keyed(writer.content, brief.kind, &rows, seed)?;
    suit_to_terrain(&mut plan, brief.terrain);

    let posted = share_out(&brief.groups);
    let area = |(row, at): (&'c PartRow, _)| {
        let scope = &mut scope.clone();
        let look = writer.say(&row.look, scope);
        let thing =
            Feature { label: label_of(&look), look, detail: writer.say(&row.detail, scope), ..Feature::default() };
        let here = posted.iter().filter(|(role, _)| *role == row.role).map(|(_, group)| group.clone());
        let features = creatures(row.role, here.collect(), writer).into_iter().chain([thing]).collect();
        SiteArea { title: writer.say(&row.name, scope).words(), at, features }
    };
    Ok(SiteMap {
        areas: rows.into_iter().zip(places).map(area).collect(),
        id: brief.id.clone(),
        name: brief.name.clone(),
        hex: Some(brief.hex),
        plan,
        treasure: brief.treasure.clone(),
        spells: std::mem::take(&mut writer.spells).into_iter().collect(),
        hand: writer.deck.take_hand(),
    })
}

/// Sites are laid out on grass among broadleaves. This gives them the ground and trees of their hex.
fn suit_to_terrain(plan: &mut crate::model::site::Site, terrain: Terrain) {
    let (open, rough, tree) = match terrain {
        Terrain::Desert => (Ground::Sand, Ground::Dune, Sort::Rock),
        Terrain::Barrens => (Ground::Stone, Ground::Rubble, Sort::Rock),
        Terrain::Mountains => (Ground::Stone, Ground::Rubble, Sort::Conifer),
        Terrain::Swamp => (Ground::Marsh, Ground::Mud, Sort::Broadleaf),
        Terrain::Jungle => (Ground::Grass, Ground::Undergrowth, Sort::Palm),
        _ => return,
    };
    for patch in &mut plan.patches {
        patch.ground = [(Ground::Grass, open), (Ground::Undergrowth, rough)]
            .into_iter()
            .find(|(from, _)| *from == patch.ground)
            .map_or(patch.ground, |(_, to)| to);
    }
    for thing in plan.things.iter_mut().filter(|thing| thing.sort == Sort::Broadleaf) {
        // A rock is no wider than the trunk's square, which is all that the tree took up.
        let size = if tree == Sort::Rock { 0.4 } else { 1.0 };
        (thing.sort, thing.reach) = (tree.clone(), (thing.reach() * size).to_point().into());
    }
}
