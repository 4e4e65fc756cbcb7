use super::stage::{ClumpKind, Glow, Growth, Matter, Stage, StageWall, Surface, WallBuild};
use super::*;
use crate::draw::{Season, Style, Time};
use crate::geometry::{Point, Rect, Vec2, polygon};

const PX: u32 = 12;

fn patch(matter: Matter, [x0, y0, x1, y1]: [f64; 4]) -> Surface {
    Surface::new(matter, vec![polygon::corners(Rect::new(x0, y0, x1, y1))])
}

fn field(matter: Matter) -> Stage {
    let surfaces = vec![patch(matter, [0.0, 0.0, 12.0, 12.0])];
    Stage { size: Vec2::new(12.0, 12.0), seed: 5, surfaces, ..Stage::default() }
}

/// With a wall from west to east across its middle.
fn walled(matter: Matter) -> Stage {
    let line = vec![Point::new(0.0, 6.0), Point::new(12.0, 6.0)];
    Stage { walls: vec![StageWall { build: WallBuild::Masonry, line }], ..field(matter) }
}

fn glade() -> Stage {
    let mut stage = walled(Matter::Grass);
    stage.surfaces.push(patch(Matter::Water, [0.0, 8.0, 12.0, 12.0]));
    stage.growths.push(Growth { kind: ClumpKind::Broadleaf, at: Point::new(9.0, 2.0), radius: 1.2 });
    stage
}

fn look(time: Time, season: Season) -> Look {
    Look { time, season, ..Style::Painted.into() }
}

struct Picture(Vec<u8>);

impl Picture {
    fn of(stage: &Stage, time: Time, season: Season) -> Self {
        Self(paint(stage, look(time, season), PX).1)
    }

    fn by_day(stage: &Stage) -> Self {
        Self::of(stage, Time::Day, Season::Summer)
    }

    /// The mean red, green and blue of a box.
    fn colour(&self, corners: [f64; 4]) -> [f64; 3] {
        let [x0, y0, x1, y1] = corners.map(|squares| (squares * f64::from(PX)).round() as usize);
        let places = || (y0..y1).flat_map(|y| (x0..x1).map(move |x| (y * 12 * PX as usize + x) * 3));
        [0, 1, 2].map(|part| places().map(|i| f64::from(self.0[i + part])).sum::<f64>() / places().count() as f64)
    }

    fn light(&self, corners: [f64; 4]) -> f64 {
        self.colour(corners).iter().sum::<f64>() / 3.0
    }
}

#[test]
fn one_seed_gives_one_picture_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Picture::by_day(&glade()).0)
    };
    assert!(on(1) == on(3));
    assert!(on(1) != Picture::by_day(&Stage { seed: 6, ..glade() }).0);
}

#[test]
fn a_shadow_falls_away_from_the_sun_and_is_longer_at_dusk() {
    let kept = |time, strip| {
        let [with, without] = [walled, field].map(|stage| Picture::of(&stage(Matter::Flags), time, Season::Summer));
        with.light(strip) / without.light(strip)
    };
    let (north, south, further) = ([2.0, 5.4, 10.0, 5.7], [2.0, 6.3, 10.0, 6.6], [2.0, 7.0, 10.0, 7.3]);
    assert!(kept(Time::Day, south) < kept(Time::Day, north) * 0.85);
    assert!(kept(Time::Dusk, further) < kept(Time::Day, further) * 0.9);
}

#[test]
fn night_and_snow_move_no_wall_or_shore() {
    let stage = Stage { growths: Vec::new(), ..glade() };
    let shape = |time, season| {
        let heights = Scenery::new(&stage, look(time, season), PX).heights(8).values;
        Vec::from_iter(heights.into_iter().map(|height| (height > 1.0, height < -0.1)))
    };
    let usual = shape(Time::Day, Season::Summer);
    assert!(usual.contains(&(true, false)) && usual.contains(&(false, true)));
    assert!(usual == shape(Time::Night, Season::Winter));
}

#[test]
fn snow_falls_only_out_of_doors() {
    let indoors = vec![polygon::corners(Rect::new(0.0, 6.0, 12.0, 12.0))];
    let stage = Stage { indoors, ..walled(Matter::Earth) };
    let (summer, winter) = (Picture::by_day(&stage), Picture::of(&stage, Time::Day, Season::Winter));
    let gain = |strip| winter.light(strip) / summer.light(strip);
    assert!(gain([1.0, 1.0, 11.0, 5.0]) > 1.4);
    assert!((gain([1.0, 7.0, 11.0, 11.0]) - 1.0).abs() < 0.02);
}

#[test]
fn lamplight_fades_with_distance_and_stops_at_a_wall() {
    let glows = vec![Glow { at: Point::new(6.0, 5.0), radius: 5.0, colour: 0xffa850 }];
    let stages = [walled(Matter::Flags), Stage { glows, ..walled(Matter::Flags) }];
    let [dark, lit] = stages.map(|stage| Picture::of(&stage, Time::Night, Season::Summer));
    let gain = |spot| lit.colour(spot)[0] - dark.colour(spot)[0];
    let (near, far) = (gain([5.5, 3.5, 6.5, 4.5]), gain([5.5, 1.5, 6.5, 2.5]));
    assert!(near > 30.0 && near > far * 1.5 && far > 0.0, "{near} {far}");
    assert!(gain([5.0, 6.7, 7.0, 8.0]) < 1.0);
}

#[test]
fn water_darkens_with_depth() {
    let picture = Picture::by_day(&glade());
    assert!(picture.light([1.0, 10.5, 11.0, 11.5]) < picture.light([1.0, 8.2, 11.0, 8.6]) * 0.85);
}

#[test]
fn a_wall_shows_where_it_faces_rock() {
    let mut stage = Stage { is_underground: true, ..walled(Matter::Flags) };
    stage.surfaces.push(patch(Matter::Rock, [0.0, 0.0, 12.0, 6.1]));
    let picture = Picture::by_day(&stage);
    assert!(picture.light([1.0, 5.9, 11.0, 6.1]) > picture.light([1.0, 5.4, 11.0, 5.7]) * 1.8);
}

#[test]
fn a_picture_is_whole_at_any_scale() {
    for px in [1, 7] {
        let (size, pixels) = paint(&glade(), Style::Painted.into(), px);
        assert_eq!((size, pixels.len() as u32), ((12 * px, 12 * px), 144 * px * px * 3));
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn a_processor_without_avx2_paints_the_same_picture() {
    let (stage, look) = (glade(), look(Time::Dusk, Season::Autumn));
    let scenery = Scenery::new(&stage, look, PX);
    let lighting = Lighting::new(&stage, &scenery.land, look, scenery.heights(4));
    let window = Window::over(scenery.land.size, PX as f32);
    let (band, marks) = (Window { rows: BAND, ..window }, &scenery.bands(&window, |_| true)[0]);
    let (mut bytes, oldest) = (vec![0; band.columns * BAND * 3], fearless_simd::Level::new().as_sse2().unwrap());
    scenery.light_band(oldest, band, marks, &lighting, &mut bytes);
    assert!(paint(&stage, look, PX).1.starts_with(&bytes));
}
