//! The encounter tables, and the parties that they name.

use super::cell;
use crate::book::entry::danger_line;
use crate::book::{Block, Composer, Face, Heading, Lines, Run};
use crate::content::english::capitalised;
use crate::model::region::{Meeting, Region, RivalParty};
use crate::model::{Ref, Text, text};

impl Composer<'_> {
    pub(super) fn meetings(&mut self, region: &Region) {
        self.paragraph(
            &"Roll on the table for the hex that the party is in. Each row ends with the hex that its creatures come \
              from, and they can be tracked there. Those from a keyed site are some of its own, so strike off any who \
              die."
                .into(),
        );
        for zone in &region.zones {
            let district = zone.district.map(|[first, last]| format!(", {first} to {last}")).unwrap_or_default();
            self.heading(2, format!("{}{district}", zone.name));
            let row = |(face, row): (u32, _)| vec![cell(face.to_string()), self.meeting(region, row)];
            let rows = (1..).zip(&zone.rows).map(row).collect();
            self.table([format!("d{}", zone.rows.len()), "Who, why, and from where".to_owned()], rows);
        }
        for party in &region.parties {
            self.blocks.push(self.party(party));
        }
    }

    fn meeting(&self, region: &Region, meeting: &Meeting) -> Lines {
        let band = match meeting {
            Meeting::Band(band) => band,
            Meeting::Party(number) => {
                let party = &region.parties[*number];
                let who = Run { link: Some(party_anchor(party)), ..Run::new(Face::Plain, capitalised(&party.name)) };
                let rest = text![format!(", {} adventurers. From ", party.members.len()), Ref::Site(party.home), "."];
                return vec![[who].into_iter().chain(self.runs(&rest)).collect()];
            }
        };
        let (count, noun) = (band.group.hp.len(), self.adventure.copies.noun(&band.group));
        let who = if count == 1 { capitalised(noun) } else { format!("{count} {noun}") };
        let home = match region.name_at(band.home) {
            Some(_) => text!["From ", Ref::Site(band.home)],
            None => format!("From {}", band.home).into(),
        };

        let line = text![Text::bold(who), ", ", band.errand.clone(), ". ", home, "."];
        let lines = [self.runs(&line), vec![self.stats(&band.group)]];
        lines.into_iter().chain(danger_line([&band.group])).collect()
    }

    fn party(&self, party: &RivalParty) -> Block {
        let order = self.labelled("Marching order", &"as listed, with the leader first.".into());
        let members = [order].into_iter().chain(party.members.iter().map(|member| self.named_stat_line(member)));
        let gear = (!party.gear.is_empty()).then(|| vec![self.labelled("Magic", &party.gear)]);
        Block::Entry {
            heading: Heading { depth: 2, text: capitalised(&party.name), anchor: party_anchor(party) },
            opening: self.runs(&party.about),
            bullets: [members.chain(danger_line(&party.members)).collect()].into_iter().chain(gear).collect(),
        }
    }
}

fn party_anchor(party: &RivalParty) -> crate::book::Anchor {
    crate::book::Anchor(format!("party-{}", party.name))
}
