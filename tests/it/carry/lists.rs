//! Carried values within lists, through a client's edits.

use apimachinery::meta::ObjectMeta;
use apimachinery::scheme::Scheme;
use apimachinery::{Metadata, Object, Reflect, Str};

use super::relay::*;
use crate::versions::parse;

/// Each row has a list, what a client of the older version replaces it with, and the result.
fn assert_edits(field: &str, rows: &[[&str; 3]]) {
    for [before, written, want] in rows.iter().map(|row| row.map(|list| format!("{field}: {list}"))) {
        for scheme in schemes() {
            let new =
                edited(&scheme, &New { spec: parse(&before), ..New::default() }, |old| old.spec = parse(&written));
            assert_eq!(new, New { spec: parse(&want), ..New::default() }, "{before} -> {written}");
        }
    }
}

#[test]
fn a_value_follows_the_key_of_its_item() {
    let routes = "[{host: a, port: 25}, {host: b, port: 25, requireTls: true}]";
    assert_edits(
        "routes",
        &[
            [routes, "[{host: b, port: 587}]", "[{host: b, port: 587, requireTls: true}]"],
            [
                routes,
                "[{host: b, port: 1}, {host: a, port: 2}]",
                "[{host: b, port: 1, requireTls: true}, {host: a, port: 2}]",
            ],
            [routes, "[{host: a, port: 25}, {host: c, port: 25}]", "[{host: a, port: 25}, {host: c, port: 25}]"],
            [routes, "[{host: a, port: 25}]", "[{host: a, port: 25}]"],
            [routes, "[{host: b, port: 1}, {host: b, port: 2}]", "[{host: b, port: 1}, {host: b, port: 2}]"],
        ],
    );
}

#[test]
fn without_keys_a_value_stays_only_where_its_item_is_certain() {
    let backups = "[{host: a, port: 25}, {host: b, port: 25, weight: 1}]";
    let twins = "[{host: a, weight: 1}, {host: a}]";
    assert_edits(
        "backups",
        &[
            [backups, "[{host: b, port: 25}]", "[{host: b, port: 25, weight: 1}]"],
            [
                backups,
                "[{host: a, port: 25}, {host: b, port: 1}]",
                "[{host: a, port: 25}, {host: b, port: 1, weight: 1}]",
            ],
            [backups, "[{host: a, port: 25}, {host: c, port: 25}]", "[{host: a, port: 25}, {host: c, port: 25}]"],
            [twins, "[{host: z}, {host: a}, {host: a}]", "[{host: z}, {host: a, weight: 1}, {host: a}]"],
            [twins, "[{host: a}]", "[{host: a}]"],
            ["[{host: a, weight: 1}, {host: a, weight: 1}]", "[{host: a}]", "[{host: a, weight: 1}]"],
        ],
    );
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Port {
    number: i32,
    protocol: Str,
    note: Option<Str>,
}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v2", kind = "Door")]
struct Door {
    metadata: ObjectMeta,
    #[api(omit_empty, list_keys = ["number", "protocol"])]
    ports: Vec<Port>,
    #[api(omit_empty, merge_key = "number")]
    probes: Vec<Port>,
    #[api(omit_empty, list_type = "set")]
    verbs: Vec<Str>,
    width: i32,
    /// Takes precedence over `width`.
    exact_width: Option<f64>,
}

/// It has no notes, shows only TCP ports and sorts them, and does not know the verb `watch`.
#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1", kind = "Door")]
struct OldDoor {
    metadata: ObjectMeta,
    ports: Vec<i32>,
    probes: Vec<Probe>,
    verbs: Vec<Str>,
    width: i32,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Probe {
    number: i32,
    protocol: Str,
}

fn doors() -> Scheme {
    let up = |OldDoor { metadata, ports, probes, verbs, width }| Door {
        metadata,
        ports: ports.into_iter().map(|number| Port { number, protocol: "TCP".into(), note: None }).collect(),
        probes: probes.into_iter().map(|Probe { number, protocol }| Port { number, protocol, note: None }).collect(),
        verbs,
        width,
        exact_width: None,
    };
    let down = |door: Door| {
        let mut ports: Vec<i32> = door.ports.iter().filter(|it| it.protocol == "TCP").map(|it| it.number).collect();
        ports.sort();
        OldDoor {
            metadata: door.metadata,
            ports,
            probes: door.probes.into_iter().map(|Port { number, protocol, .. }| Probe { number, protocol }).collect(),
            verbs: door.verbs.into_iter().filter(|verb| verb != "watch").collect(),
            width: door.exact_width.map_or(door.width, |width| width as i32),
        }
    };
    let builder = Scheme::builder().hub::<Door>().spoke(move |old, _| Ok(up(old)), move |new, _| Ok(down(new)));
    builder.carry::<OldDoor>(KEY).build().unwrap()
}

fn door_after(door: &str, edit: impl FnOnce(&mut OldDoor)) -> Door {
    let mut old: OldDoor = doors().convert(parse::<Door>(door)).unwrap();
    edit(&mut old);
    let mut door: Door = doors().convert(old).unwrap();
    door.remove_annotation(KEY);
    door
}

#[test]
fn hidden_and_sorted_items_come_back() {
    let door = "ports: [{number: 80, protocol: TCP, note: web}, {number: 53, protocol: UDP, note: fast},
                        {number: 53, protocol: TCP, note: slow}]";
    assert_eq!(door_after(door, |_| ()), parse(door));
    assert_eq!(
        door_after(door, |old| old.ports = vec![53, 443]),
        parse(
            "ports: [{number: 53, protocol: TCP, note: slow}, {number: 53, protocol: UDP, note: fast}, {number: 443, protocol: TCP}]"
        )
    );
    assert_eq!(door_after(door, |old| old.ports.clear()), parse("{}"));
    assert_eq!(
        door_after("ports: [{number: 53, protocol: UDP}]", |old| old.ports.push(80)),
        parse("ports: [{number: 53, protocol: UDP}, {number: 80, protocol: TCP}]")
    );
}

#[test]
fn sets_and_merge_keys_are_honoured() {
    assert_eq!(door_after("verbs: [get, watch]", |old| old.verbs[0] = "list".into()), parse("verbs: [list, watch]"));
    let door = door_after("probes: [{number: 1}, {number: 2, protocol: TCP, note: slow}]", |old| {
        old.probes = vec![Probe { number: 2, protocol: "UDP".into() }];
    });
    assert_eq!(door, parse("probes: [{number: 2, protocol: UDP, note: slow}]"));
}

#[test]
fn an_edit_that_contradicts_one_carried_value_costs_no_other() {
    let door = door_after("{width: 2, exactWidth: 2.5, verbs: [watch]}", |old| old.width = 7);
    assert_eq!(door, parse("{width: 7, verbs: [watch]}"));
}
