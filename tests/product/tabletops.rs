//! What a virtual tabletop would make of the exported files.

use std::collections::BTreeSet;

use base64::Engine;
use image::GrayImage;
use serde_json::Value;

use super::{Desk, list, number};

type Point = (f64, f64);

/// Marks to the side of a square in a flood fill.
const FINE: f64 = 8.0;

pub struct Uvtt {
    size: Point,
    px: f64,
    image: GrayImage,
    walls: Vec<[Point; 2]>,
    doors: Vec<[Point; 2]>,
    lines: Vec<Vec<Point>>,
}

fn point(value: &Value) -> Point {
    (number(&value["x"]), number(&value["y"]))
}

fn along([from, to]: [Point; 2]) -> impl Iterator<Item = Point> {
    let steps = (((to.0 - from.0).abs() + (to.1 - from.1).abs()) * 40.0).ceil().max(1.0);
    (0..=steps as u32)
        .map(move |i| f64::from(i) / steps)
        .map(move |t| (from.0 + (to.0 - from.0) * t, from.1 + (to.1 - from.1) * t))
}

fn mark((x, y): Point) -> (i32, i32) {
    ((x * FINE).floor() as i32, (y * FINE).floor() as i32)
}

impl Uvtt {
    pub fn read(desk: &Desk, path: &str) -> Self {
        let file = desk.json(path);
        let bytes = base64::engine::general_purpose::STANDARD.decode(file["image"].as_str().unwrap()).unwrap();
        let image = image::load_from_memory(&bytes).unwrap().to_luma8();
        let (size, px) = (point(&file["resolution"]["map_size"]), number(&file["resolution"]["pixels_per_grid"]));
        assert_eq!((f64::from(image.width()), f64::from(image.height())), (size.0 * px, size.1 * px));
        assert!(bytes.len() <= 10_000_000 && image.width().max(image.height()) <= 8192);
        assert!(list(&file["portals"]).iter().all(|portal| portal["closed"] == true));
        let ends =
            |line: &Value| list(line).windows(2).map(|ends| [point(&ends[0]), point(&ends[1])]).collect::<Vec<_>>();
        let walls = list(&file["line_of_sight"]).iter().flat_map(ends).collect();
        let doors = list(&file["portals"]).iter().flat_map(|portal| ends(&portal["bounds"])).collect();
        let lines = list(&file["line_of_sight"]).iter().map(|line| list(line).iter().map(point).collect()).collect();
        Self { size, px, image, walls, doors, lines }
    }

    /// As an importer leaves it that drops up to three corners in a row, each within 0.3 of a square of the next.
    fn thinned(mut self) -> Self {
        self.walls.clear();
        for line in &self.lines {
            let (mut kept, mut dropped) = (Vec::new(), 0);
            for (i, &at) in line.iter().enumerate() {
                let is_close =
                    i > 0 && i + 2 < line.len() && libm::hypot(line[i + 1].0 - at.0, line[i + 1].1 - at.1) < 0.3;
                dropped = if is_close && dropped < 3 { dropped + 1 } else { 0 };
                kept.extend((dropped == 0).then_some(at));
            }
            self.walls.extend(kept.windows(2).map(|ends| [ends[0], ends[1]]));
        }
        self
    }

    /// Whether a line crosses a wall, and does not merely come near one.
    fn is_met(&self, [a, b]: [Point; 2]) -> bool {
        let side =
            |from: Point, to: Point, at: Point| (to.0 - from.0) * (at.1 - from.1) - (to.1 - from.1) * (at.0 - from.0);
        self.walls.iter().any(|&[c, d]| side(a, b, c) * side(a, b, d) <= 0.0 && side(c, d, a) * side(c, d, b) < 0.0)
    }

    /// Deletes the short wall in each square of the DM's list of secret doors.
    fn find_secret_doors(&mut self, list: &str) -> usize {
        let rows = Vec::from_iter(list.lines().filter(|line| line.starts_with("| The ")));
        for row in &rows {
            let square = Vec::from_iter(row.split('|').filter_map(|cell| cell.trim().parse::<f64>().ok()));
            let is_listed = |[from, to]: &[Point; 2]| {
                let off = ((from.0 + to.0) / 2.0 + 0.5 - square[0], (from.1 + to.1) / 2.0 + 0.5 - square[1]);
                off.0.abs().max(off.1.abs()) < 0.51 && self.lines.contains(&vec![*from, *to])
            };
            let found = self.walls.iter().rposition(is_listed).expect(row);
            self.walls.remove(found);
        }
        rows.len()
    }

    fn is_on_map(&self, (x, y): Point) -> bool {
        (0.0..self.size.0).contains(&x) && (0.0..self.size.1).contains(&y)
    }

    /// Whether there is ink within `reach` squares.
    fn is_inked(&self, (x, y): Point, reach: f64) -> bool {
        let steps = (-4..=4).map(|step| f64::from(step) * reach / 4.0);
        let mut near = steps.clone().flat_map(|across| steps.clone().map(move |down| (x + across, y + down)));
        near.any(|at| {
            self.is_on_map(at) && self.image.get_pixel((at.0 * self.px) as u32, (at.1 * self.px) as u32).0[0] < 90
        })
    }

    fn share_on_ink(&self, shift: f64, reach: f64) -> f64 {
        let points: Vec<Point> =
            self.walls.iter().flat_map(|&wall| along(wall).step_by(10)).filter(|&at| self.is_on_map(at)).collect();
        points.iter().filter(|(x, y)| self.is_inked((x + shift, y + shift), reach)).count() as f64 / points.len() as f64
    }

    /// A test of whether light from `start` could spread to a point.
    pub fn flood(&self, start: Point, doors_shut: bool) -> impl Fn(Point) -> bool + use<> {
        let (width, height) = mark(self.size);
        let place = move |(x, y): (i32, i32)| {
            ((0..width).contains(&x) && (0..height).contains(&y)).then_some((y * width + x) as usize)
        };
        let mut is_open = vec![true; (width * height) as usize];
        let barriers = self.walls.iter().chain(self.doors.iter().filter(|_| doors_shut));
        barriers.flat_map(|&line| along(line)).filter_map(|at| place(mark(at))).for_each(|i| is_open[i] = false);
        let (mut is_reached, mut waiting) = (vec![false; is_open.len()], vec![mark(start)]);
        while let Some((x, y)) = waiting.pop() {
            if let Some(i) = place((x, y)).filter(|&i| is_open[i] && !is_reached[i]) {
                is_reached[i] = true;
                waiting.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
            }
        }
        move |at| place(mark(at)).is_some_and(|i| is_reached[i])
    }
}

/// Each area's id, and the middle of the cell of it that has most floor round it.
fn hearts(level: &Value) -> Vec<(&str, Point)> {
    let cells = |area: &Value| {
        list(&area["cells"]).iter().map(|cell| (number(&cell[0]), number(&cell[1]))).collect::<Vec<Point>>()
    };
    let all: Vec<Point> = list(&level["areas"]).iter().flat_map(cells).collect();
    let corner =
        all.iter().fold((f64::MAX, f64::MAX), |least, cell| (least.0.min(cell.0 - 1.0), least.1.min(cell.1 - 1.0)));
    let heart = |area: &Value| {
        let own = cells(area);
        let company = |cell: &&Point| {
            own.iter().filter(|other| (other.0 - cell.0).abs().max((other.1 - cell.1).abs()) < 2.0).count()
        };
        let cell = own.iter().max_by_key(company).unwrap();
        ((cell.0 + 0.5 - corner.0) * 2.0, (cell.1 + 0.5 - corner.1) * 2.0)
    };
    list(&level["areas"]).iter().map(|area| (area["id"].as_str().unwrap(), heart(area))).collect()
}

/// The areas that light reaches from one, according to the plan.
fn open_to<'a>(level: &'a Value, start: &'a str) -> BTreeSet<&'a str> {
    let is_open = |way: &&Value| way["secret"] == false && (way["kind"] == "open" || way["kind"] == "arch");
    let mut reached = BTreeSet::from([start]);
    for _ in list(&level["areas"]) {
        for ends in
            list(&level["doorways"]).iter().filter(is_open).map(|way| ["a", "b"].map(|end| way[end].as_str().unwrap()))
        {
            if ends.iter().any(|end| reached.contains(end)) {
                reached.extend(ends);
            }
        }
    }
    reached
}

#[test]
fn a_levels_walls_lie_on_its_ink_and_leak_no_light() {
    let mut secret_doors = 0;
    for theme in ["palace", "caverns", "mine", "tomb"] {
        let desk = Desk::new();
        desk.ok(&format!(
            "new --scope dungeon --seed light --out a --levels 1 --rooms 16 --system dtg --theme {theme} --only json"
        ));
        desk.ok("export a --to uvtt --style ink");
        let (mut map, plan) = (Uvtt::read(&desk, "a/uvtt/level-01.uvtt"), desk.plan("a"));
        assert!(map.share_on_ink(0.0, 0.08) > 0.99 && map.share_on_ink(0.6, 0.08) < 0.8, "{theme}");
        let level = &plan["levels"][0];
        let areas = hearts(level);
        // A passage that leads only to a secret door is walled off with it, so rooms are what the plan can vouch for.
        let is_room = |id: &&str| !id.contains('p');
        for &(id, heart) in areas.iter().filter(|(id, _)| is_room(id)) {
            let is_lit = map.flood(heart, true);
            let lit: BTreeSet<&str> = areas.iter().filter(|(_, other)| is_lit(*other)).map(|(id, _)| *id).collect();
            let open = open_to(level, id);
            assert!(lit.is_subset(&open) && !is_lit((0.1, 0.1)), "{theme} {id}: {lit:?}");
            assert!(open.into_iter().filter(is_room).all(|room| lit.contains(room)), "{theme} {id}: {lit:?}");
        }
        let (is_reached, shown) = (map.flood(areas[0].1, false), super::maps::unhidden(&plan, level));
        for (id, heart) in areas.iter().filter(|(id, _)| is_room(id)) {
            assert_eq!(is_reached(*heart), shown.contains(id), "{theme} {id}: with every door open");
        }
        let secret = list(&level["doorways"]).iter().filter(|way| way["secret"] == true).count();
        if secret > 0 {
            assert!(map.find_secret_doors(&desk.text("a/uvtt/level-01-secret-doors.md")) >= secret, "{theme}");
        }
        secret_doors += secret;
        let is_reached = map.flood(areas[0].1, false);
        assert!(areas.iter().all(|(_, heart)| is_reached(*heart)) && !is_reached((0.1, 0.1)), "{theme}");

        let map = map.thinned();
        for &[from, to] in &map.doors {
            let middle = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
            assert!(map.is_met([middle, from]) && map.is_met([middle, to]), "{theme}: a crack at {middle:?}");
        }
    }
    assert!(secret_doors >= 3);
}

/// The middles of the squares in a line such as "Party starts: columns 2–4, rows 9–11".
fn starting_squares(notes: &str, side: &str) -> Vec<Point> {
    let line = notes.lines().find(|line| line.contains(side)).unwrap();
    let figures: Vec<u32> = line.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect();
    let rows = figures[2]..=figures[3];
    (figures[0]..=figures[1])
        .flat_map(|x| rows.clone().map(move |y| (f64::from(x) - 0.5, f64::from(y) - 0.5)))
        .collect()
}

#[test]
fn an_encounters_walls_lie_on_its_ink_and_its_sides_connect() {
    let desk = Desk::new();
    desk.ok("encounters --seed walls --out e --count 15 --size 24x16 --style ink --cell-px 40 --only md,uvtt");
    for stem in desk.files("e").keys().filter_map(|name| name.strip_suffix(".uvtt")) {
        let (map, notes) = (Uvtt::read(&desk, &format!("e/{stem}.uvtt")), desk.text(&format!("e/{stem}.md")));
        // In the open, the crowns of trees hide some of the walls.
        let least = if ["cave", "crypt", "street"].iter().any(|bare| stem.ends_with(bare)) { 0.99 } else { 0.7 };
        assert!(map.walls.is_empty() || map.share_on_ink(0.0, 0.2) > least, "{stem}: {}", map.share_on_ink(0.0, 0.2));
        let [party, foes] = ["Party starts", "Foes start"].map(|side| starting_squares(&notes, side));
        let is_reached = map.flood(party[party.len() / 2], false);
        assert!(foes.iter().filter(|&&square| is_reached(square)).count() >= foes.len().min(4), "{stem}");
        if stem.ends_with("tavern") {
            let is_lit = map.flood(party[party.len() / 2], true);
            assert!(!foes.into_iter().any(is_lit), "the street's light gets into {stem}");
        }
    }
}

#[test]
fn foundry_gets_door_states_lights_and_a_linked_journal() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed <b>door --out a --levels 1 --rooms 24 --system dtg --theme temple --only json");
    desk.ok("export a --to foundry --style ink --out f");
    let (scene, journal, plan) = (desk.json("f/level-01.json"), desk.json("f/journal.json"), desk.plan("a"));
    let picture = image::open(desk.path(&format!("f/{}", scene["background"]["src"].as_str().unwrap()))).unwrap();
    assert_eq!(
        (f64::from(picture.width()), f64::from(picture.height())),
        (number(&scene["width"]), number(&scene["height"]))
    );
    let (walls, ways) = (list(&scene["walls"]), list(&plan["levels"][0]["doorways"]));
    let secret = ways.iter().filter(|way| way["secret"] == true).count();
    let fast =
        ways.iter().filter(|way| ["locked", "barred", "stuck", "gate"].iter().any(|kind| way["kind"] == *kind)).count();
    assert!(secret > 0 && fast > 0 && !list(&scene["lights"]).is_empty());
    // A passage that leads only to a secret door has another at its mouth.
    desk.ok("render a --only svg");
    let concealed =
        desk.text("a/maps/level-01.svg").split("id=\"legend\"").next().unwrap().matches("\"concealed way\"").count();
    assert_eq!(walls.iter().filter(|wall| wall["door"] == 2).count(), secret + concealed);
    assert!(
        scene["navName"] == "Level 1" && [&scene, &journal].iter().all(|it| it["_stats"]["coreVersion"] == "12.324")
    );
    assert_eq!(walls.iter().filter(|wall| wall["ds"] == 2).count(), fast);
    assert!(walls.iter().all(|wall| list(&wall["c"]).iter().all(Value::is_i64)));
    assert!(
        list(&scene["drawings"]).len() == 24 && list(&scene["drawings"]).iter().all(|label| label["hidden"] == true)
    );

    let pages = list(&journal["pages"]);
    let ids: BTreeSet<&str> = pages.iter().map(|page| page["_id"].as_str().unwrap()).collect();
    let text: String = pages.iter().map(|page| page["text"]["content"].as_str().unwrap()).collect();
    let links: Vec<&str> = text.split("@UUID[.").skip(1).map(|rest| &rest[..16]).collect();
    assert!(ids.len() == pages.len() && links.len() > 24 && links.iter().all(|link| ids.contains(link)));
    assert!(pages.iter().any(|page| page["name"].as_str().unwrap().starts_with("1.24 ")));
}

#[test]
fn a_picture_too_large_for_a_tabletop_is_made_smaller_and_says_so() {
    let desk = Desk::new();
    let ran = desk.run(
        "encounters --seed wide --out e --count 1 --terrain road --size 100x10 --cell-px 90 --style ink --only uvtt",
    );
    assert!(ran.code == 0 && ran.err.contains("81 px instead of 90"), "{}", ran.err);
    assert_eq!(Uvtt::read(&desk, "e/0001-road.uvtt").px, 81.0);
}
