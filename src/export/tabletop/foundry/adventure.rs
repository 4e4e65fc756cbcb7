//! Fills a module from an adventure, or from one encounter of a batch.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde_json::json;

use super::actors::Actors;
use super::html::{self, Html, link};
use super::journal::{JournalPage, JournalPages};
use super::module::{DocumentKind, Module};
use super::{folder_for, id, loose_journal, loose_scene, note, tables};
use crate::book::{self, Anchor, Block, Book, Run};
use crate::draw::overland;
use crate::draw::tabletop::{self, Tabletop};
use crate::draw::{self, Audience, Look, OwnFonts};
use crate::error::Error;
use crate::export::tabletop::{ExportProgress, Image, picture};
use crate::export::{File, png, svg};
use crate::model::{Adventure, Copies, MapId};

/// The most in a painted level. Ten large ones are then painted in a few seconds, with squares of about 50 px.
const LEVEL_PIXELS: u32 = 14_000_000;
const FOR_PLAYERS: Option<&str> = Some("For the players");
/// The first words of a handout are its name.
const NAMING_WORDS: usize = 6;

#[derive(Clone, Copy)]
struct Source<'a> {
    adventure: &'a Adventure,
    pages: &'a JournalPages<'a>,
    look: Look,
    fonts: &'a OwnFonts,
}

/// What one map adds.
struct Mapped {
    part: Module,
    loose: Vec<File>,
    /// The HTML that shows it in the DM's book, and in the players'.
    shown: [String; 2],
}

/// The module and the loose files. They share their pictures.
pub fn write(
    adventure: &Adventure,
    look: Look,
    fonts: &OwnFonts,
    progress: &ExportProgress,
) -> Result<Vec<File>, Error> {
    // No reroll, rename or note changes these.
    let made_with = json!([adventure.generator, adventure.seed, adventure.settings, adventure.packs]);
    let (mut module, book) = (Module::new(&made_with.to_string(), 1), book::unabridged(adventure));
    let pages = JournalPages::of(&book, &module, "book", false);
    let (source, maps) = (Source { adventure, pages: &pages, look, fonts }, adventure.maps());
    let mapped = |(place, map): (usize, &MapId)| progress.step(source.map(map, place as u32 * 2, module.part()));
    let mapped = maps.par_iter().enumerate().with_max_len(1).map(mapped).collect::<Result<Vec<_>, _>>()?;
    let (mut files, mut shown) = (vec![note(), loose_journal("journal.json", &book)], BTreeMap::new());
    for (map, Mapped { part, loose, shown: html }) in maps.iter().zip(mapped) {
        module.join(part);
        files.extend(loose);
        shown.insert(map, html);
    }
    source.journals(&mut module, &book, &shown)?;
    let public_title = format!("an adventure from {}", adventure.story.town.name);
    files.push(progress.step(module.finish(&book.title, &public_title, fonts))?);
    Ok(files)
}

impl Source<'_> {
    fn map(&self, id: &MapId, place: u32, mut part: Module) -> Result<Mapped, Error> {
        let (Self { adventure, pages, look, fonts }, stem, mut loose) = (*self, id.stem(), Vec::new());
        let (mut dms, mut players) = (String::new(), String::new());
        let keyed = |key: &str| {
            let anchor = Anchor::of_key(adventure, id, key.rsplit('.').next()?).filter(|it| pages.get(it).is_some());
            anchor.or_else(|| Some(Anchor::of_town(key)).filter(|_| *id == MapId::Region))
        };
        let to_scene = |part: &Module, stem: &str, words: &str| {
            format!("<p>{}</p>", link(&format!("Scene.{}", part.id_of(DocumentKind::Scene, stem)), words))
        };
        if let Some((map, easel)) = tabletop::of_map(adventure, id) {
            let image = Image::compact(&map, look, LEVEL_PIXELS, &easel)?;
            part.add_scene(&map, &image, &adventure.copies, place, (pages, &keyed));
            loose = loose_scene(&map, image, &folder_for(&adventure.story.title));
            dms += &to_scene(&part, &stem, "Open the scene");
        }
        // The players' region is blank where nobody has been, so the DM has a scene of the whole.
        let audiences = [Audience::Players].into_iter().chain((*id == MapId::Region).then_some(Audience::Dm));
        for (place, audience) in (place..).zip(audiences) {
            let Some(map) = overland::of_map(adventure, id, audience, look, fonts) else { continue };
            let (stem, title) = match audience {
                Audience::Players => (stem.clone(), map.public_name.clone()),
                Audience::Dm => (format!("{stem}-whole"), format!("{} (the DM's map)", map.public_name)),
            };
            let (bytes, ending) = picture::flat(&map.picture)?;
            // A player who knows the address of one picture cannot guess the DM's.
            let name =
                if audience == Audience::Dm { part.id_of(DocumentKind::JournalEntry, &stem) } else { stem.clone() };
            let src = part.picture(&format!("maps/{name}.{ending}"), bytes);
            part.add_overland(&map, [&stem, &title, &src], place, (pages, &keyed));
            dms += &to_scene(&part, &stem, &format!("Open the scene: {title}"));
            *(if audience == Audience::Dm { &mut dms } else { &mut players }) += &html::picture(&src, &title);
        }
        let in_lines = Look::from(look.style.in_lines());
        let keyed_map = (*id != MapId::Region).then(|| draw::map(adventure, id, Audience::Dm, in_lines, fonts));
        if let Some(scene) = keyed_map.flatten() {
            let path = format!("maps/{}.svg", part.id_of(DocumentKind::JournalEntry, &stem));
            dms += &html::picture(&part.picture(&path, svg::write(&scene).into()), &scene.title);
        }
        Ok(Mapped { part, loose, shown: [dms, players] })
    }

    fn journals(&self, module: &mut Module, book: &Book, shown: &BTreeMap<&MapId, [String; 2]>) -> Result<(), Error> {
        let (adventure, pages) = (self.adventure, self.pages);
        let fights = adventure.fights();
        let groups =
            adventure.groups().into_iter().map(|(_, group)| group).chain(fights.iter().flat_map(|it| it.groups));
        let cast = Actors::of(groups, &adventure.copies, module);
        let html = Html { page: &|anchor| pages.get(anchor).map(JournalPage::uuid), actor: &|line| cast.link(line) };
        let (handouts, tables) = (self.handouts(module, &html)?, tables::all(pages));
        module.add_tables(&tables, &html);
        let rolls = Vec::from_iter(tables.iter().map(|table| (table.block, table.link(module))));

        let as_paragraph = |html: &String| format!("<p>{html}</p>");
        let title_page = || {
            let chapters = book.headings().filter(|it| it.depth == 1);
            let chapters = chapters.filter_map(|it| Some(link(&pages.get(&it.anchor)?.uuid(), &it.text)));
            let [chapters, cards] = [Vec::from_iter(chapters), Vec::from_iter(handouts.iter().map(|it| it.1.clone()))]
                .map(|items| items.join("</li><li>"));
            let colophon = html.paragraph(&book.colophon);
            format!("<ul><li>{chapters}</li></ul><h2>Handouts</h2><ul><li>{cards}</li></ul>{colophon}")
        };
        let more = |page: &JournalPage, block: Option<&Block>| match block {
            Some(Block::Map { map, .. }) => shown.get(map).map(|[dms, _]| dms.clone()).unwrap_or_default(),
            Some(block) => {
                let roll = rolls.iter().find(|(table, _)| std::ptr::eq(*table, block)).map(|(_, link)| link.clone());
                let actor = block.heading().and_then(|it| cast.link_to_kind(it.anchor.creature()?));
                roll.iter().chain(&actor).map(as_paragraph).collect()
            }
            None if page.id == pages.all[0].id => title_page(),
            None => {
                handouts.iter().filter(|it| it.0.as_ref() == Some(&page.id)).map(|it| as_paragraph(&it.1)).collect()
            }
        };
        module.add_journal(pages, (None, 1), &html, &more);

        let guide = book::for_players(adventure);
        let known = JournalPages::of(&guide, module, "guide", true);
        let html = Html { page: &|anchor| known.get(anchor).map(JournalPage::uuid), actor: &|_| None };
        module.add_journal(&known, (FOR_PLAYERS, 0), &html, &|_, block| match block {
            Some(Block::Map { map, .. }) => shown.get(map).map(|[_, players]| players.clone()).unwrap_or_default(),
            _ => String::new(),
        });
        Ok(())
    }

    /// An entry for each, which holds only what the players get. Returns the DM's cue for each, as HTML with a link
    /// to it, after the id of the page that it is found on.
    fn handouts(&self, module: &mut Module, html: &Html) -> Result<Vec<(Option<String>, String)>, Error> {
        let book = book::handouts(self.adventure, false);
        let cards = Vec::from_iter(book.blocks.iter().filter_map(|block| match block {
            Block::Handout { cue, text, treasure } => Some((cue, text, *treasure)),
            _ => None,
        }));
        let hexes = Vec::from_iter(cards.iter().filter_map(|card| card.2));
        let scraps = draw::region::treasure_maps(self.adventure, &hexes, self.look.style.in_lines());
        let (plain, mut cues) = (Html { page: &|_| None, actor: &|_| None }, Vec::new());
        for (place, (cue, text, treasure)) in (1..).zip(cards) {
            let words = String::from_iter(text.iter().map(|run: &Run| run.text.as_str()));
            let (key, start) =
                (format!("handout {words}"), Vec::from_iter(words.split_whitespace().take(NAMING_WORDS)));
            let name = format!("{}…", start.join(" ").trim_end_matches(['.', ',', ':', ';']));
            let (entry, mut content) = (module.id_of(DocumentKind::JournalEntry, &key), plain.paragraph(text));
            if let Some(scrap) = treasure.and_then(|hex| scraps.get(&hex)) {
                content +=
                    &html::picture(&module.picture(&format!("handouts/{entry}.png"), png::write(scrap)?), "A map");
            }
            let page = json!({
                "_id": id(&key), "name": name, "type": "text", "title": { "show": false },
                "text": { "format": 1, "content": content },
            });
            module.add(DocumentKind::JournalEntry, &key, FOR_PLAYERS, place, json!({ "name": name, "pages": [page] }));
            let found_on = cue.iter().find_map(|run| self.pages.get(run.link.as_ref()?)).map(|it| it.id.clone());
            let handout = link(&format!("JournalEntry.{entry}"), &name);
            cues.push((found_on, format!("<strong>Handout:</strong> {handout} {}", html.runs(cue))));
        }
        Ok(cues)
    }
}

impl Module {
    /// Its scene, its actors, and one entry of the journal.
    pub fn add_encounter(&mut self, number: u32, map: &Tabletop, image: &Image, copies: &Copies, book: Option<&Book>) {
        let (none, cast) = (Book::default(), Actors::of(map.bands.iter().map(|band| &band.group), copies, self));
        let pages = JournalPages::of(book.unwrap_or(&none), self, &map.stem, true);
        // A letter's page is the one with the bullet that starts with it.
        let keyed = |letter: &str| {
            let start = format!("{letter}. ");
            let is_own = |run: &&Run| run.face == book::Face::Bold && run.text.starts_with(&start);
            let page = pages.all.iter().find(|page| page.blocks.iter().any(|it| it.runs().iter().any(is_own)))?;
            Some(page.blocks.first()?.heading()?.anchor.clone())
        };
        self.add_scene(map, image, copies, number, (&pages, &keyed));
        if book.is_some() {
            let html =
                Html { page: &|anchor| pages.get(anchor).map(JournalPage::uuid), actor: &|line| cast.link(line) };
            let scene = link(&format!("Scene.{}", self.id_of(DocumentKind::Scene, &map.stem)), "Open the scene");
            let is_top = |page: &JournalPage, block: Option<&Block>| block.is_none() && page.id == pages.all[0].id;
            let more = |page: &JournalPage, block: Option<&Block>| {
                if is_top(page, block) { format!("<p>{scene}</p>") } else { String::new() }
            };
            self.add_journal(&pages, (None, number), &html, &more);
        }
    }
}
