//! Reads the values of options that clap has no parser for.

use std::ffi::OsStr;
use std::ops::RangeInclusive;

use clap::ValueEnum;
use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};

pub(super) fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let (columns, rows) = text.split_once(['x', 'X', '×', '*', ',']).unwrap_or((text, text));
    let number = |digits: &str| digits.trim().parse().map_err(|_| "give columns and rows, like 30x20");
    Ok((number(columns)?, number(rows)?))
}

/// Reads an item of a list that may have been typed with spaces after its commas.
#[derive(Clone)]
pub struct Trimmed<E: ValueEnum + Send + Sync + 'static>(EnumValueParser<E>);

impl<E: ValueEnum + Send + Sync + 'static> Trimmed<E> {
    pub fn new() -> Self {
        Self(EnumValueParser::new())
    }
}

impl<E: ValueEnum + Send + Sync + 'static> TypedValueParser for Trimmed<E> {
    type Value = E;

    fn parse_ref(&self, command: &clap::Command, arg: Option<&clap::Arg>, value: &OsStr) -> Result<E, clap::Error> {
        self.0.parse_ref(command, arg, value.to_string_lossy().trim().as_ref())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}

pub fn rooms(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (fewest, most) = text.split_once(['-', '–']).or(text.split_once("..")).unwrap_or((text, text));
    let number = |digits: &str| digits.trim().parse().map_err(|_| "give a number from 3 to 500, or a range like 21-40");
    Ok(number(fewest)?..=number(most)?)
}
