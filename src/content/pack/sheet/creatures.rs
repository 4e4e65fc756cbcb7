//! A sheet of monsters. Only a name, and Hit Dice or a challenge rating, are needed: the rest has defaults.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::super::fault::{Fault, Notes};
use super::super::naming::slug;
use super::super::{Address, Row, TableShelf};
use super::columns::CellTable;
use super::entry::{Entry, Fields, slip_for};
use super::fifth;
use super::heading::{CHALLENGE, Column, HIT_DICE, Headings, SIGNS, column_for};
use super::names::{from_index, plural};
use super::older;
use super::record::Record;
use super::{cell, figures};
use crate::content::{Facts, Habit, Habitat};

const NAME: Headings = &["name", "monster", "creature", "monstername", "creaturename"];
#[rustfmt::skip]
const COLUMNS: &[Headings] = &[
    NAME, &["group", "number", "no", "numberappearing", "noappearing", "appearing", "na", "noenc"],
    &["treasure", "treasuretype", "tt", "hoardclass"], &["kinds", "kind", "type", "creaturetype"], &["mind"], &["size"],
    &["habitat", "habitats", "terrain", "environment", "environments"], &["look", "description", "appearance"],
    &["wants", "motive"], &["fights", "tactics"], &["signs"], &["noise"], &["notes", "note"],
    &["alignment", "al", "align"], &["plural"], &["pronoun"], &["pets"], &["id"], &["favoured", "favored"],
];

pub fn is_sheet_of(grid: &CellTable, names: &[(String, bool)]) -> bool {
    let is_called_so =
        names.iter().any(|(name, _)| ["monster", "creature", "bestiary"].iter().any(|word| name.contains(word)));
    let has = |names: Headings| {
        grid.has_any(names) || grid.headings.iter().any(|it| !it.starts_with('#') && slip_for(it, names).is_some())
    };
    let signs = SIGNS.into_iter().filter(|names| has(names)).count();
    // A `Challenge` may be a riddle.
    let is_rated = has(HIT_DICE) || grid.has_any(&["cr", "challengerating"]);
    let is_listed = is_called_so && (signs > 0 || grid.has_any(&["size", "xp", "speed", "move", "damage"]));
    let is_rolled = grid.headings.iter().any(|heading| column_for(heading) == Column::Roll);
    match has(NAME) {
        true => is_rated || is_listed || signs > 1 || signs > 0 && grid.has_any(&["size", "xp"]),
        false => signs > 1 && !is_rolled,
    }
}

/// The built-in rows of a kind, by their ids.
fn builtin(kind: &str) -> BTreeMap<&'static str, &'static Value> {
    let rows = TableShelf::builtin().rows(&Address::of(&[kind])).iter();
    let rows = rows.filter(|row| row.get("system").is_none_or(|system| system == fifth::SYSTEM));
    rows.filter_map(|row| Some((row["id"].as_str()?, row))).collect()
}

/// The creatures, and the blocks of those that have a challenge rating.
pub fn rows(
    grid: &CellTable,
    records: &[(&Record, Option<u32>)],
    notes: &mut Notes,
) -> Result<(Vec<Row>, Vec<Row>), Fault> {
    let is_fifth = grid.has_any(CHALLENGE)
        || !grid.has_any(HIT_DICE) && grid.headings.iter().any(|heading| slip_for(heading, CHALLENGE).is_some());
    let known = [COLUMNS, if is_fifth { fifth::COLUMNS } else { older::COLUMNS }].concat();
    let (fields, mut faults) = Fields::of(grid, &known, notes);
    let column =
        |field: &'static str| Vec::from_iter(records.iter().filter_map(|(record, _)| fields.get(record, field)));
    let is_index = column("name").into_iter().any(|name| from_index(name).is_some());
    let is_ascending = !is_fifth && older::is_ascending(column("ac").into_iter());
    notes.extend(
        is_ascending.then(|| (grid.line, "the armour classes are over 10, so they are read as ascending".into())),
    );
    let (creatures, blocks) = (builtin("creature"), builtin("stats"));
    let has_older_figures = |id: &str| creatures.get(id).is_some_and(|row| row.get("bx").or(row.get("dtg")).is_some());
    let name_of = |typed: &str| match is_index {
        true => from_index(typed).unwrap_or_else(|| typed.to_owned()).to_lowercase(),
        false => typed.to_owned(),
    };
    let lacks = |what: &str, heading: &str| {
        let hint = format!("head one {heading}; for a plain table, start each figure's heading with #");
        Fault::new(grid.line, format!("this is a sheet of monsters, and it has no column of {what}"), hint)
    };
    faults.extend((!fields.has("name")).then(|| lacks("names", "`Name`")));
    let ids = if fields.has("id") { column("id") } else { column("name") };
    if !is_fifth && !fields.has("hd") && !ids.into_iter().all(|name| has_older_figures(&slug(&name_of(name)))) {
        faults.push(lacks("Hit Dice or challenge ratings", "`HD` or `CR`"));
    }
    let dice_of = |record: &Record| Some((name_of(fields.get(record, "name")?), fields.get(record, "hd")?.to_owned()));
    let mut first_dice: BTreeMap<String, String> = BTreeMap::new();
    first_dice.extend(records.iter().rev().filter_map(|(record, _)| dice_of(record)));
    let rows = fields.each(records, notes, |entry, odds| {
        let mut name = name_of(entry.required("name"));
        // Books give each size of a monster the same name.
        if let Some(dice) =
            entry.text("hd").filter(|dice| first_dice.get(&name).is_some_and(|first| first.as_str() != *dice))
        {
            name += &format!(" ({} HD)", dice.split(['*', '(']).next().unwrap_or(dice).trim());
        }
        let id = slug(entry.text("id").unwrap_or(&name));
        if id.is_empty() && !name.is_empty() {
            entry.refuse(format!("`{name}` is no name"), "give it one in letters");
        }
        if !is_fifth && !has_older_figures(&id) {
            entry.required("hd");
        }
        let hit_dice = if is_fifth { None } else { entry.needed_figure("hd", figures::hit_dice) };
        let kinds = if is_fifth { kind_in(entry) } else { entry.read("kinds", |cell| among(cell, "kind:", KINDS)) };
        let is_big = hit_dice.is_some_and(|hd| hd.dice > 4);
        // One that has a built-in creature's name starts from that creature.
        let mut row =
            creatures.get(id.as_str()).map_or_else(|| defaults(&id, kinds.as_deref(), is_big), |&row| row.clone());
        row.as_object_mut().and_then(|fields| fields.remove("systems"));
        if row["name"].as_str().is_none_or(|own| !own.eq_ignore_ascii_case(&name)) {
            (row["name"], row["plural"]) = (name.as_str().into(), plural(&name).into());
        }
        kinds.into_iter().for_each(|kinds| row["kinds"] = kinds.into());
        describe(entry, is_fifth, &mut row);
        let block = is_fifth.then(|| {
            let own = blocks.get(id.as_str()).copied();
            let shared = own.and_then(|own| blocks.get(own["like"].as_str()?).copied()).or(own);
            Row::new(fifth::block(entry, shared.cloned().unwrap_or_default(), &mut row), entry.record.line)
        });
        if !is_fifth {
            older::set_figures(entry, hit_dice, is_ascending, &mut row);
            set_remarks(entry, &mut row);
        }
        (id, (Row { odds, ..Row::new(row, entry.record.line) }, block))
    });
    let ((), rows) = Fault::both(Fault::all(faults), rows)?;
    let (creatures, blocks): (Vec<Row>, Vec<Option<Row>>) = rows.into_iter().unzip();
    Ok((creatures, blocks.into_iter().flatten().collect()))
}

fn defaults(id: &str, kinds: Option<&[String]>, is_big: bool) -> Value {
    let (mind, traits, treasure): (_, &[&str], _) = match kinds.and_then(<[String]>::first).map_or("", String::as_str) {
        "men" | "humanoid" | "giant" => ("talks", &["hands", "eats", "armed"], "carried"),
        "fey" | "demon" | "shifter" => ("talks", &["hands"], "hoard"),
        "dragon" => ("talks", &["eats", "scaled"], "hoard"),
        "beast" | "swarm" => ("animal", &["eats"], "none"),
        "slime" | "plant" | "animated" => ("mindless", &[], "none"),
        "undead" | "elemental" => ("cunning", &[], "bones"),
        "spirit" => ("cunning", &["bodiless"], "bones"),
        _ => ("cunning", &["eats"], "bones"),
    };
    json!({
        "id": id, "kinds": ["monster"], "mind": mind, "traits": traits, "treasure": treasure,
        "size": if is_big { "big" } else { "man-sized" }, "group": if is_big { "1d3" } else { "1d6" },
        "habitat": ["dungeon", "cave", "tomb", "forest", "hills"],
        "look": "", "wants": "{want}", "fights": "{tactic}", "signs": "Something has passed this way, and lately.",
    })
}

/// A fifth-edition type is free words, such as `swarm of Tiny beasts`, and its block prints them all.
fn kind_in(entry: &Entry) -> Option<Vec<String>> {
    slug(entry.text("kinds")?).split('-').find_map(|word| among(word, "kind:", KINDS).ok())
}

/// Sets all that is not a figure of one system.
fn describe(entry: &Entry, is_fifth: bool, row: &mut Value) {
    let mut set = |field: &str, value: Option<Value>| value.into_iter().for_each(|value| row[field] = value);
    let one_of = |field: &str, hint: &'static str| {
        entry.read(field, |cell| among(cell, "", hint)?.into_iter().next().ok_or(hint)).map(Value::from)
    };
    set("favoured", Some(entry.read("favoured", cell::truth).unwrap_or(true).into()));
    set("plural", entry.text("plural").map(Value::from));
    set("group", entry.figure("group", figures::dice).map(|dice| dice.to_string().into()));
    let treasure = entry.text("treasure").and_then(habit);
    if treasure.is_none() {
        entry.remark("treasure");
    }
    set("treasure", treasure.map(Value::from));
    set("pronoun", entry.text("pronoun").map(|cell| slug(cell).into()));
    set("pets", entry.text("pets").map(|cell| cell::words(cell).into()));
    set("habitat", habitats(entry).map(Value::from));
    set("mind", one_of("mind", MINDS));
    if is_fifth {
        set("size", entry.text("size").and_then(|cell| Some(synonym(&slug(fifth::size(cell).ok()?)).into())));
    } else {
        set("size", one_of("size", SIZES));
        set("traits", entry.read("traits", |cell| among(cell, "", TRAITS)).map(Value::from));
    }
    set("noise", entry.text("noise").map(|cell| cell::template(cell).into()));
    for field in ["look", "signs"] {
        set(field, entry.text(field).map(|cell| cell::sentence(cell).into()));
    }
    // A few words would make no sense in a room's entry without a label.
    for (field, label) in [("wants", "Wants: "), ("fights", "Tactics: ")] {
        let labelled =
            |cell: &str| format!("{}{}", if cell::is_sentence(cell) { "" } else { label }, cell::sentence(cell));
        set(field, entry.text(field).map(|cell| labelled(cell).into()));
    }
}

/// The words that are printed with the older figures.
fn set_remarks(entry: &Entry, row: &mut Value) {
    let first = |texts: &Value| texts.as_str().or(texts[0].as_str()).unwrap_or("").to_owned();
    let mut special =
        Vec::from_iter(["special", "notes"].iter().filter_map(|field| entry.text(field)).map(cell::sentence));
    let remarks = entry.take_remarks();
    if special.is_empty() && !remarks.is_empty() {
        special.push(first(&row["special"]));
    }
    special.extend(remarks.iter().map(|(heading, text)| cell::sentence(&format!("{heading}: {text}"))));
    if !special.is_empty() {
        row["special"] = special.join(" ").trim().into();
    }
    if let Some(alignment) = entry.text("alignment") {
        row["look"] = format!("{} Alignment: {}", first(&row["look"]), cell::sentence(alignment)).trim().into();
    }
}

fn habitats(entry: &Entry) -> Option<Vec<String>> {
    let words = cell::words(entry.text("habitat")?).into_iter().map(|word| synonym(&word));
    let (known, unknown): (Vec<String>, Vec<String>) =
        words.filter(|word| word != "any").partition(|word| Habitat::deserialize(Value::from(word.as_str())).is_ok());
    if !unknown.is_empty() {
        entry.note(format!("these habitats are unknown, and passed over: {}", unknown.join(", ")));
    }
    Some(known).filter(|known| !known.is_empty())
}

const KINDS: &str = "use: men, humanoid, giant, dragon, monster, beast, plant, slime, animated, shifter, swarm, demon, \
                     undead, spirit, fey, elemental, water, cold, fire, rare";
const TRAITS: &str = "use: hands, eats, flies, swims, aquatic, rooted, bodiless, furred, scaled, armed, kindly";
const MINDS: &str = "use: mindless, animal, cunning, talks";
const SIZES: &str = "use: tiny, short, man-sized, big, huge";

/// The words of a cell, each of which must be in the hint that lists them.
fn among(cell: &str, family: &str, hint: &'static str) -> Result<Vec<String>, &'static str> {
    let is_listed = |word: &String| {
        hint.split([' ', ',']).any(|listed| listed == word) && Facts::parse(&format!("{family}{word}")).is_ok()
    };
    let listed = |word: String| Some(word.clone()).filter(is_listed).or(Some(synonym(&word)).filter(is_listed));
    cell::words(cell).into_iter().map(listed).collect::<Option<_>>().ok_or(hint)
}

/// Our word for one that other games use.
fn synonym(word: &str) -> String {
    #[rustfmt::skip]
    const OURS: [(&str, &[&str]); 24] = [
        ("men", &["human", "man"]), ("beast", &["animal", "insect", "vermin"]), ("slime", &["ooze"]), ("plant", &["fungus"]),
        ("animated", &["construct", "golem"]), ("demon", &["fiend", "devil"]), ("shifter", &["lycanthrope"]),
        ("monster", &["monstrosity", "aberration"]), ("fey", &["fairy"]), ("short", &["small", "s"]),
        ("man-sized", &["medium", "m"]), ("big", &["large", "l"]), ("huge", &["gargantuan"]),
        ("cave", &["caves", "cavern", "caverns"]), ("dungeon", &["dungeons", "underground", "ruins", "underdark"]),
        ("forest", &["woods", "forests"]), ("clear", &["plains", "grassland"]), ("mountains", &["mountain"]),
        ("swamp", &["marsh", "bog", "swamps"]), ("town", &["urban", "city"]), ("hills", &["hill"]), ("ice", &["arctic"]),
        ("sea", &["coast", "coastal", "ocean", "underwater"]), ("spirit", &["celestial"]),
    ];
    OURS.iter().find(|(_, theirs)| theirs.contains(&word)).map_or(word, |(ours, _)| ours).to_owned()
}

/// B/X treasure types A to O are kept in a lair, and P to V are carried, as are Labyrinth Lord's classes II to VII.
/// None for other words, such as `Tusks`.
fn habit(cell: &str) -> Option<String> {
    let words = slug(cell);
    let first = words.split('-').next().unwrap_or("");
    let habit = match first.as_bytes() {
        b"n" if words == "n-a" => "none",
        [b'p'..=b'v'] | b"ii" | b"iii" | b"iv" | b"vi" | b"vii" | b"individual" => "carried",
        [b'a'..=b'z'] => "hoard",
        b"nil" => "none",
        [_, ..] if first.chars().all(|letter| "ivx".contains(letter)) => "hoard",
        _ if Habit::deserialize(Value::from(first)).is_ok() => first,
        _ => return None,
    };
    Some(habit.to_owned())
}
