//! Keeps one way through a level free of deadly fights. Those off that way stay as they were rolled.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::cast::{CLIMAX_BUDGET, Calling, Cast, Occupants, room_for, settle};
use super::folk::{Fauna, capacity, fits};
use super::survey::Survey;
use crate::content::{Content, Ruleset};
use crate::generate::bestiary::Species;
use crate::generate::copies;
use crate::generate::prose::{Dealer, Deck, Writer};
use crate::model::{AreaId, Copies, Find, Group};
use crate::playtest::vouched_odds;
use crate::seed::Stream;

/// A fight that cannot be avoided is eased to these odds, by the estimate.
const FORCED_ODDS: f64 = 0.6;
/// The villain is given more guards while the party's odds are better than this.
const CLIMAX_ODDS: f64 = 0.85;
/// How many other creatures are tried in a room where even one of the first is too much.
const RECASTS: u32 = 40;

/// Estimates fights for the party of one level.
pub struct Gauge<'c> {
    level: u32,
    copies: Copies,
    /// Looks up the fighters. Nothing is drawn from it.
    tables: Writer<'c>,
}

impl<'c> Gauge<'c> {
    pub fn new(party_size: u32, level: u32, content: &'c Content, rules: &'c Ruleset) -> Self {
        let (mut copies, tables) =
            (Copies::default(), Writer::new(content, rules, Deck::default(), Stream::from_number(0)));
        copies::keep_parties(&mut copies, [level].into(), party_size, &tables);
        Self { level, copies, tables }
    }

    /// However hard the fights are to be, the party that must get through a level is the real one.
    pub fn of_level(survey: &Survey<'_, 'c>) -> Self {
        let settings = survey.frame.settings;
        Self::new(settings.party_size.min(settings.matched_size()), survey.danger, survey.content, survey.rules)
    }

    /// Whether a fight with the strongest of a kind, alone, could be forced on the party.
    pub fn can_beat_one(&mut self, species: Species, rng: &mut Stream) -> bool {
        let (content, rules) = (self.tables.content, self.tables.rules);
        let champion = Group { hp: vec![species.most_hit_points(rules)], ..species.roll(1, content, rules, rng) };
        self.odds(&[champion]) >= FORCED_ODDS
    }

    /// Below `FORCED_ODDS` for any fight that the book will mark deadly, if its groups stay as they are.
    fn odds(&mut self, groups: &[Group]) -> f64 {
        self.meet(groups);
        self.odds_against_known(groups)
    }

    fn meet(&mut self, groups: &[Group]) {
        copies::add_fighters(&mut self.copies, groups, &self.tables);
    }

    fn odds_against_known(&self, groups: &[Group]) -> f64 {
        vouched_odds(self.copies.party(self.level), groups, &self.copies, FORCED_ODDS).unwrap_or(0.5)
    }
}

/// Joins the stairs and the lair's door without a deadly fight. Returns whether each room can be reached so.
pub fn clear_the_way<'c>(
    survey: &Survey<'_, 'c>,
    cast: &mut Cast<'c>,
    gauge: &mut Gauge,
    dealer: &mut Dealer,
) -> Vec<bool> {
    let (level, graph, id) = (survey.level, &survey.graph, |room: usize| survey.rooms[room].area.id);
    let fights = survey.all().filter_map(|room| Some((room, cast[room].as_ref()?.groups())));
    let (lairs, fights): (Vec<_>, Vec<_>) = fights.partition(|&(room, _)| survey.rooms[room].is_lair());
    lairs.iter().chain(&fights).for_each(|(_, groups)| gauge.meet(groups));
    let reinforce_lairs = || {
        for lair in survey.fresh().filter(|&room| survey.rooms[room].is_lair()) {
            cast[lair].iter_mut().for_each(|villain| reinforce(survey, lair, villain, gauge, &mut dealer.rng));
        }
    };
    let odds = fights.par_iter().with_max_len(1).map(|(room, groups)| (*room, gauge.odds_against_known(groups)));
    let ((), mut risky): ((), Vec<_>) = rayon::join(reinforce_lairs, || odds.collect());
    risky.retain(|&(_, odds)| odds < FORCED_ODDS);
    // The worst come first, so they are the likeliest to stay. Those that a restock keeps must.
    let is_fresh = |room: usize| survey.rooms[room].kept.is_none();
    risky.sort_by(|a, b| is_fresh(a.0).cmp(&is_fresh(b.0)).then(a.1.total_cmp(&b.1)));
    let is_needed = |&room: &usize| survey.owed(room).iter().any(|it| matches!(it, Find::Key(_) | Find::Weakness));
    let needed: BTreeSet<AreaId> = survey.all().filter(is_needed).map(id).collect();
    let mut avoided = BTreeSet::new();
    for (room, _) in risky {
        avoided.insert(id(room));
        let cuts_off = !needed.is_empty() && !needed.is_subset(&level.reach_avoiding(graph, &avoided));
        if cuts_off || !level.is_passable(graph, &avoided) {
            avoided.remove(&id(room));
            if is_fresh(room) {
                cast[room] = cast[room].take().and_then(|these| eased(survey, room, these, gauge, dealer));
            }
        }
    }
    let safe = level.reach_avoiding(graph, &avoided);
    survey.all().map(|room| safe.contains(&id(room))).collect()
}

/// The last fight should not be a walkover.
fn reinforce(survey: &Survey, lair: usize, villain: &mut Occupants, gauge: &Gauge, rng: &mut Stream) {
    let Some((species, _)) = villain.followers else { return };
    let most =
        (2 * survey.frame.settings.matched_size()).min(capacity(species.facts(), survey.rooms[lair].footing()) / 2);
    let most = most.min(room_for(survey, species, (villain.species, 1), CLIMAX_BUDGET));
    while gauge.odds_against_known(&villain.groups()) > CLIMAX_ODDS {
        let Some((_, guards)) = villain.followers.as_mut().filter(|(_, it)| it.hp.len() < most as usize) else {
            return;
        };
        guards.hp.extend(species.roll(1, survey.content, survey.rules, rng).hp);
    }
}

/// Sends creatures away one by one, and if the last is still too much, finds the room weaker ones.
fn eased<'c>(
    survey: &Survey<'_, 'c>,
    room: usize,
    mut these: Occupants<'c>,
    gauge: &mut Gauge,
    dealer: &mut Dealer,
) -> Option<Occupants<'c>> {
    for attempt in 0..=RECASTS {
        let mut is_fair = gauge.odds(&these.groups()) >= FORCED_ODDS;
        while !is_fair && thin(&mut these) {
            is_fair = gauge.odds(&these.groups()) >= FORCED_ODDS;
        }
        if is_fair || these.band().is_some() {
            return Some(these);
        }
        let level = survey.danger.min(10).saturating_sub(attempt / 2).max(1);
        let will_do = |it: Species| !it.creature.row.coven && fits(survey, it.creature, room);
        let species = Fauna::of(survey, Some(room)).near(level, will_do, dealer)?;
        these = settle(survey, room, species, Calling::Stray, &mut dealer.rng);
    }
    None
}

/// False if there is nobody left to spare. A coven is three or none.
fn thin(these: &mut Occupants) -> bool {
    let is_post = these.band().is_some();
    match &mut these.followers {
        _ if these.species.creature.row.coven => return false,
        Some((_, followers)) if followers.hp.len() > 1 => _ = followers.hp.pop(),
        Some(_) => these.followers = None,
        None if these.group.hp.len() > 1 => _ = these.group.hp.pop(),
        // A faction cannot be recast, so the last of a post is a poor specimen.
        None if is_post && these.group.hp[0] > 1 => {
            these.group.hp[0] = these.group.hp[0] * 3 / 4;
            these.group.spells.pop();
        }
        None => return false,
    }
    true
}
