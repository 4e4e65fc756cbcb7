//! Text as somebody in the world would say it, who has no key and no numbered map.

use super::region::MILES_PER_HEX;
use super::{Adventure, Index, Ref, Span, Text};
use crate::content::english::depth;

impl Adventure {
    pub fn spoken(&self, text: &Text, index: &Index) -> String {
        let (mut words, mut is_in_brackets) = (String::new(), false);
        for span in &text.0 {
            match span {
                Span::Plain(more) | Span::Bold { bold: more } => {
                    words.push_str(more.strip_prefix(')').filter(|_| is_in_brackets).unwrap_or(more));
                    is_in_brackets = false;
                }
                // A number in brackets follows a name, which is enough.
                Span::Room { room: Ref::Place(..) | Ref::Hex(_) } if words.ends_with(" (") => {
                    words.truncate(words.len() - 2);
                    is_in_brackets = true;
                }
                Span::Room { room } => words.push_str(&self.spoken_name(*room, index).unwrap_or("somewhere".into())),
            }
        }
        words
    }

    fn spoken_name(&self, of: Ref, index: &Index) -> Option<String> {
        Some(match of {
            Ref::Local(_) => index.label(of).rsplit_once(" (")?.0.to_owned(),
            Ref::Site(hex) | Ref::Town(hex) => self.region.as_ref()?.name_at(hex)?.to_owned(),
            Ref::Place(hex, number) => self.towns.iter().find(|town| town.hex == hex)?.place(number)?.name.clone(),
            Ref::Hex(hex) => {
                let home = self.settlements().first()?;
                let miles = home.hex.distance(hex) * MILES_PER_HEX;
                format!("a spot {miles} miles {} of {}", home.hex.bearing(hex), home.name)
            }
            _ => {
                let (level, area) = index.find(of)?;
                let title = area.room.as_ref().map_or("passage", |room| &room.title);
                let name = title.strip_prefix("The ").or(title.strip_prefix("the ")).unwrap_or(title);
                let below = if self.levels.len() > 1 { format!(" {}", depth(level.number)) } else { String::new() };
                format!("the {name}{below}")
            }
        })
    }
}
