//! What the page needs in order to edit: the passage that she pressed on, a part's things, and a level's plan.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use axum::response::Response;
use kurbo::Rect;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Desk;
use super::reply::reply;
use crate::error::Error;
use crate::generate::edit::{creature_names, part_of, passages, roster_of};
use crate::model::{Adventure, Area, Doorway, Feature, Handle, Index, Level, Room, Subject, Target};

/// In bytes. Anything shorter is in a paragraph by chance, unless she pressed on it in its own part.
const SHORTEST_STRANGER: usize = 12;

#[derive(Deserialize)]
pub struct Asked {
    /// The part that she is reading.
    target: Target,
    /// The text of a paragraph before and after where she pressed.
    pressed: Option<[String; 2]>,
}

/// A part's passages and things. With a press, the part is the one whose passage she pressed on.
pub async fn part(State(desk): State<Arc<Desk>>, Path(name): Path<String>, Json(asked): Json<Asked>) -> Response {
    reply(move || {
        let adventure = &desk.open(&name)?.0.adventure;
        let near = part_of(adventure, &asked.target)?;
        let (part, field) = asked.pressed.and_then(|[before, after]| under(adventure, &near, &before, &after)).unzip();
        described(adventure, &part.unwrap_or(near), field).map(Json)
    })
    .await
}

fn described(adventure: &Adventure, part: &Handle, field: Option<String>) -> Result<Value, Error> {
    let target = adventure.target(part).unwrap_or(Target::Story);
    let thing = |it: &Feature| {
        let is_fixed = it.subject == Subject::Stair || (it.look.is_empty() && it.detail.is_empty());
        json!({ "label": it.label, "is_fixed": is_fixed, "is_folk": !it.groups.is_empty() })
    };
    let is_mapped = matches!(part, Handle::Site(id) if adventure.site_map(id).is_some());
    Ok(json!({
        "target": target,
        "field": field,
        "passages": passages(adventure, &target)?,
        "things": adventure.features(part).map(|features| Vec::from_iter(features.iter().map(thing))),
        "creatures": adventure.groups_in(part).filter(|_| !is_mapped).map(|groups| roster_of(&groups, &adventure.copies)),
    }))
}

/// A stored passage that a paragraph prints: for choice one across the press, then one of `near`, then the longest.
fn under(adventure: &Adventure, near: &Handle, before: &str, after: &str) -> Option<(Handle, String)> {
    let (line, at) = (format!("{before}{after}").to_ascii_lowercase(), before.len());
    let (index, mut copy) = (Index::new(adventure), adventure.clone());
    let all = Vec::from_iter(copy.passages_mut().into_iter().map(|it| (it.part, it.name, it.words.get())));
    let fits = all.iter().enumerate().filter_map(|(place, (part, name, text))| {
        let words = adventure.settings.wishes.units.apply(&index.plain(text)).to_ascii_lowercase();
        let is_across = line.match_indices(&words).any(|(start, _)| (start..=start + words.len()).contains(&at));
        let is_long = words.len() >= if is_across && part == near { 1 } else { SHORTEST_STRANGER };
        // A creature's name is some room's label wherever it is printed.
        let may_be_here = part == near || *name != "label";
        (may_be_here && is_long && line.contains(&words)).then_some((is_across, part == near, words.len(), place))
    });
    let (.., place) = fits.max()?;
    let (part, name, _) = &all[place];
    let count = all[..=place].iter().filter(|it| it.0 == *part && it.1 == *name).count();
    crate::threads::discard(copy);
    Some((part.clone(), format!("{name}-{count}")))
}

pub async fn creatures(State(desk): State<Arc<Desk>>, Path(name): Path<String>) -> Response {
    reply(move || creature_names(&desk.open(&name)?.0.adventure).map(Json)).await
}

/// What can be taken hold of on a level's map, in cells. `view` is the whole sheet.
pub fn plan(level: &Level, view: Rect) -> Value {
    let sides = |rect: Rect| [rect.x0, rect.y0, rect.width(), rect.height()];
    let label = |id| level.area(id).map(|area| level.label(area));
    let area = |it: &Area| json!({ "label": level.label(it), "is_room": it.is_room(), "cells": it.cells });
    let door = |way: &Doorway| {
        let (cell, side) = way.side(way.a);
        let kind = if way.is_secret() { json!("secret") } else { json!(way.kind) };
        json!({ "cell": cell, "side": side, "kind": kind, "between": [label(way.a), label(way.b)] })
    };
    let props = |(area, room): (&Area, &Room)| {
        let each = (1..).zip(room.props());
        Vec::from_iter(each.map(|(number, it)| json!({ "room": level.label(area), "number": number, "name": it.prop, "at": sides(it.at.rect()) })))
    };
    json!({
        "level": level.number,
        "view": sides(view),
        "areas": Vec::from_iter(level.areas.iter().map(area)),
        "doors": Vec::from_iter(level.doorways.iter().map(door)),
        "props": Vec::from_iter(level.rooms().flat_map(props)),
    })
}

/// What her edits have made unplayable.
pub fn problems(adventure: &Adventure) -> Vec<String> {
    let found = if adventure.waives_taste() { crate::check::problems(adventure) } else { Vec::new() };
    found.into_iter().map(|problem| problem.detail).collect()
}

/// The notes that are on no part.
pub fn orphans(adventure: &Adventure) -> Vec<Value> {
    let loose = adventure.notes.iter().filter(|note| note.on.is_none() && !note.is_blank());
    loose.map(|note| json!({ "path": note.path, "text": note.text })).collect()
}
