//! Expands the text grammar into stored prose.

mod deck;
mod handout;
mod press;
mod recall;
mod scope;
mod tidy;
mod valuables;

use std::collections::{BTreeMap, BTreeSet};

pub use deck::{Dealer, Deck};
pub use press::Press;
use scope::Meaning;
pub use scope::WritingScope;
pub use valuables::{Valuables, rounded};

use crate::content::english;
use crate::content::{Content, Line, Prose, Ruleset, SpellList, SpellRow, Template, TextPiece, Vars, at_level};
use crate::content::{DEEPEST_NESTING, GUARD, LONGEST_EXPANSION, MOST_DRAWS, is_joke, past_the_limits};
use crate::error::{Error, ErrorKind};
use crate::model::{Cite, Ref, Span, Text};
use crate::seed::Stream;

/// While text is tidied, a room reference is one character of this private plane.
const FIRST_MARK: u32 = 0xF_0000;

/// What one stage writes with.
pub struct Writer<'c> {
    pub content: &'c Content,
    pub rules: &'c Ruleset,
    pub rng: Stream,
    pub deck: Deck,
    /// Placeholders that mean the same throughout the part being written, such as `{villain}` and `{stone}`.
    pub words: BTreeMap<String, String>,
    /// Whose names `{name}` gives.
    pub culture: &'c str,
    /// The level at which tables are read.
    pub danger: u32,
    /// Whether a choice that is a joke can be taken.
    pub may_joke: bool,
    /// The worth of the `{value}`s and `{prize}`s written since it was last taken.
    pub loose_gp: u32,
    /// The spells named since it was last taken.
    pub spells: BTreeSet<String>,
    /// Those of the outermost text.
    spells_here: Vec<&'c String>,
    marks: Vec<Ref>,
    memory: recall::Memory<'c>,
    /// Where a text is put together, kept for the next.
    draft: String,
    depth: usize,
    /// What the outermost text has come to so far: its bytes, and its draws on tables.
    spent: (usize, usize),
    /// Whether tables that lead back to themselves have passed a limit. After that, no text draws on another.
    has_overrun: bool,
}

impl<'c> Writer<'c> {
    pub fn new(content: &'c Content, rules: &'c Ruleset, deck: Deck, rng: Stream) -> Self {
        Self {
            content,
            rules,
            rng,
            deck,
            words: BTreeMap::new(),
            culture: "common",
            danger: 1,
            may_joke: !content.is_straight,
            loose_gp: 0,
            spells: BTreeSet::new(),
            spells_here: Vec::new(),
            marks: Vec::new(),
            memory: recall::Memory::of(content),
            draft: String::new(),
            depth: 0,
            spent: (0, 0),
            has_overrun: false,
        }
    }

    /// One of a field's texts; nothing if none can be said here.
    pub fn say(&mut self, prose: &'c Prose, scope: &mut WritingScope<'c>) -> Text {
        self.draw_text(prose, scope).map(|template| self.expand(template, scope)).unwrap_or_default()
    }

    /// Deals from its deck, for a stage that chooses rows and words nothing.
    pub fn dealer(&mut self, rng: Stream) -> Dealer<'_> {
        Dealer { deck: &mut self.deck, rng }
    }

    /// One of a field's texts that the adventure has not yet used.
    pub fn say_fresh(&mut self, prose: &'c Prose, scope: &mut WritingScope<'c>) -> Option<Text> {
        self.has_fresh(prose, scope).then(|| self.say(prose, scope))
    }

    pub fn has_fresh(&self, prose: &Prose, scope: &WritingScope) -> bool {
        prose.templates().iter().any(|text| scope.context.facts.all(text.links) && self.deck.uses(text.card) == 0)
    }

    /// A row of a text table; nothing if none fits.
    pub fn line(&mut self, table: &str, scope: &mut WritingScope<'c>) -> Text {
        self.draw_line(table, scope).map(|template| self.expand(template, scope)).unwrap_or_default()
    }

    pub fn expand(&mut self, template: &'c Template, scope: &mut WritingScope<'c>) -> Text {
        let mut draft = std::mem::take(&mut self.draft);
        draft.clear();
        self.write_template(template, scope, &mut draft);
        let marked = tidy::tidy(&draft);
        self.draft = draft;
        if marked.is_ascii() && !marked.contains('*') {
            return marked.into();
        }
        let mut text = Text::default();
        for (i, stretch) in tidy::between_bold_marks(&marked).enumerate() {
            let is_bold = i % 2 == 1;
            let span = |words: &str| {
                let words = if words.is_ascii() { words.to_owned() } else { words.replace(GUARD, "") };
                if is_bold { Span::Bold { bold: words } } else { Span::Plain(words) }
            };
            if stretch.is_ascii() {
                text.0.extend((!stretch.is_empty()).then(|| span(stretch)));
                continue;
            }
            for run in stretch.split_inclusive(|c| self.marked_room(c).is_some()) {
                let room = run.chars().next_back().and_then(|c| self.marked_room(c));
                let words = run.trim_end_matches(|c| self.marked_room(c).is_some());
                let room = room.map(|room| match room {
                    Ref::Cited(area, Cite::Name) if words.ends_with(". ") => Ref::Cited(area, Cite::OpeningName),
                    room => room,
                });
                text.0.extend(
                    (!words.is_empty()).then(|| span(words)).into_iter().chain(room.map(|room| Span::Room { room })),
                );
            }
        }
        text
    }

    /// Makes every choice of a row at once, so that they can be stored.
    pub fn choose_vars(&mut self, vars: &'c Vars, scope: &mut WritingScope<'c>) -> BTreeMap<String, String> {
        let choose = |name: &'c String| {
            let mut words = String::new();
            self.write_meaning(name, scope, &mut words);
            (name.clone(), words)
        };
        vars.keys().map(choose).collect()
    }

    /// A name of a culture's person or place that the adventure does not have yet.
    pub fn name(&mut self, culture: &str, of_place: bool) -> String {
        const TRIES: u32 = 200;
        // First names run out long before whole ones do.
        const FUSSY_TRIES: u32 = 4;
        let Some(culture) = self.content.culture(culture) else { return String::new() };
        let pattern = if of_place { &culture.place } else { &culture.person };
        // Syllables are not cards: they are meant to come up again.
        let mut deck = std::mem::take(&mut self.deck);
        let mut name = String::new();
        for attempt in 0..TRIES {
            name = self.say(pattern, &mut WritingScope::default().for_row(&culture.parts)).capitalised().words();
            let is_confusing = !of_place && attempt < FUSSY_TRIES && deck.has_namesake(&name);
            if !is_confusing && self.is_decent(&name) && deck.claim_name(&name) {
                break;
            }
        }
        self.deck = deck;
        name
    }

    pub fn is_decent(&self, name: &str) -> bool {
        let letters: String = name.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
        let is_in_name =
            |piece: &TextPiece| matches!(piece, TextPiece::Text(banned) if letters.contains(banned.as_str()));
        !self.content.table("banned").iter().flat_map(|line| line.text.pieces()).any(is_in_name)
    }

    /// The rule system's spells of one list.
    pub fn spell_list(&self, list: SpellList) -> impl Iterator<Item = &'c SpellRow> + use<'c> {
        self.content.spells_of(self.rules, list)
    }

    fn draw_text(&mut self, prose: &'c Prose, scope: &WritingScope) -> Option<&'c Template> {
        if let [only] = prose.templates() {
            return scope.context.facts.all(only.links).then_some(only).inspect(|text| self.deck.spend(text.card));
        }
        let usable = prose.templates().iter().filter(|text| scope.context.facts.all(text.links));
        self.deck.draw(&mut self.rng, usable.map(|text| (text, text.card, 1)))
    }

    fn draw_line(&mut self, table: &str, scope: &WritingScope) -> Option<&'c Template> {
        let lines = self.content.table(table);
        let fits = |line: &Line| scope.context.facts.all(line.text.links) & line.needs.hold(scope.context);
        let will_do = |row: usize, rng: &mut Stream| fits(&lines[row]) && self.deck.still_holds(&lines[row], rng);
        if let Some(row) = self.content.odds_of(table)?.roll_for(&mut self.rng, will_do) {
            self.deck.spend(lines[row].text.card);
            return Some(&lines[row].text);
        }
        self.deck.draw_line(&mut self.rng, lines.iter().filter(|line| fits(line)))
    }

    fn marked_room(&self, mark: char) -> Option<Ref> {
        self.marks.get(u32::from(mark).checked_sub(FIRST_MARK)? as usize).copied()
    }

    fn write_template(&mut self, template: &'c Template, scope: &mut WritingScope<'c>, out: &mut String) {
        if self.depth == 0 {
            self.spells_here.clear();
            self.memory.forget();
        }
        self.spent = if self.depth == 0 { (0, 0) } else { (self.spent.0, self.spent.1 + 1) };
        self.has_overrun |= self.depth >= DEEPEST_NESTING || self.spent.1 > MOST_DRAWS;
        if self.has_overrun && self.depth > 0 {
            return out.push('…');
        }
        let (before, start) = (self.spent.0, out.len());
        self.depth += 1;
        self.write(template.pieces(), scope, out);
        self.depth -= 1;
        self.spent.0 = before + out.len() - start;
        let guards = || GUARD.len_utf8() * out[start..].matches(GUARD).count();
        self.has_overrun |= self.spent.0 > LONGEST_EXPANSION && self.spent.0 > LONGEST_EXPANSION + guards();
    }

    /// Fails if any text has been cut short.
    pub fn within_limits(&self) -> Result<(), Error> {
        if let Some(words) = &self.memory.unknown {
            let message = format!("a text asks for a table whose name ends in `{words}`, and there is none");
            return Err(Error::new(ErrorKind::Pack, message, "add that table to the pack"));
        }
        let (message, hint) = past_the_limits();
        let cut_short =
            || Error::new(ErrorKind::Pack, format!("tables refer to each other so often that {message}"), hint);
        if self.has_overrun { Err(cut_short()) } else { Ok(()) }
    }

    fn write(&mut self, pieces: &'c [TextPiece], scope: &mut WritingScope<'c>, out: &mut String) {
        for piece in pieces {
            match piece {
                TextPiece::Text(text) => out.push_str(text),
                TextPiece::Choice(choices) => {
                    let choice = self.choose(choices);
                    self.write(choice, scope, out);
                }
                TextPiece::Joke => {}
                TextPiece::Agree { one, many } => out.push_str(if scope.plural { many } else { one }),
                TextPiece::Figures(dice) => out.push_str(&english::in_figures(dice.roll(&mut self.rng))),
                TextPiece::Words(dice) => out.push_str(&english::in_words(dice.roll(&mut self.rng))),
                // Left in its braces when it means nothing here, which the tests of the tables look for.
                TextPiece::Placeholder(name) => {
                    self.write_meaning(name, scope, out).unwrap_or_else(|| out.extend(["{", name, "}"]))
                }
            }
        }
    }

    /// Where jokes are wanted, one is not passed over for nothing.
    fn choose(&mut self, choices: &'c [Vec<TextPiece>]) -> &'c [TextPiece] {
        if !choices.iter().any(|choice| is_joke(choice)) {
            return self.rng.pick::<Vec<TextPiece>>(choices);
        }
        let is_open = |choice: &&Vec<TextPiece>| if self.may_joke { !choice.is_empty() } else { !is_joke(choice) };
        let open = Vec::from_iter(choices.iter().filter(is_open));
        self.rng.pick::<&'c Vec<TextPiece>>(&open)
    }

    fn write_meaning(&mut self, name: &'c str, scope: &mut WritingScope<'c>, out: &mut String) -> Option<()> {
        if let Some(meaning) = scope.meaning(name) {
            match meaning {
                Meaning::Words(words) => out.push_str(words),
                Meaning::Room(room) => out.push(self.mark(*room)?),
            }
        } else if let Some(choices) = scope.vars.and_then(|vars| vars.get(name)) {
            let (template, vars, start) = (self.draw_text(choices, scope)?, scope.vars, out.len());
            // `name = "{name}"` binds the placeholder that it hides.
            scope.vars = vars.filter(|_| !template.names(name));
            self.write_template(template, scope, out);
            scope.vars = vars;
            scope.set(name, &out[start..]);
        } else if let Some(words) = self.words.get(name) {
            out.push_str(words);
        } else if let Some(words) = self.rolled(name, scope) {
            out.push_str(&words);
        } else if let Some(against) = name.strip_prefix("save.") {
            let against = self.systems().find_map(|rules| rules.saves.get(against))?;
            let as_verb = self.rules.words.get("must-save #").filter(|_| wants_a_verb(out));
            let words = as_verb.or_else(|| self.systems().find_map(|rules| rules.words.get("save #")))?;
            self.write_rule(words, against, scope, out);
        } else if let Some((words, argument)) = self.rules_words(name) {
            self.write_rule(words, argument, scope, out);
        } else {
            self.write_table(name, scope, out)?;
        }
        Some(())
    }

    /// The system in use, and then those that word what it does not.
    pub fn systems(&self) -> impl Iterator<Item = &'c Ruleset> + use<'c> {
        [self.rules].into_iter().chain(&self.content.rulesets)
    }

    /// A DM's own table may have a name such as `bonus`, and then it has the say.
    fn rules_words<'n>(&self, name: &'n str) -> Option<(&'c Prose, &'n str)> {
        self.content.table(name).is_empty().then(|| self.systems().find_map(|rules| rules.wording(name)))?
    }

    fn write_rule(&mut self, words: &'c Prose, argument: &str, scope: &mut WritingScope<'c>, out: &mut String) {
        let start = out.len();
        self.write_template(at_level(words.templates(), self.danger), scope, out);
        if !argument.is_empty() {
            let written = out.split_off(start);
            out.push_str(&written.replace('#', argument));
        }
    }

    /// What the system adds to such a thing; nothing, in most.
    pub fn ruling(&mut self, name: &str, scope: &mut WritingScope<'c>) -> Text {
        let words = self.rules.rulings.get(name).map(|words| at_level(words.templates(), self.danger));
        words.map(|template| self.expand(template, scope)).unwrap_or_default()
    }

    /// A reference, as a letter that a placeholder's words can hold.
    pub fn mark(&mut self, room: Ref) -> Option<char> {
        let position = self.marks.iter().position(|&known| known == room).unwrap_or_else(|| {
            self.marks.push(room);
            self.marks.len() - 1
        });
        char::from_u32(FIRST_MARK + position as u32)
    }

    /// The placeholders that are made afresh at each use.
    fn rolled(&mut self, name: &str, scope: &WritingScope<'c>) -> Option<String> {
        let rules = self.rules;
        Some(match name.split_once('.').unwrap_or((name, "normal")) {
            ("name", _) => self.name(self.culture, false),
            ("stranger", _) => self.name("common", false),
            ("damage", weight) => at_level(rules.damage.get(weight)?, self.danger).to_string(),
            ("value", _) => {
                let gp = 5 * self.rng.range(2, 10) as u32 * (1 + self.danger.min(12) / 3);
                self.loose_gp += gp;
                format!("{} gp", english::in_figures(gp))
            }
            ("prize", _) => {
                let worth = at_level(&rules.treasure.per_character, self.danger).isqrt() * self.rng.range(2, 6) as u32;
                let Valuables { words, gp, .. } = self.prize(worth, scope);
                self.loose_gp += gp;
                words
            }
            ("spell", list) => {
                let list = if list == "mage" { SpellList::Mage } else { SpellList::Priest };
                let highest = 1 + self.danger / 2;
                let known = self.spell_list(list).filter(|spell| (1..=highest).contains(&spell.level));
                let (named, fresh): (Vec<_>, Vec<_>) = known.partition(|spell| self.spells_here.contains(&&spell.name));
                let spell = *self.rng.choose(if fresh.is_empty() { &named } else { &fresh })?;
                self.spells_here.push(&spell.name);
                self.spells.insert(spell.name.clone());
                spell.name.clone()
            }
            _ => return None,
        })
    }
}

/// Whether a save that follows these words is what someone does, as after "must", and not a thing.
fn wants_a_verb(before: &str) -> bool {
    let word = before.trim_end().rsplit(' ').next().unwrap_or("");
    word.ends_with(char::is_alphabetic)
        && !["a", "the", "one", "second", "means", "risks"].iter().any(|it| it.eq_ignore_ascii_case(word))
}
