//! `Hash`, `FromStr` and `into_*` on the public types.

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use apimachinery::codec::{Event, Format};
use apimachinery::meta::{LabelSelector, ListOptions, OwnerReference};
use apimachinery::patch::PatchType;
use apimachinery::rest::{Request, Verb};
use apimachinery::selector::{FieldSelector, FieldTerm, Requirement};
use apimachinery::{Map, Reflect, Str, Value, json};

use crate::kitchen::{codecs, oven_json};

/// The first two are equal, and the third differs.
#[track_caller]
fn assert_two_distinct<T: Eq + Hash>(values: [T; 3]) {
    assert_eq!(HashSet::from(values).len(), 2);
}

fn read<T: Reflect>(text: &str) -> T {
    json::from_str(text).unwrap()
}

#[test]
fn equal_values_hash_alike() {
    assert_two_distinct(["a=1,b=2", "b==2,a=1", "a=1"].map(|text| text.parse::<FieldSelector>().unwrap()));
    let built = FieldSelector::default().equals("b", "2").unwrap().equals("a", "1").unwrap();
    assert_two_distinct([built, "a=1,b=2".parse().unwrap(), FieldSelector::default()]);
    assert_two_distinct(["/api?a=1&b=2", "/api?b=2&a=1", "/api"].map(|uri| Request::parse("GET", uri).unwrap()));
    assert_two_distinct(["{}", r#"{"matchLabels":{}}"#, r#"{"matchLabels":{"a":""}}"#].map(read::<LabelSelector>));
    assert_two_distinct(["{}", r#"{"uid":""}"#, r#"{"future":1}"#].map(read::<OwnerReference>));
    assert_two_distinct(["{}", r#"{"limit":0}"#, r#"{"limit":1}"#].map(read::<ListOptions>));

    // A large map is a hash table, and may stay one when it shrinks.
    let numbers = |count: usize| (0..count).map(|number| (number.to_string(), number));
    assert_two_distinct::<Map<usize>>([numbers(99).collect(), numbers(99).rev().collect(), Map::new()]);
    let mut shrunk: Map<usize> = numbers(99).collect();
    shrunk.retain(|_, number| *number < 12);
    assert_two_distinct([shrunk, numbers(12).collect(), numbers(13).collect()]);
}

#[track_caller]
fn assert_parses<T: FromStr<Err: Debug> + Display>(good: &[&str], bad: &[&str]) {
    for text in good {
        assert_eq!(text.parse::<T>().unwrap().to_string(), *text);
    }
    for text in bad {
        assert!(text.parse::<T>().is_err(), "{text}");
    }
}

#[test]
fn what_is_printed_is_parsed() {
    assert_parses::<Verb>(&["get", "watch", "deletecollection", "proxy"], &["", "GET", "*"]);
    assert_parses::<Format>(&["JSON", "YAML", "protobuf", "CBOR"], &["", "xml"]);
    assert_eq!("yaml".parse(), Ok(Format::Yaml));
    assert_parses::<PatchType>(&["application/merge-patch+json"], &["application/json"]);
    assert_parses::<Requirement>(&["a in (b,c)", "!a"], &["", "a,b"]);
    assert_parses::<FieldTerm>(&[r"a!=b\,c"], &["", "a=1,b=2"]);
}

#[test]
fn contents_can_be_taken() {
    let map = read::<Value>(r#"{"b":["x"],"a":1}"#).into_map().unwrap();
    assert_eq!(Vec::from_iter(map.clone().into_keys().map(Str::into_string)), ["a", "b"]);
    let mut list = map.into_values().find_map(Value::into_list).unwrap();
    assert_eq!(list.remove(0).into_str().unwrap(), "x");

    let event = Event::Added(codecs().decoder().decode(oven_json(r#""future":1"#).as_bytes()).unwrap());
    let (object, findings) = event.into_object().unwrap().into_parts();
    assert_eq!((object.gvk().unwrap().kind(), findings.len()), ("Oven", 1));
}
