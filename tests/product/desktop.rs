//! A double click, and the bare command that it must not be taken for.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use super::Desk;

const FOLDER: &str = "home/Delvewright adventures";
const PORT_FILE: &str = "home/Delvewright adventures/.studio/port";
const AS_CLICKED: [&str; 3] = ["serve", "--desktop", "--no-open"];

/// Its studio takes any free port, and so leaves the usual one to whoever runs the tests.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.put(PORT_FILE, "0");
    desk
}

fn at_home(desk: &Desk, mut command: Command) -> Command {
    command.env("HOME", desk.path("home")).env("USERPROFILE", desk.path("home")).stdin(Stdio::null());
    command
}

/// A console's window, which is closed when it is dropped.
struct Window {
    child: Child,
    said: String,
}

impl Drop for Window {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Window {
    /// Waits until the studio has said how to stop it, or the program has ended.
    fn all<const N: usize>(commands: [Command; N]) -> [Self; N] {
        commands.map(|mut command| command.stdout(Stdio::piped()).spawn().unwrap()).map(|mut child| {
            let (mut out, mut said) = (BufReader::new(child.stdout.as_mut().unwrap()), String::new());
            while !said.contains("Close it to stop") && out.read_line(&mut said).unwrap() > 0 {}
            Self { child, said }
        })
    }

    fn open(command: Command) -> Self {
        let [window] = Self::all([command]);
        window
    }

    fn host(&self) -> &str {
        self.said.split_once("http://").expect(&self.said).1.split('/').next().unwrap()
    }

    fn shelf(&self) -> String {
        let (mut stream, mut answer) = (TcpStream::connect(self.host()).unwrap(), String::new());
        let request = format!("GET /api/shelf HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\r\n", self.host());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }
}

#[test]
fn the_studio_is_for_her_own_folder_and_takes_another_port_if_its_own_is_in_use() {
    let (desk, rival) = (desk(), TcpListener::bind("127.0.0.1:0").unwrap());
    let taken = rival.local_addr().unwrap();
    desk.put(PORT_FILE, taken.port().to_string());
    let new = ["new", "--scope=dungeon", "--levels=1", "--rooms=3", "--only=json", "--out", &format!("{FOLDER}/hers")];
    assert_eq!(desk.run_with(&new).code, 0);

    let window = Window::open(at_home(&desk, desk.command(&AS_CLICKED)));
    assert_ne!(window.host(), taken.to_string());
    assert!(window.said.contains("Delvewright adventures") && window.shelf().contains(r#""name":"hers""#));
    assert_eq!(window.host(), format!("127.0.0.1:{}", desk.text(PORT_FILE)));
}

#[test]
fn further_clicks_lead_to_the_first_studio_until_it_is_closed() {
    let desk = desk();
    let click = || at_home(&desk, desk.command(&AS_CLICKED));
    let mut windows = Window::all([click(), click(), click()]);
    windows.sort_by_key(|window| window.said.contains("already running"));
    let [first, later @ ..] = windows;
    assert!(first.said.contains("Keep this window open"), "{}", first.said);
    for mut window in later {
        assert!(window.said.contains("already running") && window.child.wait().unwrap().success());
        assert_eq!(window.host(), first.host());
    }
    drop(first);
    assert!(Window::open(click()).said.contains("Keep this window open"));
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let desk = Desk::new();
    desk.put(FOLDER, "a file in the way");
    let ran = at_home(&desk, desk.command(&AS_CLICKED)).output().unwrap();
    let said = String::from_utf8_lossy(&ran.stderr);
    assert!(ran.status.code() == Some(1) && said.contains("cannot write") && said.contains("adventures"), "{said}");
    assert_eq!(desk.text(FOLDER), "a file in the way");
    for line in ["serve --desktop --port 0", "serve --desktop elsewhere"] {
        assert_eq!(desk.run(line).code, 2, "{line}");
    }
}

#[test]
fn the_bare_command_in_a_script_shows_the_help_and_writes_nothing() {
    let desk = Desk::new();
    let ran = at_home(&desk, desk.command(&[])).env("DISPLAY", "none").output().unwrap();
    assert!(ran.status.code() == Some(2) && String::from_utf8_lossy(&ran.stderr).contains("Commands:"), "{ran:?}");
    assert!(desk.files("").is_empty());
}

/// Here the program is started as desktops start it, with stand-ins for the browser and the terminal.
#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;
    use crate::has;

    fn stand_in(desk: &Desk, name: &str, script: &str) {
        desk.put(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(desk.path(&format!("bin/{name}")), PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// `line` is for a shell, in which `$PROGRAM` is the program's whole path.
    fn on_desktop(desk: &Desk, mut starter: Command, line: &str) -> Command {
        stand_in(desk, "xdg-open", r#"echo "$1" > browsed"#);
        starter.args(["-c", &format!("PATH=\"$PWD/bin\"; {line}")]).current_dir(desk.path(""));
        starter.env("PROGRAM", desk.command(&[]).get_program()).env("DISPLAY", "none").env("SHELL", "/bin/sh");
        at_home(desk, starter)
    }

    fn in_terminal(desk: &Desk, line: &str) -> Command {
        let mut script = Command::new("script");
        script.args(["--quiet", "--return", "/dev/null"]);
        on_desktop(desk, script, line)
    }

    #[test]
    fn a_terminal_of_its_own_is_a_click_and_one_with_a_shell_is_not() {
        if !has("script", "--version") {
            return;
        }
        let desk = desk();
        let typed = Window::open(in_terminal(&desk, r#""$PROGRAM"; echo "ended with $?""#));
        assert!(typed.said.contains("Commands:") && typed.said.contains("ended with 2"), "{}", typed.said);

        let clicked = Window::open(in_terminal(&desk, r#"exec "$PROGRAM""#));
        assert!(clicked.shelf().contains("folders"));
        // Nothing waits for a browser, so it may come late.
        for _ in (0..600).take_while(|_| fs::read(desk.path("browsed")).unwrap_or_default().is_empty()) {
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        assert_eq!(desk.text("browsed").trim(), format!("http://{}/", clicked.host()));
    }

    #[test]
    fn a_click_in_a_file_manager_asks_for_a_terminal() {
        let desk = desk();
        stand_in(&desk, "konsole", r#"printf '%s\n' "$@""#);
        symlink("/bin/sh", desk.path("dolphin")).unwrap();
        let ran = on_desktop(&desk, Command::new(desk.path("dolphin")), r#""$PROGRAM" || echo failed"#).output();
        let program = fs::canonicalize(desk.command(&[]).get_program()).unwrap();
        let asked = String::from_utf8(ran.unwrap().stdout).unwrap();
        assert_eq!(asked, format!("-e\n{}\nserve\n--desktop\n", program.display()));
    }
}
