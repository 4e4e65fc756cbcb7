//! What a DM can change by hand, and the record of what she has changed.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Adventure, Handle, Target};

/// One change to an adventure, for [`Adventure::edit`](crate::Adventure::edit).
///
/// Its JSON, such as `{"edit": "creatures", "target": "room:1.4", "creatures": "4 ghouls"}`, is what
/// `delvewright edit --json` takes. In any text, `**two asterisks**` make bold, and a room's number is a link.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "edit", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Edit {
    /// Puts other words wherever a part has these.
    Replace {
        /// Any part, or the story.
        target: Target,
        /// As the book prints them.
        old: String,
        /// What is to stand there.
        new: String,
    },
    /// Rewrites one of the passages that [`Adventure::passages`](crate::Adventure::passages) lists.
    Words {
        /// Any part, or the story.
        target: Target,
        /// Such as `detail-2`.
        field: String,
        /// All of its new text.
        text: String,
    },
    /// Gives a part another title, wherever the book names it.
    Title {
        /// Any part, or the story.
        target: Target,
        /// Up to 60 characters.
        title: String,
    },
    /// Adds a thing in the DM's own words.
    Add {
        /// A room, or an area of a site.
        target: Target,
        /// What the party sees, with the thing in bold, and then what its bullet says; or `Label: a bullet alone`.
        text: String,
        /// The id of a prop to draw. Without one, the bold words choose it if they can.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        prop: Option<String>,
    },
    /// Adds a thing from the tables, with its prop.
    Roll {
        /// A room.
        target: Target,
        /// What to roll.
        sort: ThingSort,
        /// Any text. Without one, it depends on how many edits came before.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seed: Option<String>,
    },
    /// Deletes a thing, with its prop and its treasure.
    Remove {
        /// A room, or an area of a site.
        target: Target,
        /// Its bullet's label, a few words of it, or `#2` for the entry's second thing.
        thing: String,
    },
    /// Puts another thing of the same sort in the place of one.
    Reroll {
        /// A room.
        target: Target,
        /// As for [`Edit::Remove`].
        thing: String,
        /// As for [`Edit::Roll`].
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seed: Option<String>,
    },
    /// Moves or turns a prop within its room.
    Prop {
        /// A room.
        target: Target,
        /// The label of its thing, its id, or `#2` for the room's second prop.
        prop: String,
        /// In cells of the map, east and south.
        #[serde(default)]
        by: [f64; 2],
        /// In degrees, clockwise.
        #[serde(default)]
        turn: i32,
    },
    /// Chooses who is there.
    Creatures {
        /// A room, a keyed hex, or an area of a site.
        target: Target,
        /// Such as `4 ghouls`, `an ogre, 2 wolves` or `none`.
        creatures: String,
    },
    /// Changes a door, cuts one where there is none, or walls one up.
    Door {
        /// By its two sides, as `1.4/1.5`; by a room's wall, as `1.4:north`; or by a level, a square and its side,
        /// as `1:30,27:north`.
        door: String,
        /// `open`, `arch`, `door`, `stuck`, `locked`, `barred`, `gate`, `secret` or `none`.
        kind: String,
    },
    /// Moves a door, with its lock, trap or secret, to another wall or an opening.
    MoveDoor {
        /// As for [`Edit::Door`].
        door: String,
        /// In the same forms.
        to: String,
    },
    /// Digs squares of rock as a room, which is stocked, or as a passage. It is joined to what it touches.
    Dig {
        /// Counted from 1.
        level: u32,
        /// `room` or `passage`.
        what: String,
        /// As the plan gives them. A passage's are in their order.
        cells: Vec<[i32; 2]>,
        /// As for [`Edit::Roll`].
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seed: Option<String>,
    },
    /// Digs and stocks a room beyond one wall of another, where there is rock for it.
    Annex {
        /// A room such as `1.4`, or a passage such as `1.p3`.
        area: String,
        /// `north`, `east`, `south` or `west`.
        side: String,
        /// In squares, across and down.
        size: [u32; 2],
        /// As for [`Edit::Roll`].
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seed: Option<String>,
    },
    /// Digs a passage from one room or passage to another, by the best way through the rock.
    Join {
        /// As for [`Edit::Annex`].
        area: String,
        /// Another on the same level.
        to: String,
    },
    /// Removes a room or a passage. The other rooms keep their numbers.
    Fill {
        /// As for [`Edit::Annex`].
        area: String,
    },
}

/// What [`Edit::Roll`] can add to a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ThingSort {
    /// Something to look into
    Feature,
    /// A trap, with its sign
    Trap,
    /// A puzzle or a wonder
    Special,
    /// Treasure, hidden or in a container
    Treasure,
    /// Creatures that suit the level
    Creatures,
}

impl Edit {
    /// The seed of an edit that rolls on the tables.
    pub fn seed_mut(&mut self) -> Option<&mut Option<String>> {
        match self {
            Self::Roll { seed, .. } | Self::Reroll { seed, .. } | Self::Dig { seed, .. } | Self::Annex { seed, .. } => {
                Some(seed)
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Edits {
    /// The oldest first.
    pub log: Vec<Logged>,
    /// The parts that hold an edit. A restock keeps such rooms, and a reroll that would lose one asks first.
    pub parts: BTreeSet<Handle>,
    /// A fingerprint of each passage that she wrote, since mending reaches beyond the part that is rerolled.
    pub words: BTreeSet<u32>,
}

/// All that is needed to repeat an edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Logged {
    /// How many rerolls and renames came before it.
    pub rerolls: usize,
    pub renames: usize,
    /// What it changed, as a target.
    pub of: String,
    pub edit: Edit,
}

impl Edits {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Adventure {
    /// Whether the DM has had a hand in it, so that only what makes it unplayable is a fault.
    pub fn waives_taste(&self) -> bool {
        !self.edits.log.is_empty() || !self.settings.maps.is_empty()
    }
}
