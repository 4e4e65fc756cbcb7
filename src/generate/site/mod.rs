//! Lays out places in 5 ft squares: battle maps, and the wilderness sites that have a map of their own.

mod field;
mod key;
mod settings;
mod shapes;
mod starts;
mod tactics;
mod things;

pub use field::Field;
pub use key::{Key, in_sight};
pub use tactics::Role;

use crate::content::{Content, GambitRow, PartRow};
use crate::error::Error;
use crate::geometry::Cell;
use crate::model::SiteMapKind;
use crate::model::encounter::Setting;
use crate::model::site::Site;
use crate::seed::Seed;

const ATTEMPTS: u32 = 5000;

/// A map that is proved worth a fight, and the one of `gambits` that stands on it.
pub fn lay_out<'c>(
    content: &'c Content,
    setting: Setting,
    (columns, rows): (u32, u32),
    gambits: &[&'c GambitRow],
    seed: &Seed,
) -> Result<(Field<'c>, Option<&'c GambitRow>), Error> {
    let attempt = |attempt: u32| {
        let mut rng = seed.stream(format_args!("layout/{attempt}"));
        // The sides face each other along the map, or now and then across one that is nearly square.
        let may_cross =
            columns.max(rows) * 2 <= columns.min(rows) * 3 && columns.min(rows) >= 18 && setting != Setting::Ship;
        let turn = [(rows > columns) != (may_cross && rng.percent(25)), rng.percent(50), rng.percent(50)];
        let gambit = rng.choose(gambits).copied();
        let mut field = Field::new(content, if turn[0] { (rows, columns) } else { (columns, rows) }, rng);
        field.gambit = gambit;
        settings::generator(setting)(&mut field)?;
        field.set_gambit(true).filter(|()| field.is_tactical())?;
        field.square_off_starts()?;
        field.muster();
        field.turn(turn);
        Some((field, gambit))
    };
    (0..ATTEMPTS).find_map(attempt).ok_or_else(|| {
        Error::generation(format!(
            "no {} of {columns}x{rows} squares could be laid out in {ATTEMPTS} tries",
            setting.id()
        ))
    })
}

/// A site with the prop of one of `parts` in each of its areas, and the square of each area's number.
pub fn keyed(
    content: &Content,
    kind: SiteMapKind,
    parts: &[&PartRow],
    seed: &Seed,
) -> Result<(Site, Vec<Cell>), Error> {
    let (generator, size) = settings::keyed(kind);
    with_places(content, size, seed, |field| {
        generator(field).filter(|()| field.places.len() == parts.len())?;
        field.keep_places()?;
        let places: Vec<Cell> = field.places.iter().map(|&place| Cell::containing(place)).collect();
        let steps = field.steps_from(places[0], |_| false);
        // A tower's floors are joined by its stair.
        let is_joined = kind == SiteMapKind::Tower || places.iter().all(|&place| steps.get(place).is_some());
        let are_apart = (1..places.len()).all(|i| places[..i].iter().all(|other| other.distance(places[i]) > 1));
        (is_joined && are_apart).then_some(())?;
        // Hazards come last, so that nothing in the players' picture has made way for one.
        let mut parts = Vec::from_iter(parts.iter().zip(places));
        parts.sort_by_key(|(part, _)| part.hidden);
        parts.into_iter().try_for_each(|(part, at)| field.furnish(&part.prop, at).map(|_| field.hide_last(part.hidden)))
    })
}

/// A tavern at peace, with the taproom, the kitchen, and then its other rooms.
pub fn tavern_plan(content: &Content, seed: &Seed) -> Result<(Site, Vec<Cell>), Error> {
    with_places(content, (24, 17), seed, settings::generator(Setting::Tavern))
}

fn with_places(
    content: &Content,
    size: (u32, u32),
    seed: &Seed,
    generator: impl Fn(&mut Field) -> Option<()>,
) -> Result<(Site, Vec<Cell>), Error> {
    let attempt = |attempt: u32| {
        let mut field = Field::new(content, size, seed.stream(format_args!("layout/{attempt}")));
        let mirror = field.rng.percent(50);
        generator(&mut field)?;
        field.turn([false, mirror, false]);
        Some((field.site, field.places.into_iter().map(Cell::containing).collect()))
    };
    (0..ATTEMPTS)
        .find_map(attempt)
        .ok_or_else(|| Error::generation(format!("no site could be laid out in {ATTEMPTS} tries")))
}
