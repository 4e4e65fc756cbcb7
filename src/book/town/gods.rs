//! The pantheon, for the appendix.

use crate::book::Composer;
use crate::model::town::God;

impl Composer<'_> {
    pub(in crate::book) fn pantheon(&mut self, gods: &[God]) {
        self.heading(2, "The Gods");
        self.labelled_bullets(gods.iter().map(|God { name, title, domain, symbol, gift, ban, .. }| {
            let about = format!("{domain}. Symbol: {symbol}. Priests {gift}. They never {ban}.");
            (format!("{name} {title}"), about.into())
        }));
    }
}
