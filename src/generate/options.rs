//! What a caller can ask of a new adventure.

use std::ops::RangeInclusive;

use super::OwnMap;
use super::typed::{check_seed, id_of, one_of};
use crate::content::Content;
use crate::content::english::{counted, listed};
use crate::content::pack::Packs;
use crate::error::Error;
use crate::model::{Climate, Difficulty, RegionKind, RegionSettings, Settings, Tone, TownSize, Units, Wealth};
use crate::seed::Seed;

/// A size of adventure. It sets the defaults of the other options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Preset {
    /// One level of 12 rooms by a village
    Evening,
    /// Four levels
    Short,
    /// Ten levels
    #[default]
    Full,
}

/// How much of the world to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Scope {
    /// The dungeon, the wilderness round it and its towns
    #[default]
    Full,
    /// The dungeon and its home base
    Dungeon,
}

/// The options of [`Adventure::generate`](crate::Adventure::generate). Start from [`Options::new`] and set the fields that you want.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Any text of up to 500 characters.
    pub seed: String,
    /// The defaults for `levels`, `rooms`, `region_size` and `town_size`.
    pub preset: Preset,
    /// How much of the world to make. A dungeon alone refuses `region`, `climate`, `region_size` and `town_size`.
    pub scope: Scope,
    /// From 1 to 30.
    pub levels: Option<u32>,
    /// Rooms on each level, from 3 to 500.
    pub rooms: Option<RangeInclusive<u32>>,
    /// Your own maps, for the first levels. Unless `levels` asks for more, they are all that there are.
    pub maps: Vec<OwnMap>,
    /// The rule system: `bx`, `dtg`, `5e`, or one from the packs.
    pub system: String,
    /// The characters' level at the start, from 1 to 20.
    pub party_level: u32,
    /// From 1 to 12.
    pub party_size: u32,
    /// Themes with commas between, in place of a different one for each level. They go to the levels in their order, and
    /// any that are left over blend with the last.
    pub theme: Option<String>,
    /// A kind of villain, such as `necromancer`.
    pub villain: Option<String>,
    /// The id of a plot, as [`Premise`](crate::Premise) gives it.
    pub plot: Option<String>,
    /// How much the book jokes.
    pub tone: Tone,
    /// Topics, such as `spiders`, or any other words, to keep out of every text and picture.
    pub without: Vec<String>,
    /// How hard the fights are.
    pub fights: Difficulty,
    /// How rich the treasure is.
    pub treasure: Wealth,
    /// Feet or metres.
    pub units: Units,
    /// The home town's name.
    pub town: Option<String>,
    /// Adventures that the table has played. It avoids their plots, works and set pieces.
    pub unlike: Vec<crate::Adventure>,
    /// The seed chooses if this does not.
    pub region: Option<RegionKind>,
    /// The seed chooses if this does not.
    pub climate: Option<Climate>,
    /// Columns and rows of hexes, each from 8 to 100.
    pub region_size: Option<(u32, u32)>,
    /// The size of the home town.
    pub town_size: Option<TownSize>,
    /// Your own tables. The adventure keeps a copy.
    pub packs: Packs,
}

impl Options {
    /// The default adventure for a seed: ten levels, for four first-level B/X characters.
    pub fn new(seed: impl Into<String>) -> Self {
        Self {
            seed: seed.into(),
            preset: Preset::default(),
            scope: Scope::default(),
            levels: None,
            rooms: None,
            maps: Vec::new(),
            system: "bx".to_owned(),
            party_level: 1,
            party_size: 4,
            theme: None,
            villain: None,
            plot: None,
            tone: Tone::default(),
            without: Vec::new(),
            fights: Difficulty::default(),
            treasure: Wealth::default(),
            units: Units::default(),
            town: None,
            unlike: Vec::new(),
            region: None,
            climate: None,
            region_size: None,
            town_size: None,
            packs: Packs::default(),
        }
    }

    fn region_settings(&self) -> RegionSettings {
        let (size, town_size) = match self.preset {
            Preset::Evening => ((8, 8), TownSize::Village),
            Preset::Short | Preset::Full => ((20, 16), TownSize::SmallTown),
        };
        let rng = &mut Seed::new(&self.seed).stream("region/settings");
        let kind = *rng.pick(&[RegionKind::Valley, RegionKind::Coast, RegionKind::Island, RegionKind::Frontier]);
        let climates = [(Climate::Temperate, 5), (Climate::Cold, 2), (Climate::Arid, 1), (Climate::Tropical, 1)];
        RegionSettings {
            kind: self.region.unwrap_or(kind),
            climate: self.climate.or(rng.weighted(climates)).unwrap_or(Climate::Temperate),
            size: self.region_size.unwrap_or(size).into(),
            town_size: self.town_size.unwrap_or(town_size),
        }
    }

    fn refuse_idle(&self) -> Result<(), Error> {
        let outdoors = [
            ("--region", self.region.is_some()),
            ("--climate", self.climate.is_some()),
            ("--region-size", self.region_size.is_some()),
            ("--town-size", self.town_size.is_some()),
        ];
        let given = Vec::from_iter(outdoors.into_iter().filter(|(_, is_given)| *is_given).map(|it| it.0.to_owned()));
        if self.scope != Scope::Dungeon || given.is_empty() {
            return Ok(());
        }
        let given = listed(&given);
        let message = format!("a dungeon alone has no region or town, so {given} would do nothing");
        Err(Error::usage(message, format!("leave out {given}, or give --scope full")))
    }

    /// The number of levels and the range of their rooms. Where every level has a map, the maps settle both.
    fn size(&self) -> Result<(u32, RangeInclusive<u32>), Error> {
        let (levels, rooms) = match self.preset {
            Preset::Evening => (1, 12..=12),
            Preset::Short => (4, 21..=40),
            Preset::Full => (10, 21..=40),
        };
        let maps = self.maps.len() as u32;
        let levels = self.levels.unwrap_or(if maps > 0 { maps } else { levels });
        let counts = || self.maps.iter().map(OwnMap::rooms);
        match (counts().min().zip(counts().max()), &self.rooms) {
            (Some(_), _) if levels < maps => Err(Error::usage(
                format!("there are {} for {}", counted(self.maps.len(), "map"), counted(levels as usize, "level")),
                "leave out --levels, or give fewer maps",
            )),
            (Some(_), Some(_)) if levels == maps => Err(Error::usage(
                "every level has your own map, so --rooms would do nothing",
                "leave out --rooms, or ask for more levels with --levels",
            )),
            (Some((fewest, most)), None) if levels == maps => Ok((levels, fewest..=most)),
            (_, asked) => Ok((levels, asked.clone().unwrap_or(rooms))),
        }
    }

    pub(crate) fn settings(&self) -> Result<Settings, Error> {
        let content = if self.tone == Tone::Wry { self.packs.content()? } else { self.packs.straight()? };
        let (levels, rooms) = self.size()?;
        let mut settings = Settings {
            levels,
            rooms: [*rooms.start(), *rooms.end()],
            system: self.system.trim().to_lowercase(),
            party_level: self.party_level,
            party_size: self.party_size,
            region: (self.scope == Scope::Full).then(|| self.region_settings()),
            theme: self.theme.as_deref().map(|typed| Vec::from_iter(typed.split(',').map(id_of)).join(",")),
            is_one_shot: false,
            wishes: super::wishes::of(self)?,
            maps: self.maps.iter().map(|map| map.name().to_owned()).collect(),
        };
        settings.is_one_shot = settings.is_one_evening();
        check_seed(&self.seed)?;
        self.refuse_idle()?;
        settings.check_ranges()?;
        one_of("system", &settings.system, content.rulesets.iter().map(|rules| &rules.id))?;
        settings.themes().into_iter().try_for_each(|theme| check_theme(theme, content))?;
        Ok(settings)
    }
}

pub fn check_theme(id: &str, content: &Content) -> Result<(), Error> {
    one_of("theme", id, content.themes.iter().map(|theme| &theme.id))
}
