//! What a room's prose says that it holds. The DM rewrites that prose, so the totals are read from it.

use std::sync::LazyLock;

use regex::Regex;

use crate::content::Ruleset;
use crate::content::english::in_words;
use crate::generate::loot::{GP_PER_PLATINUM, SILVER_PER_GP};
use crate::model::{Feature, Find, Ref, Room, Subject, Text, text};

pub const CACHE: &str = "Hidden";

/// A sum of money, or the number of things that the next is the price of.
static SUM: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"([\w-]+) (?:gems|pieces), each |(\d[\d,]*) ?(gp|sp|pp)\b( each)?").ok());

/// In gold pieces.
fn worth(text: &Text, gp_per_platinum: u32) -> u32 {
    let (words, mut count, mut total) = (text.words(), 1, 0u32);
    for found in SUM.iter().flat_map(|sum| sum.captures_iter(&words)) {
        if let Some(number) = found.get(1).map(|it| it.as_str().to_lowercase()) {
            count = number.parse().ok().or_else(|| (2..100).find(|it| in_words(*it) == number)).unwrap_or(1);
            continue;
        }
        let coins: u32 = found[2].replace(',', "").parse().unwrap_or(0);
        let gp = match &found[3] {
            "sp" => coins / SILVER_PER_GP,
            "pp" => coins.saturating_mul(gp_per_platinum),
            _ => coins,
        };
        total = total.saturating_add(gp.saturating_mul(if found.get(4).is_some() {
            std::mem::replace(&mut count, 1)
        } else {
            1
        }));
    }
    total
}

pub fn worth_of<'a>(features: impl IntoIterator<Item = &'a Feature>, rules: &Ruleset) -> u32 {
    let rate = rules.treasure.gp_per_platinum.unwrap_or(GP_PER_PLATINUM);
    let texts = features.into_iter().flat_map(|feature| [&feature.look, &feature.detail]);
    texts.fold(0, |total, text| total.saturating_add(worth(text, rate)))
}

/// Whether it is there for what it holds.
pub fn is_treasure(feature: &Feature) -> bool {
    feature.detail.words().contains("Treasure: ")
        || (feature.subject == Subject::Hidden && worth(&feature.detail, 1) > 0)
}

/// Moves the totals by as much as the prose has moved. Not every sum in it is treasure, so it cannot just be added up.
pub fn recount(old: &Room, room: &mut Room, rules: &Ruleset) {
    const MOST_GP: u32 = 10_000_000;
    let (had, has) = (worth_of(&old.features, rules), worth_of(&room.features, rules));
    let [was, now] = [old, &*room].map(|it| String::from_iter(it.texts().map(|text| text.words().to_lowercase())));
    let treasure = &mut room.treasure;
    treasure.items.retain(|item| now.contains(&item.name.to_lowercase()) || !was.contains(&item.name.to_lowercase()));
    if has >= had {
        treasure.loose_gp = treasure.loose_gp.saturating_add(has - had).min(MOST_GP);
        return;
    }
    let mut lost = had - has;
    for lot in [&mut treasure.hoard_gp, &mut treasure.unguarded_gp] {
        if *lot <= lost {
            lost -= std::mem::take(lot);
        }
    }
    treasure.loose_gp = treasure.loose_gp.saturating_sub(lost);
    let mut over = if had >= old.treasure.gp() { treasure.gp().saturating_sub(has) } else { 0 };
    for lot in [&mut treasure.hoard_gp, &mut treasure.unguarded_gp, &mut treasure.loose_gp] {
        let less = over.min(*lot);
        (*lot, over) = (*lot - less, over - less);
    }
}

/// What follows the place in "in their baggage: a brass key".
fn without_place(sentence: Text) -> Text {
    let (words, mut rest) = (sentence.words(), sentence);
    words.split_once(": ").into_iter().for_each(|(place, _)| _ = rest.replace(&text![place, ": "], &Text::default()));
    rest
}

/// The keys of `room` that a feature holds.
pub fn keys_in(feature: &Feature, room: &Room) -> Vec<Text> {
    let is_key = |to: Ref| matches!(to, Ref::Lock(key) if room.finds.contains(&Find::Key(key)));
    feature.detail.sentences().into_iter().filter(|it| it.refs().any(is_key)).map(without_place).collect()
}

/// The hoard, if these creatures carry it. It is the end of their bullet.
pub fn hoard_on(feature: &Feature, room: &Room, rules: &Ruleset) -> Option<Text> {
    let (gp, rate) = (room.treasure.hoard_gp, rules.treasure.gp_per_platinum.unwrap_or(GP_PER_PLATINUM));
    if gp == 0 || worth_of(room.features.iter().filter(|it| it.groups.is_empty()), rules) >= gp {
        return None;
    }
    let sentences = feature.detail.sentences();
    let tail = |from: usize| Text::of_sentences(sentences[from..].to_vec());
    let starts = Vec::from_iter((0..sentences.len()).filter(|&at| sentences[at].words().contains(": ")));
    let start = starts.iter().rfind(|&&at| worth(&tail(at), rate) >= gp);
    // She may have lowered the sum since.
    start.or(starts.last().filter(|&&at| worth(&tail(at), rate) > 0)).map(|&at| without_place(tail(at)))
}

/// Puts something into the room's cache, which it is given if it has none.
pub fn hide(room: &mut Room, place: Text, what: Text) {
    let detail = text![place, ": ", what];
    match room.features.iter_mut().find(|it| it.subject == Subject::Hidden && it.label == CACHE) {
        Some(cache) => cache.detail.push_sentence(detail),
        None => {
            room.features.push(Feature { subject: Subject::Hidden, label: CACHE.into(), detail, ..Feature::default() })
        }
    }
}
