//! Turns the tables in `assets/content` into JSON, which every command then reads several times faster than TOML.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use walkdir::WalkDir;

const TABLES: &str = "assets/content";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={TABLES}");
    let mut files = Vec::new();
    for entry in WalkDir::new(TABLES) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|ending| ending == "toml") {
            let name = path.strip_prefix(TABLES)?.to_string_lossy().replace('\\', "/");
            let tables: serde_json::Value = toml::from_str(&fs::read_to_string(&path)?).unwrap_or_else(|fault| {
                panic!("{name}: {fault}");
            });
            files.push((name, tables.to_string()));
        }
    }
    // The order of the rows decides what a seed gives, so it must be the same on every system.
    files.sort();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("tables.rs"), format!("&{files:?}"))?)
}
