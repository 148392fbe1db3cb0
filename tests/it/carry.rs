mod forged;
mod formats;
mod layouts;
mod lists;
mod properties;
mod relay;
mod size;

use apimachinery::meta::ObjectMeta;
use apimachinery::scheme::Scheme;
use apimachinery::{Metadata, Object, Reflect, Str};

use crate::versions::*;

const KEY: &str = "cold.example.com/carried";
const FULL: &str = "{metadata: {name: a}, celsius: 2, alarm: bell, drawers: [{name: top, litres: 1, humidity: 50}, {name: low, humidity: 90}]}";

fn scheme() -> Scheme {
    fridges().carry::<V1>(KEY).carry::<Icebox>("legacy.example.com/carried").build().unwrap()
}

fn edited_as_v1(edit: impl FnOnce(&mut V1)) -> V2 {
    let mut old: V1 = scheme().convert(parse::<V2>(FULL)).unwrap();
    edit(&mut old);
    scheme().convert(old).unwrap()
}

fn humidities(fridge: &V2) -> Vec<(&str, i32, i32)> {
    fridge.drawers.iter().map(|drawer| (drawer.name.as_str(), drawer.litres, drawer.humidity)).collect()
}

#[test]
fn nothing_is_lost_through_one_older_version_or_two() {
    assert_eq!(edited_as_v1(|_| ()), parse(FULL));
    let oldest: Icebox = scheme().convert(parse::<V2>(FULL)).unwrap();
    assert_eq!(scheme().convert::<V2>(oldest).unwrap(), parse(FULL));
}

#[test]
fn nothing_is_carried_unless_asked_for_and_needed() {
    let unasked: V1 = fridges().build().unwrap().convert(parse::<V2>(FULL)).unwrap();
    let unneeded: V1 = scheme().convert(parse::<V2>("{celsius: 1, drawers: [{name: top}]}")).unwrap();
    assert!(unasked.metadata.annotations.is_empty() && unneeded.metadata.annotations.is_empty());
}

#[test]
fn carried_fields_follow_their_list_items_through_edits() {
    let slot = |name: &str| Slot { name: name.into(), litres: 0 };
    assert_eq!(humidities(&edited_as_v1(|old| old.drawers.reverse())), [("low", 0, 90), ("top", 1, 50)]);
    assert_eq!(humidities(&edited_as_v1(|old| old.drawers[0].litres = 7)), [("top", 7, 50), ("low", 0, 90)]);
    assert_eq!(humidities(&edited_as_v1(|old| drop(old.drawers.remove(0)))), [("low", 0, 90)]);
    assert_eq!(
        humidities(&edited_as_v1(|old| old.drawers.insert(0, slot("new")))),
        [("new", 0, 0), ("top", 1, 50), ("low", 0, 90)]
    );
    assert_eq!(humidities(&edited_as_v1(|old| old.drawers[1] = slot("other"))), [("top", 1, 50), ("other", 0, 0)]);
    assert_eq!(humidities(&edited_as_v1(|old| old.drawers.clear())), []);
}

#[test]
fn an_edit_wins_over_the_carried_value() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    enum Power {
        Mains { volts: i32 },
        Solar { panels: i32 },
    }

    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "example.com", version = "v2", kind = "Van")]
    struct New {
        metadata: ObjectMeta,
        zones: Vec<Str>,
        power: Power,
    }

    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "example.com", version = "v1", kind = "Van")]
    struct Old {
        metadata: ObjectMeta,
        zone: Str,
        volts: i32,
    }

    let builder = Scheme::builder().hub::<New>().carry::<Old>(KEY).spoke(
        |Old { metadata, zone, volts }, _| Ok(New { metadata, zones: vec![zone], power: Power::Mains { volts } }),
        |New { metadata, zones, power }, _| {
            Ok(Old {
                metadata,
                zone: zones[0].clone(),
                volts: if let Power::Mains { volts } = power { volts } else { 12 },
            })
        },
    );
    let scheme = builder.build().unwrap();
    let old: Old = scheme.convert(parse::<New>("{zones: [a, b], power: {solar: {panels: 3}}}")).unwrap();
    let back = |old: Old| scheme.convert::<New>(old).unwrap();
    assert_eq!(back(Old { zone: "c".into(), ..old.clone() }), parse("{zones: [c], power: {solar: {panels: 3}}}"));
    assert_eq!(back(Old { volts: 230, ..old }), parse("{zones: [a, b], power: {mains: {volts: 230}}}"));
}

#[test]
fn an_unusable_annotation_stays_visible_and_fails_nothing() {
    for text in ["{", r#"{"format":2,"lossy":{},"whole":{}}"#, r#"{"format":1,"lossy":{},"whole":{"alarm":1}}"#] {
        let fridge = edited_as_v1(|old| old.set_annotation(KEY, text));
        assert_eq!((fridge.annotation(KEY), fridge.celsius, &fridge.alarm), (Some(text), Some(2), &None));
    }
}

#[test]
fn an_annotation_cannot_change_metadata() {
    let forged = r#"{"format":1,"lossy":{},"whole":{"metadata":{"name":"b","namespace":"other"}}}"#;
    assert_eq!(edited_as_v1(|old| old.set_annotation(KEY, forged)).metadata, parse("name: a"));
}

#[test]
fn more_than_an_annotation_holds_is_an_error() {
    let fridge = V2 { alarm: Some("x".repeat(300_000).into()), ..Default::default() };
    assert!(scheme().convert::<V1>(fridge).unwrap_err().message().contains("more than an annotation may"));
}

#[test]
fn restoring_keeps_the_skipped_fields_that_the_conversion_has_set() {
    #[derive(Clone, Debug, PartialEq, Reflect)]
    struct Shelf {
        label: Option<Str>,
        #[api(skip)]
        origin: u8,
    }

    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "example.com", version = "v2", kind = "Rack")]
    struct New {
        metadata: ObjectMeta,
        shelves: Vec<Shelf>,
    }

    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "example.com", version = "v1", kind = "Rack")]
    struct Old {
        metadata: ObjectMeta,
        shelves: u8,
    }

    let builder = Scheme::builder().hub::<New>().carry::<Old>(KEY).spoke(
        |Old { metadata, shelves }, _| {
            Ok(New { metadata, shelves: vec![Shelf { label: None, origin: 1 }; shelves.into()] })
        },
        |New { metadata, shelves }, _| Ok(Old { metadata, shelves: shelves.len() as u8 }),
    );
    let scheme = builder.build().unwrap();
    let old: Old = scheme.convert(parse::<New>("shelves: [{label: top}]")).unwrap();
    assert_eq!(scheme.convert::<New>(old).unwrap().shelves, [Shelf { label: Some("top".into()), origin: 1 }]);
}
