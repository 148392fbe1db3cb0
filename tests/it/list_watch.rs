//! Which request follows which answer when a client follows a collection.

use apimachinery::GroupVersionResource;
use apimachinery::meta::{CauseType, ListMeta, ListOptions, Status, StatusCause};
use apimachinery::rest::{ListWatch, ResourcePath};

fn start() -> ListWatch {
    let options = ListOptions {
        label_selector: "a".into(),
        limit: 2,
        timeout_seconds: Some(60),
        resource_version: "5".into(),
        ..Default::default()
    };
    ListWatch::new(ResourcePath::new(&GroupVersionResource::new("", "v1", "pods"), true), options)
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
fn only_a_state_that_the_server_lacks_starts_a_new_list() {
    let too_large = StatusCause { reason: CauseType::RESOURCE_VERSION_TOO_LARGE, ..Default::default() };
    for (status, starts_over) in [
        (Status::expired("too old"), true),
        (Status::gone("too old"), true),
        (Status::timeout("restored from a backup", 1).with_causes([too_large]), true),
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
