//! The ragged band of three-stroke hatching outside walls.
//!
//! One wrapping tile of clusters is made once and repeated; a map keeps the clusters that lie near its walls.

use std::sync::LazyLock;

use kurbo::{BezPath, Point, Vec2};
use rayon::prelude::*;

use super::path;
use crate::geometry::polygon::{self, Ring};
use crate::geometry::{Bounds, Cell, Grid, Noise, heading};
use crate::seed::Stream;

const TILE: i32 = 9;
const CLUSTER_SPACING: f64 = 0.3;
const STROKE_SPACING: f64 = 0.12;
/// Marks on the band's mask to the side of a cell.
const MASK: f64 = 5.0;

struct Cluster {
    centre: Point,
    strokes: Vec<(Point, Point)>,
}

static CLUSTERS: LazyLock<Vec<Cluster>> = LazyLock::new(make_tile);

/// From `a` to the nearest repeat of `b`.
fn wrapped(a: Point, b: Point) -> Vec2 {
    let tile = f64::from(TILE);
    let nearest = |offset: f64| if offset.abs() > tile / 2.0 { offset - tile.copysign(offset) } else { offset };
    Vec2::new(nearest(b.x - a.x), nearest(b.y - a.y))
}

/// The centre of each cluster, and the way that it runs.
struct Seeds {
    all: Vec<(Point, Vec2)>,
    /// For each cell of the tile, those in it and the eight round it.
    around: Vec<Vec<(Point, Vec2)>>,
}

impl Seeds {
    fn position(cell: Cell) -> usize {
        (cell.y.rem_euclid(TILE) * TILE + cell.x.rem_euclid(TILE)) as usize
    }

    fn add(&mut self, centre: Point, along: Vec2) {
        self.all.push((centre, along));
        for cell in Bounds::of([Cell::containing(centre)]).grown(1).cells() {
            self.around[Self::position(cell)].push((centre, along));
        }
    }

    /// All that are within a cell's length, and some more.
    fn near(&self, point: Point) -> &[(Point, Vec2)] {
        &self.around[Self::position(Cell::containing(point))]
    }
}

fn make_tile() -> Vec<Cluster> {
    let mut rng = Stream::from_number(0);
    let mut seeds = Seeds { all: Vec::new(), around: vec![Vec::new(); (TILE * TILE) as usize] };
    for _ in 0..6000 {
        let centre = Point::new(rng.real(0.0, TILE.into()), rng.real(0.0, TILE.into()));
        let gap = |other: Point| wrapped(centre, other).length_squared();
        if seeds.near(centre).iter().all(|&(other, _)| gap(other) > CLUSTER_SPACING * CLUSTER_SPACING) {
            // Neighbours that ran the same way would merge into one patch.
            let near =
                seeds.near(centre).iter().filter(|(other, _)| gap(*other) < 3.0 * CLUSTER_SPACING * CLUSTER_SPACING);
            let near: Vec<Vec2> = near.map(|(_, along)| *along).collect();
            let likeness = |along: &Vec2| near.iter().map(|other| other.dot(*along).abs()).fold(0.0, f64::max);
            let along = (0..5).map(|_| heading(rng.real(0.0, 0.5))).min_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            seeds.add(centre, along.unwrap_or_default());
        }
    }
    let cluster = |&(centre, along): &(Point, Vec2)| {
        let near: Vec<Vec2> = seeds
            .near(centre)
            .iter()
            .map(|(other, _)| wrapped(centre, *other))
            .filter(|to| (0.01..1.0).contains(&to.length()))
            .collect();
        let stroke = |side: f64| {
            let start = along.turn_90() * (side * STROKE_SPACING + rng.real(-0.012, 0.012));
            // Each stroke stops about where the ground of the next cluster begins.
            let mut reach = |way: Vec2| {
                let limits = near
                    .iter()
                    .filter(|to| to.dot(way) > 0.0)
                    .map(|to| (to.length_squared() / 2.0 - to.dot(start)) / to.dot(way));
                limits.fold(0.36, f64::min) + rng.real(0.0, 0.04)
            };
            (centre + start - along * reach(-along), centre + start + along * reach(along))
        };
        Cluster {
            centre,
            strokes: [-1.0, 0.0, 1.0].map(stroke).into_iter().filter(|(a, b)| a.distance(*b) > 0.12).collect(),
        }
    };
    let mut clusters = Vec::from_iter(seeds.all.iter().map(cluster));
    // Short moves from each to the next make a file smaller.
    clusters.sort_by_key(|Cluster { centre, .. }| ((centre.y * 2.0) as i32, (centre.x * 100.0) as i32));
    clusters
}

/// The strokes round an outline, as one path for each tile that has any.
pub fn band(outline: &[Ring], extent: Bounds, noise: &Noise) -> Vec<BezPath> {
    let extent = extent.grown(2);
    let to_mask = |point: Point| Cell::containing((point.to_vec2() * MASK).to_point());
    let rect = extent.rect();
    let mut mask = Grid::new(Bounds { min: to_mask(rect.origin()), max: to_mask(Point::new(rect.x1, rect.y1)) }, false);
    for ring in outline {
        let points: Ring = polygon::sample(ring, 0.3).collect();
        for (&point, normal) in points.iter().zip(polygon::normals(&points)) {
            let radius = 0.46 + 0.12 * noise.at(point, 2.6);
            let centre = point + normal * (radius - 0.2);
            let (centre, radius) = ((centre.to_vec2() * MASK).to_point(), radius * MASK);
            // The marks whose middles are in the disc.
            let rows = [-radius, radius].map(|side| Cell::containing(centre + (0.0, side + 0.5)).y);
            for y in rows[0]..rows[1] {
                let rise = f64::from(y) + 0.5 - centre.y;
                let half = (radius * radius - rise * rise).max(0.0).sqrt();
                let [from, to] = [-half, half].map(|side| Cell::containing(centre + (side + 0.5, 0.0)).x);
                (from..to).for_each(|x| mask.set(Cell::new(x, y), true));
            }
        }
    }
    let tile_of = |cell: Cell| Cell::new(cell.x.div_euclid(TILE), cell.y.div_euclid(TILE));
    let strokes = |tile: Cell| {
        let shift = Vec2::new((tile.x * TILE).into(), (tile.y * TILE).into());
        let kept = Vec::from_iter(CLUSTERS.iter().filter(|cluster| mask.get(to_mask(cluster.centre + shift))));
        let mut ends = Vec::with_capacity(3 * kept.len());
        kept.iter().for_each(|cluster| ends.extend_from_slice(&cluster.strokes));
        path::segments(ends.into_iter().map(|(from, to)| (from + shift, to + shift)))
    };
    let tiles = Vec::from_iter(Bounds { min: tile_of(extent.min), max: tile_of(extent.max) }.cells());
    tiles.into_par_iter().map(strokes).filter(|path| !path.is_empty()).collect()
}
