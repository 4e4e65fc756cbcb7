//! The size of a page, its margins and its type, in points.

pub const PT_PER_MM: f64 = 72.0 / 25.4;
/// Narrower paper takes narrower margins and smaller type.
const SMALL_MM: f64 = 160.0;

#[derive(Clone, Copy)]
pub struct PageSetup {
    pub paper: (f64, f64),
    /// The same on both sides, so that a chapter can start on either.
    pub side: f64,
    pub top: f64,
    bottom: f64,
    gutter: f64,
    /// Of the text.
    pub size: f64,
}

impl PageSetup {
    pub fn of((width, height): (f64, f64)) -> Self {
        let (margins, size) =
            if width < SMALL_MM { ([10.0, 14.0, 13.0, 4.5], 8.0) } else { ([15.0, 18.0, 16.0, 6.5], 9.2) };
        let [side, top, bottom, gutter] = margins.map(|mm| mm * PT_PER_MM);
        Self { paper: (width * PT_PER_MM, height * PT_PER_MM), side, top, bottom, gutter, size }
    }

    /// With as much of the paper used as a printer can reach.
    pub fn crowded(self) -> Self {
        let [side, top, bottom, gutter] = [10.0, 10.0, 10.0, 4.5].map(|mm| mm * PT_PER_MM);
        Self { side, top, bottom, gutter, ..self }
    }

    pub fn scaled(self, scale: f64) -> Self {
        Self { size: self.size * scale, ..self }
    }

    pub fn is_small(&self) -> bool {
        self.paper.0 < SMALL_MM * PT_PER_MM
    }

    /// Between the margins, as is `height`.
    pub fn width(&self) -> f64 {
        self.paper.0 - 2.0 * self.side
    }

    pub fn height(&self) -> f64 {
        self.paper.1 - self.top - self.bottom
    }

    pub fn column(&self) -> f64 {
        (self.width() - self.gutter) / 2.0
    }
}
