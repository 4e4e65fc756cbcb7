//! The map and key of a site.

use super::{Anchor, Block, Composer, Heading};
use crate::content::PartRole;
use crate::content::english::capitalised;
use crate::model::site::SiteMap;
use crate::model::{MapId, Ref, Text, text};

impl Composer<'_> {
    /// A chapter for each site of the wilderness that has a map.
    pub(super) fn sites(&mut self) {
        for (map, hex) in self.adventure.site_maps.iter().filter_map(|map| Some((map, map.hex?))) {
            let heading = Heading {
                depth: 1,
                text: format!("Hex {hex}: {}", capitalised(&map.name)),
                anchor: Anchor::of_site(&map.id),
            };
            self.blocks.push(Block::Heading(heading));
            let folk = self.adventure.region.as_ref().and_then(|region| region.place(hex)?.folk());
            let all = folk.filter(|folk| folk.hp.len() > 1);
            let all =
                all.map(|folk| format!(" There are {} {} in all.", folk.hp.len(), self.adventure.copies.noun(folk)));
            let about = ", says who lives here and what they want.";
            self.paragraph(&text!["Its entry, ", Ref::Hex(hex), about, all.unwrap_or_default()]);
            self.site_map(map);
            for (number, area) in (1..).zip(&map.areas) {
                let mut noticed = Text::default();
                area.features.iter().for_each(|feature| noticed.push_sentence(feature.look.clone()));
                let told = area.features.iter().filter(|it| !it.detail.is_empty() || !it.groups.is_empty());
                let mut bullets: Vec<_> = told.map(|feature| self.bullet(feature)).collect();
                let has_treasure = map.area_of(PartRole::Leader) == Some(number - 1) && !map.treasure.is_empty();
                bullets.extend(has_treasure.then(|| vec![self.labelled("Treasure", &map.treasure)]));
                let anchor = Anchor(format!("site-{}-{number}", map.id));
                let heading = Heading { depth: 2, text: format!("{number}. {}", area.title), anchor };
                self.blocks.push(Block::Entry { heading, opening: self.runs(&noticed), bullets });
            }
        }
    }

    fn site_map(&mut self, map: &SiteMap) {
        self.blocks.push(Block::Map { map: MapId::Site(map.id.clone()), caption: format!("Map of {}", map.name) });
    }

    pub(super) fn tavern_plan(&mut self) {
        self.adventure.site_maps.iter().filter(|map| map.hex.is_none()).for_each(|map| self.site_map(map));
    }
}
