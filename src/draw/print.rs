//! Suits a map to a book: without the lettering that the page supplies, and with numbers that can be read.

use kurbo::{Affine, Rect};

use super::{Mark, Scene};

const NUMBERS: &str = "numbers";
/// The layers that are not the place itself.
const MARGINALIA: [&str; 7] = ["title", "legend", "scale-and-north", "key", "labels", "hex-numbers", NUMBERS];

impl Scene {
    /// Each keyed number, and where it is.
    pub fn numbers(&self) -> Vec<(&str, Rect)> {
        fn gather<'a>(marks: &'a [Mark], found: &mut Vec<(&'a str, Rect)>) {
            for mark in marks {
                match mark {
                    Mark::Words(words, _) => found.push((words, mark.bounds())),
                    Mark::Clip(_, marks) => gather(marks, found),
                    _ => {}
                }
            }
        }
        let mut found = Vec::new();
        self.layers.iter().filter(|(name, _)| *name == NUMBERS).for_each(|(_, marks)| gather(marks, &mut found));
        found
    }

    /// Without its title and frame, and trimmed to what is left.
    pub fn untitled(self) -> Self {
        self.without(&MARGINALIA[..1])
    }

    /// The drawing alone.
    pub fn bare(self) -> Self {
        self.without(&MARGINALIA)
    }

    fn without(mut self, layers: &[&str]) -> Self {
        self.layers.retain(|(name, _)| !layers.contains(name));
        let drawn = self.layers.iter().flat_map(|(_, marks)| marks).map(Mark::bounds).filter(|it| it.area() > 0.0);
        self.view = drawn.reduce(|a, b| a.union(b)).map_or(self.view, |all| all.inflate(0.2, 0.2).intersect(self.view));
        self
    }

    pub fn with_numbers_enlarged(mut self, by: f64) -> Self {
        let numbers = self.layers.iter_mut().filter(|(name, _)| [NUMBERS, "hex-numbers"].contains(name));
        numbers.for_each(|(_, marks)| enlarge(marks, by));
        Self { number_size: self.number_size * by, ..self }
    }
}

/// Each number grows about its middle, with the badge that is drawn just before it. A line that leads to it stays.
fn enlarge(marks: &mut [Mark], by: f64) {
    let mut number: Option<Rect> = None;
    for mark in marks.iter_mut().rev() {
        match mark {
            Mark::Clip(_, within) => enlarge(within, by),
            Mark::Words(..) => number = Some(mark.bounds()),
            _ => number = number.filter(|at| at.center().distance(mark.bounds().center()) < at.height() / 3.0),
        }
        if let Some(at) = number {
            *mark = mark.clone().transformed(Affine::scale_about(by, at.center()));
        }
    }
}
