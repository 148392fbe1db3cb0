//! Which request follows which answer when a client follows a collection.

mod server;
mod simulation;
mod watch_list;

use std::cmp::Ordering;
use std::time::Duration;

use apimachinery::GroupVersionResource;
use apimachinery::meta::{CauseType, ListMeta, ListOptions, Status, StatusCause};
use apimachinery::rest::{Backoff, ListWatch, ResourcePath, compare_resource_versions};

const INSTANT: Duration = Duration::from_millis(5);

fn start() -> ListWatch {
    let options = ListOptions {
        label_selector: "a".into(),
        limit: 2,
        timeout_seconds: Some(60),
        resource_version: "5".into(),
        ..Default::default()
    };
    ListWatch::new(ResourcePath::new(&GroupVersionResource::new("", "v1", "pods"), true), options)
        .backoff(Backoff { jitter: false, ..Backoff::default() })
}

fn watching() -> ListWatch {
    let mut place = start();
    place.listed(&page(""));
    assert_eq!(place.finished(INSTANT), Duration::ZERO);
    place
}

fn page(token: &str) -> ListMeta {
    ListMeta { resource_version: "7".into(), r#continue: token.into(), ..Default::default() }
}

fn query(place: &ListWatch) -> String {
    place.request().unwrap().query().to_string()
}

#[test]
fn pages_lead_to_a_watch_that_resumes_where_it_ended() {
    let mut place = start();
    assert_eq!(query(&place), "labelSelector=a&limit=2&resourceVersion=5");
    assert!(place.is_at_start() && !place.listed(&page("next")) && !place.is_at_start());
    assert_eq!(query(&place), "continue=next&labelSelector=a&limit=2");
    assert!(place.listed(&page("")));
    for (reached, from) in [("", 7), ("9", 9)] {
        place.watched(reached);
        let want =
            format!("allowWatchBookmarks=true&labelSelector=a&resourceVersion={from}&timeoutSeconds=60&watch=true");
        assert_eq!(query(&place), want);
    }
}

#[test]
fn every_status_but_a_429_starts_a_new_list() {
    let too_large = StatusCause { reason: CauseType::RESOURCE_VERSION_TOO_LARGE, ..Default::default() };
    for (status, starts_over) in [
        (Status::expired("too old"), true),
        (Status::gone("too old"), true),
        (Status::timeout("restored from a backup", 1).with_causes([too_large]), true),
        (Status::from_response(405, b""), true),
        (Status::bad_request("invalid continue token"), true),
        (Status::internal("etcd is away"), true),
        (Status::too_many_requests("busy", 1), false),
    ] {
        for token in ["next", ""] {
            let mut place = start();
            place.listed(&page(token));
            let before = query(&place);
            place.failed(&status);
            assert_eq!(query(&place), if starts_over { "labelSelector=a&limit=2" } else { &before }, "{status}");
        }
    }
}

#[test]
fn pages_that_keep_failing_give_way_to_one_whole_list() {
    let mut place = start();
    for next in ["labelSelector=a&limit=2", "labelSelector=a"] {
        place.listed(&page("next"));
        place.failed(&Status::expired("too old"));
        assert_eq!(query(&place), next);
    }
    place.listed(&page(""));
    place.failed(&Status::expired("too old"));
    assert_eq!(query(&place), "labelSelector=a&limit=2");
}

#[test]
fn a_watch_resumes_unless_it_ends_at_once_with_nothing_new() {
    for (reached, elapsed, resumes) in
        [("7", INSTANT, false), ("8", INSTANT, true), ("7", Duration::from_secs(1), true)]
    {
        let mut place = watching();
        place.watched(reached);
        assert_eq!((place.finished(elapsed).is_zero(), !place.is_at_start()), (resumes, resumes));
    }
}

#[test]
fn only_a_server_that_is_down_or_busy_is_asked_the_same_for_ever() {
    let busy: fn(&mut ListWatch) = |place| place.failed(&Status::too_many_requests("busy", 0));
    for (report, repeats) in [(busy, 20), (ListWatch::unreachable, 20), (ListWatch::interrupted, 2)] {
        let mut place = watching();
        let resumed = (0..20).take_while(|_| {
            report(&mut place);
            assert!(!place.finished(INSTANT).is_zero());
            !place.is_at_start()
        });
        assert_eq!(resumed.count(), repeats);
    }
}

#[test]
fn the_backoff_grows_to_a_bound_and_only_time_resets_it() {
    let mut place = start();
    let mut list_and_fail = |elapsed| {
        place.listed(&page(""));
        assert_eq!(place.finished(INSTANT), Duration::ZERO);
        place.failed(&Status::internal("down"));
        place.finished(elapsed).as_millis()
    };
    assert_eq!([INSTANT; 8].map(&mut list_and_fail), [800, 1600, 3200, 6400, 12_800, 25_600, 30_000, 30_000]);
    assert_eq!(list_and_fail(Duration::from_secs(120)), 800);

    let (least, most) = (Duration::from_secs(30), Duration::from_secs(60));
    let delays = Vec::from_iter((0..50).map(|_| Backoff::default().delay(u32::MAX)));
    assert!(
        delays.iter().all(|delay| (least..=most).contains(delay)) && delays.iter().any(|delay| *delay != delays[0])
    );
    let endless = Backoff { initial: Duration::MAX, max: Duration::MAX, ..Backoff::default() };
    assert_eq!(endless.delay(3), Duration::MAX);
}

#[test]
fn retry_after_is_followed_up_to_five_minutes() {
    for (seconds, wait) in [(0, 800), (7, 7000), (u32::MAX, 300_000)] {
        let mut place = start();
        place.failed(&Status::too_many_requests("busy", seconds));
        assert_eq!(place.finished(INSTANT).as_millis(), wait);
    }
}

#[test]
fn resource_versions_compare_as_numbers_of_any_length() {
    let ascending = ["1", "9", "10", "18446744073709551615", "18446744073709551616", "100000000000000000000000"];
    for (i, a) in ascending.iter().enumerate() {
        for (j, b) in ascending.iter().enumerate() {
            assert_eq!(compare_resource_versions(a, b), Ok::<Ordering, _>(i.cmp(&j)));
        }
    }
    for bad in ["", "0", "01", "-1", "+1", "1a", " 1", "1.0", "\u{661}"] {
        assert!(compare_resource_versions(bad, "1").is_err() && compare_resource_versions("1", bad).is_err(), "{bad}");
    }
}
