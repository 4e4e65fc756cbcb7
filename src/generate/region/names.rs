//! Names for the country's rivers, ranges, woods and waters.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::content::{Context, Facts};
use crate::generate::prose::{Writer, WritingScope};
use crate::model::Terrain;
use crate::model::region::{Land, Tract};

/// The fewest hexes of land that have a name between them.
const SMALLEST_TRACT: usize = 3;

/// What `draw` gives, once it gives something that the adventure does not have yet.
pub fn unique<'c>(writer: &mut Writer<'c>, mut draw: impl FnMut(&mut Writer<'c>) -> String) -> String {
    const TRIES: u32 = 8;
    let mut name = String::new();
    for _ in 0..TRIES {
        name = draw(writer);
        if writer.deck.claim_name(&name) {
            return name;
        }
    }
    format!("{name} of {}", writer.name("common", true))
}

pub fn from_table(table: &str, facts: Facts, writer: &mut Writer) -> String {
    unique(writer, |writer| writer.line(table, &mut WritingScope::new(Context::new(facts, ""))).words())
}

pub fn name_country(land: &mut Land, climate: Facts, writer: &mut Writer) {
    for river in &mut land.rivers {
        let is_stream = river.course.iter().all(|reach| reach.width == 1) && river.course.len() < 5;
        river.name = from_table(if is_stream { "region.name.stream" } else { "region.name.river" }, climate, writer);
    }
    let named = |hex| Some(land.terrain(hex)).filter(|terrain| terrain.is_wild() || terrain.is_water());
    for mut hexes in land.tiles.patches(named) {
        hexes.sort();
        let terrain: Terrain = land.terrain(hexes[0]);
        if hexes.len() >= SMALLEST_TRACT || terrain.is_water() {
            let name = from_table(&format!("region.name.{}", terrain.name()), climate, writer);
            land.tracts.push(Tract { name, terrain, hexes });
        }
    }
}

/// Lower-case ASCII letters, figures and dashes, without a leading "the".
/// A pack's names lose their accents, and letters of other scripts become their numbers.
pub fn slug(name: &str) -> String {
    const LONGEST: usize = 70;
    let ascii = |c: char| if c.is_alphanumeric() && !c.is_ascii() { format!("{:x}", u32::from(c)) } else { c.into() };
    let plain: String = name.to_lowercase().nfd().filter(|&c| !is_combining_mark(c)).map(ascii).collect();
    let lower: String = plain.replace(['\'', '’'], "").chars().take(LONGEST).collect();
    let words = lower.trim_start_matches("the ").split(|c: char| !c.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}
