use std::collections::BTreeSet;

use image::GrayImage;
use resvg::{tiny_skia, usvg};
use serde_json::Value;

use super::{Desk, has, list, number};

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
pub fn unhidden<'a>(plan: &'a Value, level: &'a Value) -> BTreeSet<&'a str> {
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
        assert!(["<text", "<image", "<style", "font"].iter().all(|outside| !svg.contains(outside)));
        assert_eq!(svg.matches("href").count(), svg.matches("href=\"#").count());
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
        assert!(["display", "visibility", " opacity", "opacity:"].iter().all(|hiding| !player_svg.contains(hiding)));
        // Floors are shaded with washes, and none is faint enough to hide anything.
        let mut washes = player_svg.split("-opacity=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
        assert!(washes.all(|opacity| opacity.parse::<f64>().unwrap() > 0.1));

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

#[test]
fn every_file_with_a_letter_that_no_font_has_warns_and_a_font_of_ones_own_serves_it() {
    const WARNING: &str = "no font has ☂ (U+2602)";
    let desk = Desk::new();
    desk.ok("new --seed brolly --out a --preset evening --only svg,html");
    let town = desk.plan("a")["towns"][0].clone();
    let map = format!("maps/town-{}.svg", town["id"].as_str().unwrap());
    let renamed = desk.run_with(&["rename", "a", town["name"].as_str().unwrap(), "Rain☂ham"]).err;
    assert!(
        [WARNING, &map, "maps/region-player.svg", "module.html"].iter().all(|it| renamed.contains(it)),
        "{renamed}"
    );
    assert!(!renamed.contains("level-01") && desk.run("export a --to obsidian --out vault").err.contains(WARNING));
    desk.put("pack/titles.toml", "[table]\n\"road.title\" = [\"Rain☂ham\"]\n");
    let batch = "encounters --seed rain --count 6 --terrain road --size 12x12 --cell-px 10 --only svg --pack pack";
    assert!(desk.run(&format!("{batch} --out e")).err.contains(WARNING));
    if !has("fc-match", "-V") {
        return;
    }
    let font = std::process::Command::new("fc-match").args(["-f", "%{file}", ":charset=2602"]).output().unwrap().stdout;
    desk.put("own.ttf", std::fs::read(String::from_utf8(font).unwrap()).unwrap());
    let crossed = desk.text(&format!("a/{map}"));
    // The maps are left as they are by this, and so must not be kept by the next change.
    desk.ok("render a --only md --font own.ttf");
    for line in ["reroll a level:1", "export a --to obsidian", &format!("{batch} --out f --font own.ttf")] {
        let ran = desk.run(line);
        assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{line}");
    }
    assert!(desk.text(&format!("a/{map}")) != crossed && desk.files("e") != desk.files("f"));
}

#[test]
fn a_covered_pit_is_on_the_dms_battle_map_alone() {
    let desk = Desk::new();
    let batch = "encounters --seed hooded-crypt-14 --count 12 --party-level 4 --terrain forest,cave --cell-px 10";
    desk.ok(&format!("{batch} --out e --only svg,md"));
    let files = desk.files("e");
    let stems = files.keys().filter_map(|name| name.strip_suffix("-player.svg"));
    let hidden = stems.filter(|stem| {
        let is_hidden = desk.text(&format!("e/{stem}.md")).contains("hidden hazard");
        let drawn = ["", "-player"].map(|whose| desk.text(&format!("e/{stem}{whose}.svg")).contains("id=\"hazards\""));
        assert_eq!(drawn, [is_hidden, false], "{stem}");
        is_hidden
    });
    assert!(hidden.count() > 0);
}

#[test]
fn most_chasms_run_on_into_another_cave() {
    let desk = Desk::new();
    desk.ok("new --seed faults --scope dungeon --levels 5 --rooms 36 --theme caverns --only md --out a");
    let adventure = desk.json("a/adventure.json");
    let (mut all, mut joined) = (0, 0);
    for level in list(&adventure["levels"]) {
        let chasms = Vec::from_iter(list(&level["areas"]).iter().filter_map(|area| area.get("chasm")));
        let cracks = || chasms.iter().filter_map(|chasm| chasm["cracks"].as_array());
        // A crack between two caves runs from each to the mouth of the other's.
        let is_met = |crack: &serde_json::Value| cracks().flatten().any(|other| other[0] == crack[1]);
        all += chasms.len();
        joined += cracks().filter(|own| own.iter().any(is_met)).count();
    }
    assert!(all >= 10 && 3 * joined >= 2 * all, "{joined} of {all}");
}
