//! Checks the seeds and ids that a user types.

use crate::error::Error;

const LONGEST_SEED: usize = 500;
/// How alike two words must be for one to be offered for the other.
const NEAR: f64 = 0.8;

pub fn id_of(typed: &str) -> String {
    typed.trim().to_lowercase().replace([' ', '_'], "-").replace(['\'', '’'], "")
}

pub fn check_seed(seed: &str) -> Result<(), Error> {
    match seed.chars().count() {
        length if length > LONGEST_SEED => {
            Err(Error::usage(format!("the seed has {length} characters"), format!("use at most {LONGEST_SEED}")))
        }
        _ => Ok(()),
    }
}

pub fn one_of<'a>(what: &str, given: &str, known: impl Iterator<Item = &'a String>) -> Result<(), Error> {
    let known: Vec<&str> = known.map(String::as_str).collect();
    if known.contains(&given) {
        return Ok(());
    }
    let is_near = |id: &&&str| id.split('-').any(|part| given.split('-').any(|it| strsim::jaro(part, it) > NEAR));
    let nearest = known.iter().filter(is_near).max_by(|a, b| strsim::jaro(a, given).total_cmp(&strsim::jaro(b, given)));
    let guess = nearest.map(|id| format!("the nearest is {id}; ")).unwrap_or_default();
    Err(Error::usage(format!("there is no {what} {given:?}"), format!("{guess}choose from: {}", known.join(", "))))
}
