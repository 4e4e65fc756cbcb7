//! Whose text a stored string is.

use super::strings::PathStep::{self, Field, Item};
use crate::model::{Adventure, Owner, Ref};

#[derive(Default)]
pub struct TextSpot {
    /// Those whose names it can mention.
    pub owners: Vec<Owner>,
    /// The level whose rooms it can mention by their titles.
    pub level: Option<u32>,
    /// The owner of the title that it is, if it is one.
    pub title_of: Option<Owner>,
    pub is_epithet: bool,
    /// Whether it is the first span of a text.
    pub opens_text: bool,
}

impl TextSpot {
    pub fn in_prose_of(owners: impl IntoIterator<Item = Owner>) -> Self {
        Self { owners: owners.into_iter().collect(), ..Self::default() }
    }

    /// Where a name of this owner's is itself stored.
    pub fn of(owner: &Owner, adventure: &Adventure) -> Self {
        let wider = match owner {
            Owner::Town(_) | Owner::SiteArea(..) => Some(Owner::Region),
            Owner::LevelTitle(number) => Some(Owner::Level(*number)),
            Owner::Room(id) => adventure.area(*id).map(|(level, _)| Owner::Level(level.number)),
            _ => None,
        };
        Self {
            title_of: owner.is_of_a_title().then(|| owner.clone()),
            is_epithet: matches!(owner, Owner::Epithet(_)),
            ..Self::in_prose_of([Owner::Story, owner.clone()].into_iter().chain(wider))
        }
    }

    pub fn at(path: &[PathStep], adventure: &Adventure) -> Self {
        let mut spot = Self::in_prose_of([Owner::Story]);
        spot.opens_text = matches!(path, [.., Item(0)] | [.., Item(0), Field("bold")]);
        match path {
            [Field("story"), Field("title")] => spot.title_of = Some(Owner::Title),
            [Field("story"), Field("villain"), Field("epithet")]
            | [Field("story"), Field("pantheon"), _, Field("title")] => spot.is_epithet = true,
            [Field("story"), Field("town"), ..] => spot.owners.push(Owner::HomeBase),
            [Field("levels"), Item(place), rest @ ..] => spot.enter_level(*place, rest, adventure),
            [Field("plot"), rest @ ..] => spot.enter_plot(rest, adventure),
            [Field("region"), ..] => spot.owners.push(Owner::Region),
            [Field("towns"), Item(place), ..] => {
                spot.owners.extend([Owner::Region, Owner::Town(adventure.towns[*place].hex)]);
            }
            [Field("site_maps"), Item(place), rest @ ..] => {
                let map = &adventure.site_maps[*place];
                let tavern_of = adventure.towns.first().filter(|_| map.hex.is_none());
                spot.owners.push(Owner::Region);
                spot.owners.extend(tavern_of.map(|town| Owner::Town(town.hex)));
                if let [Field("areas"), Item(area), Field("title")] = rest {
                    spot.title_of = Some(Owner::SiteArea(map.id.clone(), area + 1));
                }
            }
            _ => {}
        }
        spot
    }

    fn enter_level(&mut self, place: usize, rest: &[PathStep], adventure: &Adventure) {
        let level = &adventure.levels[place];
        self.owners.push(Owner::Level(level.number));
        match rest {
            [Field("title")] => self.title_of = Some(Owner::LevelTitle(level.number)),
            [Field("areas"), Item(area), Field("room"), Field("title")] => {
                self.title_of = Some(Owner::Room(level.areas[*area].id));
            }
            _ => self.level = Some(level.number),
        }
    }

    /// A rumour or a quest can also speak of the room that it is about.
    fn enter_plot(&mut self, rest: &[PathStep], adventure: &Adventure) {
        let about = match rest {
            [Field("rumours"), Item(place), ..] => Some(adventure.plot.rumours[*place].about),
            [Field("quests"), Item(place), ..] => Some(adventure.plot.quests[*place].target),
            _ => None,
        };
        match about {
            Some(Ref::Area(id)) => {
                let level = adventure.area(id).map(|(level, _)| Owner::Level(level.number));
                self.owners.extend(level.into_iter().chain([Owner::Room(id)]));
            }
            _ => self.owners.extend([Owner::Region, Owner::HomeBase]),
        }
    }
}

impl Owner {
    /// A title need not differ from other names, so it is known by where it is stored.
    pub(super) fn is_of_a_title(&self) -> bool {
        matches!(self, Self::Title | Self::LevelTitle(_) | Self::Room(_) | Self::SiteArea(..))
    }
}
