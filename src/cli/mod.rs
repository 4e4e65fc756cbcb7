//! Runs a command and reports on it. It holds no rules of its own.

mod args;
mod batch;
mod change;
mod desktop;
mod edit;
mod edit_map;
mod export;
mod man;
mod report;
mod shared;
mod tables;
mod values;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use delvewright::{Adventure, Error, ErrorKind, Folder, Options, OwnMap, Studio};

use args::{Cli, Command, New};
use report::{complain, say, show, show_bytes};
use shared::PrintingArgs;

const BAD_USAGE: u8 = 2;

pub fn run() -> ExitCode {
    if let Some(code) = desktop::answer_click() {
        return code;
    }
    let cli = Cli::parse();
    report::set_quiet(cli.quiet);
    let code = dispatch(cli.command).unwrap_or_else(|error| {
        complain!("error: {error}\n hint: {}", error.hint());
        if error.kind() == ErrorKind::Usage { BAD_USAGE.into() } else { ExitCode::FAILURE }
    });
    if report::has_failed() { ExitCode::FAILURE } else { code }
}

fn dispatch(command: Command) -> Result<ExitCode, Error> {
    match command {
        Command::New(args) => new(args)?,
        Command::Reroll(args) => change::reroll(args)?,
        Command::Edit(args) => edit::run(&args)?,
        Command::Lock(part) => change::lock(part, true)?,
        Command::Unlock(part) => change::lock(part, false)?,
        Command::Rename { dir, old, new } => change::rename(&dir, &old, &new)?,
        Command::Undo { dir } => change::undo(&dir)?,
        Command::Redo { dir } => change::redo(&dir)?,
        Command::Render { dir, part, printing } => render(&dir, part.as_deref(), &printing)?,
        Command::Tables(command) => tables::run(command)?,
        Command::Check { dir } => return check(&dir),
        Command::Playtest { dir, json } => match (Adventure::load(dir)?.playtest(), json) {
            (playtest, true) => show!("{:#}", serde_json::json!(playtest)),
            (playtest, false) => show!("{}", playtest.to_string().trim_end()),
        },
        Command::Encounters(args) => batch::encounters(args)?,
        Command::Export { dir, to, out, style, looks } => export::run(&dir, to, out, style, &looks)?,
        Command::Serve { desktop: true, no_open, .. } => return Ok(desktop::run(!no_open)),
        Command::Serve { dir, port, no_open, .. } => serve(&dir, port, !no_open)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "delvewright", &mut script);
            show_bytes(&script);
        }
        Command::Man { out } => man::run(out.as_deref())?,
    }
    Ok(ExitCode::SUCCESS)
}

fn seed_or_suggestion(seed: Option<String>) -> Result<String, Error> {
    seed.map_or_else(delvewright::suggest_seed, Ok)
}

fn default_folder(seed: &str) -> PathBuf {
    Path::new("output").join(delvewright::folder_name(seed))
}

fn new(args: New) -> Result<(), Error> {
    let mut options = Options::new(seed_or_suggestion(args.seed)?);
    options.preset = args.preset;
    options.scope = args.scope;
    options.levels = args.levels;
    options.rooms = args.rooms;
    options.maps = args.map.iter().map(OwnMap::load).collect::<Result<_, _>>()?;
    options.maps.iter().for_each(|map| say!("{map}"));
    options.maps.iter().flat_map(OwnMap::remarks).for_each(|remark| complain!("warning: {remark}"));
    options.system = args.party.system;
    options.party_level = args.party.party_level;
    options.party_size = args.party.party_size;
    options.theme = args.theme;
    (options.villain, options.plot, options.town) = (args.villain, args.plot, args.town);
    (options.tone, options.without) = (args.taste.tone, args.taste.without);
    (options.fights, options.treasure, options.units) = (args.taste.fights, args.taste.treasure, args.taste.units);
    options.unlike = args.unlike.iter().map(Adventure::load).collect::<Result<_, _>>()?;
    options.region = args.region;
    options.climate = args.climate;
    options.region_size = args.region_size;
    options.town_size = args.town_size;
    options.packs = args.packs.announced()?;
    if let Some(count) = args.premises {
        return premises(&options, count);
    }
    let dir = args.out.unwrap_or_else(|| default_folder(&options.seed));
    let adventure = Adventure::generate(&options)?;
    let mut folder = Folder::create(&dir, args.force)?;
    let saved = folder.save(&adventure, &args.printing.applied_to(folder.output()))?;
    say!("{}\nSeed: {}", adventure.title(), options.seed.replace(char::is_control, " "));
    report::saved(&dir, &saved);
    let whereabouts = adventure.whereabouts()?;
    if !whereabouts.is_empty() {
        say!("From your packs:\n  {}", whereabouts.join("\n  "));
    }
    Ok(())
}

fn premises(options: &Options, count: usize) -> Result<(), Error> {
    for premise in Adventure::premises(options, count)? {
        show!("--plot {} ({}): {}\n{}\n", premise.plot, premise.villain, premise.title, premise.background);
    }
    say!("Seed: {}", options.seed.replace(char::is_control, " "));
    Ok(())
}

fn render(dir: &Path, part: Option<&str>, printing: &PrintingArgs) -> Result<(), Error> {
    let (mut folder, adventure) = Folder::open(dir)?;
    let output = printing.applied_to(folder.output());
    let saved = match part {
        Some(part) => folder.save_part(&adventure, part, &output)?,
        None => folder.save(&adventure, &output)?,
    };
    report::saved(dir, &saved);
    Ok(())
}

fn check(dir: &Path) -> Result<ExitCode, Error> {
    let adventure = Adventure::load(dir)?;
    let (failures, waived) = (adventure.check(), adventure.waived());
    for failure in &failures {
        show!("FAILED {failure}");
    }
    waived.iter().for_each(|failure| show!("taste {failure}"));
    if failures.is_empty() {
        let verdict =
            if waived.is_empty() { "every invariant holds" } else { "it can be played, and the rest is taste" };
        say!("{}: {verdict}.", dir.display());
    }
    Ok(if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn serve(dir: &Path, port: u16, opens_browser: bool) -> Result<(), Error> {
    let studio = Studio::bind(dir, port)?;
    let address = format!("http://{}/", studio.address());
    show!("{address}");
    say!("The studio is open at that address, for the adventures in {}. Ctrl+C stops it.", dir.display());
    if opens_browser {
        browse(&address);
    }
    studio.run()
}

/// Returns whether a browser was started.
fn browse(address: &str) -> bool {
    let started = open::that_detached(address);
    started.inspect_err(|_| complain!("warning: no browser could be started, so open the address yourself")).is_ok()
}
