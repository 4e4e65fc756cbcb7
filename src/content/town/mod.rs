//! Rows for the town.

mod price;
mod rows;
mod trouble;

use std::collections::BTreeMap;

use serde::Deserialize;

pub use price::{Listing, Price};
pub use rows::*;
pub use trouble::*;

use super::row_texts::RowTexts;
use super::{Line, Rows};

/// The placeholders of a town's text.
#[rustfmt::skip]
const OWN: &[&str] = &[
    "here", "neighbour", "water", "street", "patron", "symbol", "export", "import", "surname", "keeper",
    "other", "kin", "years", "role", "strength", "foes", "reward", "client", "client.place", "culprit", "culprit.place",
    "tavern", "host", "temple", "priest", "seat", "ruler",
    "smithy", "smith", "store", "trader", "watch", "captain", "market", "graveyard",
];

macro_rules! tables {
    ($($field:ident: $row:ty,)*) => {
        #[derive(Debug, Default, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(default, deny_unknown_fields)]
        pub struct Tables {
            table: BTreeMap<String, Vec<Line>>,
            pub trouble: Rows<TroubleRow>,
            $(pub $field: Vec<$row>,)*
        }

        impl Tables {
            pub(super) fn add(&mut self, mut other: Self) {
                self.trouble.append(&mut other.trouble);
                for (name, lines) in other.table {
                    self.table.entry(name).or_default().extend(lines);
                }
                $(self.$field.extend(other.$field);)*
            }
        }
    };
}

tables! {
    god: GodRow,
    trade: TradeRow,
    goods: GoodsRow,
    tie: TieRow,
    notable: NotableRow,
    secret: MysteryRow,
    adventure: MysteryRow,
    hireling: HirelingRow,
    mercenary: HireRow,
    specialist: HireRow,
    dish: DishRow,
    system: SystemRow,
}

impl Tables {
    pub fn lines(&self, table: &str) -> &[Line] {
        self.table.get(table).map_or(&[], Vec::as_slice)
    }

    /// A pack's row comes after ours, and takes its place.
    pub fn trouble_of(&self, plot: &str) -> Option<&TroubleRow> {
        self.trouble.that_may_be(plot).rfind(|row| row.plot == plot)
    }

    pub(super) fn row_texts(&self) -> Vec<RowTexts<'_>> {
        let mut rows = Vec::new();
        rows.extend(self.god.iter().map(|r| RowTexts::new([&r.title, &r.symbol, &r.gift, &r.ban]).needs(&r.needs)));
        rows.extend(
            self.table.values().flatten().map(|line| RowTexts { templates: vec![&line.text], ..RowTexts::new([]) }),
        );
        rows.extend(
            self.trade
                .iter()
                .map(|r| RowTexts::new([&r.role, &r.name, &r.offer].into_iter().flatten().chain([&r.look]))),
        );
        rows.extend(self.tie.iter().map(|r| RowTexts::new(&r.sides)));
        rows.extend(self.notable.iter().map(|r| RowTexts::new([&r.past, &r.want, &r.secret])));
        rows.extend(self.secret.iter().chain(&self.adventure).map(|r| {
            RowTexts::new([&r.title, &r.truth, &r.outcome].into_iter().chain(&r.hook).chain(r.clues.values()))
                .vars(&r.vars)
        }));
        rows.extend(self.dish.iter().map(|r| RowTexts::new([&r.name])));
        rows.into_iter().map(|row| row.own(OWN)).chain(self.trouble.iter().map(TroubleRow::texts)).collect()
    }

    /// The rows of other tables that these name, as a kind such as `creature` and an id.
    pub(super) fn wanted(&self) -> Vec<(&'static str, &str)> {
        let themes = self.god.iter().flat_map(|row| &row.themes).map(|id| ("theme", id));
        let foes = self.secret.iter().chain(&self.adventure).flat_map(|row| &row.foes).map(|(id, _)| id);
        let creatures = (self.trade.iter().flat_map(|row| &row.creature))
            .chain(self.notable.iter().map(|row| &row.creature))
            .chain(self.hireling.iter().flat_map(|row| &row.creature))
            .chain(self.trouble.iter().flat_map(|row| &row.people).flat_map(|row| &row.creature))
            .chain(foes);
        let systems = self.system.iter().map(|row| ("ruleset", &row.id));
        let all = themes.chain(creatures.map(|id| ("creature", id))).chain(systems);
        all.map(|(kind, id)| (kind, id.as_str())).collect()
    }
}
