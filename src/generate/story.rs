//! The frame of the adventure: its villain, the weakness, the way in and the home base.

use super::prose::{Writer, WritingScope};
use crate::content::english::{BOLD, article};
use crate::content::{Context, Creature, EntranceRow, Facts, Grade, PlotRow, Pronoun};
use crate::error::Error;
use crate::model::{Hand, HomeBase, Service, Settings, Story, Villain, Weakness};

/// The villain's plot, with the choices made in telling it so far.
pub struct Scheme<'c> {
    pub row: &'c PlotRow,
    pub scope: WritingScope<'c>,
    /// The same without the row's own choices.
    pub about_villain: WritingScope<'c>,
    pub weakness: String,
}

/// What an adventure would be about.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Premise {
    /// The id to give as [`Options::plot`](crate::Options::plot).
    pub plot: String,
    /// The kind of its villain.
    pub villain: String,
    /// The adventure's title.
    pub title: String,
    /// What is going on, for the DM.
    pub background: String,
}

impl Premise {
    pub(super) fn of(story: &Story) -> Self {
        let (plot, villain) = (story.plot.clone(), story.villain.kind.clone());
        Self { plot, villain, title: story.title.clone(), background: story.background.words() }
    }
}

pub fn write<'c>(
    plot: &'c PlotRow,
    settings: &Settings,
    writer: &mut Writer<'c>,
) -> Result<(Story, &'c EntranceRow, Scheme<'c>), Error> {
    let content = writer.content;
    let missing = |what: &str| Error::generation(format!("the tables have no {what}"));
    let suits_theme =
        |row: &EntranceRow| settings.theme_of(0).is_none_or(|theme| row.themes.iter().any(|it| it == theme));
    let entrances = content.entrances.iter().map(|row| (row, if suits_theme(row) { 100 } else { 1 }));
    let entrance = writer.rng.weighted(entrances).ok_or_else(|| missing("entrance"))?;
    writer.danger = settings.danger(settings.levels);
    let creature =
        villain_creature(plot, settings.matched_size(), writer).ok_or_else(|| missing("creature for the villain"))?;

    writer.culture = &plot.culture;
    let own_town = settings.wishes.town.clone().inspect(|name| _ = writer.deck.claim_name(name));
    let (name, town) = (writer.name(&plot.culture, false), own_town.unwrap_or_else(|| writer.name("common", true)));
    writer.words.extend([("villain".to_owned(), name.clone()), ("town".to_owned(), town.clone())]);
    let dungeon = writer.line("dungeon", &mut WritingScope::default()).words();
    writer.words.insert("dungeon".to_owned(), dungeon.clone());

    let pronoun = match creature.row.pronoun {
        Pronoun::Either => *writer.rng.pick(&[Pronoun::He, Pronoun::She]),
        pronoun => pronoun,
    };
    let mut about_villain = WritingScope::new(Context { villain: &plot.villain, ..Context::default() });
    about_villain.speak_of(name.clone(), 1, pronoun, Facts::NONE);
    let weakness = weakness(&about_villain, writer).ok_or_else(|| missing("weakness for the villain"))?;
    let scope = &mut about_villain.for_row(&plot.vars);
    scope.set("who", format!("{BOLD}{name}{BOLD}"));
    let story = Story {
        plot: plot.id.clone(),
        words: writer.choose_vars(&plot.vars, scope),
        title: writer.say(&plot.title, scope).capitalised().words(),
        dungeon,
        background: writer.say(&plot.background, scope).capitalised(),
        hook: writer.say(&plot.hook, scope).capitalised(),
        stakes: writer.say(&plot.stakes, scope).capitalised(),
        ending: plot.ending.as_ref().map(|ending| writer.say(ending, scope)).unwrap_or_default(),
        villain: Villain {
            kind: plot.villain.clone(),
            name,
            epithet: writer.say(&plot.epithet, scope).words(),
            pronoun,
            creature: creature.row.id.clone(),
            scene: writer.say(&plot.scene, scope).capitalised(),
            parley: writer.say(&plot.parley, scope).capitalised(),
        },
        weakness,
        entrance: entrance.id.clone(),
        town: home_base(town, writer),
        pantheon: super::town::pantheon(writer),
        hand: Hand::default(),
    };
    about_villain.set("epithet", story.villain.epithet.clone());
    about_villain.set("what", format!("{} {}", article(&creature.row.name), creature.row.name));
    let scheme = Scheme { row: plot, scope: scope.clone(), about_villain, weakness: story.weakness.name.clone() };
    Ok((story, entrance, scheme))
}

/// A match for the party that is expected on the last level.
fn villain_creature<'c>(plot: &PlotRow, party: u32, writer: &Writer<'c>) -> Option<&'c Creature> {
    const HIT_DICE_ABOVE_PARTY: u32 = 3;
    let (rules, level) = (writer.rules, writer.danger);
    let candidates =
        writer.content.creatures_in(rules).filter(|creature| creature.row.villain.as_ref() == Some(&plot.villain));
    let most = f64::from(party) * rules.strength_for(Grade::High, level);
    candidates.min_by_key(|creature| match creature.version(false, rules) {
        it if rules.budget.is_empty() => (false, it.hit_dice.abs_diff(level + HIT_DICE_ABOVE_PARTY)),
        it => (it.strength > most, (it.strength - most).abs() as u32),
    })
}

fn weakness<'c>(about_villain: &WritingScope<'c>, writer: &mut Writer<'c>) -> Option<Weakness> {
    let rows = writer.content.weaknesses.iter().filter(|row| row.needs.hold(about_villain.context));
    let row = writer.deck.draw(&mut writer.rng, rows.map(|row| (row, row.effect.card(), row.needs.weight())))?;
    let scope = &mut about_villain.for_row(&row.vars);
    Some(Weakness {
        name: writer.say(&row.name, scope).words(),
        look: writer.say(&row.look, scope),
        why: writer.say(&row.why, scope).capitalised(),
        effect: writer.say(&row.effect, scope).capitalised(),
    })
}

fn home_base(name: String, writer: &mut Writer) -> HomeBase {
    let about = writer.line("town", &mut WritingScope::default()).capitalised();
    let services = writer.content.services.iter().map(|row| {
        let scope = &mut WritingScope::default();
        let keeper_name = writer.name("common", false);
        scope.set("keeper", keeper_name.clone());
        Service {
            kind: row.kind.clone(),
            keeper_name,
            name: writer.say(&row.name, scope).capitalised().words(),
            keeper: writer.say(&row.keeper, scope).capitalised(),
            offer: writer.say(&row.offer, scope).capitalised(),
            prices: writer.say(&row.prices, scope).capitalised(),
        }
    });
    HomeBase { name, about, services: services.collect() }
}
