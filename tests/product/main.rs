//! The product as users meet it, in one test binary so that it links once.

mod bad_input;
mod book;
mod commands;
mod encounters;
mod maps;
mod module;
mod packs;
mod playtest;
mod region;
mod tabletops;
mod town;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder to run the command in.
struct Desk(TempDir);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, within: &str) -> PathBuf {
        self.0.path().join(within)
    }

    fn run_with(&self, args: &[&str]) -> Ran {
        let output =
            assert_cmd::cargo::cargo_bin_cmd!("delvewright").current_dir(self.0.path()).args(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    fn run(&self, line: &str) -> Ran {
        self.run_with(&line.split(' ').collect::<Vec<_>>())
    }

    /// Runs a command that must succeed, and returns what it printed.
    fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.code, 0, "{line}: {}{}", ran.out, ran.err);
        ran.out
    }

    fn text(&self, within: &str) -> String {
        fs::read_to_string(self.path(within)).unwrap()
    }

    fn json(&self, within: &str) -> Value {
        serde_json::from_str(&self.text(within)).unwrap()
    }

    fn plan(&self, dir: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("export {dir} --to plan"))).unwrap()
    }

    /// Every file under a folder, by its path from there.
    fn files(&self, dir: &str) -> BTreeMap<String, Vec<u8>> {
        fn gather(folder: &Path, prefix: &str, files: &mut BTreeMap<String, Vec<u8>>) {
            for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
                let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
                match entry.path().is_dir() {
                    true => gather(&entry.path(), &format!("{name}/"), files),
                    false => _ = files.insert(name, fs::read(entry.path()).unwrap()),
                }
            }
        }
        let mut files = BTreeMap::new();
        gather(&self.path(dir), "", &mut files);
        files
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}
