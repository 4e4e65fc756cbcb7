//! The command line's grammar.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use delvewright::{Climate, Export, Format, Output, Paper, Preset, RegionKind, Scope, Style, TownSize};

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

const EXAMPLES: &str = "Examples:
  delvewright new --seed owlbear
  delvewright new --preset evening --party-level 3 --paper letter
  delvewright reroll output/owlbear level:3";

#[derive(Subcommand)]
pub enum Command {
    /// Make an adventure from a seed
    New(New),
    /// Make one part of an adventure anew, and keep the rest
    Reroll {
        /// The adventure's folder
        dir: PathBuf,
        /// What to reroll: level:3, hex:0507, site:ID or town:ID
        target: String,
        /// Any text; without it, each reroll gives something new
        #[arg(long, allow_hyphen_values = true)]
        seed: Option<String>,
    },
    /// Write an adventure's maps and books again from its adventure.json
    Render {
        /// The adventure's folder
        dir: PathBuf,
        #[command(flatten)]
        printing: Printing,
    },
    /// Prove that an adventure can be played through, and name any fault
    Check {
        /// The adventure's folder
        dir: PathBuf,
    },
    /// Write an adventure out for another program
    Export {
        /// The adventure's folder
        dir: PathBuf,
        #[arg(long, ignore_case = true)]
        to: Export,
        /// Where to write it [default: standard output]
        #[arg(long, value_name = "PATH")]
        out: Option<PathBuf>,
    },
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
    /// The rules: bx or dtg
    #[arg(long, default_value = "bx")]
    pub system: String,
    /// The characters' level at the start, from 1 to 20
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub party_level: u32,
    /// From 1 to 12
    #[arg(long, value_name = "N", default_value_t = 4)]
    pub party_size: u32,
    /// One theme for every level, such as tomb, mine or ice [default: a different one for each]
    #[arg(long, value_name = "NAME")]
    pub theme: Option<String>,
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
    pub printing: Printing,
    /// Replace the adventure in a folder that holds files; your own files are kept
    #[arg(long)]
    pub force: bool,
}

/// The folder remembers these.
#[derive(Args)]
pub struct Printing {
    /// Write only these formats [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    only: Vec<Format>,
    /// The style of the maps [default: ink]
    #[arg(long, ignore_case = true)]
    style: Option<Style>,
    /// The size of the PDF's pages [default: a4]
    #[arg(long, ignore_case = true)]
    paper: Option<Paper>,
}

impl Printing {
    pub fn applied_to(&self, mut output: Output) -> Output {
        if !self.only.is_empty() {
            output.formats = self.only.iter().copied().collect();
        }
        output.style = self.style.unwrap_or(output.style);
        output.paper = self.paper.unwrap_or(output.paper);
        output
    }
}

fn rooms(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (fewest, most) = text.split_once(['-', '–']).or(text.split_once("..")).unwrap_or((text, text));
    let number = |digits: &str| digits.trim().parse().map_err(|_| "give a number from 3 to 500, or a range like 21-40");
    Ok(number(fewest)?..=number(most)?)
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let (columns, rows) = text.split_once(['x', 'X', '×', '*', ',']).unwrap_or((text, text));
    let number = |digits: &str| digits.trim().parse().map_err(|_| "give columns and rows, like 30x20");
    Ok((number(columns)?, number(rows)?))
}
