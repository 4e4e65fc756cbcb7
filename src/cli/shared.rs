//! Groups of options that several commands take.

use std::path::PathBuf;

use clap::Args;
use delvewright::{Difficulty, Extent, Format, Layout, Output, Paper, Season, Style, Time, Tone, Units, Wealth};

use super::values::Trimmed;

#[derive(Args)]
pub struct PartyArgs {
    /// The rules: bx, dtg, 5e, or one from a pack
    #[arg(long, default_value = "bx")]
    pub system: String,
    /// The characters' level at the start, from 1 to 20
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub party_level: u32,
    /// From 1 to 12
    #[arg(long, value_name = "N", default_value_t = 4)]
    pub party_size: u32,
}

#[derive(Args)]
pub struct TasteArgs {
    /// How much the text jokes
    #[arg(long, ignore_case = true, default_value = "classic")]
    pub tone: Tone,
    /// Topics or words to leave out: spiders, snakes, insects, children, animal-harm, torture, slavery, disease, gore, ...
    #[arg(long, value_name = "LIST")]
    pub without: Vec<String>,
    /// How hard the fights are
    #[arg(long, ignore_case = true, default_value = "normal")]
    pub fights: Difficulty,
    /// How rich the treasure is
    #[arg(long, ignore_case = true, default_value = "normal")]
    pub treasure: Wealth,
    #[arg(long, ignore_case = true, default_value = "feet")]
    pub units: Units,
}

/// None of these moves a wall.
#[derive(Args)]
pub struct LooksArgs {
    /// The hour of painted maps [default: day]
    #[arg(long, ignore_case = true)]
    pub time: Option<Time>,
    /// The season of painted maps [default: summer]
    #[arg(long, ignore_case = true)]
    pub season: Option<Season>,
    /// Leave out the lines of the squares
    #[arg(long, overrides_with = "grid")]
    no_grid: bool,
    /// Rule the squares again, in a folder that was made with --no-grid
    #[arg(long)]
    grid: bool,
}

impl LooksArgs {
    pub fn grid(&self) -> Option<bool> {
        (self.grid || self.no_grid).then_some(self.grid)
    }
}

/// The folder remembers these, and keeps a booklet or a one-page PDF up to date for as long as it has one.
#[derive(Args)]
pub struct PrintingArgs {
    /// Write only these formats [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = Trimmed::<Format>::new())]
    only: Vec<Format>,
    /// The style of the maps [default: ink]
    #[arg(long, ignore_case = true)]
    style: Option<Style>,
    #[command(flatten)]
    looks: LooksArgs,
    /// The size of the PDF's pages [default: a4]
    #[arg(long, ignore_case = true)]
    paper: Option<Paper>,
    /// How much of the book the PDF holds [default: one-shot for an evening, else full]
    #[arg(long, ignore_case = true)]
    book: Option<Extent>,
    /// Also write booklet.pdf: small pages, two to a side, in the order for folding
    #[arg(long)]
    booklet: bool,
    /// How the levels are set [default: book]
    #[arg(long, ignore_case = true)]
    layout: Option<Layout>,
    /// A font for characters that the embedded fonts lack; may be given more than once
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
}

impl PrintingArgs {
    pub fn applied_to(&self, mut output: Output) -> Output {
        if !self.only.is_empty() {
            output.formats = self.only.iter().copied().collect();
        }
        output.style = self.style.unwrap_or(output.style);
        if output.style != Style::Painted {
            (output.time, output.season) = Default::default();
        }
        output.time = self.looks.time.unwrap_or(output.time);
        output.season = self.looks.season.unwrap_or(output.season);
        output.grid = self.looks.grid().unwrap_or(output.grid);
        output.paper = self.paper.unwrap_or(output.paper);
        output.book = self.book.or(output.book);
        output.booklet = self.booklet;
        output.layout = self.layout.unwrap_or_default();
        if !self.font.is_empty() {
            // They are remembered, and the next command may be run from elsewhere.
            output.fonts = self.font.iter().map(|font| std::path::absolute(font).unwrap_or(font.clone())).collect();
        }
        output
    }
}
