//! The pantheon, for the appendix.

use crate::book::Composer;
use crate::content::english::listed;
use crate::model::town::God;

impl Composer<'_> {
    pub(in crate::book) fn pantheon(&mut self, gods: &[God]) {
        self.heading(1, "Appendix: The Gods");
        let levels = &self.adventure.levels;
        self.labelled_bullets(gods.iter().map(|God { name, title, domain, symbol, gift, ban, .. }| {
            let mut about = format!("{domain}. Symbol: {symbol}. Priests {gift}. They never {ban}.");
            let shrines = levels.iter().filter(|level| level.lore.get("god") == Some(name));
            let shrines: Vec<String> = shrines.map(|level| format!("level {}", level.number)).collect();
            if !shrines.is_empty() {
                about += &format!(" Worshipped by the builders of {}.", listed(&shrines));
            }
            (format!("{name} {title}"), about.into())
        }));
    }
}
