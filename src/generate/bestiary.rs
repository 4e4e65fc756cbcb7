//! Creatures as a rule system sees them: level, hit points, spells and stat block. Also the risen-dead template.

use super::prose::{Deck, Scope, Writer};
use crate::content::english::{article, capitalised, in_figures, in_words};
use crate::content::{
    ASCENDING_BASE, BxFigures, Casting, Content, Creature, DtgFigures, Facts, FigureSet, HitDice, Pronoun, Ruleset,
    SpellList,
};
use crate::content::{Combat, Nature, at_level, card_for, fact, row_for};
use crate::dice::Dice;
use crate::model::{Figures, Group, StatBlock};
use crate::seed::Stream;

const RISEN: &str = "risen";
const RISEN_HIT_DICE: u32 = 2;
/// The most spells that one caster is given, so that its entry stays usable.
const MOST_SPELLS: usize = 8;
/// Three witches together cast as this many levels higher.
const COVEN_BONUS: u32 = 2;

#[derive(Clone, Copy)]
pub struct Species<'c> {
    pub creature: &'c Creature,
    pub risen: bool,
}

impl<'c> Species<'c> {
    pub fn living(creature: &'c Creature) -> Self {
        Self { creature, risen: false }
    }

    /// Only what had flesh and bones can rise.
    pub fn risen(creature: &'c Creature) -> Option<Self> {
        let facts = creature.facts;
        let can_rise = facts.any(fact!("eats"))
            && facts.any(fact!("kind:men", "kind:humanoid", "kind:giant", "kind:beast"))
            && !facts.any(fact!("caster", "kind:swarm", "tiny", "rooted", "aquatic"));
        can_rise.then_some(Self { creature, risen: true })
    }

    pub fn by_id(content: &'c Content, id: &str) -> Option<Self> {
        let risen = || Self::risen(content.creature(id.strip_prefix(RISEN)?.strip_prefix('-')?)?);
        content.creature(id).map(Self::living).or_else(risen)
    }

    pub fn id(self) -> String {
        if self.risen { format!("{RISEN}-{}", self.creature.row.id) } else { self.creature.row.id.clone() }
    }

    pub fn noun(self, count: u32) -> String {
        let noun = self.creature.noun(count);
        if self.risen { format!("{RISEN} {noun}") } else { noun.to_owned() }
    }

    pub fn the(self, count: u32) -> String {
        let [risen, space] = if self.risen { [RISEN, " "] } else { ["", ""] };
        ["the ", risen, space, self.creature.noun(count)].concat()
    }

    /// Such as "four" and "ghouls", or "an" and "ogre".
    pub fn counted(self, count: usize) -> (String, String) {
        let noun = self.noun(count as u32);
        (if count == 1 { article(&noun).to_owned() } else { in_words(count as u32) }, noun)
    }

    /// What it passes for. The risen have lost the knack.
    pub fn guise(self) -> Option<&'c [String; 2]> {
        self.creature.row.guise.as_ref().filter(|_| !self.risen)
    }

    /// As `counted`, for what is read aloud.
    pub fn as_seen(self, count: usize) -> (String, String) {
        match self.guise() {
            Some([one, _]) if count == 1 => (article(one).to_owned(), one.clone()),
            Some([_, many]) => (in_words(count as u32), many.clone()),
            None => self.counted(count),
        }
    }

    /// Makes a scope's `{the}` and `{they}` mean so many of these.
    pub fn introduce(self, count: usize, scope: &mut Scope<'c>) {
        scope.context.tags[2] = &self.creature.row.tags;
        scope.speak_of(self.the(count as u32), count, self.pronoun(), self.facts());
    }

    /// What its pelt or glands fetch.
    pub fn price_of_parts(self, count: usize) -> Option<String> {
        let parts = self.creature.row.parts.as_ref().filter(|_| !self.risen)?;
        let each = if count > 1 { " a carcass" } else { "" };
        Some(format!("{}: {} gp{each}.", capitalised(&parts.name), in_figures(parts.gp)))
    }

    pub fn pronoun(self) -> Pronoun {
        if self.risen { Pronoun::It } else { self.creature.row.pronoun }
    }

    pub fn facts(self) -> Facts {
        if !self.risen {
            return self.creature.facts;
        }
        let life = Facts::family("kind:")
            .fold(fact!("eats", "talks", "cunning", "animal", "kindly", "flies"), |all, kind| all | kind);
        self.creature.facts.without(life) | fact!("kind:undead", "mindless")
    }

    /// Whose names it bears.
    pub fn culture(self) -> &'c str {
        let cultures = [
            (fact!("kind:men", "kind:shifter"), "common"),
            (fact!("kind:fey"), "fey"),
            (fact!("kind:humanoid", "kind:giant"), "goblin"),
            (fact!("kind:dragon"), "draconic"),
            (fact!("kind:demon", "kind:fire"), "infernal"),
            (fact!("kind:undead", "kind:spirit"), "old-empire"),
        ];
        let usual = cultures.into_iter().find(|(kinds, _)| self.facts().any(*kinds));
        self.creature.row.culture.as_deref().or(usual.map(|(_, culture)| culture)).unwrap_or("deep")
    }

    fn bx(self) -> BxFigures {
        let mut bx = self.creature.bx.clone();
        if self.risen {
            let hd = self.bx_hit_dice();
            bx = BxFigures { hd, fly: None, save: format!("F{}", hd.dice), morale: 12, xp: hd.xp(), ..bx };
        }
        bx
    }

    fn bx_hit_dice(self) -> HitDice {
        let hd = self.creature.bx.hd;
        if self.risen { HitDice { dice: hd.dice + RISEN_HIT_DICE, plus: 0, stars: 1 } } else { hd }
    }

    fn dtg_hit_dice(self) -> u32 {
        self.creature.dtg.hd + RISEN_HIT_DICE * u32::from(self.risen)
    }

    fn dtg(self) -> DtgFigures {
        let dtg = self.creature.dtg.clone();
        DtgFigures { hd: self.dtg_hit_dice(), table: dtg.table.filter(|_| !self.risen), ..dtg }
    }

    /// Its row on the monster level matrix.
    pub fn level(self, rules: &Ruleset) -> u32 {
        match rules.figures {
            _ if !self.risen => self.creature.level(rules),
            FigureSet::Bx => rules.level_for_xp(self.bx_hit_dice().xp()),
            FigureSet::Dtg => self.dtg_hit_dice().clamp(1, 10),
        }
    }

    /// Hit Dice, with special abilities counted in.
    pub fn strength(self, rules: &Ruleset) -> f64 {
        let (dice, abilities) = match rules.figures {
            FigureSet::Bx => (self.bx_hit_dice().hit_points().mean() / 4.5, self.bx_hit_dice().stars),
            FigureSet::Dtg => (self.dtg_hit_dice().into(), u32::from(self.creature.special(FigureSet::Dtg).is_some())),
        };
        dice.max(0.5) * (1.0 + f64::from(abilities) * 0.4)
    }

    fn hit_dice(self, rules: &Ruleset) -> Dice {
        match rules.figures {
            FigureSet::Bx => self.bx_hit_dice().hit_points(),
            FigureSet::Dtg => Dice::new(self.dtg_hit_dice(), 6, 0),
        }
    }

    pub fn most_hit_points(self, rules: &Ruleset) -> u32 {
        let dice = self.hit_dice(rules);
        (dice.count * dice.sides).saturating_add_signed(dice.plus).max(1)
    }

    pub fn roll_group(self, count: u32, writer: &mut Writer<'c>) -> Group {
        self.roll(count, writer.content, writer.rules, &mut writer.rng)
    }

    pub fn roll(self, count: u32, content: &Content, rules: &Ruleset, rng: &mut Stream) -> Group {
        let row = &self.creature.row;
        let least = if row.full_hit_points { self.most_hit_points(rules) } else { 1 };
        let mut hp: Vec<u32> = (0..count).map(|_| self.hit_dice(rules).roll(rng).max(least)).collect();
        hp.sort_by(|a, b| b.cmp(a));
        let bonus = if row.coven && count >= 3 { COVEN_BONUS } else { 0 };
        let spells = row
            .spells
            .map(|casting| choose_spells(Casting { level: casting.level + bonus, ..casting }, content, rules, rng));
        Group { creature: self.id(), hp, name: None, spells: spells.unwrap_or_default(), danger: None }
    }

    /// The same wherever it is met, so it draws on nothing but its own id.
    pub fn stat_block(self, book: &Writer<'c>) -> StatBlock {
        let (content, rules) = (book.content, book.rules);
        let mut writer = Writer::new(content, rules, Deck::default(), Stream::from_number(card_for(&self.id())));
        (writer.danger, writer.words) = (self.level(rules), book.words.clone());
        let scope = &mut Scope::default();
        scope.speak_of(self.the(1), 1, self.pronoun(), self.facts());
        let row = &self.creature.row;
        let (look, special) = match self.risen {
            true => (writer.line("risen.look", scope), writer.line("risen.special", scope)),
            false => (
                writer.say(&row.look, scope),
                self.creature.special(rules.figures).map(|special| writer.say(special, scope)).unwrap_or_default(),
            ),
        };
        let fighter = self.fighter(rules);
        let fields = match &fighter.figures {
            Figures::Bx(bx) => bx_fields(bx, rules),
            Figures::Dtg(dtg) => dtg_fields(dtg),
        };
        let line = filled_in(&rules.stat_line, &fields);
        let (before, after) = line.split_once("{hp}").unwrap_or((&line, ""));
        StatBlock {
            look: look.capitalised().words(),
            line: [before.to_owned(), after.to_owned()],
            special: special.capitalised().words(),
            ..fighter
        }
    }

    /// Its stat block without the prose, which is all that a fight needs.
    pub fn fighter(self, rules: &Ruleset) -> StatBlock {
        let row = &self.creature.row;
        let figures = match rules.figures {
            FigureSet::Bx => Figures::Bx(self.bx()),
            FigureSet::Dtg => Figures::Dtg(self.dtg()),
        };
        StatBlock {
            name: self.noun(1),
            plural: self.noun(2),
            look: String::new(),
            line: Default::default(),
            special: String::new(),
            xp: if let Figures::Bx(bx) = &figures { bx.xp } else { 0 },
            figures,
            saves: saving_throws(&self.bx().save, rules).unwrap_or_default(),
            caster_level: row.spells.map_or(0, |casting| casting.level),
            natures: Nature::all_of(self.facts()),
            combat: if self.risen { Combat::risen() } else { row.combat.under(rules.figures) },
        }
    }
}

/// Other names stay in their braces.
fn filled_in(pattern: &str, fields: &[(&str, String)]) -> String {
    let (mut line, mut parts) = (String::with_capacity(2 * pattern.len()), pattern.split('{'));
    line.extend(parts.next());
    for part in parts {
        let (name, rest) = part.split_once('}').unwrap_or_default();
        let field = fields.iter().find(|(known, _)| *known == name);
        line.extend(field.map_or(["{", part], |(_, value)| [value, rest]));
    }
    line
}

fn bx_fields(bx: &BxFigures, rules: &Ruleset) -> Vec<(&'static str, String)> {
    let speed = |(name, feet): (&str, u32)| format!("{name}{feet}' ({}')", feet / 3);
    let other_speeds = bx.fly.map(|feet| ("fly ", feet)).into_iter().chain(bx.swim.map(|feet| ("swim ", feet)));
    let walks = bx.speed > 0 || (bx.fly.is_none() && bx.swim.is_none());
    let speeds: Vec<String> = walks.then_some(("", bx.speed)).into_iter().chain(other_speeds).map(speed).collect();
    let saves = saving_throws(&bx.save, rules).map(|saves| saves.map(|save| save.to_string()).join("/"));
    vec![
        ("ac", bx.ac.to_string()),
        ("aac", (ASCENDING_BASE - bx.ac).to_string()),
        ("hd", bx.hd.to_string()),
        ("thac0", bx.hd.thac0().to_string()),
        ("bonus", format!("{:+}", ASCENDING_BASE - bx.hd.thac0())),
        ("attacks", bx.attacks.clone()),
        ("move", speeds.join(" or ")),
        ("saves", saves.unwrap_or_else(|| bx.save.clone())),
        ("morale", bx.morale.to_string()),
        ("xp", in_figures(bx.xp)),
    ]
}

/// The five saves of a class and level such as `F2`.
pub fn saving_throws(save_as: &str, rules: &Ruleset) -> Option<[u32; 5]> {
    let class = save_as.trim_end_matches(|c: char| c.is_ascii_digit());
    let level = save_as[class.len()..].parse().unwrap_or(0);
    let [_, saves @ ..] = *row_for(rules.save_rows.get(class)?, level, |row| row[0]);
    Some(saves)
}

fn dtg_fields(dtg: &DtgFigures) -> Vec<(&'static str, String)> {
    vec![
        ("hd", dtg.hd.to_string()),
        ("ab", dtg.ab.to_string()),
        ("db", dtg.db.to_string()),
        ("attacks", dtg.attacks.clone()),
        ("move", dtg.speed.to_string()),
        ("saves", format!("+{}", dtg.save_bonus())),
    ]
}

/// Highest first. A caster with more slots than `MOST_SPELLS` has spent the lowest.
fn choose_spells(casting: Casting, content: &Content, rules: &Ruleset, rng: &mut Stream) -> Vec<String> {
    let list_name = if casting.list == SpellList::Mage { "mage" } else { "priest" };
    let wanted: Vec<(u32, u32)> = match rules.spell_slots.get(list_name) {
        Some(slots) => {
            let slots = at_level(slots, casting.level.max(if casting.list == SpellList::Priest { 2 } else { 1 }));
            (1..)
                .zip(slots)
                .flat_map(|(level, &count)| std::iter::repeat_n((level, level), count.min(2) as usize))
                .collect()
        }
        None => (0..casting.level.div_ceil(2) + 1).map(|_| (1, casting.level)).collect(),
    };
    let mut chosen: Vec<String> = Vec::new();
    for (lowest, highest) in wanted.into_iter().rev().take(MOST_SPELLS) {
        let options = content
            .spells_of(rules, casting.list)
            .filter(|spell| (lowest..=highest).contains(&spell.level) && !chosen.contains(&spell.name));
        let spell = rng.weighted(options.map(|spell| (spell, spell.level * if spell.combat { 8 } else { 1 })));
        chosen.extend(spell.map(|spell| spell.name.clone()));
    }
    chosen
}
