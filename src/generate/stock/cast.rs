//! Chooses who lives in each room, and how many of them.

use std::collections::BTreeSet;

use super::Stocker;
use super::territory::Band;
use crate::content::{Contents, Creature, Facts, Habitat, Pronoun, Role, Theme, card_for, fact, row_for};
use crate::generate::bestiary::Species;
use crate::generate::prose::Writer;
use crate::model::{Cite, Group, Ref};

const SAME_AGAIN_PERCENT: u32 = 35;
const PETS_PERCENT: u32 = 50;
const RISEN_PERCENT: u32 = 2;
const RISEN_IN_TOMBS_PERCENT: u32 = 25;
const COVEN: u32 = 3;
const USUAL_PARTY: u32 = 4;
/// How much likelier a favoured creature is: until it has been met, and after.
const FAVOUR: [u32; 2] = [10_000, 20];

#[derive(Clone)]
pub struct Occupants<'c> {
    pub species: Species<'c>,
    pub group: Group,
    /// Pets, or a villain's guards.
    pub followers: Option<(Species<'c>, Group)>,
    /// Their faction's place among the level's.
    pub band: Option<usize>,
}

impl<'c> Stocker<'_, 'c> {
    pub(super) fn cast_creatures(&mut self) {
        let mut rooms = self.outwards();
        let heart = rooms[0];
        self.man_posts();
        rooms.retain(|&room| {
            let chamber = &self.chambers[room];
            let is_vacant = chamber.occupants.is_none() && !chamber.is_kept;
            chamber.contents == Contents::Enemy && is_vacant && chamber.area.role != Role::Lair
        });
        let levels = self.levels_left_over(rooms.len());
        for (room, level) in rooms.into_iter().zip(levels) {
            let species = self.unmet_favourite(room, level).or_else(|| self.same_again(room, level));
            match species.or_else(|| self.new_species(level, Some(room), |_| true)) {
                Some(species) => self.settle(room, species, None),
                // A pack's few creatures may have none that can live here.
                None => self.chambers[room].leave_empty(),
            }
        }
        if self.chambers[heart].area.role == Role::Lair && !self.chambers[heart].is_kept {
            self.cast_villain(heart);
        }
    }

    pub(super) fn roll_monster_level(&mut self) -> u32 {
        roll_on_matrix(self.writer)
    }

    /// Deals the matrix for all the monster rooms, and takes out what the factions have filled.
    fn levels_left_over(&mut self, rooms: usize) -> Vec<u32> {
        let (rules, rng) = (self.writer.rules, &mut self.writer.rng);
        let faces = row_for(&rules.matrix, self.writer.danger, |row| row.from).faces.iter().map(|&level| (level, 1));
        let held: Vec<u32> =
            self.bands.iter().flat_map(|band| band.posts.iter().map(|_| band.species.level(rules))).collect();
        let mut levels = rng.deal(&faces.collect::<Vec<_>>(), rooms + held.len());
        for held in held {
            if let Some(filled) = levels.iter().position(|&level| level == held) {
                levels.remove(filled);
            }
        }
        rng.shuffled(levels)
    }

    fn man_posts(&mut self) {
        for band in 0..self.bands.len() {
            let (species, posts) = (self.bands[band].species, self.bands[band].posts.clone());
            let fresh: Vec<usize> = posts.iter().copied().filter(|&room| !self.chambers[room].is_kept).collect();
            fresh.iter().for_each(|&room| self.settle(room, species, Some(band)));
            let has_leader = self.bands[band].is_home && fresh.first() == posts.first();
            if let Some(seat) = self.chambers[posts[0]].occupants.as_mut().filter(|_| has_leader) {
                seat.group.hp[0] = species.most_hit_points(self.writer.rules);
            }
        }
    }

    /// The faction that guards the villain.
    pub(super) fn servants(&self) -> Option<&Band<'c>> {
        self.bands.iter().find(|band| band.faction.serves_villain)
    }

    fn cast_villain(&mut self, lair: usize) {
        let villain = &self.frame.story.villain;
        let Some(species) = self.writer.content.creature(&villain.creature).map(Species::living) else { return };
        let mut group = species.roll_group(1, self.writer);
        // Of two rolls the villain keeps the better.
        group.hp[0] = group.hp[0].max(species.roll_group(1, self.writer).hp[0]);
        group.name = Some(villain.name.clone());
        let guards = self.servants().map(|band| band.species).map(|guards| {
            let count = self.number_met(guards, Some(lair)).div_ceil(2);
            (guards, guards.roll_group(count, self.writer))
        });
        let chamber = &mut self.chambers[lair];
        chamber.scope.speak_of(villain.name.clone(), 1, villain.pronoun, species.facts());
        chamber.occupants = Some(Occupants { species, group, followers: guards, band: None });
    }

    /// One of the DM's own creatures. It may be a level weaker, since factions can take every room of its own level.
    fn unmet_favourite(&mut self, room: usize, level: u32) -> Option<Species<'c>> {
        let (content, deck) = (self.writer.content, &self.writer.deck);
        let levels = [level, level.saturating_sub(1)];
        let near = levels.into_iter().flat_map(|level| content.creatures_of_level(level, self.writer.rules));
        let unmet = near.filter(|it| it.row.favoured && deck.uses(card_for(&it.row.id)) == 0);
        let unmet: BTreeSet<&String> = unmet.map(|creature| &creature.row.id).collect();
        let mut levels = levels.into_iter().filter(|_| !unmet.is_empty());
        levels.find_map(|level| self.species_of_level(level, Some(room), false, |it| unmet.contains(&it.row.id)))
    }

    /// The creatures of a room nearby, so that a level has a population and not a zoo.
    fn same_again(&mut self, room: usize, level: u32) -> Option<Species<'c>> {
        let nearby = self.chambers[room]
            .by_distance
            .iter()
            .take(12)
            .filter_map(|&other| self.chambers[other].occupants.as_ref());
        let kin = nearby.filter(|others| others.band.is_none()).map(|others| others.species).find(|species| {
            let row = &species.creature.row;
            species.level(self.writer.rules) == level
                && row.group.mean() > 1.0
                && !row.coven
                && self.fits(species.creature, room)
        });
        kin.filter(|_| self.writer.rng.percent(SAME_AGAIN_PERCENT))
    }

    /// A creature of this monster level or, failing that, the nearest.
    pub(super) fn new_species(
        &mut self,
        level: u32,
        room: Option<usize>,
        wanted: impl Fn(&Creature) -> bool,
    ) -> Option<Species<'c>> {
        let is_haunted = self.theme.kinds.first().is_some_and(|kind| kind == "undead");
        let risen = self.writer.rng.percent(if is_haunted { RISEN_IN_TOMBS_PERCENT } else { RISEN_PERCENT });
        let risen = risen.then(|| self.species_of_level(level, room, true, &wanted)).flatten();
        let mut levels = (0..12).flat_map(|miss| [level.saturating_sub(miss), level + miss]);
        risen.or_else(|| levels.find_map(|level| self.species_of_level(level, room, false, &wanted)))
    }

    fn species_of_level(
        &mut self,
        level: u32,
        room: Option<usize>,
        risen: bool,
        wanted: impl Fn(&Creature) -> bool,
    ) -> Option<Species<'c>> {
        let plan = room.map_or(self.theme.plans[0], |room| self.chambers[room].area.plan);
        let fits = |creature: &Creature| {
            room.map_or_else(|| suits_air(creature, self.theme.air()), |room| self.fits(creature, room))
        };
        let options = candidates(
            self.theme,
            plan.is_built(),
            level,
            risen,
            |creature| wanted(creature) && fits(creature),
            self.writer,
        );
        draw_species(options, self.writer)
    }

    pub(super) fn fits(&self, creature: &Creature, room: usize) -> bool {
        let chamber = &self.chambers[room];
        let (is, here) = (creature.facts, chamber.scope.context.facts);
        let narrowest = chamber.area.body.width().min(chamber.area.body.height());
        let has_wide_way =
            || self.graph.doorways(chamber.area.id).any(|door| !self.level.doorways[door].kind.has_leaf());
        suits_air(creature, here)
            && capacity(is, chamber.footing()) >= if creature.row.coven { COVEN } else { 1 }
            && (!is.any(fact!("huge")) || (narrowest >= 4 && has_wide_way()))
            && (!is.any(fact!("aquatic")) || chamber.area.water.len() >= if is.any(fact!("huge")) { 20 } else { 6 })
            && (!here.any(fact!("flooded"))
                || is.any(fact!("swims", "aquatic", "flies", "bodiless", "big", "huge"))
                || !is.any(fact!("eats")))
    }

    pub(super) fn settle(&mut self, room: usize, species: Species<'c>, band: Option<usize>) {
        let row = &species.creature.row;
        let rolls = if band.is_some() { 2 } else { 1 };
        let count =
            (0..rolls).map(|_| if row.coven { COVEN } else { self.number_met(species, Some(room)) }).max().unwrap_or(1);
        let group = species.roll_group(count, self.writer);
        let pet = self.writer.rng.choose(&row.pets).and_then(|id| self.writer.content.creature(id));
        let pet = pet.filter(|pet| !species.risen && self.fits(pet, room) && self.writer.rng.percent(PETS_PERCENT));
        let followers = pet.map(Species::living).map(|pet| {
            let count = self.number_met(pet, Some(room)).div_ceil(3);
            (pet, pet.roll_group(count, self.writer))
        });
        let pronoun = match species.pronoun() {
            Pronoun::Either => *self.writer.rng.pick(&[Pronoun::He, Pronoun::She]),
            pronoun => pronoun,
        };
        let chamber = &mut self.chambers[room];
        chamber.scope.speak_of(species.the(count), count as usize, pronoun, species.facts());
        chamber.occupants = Some(Occupants { species, group, followers, band });
    }

    /// The usual group, scaled to the party and to how far the creature is from its own depth.
    pub(super) fn number_met(&mut self, species: Species, room: Option<usize>) -> u32 {
        let (rules, danger, party) = (self.writer.rules, self.writer.danger, self.frame.settings.party_size);
        let group = species.creature.row.group;
        if group.mean() <= 1.0 {
            return 1;
        }
        let outclassed = danger.min(10).saturating_sub(species.level(rules));
        let usual = group.roll(&mut self.writer.rng) * party * (3 + outclassed) / (3 * USUAL_PARTY);
        let bearable = (bearable(party, danger) / species.strength(rules)) as u32;
        let space = room.map_or(u32::MAX, |room| capacity(species.facts(), self.chambers[room].footing()));
        usual.min(bearable).min(space).min(5 * party).max(1)
    }

    pub(super) fn room_ref(&self, room: usize) -> Ref {
        Ref::Area(self.chambers[room].area.id)
    }

    pub(super) fn cite(&self, room: usize, cite: Cite) -> Ref {
        Ref::Cited(self.chambers[room].area.id, cite)
    }
}

/// The creatures of a monster level that live underground, each weighted by how well it suits a theme and how new it is.
fn candidates<'c>(
    theme: &Theme,
    is_built: bool,
    level: u32,
    risen: bool,
    wanted: impl Fn(&Creature) -> bool,
    writer: &Writer<'c>,
) -> Vec<(Species<'c>, u32)> {
    let favoured_kinds = Facts::parse_all("kind:", &theme.kinds).unwrap_or_default();
    let usual_habitat = if is_built { Habitat::Dungeon } else { Habitat::Cave };
    let weight = |creature: &Creature| {
        let habitat = &creature.row.habitat;
        let at_home = habitat.iter().any(|habitat| theme.habitat.contains(habitat));
        let affinity = 1 + 6 * u32::from(habitat.contains(&usual_habitat)) + 40 * u32::from(at_home);
        let uses = writer.deck.uses(card_for(&creature.row.id));
        let novelty = 64 >> (3 * uses).min(6);
        let favour = if creature.row.favoured { FAVOUR[(uses as usize).min(1)] } else { 1 };
        affinity
            * favour
            * novelty
            * if creature.facts.any(favoured_kinds) { 4 } else { 1 }
            * if creature.facts.any(fact!("kindly")) { 1 } else { 3 }
    };
    let all: Vec<Species> = if risen {
        writer
            .content
            .creatures
            .iter()
            .filter_map(Species::risen)
            .filter(|it| it.level(writer.rules) == level)
            .collect()
    } else {
        writer.content.creatures_of_level(level, writer.rules).map(Species::living).collect()
    };
    let suitable = all.into_iter().filter(|&Species { creature, .. }| {
        creature.row.villain.is_none()
            && creature.row.habitat.iter().any(|habitat| habitat.is_underground())
            && wanted(creature)
    });
    suitable.map(|species| (species, weight(species.creature))).collect()
}

fn draw_species<'c>(options: Vec<(Species<'c>, u32)>, writer: &mut Writer) -> Option<Species<'c>> {
    let species = writer.rng.weighted(options)?;
    writer.deck.spend(card_for(&species.creature.row.id));
    Some(species)
}

/// Folk for a faction that lives among these themes, of a monster level rolled as any room's is, or the nearest.
/// They are none of the creatures that are `taken`.
pub fn choose_folk<'c>(
    themes: &[&Theme],
    party: u32,
    taken: &[&String],
    writer: &mut Writer<'c>,
) -> Option<Species<'c>> {
    let (rules, most) = (writer.rules, bearable(party, writer.danger));
    let rolled = roll_on_matrix(writer);
    let is_folk = |creature: &Creature| {
        creature.facts.all(fact!("talks", "hands"))
            && !creature.facts.any(fact!("aquatic", "rooted", "kindly", "bodiless", "huge", "tiny"))
            && creature.row.group.mean() >= 1.5
            && (1.5 * Species::living(creature).strength(rules) <= most || Species::living(creature).level(rules) == 1)
            && !creature.row.coven
            && !creature.row.peaceable
            && !taken.contains(&&creature.row.id)
            && themes.iter().all(|theme| suits_air(creature, theme.air() | fact!("wet").when(theme.water > 0)))
    };
    let levels = (0..12).flat_map(|miss| [rolled.saturating_sub(miss).max(1), rolled + miss]);
    let mut gauge = super::danger::Gauge::new(party, writer);
    let mut drawn = levels.filter_map(|level| {
        let folk =
            draw_species(candidates(themes[0], themes[0].plans[0].is_built(), level, false, is_folk, writer), writer)?;
        Some((folk, gauge.can_beat_one(folk, writer)))
    });
    // A post may stand in the only way through, and can only be thinned.
    let first = drawn.next()?;
    Some([first].into_iter().chain(drawn).find(|(_, is_beatable)| *is_beatable).unwrap_or(first).0)
}

fn roll_on_matrix(writer: &mut Writer) -> u32 {
    *writer.rng.pick(&row_for(&writer.rules.matrix, writer.danger, |row| row.from).faces)
}

/// The most Hit Dice that a group may have together.
fn bearable(party: u32, danger: u32) -> f64 {
    f64::from(party) * (f64::from(danger) + 0.75)
}

fn suits_air(creature: &Creature, here: Facts) -> bool {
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
