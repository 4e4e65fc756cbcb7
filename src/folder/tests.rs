//! Damages `adventure.json` at random. It must be refused, or else be safe for every command.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use rayon::prelude::*;
use serde_json::{Value, json};

use super::read::StoredAdventure;
use crate::export::{self, Export, Format, Output};
use crate::generate::tests::{adventure, sweep_size};
use crate::model::{Adventure, Target};
use crate::seed::Stream;
use crate::{Preset, RerollOptions, Scope};

/// The pointer of every value, by its path without the positions in lists.
fn gather(value: &Value, (shape, pointer): (&str, &str), found: &mut BTreeMap<String, Vec<String>>) {
    let is_catalogue = shape.starts_with("/copies/") && shape.matches('/').count() == 2;
    found.entry(shape.to_owned()).or_default().push(pointer.to_owned());
    for (name, field) in value.as_object().into_iter().flatten() {
        let step = name.replace('~', "~0").replace('/', "~1");
        gather(
            field,
            (&format!("{shape}/{}", if is_catalogue { "" } else { &step }), &format!("{pointer}/{step}")),
            found,
        );
    }
    for (i, item) in value.as_array().into_iter().flatten().enumerate() {
        gather(item, (&format!("{shape}/"), &format!("{pointer}/{i}")), found);
    }
}

fn damage(value: &mut Value, rng: &mut Stream) {
    let numbers = [0, 1, -1, 255, 9999, 60_000, 2_000_000_000, 4_294_967_295_i64];
    match value {
        Value::Number(_) => *value = json!(rng.pick(&numbers)),
        Value::String(text) => *text = rng.pick(&["", "../../out", "9999", "é", "1d2000000000"]).to_string(),
        Value::Bool(is_so) => *is_so = !*is_so,
        Value::Array(items) => match rng.index(3) {
            0 => items.clear(),
            1 => items.truncate(items.len() / 2),
            _ => items.extend(items.clone()),
        },
        Value::Object(fields) if !fields.is_empty() && rng.percent(50) => {
            fields.remove(&fields.keys().nth(rng.index(fields.len())).cloned().unwrap());
        }
        _ => *value = Value::Null,
    }
}

fn use_every_way(mut adventure: Adventure, rng: &mut Stream) {
    let output = Output { formats: [Format::Markdown, Format::Svg].into(), ..Output::default() };
    crate::check::check(&adventure);
    for file in export::render(&adventure, &output).unwrap_or_default() {
        assert!(Format::of_path(&file.path).is_some(), "{}", file.path);
    }
    _ = export::export(&adventure, Export::Plan, &output);
    let town = adventure.settlements().first().map_or(Target::Level(1), |town| Target::Town(town.id.clone()));
    let target = rng.pick(&[Target::Level(1), Target::Room(1, 2), Target::Hex("0404".into()), town]).clone();
    _ = crate::generate::reroll(&mut adventure, &target, &RerollOptions::default());
}

fn survives(cases: u32) {
    let sound = adventure("damage", |it| (it.preset, it.scope, it.levels) = (Preset::Evening, Scope::Full, Some(2)));
    let (stored, mut shapes) =
        (serde_json::from_slice(&export::stored(&sound).unwrap().bytes).unwrap(), BTreeMap::new());
    gather(&stored, ("", ""), &mut shapes);
    let shapes: Vec<Vec<String>> = shapes.into_values().collect();
    let case = |number: u32| {
        let (mut damaged, rng): (Value, _) = (Value::clone(&stored), &mut Stream::from_number(number));
        let shape = rng.pick(&shapes);
        let pointer = rng.pick(shape);
        let value = damaged.pointer_mut(pointer).unwrap();
        damage(value, rng);
        let what = format!("{pointer} = {:.40}", value.to_string());
        let attempt = || {
            StoredAdventure::parse(Path::new(""), damaged.to_string().into()).map(|it| use_every_way(it.adventure, rng))
        };
        catch_unwind(AssertUnwindSafe(attempt)).map(|outcome| outcome.is_ok()).map_err(|_| what)
    };
    let outcomes: Vec<Result<bool, String>> = (0..cases).into_par_iter().map(case).collect();
    let panics: Vec<&String> = outcomes.iter().filter_map(|outcome| outcome.as_ref().err()).collect();
    assert!(panics.is_empty(), "{panics:#?}");
    assert!(outcomes.contains(&Ok(true)) && outcomes.contains(&Ok(false)));
}

#[test]
fn a_damaged_adventure_is_refused_or_harmless() {
    survives(40);
}

#[test]
#[ignore = "a sweep: run it in release"]
fn sweep_of_damaged_adventures() {
    survives(sweep_size(3000));
}
