//! Finds a room for each mark that the story owes the level, other than a station's.

use super::allot::Allotment;
use super::caches::{Cache, load};
use super::survey::Survey;
use super::territory::Garrison;
use crate::content::{Contents, MarkPlace};
use crate::model::{Find, StoryMark};
use crate::seed::Stream;

pub fn place(survey: &Survey, bands: &[Garrison], lots: &[Allotment], caches: &mut [Cache], rng: &mut Stream) {
    let brief = survey.frame.brief;
    let is_station = |find: &Find| brief.stations.iter().any(|station| Find::Mark(station.mark) == *find);
    let is_owed = |mark: &&StoryMark| mark.level == survey.level.number && !is_station(&Find::Mark(mark.id));
    let mut marks = Vec::from_iter(brief.marks.iter().filter(is_owed));
    marks.sort_by_key(|mark| (mark.place != MarkPlace::Open, mark.place == MarkPlace::Quiet));
    for mark in marks {
        // Lower is better. The first part is what must not be given up.
        let unfitness = |&room: &usize| {
            let (chamber, lot, cache) = (&survey.rooms[room], &lots[room], &caches[room]);
            let stair = chamber.area.alcove.as_ref().and_then(|alcove| brief.stair(alcove.stair));
            let miss = match mark.place {
                MarkPlace::Hoard => -i64::from(cache.hoard_share),
                MarkPlace::Gate => stair.map_or(2, |stair| i64::from(stair.from != survey.level.number)),
                MarkPlace::Held => lot.band.map_or(2 + i64::from(lot.contents != Contents::Enemy), |band| {
                    i64::from(!bands[band].faction.serves_villain)
                }),
                MarkPlace::Quiet | MarkPlace::Open | MarkPlace::Apart => {
                    i64::from(lot.contents != Contents::Empty)
                        + i64::from(!chamber.is_open)
                        + i64::from(chamber.role.is_some())
                        + 2 * i64::from(lot.is_quiet)
                }
            };
            // Two traces of one event must not share a room.
            let marks = cache.finds.iter().filter(|find| matches!(find, Find::Mark(_)) && !is_station(find)).count();
            let (is_open, load) = (mark.place == MarkPlace::Open, load(survey, room, lot, cache));
            let is_beset = mark.place == MarkPlace::Apart && (lot.contents == Contents::Enemy || !chamber.is_open);
            let must_not = (is_open && marks > 0, is_open && !chamber.is_open, is_beset, marks);
            let is_unfit = chamber.area.is_flooded() || chamber.area.is_closet();
            (must_not, is_unfit, chamber.is_lair(), load > 1 && !lot.is_quiet, miss, load)
        };
        if let Some(room) = rng.shuffled(survey.all()).into_iter().min_by_key(unfitness) {
            caches[room].finds.push(Find::Mark(mark.id));
        }
    }
}
