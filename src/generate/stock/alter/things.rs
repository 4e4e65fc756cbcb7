//! Adds, removes and rerolls one feature, trap or treasure of a room, with its props.

use super::super::folk::{Fauna, fits, number_met, roll_on_matrix};
use super::super::furnish::Floors;
use super::super::plan::{Draw, RoomCasting, RoomPlan};
use super::super::{oddities, words};
use super::{area_of, goods, name_of, props, room_mut, set_creatures, settle, with_casting};
use crate::content::english::listed;
use crate::content::{Content, Habit, Placement, Prop, Slot};
use crate::error::Error;
use crate::generate::bestiary::Species;
use crate::generate::edit::ties;
use crate::generate::loot;
use crate::generate::prose::Writer;
use crate::model::{
    Adventure, AreaId, Feature, Find, Handle, MagicItem, Ref, Room, Spot, Subject, Text, ThingSort, text,
};
use crate::seed::Seed;

/// Draws for a thing that can be told from the room's others.
const TRIES: u32 = 12;

/// A new thing, before it is put in.
#[derive(Default)]
struct Made {
    feature: Feature,
    trap_at: Option<Spot>,
    items: Vec<MagicItem>,
}

/// Before the stairs and what is hidden, which close an entry.
fn put_in(room: &mut Room, feature: Feature, place: Option<usize>) {
    let is_late = |it: &Feature| {
        it.subject == Subject::Hidden || (it.subject == Subject::Stair && feature.subject != Subject::Hidden)
    };
    let end = if feature.subject == Subject::Hidden { None } else { room.features.iter().position(is_late) };
    room.features.insert(place.or(end).unwrap_or(usize::MAX).min(room.features.len()), feature);
}

/// The prop that the DM names, or else the one that a thing in sight is called after.
pub fn drawing_for<'c>(feature: &Feature, prop: Option<&str>, content: &'c Content) -> Option<&'c Prop> {
    let name = prop.unwrap_or(&feature.label).trim().to_lowercase().replace(' ', "-");
    let last_word = name.rsplit('-').next().unwrap_or_default();
    content.prop(&name).or_else(|| content.prop(last_word)).filter(|_| prop.is_some() || !feature.look.is_empty())
}

pub fn cannot_draw(prop: &str, is_known: bool) -> Error {
    let why = if is_known { "there is no floor left for the prop" } else { "there is no prop" };
    Error::usage(format!("{why} {prop:?}"), "leave it out, or name another, such as chest, table or statue")
}

/// A thing in the DM's words. It is drawn if she names a prop, or if its label does and there is floor for it.
pub fn add(
    adventure: &mut Adventure,
    id: AreaId,
    mut feature: Feature,
    prop: Option<&str>,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Vec<String>, Error> {
    let ((number, was), content) = (area_of(adventure, id)?, writer.content);
    let drawing = drawing_for(&feature, prop, content);
    let taken = was.room.iter().flat_map(props::spots);
    let (mut floor, rng) =
        (props::floor_of(&adventure.levels[number as usize - 1], &was, taken), &mut seed.stream("prop"));
    let stood = drawing
        .and_then(|it| [it.place, Placement::Scatter].into_iter().find_map(|how| floor.place(it, how, [1, 1], rng)));
    if let Some(prop) = prop.filter(|_| stood.is_none()) {
        return Err(cannot_draw(prop, drawing.is_some()));
    }
    feature.props = stood.unwrap_or_default();
    feature.props.iter_mut().for_each(|placed| placed.hidden = feature.look.is_empty());
    let drawn = feature.props.first().map(|placed| format!("It is drawn as the prop \"{}\".", placed.prop));
    put_in(room_mut(adventure, id)?, feature, None);
    Ok(drawn.into_iter().chain(settle(adventure, &was, writer)).collect())
}

pub fn roll(
    adventure: &mut Adventure,
    id: AreaId,
    sort: ThingSort,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Vec<String>, Error> {
    let draw = match sort {
        ThingSort::Feature => Draw::Feature(Slot::Dressing),
        ThingSort::Trap => Draw::Trap,
        ThingSort::Special => Draw::Special,
        ThingSort::Treasure => Draw::Feature(Slot::Container),
        ThingSort::Creatures => return roll_creatures(adventure, id, seed, writer),
    };
    let was = area_of(adventure, id)?.1;
    let name = draw_into(adventure, id, draw, None, seed, writer)?;
    Ok([format!("Added {name}.")].into_iter().chain(settle(adventure, &was, writer)).collect())
}

fn roll_creatures(
    adventure: &mut Adventure,
    id: AreaId,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Vec<String>, Error> {
    let group = with_casting(adventure, id, &seed.child("choice"), writer, |of, room, writer| {
        let (survey, dealer) = (of.survey, &mut writer.dealer(seed.stream("kind")));
        let is_new = |it: Species| of.cast[room].as_ref().is_none_or(|old| old.group.creature != it.id());
        let level = roll_on_matrix(survey.rules, survey.danger, &mut dealer.rng);
        let species =
            Fauna::of(survey, Some(room)).near(level, |it| is_new(it) && fits(survey, it.creature, room), dealer)?;
        let count = number_met(survey, species, Some(room), &mut dealer.rng);
        Some(species.roll(count, survey.content, survey.rules, &mut dealer.rng))
    })?;
    let group = group
        .ok_or_else(|| Error::usage("no creature of the tables would live in that room", "choose some by name"))?;
    set_creatures(adventure, id, vec![group], seed, writer)
}

/// Returns its name. It takes the place of a thing that is `gone`, and is unlike it.
fn draw_into(
    adventure: &mut Adventure,
    id: AreaId,
    draw: Draw,
    gone: Option<(usize, &Feature)>,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<String, Error> {
    let gp = gone.map(|(_, it)| goods::worth_of([it], writer.rules)).filter(|gp| *gp > 0);
    let made = with_casting(adventure, id, seed, writer, |of, room, writer| {
        let old = of.survey.rooms[room].kept?;
        let is_new = |made: &Made| {
            let mut others = old.features.iter().chain(gone.map(|it| it.1));
            others.all(|it| it.label != made.feature.label)
        };
        let is_treasure = draw == Draw::Feature(Slot::Container);
        let found = (0..TRIES).filter_map(|turn| drawn(of, room, draw, &seed.child(turn), writer)).find(is_new);
        if is_treasure { Some(filled(of, room, found, gp, writer)) } else { found }
    })?;
    let made = made.ok_or_else(|| {
        Error::usage("the tables have nothing more of that sort for this room", "add one in your own words")
    })?;
    let (room, name) = (room_mut(adventure, id)?, name_of(&made.feature));
    room.trap_at = room.trap_at.or(made.trap_at);
    room.treasure.items.extend(made.items);
    put_in(room, made.feature, gone.map(|it| it.0));
    Ok(name)
}

fn drawn<'c>(
    of: RoomCasting<'_, '_, 'c>,
    room: usize,
    draw: Draw,
    seed: &Seed,
    writer: &mut Writer<'c>,
) -> Option<Made> {
    let (chamber, level) = (&of.survey.rooms[room], of.survey.level);
    let (old, taken) = (chamber.kept?, props::spots(chamber.kept?));
    let floors =
        of.survey.all().map(|other| (other == room).then(|| props::floor_of(level, chamber.area, taken.clone())));
    let mut rooms =
        Floors { of, plans: of.survey.all().map(|_| RoomPlan::default()).collect(), floors: floors.collect() };
    oddities::draw(&mut rooms, room, draw, &mut writer.dealer(seed.stream("thing")))?;
    let feature = words::pieces(of, room, std::mem::take(&mut rooms.plans[room]), writer).0.into_iter().next()?;
    let spots = Vec::from_iter(feature.props.iter().map(|placed| placed.at).chain(taken));
    let needs_a_mark = draw == Draw::Trap && old.trap_at.is_none();
    let trap_at = if needs_a_mark { Some(rooms.floors[room].as_mut()?.mark_trap(&spots)?) } else { None };
    Some(Made { feature, trap_at, items: Vec::new() })
}

/// Treasure, of about `gp` if that is given, in a container or else hidden.
fn filled<'c>(
    of: RoomCasting<'_, '_, 'c>,
    room: usize,
    container: Option<Made>,
    gp: Option<u32>,
    writer: &mut Writer<'c>,
) -> Made {
    let scope = &mut of.scopes[room].clone();
    let loot = match gp {
        Some(gp) => loot::hoard(writer, scope, Habit::Hoard, gp.min(1_000_000)),
        None => {
            Some(loot::unguarded(writer, scope)).filter(|it| it.gp > 0).unwrap_or_else(|| loot::trinket(writer, scope))
        }
    };
    let (items, what) = (loot.items().collect(), loot.into_brief_text());
    let feature = match container {
        Some(Made { mut feature, .. }) => {
            feature.detail.push_sentence(text!["Treasure: ", what]);
            feature
        }
        None => {
            let detail = text![writer.line("hide.heap", scope), ": ", what];
            Feature { subject: Subject::Hidden, label: "Cache".into(), detail, ..Feature::default() }
        }
    };
    Made { feature, trap_at: None, items }
}

pub fn remove(
    adventure: &mut Adventure,
    id: AreaId,
    place: usize,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Vec<String>, Error> {
    let was = area_of(adventure, id)?.1;
    let feature = room_mut(adventure, id)?.features[place].clone();
    if !feature.groups.is_empty() {
        return set_creatures(adventure, id, Vec::new(), seed, writer);
    }
    let mut said = vec![format!("Removed {}.", name_of(&feature))];
    said.extend(take_out(adventure, id, place, feature.subject == Subject::Hidden, seed, writer)?);
    if matches!(feature.subject, Subject::Water | Subject::Chasm) {
        room_mut(adventure, id)?.features.insert(place, Feature { subject: feature.subject, ..Feature::default() });
    }
    said.extend(settle(adventure, &was, writer));
    Ok(said)
}

pub fn reroll(
    adventure: &mut Adventure,
    id: AreaId,
    place: usize,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Vec<String>, Error> {
    let was = area_of(adventure, id)?.1;
    let feature = room_mut(adventure, id)?.features[place].clone();
    let draw = match feature.subject {
        _ if !feature.groups.is_empty() => return roll_creatures(adventure, id, seed, writer),
        Subject::Trap => Draw::Trap,
        Subject::Special => Draw::Special,
        Subject::Water => Draw::Feature(Slot::Water),
        Subject::Chasm => Draw::Feature(Slot::Chasm),
        _ if goods::is_treasure(&feature) => Draw::Feature(Slot::Container),
        _ => Draw::Feature(Slot::Dressing),
    };
    let rest = take_out(adventure, id, place, false, seed, writer)?;
    let room = room_mut(adventure, id)?;
    room.trap_at = room.trap_at.filter(|_| room.features.iter().any(|it| it.subject == Subject::Trap));
    let name = draw_into(adventure, id, draw, Some((place, &feature)), seed, writer)?;
    let first = format!("{} is now {name}.", name_of(&feature));
    Ok([first].into_iter().chain(rest).chain(settle(adventure, &was, writer)).collect())
}

/// A key in it stays in the room, unless she is removing the `whole_cache` that it lies in.
fn take_out(
    adventure: &mut Adventure,
    id: AreaId,
    place: usize,
    whole_cache: bool,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Vec<String>, Error> {
    let (number, weakness) = (area_of(adventure, id)?.0, words::the_weakness(&adventure.story));
    let room = room_mut(adventure, id)?;
    let (feature, finds) = (room.features.remove(place), room.finds.clone());
    let names = |wanted: Ref| feature.detail.refs().any(|to| to == wanted);
    let has_weakness = finds.contains(&Find::Weakness) && names(Ref::Lair);
    match () {
        () if feature.subject == Subject::Stair => {
            return Err(Error::usage("a stair joins two levels, and must stay", "reword it instead"));
        }
        () if feature.look.is_empty() && feature.detail.is_empty() => {
            return Err(Error::usage(
                format!("{} only says what the map shows", name_of(&feature)),
                "name another thing",
            ));
        }
        () if has_weakness && whole_cache => {
            return Err(Error::usage("that holds the villain's weakness, which the story needs", "reword it instead"));
        }
        () => {}
    }
    let mut said = Vec::new();
    let kept = Vec::from_iter(
        goods::keys_in(&feature, room).into_iter().filter(|_| !whole_cache).chain(has_weakness.then_some(weakness)),
    );
    if names(Ref::Weakness) && room.texts().all(|text| text.refs().all(|to| to != Ref::Weakness)) {
        room.finds.retain(|find| *find != Find::Clue);
    }
    if feature.label == "Traces" {
        room.sign = Text::default();
    }
    for what in kept {
        let nook = with_casting(adventure, id, seed, writer, |of, room, writer| {
            writer.line("hide", &mut of.scopes[room].clone())
        })?;
        goods::hide(room_mut(adventure, id)?, nook, what);
        said.push("What the story needs of it is now hidden in the room.".to_owned());
    }
    for find in finds {
        match find {
            Find::Key(key) if whole_cache && names(Ref::Lock(key)) => ties::forget_key(adventure, key),
            Find::Mark(mark)
                if adventure.brief.mark(mark).is_some_and(|it| words::label_of(&it.look) == feature.label) =>
            {
                ties::release_mark(adventure, mark);
                let left = ties::parts_where(adventure, |_, text| text.refs().any(|to| to == Ref::Mark(mark)));
                said.extend((!left.is_empty()).then(|| format!("It is still spoken of in {}.", listed(&left))));
            }
            _ => {}
        }
    }
    if feature.subject == Subject::Special {
        let areas = adventure.levels[number as usize - 1].areas.clone().into_iter();
        for was in
            areas.filter(|area| area.room.iter().flat_map(|room| &room.features).any(|it| it.half_of == Some(id)))
        {
            room_mut(adventure, was.id)?.features.retain(|it| it.half_of != Some(id));
            settle(adventure, &was, writer);
            said.push(format!("Its other half, in {number}.{}, has gone with it.", was.number));
        }
        let left = ties::parts_where(adventure, |part, text| {
            let is_partner =
                matches!(part, Handle::Room(other) if feature.detail.refs().any(|to| to == Ref::Area(*other)));
            is_partner && text.refs().any(|to| to == Ref::Area(id))
        });
        said.extend((!left.is_empty()).then(|| format!("It is still spoken of in {}.", listed(&left))));
    }
    Ok(said)
}
