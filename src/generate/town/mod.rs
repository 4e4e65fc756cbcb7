//! Makes the settlements' streets and keys.

mod commerce;
mod gods;
mod layout;
mod life;
mod mysteries;
mod naming;
mod people;
mod places;
mod sites;
mod streets;
#[cfg(test)]
pub mod tests;

use rayon::prelude::*;

pub use gods::pantheon;

use super::bestiary::Species;
use super::prose::{Writer, WritingScope};
use crate::content::english::counted;
use crate::content::town::{SystemRow, Tables, TradeRow};
use crate::content::{Context, Creature, Facts, fact};
use crate::error::Error;
use crate::model::town::{Person, Town, TownLayout, TownOutline, TownPlace};
use crate::model::{Adventure, Group, Ref, Settlement, Terrain, Text};
use crate::seed::Seed;

/// One for each of the region's settlements, in its order.
pub fn make_all(adventure: &Adventure, seed: &Seed, writer: &mut Writer) -> Result<Vec<Town>, Error> {
    let settlements = adventure.settlements();
    // Layouts are independent. Keys share one deck, so they go in order.
    let layouts: Vec<_> = settlements.par_iter().map(|it| layout::lay_out(it, &seed.child(&it.id))).collect();
    let town =
        |(it, layout): (&Settlement, Result<_, _>)| write_key(adventure, it, layout?, &seed.child(&it.id), writer);
    settlements.iter().zip(layouts).map(town).collect()
}

/// Returns what changed, a sentence each.
pub fn reroll(adventure: &mut Adventure, id: &str, seed: &Seed, writer: &mut Writer) -> Result<Vec<String>, Error> {
    let settlements = adventure.settlements();
    let position = settlements.iter().position(|settlement| settlement.id == id).unwrap_or_default();
    let (settlement, old) = (&settlements[position], &adventure.towns[position]);
    let town = write_key(adventure, settlement, layout::lay_out(settlement, seed)?, seed, writer)?;
    let tavern = |town: &Town| town.tavern().map_or("none".to_owned(), |tavern| tavern.name.clone());
    let changes = vec![
        format!("{} has new streets and people, and {}.", settlement.name, counted(town.places.len(), "keyed place")),
        format!("Its tavern is now {} (was {}).", tavern(&town), tavern(old)),
    ];
    adventure.towns[position] = town;
    Ok(changes)
}

/// A key being written. Each stage adds its methods in a file of its own.
struct Clerk<'a, 'c> {
    adventure: &'a Adventure,
    settlement: &'a Settlement,
    is_home: bool,
    tables: &'c Tables,
    system: &'c SystemRow,
    /// Stands in for any sort of person that has been left out of the tables.
    villager: &'c Creature,
    writer: &'a mut Writer<'c>,
    /// What is true of the whole settlement, and what its placeholders have come to mean so far.
    scope: WritingScope<'c>,
    layout: TownLayout,
    /// The ids of imported goods, with their mark-ups.
    imports: Vec<(&'c str, u32)>,
    places: Vec<TownPlace>,
    /// The row of each place.
    trades: Vec<&'c TradeRow>,
    people: Vec<Person>,
}

fn write_key<'c>(
    adventure: &Adventure,
    settlement: &Settlement,
    layout: TownLayout,
    seed: &Seed,
    writer: &mut Writer<'c>,
) -> Result<Town, Error> {
    let tables = &writer.content.town;
    let system = writer.systems().find_map(|rules| tables.system.iter().find(|row| row.id == rules.id));
    let mut clerk = Clerk {
        adventure,
        settlement,
        is_home: adventure.settlements().first().is_some_and(|home| home.hex == settlement.hex),
        tables,
        system: system
            .ok_or_else(|| Error::generation(format!("the tables have no prices for {}", writer.rules.id)))?,
        villager: writer
            .content
            .creature("villager")
            .ok_or_else(|| Error::generation("the tables have no villager"))?,
        writer,
        scope: situation(adventure, settlement),
        layout: TownLayout { crossing: adventure.crossing_in(settlement.hex), ..layout },
        imports: Vec::new(),
        places: Vec::new(),
        trades: Vec::new(),
        people: Vec::new(),
    };
    let commerce = clerk.stage(seed, "commerce").commerce();
    clerk.stage(seed, "trades").choose_places();
    clerk.stage(seed, "streets").name_streets();
    clerk.stage(seed, "people").gather_people();
    clerk.stage(seed, "names").name_places();
    clerk.stage(seed, "places").describe_places();
    clerk.stage(seed, "lives").describe_people();
    let about = clerk.stage(seed, "about").about();
    let rule = clerk.stage(seed, "rule").rule();
    let secret = clerk.stage(seed, "secret").secret()?;
    let life = clerk.is_home.then(|| clerk.stage(seed, "life").life());
    let Clerk { layout, places, people, writer, .. } = clerk;
    let (spells, hand) = (std::mem::take(&mut writer.spells).into_iter().collect(), writer.deck.take_hand());
    Ok(Town { hex: settlement.hex, layout, about, rule, commerce, secret, places, people, life, spells, hand })
}

fn situation<'c>(adventure: &Adventure, settlement: &Settlement) -> WritingScope<'c> {
    let Settlement { river, shore, terrain, .. } = settlement;
    let facts = [
        [fact!("town:village"), fact!("town:small-town"), fact!("town:large-town"), fact!("town:city")]
            [settlement.size as usize],
        adventure.settings.region.map_or(Facts::NONE, |region| region.climate.fact()),
        fact!("walled").when(settlement.walled),
        fact!("river").when(river.is_some()),
        fact!("shore").when(shore.is_some()),
        fact!("coast").when(shore.as_ref().is_some_and(|shore| shore.water == Terrain::Sea)),
        fact!("road").when(settlement.roads.iter().any(|road| !road.is_trail)),
    ];
    let facts = terrain.iter().map(|terrain| terrain.fact()).chain(facts).fold(Facts::NONE, |all, fact| all | fact);
    let mut scope = WritingScope::new(Context::new(facts, ""));
    scope.set("here", &settlement.name);
    let water = river.iter().map(|river| &river.name).chain(shore.iter().map(|shore| &shore.name)).next();
    scope.set("water", water.map_or("the pond", String::as_str));
    let nearest = settlement.journeys.first().map(|journey| journey.to);
    match nearest {
        Some(hex) => scope.link("neighbour", Ref::Town(hex)),
        None => scope.set("neighbour", "the next market town"),
    }
    scope
}

impl<'c> Clerk<'_, 'c> {
    fn stage(&mut self, seed: &Seed, name: &str) -> &mut Self {
        self.writer.rng = seed.stream(name);
        self
    }

    /// A row of one of the town's text tables.
    fn line(&mut self, table: &str, scope: &WritingScope<'c>) -> Text {
        let rows = self.tables.lines(table).iter().filter(|line| line.needs.hold(scope.context));
        let drawn = self.writer.deck.draw_line(&mut self.writer.rng, rows);
        drawn.map(|text| self.writer.expand(text, &mut scope.clone())).unwrap_or_default()
    }

    /// A row that needs no more than the settlement's own scope.
    fn sentence(&mut self, table: &str) -> Text {
        self.line(table, &self.scope.clone()).capitalised()
    }

    /// How it lies, and what else a traveller notices first.
    fn about(&mut self) -> Text {
        let mut about = self.sentence(match self.layout.outline {
            TownOutline::Round => "lie.round",
            TownOutline::Ribbon => "lie.ribbon",
            TownOutline::Hilltop => "lie.hilltop",
            TownOutline::Harbour => "lie.harbour",
            TownOutline::TwoBanks => "lie.two-banks",
            TownOutline::Outgrown => "lie.outgrown",
        });
        about.push_sentence(self.sentence("about"));
        about
    }

    /// A name and then the number of its place, as words for a placeholder.
    fn cited(&mut self, name: &str, place: u32) -> String {
        format!("{name} ({})", String::from_iter(self.writer.mark(Ref::Place(self.settlement.hex, place))))
    }

    fn cited_person(&mut self, person: usize) -> String {
        self.cited(&self.people[person].name.clone(), self.people[person].place)
    }

    fn cited_place(&mut self, number: u32) -> String {
        self.cited(&self.places[number as usize - 1].name.clone(), number)
    }

    /// The number of the first place of a kind.
    fn find(&self, kind: &str) -> Option<u32> {
        (1..).zip(&self.places).find(|(_, place)| place.kind == kind).map(|(number, _)| number)
    }

    fn keeper_of(&self, place: u32) -> Option<usize> {
        self.trades[place as usize - 1].role.as_ref().and(self.people.iter().position(|person| person.place == place))
    }

    fn group(&mut self, creature: &str, count: u32, name: Option<&str>) -> Group {
        let species = Species::living(self.writer.content.creature(creature).unwrap_or(self.villager));
        let mut group = Group { name: name.map(str::to_owned), ..species.roll_group(count, self.writer) };
        if name.is_some() {
            // Nobody gets to be somebody on a single hit point.
            group.hp[0] = group.hp[0].max(species.most_hit_points(self.writer.rules).div_ceil(3));
        }
        group
    }
}
