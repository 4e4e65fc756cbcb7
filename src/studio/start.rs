//! Making an adventure.

use std::path::Path;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Desk;
use super::reply::{choice, reply};
use super::tables::{Upload, packs};
use crate::draw::{Look, Restyling};
use crate::error::Error;
use crate::folder::Folder;
use crate::{Adventure, Options, Output};

/// What the forms for an adventure and for a batch have in common.
#[derive(Deserialize)]
pub struct CommonFields {
    /// The page's name for this request, by which it asks how far it has got.
    #[serde(default)]
    pub job: String,
    pub seed: String,
    pub system: String,
    pub party_level: u32,
    pub party_size: u32,
    #[serde(flatten)]
    pub taste: TasteFields,
    #[serde(flatten)]
    pub looks: LooksFields,
    #[serde(default)]
    pub paper: String,
    #[serde(default)]
    pub packs: Vec<Upload>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TasteFields {
    pub tone: String,
    pub without: String,
    pub fights: String,
    pub treasure: String,
    pub units: String,
}

/// How a form says that the maps should look. What it leaves empty stays as it is.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LooksFields {
    style: String,
    time: String,
    season: String,
    grid: Option<bool>,
}

impl LooksFields {
    pub fn instead_of(&self, look: Look) -> Result<Look, Error> {
        let (style, time, season) = (choice(&self.style)?, choice(&self.time)?, choice(&self.season)?);
        let look = Restyling { style, time, season, grid: self.grid }.of(look);
        look.check().map(|()| look)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct AdventureFields {
    preset: String,
    scope: String,
    theme: String,
    second_theme: String,
    villain: String,
    plot: String,
    town: String,
    /// The names of adventures on the shelf.
    unlike: Vec<String>,
    levels: Option<u32>,
    rooms: Option<u32>,
    maps: Vec<Upload>,
    region: String,
    climate: String,
    town_size: String,
    columns: Option<u32>,
    rows: Option<u32>,
}

#[derive(Deserialize)]
pub struct AdventureForm {
    #[serde(flatten)]
    order: CommonFields,
    #[serde(flatten)]
    shape: AdventureFields,
    /// The same choices, as the page writes them in an address.
    link: Option<String>,
}

pub async fn seed() -> Response {
    reply(|| crate::suggest_seed().map(Json)).await
}

impl CommonFields {
    pub fn seed(&self) -> Result<String, Error> {
        if self.seed.trim().is_empty() { crate::suggest_seed() } else { Ok(self.seed.clone()) }
    }
}

impl Desk {
    /// Fills a new folder that is named after the seed, and answers with its name.
    pub(super) fn shelve(
        &self,
        seed: &str,
        fill: impl FnOnce(&Path) -> Result<(), Error>,
    ) -> Result<Json<Value>, Error> {
        let (name, path) = self.shelf.claim(&crate::folder_name(seed))?;
        let filled = fill(&path).inspect_err(|_| self.shelf.release(&path));
        filled.map(|()| Json(json!({ "name": name })))
    }
}

impl AdventureForm {
    fn options(&self, desk: &Desk) -> Result<Options, Error> {
        let Self { order, shape, .. } = self;
        let given = |typed: &str| (!typed.trim().is_empty()).then(|| typed.to_owned());
        Ok(Options {
            preset: choice(&shape.preset)?.unwrap_or_default(),
            scope: choice(&shape.scope)?.unwrap_or_default(),
            levels: shape.levels,
            rooms: shape.rooms.map(|rooms| rooms..=rooms),
            maps: shape.maps.iter().map(super::own_maps::read).collect::<Result<_, _>>()?,
            system: order.system.clone(),
            party_level: order.party_level,
            party_size: order.party_size,
            theme: given(
                &Vec::from_iter([&shape.theme, &shape.second_theme].into_iter().filter_map(|it| given(it))).join(","),
            ),
            villain: given(&shape.villain),
            plot: given(&shape.plot),
            town: given(&shape.town),
            unlike: shape
                .unlike
                .iter()
                .map(|name| Adventure::load(desk.shelf.folder(name)?))
                .collect::<Result<_, _>>()?,
            tone: choice(&order.taste.tone)?.unwrap_or_default(),
            without: vec![order.taste.without.clone()],
            fights: choice(&order.taste.fights)?.unwrap_or_default(),
            treasure: choice(&order.taste.treasure)?.unwrap_or_default(),
            units: choice(&order.taste.units)?.unwrap_or_default(),
            region: choice(&shape.region)?,
            climate: choice(&shape.climate)?,
            region_size: shape.columns.or(shape.rows).zip(shape.rows.or(shape.columns)),
            town_size: choice(&shape.town_size)?,
            packs: packs(&order.packs)?,
            seed: order.seed()?,
        })
    }
}

pub async fn premises(State(desk): State<Arc<Desk>>, Json(form): Json<AdventureForm>) -> Response {
    const SHOWN: usize = 3;
    reply(move || Adventure::premises(&form.options(&desk)?, SHOWN).map(Json)).await
}

pub async fn create(State(desk): State<Arc<Desk>>, Json(form): Json<AdventureForm>) -> Response {
    reply(move || {
        let (options, order) = (form.options(&desk)?, form.order);
        let output = Output { paper: choice(&order.paper)?.unwrap_or_default(), ..Output::default() };
        let output = output.clone().with_look(order.looks.instead_of(output.look())?);
        desk.shelve(&options.seed, |path| {
            let job = desk.job(&order.job);
            job.report("Digging and stocking the dungeon", 0.1);
            let (adventure, mut folder) = (Adventure::generate(&options)?.0, Folder::create(path, false)?);
            job.report(format!("Drawing {} maps", adventure.maps().len()), 0.4);
            folder.defer();
            folder.link = form.link;
            folder.save(&adventure, &output).map(drop)
        })
    })
    .await
}
