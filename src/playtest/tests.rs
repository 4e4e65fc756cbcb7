//! Duels whose odds can be worked out on paper. The working is beside each.

use super::*;
use crate::content::system::{BxFigures, CharacterSheet, DtgFigures};
use crate::content::{Content, FigureSet, Nature, When, attacks_in};
use crate::model::{Character, Figures, SheetFigures, StatBlock, Weapon};

const DUELS: u32 = 40_000;
/// Kills at the end of the first round, so that only what happens before counts.
const ONE_ROUND: &str = "strikes = 'last'\npowers = [{ does = 'kill' }]";

struct Duel {
    hero: Character,
    foe: StatBlock,
    hp: Vec<u32>,
    spells: Copies,
}

/// Each has 1 hit point. In B/X the hero needs 13 (0.4) and the foe 15 (0.3). In Dungeons To Go the hero has
/// the advantage (0.55) and the foe has not (0.25). In fifth edition the odds are those of B/X.
fn duel(system: FigureSet, combat: &str) -> Duel {
    let (attacks, hd) = ("club 1d6".to_owned(), "1".to_owned().try_into().unwrap());
    let (sheet, bonus, figures) = match system {
        FigureSet::Bx => (
            SheetFigures::Bx { ac: 4, thac0: 19, saves: [12, 13, 14, 15, 16] },
            0,
            Figures::Bx(BxFigures {
                ac: 6,
                hd,
                attacks,
                speed: 90,
                fly: None,
                swim: None,
                save: "F1".into(),
                morale: 12,
                xp: 10,
            }),
        ),
        FigureSet::Stats => (
            SheetFigures::Stats(CharacterSheet {
                ac: 18,
                saves: [0, 3, 0, 0, 0, 0],
                spell_dc: Some(13),
                ..CharacterSheet::default()
            }),
            2,
            Figures::Stats(toml::from_str("ac = 15\ndc = 14\nactions = [{ hit = 3, damage = ['1d6'] }]").unwrap()),
        ),
        FigureSet::Dtg => (
            SheetFigures::Dtg { db: 2, initiative: 0, save: 0, resists: vec!["breath".into()] },
            2,
            Figures::Dtg(DtgFigures { hd: 4, ab: 2, db: 1, attacks, speed: 6, table: None, flies: false }),
        ),
    };
    let sword =
        Weapon { name: "sword".into(), bonus, damage: vec!["1d8".parse().unwrap()], missile: false, magic: false };
    let hero = Character {
        name: String::new(),
        class: String::new(),
        level: 1,
        alignment: String::new(),
        abilities: [10; 6],
        hp: 1,
        figures: sheet,
        speed: 6,
        weapons: vec![sword],
        blows: 1,
        turns_undead: false,
        talents: Vec::new(),
        spells: Vec::new(),
        spells_a_day: None,
        scroll: None,
        backgrounds: Vec::new(),
        gear: Vec::new(),
        gp: 0,
        about: String::new(),
    };
    let foe = StatBlock {
        name: "foe".into(),
        plural: "foes".into(),
        look: String::new(),
        line: Default::default(),
        special: String::new(),
        figures,
        xp: 0,
        saves: [12, 13, 14, 15, 16],
        caster_level: 0,
        natures: vec![Nature::Living],
        likeness: None,
        combat: toml::from_str(combat).unwrap(),
    };
    Duel { hero, foe, hp: vec![1], spells: Copies::default() }
}

impl Duel {
    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    fn knowing(mut self, power: &str) -> Self {
        self.hero.spells = vec!["spell".into(); 2];
        self.spells.powers.insert("spell".into(), toml::from_str(power).unwrap());
        self
    }

    /// The shares of wins and deaths, and the hit points lost.
    fn play(self) -> [f64; 3] {
        let copies = Copies { creatures: [("foe".to_owned(), self.foe)].into(), ..self.spells };
        let group = Group { creature: "foe".into(), hp: self.hp, name: None, spells: Vec::new(), danger: None };
        let tally = simulate(&[self.hero], &[group], &copies, DUELS);
        [tally.wins.into(), tally.deaths.into(), tally.hp_lost as f64].map(|sum| sum / f64::from(DUELS))
    }

    #[track_caller]
    fn assert_won(self, odds: f64) {
        assert_near(self.play()[0], odds);
    }
}

/// Within four standard errors.
#[track_caller]
fn assert_near(share: f64, odds: f64) {
    assert!((share - odds).abs() <= 4.0 * (odds * (1.0 - odds) / f64::from(DUELS)).sqrt(), "{share}, not {odds}");
}

fn bx(combat: &str) -> Duel {
    duel(FigureSet::Bx, combat)
}

fn dtg(combat: &str) -> Duel {
    duel(FigureSet::Dtg, combat)
}

fn change_bx(change: impl FnOnce(&mut BxFigures)) -> impl FnOnce(&mut Duel) {
    |duel| match &mut duel.foe.figures {
        Figures::Bx(bx) => change(bx),
        _ => unreachable!(),
    }
}

#[test]
fn a_bx_duel_to_the_first_hit() {
    // The foe strikes before or with the hero 21 times in 36, and the hero before or with the foe as often.
    // Both miss 0.6 x 0.7 of the rounds.
    let [wins, deaths, _] = bx("").play();
    assert_near(wins, 0.4 * (1.0 - 0.3 * 21.0 / 36.0) / (1.0 - 0.42));
    assert_near(deaths, 0.3 * (1.0 - 0.4 * 15.0 / 36.0) / (1.0 - 0.42));
}

#[test]
fn a_dtg_duel_to_the_first_hit() {
    // Going first, the hero wins 0.55 / (1 - 0.45 x 0.75); going second, three quarters of that.
    let first = 0.55 / (1.0 - 0.45 * 0.75);
    dtg("").assert_won(first * (0.5 + 0.5 * 0.75));
    // With +5 to initiative the hero is first in 280 of the 385 rolls that are not ties.
    let quick = SheetFigures::Dtg { db: 2, initiative: 5, save: 0, resists: Vec::new() };
    dtg("").with(|duel| duel.hero.figures = quick).assert_won(first * (280.0 + 105.0 * 0.75) / 385.0);
}

#[test]
fn fifth_edition_duels() {
    let fifth = |combat: &str| duel(FigureSet::Stats, combat);
    fifth("").assert_won(0.4 / (1.0 - 0.6 * 0.7) * (0.5 + 0.5 * 0.7));
    // A 20 always hits. Only then can 1d8 reach 10, as 2d8 does in 28 of 64 rolls.
    fifth(ONE_ROUND).with(|duel| duel.hero.weapons[0].bonus = -20).assert_won(0.05);
    fifth(ONE_ROUND).with(|duel| duel.hp = vec![10]).assert_won(0.05 * 28.0 / 64.0);
    // At +3 against DC 14 the hero saves half the time, and must then hit.
    let gaze = "strikes = 'first'\npowers = [{ does = 'kill', save = 'dex', in_six = 6 }]";
    fifth(gaze).assert_won(0.5 * 0.4 / (1.0 - 0.5 * 0.6));
    // DC 13 is failed on 1 to 12, or with magic resistance 1 to 8. Its +5 hits AC 15 on 10.
    let spell =
        |ward: &str, power| fifth(&format!("{ONE_ROUND}\n{ward}")).knowing(power).with(|duel| duel.hp = vec![50]);
    spell("", "does = 'kill'\nsave = 'wis'").assert_won(0.6);
    spell("wards = 4", "does = 'kill'\nsave = 'wis'").assert_won(0.4);
    spell("resolve = 1", "does = 'kill'\nsave = 'wis'").assert_won(0.0);
    spell("", "damage = '50'\naimed = true").assert_won(0.55);
}

#[test]
fn a_duel_to_two_hits_each() {
    // The foe always leads, and each blow deals 1. W(a, b) is the hero's chance with a and b hit points.
    let (p, q) = (0.4, 0.3);
    let busy = 1.0 - (1.0 - p) * (1.0 - q);
    let w11 = (1.0 - q) * p / busy;
    let w21 = (p + q * (1.0 - p) * w11) / busy;
    let w12 = (1.0 - q) * p * w11 / busy;
    let w22 = (q * p * w11 + q * (1.0 - p) * w12 + (1.0 - q) * p * w21) / busy;
    let duel = bx("strikes = 'first'").with(change_bx(|bx| bx.attacks = "pin 1".into()));
    duel.with(|duel| (duel.hero.hp, duel.hp, duel.hero.weapons[0].damage) = (2, vec![2], vec!["1".parse().unwrap()]))
        .assert_won(w22);
}

#[test]
fn damage_is_rolled_and_a_dtg_twenty_doubles_it() {
    // 1d8 reaches 5 half the time. It reaches 10 only when doubled, from 5 up.
    bx(ONE_ROUND).with(|duel| duel.hp = vec![5]).assert_won(0.4 * 0.5);
    bx(ONE_ROUND).with(|duel| duel.hp = vec![10]).assert_won(0.0);
    dtg(ONE_ROUND).with(|duel| duel.hp = vec![10]).assert_won(0.05 * 0.5);
    dtg(ONE_ROUND).with(|duel| duel.hero.weapons[0].bonus = 1).assert_won(0.25);
}

#[test]
fn the_expert_table_repeats_its_twenties() {
    for (ac, bonus, odds) in [(0, 0, 0.1), (-5, 0, 0.05), (-5, 2, 0.15), (-6, 0, 0.0), (-6, 1, 0.05), (9, 12, 0.95)] {
        bx(ONE_ROUND).with(change_bx(|bx| bx.ac = ac)).with(|duel| duel.hero.weapons[0].bonus = bonus).assert_won(odds);
    }
}

#[test]
fn morale_breaks_in_bx_and_never_in_dtg() {
    // 2d6 beats 7 fifteen times in 36. A lone creature checks at half its hit points, which 1d8 takes from 4 up.
    let shaky = || bx(ONE_ROUND).with(change_bx(|bx| bx.morale = 7));
    shaky().with(|duel| duel.hp = vec![1; 5]).assert_won(0.4 * 15.0 / 36.0);
    shaky().with(|duel| duel.hp = vec![8]).assert_won(0.4 * (1.0 + 4.0 * 15.0 / 36.0) / 8.0);
    dtg(ONE_ROUND).with(|duel| duel.hp = vec![1; 5]).assert_won(0.0);
}

#[test]
fn saves_follow_each_system() {
    // Each round the hero must save and then hit: s p / (1 - s (1 - p)).
    let odds = |s: f64, p: f64| s * p / (1.0 - s * (1.0 - p));
    let gaze = |save: &str| format!("strikes = 'first'\npowers = [{{ does = 'kill', save = '{save}', in_six = 6 }}]");
    bx(&gaze("poison")).assert_won(odds(0.45, 0.4));
    bx(&gaze("breath")).assert_won(odds(0.3, 0.4));
    dtg(&gaze("poison")).assert_won(odds(0.3, 0.55));
    dtg(&gaze("breath")).assert_won(odds(0.5, 0.55));
    // A creature of 4 HD saves at +2, so it fails 12 times in 20.
    dtg(ONE_ROUND).knowing("does = 'kill'\nsave = 'death'").with(|duel| duel.hp = vec![50]).assert_won(0.6);
}

#[test]
fn breath_is_halved_by_a_save() {
    // It breathes its 10 hit points each round until it is hit. The hero loses 10, or 5 on a save of 0.3.
    let dragon = "strikes = 'first'\npowers = [{ scale = 'hit-points', save = 'breath', half = true }]";
    let duel = bx(dragon).with(|duel| (duel.hero.hp, duel.hp) = (50, vec![10]));
    let duel = duel.with(|duel| duel.hero.weapons[0].damage = vec!["10".parse().unwrap()]);
    // With a hit on 2 and up, it breathes 1 / 0.95 times.
    let [_, _, lost] = duel.with(|duel| duel.hero.weapons[0].bonus = 20).play();
    assert!((lost - 8.5 / 0.95).abs() < 0.06, "{lost}");
}

#[test]
fn slow_poison_kills_the_winner() {
    // The foe bites once (0.3), the save fails (0.55), and the bite's own damage cannot kill.
    let snake = "strikes = 'first'\npowers = [{ when = 'hit', does = 'doom', save = 'poison' }]";
    let duel = bx(snake).with(change_bx(|bx| bx.attacks = "bite".into())).knowing("does = 'kill'");
    let [wins, deaths, _] = duel.play();
    assert_near(wins, 1.0);
    assert_near(deaths, 0.3 * 0.55);
}

#[test]
fn defences_turn_weapons_and_spells() {
    let warded = |ward: &str| bx(&format!("{ONE_ROUND}\n{ward}")).with(|duel| duel.hp = vec![3]);
    warded("harmed_by = 'magic'").assert_won(0.0);
    warded("harmed_by = 'magic'").with(|duel| duel.hero.weapons[0].magic = true).assert_won(0.4 * 6.0 / 8.0);
    warded("harmed_by = 'silver'").assert_won(0.4 * 2.0 / 4.0);
    warded("halves = 'weapons'").assert_won(0.4 * 3.0 / 8.0);
    warded("defence = 4").assert_won(0.2 * 6.0 / 8.0);
    warded("images = 1").assert_won(0.0);
    warded("shrugs_spells = 2").knowing("does = 'kill'").assert_won(4.0 / 6.0);
    warded("immune = ['sleep']").knowing("does = 'hold'\nelement = 'sleep'").assert_won(0.4 * 6.0 / 8.0);
}

#[test]
fn sleep_takes_its_hit_dice_in_half_the_trials() {
    // 2d8 reaches 9 in 36 of 64 rolls.
    let mage = || bx(ONE_ROUND).knowing("does = 'hold'\nhit_dice = '2d8'").with(|duel| duel.hp = vec![9; 9]);
    mage().assert_won(36.0 / 64.0);
    mage().with(|duel| duel.hero.spells.truncate(1)).assert_won(18.0 / 64.0);
}

#[test]
fn a_cleric_turns_by_the_table() {
    for (rank, level, odds) in [(1, 1, 21.0 / 36.0), (3, 1, 3.0 / 36.0), (4, 1, 0.0), (1, 2, 1.0), (0, 9, 0.0)] {
        let undead =
            bx(&format!("{ONE_ROUND}\nturned_as = {rank}")).with(|duel| duel.foe.natures = vec![Nature::Undead]);
        undead
            .with(|duel| (duel.hero.turns_undead, duel.hero.level, duel.hp) = (true, level, vec![90]))
            .assert_won(odds);
    }
}

#[test]
fn every_power_is_named_and_rides_on_an_attack_that_exists() {
    for creature in &Content::builtin().unwrap().creatures {
        for (system, attacks) in [(FigureSet::Bx, &creature.bx.attacks), (FigureSet::Dtg, &creature.dtg.attacks)] {
            for power in creature.row.combat.under(system).powers {
                let carriers =
                    attacks_in(attacks).filter(|it| power.with.as_ref().is_none_or(|word| it.1.contains(word)));
                let needed = if power.when == When::BothHit { 2 } else { 1 };
                assert!(
                    !power.name.is_empty() && carriers.map(|it| it.0).sum::<u32>() >= needed,
                    "{}",
                    creature.row.id
                );
            }
        }
    }
}
