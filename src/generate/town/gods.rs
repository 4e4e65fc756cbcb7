//! The pantheon, which the temples in town share with the shrines below.

use crate::content::town::GodRow;
use crate::generate::prose::{Writer, WritingScope};
use crate::model::town::God;

pub fn pantheon<'c>(writer: &mut Writer<'c>) -> Vec<God> {
    let rows = &writer.content.town.god;
    let god = |row: &'c GodRow| {
        let name = writer.name("divine", false);
        let [title, symbol, gift, ban] = [&row.title, &row.symbol, &row.gift, &row.ban]
            .map(|prose| writer.say(prose, &mut WritingScope::default()).words());
        God { name, title, domain: row.domain.clone(), symbol, gift, ban, themes: row.themes.clone() }
    };
    rows.iter().map(god).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_level_has_a_god_of_its_theme() {
        let adventure = crate::generate::tests::adventure("gods", |options| options.rooms = Some(3..=3));
        assert_eq!(adventure.story.pantheon.len(), 20);
        for (level, brief) in adventure.levels.iter().zip(&adventure.brief.levels) {
            let god = adventure.story.pantheon.iter().find(|god| god.name == level.lore["god"]).unwrap();
            assert!(god.themes.contains(&brief.theme));
        }
    }
}
