//! Rolls on a table outside any adventure.

use serde::Deserialize;
use serde_json::{Value, json};

use super::bestiary::Species;
use super::prose::{Deck, Writer, WritingScope};
use super::{Options, new_writer, typed};
use crate::content::english::{BOLD, capitalised, in_figures, listed};
use crate::content::pack::catalogue::{self, PEOPLE, STAND_INS};
use crate::content::pack::{Address, Packs};
use crate::content::{self, Content, Context, Facts, Pronoun, Template, Vars, link_fact};
use crate::error::Error;
use crate::seed::Seed;

/// A row of a kind that has no recipe is shown by the first of these that it has.
const LABELS: [&str; 10] =
    ["<name>", "<text>", "<look>", "<title>", "<sign>", "<role>", "<domain>", "<sides>", "<id>", "<kind>"];
/// How often another row is tried, if one speaks of something that has no stand-in.
const TRIES: usize = 50;

/// A piece of a recipe, with the texts that its field can have.
struct Piece {
    before: &'static str,
    texts: Vec<Template>,
    is_capital: bool,
    after: &'static str,
}

/// A row, ready to be read out.
struct Reading<'v> {
    row: &'v Value,
    /// The pieces of each of its variants.
    variants: Vec<Vec<Piece>>,
    vars: Vars,
}

/// Each result is independent of the last, and follows the rows' weights.
pub fn roll(
    packs: &Packs,
    address: &Address,
    rows: &[(&Value, u32)],
    times: u32,
    seed: &str,
) -> Result<Vec<String>, Error> {
    typed::check_seed(seed)?;
    let content = packs.content()?;
    let parts = address.culture().and_then(|(id, _)| content.culture(id)).map(|culture| &culture.parts);
    let (mut total, mut readings) = (0u64, Vec::new());
    for &(row, weight) in rows {
        total += u64::from(weight);
        readings.push((total, Reading::of(address, row, packs)));
    }
    // A pack's own table outranks a stand-in of the same name.
    let stand_ins = STAND_INS.iter().filter(|(name, _)| !packs.give_table(name));
    let facts = STAND_INS.iter().fold(Facts::NONE, |all, (name, _)| all | link_fact(name));
    let mut scope = WritingScope::new(Context::new(facts, ""));
    stand_ins.for_each(|(name, words)| scope.set(name, *words));

    let usual = content.ruleset(&Options::new("").system).or(content.rulesets.first());
    let system = usual.map_or("", |rules| &rules.id);
    let mut writer = new_writer(content, system, Deck::default(), Seed::new(seed).stream("roll"))?;
    let names = STAND_INS.iter().filter(|(name, _)| !packs.give_table(name));
    writer.words.extend(names.map(|(name, words)| ((*name).to_owned(), (*words).to_owned())));
    let mut attempt = |is_last: bool| {
        writer.deck = Deck::default();
        let point = writer.rng.real(0.0, total as f64) as u64;
        let (_, reading) = readings.get(readings.partition_point(|(up_to, _)| *up_to <= point))?;
        if catalogue::is_of_creatures(address) {
            return Some(creature(reading.row, content, &mut writer));
        }
        let scope = &mut scope.for_row(parts.unwrap_or(&reading.vars));
        reading.introduce(address, scope, &mut writer);
        Some(reading.read(scope, &mut writer)).filter(|said| is_last || !reading.has_gap(said))
    };
    let results = (0..times).filter_map(|_| (1..=TRIES).find_map(|count| attempt(count == TRIES))).collect();
    writer.within_limits().map(|()| results)
}

/// One of them, as the book's appendix has it.
fn creature<'c>(row: &Value, content: &'c Content, writer: &mut Writer<'c>) -> String {
    let id = row["id"].as_str().or(row.as_str()).unwrap_or_default();
    let Some(species) = Species::by_id(content, id) else {
        return if id == "party" { "A party of adventurers.".to_owned() } else { capitalised(id) };
    };
    let usual = writer.rules;
    writer.rules = content
        .rulesets
        .iter()
        .find(|rules| species.creature.row.systems.first() == Some(&rules.id))
        .filter(|_| !species.creature.is_in(usual))
        .unwrap_or(usual);
    let (block, one) = (species.stat_block(writer), species.roll_group(1, writer));
    writer.rules = usual;
    let hp = one.hp.first().copied().unwrap_or(1).to_string();
    let spells = if one.spells.is_empty() { String::new() } else { format!("Spells: {}.", listed(&one.spells)) };
    let stats = format!("{}: {}.", capitalised(&block.name), block.line.join(&hp).trim_end_matches('.'));
    Vec::from_iter([stats, block.look, block.special, spells].into_iter().filter(|it| !it.is_empty())).join(" ")
}

impl<'v> Reading<'v> {
    fn of(address: &Address, row: &'v Value, packs: &Packs) -> Self {
        let variants = row["variant"].as_array().map_or(std::slice::from_ref(row), Vec::as_slice);
        let pieces = |variant| match catalogue::recipe(address) {
            Some(recipe) => recipe.iter().filter_map(|piece| Piece::of(piece, row, variant)).collect(),
            None => Vec::from_iter(LABELS.iter().find_map(|label| Piece::of(label, row, variant))),
        };
        let vars = Vars::deserialize(&row["vars"]).unwrap_or_default();
        let mut reading = Self { row, variants: variants.iter().map(pieces).collect(), vars };
        for person in PEOPLE.iter().filter(|name| !packs.give_table(name)) {
            if !reading.vars.contains_key(*person) && reading.texts().any(|text| text.names(person)) {
                reading.vars.extend(Vars::deserialize(json!({ *person: "{stranger}" })).unwrap_or_default());
            }
        }
        reading
    }

    fn texts(&self) -> impl Iterator<Item = &Template> {
        self.variants.iter().flatten().flat_map(|piece| &piece.texts)
    }

    fn has_gap(&self, said: &str) -> bool {
        let is_left = |name: &str| said.to_lowercase().contains(&format!("{{{name}}}"));
        said.contains('{') && self.texts().flat_map(Template::placeholders).any(is_left)
    }

    /// Gives `{the}` and `{who}` their meaning: the row's own creatures, or any of the number that it is written for.
    fn introduce<'c>(&self, address: &Address, scope: &mut WritingScope<'c>, writer: &mut Writer<'c>) {
        let list =
            |field: &str| Vec::from_iter(self.row[field].as_array().into_iter().flatten().flat_map(Value::as_str));
        let folk = writer.rng.choose(&list("folk")).and_then(|id| Species::by_id(writer.content, id));
        if let Some(species) = folk {
            let count = self.row["number"].as_str().and_then(|it| it.parse::<crate::dice::Dice>().ok());
            let count = count.map_or(1, |dice| dice.roll(&mut writer.rng).max(1) as usize);
            let (number, noun) = species.counted(count);
            species.introduce(count, scope);
            return scope.set("who", format!("{number} {noun}"));
        }
        let (count, the, who, pronoun) = match list("needs").iter().any(|need| ["alone", "!group"].contains(need)) {
            _ if catalogue::is_of_a_person(address) => {
                (1, "the person", "someone", *writer.rng.pick(&[Pronoun::He, Pronoun::She]))
            }
            _ if address.is("weakness") => (1, "the villain", "the villain", Pronoun::It),
            true => (1, "the creature", "a creature", Pronoun::It),
            false => (2, "the creatures", "some creatures", Pronoun::It),
        };
        scope.speak_of(the.to_owned(), count, pronoun, Facts::NONE);
        scope.set("who", format!("{BOLD}{who}{BOLD}"));
    }

    fn read<'c>(&'c self, scope: &mut WritingScope<'c>, writer: &mut Writer<'c>) -> String {
        let pieces = writer.rng.choose(&self.variants).map_or(&[][..], Vec::as_slice);
        let mut say = |Piece { before, texts, is_capital, after }: &'c Piece| {
            let text = writer.rng.choose(texts)?;
            let opens_with_stand_in = matches!(text.pieces().first(), Some(content::TextPiece::Placeholder(_)));
            let words = writer.expand(text, scope).words();
            let is_sentence = opens_with_stand_in && before.is_empty() && words.ends_with('.');
            let words = if *is_capital || is_sentence { capitalised(&words) } else { words };
            let after = if *after == "." && words.ends_with(['.', '!', '?']) { "" } else { after };
            Some(format!("{before}{words}{after}"))
        };
        Vec::from_iter(pieces.iter().filter_map(&mut say)).join(" ")
    }
}

impl Piece {
    fn of(pattern: &'static str, row: &Value, variant: &Value) -> Option<Self> {
        let (before, rest) = pattern.split_once('<')?;
        let (named, after) = rest.split_once('>')?;
        let field = named.to_lowercase();
        let value = match field.strip_prefix("variant.") {
            _ if row.is_string() => row,
            Some(own) => variant.get(own)?,
            None => field.split('.').try_fold(row, |outer, key| outer.get(key))?,
        };
        let template = |value: &Value| {
            let text =
                value.as_str().map_or_else(|| value.to_string(), |it| catalogue::in_words(&field, it).to_owned());
            Template::try_from(text.clone()).unwrap_or_else(|_| Template::plain(text))
        };
        let texts = match value.as_array().map(Vec::as_slice) {
            // A range, such as a valuable's worth.
            Some([Value::Number(least), Value::Number(most)]) => {
                let (least, most) = (least.as_u64()?, most.as_u64()?);
                [least, least.midpoint(most), most].map(|it| Template::plain(in_figures(it as u32))).into()
            }
            Some(all) => all.iter().map(template).collect(),
            None => vec![template(value)],
        };
        Some(Self { before, texts, is_capital: named != field, after })
    }
}
