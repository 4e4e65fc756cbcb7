//! What a double click does: it opens the studio for someone who never uses a terminal.

mod claim;
mod launch;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use delvewright::{Error, Studio};

use super::args::USUAL_PORT;
use super::browse;
use super::report::{complain, show};
use claim::{Claim, Turn};
use launch::Launch;

/// It is not in Documents, where OneDrive and iCloud hold files open, or take them off the disk.
const FOLDER: &str = "Delvewright adventures";
/// Linux's terminals, each with what it takes before a command. The first two stand for the user's own choice.
const TERMINALS: [(&str, &[&str]); 9] = [
    ("xdg-terminal-exec", &[]),
    ("x-terminal-emulator", &["-e"]),
    ("ptyxis", &["--"]),
    ("kgx", &["--"]),
    ("gnome-terminal", &["--"]),
    ("konsole", &["-e"]),
    ("xfce4-terminal", &["-x"]),
    ("mate-terminal", &["-x"]),
    ("xterm", &["-e"]),
];

struct Failure {
    message: String,
    hint: &'static str,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { message: error.to_string(), hint: "see that a firewall or virus scanner is not stopping Delvewright" }
    }
}

/// Gives nothing if the program was started as a command.
pub fn answer_click() -> Option<ExitCode> {
    match launch::this_one() {
        Launch::Command => None,
        Launch::ClickWithoutWindow if starts_in_terminal() => Some(ExitCode::SUCCESS),
        Launch::Click | Launch::ClickWithoutWindow => Some(run(true)),
    }
}

/// Without a window, she could neither read a message nor stop the studio.
fn starts_in_terminal() -> bool {
    let Ok(program) = std::env::current_exe() else { return false };
    TERMINALS.iter().any(|&(terminal, before)| {
        let mut command = Command::new(terminal);
        command.args(before).arg(&program).args(["serve", "--desktop"]).stdin(Stdio::null()).spawn().is_ok()
    })
}

pub fn run(opens_browser: bool) -> ExitCode {
    let Err(Failure { message, hint }) = serve(opens_browser) else { return ExitCode::SUCCESS };
    complain!("error: {message}\n hint: {hint}");
    keep_window();
    ExitCode::FAILURE
}

fn serve(opens_browser: bool) -> Result<(), Failure> {
    let hint = "see that your home folder can be written to, and that its disk has free space";
    let home = std::env::home_dir().ok_or_else(|| Failure { message: "you have no home folder".to_owned(), hint })?;
    let folder = home.join(FOLDER);
    let unwritable =
        |cause: io::Error| Failure { message: format!("cannot write {}: {cause}", folder.display()), hint };

    let turn = Turn::wait(&folder).map_err(unwritable)?;
    let port = turn.last_port.unwrap_or(USUAL_PORT);
    let Some(_claim) = Claim::take(&folder).map_err(unwritable)? else {
        drop(turn);
        show!("Delvewright is already running, in another window. Its address is:\n\n    {}\n", address(port));
        if opens_browser && !browse(&address(port)) {
            keep_window();
        }
        return Ok(());
    };
    let studio = Studio::bind(&folder, port).or_else(|_| Studio::bind(&folder, 0))?;
    let port = studio.address().port();
    turn.end(port).map_err(unwritable)?;
    greet(port, &folder);
    if opens_browser {
        browse(&address(port));
    }
    Ok(studio.run()?)
}

fn address(port: u16) -> String {
    format!("http://127.0.0.1:{port}/")
}

fn greet(port: u16, folder: &Path) {
    show!(
        "Delvewright is running. If it does not appear in your web browser, go to:\n\n    {}\n\n\
         Your adventures are saved in:\n\n    {}\n\n\
         Keep this window open while you work. Close it to stop Delvewright.",
        address(port),
        folder.display()
    );
}

/// The window closes with the program, and would take the message with it.
fn keep_window() {
    if io::stdin().is_terminal() {
        complain!("Press Enter to finish.");
        _ = io::stdin().read_line(&mut String::new());
    }
}
