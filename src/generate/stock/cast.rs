//! Chooses who lives in each room, and how many of them.

use super::Stocker;
use super::chamber::Chamber;
use crate::content::{Contents, Creature, Facts, Habitat, Pronoun, Role, card_for, fact, row_for};
use crate::generate::bestiary::Species;
use crate::model::{Group, Ref};

const SAME_AGAIN_PERCENT: u32 = 35;
const PETS_PERCENT: u32 = 50;
const RISEN_PERCENT: u32 = 2;
const RISEN_IN_TOMBS_PERCENT: u32 = 25;
const COVEN: u32 = 3;
const USUAL_PARTY: u32 = 4;

#[derive(Clone)]
pub struct Occupants<'c> {
    pub species: Species<'c>,
    pub group: Group,
    /// Pets, or a villain's guards.
    pub followers: Option<(Species<'c>, Group)>,
    pub in_band: bool,
}

/// The folk who hold the middle of a level.
pub struct Band<'c> {
    pub species: Species<'c>,
    pub name: String,
    pub leader: String,
    /// The leader's room.
    pub seat: usize,
}

impl<'c> Stocker<'_, 'c> {
    pub(super) fn cast_creatures(&mut self) {
        let heart = self.chambers.iter().position(Chamber::is_landmark).unwrap_or(0);
        let mut rooms: Vec<usize> = [heart].into_iter().chain(self.chambers[heart].by_distance.clone()).collect();
        rooms.extend((0..self.chambers.len()).filter(|room| !rooms.contains(room)).collect::<Vec<_>>());
        rooms.retain(|&room| {
            self.chambers[room].contents == Contents::Enemy && self.chambers[room].area.role != Role::Lair
        });
        let mut levels: Vec<u32> = rooms.iter().map(|_| self.roll_monster_level()).collect();
        self.cast_band(&mut rooms, &mut levels);
        for (room, level) in rooms.into_iter().zip(levels) {
            if let Some(species) =
                self.same_again(room, level).or_else(|| self.new_species(level, Some(room), |_| true))
            {
                self.settle(room, species, false);
            }
        }
        if self.chambers[heart].area.role == Role::Lair {
            self.cast_villain(heart);
        }
    }

    pub(super) fn roll_monster_level(&mut self) -> u32 {
        let writer = &mut *self.writer;
        *writer.rng.pick(&row_for(&writer.rules.matrix, writer.danger, |row| row.from).faces)
    }

    /// Gives the commonest monster level that has such folk to the rooms nearest the landmark.
    fn cast_band(&mut self, rooms: &mut Vec<usize>, levels: &mut Vec<u32>) {
        let Some(&seat) = rooms.first().filter(|_| rooms.len() >= 2) else { return };
        let (rules, bearable) = (self.writer.rules, self.bearable());
        let is_folk = |creature: &Creature| {
            creature.facts.all(fact!("talks", "hands"))
                && !creature.facts.any(fact!("aquatic", "rooted", "kindly", "bodiless", "huge"))
                && creature.row.group.mean() >= 2.5
                && 4.0 * Species::living(creature).strength(rules) <= bearable
                && !creature.row.coven
        };
        let mut commonest = levels.clone();
        commonest
            .sort_by_key(|level| (std::cmp::Reverse(levels.iter().filter(|other| *other == level).count()), *level));
        commonest.dedup();
        let found = commonest
            .into_iter()
            .find_map(|level| Some((level, self.species_of_level(level, Some(seat), false, is_folk)?)));
        let Some((level, species)) = found else { return };
        let most = (rooms.len() * 2).div_ceil(5).max(2);
        let mut held = 0;
        rooms.retain(|&room| {
            let roll = levels
                .iter()
                .position(|&rolled| rolled == level)
                .filter(|_| held < most && self.fits(species.creature, room));
            if let Some(roll) = roll {
                levels.remove(roll);
                self.settle(room, species, true);
                held += 1;
            }
            roll.is_none()
        });
        let scope = &mut self.chambers[seat].scope.clone();
        let name = self.writer.line("band", scope).words();
        let leader =
            format!("{} {}", self.writer.line("rank", scope).words(), self.writer.name(species.culture(), false));
        if let Some(occupants) = &mut self.chambers[seat].occupants {
            occupants.group.hp[0] = species.most_hit_points(self.writer.rules);
        }
        self.band = Some(Band { species, name, leader, seat });
    }

    fn cast_villain(&mut self, lair: usize) {
        let villain = &self.frame.story.villain;
        let Some(species) = self.writer.content.creature(&villain.creature).map(Species::living) else { return };
        let mut group = species.roll_group(1, self.writer);
        // Of two rolls the villain keeps the better.
        group.hp[0] = group.hp[0].max(species.roll_group(1, self.writer).hp[0]);
        group.name = Some(villain.name.clone());
        let guards = self.band.as_ref().map(|band| band.species).map(|guards| {
            let count = self.number_met(guards, Some(lair)).div_ceil(2);
            (guards, guards.roll_group(count, self.writer))
        });
        let chamber = &mut self.chambers[lair];
        chamber.scope.speak_of(villain.name.clone(), 1, villain.pronoun, species.facts());
        chamber.occupants = Some(Occupants { species, group, followers: guards, in_band: false });
    }

    /// The creatures of a room nearby, so that a level has a population and not a zoo.
    fn same_again(&mut self, room: usize, level: u32) -> Option<Species<'c>> {
        let nearby = self.chambers[room]
            .by_distance
            .iter()
            .take(12)
            .filter_map(|&other| self.chambers[other].occupants.as_ref());
        let kin = nearby.filter(|others| !others.in_band).map(|others| others.species).find(|species| {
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
        let rules = self.writer.rules;
        let favoured_kinds = Facts::parse_all("kind:", &self.theme.kinds).unwrap_or_default();
        let plan = room.map_or(self.theme.plans[0], |room| self.chambers[room].area.plan);
        let usual_habitat = if plan.is_built() { Habitat::Dungeon } else { Habitat::Cave };
        let weight = |creature: &Creature| {
            let habitat = &creature.row.habitat;
            let at_home = habitat.iter().any(|habitat| self.theme.habitat.contains(habitat));
            let affinity = 1 + 6 * u32::from(habitat.contains(&usual_habitat)) + 40 * u32::from(at_home);
            let novelty = 64 >> (3 * self.writer.deck.uses(card_for(&creature.row.id))).min(6);
            affinity
                * novelty
                * if creature.facts.any(favoured_kinds) { 4 } else { 1 }
                * if creature.facts.any(fact!("kindly")) { 1 } else { 3 }
        };
        let all = self.writer.content.creatures.iter();
        let all =
            all.filter_map(|creature| if risen { Species::risen(creature) } else { Some(Species::living(creature)) });
        let suitable = all.filter(|&species| {
            let creature = species.creature;
            species.level(rules) == level
                && creature.row.villain.is_none()
                && creature.row.habitat.iter().any(|habitat| habitat.is_underground())
                && wanted(creature)
                && room.map_or_else(|| suits_air(creature, self.theme.air()), |room| self.fits(creature, room))
        });
        let options: Vec<(Species, u32)> = suitable.map(|species| (species, weight(species.creature))).collect();
        let species = self.writer.rng.weighted(options)?;
        self.writer.deck.spend(card_for(&species.creature.row.id));
        Some(species)
    }

    fn fits(&self, creature: &Creature, room: usize) -> bool {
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

    fn settle(&mut self, room: usize, species: Species<'c>, in_band: bool) {
        let row = &species.creature.row;
        let rolls = if in_band { 2 } else { 1 };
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
        chamber.occupants = Some(Occupants { species, group, followers, in_band });
    }

    /// The most Hit Dice that a group may have together.
    fn bearable(&self) -> f64 {
        f64::from(self.frame.settings.party_size) * (f64::from(self.writer.danger) + 0.75)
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
        let bearable = (self.bearable() / species.strength(rules)) as u32;
        let space = room.map_or(u32::MAX, |room| capacity(species.facts(), self.chambers[room].footing()));
        usual.min(bearable).min(space).min(5 * party).max(1)
    }

    pub(super) fn room_ref(&self, room: usize) -> Ref {
        Ref::Area(self.chambers[room].area.id)
    }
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
