//! The pantheon, which the temples in town share with the shrines below.

use crate::content::town::GodRow;
use crate::generate::prose::{Scope, Writer};
use crate::model::town::God;

pub fn pantheon<'c>(writer: &mut Writer<'c>) -> Vec<God> {
    let rows = &writer.content.town.god;
    let god = |row: &'c GodRow| {
        let name = writer.name("divine", false);
        let [title, symbol, gift, ban] = [&row.title, &row.symbol, &row.gift, &row.ban]
            .map(|prose| writer.say(prose, &mut Scope::default()).words());
        God { name, title, domain: row.domain.clone(), symbol, gift, ban, themes: row.themes.clone() }
    };
    rows.iter().map(god).collect()
}
