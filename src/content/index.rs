//! Finds rows without reading the whole of their table, which is asked of most tables for every room.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Content, Creature, FeatureRow, ItemRow, Odds, Prop, Ruleset, Slot, ValuableKind, ValuableRow};
use super::{FurnishingRow, LONGEST_WORD};
use crate::seed::Stream;

/// Places in the lists of a `Content`.
#[derive(Debug)]
pub struct ContentIndex {
    /// With a group's whole drawing, once it is asked for.
    props: FxHashMap<String, (usize, OnceLock<Prop>)>,
    /// By the prop that they are like.
    variants: FxHashMap<String, Vec<usize>>,
    creatures: FxHashMap<String, usize>,
    /// By rule system and monster level.
    monsters: Vec<OnceLock<BTreeMap<u32, Vec<usize>>>>,
    features: BTreeMap<Slot, (Vec<usize>, Odds)>,
    valuables: BTreeMap<ValuableKind, Vec<usize>>,
    /// By their table, with their weights in it.
    items: BTreeMap<String, Vec<(usize, u32)>>,
    favoured_items: Vec<usize>,
    lines: FxHashMap<String, Odds>,
    /// By each of their words. Those with none are under the empty word.
    furnishings: FxHashMap<Vec<u8>, Vec<usize>>,
}

fn grouped<K: Ord, V>(pairs: impl Iterator<Item = (K, V)>) -> BTreeMap<K, Vec<V>> {
    let mut groups: BTreeMap<K, Vec<V>> = BTreeMap::new();
    pairs.for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups
}

impl ContentIndex {
    fn of(content: &Content) -> Self {
        let Content { props, creatures, rulesets, features, valuables, items, tables, .. } = content;
        let with_odds = |(slot, rows): (Slot, Vec<usize>)| {
            let odds = Odds::of(rows.iter().map(|&row| features[row].needs.weight()));
            (slot, (rows, odds))
        };
        let listings = (0..)
            .zip(items)
            .flat_map(|(i, item)| item.tables.iter().map(move |(table, &weight)| (table.clone(), (i, weight))));
        let odds =
            tables.values().map(|lines| Odds::of(lines.iter().map(|it| it.needs.weight().saturating_mul(it.weight))));
        let furnishings = content.furnishings.iter().zip(0..).flat_map(|(row, place)| {
            let words = row.words.iter().map(|word| word.as_bytes().to_vec());
            words.chain(row.words.is_empty().then(Vec::new)).map(move |word| (word, place))
        });
        let names = (0..props.len()).map(|place| match props.keys(place) {
            Some(mut keys) => (place, keys.next().unwrap_or_default(), keys.next()),
            None => (place, props[place].id.as_str(), props[place].like.as_deref()),
        });
        Self {
            furnishings: grouped(furnishings).into_iter().collect(),
            props: names.clone().map(|(place, id, _)| (id.to_owned(), (place, OnceLock::new()))).collect(),
            variants: grouped(names.filter_map(|(place, _, like)| Some((like?.to_owned(), place))))
                .into_iter()
                .collect(),
            creatures: creatures.iter().map(|creature| creature.row.id.clone()).zip(0..).collect(),
            monsters: rulesets.iter().map(|_| OnceLock::new()).collect(),
            features: grouped(features.iter().map(|row| row.slot).zip(0..)).into_iter().map(with_odds).collect(),
            valuables: grouped(valuables.iter().map(|row| row.kind).zip(0..)),
            items: grouped(listings),
            favoured_items: (0..items.len()).filter(|&i| items[i].favoured).collect(),
            lines: tables.keys().cloned().zip(odds).collect(),
        }
    }
}

fn rows_at<'c, T: 'c>(
    rows: &'c impl std::ops::Index<usize, Output = T>,
    places: Option<&'c Vec<usize>>,
) -> impl Iterator<Item = &'c T> {
    places.map_or(&[][..], Vec::as_slice).iter().map(|&place| &rows[place])
}

impl Content {
    fn index(&self) -> &ContentIndex {
        self.index.get_or_init(|| ContentIndex::of(self))
    }

    /// A group comes as one plain drawing.
    pub fn prop(&self, id: &str) -> Option<&Prop> {
        let props = &self.index().props;
        let (place, whole) = props.get(id)?;
        let row = &self.props[*place];
        let find = |id: &str| props.get(id).map(|(place, _)| &self.props[*place]);
        Some(if row.parts.is_empty() { row } else { whole.get_or_init(|| row.flattened(&find)) })
    }

    /// The prop or one of its variants, with even odds. None needs more floor than the prop itself.
    pub fn prop_like(&self, id: &str, rng: &mut Stream) -> Option<&Prop> {
        let prop = self.prop(id)?;
        // A pack may have made the prop smaller than its built-in variants.
        let variants = || rows_at(&self.props, self.index().variants.get(id)).filter(|variant| variant.fits_in(prop));
        variants().nth(rng.index(variants().count() + 1)).map_or(Some(prop), |variant| self.prop(&variant.id))
    }

    /// Those that have a word, in whatever case it is given.
    pub fn furnishings_for(&self, word: &str) -> impl Iterator<Item = &FurnishingRow> + use<'_> {
        let mut lower = [0; LONGEST_WORD];
        lower.iter_mut().zip(word.bytes()).for_each(|(own, letter)| *own = letter.to_ascii_lowercase());
        rows_at(&self.furnishings, lower.get(..word.len()).and_then(|word| self.index().furnishings.get(word)))
    }

    pub fn creature(&self, id: &str) -> Option<&Creature> {
        self.index().creatures.get(id).map(|&place| &self.creatures[place])
    }

    pub fn creatures_of_level(&self, level: u32, rules: &Ruleset) -> impl Iterator<Item = &Creature> + use<'_> {
        let levels = self.index().monsters[rules.place()].get_or_init(|| {
            let met = self.creatures.iter().zip(0..).filter(|(creature, _)| creature.is_in(rules));
            grouped(met.map(|(creature, place)| (creature.version(false, rules).level, place)))
        });
        rows_at(&self.creatures, levels.get(&level))
    }

    pub fn features_for(&self, slot: Slot) -> Option<(Vec<&FeatureRow>, &Odds)> {
        let (places, odds) = self.index().features.get(&slot)?;
        Some((rows_at(&self.features, Some(places)).collect(), odds))
    }

    pub fn valuables_of(&self, kind: ValuableKind) -> impl Iterator<Item = &ValuableRow> {
        rows_at(&self.valuables, self.index().valuables.get(&kind))
    }

    /// With their weights.
    pub fn items_in(&self, table: &str) -> impl Iterator<Item = (&ItemRow, u32)> + use<'_> {
        self.index().items.get(table).into_iter().flatten().map(|&(place, weight)| (&self.items[place], weight))
    }

    pub fn favoured_items(&self) -> impl Iterator<Item = &ItemRow> {
        rows_at(&self.items, Some(&self.index().favoured_items))
    }

    /// Of the rows of a text table, in a deck that is whole.
    pub fn odds_of(&self, table: &str) -> Option<&Odds> {
        self.index().lines.get(table)
    }
}
