//! The text of the annotation. Objects in clusters hold it, so it must stay readable.

use apimachinery::{Metadata, Unstructured, Value, json};

use super::relay::*;
use crate::versions::{V2, parse};

/// Each row has an object as the first release `stored` it, and the one that it `means`.
const FORMAT_1: &str = include_str!("../../data/carry-format-1.jsonl");

#[test]
fn recorded_annotations_of_format_1_are_read() {
    let (signing, plain) = (relays().carry_secret(SECRET).build().unwrap(), relays().build().unwrap());
    assert_eq!(FORMAT_1.lines().count(), 9);
    for line in FORMAT_1.lines() {
        let row: Value = json::from_str(line).unwrap();
        let stored = Unstructured::try_from(row["stored"].clone()).unwrap();
        if row["means"]["kind"].as_str() == Some("Fridge") {
            assert_eq!(super::scheme().convert::<V2>(stored).unwrap(), row["means"].to_typed().unwrap());
            continue;
        }
        let mut means: New = row["means"].to_typed().unwrap();
        assert_eq!(plain.convert::<New>(stored.clone()).unwrap(), means);
        if let Some(status) = means.status.as_mut().filter(|status| status.approved) {
            status.approved = false;
            means.set_annotation(KEY, stored.annotation(KEY).unwrap());
        }
        assert_eq!(signing.convert::<New>(stored).unwrap(), means);
    }
}

#[test]
fn format_1_follows_the_keys_of_a_list() {
    let row: Value = json::from_str(FORMAT_1.lines().nth(2).unwrap()).unwrap();
    let mut old: Old = row["stored"].to_typed().unwrap();
    old.spec.routes.remove(1);
    old.spec.routes[0].port = 587;
    let new: New = relays().build().unwrap().convert(old).unwrap();
    assert_eq!(new.spec, parse("routes: [{host: a, port: 587, requireTls: true}, {host: c, weight: 7}]"));
}

#[test]
fn format_2_is_written_and_read() {
    let text = concat!(
        r#"{"format":2,"fields":{"spec":{"retries":["",3],"routes":[{"items":[[1,"quMIYd6H","ljb_RfrG","#,
        r#"{"requireTls":["",true]}]],"keys":["host"],"length":2,"was":"BZV0GdBO"}]},"status":{"approved":["",true]}},"#,
        r#""of":"mail.example.com/v2","signature":"0eb8ef267562c96f0c80f4652715c1e4"}"#
    );
    let scheme = relays().carry_secret(SECRET).build().unwrap();
    let new: New = parse(
        "{metadata: {name: a, uid: '7'}, status: {approved: true},
          spec: {retries: 3, routes: [{host: a, port: 25}, {host: b, port: 25, requireTls: true}]}}",
    );
    let old: Old = scheme.convert(new.clone()).unwrap();
    assert_eq!(old.annotation(KEY), Some(text));
    assert_eq!(scheme.convert::<New>(old).unwrap(), new);
}

#[test]
fn an_unknown_format_survives_beside_what_is_carried() {
    for scheme in schemes() {
        for text in [r#"{"format":3,"fields":"?"}"#, r#"{"format":2}"#, "{", ""] {
            let mut old = Old::default();
            old.set_annotation(KEY, text);
            let mut new: New = scheme.convert(old.clone()).unwrap();
            assert_eq!(scheme.convert::<Old>(new.clone()).unwrap(), old);

            new.spec.retries = Some(2);
            assert_eq!(edited(&scheme, &new, |old| assert_eq!(old.annotation(KEY), Some(text))), new);
        }
    }
}

#[test]
fn the_second_annotation_of_the_longest_key_is_valid() {
    let key = format!("mail.example.com/{}", "k".repeat(63));
    let mut new: New = parse("{metadata: {name: a}, spec: {retries: 1}}");
    new.set_annotation(&key, "?");
    let scheme = old_hub().carry::<Old>(&key).build().unwrap();
    let old: Vec<Old> = review(&scheme, &[new.clone()], "v1").unwrap();
    assert_eq!(review(&scheme, &old, "v2"), Ok(vec![new]));
}

#[test]
fn a_field_that_the_type_does_not_know_keeps_the_annotation() {
    let text = r#"{"format":2,"of":"mail.example.com/v2","fields":{"spec":{"future":["",1],"retries":["",2]}}}"#;
    let new = edited(&schemes()[0], &New::default(), |old| old.set_annotation(KEY, text));
    assert_eq!((new.spec.retries, new.annotation(KEY)), (Some(2), Some(text)));
}

#[test]
fn a_stale_annotation_brings_nothing_back() {
    for scheme in schemes() {
        let old: Old = scheme.convert(parse::<New>("spec: {retries: 1}")).unwrap();
        let new = New { metadata: old.metadata, ..New::default() };
        assert_eq!(edited(&scheme, &new, |_| ()), New::default());
    }
}
