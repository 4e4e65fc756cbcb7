//! Furnishes each room round the things of its entry, and raises or sinks parts of its floor. It comes after the words,
//! so that it shows what they name and nothing that they deny.

mod arrange;
mod reading;
mod space;
mod tiers;

use arrange::Arranger;
use rayon::prelude::*;
use reading::{NamedFurnishing, Reading};
use space::FreeFloor;
use tiers::Builder;

use super::cast::Calling;
use super::plan::{RoomCasting, RoomPlan};
use crate::content::{Arrangement, Content, Context, FurnishingRow, FurnishingSet, FurnishingSlot, Plan, Prop, fact};
use crate::geometry::{Cell, Dir, Shape};
use crate::model::{
    Area, CourseKind, Dressing, Feature, FloorPatch, Level, Room, Spot, Subject, Tier, TierKind, WallKind,
};
use crate::seed::Stream;

/// In cells, the floor for which a set's `count` is written.
const USUAL_FLOOR: f64 = 9.0;
/// In feet, the ceiling of a level that has no works to give it one.
const USUAL_CEILING: u32 = 12;
/// A room has a second tier only from this many cells.
const VAST: usize = 34;
/// How often a cave whose title gives it no use is left as nature made it.
const WILD_PERCENT: u32 = 65;
const ROOMS_TO_A_TASK: usize = 2;

/// A set to put down, and how many of it.
struct Order<'c> {
    set: &'c FurnishingSet,
    count: usize,
    side: Option<Dir>,
}

pub fn dress(of: RoomCasting, plans: &[RoomPlan], rooms: &mut [(usize, Room)], rng: &mut Stream) {
    // An older level's props are enlarged, and true ones would be lost among them.
    if !of.survey.level.is_to_scale {
        return;
    }
    let rooms = Vec::from_iter(of.survey.fresh().zip(rooms).map(|(number, (_, room))| (number, room, rng.number())));
    rooms.into_par_iter().with_max_len(ROOMS_TO_A_TASK).for_each(|(number, room, luck)| {
        let rng = &mut Stream::from_number(luck);
        let (survey, chamber) = (of.survey, &of.survey.rooms[number]);
        let mut context = of.scopes[number].context;
        // A room of a general kind was not made for its works.
        if let Some(kind) = plans[number].kind {
            context.facts |= kind.room_type.0;
            context.tags[0] = &[];
        }
        let doorways = || survey.graph.doorways(chamber.area.id).map(|door| &survey.level.doorways[door]);
        let mut space =
            FreeFloor::new(survey.level, chamber.area, room, doorways().map(|way| way.side(chamber.area.id)));
        // Every room has a stretch of blank wall kept clear, so that the one before a secret door tells nothing.
        if !doorways().any(|way| way.is_secret()) && chamber.area.floor_cells() > 4 {
            let side = *rng.pick(&Dir::ALL);
            let cell = Cell::containing(space.middle_of(side) - side.vector() * 0.5);
            space.kept_clear.push(space::threshold((cell, side)));
        }
        let mouths = doorways().filter(|way| chamber.area.shape == Shape::Cavern && !way.is_secret());
        space.kept_clear.extend(mouths.map(|way| space::mouth(way.side(chamber.area.id))));
        let at_home = of.cast[number]
            .as_ref()
            .filter(|it| matches!(it.calling, Calling::Post(_)) || !it.species.facts().any(fact!("talks")));
        let dresser = Dresser {
            content: survey.content,
            context,
            ceiling: chamber.height.or(chamber.works.map(|works| works.height)).unwrap_or(USUAL_CEILING),
            tenants: at_home.map_or(0, |these| these.count()),
            reading: reading::read(room, survey.content, context),
            room,
            space,
        };
        let (dressing, number_at, mut notes) = dresser.dress(rng);
        notes.extend(ground_notes(survey.level, chamber.area).map(str::to_owned));
        (room.dressing, room.number_at) = (dressing, number_at);
        let place = room
            .features
            .iter()
            .rposition(|it| !it.note.is_empty() && it.subject == Subject::Setting)
            .map_or(0, |last| last + 1);
        let noted = notes.into_iter().map(|note| Feature { subject: Subject::Setting, note, ..Feature::default() });
        room.features.splice(place..place, noted);
    });
}

/// The words beside its size for what runs through a room or has fallen into it.
fn ground_notes(level: &Level, area: &Area) -> impl Iterator<Item = &'static str> {
    let course = level.courses_in(area).next().and_then(|(kind, _)| match kind {
        CourseKind::Rails => Some("rails"),
        _ if area.is_flooded() => None,
        CourseKind::Channel => Some("channel"),
        CourseKind::Stream => Some("stream"),
    });
    let has = |kind| area.walls.iter().any(|part| part.kind == kind);
    let columns = (area.plan.is_built() && has(WallKind::Stack)).then_some("columns");
    course.into_iter().chain(has(WallKind::Fall).then_some(WallKind::FALL_NOTE)).chain(columns)
}

/// A shelf is too slight to need words.
fn tier_name(tier: &Tier) -> Option<&'static str> {
    match (tier.kind, &tier.extent) {
        (TierKind::Shelf, _) => None,
        (TierKind::Dais, _) => Some("dais"),
        (TierKind::Ledge, _) => Some("ledge"),
        (TierKind::Balcony, _) => Some("balcony"),
        (TierKind::Sunken, FloorPatch::Rock(_)) => Some("hollow"),
        (TierKind::Sunken, _) => Some("middle"),
    }
}

fn tier_note(name: &str, tier: &Tier) -> String {
    format!("{} {} ft {}", name.to_lowercase(), tier.feet.abs(), if tier.feet < 0 { "down" } else { "up" })
}

struct Dresser<'c, 'r, 'a> {
    content: &'c Content,
    context: Context<'c>,
    ceiling: u32,
    /// How many live here.
    tenants: usize,
    reading: Reading<'c, 'r>,
    room: &'r Room,
    space: FreeFloor<'a>,
}

impl<'c> Dresser<'c, '_, '_> {
    /// Also returns the place for the room's number, and the notes of its heights.
    fn dress(mut self, rng: &mut Stream) -> (Dressing, Spot, Vec<String>) {
        let rows = self.rows(rng);
        let orders = self.orders(&rows, rng);
        let (mut dressing, bare) = (Dressing::default(), self.space.taken.len());
        let mut notes = self.add_tiers(&rows, &mut dressing.tiers, rng);
        let raised = self.space.taken.len();
        let (middle, walls): (Vec<_>, Vec<_>) = orders.into_iter().partition(|it| it.set.place.is_in_the_open());
        middle.iter().for_each(|order| self.put_down(order, &mut dressing, rng));
        // The number comes before what stands in the open, and failing that before the tiers.
        let number = self.space.number_place().or_else(|| {
            dressing.props.clear();
            self.space.taken.truncate(raised);
            self.space.number_place()
        });
        let number = number.map(Spot::new).unwrap_or_else(|| {
            if dressing.tiers.iter().any(|tier| tier.kind != TierKind::Shelf) {
                (dressing, notes) = Default::default();
                self.space.taken.truncate(bare);
            }
            self.space.number_place().map_or(self.room.number_at, Spot::new)
        });
        self.space.taken.push(number.rect().inflate(0.04, 0.04));
        walls.iter().for_each(|order| self.put_down(order, &mut dressing, rng));
        (dressing, number, notes)
    }

    /// The rows that suit the room, other than those that its opening names.
    fn rows(&self, rng: &mut Stream) -> Vec<&'c FurnishingRow> {
        let general = Vec::from_iter(self.content.furnishings_for("").filter(|row| row.needs.hold(self.context)));
        let general = || general.iter().copied();
        let mut one_of = |slot: FurnishingSlot| {
            rng.weighted(general().filter(|row| row.slot == slot).map(|row| (row, row.needs.weight().pow(2))))
        };
        let used_for = one_of(FurnishingSlot::Only).or(self.reading.used_for).or_else(|| one_of(FurnishingSlot::Use));
        let tenants = (self.tenants > 0).then(|| one_of(FurnishingSlot::Tenants)).flatten();
        let is_wild = self.space.area.plan == Plan::Caves && rng.percent(WILD_PERCENT);
        let used_for = used_for.filter(|row| !is_wild || !row.words.is_empty());
        let is_furnished = !self.reading.is_bare && !self.space.area.is_flooded();
        let furniture = tenants.into_iter().chain(used_for).filter(|_| is_furnished);
        let fabric = general().filter(|row| row.slot == FurnishingSlot::Fabric && rng.percent(row.percent));
        furniture.chain(fabric).collect()
    }

    fn orders(&self, rows: &[&'c FurnishingRow], rng: &mut Stream) -> Vec<Order<'c>> {
        let plenty = (0.4 + 0.6 * self.space.area.floor_cells() as f64 / USUAL_FLOOR).min(4.0);
        let named = self.reading.named.iter().map(|it| (it.row, it.side));
        let mut orders: Vec<Order> = Vec::with_capacity(12);
        for (row, side) in named.chain(rows.iter().map(|&row| (row, None))) {
            for set in &row.sets {
                let is_shown = |id: &String| id == &set.props[0];
                // More of what the entry speaks of would leave the DM to guess which it means.
                let kind = set.props[0].trim_end_matches("-unlit");
                let is_keyed = self.room.keyed_props().any(|it| !it.hidden && it.prop.starts_with(kind));
                let area = self.space.area;
                let has_columns = area.plan.is_built() && area.walls.iter().any(|part| part.kind == WallKind::Stack);
                let is_needless = has_columns && set.place == Arrangement::Colonnade;
                if is_keyed || is_needless || orders.iter().any(|order| order.set.props.iter().any(is_shown)) {
                    continue;
                }
                let count = rng.range(set.count[0].into(), set.count[1].into()) as usize;
                let count = match row.slot {
                    FurnishingSlot::Named => count,
                    FurnishingSlot::Tenants => count.min(self.tenants),
                    _ if set.count == [1, 1] => count,
                    _ => (count as f64 * plenty).round() as usize,
                };
                orders.extend((count > 0).then_some(Order { set, count, side }));
            }
        }
        // Pillars hold up the roof, so the furniture makes way for them.
        orders.sort_by_key(|order| order.set.place != Arrangement::Colonnade);
        orders
    }

    fn put_down(&mut self, order: &Order, dressing: &mut Dressing, rng: &mut Stream) {
        const MIXED: usize = 3;
        let is_mixed = matches!(order.set.place, Arrangement::Heap | Arrangement::Scatter | Arrangement::Wall);
        let one: &String = rng.pick(&order.set.props);
        let pick = |_| {
            let id: &String = if is_mixed { rng.pick(&order.set.props) } else { one };
            self.content.prop_like(id, rng)
        };
        let is_low_enough = |prop: &&Prop| {
            order.set.place == Arrangement::Colonnade || prop.height.is_none_or(|feet| feet <= f64::from(self.ceiling))
        };
        let props = Vec::from_iter((0..order.count.min(MIXED)).filter_map(pick).filter(is_low_enough));
        if !props.is_empty() {
            let mut arranger = Arranger { space: &mut self.space, placed: &mut dressing.props, rng };
            arranger.arrange(&props, order.set.place, order.count, order.side);
        }
    }

    /// Those that the opening names, or else one that suits the room. Returns the notes of their heights.
    fn add_tiers(&mut self, rows: &[&FurnishingRow], tiers: &mut Vec<Tier>, rng: &mut Stream) -> Vec<String> {
        let (area, mut notes) = (self.space.area, Vec::new());
        let mut builder = Builder { space: &mut self.space, ceiling: self.ceiling, rng };
        for NamedFurnishing { row, word, feature, side, is_under, has_height } in &self.reading.named {
            let Some(kind) = row.tier.filter(|&kind| tiers.iter().all(|it| it.kind != kind)) else { continue };
            let thing = feature.props.first().filter(|placed| *is_under && !placed.hidden && kind != TierKind::Balcony);
            let tier = thing.and_then(|it| builder.under(kind, it.at.rect(), it.back));
            let tier = tier.or_else(|| builder.build(kind, *side)).or_else(|| builder.build(TierKind::Shelf, *side));
            let noted = tier.iter().filter(|tier| !has_height && tier.kind != TierKind::Shelf);
            notes.extend(noted.map(|tier| tier_note(word, tier)));
            tiers.extend(tier);
        }
        let most = 1 + usize::from(area.floor_cells() >= VAST);
        for (row, kind) in rows.iter().filter_map(|row| Some((row, row.tier?))) {
            let raised = tiers.iter().filter(|tier| tier.kind != TierKind::Shelf).count();
            let is_repeat = tiers.iter().any(|tier| tier.kind == kind);
            if raised >= most || is_repeat || area.is_flooded() || area.floor_cells() < 6 {
                continue;
            }
            let is_hosted =
                |it: &&crate::model::PlacedProp| !it.hidden && row.under.iter().any(|id| it.prop.starts_with(id));
            let tier = match self.room.keyed_props().find(is_hosted) {
                Some(thing) => builder.under(kind, thing.at.rect(), thing.back),
                None if row.under.is_empty() => builder.build(kind, None),
                None => None,
            };
            notes.extend(tier.iter().filter_map(|tier| Some(tier_note(tier_name(tier)?, tier))));
            tiers.extend(tier);
        }
        notes
    }
}
