//! Makes a whole block from a challenge rating, or from the older figures, by a system's table of ranks.
//! `docs/contributing/systems.md` states the formula.

use super::figures::{ASCENDING_BASE, BxFigures, HitDice};
use super::stats::{Damage, Entry, Rank, Speed, Stats, StatsRules, modifier};
use crate::content::english::{capitalised, in_words, listed};
use crate::content::{Facts, attacks_in, fact};
use crate::dice::Dice;

/// With their hit dice.
const SIZES: [(&str, u32); 6] =
    [("Tiny", 4), ("Small", 6), ("Medium", 8), ("Large", 10), ("Huge", 12), ("Gargantuan", 20)];
/// A pace of 120 ft a turn is 30 ft a round.
const PACE_TO_SPEED: u32 = 4;
/// Older creatures with more of one attack than this make fewer and harder ones.
const MOST_OF_AN_ATTACK: u32 = 4;
/// With no attacks named, it makes one for each this much damage, up to three.
const DAMAGE_FOR_AN_ATTACK: u32 = 14;
const MISSILES: [&str; 8] = ["bow", "sling", "rock", "boulder", "javelin", "dart", "spit", "arrow"];
const RISEN_DICE: u32 = 2;

/// The rank that a creature with only the older figures is given.
pub(super) fn rank_for<'r>(bx: &BxFigures, rules: &'r StatsRules) -> Option<&'r Rank> {
    rules.ranks.iter().rfind(|rank| rank.from.is_some_and(|least| least <= bx.xp)).or(rules.ranks.first())
}

/// Fills a block's gaps from its rank, the creature's facts and any older figures.
pub fn completed(known: &Stats, facts: Facts, older: Option<&BxFigures>, rules: &StatsRules) -> Stats {
    let mut stats = known.clone();
    let Some(rank) = rules.rank(&known.cr).or_else(|| rank_for(older?, rules)).or(rules.ranks.first()) else {
        return stats;
    };
    (stats.cr, stats.xp) = (rank.cr.clone(), known.xp.or(Some(rank.xp)));
    fill(&mut stats.proficiency, || rank.pb);
    fill(&mut stats.dc, || known.entries().find(|it| !it.spells.is_empty() && it.dc > 0).map_or(rank.dc, |it| it.dc));
    fill(&mut stats.size, || size(facts).to_owned());
    fill(&mut stats.kind, || kind(facts, rules));
    fill(&mut stats.ac, || older.map_or(rank.ac, |bx| (rank.ac + ASCENDING_BASE - bx.ac).div_euclid(2)));
    fill(&mut stats.speed, || speed(facts, older));
    let scores = *stats.abilities.get_or_insert_with(|| abilities(facts, rank));
    let sides = SIZES.iter().find(|(size, _)| stats.size.starts_with(size)).map_or(8, |size| size.1);
    fill(&mut stats.hp, || Some(hit_points(rank.hp, sides, modifier(scores[2]))));
    // A block that gives its scores is taken to have said all that it has to.
    if known.abilities.is_none() {
        fill(&mut stats.immune, || rules.immunities.get(&stats.kind).cloned().unwrap_or_default());
        let sees_in_the_dark = !facts.any(fact!("kind:men", "kind:beast"));
        fill(&mut stats.senses, || if sees_in_the_dark { "Darkvision 60 ft." } else { "" }.to_owned());
        fill(&mut stats.languages, || if facts.any(fact!("talks")) { "Common" } else { "" }.to_owned());
    }
    if stats.actions.is_empty() && stats.reactions.is_empty() {
        stats.actions = attacks(facts, older, rank, rules);
    }
    stats
}

fn fill<T: Default + PartialEq>(field: &mut T, usual: impl FnOnce() -> T) {
    if *field == T::default() {
        *field = usual();
    }
}

fn size(facts: Facts) -> &'static str {
    let bodies = [fact!("tiny"), fact!("short"), fact!("man-sized"), fact!("big"), fact!("huge")];
    let body = bodies.iter().position(|&body| facts.any(body)).filter(|_| !facts.any(fact!("kind:swarm")));
    SIZES[body.unwrap_or(2)].0
}

fn kind(facts: Facts, rules: &StatsRules) -> String {
    let is = |[_, kind]: &&[String; 2]| Facts::parse_all("kind:", [kind]).is_ok_and(|kind| facts.any(kind));
    rules.types.iter().find(is).or(rules.types.last()).map(|[name, _]| name.clone()).unwrap_or_default()
}

fn speed(facts: Facts, older: Option<&BxFigures>) -> Speed {
    let feet = |pace: u32| (pace / PACE_TO_SPEED).div_ceil(10) * 10;
    let given = |has: Facts, feet: u32| if facts.any(has) { feet } else { 0 };
    let (walk, fly, swim) = match older {
        Some(bx) => (feet(bx.speed), bx.fly.map_or(0, feet), bx.swim.map_or(0, feet)),
        None => (30, given(fact!("flies"), 40), given(fact!("swims", "aquatic"), 30)),
    };
    Speed { walk, fly, swim, hover: fly > 0 && facts.any(fact!("bodiless")), ..Speed::default() }
}

/// The better of Strength and Dexterity gives the rank's bonus to hit.
fn abilities(facts: Facts, rank: &Rank) -> [i32; 6] {
    let best = 10 + 2 * (rank.hit - rank.pb);
    let [strength, dexterity] = match () {
        () if facts.any(fact!("tiny", "bodiless")) => [5, best],
        () if facts.any(fact!("short")) => [9, best],
        () if facts.any(fact!("big", "huge", "rooted")) => [best + 1, 9],
        () => [best, 12],
    };
    let [wits, wisdom, charm] = match () {
        () if facts.any(fact!("mindless")) => [2, 8, 3],
        () if facts.any(fact!("animal")) => [3, 12, 6],
        () if facts.any(fact!("cunning")) => [7, 12, 8],
        () if facts.any(fact!("caster")) => [(rank.dc - rank.pb - 3) * 2, 14, 13],
        () => [10, 11, 10],
    };
    [strength, dexterity, (best - 3).max(10), wits, wisdom, charm]
}

fn hit_points(average: u32, sides: u32, bonus: i32) -> Dice {
    let each = (f64::from(sides + 1) / 2.0 + f64::from(bonus)).max(1.0);
    let count = (f64::from(average) / each).round().max(1.0) as u32;
    Dice::new(count, sides, count as i32 * bonus)
}

/// The dice that come nearest to an average, with the bonus that the rank's abilities give.
fn dice_for(average: f64, bonus: i32) -> Dice {
    let bonus = bonus.min((average - 2.5) as i32).max(0);
    let choices = [6, 8, 4, 10, 12].map(|sides: u32| {
        let count = ((average - f64::from(bonus)) * 2.0 / f64::from(sides + 1)).round().max(1.0);
        Dice::new(count as u32, sides, bonus)
    });
    let miss = |dice: &Dice| (dice.mean() - average).abs() + 0.5 * f64::from(dice.count);
    let best = choices.into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b)));
    best.filter(|_| average >= 2.0).unwrap_or(Dice::new(0, 1, 1))
}

/// The older attacks share the rank's damage as they shared their own.
fn attacks(facts: Facts, older: Option<&BxFigures>, rank: &Rank, rules: &StatsRules) -> Vec<Entry> {
    let usual = if facts.any(fact!("armed")) { "weapon" } else { "strike" };
    let own = older.map(|bx| Vec::from_iter(attacks_in(&bx.attacks))).unwrap_or_else(|| {
        vec![(rank.damage.div_ceil(DAMAGE_FOR_AN_ATTACK).clamp(1, 3), usual, Some(Dice::new(1, 6, 0)))]
    });
    let share = |count: u32, dice: Option<Dice>| f64::from(count) * dice.map_or(0.0, |dice| dice.mean());
    let whole = own.iter().map(|&(count, _, dice)| share(count, dice)).sum::<f64>().max(1.0);
    let attack = |&(count, name, dice): &(u32, &str, Option<Dice>)| {
        let (name, harm) = (singular(name, count), f64::from(rank.damage) * share(count, dice) / whole);
        // One blow that dealt a whole round's damage would fell a character.
        let count = if own.len() == 1 && count == 1 && harm > 20.0 { 2 } else { count.clamp(1, MOST_OF_AN_ATTACK) };
        let has = |word: &str| name.split(' ').any(|own| own.ends_with(word));
        let kind = rules.damage_types.iter().find(|(_, words)| words.iter().any(|word| has(word)));
        let kind = kind.map_or(&rules.usual_damage, |(kind, _)| kind).clone();
        let damage = dice.map(|_| Damage { dice: dice_for(harm / f64::from(count), rank.hit - rank.pb), kind });
        let is_missile = MISSILES.iter().any(|word| has(word));
        let entry = Entry {
            name: Vec::from_iter(name.split(' ').map(capitalised)).join(" ").replace(" Or ", " or "),
            hit: Some(rank.hit),
            reach: [0, 5, 10][usize::from(!is_missile) << u8::from(facts.any(fact!("huge")))],
            range: if is_missile { "60/240" } else { "" }.to_owned(),
            damage: Vec::from_iter(damage),
            ..Entry::default()
        };
        (count, entry)
    };
    let attacks = Vec::from_iter(own.iter().filter(|(_, name, _)| !["", "none"].contains(name)).map(attack));
    let several = (attacks.iter().map(|it| it.0).sum::<u32>() > 1).then(|| {
        let each = attacks.iter().map(|(count, attack)| {
            format!("{} {} attack{}", in_words(*count), attack.name, if *count > 1 { "s" } else { "" })
        });
        Entry {
            name: "Multiattack".to_owned(),
            makes: attacks.iter().map(|(count, attack)| (attack.name.clone(), *count)).collect(),
            text: format!("It makes {}.", listed(&Vec::from_iter(each))),
            ..Entry::default()
        }
    });
    several.into_iter().chain(attacks.into_iter().map(|(_, attack)| attack)).collect()
}

fn singular(name: &str, count: u32) -> String {
    let endings = [("hooves", "hoof"), ("knives", "knife"), ("ches", "ch"), ("shes", "sh"), ("s", "")];
    let one = endings.iter().find_map(|(many, one)| Some(format!("{}{one}", name.strip_suffix(many)?)));
    one.filter(|_| count > 1).unwrap_or_else(|| name.to_owned())
}

/// Lets a villain act between the characters' turns: once a round, and more as its proficiency grows.
pub(super) fn make_legendary(stats: &mut Stats, rules: &StatsRules) {
    if !(stats.legendary.is_empty() && stats.lair.is_empty()) {
        return;
    }
    let attack = stats.routine().first().map(|(_, attack)| (attack.name.clone(), 1));
    stats.legendary.clone_from(&rules.villain);
    stats.legendary.iter_mut().take(1).for_each(|first| first.makes.extend(attack.clone()));
    stats.legendary_uses = (stats.proficiency - 1).clamp(1, 3) as u32;
}

/// It keeps its body and its blows, is harder to put down, and loses all else.
pub(super) fn risen(living: &Stats, rules: &StatsRules) -> Stats {
    let kind = kind(fact!("kind:undead"), rules);
    let [strength, dexterity, constitution, ..] = living.abilities.unwrap_or([10; 6]);
    let plain = |attack: &Entry| {
        let Entry { name, hit, reach, range, damage, .. } = attack.clone();
        Entry { name, hit, reach, range, damage, ..Entry::default() }
    };
    let several = living.actions.iter().find(|it| !it.makes.is_empty());
    let several = several.filter(|it| living.parts_of(it).all(|(_, part)| part.hit.is_some()));
    let attacks = living.actions.iter().filter(|it| it.hit.is_some()).map(plain);
    Stats {
        size: living.size.clone(),
        ac: living.ac,
        hp: living.hp.map(|hp| Dice { count: hp.count + RISEN_DICE, ..hp }),
        speed: Speed { walk: living.speed.walk, ..Speed::default() },
        abilities: Some([strength, dexterity, constitution, 3, 6, 5]),
        immune: rules.immunities.get(&kind).cloned().unwrap_or_default(),
        senses: "Darkvision 60 ft.".to_owned(),
        cr: living.cr.clone(),
        xp: living.xp,
        proficiency: living.proficiency,
        dc: living.dc,
        actions: several.cloned().into_iter().chain(attacks).collect(),
        kind,
        ..Stats::default()
    }
}

/// The formula read backwards, for a DM's creature that has only a block.
pub(in crate::content) fn to_older(known: &Stats, facts: Facts, rules: &StatsRules) -> BxFigures {
    let stats = completed(known, facts, None, rules);
    let up_to = rules.ranks.iter().take_while(|rank| Some(rank.xp) <= stats.xp);
    let xp = up_to.filter_map(|rank| rank.from).last().unwrap_or(0);
    let with_dice = |dice| HitDice { dice, plus: 0, stars: 0 };
    let hd = (0..30).map(with_dice).find(|hd| hd.xp() >= xp).unwrap_or(with_dice(30));
    let routine = stats.routine();
    let blows = routine.iter().map(|it| it.0).sum::<u32>().max(1);
    let dice = dice_for(f64::from(3 + 3 * hd.dice / 2) / f64::from(blows), 0);
    let attack = |(count, attack): &(u32, &Entry)| match (count, attack.name.to_lowercase().replace(',', "")) {
        (1, name) => format!("{name} {dice}"),
        (count, name) => format!("{count} {}s {dice}", name.trim_end_matches('s')),
    };
    let pace = |feet: u32| Some(feet.min(500) * PACE_TO_SPEED).filter(|&pace| pace > 0);
    BxFigures {
        ac: ASCENDING_BASE - stats.ac,
        hd,
        attacks: if routine.is_empty() {
            format!("strike {dice}")
        } else {
            Vec::from_iter(routine.iter().map(attack)).join(", ")
        },
        speed: pace(stats.speed.walk).unwrap_or(0),
        fly: pace(stats.speed.fly),
        swim: pace(stats.speed.swim),
        save: format!("F{}", hd.dice.max(1)),
        morale: if facts.any(fact!("mindless")) { 12 } else { 8 },
        xp: hd.xp(),
    }
}
