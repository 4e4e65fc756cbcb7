//! Reads a folder of tables as JSON. `build.rs` embeds what this gives.

use std::error::Error;
use std::path::Path;

use serde_json::{Value, json};
use walkdir::WalkDir;

use super::sieve::{drop_jokes, sift};

/// Stands between the list and the keys, in the name of a row that is set apart.
pub const APART: char = '#';

/// Calls a macro with the long lists of which a command needs few rows: for each, its place in a file, the fields that
/// its rows are looked up by, and its place in `Content`.
macro_rules! for_each_list_apart {
    ($with:ident) => {
        $with!("/works", ["id", "themes"], works);
        $with!("/scheme", ["plot"], schemes);
        $with!("/station", ["plot"], stations);
        $with!("/prop", ["id", "like"], props);
        $with!("/part", ["map"], parts);
        $with!("/plan", ["id"], plans);
        $with!("/region/site", [], region.site);
        $with!("/town/trouble", ["plot"], town.trouble);
    };
}
pub(super) use for_each_list_apart;

/// Each file's name, and its tables.
pub struct Files {
    pub whole: Vec<(String, String)>,
    /// Without the rows that are jokes. Most commands want these, and would start slowly if they had to sift them.
    pub straight: Vec<(String, String)>,
}

/// Tables on trial are not `split`, so that a fault can be traced to its file.
pub fn read(folder: &Path, is_split: bool) -> Result<Files, Box<dyn Error>> {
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
    let as_json = |documents: &[Value]| {
        let files = names.iter().cloned().zip(documents.iter().cloned());
        let files = files.flat_map(|file| if is_split { split(file) } else { vec![file] });
        files.map(|(name, document)| (name, document.to_string())).collect()
    };
    let whole = as_json(&documents);
    sift(&mut documents, &drop_jokes);
    Ok(Files { whole, straight: as_json(&documents) })
}

/// Makes a document of each row of the lists that are set apart. The rest of the file comes last.
fn split((name, mut document): (String, Value)) -> Vec<(String, Value)> {
    let mut files = Vec::new();
    let mut set_apart = |list: &str, fields: &[&str]| {
        let rows = document.pointer_mut(list).and_then(Value::as_array_mut).map(std::mem::take);
        for row in rows.unwrap_or_default() {
            let values = fields.iter().map(|field| &row[field]);
            let values = values.flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
            // A plan is looked up by its family, which is before the slash.
            let keys = Vec::from_iter(values.filter_map(|value| value.as_str()?.split('/').next())).join(" ");
            let steps = list.rsplit('/').filter(|step| !step.is_empty());
            files
                .push((format!("{list}{APART}{keys}"), steps.fold(json!([row]), |inner, step| json!({ step: inner }))));
        }
    };
    macro_rules! split {
        ($list:literal, $fields:expr, $($place:ident).+) => {
            set_apart($list, &$fields)
        };
    }
    self::for_each_list_apart!(split);
    files.push((name, document));
    files
}
