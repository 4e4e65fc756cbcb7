//! Turns the tables in `assets/content` into JSON, which every command then reads several times faster than TOML.

#[path = "src/content/folder.rs"]
mod folder;
#[path = "src/content/sieve.rs"]
#[allow(dead_code, reason = "only the library rewords a text")]
mod sieve;

use std::path::Path;
use std::{env, fs, io};

const TABLES: &str = "assets/content";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={TABLES}");
    let files = folder::read(Path::new(TABLES), true).unwrap_or_else(|fault| panic!("{fault}"));
    let [whole, straight] = [files.whole, files.straight];
    let out = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("tables.rs");
    fs::write(out, format!("[&{whole:?}, &{straight:?}]"))
}
