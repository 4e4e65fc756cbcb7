//! Plays out the ages over the strata. What happens decides each level's theme.

use crate::content::{Age, Content, EventRow, RockRow, SeamRow, Theme};
use crate::seed::Stream;

/// From this many levels, a second people digs on after the first has fallen.
const TWO_PEOPLES: usize = 6;
const LEFT_WILD_PERCENT: u32 = 45;
const BURROW: &str = "caverns";

pub struct Layer<'c> {
    pub rock: &'c RockRow,
    pub seam: &'c SeamRow,
    /// Its theme, once something has hollowed it.
    pub theme: Option<&'c Theme>,
    /// The place among the happenings of the people who dug it.
    pub dug_by: Option<usize>,
}

pub struct Happening<'c> {
    pub row: &'c EventRow,
    /// Counted from 0.
    pub layer: usize,
}

pub struct Past<'c> {
    content: &'c Content,
    /// Each level's theme, if the DM chose them.
    asked: Vec<&'c Theme>,
    pub layers: Vec<Layer<'c>>,
    pub happenings: Vec<Happening<'c>>,
}

impl<'c> Past<'c> {
    /// `first` is the theme of the first level.
    pub fn play(
        content: &'c Content,
        levels: usize,
        first: &'c Theme,
        asked: Vec<&'c Theme>,
        rng: &mut Stream,
    ) -> Option<Self> {
        let mut past = Self { content, asked, layers: Vec::new(), happenings: Vec::new() };
        past.lay_down(levels, first, rng)?;
        let made = rng.index(levels.div_ceil(2) + levels / 4);
        let seam = &past.layers[made].seam.id;
        past.happen(Age::Stone, made, rng, |row| u32::from(row.seam.as_ref() == Some(seam)));
        // It wants the deepest natural cave, and burrows if there is none far enough down.
        let nest =
            (levels * 2 / 3..levels).rfind(|&layer| past.layers[layer].seam.wild.is_some()).unwrap_or(levels - 1);
        past.happen(Age::Ancient, nest, rng, |_| 1)?;
        past.layers[0].theme = Some(first);
        if nest > 0 {
            past.leave_wild(nest);
        }
        let reach = if levels < TWO_PEOPLES { levels - 1 - usize::from(levels > 2) } else { levels / 2 - rng.index(2) };
        past.dig(0, reach, nest, rng)?;
        if levels >= TWO_PEOPLES {
            past.dig(reach + 1, levels - 1 - rng.index(2), nest, rng)?;
        }
        (0..levels).for_each(|layer| past.leave_wild(layer));
        past.layers.iter_mut().zip(&past.asked).for_each(|(layer, asked)| layer.theme = Some(asked));
        Some(past)
    }

    pub fn themes(&self) -> Vec<&'c Theme> {
        self.layers.iter().filter_map(|layer| layer.theme).collect()
    }

    /// No rock lies on itself, and no seam comes twice until the rest have come.
    fn lay_down(&mut self, levels: usize, first: &Theme, rng: &mut Stream) -> Option<()> {
        for layer in 0..levels {
            let depth = (100 * layer / levels) as u32;
            let rocks = self.content.rocks.iter().filter(|rock| (rock.depth[0]..=rock.depth[1]).contains(&depth));
            let pairs = rocks.flat_map(|rock| {
                self.content.seams.iter().filter(|seam| rock.seams.contains(&seam.id)).map(move |seam| (rock, seam))
            });
            let theme = self.asked.get(layer).copied().or((layer == 0).then_some(first)).map(|theme| &theme.id);
            let rank = |(rock, seam): &(&RockRow, &SeamRow)| {
                let repeats = self
                    .layers
                    .iter()
                    .filter(|above| {
                        above.seam.id == seam.id
                            || (above.seam.wild.is_none() && seam.wild.is_none() && above.seam.worked == seam.worked)
                    })
                    .count();
                let explains_theme =
                    theme.is_some() && [&seam.wild, &seam.worked].iter().any(|made| made.as_ref() == theme);
                (
                    !(explains_theme && layer == 0),
                    self.layers.last().is_some_and(|above| above.rock.grain == rock.grain),
                    repeats,
                )
            };
            let (rock, seam) = rng.shuffled(pairs).into_iter().min_by_key(rank)?;
            self.layers.push(Layer { rock, seam, theme: None, dug_by: None });
        }
        Some(())
    }

    fn happen(
        &mut self,
        age: Age,
        layer: usize,
        rng: &mut Stream,
        weight: impl Fn(&EventRow) -> u32,
    ) -> Option<&'c EventRow> {
        let is_new =
            |row: &&EventRow| row.age == age && self.happenings.iter().all(|earlier| !std::ptr::eq(earlier.row, *row));
        let row = rng.weighted(self.content.events.iter().filter(is_new).map(|row| (row, weight(row))))?;
        self.happenings.push(Happening { row, layer });
        Some(row)
    }

    fn leave_wild(&mut self, layer: usize) {
        let wild = self.content.theme(self.layers[layer].seam.wild.as_deref().unwrap_or(BURROW));
        self.layers[layer].theme = self.layers[layer].theme.or(wild);
    }

    fn uses(&self, theme: &Theme) -> usize {
        self.layers.iter().filter(|layer| layer.theme.is_some_and(|used| used.id == theme.id)).count()
    }

    /// A people digs from `top` down to what it wants at `goal`, and falls.
    fn dig(&mut self, top: usize, goal: usize, nest: usize, rng: &mut Stream) -> Option<()> {
        let (prize, built) = (self.layers[goal].seam, self.asked.get(top).copied().or(self.layers[top].theme));
        let suits = |row: &EventRow| 1 + 40 * u32::from(row.seeks.contains(&prize.id));
        let can_build = |row: &EventRow| 1 + 400 * u32::from(built.is_some_and(|theme| row.themes.contains(&theme.id)));
        let people = self.happen(Age::Builders, goal, rng, |row| suits(row) * can_build(row))?;
        let known: Vec<&Theme> = people.themes.iter().filter_map(|id| self.content.theme(id)).collect();
        for layer in top..=goal {
            let Layer { seam, theme, .. } = self.layers[layer];
            let worked = seam
                .worked
                .as_ref()
                .and_then(|id| self.content.theme(id))
                .filter(|worked| layer == goal || self.uses(worked) == 0);
            if theme.is_none() && layer != goal && seam.wild.is_some() && rng.percent(LEFT_WILD_PERCENT) {
                self.leave_wild(layer);
                continue;
            }
            let above = layer.checked_sub(1).and_then(|above| self.layers[above].theme).map(|theme| theme.plans[0]);
            let plan_is_used = |theme: &Theme| {
                self.layers.iter().any(|layer| layer.theme.is_some_and(|used| used.plans[0] == theme.plans[0]))
            };
            let rank = |theme: &&Theme| (self.uses(theme), plan_is_used(theme), Some(theme.plans[0]) == above);
            let made = theme.or(worked).or_else(|| rng.shuffled(known.iter().copied()).into_iter().min_by_key(rank));
            self.layers[layer].theme = made;
            self.layers[layer].dug_by = Some(self.happenings.len() - 1);
        }
        self.fall(top, goal, nest, rng)
    }

    /// What they dug near decides what can befall them.
    fn fall(&mut self, top: usize, goal: usize, nest: usize, rng: &mut Stream) -> Option<()> {
        let (seams, anywhere): (Vec<&str>, usize) =
            (self.layers.iter().map(|layer| layer.seam.id.as_str()).collect(), top + rng.index(goal - top + 1));
        let site = |row: &EventRow| match row.needs_seam.as_deref() {
            None => Some(anywhere),
            Some("nest") => (nest <= goal + 1).then_some(goal),
            Some(seam) => {
                (top..seams.len().min(goal + 2)).rfind(|&layer| seams[layer] == seam).map(|layer| layer.min(goal))
            }
        };
        // The first level keeps the theme that suits its entrance.
        let may_turn = |layer: usize| self.asked.is_empty() && layer > 0;
        let turnable: Vec<bool> = (0..seams.len()).map(may_turn).collect();
        let weight = |row: &EventRow| {
            let is_possible = site(row).is_some_and(|layer| row.turns.is_none() || turnable[layer]);
            u32::from(is_possible) * if row.needs_seam.is_some() { 3 } else { 1 }
        };
        let row = self.happen(Age::Fall, goal, rng, weight)?;
        let layer = site(row)?;
        self.happenings.last_mut()?.layer = layer;
        self.layers[layer].theme =
            row.turns.as_ref().and_then(|id| self.content.theme(id)).or(self.layers[layer].theme);
        Some(())
    }

    /// The ages after the builders, which change no level.
    /// It is one of `ids`, if the tables have any of them.
    pub fn add_later(&mut self, age: Age, layer: usize, ids: &[String], rng: &mut Stream) -> Option<()> {
        let suits = |row: &EventRow| u32::from(row.id.as_ref().is_some_and(|id| ids.contains(id)));
        self.happen(age, layer, rng, suits).or_else(|| self.happen(age, layer, rng, |_| 1)).map(drop)
    }
}
