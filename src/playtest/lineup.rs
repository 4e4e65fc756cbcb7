//! The two sides of a fight, in the same terms whether they are characters or creatures.

use std::sync::LazyLock;

use super::worth;
use crate::content::{Combat, Does, FigureSet, Nature, Power, UNARMOURED, When, attacks_in};
use crate::dice::Dice;
use crate::model::{Character, Copies, Figures, Group, SheetFigures};

pub const PARTY: usize = 0;
pub const FOES: usize = 1;
/// No more of one fighter's spells and powers than this are ever used.
pub const MOST_ACTIONS: usize = 8;
/// No more creatures than this can reach one character.
pub const CROWD: usize = 3;
const MOST_BLOWS: u32 = 20;
const DTG_SAVE: i32 = 15;
/// For each `Save`: its column in B/X, and its name in Dungeons To Go.
const SAVES: [(usize, &str); 8] = [
    (0, "poison"),
    (0, "death"),
    (2, "paralysis"),
    (2, "petrification"),
    (3, "breath"),
    (3, "blasts"),
    (4, "spells"),
    (4, "control"),
];

static ORDINARY: LazyLock<Combat> = LazyLock::new(Combat::default);
static TURNING: LazyLock<Power> = LazyLock::new(|| Power {
    does: Does::Turn,
    only: Some(Nature::Undead),
    hit_dice: Some(Dice::new(2, 6, 0)),
    ..Power::default()
});

/// One character, or one group of creatures.
#[derive(Clone)]
pub struct Profile<'a> {
    pub hp: &'a [u32],
    /// Or Hit Dice.
    pub level: i32,
    pub caster_level: i32,
    /// How far its armour class is below 9, or its DB.
    pub armour: i32,
    pub blows: Vec<Blow<'a>>,
    /// The least roll for each `Save`.
    pub saves: [i32; 8],
    pub morale: Option<i32>,
    pub initiative: i32,
    pub natures: &'a [Nature],
    pub turning_rank: i32,
    pub combat: &'a Combat,
    /// What it would rather do than attack, best first.
    pub actions: Vec<Action<'a>>,
    /// How many spells it can cast.
    pub castings: u32,
    /// How likely a foe is to pick it, against the others of its side.
    pub exposure: u32,
}

#[derive(Clone)]
pub struct Blow<'a> {
    /// The roll that hits armour class 9, or the AB.
    pub skill: i32,
    pub bonus: i32,
    pub damage: Vec<Dice>,
    pub magic: bool,
    pub riders: Vec<&'a Power>,
}

#[derive(Clone)]
pub struct Action<'a> {
    pub power: &'a Power,
    pub uses: u32,
    pub is_spell: bool,
    /// In the enemy's hit points.
    pub worth: f64,
}

pub struct Lineup<'a> {
    pub system: FigureSet,
    pub sides: [Vec<Profile<'a>>; 2],
}

impl<'a> Lineup<'a> {
    /// The party is halfway through its day: each lineup has the spells that the other lacks.
    pub fn both(party: &'a [Character], groups: &'a [Group], copies: &'a Copies) -> [Self; 2] {
        let is_dtg = party.iter().any(|it| matches!(it.figures, SheetFigures::Dtg { .. }));
        let system = if is_dtg { FigureSet::Dtg } else { FigureSet::Bx };
        let mut foes: Vec<Profile> = groups.iter().filter_map(|group| creatures(group, copies)).collect();
        foes.sort_by_key(|profile| profile.level);
        [0, 1].map(|half| {
            let mut members: Vec<Profile> = party.iter().map(|it| character(it, half, copies)).collect();
            members.sort_by_key(|member| -member.armour);
            members.iter_mut().take(party.len().div_ceil(2)).for_each(|front_rank| front_rank.exposure = 3);
            let mut lineup = Self { system, sides: [members, foes.clone()] };
            lineup.rank_actions();
            lineup
        })
    }

    fn rank_actions(&mut self) {
        for side in [PARTY, FOES] {
            for i in 0..self.sides[side].len() {
                let mut actions = std::mem::take(&mut self.sides[side][i].actions);
                let user = &self.sides[side][i];
                let attack = worth::of_attacks(self, side, user, Default::default());
                actions.iter_mut().for_each(|action| action.worth = worth::of_action(self, side, user, action));
                // A creature with a set chance of using a power uses it, wisely or not.
                actions.retain(|action| action.worth > attack || action.power.in_six.is_some());
                actions.sort_by(|a, b| b.worth.total_cmp(&a.worth));
                actions.truncate(MOST_ACTIONS);
                self.sides[side][i].actions = actions;
            }
        }
    }
}

impl<'a> Profile<'a> {
    pub fn count(&self) -> f64 {
        self.hp.len() as f64
    }

    pub fn total_hp(&self) -> f64 {
        self.hp.iter().copied().map(f64::from).sum()
    }

    pub fn powers(&self, when: When) -> impl Iterator<Item = &'a Power> + use<'a> {
        self.combat.powers.iter().filter(move |power| power.when == when)
    }
}

fn action(power: &Power, uses: u32, is_spell: bool) -> Action<'_> {
    Action { power, uses, is_spell, worth: 0.0 }
}

fn character<'a>(character: &'a Character, half: usize, copies: &'a Copies) -> Profile<'a> {
    let (skill, armour, saves, initiative) = match &character.figures {
        SheetFigures::Bx { ac, thac0, saves } => {
            (thac0 - UNARMOURED, UNARMOURED - ac, SAVES.map(|(column, _)| saves[column]), 0)
        }
        SheetFigures::Dtg { db, initiative, save, resists } => {
            let least = |(_, name)| DTG_SAVE - save - 4 * i32::from(resists.iter().any(|it| it == name));
            (0, *db, SAVES.map(least), *initiative)
        }
    };
    let blow = character.weapons.first().map(|weapon| Blow {
        skill,
        bonus: weapon.bonus,
        damage: weapon.damage.clone(),
        magic: weapon.magic,
        riders: Vec::new(),
    });
    let spells = character.spells.iter().enumerate().filter_map(|(slot, name)| {
        let power = copies.powers.get(name)?;
        let is_single = character.spells_a_day.is_none() || power.uses.is_some();
        (!is_single || slot % 2 == half).then(|| action(power, if is_single { 1 } else { u32::MAX }, true))
    });
    Profile {
        hp: std::slice::from_ref(&character.hp),
        level: character.level as i32,
        caster_level: character.level as i32,
        armour,
        blows: blow.map_or(Vec::new(), |blow| vec![blow; character.blows.min(MOST_BLOWS) as usize]),
        saves,
        morale: None,
        initiative,
        natures: &[Nature::Living, Nature::Person, Nature::ManSized],
        turning_rank: 0,
        combat: &ORDINARY,
        actions: spells.chain(character.turns_undead.then(|| action(&TURNING, u32::MAX, false))).collect(),
        castings: character.spells_a_day.map_or(u32::MAX, |count| (count + half as u32) / 2),
        exposure: 1,
    }
}

fn creatures<'a>(group: &'a Group, copies: &'a Copies) -> Option<Profile<'a>> {
    let block = copies.creatures.get(&group.creature).filter(|_| !group.hp.is_empty())?;
    let combat = &block.combat;
    let (level, skill, armour, attacks, saves, morale, rank) = match &block.figures {
        Figures::Bx(bx) => (
            bx.hd.dice,
            bx.hd.thac0() - UNARMOURED,
            UNARMOURED - bx.ac,
            &bx.attacks,
            SAVES.map(|(column, _)| block.saves[column] as i32),
            Some(bx.morale as i32),
            // The table puts the ghoul, wight, wraith, mummy and spectre one above their Hit Dice.
            bx.hd.dice.max(1) + u32::from(bx.hd.stars > 0 && bx.hd.dice < 7),
        ),
        Figures::Dtg(dtg) => (dtg.hd, dtg.ab, dtg.db, &dtg.attacks, [DTG_SAVE - dtg.save_bonus() as i32; 8], None, 0),
    };
    let blows = attacks_in(attacks).flat_map(|(count, name, damage)| {
        let carries = |it: &&Power| it.when == When::Hit && it.with.as_ref().is_none_or(|word| name.contains(word));
        let riders = combat.powers.iter().filter(carries).collect();
        let blow = Blow { skill, bonus: combat.attack, damage: Vec::from_iter(damage), magic: false, riders };
        std::iter::repeat_n(blow, count.min(MOST_BLOWS) as usize)
    });
    let own = combat.powers.iter().filter(|power| power.when == When::Action);
    let spells = group.spells.iter().filter_map(|name| copies.powers.get(name)).map(|power| action(power, 1, true));
    Some(Profile {
        hp: &group.hp,
        level: level.max(1) as i32,
        caster_level: block.caster_level.max(1) as i32,
        armour,
        blows: blows.take(MOST_BLOWS as usize).collect(),
        saves,
        morale,
        initiative: 0,
        natures: &block.natures,
        turning_rank: combat.turned_as.unwrap_or(rank) as i32,
        combat,
        actions: own.map(|power| action(power, power.uses.unwrap_or(u32::MAX), false)).chain(spells).collect(),
        castings: u32::MAX,
        exposure: 1,
    })
}
