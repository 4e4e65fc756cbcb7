//! Chooses who holds a battle map, and what they have.

use super::company::has_reason;
use crate::content::{Facts, Grade, Habit, Habitat, at_level, fact};
use crate::generate::bestiary::Species;
use crate::generate::loot;
use crate::generate::prose::{Writer, WritingScope};
use crate::model::encounter::Setting;
use crate::model::{Text, text};

const MOST_FOES: u32 = 20;
/// A fight that is weaker than this share of its budget gets followers, or other foes.
const WEAKEST_SHARE: f64 = 0.6;
const MAGIC_ITEM_PERCENT: u32 = 12;

/// How much at home a creature is in a setting; 0 if it could not be met there.
fn affinity(setting: Setting, species: Species) -> u32 {
    use Habitat::*;
    let (facts, row) = (species.facts(), &species.creature.row);
    let is_folk =
        facts.all(fact!("talks", "hands", "eats")) && facts.any(fact!("kind:men", "kind:humanoid", "kind:giant"));
    let is_undead = facts.any(fact!("kind:undead", "kind:spirit"));
    let (habitats, barred, favoured): (&[Habitat], Facts, bool) = match setting {
        Setting::Forest => (&[Forest], Facts::NONE, false),
        Setting::Road => (&[Clear, Forest, Hills], Facts::NONE, is_folk),
        Setting::River => (&[River], Facts::NONE, false),
        Setting::Swamp => (&[Swamp], Facts::NONE, false),
        Setting::Pass => (&[Mountains, Hills], Facts::NONE, row.habitat.contains(&Mountains)),
        Setting::Desert => (&[Desert], Facts::NONE, false),
        Setting::Shore => (&[Sea], Facts::NONE, false),
        Setting::Ruin => (&[Dungeon, Temple, Barrens, Hills], Facts::NONE, false),
        Setting::Graveyard => (&[Tomb], fact!("huge"), is_undead),
        Setting::Camp if !is_folk || row.group.mean() <= 1.0 => return 0,
        Setting::Camp => (&[Clear, Forest, Hills, Barrens], fact!("huge"), false),
        Setting::Cave => (&[Cave], fact!("huge"), false),
        Setting::Crypt => (&[Tomb], fact!("huge"), is_undead),
        Setting::Tavern if !facts.all(fact!("talks", "hands")) => return 0,
        Setting::Tavern => (&[Town], fact!("big", "huge"), is_folk),
        Setting::Street => (&[Town], fact!("huge"), is_folk),
        Setting::Ship if !facts.any(fact!("hands", "flies")) => return 0,
        Setting::Ship => (&[Sea], fact!("huge"), is_folk),
        Setting::Bridge if !facts.any(fact!("talks", "flies")) => return 0,
        Setting::Bridge => (&[River, Hills], fact!("tiny", "huge", "kind:cold", "kind:fire"), is_folk),
        Setting::Temple => (&[Temple], fact!("huge", "kind:cold", "kind:water"), row.habitat.first() == Some(&Temple)),
        Setting::Sewer => (&[Sewer], fact!("huge"), facts.any(fact!("swims", "kind:slime"))),
        Setting::Mine => (&[Mine], fact!("huge"), row.habitat.first() == Some(&Mine)),
        Setting::Farm if row.habitat.first() == Some(&Jungle) => return 0,
        Setting::Farm => (&[Clear, Forest, Hills], fact!("huge", "kind:cold", "kind:plant", "caster"), is_folk),
        Setting::Docks if !row.habitat.contains(&Sea) && !facts.any(fact!("armed", "swims", "kind:shifter")) => {
            return 0;
        }
        Setting::Docks => (&[Sea, Town], fact!("huge", "kind:cold", "caster"), row.habitat.contains(&Sea)),
        Setting::Tower => (&[Arcane], fact!("huge"), facts.any(fact!("caster", "kind:animated"))),
        Setting::ThroneRoom if !facts.all(fact!("talks", "hands")) && !facts.any(fact!("kind:animated")) => return 0,
        Setting::ThroneRoom => (&[Town, Temple, Dungeon], fact!("tiny", "huge"), is_folk),
        Setting::Lava if !facts.any(fact!("kind:fire", "kind:demon", "armed")) => return 0,
        Setting::Lava => (&[Fire], Facts::NONE, facts.any(fact!("kind:fire"))),
        Setting::Ice => (&[Ice], fact!("kind:fire"), facts.any(fact!("kind:cold"))),
    };
    let is_barred =
        facts.any(barred | fact!("aquatic", "rooted", "kindly")) || row.villain.is_some() || row.coven || row.peaceable;
    let is_at_home = row.habitat.iter().any(|habitat| habitats.contains(habitat));
    u32::from(is_at_home && !is_barred) * if favoured { 5 } else { 1 } * if row.favoured { 10 } else { 1 }
}

/// One or two groups of at most `squares` creatures, that about fill the system's budget for the party.
pub fn choose<'c>(
    setting: Setting,
    party: u32,
    squares: u32,
    will_do: &dyn Fn(Species) -> bool,
    writer: &mut Writer<'c>,
) -> Option<Vec<(Species<'c>, u32)>> {
    let (content, rules, level) = (writer.content, writer.rules, f64::from(writer.danger));
    let (is_budgeted, share) = (!rules.budget.is_empty(), writer.rng.real(0.8, 1.1));
    let grade = if is_budgeted && share > 1.0 { Grade::High } else { Grade::Moderate };
    let budget = f64::from(party) * rules.strength_for(grade, writer.danger) * if is_budgeted { 1.0 } else { share };
    let most = MOST_FOES.min(if is_budgeted { 2 } else { 3 } * party).min(squares);
    // No one creature is so far above the party that it cannot be hurt.
    let strongest = if is_budgeted { budget } else { budget.min(1.0 + 1.8 * level).max(1.0) };
    let number = |species: Species, budget: f64, most: u32| {
        let usual = species.creature.row.group.mean();
        let largest = if usual <= 1.0 { 1 } else { (usual * 2.5) as u32 };
        ((budget / species.strength(rules)) as u32).min(largest).min(most)
    };
    let strength = |(species, count): (Species, u32)| species.strength(rules) * f64::from(count);
    let met = content
        .creatures_in(rules)
        .map(Species::living)
        .filter(|&species| affinity(setting, species) > 0 && will_do(species));
    let met: Vec<(Species, u32)> = met.map(|species| (species, number(species, budget, most).max(1))).collect();
    let weakest = met.iter().map(|(species, _)| species.strength(rules)).reduce(f64::min)?;
    let bearable: Vec<_> =
        met.into_iter().filter(|(species, _)| species.strength(rules) <= strongest.max(weakest)).collect();
    let enough = bearable.iter().copied().map(strength).reduce(f64::max)?.min(budget) * WEAKEST_SHARE;
    let worthy = bearable.iter().filter(|&&group| strength(group) >= enough);
    // A camp needs a company, so its odds rise steeply with the number met, up to five.
    let (species, mut count) = writer.rng.weighted(worthy.map(|&group| {
        (group, affinity(setting, group.0) * if setting == Setting::Camp { group.1.min(5).pow(3) } else { 1 })
    }))?;

    let pets = species.creature.row.pets.iter().filter_map(|id| Species::by_id(content, id));
    let pets = pets.filter(|pet| {
        !pet.creature.row.peaceable
            && pet.creature.is_in(rules)
            && will_do(*pet)
            && !pet.facts().any(fact!("aquatic", "huge"))
            && !matches!(setting, Setting::Tavern | Setting::Ship)
    });
    let is_lesser =
        |other: &Species| other.strength(rules) < species.strength(rules) && species.facts().any(fact!("talks"));
    let allies = bearable.iter().map(|(other, _)| *other).filter(is_lesser).map(|ally| (ally, 1));
    let willing = allies.chain(pets.map(|pet| (pet, 12)));
    let followers =
        writer.rng.weighted(willing.filter(|&(other, _)| has_reason(content, (species, count), (other, 1))));
    let has_pets = followers.is_some_and(|pets| species.creature.row.pets.contains(&pets.id()));
    if followers.is_some() && count > 2 && (has_pets || writer.rng.percent(40)) {
        count = count * 2 / 3;
    }
    let spare = budget - strength((species, count));
    let followers = followers.map(|followers| (followers, number(followers, spare, most.saturating_sub(count))));
    let is_worth_listing = |&group: &(Species, u32)| group.1 > 0 && strength(group) >= budget * 0.15;
    Some([(species, count)].into_iter().chain(followers.filter(is_worth_listing)).collect())
}

/// A few hundredths of what the party needs for its next level.
pub fn treasure<'c>(
    species: Species<'c>,
    options: &super::EncounterOptions,
    writer: &mut Writer<'c>,
    scope: &mut WritingScope<'c>,
) -> Text {
    let row = &species.creature.row;
    let (habit, thousandths) = match row.treasure {
        Habit::None => (Habit::Bones, (3, 8)),
        Habit::Hoard => (Habit::Carried, (30, 60)),
        habit => (habit, (15, 40)),
    };
    let for_a_level =
        options.treasure.of(at_level(&writer.rules.treasure.per_character, writer.danger) * options.party_size);
    let gp = for_a_level * writer.rng.range(thousandths.0, thousandths.1) as u32 / 1000;
    let mut found = loot::hoard(writer, scope, habit, gp.max(10));
    if writer.rng.percent(MAGIC_ITEM_PERCENT) {
        found.add_item(writer, scope);
    }
    let can_carry = species.facts().any(fact!("hands")) || habit != Habit::Carried;
    let place = writer.line(loot::place_table(if can_carry { habit } else { Habit::Bones }), scope);
    let mut treasure = text![place.capitalised(), ": ", found.into_text()];
    treasure.push_sentence(species.price_of_parts(1 + usize::from(scope.plural)).unwrap_or_default());
    treasure
}
