//! Casts the roles round the dungeon anew.

use super::{idle_local, scaled};
use crate::content::CastRole::{self, *};
use crate::content::{Facts, MarkPlace, Pronoun};
use crate::generate::prose::{Writer, WritingScope};
use crate::generate::{characters, marks};
use crate::model::{Brief, Character, Personage, Ref, Settings};

/// A smaller dungeon has only the first of these. Each that is found below has its part of the way down, in percent.
const ROLES: [(CastRole, u32); 10] = [
    (Mentor, 0),
    (Captive, 20),
    (Rival, 15),
    (Thief, 0),
    (Lord, 0),
    (Assassin, 0),
    (Rescuer, 35),
    (Captive, 50),
    (Captive, 85),
    (Mourner, 60),
];

pub fn cast(brief: &mut Brief, settings: &Settings, weakness: &str, writer: &mut Writer) -> Vec<Personage> {
    let mut cast: Vec<Personage> = Vec::new();
    writer.culture = "common";
    for (role, depth) in ROLES.into_iter().take(scaled(brief, [1, 1, 6, ROLES.len()])) {
        let rows = writer.content.roles.iter().filter(|row| row.role == role);
        let Some(row) = writer.deck.draw(&mut writer.rng, rows.map(|row| (row, !row.about.card(), 1))) else {
            continue;
        };
        let level = marks::level_near(brief, 1 + settings.levels * depth / 100);
        writer.danger = settings.danger(level);
        let pronoun = *writer.rng.pick(&[Pronoun::He, Pronoun::She]);
        let name = name_for(pronoun, writer);
        let band = (role == Rival).then(|| writer.line("rivals.name", &mut WritingScope::default()).words());
        let scope = &mut WritingScope::default().for_row(&row.vars);
        scope.speak_of(name.clone(), 1, pronoun, Facts::NONE);
        scope.set("person", name.clone());
        scope.set("weakness", weakness);
        scope.set("band", band.clone().unwrap_or_default());
        cast.iter()
            .filter(|figure| figure.role == Captive)
            .for_each(|captive| scope.set("captive", captive.name.clone()));
        let place = if role == Captive { MarkPlace::Held } else { MarkPlace::Apart };
        let below = row.mark.as_ref().map(|mark| Ref::Mark(marks::add(brief, mark, level, place, scope, writer)));
        let at =
            below.unwrap_or_else(|| idle_local(&Vec::from_iter(cast.iter().map(|figure| figure.at)), settings, writer));
        let characters = sheets(role, &name, settings, writer);
        cast.push(Personage { role, name, band, characters, about: writer.say(&row.about, scope).capitalised(), at });
    }
    cast
}

/// One of the townspeople's names, which unlike others suit a sex.
pub fn name_for(pronoun: Pronoun, writer: &mut Writer) -> String {
    let tables = &writer.content.town;
    let lists = [tables.lines(if pronoun == Pronoun::She { "name.she" } else { "name.he" }), tables.lines("surname")];
    let unused = (0..50).find_map(|_| {
        let [given, surname] = lists.map(|lines| writer.rng.choose(lines));
        let name =
            [given?, surname?].map(|part| writer.expand(&part.text, &mut WritingScope::default()).words()).join(" ");
        (writer.is_decent(&name) && writer.deck.claim_name(&name)).then_some(name)
    });
    unused.unwrap_or_else(|| writer.name("common", false))
}

/// Each has a class, and a level above the party's at the start.
fn sheets(role: CastRole, name: &str, settings: &Settings, writer: &mut Writer) -> Vec<Character> {
    const HIGHEST: u32 = 14;
    const RIVALS: u32 = 4;
    let (class, above) = match role {
        Captive => return Vec::new(),
        Mentor => ("mage", 6),
        Rival => ("fighter", 1),
        Thief => ("thief", 1),
        Lord => ("fighter", 8),
        Assassin => ("thief", 3),
        Mourner => ("priest", 5),
        Rescuer => ("priest", 6),
    };
    let highest = HIGHEST.max(writer.rules.budget.len() as u32);
    let level = |above: u32| (settings.party_level + above).min(highest);
    let own = Character { name: name.to_owned(), ..characters::roll_as(class, level(above), writer) };
    [own].into_iter().chain((1..RIVALS).filter(|_| role == Rival).map(|_| characters::roll(level(0), writer))).collect()
}
