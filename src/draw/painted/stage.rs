//! What the painter is given. Lengths are in 5 ft squares from the top left corner, and heights in feet.

use crate::content::Prop;
use crate::geometry::polygon::Ring;
use crate::geometry::{Point, Vec2};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stage {
    pub size: Vec2,
    pub seed: u32,
    /// No hour or season reaches it.
    pub is_underground: bool,
    /// What has a roof overhead, where no snow or leaves fall.
    pub indoors: Vec<Ring>,
    /// From the bottom up. The first covers the whole stage.
    pub surfaces: Vec<Surface>,
    pub walls: Vec<StageWall>,
    pub doors: Vec<StageDoor>,
    pub stairs: Vec<StageStair>,
    /// From the bottom up. Those that give light are the stage's lamps.
    pub props: Vec<Placed>,
    pub growths: Vec<Growth>,
    pub glows: Vec<Glow>,
    /// The colours of its rock and its masonry as `0xRRGGBB`, if not those that suit its ground.
    pub stone: Option<[u32; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    pub matter: Matter,
    /// Outer rings run clockwise and holes the other way. They do not overlap.
    pub rings: Vec<Ring>,
    /// Above the stage's floor. With none, it lies on whatever is beneath it.
    pub height: Option<f64>,
    pub edge: SurfaceEdge,
    /// Where a cliff gives way to a slope.
    pub ways_up: Vec<Point>,
    /// As `0xRRGGBB`, in place of the usual colour of a floor or a soil.
    pub tint: Option<u32>,
}

impl Surface {
    /// With the edge that its matter usually has.
    pub fn new(matter: Matter, rings: Vec<Ring>) -> Self {
        let edge = match matter {
            Matter::Rock | Matter::Chasm => SurfaceEdge::Cliff,
            Matter::Void => SurfaceEdge::Cut,
            matter if matter.is_built() => SurfaceEdge::Cut,
            _ => SurfaceEdge::Blended,
        };
        Self { matter, rings, height: None, edge, ways_up: Vec::new(), tint: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matter {
    Grass,
    Marsh,
    Earth,
    Sand,
    /// Bare rock underfoot, such as a cave's floor.
    Stone,
    Gravel,
    Moss,
    Ash,
    Snow,
    Ice,
    Mud,
    Crops,
    Undergrowth,
    Thicket,
    /// Fallen stone, strewn over what is beneath.
    Rubble,
    /// Broken boards and crockery, strewn likewise.
    Clutter,
    Flags,
    Cobbles,
    Tiles,
    Planks,
    Carpet,
    /// Solid stonework, such as a pier.
    Masonry,
    Roof,
    Shallows,
    Water,
    Sewage,
    Lava,
    Chasm,
    /// A crag, or all that is solid round a cave. Its rings are its own outline: floors are holes in it.
    Rock,
    /// Nothing at all, painted nearly black.
    Void,
}

impl Matter {
    pub fn is_built(self) -> bool {
        matches!(
            self,
            Self::Flags | Self::Cobbles | Self::Tiles | Self::Planks | Self::Carpet | Self::Masonry | Self::Roof
        )
    }

    pub fn is_solid(self) -> bool {
        matches!(self, Self::Rock | Self::Masonry | Self::Roof | Self::Void)
    }

    /// No lower surface shows through it.
    pub fn is_opaque(self) -> bool {
        !matches!(self, Self::Shallows | Self::Rubble | Self::Clutter)
    }

    pub fn is_water(self) -> bool {
        matches!(self, Self::Shallows | Self::Water | Self::Sewage)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurfaceEdge {
    /// It frays into its neighbour, and any change of height is a slope.
    Blended,
    /// Exactly on its outline, and any change of height is a step.
    Cut,
    /// A face of broken rock, but where a wall runs along it.
    Cliff,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StageWall {
    pub build: WallBuild,
    /// Its middle.
    pub line: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WallBuild {
    Masonry,
    Timber,
    Palisade,
    /// Breast high, of dry stone.
    Low,
    /// Breast high, of dressed stone.
    Parapet,
    /// A wooden handrail or fence.
    Rail,
    /// Iron bars, or a portcullis.
    Bars,
    /// A mine cart's rails on their sleepers.
    Track,
}

impl WallBuild {
    /// Dirt and weeds gather at its foot.
    pub fn is_solid(self) -> bool {
        self.stops_light() || matches!(self, Self::Low | Self::Parapet)
    }

    pub fn stops_light(self) -> bool {
        matches!(self, Self::Masonry | Self::Timber | Self::Palisade)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct StageDoor {
    pub leaf: StageLeaf,
    pub ends: [Point; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageLeaf {
    Wood,
    Iron,
    Stone,
    /// An arch: jambs and a threshold alone.
    Open,
    /// It lies on a wall that runs on beneath it.
    Window,
}

/// A straight flight of steps. One that goes far below the floor fades into the dark.
#[derive(Clone, Debug, PartialEq)]
pub struct StageStair {
    /// The middles of its two ends.
    pub ends: [Point; 2],
    pub heights: [f64; 2],
    pub width: f64,
    pub is_wooden: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    pub prop: Prop,
    pub at: Point,
    /// The unit vector that the top of its drawing points along.
    pub top: Vec2,
    /// At 1, a foot of the drawing is a foot of the stage.
    pub scale: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Growth {
    pub kind: ClumpKind,
    pub at: Point,
    pub radius: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClumpKind {
    Broadleaf,
    Conifer,
    Palm,
    Bush,
    Boulder,
}

/// A pool of light that no prop gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Glow {
    pub at: Point,
    pub radius: f64,
    /// As `0xRRGGBB`.
    pub colour: u32,
}
