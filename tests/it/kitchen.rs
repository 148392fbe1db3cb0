//! A small API group for the tests to share.

use apimachinery::codec::CodecFactory;
use apimachinery::meta::ObjectMeta;
use apimachinery::scheme::{Scheme, SchemeBuilder};
use apimachinery::{Bytes, Kind, Map, Object, Reflect, Str, UnknownFields};

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "kitchen.example.com", version = "v1", plural = "ovens", namespaced, short_names = ["ov"])]
pub struct Oven {
    #[api(tag = 1)]
    pub metadata: ObjectMeta,
    #[api(tag = 2)]
    pub spec: OvenSpec,
    #[api(unknown)]
    pub unknown: UnknownFields,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct OvenSpec {
    #[api(tag = 1, omit_empty)]
    pub celsius: i32,
    #[api(tag = 2, omit_empty)]
    pub fuel: Str,
    #[api(tag = 4, omit_empty)]
    pub shelves: Vec<OvenSpec>,
    #[api(tag = 5, omit_empty)]
    pub notes: Map<Str>,
    #[api(tag = 6, omit_empty)]
    pub timers: Vec<i64>,
    #[api(tag = 7, omit_empty)]
    pub firmware: Bytes,
    #[api(unknown)]
    pub unknown: UnknownFields,
}

/// A kind without tags, metadata or a place for unknown fields.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "kitchen.example.com", version = "v1")]
pub struct Ticket {
    pub number: u64,
}

pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder.resource::<Oven>().kind::<Ticket>().meta_kinds(Oven::GVK.group_version())
}

pub fn codecs() -> CodecFactory {
    CodecFactory::new(Scheme::builder().install(register).build().unwrap())
}

/// An Oven as JSON, with `rest` after its TypeMeta.
pub fn oven_json(rest: &str) -> String {
    format!(r#"{{"kind":"Oven","apiVersion":"kitchen.example.com/v1",{rest}}}"#)
}

pub const OVEN_YAML: &str = "apiVersion: kitchen.example.com/v1\nkind: Oven\n";

pub fn texts<T: ToString>(items: &[T]) -> Vec<String> {
    items.iter().map(T::to_string).collect()
}
