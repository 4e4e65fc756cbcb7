//! Describes and prices gems, jewellery, goods and art.

use super::{Writer, WritingScope};
use crate::content::english::{in_figures, in_words};
use crate::content::{ValuableKind, ValuableRow};

/// One valuable, or several alike.
pub struct Valuables {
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
    pub fn prize(&mut self, gp: u32, scope: &WritingScope<'c>) -> Valuables {
        let (content, kinds) = (self.content, [ValuableKind::Gem, ValuableKind::Jewellery, ValuableKind::Art]);
        self.lot(kinds.into_iter().flat_map(|kind| content.valuables_of(kind)).filter(|row| !row.bulky), 1, gp, scope)
    }

    /// Several alike, each worth about `gp`.
    pub fn valuables(&mut self, kind: ValuableKind, count: u32, gp: u32, scope: &WritingScope<'c>) -> Valuables {
        self.lot(self.content.valuables_of(kind), count, gp, scope)
    }

    fn lot(
        &mut self,
        rows: impl Iterator<Item = &'c ValuableRow>,
        count: u32,
        gp: u32,
        scope: &WritingScope<'c>,
    ) -> Valuables {
        let (mut nearest, mut options) = (u32::MAX, Vec::with_capacity(32));
        for row in rows {
            let miss = gp.abs_diff(gp.clamp(row.gp[0], row.gp[1].max(row.gp[0])));
            if miss <= nearest && row.needs.hold(scope.context) && row.text.fits(scope.context.facts) {
                if miss < std::mem::replace(&mut nearest, miss) {
                    options.clear();
                }
                options.push((row, !row.text.card(), row.needs.weight()));
            }
        }
        let Some(row) = self.deck.draw(&mut self.rng, options) else {
            return Valuables { words: format!("{} gp", in_figures(gp * count)), gp: gp * count, is_bulky: false };
        };
        let each = rounded(gp.clamp(row.gp[0], row.gp[1].max(row.gp[0])));
        let thing = self.say(&row.text, &mut scope.clone()).words();
        let words = match count {
            1 => format!("{thing} ({} gp)", in_figures(each)),
            _ => {
                let noun = if row.kind == ValuableKind::Gem { "gems" } else { "pieces" };
                format!("{} {noun}, each {thing} ({} gp each)", in_words(count), in_figures(each))
            }
        };
        Valuables { words, gp: each * count, is_bulky: row.bulky }
    }
}
