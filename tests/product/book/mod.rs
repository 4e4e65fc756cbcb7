//! The books, read back with other people's programs.

#[cfg(feature = "pdf")]
mod paper;
#[cfg(feature = "pdf")]
mod poppler;
mod screen;

use std::io::Write;
use std::process::Command;

/// Whether a program is installed. If not, the test is left out and says so; where `CI` is set, it fails instead.
fn has(program: &str, version_flag: &str) -> bool {
    let is_there = Command::new(program).arg(version_flag).output().is_ok();
    if !is_there {
        assert!(std::env::var_os("CI").is_none(), "{program} is not installed");
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        // Unlike `eprintln!`, this is not hidden when the test passes.
        _ = writeln!(std::io::stderr(), "left out {test}: {program} is not installed");
    }
    is_there
}

/// Each room's id and name, from the plan.
fn rooms(plan: &serde_json::Value) -> Vec<(String, String)> {
    let areas = super::list(&plan["levels"]).iter().flat_map(|level| super::list(&level["areas"]));
    let words = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    areas.filter(|area| area["kind"] == "room").map(|room| (words(&room["id"]), words(&room["name"]))).collect()
}
