//! What is printed for play with miniatures: maps at an inch to the square, and the tokens that stand on them.

use std::collections::BTreeMap;

use super::fonts::Fonts;
use super::text::Setter;
use super::tiles::{self, PT_PER_INCH};
use super::{counters, press};
use crate::draw::floor_plan::{self, FloorPlan};
use crate::draw::token::TokenFace;
use crate::draw::{Scene, Style, site};
use crate::error::Error;
use crate::export::{File, Layout, Output, Paper};
use crate::geometry::{Bounds, Cell};
use crate::model::site::SiteMap;
use crate::model::{Adventure, Area, Group, Level, Venue};

const SUBJECT: &str = "At one inch to the square";

/// A battle map, and then its foes' tokens.
pub fn encounter(
    picture: &Scene,
    tokens: Vec<(TokenFace, usize)>,
    name: &str,
    paper: Paper,
    style: Style,
) -> Result<Vec<u8>, Error> {
    let fonts = Fonts::with(&[])?;
    let setter = &mut Setter::new(&fonts);
    let squares = Bounds::sized(Cell::new(0, 0), picture.view.width() as i32, picture.view.height() as i32);
    let (mut leaves, page) = tiles::pages(picture, &Vec::from_iter(squares.cells()), name, paper, setter)?;
    leaves.extend(counters::pages(tokens, page, style == Style::Ink, &fonts.own, setter));
    press::print(leaves, page * PT_PER_INCH, name, SUBJECT)
}

/// Nothing, unless the part's name starts with `inch` or `tokens`.
pub fn part(adventure: &Adventure, name: &str, output: &Output) -> Result<Option<File>, Error> {
    let name = name.to_lowercase();
    let words = Vec::from_iter(name.split(':').map(str::trim));
    let [sort @ ("inch" | "tokens"), ref place @ ..] = words[..] else { return Ok(None) };
    if output.booklet || output.layout != Layout::Book {
        let message = format!("{sort} is printed at its true size, on single pages");
        return Err(Error::usage(message, "leave out --booklet and --layout"));
    }
    let unknown = || {
        let sites = String::from_iter(adventure.site_maps.iter().map(|map| format!(", {sort}:site:{}", map.id)));
        let (all, levels) = (if sort == "tokens" { "tokens, " } else { "" }, adventure.levels.len());
        let hint = format!("choose from: {all}{sort}:level:1 (up to {levels}), a room such as {sort}:room:1.1{sites}");
        Error::usage(format!("the adventure has no part {name:?}"), hint)
    };
    let fonts = Fonts::with(&output.fonts)?;
    let setter = &mut Setter::new(&fonts);
    let place = Place::named(adventure, place).ok_or_else(unknown)?;
    let (title, (leaves, page)) = if sort == "inch" {
        let (title, plan) = place.plan(adventure, output).ok_or_else(unknown)?;
        let pages = tiles::pages(&plan.picture, &plan.squares, &title, output.paper, setter)?;
        (title, pages)
    } else {
        let (tokens, page) = (place.tokens(adventure), tiles::inches(output.paper));
        if tokens.is_empty() {
            return Err(Error::usage(format!("{name:?} has no creatures"), "print all the tokens with --part tokens"));
        }
        let is_ink = matches!(output.style, Style::Ink | Style::Classic);
        ("Tokens".to_owned(), (counters::pages(tokens, page, is_ink, &fonts.own, setter), page))
    };
    let path = format!("parts/{}.pdf", words.join("-").replace('.', "-"));
    Ok(Some(File::new(path, press::print(leaves, page * PT_PER_INCH, &title, SUBJECT)?)))
}

enum Place<'a> {
    Everywhere,
    Level(&'a Level),
    Room(&'a Level, &'a Area),
    Site(&'a SiteMap),
}

impl<'a> Place<'a> {
    fn named(adventure: &'a Adventure, words: &[&str]) -> Option<Self> {
        let level = |number: &str| adventure.levels.iter().find(|level| level.number.to_string() == number);
        Some(match *words {
            [] => Self::Everywhere,
            ["level", number] => Self::Level(level(number)?),
            ["room", label] => {
                let level = level(label.split_once('.')?.0)?;
                Self::Room(level, level.rooms().find(|(area, _)| level.label(area) == label)?.0)
            }
            ["site", id] => Self::Site(adventure.site_map(id)?),
            _ => return None,
        })
    }

    /// After what the players may be told that it is.
    fn plan(&self, adventure: &Adventure, output: &Output) -> Option<(String, FloorPlan)> {
        Some(match *self {
            Self::Everywhere => return None,
            Self::Level(level) => {
                (format!("Level {}", level.number), floor_plan::of_level(adventure, level, output.look()))
            }
            Self::Room(level, area) => {
                (format!("Room {}", level.label(area)), floor_plan::of_room(adventure, level, area, output.look()))
            }
            Self::Site(map) => {
                let square_px = tiles::square_px((map.plan.columns, map.plan.rows));
                let picture = site::picture(&map.plan, "", &adventure.copies.props, output.look(), square_px);
                (site::public_name(map), FloorPlan { picture, squares: map.plan.bounds().cells().collect() })
            }
        })
    }

    /// As many of each as any one fight has, since they can be used again.
    fn tokens(&self, adventure: &'a Adventure) -> Vec<(TokenFace, usize)> {
        let in_room = |area: &'a Area| Vec::from_iter(area.room.iter().flat_map(|room| room.groups()));
        let on_level = move |level: &'a Level| {
            let wanderers = level.wanderers.iter().chain(&level.patrols).map(|it| vec![&it.group]);
            level.areas.iter().map(in_room).chain(wanderers)
        };
        let all = adventure.fights();
        let fights: Vec<Vec<&Group>> = match *self {
            Self::Level(level) => on_level(level).collect(),
            Self::Room(_, area) => vec![in_room(area)],
            // An alarm brings them all.
            Self::Site(map) => vec![map.areas.iter().flat_map(|it| &it.features).flat_map(|it| &it.groups).collect()],
            Self::Everywhere => {
                let others = all.iter().filter(|fight| !matches!(fight.venue, Venue::Room(_) | Venue::Wandering(..)));
                adventure.levels.iter().flat_map(on_level).chain(others.map(|it| Vec::from_iter(it.groups))).collect()
            }
        };
        let mut most: BTreeMap<(&str, Option<&String>), (TokenFace, usize)> = BTreeMap::new();
        for (fight, group) in fights.iter().flat_map(|fight| fight.iter().map(move |group| (fight, *group))) {
            let alike = fight.iter().filter(|it| (&it.creature, &it.name) == (&group.creature, &group.name));
            let key = (group.creature.as_str(), group.name.as_ref());
            let (_, count) = most.entry(key).or_insert_with(|| (TokenFace::of(&adventure.copies, group), 0));
            *count = alike.map(|it| it.hp.len()).sum::<usize>().max(*count);
        }
        most.into_values().collect()
    }
}
