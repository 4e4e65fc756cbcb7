use std::collections::BTreeSet;

use image::GrayImage;
use resvg::{tiny_skia, usvg};
use serde_json::Value;

use super::{Desk, list, number};

pub fn picture(desk: &Desk, path: &str) -> GrayImage {
    image::open(desk.path(path)).unwrap().to_luma8()
}

/// The mean difference, in levels of grey, between a PNG and an independent rendering of its SVG.
pub fn difference_from_svg(desk: &Desk, stem: &str) -> f64 {
    let ours = image::open(desk.path(&format!("{stem}.png"))).unwrap().to_rgba8();
    let tree = usvg::Tree::from_str(&desk.text(&format!("{stem}.svg")), &usvg::Options::default()).unwrap();
    assert_eq!((tree.size().width(), tree.size().height()), (ours.width() as f32, ours.height() as f32));
    let mut theirs = tiny_skia::Pixmap::new(ours.width(), ours.height()).unwrap();
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut theirs.as_mut());
    ours.iter().zip(theirs.data()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / ours.len() as f64
}

/// What the players can reach from the stairs without a secret door.
fn unhidden<'a>(plan: &'a Value, level: &'a Value) -> BTreeSet<&'a str> {
    let landings =
        list(&plan["stairs"]).iter().flat_map(|stair| [&stair["from"], &stair["to"]]).chain(list(&plan["entrances"]));
    let mut reached: BTreeSet<&str> = landings.filter_map(Value::as_str).collect();
    for _ in list(&level["areas"]) {
        for doorway in list(&level["doorways"]).iter().filter(|doorway| doorway["secret"] == false) {
            let ends = ["a", "b"].map(|end| doorway[end].as_str().unwrap());
            if ends.iter().any(|end| reached.contains(end)) {
                reached.extend(ends);
            }
        }
    }
    reached
}

#[test]
fn an_svg_stands_alone_and_looks_like_its_png() {
    let desk = Desk::new();
    for (theme, style) in [("drowned", "ink"), ("caverns", "colour"), ("tomb", "classic")] {
        desk.ok(&format!(
            "new --scope dungeon --seed same --out a --force --preset evening --only svg,png --theme {theme} --style {style}"
        ));
        assert!(difference_from_svg(&desk, "a/maps/level-01") < 1.5, "{style}");
        let svg = desk.text("a/maps/level-01.svg");
        assert!(["href", "<text", "<image", "<style", "font"].iter().all(|outside| !svg.contains(outside)));
        for layer in ["walls", "floor", "furniture", "stairs", "numbers", "title", "legend", "scale-and-north"] {
            assert!(svg.contains(&format!("id=\"{layer}\"")), "{layer}");
        }
    }
}

#[test]
fn the_players_map_lacks_numbers_traps_and_secrets() {
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed secrets --out a --levels 2 --system dtg --theme palace --only svg,png");
    let plan = desk.plan("a");
    let mut hidden_rooms = 0;
    for level in list(&plan["levels"]) {
        let image = &level["image"];
        let [dm_file, player_file] = ["file", "player_file"].map(|file| format!("a/{}", image[file].as_str().unwrap()));
        let [dm_svg, player_svg] = [&dm_file, &player_file].map(|file| desk.text(&file.replace(".png", ".svg")));
        for secret in
            ["id=\"numbers\"", "id=\"traps\"", "id=\"secret-doors\"", "Secret door", "Locked", "aria-label=\"7\""]
        {
            assert!(dm_svg.contains(secret) && !player_svg.contains(secret), "{secret}");
        }
        assert!(["display", "visibility", "opacity"].iter().all(|hiding| !player_svg.contains(hiding)));

        let (dm, players, shown) = (picture(&desk, &dm_file), picture(&desk, &player_file), unhidden(&plan, level));
        let cell_px = number(&image["cell_px"]);
        for area in list(&level["areas"]).iter().filter(|area| area["kind"] == "room") {
            // A cell with floor all round it has a whole line of the grid, which no neighbour's hatching can mimic.
            let cells = list(&area["cells"]);
            let has = |x: f64, y: f64| cells.iter().any(|cell| number(&cell[0]) == x && number(&cell[1]) == y);
            let is_inner = |cell: &&Value| {
                (-1..=1).all(|dx| {
                    (-1..=1).all(|dy| has(number(&cell[0]) + f64::from(dx), number(&cell[1]) + f64::from(dy)))
                })
            };
            let is_inked = |map: &GrayImage, cell: &Value| {
                let corner =
                    [0, 1].map(|axis| (number(&image["origin_px"][axis]) + number(&cell[axis]) * cell_px) as u32);
                let grid_line = (0..cell_px as u32).filter(|x| map.get_pixel(corner[0] + x, corner[1]).0[0] < 250);
                grid_line.count() as f64 > cell_px * 0.75
            };
            let Some(cell) = cells.iter().filter(is_inner).find(|cell| is_inked(&dm, cell)) else { continue };
            let is_shown = shown.contains(area["id"].as_str().unwrap());
            assert_eq!(is_inked(&players, cell), is_shown, "{}", area["id"]);
            hidden_rooms += usize::from(!is_shown);
        }
    }
    assert!(hidden_rooms > 0);
}
