//! The command line's grammar.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use delvewright::{Climate, EncounterFormat, Export, Paper, Preset, RegionKind, Scope, Setting, Style, TownSize};

use super::edit::Editing;
use super::shared::{LooksArgs, PartyArgs, PrintingArgs, TasteArgs};
use super::tables::{PackPaths, TablesCommand};
use super::values::{Trimmed, rooms, size};

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print only errors, warnings and what the command was asked to show
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

pub const USUAL_PORT: u16 = 7420;

const EXAMPLES: &str = "Examples:
  delvewright new --seed owlbear
  delvewright reroll output/owlbear level:3
  delvewright encounters --count 100 --terrain forest,cave --party-level 3
  delvewright serve";

/// The end of a command's help.
macro_rules! examples {
    ($($line:literal),*) => { concat!("Examples:", $("\n  delvewright ", $line),*) };
}

#[derive(Subcommand)]
pub enum Command {
    /// Make an adventure from a seed
    #[command(after_help = examples!("new --seed owlbear", "new --preset evening --party-level 3 --paper letter", "new --map crypt.json --map caves.json", "new --scope dungeon --levels 3 --theme tomb --pack my-monsters.csv"))]
    New(New),
    /// Make one part of an adventure anew, and keep the rest
    #[command(after_help = examples!(
        "reroll output/owlbear level:3",
        "reroll output/owlbear level:3 --keep map",
        "reroll output/owlbear level:3 --theme ice --rooms 15",
        "reroll output/owlbear room:3.14"
    ))]
    Reroll(RerollArgs),
    /// Change words, things, creatures or the map by hand, and have the whole book follow
    #[command(after_help = examples!(
        "edit output/owlbear room:1.4 --creatures \"4 ghouls\"",
        "edit output/owlbear room:1.4 --remove Chest --roll trap",
        "edit output/owlbear room:1.4 --add \"A **statue** weeps. Its tears are worth 30 gp.\"",
        "edit output/owlbear story --replace \"last winter\" \"last night\""
    ))]
    Edit(Editing),
    /// Protect a part from rerolls
    #[command(after_help = examples!("lock output/owlbear room:3.14"))]
    Lock(PartArgs),
    /// Let a locked part be rerolled again
    #[command(after_help = examples!("unlock output/owlbear room:3.14"))]
    Unlock(PartArgs),
    /// Change a person's or place's name everywhere
    #[command(after_help = examples!(
        "rename output/owlbear \"Mara Thorne\" \"Old Meg\"",
        "rename output/owlbear room:3.14 \"The Owl's Roost\""
    ))]
    Rename {
        /// The adventure's folder
        dir: PathBuf,
        /// The name as the book prints it, or a target such as town:ID or site:ID/2
        old: String,
        /// The name to give
        new: String,
    },
    /// Take back the last change; up to 50 can be taken back. It also recovers a damaged adventure.json
    #[command(after_help = examples!("undo output/owlbear"))]
    Undo {
        /// The adventure's folder
        dir: PathBuf,
    },
    /// Make again the change that was last undone
    #[command(after_help = examples!("redo output/owlbear"))]
    Redo {
        /// The adventure's folder
        dir: PathBuf,
    },
    /// Write an adventure's maps and books again from its adventure.json
    #[command(after_help = examples!("render output/owlbear --paper letter --style classic", "render output/owlbear --part level:3"))]
    Render {
        /// The adventure's folder
        dir: PathBuf,
        /// Print only this chapter, into DIR/parts: level:3, town:ID, site:ID, wilderness, story, appendix, ...
        /// For miniatures: tokens, tokens:level:3, inch:level:3, inch:room:3.14, inch:site:ID
        #[arg(long, value_name = "NAME", conflicts_with = "only")]
        part: Option<String>,
        #[command(flatten)]
        printing: PrintingArgs,
    },
    /// Prove that an adventure can be played through, and name any fault
    #[command(after_help = examples!("check output/owlbear"))]
    Check {
        /// The adventure's folder
        dir: PathBuf,
    },
    /// Simulate every fight a few hundred times, and report wins, deaths and hit points lost
    #[command(after_help = examples!("playtest output/owlbear"))]
    Playtest {
        /// The adventure's folder
        dir: PathBuf,
        /// Print the report as JSON
        #[arg(long)]
        json: bool,
    },
    /// Make a folder of battle maps, each with its fight
    #[command(after_help = examples!("encounters --count 100", "encounters --count 8 --terrain forest,cave --party-level 3 --only png,md,pdf", "encounters --count 4 --terrain camp --time night --season winter --no-grid"))]
    Encounters(Encounters),
    /// Write an adventure or a batch of encounters out for another program
    #[command(after_help = examples!("export output/owlbear --to foundry", "export output/owlbear --to uvtt", "export output/owlbear --to plan --out plan.json"))]
    Export {
        /// Its folder
        dir: PathBuf,
        #[arg(long, ignore_case = true)]
        to: Export,
        /// Where to write it [default: standard output, or a folder in DIR]
        #[arg(long, value_name = "PATH")]
        out: Option<PathBuf>,
        /// The style of the maps [default: painted for an adventure on a tabletop, else the folder's]
        #[arg(long, ignore_case = true)]
        style: Option<Style>,
        #[command(flatten)]
        looks: LooksArgs,
    },
    /// List, print, roll on and check tables: the built-in ones and your own
    #[command(subcommand, after_help = examples!("tables list", "tables roll smell --times 5", "tables check my-pack"))]
    Tables(TablesCommand),
    /// Open the studio, which does all this in a web browser
    #[command(after_help = examples!("serve", "serve campaigns --port 0 --no-open"))]
    Serve {
        /// The folder that holds your adventures
        #[arg(default_value = "output")]
        dir: PathBuf,
        /// 0 picks a free one
        #[arg(long, value_name = "N", default_value_t = USUAL_PORT)]
        port: u16,
        /// Do not start a browser
        #[arg(long)]
        no_open: bool,
        /// Do as a double click does: serve "Delvewright adventures" in your home folder, on a port that is free
        #[arg(long, conflicts_with_all = ["dir", "port"])]
        desktop: bool,
    },
    /// Print a script that lets a shell complete commands and options
    #[command(after_help = examples!("completions bash > ~/.local/share/bash-completion/completions/delvewright"))]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the man page, or write one for each command
    #[command(after_help = examples!("man | man -l -", "man --out ~/.local/share/man/man1"))]
    Man {
        /// The folder to write them to
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct PartArgs {
    /// The adventure's folder
    pub dir: PathBuf,
    /// level:3, room:3.14, hex:0507, site:ID or town:ID
    pub target: String,
}

#[derive(Args)]
pub struct RerollArgs {
    #[command(flatten)]
    pub part: PartArgs,
    /// Any text [default: a few words, chosen at random]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub seed: Option<String>,
    /// Restock a level without moving a wall
    #[arg(long, ignore_case = true)]
    pub keep: Option<Keep>,
    /// Another theme for a level, such as tomb, mine or ice
    #[arg(long, value_name = "NAME")]
    pub theme: Option<String>,
    /// Another number of rooms for a level, from 3 to 500, or a range like 21-40
    #[arg(long, value_name = "N|A-B", value_parser = rooms)]
    pub rooms: Option<RangeInclusive<u32>>,
    /// Go ahead even if edits of yours are lost by it
    #[arg(long)]
    pub force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Keep {
    Map,
}

#[derive(Args)]
pub struct New {
    /// Any text [default: a few words, chosen at random]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub seed: Option<String>,
    /// The folder to write [default: output/SEED]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Sets the defaults of --levels, --rooms, --region-size and --town-size
    #[arg(long, ignore_case = true, default_value = "full")]
    pub preset: Preset,
    #[arg(long, ignore_case = true, default_value = "full")]
    pub scope: Scope,
    /// From 1 to 30
    #[arg(long, value_name = "N")]
    pub levels: Option<u32>,
    /// Rooms on each level, from 3 to 500: a number, or a range like 21-40
    #[arg(long, value_name = "N|A-B", value_parser = rooms)]
    pub rooms: Option<RangeInclusive<u32>>,
    /// Stock your own map: Watabou's One Page Dungeon JSON, or donjon's JSON or TSV. Give it once for each level
    #[arg(long, value_name = "FILE")]
    pub map: Vec<PathBuf>,
    #[command(flatten)]
    pub party: PartyArgs,
    /// Themes such as tomb, mine or ice: on one level a blend, on several their order [default: a different one for each]
    #[arg(long, value_name = "LIST")]
    pub theme: Option<String>,
    /// A kind of villain, such as necromancer, hag or dragon [default: the seed chooses]
    #[arg(long, value_name = "KIND")]
    pub villain: Option<String>,
    /// One plot, by its id [default: the seed chooses]
    #[arg(long, value_name = "ID")]
    pub plot: Option<String>,
    /// Make nothing, and print this many stories to choose from with --plot
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "5", conflicts_with_all = ["out", "force"])]
    pub premises: Option<usize>,
    #[command(flatten)]
    pub taste: TasteArgs,
    /// The name of the home town
    #[arg(long, value_name = "NAME")]
    pub town: Option<String>,
    /// Avoid the plot, works and set pieces of the adventure in this folder; may be given more than once
    #[arg(long, value_name = "DIR")]
    pub unlike: Vec<PathBuf>,
    /// The lie of the land [default: the seed chooses]
    #[arg(long, ignore_case = true)]
    pub region: Option<RegionKind>,
    /// [default: the seed chooses]
    #[arg(long, ignore_case = true)]
    pub climate: Option<Climate>,
    /// Columns and rows of six-mile hexes, from 8x8 to 100x100 [default: 20x16]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub region_size: Option<(u32, u32)>,
    /// The size of the home town [default: small-town]
    #[arg(long, ignore_case = true)]
    pub town_size: Option<TownSize>,
    #[command(flatten)]
    pub packs: PackPaths,
    #[command(flatten)]
    pub printing: PrintingArgs,
    /// Replace the adventure in a folder that holds files; your own files are kept
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Encounters {
    /// How many maps to make, up to 100,000
    #[arg(long, value_name = "N")]
    pub count: u32,
    /// The number of the first, to resume a batch or share it among machines
    #[arg(long, value_name = "K", default_value_t = 1)]
    pub first: u32,
    /// Any text [default: a few words, chosen at random]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub seed: Option<String>,
    /// The folder to write [default: output/SEED]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The settings to take turns among [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = Trimmed::<Setting>::new())]
    pub terrain: Vec<Setting>,
    /// Make every map from one plan, such as tavern/coaching-inn
    #[arg(long, value_name = "SETTING/NAME", conflicts_with = "terrain")]
    pub plan: Option<String>,
    /// Columns and rows of 5 ft squares, from 10x10 to 100x100
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "30x20")]
    pub size: (u32, u32),
    /// Pixels to a square; a map may be 16,384 px a side
    #[arg(long, value_name = "N", default_value_t = 70)]
    pub cell_px: u32,
    #[command(flatten)]
    pub party: PartyArgs,
    #[command(flatten)]
    pub taste: TasteArgs,
    #[command(flatten)]
    pub packs: PackPaths,
    /// Write only these formats [default: all but pdf]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = Trimmed::<EncounterFormat>::new())]
    pub only: Vec<EncounterFormat>,
    /// painted, colour or ink
    #[arg(long, ignore_case = true, default_value = "painted", hide_possible_values = true)]
    pub style: Style,
    #[command(flatten)]
    pub looks: LooksArgs,
    /// The size of the PDF's pages
    #[arg(long, ignore_case = true, default_value = "a4")]
    pub paper: Paper,
    /// A font for characters that the embedded fonts lack; may be given more than once
    #[arg(long, value_name = "FILE")]
    pub font: Vec<PathBuf>,
}
