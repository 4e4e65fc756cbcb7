//! Which creatures can live where, and how many of them.

use super::danger::Gauge;
use super::survey::Survey;
use crate::content::{
    Content, Context, Creature, Facts, Grade, Habitat, Needs, Ruleset, Theme, card_for, fact, row_for,
};
use crate::generate::bestiary::Species;
use crate::generate::budget::{BELOW_GROUND, Budget};
use crate::generate::prose::Dealer;
use crate::seed::Stream;

pub const COVEN: u32 = 3;
/// How many of the nearest monster levels are searched for the folk that are preferred.
const LEVELS_SOUGHT: usize = 6;
const RISEN_PERCENT: u32 = 2;
const RISEN_IN_TOMBS_PERCENT: u32 = 25;
/// A faction's folk are weak enough for this many to be met together.
const SMALLEST_BAND: f64 = 3.0;
const USUAL_PARTY: u32 = 4;
/// How much likelier a favoured creature is: until it has been met, and after.
const FAVOUR: [u32; 2] = [10_000, 20];

/// The creatures that live underground, as one theme draws on them.
#[derive(Clone, Copy)]
pub struct Fauna<'c> {
    pub content: &'c Content,
    pub rules: &'c Ruleset,
    pub theme: &'c Theme,
    pub is_built: bool,
    /// Its size and level.
    pub party: (u32, u32),
}

impl<'c> Fauna<'c> {
    /// Of a room or, with none, of the passages.
    pub fn of(survey: &Survey<'_, 'c>, room: Option<usize>) -> Self {
        let plan = room.map_or(survey.theme.plans[0], |room| survey.rooms[room].area.plan);
        Self {
            content: survey.content,
            rules: survey.rules,
            theme: survey.theme,
            is_built: plan.is_built(),
            party: (survey.frame.settings.matched_size(), survey.danger),
        }
    }

    /// A creature of this monster level or, failing that, the nearest.
    pub fn near(self, level: u32, wanted: impl Fn(Species) -> bool, dealer: &mut Dealer) -> Option<Species<'c>> {
        let is_haunted = self.theme.kinds.first().is_some_and(|kind| kind == "undead");
        let is_risen = dealer.rng.percent(if is_haunted { RISEN_IN_TOMBS_PERCENT } else { RISEN_PERCENT });
        let risen = is_risen.then(|| self.risen(level, &wanted, dealer)).flatten();
        risen.or_else(|| levels_near(level).find_map(|level| self.living(level, &wanted, dealer)))
    }

    pub fn living(self, level: u32, wanted: impl Fn(Species) -> bool, dealer: &mut Dealer) -> Option<Species<'c>> {
        self.draw(self.content.creatures_of_level(level, self.rules).map(Species::living), wanted, dealer)
    }

    fn risen(self, level: u32, wanted: impl Fn(Species) -> bool, dealer: &mut Dealer) -> Option<Species<'c>> {
        let all = self.content.creatures_in(self.rules).filter_map(Species::risen);
        self.draw(all.filter(|species| species.level(self.rules) == level), wanted, dealer)
    }

    /// Whether some number of them makes a fight that the system's budget allows, if it has one.
    fn suits_budget(self, species: Species) -> bool {
        let row = &species.creature.row;
        Budget::of(self.rules, self.party.0, self.party.1).is_none_or(|budget| {
            // A DM's own creature is met however slight it is.
            budget.allows(species, if row.coven { COVEN } else { 1 })
                && (row.favoured || budget.is_filled_by(species, budget.most_together(species)))
        })
    }

    /// Each is weighted by how well it suits the theme and how new it is.
    pub fn draw(
        self,
        all: impl Iterator<Item = Species<'c>>,
        wanted: impl Fn(Species) -> bool,
        dealer: &mut Dealer,
    ) -> Option<Species<'c>> {
        let favoured_kinds = Facts::parse_all("kind:", &self.theme.kinds).unwrap_or_default();
        let usual_habitat = if self.is_built { Habitat::Dungeon } else { Habitat::Cave };
        let weight = |creature: &Creature| {
            let habitat = &creature.row.habitat;
            let at_home = habitat.iter().any(|habitat| self.theme.habitat.contains(habitat));
            // The theme's own habitat counts for far more than the one that the walls suggest.
            let affinity = 1 + 6 * u32::from(habitat.contains(&usual_habitat)) + 40 * u32::from(at_home);
            let uses = dealer.deck.uses(card_for(&creature.row.id));
            // Each of its first two uses makes it an eighth as likely.
            let novelty = 64 >> (3 * uses).min(6);
            let favour = if creature.row.favoured { FAVOUR[(uses as usize).min(1)] } else { 1 };
            affinity
                * favour
                * novelty
                * if creature.facts.any(favoured_kinds) { 4 } else { 1 }
                * if creature.facts.any(fact!("kindly")) { 1 } else { 3 }
        };
        let suitable = all.filter(|&species| {
            let row = &species.creature.row;
            row.villain.is_none()
                && row.habitat.iter().any(|habitat| habitat.is_underground())
                && self.suits_budget(species)
                && wanted(species)
        });
        let species = dealer.rng.weighted(suitable.map(|species| (species, weight(species.creature))))?;
        dealer.deck.spend(card_for(&species.creature.row.id));
        Some(species)
    }
}

fn levels_near(level: u32) -> impl Iterator<Item = u32> {
    (0..12).flat_map(move |miss| [level.saturating_sub(miss).max(1), level + miss])
}

/// Whether a row's conditions hold of a creature, in a place, whatever its number.
pub fn answers(needs: &Needs, species: Species, place: Context) -> bool {
    let facts = place.facts | species.facts() | fact!("occupied", "group", "alone");
    needs.hold(Context { facts, tags: [place.tags[0], place.tags[1], &species.creature.row.tags], ..place })
}

/// Folk for a faction that lives among these themes, of a monster level rolled as any room's is, or the nearest.
/// They are none of the creatures that are `taken`, and for choice are such as `liked` asks for.
pub fn choose_folk<'c>(
    (content, rules): (&'c Content, &'c Ruleset),
    themes: &[&'c Theme],
    (party, danger): (u32, u32),
    taken: &[&String],
    liked: Option<&Needs>,
    dealer: &mut Dealer,
) -> Option<Species<'c>> {
    let fauna =
        Fauna { content, rules, theme: themes[0], is_built: themes[0].plans[0].is_built(), party: (party, danger) };
    let rolled = roll_on_matrix(rules, danger, &mut dealer.rng);
    let is_folk = |species: Species| {
        let creature = species.creature;
        creature.facts.all(fact!("talks", "hands"))
            && !creature.facts.any(fact!("aquatic", "rooted", "kindly", "bodiless", "huge", "tiny"))
            && creature.row.group.mean() >= 1.5
            && (SMALLEST_BAND * species.strength(rules) <= bearable(rules, party, danger) || species.level(rules) == 1)
            && creature.row.can_take_a_part()
            && !taken.contains(&&creature.row.id)
            && themes.iter().all(|theme| suits_air(creature, theme.air() | fact!("wet").when(theme.water > 0)))
    };
    let mut gauge = Gauge::new(party, danger, content, rules);
    let is_liked = |it: Species| liked.is_some_and(|liked| answers(liked, it, Context::default())) && is_folk(it);
    let mut servants = levels_near(rolled).take(LEVELS_SOUGHT).filter(|_| liked.is_some()).filter_map(|level| {
        fauna.living(level, is_liked, dealer).filter(|&folk| gauge.can_beat_one(folk, &mut dealer.rng))
    });
    if let Some(servants) = servants.next() {
        return Some(servants);
    }
    // The matrix gives too few rooms for two bands of any but its commonest level.
    let faces = &row_for(&rules.matrix, danger, |row| row.from).faces;
    let is_spent = |level: u32| {
        let is_held = |id: &&String| Species::by_id(content, id).is_some_and(|folk| folk.level(rules) == level);
        taken.iter().any(is_held) && 2 * faces.iter().filter(|&&face| face == level).count() <= faces.len()
    };
    let unspent = levels_near(rolled).take(LEVELS_SOUGHT).filter(|&level| !is_spent(level));
    let mut drawn = unspent.chain(levels_near(rolled)).filter_map(|level| {
        let folk = fauna.living(level, is_folk, dealer)?;
        Some((folk, gauge.can_beat_one(folk, &mut dealer.rng)))
    });
    // A post may stand in the only way through, and can only be thinned.
    let first = drawn.next()?;
    Some([first].into_iter().chain(drawn).find(|(_, is_beatable)| *is_beatable).unwrap_or(first).0)
}

pub fn roll_on_matrix(rules: &Ruleset, danger: u32, rng: &mut Stream) -> u32 {
    *rng.pick(&row_for(&rules.matrix, danger, |row| row.from).faces)
}

pub fn fits(survey: &Survey, creature: &Creature, room: usize) -> bool {
    let chamber = &survey.rooms[room];
    let (is, here) = (creature.facts, chamber.context.facts);
    let narrowest = chamber.area.body.width().min(chamber.area.body.height());
    let has_wide_way =
        || survey.graph.doorways(chamber.area.id).any(|door| !survey.level.doorways[door].kind.has_leaf());
    let is_low = chamber.works.is_some() && !here.any(fact!("tall"));
    suits_air(creature, here)
        && !chamber.area.is_closet()
        && capacity(is, chamber.footing()) >= if creature.row.coven { COVEN } else { 1 }
        && (!is.any(fact!("huge")) || (narrowest >= 4 && has_wide_way() && !is_low))
        && (!is.any(fact!("aquatic")) || chamber.area.water.len() >= if is.any(fact!("huge")) { 20 } else { 6 })
        && (!here.any(fact!("flooded"))
            || is.any(fact!("swims", "aquatic", "flies", "bodiless", "big", "huge"))
            || !is.any(fact!("eats")))
}

/// The usual group, scaled to the party and to how far the creature is from its own depth.
pub fn number_met(survey: &Survey, species: Species, room: Option<usize>, rng: &mut Stream) -> u32 {
    let (rules, danger, party) = (survey.rules, survey.danger, survey.frame.settings.matched_size());
    let group = species.creature.row.group;
    if group.mean() <= 1.0 {
        return 1;
    }
    let space = room.map_or(u32::MAX, |room| capacity(species.facts(), survey.rooms[room].footing()));
    if let Some(budget) = Budget::of(rules, party, danger) {
        return budget.roll_number(species, BELOW_GROUND, rng).min(space).max(1);
    }
    let outclassed = danger.min(10).saturating_sub(species.level(rules));
    let usual = group.roll(rng) * party * (3 + outclassed) / (3 * USUAL_PARTY);
    let bearable = (bearable(rules, party, danger) / species.strength(rules)) as u32;
    usual.min(bearable).min(space).min(5 * party).max(1)
}

/// The most strength that a group may have together.
pub fn bearable(rules: &Ruleset, party: u32, danger: u32) -> f64 {
    f64::from(party) * rules.strength_for(Grade::High, danger)
}

pub fn suits_air(creature: &Creature, here: Facts) -> bool {
    let is = creature.facts;
    !(is.any(fact!("kind:fire")) && here.any(fact!("cold", "wet"))
        || is.any(fact!("kind:cold")) && here.any(fact!("hot")))
}

/// How many of a size can live and fight on this many cells.
pub fn capacity(body: Facts, cells: usize) -> u32 {
    let cells = cells as u32;
    match () {
        () if body.any(fact!("huge")) => cells / 18,
        () if body.any(fact!("big")) => cells / 5,
        () if body.any(fact!("man-sized")) => cells * 2 / 3,
        () => cells,
    }
}
