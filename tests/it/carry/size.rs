//! The 256 KiB that an object's annotations may take.

use apimachinery::meta::List;
use apimachinery::{Metadata, json};

use super::relay::*;
use crate::versions::parse;

const LIMIT: usize = 256 << 10;

fn annotation_bytes(old: &Old) -> usize {
    old.metadata.annotations.iter().map(|(key, value)| key.len() + value.len()).sum()
}

/// With `padding` bytes of other annotations, and a banner of 1000 bytes to carry.
fn padded(padding: usize) -> New {
    let mut new: New = parse(&format!("{{metadata: {{name: big}}, spec: {{banner: {}}}}}", "b".repeat(1000)));
    new.set_annotation("p", &"p".repeat(padding - 1));
    new
}

#[test]
fn only_what_differs_is_carried() {
    let route =
        |index| NewRoute { host: format!("relay-{index:04}.mail.example.com").into(), port: 25, ..Default::default() };
    let mut new = New::default();
    new.spec.routes = (0..3200).map(route).collect();
    assert!(json::to_string(&new).unwrap().len() > 155_000);
    new.spec.routes[1700].require_tls = true;
    let scheme = relays().build().unwrap();
    assert_eq!(edited(&scheme, &new, |old| assert!(annotation_bytes(old) < 250)), new);
    for route in &mut new.spec.routes {
        route.require_tls = true;
    }
    assert_eq!(edited(&scheme, &new, |old| assert!(annotation_bytes(old) < 180_000)), new);
}

#[test]
fn items_that_equal_a_changed_one_take_no_room() {
    let mut new = New::default();
    new.spec.backups = vec![parse("host: backup"); 9000];
    new.spec.backups[4000].require_tls = true;
    let scheme = relays().build().unwrap();
    assert_eq!(edited(&scheme, &new, |old| assert!(annotation_bytes(old) < 250)), new);

    let longer = edited(&scheme, &new, |old| old.spec.backups.insert(0, parse("host: first")));
    assert_eq!(longer.spec.backups[1..], new.spec.backups);
}

#[test]
fn the_other_annotations_count_to_the_byte() {
    for scheme in schemes() {
        let room = LIMIT - annotation_bytes(&scheme.convert(padded(1)).unwrap()) + 1;
        assert_eq!(annotation_bytes(&scheme.convert(padded(room)).unwrap()), LIMIT);
        assert!(scheme.convert::<Old>(padded(room + 1)).unwrap_err().to_string().contains("256 KiB"));
    }
}

#[test]
fn an_object_that_is_too_large_is_listed_but_not_written_back() {
    let scheme = relays().build().unwrap();
    let objects = [padded(1), padded(LIMIT)];
    let mut old: Vec<Old> = review(&scheme, &objects, "v1").unwrap();
    assert_eq!(scheme.convert::<List<Old>>(objects.iter().cloned().collect::<List<New>>()).unwrap().items, old);
    assert_eq!((old[0].label(KEY), annotation_bytes(&old[1])), (None, LIMIT));
    assert!(old[1].label(KEY).unwrap().starts_with("incomplete-"));

    let failure = review::<Old, New>(&scheme, &old, "v2").unwrap_err();
    assert!(failure.starts_with("objects[1]") && failure.contains("too large to carry"), "{failure}");
    // A label that a client has made up fails nothing.
    old[1].set_label(KEY, "incomplete-0");
    assert_eq!(review::<Old, New>(&scheme, &old, "v2").unwrap()[0], objects[0]);
}

#[test]
fn the_label_of_an_incomplete_object_fails_no_list_of_stored_ones() {
    let labelled: Vec<Old> = review(&relays().build().unwrap(), &[padded(LIMIT)], "v1").unwrap();
    for builder in [old_hub().carry::<Old>(KEY), relays().stored::<Old>()] {
        assert_eq!(review::<Old, New>(&builder.build().unwrap(), &labelled, "v2").unwrap().len(), 1);
    }
}

#[test]
fn an_object_that_is_too_large_is_not_stored_without_its_fields() {
    for builder in [old_hub().carry::<Old>(KEY), relays().stored::<Old>()] {
        let failure = review::<New, Old>(&builder.build().unwrap(), &[padded(LIMIT)], "v1").unwrap_err();
        assert!(failure.contains("more than an annotation may"), "{failure}");
    }
    let scheme = old_hub().carry::<Old>(KEY).stored::<New>().build().unwrap();
    assert!(review::<New, Old>(&scheme, &[padded(LIMIT)], "v1").unwrap()[0].label(KEY).is_some());
}

#[test]
fn validation_refuses_an_object_that_grows_too_large() {
    for scheme in schemes() {
        let (small, large) = (padded(1), padded(LIMIT));
        assert!(scheme.validate_create(&small).is_ok());
        assert_eq!(
            scheme.validate_create(&large).unwrap_err().errors().to_string(),
            "metadata.annotations: Forbidden: with the fields that mail.example.com/v1 has to carry, they would exceed 256 KiB"
        );
        assert!(scheme.validate_update(&large, &small).is_err());
        assert!(scheme.validate_update(&large, &large).is_ok());
    }
}
