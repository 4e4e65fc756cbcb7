//! The public face of the tables: the built-in ones, with any packs over them.

use crate::content::english::in_figures;
use crate::content::pack::catalogue::is_rollable;
use crate::content::pack::{Address, is_readable, weight_of};
use crate::{Error, ErrorKind, Options, Packs, Preset, Scope, generate};

const MOST_ROLLS: u32 = 100_000;
/// Of the packs' themes and rule systems, this many of each are tried.
const MOST_TRIALS: usize = 20;

impl Packs {
    /// The name of every table that can be rolled on, with its number of rows.
    pub fn list(&self) -> Result<Vec<(String, usize)>, Error> {
        self.names(is_rollable)
    }

    /// The same with the tables that only serve the generator, which can be shown and changed by a pack.
    pub fn list_all(&self) -> Result<Vec<(String, usize)>, Error> {
        self.names(|_| true)
    }

    /// The tables that a file of plain text can join.
    pub(crate) fn list_of_text(&self) -> Result<Vec<(String, usize)>, Error> {
        self.names(|address| address.takes_text() && is_rollable(address))
    }

    fn names(&self, is_wanted: fn(&Address) -> bool) -> Result<Vec<(String, usize)>, Error> {
        let shelf = self.shelf()?;
        let wanted = shelf.addresses().into_iter().filter(is_wanted);
        let mut tables = Vec::from_iter(wanted.map(|address| (address.name(), shelf.rows(&address).len())));
        tables.sort();
        Ok(tables)
    }

    /// A table as the text of a TOML pack.
    pub fn show(&self, name: &str) -> Result<String, Error> {
        Ok(self.shelf()?.show(&self.find(name)?))
    }

    /// Up to 100,000 results from a table. Without a name, the packs must hold one table, apart from those that it
    /// draws on, and only their own rows come up.
    pub fn roll(&self, name: Option<&str>, times: u32, seed: &str) -> Result<Vec<String>, Error> {
        if !(1..=MOST_ROLLS).contains(&times) {
            let hint = format!("give --times a number from 1 to {}", in_figures(MOST_ROLLS));
            return Err(Error::usage(format!("{times} is out of range for times"), hint));
        }
        let Some(name) = name else {
            let (address, rows) = self.main_table()?;
            return generate::roll(self, address, &rows, times, seed);
        };
        let address = self.find(name)?;
        if !is_rollable(&address) {
            let name = address.name();
            let hint =
                format!("`tables show {name}` prints its rows, and `tables list` names those that can be rolled");
            return Err(Error::usage(format!("a row of {name:?} means nothing outside an adventure"), hint));
        }
        let rows: Vec<_> = self.shelf()?.rows(&address).iter().map(|row| (row, weight_of(row))).collect();
        generate::roll(self, &address, &rows, times, seed)
    }

    /// Makes a few small adventures, one with each of the packs' themes and rule systems, to prove that they serve.
    pub fn check(&self) -> Result<(), Error> {
        let usual = Options { preset: Preset::Evening, packs: self.clone(), ..Options::new("trial") };
        let small = Options { scope: Scope::Dungeon, ..usual.clone() };
        let (themes, mut systems) = (self.ids("theme"), self.ids("ruleset"));
        systems.extend(self.systems_of_blocks());
        systems.sort_unstable();
        systems.dedup();
        let themes = themes.iter().take(MOST_TRIALS).map(|&id| Options { theme: Some(id.to_owned()), ..small.clone() });
        let systems = systems.iter().take(MOST_TRIALS).map(|&id| Options { system: id.to_owned(), ..usual.clone() });
        let mut trials = [usual.clone()].into_iter().chain(themes).chain(systems);
        trials.try_for_each(|options| generate::generate(&options).map(drop))
    }

    fn find(&self, name: &str) -> Result<Address, Error> {
        let shelf = self.shelf()?;
        shelf.find(name).ok_or_else(|| match is_readable(name) {
            true => {
                let hint = "if it is a file, check its name and the folder that you are in";
                Error::new(ErrorKind::Files, format!("there is no table {name:?}"), hint)
            }
            false => Error::usage(format!("there is no table {name:?}"), shelf.hint_for(name)),
        })
    }
}
