//! The strata, each with the grain of its rock and the sign of its seam.

use kurbo::BezPath;

use super::{Cut, WIDTH};
use crate::content::{Grain, SeamSign};
use crate::draw::{Colour, Mark, Style, path};
use crate::geometry::{Bounds, Cell, Point, heading};
use crate::seed::Stream;

impl Cut<'_> {
    pub(super) fn tint(&self, colour: u32, grey: u32) -> Colour {
        Colour::rgb(if self.palette.style == Style::Colour { colour } else { grey })
    }

    /// From left to right, wavering about a height.
    pub(super) fn bed(&self, y: f64, waver: f64) -> impl DoubleEndedIterator<Item = Point> {
        (0..=WIDTH as u32 * 3).map(|step| f64::from(step) / 3.0).map(move |x| {
            let at = Point::new(x, y * 7.0);
            Point::new(x, y + waver * (self.noise.at(at, 11.0) + 0.25 * self.noise.at(at, 2.0)))
        })
    }

    fn grain(&self, grain: Grain, [top, foot]: [f64; 2], rng: &mut Stream) -> BezPath {
        let mut marks = BezPath::new();
        for place in Bounds::sized(Cell::new(0, -1), WIDTH as i32 + 1, (foot - top) as i32 * 2 + 3).cells() {
            let at = Point::new(f64::from(place.x) + f64::from(place.y & 1) * 0.5, top + f64::from(place.y) * 0.5);
            let loose = at + (rng.real(-0.3, 0.3), rng.real(-0.15, 0.15));
            marks.extend(match grain {
                Grain::Bricks => path::polyline([at - (1.0, 0.0), at, at + (0.0, 0.5)]),
                Grain::Dots => path::segments([loose, loose + (0.4, 0.17)].map(|dot| (dot, dot + (0.04, 0.0)))),
                Grain::Dashes => path::polyline([loose, loose + (rng.real(0.35, 0.7), 0.0)]),
                Grain::Crosses if rng.percent(40) => continue,
                Grain::Crosses => path::segments([(0.12, 0.0), (0.0, 0.12)].map(|arm| (loose - arm, loose + arm))),
                Grain::Columns => path::polyline([loose, loose + (0.04, rng.real(0.4, 0.8))]),
                Grain::Folds => path::polyline(
                    (0..5)
                        .map(|step| at + (f64::from(step) * 0.2, 0.0))
                        .map(|on| on + (0.0, 0.4 * self.noise.at(Point::new(on.x, top), 3.5))),
                ),
            });
        }
        marks
    }

    /// It runs under the level's floor.
    fn seam(&self, sign: SeamSign, level: u32, rng: &mut Stream) -> Vec<Mark> {
        let (palette, y) = (&self.palette, self.top(level + 1) - 0.62);
        let mut spots = |count: u32| {
            (0..count)
                .map(|i| {
                    Point::new((f64::from(i) + rng.real(0.1, 0.9)) * WIDTH / f64::from(count), y + rng.real(-0.2, 0.2))
                })
                .collect::<Vec<_>>()
        };
        let channel = |fill: Colour, width: f64| {
            let line = path::polyline(self.bed(y, 0.26));
            vec![Mark::Line(line.clone(), palette.ink, width + 0.09), Mark::Line(line, fill, width)]
        };
        let (figures, fill): (Vec<BezPath>, Colour) = match sign {
            SeamSign::Water => return channel(self.tint(0x6fb0c6, 0xcfcfcf), 0.16),
            SeamSign::Fire => return channel(self.tint(0xe8762c, 0x555555), 0.26),
            SeamSign::Vein => {
                let vein = path::polyline(spots(34));
                return vec![
                    Mark::Line(vein.clone(), palette.ink, 0.17),
                    Mark::Line(vein, self.tint(0xf0cb55, 0xffffff), 0.08),
                ];
            }
            SeamSign::Crystals => {
                let shard = |at: Point, turns: f64| {
                    path::polygon(
                        [(0.0, 0.0), (0.27, 0.1), (0.46, 0.0), (0.27, -0.1)]
                            .map(|(out, side)| at + heading(turns) * out + heading(turns).turn_90() * side),
                    )
                };
                (
                    spots(13)
                        .into_iter()
                        .flat_map(|at| [0.64, 0.86, 0.75].map(|turns| shard(at + (0.0, 0.25), turns)))
                        .collect(),
                    self.tint(0xcfe3f2, 0xffffff),
                )
            }
            SeamSign::Hollows => {
                let pocket = |at: Point| {
                    path::polygon(
                        (0..12)
                            .map(|i| heading(f64::from(i) / 12.0))
                            .map(|way| at + (way.x * (0.7 + 0.3 * self.noise.at(at + way, 1.5)), way.y * 0.22)),
                    )
                };
                (spots(8).into_iter().map(pocket).collect(), self.tint(0x5b4c3c, 0x777777))
            }
        };
        figures.into_iter().flat_map(|figure| Mark::outlined(figure, fill, palette.ink, 0.04)).collect()
    }

    pub(super) fn strata(&self) -> Vec<Mark> {
        let (ground, palette) = (path::polygon(self.ground()), &self.palette);
        let mut marks = vec![Mark::Fill(ground.clone(), self.tint(0x8a7253, 0xbbbbbb))];
        let strata = || (1..=self.storeys.len() as u32).zip(&self.adventure.brief.history.strata);
        for (level, stratum) in strata() {
            let (top, rng) = (self.top(level), &mut Stream::from_number(level));
            let foot = self.top(level + 1) + 1.0;
            let band = path::polygon(self.bed(top, 0.35).chain([Point::new(WIDTH, foot), Point::new(0.0, foot)]));
            let colour = [0xd8cfb4, 0xd9b884, 0xa9aaa4, 0xc9c0bd, 0xc4a79a, 0x8f8d90][stratum.grain as usize];
            marks.push(Mark::Fill(band.clone(), self.tint(colour, if level % 2 == 0 { 0xe6e6e6 } else { 0xf1f1f1 })));
            marks.push(Mark::Clip(
                band,
                vec![Mark::Line(self.grain(stratum.grain, [top, foot], rng), palette.ink.faded(70), 0.035)],
            ));
            marks.push(Mark::Line(path::polyline(self.bed(top, 0.35)), palette.ink, 0.05));
        }
        for (level, stratum) in strata() {
            marks.extend(self.seam(stratum.sign, level, &mut Stream::from_number(level)));
        }
        vec![Mark::Clip(ground.clone(), marks), Mark::Line(ground, palette.ink, 0.1)]
    }
}
