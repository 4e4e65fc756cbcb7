//! Names an adventure's maps.

use super::Adventure;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MapId {
    Section,
    Region,
    Town(String),
    Site(String),
    Level(u32),
}

impl MapId {
    pub fn has_players_copy(&self) -> bool {
        *self != Self::Section
    }

    /// Its files' name, without `-player` or an ending.
    pub fn stem(&self) -> String {
        match self {
            Self::Section => "section".to_owned(),
            Self::Region => "region".to_owned(),
            Self::Town(id) => format!("town-{id}"),
            Self::Site(id) => format!("site-{id}"),
            Self::Level(number) => format!("level-{number:02}"),
        }
    }
}

/// Whether an id is safe as part of a file's name.
pub fn is_slug(id: &str) -> bool {
    (1..=80).contains(&id.len()) && id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

impl Adventure {
    pub fn maps(&self) -> Vec<MapId> {
        let region = self.region.iter().map(|_| MapId::Region);
        let towns = self.settlements().iter().map(|settlement| MapId::Town(settlement.id.clone()));
        let sites = self.site_maps.iter().map(|map| MapId::Site(map.id.clone()));
        [MapId::Section]
            .into_iter()
            .chain(region)
            .chain(towns)
            .chain(sites)
            .chain(self.levels.iter().map(|level| MapId::Level(level.number)))
            .collect()
    }
}
