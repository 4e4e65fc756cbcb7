//! Creatures as a rule system sees them: level, hit points, spells and stat block. Also the risen-dead template.

use super::prose::{Deck, Writer, WritingScope};
use crate::content::english::{article, capitalised, in_figures, in_words};
use crate::content::system::Version;
use crate::content::{Casting, Combat, Content, Creature, Facts, Likeness, Nature, Pronoun, Ruleset, SpellList};
use crate::content::{at_level, card_for, fact};
use crate::model::{Group, StatBlock};
use crate::seed::Stream;

const RISEN: &str = "risen";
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
    pub fn introduce(self, count: usize, scope: &mut WritingScope<'c>) {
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

    pub fn version(self, rules: &Ruleset) -> &'c Version {
        self.creature.version(self.risen, rules)
    }

    /// Its row on the monster level matrix.
    pub fn level(self, rules: &Ruleset) -> u32 {
        self.version(rules).level
    }

    /// What one of them takes of a fight's budget.
    pub fn strength(self, rules: &Ruleset) -> f64 {
        self.version(rules).strength
    }

    pub fn most_hit_points(self, rules: &Ruleset) -> u32 {
        self.version(rules).most_hit_points
    }

    pub fn roll_group(self, count: u32, writer: &mut Writer<'c>) -> Group {
        self.roll(count, writer.content, writer.rules, &mut writer.rng)
    }

    pub fn roll(self, count: u32, content: &Content, rules: &Ruleset, rng: &mut Stream) -> Group {
        let (row, version) = (&self.creature.row, self.version(rules));
        let least = if row.full_hit_points && version.hit_points.count > 0 { self.most_hit_points(rules) } else { 1 };
        let mut hp: Vec<u32> = (0..count).map(|_| version.hit_points.roll(rng).max(least)).collect();
        hp.sort_by(|a, b| b.cmp(a));
        let bonus = if row.coven && count >= 3 { COVEN_BONUS } else { 0 };
        let casting = row.spells.map(|casting| Casting { level: casting.level + bonus, ..casting });
        let is_explained = |name: &String| content.spells.iter().any(|it| it.name == *name && it.system == rules.id);
        let own = version.figures.stats().filter(|_| version.is_whole);
        let listed = own.map(|stats| stats.spells().into_iter().filter(is_explained).collect());
        let spells = listed.or_else(|| Some(choose_spells(casting?, content, rules, rng)));
        Group { creature: self.id(), hp, name: None, spells: spells.unwrap_or_default(), danger: None }
    }

    /// The same wherever it is met, so it draws on nothing but its own id.
    pub fn stat_block(self, book: &Writer<'c>) -> StatBlock {
        let (content, rules) = (book.content, book.rules);
        let mut writer = Writer::new(content, rules, Deck::default(), Stream::from_number(card_for(&self.id())));
        (writer.danger, writer.words) = (self.level(rules), book.words.clone());
        let (row, version, scope) = (&self.creature.row, self.version(rules), &mut WritingScope::default());
        scope.speak_of(self.the(1), 1, self.pronoun(), self.facts());
        version.figures.stats().into_iter().for_each(|stats| scope.set("dc", stats.dc.to_string()));
        let (look, mut special) = match self.risen {
            true => (writer.line("risen.look", scope), writer.line("risen.special", scope)),
            false => (
                writer.say(&row.look, scope),
                version.special(self.creature).map(|special| writer.say(special, scope)).unwrap_or_default(),
            ),
        };
        if row.spells.is_some() && !version.is_whole {
            special.push_sentence(writer.ruling("caster", scope));
        }
        StatBlock {
            look: look.capitalised().words(),
            line: version.line(rules),
            special: special.capitalised().words(),
            likeness: Some(Likeness::of(self.facts())),
            ..self.fighter(rules)
        }
    }

    /// Its stat block without the prose, which is all that a fight needs.
    pub fn fighter(self, rules: &Ruleset) -> StatBlock {
        let (row, version) = (&self.creature.row, self.version(rules));
        StatBlock {
            name: self.noun(1),
            plural: self.noun(2),
            look: String::new(),
            line: Default::default(),
            special: String::new(),
            xp: version.figures.xp(),
            figures: version.figures.clone(),
            saves: version.saving_throws(rules).unwrap_or_default(),
            caster_level: if version.is_whole { version.hit_dice } else { row.spells.map_or(0, |it| it.level) },
            likeness: None,
            natures: Nature::all_of(self.facts()),
            combat: if self.risen { version.combat(&Combat::risen()) } else { version.combat(&row.combat) },
        }
    }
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
