//! Takes texts out of the tables, and with them every row that cannot stand without one. `build.rs` uses it too.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

/// At the start of a text or of a choice, it marks a joke.
pub const JOKE: &str = "{~}";

/// Tables of tables. An entry of one can go without the others.
const GROUPS: [&str; 7] = ["", "table", "region", "region.list", "region.text", "town", "town.table"];
/// Fields that hold conditions, drawings or the words of rules, and tell of nothing.
#[rustfmt::skip]
const WORDLESS: [&str; 14] = [
    "needs", "servants", "path", "words", "rulings", "credit", "types", "immunities", "damage_types", "skills", "immune",
    "saves", "after", "belts",
];
/// Lists whose places have a meaning, or whose items each say something of the row. `[]` is a list in that list.
#[rustfmt::skip]
const WHOLE: &[&str] = &[
    "works.role", "plot.clock", "plot.lieutenants", "event.trace", "prop.parts", "creature.kinds", "creature.tags",
    "creature.guise", "region.site.details", "region.class.ranks", "town.tie.sides", "town.trouble.person",
    "town.trouble.rumours.partly", "town.trouble.rumours.false", "town.adventure.foes[]", "town.secret.foes[]",
    "region.procedure.charts.rows[]", "ruleset.reference.charts.rows[]", "scheme.signs", "stats.actions",
    "creation.pack[]", "creation.extras[]", "creation.class.gear[]",
];
/// Fields that a row can do without.
#[rustfmt::skip]
const OPTIONAL: &[&str] = &[
    "creature.pets", "creature.noise", "creature.parts", "works.trap", "works.denizen", "works.treasure", "works.motifs",
    "works.approach", "scheme.trap", "scheme.minion", "tenants.living", "tenants.work", "tenants.larder",
    "region.climate.lacks", "town.trouble.arrivals", "town.trouble.clues", "town.trouble.elsewhere",
    "stats.traits", "stats.bonus_actions", "stats.reactions", "stats.lair", "stats.senses", "stats.languages", "stats.gear",
    "creation.class.gear",
];
/// The kind of row that a field names.
#[rustfmt::skip]
const REFERENCES: [(&str, &str); 13] = [
    ("prop", "prop"), ("like", "prop"), ("creature", "creature"), ("pets", "creature"), ("folk", "creature"),
    ("leader", "creature"), ("ranks", "creature"), ("lacks", "creature"), ("plot", "plot"), ("site", "region.site"),
    ("arrivals", "event"), ("props", "prop"), ("foes[]", "creature"),
];
/// The lines of a plan that only furnish it.
const FURNISHING: [&str; 8] = ["gambit", "put", "against", "row", "grid", "ring", "scatter", "use"];

/// What is to become of one text.
pub enum Verdict {
    Keep,
    Reword(String),
    Drop,
}

/// Leaves the rows that need no joke. A joke that is one choice within a text stays, for the writer to pass over.
pub fn drop_jokes(text: &str) -> Verdict {
    if text.starts_with(JOKE) { Verdict::Drop } else { Verdict::Keep }
}

pub fn sift(documents: &mut [Value], judge: &dyn Fn(&str) -> Verdict) {
    let mut sieve = Sieve { judge, gone: BTreeSet::new() };
    loop {
        let before = sieve.gone.len();
        documents.iter_mut().for_each(|document| _ = sieve.keeps(document, ""));
        if sieve.gone.len() == before {
            return;
        }
        // The later passes only follow up what the earlier ones took.
        sieve.judge = &|_| Verdict::Keep;
    }
}

struct Sieve<'j> {
    judge: &'j dyn Fn(&str) -> Verdict,
    /// The kinds and ids of the rows and tables that are no more.
    gone: BTreeSet<(String, String)>,
}

impl Sieve<'_> {
    /// `path` is the keys that lead to it, with dots between.
    fn keeps(&mut self, value: &mut Value, path: &str) -> bool {
        match value {
            Value::String(script) if matches!(path, "plan.draw" | "stamp.draw") => self.keeps_script(script),
            Value::String(text) => self.keeps_text(text, path),
            Value::Array(items) if WHOLE.contains(&path) => items.iter_mut().all(|it| self.keeps_item(it, path)),
            Value::Array(items) if !items.is_empty() => {
                items.retain_mut(|item| self.keeps_item(item, path));
                !items.is_empty()
            }
            Value::Object(fields) => self.keeps_fields(fields, path),
            _ => true,
        }
    }

    fn keeps_item(&mut self, item: &mut Value, list: &str) -> bool {
        if item.is_array() { self.keeps(item, &format!("{list}[]")) } else { self.keeps(item, list) }
    }

    fn keeps_fields(&mut self, fields: &mut Map<String, Value>, path: &str) -> bool {
        // Read first, since a field that goes may be the one that names the row.
        let name = name_of(fields, path);
        let mut stands = self.keeps_handouts(fields);
        fields.retain(|key, value| {
            let inner = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
            // A prop's id is all that says what it shows, and a plan's is printed.
            let is_unseen = key == "id" && !matches!(path, "prop" | "plan");
            if is_unseen || WORDLESS.contains(&key.as_str()) || self.keeps(value, &inner) {
                return true;
            }
            if GROUPS.contains(&path) {
                self.gone.insert((path.to_owned(), key.clone()));
            } else {
                stands &= OPTIONAL.contains(&inner.as_str());
            }
            false
        });
        let is_disowned = name.as_ref().is_some_and(|name| self.gone.contains(name));
        if !stands {
            self.gone.extend(name);
        }
        stands && !is_disowned
    }

    /// A list of handouts goes text by text with the list that it belongs to.
    fn keeps_handouts(&mut self, fields: &mut Map<String, Value>) -> bool {
        let Some(key) = ["detail", "text"].into_iter().find(|key| fields.contains_key(*key)) else { return true };
        let (Some(Value::Array(texts)), Some(Value::Array(handouts))) = (fields.get(key), fields.get("handout")) else {
            return true;
        };
        let pairs = texts.clone().into_iter().zip(handouts.clone());
        let kept = pairs.filter_map(|(mut text, mut handout)| {
            (self.keeps(&mut text, key) && self.keeps(&mut handout, "handout")).then_some((text, handout))
        });
        let (texts, handouts): (Vec<Value>, Vec<Value>) = kept.unzip();
        let stands = !texts.is_empty();
        fields.extend([(key.to_owned(), texts.into()), ("handout".to_owned(), handouts.into())]);
        stands
    }

    fn keeps_text(&self, text: &mut String, path: &str) -> bool {
        let mut tables = text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
        if kind_named_by(path).is_some_and(|kind| self.is_gone(kind, text))
            || tables.any(|name| self.is_gone("table", name))
        {
            return false;
        }
        match (self.judge)(text) {
            Verdict::Keep => {}
            Verdict::Reword(words) => *text = words,
            Verdict::Drop => return false,
        }
        true
    }

    fn keeps_script(&self, script: &mut String) -> bool {
        let mut kept = String::new();
        for line in script.lines().filter(|line| !line.trim_start().starts_with('#')) {
            let mut words = line.split([' ', '|']).filter(|word| !word.is_empty() && !word.ends_with('%'));
            let furnishes = words.next().is_some_and(|verb| FURNISHING.contains(&verb));
            let is_missing = furnishes && words.any(|word| self.is_gone("prop", word) || self.is_gone("stamp", word));
            let mut line = line.to_owned();
            match !is_missing && self.keeps_text(&mut line, "") {
                true => kept.extend([&line, "\n"]),
                false if furnishes => {}
                false => return false,
            }
        }
        *script = kept;
        true
    }

    fn is_gone(&self, kind: &str, id: &str) -> bool {
        !self.gone.is_empty() && self.gone.contains(&(kind.to_owned(), id.to_owned()))
    }
}

fn kind_named_by(path: &str) -> Option<&'static str> {
    match path {
        "stats.like" => Some("creature"),
        _ if path.starts_with("region.list.") => Some("creature"),
        _ if path.contains(".spells.") || path.ends_with(".favourites") => Some("spell"),
        _ => REFERENCES.iter().find(|(field, _)| path.rsplit('.').next() == Some(field)).map(|(_, kind)| *kind),
    }
}

/// The row's own kind and id, or those of the row that cannot do without it.
fn name_of(row: &Map<String, Value>, path: &str) -> Option<(String, String)> {
    let is_told = row.contains_key("lieutenant") || row.get("told").is_some_and(|told| told == true);
    let (kind, field) = match path {
        "scheme" | "town.trouble" => ("plot", "plot"),
        "station" if is_told => ("plot", "plot"),
        "part" if row.get("site").is_some_and(|site| site != "any") => ("region.site", "site"),
        "stats" => ("creature", "id"),
        "spell" => (path, "name"),
        "plot" | "creature" | "prop" | "stamp" | "event" | "region.site" => (path, "id"),
        _ => return None,
    };
    Some((kind.to_owned(), row.get(field)?.as_str()?.to_owned()))
}
