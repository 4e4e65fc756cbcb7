//! The travel day, the times between places, the weather and the sea.

use super::{cell, days};
use crate::book::{Composer, Lines};
use crate::content::english::capitalised;
use crate::content::region::Procedure;
use crate::model::region::{MILES_PER_DAY, MILES_PER_HEX, ROAD_COST, Region};
use crate::model::{Journey, Ref, Terrain, Text, text};

/// How many of a settlement's nearest neighbours it is given times to.
const NEIGHBOURS: usize = 5;

fn in_six(chance: u32) -> Lines {
    cell(match chance {
        0 => "–".to_owned(),
        1 => "1".to_owned(),
        _ => format!("1-{chance}"),
    })
}

impl Composer<'_> {
    pub(super) fn travel(&mut self, region: &Region) {
        let procedure = |id: &str| region.procedures.iter().find(|procedure| procedure.id == id);
        self.heading(2, "The Travel Day");
        self.goings(region);
        procedure("land").into_iter().for_each(|rules| self.procedure(rules));
        self.heading(2, "Travel Times");
        self.journeys(region);
        self.weather(region, procedure("sea").is_some());
        if let Some(rules) = procedure("sea") {
            self.heading(2, "At Sea");
            if !region.voyage.is_empty() {
                self.paragraph(&text![Text::bold("The voyage there:"), " ", region.voyage.clone()]);
            }
            self.procedure(rules);
        }
    }

    pub(in crate::book) fn procedure(&mut self, procedure: &Procedure) {
        self.labelled_bullets(procedure.notes.iter().map(|note| (&note.name, note.text.as_str().into())));
        for chart in &procedure.charts {
            self.table(&chart.head, chart.rows.iter().map(|row| row.iter().map(cell).collect()).collect());
        }
    }

    fn goings(&mut self, region: &Region) {
        self.paragraph(
            &format!(
                "A laden party on foot has {MILES_PER_DAY} miles to spend in a day. The table gives the cost of \
                 entering a hex, the miles that this makes in a day, and the rolls of 1d6 for getting lost, a meeting \
                 and foraging. On a road or trail, the last two are the hex's own."
            )
            .into(),
        );
        let miles =
            |cost: u32| [cell(cost.to_string()), cell((MILES_PER_DAY * MILES_PER_HEX / cost.max(1)).to_string())];
        let way = |name: &str, cost| {
            [cell(name)].into_iter().chain(miles(cost)).chain([in_six(0), cell("hex"), cell("hex")]).collect()
        };
        let is_here = |terrain: &Terrain| region.land.dry_hexes().any(|hex| region.land.terrain(hex) == *terrain);
        let terrains = Terrain::ALL.into_iter().filter(is_here).map(|terrain| {
            let going = region.goings.of(terrain);
            let chances = [going.lost, going.encounter, going.forage].map(in_six);
            [cell(capitalised(terrain.name()))].into_iter().chain(miles(going.cost)).chain(chances).collect()
        });
        let rows = [way("Road", ROAD_COST), way("Trail", MILES_PER_HEX)].into_iter().chain(terrains);
        self.table(["Ground", "Cost", "A day", "Lost", "Meet", "Forage"], rows.collect());
    }

    fn journeys(&mut self, region: &Region) {
        self.paragraph(&"On foot by the quickest way. Some can also be made by boat.".into());
        let line = |journey: &Journey| {
            let boat = if journey.by_water { ", or by boat" } else { "" };
            let time = format!(": {} miles, {}{boat}", journey.miles, days(journey.half_days));
            let mut runs = self.runs(&text![Ref::Site(journey.to), time]);
            runs[0].text = capitalised(&runs[0].text);
            runs
        };
        let home = region.settlements.first().map(|home| home.hex);
        let rows = region.settlements.iter().zip(&region.to_dungeon).map(|(town, to_dungeon)| {
            let wanted = town.journeys.iter().enumerate().filter(|(i, way)| *i < NEIGHBOURS || Some(way.to) == home);
            let lines = wanted.map(|(_, journey)| journey).chain([to_dungeon]).map(line);
            vec![vec![vec![self.link(Ref::Town(town.hex))]], lines.collect()]
        });
        self.table(["From", "To"], rows.collect());
    }

    fn weather(&mut self, region: &Region, has_sea: bool) {
        let weather = &region.weather;
        self.heading(2, "A Month of Weather");
        let wind = if has_sea { " The figure in brackets is the day's roll for wind at sea." } else { "" };
        self.paragraph(&format!("The adventure starts in {}. Tick off the days.{wind}", weather.season).into());
        let half = weather.days.len().div_ceil(2);
        let day = |i: usize| {
            let sky = weather.days.get(i).map(|day| match has_sea {
                true => format!("{} ({})", day.sky, day.wind),
                false => day.sky.clone(),
            });
            [cell((i + 1).to_string()), cell(sky.unwrap_or_default())]
        };
        let rows = (0..half).map(|i| day(i).into_iter().chain(day(i + half)).collect());
        self.table(["Day", "Weather", "Day", "Weather"], rows.collect());
        self.labelled_bullets(weather.effects.iter().map(|(sky, effect)| (sky, effect.as_str().into())));
    }
}
