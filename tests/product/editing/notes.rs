//! Notes on buildings and site areas, their links and pictures, and their place in undo.

use delvewright::{Adventure, Folder, Target};

use super::small;
use crate::{Desk, list};

/// Enough of a PNG to be known for one.
const PICTURE: &[u8] = b"\x89PNG\r\n\x1a\n owl";

#[test]
fn each_building_and_site_area_has_its_own_note_until_its_map_is_new() {
    let desk = Desk::new();
    desk.ok("new --seed a --preset evening --only md --book full --out a");
    let (plan, stored) = (desk.plan("a"), desk.json("a/adventure.json"));
    let (town, site) =
        (plan["towns"][0]["id"].as_str().unwrap(), list(&stored["site_maps"])[0]["id"].as_str().unwrap());
    for (name, text) in [
        (format!("town-{town}-t2"), "Second."),
        (format!("town-{town}-t3"), "Third."),
        (format!("site-{site}-area-2"), "Inside."),
    ] {
        desk.put(&format!("a/notes/{name}.md"), text);
    }
    desk.ok("render a");
    let [second, third] = ["T2 ", "T3 "].map(|key| desk.entry("a", key));
    assert!(second.contains("Second.") && !second.contains("Third.") && third.contains("Third."));
    assert!(desk.entry("a", "2. ").contains("note:** Inside."));
    assert!(desk.ok(&format!("reroll a town:{town}")).contains(&format!("notes/orphaned/town-{town}-t3.md")));
    assert!(!desk.entry("a", "T2 ").contains("Second.") && desk.entry("a", "2. ").contains("Inside."));
}

#[test]
fn a_note_keeps_its_links_and_pictures() {
    let desk = small();
    desk.put("a/notes/art/an owl.png", PICTURE).put("outside.png", PICTURE);
    let note = "[Rules](https://example.org/a) ![Owl](art/an%20owl.png) [[Meg]] [x](javascript:alert(1)) ![Far](../../outside.png)";
    desk.put("a/notes/1.2.md", note);
    let ran = desk.run("render a --only md,html");
    assert!(ran.code == 0 && ran.err.contains("outside.png"), "{}", ran.err);
    assert!(
        desk.entry("a", "1.2 ")
            .contains("[Rules](https://example.org/a) ![Owl](notes/art/an%20owl.png) [[Meg]] x (javascript")
    );
    let page = desk.text("a/module.html");
    assert!(page.contains(r#"<a href="https://example.org/a""#) && !page.contains(r#"href="javascript"#));
    assert_eq!(page.matches("data:image/png").count(), 1);
    desk.ok("export a --to obsidian --out vault");
    assert_eq!(desk.files("vault")["notes/art/an owl.png"], PICTURE);
}

#[test]
fn a_note_is_a_step_of_undo_that_loses_nothing_written_since() {
    let (desk, room) = (small(), Target::Room(1, 2));
    desk.ok("reroll a room:1.3");
    let rerolled = desk.text("a/adventure.json");
    for text in ["First.", "Second."] {
        let (mut folder, adventure): (Folder, Adventure) = Folder::open(desk.path("a")).unwrap();
        folder.write_note(&adventure, &room, text).unwrap();
    }
    desk.put("a/notes/1.2.md", "By hand.");
    assert!(desk.ok("undo a").contains("the note on room:1.2"));
    assert_eq!([desk.text("a/notes/1.2.md"), desk.text("a/notes/orphaned/1.2.md")], ["First.", "By hand."]);
    desk.ok("undo a");
    assert!(!desk.path("a/notes/1.2.md").exists() && desk.text("a/adventure.json") == rerolled);
    desk.ok("redo a");
    assert!(desk.entry("a", "1.2 ").contains("First."));
}

#[cfg(feature = "pdf")]
#[test]
fn a_pdf_prints_a_notes_pictures_and_keeps_its_links() {
    use crate::book::poppler;
    if !crate::has("pdfimages", "-v") {
        return;
    }
    let desk = Desk::new();
    desk.ok("new --scope dungeon --seed edit --levels 1 --rooms 3 --only md --out a");
    desk.put("a/notes/torn.png", PICTURE);
    for (ending, width) in [("png", 2800), ("jpg", 301), ("gif", 302), ("webp", 303)] {
        let picture = image::RgbImage::from_pixel(width, 100, image::Rgb([200, 30, 30]));
        picture.save(desk.path(&format!("a/notes/owl.{ending}"))).unwrap();
    }
    let note = "![Tawny](owl.png) [Rules](https://example.org/a)\n\n![](owl.jpg)\n\n- ![Torn](torn.png) ![](owl.gif)\n\n\
                |Bird|\n|-|\n|![Snowy](owl.webp)|";
    desk.put("a/notes/1.2.md", note).ok("render a --part level:1");
    let pdf = desk.path("a/parts").read_dir().unwrap().next().unwrap().unwrap().path();
    let images = poppler::run("pdfimages", &["-list"], &pdf);
    let widths = Vec::from_iter(images.lines().skip(2).filter_map(|line| line.split_whitespace().nth(3)));
    assert_eq!(widths, ["1400", "301", "302", "303"]);
    let text = poppler::run("pdftotext", &["-raw"], &pdf);
    assert!(
        text.contains("Tawny") && text.contains("Snowy") && !text.contains("owl.") && text.contains("torn.png"),
        "{text}"
    );
    assert!(poppler::run("pdfinfo", &["-url"], &pdf).contains("https://example.org/a"));
}
