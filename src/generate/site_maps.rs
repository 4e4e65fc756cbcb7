//! Maps and keys for the region's mapped sites, and the floor plan of the home town's tavern.

use super::prose::Writer;
use super::site;
use crate::error::Error;
use crate::model::site::{SiteArea, SiteGround, SiteMap, SiteThingSort};
use crate::model::{Adventure, Hand, SiteBrief, Terrain, Text};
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
        let row = adventure.region.as_ref().and_then(|it| it.place(brief.hex)).map_or("", |place| &place.kind);
        let map = kept(&brief.id, is_same).map_or_else(|| key_site(row, &brief, &seed.child(&brief.id), writer), Ok)?;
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
    let (plan, places) = site::tavern_plan(writer.content, &seed.child(&id))?;
    let area = |room: site::KeyedArea| SiteArea {
        title: room.step.names[0].replace('-', " "),
        at: room.at,
        roles: Vec::new(),
        features: Vec::new(),
    };
    let areas = places.into_iter().map(area).collect();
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

fn key_site(row: &str, brief: &SiteBrief, seed: &Seed, writer: &mut Writer) -> Result<SiteMap, Error> {
    writer.rng = seed.stream("key");
    writer.spells.clear();
    let key = site::Key::choose(row, brief, writer)
        .ok_or_else(|| Error::generation(format!("the tables cannot key the site {:?}", brief.id)))?;
    let (mut plan, places) = site::keyed(writer.content, brief.kind, &key, seed)?;
    suit_to_terrain(&mut plan, brief.terrain);
    Ok(SiteMap {
        areas: key.write(brief, &places, writer),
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
        Terrain::Desert => (SiteGround::Sand, SiteGround::Dune, SiteThingSort::Rock),
        Terrain::Barrens => (SiteGround::Stone, SiteGround::Rubble, SiteThingSort::Rock),
        Terrain::Mountains => (SiteGround::Stone, SiteGround::Rubble, SiteThingSort::Conifer),
        Terrain::Swamp => (SiteGround::Marsh, SiteGround::Mud, SiteThingSort::Broadleaf),
        Terrain::Jungle => (SiteGround::Grass, SiteGround::Undergrowth, SiteThingSort::Palm),
        _ => return,
    };
    for patch in &mut plan.patches {
        patch.ground = [(SiteGround::Grass, open), (SiteGround::Undergrowth, rough)]
            .into_iter()
            .find(|(from, _)| *from == patch.ground)
            .map_or(patch.ground, |(_, to)| to);
    }
    for thing in plan.things.iter_mut().filter(|thing| thing.sort == SiteThingSort::Broadleaf) {
        // A rock is no wider than the trunk's square, which is all that the tree took up.
        let size = if tree == SiteThingSort::Rock { 0.4 } else { 1.0 };
        (thing.sort, thing.reach) = (tree.clone(), (thing.reach() * size).to_point().into());
    }
}
