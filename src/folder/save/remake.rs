//! Which of a folder's files a save makes again, and which it can keep.

use std::collections::{BTreeMap, BTreeSet};

use super::Save;
use crate::book::Book;
use crate::draw::{self, Audience};
use crate::error::Error;
use crate::export::{self, Beside, Format, Layout, MapFigure, Output, Rendered, map_path};
use crate::folder::cut::is_cut;
use crate::folder::fingerprint;
use crate::folder::intake::Intake;
use crate::folder::ledger::pens;
use crate::folder::storage::{Storage, Store};
use crate::folder::undo::UndoStep;
use crate::model::{Adventure, MapId};

const BOOKLET: &str = "booklet.pdf";
const ONE_PAGE: &str = "one-page.pdf";

impl Save<'_> {
    pub(super) fn extras_there(&self) -> Vec<String> {
        let is_there = |path: &&str| self.old.files.contains_key(*path) && Store::is_file(&self.folder.path.join(path));
        [BOOKLET, ONE_PAGE].into_iter().filter(is_there).map(str::to_owned).collect()
    }

    /// Those to make unasked: what the folder has, and what it had before a change that is `undone`.
    pub(super) fn extras(&self, undone: Option<&UndoStep>) -> Vec<String> {
        let kept = self.extras_there().into_iter().filter(|_| !self.replaces && self.folder.deferred.is_empty());
        kept.chain(undone.into_iter().flat_map(|change| change.extras.clone())).collect()
    }

    /// If the files are `outdated`, those of formats that were not asked for are made again as well. Returns the book,
    /// unless files are deferred: then there is no printed one to compare with it.
    pub(super) fn render(
        &mut self,
        adventure: &Adventure,
        output: &Output,
        outdated: bool,
        extras: &[String],
        intake: &Intake,
    ) -> Result<Option<Book>, Error> {
        let is_there = |path: &&String| !self.replaces && Store::is_file(&self.folder.path.join(path));
        let usual = self.old.files.keys().filter(|path| ![BOOKLET, ONE_PAGE].contains(&path.as_str()));
        let formats: BTreeSet<Format> = usual.filter(is_there).filter_map(|it| Format::of_path(it)).collect();
        let mut wanted = output.clone();
        wanted.formats.extend(formats.intersection(&Format::available()).filter(|_| outdated));
        wanted.formats.retain(|format| !self.folder.deferred.contains(format));
        let is_due = cfg!(feature = "pdf") && (outdated || wanted.formats.contains(&Format::Pdf));
        let has = |extra: &str| is_due && extras.iter().any(|it| it == extra);
        wanted.booklet |= has(BOOKLET);
        if has(ONE_PAGE) && adventure.levels.iter().any(Layout::fits_a_sheet) {
            wanted.layout = Layout::OnePage;
        }

        let pens = pens(output);
        let earlier =
            self.made_from().filter(|_| self.old.drawn_in == Some(output.style) && self.old.drawn_with == pens);
        let is_left = |format| formats.contains(&format) && !wanted.formats.contains(&format);
        let is_mixed = earlier.is_none() && [Format::Svg, Format::Png].into_iter().any(is_left);
        self.new.drawn_in = (!is_mixed).then_some(output.style);
        self.new.drawn_with = pens;
        let maps = earlier.filter(|_| outdated).map(|earlier| self.keep_maps([earlier, adventure], &wanted));
        let beside = Beside { formats, maps: maps.unwrap_or_default() };
        let is_deferring = !self.folder.deferred.is_empty();
        let rendered = match is_deferring && !wanted.has_pdf() && wanted.formats.iter().all(|it| *it == Format::Json) {
            true => export::refuse_unfit(adventure, &wanted).map(|()| Rendered::default())?,
            false => export::render_each(adventure, &wanted, beside, &|file| intake.take(file))?,
        };
        if !outdated {
            self.new.files.clone_from(&self.old.files);
            self.new.figures =
                self.old.figures.iter().filter(|_| earlier.is_some()).map(|(a, b)| (a.clone(), b.clone())).collect();
        }
        self.new.figures.extend(rendered.figures.into_iter().map(|(map, figure)| (map.stem(), figure)));
        Ok(Some(rendered.book).filter(|_| !is_deferring))
    }

    /// The maps that are the same in both adventures, and whose files are all there.
    fn keep_maps(&mut self, both: [&Adventure; 2], wanted: &Output) -> BTreeMap<MapId, Option<MapFigure>> {
        let (mut kept, folder) = (BTreeMap::new(), &self.folder.path);
        for map in both[1].maps().into_iter().filter(|map| draw::is_same(map, both)) {
            let audiences = [Audience::Dm].into_iter().chain(map.has_players_copy().then_some(Audience::Players));
            let paths = audiences.flat_map(|audience| ["svg", "png"].map(|ending| map_path(&map, audience, ending)));
            let paths = paths.filter(|path| Format::of_path(path).is_some_and(|it| wanted.formats.contains(&it)));
            let is_whole = |path: &str| Store::is_file(&folder.join(path)) && !is_cut(&folder.join(path));
            let own = |path: String| Some((self.old.files.get(&path).filter(|_| is_whole(&path))?, path));
            let Some(files) = paths.map(own).collect::<Option<Vec<_>>>() else { continue };
            self.new.files.extend(files.into_iter().map(|(print, path)| (path, print.clone())));
            let figure = self.old.figures.get(&map.stem()).and_then(|figure| {
                let path = map_path(&map, Audience::Dm, "svg");
                let svg = Store::read_text(&folder.join(&path))?;
                (self.new.files.get(&path)? == &fingerprint(svg.as_bytes()))
                    .then(|| MapFigure { svg, ..figure.clone() })
            });
            kept.insert(map, figure);
        }
        kept
    }
}
