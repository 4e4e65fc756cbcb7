//! What every format says of a map, cell by cell.

use std::collections::BTreeMap;

use crate::content::{DoorKind, DoorMaterial};
use crate::geometry::{Bounds, Cell, Dir, Grid, Point, Shape};

/// In cells.
pub const WIDEST_MAP: i32 = 200;
/// The rock that is kept round a map, for any stair that must be added.
const MARGIN: i32 = 4;

/// Cells that are alike and touch are one area. Where two areas touch, the way between them is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SketchCell {
    Rock,
    Passage(u32),
    Room(u32),
}

impl SketchCell {
    /// The passages that nothing sets apart.
    pub const CORRIDOR: Self = Self::Passage(0);

    pub fn is_room(self) -> bool {
        matches!(self, Self::Room(_))
    }
}

/// It has a cell to itself, as both programs draw it.
#[derive(Clone, Copy, Debug)]
pub struct SketchDoor {
    pub at: Cell,
    pub kind: DoorKind,
    pub material: DoorMaterial,
    pub is_secret: bool,
    pub is_trapped: bool,
}

impl SketchDoor {
    pub fn new(at: Cell, kind: DoorKind) -> Self {
        Self { at, kind, material: DoorMaterial::Wood, is_secret: false, is_trapped: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leads {
    Up,
    Down,
    /// To the open air, by another way than the main one.
    Out,
    /// A few steps within the level.
    On,
}

#[derive(Clone, Debug)]
pub struct SketchStair {
    /// From the floor outwards.
    pub cells: Vec<Cell>,
    pub outwards: Dir,
    pub leads: Leads,
}

#[derive(Clone, Debug)]
pub struct SketchNote {
    pub at: Cell,
    pub text: String,
    /// The cell of the door whose key it tells of.
    pub opens: Option<Cell>,
}

#[derive(Clone, Debug)]
pub struct Sketch {
    pub title: String,
    pub story: String,
    pub is_cave: bool,
    pub ground: Grid<SketchCell>,
    /// The rooms whose walls are curved, by their numbers in `ground`.
    pub curves: BTreeMap<u32, Shape>,
    pub doors: Vec<SketchDoor>,
    pub flights: Vec<SketchStair>,
    pub water: Vec<Cell>,
    pub columns: Vec<Point>,
    pub notes: Vec<SketchNote>,
    /// A cell of the room that its maker meant to be the last.
    pub ending: Option<Cell>,
    /// The last number given to an area. It starts past those that any reader gives.
    last_number: u32,
}

impl Sketch {
    /// All rock.
    pub fn new(bounds: Bounds) -> Result<Self, String> {
        let (width, height) = (bounds.width(), bounds.height());
        if width.max(height) > WIDEST_MAP {
            return Err(format!("it is {width} × {height} squares, and the most is {WIDEST_MAP} × {WIDEST_MAP}"));
        }
        Ok(Self {
            title: String::new(),
            story: String::new(),
            is_cave: false,
            ground: Grid::new(bounds.grown(MARGIN), SketchCell::Rock),
            curves: BTreeMap::new(),
            doors: Vec::new(),
            flights: Vec::new(),
            water: Vec::new(),
            columns: Vec::new(),
            notes: Vec::new(),
            ending: None,
            last_number: 1 << 24,
        })
    }

    pub fn next_number(&mut self) -> u32 {
        self.last_number += 1;
        self.last_number
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        self.ground.get(cell) != SketchCell::Rock
    }

    pub fn fill(&mut self, cells: &[Cell], ground: SketchCell) {
        cells.iter().for_each(|&cell| self.ground.set(cell, ground));
    }

    /// The floor in joined pieces, where cells are joined if they have the same `sort`.
    pub fn pieces<T: PartialEq>(&self, sort: impl Fn(SketchCell) -> T) -> Vec<Vec<Cell>> {
        let (mut seen, mut pieces) = (Grid::new(self.ground.bounds(), false), Vec::new());
        for start in self.ground.bounds().cells().filter(|&cell| self.is_floor(cell)) {
            let (own, mut piece, mut waiting) = (sort(self.ground.get(start)), Vec::new(), vec![start]);
            while let Some(cell) = waiting.pop() {
                if self.is_floor(cell) && !seen.get(cell) && sort(self.ground.get(cell)) == own {
                    seen.set(cell, true);
                    piece.push(cell);
                    waiting.extend(cell.sides());
                }
            }
            pieces.extend(Some(piece).filter(|piece| !piece.is_empty()));
        }
        pieces
    }

    pub fn areas(&self) -> Vec<Vec<Cell>> {
        self.pieces(|ground| ground)
    }

    pub fn rooms(&self) -> Vec<Vec<Cell>> {
        self.areas().into_iter().filter(|cells| self.ground.get(cells[0]).is_room()).collect()
    }

    /// A flight that ends in this cell, and is come to from the floor beside it.
    pub fn flight_to(&self, end: Cell, length: i32, leads: Leads) -> Option<SketchStair> {
        let outwards = Dir::ALL.into_iter().find(|side| self.is_floor(end.step(side.back())))?;
        let cells = (0..length).rev().map(|steps| end.go(outwards.back(), steps));
        Some(SketchStair { cells: cells.filter(|&cell| self.is_floor(cell)).collect(), outwards, leads })
    }
}

/// With single spaces, and nothing that does not print.
pub fn one_line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_control() || letter.is_whitespace());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

/// The material that some words name.
pub fn material_in(words: &str) -> Option<DoorMaterial> {
    let words = words.to_lowercase();
    let named = [("iron", DoorMaterial::Iron), ("stone", DoorMaterial::Stone), ("wood", DoorMaterial::Wood)];
    named.into_iter().find(|(name, _)| words.contains(name)).map(|(_, material)| material)
}

pub fn at_most(most: usize, count: usize, things: &str) -> Result<(), String> {
    if count <= most { Ok(()) } else { Err(format!("it has {count} {things}, and the most is {most}")) }
}
