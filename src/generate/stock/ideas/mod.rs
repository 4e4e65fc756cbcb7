//! Gives each room its idea: the rows of the threads that meet in it or, where none does, something from the general tables.

mod scale;
mod signs;

use std::collections::BTreeSet;

use super::caches::VAULT_SHARE;
use super::cast::{Calling, Occupants};
use super::kinds;
use super::plan::{Draw, RoomCasting, RoomPlan, Voice, What};
use crate::content::{Contents, Prose, Role, SceneRow, Slot, Thing, ThingRow, fact};
use crate::generate::prose::Dealer;
use crate::model::{FULL_LEVEL, Find, Subject, Thread};

/// At most one room in this many is given something that has nothing to do with the rest, unless the odds call for more.
const ROOMS_PER_ODDITY: usize = 8;
/// From this many other things in a room, its role goes without a bullet. A small level has more to fit in.
const BUSY: usize = 2;
const BUSY_ON_A_SMALL_LEVEL: usize = 1;
/// How often strays are shown by what they have made of their room, and not by what they are doing.
const AT_HOME_PERCENT: u32 = 35;

struct Composer<'s, 'a, 'c, 'd> {
    of: RoomCasting<'s, 'a, 'c>,
    dealer: &'s mut Dealer<'d>,
    plans: Vec<RoomPlan<'a, 'c>>,
    /// The cards of the rows that the level has.
    shown: BTreeSet<u32>,
}

/// A kept room's plan is empty.
pub fn compose<'s, 'a, 'c>(of: RoomCasting<'s, 'a, 'c>, dealer: &'s mut Dealer) -> Vec<RoomPlan<'a, 'c>> {
    let survey = of.survey;
    let shown = survey.shown();
    let mut composer = Composer { of, dealer, plans: survey.all().map(|_| RoomPlan::default()).collect(), shown };
    let mut rooms = composer.dealer.rng.shuffled(survey.fresh());
    // The quiet rooms have the first pick of their works' pool.
    rooms.sort_by_key(|&room| !of.lots[room].is_quiet);
    for &room in &rooms {
        composer.add_scheme(room);
        composer.add_contents(room);
        composer.add_what_is_owed(room);
    }
    (0..of.bands.len()).for_each(|band| _ = composer.add_larder(band));
    rooms.iter().for_each(|&room| composer.add_setting(room));
    kinds::give(of, &mut composer.plans, composer.dealer);
    composer.add_signs(&rooms);
    rooms.iter().for_each(|&room| composer.add_notes(room));
    composer.plans
}

impl<'a, 'c> Composer<'_, 'a, 'c, '_> {
    /// The row's name is the room's, unless it has one.
    fn show(&mut self, room: usize, card: u32, name: Option<&'c Prose>, voice: Voice<'c>) {
        let plan = &mut self.plans[room];
        plan.name = plan.name.or(name.map(|name| (name, voice)));
        plan.rows.push(card);
        voice.thread().into_iter().for_each(|thread| plan.join(thread));
        self.shown.insert(card);
    }

    fn add_thing(&mut self, room: usize, thing: Thing<'c>, voice: Voice<'c>, subject: Subject) {
        let is_taken = |host: &&String| {
            self.plans[room]
                .pieces
                .iter()
                .any(|it| matches!(it.what, What::Thing { host: Some(taken), .. } if taken == *host))
        };
        let host = self.of.survey.rooms[room].role.and_then(|role| role.host_for(thing)).filter(|host| !is_taken(host));
        self.show(room, thing.detail.card(), thing.name, voice);
        self.dealer.deck.spend(!thing.detail.card());
        self.plans[room].add(What::Thing { thing, voice, host }, subject);
    }

    fn add_scheme(&mut self, room: usize) {
        let (survey, lot) = (self.of.survey, &self.of.lots[room]);
        if survey.rooms[room].is_lair() {
            self.plans[room].join(Thread::Scheme);
            let lair = survey.scheme.and_then(|scheme| scheme.lair.as_ref());
            lair.into_iter().for_each(|row| self.add_thing(room, row.thing(), Voice::Scheme, Subject::Thing));
        }
        let subject = if lot.contents == Contents::Special { Subject::Special } else { Subject::Thing };
        for station in &lot.stations {
            self.plans[room].join(Thread::Scheme);
            match (survey.station_row(station), survey.frame.brief.mark(station.mark)) {
                (Some(row), _) => self.add_thing(room, row.thing(), Voice::Scheme, subject),
                (None, mark) => mark.into_iter().for_each(|mark| self.plans[room].add(What::Mark(mark), subject)),
            }
        }
    }

    fn add_contents(&mut self, room: usize) {
        let (chamber, lot) = (&self.of.survey.rooms[room], &self.of.lots[room]);
        let odd = match (lot.contents, &self.of.cast[room]) {
            (_, Some(these)) => self.add_creatures(room, these),
            (Contents::Trap, _) => self.add_trap(room).is_none().then_some(Draw::Trap),
            (Contents::Special, _) => (!chamber.is_device && lot.stations.is_empty()).then_some(Draw::Special),
            _ => None,
        };
        if let Some(draw) = odd {
            self.plans[room].draws.push(draw);
            self.plans[room].join(Thread::Oddity);
        }
    }

    /// Returns what is to be drawn for strays.
    fn add_creatures(&mut self, room: usize, these: &Occupants<'c>) -> Option<Draw> {
        let scene = match these.calling {
            Calling::Minion(scene) => Some((scene, Voice::Scheme)),
            Calling::Denizen(scene) => Some((scene, Voice::Works)),
            Calling::Post(band) => self.post_scene(room, band),
            Calling::Villain | Calling::Stray => None,
        };
        let scene = scene.filter(|(scene, _)| scene.needs.hold(self.of.scopes[room].context));
        scene.into_iter().for_each(|(scene, voice)| self.show(room, scene.detail.card(), scene.name.as_ref(), voice));
        let plan = &mut self.plans[room];
        plan.add(What::Creatures(scene), Subject::Creatures);
        match these.calling {
            Calling::Post(_) => plan.join(Thread::Tenants),
            Calling::Stray => plan.join(Thread::Oddity),
            _ => {}
        }
        let is_bare = self.of.survey.rooms[room].role.is_none() && plan.things() == 1;
        let is_at_home = matches!(these.calling, Calling::Stray) && is_bare && self.dealer.rng.percent(AT_HOME_PERCENT);
        is_at_home.then_some(Draw::Feature(Slot::Present))
    }

    /// A lieutenant's people are at their station. The rest of a faction are about its trouble.
    fn post_scene(&self, room: usize, place: usize) -> Option<(&'c SceneRow, Voice<'c>)> {
        let (band, survey) = (&self.of.bands[place], self.of.survey);
        let kept = self.of.lots[room].stations.iter().filter(|station| station.keeper == Some(band.faction.id));
        if let Some(staff) = kept.filter_map(|station| survey.station_row(station)?.staff.as_ref()).next() {
            return Some((staff, Voice::Scheme));
        }
        let (row, post) = (band.situation?, band.posts.iter().position(|&post| post == room)?);
        // Where only the seat is on the border, strangers still meet a sentry.
        let has_sentry = band.holding.posts[1..].iter().any(|post| post.is_guard);
        let is_outermost = !has_sentry && band.posts[1..].iter().min() == Some(&room);
        let own = match () {
            () if post == 0 && band.is_home => Some(&row.chief),
            () if survey.rooms[room].is_dead_end => None,
            () if band.holding.posts[post].is_guard || is_outermost => Some(&row.sentry),
            () => None,
        };
        let is_free = |scene: &&SceneRow| {
            !self.shown.contains(&scene.detail.card()) && scene.needs.hold(self.of.scopes[room].context)
        };
        let scene = own.into_iter().chain(&row.living).chain(&row.work).find(is_free)?;
        Some((scene, Voice::Tenants(place)))
    }

    /// The builders' own, or one of the villain's that the adventure has not had.
    fn add_trap(&mut self, room: usize) -> Option<()> {
        let (chamber, survey) = (&self.of.survey.rooms[room], self.of.survey);
        let (guard, left) = chamber.works.and_then(|works| works.traps.split_first()).unzip();
        let is_near = survey.frame.brief.stations_on(survey.level.number).count() > 1
            || 2 * survey.level.number > survey.frame.settings.levels;
        let laid = survey.scheme.iter().flat_map(|scheme| &scheme.traps).filter(|_| is_near);
        let has_one = laid.clone().any(|row| self.shown.contains(&row.detail.card()));
        let laid = laid.filter(|row| !has_one && self.dealer.deck.uses(!row.detail.card()) == 0);
        let guard = guard.filter(|_| chamber.area.role == Role::Vault);
        let works = |row| (row, Voice::Works);
        let all = guard
            .map(works)
            .into_iter()
            .chain(laid.map(|row| (row, Voice::Scheme)))
            .chain(left.into_iter().flatten().map(works));
        // Few of them are written for a floor that cannot be seen.
        let suits = |row: &ThingRow| {
            row.needs.hold(self.of.scopes[room].context) && (!chamber.area.is_flooded() || survey.theme.water >= 30)
        };
        let (row, voice) = { all }.find(|(row, _)| !self.shown.contains(&row.detail.card()) && suits(row))?;
        self.add_thing(room, row.thing(), voice, Subject::Trap);
        Some(())
    }

    /// What the map and the story need of the room.
    fn add_what_is_owed(&mut self, room: usize) {
        let (survey, plan) = (self.of.survey, &mut self.plans[room]);
        let area = survey.rooms[room].area;
        let is_station = |id| self.of.lots[room].stations.iter().any(|station| station.mark == id);
        for find in &self.of.caches[room].finds {
            match *find {
                Find::Mark(id) if !is_station(id) => {
                    survey.frame.brief.mark(id).into_iter().for_each(|mark| plan.add(What::Mark(mark), Subject::Thing))
                }
                Find::Weakness => plan.draws.push(Draw::Feature(Slot::Resting)),
                Find::Clue => plan.draws.push(Draw::Feature(Slot::Clue)),
                _ => {}
            }
        }
        plan.draws.extend(area.chasm.as_ref().map(|_| Draw::Feature(Slot::Chasm)));
        area.alcove.iter().for_each(|_| plan.add(What::Stair, Subject::Stair));
        let is_kept = |home| survey.room_of(home).is_some_and(|home| survey.rooms[home].kept.is_some());
        let halves = area.room.iter().flat_map(|old| &old.features).filter(|it| it.half_of.is_some_and(is_kept));
        halves.for_each(|half| plan.add(What::Kept(half), Subject::Special));
    }

    fn add_larder(&mut self, place: usize) -> Option<()> {
        let (band, survey) = (&self.of.bands[place], self.of.survey);
        let row = band.situation?.larder.as_ref().filter(|row| !self.shown.contains(&row.detail.card()))?;
        let is_free = |&&room: &&usize| {
            let chamber = &survey.rooms[room];
            let is_clear = self.plans[room].things() == 0 && !self.of.lots[room].is_quiet && !chamber.is_device;
            is_clear && chamber.kept.is_none() && !chamber.area.is_flooded() && row.needs.hold(chamber.context)
        };
        let room = *band.spare.iter().find(is_free)?;
        self.add_thing(room, row.thing(), Voice::Tenants(place), Subject::Thing);
        Some(())
    }

    /// Its role, or else one of its works' lesser rooms, unless its idea is enough.
    fn add_setting(&mut self, room: usize) {
        let (chamber, lot, cache) = (&self.of.survey.rooms[room], &self.of.lots[room], &self.of.caches[room]);
        if chamber.area.is_mere_landing() {
            return;
        }
        let has_stowed = cache.has_stowed(self.of.cast[room].as_ref());
        if let Some(role) = chamber.role {
            let plan = &mut self.plans[room];
            let busy = if self.of.survey.rooms.len() < FULL_LEVEL { BUSY_ON_A_SMALL_LEVEL } else { BUSY };
            let has_bullet = chamber.is_device || plan.things() + usize::from(has_stowed) < busy;
            let detail = role.device.as_ref().filter(|_| chamber.is_device).unwrap_or(&role.detail);
            let is_special = chamber.is_device && lot.contents == Contents::Special;
            let subject = if is_special { Subject::Special } else { Subject::Thing };
            plan.add(What::Role { thing: Thing { detail, ..role.thing() }, has_bullet }, subject);
            plan.name = plan.name.filter(|_| chamber.is_lair());
            return self.show(room, role.detail.card(), Some(&role.name), Voice::Works);
        }
        let oddities = self.plans.iter().filter(|plan| plan.threads.contains(&Thread::Oddity)).count();
        let plan = &mut self.plans[room];
        let is_bare = plan.things() == 0 && !lot.is_quiet && !chamber.area.is_closet();
        if is_bare
            && self.of.survey.rooms.len() >= FULL_LEVEL
            && oddities < self.of.survey.rooms.len() / ROOMS_PER_ODDITY
        {
            plan.join(Thread::Oddity);
            return;
        }
        let is_poor = plan.pieces.iter().any(|it| matches!(it.what, What::Creatures(Some((scene, _))) if scene.poor));
        if has_stowed
            && !is_poor
            && plan.things() <= 1
            && (cache.hoard_share >= VAULT_SHARE / 2 || self.dealer.rng.percent(50))
        {
            plan.draws.push(Draw::Feature(Slot::Container));
        }
        if plan.name.is_none() && !plan.draws.contains(&Draw::Feature(Slot::Present)) {
            self.add_backdrop(room);
        }
    }

    fn add_backdrop(&mut self, room: usize) -> Option<()> {
        let (chamber, context) = (&self.of.survey.rooms[room], self.of.scopes[room].context);
        let is_wet = context.facts.any(fact!("wet"));
        let rows = chamber.works?.quiet.iter().filter(|row| {
            let suits_water = if row.needs.asks_for_water() { is_wet } else { !chamber.area.is_flooded() };
            suits_water && row.needs.hold(context) && !self.shown.contains(&row.look.card())
        });
        let rows = scale::suited(rows.collect(), chamber.area).into_iter();
        let row = self.dealer.draw(rows.map(|row| (row, !row.look.card(), row.needs.weight().pow(4))))?;
        self.show(room, row.look.card(), Some(&row.name), Voice::Works);
        self.plans[room].add(What::Backdrop(&row.look), Subject::Setting);
        Some(())
    }

    fn add_notes(&mut self, room: usize) {
        let (area, plan) = (self.of.survey.rooms[room].area, &mut self.plans[room]);
        let is_own_water = plan.draws.contains(&Draw::Feature(Slot::Water));
        if !area.water.is_empty() && !is_own_water {
            plan.add(What::Note(water_note(area)), Subject::Water);
        }
    }
}

pub fn water_note(area: &crate::model::Area) -> &'static str {
    if area.is_flooded() { "knee-deep in water" } else { "partly under water" }
}
