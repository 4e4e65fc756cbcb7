//! A module: one zip, with one Adventure in one pack, and the pictures that it shows.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::system::System;
use super::{id, leveldb, stamp, with};
use crate::draw::OwnFonts;
use crate::draw::token::{self, TokenFace};
use crate::error::Error;
use crate::export::File;
use crate::export::archive::Archive;
use crate::export::tabletop::{digest, tokens};

const NOTE: &str = include_str!("../../../../assets/notes/foundry.txt");
const PACK: &str = "packs/adventure";
const PIN_PX: u32 = 96;
const NO_ACTORS: &str = "these rules have no Foundry system, so the module has no actors. Its tokens are in place, \
                         without sheets or hit points, and the journal has their stats";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DocumentKind {
    Actor,
    JournalEntry,
    RollTable,
    Scene,
}

/// One in the making. Parts of it can be made apart, and then joined.
pub struct Module {
    /// All its ids come from this, so that they are no other module's and outlast a reroll.
    source: String,
    /// Players can see it in every picture's address, so it has neither the seed nor the title.
    name: String,
    pub(super) system: Option<System>,
    /// By id, each with the name of the folder that it has within the module's own.
    documents: BTreeMap<(DocumentKind, String), (Option<&'static str>, Value)>,
    pictures: BTreeMap<String, Vec<u8>>,
    tokens: BTreeMap<String, TokenFace>,
    pins: BTreeSet<String>,
}

/// What to do with the files of an export.
pub fn note() -> File {
    File::new("README.txt", NOTE)
}

impl Module {
    /// `source` is all that tells its adventure or batch from others. A large batch has several `volume`s.
    pub fn new(source: &str, volume: usize) -> Self {
        let (source, ending) = (digest(source), if volume > 1 { format!("-{volume}") } else { String::new() });
        Self::named(format!("delvewright-{}{ending}", &source[..12]), source)
    }

    fn named(name: String, source: String) -> Self {
        let (documents, pictures, tokens, pins) = Default::default();
        Self { source, name, system: None, documents, pictures, tokens, pins }
    }

    /// An empty one, to be joined to it.
    pub fn part(&self) -> Self {
        Self::named(self.name.clone(), self.source.clone())
    }

    pub fn join(&mut self, part: Self) {
        self.system = self.system.or(part.system);
        self.documents.extend(part.documents);
        self.pictures.extend(part.pictures);
        self.tokens.extend(part.tokens);
        self.pins.extend(part.pins);
    }

    pub(super) fn id_of(&self, sort: DocumentKind, key: &str) -> String {
        id(&format!("{} {sort:?} {key}", self.source))
    }

    pub(super) fn has(&self, sort: DocumentKind, key: &str) -> bool {
        self.documents.contains_key(&(sort, self.id_of(sort, key)))
    }

    /// No player may see it until the DM says so. Its `place` orders it in its folder.
    pub(super) fn add(
        &mut self,
        sort: DocumentKind,
        key: &str,
        folder: Option<&'static str>,
        place: u32,
        document: Value,
    ) {
        let id = self.id_of(sort, key);
        let own = json!({
            "_id": id, "folder": self.folder_id(sort, folder), "sort": place * 1000,
            "ownership": { "default": 0 }, "_stats": stamp(),
        });
        self.documents.insert((sort, id), (folder, with(document, own)));
    }

    /// Each volume has its own, but for the actors, whom they share.
    fn folder_id(&self, sort: DocumentKind, folder: Option<&str>) -> String {
        self.id_of(
            sort,
            &format!("folder {folder:?} of {}", if sort == DocumentKind::Actor { "all" } else { &self.name }),
        )
    }

    fn address(&self, path: &str) -> String {
        format!("modules/{}/{path}", self.name)
    }

    /// Returns its address, as do the next two.
    pub(super) fn picture(&mut self, path: &str, bytes: Vec<u8>) -> String {
        self.pictures.insert(path.to_owned(), bytes);
        self.address(path)
    }

    pub(super) fn token_picture(&mut self, token: &TokenFace) -> String {
        let path = format!("tokens/{}", tokens::plain_name(token));
        self.tokens.insert(path.clone(), token.clone());
        self.address(&path)
    }

    pub(super) fn pin_picture(&mut self, key: &str) -> String {
        self.pins.insert(key.to_owned());
        self.address(&format!("pins/{key}.png"))
    }

    fn folders(&self, title: &str) -> Vec<Value> {
        let used = self.documents.iter().flat_map(|((sort, _), (folder, _))| [(*sort, None), (*sort, *folder)]);
        let folder = |(sort, name): (DocumentKind, Option<&str>)| {
            json!({
                "_id": self.folder_id(sort, name), "name": name.unwrap_or(title), "type": format!("{sort:?}"),
                "folder": name.map(|_| self.folder_id(sort, None)),
                "sorting": if sort == DocumentKind::Actor { "a" } else { "m" }, "_stats": stamp(),
            })
        };
        BTreeSet::from_iter(used).into_iter().map(folder).collect()
    }

    fn manifest(&self, public_title: &str) -> Value {
        let title = format!("Delvewright: {public_title}");
        let pack = json!({
            "name": "adventure", "label": title, "path": PACK, "type": "Adventure",
            "ownership": { "PLAYER": "NONE", "TRUSTED": "NONE", "ASSISTANT": "OWNER" },
        });
        let needs =
            |it: System| json!({ "id": it.id(), "type": "system", "compatibility": { "minimum": it.oldest() } });
        json!({
            "id": self.name, "title": title, "version": env!("CARGO_PKG_VERSION"),
            "description": "Open its compendium, and import the adventure in it.",
            "authors": [{ "name": "Delvewright" }],
            "compatibility": { "minimum": "12" },
            "relationships": { "systems": Vec::from_iter(self.system.map(needs)) },
            // Without a system, Foundry takes a pack's actors out.
            "packs": [with(pack, self.system.map_or(Value::Null, |it| json!({ "system": it.id() })))],
        })
    }

    /// Players can read the `public_title`, in the list of modules.
    pub fn finish(mut self, title: &str, public_title: &str, fonts: &OwnFonts) -> Result<File, Error> {
        let (key, folders, manifest) = (id(&self.name), self.folders(title), self.manifest(public_title));
        let note = (self.system.is_none() && !self.tokens.is_empty()).then(|| NO_ACTORS.to_owned());
        let mut all =
            |sort: DocumentKind| Vec::from_iter(self.documents.extract_if(.., |it, _| it.0 == sort).map(|it| it.1.1));
        let [actors, journal, tables, scenes] =
            [DocumentKind::Actor, DocumentKind::JournalEntry, DocumentKind::RollTable, DocumentKind::Scene]
                .map(&mut all);
        let cover = scenes.iter().min_by_key(|it| it["sort"].as_u64()).map(|it| it["background"]["src"].clone());
        let about =
            "<p>Import it, and then open the first entry of its journal. The players can see none of it yet.</p>";
        let mut adventure = json!({ "_id": key, "name": title, "img": cover, "description": about, "_stats": stamp() });
        let lists =
            [("actors", actors), ("journal", journal), ("tables", tables), ("scenes", scenes), ("folders", folders)];
        lists.into_iter().for_each(|(field, documents)| adventure[field] = documents.into());

        let database = leveldb::database(&format!("!adventures!{key}"), adventure.to_string().as_bytes());
        let mut files = self.pictures;
        files.extend(database.map(|(name, bytes)| (format!("{PACK}/{name}"), bytes)));
        files.extend(tokens::files(self.tokens, fonts)?.into_iter().map(|file| (file.path, file.bytes)));
        for key in self.pins {
            files.insert(format!("pins/{key}.png"), tokens::round_png(token::pin(&key), PIN_PX)?);
        }
        files.insert("module.json".to_owned(), format!("{manifest:#}\n").into());
        files.insert("README.txt".to_owned(), NOTE.into());
        let within =
            |zip: Archive, (path, bytes): (String, Vec<u8>)| zip.with(&format!("{}/{path}", self.name), &bytes);
        let zip = files.into_iter().try_fold(Archive::of([])?, within)?;
        Ok(File { note, ..File::new(format!("{}.zip", self.name), zip.into_bytes()?) })
    }
}
