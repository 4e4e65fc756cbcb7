//! How a map is drawn. None of it moves a wall.

use serde::{Deserialize, Serialize};

use crate::error::Error;

/// The hour of a painted map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Time {
    /// Full daylight
    #[default]
    Day,
    /// A low, warm sun
    #[value(aliases = ["dawn", "evening"])]
    Dusk,
    /// Moonlight and lamps
    Night,
}

/// The season of a painted map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Season {
    /// Fresh green and blossom
    Spring,
    /// Full leaf
    #[default]
    Summer,
    /// Red and gold leaves
    #[value(alias = "fall")]
    Autumn,
    /// Snow
    Winter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub style: Style,
    pub time: Time,
    pub season: Season,
    /// Whether the squares are ruled.
    pub grid: bool,
}

impl From<Style> for Look {
    fn from(style: Style) -> Self {
        Self { style, time: Time::default(), season: Season::default(), grid: true }
    }
}

impl Look {
    pub fn is_painted(self) -> bool {
        self.style == Style::Painted
    }

    /// The options that ask for another hour or season than the usual.
    pub fn weather_options(self) -> impl Iterator<Item = &'static str> {
        let season = (self.season != Season::default()).then_some("--season");
        (self.time != Time::default()).then_some("--time").into_iter().chain(season)
    }

    pub fn check(self) -> Result<(), Error> {
        match self.weather_options().next().filter(|_| !self.is_painted()) {
            Some(option) => Err(Error::usage(
                format!("only painted maps show the hour and the season, so {option} would do nothing"),
                format!("give --style painted, or leave out {option}"),
            )),
            None => Ok(()),
        }
    }
}

/// What is asked for in place of a remembered look.
#[derive(Clone, Copy, Debug, Default)]
pub struct Restyling {
    pub style: Option<Style>,
    pub time: Option<Time>,
    pub season: Option<Season>,
    pub grid: Option<bool>,
}

impl Restyling {
    /// A style that is not painted forgets the hour and the season.
    pub fn of(self, look: Look) -> Look {
        let style = self.style.unwrap_or(look.style);
        let kept = if style == Style::Painted { look } else { Look::from(style) };
        let (time, season) = (self.time.unwrap_or(kept.time), self.season.unwrap_or(kept.season));
        Look { style, time, season, grid: self.grid.unwrap_or(look.grid) }
    }

    /// The first of the options that it gives.
    pub fn option(self) -> Option<&'static str> {
        let given = [self.style.is_some(), self.time.is_some(), self.season.is_some(), self.grid.is_some()];
        ["--style", "--time", "--season", "--no-grid"].into_iter().zip(given).find(|it| it.1).map(|it| it.0)
    }
}

/// How maps are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Style {
    /// Black on white, cheap to print
    #[default]
    Ink,
    /// Tinted stone, wood and water
    #[value(alias = "color")]
    Colour,
    /// Blue and white
    Classic,
    /// With light, shadow and texture, for screens; towns, regions and the section are in colour
    Painted,
}

impl Style {
    /// The style of whatever is not painted: other maps, and the marks that go over a painting.
    pub(crate) fn in_lines(self) -> Self {
        if self == Self::Painted { Self::Colour } else { self }
    }
}
