//! Tells a double click from a command. No system says which it was, so each has its signs.
//! In doubt it is a command, since a script must never be left waiting on a server.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::{env, fs, process};

/// What starts a program that is clicked on Linux, as the kernel shortens their names. Many leave it to the last two.
const LAUNCHERS: [&str; 15] = [
    "nautilus",
    "dolphin",
    "nemo",
    "nemo-desktop",
    "caja",
    "thunar",
    "xfdesktop",
    "pcmanfm",
    "pcmanfm-qt",
    "io.elementary.f",
    "cosmic-files",
    "gnome-shell",
    "plasmashell",
    "systemd",
    "init",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Launch {
    Command,
    Click,
    ClickWithoutWindow,
}

#[derive(Clone, Default)]
struct Signs {
    /// Whether it both reads from a terminal and writes to one.
    has_terminal: bool,
    /// Whether it was started with no shell, as the only program of its console or the first of its session.
    is_alone: bool,
    is_called_by_full_path: bool,
    is_in_home_folder: bool,
    /// Whether one shell runs within another, as a script's does.
    is_in_subshell: bool,
    has_display: bool,
    parent: String,
}

pub fn this_one() -> Launch {
    if env::args_os().len() == 1 { Signs::read().on(env::consts::OS) } else { Launch::Command }
}

impl Signs {
    fn read() -> Self {
        let real = |path: &Path| fs::canonicalize(path).ok();
        let parent = status(PARENT).and_then(|id| fs::read_to_string(format!("/proc/{id}/comm")).ok());
        Self {
            has_terminal: io::stdin().is_terminal() && io::stdout().is_terminal(),
            is_alone: is_alone(),
            is_called_by_full_path: env::args_os().next().is_some_and(|name| Path::new(&name).is_absolute()),
            is_in_home_folder: env::home_dir().is_some_and(|home| real(&home) == real(Path::new("."))),
            is_in_subshell: env::var("SHLVL").is_ok_and(|depth| depth.parse().is_ok_and(|depth: u32| depth > 1)),
            has_display: ["DISPLAY", "WAYLAND_DISPLAY"].into_iter().filter_map(env::var_os).any(|it| !it.is_empty()),
            parent: parent.unwrap_or_default().trim().to_lowercase(),
        }
    }

    fn on(&self, system: &str) -> Launch {
        let click_if = |is_so: bool| if is_so && self.has_terminal { Launch::Click } else { Launch::Command };
        match system {
            "windows" => click_if(self.is_alone),
            // Finder opens a Terminal window, and types the program's whole path into it.
            "macos" => click_if(self.is_called_by_full_path && self.is_in_home_folder && !self.is_in_subshell),
            _ if !(self.has_display && self.is_called_by_full_path) => Launch::Command,
            _ if !self.has_terminal && LAUNCHERS.contains(&self.parent.as_str()) => Launch::ClickWithoutWindow,
            _ => click_if(self.is_alone),
        }
    }
}

/// The places of two process ids in Linux's status line, after the program's name.
const PARENT: usize = 1;
const SESSION: usize = 3;

fn status(place: usize) -> Option<u32> {
    let line = cfg!(target_os = "linux").then(|| fs::read_to_string("/proc/self/stat"))?.ok()?;
    line.rsplit_once(')')?.1.split_whitespace().nth(place)?.parse().ok()
}

fn is_alone() -> bool {
    has_own_console() || status(SESSION) == Some(process::id())
}

#[cfg(windows)]
fn has_own_console() -> bool {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(ids: *mut u32, room: u32) -> u32;
    }
    let mut id = 0;
    // SAFETY: it is told that there is room for one id. If there are more, it only counts them.
    unsafe { GetConsoleProcessList(&raw mut id, 1) == 1 }
}

#[cfg(not(windows))]
fn has_own_console() -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed() -> Signs {
        Signs {
            has_terminal: true,
            is_in_home_folder: true,
            has_display: true,
            parent: "zsh".into(),
            ..Signs::default()
        }
    }

    fn by_path() -> Signs {
        Signs { is_called_by_full_path: true, ..typed() }
    }

    #[test]
    fn each_desktop_has_its_signs_of_a_click() {
        assert_eq!(Signs { is_alone: true, ..by_path() }.on("windows"), Launch::Click);
        assert_eq!(by_path().on("macos"), Launch::Click);
        assert_eq!(Signs { is_alone: true, ..by_path() }.on("linux"), Launch::Click);
        let from_files = Signs { has_terminal: false, parent: "dolphin".into(), ..by_path() };
        assert_eq!(from_files.on("linux"), Launch::ClickWithoutWindow);
    }

    #[test]
    fn what_is_typed_or_scripted_is_no_click() {
        let piped = Signs { has_terminal: false, is_alone: true, ..by_path() };
        let scripted = Signs { is_in_subshell: true, ..by_path() };
        let elsewhere = Signs { is_in_home_folder: false, ..by_path() };
        let service = Signs { has_display: false, parent: "systemd".into(), ..piped.clone() };
        for (case, signs) in [typed(), piped, scripted, elsewhere, service].iter().enumerate() {
            assert_eq!(["windows", "macos", "linux"].map(|system| signs.on(system)), [Launch::Command; 3], "{case}");
        }
        let remote = Signs { is_alone: true, has_display: false, ..by_path() };
        assert_eq!(remote.on("linux"), Launch::Command);
    }
}
