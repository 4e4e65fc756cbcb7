//! Turns an amount of gold into coins, valuables and magic items.

use super::prose::{Valuables, Writer, WritingScope, rounded};
use crate::content::english::{article, in_figures, listed};
use crate::content::{Chance, Habit, ItemRow, ValuableKind, at_level, row_for};
use crate::model::{MagicItem, Text, text};
use crate::seed::Stream;

const CURSED_PERCENT: u32 = 6;
/// The chance that an item is a favoured one, while any has yet to be found.
const FAVOURED_PERCENT: u32 = 60;
/// A sword is intelligent on 15 or more of a d20.
const CLEVER_SWORD_FROM: i32 = 15;
pub const GP_PER_PLATINUM: u32 = 5;
pub const SILVER_PER_GP: u32 = 10;

#[derive(Default)]
pub struct Loot {
    pub gp: u32,
    coins: u32,
    things: Vec<String>,
    bulky: Vec<String>,
    /// Each with its words in the room's entry.
    items: Vec<(MagicItem, Text)>,
}

impl Loot {
    pub fn items(&self) -> impl Iterator<Item = MagicItem> {
        self.items.iter().map(|(item, _)| item.clone())
    }

    /// Whether it is more than would go into a bag: many coins, or a magic item that may be a suit of armour.
    pub fn is_heap(&self) -> bool {
        const BAGFUL: u32 = 500;
        self.coins > BAGFUL || !self.items.is_empty() || !self.bulky.is_empty()
    }

    /// The same for a dungeon room. An item that takes more than a few words is named, and left to the appendix.
    pub fn into_brief_text(mut self) -> Text {
        const FEW_WORDS: usize = 12;
        let is_long =
            |(item, text): &mut (MagicItem, Text)| item.about.is_some() && text.words().split(' ').count() > FEW_WORDS;
        let names = Vec::from_iter(self.items.extract_if(.., is_long).map(|(item, _)| item.name));
        let (mut text, magic) = (self.into_text(), text!["magic (appendix): ", names.join("; "), "."]);
        match (names.is_empty(), text.is_empty()) {
            (true, _) => {}
            (_, true) => text = magic,
            _ => text.push_sentence(magic),
        }
        text
    }

    /// One or more sentences, the first without its capital.
    pub fn into_text(self) -> Text {
        let mut text = if self.things.is_empty() { Text::default() } else { text![listed(&self.things), "."] };
        for (_, item) in self.items {
            if text.is_empty() { text.push(item) } else { text.push_sentence(item) }
        }
        if !self.bulky.is_empty() {
            let bulky = listed(&self.bulky);
            text.push(if text.is_empty() { format!("{bulky}.") } else { format!(" Close by: {bulky}.") });
        }
        text
    }

    fn add_coins(&mut self, count: u32, coin: &str, gp: u32) {
        if count > 0 {
            self.things.push(format!("{} {coin}", in_figures(count)));
            self.gp += gp;
            self.coins += count;
        }
    }

    fn add_valuables(&mut self, Valuables { words, gp, is_bulky }: Valuables) {
        if is_bulky {
            self.bulky.push(words)
        } else {
            self.things.push(words)
        }
        self.gp += gp;
    }

    /// Something that has been worded already. It is listed first.
    pub fn add_priced(&mut self, words: &str, gp: u32) {
        let gp = rounded(gp.max(1));
        self.things.insert(0, format!("{words} ({} gp)", in_figures(gp)));
        self.gp += gp;
    }

    pub fn add_item<'c>(&mut self, writer: &mut Writer<'c>, scope: &WritingScope<'c>) {
        let tables = row_for(&writer.rules.treasure.item_tables, writer.danger, |tables| tables.from);
        let Some(table) = writer.rng.weighted(tables.weights.iter().map(|(table, &weight)| (table, weight))) else {
            return;
        };
        let usable = |row: &&ItemRow| {
            row.from <= writer.danger
                && row.effect.fits(scope.context.facts)
                && row.vars.values().all(|prose| prose.fits(scope.context.facts))
        };
        let rows = writer.content.items_in(table).filter(|(row, _)| usable(row));
        let is_due = |row: &&ItemRow| writer.deck.uses(!row.name.card()) == 0;
        let favoured = writer.content.favoured_items().filter(is_due).filter(usable).flat_map(|row| {
            tables.weights.keys().filter_map(move |table| Some(((row, table), *row.tables.get(table)?)))
        });
        let favoured = writer.rng.weighted(favoured).filter(|_| writer.rng.percent(FAVOURED_PERCENT));
        let Some((row, table)) = favoured.or_else(|| Some((writer.rng.weighted(rows)?, table))) else { return };
        if row.favoured {
            writer.deck.spend(!row.name.card());
        }
        let scope = &mut scope.for_row(&row.vars);
        let name = writer.say(&row.name, scope).words();
        let called = match row.article.as_deref() {
            Some("") => text![name.clone()],
            None | Some("a" | "an") => text![format!("{} {name}", article(&name))],
            Some(other) => text![format!("{other} {name}")],
        };
        let is_potion = name.starts_with("potion");
        let kind = row.kind.as_deref().filter(|kind| !name.contains(kind));
        let notes =
            [kind, row.rarity.as_deref(), row.attunement.then_some("attunement"), row.cursed.then_some("cursed")];
        let notes = Vec::from_iter(notes.into_iter().flatten()).join(", ");
        let notes = if notes.is_empty() { notes } else { notes + "; " };
        let look = if is_potion { text![writer.line("potion.look", scope), "; "] } else { Text::default() };
        let mut text = writer.say(&row.effect, scope);
        let cursed_percent = writer.rules.treasure.cursed_percent.unwrap_or(CURSED_PERCENT);
        let is_lasting =
            !is_potion && !table.contains("scroll") && !table.contains("potion") && !table.contains("first");
        if table.contains("sword") && !row.cursed && !row.favoured {
            text.push(sword_mind(writer, scope));
        }
        if is_lasting && !row.cursed && !row.favoured && writer.rng.percent(cursed_percent) {
            text.push(text!["; cursed: ", writer.line("curse", scope)]);
        }
        self.items.push((
            MagicItem::new(name, &text![notes.clone(), look.clone(), text.clone()]),
            text![called, " (", notes, look, text, ")."],
        ));
    }

    pub fn add_relic<'c>(&mut self, writer: &mut Writer<'c>, scope: &WritingScope<'c>) {
        let usable = writer
            .content
            .relics
            .iter()
            .filter(|row| [&row.past, &row.effect].iter().all(|prose| prose.fits(scope.context.facts)));
        let Some(row) = writer.deck.draw(&mut writer.rng, usable.map(|row| (row, !row.effect.card(), 1))) else {
            return;
        };
        let scope = &mut scope.for_row(&row.vars);
        let name = writer.say(&row.name, scope).words();
        let about = text![writer.say(&row.look, scope), ": ", writer.say(&row.effect, scope)];
        let mut about = text![about, "."];
        about.push_sentence(writer.say(&row.past, scope));
        self.items.push((MagicItem::new(name.clone(), &about), text![name, ", ", about]));
    }
}

/// The Expert rules' intelligent sword; nothing for most swords.
fn sword_mind<'c>(writer: &mut Writer<'c>, scope: &mut WritingScope<'c>) -> Text {
    let roll = writer.rng.range(1, 20);
    if roll < CLEVER_SWORD_FROM {
        return Text::default();
    }
    let intelligence = roll - 8;
    let alignment = writer.rng.weighted([("lawful", 13), ("neutral", 5), ("chaotic", 2)]).unwrap_or_default();
    let voice = if intelligence >= 10 { "speaks" } else { "sends feelings" };
    let (name, ego) = (writer.name(writer.culture, false), writer.rng.range(1, 12));
    let mut text = text![
        format!("; named {name}: {alignment}, INT {intelligence}, ego {ego}, {voice}, "),
        writer.line("sword.temper", scope)
    ];
    for _ in 0..(intelligence - 6).min(3) {
        text.push(text!["; ", writer.line("sword.power", scope)]);
    }
    if intelligence == 12 {
        text.push(text!["; ", writer.line("sword.wonder", scope), "; forged ", writer.line("sword.purpose", scope)]);
    }
    text
}

fn chance(chance: Chance, rng: &mut Stream) -> u32 {
    if rng.percent(chance.percent) { chance.dice.roll(rng) } else { 0 }
}

/// A roll on the rule system's table of unguarded treasure.
pub fn unguarded<'c>(writer: &mut Writer<'c>, scope: &WritingScope<'c>) -> Loot {
    let rules = &writer.rules.treasure;
    let row = row_for(&rules.unguarded, writer.danger, |row| row.from);
    let mut loot = Loot::default();
    let silver = row.silver.roll(&mut writer.rng);
    loot.add_coins(silver, "sp", silver / SILVER_PER_GP);
    let gold = chance(row.gold, &mut writer.rng);
    loot.add_coins(gold, "gp", gold);
    let gem_gp = writer.rng.weighted(rules.gem_gp.iter().map(|&[gp, weight]| (gp, weight))).unwrap_or(0);
    let jewellery_gp = rules.jewellery_gp.roll(&mut writer.rng);
    for (kind, odds, gp) in
        [(ValuableKind::Gem, row.gems, gem_gp), (ValuableKind::Jewellery, row.jewellery, jewellery_gp)]
    {
        let count = chance(odds, &mut writer.rng);
        if count > 0 {
            loot.add_valuables(writer.valuables(kind, count, gp, scope));
        }
    }
    if writer.rng.percent(row.magic) {
        loot.add_item(writer, scope);
    }
    loot
}

/// One small valuable, for the end of a passage.
pub fn trinket<'c>(writer: &mut Writer<'c>, scope: &WritingScope<'c>) -> Loot {
    let mut loot = Loot::default();
    let gp = at_level(&writer.rules.treasure.per_character, writer.danger) * writer.rng.range(3, 8) as u32 / 100;
    loot.add_valuables(writer.prize(gp, scope));
    loot
}

/// Treasure worth about `gp`, of the sorts that a creature with this habit would have.
pub fn hoard<'c>(writer: &mut Writer<'c>, scope: &WritingScope<'c>, habit: Habit, gp: u32) -> Loot {
    use ValuableKind::{Art, Gem, Goods, Jewellery};
    // Nobody carries or swallows more coins than this.
    const POCKETFUL: u32 = 400;
    let (kinds, most_in_coin): (&[ValuableKind], u32) = match habit {
        Habit::Body => (&[Gem], 0),
        Habit::Worn => (&[Jewellery], 0),
        Habit::Gut => (&[Gem, Jewellery], POCKETFUL / 8),
        Habit::Bones | Habit::Carried => (&[Gem, Jewellery], POCKETFUL),
        Habit::Hoard | Habit::None => (&[Goods, Art, Gem, Jewellery], u32::MAX),
    };
    let in_coin = (gp / 100 * writer.rng.range(25, 55) as u32).min(most_in_coin);
    let mut valuables = Loot::default();
    let kinds = writer.rng.shuffled(kinds.iter().copied());
    let lots = (kinds.len() as u32).min(1 + gp / 2000).min(3);
    for (lot, &kind) in (0..lots).zip(&kinds) {
        let worth = gp.saturating_sub(in_coin + valuables.gp) / (lots - lot) / 10 * writer.rng.range(7, 10) as u32;
        let fewest = worth.div_ceil(if kind == Gem { 2000 } else { 12_000 }).max(1);
        let count = fewest + if kind == Gem && worth > 100 { writer.rng.range(0, 4) as u32 } else { 0 };
        valuables.add_valuables(writer.valuables(kind, count, (worth / count).max(5), scope));
    }
    let mut loot = coins(gp.saturating_sub(valuables.gp).min(most_in_coin), habit == Habit::Hoard, writer);
    loot.gp += valuables.gp;
    loot.things.extend(valuables.things);
    loot.bulky = valuables.bulky;
    loot
}

fn coins(gp: u32, is_heap: bool, writer: &mut Writer) -> Loot {
    let (per_platinum, rng) = (writer.rules.treasure.gp_per_platinum.unwrap_or(GP_PER_PLATINUM), &mut writer.rng);
    let mut loot = Loot::default();
    let silver =
        if is_heap { rounded((gp / 100 * rng.range(5, 20) as u32).min(rng.range(300, 900) as u32)) } else { 0 };
    let rest = gp.saturating_sub(silver);
    let platinum = if rest > 4000 { rounded(rest / 100 * rng.range(50, 75) as u32 / per_platinum) } else { 0 };
    let gold = rounded(rest.saturating_sub(platinum * per_platinum));
    loot.add_coins(silver * SILVER_PER_GP, "sp", silver);
    loot.add_coins(gold, "gp", gold);
    loot.add_coins(platinum, "pp", platinum * per_platinum);
    loot
}

/// The table that says where on or near its owner a treasure is.
pub fn place_table(habit: Habit) -> &'static str {
    match habit {
        Habit::Gut => "carry.gut",
        Habit::Bones => "carry.bones",
        Habit::Worn => "carry.worn",
        Habit::Body => "carry.body",
        _ => "carry.carried",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;
    use crate::generate::new_writer;
    use crate::generate::prose::Deck;

    #[test]
    fn what_is_bulky_is_no_prize_and_lies_outside_a_hoards_container() {
        let content = Content::builtin().unwrap();
        let writer = &mut new_writer(content, "bx", Deck::default(), Stream::from_number(1)).unwrap();
        let (scope, mut set_apart) = (&WritingScope::default(), 0);
        for gp in (100..20_000).step_by(100) {
            assert!(!writer.prize(gp, scope).is_bulky);
            let words = hoard(writer, scope, Habit::Hoard, gp).into_text().words();
            let inside = words.split("Close by: ").next().unwrap();
            assert!(["feet long", "life size", "ft high", "tusk"].iter().all(|big| !inside.contains(big)), "{words}");
            set_apart += usize::from(inside != words);
        }
        assert!(set_apart > 10);
    }
}
