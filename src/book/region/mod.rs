//! The wilderness chapters: the country, how to travel in it, what is met there, and the key to its hexes.

mod key;
mod meetings;
mod travel;

use super::{Block, Composer, Face, Lines, Run, cell, days, listed};
use crate::content::english::{capitalised, in_words};
use crate::geometry::Hex;
use crate::model::region::{MILES_PER_HEX, Region, SiteType};
use crate::model::{MapId, Ref, Terrain, Text, text};

/// The most names that the survey of the country gives of any one sort.
const MOST_NAMED: usize = 8;

impl Composer<'_> {
    pub(super) fn region(&mut self, region: &Region) {
        self.heading(1, format!("The Wilderness: {}", capitalised(&region.name)));
        self.blocks.push(Block::Map { map: MapId::Region, caption: format!("Map of {}", region.name) });
        self.country(region);
        self.powers(region);
        self.heading(1, "Travel");
        self.travel(region);
        self.heading(1, "Wilderness Encounters");
        self.meetings(region);
        self.heading(1, "Hex Key");
        self.hex_key(region);
    }

    /// Where the dungeon is, and the way to it.
    pub(super) fn way_in(&self, region: &Region) -> Text {
        let (Some(journey), [home, between @ .., dungeon]) = (region.to_dungeon.first(), &region.way_in[..]) else {
            return Text::default();
        };
        let by: Vec<Text> = between.iter().map(|&hex| Ref::Hex(hex).into()).collect();
        text![
            "The way into ",
            self.adventure.story.dungeon.clone(),
            " is in hex ",
            Ref::Hex(*dungeon),
            if region.is_door_near() { ", at its near edge" } else { "" },
            format!(", in {} to the {} of ", self.ground(region, *dungeon), home.bearing(*dungeon)),
            Ref::Town(*home),
            format!(". The walk is {} miles and takes {}", journey.miles, days(journey.half_days)),
            if by.is_empty() { Text::default() } else { text![", by ", listed(by)] },
            "."
        ]
    }

    /// The name of the country that a hex lies in, or else its terrain.
    fn ground(&self, region: &Region, hex: Hex) -> String {
        let tract = region.land.tracts.iter().find(|tract| tract.hexes.contains(&hex));
        match (tract, region.land.terrain(hex)) {
            (Some(tract), _) => tract.name.clone(),
            (None, Terrain::Clear) => "open country".to_owned(),
            (None, terrain) => format!("the {}", terrain.name()),
        }
    }

    fn country(&mut self, region: &Region) {
        let Some(settings) = self.adventure.settings.region else { return };
        let (land, [columns, rows]) = (&region.land, settings.size);
        let kind = format!("{:?} {:?}", settings.climate, settings.kind).to_lowercase();
        self.paragraph(&text![
            format!("{} is {} {kind}, ", capitalised(&region.name), crate::content::english::article(&kind)),
            format!("mapped in {columns} by {rows} hexes of {} miles. ", in_words(MILES_PER_HEX)),
            "A hex's number is its column and then its row. The further from ",
            self.adventure.story.town.name.clone(),
            ", the worse what lives there.",
            region.way_in.last().map(|&hex| text![" The dungeon is ", Ref::Site(hex), "."]).unwrap_or_default()
        ]);
        let tracts = |wanted: &[Terrain]| {
            let mut tracts: Vec<_> = land.tracts.iter().filter(|tract| wanted.contains(&tract.terrain)).collect();
            tracts.sort_by_key(|tract| std::cmp::Reverse(tract.hexes.len()));
            let named = tracts.into_iter().map(|tract| {
                let spread = |hex: &&Hex| {
                    tract
                        .hexes
                        .iter()
                        .step_by(1 + tract.hexes.len() / 50)
                        .map(|to| hex.distance(*to).pow(2))
                        .sum::<u32>()
                };
                let heart = tract.hexes.iter().min_by_key(spread).map(Hex::to_string).unwrap_or_default();
                Text::from(format!("{} ({heart})", tract.name))
            });
            listed(named.take(MOST_NAMED).collect())
        };
        let rivers = land.rivers.iter().filter_map(|river| {
            let (first, last) = (river.course.first()?.hex, river.course.last()?.hex);
            let course = if first == last { format!("in {first}") } else { format!("{first} to {last}") };
            Some(format!("{} ({course})", river.name).into())
        });
        let crossings = land.crossings.iter().map(|(hex, crossing)| format!("a {} in {hex}", crossing.name()).into());
        let exits = land.roads.iter().filter_map(|road| {
            let ((_, town), last) = road.beyond.as_ref().zip(road.course.last())?;
            Some(format!("from {last} to {town}").into())
        });
        let notes = [
            ("Heights", tracts(&[Terrain::Mountains, Terrain::Hills])),
            ("Forests", tracts(&[Terrain::Woods, Terrain::Jungle])),
            ("Wastes", tracts(&[Terrain::Swamp, Terrain::Desert, Terrain::Barrens])),
            ("Waters", tracts(&[Terrain::Sea, Terrain::Lake])),
            ("Rivers", listed(rivers.take(MOST_NAMED).collect())),
            ("Crossings", listed(crossings.collect())),
            ("Roads off the map", listed(exits.collect())),
        ];
        let notes = notes.into_iter().filter(|(_, text)| !text.is_empty());
        self.labelled_bullets(notes.map(|(label, text)| (label, text![text, "."])));
    }

    fn powers(&mut self, region: &Region) {
        self.heading(2, "Who Holds the Land");
        self.paragraph(&"The DM's map shows each border. A site's entry says what holds within it.".into());
        let rows = region.territories.iter().map(|held| {
            let who = match region.place(held.seat) {
                None => "its own people".to_owned(),
                Some(place) if place.site_type == SiteType::Curse => "a curse".to_owned(),
                Some(place) => {
                    let folk =
                        place.folk().map(|group| self.adventure.copies.noun(group).to_owned()).unwrap_or_default();
                    let leader = place.groups.iter().find_map(|group| group.name.as_ref());
                    leader.map_or(folk.clone(), |leader| format!("{folk} under {leader}"))
                }
            };
            let mut seat = self.link(Ref::Site(held.seat));
            seat.text = capitalised(&seat.text);
            vec![cell(held.hexes.len().to_string()), vec![vec![seat, Run::new(Face::Plain, format!(": {who}"))]]]
        });
        self.table(["Hexes", "Seat and holder"], rows.collect());
    }

    fn table(&mut self, head: impl IntoIterator<Item = impl Into<String>>, rows: Vec<Vec<Lines>>) {
        self.blocks.push(Block::Table { head: head.into_iter().map(Into::into).collect(), rows });
    }
}

#[cfg(test)]
mod tests {
    use crate::generate::tests::adventure;

    #[test]
    fn a_river_of_one_hex_does_not_run_from_it_to_itself() {
        let mut adventure =
            adventure("brook", |options| (options.scope, options.levels) = (crate::Scope::Full, Some(1)));
        let river = &mut adventure.region.as_mut().unwrap().land.rivers[0];
        river.course.truncate(1);
        let listed = format!("{} (in {})", river.name, river.course[0].hex);
        assert!(String::from_iter(crate::book::compose(&adventure).letters()).contains(&listed));
    }
}
