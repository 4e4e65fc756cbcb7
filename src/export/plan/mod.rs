//! The flat, stable view for users' scripts. It may gain fields and never loses one (see `docs/contributing/formats.md`).

mod hexes;
mod story;
mod towns;

use serde_json::{Value, json};

use super::map_path;
use crate::draw::{Audience, level};
use crate::model::{Adventure, Area, Doorway, Find, Index, KeyId, Level, MapId, Ref, SURFACE};

pub fn write(adventure: &Adventure) -> String {
    let index = Index::new(adventure);
    let brief = &adventure.brief;
    let stairs = brief.stairs.iter().filter(|stair| stair.from != SURFACE).map(|stair| {
        json!({
            "from": index.label(Ref::Stair(stair.id, stair.from)),
            "to": index.label(Ref::Stair(stair.id, stair.to)),
            "at": stair.at,
            "one_way": stair.one_way(),
            "kind": stair.kind,
        })
    });
    let mut plan = json!({
        "seed": adventure.seed,
        "title": adventure.story.title,
        "plot": Some(&adventure.story.plot).filter(|id| !id.is_empty()),
        "system": adventure.settings.system,
        "levels": adventure.levels.iter().map(|level| level_plan(adventure, level)).collect::<Value>(),
        "entrances": brief.entrances().map(|stair| index.label(Ref::Stair(stair.id, stair.to))).collect::<Value>(),
        "goal": index.label(Ref::Lair),
        "weakness": index.label(Ref::Weakness),
        "stairs": stairs.collect::<Value>(),
        "hexes": hexes::list(adventure),
        "towns": towns::list(adventure),
    });
    story::add_to(&mut plan, adventure, &index);
    format!("{plan}\n")
}

fn key_name(key: KeyId) -> String {
    format!("key-{}", key.0)
}

fn level_plan(adventure: &Adventure, level: &Level) -> Value {
    let [(cell_px, origin_px), (player_cell_px, player_origin_px)] =
        [Audience::Dm, Audience::Players].map(|audience| {
            let (view, cell_px) = level::framing(adventure, level, audience);
            (cell_px, [view.x0, view.y0].map(|cells| -cells as i64 * i64::from(cell_px)))
        });
    let label = |id| level.area(id).map(|area| level.label(area));
    let doorway = |doorway: &Doorway| {
        json!({
            "a": label(doorway.a),
            "b": label(doorway.b),
            "edge": doorway.edge,
            "kind": doorway.kind,
            "secret": doorway.is_secret(),
            "trapped": doorway.trap.is_some(),
            "key": doorway.key.map(key_name),
            "material": doorway.leaf.as_ref().map(|leaf| leaf.material),
        })
    };
    json!({
        "number": level.number,
        "title": level.title,
        "theme": adventure.brief.levels[level.number as usize - 1].theme,
        "works": adventure.brief.levels[level.number as usize - 1].works.first(),
        "image": {
            "file": map_path(&MapId::Level(level.number), Audience::Dm, "png"),
            "player_file": map_path(&MapId::Level(level.number), Audience::Players, "png"),
            "cell_px": cell_px,
            "origin_px": origin_px,
            "player_cell_px": player_cell_px,
            "player_origin_px": player_origin_px,
        },
        "areas": level.areas.iter().map(|area| area_plan(adventure, level, area)).collect::<Value>(),
        "doorways": level.doorways.iter().map(doorway).collect::<Value>(),
    })
}

fn area_plan(adventure: &Adventure, level: &Level, area: &Area) -> Value {
    let room = area.room.as_ref();
    let finds = room.iter().flat_map(|room| &room.finds).filter_map(|find| match find {
        Find::Key(key) => Some(key_name(*key)),
        Find::Weakness => Some("weakness".to_owned()),
        Find::Clue | Find::Mark(_) => None,
    });
    let creatures = room.iter().flat_map(|room| room.groups()).map(|group| {
        let block = adventure.copies.creatures.get(&group.creature);
        let mut creature = json!({ "name": block.map(|block| &block.name), "count": group.hp.len() });
        if let Some((cr, xp)) = block.and_then(|block| Some((block.figures.rank()?, block.xp))) {
            (creature["cr"], creature["xp"]) = (cr.into(), xp.into());
        }
        creature
    });
    json!({
        "id": level.label(area),
        "kind": if area.is_room() { "room" } else { "passage" },
        "name": room.map(|room| &room.title),
        "plan": area.plan,
        "shape": area.shape,
        "contents": room.map_or(crate::content::Contents::Empty, |room| room.contents),
        "threads": room.map_or(&[][..], |room| &room.threads),
        "cells": area.cells,
        "items": finds.collect::<Value>(),
        "creatures": creatures.collect::<Value>(),
        "treasure_gp": room.map_or(0, |room| room.treasure.gp()),
    })
}
