//! Rates each fight by simulating it, and gives a deadly one its warning and its way out.

use rayon::prelude::*;

use super::bestiary::Species;
use super::prose::{Writer, WritingScope};
use crate::content::english::{in_figures, in_words};
use crate::content::{Bane, Does, Element, Facts, Power, Pronoun, Ruleset, Save, When, at_level, fact};
use crate::model::{Adventure, Copies, Danger, Fight, Group, Index, Rating, Ref, StatBlock, Text, Thread, Venue, text};
use crate::playtest::{estimate, rating};

/// A sign of the creatures' own threat is this much likelier than any other.
const OWN_SIGN: u32 = 60;

/// What the warning and the way out have to suit.
#[derive(Clone, Copy, PartialEq)]
pub enum DangerSetting {
    AtHome,
    /// Their entry says how they receive strangers.
    InAScene,
    Coming,
    Afloat,
    Company,
    Town,
    Lair,
}

/// Rates the fights that have no rating yet, and leaves the others as they are.
pub fn rate_all(adventure: &mut Adventure, writer: &mut Writer) {
    writer.words.insert("weakness".to_owned(), adventure.story.weakness.name.clone());
    let index = Index::new(adventure);
    let lair = index.find(Ref::Lair).map(|(_, area)| Ref::Area(area.id));
    let has_scene = |room: Ref| {
        index
            .find(room)
            .and_then(|(_, area)| area.room.as_ref())
            .is_some_and(|it| !it.threads.contains(&Thread::Oddity))
    };
    let is_afloat = |table: &str| {
        adventure.region.as_ref().is_some_and(|region| {
            let mut hexes = region.zones.iter().filter(|zone| zone.name == table).flat_map(|zone| &zone.hexes);
            hexes.all(|&hex| region.land.terrain(hex).is_water())
        })
    };
    let (fights, copies) = (adventure.fights(), &adventure.copies);
    let simulated = |fight: &Fight| match fight.danger().filter(|danger| danger.level == fight.level) {
        Some(known) => Ok(known.clone()),
        None => Err(rating(copies.party(fight.level), fight.groups, copies)),
    };
    let ratings: Vec<_> = fights.par_iter().map(simulated).collect();
    let rated = fights.iter().zip(ratings).map(|(fight, known)| {
        let footing = match fight.venue {
            Venue::Room(room) if Some(room) == lair => DangerSetting::Lair,
            Venue::Room(room) if has_scene(room) => DangerSetting::InAScene,
            Venue::Room(_) | Venue::Hex(_) | Venue::Site(..) => DangerSetting::AtHome,
            Venue::Travelling(table, _) if is_afloat(table) => DangerSetting::Afloat,
            Venue::Wandering(..) | Venue::Travelling(..) => DangerSetting::Coming,
            Venue::Company(_) => DangerSetting::Company,
            Venue::Town(_) => DangerSetting::Town,
        };
        known.unwrap_or_else(|rating| signalled(rating, fight.groups, fight.level, footing, copies, writer))
    });
    let rated: Vec<Danger> = rated.collect();
    for (groups, danger) in adventure.fights_mut().into_iter().zip(rated) {
        groups.iter_mut().for_each(|group| group.danger = None);
        groups[0].danger = Some(danger);
    }
    adventure.warnings.cards.extend(writer.deck.take_hand().cards);
}

/// `copies` must hold the creatures and the party.
pub fn rate(groups: &[Group], level: u32, footing: DangerSetting, copies: &Copies, writer: &mut Writer) -> Danger {
    signalled(rating(copies.party(level), groups, copies), groups, level, footing, copies, writer)
}

fn signalled(
    rating: Rating,
    groups: &[Group],
    level: u32,
    footing: DangerSetting,
    copies: &Copies,
    writer: &mut Writer,
) -> Danger {
    let party = copies.party(level);
    let worth = worth(groups, level, party.len(), copies, writer.rules);
    let mut danger =
        Danger { rating, level, warning: Text::default(), way_out: Text::default(), stakes: Text::default(), worth };
    if rating <= Rating::Fair {
        danger.stakes = text![stakes(groups, copies)];
    }
    if rating != Rating::Deadly {
        return danger;
    }
    let odds = |group: &Group| estimate(party, std::slice::from_ref(group), copies);
    let Some(worst) = groups.iter().min_by(|a, b| odds(a).total_cmp(&odds(b))) else { return danger };
    let (species, count) = (Species::by_id(writer.content, &worst.creature), worst.hp.len());
    let is_peaceable = species.is_some_and(|species| species.creature.row.peaceable && !species.risen);
    let (facts, scope) = (
        species.map_or(Facts::NONE, Species::facts) | fact!("kindly").when(is_peaceable),
        &mut WritingScope::default(),
    );
    let the = worst.name.clone().or(species.map(|species| species.the(count as u32))).unwrap_or_default();
    // The entry has settled the sex of a lone creature, and it is not known here.
    let is_unsexed = count == 1 && species.is_some_and(|species| species.pronoun() == Pronoun::Either);
    scope.speak_of(the.clone(), count, species.map_or(Pronoun::It, Species::pronoun), facts);
    if is_unsexed || groups.len() > 1 {
        [
            ("they", the.clone()),
            ("them", the.clone()),
            ("their", format!("{the}'{}", if count == 1 { "s" } else { "" })),
        ]
        .into_iter()
        .for_each(|(name, words)| scope.set(name, words));
    }
    let heads: usize = groups.iter().map(|group| group.hp.len()).sum();
    scope.set("number", in_words(heads as u32));

    let suffix = match footing {
        DangerSetting::Lair => ".lair",
        DangerSetting::Town => ".town",
        DangerSetting::Company => ".company",
        DangerSetting::Afloat => ".afloat",
        _ if facts.any(fact!("aquatic")) => ".water",
        DangerSetting::Coming => ".coming",
        DangerSetting::AtHome | DangerSetting::InAScene => "",
    };
    let has_magic = party.iter().any(|character| character.weapons.iter().any(|weapon| weapon.magic));
    let block = copies.creatures.get(&worst.creature).filter(|_| suffix.is_empty() && !facts.any(fact!("kindly")));
    let own = block
        .and_then(|block| threat(block, worst, has_magic).or((heads >= 2 * party.len().max(3)).then_some("numbers")));
    let tables = own.map(|threat| (format!("warning.{threat}"), OWN_SIGN)).into_iter();
    let lines = tables.chain([(format!("warning{suffix}"), 1)]).flat_map(|(table, weight)| {
        let fitting = writer.content.table(&table).iter().filter(|line| line.needs.hold(scope.context));
        Vec::from_iter(fitting.map(|line| (&line.text, line.text.card, weight * line.needs.weight())))
    });
    let lines: Vec<_> = lines.collect();
    let warning = writer.deck.draw(&mut writer.rng, lines);
    danger.warning = warning.map(|template| writer.expand(template, scope)).unwrap_or_default();
    let suffix = if suffix.is_empty() && footing == DangerSetting::InAScene { ".scene" } else { suffix };
    danger.way_out = writer.line(&format!("way-out{suffix}"), scope);
    danger
}

/// Its XP, and the least of the system's budgets that allows it.
fn worth(groups: &[Group], level: u32, party: usize, copies: &Copies, rules: &Ruleset) -> String {
    if rules.budget.is_empty() {
        return String::new();
    }
    let of_group = |group: &Group| Some(u64::from(copies.creatures.get(&group.creature)?.xp) * group.hp.len() as u64);
    let xp: u64 = groups.iter().filter_map(of_group).sum();
    let over = at_level(&rules.budget, level).iter().filter(|&&each| xp > u64::from(each) * party as u64).count();
    let grade = ["a low budget", "a moderate budget", "a high budget", "over budget"][over];
    format!("{} XP, {grade}", in_figures(xp.min(u32::MAX.into()) as u32))
}

/// The rating counts wins, so "easy" alone would mislead about a medusa.
fn stakes(groups: &[Group], copies: &Copies) -> String {
    let blocks = groups.iter().filter_map(|group| copies.creatures.get(&group.creature));
    let powers = Vec::from_iter(blocks.clone().flat_map(|block| &block.combat.powers));
    let bane = { blocks }.find_map(|block| block.combat.harmed_by).map(|bane| match bane {
        Bane::Magic => "That assumes magic.",
        Bane::Silver => "That assumes silver weapons.",
        Bane::Fire => "That assumes fire.",
        Bane::MagicOrFire => "That assumes magic or fire.",
    });
    let is_fatal = |power: &&Power| matches!(power.does, Does::Kill | Does::Doom) && power.save.is_some();
    let drains = powers.iter().any(|power| power.does == Does::Drain);
    let cost =
        powers.iter().any(is_fatal).then_some("One failed save is fatal.").or(drains.then_some("A hit costs levels."));
    Vec::from_iter(bane.into_iter().chain(cost)).join(" ")
}

/// What most makes a creature deadly, if it is anything but its size.
fn threat(block: &StatBlock, group: &Group, party_has_magic: bool) -> Option<&'static str> {
    let of_power = |power: &Power| match (power.does, power.when) {
        _ if power.save == Some(Save::Stone) => Some("stone"),
        (Does::Kill | Does::Doom, When::Hit) if power.save == Some(Save::Poison) => Some("poison"),
        (Does::Drain, _) => Some("drain"),
        (Does::Hold, When::Hit) if power.rounds.is_none() => Some("hold"),
        (Does::Harm, When::Action) if power.element == Some(Element::Fire) => Some("fire"),
        (Does::Harm, When::Action) if power.targets.is_some() => Some("blast"),
        _ => None,
    };
    let is_proof = block.combat.harmed_by.is_some() && !party_has_magic;
    let own = || block.combat.powers.iter().find_map(of_power);
    is_proof.then_some("proof").or_else(own).or((!group.spells.is_empty()).then_some("spells"))
}
