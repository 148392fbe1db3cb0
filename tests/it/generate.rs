//! CRDs and OpenAPI documents, made from types.

mod definitions;
mod documents;
mod kinds;
mod refusals;
mod schemas;

use apimachinery::{Value, yaml};

#[track_caller]
fn assert_yaml(found: &Value, wanted: &str) {
    assert_eq!(yaml::to_string(found).unwrap(), yaml::to_string(&yaml::from_str::<Value>(wanted).unwrap()).unwrap());
}
