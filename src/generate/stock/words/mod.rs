//! Puts a level's plans into words. It chooses among a row's wordings, and never among rows for a room.

mod creatures;
mod passages;
mod things;
mod treasure;

pub use creatures::{ALLIES, AS_IN, HELP, afoot, help, look_of, membership};
pub use passages::{FROM, restocking, secret, wanderers as errands};
pub use things::the_weakness;

use std::collections::BTreeSet;

use super::lore;
use super::plan::{RoomCasting, RoomPlan, Trace, Voice};
use super::wanderers::Abroad;
use crate::content::NO_VARS;
use crate::content::english::capitalised;
use crate::generate::prose::{Writer, WritingScope};
use crate::model::{Cite, Feature, Find, Holding, Level, Restock, Room, Subject, Text, Treasure, Wanderer, text};

/// Where a thing comes in its entry. A trap is before whatever could hold treasure, and a host before what it holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Order {
    Setting,
    Trap,
    Role,
    Ground,
    Thread,
    Creatures,
    Other,
    Stair,
    Unseen,
}

/// A room's entry while it is being written.
#[derive(Default)]
struct Draft {
    features: Vec<(Order, Feature)>,
    /// Where something could be hidden: in which feature's bullet that would be told, if it has one, and the place.
    nooks: Vec<(Option<usize>, Text)>,
    container: Option<usize>,
    treasure: Treasure,
    noise: Option<String>,
    /// What its one thing calls it, and what would tell it from another room of its name.
    title: Option<String>,
    epithet: Option<String>,
    is_poor: bool,
    has_clue: bool,
    has_weakness: bool,
}

impl Draft {
    fn add(&mut self, order: Order, feature: Feature) -> usize {
        self.features.push((order, feature));
        self.features.len() - 1
    }

    /// Counts the small finds just written as this room's.
    fn credit_finds(&mut self, writer: &mut Writer) {
        self.treasure.loose_gp += std::mem::take(&mut writer.loose_gp);
    }
}

/// The new rooms of a level.
pub struct Written {
    /// Each with its place among the level's areas.
    pub rooms: Vec<(usize, Room)>,
    holdings: Vec<Holding>,
    /// Each doorway's place in the level's list, with the words for its secret and its trap.
    doorways: Vec<(usize, Option<Text>, Option<Text>)>,
}

/// What is said of the level as a whole. What is `None` stays as it was.
pub struct BetweenRooms {
    /// The wanderers, and the patrols.
    tables: Option<[Vec<Wanderer>; 2]>,
    restock: Option<Vec<Restock>>,
    situation: Option<Text>,
}

impl Written {
    pub fn put_into(self, level: &mut Level) {
        self.rooms.into_iter().for_each(|(place, room)| level.areas[place].room = Some(room));
        for (door, secret, trap) in self.doorways {
            (level.doorways[door].secret, level.doorways[door].trap) = (secret, trap);
        }
        level.holdings = self.holdings;
    }
}

impl BetweenRooms {
    pub fn put_into(self, level: &mut Level) {
        self.tables.into_iter().for_each(|tables| [level.wanderers, level.patrols] = tables);
        self.restock.into_iter().for_each(|restock| level.restock = restock);
        self.situation.into_iter().for_each(|situation| level.situation = situation);
    }
}

pub fn write<'c>(of: RoomCasting<'_, '_, 'c>, plans: &[RoomPlan<'_, 'c>], writer: &mut Writer<'c>) -> Written {
    let (survey, level) = (of.survey, of.survey.level);
    let mut drafts = Vec::from_iter(survey.all().map(|_| Draft::default()));
    let jokes_anywhere = writer.may_joke;
    // A price in the level's lore is no treasure.
    writer.loose_gp = 0;
    for room in survey.fresh() {
        writer.may_joke = survey.frame.settings.wishes.tone.jokes_in(room);
        things::write(of, plans, room, &mut drafts, writer);
    }
    writer.may_joke = jokes_anywhere;
    let doorways = passages::doorways(of, &mut drafts, writer);
    treasure::stow(of, &mut drafts, writer);
    let mut titles = BTreeSet::from_iter(survey.rooms.iter().filter_map(|it| Some(it.kept?.title.clone())));
    let mut rooms = Vec::new();
    for room in survey.fresh() {
        let entry = close(of, room, &plans[room], std::mem::take(&mut drafts[room]), &mut titles, writer);
        rooms.extend(level.position(survey.rooms[room].area.id).map(|place| (place, entry)));
    }
    Written { rooms, holdings: of.bands.iter().map(|band| band.holding.clone()).collect(), doorways }
}

pub fn between_rooms<'c>(
    of: RoomCasting<'_, '_, 'c>,
    abroad: Option<Abroad<'c>>,
    writer: &mut Writer<'c>,
) -> BetweenRooms {
    let (survey, level) = (of.survey, of.survey.level);
    let is_stale =
        |text: &Text| abroad.is_some() || text.refs().any(|to| survey.fresh().any(|it| survey.link(it) == to));
    let restock = level.restock.iter().map(|row| &row.then).chain([&Text::default()]).any(is_stale);
    BetweenRooms {
        restock: restock.then(|| passages::restocking(of, writer)),
        situation: is_stale(&level.situation).then(|| creatures::afoot(of, writer).unwrap_or_default()),
        tables: abroad.map(|it| [it.wanderers, it.patrols].map(|rows| passages::wanderers(of, rows, writer))),
    }
}

/// The words for some more pieces of a room that has its entry, and what is heard of them.
pub fn pieces<'c>(
    of: RoomCasting<'_, '_, 'c>,
    room: usize,
    plan: RoomPlan<'_, 'c>,
    writer: &mut Writer<'c>,
) -> (Vec<Feature>, Option<String>) {
    let mut plans = Vec::from_iter(of.survey.all().map(|_| RoomPlan::default()));
    let mut drafts = Vec::from_iter(of.survey.all().map(|_| Draft::default()));
    plans[room] = plan;
    things::write(of, &plans, room, &mut drafts, writer);
    let draft = drafts.swap_remove(room);
    (draft.features.into_iter().map(|(_, feature)| feature).collect(), draft.noise)
}

/// `base` with the vars that a thread shares, as they were chosen for it.
fn scope_in<'c>(
    of: RoomCasting<'_, '_, 'c>,
    room: usize,
    base: &WritingScope<'c>,
    voice: Voice<'c>,
) -> WritingScope<'c> {
    let (survey, story) = (of.survey, of.survey.frame.story);
    match voice {
        Voice::Own(vars) => base.for_row(vars),
        Voice::Works => survey.rooms[room].works.map_or(base.clone(), |works| {
            base.recalling(&works.vars, |name| survey.level.lore.get(&lore::var_of(works, name)))
        }),
        Voice::Scheme => base
            .recalling(survey.content.plot(&story.plot).map_or(&NO_VARS, |it| &it.vars), |name| story.words.get(name)),
        Voice::Tenants(band) => {
            let (band, number) = (&of.bands[band], survey.level.number);
            let stored = |name: &str| band.faction.situation_on(number)?.words.get(name);
            let mut scope = base.recalling(band.situation.map_or(&NO_VARS, |row| &row.vars), stored);
            scope.speak_of_faction(band.faction);
            scope
        }
    }
}

fn close<'c>(
    of: RoomCasting<'_, '_, 'c>,
    room: usize,
    plan: &RoomPlan<'_, 'c>,
    mut draft: Draft,
    titles: &mut BTreeSet<String>,
    writer: &mut Writer<'c>,
) -> Room {
    let (chamber, base) = (&of.survey.rooms[room], &of.scopes[room]);
    let sign = match plan.sign {
        Some(Trace::Thread(text, voice)) => writer.expand(text, &mut scope_in(of, room, base, voice)),
        Some(Trace::Sense) => writer.line("sense", &mut base.clone()),
        Some(Trace::Neighbours(other)) => trace_of(of, room, other, &mut draft, writer).unwrap_or_default(),
        None => Text::default(),
    };
    if let Some(feet) = chamber.height {
        let height = Feature { subject: Subject::Setting, note: format!("{feet} ft high"), ..Feature::default() };
        draft.features.insert(0, (Order::Setting, height));
    }
    let name = plan.name.map(|(name, voice)| writer.say(name, &mut scope_in(of, room, base, voice)).words());
    let plain = if chamber.area.is_mere_landing() { "Landing" } else { "Chamber" };
    let name = draft.title.filter(|_| plan.kind.is_some()).or(name).unwrap_or_else(|| plain.to_owned());
    let mut finds = of.caches[room].finds.clone();
    finds.retain(|find| *find != Find::Clue || draft.has_clue);
    draft.features.sort_by_key(|(order, _)| *order);
    Room {
        kind: plan.kind.map_or_else(String::new, |kind| kind.id.clone()),
        title: unlike_the_rest(name, draft.epithet, titles),
        contents: of.lots[room].contents,
        height: chamber.height.or(chamber.works.map(|works| works.height)).unwrap_or(0),
        threads: plan.threads.clone(),
        rows: plan.rows.clone(),
        now: Text::default(),
        sense: Text::default(),
        features: draft.features.into_iter().map(|(_, feature)| feature).collect(),
        sign: sign.capitalised(),
        noise: draft.noise,
        treasure: draft.treasure,
        finds,
        number_at: plan.number_at,
        trap_at: plan.trap_at,
        dressing: Default::default(),
    }
}

/// The trace is read aloud, and a bullet says whose it is.
fn trace_of<'c>(
    of: RoomCasting<'_, '_, 'c>,
    room: usize,
    other: usize,
    draft: &mut Draft,
    writer: &mut Writer<'c>,
) -> Option<Text> {
    let sign = writer.say_fresh(&of.cast[other].as_ref()?.species.creature.row.signs, &mut of.scopes[room].clone())?;
    let detail = text!["left by ", of.survey.cite(other, Cite::Name), " in ", of.survey.cite(other, Cite::Trace), "."];
    draft
        .add(Order::Unseen, Feature { subject: Subject::Hidden, label: "Traces".into(), detail, ..Feature::default() });
    Some(sign)
}

/// Only a name that another room of the level has already takes an epithet or a number.
fn unlike_the_rest(name: String, epithet: Option<String>, taken: &mut BTreeSet<String>) -> String {
    let described =
        epithet.filter(|it| !name.contains(it) && !name.starts_with("The ")).map(|it| format!("{it} {name}"));
    let numbered = (2..).map(|count| format!("{name} ({count})"));
    let title =
        [name.clone()].into_iter().chain(described).chain(numbered).find(|it| !taken.contains(it)).unwrap_or_default();
    taken.insert(title.clone());
    title
}

pub fn label_of(look: &Text) -> String {
    capitalised(look.bold_phrases().next().unwrap_or_default())
}
