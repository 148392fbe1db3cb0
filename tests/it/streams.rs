//! Watches and lists, piece by piece.

mod cost;
mod files;
mod lists;
mod recorded;
mod watches;
mod writing;

use apimachinery::codec::{
    CodecFactory, Decoded, Encoder, Event, Format, ListDecoder, ListSummary, StreamError, WatchDecoder,
};
use apimachinery::meta::{List, ObjectMeta};
use apimachinery::scheme::{Context, Scheme};
use apimachinery::{Object, Reflect, Result};

use crate::kitchen::{Oven, codecs};

const FORMATS: [Format; 3] = [Format::Json, Format::Protobuf, Format::Cbor];

/// An older version of an Oven.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "kitchen.example.com", version = "v1beta1", kind = "Oven", plural = "ovens", namespaced)]
struct OldOven {
    #[api(tag = 1)]
    metadata: ObjectMeta,
    #[api(tag = 2)]
    heat: i32,
}

fn versioned_codecs() -> CodecFactory {
    let builder = Scheme::builder().resource::<Oven>().resource::<OldOven>().hub::<Oven>().spoke(
        |old: OldOven, _: &Context<'_>| {
            let mut new = Oven { metadata: old.metadata, ..Default::default() };
            new.spec.celsius = old.heat;
            Ok(new)
        },
        |new: Oven, _: &Context<'_>| Ok(OldOven { metadata: new.metadata, heat: new.spec.celsius }),
    );
    CodecFactory::new(builder.build().unwrap())
}

/// Its text has all that could be taken for JSON's punctuation.
fn oven(number: usize) -> Oven {
    let mut oven = Oven::default();
    oven.metadata.name = format!("oven-{number}").into();
    oven.metadata.namespace = "shop".into();
    oven.metadata.resource_version = (100 + number).to_string().into();
    oven.spec.celsius = 200;
    oven.spec.fuel = "é\"}],{[\\".repeat(1 + number % 3).into();
    oven
}

fn ovens(count: usize) -> List<Oven> {
    let mut list: List<Oven> = (0..count).map(oven).collect();
    list.metadata.resource_version = "7".into();
    list
}

/// An Oven that no decoder takes under `Limits::max_depth(8)`.
fn too_deep(mut oven: Oven) -> Oven {
    for _ in 0..10 {
        oven.spec.shelves = vec![oven.spec.clone()];
    }
    oven
}

fn whole(format: Format, object: &dyn Object) -> Vec<u8> {
    codecs().encoder(format).to_vec(object).unwrap()
}

fn frames(encoder: &Encoder, events: &[Event<Oven>]) -> Vec<u8> {
    let (watch, mut out) = (encoder.watch().unwrap(), Vec::new());
    for event in events {
        watch.encode(event.as_ref().map(|oven| oven as _), &mut out).unwrap();
    }
    out
}

type Outcome<T, End> = (Vec<Result<T, StreamError>>, Result<End, StreamError>);

fn read_list<T: ?Sized>(mut list: ListDecoder<T>, body: &[u8], size: usize) -> Outcome<Decoded<T>, ListSummary> {
    let mut items = Vec::new();
    body.chunks(size).for_each(|chunk| items.extend(list.push(chunk)));
    (items, list.finish())
}

fn read_watch<T: Object + ?Sized>(
    mut watch: WatchDecoder<T>,
    body: &[u8],
    size: usize,
) -> Outcome<Event<Decoded<T>>, ()> {
    let mut events = Vec::new();
    body.chunks(size).for_each(|chunk| events.extend(watch.push(chunk)));
    (events, watch.finish())
}

fn objects<T: Object>(items: Vec<Result<Decoded<T>, StreamError>>) -> Vec<T> {
    items.into_iter().map(|item| item.unwrap().into_object()).collect()
}

fn events<T: Object>(events: Vec<Result<Event<Decoded<T>>, StreamError>>) -> Vec<Event<T>> {
    events.into_iter().map(|event| event.unwrap().map(|decoded| decoded.into_object())).collect()
}
