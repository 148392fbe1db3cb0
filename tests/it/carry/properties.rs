//! Random objects, edits and annotations.

use std::collections::BTreeMap;

use apimachinery::schema::{CrdBuilder, Definition};
use apimachinery::testing::RoundTrip;
use apimachinery::{Metadata, Unstructured, Value, json};
use proptest::collection::{btree_map, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::relay::*;

fn route(host: &str, (port, require_tls, weight): (i32, bool, Option<i32>)) -> NewRoute {
    NewRoute { host: host.into(), port, require_tls, weight }
}

/// The ranges are narrow, so that items often look alike.
fn settings() -> impl Strategy<Value = (i32, bool, Option<i32>)> + Clone {
    (0..3, any::<bool>(), option::of(0..3))
}

fn hosts() -> impl Strategy<Value = &'static str> + Clone {
    select(vec!["a", "b", "c", "d", "e"])
}

fn relay() -> impl Strategy<Value = New> {
    let routes = btree_map(hosts(), settings(), 0..5)
        .prop_map(|routes| Vec::from_iter(routes.into_iter().map(|(host, settings)| route(host, settings))))
        .prop_shuffle();
    let backups = vec((hosts(), settings()).prop_map(|(host, settings)| route(host, settings)), 0..6);
    let scalars = (0..3, option::of(1..=5), option::of(select(vec!["ab", "mail"])));
    (routes, backups, scalars, any::<bool>()).prop_map(|(routes, backups, (replicas, retries, queue), approved)| New {
        metadata: crate::versions::parse("{name: a, namespace: b}"),
        spec: NewSpec {
            by_domain: routes.iter().map(|route| (route.host.clone(), route.clone())).collect(),
            queue: queue.map(Into::into),
            replicas,
            routes,
            backups,
            retries,
            ..NewSpec::default()
        },
        status: Some(NewStatus { phase: "Ready".into(), approved }),
    })
}

/// Like [`relay`], with values that the newer version may refuse.
fn wild_relay() -> impl Strategy<Value = New> {
    let queues = select(vec!["ab", "ab", "a", "AB", "abcdefghi"]);
    (relay(), option::of(0..8), option::of(queues), 95..103).prop_map(|(mut new, retries, queue, weight)| {
        new.spec.retries = retries;
        new.spec.queue = queue.map(Into::into);
        if let Some(route) = new.spec.routes.first_mut() {
            route.weight = Some(weight);
        }
        new
    })
}

/// Changes one of the scalars in `value`.
fn tamper(value: &mut Value, which: Index, with: Value) {
    let mut scalars = Vec::new();
    let mut pending = vec![value];
    while let Some(value) = pending.pop() {
        match value {
            Value::Map(members) => pending.extend(members.values_mut()),
            Value::List(items) => pending.extend(items.iter_mut()),
            scalar => scalars.push(scalar),
        }
    }
    let index = which.index(scalars.len());
    *scalars[index] = with;
}

/// The kit's objects have any values, also those that the schema options forbid.
#[test]
fn the_round_trip_kit_passes_in_each_layout() {
    for (seed, scheme) in (0..).zip(schemes()) {
        RoundTrip::new(&scheme).seed(seed).run().unwrap();
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_unedited_object_comes_back_whole(new in relay(), layout in 0..3_usize) {
        prop_assert_eq!(edited(&schemes()[layout], &new, |_| ()), new);
    }

    #[test]
    fn a_route_keeps_its_own_values_through_any_edits(
        new in relay(),
        written in btree_map(hosts(), 0..3, 0..5).prop_map(Vec::from_iter).prop_shuffle(),
        layout in 0..3_usize,
    ) {
        let before: BTreeMap<&str, &NewRoute> = new.spec.routes.iter().map(|route| (route.host.as_str(), route)).collect();
        let mut want = new.clone();
        want.spec.routes = Vec::from_iter(written.iter().map(|&(host, port)| match before.get(host) {
            Some(&route) => NewRoute { port, ..route.clone() },
            None => route(host, (port, false, None)),
        }));
        let got = edited(&schemes()[layout], &new, |old| {
            old.spec.routes = written.iter().map(|&(host, port)| OldRoute { host: host.into(), port }).collect();
        });
        prop_assert_eq!(got, want);
    }

    #[test]
    fn without_keys_no_value_goes_to_another_host(new in relay(), written in vec((hosts(), 0..3), 0..6)) {
        let got = edited(&schemes()[0], &new, |old| {
            old.spec.backups = written.iter().map(|&(host, port)| OldRoute { host: host.into(), port }).collect();
        });
        prop_assert_eq!(Vec::from_iter(got.spec.backups.iter().map(|it| (it.host.as_str(), it.port))), written);
        for backup in got.spec.backups.iter().filter(|backup| backup.require_tls || backup.weight.is_some()) {
            let is_origin = |origin: &NewRoute| NewRoute { port: backup.port, ..origin.clone() } == *backup;
            prop_assert!(new.spec.backups.iter().any(is_origin));
        }
    }

    /// The annotation is made for any object, with another secret, and is then tampered with.
    #[test]
    fn a_forged_annotation_sets_nothing_that_its_writer_could_not(
        wanted in wild_relay(),
        other in option::of(relay()),
        tampering in option::of((any::<Index>(), select(vec!["1000", "-1", "true", "null", "\"\"", "\"a\"", "[]", "{}"]))),
    ) {
        let scheme = relays().carry_secret(SECRET).build().unwrap();
        let mut old: Old = relays().carry_secret("a guess at the secret").build().unwrap().convert(wanted).unwrap();
        let mut annotation: Value = json::from_str(old.annotation(KEY).unwrap_or(r#"{"format":2}"#)).unwrap();
        if let Some((which, with)) = tampering {
            tamper(&mut annotation, which, json::from_str(with).unwrap());
        }
        if let Some(other) = other {
            old = scheme.convert(other).unwrap();
        }
        old.set_annotation(KEY, &json::to_string(&annotation).unwrap());

        let new: New = scheme.convert(old.clone()).unwrap();
        let seen: Old = scheme.convert(new.clone()).unwrap();
        prop_assert_eq!((seen.spec, seen.status), (old.spec, old.status));
        prop_assert!(!new.status.as_ref().unwrap().approved);
        let crd = CrdBuilder::new::<New>(&scheme).without_conversion().build().unwrap();
        let object = Value::from(Unstructured::from_object(&new).unwrap());
        let faults = Definition::new(&crd).unwrap().schema("v2").unwrap().validate(&object);
        prop_assert!(faults.is_empty(), "{}", faults);
    }
}
