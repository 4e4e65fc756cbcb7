//! Reads a module back, as Foundry would.

use std::collections::BTreeMap;
use std::io::Cursor;

use serde_json::Value;

use crate::{Desk, list, number};

pub struct Module {
    pub manifest: Value,
    pub adventure: Value,
    /// By the address that Foundry gives each.
    pub files: BTreeMap<String, Vec<u8>>,
}

fn crc32c(bytes: &[u8]) -> u32 {
    let bit = |crc: u32, _| if crc & 1 == 1 { (crc >> 1) ^ 0x82f6_3b78 } else { crc >> 1 };
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), bit))
}

/// The one record of a LevelDB log, which drops any piece whose checksum is wrong.
fn record(log: &[u8]) -> Vec<u8> {
    assert_eq!(crc32c(b"123456789"), 0xe306_9283);
    let (mut whole, count) = (Vec::new(), log.len().div_ceil(32_768));
    for (i, block) in log.chunks(32_768).enumerate() {
        let stored = u32::from_le_bytes(block[..4].try_into().unwrap());
        assert_eq!(stored.wrapping_sub(0xa282_ead8).rotate_left(15), crc32c(&block[6..]));
        assert_eq!(usize::from(u16::from_le_bytes([block[4], block[5]])), block.len() - 7);
        assert_eq!(block[6], [[3, 4], [2, 1]][usize::from(i == 0)][usize::from(i + 1 == count)]);
        whole.extend(&block[7..]);
    }
    whole
}

/// Some bytes after their length, and the rest.
fn sized(bytes: &[u8]) -> (&[u8], &[u8]) {
    let (length, rest) = bytes.split_at(1 + bytes.iter().position(|byte| *byte < 0x80).unwrap());
    rest.split_at(length.iter().rev().fold(0, |all, byte| all << 7 | usize::from(byte & 0x7f)))
}

impl Module {
    /// The only one in a folder.
    pub fn read(desk: &Desk, dir: &str) -> Self {
        let zips = Vec::from_iter(desk.files(dir).into_iter().filter(|(name, _)| name.ends_with(".zip")));
        let ([(name, bytes)], data) = (&zips[..], Desk::new()) else { panic!("{dir} has {} zips", zips.len()) };
        zip::ZipArchive::new(Cursor::new(bytes)).unwrap().extract(data.path("modules")).unwrap();
        let within = format!("modules/{}", name.trim_end_matches(".zip"));
        let (files, manifest) = (data.files(""), data.json(&format!("{within}/module.json")));
        assert_eq!(format!("modules/{}", manifest["id"].as_str().unwrap()), within);
        let pack = format!("{within}/{}", manifest["packs"][0]["path"].as_str().unwrap());
        let version = record(&files[&format!("{pack}/{}", data.text(&format!("{pack}/CURRENT")).trim_end())]);
        let (comparator, numbers) = sized(&version[1..]);
        assert_eq!((comparator, numbers[0]), (&b"leveldb.BytewiseComparator"[..], 2));
        let batch = record(&files[&format!("{pack}/{:06}.log", numbers[1])]);
        let (key, rest) = sized(&batch[13..]);
        let adventure: Value = serde_json::from_slice(sized(rest).0).unwrap();
        assert_eq!(key, format!("!adventures!{}", adventure["_id"].as_str().unwrap()).as_bytes());
        Self { manifest, adventure, files }
    }

    pub fn all(&self, sort: &str) -> &[Value] {
        list(&self.adventure[sort])
    }

    pub fn named(&self, sort: &str, start: &str) -> &Value {
        self.all(sort).iter().find(|it| it["name"].as_str().unwrap().starts_with(start)).expect(start)
    }

    /// Every document by its UUID, with those that lie within others.
    pub fn by_uuid(&self) -> BTreeMap<String, &Value> {
        #[rustfmt::skip]
        const SORTS: [(&str, &str); 15] = [
            ("actors", "Actor"), ("journal", "JournalEntry"), ("tables", "RollTable"), ("scenes", "Scene"),
            ("folders", "Folder"), ("items", "Item"), ("pages", "JournalEntryPage"), ("results", "TableResult"),
            ("walls", "Wall"), ("lights", "AmbientLight"), ("notes", "Note"), ("tokens", "Token"),
            ("drawings", "Drawing"), ("regions", "Region"), ("behaviors", "RegionBehavior"),
        ];
        let (mut all, mut waiting) = (BTreeMap::new(), vec![(String::new(), &self.adventure)]);
        while let Some((start, parent)) = waiting.pop() {
            for (field, sort) in SORTS {
                for document in parent[field].as_array().into_iter().flatten() {
                    let id = document["_id"].as_str().unwrap();
                    assert!(id.len() == 16 && id.chars().all(|it| it.is_ascii_alphanumeric()), "{id}");
                    assert!(all.insert(format!("{start}{sort}.{id}"), document).is_none(), "two are {sort}.{id}");
                    waiting.push((format!("{start}{sort}.{id}."), document));
                }
            }
        }
        all
    }

    /// Every id, link and picture leads somewhere, and the players may see nothing.
    pub fn assert_sound(&self) {
        let (all, text) = (self.by_uuid(), self.adventure.to_string());
        for uuid in text.split("@UUID[").skip(1).map(|rest| rest.split_once(']').unwrap().0) {
            assert!(all.contains_key(uuid), "{uuid}");
        }
        for path in text.split("\"modules/").skip(1).map(|rest| rest.split(['"', '\\']).next().unwrap()) {
            assert!(self.files.contains_key(&format!("modules/{path}")), "{path}");
        }
        let of = |sort: &str, id: &Value| all[&format!("{sort}.{}", id.as_str().unwrap())];
        for (uuid, document) in &all {
            let sort = uuid.rsplit('.').nth(1).unwrap();
            match sort {
                "Actor" | "JournalEntry" | "RollTable" | "Scene" => {
                    assert!(document["ownership"]["default"] == 0 && of("Folder", &document["folder"])["type"] == sort);
                    assert!(document["navigation"] != true && document["active"] != true && document["name"] != "");
                }
                "Note" => {
                    let pages = list(&of("JournalEntry", &document["entryId"])["pages"]);
                    assert!(pages.iter().any(|it| it["_id"] == document["pageId"] && it["name"] == document["text"]));
                }
                "JournalEntryPage" => assert!(document["ownership"].is_null()),
                "Drawing" => assert_eq!(document["hidden"], true),
                "Token" => {
                    assert_eq!(document["hidden"], true);
                    assert!(self.all("actors").is_empty() || of("Actor", &document["actorId"]).is_object());
                }
                "RegionBehavior" => assert!(all.contains_key(document["system"]["destination"].as_str().unwrap())),
                _ => {}
            }
        }
        for scene in self.all("scenes") {
            let picture =
                image::ImageReader::new(Cursor::new(&self.files[scene["background"]["src"].as_str().unwrap()]));
            let (width, height) = picture.with_guessed_format().unwrap().into_dimensions().unwrap();
            // A stored picture whose squares are under Foundry's least is stretched to that.
            let stretch = if scene["grid"]["size"] == 20 { number(&scene["width"]) / f64::from(width) } else { 1.0 };
            let size = [width, height].map(|side| f64::from(side) * stretch.max(1.0));
            assert_eq!([number(&scene["width"]), number(&scene["height"])], size, "{}", scene["name"]);
        }
        assert_eq!(self.manifest["packs"][0]["ownership"]["PLAYER"], "NONE");
    }
}
