//! An adventure as the page shows it: its chapters as HTML, and its maps with what can be pressed on them.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::response::Response;
use html_escape::{encode_double_quoted_attribute as attribute, encode_text};
use kurbo::Rect;
use serde_json::{Value, json};

use super::reply::reply;
use super::{Desk, download, editing, play, screen};
use crate::book::{self, Anchor, Block, BookPart};
use crate::draw::{self, Audience, OwnFonts};
use crate::error::Error;
use crate::export::figure::{MapFigure, share_of};
use crate::export::html::HtmlPage;
use crate::export::{self, Output};
use crate::folder::{self, shelf::missing};
use crate::geometry::Hex;
use crate::model::region::Region;
use crate::model::{Adventure, Handle, Index, MapId, Ref, SURFACE};

pub async fn book(State(desk): State<Arc<Desk>>, Path(name): Path<String>) -> Response {
    reply(move || {
        let (open, output) = desk.open(&name)?;
        crate::check::printable(&open.adventure)?;
        let (book, no_figures) = (book::compose(&open.adventure), BTreeMap::new());
        let page = HtmlPage::new(&book, &no_figures);
        let chapter = |part: &BookPart| {
            let maps = part.blocks.iter().filter_map(|block| match block {
                Block::Map { map, caption } => Some(json!({ "stem": map.stem(), "caption": caption })),
                _ => None,
            });
            json!({
                "name": part.name,
                "title": part.blocks.first().and_then(Block::heading).map(|heading| &heading.text),
                "maps": Vec::from_iter(maps),
                "html": String::from_iter(part.blocks.iter().map(|block| match block {
                    Block::Map { map, .. } => unkeyed_rooms(&open.adventure, map),
                    _ => page.block(block),
                })),
            })
        };
        Ok(Json(json!({
            "title": book.title,
            "version": open.version,
            "link": folder::link(&desk.shelf.folder(&name)?),
            "undo": folder::last_change(&desk.shelf.folder(&name)?),
            "redo": folder::last_undone(&desk.shelf.folder(&name)?),
            "problems": editing::problems(&open.adventure),
            "orphans": editing::orphans(&open.adventure),
            "warning": OwnFonts::read(&output.fonts)?.warning_for_map(&String::from_iter(book.letters())),
            "style": output.style,
            "time": output.time,
            "season": output.season,
            "grid": output.grid,
            "has_sites": export::has_sites(&open.adventure),
            "paper": output.paper,
            "is_one_shot": output.is_one_shot(&open.adventure)?,
            "themes": Vec::from_iter(open.adventure.packs.straight()?.themes.iter().map(|theme| &theme.id)),
            "chapters": Vec::from_iter(book.parts().iter().map(chapter)),
            "parts": parts(&open.adventure),
            "rooms": play::rooms(&open.adventure),
            "play": folder::play::read(&desk.shelf.folder(&name)?),
            "screen": screen::token(&name),
            "handouts": screen::handouts(&open.adventure),
            "villain": open.adventure.story.villain.name,
            "whereabouts": whereabouts(&open.adventure)?,
            "can_print": cfg!(feature = "pdf"),
            "has_one_page": download::has_one_page(&open.adventure),
        })))
    })
    .await
}

fn whereabouts(adventure: &Adventure) -> Result<Vec<String>, Error> {
    if adventure.packs.is_empty() { Ok(Vec::new()) } else { crate::Adventure(adventure.clone()).whereabouts() }
}

/// The inn's rooms have no entries, so a list of them gives its plan's numbers somewhere to lead.
fn unkeyed_rooms(adventure: &Adventure, map: &MapId) -> String {
    let plan = adventure.site_maps.iter().find(|plan| plan.hex.is_none() && *map == MapId::Site(plan.id.clone()));
    let Some(plan) = plan else { return String::new() };
    let rooms = (1_u32..).zip(&plan.areas).filter_map(|(number, area)| {
        let anchor = Anchor::of_key(adventure, map, &number.to_string())?;
        let (id, title) = (attribute(anchor.as_str()), encode_text(&area.title));
        Some(format!(r#"<li id="{id}">{title}</li>"#))
    });
    format!(r#"<ol class="plan">{}</ol>"#, String::from_iter(rooms))
}

/// What can be changed under each heading.
fn parts(adventure: &Adventure) -> BTreeMap<Anchor, Value> {
    let levels = adventure
        .levels
        .iter()
        .flat_map(|level| level.rooms().map(|(area, _)| Handle::Room(area.id)).chain([Handle::Level(level.number)]));
    let towns = adventure.settlements().iter().map(|town| Handle::Town(town.id.clone()));
    let sites = adventure.region.iter().flat_map(|it| &it.places).map(|place| Handle::Site(place.id.clone()));
    let buildings = adventure.settlements().iter().zip(&adventure.towns).flat_map(|(settlement, town)| {
        town.numbered().map(|(number, _)| Handle::Building(settlement.id.clone(), number, town.layout.ink))
    });
    let mapped = adventure.site_maps.iter().filter(|map| map.hex.is_some());
    let areas = mapped.flat_map(|map| {
        (1..=map.areas.len() as u32).map(|number| Handle::SiteArea(map.id.clone(), number, map.plan.ink))
    });
    // Of two handles for one heading the later counts, so that a note is edited in the file that it has.
    let noted = adventure.notes.iter().filter_map(|note| note.on.clone());
    let handles = adventure
        .locked
        .iter()
        .cloned()
        .chain(levels)
        .chain(towns)
        .chain(sites)
        .chain(buildings)
        .chain(areas)
        .chain(noted.filter(|it| *it != Handle::Story));
    let part = |(anchor, handle): (Anchor, Handle)| {
        let note = adventure.notes.iter().find(|note| note.on.as_ref() == Some(&handle));
        let part = json!({
            "target": adventure.target(&handle)?.to_string(),
            "whole": adventure.target(&handle)?.whole(),
            "edited": adventure.edits.parts.contains(&handle),
            "locked": adventure.locked.contains(&adventure.lock_for(&handle)),
            "note": note.map_or("", |note| &note.text),
        });
        Some((anchor, part))
    };
    let mut parts: BTreeMap<Anchor, Value> = book::anchors(adventure, handles).into_iter().filter_map(part).collect();
    for (map, hex) in adventure.site_maps.iter().filter_map(|map| Some((map, map.hex?))) {
        let entry = Anchor::of_key(adventure, &MapId::Region, &hex.to_string()).and_then(|it| parts.get(&it).cloned());
        parts.extend(entry.map(|part| (Anchor::of_site(&map.id), part)));
    }
    parts
}

/// The map that a file's stem names, and who it is for.
pub fn sheet(adventure: &Adventure, stem: &str) -> Result<(MapId, Audience), Error> {
    let find = |stem: &str| adventure.maps().into_iter().find(|map| map.stem() == stem);
    let players = || find(stem.strip_suffix("-player")?).filter(MapId::has_players_copy);
    find(stem)
        .map(|map| (map, Audience::Dm))
        .or_else(|| Some((players()?, Audience::Players)))
        .ok_or_else(|| missing(stem))
}

pub async fn map(State(desk): State<Arc<Desk>>, Path((name, stem)): Path<(String, String)>) -> Response {
    reply(move || desk.open(&name).and_then(|(open, output)| drawn(&open.adventure, &stem, &output))).await
}

pub fn drawn(adventure: &Adventure, stem: &str, output: &Output) -> Result<Json<Value>, Error> {
    let (map, audience) = sheet(adventure, stem)?;
    let scene = draw::map(adventure, &map, audience, output.look(), &OwnFonts::read(&output.fonts)?)
        .ok_or_else(|| missing(stem))?;
    let MapFigure { title, size_px, mut spots, svg, .. } = MapFigure::of(adventure, &map, &scene);
    let mut ways = match (&map, &adventure.region) {
        (MapId::Level(number), _) => stairs(adventure, *number),
        (MapId::Region, Some(region)) => {
            let hexes = region.land.tiles.hexes().filter_map(|hex| {
                let at = share_of(&scene, round_hex(region, hex, 1.0));
                Some((Anchor::of_key(adventure, &map, &hex.to_string())?, at))
            });
            spots = hexes.collect();
            ways_from(adventure, region)
        }
        _ => Vec::new(),
    };
    if audience == Audience::Players {
        (spots, ways) = Default::default();
    }
    let level =
        if let (&MapId::Level(number), Audience::Dm) = (&map, audience) { adventure.level(number) } else { None };
    let plan = level.map(|level| editing::plan(level, scene.view));
    let ways = Vec::from_iter(ways.into_iter().map(|(to, label, at)| (to, share_of(&scene, at), label)));
    Ok(Json(json!({ "title": title, "size": size_px, "svg": svg, "spots": spots, "ways": ways, "plan": plan })))
}

/// Where it leads on another map, what to call it, and where it is on this one.
type Way = (Anchor, String, Rect);

fn stairs(adventure: &Adventure, number: u32) -> Vec<Way> {
    let index = Index::new(adventure);
    let stair = |stair: &crate::model::Stair| {
        let cell = adventure.level(number)?.stair_cell(stair);
        let (far, at) = (stair.other_end(number), Rect::from_center_size(cell.centre(), (1.6, 1.6)));
        if far == SURFACE {
            let hex = adventure.region.as_ref()?.entrance()?.hex.to_string();
            return Some((Anchor::of_key(adventure, &MapId::Region, &hex)?, format!("Out to hex {hex}"), at));
        }
        let (level, area) = index.find(Ref::Stair(stair.id, far))?;
        let way = if far > number { "Down" } else { "Up" };
        Some((Anchor::of_room(far, area.number), format!("{way} to {}", level.label(area)), at))
    };
    adventure.brief.stairs_on(number).filter_map(stair).collect()
}

/// A square at a hex's middle, whose side is a share of the hex's height.
fn round_hex(region: &Region, hex: Hex, side: f64) -> Rect {
    draw::region::placing(region).1.transform_rect_bbox(Rect::from_center_size(hex.centre(), (side, side)))
}

fn ways_from(adventure: &Adventure, region: &Region) -> Vec<Way> {
    let towns = book::anchors(adventure, region.settlements.iter().map(|town| Handle::Town(town.id.clone())));
    let towns = towns.into_iter().zip(&region.settlements).map(|((anchor, _), town)| (anchor, &town.name, town.hex));
    let sites = adventure.site_maps.iter().filter_map(|map| Some((Anchor::of_site(&map.id), &map.name, map.hex?)));
    let dungeon = region.entrance().map(|place| (Anchor::of_room(1, 1), &adventure.story.dungeon, place.hex));
    let way = |(to, name, hex): (Anchor, &String, Hex)| (to, format!("Into {name}"), round_hex(region, hex, 0.62));
    towns.chain(sites).chain(dungeon).map(way).collect()
}
