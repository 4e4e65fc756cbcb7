//! Traps and specials.

use super::Stocker;
use crate::content::{Contents, Prose, SpecialRow, TrapRow, TrapSite, TrapVariant, card_for, fact};
use crate::generate::prose::Scope;
use crate::model::{Subject, Text, text};

impl<'c> Stocker<'_, 'c> {
    pub(super) fn place_hazards(&mut self) {
        for room in self.fresh() {
            // Rows without props always fit, so this ends with one placed.
            let attempts = 0..self.writer.content.traps.len().max(self.writer.content.specials.len());
            let mut refused = Vec::new();
            match self.chambers[room].contents {
                Contents::Trap => attempts.into_iter().any(|_| self.add_trap(room, &mut refused)),
                Contents::Special => attempts.into_iter().any(|_| self.add_special(room, &mut refused)),
                _ => continue,
            };
            self.credit_finds(room);
        }
    }

    /// Each of the twenty kinds is as likely as the next, among the rows least used.
    fn peek_trap(&mut self, room: usize, sites: &[TrapSite], refused: &[u32]) -> Option<(&'c TrapRow, u32)> {
        let scope = &self.chambers[room].scope;
        let rows = self.writer.content.traps.iter().filter(|row| {
            sites.contains(&row.on)
                && scope.allows(&row.needs, &row.vars, &row.look)
                && row.variants.iter().any(|variant| scope.allows(&row.needs, &row.vars, variant.parts()))
        });
        let deck = &self.writer.deck;
        let options = rows.map(|row| (row, !row.variants[0].sign.card(), 64 >> deck.uses(card_for(&row.kind)).min(6)));
        deck.peek(&mut self.writer.rng, options.filter(|option| !refused.contains(&option.1)))
    }

    fn trap_text(&mut self, row: &'c TrapRow, card: u32, scope: &mut Scope<'c>) -> Text {
        self.writer.deck.spend(card);
        self.writer.deck.spend(card_for(&row.kind));
        let variants = row.variants.iter().filter(|variant| scope.allows(&row.needs, &row.vars, variant.parts()));
        let variant: Option<&TrapVariant> =
            self.writer.deck.draw(&mut self.writer.rng, variants.map(|variant| (variant, !variant.effect.card(), 1)));
        self.sentences(variant.iter().flat_map(|variant| variant.parts()), scope)
    }

    fn sentences(&mut self, parts: impl IntoIterator<Item = &'c Prose>, scope: &mut Scope<'c>) -> Text {
        let mut said = parts.into_iter().map(|part| self.writer.say(part, scope));
        let mut text = said.next().unwrap_or_default();
        said.for_each(|sentence| text.push_sentence(sentence));
        text
    }

    /// A trap on a doorway or a container, which has no bullet of its own.
    pub(super) fn small_trap(&mut self, room: usize, sites: &[TrapSite]) -> Option<Text> {
        let (row, card) = self.peek_trap(room, sites, &[])?;
        let scope = &mut self.chambers[room].scope.for_row(&row.vars);
        Some(self.trap_text(row, card, scope))
    }

    fn add_trap(&mut self, room: usize, refused: &mut Vec<u32>) -> bool {
        let Some((row, card)) = self.peek_trap(room, &[TrapSite::Room], refused) else { return false };
        refused.push(card);
        let Some((mut feature, mut scope)) = row.sight().and_then(|sight| self.show(room, sight, &row.vars, None))
        else {
            return false;
        };
        feature.subject = Subject::Trap;
        feature.detail = self.trap_text(row, card, &mut scope);
        let is_lid = |prop: &str| matches!(prop, "trapdoor" | "pit") && row.kind == "fall";
        feature.props.iter_mut().for_each(|placed| placed.hidden = is_lid(&placed.prop));
        let chamber = &mut self.chambers[room];
        let props = [&feature].into_iter().chain(&chamber.features).flat_map(|feature| &feature.props);
        chamber.trap_at = chamber.floor.mark_trap(&props.map(|placed| placed.at).collect::<Vec<_>>());
        chamber.epithet = row.epithet.as_ref().map(|epithet| self.writer.say(epithet, &mut scope).words());
        chamber.add(feature);
        true
    }

    fn add_special(&mut self, room: usize, refused: &mut Vec<u32>) -> bool {
        let scope = &self.chambers[room].scope;
        let rows = self.writer.content.specials.iter().filter(|row| {
            let far_look = row.far.iter().flat_map(|far| &far.look);
            scope.allows(&row.needs, &row.vars, row.look.iter().chain(far_look))
                && row.variants.iter().any(|variant| scope.allows(&row.needs, &row.vars, variant.parts()))
        });
        let options = rows.map(|row| (row, !row.variants[0].hint.card(), row.needs.weight()));
        let Some((row, card)) =
            self.writer.deck.peek(&mut self.writer.rng, options.filter(|option| !refused.contains(&option.1)))
        else {
            return false;
        };
        refused.push(card);
        let floor_before = self.chambers[room].floor.clone();
        let placed = self.place_special(room, row).is_some();
        if placed {
            self.writer.deck.spend(card);
        } else {
            self.chambers[room].floor = floor_before;
        }
        placed
    }

    fn place_special(&mut self, room: usize, row: &'c SpecialRow) -> Option<()> {
        let (mut feature, mut scope) = self.show(room, row.sight()?, &row.vars, None)?;
        let variants = row.variants.iter().filter(|variant| scope.allows(&row.needs, &row.vars, variant.parts()));
        let (variant, card) = self
            .writer
            .deck
            .peek(&mut self.writer.rng, variants.map(|variant| (variant, !variant.effect.card(), 1)))?;
        if let Some(far) = &row.far {
            scope.link("home", self.room_ref(room));
            let is_spare = |other: &usize| {
                let other = &self.chambers[*other];
                other.is_open
                    && !other.is_kept
                    && other.contents == Contents::Empty
                    && other.features.len() <= 1
                    && !other.scope.context.facts.any(fact!("flooded"))
            };
            let hosts: Vec<usize> =
                self.chambers[room].by_distance.iter().copied().skip(1).filter(is_spare).take(4).collect();
            let (host, (mut half, mut far_scope)) = hosts
                .into_iter()
                .find_map(|host| Some((host, self.show(host, far.sight()?, &row.vars, Some(&scope))?)))?;
            far_scope.link("far", self.room_ref(host));
            (half.subject, half.half_of) = (Subject::Special, Some(self.chambers[room].area.id));
            half.detail = self.sentences(&variant.far, &mut far_scope);
            self.chambers[host].add(half);
            self.credit_finds(host);
            scope.share_choices(&far_scope, &row.vars);
            scope.link("far", self.room_ref(host));
        }
        self.writer.deck.spend(card);
        feature.subject = Subject::Special;
        feature.detail = self.writer.say(&variant.effect, &mut scope);
        for (cue, part) in [("Hint: ", &variant.hint), ("Answer: ", &variant.solution)] {
            feature.detail.push_sentence(text![cue, self.writer.say(part, &mut scope).capitalised()]);
        }
        self.chambers[room].epithet = row.epithet.as_ref().map(|epithet| self.writer.say(epithet, &mut scope).words());
        self.chambers[room].add(feature);
        Some(())
    }
}
