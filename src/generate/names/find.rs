//! Works out whom the user means, and what they are to be called.

use super::bind::Binder;
use super::roll::{Named, roll};
use super::wording::{occurrences, plain, within};
use crate::content::english::listed;
use crate::error::Error;
use crate::model::{Adventure, Handle, Owner, Renamed, Target};

/// How an epithet starts, where nothing else says which part of a new name it is.
const EPITHET_OPENINGS: [&str; 6] = [", ", " the ", " The ", " of ", " Who ", " who "];

struct Entry<'a> {
    named: Named<'a>,
    /// As the book prints it.
    shown: String,
}

impl Entry<'_> {
    fn called(&self, now: &str) -> Renamed {
        let (owner, given) = (self.named.owner.clone(), self.named.given.to_owned());
        Renamed { owner, given, now: now.to_owned(), spared: Vec::new() }
    }

    /// Of two with one name, the lower is the one that is meant.
    fn rank(&self) -> u32 {
        match self.named.owner {
            Owner::Story | Owner::Region => 0,
            Owner::HomeBase | Owner::Town(_) | Owner::Level(_) => 1,
            Owner::Title | Owner::LevelTitle(_) | Owner::Epithet(_) => 2,
            Owner::Room(_) | Owner::SiteArea(..) => 3,
        }
    }

    /// Rooms may share their titles, and anyone an epithet.
    fn is_distinct(&self) -> bool {
        self.rank() < 3 && !matches!(self.named.owner, Owner::Epithet(_))
    }
}

struct Directory<'a> {
    adventure: &'a Adventure,
    entries: Vec<Entry<'a>>,
}

/// The old name as the book spelt it, and the one or two names that change.
pub fn changes(adventure: &Adventure, old: &str, new: &str) -> Result<(String, Vec<Renamed>), Error> {
    let mut binder = Binder::new(adventure);
    let entry = |named| {
        let Named { owner, given, .. } = &named;
        Entry { shown: binder.name(owner, given), named }
    };
    let directory = Directory { adventure, entries: roll(adventure).into_iter().map(entry).collect() };
    let (entry, has_epithet) = directory.find(old.trim())?;
    let epithet = directory.epithet_of(entry);
    let (name, new_epithet) = epithet.map_or((new, None), |epithet| split(new, [entry, epithet], has_epithet));
    directory.refuse_taken(entry, name)?;
    let second = epithet.zip(new_epithet);
    let was = second.map_or_else(|| entry.shown.clone(), |(epithet, _)| format!("{} {}", entry.shown, epithet.shown));
    Ok((was, [entry.called(name)].into_iter().chain(second.map(|(epithet, new)| epithet.called(new))).collect()))
}

/// Parts a new name from its epithet. One that has none keeps the epithet that it had.
fn split<'n>(new: &'n str, [name, epithet]: [&'n Entry; 2], had_epithet: bool) -> (&'n str, Option<&'n str>) {
    if had_epithet && new == name.named.given {
        return (new, Some(epithet.named.given));
    }
    let ends_with = |known: &str| new.strip_suffix(known).filter(|rest| rest.ends_with(' ')).map(str::len);
    let starts_with =
        |known: &str| Some(known.len()).filter(|_| had_epithet && occurrences(new, known).next() == Some(0));
    let at = (ends_with(&epithet.shown).or_else(|| ends_with(epithet.named.given)))
        .or_else(|| EPITHET_OPENINGS.iter().filter_map(|opening| new.find(opening)).min())
        .or_else(|| starts_with(&name.shown).or_else(|| starts_with(name.named.given)));
    let parts = at.map(|at| [&new[..at], &new[at..]].map(|part| part.trim_matches([' ', ','])));
    match parts.filter(|parts| parts.iter().all(|part| part.contains(char::is_alphanumeric))) {
        Some([name, epithet]) => (name, Some(epithet)),
        None => (new, None),
    }
}

impl<'a> Directory<'a> {
    fn epithet_of(&self, bearer: &Entry) -> Option<&Entry<'a>> {
        let is_theirs = |it: &&Entry| matches!(&it.named.owner, Owner::Epithet(of) if of == bearer.named.given);
        self.entries.iter().find(is_theirs).filter(|_| bearer.named.owner == Owner::Story)
    }

    /// Also says whether the name was given with its epithet.
    fn find(&self, typed: &str) -> Result<(&Entry<'a>, bool), Error> {
        if let Some(entry) = self.only(typed, &|_| true)? {
            return Ok((entry, false));
        }
        let wanted = plain(typed);
        let is_whole = |it: &&Entry| {
            wanted.starts_with(&plain(&it.shown))
                && self
                    .epithet_of(it)
                    .is_some_and(|epithet| plain(&format!("{} {}", it.shown, epithet.shown)) == wanted)
        };
        if let Some(entry) = self.entries.iter().find(is_whole) {
            return Ok((entry, true));
        }
        let (part, name) = typed.split_once('/').map_or((typed, None), |(part, name)| (part, Some(name.trim())));
        if let Ok(target) = part.parse() {
            return name
                .map_or_else(|| self.of_target(&target), |name| self.in_part(&target, name))
                .map(|it| (it, false));
        }
        // As in "Mara Thorne (T3)", or "Mara Thorne, the mentor".
        let label = typed.rsplit_once(" (").or_else(|| typed.rsplit_once(", "));
        if let Some(entry) = label.map(|(name, _)| self.only(name, &|_| true)).transpose()?.flatten() {
            return Ok((entry, false));
        }
        Err(self.unknown(typed))
    }

    /// The one that has this name, among those that are `wanted`.
    fn only(&self, typed: &str, wanted: &dyn Fn(&Entry) -> bool) -> Result<Option<&Entry<'a>>, Error> {
        let spelling = plain(typed);
        let alike = Vec::from_iter(self.entries.iter().filter(|it| wanted(it) && plain(&it.shown) == spelling));
        let unlikeness = |it: &Entry| (within(&it.shown) != within(typed), it.rank());
        let least = alike.iter().map(|it| unlikeness(it)).min();
        match Vec::from_iter(alike.into_iter().filter(|it| Some(unlikeness(it)) == least)).as_slice() {
            [] => Ok(None),
            [one] => Ok(Some(one)),
            several => {
                let addresses = Vec::from_iter(several.iter().take(4).filter_map(|it| self.address(it)));
                let hint = format!("say which, as with {}", listed(&addresses));
                Err(Error::usage(format!("more than one room or place is called {typed:?}"), hint))
            }
        }
    }

    /// What to type for this one alone.
    fn address(&self, entry: &Entry) -> Option<String> {
        let target = |handle| self.adventure.target(&handle);
        Some(match &entry.named.owner {
            Owner::Room(id) => target(Handle::Room(*id))?.to_string(),
            Owner::LevelTitle(number) => Target::Level(*number).to_string(),
            Owner::SiteArea(id, number) => format!("site:{id}/{number}"),
            Owner::Level(number) => format!("\"level:{number}/{}\"", entry.shown),
            Owner::Town(hex) => {
                format!("\"town:{}/{}\"", self.adventure.region.as_ref()?.settlement(*hex)?.id, entry.shown)
            }
            Owner::Epithet(of) => {
                let bearer = self.entries.iter().find(|it| it.named.given == of)?;
                format!("\"{} {}\"", bearer.shown, entry.shown)
            }
            _ => return None,
        })
    }

    fn unknown(&self, typed: &str) -> Error {
        let spelling = plain(typed);
        let likeness = |it: &Entry| (strsim::jaro_winkler(&plain(&it.shown), &spelling) * 1e6) as u32;
        let nearest = self.entries.iter().max_by_key(|it| likeness(it)).map_or("", |it| &it.shown);
        let hint = format!("give the whole name as the book spells it, such as {nearest:?}");
        Error::usage(format!("no person or place is called {typed:?}"), hint)
    }

    fn of_target(&self, target: &Target) -> Result<&Entry<'a>, Error> {
        let handle = self.adventure.handle(target)?;
        let name = self.adventure.hex_of(&handle).and_then(|hex| self.adventure.region.as_ref()?.name_at(hex));
        let is_it = |it: &&Entry| match (&handle, &it.named.owner) {
            (Handle::Level(level), Owner::LevelTitle(number)) => level == number,
            (Handle::Room(room), Owner::Room(id)) => room == id,
            (Handle::Story, Owner::Title) => true,
            (_, Owner::Story | Owner::Region) => name.is_some_and(|name| within(name) == within(it.named.given)),
            _ => false,
        };
        let nameless = || Error::usage(format!("nothing in {target} has a name"), "name a keyed hex");
        self.entries.iter().find(is_it).ok_or_else(nameless)
    }

    /// A name within a town or a level, or the name or number of a site's area.
    fn in_part(&self, target: &Target, name: &str) -> Result<&Entry<'a>, Error> {
        let adventure = self.adventure;
        let by_id = if let Target::Site(id) = target { adventure.site_map(id) } else { None };
        let handle = by_id.map_or_else(|| adventure.handle(target), |map| Ok(Handle::Site(map.id.clone())))?;
        let hex = adventure.hex_of(&handle);
        let map = by_id.or_else(|| adventure.site_maps.iter().find(|map| hex.is_some() && map.hex == hex));
        let is_within = |it: &Entry| match &it.named.owner {
            Owner::Town(at) => hex == Some(*at),
            Owner::Level(number) => handle == Handle::Level(*number),
            Owner::Room(id) => adventure.area(*id).is_some_and(|(level, _)| handle == Handle::Level(level.number)),
            Owner::SiteArea(id, _) => map.is_some_and(|map| map.id == *id),
            _ => false,
        };
        let has_number =
            |it: &&Entry| matches!(it.named.owner, Owner::SiteArea(_, number) if name.parse() == Ok(number));
        let numbered = self.entries.iter().filter(|it| is_within(it)).find(has_number);
        numbered.or(self.only(name, &is_within)?).ok_or_else(|| self.unknown(&format!("{target}/{name}")))
    }

    /// Anyone may have their own name back, unless the DM has given it to another.
    fn refuse_taken(&self, entry: &Entry, name: &str) -> Result<(), Error> {
        let (spelling, changed) = (plain(name), &self.adventure.names.changed);
        let is_renamed = |it: &Entry| changed.iter().any(|to| to.owner == it.named.owner && to.given == it.named.given);
        let is_own = plain(entry.named.given) == spelling;
        let has_it = |it: &&Entry| {
            !std::ptr::eq(*it, entry) && it.is_distinct() && plain(&it.shown) == spelling && (!is_own || is_renamed(it))
        };
        let is_respelt = plain(&entry.shown) == spelling || matches!(entry.named.owner, Owner::Epithet(_));
        match self.entries.iter().find(has_it).filter(|_| !is_respelt) {
            Some(taken) => {
                Err(Error::usage(format!("the adventure has a {:?} already", taken.shown), "choose another name"))
            }
            None => Ok(()),
        }
    }
}
