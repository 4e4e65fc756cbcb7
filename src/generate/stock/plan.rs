//! What has been chosen for a room, before any of it is put into words.

use super::allot::Allotment;
use super::caches::Cache;
use super::cast::Cast;
use super::survey::Survey;
use super::territory::Garrison;
use crate::content::{
    FeatureRow, Prose, RoomKind, SceneRow, Sight, Slot, SpecialRow, SpecialVariant, Thing, TrapRow, TrapVariant, Vars,
};
use crate::generate::prose::WritingScope;
use crate::geometry::Dir;
use crate::model::{Feature, PlacedProp, Spot, StoryMark, Subject, Thread};

/// What the first stages have settled. Each list has an item for every room.
#[derive(Clone, Copy)]
pub struct RoomCasting<'s, 'a, 'c> {
    pub survey: &'s Survey<'a, 'c>,
    pub bands: &'s [Garrison<'a, 'c>],
    pub lots: &'s [Allotment<'a>],
    pub cast: &'s Cast<'c>,
    pub caches: &'s [Cache],
    pub scopes: &'s [WritingScope<'c>],
}

/// Whose vars a text shares.
#[derive(Clone, Copy)]
pub enum Voice<'c> {
    Works,
    Scheme,
    /// With the faction's place among the level's.
    Tenants(usize),
    Own(&'c Vars),
}

impl Voice<'_> {
    pub fn thread(self) -> Option<Thread> {
        match self {
            Self::Works => Some(Thread::Works),
            Self::Scheme => Some(Thread::Scheme),
            Self::Tenants(_) => Some(Thread::Tenants),
            Self::Own(_) => None,
        }
    }
}

#[derive(Default)]
pub struct RoomPlan<'a, 'c> {
    pub name: Option<(&'c Prose, Voice<'c>)>,
    /// What it was made as, if its works has no name for it.
    pub kind: Option<&'c RoomKind>,
    pub pieces: Vec<PlannedThing<'a, 'c>>,
    /// What is still to be drawn from the general tables, as the floor allows.
    pub draws: Vec<Draw>,
    /// The last sentence of its opening.
    pub sign: Option<Trace<'c>>,
    pub threads: Vec<Thread>,
    /// The cards of the threads' rows that it shows.
    pub rows: Vec<u32>,
    pub number_at: Spot,
    pub trap_at: Option<Spot>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Draw {
    Trap,
    Special,
    Feature(Slot),
}

#[derive(Clone, Copy)]
pub enum Trace<'c> {
    /// A motif, or a sign of the scheme.
    Thread(&'c crate::content::Template, Voice<'c>),
    /// A trace of the creatures in another room.
    Neighbours(usize),
    Sense,
}

pub struct PlannedThing<'a, 'c> {
    pub what: What<'a, 'c>,
    pub subject: Subject,
    pub props: Vec<PlacedProp>,
    /// The side of the room where it stands.
    pub wall: Dir,
}

pub enum What<'a, 'c> {
    /// A quiet room's look.
    Backdrop(&'c Prose),
    /// A few words beside the room's size, and the prop, if any, that shows them.
    Note(&'static str),
    /// The thing that shows the room's role. In a busy room it is seen, but has no bullet.
    Role {
        thing: Thing<'c>,
        has_bullet: bool,
    },
    /// With the words for its host, if the room's role offers one.
    Thing {
        thing: Thing<'c>,
        voice: Voice<'c>,
        host: Option<&'c String>,
    },
    Feature(&'c FeatureRow),
    /// Without a scene, they are doing what such creatures do.
    Creatures(Option<(&'c SceneRow, Voice<'c>)>),
    Mark(&'a StoryMark),
    Trap(&'c TrapRow, &'c TrapVariant),
    /// With the room of its far half.
    Special(&'c SpecialRow, &'c SpecialVariant, Option<usize>),
    /// The far half of the special in another room, which words it.
    Half(Sight<'c>, usize),
    /// The far half of a kept room's special.
    Kept(&'a Feature),
    Stair,
}

impl<'a, 'c> PlannedThing<'a, 'c> {
    pub fn new(what: What<'a, 'c>, subject: Subject) -> Self {
        Self { what, subject, props: Vec::new(), wall: Dir::default() }
    }

    pub fn sight(&self) -> Option<Sight<'c>> {
        match self.what {
            // A hosted thing is in or on what is drawn already.
            What::Thing { thing, host: Some(_), .. } => Some(Sight { prop: None, ..thing.sight }),
            What::Role { thing, .. } | What::Thing { thing, .. } => Some(thing.sight),
            What::Feature(row) => row.sight(),
            What::Trap(row, _) => row.sight(),
            What::Special(row, ..) => row.sight(),
            What::Half(sight, _) => Some(sight),
            _ => None,
        }
    }

    /// Whether it is one more thing for the DM to read.
    pub fn has_bullet(&self) -> bool {
        !matches!(self.what, What::Backdrop(_) | What::Note(_) | What::Role { has_bullet: false, .. } | What::Stair)
    }
}

impl<'a, 'c> RoomPlan<'a, 'c> {
    pub fn add(&mut self, what: What<'a, 'c>, subject: Subject) {
        self.pieces.push(PlannedThing::new(what, subject));
    }

    pub fn join(&mut self, thread: Thread) {
        if let Err(place) = self.threads.binary_search(&thread) {
            self.threads.insert(place, thread);
        }
    }

    /// Its bullets, with those that are still to be drawn.
    pub fn things(&self) -> usize {
        self.pieces.iter().filter(|piece| piece.has_bullet()).count() + self.draws.len()
    }

    pub fn has_prop(&self, id: &str) -> bool {
        self.pieces.iter().flat_map(|piece| &piece.props).any(|placed| placed.prop.starts_with(id))
    }
}
