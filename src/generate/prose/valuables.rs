//! Describes and prices gems, jewellery, goods and art.

use super::{Scope, Writer};
use crate::content::english::{in_figures, in_words};
use crate::content::{ValuableKind, ValuableRow};

/// One valuable, or several alike.
pub struct Lot {
    /// With the price.
    pub words: String,
    pub gp: u32,
    pub is_bulky: bool,
}

/// Keeps two significant figures, as a price would.
pub fn rounded(gp: u32) -> u32 {
    let unit = 10u32.pow(gp.max(1).ilog10().saturating_sub(1)).max(if gp >= 20 { 5 } else { 1 });
    (gp + unit / 2) / unit * unit
}

impl<'c> Writer<'c> {
    /// A gem, a jewel or a small work of art, worth about `gp`.
    pub fn prize(&mut self, gp: u32, scope: &Scope<'c>) -> Lot {
        self.lot(|row| row.kind != ValuableKind::Goods && !row.bulky, 1, gp, scope)
    }

    /// Several alike, each worth about `gp`.
    pub fn valuables(&mut self, kind: ValuableKind, count: u32, gp: u32, scope: &Scope<'c>) -> Lot {
        self.lot(|row| row.kind == kind, count, gp, scope)
    }

    fn lot(&mut self, is_wanted: impl Fn(&ValuableRow) -> bool, count: u32, gp: u32, scope: &Scope<'c>) -> Lot {
        let fits =
            |row: &&ValuableRow| is_wanted(row) && row.needs.hold(scope.context) && row.text.fits(scope.context.facts);
        let rows = Vec::from_iter(self.content.valuables.iter().filter(fits));
        let rows = || rows.iter().copied();
        let miss = |row: &ValuableRow| gp.abs_diff(gp.clamp(row.gp[0], row.gp[1].max(row.gp[0])));
        let nearest = rows().map(miss).min();
        let options: Vec<_> = rows()
            .filter(|row| Some(miss(row)) == nearest)
            .map(|row| (row, !row.text.card(), row.needs.weight()))
            .collect();
        let Some(row) = self.deck.draw(&mut self.rng, options) else {
            return Lot { words: format!("{} gp", in_figures(gp * count)), gp: gp * count, is_bulky: false };
        };
        let each = rounded(gp.clamp(row.gp[0], row.gp[1].max(row.gp[0])));
        let thing = self.say(&row.text, &mut scope.clone()).words();
        let words = match count {
            1 => format!("{thing} ({} gp)", in_figures(each)),
            _ => format!("{thing} (one of {}, {} gp each)", in_words(count), in_figures(each)),
        };
        Lot { words, gp: each * count, is_bulky: row.bulky }
    }
}
