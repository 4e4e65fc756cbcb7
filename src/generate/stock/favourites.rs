//! The DM's own creatures, which are met before any others. Weak ones come in greater numbers, and strong ones in fewer.

use super::folk::{Fauna, bearable};
use super::survey::Survey;
use crate::content::{card_for, row_for};
use crate::generate::bestiary::Species;
use crate::generate::prose::{Dealer, Deck};

/// They may be this many monster levels too weak.
const MOST_OUTCLASSED: u32 = 4;
/// A longer sheet is a bestiary to draw on, and not a list of wishes.
const MOST_WISHES: usize = 12;

/// Those that have not been met and could be here, from the nearest to a monster level. The weaker come first.
fn unmet<'c>(survey: &Survey<'_, 'c>, level: u32, deck: &Deck) -> Vec<Species<'c>> {
    let (rules, danger) = (survey.rules, survey.danger);
    let highest = row_for(&rules.matrix, danger, |row| row.from).faces.iter().copied().max().unwrap_or(level);
    // One of the next level up can still be met alone.
    let levels = (level.min(danger).saturating_sub(MOST_OUTCLASSED)..=level).rev().chain(level + 1..=highest + 1);
    let near = levels.flat_map(|level| survey.content.creatures_of_level(level, rules));
    let unmet = near.filter(|it| it.row.favoured && deck.uses(card_for(&it.row.id)) == 0).map(Species::living);
    let most = bearable(rules, survey.frame.settings.matched_size(), danger);
    unmet.filter(|it| it.level(rules) <= level || it.strength(rules) <= most).collect()
}

/// How many of a short sheet's creatures have their last chance of a room on this level.
pub fn waiting(survey: &Survey, deck: &Deck) -> usize {
    let is_last = survey.level.number == survey.frame.settings.levels;
    let own = survey.content.creatures.iter().filter(|it| is_last && it.row.favoured).take(MOST_WISHES + 1).count();
    if (1..=MOST_WISHES).contains(&own) { unmet(survey, survey.danger, deck).len() } else { 0 }
}

/// One that is `wanted` in a room or, with none, in the passages.
pub fn draw<'c>(
    survey: &Survey<'_, 'c>,
    room: Option<usize>,
    level: u32,
    wanted: impl Fn(Species) -> bool,
    dealer: &mut Dealer,
) -> Option<Species<'c>> {
    let (unmet, fauna) = (unmet(survey, level, dealer.deck), Fauna::of(survey, room));
    let mut levels = unmet.chunk_by(|a, b| a.level(survey.rules) == b.level(survey.rules));
    levels.find_map(|of_level| fauna.draw(of_level.iter().copied(), &wanted, dealer))
}
