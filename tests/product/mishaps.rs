//! Kills, full disks, rival commands and awkward surroundings.

use std::collections::BTreeMap;
use std::process::Stdio;

use super::Desk;

const SMALL: &str = "new --scope dungeon --seed mishap --out a --levels 2 --rooms 8 --only md,svg,html";

fn copy(desk: &Desk, from: &BTreeMap<String, Vec<u8>>, to: &str) {
    from.iter().for_each(|(path, bytes)| _ = desk.put(&format!("{to}/{path}"), bytes));
}

#[test]
fn a_kill_during_a_save_leaves_the_old_state_or_the_new() {
    let desk = Desk::new();
    desk.ok(SMALL);
    desk.put("a/notes/2.2.md", "mine");
    let old = desk.files("a");
    desk.ok("reroll a level:2 --seed x");
    let (new, mut caught) = (desk.files("a"), 0);
    // Each command is killed when one more of its files has been staged.
    for (round, sign) in ["", "0", "2", "4", "6", "journal.json", "journal.json"].into_iter().enumerate() {
        let dir = format!("b{round}");
        copy(&desk, &old, &dir);
        let staging = desk.path(&format!("{dir}/.delvewright/staging"));
        let mut child =
            desk.command(&["reroll", &dir, "level:2", "--seed", "x", "--quiet"]).stdout(Stdio::null()).spawn().unwrap();
        while !staging.join(sign).exists() && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        caught += usize::from(staging.exists());
        desk.ok(&format!("check {dir}"));
        let now = desk.files(&dir);
        assert!(now == old || now == new, "killed at {sign:?}: {:?}", now.keys());
    }
    assert!(caught > 0, "no kill came during a save");
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_during_a_save_leaves_the_old_state() {
    let desk = Desk::new();
    desk.ok(SMALL);
    let old = desk.files("a");
    // With a limit on the size of a file, a write fails part way, as it does on a full disk.
    for blocks in [1, 100, 300] {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" reroll a level:2");
        let mut shell = std::process::Command::new("sh");
        let ran = shell
            .args(["-c", &script])
            .arg(desk.command(&[]).get_program())
            .current_dir(desk.path(""))
            .output()
            .unwrap();
        assert!(
            ran.status.code() == Some(1) && String::from_utf8_lossy(&ran.stderr).contains("cannot write"),
            "{ran:?}"
        );
        assert!(desk.files("a") == old);
    }
}

#[test]
fn commands_on_one_folder_take_turns() {
    let desk = Desk::new();
    let at_once = |lines: &[&str]| {
        let start = |line: &&str| {
            desk.command(&Vec::from_iter(line.split(' '))).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
        };
        let children: Vec<_> = lines.iter().map(start).collect();
        children.into_iter().filter_map(|mut child| child.wait().ok()).filter(|status| status.success()).count()
    };
    assert_eq!(at_once(&[SMALL, &SMALL.replace("mishap", "other")]), 1);
    assert_eq!(at_once(&["reroll a level:1", "reroll a level:2", "reroll a room:1.1", "check a"]), 4);
    assert_eq!(super::list(&desk.json("a/adventure.json")["rerolls"]).len(), 3);
    desk.ok("check a");
    assert!(desk.ok("render a").contains("is up to date"));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let desk = Desk::new();
    for line in [SMALL, "export a --to plan", "tables roll smell --times 5000", "completions bash", "man"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = desk.command(&Vec::from_iter(line.split(' '))).stdout(writer).output().unwrap();
        assert!(ran.status.success() && ran.stderr.is_empty(), "{line}: {ran:?}");
    }
}

#[test]
fn a_path_may_have_spaces_and_accents() {
    let (desk, dir) = (Desk::new(), "Mes donjons/Château d'Œil 龍");
    let new = ["new", "--scope", "dungeon", "--levels", "1", "--rooms", "4", "--only", "md,svg", "--out", dir];
    for args in
        [&new[..], &["reroll", dir, "level:1"], &["undo", dir], &["export", dir, "--to", "obsidian"], &["check", dir]]
    {
        let ran = desk.run_with(args);
        assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{args:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_can_be_read_and_refuses_changes() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65_534;

    let desk = Desk::new();
    desk.ok(SMALL);
    let (old, program) = (desk.files("a"), desk.path("delvewright"));
    // Root may write anywhere, so it runs the command as a user who may not, from where that user can reach it.
    let is_root = std::fs::metadata(desk.path("a")).unwrap().uid() == 0;
    let built = desk.command(&[]).get_program().to_owned();
    assert!(!is_root || std::process::Command::new("cp").arg(&built).arg(&program).status().unwrap().success());
    let set_modes = |mode| {
        for folder in ["", "a", "a/maps", "a/.delvewright"] {
            std::fs::set_permissions(desk.path(folder), PermissionsExt::from_mode(mode)).unwrap();
        }
    };
    let run = |line: &str| {
        let mut command = std::process::Command::new(if is_root { program.as_os_str() } else { &built });
        if is_root {
            command.uid(NOBODY);
        }
        let ran = command.args(line.split(' ')).current_dir(desk.path("")).output().unwrap();
        (ran.status.code(), String::from_utf8_lossy(&ran.stderr).contains("cannot write"))
    };
    set_modes(0o555);
    let ran = ["check a", "export a --to dot", "reroll a level:1", "lock a level:1"].map(run);
    set_modes(0o755);
    assert_eq!(ran, [(Some(0), false), (Some(0), false), (Some(1), true), (Some(1), true)]);
    assert!(desk.files("a") == old);
}
