//! [`ObjectType`]: what a cache needs to know of a Rust type, so that the rest is compiled once for all types.

use std::any::TypeId;
use std::time::Duration;

use apimachinery::codec::{Decoder, Format};
use apimachinery::rest::{Backoff, Mapping};
use apimachinery::{Object, Reflect, json, protobuf};
use apimachinery_client::{Client, WatchStream};

#[derive(Clone, Copy)]
pub(super) struct ObjectType {
    pub(super) id: TypeId,
    pub(super) watch: fn(&Client, &WatchOptions<'_>) -> WatchStream<Box<dyn Object>>,
    /// Writes protobuf if that is the format, and else JSON.
    pub(super) encode: fn(&dyn Object, Format) -> Option<Vec<u8>>,
    /// Makes a decoder yield this type.
    pub(super) target: fn(Decoder) -> Decoder,
}

pub(super) struct WatchOptions<'a> {
    pub(super) mapping: &'a Mapping,
    /// It is `None` for all namespaces.
    pub(super) namespace: Option<&'a str>,
    pub(super) labels: String,
    pub(super) fields: String,
    pub(super) backoff: Backoff,
    pub(super) patience: Duration,
}

impl ObjectType {
    pub(super) fn of<T: Object + Reflect>() -> Self {
        Self { id: TypeId::of::<T>(), watch: watch::<T>, encode: encode::<T>, target: Decoder::as_type::<T> }
    }
}

fn watch<T: Object + Reflect>(client: &Client, options: &WatchOptions<'_>) -> WatchStream<Box<dyn Object>> {
    let api = client.api_for::<T>(options.mapping);
    let request = match options.namespace {
        Some(namespace) => api.namespace(namespace).watch(),
        None => api.all_namespaces().watch(),
    };
    let request = request.labels(&options.labels).fields(&options.fields);
    request.backoff(options.backoff).patience(options.patience).stream_dyn()
}

fn encode<T: Object + Reflect>(object: &dyn Object, format: Format) -> Option<Vec<u8>> {
    let object: &T = object.downcast_ref()?;
    match format {
        Format::Protobuf => protobuf::to_vec(object).ok(),
        _ => json::to_vec(object).ok(),
    }
}
