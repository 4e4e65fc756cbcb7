//! Closes each stocked room's entry: its title, its senses and the order of its bullets.

use std::collections::BTreeSet;

use super::Stocker;
use crate::model::{Room, text};

impl Stocker<'_, '_> {
    pub(super) fn write_entries(&mut self) {
        let kept = self.level.rooms().filter(|(area, _)| self.kept.contains(&area.id));
        let mut titles: BTreeSet<String> = kept.map(|(_, room)| room.title.clone()).collect();
        for room in self.fresh() {
            let sign = self.sign_of_neighbours(room);
            let noise = self.noise(room);
            let title = self.title(room, &mut titles);
            let chamber = &mut self.chambers[room];
            let scope = &mut chamber.scope;
            let sense = text![self.writer.line("smell", scope), "; ", self.writer.line("sound", scope)].capitalised();
            if chamber.now.is_empty() {
                chamber.now = self.writer.line("disuse", scope);
            }
            let mut features = std::mem::take(&mut chamber.features);
            features.sort_by_key(|feature| feature.subject);
            let position = self.level.position(chamber.area.id).unwrap_or_default();
            self.level.areas[position].room = Some(Room {
                kind: chamber.kind.map_or_else(String::new, |kind| kind.id.clone()),
                title,
                contents: chamber.contents,
                now: chamber.now.clone(),
                sense,
                features,
                sign,
                noise,
                treasure: chamber.treasure.clone(),
                finds: chamber.finds.clone(),
                number_at: chamber.floor.number_spot(),
                trap_at: chamber.trap_at,
            });
        }
    }

    /// Unlike any other on the level.
    fn title(&mut self, room: usize, taken: &mut BTreeSet<String>) -> String {
        const EPITHET_PERCENT: u32 = 55;
        let chamber = &mut self.chambers[room];
        let name = chamber
            .kind
            .map_or_else(|| "Chamber".to_owned(), |kind| self.writer.say(&kind.name, &mut chamber.scope).words());
        let plain_enough = name.split(' ').count() <= 2 && !name.starts_with("The ");
        let epithet = chamber.epithet.as_ref().filter(|epithet| plain_enough && !jars(epithet, &name));
        let wanted = (self.writer.rng.percent(EPITHET_PERCENT) && !is_described(&name)) || taken.contains(&name);
        let title = epithet.filter(|_| wanted).map_or(name.clone(), |epithet| format!("{epithet} {name}"));
        let numbered = (2..).map(|count| format!("{title} ({count})"));
        let title =
            [title.clone()].into_iter().chain(numbered).find(|title| !taken.contains(title)).unwrap_or_default();
        taken.insert(title.clone());
        title
    }
}

/// As in "Flooded Flooded Hall" or "Mending Thinking Room".
fn jars(epithet: &str, name: &str) -> bool {
    name.contains(epithet) || (epithet.ends_with("ing") && name.split(' ').any(|word| word.ends_with("ing")))
}

/// Whether it has its adjective already. A second would give "Feverish Last Heading".
fn is_described(name: &str) -> bool {
    #[rustfmt::skip]
    const ADJECTIVES: [&str; 44] = [
        "Barren", "Below", "Bitter", "Black", "Blue", "Broken", "Clear", "Cold", "Common", "Dark", "Dead", "Dry",
        "Endless", "False", "First", "Forgotten", "Frozen", "Grand", "Great", "Hasty", "Hidden", "High", "Hoar",
        "Hollow", "Inner", "Innermost", "Last", "Little", "Long", "Lustral", "Moonlit", "Old", "Outer", "Prime",
        "Privy", "Royal", "Sick", "Still", "Stray", "Strong", "Sunless", "Unholy", "Wet", "Yellow",
    ];
    let is_adjective = |word: &str| word.ends_with("ed") || word.ends_with("ing") || ADJECTIVES.contains(&word);
    name.split_once(' ').is_some_and(|(first, _)| is_adjective(first))
}

#[cfg(test)]
mod tests {
    use super::{is_described, jars};

    #[test]
    fn a_name_with_an_adjective_wants_no_other() {
        assert!(["Last Heading", "Abandoned Works", "Glittering Cave"].into_iter().all(is_described));
        assert!(!["Guard Room", "Hollow", "Landing"].into_iter().any(is_described));
    }

    #[test]
    fn an_epithet_neither_repeats_a_name_nor_chimes_with_it() {
        assert!(jars("Flooded", "Flooded Hall") && jars("Mending", "Thinking Room"));
        assert!(!jars("Mending", "Kitchen") && !jars("Dusty", "Thinking Room"));
    }
}
