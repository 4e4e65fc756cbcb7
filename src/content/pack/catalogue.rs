//! Which built-in tables can be rolled on their own, and how a row of each is read out.
//!
//! A table that is not named here only serves the generator. To offer a new one, add it, with any stand-ins it needs.

use super::{Address, TableShape, TableShelf};

/// Text tables whose rows are whole results. A `*` stands for any start or end of a name.
#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "smell", "sound", "activity", "errand", "want", "tactic", "band", "rank", "leader", "situation", "disuse",
    "back-door", "dungeon", "town", "hide", "hide.heap", "carry.*", "key", "key.great", "curse", "potion.look", "sword.*", "stair.*",
    "door.*", "faction.*", "character.*", "restock.*", "rivals.name", "warning", "warning.coming", "way-out",
    "way-out.coming", "*.conditions", "*.title", "*.reason", "*.ploy", "*.ploy.many", "*.ambush",
    "approach.*", "region.errand", "region.approach.*", "region.name.*", "region.back-door",
    "town.about", "town.event.*", "town.haggling", "town.hireling", "town.law", "town.look*", "town.manner",
    "town.name.*", "town.past.*", "town.patron.*", "town.quarter.*", "town.ruler", "town.secret", "town.street.*",
    "town.surname", "town.tax", "town.want",
];

/// The pieces of a result, each with one field in angle brackets. A piece is left out if its row lacks the field, and
/// starts with a capital if the field's name does. The fields of `variant` all come from one of the row's variants.
pub type Recipe = &'static [&'static str];

#[rustfmt::skip]
const RECIPES: &[(&str, Recipe)] = &[
    ("trap", &["<on> trap.", "<Look>", "Sign: <variant.sign>", "<Variant.trigger>", "<Variant.effect>", "<Variant.avoid>"]),
    ("special", &[
        "<Look>", "<Variant.effect>", "<Variant.hint>", "<Variant.solution>", "In another room: <Far.look>",
        "<Variant.far>",
    ]),
    ("secret", &["<Sign>.", "To open: <opens>."]),
    ("works", &["<Title>.", "<Premise>", "<Feel>"]),
    ("tenants", &["<Summary>", "Wants <want>.", "Fears <fear>.", "Offers <offer>."]),
    ("feature", &["<Look>", "<Detail>"]),
    ("part", &["<Name>.", "<Look>", "<Detail>"]),
    ("gambit", &["<Name>:", "<rule>"]),
    ("spot", &["<Name>:", "<rule>"]),
    ("valuable", &["<text>", "(<gp> gp)"]),
    ("item", &["<name>:", "<effect>"]),
    ("relic", &["<Name>,", "<look>.", "<Past>", "<Effect>."]),
    ("spell", &["<name>", "(<system>", "<list>,", "level <level>):", "<effect>"]),
    ("weakness", &["<Name>:", "<look>.", "<Why>", "<Effect>"]),
    ("entrance", &["<Approach>"]),
    ("service", &["<Name>.", "<Keeper>", "<Offer>", "<Prices>"]),
    ("role", &["<Role>.", "<About>"]),
    ("rumour", &["“<Text>”", "For the DM: <truth>.", "<Fact>"]),
    ("quest", &["<Title>.", "<Ask>", "Reward: <reward>.", "For the DM: <Twist>"]),
    ("region.site", &["<Name>.", "<Look>", "<Details>"]),
    ("town.dish", &["<name>", "(<price>)"]),
    ("town.god", &["<Title>,", "god of <domain>.", "Sign: <symbol>.", "Priests may <gift>,", "and never <ban>."]),
    ("town.secret", &["<Title>.", "<Truth>", "If it comes out: <Outcome>"]),
    ("town.tie", &["<Sides>"]),
    ("town.notable", &["<Role>.", "<Past>", "Wants <want>.", "Secretly <secret>."]),
];

/// What placeholders say where there is no adventure to point at.
#[rustfmt::skip]
pub const STAND_INS: &[(&str, &str)] = &[
    ("villain", "the villain"), ("town", "the town"), ("dungeon", "the dungeon"), ("builders", "the builders"),
    ("founder", "the founder"), ("god", "their god"), ("stone", "stone"), ("wood", "oak"), ("metal", "iron"),
    ("per-level", " a level"),
    ("count", "three"), ("wall", "north"), ("nearby", "the next room"), ("elsewhere", "a distant room"),
    ("lair", "a lair"), ("lair.who", "the neighbours"), ("camp", "a camp"), ("camp.who", "the neighbours"),
    ("hoard", "the treasure room"), ("trap", "a trapped room"), ("secret", "a room with a secret door"),
    ("stair", "the stair room"), ("band", "the band"), ("leader", "the leader"), ("seat", "the great hall"),
    ("he", "she"), ("him", "her"), ("his", "her"),
    ("threat", "the worst of the neighbours"), ("threat.room", "their lair"), ("far", "another room"),
    ("home", "the first room"), ("weakness", "the one weapon"), ("weakness.room", "a hidden vault"),
    ("choke", "the narrowest place"), ("bypass", "the long way round"), ("cover", "the nearest cover"),
    ("height", "the high ground"), ("rough", "the rough ground"), ("gambit", "the worst hazard"),
    ("centre", "the middle of the ground"),
    ("depth", "deep down"), ("room", "the great hall"), ("folk", "trolls"), ("gp", "500 gp"), ("thing", "floor"),
    ("site", "the old tower"), ("way", "to the north"), ("what", "a sorcerer"), ("ancient", "a great worm"),
    ("wants", "to be left alone"), ("fears", "the thing below"), ("part", "hide"), ("there", "the old tower"),
    ("tract", "the country"), ("miles", "twelve"), ("tail", "the far hills"), ("deity", "the old god"),
    ("water", "the river"), ("import", "salt"), ("export", "wool"), ("neighbour", "Highford"),
    ("patron", "the town's god"), ("temple", "the temple"), ("tavern", "the tavern"), ("here", "the town"),
    ("captain", "the captain of the watch"), ("priest", "the priest"), ("smith", "the smith"), ("trader", "the trader"),
    ("role", "reeve"), ("years", "ten years"), ("kin", "cousin"), ("foes", "an ogre"), ("reward", "250 gp"),
];

/// Placeholders for people, who are given a name.
pub const PEOPLE: &[&str] = &["giver", "person", "keeper", "other", "captive", "agent", "ruler"];

/// The words for a field that holds a code.
pub fn in_words<'a>(field: &str, code: &'a str) -> &'a str {
    match (field, code) {
        ("on", "room") => "Room",
        ("on", "door") => "Door",
        ("on", "threshold") => "Doorway",
        ("on", "container") => "Chest",
        ("truth", "partly") => "partly true",
        _ => code,
    }
}

pub fn recipe(address: &Address) -> Option<Recipe> {
    match address.0.join(".").as_str() {
        name if name.starts_with("table.door.") => Some(&["<text> door"]),
        name => RECIPES.iter().find(|(kind, _)| *kind == name).map(|(_, recipe)| *recipe),
    }
}

/// Whether its rows are creatures, or their ids.
pub fn is_of_creatures(address: &Address) -> bool {
    address.is("creature") || address.0.starts_with(&["region".to_owned(), "list".to_owned()])
}

/// Whether its rows speak of one person, and not of a group of creatures.
pub fn is_of_a_person(address: &Address) -> bool {
    address.is("role") || address.0.first().is_some_and(|first| first == "town")
}

pub fn is_rollable(address: &Address) -> bool {
    if address.shape() != TableShape::Lines {
        return address.culture().is_some() || is_of_creatures(address) || recipe(address).is_some();
    }
    let name = address.0.join(".").replacen("table.", "", 1);
    let is_named = |pattern: &&str| match pattern.split_once('*') {
        Some((start, end)) => name.starts_with(start) && name.ends_with(end),
        None => name == *pattern,
    };
    TEXTS.iter().any(is_named) || !TableShelf::builtin().holds(address)
}
