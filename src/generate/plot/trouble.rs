//! Writes how the scheme shows above ground, and finds each sign an entry to join.

use crate::content::town::{TownspersonRow, TroubleRow};
use crate::content::{Facts, Pronoun, TextPiece, Truth};
use crate::generate::prose::{Writer, WritingScope};
use crate::generate::story::Scheme;
use crate::model::region::{HexPlace, SiteType};
use crate::model::town::WORKING_AGE;
use crate::model::{Adventure, Ref, Sign, Text, Townsperson, Trouble, Whereabouts};

/// None for a plot that has no row.
pub fn write<'c>(scheme: &Scheme<'c>, writer: &mut Writer<'c>) -> Option<Trouble> {
    let row: &'c TroubleRow = writer.content.town.trouble_of(&scheme.row.id)?;
    let scope = &mut scheme.about_villain.for_row(&scheme.row.vars);
    scope.share_choices(&scheme.scope, &scheme.row.vars);
    let names = writer.choose_vars(&scheme.row.vars, scope);
    let people =
        row.people.iter().filter_map(|it| Some(person(it, names.get(&it.var)?, scope.clone(), writer))).collect();
    let clues = writer.rng.shuffled(&row.clues).into_iter().map(|prose| writer.say(prose, scope)).collect();

    let mut say = |prose| writer.say(prose, scope).capitalised();
    let in_town = row.in_town().map(|(kind, prose)| (Whereabouts::Town(kind.to_owned()), prose));
    let abroad =
        [(Whereabouts::Door, &row.door), (Whereabouts::Wild, &row.wild), (Whereabouts::Neighbour, &row.neighbour)];
    let signs = in_town.chain(abroad).map(|(suits, prose)| Sign { suits, at: None, text: say(prose) }).collect();
    let mut rumours = Vec::new();
    if let Some(said) = &row.rumours {
        rumours.push((Truth::True, say(&said.r#true), Text::default()));
        for (truth, [text, fact]) in [(Truth::Partly, &said.partly), (Truth::False, &said.r#false)] {
            rumours.push((truth, say(text), say(fact)));
        }
    }
    Some(Trouble { people, signs, clues, rumours, unspoken: row.unspoken.clone(), is_walled: row.is_walled })
}

fn person<'c>(
    row: &'c TownspersonRow,
    name: &str,
    mut scope: WritingScope<'c>,
    writer: &mut Writer<'c>,
) -> Townsperson {
    let pronoun = pronoun_for(name, writer);
    scope.speak_of(name.to_owned(), 1, pronoun, Facts::NONE);
    let mut say = |prose| writer.say(prose, &mut scope);
    Townsperson {
        part: row.var.clone(),
        name: name.to_owned(),
        pronoun,
        role: say(&row.role).words(),
        at: row.at.clone(),
        rules: row.rules.as_ref().map(|rules| say(rules).capitalised()),
        age: row.age.max(WORKING_AGE),
        creature: row.creature.clone(),
        look: say(&row.look),
        manner: say(&row.manner),
        past: say(&row.past),
        want: say(&row.want),
        secret: say(&row.secret),
    }
}

/// The one that suits the given name, if the town's lists have it.
fn pronoun_for(name: &str, writer: &mut Writer) -> Pronoun {
    fn has(pieces: &[TextPiece], given: &str) -> bool {
        pieces.iter().any(|piece| match piece {
            TextPiece::Text(text) => text == given,
            TextPiece::Choice(choices) => choices.iter().any(|choice| has(choice, given)),
            _ => false,
        })
    }
    let (tables, given) = (&writer.content.town, name.split(' ').next().unwrap_or_default());
    let lists = [("name.he", Pronoun::He), ("name.she", Pronoun::She)];
    let listed = lists.iter().find(|(list, _)| tables.lines(list).iter().any(|line| has(line.text.pieces(), given)));
    listed.unwrap_or_else(|| writer.rng.pick(&lists)).1
}

/// A sign in town follows its kind of place through a reroll. One in a hex stays there.
pub fn place_signs(trouble: &mut Trouble, adventure: &Adventure) {
    for sign in &mut trouble.signs {
        sign.at = match &sign.suits {
            Whereabouts::Town(kind) => in_town(kind, adventure),
            abroad => sign.at.or_else(|| hex_for(abroad, adventure)),
        };
    }
}

fn in_town(kind: &str, adventure: &Adventure) -> Option<Ref> {
    let Some(town) = adventure.towns.first() else {
        return (0..).zip(&adventure.story.town.services).find(|(_, it)| it.kind == kind).map(|(i, _)| Ref::Local(i));
    };
    let number = |kind: &str| town.numbered().find(|(_, place)| place.kind == kind).map(|(number, _)| number);
    Some(Ref::Place(town.hex, number(kind).or_else(|| number("market")).unwrap_or(1)))
}

fn hex_for(suits: &Whereabouts, adventure: &Adventure) -> Option<Ref> {
    let (region, home) = adventure.region.as_ref().zip(adventure.settlements().first())?;
    let door = region.entrance()?.hex;
    let is_ashore = |it: &&HexPlace| it.site_type != SiteType::Entrance && !region.land.terrain(it.hex).is_water();
    let detour = |it: &&HexPlace| it.hex.distance(home.hex) + it.hex.distance(door);
    let hex = match suits {
        Whereabouts::Wild => region.places.iter().filter(is_ashore).min_by_key(detour)?.hex,
        Whereabouts::Neighbour => home.journeys.first()?.to,
        _ => door,
    };
    Some(Ref::Site(hex))
}
