//! Tables that no adventure draws on, and what they may have been meant for.

use super::catalogue::is_rollable;
use super::{Address, TableShape, TableShelf};

/// Below this, two names are not alike.
const LEAST_LIKENESS: f64 = 0.8;

/// The built-in table whose name, or a word of it, is most like this one or a word of it.
pub fn nearest_table(name: &str) -> Option<Address> {
    let likeness = |address: &Address| {
        let own = address.name();
        let words = |name: &str| Vec::from_iter(name.split(['.', '-']).filter(|it| it.len() > 3).map(str::to_owned));
        let (typed, known) = (words(name), words(&own));
        let pairs = typed
            .iter()
            .flat_map(|one| known.iter().map(move |other| strsim::normalized_damerau_levenshtein(one, other)));
        let whole = strsim::normalized_damerau_levenshtein(name, &own);
        (pairs.fold(whole, f64::max), whole)
    };
    let rollable = TableShelf::builtin().addresses().into_iter().filter(is_rollable);
    let alike = rollable.map(|address| (likeness(&address), address)).filter(|(it, _)| it.0 >= LEAST_LIKENESS);
    alike.max_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, address)| address)
}

/// What follows such a table's line in a summary.
pub fn advice(name: &str) -> String {
    let remedy = match nearest_table(name).map(|address| (address.shape(), address.name())) {
        Some((TableShape::Rows, own)) => format!(
            "The nearest is `{own}`, whose rows have several fields: `delvewright tables show {own}` prints a file to add to"
        ),
        Some((_, own)) => format!("The nearest is `{own}`: give it that name to have it used"),
        None => "To have it used, give it a name from `delvewright tables list`".to_owned(),
    };
    format!("; no adventure draws on a table of that name, but `delvewright tables roll` does. {remedy}")
}
