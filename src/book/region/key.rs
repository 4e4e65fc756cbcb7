//! The keyed hexes, in the order of their numbers.

use super::days;
use crate::book::{Anchor, Block, Composer, Face, Heading, Lines, Run, listed};
use crate::content::english::{capitalised, in_figures};
use crate::geometry::Hex;
use crate::geometry::hex::HexMap;
use crate::model::region::{Aim, HexPlace, Links, Region, SiteType, Way};
use crate::model::{Group, Ref, Settlement, StairKind, Text, text};

impl Composer<'_> {
    pub(super) fn hex_key(&mut self, region: &Region) {
        self.paragraph(
            &"A party that enters a keyed hex finds its site if a road or river that they follow runs there, if they \
              have a lead to it, or else one time in three. A day's search always finds it, unless it is buried treasure."
                .into(),
        );
        let links = region.land.links();
        let places = region.places.iter().map(|place| (place.hex, self.site_entry(region, place, &links)));
        let towns = region.settlements.iter().map(|town| (town.hex, self.town_entry(region, town, &links)));
        let mut entries: Vec<(Hex, Block)> = places.chain(towns).collect();
        let notes = self.adventure.notes.iter().filter(|note| !note.is_blank());
        for hex in notes.filter_map(|note| self.adventure.hex_of(note.on.as_ref()?)) {
            if region.land.tiles.contains(hex) && entries.iter().all(|(keyed, _)| *keyed != hex) {
                let heading = self.hex_heading(hex, region.land.terrain(hex).name());
                let opening = vec![Run::new(Face::Italic, Self::setting(region, hex, &links))];
                entries.push((hex, Block::Entry { heading, opening, bullets: Vec::new() }));
            }
        }
        entries.sort_by_key(|(hex, _)| *hex);
        self.blocks.extend(entries.into_iter().map(|(_, entry)| entry));
    }

    fn hex_heading(&self, hex: Hex, name: &str) -> Heading {
        Heading { depth: 2, text: format!("{hex} {}", capitalised(name)), anchor: self.anchor(Ref::Hex(hex)) }
    }

    /// Such as "Woods (Ashholt); the Esk; a road. Land of Dunmow."
    fn setting(region: &Region, hex: Hex, links: &HexMap<Links>) -> String {
        let (land, here) = (&region.land, &links[hex]);
        let tract = here.tract.map(|tract| format!(" ({})", land.tracts[tract].name)).unwrap_or_default();
        let river = here.river.map(|(river, _)| land.rivers[river].name.clone());
        let way = here.best_way().map(|way| if way == Way::Road { "a road" } else { "a trail" }.to_owned());
        let ground = format!("{}{tract}", capitalised(land.terrain(hex).name()));
        let held = region.territories.iter().find(|held| held.seat != hex && held.hexes.contains(&hex));
        let holder = held.and_then(|held| {
            let is_curse = region.place(held.seat).is_some_and(|seat| seat.site_type == SiteType::Curse);
            let how = if is_curse { "under the curse" } else { "in the territory" };
            Some(format!("{how} of {}", region.name_at(held.seat)?))
        });
        Vec::from_iter([ground].into_iter().chain(river).chain(way).chain(holder)).join("; ") + "."
    }

    fn town_entry(&self, region: &Region, town: &Settlement, links: &HexMap<Links>) -> Block {
        let size = town.size.name();
        let walls = if town.walled { "walled " } else { "" };
        let about =
            text![" ", Ref::Town(town.hex), format!(" is a {walls}{size} of {} people.", in_figures(town.population))];
        let opening = [Run::new(Face::Italic, Self::setting(region, town.hex, links))];
        let near = town.journeys.iter().take(3).map(|way| text![Ref::Site(way.to), " in ", days(way.half_days)]);
        let near: Vec<Text> = near.collect();
        let bullets = (!near.is_empty()).then(|| vec![self.labelled("On foot to", &text![listed(near), "."])]);
        Block::Entry {
            heading: self.hex_heading(town.hex, &town.name),
            opening: opening.into_iter().chain(self.runs(&about)).collect(),
            bullets: bullets.into_iter().collect(),
        }
    }

    fn site_entry(&self, region: &Region, place: &HexPlace, links: &HexMap<Links>) -> Block {
        let setting = Self::setting(region, place.hex, links);
        let sort = capitalised(place.site_type.name());
        let opening =
            [Run::new(Face::Italic, format!("{sort}, site:{}. {setting}", place.id)), Run::new(Face::Plain, " ")];
        let is_mapped = place.map.is_some();
        let mut bullets: Vec<Lines> = Vec::new();
        for detail in &place.details {
            let groups = place.groups.iter().filter(|_| detail.is_folk && !is_mapped);
            let lines = [self.labelled(&detail.label, &detail.text)].into_iter();
            let danger = crate::book::entry::danger_line(groups.clone());
            bullets.push(lines.chain(groups.map(|group| self.named_stat_line(group))).chain(danger).collect());
        }
        let mut notes: Vec<(String, Text)> = Vec::new();
        if place.site_type == SiteType::Entrance {
            notes.extend(self.adventure.brief.entrances().map(|way| {
                let label = if way.kind == StairKind::Tunnel { "Second entrance" } else { "Entrance" };
                (label.to_owned(), text!["leads to ", Ref::Stair(way.id, way.to), "; see Getting In."])
            }));
        }
        if is_mapped {
            let chapter = Run { link: Some(Anchor::of_site(&place.id)), ..Run::new(Face::Plain, "its own chapter") };
            let before = self.labelled("Map", &"its creatures and treasure are in ".into());
            bullets.push(vec![[before, vec![chapter, Run::new(Face::Plain, ".")]].concat()]);
        } else {
            notes.push(("Treasure".to_owned(), place.treasure.clone()));
        }
        let domain = if place.site_type == SiteType::Curse { "On the cursed ground" } else { "In its territory" };
        notes.push((domain.to_owned(), place.domain.clone()));
        notes.extend(place.leads.iter().map(|lead| {
            let what = if lead.aim == Aim::Cache { "Treasure map" } else { "Lead" };
            let miles = region.miles(place.hex, lead.to);
            (format!("{what}, {miles} miles {}", place.hex.bearing(lead.to)), lead.text.clone())
        }));
        let notes = notes.iter().filter(|(_, text)| !text.is_empty());
        bullets.extend(notes.map(|(label, text)| vec![self.labelled(label, text)]));
        Block::Entry {
            heading: self.hex_heading(place.hex, &place.name),
            opening: opening.into_iter().chain(self.runs(&place.look)).collect(),
            bullets,
        }
    }

    /// A stat line that says what a named creature is.
    pub(super) fn named_stat_line(&self, group: &Group) -> Vec<Run> {
        let name = group.name.as_ref().map(|name| format!("{name}, {}", self.adventure.copies.noun(group)));
        self.stat_line(&Group { name, ..group.clone() })
    }
}
