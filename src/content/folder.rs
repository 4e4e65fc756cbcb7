//! Reads a folder of tables as JSON. `build.rs` embeds what this gives.

use std::error::Error;
use std::path::Path;

use walkdir::WalkDir;

/// Each file's name, and its tables.
pub fn read(folder: &Path) -> Result<Vec<(String, String)>, Box<dyn Error>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|ending| ending == "toml") {
            let name = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            let tables: serde_json::Value =
                toml::from_str(&std::fs::read_to_string(&path)?).map_err(|fault| format!("{name}: {fault}"))?;
            files.push((name, tables.to_string()));
        }
    }
    // The order of the rows decides what a seed gives, so it must be the same on every system.
    files.sort();
    Ok(files)
}
