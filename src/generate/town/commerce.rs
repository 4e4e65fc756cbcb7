//! What a settlement sells and buys in, what that does to prices, and how it is governed.

use super::Clerk;
use crate::content::english::in_words;
use crate::content::town::{GoodsRow, Price};
use crate::model::town::{Commerce, Fare, Rule, Voyage, Ware};
use crate::model::{Journey, TownSize};

const IMPORTS: usize = 3;
const MARK_UPS: [u32; 3] = [50, 75, 100];
const FARES: usize = 4;
/// In copper, for half a day.
const CARRIER_FARE: u32 = 30;
const BOAT_FARE: u32 = 50;
const BOAT_MILES_IN_HALF_A_DAY: u32 = 18;
const PEOPLE_TO_A_WATCHMAN: u32 = 70;
const PATROL: u32 = 3;

impl<'c> Clerk<'_, 'c> {
    pub(super) fn commerce(&mut self) -> Commerce {
        let goods = self.writer.rng.shuffled(&self.tables.goods);
        let (made, lacked): (Vec<&'c GoodsRow>, Vec<_>) =
            goods.into_iter().partition(|row| row.needs.hold(self.scope.context));
        let (exports, spare) = made.split_at(made.len().min(2 + usize::from(self.settlement.size > TownSize::Village)));
        // A place that could make everything still buys something in.
        let mut imports: Vec<&'c GoodsRow> = lacked.into_iter().chain(spare.iter().copied()).collect();
        // One import, at least, is something that a party shops for.
        let staples = self.tables.trade.iter().filter(|row| row.kind == "smithy" || row.kind == "trader");
        if let Some(sold) =
            imports.iter().position(|goods| staples.clone().any(|row| row.stock.contains_key(&goods.id)))
        {
            imports.swap(0, sold);
        }
        imports.truncate(IMPORTS);
        self.imports = imports.iter().map(|row| (row.id.as_str(), *self.writer.rng.pick(&MARK_UPS))).collect();
        for (placeholder, rows) in [("export", exports), ("import", &imports)] {
            self.scope.set(placeholder, rows.first().map_or("goods", |row| &row.name));
        }
        Commerce {
            exports: exports.iter().map(|row| row.name.clone()).collect(),
            imports: imports.iter().zip(&self.imports).map(|(row, &(_, by))| (row.name.clone(), by)).collect(),
            fares: self.settlement.journeys.iter().take(FARES).map(|journey| self.fare(journey)).collect(),
        }
    }

    /// The same from either end, since it follows from the road and the two places' sizes.
    fn fare(&self, journey: &Journey) -> Fare {
        let far_end = self.adventure.settlements().iter().filter(|other| other.hex == journey.to);
        let traffic = far_end.chain([self.settlement]).map(|end| end.size as usize).sum::<usize>();
        let passage = |rate: u32, half_days: u32, traffic: usize| Voyage {
            price: Price(rate.saturating_mul(half_days)),
            half_days,
            leaves: ["weekly", "twice a week", "every other day", "daily"][traffic.min(3)].to_owned(),
        };
        let afloat = journey.miles.div_ceil(BOAT_MILES_IN_HALF_A_DAY).max(1);
        Fare {
            to: journey.to,
            overland: passage(CARRIER_FARE, journey.half_days, traffic + usize::from(journey.half_days <= 2)),
            by_boat: journey.by_water.then(|| passage(BOAT_FARE, afloat, traffic)),
        }
    }

    /// At its price here, in the rule system.
    pub(super) fn ware(&self, name: String, listed: Price, goods: Option<&String>) -> Ware {
        let mark_up = self.imports.iter().find(|(id, _)| goods.is_some_and(|goods| goods == id)).map(|&(_, by)| by);
        let (listed, percent) = self.system.prices.get(&name).map_or((listed, self.system.percent), |&own| (own, 100));
        Ware { name, price: listed.times(percent * (100 + mark_up.unwrap_or(0)) / 100), is_imported: mark_up.is_some() }
    }

    pub(super) fn rule(&mut self) -> Rule {
        let strength = (self.settlement.population / PEOPLE_TO_A_WATCHMAN).max(PATROL);
        self.scope.set("strength", in_words(if strength > 20 { strength / 5 * 5 } else { strength }));
        let ruler = self.find("seat").and_then(|seat| self.keeper_of(seat));
        let about_ruler = ruler.map_or(self.scope.clone(), |ruler| self.person_scope(ruler));
        let from_plot = ruler.and_then(|ruler| self.in_plot(ruler)?.rules.clone());
        let is_militia = self.settlement.size == TownSize::Village && !self.is_home;
        Rule {
            ruler: from_plot.unwrap_or_else(|| self.line("ruler", &about_ruler).capitalised()),
            watch: self.sentence(if is_militia { "militia" } else { "watch" }),
            watchmen: self.group(if is_militia { "villager" } else { "guard" }, PATROL, None),
            laws: (0..2 + u32::from(self.is_home)).map(|_| self.sentence("law")).collect(),
            tax: self.sentence("tax"),
        }
    }
}
