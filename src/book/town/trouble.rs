//! The signs of the villain's scheme in the entries above ground, and the people whom the plot names.

use crate::book::{Block, Composer, Heading, Lines, listed};
use crate::content::english::capitalised;
use crate::model::{Ref, Text, Townsperson, Trouble, Whereabouts, text};

/// A person's look, manner, past, ties, want and secret, after their role and age.
pub(super) fn about(role: &str, age: u32, [look, manner, past, want, secret]: [&Text; 5], ties: Vec<Text>) -> Text {
    let mut about = text![format!("{role}, {age}. "), look.clone().capitalised(), "; ", manner.clone(), "."];
    [past.clone()].into_iter().chain(ties).for_each(|sentence| about.push_sentence(sentence));
    about.push(text![
        " ",
        Text::bold("Wants"),
        " ",
        want.clone(),
        ". ",
        Text::bold("Secret:"),
        " ",
        secret.clone(),
        "."
    ]);
    about
}

impl<'a> Composer<'a> {
    fn trouble(&self) -> Option<&'a Trouble> {
        self.adventure.plot.trouble.as_ref()
    }

    /// Adds each sign to the entry that it joins.
    pub(in crate::book) fn show_trouble(&mut self) {
        for (at, sign) in self.trouble().iter().flat_map(|it| &it.signs).filter_map(|sign| Some((sign.at?, sign))) {
            let (anchor, line) = (self.anchor(at), self.labelled("The trouble", &sign.text));
            let entry = self.blocks.iter_mut().find_map(|block| match block {
                Block::Entry { heading, bullets, .. } if heading.anchor == anchor => Some(bullets),
                _ => None,
            });
            if let Some(bullets) = entry {
                // In town it comes first, since it is seen before anyone is spoken to.
                bullets.insert(if matches!(at, Ref::Site(_)) { bullets.len() } else { 0 }, vec![line]);
            }
        }
    }

    /// Where the plot's people and the signs are, for the story's chapter.
    pub(in crate::book) fn trouble_in_brief(&self) -> Vec<(String, Text)> {
        let Some(trouble) = self.trouble() else { return Vec::new() };
        let home = self.adventure.towns.first();
        let person = |it: &Townsperson| {
            let at = home
                .and_then(|town| Some(Ref::Place(town.hex, town.people.iter().find(|one| one.name == it.name)?.place)));
            let found = at.map_or_else(|| ", in the home base".into(), |at| text![", at ", at]);
            (format!("The {}", it.part), text![format!("{}, {}", it.name, it.role), found, "."])
        };
        let mut places = Vec::from_iter(trouble.signs.iter().filter_map(|sign| sign.at));
        places.sort_by_key(|at| (matches!(at, Ref::Site(_)), *at));
        places.dedup();
        let seen = text!["at ", listed(places.into_iter().map(Text::from).collect()), "."];
        trouble.people.iter().map(person).chain(home.map(|_| ("Already to be seen".to_owned(), seen))).collect()
    }

    /// For a home base, which has no keyed places but its services.
    pub(in crate::book) fn rest_of_the_home_base(&mut self) {
        let Some(trouble) = self.trouble() else { return };
        for it in &trouble.people {
            let about = about(&it.role, it.age, [&it.look, &it.manner, &it.past, &it.want, &it.secret], Vec::new());
            let rules = it.rules.iter().map(|rules| vec![self.labelled("Ruler", rules)]).collect();
            self.home_entry(format!("{} (the {})", it.name, it.part), &about.capitalised(), rules);
        }
        let elsewhere = trouble.signs.iter().filter_map(|sign| match (&sign.suits, sign.at) {
            (Whereabouts::Town(kind), None) => Some((if kind == "seat" { "council" } else { kind }, sign)),
            (Whereabouts::Door, None) => Some(("at the dungeon's door", sign)),
            _ => None,
        });
        let bullets = elsewhere.map(|(place, sign)| vec![self.labelled(&capitalised(place), &sign.text)]).collect();
        self.home_entry("Elsewhere".to_owned(), &"The trouble shows in these places too.".into(), bullets);
    }

    fn home_entry(&mut self, text: String, opening: &Text, bullets: Vec<Lines>) {
        let heading = Heading { depth: 2, text, anchor: crate::book::Anchor(format!("home-{}", self.blocks.len())) };
        self.blocks.push(Block::Entry { heading, opening: self.runs(opening), bullets });
    }
}
