//! Runs a command and reports on it. It holds no rules of its own.

mod args;
mod batch;
mod tables;

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use delvewright::{Adventure, Batch, Error, ErrorKind, Export, File, Folder, Options, Output, Saved, Style};

use args::{Cli, Command, New};

const BAD_USAGE: u8 = 2;

/// Like `println!`, but a closed pipe is not worth a panic.
macro_rules! say {
    ($($words:tt)*) => { _ = std::io::Write::write_fmt(&mut std::io::stdout(), format_args!("{}\n", format_args!($($words)*))) };
}
use say;

pub fn run() -> ExitCode {
    dispatch(Cli::parse().command).unwrap_or_else(|error| {
        _ = writeln!(std::io::stderr(), "error: {error}\n hint: {}", error.hint());
        if error.kind() == ErrorKind::Usage { BAD_USAGE.into() } else { ExitCode::FAILURE }
    })
}

fn dispatch(command: Command) -> Result<ExitCode, Error> {
    match command {
        Command::New(args) => new(args)?,
        Command::Reroll { dir, target, seed } => reroll(&dir, &target, seed.as_deref())?,
        Command::Render { dir, part: Some(part), printing } => {
            let (folder, adventure) = Folder::open(&dir)?;
            let file = adventure.render_part(&part, &printing.applied_to(folder.output()))?;
            file.write_to(dir.join(&file.path))?;
            say!("Wrote to {}: {}", dir.display(), file.path);
            file.note.iter().for_each(|note| warn(&format!("{}: {note}", file.path)));
        }
        Command::Render { dir, part: None, printing } => {
            let (mut folder, adventure) = Folder::open(&dir)?;
            let saved = folder.save(&adventure, &printing.applied_to(folder.output()))?;
            report(&dir, &saved);
        }
        Command::Tables(command) => tables::run(command)?,
        Command::Check { dir } => return check(&dir),
        Command::Playtest { dir, json } => match (Adventure::load(dir)?.playtest(), json) {
            (playtest, true) => say!("{:#}", serde_json::json!(playtest)),
            (playtest, false) => say!("{}", playtest.to_string().trim_end()),
        },
        Command::Encounters(args) => batch::encounters(args)?,
        Command::Export { dir, to, out, style } if to.is_for_tabletop() || to == Export::Obsidian => {
            export_maps(&dir, to, out, style)?
        }
        Command::Export { dir, to, out, .. } => return export(&dir, to, out),
    }
    Ok(ExitCode::SUCCESS)
}

fn seed_or_suggestion(seed: Option<String>) -> Result<String, Error> {
    seed.map_or_else(|| delvewright::suggest_seed(RandomState::new().hash_one(0) as u32), Ok)
}

fn new(args: New) -> Result<(), Error> {
    let mut options = Options::new(seed_or_suggestion(args.seed)?);
    options.preset = args.preset;
    options.scope = args.scope;
    options.levels = args.levels;
    options.rooms = args.rooms;
    options.system = args.party.system;
    options.party_level = args.party.party_level;
    options.party_size = args.party.party_size;
    options.theme = args.theme;
    options.region = args.region;
    options.climate = args.climate;
    options.region_size = args.region_size;
    options.town_size = args.town_size;
    options.packs = args.packs.announced()?;
    let dir = args.out.unwrap_or_else(|| default_folder(&options.seed));
    let adventure = Adventure::generate(&options)?;
    let mut folder = Folder::create(&dir, args.force)?;
    let saved = folder.save(&adventure, &args.printing.applied_to(folder.output()))?;
    say!("{}\nSeed: {}", adventure.title(), options.seed.replace(char::is_control, " "));
    report(&dir, &saved);
    Ok(())
}

fn reroll(dir: &Path, target: &str, seed: Option<&str>) -> Result<(), Error> {
    let target = target.parse()?;
    let (mut folder, mut adventure) = Folder::open(dir)?;
    let before = adventure.clone();
    let mut rerolled = adventure.reroll(&target, seed)?;
    rerolled.changes.extend(adventure.changes_in_print(&before, &target));
    let saved = folder.save(&adventure, &folder.output())?;
    say!("Rerolled {target} with the seed {:?}.\n{}", rerolled.seed, rerolled.changes.join("\n"));
    report(dir, &saved);
    Ok(())
}

fn check(dir: &Path) -> Result<ExitCode, Error> {
    let failures = Adventure::load(dir)?.check();
    for failure in &failures {
        say!("FAILED {failure}");
    }
    if failures.is_empty() {
        say!("{}: every invariant holds.", dir.display());
    }
    Ok(if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn export(dir: &Path, to: Export, out: Option<PathBuf>) -> Result<ExitCode, Error> {
    for file in Adventure::load(dir)?.export(to, &Output::default())? {
        match &out {
            Some(folder) if folder.is_dir() => file.write_to(folder.join(&file.path))?,
            Some(path) => file.write_to(path)?,
            None => match std::io::stdout().write_all(&file.bytes) {
                Err(cause) if cause.kind() != std::io::ErrorKind::BrokenPipe => {
                    _ = writeln!(std::io::stderr(), "error: cannot write to standard output: {cause}");
                    return Ok(ExitCode::FAILURE);
                }
                _ => {}
            },
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn export_maps(dir: &Path, to: Export, out: Option<PathBuf>, style: Option<Style>) -> Result<(), Error> {
    let out = out.unwrap_or_else(|| dir.join(format!("{to:?}").to_lowercase()));
    if to.is_for_tabletop() && Batch::at(dir).exists() && !dir.join("adventure.json").exists() {
        return batch::export(&Batch::at(dir), to, &out);
    }
    let (folder, adventure) = Folder::open(dir)?;
    let mut output = folder.output();
    output.style = style.unwrap_or(output.style);
    let files = adventure.export(to, &output)?;
    files.iter().try_for_each(|file| file.write_to(out.join(&file.path)))?;
    say_notes(&files);
    say!("Wrote {} files to {}", files.len(), out.display());
    Ok(())
}

fn say_notes(files: &[File]) {
    for (path, note) in files.iter().filter_map(|file| Some((&file.path, file.note.as_ref()?))) {
        say!("{path}: {note}.");
    }
}

fn warn(note: &str) {
    _ = writeln!(std::io::stderr(), "warning: {note}");
}

fn default_folder(seed: &str) -> PathBuf {
    Path::new("output").join(folder_name(seed))
}

fn report(dir: &Path, saved: &Saved) {
    const MOST_LISTED: usize = 12;
    let (maps, others): (Vec<&str>, Vec<&str>) =
        saved.written.iter().map(String::as_str).partition(|path| path.starts_with("maps/"));
    match saved.written.len() {
        0 => say!("{} is up to date.", dir.display()),
        1..=MOST_LISTED => say!("Wrote to {}: {}", dir.display(), saved.written.join(", ")),
        _ => say!(
            "Wrote to {}: {}",
            dir.display(),
            [others, vec![&format!("{} files in maps/", maps.len())]].concat().join(", ")
        ),
    }
    if !saved.removed.is_empty() {
        say!("Removed: {}", saved.removed.join(", "));
    }
    saved.notes.iter().for_each(|note| warn(note));
    for copy in &saved.kept {
        say!("A file had been edited, so your copy is kept as {copy}");
    }
}

/// A name that is safe on any system: the seed's letters and figures, with dashes for the rest.
fn folder_name(seed: &str) -> String {
    const LONGEST: usize = 50;
    const WINDOWS_DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let words: Vec<&str> =
        seed.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").chars().take(LONGEST).collect();
    let is_device = WINDOWS_DEVICES.contains(&name.to_lowercase().trim_end_matches(|c: char| c.is_ascii_digit()));
    match name.is_empty() {
        true => seed.chars().take(6).fold("seed".to_owned(), |name, c| format!("{name}-{:x}", u32::from(c))),
        false if is_device => format!("seed-{name}"),
        false => name,
    }
}
