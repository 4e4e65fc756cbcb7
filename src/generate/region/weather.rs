//! A month of weather, in spells: each day's is near the last's.

use super::Nature;
use super::country::context;
use crate::content::Content;
use crate::content::region::WeatherRow;
use crate::model::region::{Day, Weather};
use crate::seed::Stream;

const DAYS: usize = 30;
/// The least and most that the wind rolls at each foulness.
const WINDS: [[i32; 2]; 5] = [[2, 7], [4, 8], [6, 9], [8, 11], [12, 12]];
/// How likely each foulness is, before the day before is weighed.
const ODDS: [u32; 5] = [4, 3, 4, 6, 4];

/// A month that is all of one sort gives a journey no luck, so it is rolled again. A pack may have no other.
pub fn roll(nature: Nature, content: &Content, rng: &mut Stream) -> Weather {
    const TRIES: usize = 10;
    let is_varied =
        |month: &Weather| month.days.iter().any(|day| day.wind >= 9) && month.days.iter().any(|day| day.wind <= 6);
    (0..TRIES).map(|_| month(nature, content, rng)).find(is_varied).unwrap_or_else(|| month(nature, content, rng))
}

fn month(nature: Nature, content: &Content, rng: &mut Stream) -> Weather {
    let climate = context(nature.settings.climate.fact());
    let rows: Vec<&WeatherRow> = content.region.weather.iter().filter(|row| row.needs.hold(climate)).collect();
    let season = rng.choose(&nature.climate.seasons).cloned().unwrap_or_default();
    let mut weather = Weather { season, days: Vec::new(), effects: Vec::new() };
    let mut foulness = 1u32;
    for _ in 0..DAYS {
        let weight = |row: &WeatherRow| {
            let nearness = [3, 4, 1].get(row.foulness.abs_diff(foulness) as usize).unwrap_or(&0);
            ODDS.get(row.foulness as usize).unwrap_or(&0) * nearness
        };
        let Some(row) = rng.weighted(rows.iter().map(|&row| (row, weight(row)))) else { break };
        foulness = row.foulness;
        let [least, most] = WINDS[foulness as usize];
        weather.days.push(Day { sky: row.name.clone(), wind: rng.range(least, most) as u32 });
    }
    let seen = rows.iter().filter(|row| weather.days.iter().any(|day| day.sky == row.name));
    weather.effects = seen.filter_map(|row| Some((row.name.clone(), row.effect.clone()?))).collect();
    weather
}
