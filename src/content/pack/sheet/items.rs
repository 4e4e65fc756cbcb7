//! A sheet of magic items: a name and an effect for each.

use serde_json::json;

use super::super::Row;
use super::super::fault::{Fault, Notes};
use super::super::naming::slug;
use super::cell;
use super::columns::CellTable;
use super::entry::{Entry, Fields};
use super::heading::Headings;
use super::record::Record;

const ITEM: &[&str] = &["item", "magicitem", "itemname"];
const EFFECT: &[&str] = &["effect", "effects", "power", "powers"];
#[rustfmt::skip]
const COLUMNS: &[Headings] = &[
    &["name", "item", "magicitem", "itemname"], EFFECT, &["description", "look", "notes"], &["kind", "type", "category"],
    &["cursed"], &["article"], &["favoured", "favored"],
];
/// Each kind's tables in the two systems, and the words that show an item to be of it. The last takes the rest.
const KINDS: [(&str, &str, &str, &[&str]); 8] = [
    ("potion", "potions", "dtg-potion", &["elixir", "oil", "philtre"]),
    ("scroll", "scrolls", "dtg-scroll", &[]),
    ("ring", "rings", "dtg-jewel", &[]),
    ("wand", "wands", "dtg-wand", &["staff", "rod"]),
    ("sword", "swords", "dtg-sword", &["longsword", "shortsword"]),
    ("weapon", "weapons", "dtg-weapon", &["axe", "bow", "dagger", "hammer", "mace", "spear", "arrow"]),
    ("armour", "armour", "dtg-armour", &["armor", "shield", "mail"]),
    ("misc", "misc", "dtg-tool", &["miscellaneous", "wondrous", "other"]),
];
/// A B/X table's weights come to 100, and each item of Dungeons To Go has 1.
const USUAL_WEIGHTS: [u32; 2] = [10, 1];

pub fn is_sheet_of(grid: &CellTable, names: &[(String, bool)]) -> bool {
    let is_called_so =
        names.iter().any(|(name, _)| name.split(['-', '.']).any(|word| word == "item" || word == "items"));
    let has_name = grid.has_any(ITEM) || is_called_so && grid.has_any(&["name"]);
    let is_plainly_so = is_called_so && grid.has_any(&["kind", "cursed", "rarity"]);
    (has_name || is_plainly_so) && grid.has_any(EFFECT) || has_name && is_called_so && grid.has_any(&["description"])
}

pub fn rows(grid: &CellTable, records: &[(&Record, Option<u32>)], notes: &mut Notes) -> Result<Vec<Row>, Fault> {
    let (fields, mut faults) = Fields::of(grid, COLUMNS, notes);
    let message = "this is a sheet of items, and it has no column of names";
    faults.extend((!fields.has("name")).then(|| Fault::new(grid.line, message, "head one `Item`")));
    let row = |entry: &Entry, odds: Option<u32>| {
        let name = entry.required("name");
        let said: Vec<&str> = ["description", "effect"]
            .iter()
            .filter_map(|field| entry.text(field))
            .map(|cell| cell.trim_end_matches('.'))
            .collect();
        if said.is_empty() {
            entry.refuse("this row has no effect".to_owned(), "say what it does, or what it looks like");
        }
        let effect = said.join("; ");
        let hint = "use: potion, scroll, ring, wand, sword, weapon, armour, misc";
        let kind = entry.read("kind", |cell| kind_of(cell).ok_or(hint)).or(kind_of(name)).unwrap_or(KINDS.len() - 1);
        let [bx, dtg] =
            USUAL_WEIGHTS.map(|usual| usual.saturating_mul(odds.unwrap_or(1)).min(crate::content::HEAVIEST_LINE));
        let spent = if ["potion", "scroll"].contains(&KINDS[kind].0) { "-spent" } else { "" };
        let mut value = json!({
            "name": cell::template(name), "effect": cell::template(&effect),
            "tables": { KINDS[kind].1: bx, KINDS[kind].2: dtg, "dtg-first": dtg, format!("5e-uncommon{spent}"): dtg, format!("5e-rare{spent}"): dtg },
            "cursed": entry.read("cursed", cell::truth).unwrap_or(false),
            "favoured": entry.read("favoured", cell::truth).unwrap_or(true),
        });
        let head = slug(name.split(" of ").next().unwrap_or(name));
        let takes_none = ["the-", "a-", "an-"].iter().any(|own| head.starts_with(own))
            || head.ends_with('s') && !head.ends_with("ss");
        if let Some(article) = entry.text("article").or(takes_none.then_some("")) {
            value["article"] = if article.eq_ignore_ascii_case("none") { "" } else { article }.into();
        }
        (name.to_lowercase(), Row { odds, ..Row::new(value, entry.record.line) })
    };
    Fault::both(Fault::all(faults), fields.each(records, notes, row)).map(|((), rows)| rows)
}

fn kind_of(words: &str) -> Option<usize> {
    slug(words).split('-').find_map(|word| {
        let word = word.strip_suffix('s').filter(|_| !word.ends_with("ous")).unwrap_or(word);
        KINDS.iter().position(|(kind, .., others)| *kind == word || others.contains(&word))
    })
}
