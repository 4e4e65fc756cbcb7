//! Applies an [`Edit`] to a copy of the adventure, mends what spoke of the old state, proves the result and logs it.

mod abroad;
pub mod keeping;
mod map;
mod markup;
mod roster;
mod site_things;
mod things;
pub mod ties;
mod words;

pub use roster::{creature_names, roster_of};
pub use words::{Passage, passages};

use super::prose::Writer;
use super::stock::alter::follow_neighbours;
use super::{names, new_press, reroll, typed};
use crate::check::{self, Failure};
use crate::content::Content;
use crate::error::Error;
use crate::model::{Adventure, AreaId, Edit, Handle, Logged, Target};
use crate::seed::Seed;

/// What an edit did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edited {
    /// What changed, a sentence each.
    pub changes: Vec<String>,
    /// What it has made unplayable. The edit is kept all the same.
    pub problems: Vec<Failure>,
}

/// What one kind of edit has to report.
#[derive(Default)]
pub struct Done {
    /// A sentence each.
    pub said: Vec<String>,
    /// What is now hers, and is not to be lost in a reroll.
    pub parts: Vec<Handle>,
}

impl Done {
    fn of(part: Handle, said: Vec<String>) -> Self {
        Self { said, parts: vec![part] }
    }
}

pub fn edit(adventure: &mut Adventure, edit: &Edit) -> Result<Edited, Error> {
    let text = edit.clone().seed_mut().and_then(Option::take).unwrap_or_default();
    typed::check_seed(&text)?;
    let seed = Seed::new(&adventure.seed).child(format_args!("edit/{}/{text}", adventure.edits.log.len()));
    let (shown, mut changed) = (&*adventure, names::as_given(adventure)?.into_owned());
    let wording = words::Wording::of(shown, edit)?;
    let mut done = shown.packs.feed(&shown.settings.cut(), |content: &Content| {
        let deck = reroll::deck_for(&changed, None);
        let press = &mut new_press(content, &shown.settings, deck)?.knowing(&changed.story);
        let mut done = press.stage(seed.stream("writer"), |writer| {
            let mut done = apply(&mut changed, edit, &wording, &seed, writer)?;
            let levels = shown.levels.iter().zip(&mut changed.levels);
            done.said.extend(levels.filter_map(|(old, level)| follow_neighbours(old, level, writer)));
            Ok(done)
        })?;
        done.said.extend(super::finish(&mut changed, &seed, press)?);
        Ok(done)
    })?;
    let of = done.parts.iter().find_map(|part| changed.target(part).or_else(|| shown.target(part)));
    changed.edits.parts.extend(done.parts.iter().cloned());
    keeping::forget_the_gone(&mut changed);
    done.parts.iter().take(1).for_each(|part| names::in_report(&mut done.said, &changed, part));
    let mut changed = names::as_shown(changed)?;
    done.said.extend(wording.retitle(&mut changed)?);

    let (rerolls, renames) = (shown.rerolls.len(), shown.names.log.len());
    let of = of.map_or_else(|| "the map".to_owned(), |target| target.to_string());
    changed.edits.log.push(Logged { rerolls, renames, of, edit: edit.clone() });
    let unsound = |why: String| Error::usage(format!("that edit cannot be made: {why}"), "nothing has changed");
    check::soundness(&changed).map_err(unsound)?;
    check::printable(&changed).map_err(|error| unsound(error.to_string()))?;
    let mut problems = check::problems(&changed);
    if !problems.is_empty() {
        let known = check::problems(shown);
        problems.retain(|problem| !known.contains(problem));
    }
    crate::threads::discard(std::mem::replace(adventure, changed));
    Ok(Edited { changes: done.said, problems })
}

/// `adventure` is in the names that the generator gave.
fn apply(
    adventure: &mut Adventure,
    edit: &Edit,
    wording: &words::Wording,
    seed: &Seed,
    writer: &mut Writer,
) -> Result<Done, Error> {
    match edit {
        Edit::Replace { target, .. } | Edit::Words { target, .. } | Edit::Title { target, .. } => {
            let part = part_of(adventure, target)?;
            Ok(wording.write(adventure, part, writer))
        }
        Edit::Add { target, prop, .. } => things::add(adventure, target, &wording.added, prop.as_deref(), seed, writer),
        Edit::Roll { target, sort, .. } => things::roll(adventure, target, *sort, seed, writer),
        Edit::Remove { target, thing } => things::remove(adventure, target, thing, seed, writer),
        Edit::Reroll { target, thing, .. } => things::reroll(adventure, target, thing, seed, writer),
        Edit::Prop { target, prop, by, turn } => things::move_prop(adventure, target, prop, *by, *turn),
        Edit::Creatures { target, creatures } => roster::choose(adventure, target, creatures, seed, writer),
        Edit::Door { door, kind } => map::set_door(adventure, door, kind, writer),
        Edit::MoveDoor { door, to } => map::move_door(adventure, door, to, writer),
        Edit::Dig { level, what, cells, .. } => map::dig(adventure, (*level, what), cells, seed, writer),
        Edit::Annex { area, side, size, .. } => map::annex(adventure, (area, side), *size, seed, writer),
        Edit::Join { area, to } => map::join(adventure, area, to),
        Edit::Fill { area } => map::fill(adventure, area, seed, writer),
    }
}

/// A hex stands for what is in it.
pub fn part_of(adventure: &Adventure, target: &Target) -> Result<Handle, Error> {
    let (handle, region) = (adventure.handle(target)?, adventure.region.as_ref());
    let Handle::Hex(hex) = handle else { return Ok(handle) };
    let site = region.and_then(|region| region.place(hex)).map(|place| Handle::Site(place.id.clone()));
    let town = region.and_then(|region| region.settlement(hex)).map(|town| Handle::Town(town.id.clone()));
    let bare = || Error::usage(format!("hex {hex} has no entry"), "write a note on it, or reroll it to give it a site");
    site.or(town).ok_or_else(bare)
}

fn room_of(adventure: &Adventure, target: &Target) -> Result<AreaId, Error> {
    match adventure.handle(target)? {
        Handle::Room(id) => Ok(id),
        _ => Err(Error::usage(
            format!("that can be done only in a room, and not in {target}"),
            "name one, like room:1.4",
        )),
    }
}
