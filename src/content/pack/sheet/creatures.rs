//! A sheet of monsters. Only a name and Hit Dice are needed: the rest has defaults.

use serde_json::{Value, json};

use super::super::fault::Fault;
use super::super::shelf::slug;
use super::super::{Address, Row, Shelf};
use super::columns::{Fields, Grid};
use super::dice::is_date;
use super::odds::date_fault;
use super::{Record, cell, figures};
use crate::content::{ASCENDING_BASE, Facts, HitDice};

const NAME: &[&str] = &["name", "monster", "creature", "monstername"];
const HIT_DICE: &[&str] = &["hd", "hitdice", "hitdie"];
#[rustfmt::skip]
const COLUMNS: &[&[&str]] = &[
    NAME, HIT_DICE, &["ac", "armourclass", "armorclass", "dac"], &["aac", "ascendingac"],
    &["attacks", "attack", "att", "atk", "at", "noofattacks"], &["damage", "dmg", "dam"], &["move", "mv", "movement", "speed"],
    &["fly"], &["swim"], &["save", "saves", "saveas", "sv"], &["morale", "ml"], &["xp"], &["ab"], &["db"],
    &["group", "number", "numberappearing", "noappearing", "appearing", "na"], &["treasure", "treasuretype", "tt"],
    &["kinds", "kind", "type"], &["mind"], &["size"], &["traits"], &["habitat", "habitats", "terrain", "environment"],
    &["look", "description", "appearance"], &["wants", "motive"], &["fights", "tactics"], &["signs"], &["noise"],
    &["special", "abilities", "specialabilities"], &["notes", "note"], &["alignment", "al"],
    &["plural"], &["pronoun"], &["pets"], &["id"], &["favoured", "favored"],
];

pub fn is_sheet_of(grid: &Grid, names: &[(String, bool)]) -> bool {
    let is_called_so =
        names.iter().any(|(name, _)| ["monster", "creature", "bestiary"].iter().any(|word| name.contains(word)));
    grid.has_any(NAME) && (grid.has_any(HIT_DICE) || is_called_so && grid.has_any(&["ac", "attacks", "morale"]))
}

pub fn rows(grid: &Grid, records: &[(&Record, Option<u32>)]) -> Result<Vec<Row>, Fault> {
    let fields = grid.fields(COLUMNS)?;
    let row = |&(record, odds): &(&Record, Option<u32>)| {
        Ok(Row { odds, ..Row::new(Entry { fields: &fields, record }.creature()?, record.line) })
    };
    records.iter().map(row).collect()
}

/// A row of a sheet whose columns are fields.
pub struct Entry<'e> {
    pub fields: &'e Fields,
    pub record: &'e Record,
}

impl Entry<'_> {
    pub fn text(&self, field: &str) -> Option<&str> {
        self.fields.get(self.record, field)
    }

    pub fn required(&self, field: &str) -> Result<&str, Fault> {
        let hint = format!("fill in the column `{field}`");
        self.text(field).ok_or_else(|| Fault::new(self.record.line, format!("this row has no {field}"), hint))
    }

    pub fn read<T>(&self, field: &str, parse: impl Fn(&str) -> Result<T, &'static str>) -> Result<Option<T>, Fault> {
        let read = |cell: &str| match is_date(cell) {
            true => Err(date_fault(self.record.line, cell)),
            false => parse(cell)
                .map_err(|hint| Fault::new(self.record.line, format!("`{cell}` cannot be read as the {field}"), hint)),
        };
        self.text(field).map(read).transpose()
    }

    /// One that has a built-in creature's name starts from that creature.
    fn creature(&self) -> Result<Value, Fault> {
        let name = self.required("name")?;
        let id = slug(self.text("id").unwrap_or(name));
        let mut row = match Shelf::builtin().rows(&Address::of(&["creature"])).iter().find(|row| row["id"] == id) {
            Some(builtin) => builtin.clone(),
            None => self.required("hd").map(|_| self.defaults(&id))?,
        };
        if row["name"].as_str().is_none_or(|own| !own.eq_ignore_ascii_case(name)) {
            (row["name"], row["plural"]) = (name.into(), plural(name).into());
        }
        self.set_figures(&mut row)?;
        let mut set = |field: &str, value: Option<Value>| value.into_iter().for_each(|value| row[field] = value);
        set("favoured", Some(self.read("favoured", cell::truth)?.unwrap_or(true).into()));
        set("plural", self.text("plural").map(Value::from));
        set("group", self.read("group", figures::dice)?.map(|dice| dice.to_string().into()));
        set("treasure", self.text("treasure").map(|cell| habit(cell).into()));
        set("pronoun", self.text("pronoun").map(|cell| slug(cell).into()));
        set("pets", self.text("pets").map(|cell| cell::words(cell).into()));
        set("habitat", self.text("habitat").map(|cell| cell::words(cell).iter().map(|word| synonym(word)).collect()));
        set("kinds", self.read("kinds", |cell| among(cell, "kind:", KINDS))?.map(Value::from));
        set("traits", self.read("traits", |cell| among(cell, "", TRAITS))?.map(Value::from));
        set("mind", self.read("mind", |cell| among(cell, "", MINDS))?.map(|words| words.concat().into()));
        set("size", self.read("size", |cell| among(cell, "", SIZES))?.map(|words| words.concat().into()));
        set("noise", self.text("noise").map(|cell| cell::template(cell).into()));
        for field in ["look", "signs"] {
            set(field, self.text(field).map(|cell| cell::sentence(cell).into()));
        }
        // A few words would make no sense in a room's entry without a label.
        for (field, label) in [("wants", "Wants: "), ("fights", "Tactics: ")] {
            let labelled =
                |cell: &str| format!("{}{}", if cell::is_sentence(cell) { "" } else { label }, cell::sentence(cell));
            set(field, self.text(field).map(|cell| labelled(cell).into()));
        }
        let special: Vec<String> =
            ["special", "notes"].iter().filter_map(|field| self.text(field)).map(cell::sentence).collect();
        set("special", (!special.is_empty()).then(|| special.join(" ").into()));
        if let Some(alignment) = self.text("alignment") {
            let look = row["look"].as_str().or(row["look"][0].as_str()).unwrap_or("");
            row["look"] = format!("{look} Alignment: {}", cell::sentence(alignment)).trim().into();
        }
        Ok(row)
    }

    fn defaults(&self, id: &str) -> Value {
        let kind = self.text("kinds").and_then(|cell| cell::words(cell).first().map(|word| synonym(word)));
        let (mind, traits, treasure): (_, &[&str], _) = match kind.as_deref().unwrap_or("") {
            "men" | "humanoid" | "giant" => ("talks", &["hands", "eats", "armed"], "carried"),
            "fey" | "demon" | "shifter" => ("talks", &["hands"], "hoard"),
            "dragon" => ("talks", &["eats", "scaled"], "hoard"),
            "beast" | "swarm" => ("animal", &["eats"], "none"),
            "slime" | "plant" | "animated" => ("mindless", &[], "none"),
            "undead" | "elemental" => ("cunning", &[], "bones"),
            "spirit" => ("cunning", &["bodiless"], "bones"),
            _ => ("cunning", &["eats"], "bones"),
        };
        let dice = self.text("hd").and_then(|cell| figures::hit_dice(cell).ok()).map_or(1, |hd| hd.dice);
        json!({
            "id": id, "kinds": ["monster"], "mind": mind, "traits": traits, "treasure": treasure,
            "size": if dice > 4 { "big" } else { "man-sized" }, "group": if dice > 4 { "1d3" } else { "1d6" },
            "habitat": ["dungeon", "cave", "tomb", "forest", "hills"],
            "look": "", "wants": "{want}", "fights": "{tactic}", "signs": "Something has passed this way, and lately.",
        })
    }

    /// A sheet with an attack or defence bonus is for Dungeons To Go; any other is for B/X.
    fn set_figures(&self, row: &mut Value) -> Result<(), Fault> {
        let hit_dice = self.read("hd", figures::hit_dice)?;
        let is_dtg = self.text("ab").or(self.text("db")).is_some();
        let is_bx = !is_dtg || self.text("ac").or(self.text("aac")).is_some();
        self.read("damage", |_| Ok(()))?;
        let (attacks, damage) = (self.text("attacks"), self.text("damage"));
        let attacks = attacks.or(damage).map(|_| figures::attacks(attacks, damage));
        let speeds = self.read("move", figures::speeds)?.unwrap_or_default();
        if is_dtg {
            let dtg = figures_of(row, "dtg", json!({ "hd": 1, "attacks": "attack 1d6" }));
            let speed = speeds.iter().map(|&(_, speed)| speed).max().filter(|_| !is_bx);
            let given = [
                ("hd", hit_dice.map(|hd| hd.dice.max(1) as i32)),
                ("ab", self.read("ab", figures::number)?),
                ("db", self.read("db", figures::number)?),
                ("move", speed),
            ];
            given
                .into_iter()
                .filter_map(|(field, figure)| Some((field, figure?)))
                .for_each(|(field, figure)| dtg[field] = figure.into());
            attacks.iter().for_each(|attacks| dtg["attacks"] = attacks.as_str().into());
        }
        if !is_bx {
            let idle = ["save", "morale", "xp", "fly", "swim"].into_iter().find(|field| self.text(field).is_some());
            let hint = "give its armour class too, in a column `ac`";
            return idle
                .map_or(Ok(()), |field| Err(Fault::new(self.record.line, format!("`{field}` is a B/X figure"), hint)));
        }
        let hd = hit_dice.unwrap_or(HitDice { dice: row["dtg"]["hd"].as_u64().unwrap_or(1) as u32, plus: 0, stars: 0 });
        let usual = json!({
            "ac": 7, "hd": hd.to_string(), "attacks": "attack 1d6", "move": 120, "save": format!("F{}", hd.dice.max(1)),
            "morale": 8, "xp": hd.xp(),
        });
        let bx = figures_of(row, "bx", usual);
        if let Some(hd) = hit_dice {
            (bx["hd"], bx["xp"]) = (hd.to_string().into(), hd.xp().into());
        }
        let ascending = self.read("aac", figures::number)?.map(|class| ASCENDING_BASE.saturating_sub(class));
        let mut given =
            Vec::from_iter(self.read("ac", figures::armour_class)?.or(ascending).map(|class| ("ac", class)));
        given.extend(speeds);
        for field in ["fly", "swim", "morale", "xp"] {
            given.extend(self.read(field, figures::number)?.map(|figure| (field, figure)));
        }
        given.into_iter().for_each(|(field, figure)| bx[field] = figure.into());
        attacks.into_iter().for_each(|attacks| bx["attacks"] = attacks.into());
        self.text("save").into_iter().for_each(|cell| bx["save"] = figures::save(cell).into());
        let ways = [("fly", "flies"), ("swim", "swims")].map(|(speed, way)| bx.get(speed).map(|_| Value::from(way)));
        if let Some(traits) = row["traits"].as_array_mut() {
            traits.extend(ways.into_iter().flatten().filter(|way| !traits.contains(way)).collect::<Vec<_>>());
        }
        Ok(())
    }
}

fn figures_of<'r>(row: &'r mut Value, system: &str, usual: Value) -> &'r mut Value {
    let figures = &mut row[system];
    if figures.is_null() {
        *figures = usual;
    }
    figures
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
    const OURS: [(&str, &[&str]); 19] = [
        ("men", &["human", "man"]), ("beast", &["animal", "insect", "vermin"]), ("slime", &["ooze"]), ("plant", &["fungus"]),
        ("animated", &["construct", "golem"]), ("demon", &["fiend", "devil"]), ("shifter", &["lycanthrope"]),
        ("monster", &["monstrosity", "aberration"]), ("fey", &["fairy"]), ("short", &["small", "s"]),
        ("man-sized", &["medium", "m"]), ("big", &["large", "l"]), ("huge", &["gargantuan"]),
        ("cave", &["caves", "cavern", "caverns"]), ("dungeon", &["dungeons", "underground", "ruins"]),
        ("forest", &["woods", "forests"]), ("clear", &["plains", "grassland"]), ("mountains", &["mountain"]),
        ("swamp", &["marsh", "bog", "swamps"]),
    ];
    OURS.iter().find(|(_, theirs)| theirs.contains(&word)).map_or(word, |(ours, _)| ours).to_owned()
}

/// B/X treasure types A to O are kept in a lair, and P to V are carried.
fn habit(cell: &str) -> String {
    let word = slug(cell);
    match word.split('-').next().unwrap_or("").as_bytes() {
        [b'a'..=b'o'] => "hoard".to_owned(),
        [b'p'..=b'v'] => "carried".to_owned(),
        b"nil" => "none".to_owned(),
        _ => word,
    }
}

fn plural(name: &str) -> String {
    #[rustfmt::skip]
    const ENDINGS: [(&str, &str); 19] = [
        ("human", "humans"), ("shaman", "shamans"), ("man", "men"), ("folk", "folk"), ("dead", "dead"), ("fish", "fish"),
        ("ouse", "ice"), ("lf", "lves"), ("arf", "arves"), ("ief", "ieves"), ("ay", "ays"), ("ey", "eys"), ("oy", "oys"),
        ("y", "ies"), ("ss", "sses"), ("us", "uses"), ("x", "xes"), ("ch", "ches"), ("sh", "shes"),
    ];
    let (noun, rest) =
        name.split_at([" of ", " (", ", "].iter().filter_map(|joint| name.find(joint)).min().unwrap_or(name.len()));
    let is_capitals = !noun.contains(char::is_lowercase);
    let lower = noun.to_ascii_lowercase();
    let changed = ENDINGS.iter().find(|(one, _)| lower.ends_with(one)).map(|(one, many)| {
        let shared = one.bytes().zip(many.bytes()).take_while(|(a, b)| a == b).count();
        (&noun[..noun.len() - one.len() + shared], &many[shared..])
    });
    let (stem, ending) = changed.unwrap_or((noun, if lower.ends_with('s') { "" } else { "s" }));
    format!("{stem}{}{rest}", if is_capitals { ending.to_uppercase() } else { ending.to_owned() })
}
