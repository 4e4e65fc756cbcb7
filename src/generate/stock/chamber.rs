//! A room while it is being stocked, and how its contents are dealt.

use std::collections::BTreeSet;

use super::Stocker;
use super::cast::Occupants;
use super::floor::Floor;
use crate::content::{Contents, Role, RoomKind, RoomSize, fact};
use crate::generate::prose::Scope;
use crate::model::{Area, AreaId, Feature, Find, Spot, Text, Treasure};

pub struct Chamber<'c> {
    /// In a restock, it has the entry that the room had.
    pub area: Area,
    /// Whether a restock leaves it as it is. The other rooms may still speak of it.
    pub is_kept: bool,
    pub scope: Scope<'c>,
    pub floor: Floor,
    /// Whether it can be reached from the stairs with no key and no search, and not by way of the lair.
    pub is_open: bool,
    /// Whether it is open, with no deadly fight in it or on the way.
    pub is_safe: bool,
    pub is_dead_end: bool,
    /// The other rooms, nearest first.
    pub by_distance: Vec<usize>,
    /// The rooms that its unhidden doorways lead to first.
    pub neighbours: Vec<usize>,
    pub contents: Contents,
    pub occupants: Option<Occupants<'c>>,
    pub kind: Option<&'c RoomKind>,
    pub finds: Vec<Find>,
    /// Its part of the level's hoards, against other rooms'.
    pub hoard_share: u32,
    pub has_unguarded: bool,
    pub features: Vec<Feature>,
    /// Features in which something could be hidden, and where in them.
    pub nooks: Vec<(usize, Text)>,
    pub container: Option<usize>,
    pub epithet: Option<String>,
    pub now: Text,
    pub trap_at: Option<Spot>,
    pub treasure: Treasure,
}

impl Chamber<'_> {
    pub fn is_landmark(&self) -> bool {
        matches!(self.area.role, Role::Landmark | Role::Lair)
    }

    /// Its floor in cells, less any chasm.
    pub fn footing(&self) -> usize {
        self.area.floor_cells() - self.area.chasm.as_ref().map_or(0, |chasm| chasm.cells.len())
    }

    /// For a room that was dealt creatures, and can have none.
    pub fn leave_empty(&mut self) {
        self.contents = Contents::Empty;
        self.scope.context.facts |= fact!("empty");
    }

    /// Two features with one drawing could not be told apart on the map.
    pub fn has_prop(&self, id: &str) -> bool {
        self.features.iter().flat_map(|feature| &feature.props).any(|placed| placed.prop == id)
    }

    pub fn add(&mut self, feature: Feature) -> usize {
        self.features.push(feature);
        self.features.len() - 1
    }
}

/// The most rooms that an entry looks through for something to point at.
const NEIGHBOURHOOD: usize = 60;

impl<'c> Stocker<'_, 'c> {
    /// The place in `chambers` of a room.
    pub(super) fn chamber_of(&self, area: AreaId) -> Option<usize> {
        self.level.area(area).filter(|area| area.is_room()).map(|area| area.number as usize - 1)
    }

    /// Every room, from the landmark outwards.
    pub(super) fn outwards(&self) -> Vec<usize> {
        let heart = self.chambers.iter().position(Chamber::is_landmark).unwrap_or(0);
        let near = Vec::from_iter([heart].into_iter().chain(self.chambers[heart].by_distance.iter().copied()));
        near.iter().copied().chain((0..self.chambers.len()).filter(|room| !near.contains(room))).collect()
    }

    /// Counts the small finds just written as a room's.
    pub(super) fn credit_finds(&mut self, room: usize) {
        self.chambers[room].treasure.loose_gp += std::mem::take(&mut self.writer.loose_gp);
    }

    pub(super) fn deal_contents(&mut self) {
        let open = self.open_areas();
        self.chambers =
            self.level.areas.iter().filter(|area| area.is_room()).map(|area| self.chamber(area, &open)).collect();
        let odds: Vec<(Contents, u32)> =
            self.writer.rules.contents.iter().map(|(&contents, &weight)| (contents, weight)).collect();
        let (free, dealt) = if self.kept.is_empty() { self.deal_all(&odds) } else { self.deal_the_rest(&odds) };
        self.assign(free, dealt);
        for chamber in self.chambers.iter_mut().filter(|chamber| chamber.contents != Contents::Enemy) {
            chamber.scope.context.facts |= fact!("empty") | fact!("sealed").when(!chamber.is_open);
        }
    }

    /// Posts the factions. Returns the other rooms, and the contents that are left for them.
    fn deal_all(&mut self, odds: &[(Contents, u32)]) -> (Vec<usize>, Vec<Contents>) {
        let mut dealt = self.writer.rng.deal(odds, self.chambers.len());
        self.claim_territories(dealt.iter().filter(|&&contents| contents == Contents::Enemy).count() * 2 / 3);
        let mut free = Vec::from_iter(0..self.chambers.len());
        for &post in self.bands.iter().flat_map(|band| &band.posts) {
            self.chambers[post].contents = Contents::Enemy;
            free.retain(|&room| room != post);
            dealt.remove(dealt.iter().position(|&contents| contents == Contents::Enemy).unwrap_or(0));
        }
        if self.frame.brief.is_last(self.level.number) && !dealt.is_empty() && !dealt.contains(&Contents::Enemy) {
            dealt[0] = Contents::Enemy;
        }
        (free, dealt)
    }

    /// The odds fix how many of each there are. Which room gets which is chosen for play.
    fn assign(&mut self, mut free: Vec<usize>, dealt: Vec<Contents>) {
        let rng = &mut self.writer.rng;
        for contents in dealt {
            let weights = free.iter().enumerate().map(|(i, &room)| (i, suitability(&self.chambers[room], contents)));
            let lair = free.iter().position(|&room| self.chambers[room].is_landmark() && contents == Contents::Enemy);
            let chosen = lair.or_else(|| rng.weighted(weights)).unwrap_or(0);
            self.chambers[free.swap_remove(chosen)].contents = contents;
        }
    }

    fn chamber(&self, area: &Area, open: &BTreeSet<AreaId>) -> Chamber<'c> {
        let mut scope = self.level_scope();
        let water = match () {
            () if area.water.is_empty() => fact!("dry"),
            () if area.is_flooded() => fact!("wet", "flooded"),
            () => fact!("wet"),
        };
        scope.context.facts |= area.plan.facts() | water | RoomSize::of(area.floor_cells()).fact();
        let doorways = || self.graph.doorways(area.id).map(|i| &self.level.doorways[i]);
        let reached = self.graph.walk(self.level, [area.id], |_, _| true);
        let mut by_distance = Vec::with_capacity(NEIGHBOURHOOD);
        by_distance.extend(reached.into_iter().skip(1).filter_map(|other| self.chamber_of(other)).take(NEIGHBOURHOOD));
        let first_beyond = |doorway| {
            self.graph.rooms_beyond(self.level, area.id, doorway).first().and_then(|&room| self.chamber_of(room))
        };
        Chamber {
            floor: Floor::new(area, doorways().map(|doorway| doorway.side(area.id))),
            scope,
            is_open: open.contains(&area.id),
            is_safe: false,
            is_dead_end: self.graph.is_dead_end(area),
            by_distance,
            neighbours: doorways().filter(|doorway| !doorway.is_secret()).filter_map(first_beyond).collect(),
            area: area.clone(),
            is_kept: self.kept.contains(&area.id),
            contents: Contents::Empty,
            occupants: None,
            kind: None,
            finds: Vec::new(),
            hoard_share: 0,
            has_unguarded: false,
            features: Vec::new(),
            nooks: Vec::new(),
            container: None,
            epithet: None,
            now: Text::default(),
            trap_at: None,
            treasure: Treasure::default(),
        }
    }
}

fn suitability(chamber: &Chamber, contents: Contents) -> u32 {
    let roomy = chamber.footing().min(30) as u32;
    match (contents, chamber.area.role) {
        (Contents::Empty, _) => 1,
        (Contents::Trap, Role::Vault) => 400,
        (_, Role::Vault) => 1,
        (_, Role::Entry) => 6,
        (Contents::Enemy, _) if !chamber.is_open => roomy / 2,
        (Contents::Enemy, _) => 2 * roomy,
        (Contents::Special, _) if chamber.is_dead_end => 3 * roomy,
        _ => 10 + roomy,
    }
}
