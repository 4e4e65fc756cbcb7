//! The plan's view of the town.

use serde_json::{Value, json};

use crate::model::Adventure;

pub fn list(_adventure: &Adventure) -> Value {
    json!([])
}
