//! Documents for Foundry VTT, in shapes that its versions 12 and 13 share: loose files for "Import Data", and a module.

mod actors;
pub mod adventure;
mod dnd5e;
mod html;
mod journal;
mod leveldb;
mod module;
mod ose;
mod scene;
mod system;
mod tables;

use serde_json::{Value, json};

pub use journal::loose_journal;
pub use module::{Module, note};
pub use scene::loose_scene;

use super::digest;

/// The oldest version whose shapes are written. Foundry refuses a file that is stamped newer than itself, and would
/// migrate one with no stamp as if it were older than version 10.
const CORE_VERSION: &str = "12.324";

/// Sixteen letters and figures, the same for the same name.
fn id(name: &str) -> String {
    digest(name)[..16].to_owned()
}

fn stamp() -> Value {
    json!({ "coreVersion": CORE_VERSION })
}

/// An object with the fields of another, which have the last word.
fn with(mut object: Value, more: Value) -> Value {
    if let (Some(fields), Value::Object(more)) = (object.as_object_mut(), more) {
        fields.extend(more);
    }
    object
}

/// Where the loose pictures of one adventure or batch go, within Foundry's data folder.
pub fn folder_for(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).take(6);
    let words: String = words.map(|word| format!("{:.12}-", word.to_lowercase())).collect();
    format!("delvewright/{words}{}", &id(name)[..4])
}
