//! The books, read back with other people's programs.

#[cfg(feature = "pdf")]
mod miniatures;
#[cfg(feature = "pdf")]
mod one_shot;
#[cfg(feature = "pdf")]
mod paper;
#[cfg(feature = "pdf")]
pub mod poppler;
mod screen;

use super::has;

/// Each room's id and name, from the plan.
fn rooms(plan: &serde_json::Value) -> Vec<(String, String)> {
    let areas = super::list(&plan["levels"]).iter().flat_map(|level| super::list(&level["areas"]));
    let words = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    areas.filter(|area| area["kind"] == "room").map(|room| (words(&room["id"]), words(&room["name"]))).collect()
}
