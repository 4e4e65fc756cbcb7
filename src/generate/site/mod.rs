//! Lays out places in 5 ft squares: battle maps, and the wilderness sites that have a map of their own.

mod field;
mod settings;
mod shapes;
mod tactics;
mod things;

pub use field::Field;
pub use tactics::Role;

use crate::content::{Content, GambitRow};
use crate::error::Error;
use crate::model::encounter::Setting;
use crate::seed::Seed;

const ATTEMPTS: u32 = 600;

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
        field.gambit = gambit.map(|row| row.prop.as_str());
        settings::generator(setting)(&mut field).filter(|()| field.is_tactical())?;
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
