//! Sums of money, written like `3 sp`.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::content::english::in_figures;

const COINS: [(&str, u32); 3] = [("gp", 100), ("sp", 10), ("cp", 1)];

/// In copper pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String", into = "String")]
pub struct Price(pub u32);

impl Price {
    /// A share of it, in figures that a shopkeeper would name: whole coins, and fives of gold from 50 up.
    pub fn times(self, percent: u32) -> Self {
        let copper = (u64::from(self.0) * u64::from(percent)).div_ceil(100) as u32;
        let unit = match copper {
            _ if percent == 100 => 1,
            0..20 => 1,
            20..300 => 10,
            300..5000 => 100,
            _ => 500,
        };
        Self((copper + unit / 2) / unit * unit)
    }
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (coin, worth) = COINS.into_iter().find(|(_, worth)| self.0.is_multiple_of(*worth)).unwrap_or(COINS[2]);
        write!(f, "{} {coin}", in_figures(self.0 / worth))
    }
}

impl From<Price> for String {
    fn from(price: Price) -> Self {
        price.to_string()
    }
}

impl TryFrom<String> for Price {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let copper = text.split_once(' ').and_then(|(count, coin)| {
            let (_, worth) = COINS.into_iter().find(|(name, _)| *name == coin)?;
            count.replace(',', "").parse::<u32>().ok()?.checked_mul(worth)
        });
        copper.map(Self).ok_or(format!("{text:?} is not a price, like 3 sp"))
    }
}

/// Something for sale, written like `lantern: 10 gp`.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct Listing {
    pub name: String,
    pub price: Price,
}

impl TryFrom<String> for Listing {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (name, price) = text.split_once(": ").ok_or(format!("{text:?} is not a ware, like \"rope: 1 gp\""))?;
        Ok(Self { name: name.to_owned(), price: price.to_owned().try_into()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_price_is_named_in_its_largest_whole_coin() {
        let marked_up = |text: &str, percent| Price::try_from(text.to_owned()).unwrap().times(percent).to_string();
        assert_eq!([marked_up("1 gp", 150), marked_up("7 gp", 175), marked_up("1 cp", 50)], ["15 sp", "12 gp", "1 cp"]);
        assert_eq!(marked_up("1,500 gp", 100), "1,500 gp");
        assert!(
            ["3", "3 ducats", "-3 gp", "99999999 gp"].iter().all(|&text| Price::try_from(text.to_owned()).is_err())
        );
    }
}
