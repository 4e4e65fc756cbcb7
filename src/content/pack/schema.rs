//! Keeps `docs/pack.schema.json` in step with the rows' types.

use schemars::generate::SchemaSettings;
use serde_json::json;

use crate::content::Content;

#[test]
fn the_published_schema_describes_the_rows() {
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<Content>().to_value();
    schema["title"] = json!("A Delvewright pack");
    schema["properties"]["replace"] = json!({
        "description": "The tables whose earlier rows are dropped, by their names in `delvewright tables list --all`.",
        "type": "array",
        "items": { "type": "string" },
    });
    let (path, fresh) = (concat!(env!("CARGO_MANIFEST_DIR"), "/docs/pack.schema.json"), format!("{schema:#}\n"));
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(path, &fresh).unwrap();
    }
    let published = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(published == fresh, "run `UPDATE_SCHEMA=1 cargo test --lib schema`");
}
