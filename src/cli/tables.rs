//! The `tables` commands, and `--pack`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use delvewright::{Error, Packs};

use super::report::{complain, say, show};
use super::seed_or_suggestion;

#[derive(Args)]
pub struct PackPaths {
    /// A file or folder of your own tables, monsters, items or names; may be repeated
    #[arg(long, value_name = "PATH")]
    pack: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub enum TablesCommand {
    /// Name the tables that can be rolled on, with their numbers of rows
    List {
        /// Also those that only serve the generator, which a pack can change
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        packs: PackPaths,
    },
    /// Print a table as a pack to start from
    Show {
        /// A name from `tables list --all`
        name: String,
        #[command(flatten)]
        packs: PackPaths,
    },
    /// Roll on a table, and print one result to a line
    Roll {
        /// A name from `tables list`, or a file that holds a table
        #[arg(value_name = "NAME_OR_FILE")]
        table: String,
        /// From 1 to 100,000
        #[arg(long, value_name = "N", default_value_t = 1)]
        times: u32,
        /// Any text [default: chosen at random]
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        seed: Option<String>,
        #[command(flatten)]
        packs: PackPaths,
    },
    /// Read packs, say what each file adds or replaces, and try them out
    Check {
        /// A file or a folder
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
}

impl PackPaths {
    /// Reads them, and says what they do.
    pub fn announced(&self) -> Result<Packs, Error> {
        let packs = Packs::load(&self.pack)?;
        packs.summary().iter().chain(packs.notes()).for_each(|line| say!("{line}"));
        Ok(packs)
    }
}

pub fn run(command: TablesCommand) -> Result<(), Error> {
    match command {
        TablesCommand::List { all, packs } => {
            let packs = Packs::load(packs.pack)?;
            let tables = if all { packs.list_all() } else { packs.list() }?;
            let width = tables.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
            tables.iter().for_each(|(name, rows)| show!("{name:width$} {rows:>6}"));
        }
        TablesCommand::Show { name, packs } => show!("{}", Packs::load(packs.pack)?.show(&name)?.trim_end()),
        TablesCommand::Roll { table, times, seed, packs } => {
            let (seed, mut paths) = (seed_or_suggestion(seed)?, packs.pack);
            let name = Some(table.as_str()).filter(|name| !names_file(name));
            paths.extend(name.is_none().then(|| PathBuf::from(&table)));
            let packs = Packs::load(paths)?;
            show!("{}", packs.roll(name, times, &seed)?.join("\n"));
            // Standard output holds the results alone.
            packs.notes().iter().for_each(|note| complain!("note: {note}"));
        }
        TablesCommand::Check { paths } => {
            let packs = Packs::load(paths)?;
            packs.check()?;
            packs.summary().iter().chain(packs.notes()).for_each(|line| say!("{line}"));
            say!("No faults found.");
        }
    }
    Ok(())
}

fn names_file(text: &str) -> bool {
    Path::new(text).is_file() || text.contains(['/', '\\'])
}
