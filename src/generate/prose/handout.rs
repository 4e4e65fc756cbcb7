//! A feature's detail for the DM, with the card that goes with it for the players.

use super::{Writer, WritingScope};
use crate::content::Prose;
use crate::model::Text;

impl<'c> Writer<'c> {
    /// Lists of one length go together, text by text. An empty handout means that there is no card.
    pub fn say_with_handout(
        &mut self,
        detail: &'c Prose,
        handout: Option<&'c Prose>,
        scope: &mut WritingScope<'c>,
    ) -> (Text, Option<Text>) {
        let Some(drawn) = self.draw_text(detail, scope) else { return Default::default() };
        let said = self.expand(drawn, scope);
        let card = handout.map(|handout| {
            let pairs = detail.templates().iter().zip(handout.templates());
            let is_paired = detail.templates().len() == handout.templates().len();
            match pairs.filter(|_| is_paired).find(|(text, _)| std::ptr::eq(*text, drawn)) {
                Some((_, partner)) => self.expand(partner, scope),
                None => self.say(handout, scope),
            }
        });
        (said, card.filter(|card| !card.is_empty()).map(Text::capitalised))
    }
}
