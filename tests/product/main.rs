//! The product as users meet it, in one test binary so that it links once.

mod bad_input;
mod book;
mod commands;
mod control;
mod desktop;
mod editing;
mod encounters;
mod foundry;
mod homebrewery;
mod keeping;
mod looks;
mod maps;
mod mishaps;
mod module;
mod notes;
mod options;
mod own_maps;
mod packs;
mod playtest;
mod region;
mod stored;
mod stored_batch;
mod studio;
mod tables;
mod tabletops;
mod town;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder to run the command in, and a count of the seeds that it has given to rerolls.
struct Desk(TempDir, Cell<u32>);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap(), Cell::new(0))
    }

    fn path(&self, within: &str) -> PathBuf {
        self.0.path().join(within)
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(assert_cmd::cargo::cargo_bin!("delvewright"));
        command.current_dir(self.0.path()).args(args);
        command
    }

    fn put(&self, within: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(within).parent().unwrap()).unwrap();
        fs::write(self.path(within), bytes).unwrap();
        self
    }

    /// What `module.md` has under the heading that starts with these words.
    fn entry(&self, dir: &str, heading: &str) -> String {
        let module = self.text(&format!("{dir}/module.md"));
        module.split_once(&format!("# {heading}")).unwrap().1.split("\n#").next().unwrap().to_owned()
    }

    fn run_with(&self, args: &[&str]) -> Ran {
        let output = self.command(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// A reroll without a seed would pick one at random, so it is given one.
    fn run(&self, line: &str) -> Ran {
        if line.starts_with("reroll ") && !line.contains("--seed") {
            self.1.set(self.1.get() + 1);
            return self.run(&format!("{line} --seed reroll-{}", self.1.get()));
        }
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
                    // A lock is empty, and Windows will not read one that is held.
                    false if fs::metadata(entry.path()).unwrap().len() == 0 => _ = files.insert(name, Vec::new()),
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

/// Whether a test has something that it needs. If not, it is left out and says so; where `CI` is set, it fails instead.
fn is_there(what: &str, is_there: bool) -> bool {
    if !is_there {
        assert!(std::env::var_os("CI").is_none(), "{what} is not installed");
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        // Unlike `eprintln!`, this is not hidden when the test passes.
        _ = writeln!(std::io::stderr(), "left out {test}: {what} is not installed");
    }
    is_there
}

fn has(program: &str, version_flag: &str) -> bool {
    // Git for Windows brings Xpdf's `pdftotext`, which lacks the options of Poppler's.
    let is_right = |ran: Output| {
        program != "pdftotext" || String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).contains("Poppler")
    };
    is_there(program, Command::new(program).arg(version_flag).output().is_ok_and(is_right))
}
