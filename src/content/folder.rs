//! Reads a folder of tables as JSON. `build.rs` embeds what this gives.

use std::error::Error;
use std::path::Path;

use serde_json::Value;
use walkdir::WalkDir;

use super::sieve::{drop_jokes, sift};

/// Each file's name, and its tables.
pub struct Files {
    pub whole: Vec<(String, String)>,
    /// Without the rows that are jokes. Most commands want these, and would start slowly if they had to sift them.
    pub straight: Vec<(String, String)>,
}

pub fn read(folder: &Path) -> Result<Files, Box<dyn Error>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|ending| ending == "toml") {
            let name = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            let tables: Value =
                toml::from_str(&std::fs::read_to_string(&path)?).map_err(|fault| format!("{name}: {fault}"))?;
            files.push((name, tables));
        }
    }
    // The order of the rows decides what a seed gives, so it must be the same on every system.
    files.sort_by(|a, b| a.0.cmp(&b.0));
    let (names, mut documents): (Vec<String>, Vec<Value>) = files.into_iter().unzip();
    let as_json = |documents: &[Value]| names.iter().cloned().zip(documents.iter().map(Value::to_string)).collect();
    let whole = as_json(&documents);
    sift(&mut documents, &drop_jokes);
    Ok(Files { whole, straight: as_json(&documents) })
}
