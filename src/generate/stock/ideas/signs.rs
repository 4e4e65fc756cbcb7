//! The small signs that tie a room to the threads around it.

use super::Composer;
use crate::content::{NO_VARS, Prose, TextPiece};
use crate::generate::stock::cast::Calling;
use crate::generate::stock::plan::{Trace, Voice};
use crate::model::{FULL_LEVEL, Subject, Thread};

const NEIGHBOURS_PERCENT: u32 = 25;
const ROOMS_PER_SIGN: usize = 4;
const ROOMS_PER_OWN_SENSE: usize = 6;

impl<'c> Composer<'_, '_, 'c, '_> {
    /// Ends the shorter openings with a sign of the scheme, a motif of the works, or a trace of the neighbours.
    pub(super) fn add_signs(&mut self, rooms: &[usize]) {
        let survey = self.of.survey;
        let all_signs = survey.scheme.iter().flat_map(|it| &it.signs).map(|tier| tier.templates().len()).sum::<usize>();
        let mut signs =
            all_signs.div_ceil(survey.frame.settings.levels as usize).min(rooms.len().div_ceil(ROOMS_PER_SIGN));
        let mut own_senses = survey.content.own_senses.iter().cycle().take(rooms.len().div_ceil(ROOMS_PER_OWN_SENSE));
        for &room in rooms {
            let (chamber, plan) = (&survey.rooms[room], &self.plans[room]);
            let looks = plan.pieces.iter().filter(|it| it.subject != Subject::Stair).count() + plan.draws.len();
            if looks > 1 || chamber.area.is_flooded() || (chamber.is_device && survey.rooms.len() < FULL_LEVEL) {
                continue;
            }
            if let Some(sense) = own_senses.next() {
                self.plans[room].sign = self.sentence_with(sense, room);
                continue;
            }
            let (is_free, is_calm) = (chamber.is_open && !plan.threads.contains(&Thread::Scheme), plan.things() == 0);
            let leaves_signs = |other: &usize| {
                self.of.cast[*other].iter().any(|it| !it.species.risen && matches!(it.calling, Calling::Stray))
            };
            let neighbours = chamber.neighbours.iter().copied().find(leaves_signs).filter(|_| is_free && is_calm);
            let of_scheme = (is_free && signs > 0).then(|| self.sign_of_scheme(room)).flatten();
            signs -= usize::from(of_scheme.is_some());
            let of_neighbours =
                neighbours.filter(|_| self.dealer.rng.percent(NEIGHBOURS_PERCENT)).map(Trace::Neighbours);
            let sense = self.plans[room].kind.filter(|_| !self.of.lots[room].is_quiet).map(|_| Trace::Sense);
            self.plans[room].sign = of_scheme.or(of_neighbours).or(sense).or_else(|| self.motif(room));
        }
    }

    /// The threads have signs enough of their own, so a pack's smells and sounds would otherwise go unused.
    fn sentence_with(&mut self, sense: &str, room: usize) -> Option<Trace<'c>> {
        let has_it = |piece: &TextPiece| matches!(piece, TextPiece::Placeholder(name) if name == sense);
        let lines = self.of.survey.content.table("sense").iter();
        let lines =
            lines.filter(|it| it.text.pieces().iter().any(has_it) && it.needs.hold(self.of.scopes[room].context));
        let text = self.dealer.draw(lines.map(|line| (&line.text, line.text.card, line.weight)))?;
        Some(Trace::Thread(text, Voice::Own(&NO_VARS)))
    }

    /// They grow stronger on the way down, and on the way through each level.
    fn sign_of_scheme(&mut self, room: usize) -> Option<Trace<'c>> {
        let (survey, rooms) = (self.of.survey, self.of.survey.rooms.len());
        let tiers = &survey.scheme?.signs;
        let progress = (survey.level.number as usize - 1) * rooms + room;
        let tier = tiers.get(progress * tiers.len() / (rooms * survey.frame.settings.levels as usize))?;
        let unused = tier.templates().iter().filter(|text| self.dealer.deck.uses(text.card) == 0);
        let unused = Vec::from_iter(unused.map(|text| (text, text.card, 1)));
        Some(Trace::Thread(self.dealer.draw(unused)?, Voice::Scheme))
    }

    /// The motif that has had least of its say, in words that the adventure has not had.
    fn motif(&mut self, room: usize) -> Option<Trace<'c>> {
        let deck = &self.dealer.deck;
        let left = |motif: &'c Prose| Vec::from_iter(motif.templates().iter().filter(|text| deck.uses(text.card) == 0));
        let texts = self.of.survey.rooms[room].works?.motifs.iter().map(left).max_by_key(Vec::len)?;
        Some(Trace::Thread(self.dealer.draw(texts.into_iter().map(|text| (text, text.card, 1)))?, Voice::Works))
    }
}
