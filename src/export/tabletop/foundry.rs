//! Scenes and journals for Foundry's "Import Data", in shapes that its versions 12 and 13 share.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::Image;
use crate::book::{Anchor, Block, Book, Face, Heading, Lines, Run};
use crate::content::DoorKind;
use crate::draw::tabletop::{Door, Tabletop};
use crate::export::File;
use crate::geometry::{Point, Vec2};
use crate::model::site::FEET_PER_SQUARE;

/// The oldest version whose shapes are written. Foundry refuses a file that is stamped newer than itself, and would
/// migrate one with no stamp as if it were older than version 10.
const CORE_VERSION: &str = "12.324";
const BLOCKED: u32 = 20;
pub const SMALLEST_GRID_PX: u32 = 20;

/// Sixteen letters and figures, the same for the same name.
fn id(name: &str) -> String {
    Sha256::digest(name)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Where the pictures of one adventure or batch go, within Foundry's data folder.
pub fn folder_for(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).take(6);
    let words: String = words.map(|word| format!("{:.12}-", word.to_lowercase())).collect();
    format!("delvewright/{words}{}", &id(name)[..4])
}

pub fn scene(map: &Tabletop, image: Image, folder: &str) -> Vec<File> {
    let px = |squares: f64| (squares * f64::from(image.square_px)).round() as i64;
    let wall = |[from, to]: [Point; 2], door: Option<&Door>| {
        let sight =
            if door.is_some_and(|door| door.kind == DoorKind::Gate && door.secret.is_none()) { 0 } else { BLOCKED };
        let is_locked = door.is_some_and(|door| {
            matches!(door.kind, DoorKind::Locked | DoorKind::Barred | DoorKind::Stuck | DoorKind::Gate)
        });
        json!({
            "c": ([from.x, from.y, to.x, to.y].map(px)),
            "move": BLOCKED, "sight": sight, "light": sight, "sound": sight,
            "door": door.map_or(0, |door| 1 + u32::from(door.secret.is_some())),
            "ds": if is_locked { 2 } else { 0 },
        })
    };
    let walls = map.walls.iter().flat_map(|line| line.windows(2)).map(|ends| wall([ends[0], ends[1]], None));
    let walls = walls.filter(|wall| (&wall["c"][0], &wall["c"][1]) != (&wall["c"][2], &wall["c"][3]));
    let walls = walls.chain(map.doors.iter().map(|door| wall(door.ends, Some(door))));
    let lights = map.lights.iter().map(|&(at, feet)| {
        json!({ "x": px(at.x), "y": px(at.y), "config": { "dim": feet, "bright": feet / 2.0, "color": "#eccd8b", "alpha": 0.2 } })
    });
    // Hidden drawings, since players can see a map note that has no journal entry.
    let labels = map.labels.iter().map(|(text, at)| {
        let corner = *at - Vec2::new(1.5, 0.5);
        json!({
            "x": px(corner.x), "y": px(corner.y), "shape": { "type": "r", "width": px(3.0), "height": px(1.0) },
            "text": text, "fontSize": px(0.8).clamp(8, 256), "textColor": "#d02020", "strokeWidth": 0, "hidden": true,
        })
    });
    let with_ids = |sort: &str, documents: &mut dyn Iterator<Item = Value>| -> Value {
        let named = documents.enumerate().map(|(i, mut document)| {
            document["_id"] = id(&format!("{sort} {i}")).into();
            document
        });
        named.collect()
    };
    let src = format!("{folder}/{}.{}", map.stem, image.ending);
    let grid_alpha = if image.wants_grid { json!(0.2) } else { json!(0) };
    let scene = json!({
        "_id": id(&src),
        "name": map.title,
        "navigation": false,
        "navName": map.public_name,
        "width": px(map.columns.into()),
        "height": px(map.rows.into()),
        "padding": 0,
        "background": { "src": src },
        "grid": { "type": 1, "size": image.square_px, "distance": FEET_PER_SQUARE, "units": "ft", "alpha": grid_alpha },
        "tokenVision": true,
        "environment": { "globalLight": { "enabled": !map.is_dark } },
        "walls": with_ids("wall", &mut { walls }),
        "lights": with_ids("light", &mut { lights }),
        "drawings": with_ids("label", &mut { labels }),
        "_stats": { "coreVersion": CORE_VERSION },
    });
    vec![
        File::new(format!("{}.json", map.stem), format!("{scene}\n")),
        File { note: image.note, ..File::new(src, image.bytes) },
    ]
}

/// A page for each heading. Links are relative, so they survive the new id that an import gives the journal.
pub fn journal(path: &str, book: &Book) -> File {
    let anchors: BTreeSet<&Anchor> = book.headings().map(|heading| &heading.anchor).collect();
    let html = Html { anchors: &anchors };
    let mut pages: Vec<(Option<&Heading>, String)> = vec![(None, html.paragraph(&book.subtitle))];
    for block in &book.blocks {
        if let Block::Heading(heading) | Block::Entry { heading, .. } = block {
            pages.push((Some(heading), String::new()));
        }
        pages.last_mut().into_iter().for_each(|(_, content)| content.push_str(&html.block(block)));
    }
    let pages = (1..).zip(pages).map(|(place, (heading, content)): (u32, _)| {
        json!({
            "_id": id(&format!("{:?}", heading.map(|heading| &heading.anchor))),
            "name": heading.map_or(&book.title, |heading| &heading.text),
            "type": "text",
            "sort": place * 1000,
            "title": { "show": true, "level": heading.map_or(1, |heading| heading.depth) },
            "text": { "format": 1, "content": content },
        })
    });
    let pages: Value = pages.collect();
    let journal = json!({ "_id": id(&book.title), "name": book.title, "pages": pages, "_stats": { "coreVersion": CORE_VERSION } });
    File::new(path, format!("{journal}\n"))
}

struct Html<'a> {
    anchors: &'a BTreeSet<&'a Anchor>,
}

impl Html<'_> {
    fn runs(&self, runs: &[Run]) -> String {
        let run = |run: &Run| {
            let words = html_escape::encode_text(&run.text);
            match (run.link.as_ref().filter(|anchor| self.anchors.contains(anchor)), run.face) {
                (Some(anchor), _) => format!("@UUID[.{}]{{{words}}}", id(&format!("{:?}", Some(anchor)))),
                (None, Face::Plain) => words.into_owned(),
                (None, Face::Bold) => format!("<strong>{words}</strong>"),
                (None, Face::Italic | Face::Stats) => format!("<em>{words}</em>"),
                (None, Face::Code) => format!("<code>{words}</code>"),
            }
        };
        runs.iter().map(run).collect()
    }

    fn paragraph(&self, runs: &[Run]) -> String {
        format!("<p>{}</p>", self.runs(runs))
    }

    fn each(&self, tag: &str, items: &[Lines]) -> String {
        let lines = |lines: &Lines| lines.iter().map(|line| self.runs(line)).collect::<Vec<_>>().join("<br>");
        items.iter().map(|item| format!("<{tag}>{}</{tag}>", lines(item))).collect()
    }

    fn block(&self, block: &Block) -> String {
        match block {
            Block::Heading(_) | Block::Map { .. } => String::new(),
            Block::Paragraph { runs } | Block::Handout { text: runs, .. } => self.paragraph(runs),
            Block::Bullets { items } => format!("<ul>{}</ul>", self.each("li", items)),
            Block::Entry { opening, bullets, .. } => {
                format!("{}<ul>{}</ul>", self.paragraph(opening), self.each("li", bullets))
            }
            Block::Table { head, rows } => {
                let head: String =
                    head.iter().map(|name| format!("<th>{}</th>", html_escape::encode_text(name))).collect();
                let rows: String = rows.iter().map(|row| format!("<tr>{}</tr>", self.each("td", row))).collect();
                format!("<table><tr>{head}</tr>{rows}</table>")
            }
        }
    }
}
