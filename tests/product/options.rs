//! Every option is obeyed, or is refused or warned of by name, whichever other it is given with.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use rayon::prelude::*;

use super::Desk;

/// A command, the folder that it starts from, and a value for each option that differs from what the line would have.
struct Grid<'a> {
    setup: &'a [&'a str],
    line: &'a str,
    options: &'a [&'a str],
}

/// What came of a line: a hash of the files that a user can see and of what was printed, and what was complained of.
#[derive(Clone)]
struct Outcome {
    is_refused: bool,
    hash: u64,
    complaints: String,
}

fn flag(option: &str) -> &str {
    option.split(' ').next().unwrap()
}

impl Grid<'_> {
    /// An option takes the place of the line's own of that name.
    fn run(&self, start: &BTreeMap<String, Vec<u8>>, options: &[&str]) -> Outcome {
        let desk = Desk::new();
        start.iter().for_each(|(path, bytes)| _ = desk.put(path, bytes));
        let pieces = self.line.replace(" --", "\n--");
        let own = pieces.lines().filter(|own| options.iter().all(|option| flag(option) != flag(own)));
        let ran = desk.run(&Vec::from_iter(own.chain(options.iter().copied())).join(" "));
        assert!(ran.code == 0 || ran.err.starts_with("error: "), "{options:?}: {}", ran.err);
        let mut files = desk.files("");
        files.retain(|path, _| !path.contains(".delvewright"));
        let mut hasher = DefaultHasher::new();
        (files, ran.out).hash(&mut hasher);
        Outcome { is_refused: ran.code != 0, hash: hasher.finish(), complaints: ran.err }
    }

    fn assert_heeded(&self) {
        let desk = Desk::new();
        desk.put("smell.replace.txt", "tallow\nwet dog").put("pack/forest.title.replace.txt", "The Wick");
        self.setup.iter().for_each(|line| _ = desk.ok(line));
        let (start, all) = (desk.files(""), self.options);
        let pairs = (0..all.len()).flat_map(|i| (0..i).map(move |j| vec![all[j], all[i]]));
        let pairs = pairs.filter(|pair| flag(pair[0]) != flag(pair[1]));
        let sets = Vec::from_iter([vec![]].into_iter().chain(all.iter().map(|it| vec![*it])).chain(pairs));
        let outcomes: BTreeMap<_, _> = sets.into_par_iter().map(|set| (set.clone(), self.run(&start, &set))).collect();
        assert!(!outcomes[&vec![]].is_refused, "{}", outcomes[&vec![]].complaints);
        let mut ignored = Vec::new();
        for (set, outcome) in outcomes.iter().filter(|(_, outcome)| !outcome.is_refused) {
            for option in set {
                let without = &outcomes[&Vec::from_iter(set.iter().copied().filter(|it| it != option))];
                if without.hash == outcome.hash && !outcome.complaints.contains(flag(option)) {
                    ignored.push(format!("{option} in {set:?}"));
                }
            }
        }
        assert!(ignored.is_empty(), "{}: {ignored:#?}", self.line);
        let made = BTreeSet::from_iter(outcomes.iter().filter(|(_, it)| !it.is_refused).flat_map(|(set, _)| set));
        assert!(all.iter().all(|option| made.contains(option)), "{}: an option is always refused", self.line);
    }
}

const TINY: &str = "new --seed grid --out a --scope dungeon --levels 1 --rooms 4 --only md";

#[rustfmt::skip]
const WORLD: Grid = Grid {
    setup: &[],
    line: "new --seed grid --out a --only json --preset evening --rooms 4",
    options: &[
        "--scope dungeon", "--levels 2", "--rooms 5", "--system dtg", "--party-level 2", "--party-size 5", "--theme ice",
        "--region frontier", "--climate arid", "--region-size 9x8", "--town-size small-town", "--pack smell.replace.txt",
    ],
};
#[rustfmt::skip]
const STORY: Grid = Grid {
    setup: &["new --seed played --out old --scope dungeon --levels 1 --rooms 4 --only json"],
    line: "new --seed grid --scope dungeon --levels 1 --rooms 4 --only json",
    options: &[
        "--villain hag", "--plot first-ember", "--tone wry", "--without spiders", "--town Harrowgate",
        "--fights hard", "--treasure rich", "--units metres", "--unlike old",
    ],
};
#[rustfmt::skip]
const TASTE: Grid = Grid {
    setup: &[],
    line: "encounters --seed grid --count 12 --size 16x16 --party-level 3 --only md",
    options: &["--tone wry", "--without spiders,insects,snakes", "--fights hard", "--treasure rich", "--units metres", "--plan cave/black-lake"],
};
const PRESET: Grid = Grid {
    setup: &[],
    line: TINY,
    options: &["--seed other", "--out b", "--only svg", "--style colour", "--paper a5", "--no-grid"],
};
#[rustfmt::skip]
const PRINTING: Grid = Grid {
    setup: &[TINY],
    line: "render a",
    options: &["--only svg", "--style classic", "--paper letter", "--book full", "--booklet", "--layout one-page", "--part level:1", "--no-grid"],
};
const LOOKS: Grid = Grid {
    setup: &[TINY, "render a --no-grid"],
    line: "render a --only svg",
    options: &["--grid", "--style classic", "--only md"],
};
const REROLL: Grid = Grid {
    setup: &[TINY],
    line: "reroll a level:1 --seed x",
    options: &["--seed y", "--keep map", "--theme ice", "--rooms 6"],
};
const EXPORT: Grid = Grid {
    setup: &[TINY],
    line: "export a --to obsidian",
    options: &[
        "--to plan",
        "--to dot",
        "--to uvtt",
        "--to foundry",
        "--to homebrewery",
        "--out b",
        "--style colour",
        "--no-grid",
    ],
};
const BATCH_EXPORT: Grid = Grid {
    setup: &["encounters --seed grid --out e --count 1 --size 10x10 --cell-px 10 --terrain forest --only md"],
    line: "export e --to uvtt",
    options: &["--to foundry", "--out b", "--style ink", "--time night", "--season winter", "--no-grid"],
};
#[rustfmt::skip]
const ENCOUNTERS: Grid = Grid {
    setup: &[],
    line: "encounters --seed grid --out e --count 1 --size 10x10 --cell-px 10 --terrain forest --only md,svg",
    options: &[
        "--count 2", "--first 2", "--seed other", "--out f", "--terrain cave", "--size 11x10", "--cell-px 11",
        "--system dtg", "--party-level 5", "--party-size 9", "--pack pack", "--only md", "--only pdf", "--style ink",
        "--paper letter", "--time night", "--season winter", "--no-grid",
    ],
};
const ROLL: Grid = Grid {
    setup: &[],
    line: "tables roll smell --seed x --times 9",
    options: &["--seed y", "--times 10", "--pack smell.replace.txt"],
};
const LIST: Grid = Grid { setup: &[], line: "tables list", options: &["--all", "--pack smell.replace.txt"] };

#[test]
fn of_a_new_adventure() {
    [WORLD, STORY, PRESET, LOOKS].iter().for_each(Grid::assert_heeded);
}

#[cfg(feature = "pdf")]
#[test]
fn of_printing_and_encounters() {
    [PRINTING, ENCOUNTERS].iter().for_each(Grid::assert_heeded);
}

#[test]
fn of_rerolls_exports_and_tables() {
    [REROLL, EXPORT, BATCH_EXPORT, TASTE, ROLL, LIST].iter().for_each(Grid::assert_heeded);
}

#[test]
fn every_option_of_those_commands_is_in_a_grid() {
    // These change what is said or allowed, or need a file from outside, and have tests of their own.
    let apart = ["--help", "--quiet", "--force", "--font", "--map", "--premises"];
    // These are for an adventure's painted sites, which are too slow to try in every pair, or undo another. See `looks.rs`.
    let looks = |command| {
        if ["new", "render"].contains(&command) { &["--time", "--season", "--grid"][..] } else { &["--grid"] }
    };
    let grids = [WORLD, STORY, TASTE, PRESET, PRINTING, LOOKS, REROLL, EXPORT, BATCH_EXPORT, ENCOUNTERS, ROLL, LIST];
    for command in ["new", "render", "reroll", "export", "encounters", "tables roll", "tables list"] {
        let is_own = |grid: &&Grid| grid.line.starts_with(command) || (command == "new" && grid.line == PRINTING.line);
        let words =
            grids.iter().filter(is_own).flat_map(|grid| grid.options.iter().copied().chain(grid.line.split(' ')));
        let tried = Vec::from_iter(words.map(flag).chain(apart).chain(looks(command).iter().copied()));
        let help = Desk::new().ok(&format!("{command} --help"));
        let listed = help.lines().filter_map(|line| line.strip_prefix("      --")).map(|it| format!("--{}", flag(it)));
        assert_eq!(Vec::from_iter(listed.filter(|it| !tried.contains(&it.as_str()))), [""; 0], "{command}");
    }
}

#[test]
fn premises_are_printed_and_nothing_is_made() {
    let desk = Desk::new();
    let printed = desk.ok("new --seed choose --villain hag --premises 2");
    assert_eq!([printed.matches("--plot ").count(), printed.matches("(hag): ").count()], [2, 2]);
    assert!(!desk.path("output").exists());
}

#[test]
fn what_cannot_be_obeyed_at_once_is_named() {
    let desk = Desk::new();
    let ran = desk.run("new --scope dungeon --climate arid --town-size city");
    assert!(ran.code == 2 && ran.err.contains("--climate and --town-size"), "{}", ran.err);
    let ran = desk.run("new --seed grid --out a --scope dungeon --levels 10 --rooms 3 --only md");
    let rooms =
        |level: &serde_json::Value| super::list(&level["areas"]).iter().filter(|it| it["kind"] == "room").count();
    let larger = super::list(&desk.plan("a")["levels"]).iter().filter(|level| rooms(level) > 3).count();
    assert_eq!(ran.err.matches("warning: --rooms: level").count(), larger);
    desk.put("own.ttf", include_bytes!("../../assets/fonts/Alegreya-Bold.ttf"));
    assert!(desk.run("render a --font own.ttf").err.contains("warning: --font: "));
    super::bad_input::assert_refused(&desk, "render a --font missing.ttf", 2, "no such file");
    super::bad_input::assert_refused(&desk, "encounters --count 1 --only md --font x.ttf", 2, "--font would");
}
