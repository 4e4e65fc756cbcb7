//! What is true of a place and its occupants, and the conditions that rows set on it.

use std::ops::{BitOr, BitOrAssign, Range};

use serde::Deserialize;

/// Those from `nearby` on say that a placeholder has something to point at.
#[rustfmt::skip]
const NAMES: &[&str] = &[
    "built", "hewn", "natural", "plan:halls", "plan:catacombs", "plan:mine", "plan:caves",
    "dry", "wet", "flooded", "hot", "cold", "small", "medium", "large", "empty", "occupied", "sealed",
    "tall", "lofty", "dead-end", "chasm",
    "type:library", "type:laboratory", "type:tomb", "type:bath", "type:store", "type:throne", "type:quarters",
    "type:prison", "type:labyrinth", "type:treasury", "type:guard", "type:kitchen", "type:mine", "type:shrine",
    "type:cistern", "type:entrance", "type:armoury", "type:workshop", "type:trophy", "type:dining",
    "kind:men", "kind:humanoid", "kind:giant", "kind:dragon", "kind:monster", "kind:beast", "kind:plant",
    "kind:slime", "kind:animated", "kind:shifter", "kind:swarm", "kind:demon", "kind:undead", "kind:spirit",
    "kind:fey", "kind:elemental", "kind:water", "kind:cold", "kind:fire", "kind:rare",
    "mindless", "animal", "cunning", "talks", "tiny", "short", "man-sized", "big", "huge",
    "hands", "eats", "flies", "swims", "aquatic", "rooted", "bodiless", "furred", "scaled", "armed", "kindly", "caster",
    "alone", "group",
    "terrain:clear", "terrain:farmland", "terrain:woods", "terrain:hills", "terrain:mountains", "terrain:swamp",
    "terrain:desert", "terrain:jungle", "terrain:barrens", "terrain:lake", "terrain:sea",
    "climate:cold", "climate:temperate", "climate:arid", "climate:tropical", "river", "shore", "coast", "road",
    "town:village", "town:small-town", "town:large-town", "town:city", "walled",
    "nearby", "elsewhere", "lair", "camp", "hoard", "trap", "secret", "stair", "threat", "lore",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facts(u128);

/// A fact named in the code, looked up while compiling.
macro_rules! fact {
    ($($name:literal),+) => {
        const { $crate::content::Facts::known(&[$($name),+]) }
    };
}
pub(crate) use fact;

impl Facts {
    pub const NONE: Self = Self(0);

    const fn find(name: &str) -> Option<Self> {
        let mut i = 0;
        while i < NAMES.len() {
            if NAMES[i].eq_ignore_ascii_case(name) {
                return Some(Self(1 << i));
            }
            i += 1;
        }
        None
    }

    pub const fn known(names: &[&str]) -> Self {
        match names {
            [] => Self::NONE,
            [first, rest @ ..] => Self(Self::find(first).expect("unknown fact").0 | Self::known(rest).0),
        }
    }

    /// The fact that a placeholder such as `lair` has something to point at; none for any other name.
    pub fn of_link(name: &str) -> Self {
        const LINKS: Range<u32> = fact!("nearby").0.ilog2()..fact!("lore").0.ilog2();
        LINKS.into_iter().find(|&i| NAMES[i as usize].eq_ignore_ascii_case(name)).map_or(Self::NONE, |i| Self(1 << i))
    }

    pub fn parse(name: &str) -> Result<Self, String> {
        Self::find(name).ok_or_else(|| format!("`{name}` is not a known fact"))
    }

    pub fn parse_all<'a>(prefix: &str, names: impl IntoIterator<Item = &'a String>) -> Result<Self, String> {
        names.into_iter().try_fold(Self::NONE, |all, name| Ok(all | Self::parse(&format!("{prefix}{name}"))?))
    }

    /// Each fact whose name starts with `prefix`.
    pub fn family(prefix: &'static str) -> impl Iterator<Item = Self> {
        NAMES.iter().enumerate().filter(move |(_, name)| name.starts_with(prefix)).map(|(i, _)| Self(1 << i))
    }

    pub fn all(self, of: Self) -> bool {
        self.0 & of.0 == of.0
    }

    pub fn any(self, of: Self) -> bool {
        self.0 & of.0 != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::NONE }
    }
}

impl BitOr for Facts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Facts {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// What is true of one place. Themes, villains and tags stand apart from the facts because content declares them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context<'a> {
    pub facts: Facts,
    pub theme: &'a str,
    /// The kind of the story's villain.
    pub villain: &'a str,
    /// Those of its works, of its role, and of its creatures.
    pub tags: [&'a [String]; 3],
}

impl<'a> Context<'a> {
    pub fn new(facts: Facts, theme: &'a str) -> Self {
        Self { facts, theme, ..Self::default() }
    }
}

#[derive(Clone, Debug, Default)]
struct Clause {
    true_of: Facts,
    false_of: Facts,
    themes: Vec<(String, bool)>,
    villains: Vec<(String, bool)>,
    tags: Vec<(String, bool)>,
}

/// Holds when each of its clauses does.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "Vec<String>"))]
#[serde(try_from = "Vec<String>")]
pub struct Needs {
    /// The clauses of a single fact, which most are, and which are quicker to test together.
    always: Facts,
    never: Facts,
    clauses: Vec<Clause>,
    /// The `theme_bit`s that no theme for which it could hold has. They spare most rows a look at their clauses.
    barred_themes: u64,
    weight: u32,
}

/// Different themes may share one.
#[inline(always)]
fn theme_bit(theme: &str) -> u64 {
    let [first, last] = [theme.bytes().next(), theme.bytes().next_back()].map(|end| usize::from(end.unwrap_or(0)));
    1 << ((first + 5 * last + 11 * theme.len()) % 64)
}

impl Needs {
    #[inline(always)]
    pub fn hold(&self, context: Context) -> bool {
        let has_facts = context.facts.all(self.always) & !context.facts.any(self.never);
        has_facts & self.might_hold_in(context.theme) && (self.clauses.is_empty() || self.clauses_hold(context))
    }

    /// True of every theme in which it can hold, and of a few others.
    #[inline(always)]
    pub fn might_hold_in(&self, theme: &str) -> bool {
        self.barred_themes & theme_bit(theme) == 0
    }

    fn clauses_hold(&self, context: Context) -> bool {
        self.clauses.iter().all(|clause| {
            context.facts.any(clause.true_of)
                || !context.facts.all(clause.false_of)
                || clause.themes.iter().any(|(theme, wanted)| (theme == context.theme) == *wanted)
                || clause.villains.iter().any(|(kind, wanted)| (kind == context.villain) == *wanted)
                || clause.tags.iter().any(|(tag, wanted)| context.tags.iter().any(|it| it.contains(tag)) == *wanted)
        })
    }

    /// Rows written for one theme or kind fit seldom, so they count for more where they do.
    pub fn weight(&self) -> u32 {
        1 + self.weight
    }

    pub fn is_empty(&self) -> bool {
        self.always == Facts::NONE && self.never == Facts::NONE && self.clauses.is_empty()
    }

    /// Whether it is for a room with water.
    pub fn asks_for_water(&self) -> bool {
        let asked = self.clauses.iter().fold(self.always, |all, clause| all | clause.true_of);
        asked.any(fact!("wet", "flooded"))
    }

    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.clauses.iter().flat_map(|clause| &clause.tags).map(|(tag, _)| tag.as_str())
    }

    pub fn villains(&self) -> impl Iterator<Item = &str> {
        self.clauses.iter().flat_map(|clause| &clause.villains).map(|(kind, _)| kind.as_str())
    }

    pub fn themes(&self) -> impl Iterator<Item = &str> {
        self.clauses.iter().flat_map(|clause| &clause.themes).map(|(theme, _)| theme.as_str())
    }
}

impl TryFrom<Vec<String>> for Needs {
    type Error = String;

    fn try_from(entries: Vec<String>) -> Result<Self, String> {
        let mut needs = Self::default();
        for entry in &entries {
            let mut clause = Clause::default();
            for term in entry.split('|').map(str::trim) {
                let (name, wanted) = term.strip_prefix('!').map_or((term, true), |name| (name, false));
                match name.split_once(':') {
                    Some(("theme", theme)) => clause.themes.push((theme.to_owned(), wanted)),
                    Some(("villain", kind)) => clause.villains.push((kind.to_owned(), wanted)),
                    Some(("tag", tag)) => clause.tags.push((tag.to_owned(), wanted)),
                    _ if wanted => clause.true_of |= Facts::parse(name)?,
                    _ => clause.false_of |= Facts::parse(name)?,
                }
            }
            if !entry.contains('!') {
                let narrow = entry.contains(':') || clause.true_of.any(fact!("hot", "cold", "flooded", "sealed"));
                needs.weight += if narrow { 4 } else { 1 };
            }
            let names_more = !clause.tags.is_empty() || !clause.villains.is_empty();
            if clause.true_of == Facts::NONE && !names_more && !entry.contains('!') {
                needs.barred_themes |= !clause.themes.iter().fold(0, |bits, (theme, _)| bits | theme_bit(theme));
            }
            if entry.contains('|') || !clause.themes.is_empty() || names_more {
                needs.clauses.push(clause);
            } else {
                (needs.always, needs.never) = (needs.always | clause.true_of, needs.never | clause.false_of);
            }
        }
        Ok(needs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clauses_are_all_needed_and_their_terms_are_choices() {
        let needs = Needs::try_from(["dry", "!sealed", "theme:tomb|hot"].map(String::from).to_vec()).unwrap();
        let holds = |facts, theme| needs.hold(Context::new(facts, theme));
        assert!(holds(fact!("dry"), "tomb") && holds(fact!("dry", "hot"), "mine"));
        assert!(!holds(fact!("dry"), "mine") && !holds(fact!("wet"), "tomb") && !holds(fact!("dry", "sealed"), "tomb"));
        let either = Needs::try_from(vec!["theme:tomb|theme:mine".to_owned()]).unwrap();
        let holds_in = |theme| either.hold(Context::new(Facts::NONE, theme));
        assert_eq!(["tomb", "mine", "mile", "caves", ""].map(holds_in), [true, true, false, false, false]);
        let (tagged, tags) = (Needs::try_from(vec!["tag:holy|theme:tomb".to_owned()]).unwrap(), ["holy".to_owned()]);
        let bare = Context::new(Facts::NONE, "mine");
        assert!(!tagged.hold(bare) && tagged.hold(Context { tags: [&[], &tags, &[]], ..bare }));
        assert!(Needs::try_from(vec!["damp".to_owned()]).is_err());
    }
}
