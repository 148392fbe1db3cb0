//! Watch-list on both sides, and events that do not decode.

use std::time::Duration;

use apimachinery::codec::{Event, Format};
use apimachinery::meta::{ListOptions, Status, StatusReason};
use apimachinery::rest::{ListWatch, Update, WatchStart};

use super::server::{StoredOven, encode};
use super::{INSTANT, query, start, watching};
use crate::kitchen::{Oven, codecs};

const FORMATS: [Format; 3] = [Format::Json, Format::Protobuf, Format::Cbor];

const WATCH_LIST: &str = "allowWatchBookmarks=true&labelSelector=a&resourceVersion=5&\
    resourceVersionMatch=NotOlderThan&sendInitialEvents=true&timeoutSeconds=60&watch=true";

fn oven(name: &str, version: &str) -> StoredOven {
    let mut oven = StoredOven::default();
    oven.metadata.name = name.into();
    oven.metadata.resource_version = version.into();
    oven
}

fn undecodable(mut oven: StoredOven) -> StoredOven {
    oven.spec.fuel = Some(1);
    oven
}

fn updates(place: &mut ListWatch, format: Format, body: &[u8]) -> Vec<String> {
    let mut watch = codecs().decoder().watch_as::<Oven>(format).unwrap();
    watch.push(body);
    let describe = |update| match update {
        Ok(Update::<Oven>::Listed(Ok(oven))) => format!("listed {}", oven.object().metadata.name),
        Ok(Update::ListEnded) => "list ended".into(),
        Ok(Update::Added(Ok(oven))) => format!("added {}", oven.object().metadata.name),
        Ok(Update::Deleted(Err(error))) => format!("deleted undecodable {}", error.name().unwrap()),
        Ok(other) => panic!("{other:?}"),
        Err(error) => format!("{error}"),
    };
    std::iter::from_fn(|| place.next_update(&mut watch)).map(describe).collect()
}

#[test]
fn initial_events_are_a_list_and_the_watch_goes_on() {
    // A type with required fields cannot decode a bookmark.
    for empty in [StoredOven::default(), undecodable(StoredOven::default())] {
        for format in FORMATS {
            let mut place = start().watch_list(true);
            assert_eq!(query(&place), WATCH_LIST);
            let end = Event::initial_events_end(empty.clone(), "8").unwrap();
            let events =
                [Event::Added(oven("a", "6")), Event::Added(oven("b", "2")), end, Event::Added(oven("c", "9"))];
            let read = updates(&mut place, format, &encode(format, events));
            assert_eq!(read, ["listed a", "listed b", "list ended", "added c"], "{format}");
            assert_eq!((place.finished(INSTANT), place.resource_version()), (Duration::ZERO, Some("9")));
        }
    }
}

#[test]
fn initial_events_that_break_off_are_not_resumed() {
    let mut place = start().watch_list(true);
    updates(&mut place, Format::Json, &encode(Format::Json, [Event::Added(oven("a", "6"))]));
    place.watched("6");
    place.interrupted();
    assert_eq!(place.finished(INSTANT), Duration::ZERO);
    assert_eq!(query(&place), "labelSelector=a&limit=2&resourceVersion=5");
}

#[test]
fn a_failed_watch_list_falls_back_to_a_list_unless_another_try_can_work() {
    let list = "labelSelector=a&limit=2&resourceVersion=5";
    let latest = WATCH_LIST.replace("resourceVersion=5&", "");
    for (status, next, wait) in [
        (Status::failure(422, StatusReason::INVALID, "forbidden"), list, 0),
        (Status::internal("the storage has no progress notifications"), list, 0),
        (Status::too_many_requests("busy", 0), WATCH_LIST, 800),
        (Status::expired("too old"), &latest, 0),
        (Status::resource_version_too_large(5, 4, 1), &latest, 1000),
    ] {
        let mut place = start().watch_list(true);
        place.failed(&status);
        assert_eq!((place.finished(INSTANT).as_millis(), query(&place).as_str()), (wait, next), "{status}");
    }
}

#[test]
fn a_server_that_ignores_watch_list_is_not_asked_again() {
    let mut place = start().watch_list(true);
    let events = [Event::Added(oven("a", "6")), Event::Modified(oven("a", "7")), Event::Added(oven("b", "8"))];
    let read = updates(&mut place, Format::Json, &encode(Format::Json, events));
    assert_eq!(read, ["listed a", "the server does not support sendInitialEvents"]);
    assert_eq!(place.finished(INSTANT), Duration::ZERO);
    place.failed(&Status::internal("down"));
    assert_eq!(query(&place), "labelSelector=a&limit=2");
}

#[test]
fn a_deletion_that_does_not_decode_names_its_object() {
    for format in FORMATS {
        let mut place = watching();
        let body = encode(format, [Event::Deleted(undecodable(oven("a", "8")))]);
        assert_eq!(updates(&mut place, format, &body), ["deleted undecodable a"]);
        assert_eq!(place.resource_version(), Some("8"));
    }
}

#[test]
fn an_event_whose_meaning_is_unknown_starts_a_new_list() {
    for event in [
        r#"{"type":"DELETED","object":{"metadata":{"name":1,"resourceVersion":"8"}}}"#,
        r#"{"type":"DELETED","object":{"metadata":{"name":"a","namespace":1,"resourceVersion":"8"}}}"#,
        r#"{"type":"DELETED","object":{"apiVersion":"v1","kind":"Pod","metadata":{"name":"a"}}}"#,
        r#"{"type":"DELETED"}"#,
        r#"{"type":"REMOVED","object":{"metadata":{"name":"a","resourceVersion":"8"}}}"#,
        r#"{"type":"ERROR","object":{"code":"410"}}"#,
        r#"{"type":"DELETED",]"#,
    ] {
        let mut place = watching();
        let body = [event.as_bytes(), &encode(Format::Json, [Event::Added(oven("b", "9"))])].concat();
        assert_eq!(updates(&mut place, Format::Json, &body), ["the watch cannot be read"], "{event}");
        place.watched("9");
        assert!(place.is_at_start(), "{event}");
    }
}

#[test]
fn a_server_starts_a_watch_as_its_options_say() {
    for (version, send_initial_events, allow_watch_bookmarks, want) in [
        ("", None, false, "ADDED"),
        ("0", None, true, "ADDED BOOKMARK"),
        ("5", None, true, "after 5"),
        ("", Some(true), true, "ADDED BOOKMARK"),
        ("7", Some(true), true, "ADDED BOOKMARK"),
        ("5", Some(true), false, "ADDED"),
        ("10", Some(true), true, "504 Timeout: Too large resource version: 10, current: 7"),
        ("0", Some(false), true, "now"),
        ("5", Some(false), true, "after 5"),
    ] {
        let resource_version = version.into();
        let options =
            ListOptions { resource_version, send_initial_events, allow_watch_bookmarks, ..Default::default() };
        let got = match WatchStart::new(&options) {
            WatchStart::Now => "now".into(),
            WatchStart::After(version) => format!("after {version}"),
            WatchStart::InitialEvents(initial) => match initial.events([oven("a", "3")], "7", StoredOven::default()) {
                Ok(events) => Vec::from_iter(events.map(|event| event.type_name())).join(" "),
                Err(rejection) => format!("{} {rejection}", rejection.status().code),
            },
        };
        assert_eq!(got, want, "{options:?}");
    }
}
