//! The `man` command.

use std::path::Path;

use clap::{Command, CommandFactory};
use clap_mangen::Man;
use delvewright::Error;

use super::args::Cli;
use super::report::{self, show_bytes};

pub fn run(out: Option<&Path>) -> Result<(), Error> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    match out {
        Some(folder) => report::besides(&delvewright::write_files(folder, pages(&command))?),
        None => show_bytes(&page(&command).1),
    }
    Ok(())
}

/// Its file's name and its text.
fn page(command: &Command) -> (String, Vec<u8>) {
    let (man, mut text) = (Man::new(command.clone()), Vec::new());
    // Writing to memory cannot fail.
    _ = man.render(&mut text);
    (man.get_filename(), text)
}

fn pages(command: &Command) -> Vec<(String, Vec<u8>)> {
    [page(command)].into_iter().chain(command.get_subcommands().flat_map(pages)).collect()
}
