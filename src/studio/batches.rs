//! Batches of encounter maps, and their gallery.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;

use super::download::zipped;
use super::reply::{attachment, choice, reply};
use super::start::CommonFields;
use super::tables::packs;
use super::{Desk, held};
use crate::book::{Book, markup};
use crate::draw::OwnFonts;
use crate::error::Error;
use crate::export::encounter::stored::without_pictures;
use crate::export::html::HtmlPage;
use crate::folder::batch::{self, Told};
use crate::folder::shelf::missing;
use crate::{Batch, EncounterFormat, EncounterOptions, EncounterOutput, Export, File};

/// As many as a gallery can show. The command line makes more.
const MOST_MAPS: u32 = 1000;

#[derive(Deserialize)]
pub struct BatchForm {
    #[serde(flatten)]
    order: CommonFields,
    count: u32,
    #[serde(default)]
    terrain: Vec<String>,
    columns: u32,
    rows: u32,
    cell_px: Option<u32>,
    #[serde(default)]
    pdf: bool,
}

pub async fn create(State(desk): State<Arc<Desk>>, Json(form): Json<BatchForm>) -> Response {
    reply(move || {
        let (order, count, usual) = (&form.order, form.count, EncounterOutput::default());
        if !(1..=MOST_MAPS).contains(&count) {
            return Err(Error::usage(format!("{count} is out of range for count"), "make from 1 to 1,000 maps here"));
        }
        let options = EncounterOptions {
            terrain: form.terrain.iter().filter_map(|setting| choice(setting).transpose()).collect::<Result<_, _>>()?,
            plan: None,
            size: (form.columns, form.rows),
            system: order.system.clone(),
            party_level: order.party_level,
            party_size: order.party_size,
            packs: packs(&order.packs)?,
            tone: choice(&order.taste.tone)?.unwrap_or_default(),
            without: vec![order.taste.without.clone()],
            fights: choice(&order.taste.fights)?.unwrap_or_default(),
            treasure: choice(&order.taste.treasure)?.unwrap_or_default(),
            units: choice(&order.taste.units)?.unwrap_or_default(),
            seed: order.seed()?,
            rerolls: BTreeMap::new(),
        };
        let has_pdf = form.pdf.then_some(EncounterFormat::Pdf);
        let output = EncounterOutput {
            paper: choice(&order.paper)?.unwrap_or(usual.paper),
            cell_px: form.cell_px.unwrap_or(usual.cell_px),
            formats: usual.formats.iter().copied().chain(has_pdf).collect(),
            ..usual.clone().with_look(order.looks.instead_of(usual.look())?)
        };
        let (done, job) = (AtomicUsize::new(0), desk.job(&order.job));
        desk.shelve(&options.seed, |path| {
            Batch::at(path).save(&options, 1..=count, &output, |_, _| {
                job.drawn(done.fetch_add(1, Ordering::Relaxed) + 1, count as usize);
            })
        })
    })
    .await
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub enum BatchChange {
    Finish {
        #[serde(default)]
        job: String,
    },
    /// `count` is how many rerolls the map is to have had, so that one can be taken back.
    Reroll { number: u32, count: u32 },
}

#[derive(Deserialize)]
pub struct PrintingForm {
    #[serde(default)]
    paper: String,
    #[serde(default)]
    job: String,
}

impl Desk {
    fn batch(&self, name: &str) -> Result<std::path::PathBuf, Error> {
        Some(self.shelf.folder(name)?).filter(|folder| batch::is_batch(folder)).ok_or_else(|| missing(name))
    }
}

pub async fn state(State(desk): State<Arc<Desk>>, Path(name): Path<String>) -> Response {
    reply(move || Ok(Json(batch::state(&desk.batch(&name)?)))).await
}

pub async fn change(
    State(desk): State<Arc<Desk>>,
    Path(name): Path<String>,
    Json(change): Json<BatchChange>,
) -> Response {
    reply(move || {
        let (folder, told) = (desk.batch(&name)?, Told::default());
        match change {
            BatchChange::Reroll { number, count } => batch::reroll(&folder, number, count, &told)?,
            BatchChange::Finish { job } => {
                let batch::BatchState { made, wanted, .. } = batch::state(&folder);
                let (done, job) = (AtomicUsize::new(made), desk.job(&job));
                let tell =
                    |_: u32, _: &[File]| job.drawn((done.fetch_add(1, Ordering::Relaxed) + 1).min(wanted), wanted);
                batch::finish(&folder, &tell, &told)?;
            }
        }
        let asides = told.get().asides();
        Ok(Json(json!({ "asides": asides })))
    })
    .await
}

pub async fn gallery(State(desk): State<Arc<Desk>>, Path(name): Path<String>) -> Response {
    reply(move || {
        let mut maps: BTreeMap<String, Vec<String>> = BTreeMap::new();
        let folder = desk.batch(&name)?;
        let options = batch::options(&folder);
        for (path, _) in desk.shelf.paths(&folder) {
            let stem = path.split('.').next().unwrap_or_default().trim_end_matches("-player");
            if stem.starts_with(|letter: char| letter.is_ascii_digit()) && !path.contains('/') {
                maps.entry(stem.to_owned()).or_default().push(path.clone());
            }
        }
        let map = |(stem, files): (String, Vec<String>)| {
            let notes = desk.shelf.batch_file(&name, &format!("{stem}.md")).map(|file| file.bytes).unwrap_or_default();
            let notes = String::from_utf8_lossy(&notes);
            // The gallery has the pictures and their files itself.
            let book = Book { blocks: markup::blocks(&without_pictures(&notes)), ..Book::default() };
            let title = book.blocks.first().and_then(|block| Some(block.runs().first()?.text.clone()));
            let html = String::from_iter(
                book.blocks.iter().skip(1).map(|it| HtmlPage::new(&book, &BTreeMap::new()).block(it)),
            );
            let warning = OwnFonts::default().warning_for_map(&notes);
            let number: u32 = stem.split('-').next().and_then(|figures| figures.parse().ok()).unwrap_or(0);
            json!({
                "title": title.as_ref().unwrap_or(&stem), "stem": stem, "number": number, "files": files, "html": html,
                "warning": warning, "rerolls": options.as_ref().map_or(0, |options| options.rerolls_of(number)),
            })
        };
        Ok(Json(Vec::from_iter(maps.into_iter().take(MOST_MAPS as usize).map(map))))
    })
    .await
}

pub async fn file(
    State(desk): State<Arc<Desk>>,
    Path((name, file)): Path<(String, String)>,
    Query(printing): Query<PrintingForm>,
) -> Response {
    reply(move || {
        let (folder, paper) = (desk.batch(&name)?, choice(&printing.paper)?);
        if file.ends_with(".zip") {
            batch::refuse_unfinished(&folder)?;
        }
        let made = match file.as_str() {
            "everything.zip" => zipped(&file, desk.shelf.files(&folder)?),
            "foundry.zip" => {
                let (all, job) = (Mutex::new(Vec::new()), desk.job(&printing.job));
                let drawn = |done: usize, count: usize| job.drawn(done, count);
                let warnings =
                    batch::export_watched(&folder, Export::Foundry, Default::default(), &drawn, &|_, files| {
                        held(&all).extend(files);
                        Ok(())
                    })?;
                let mut files = std::mem::take(&mut *held(&all));
                // A download has no other way to tell them.
                files.extend((!warnings.is_empty()).then(|| File::new("warnings.txt", warnings.join("\n") + "\n")));
                zipped(&file, files)
            }
            _ => match (file.strip_suffix(".pdf"), desk.shelf.batch_file(&name, &file)) {
                (Some(stem), stored) if stored.is_err() || paper.is_some() => batch::print(&folder, stem, paper),
                (_, stored) => stored,
            },
        };
        made.map(attachment)
    })
    .await
}
