//! Carrying wherever the hub is, and along chains.

use apimachinery::meta::ObjectMeta;
use apimachinery::scheme::{ConvertFrom, Scheme, SchemeBuilder};
use apimachinery::{Convert, Metadata, Object, Reflect, Str};

use super::relay::{self, KEY, New, Old};
use crate::versions::{self, parse};

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1", kind = "Lamp")]
struct First {
    metadata: ObjectMeta,
    watts: i32,
    /// No later version has it.
    wick: Option<Str>,
}

#[derive(Clone, Debug, PartialEq, Reflect, Object, Convert)]
#[object(group = "example.com", version = "v2", kind = "Lamp")]
#[convert(with = First, ignore = [wick])]
struct Second {
    metadata: ObjectMeta,
    watts: i32,
    #[convert(drop)]
    colour: Option<Str>,
}

#[derive(Clone, Debug, PartialEq, Reflect, Object, Convert)]
#[object(group = "example.com", version = "v3", kind = "Lamp")]
#[convert(with = Second)]
struct Third {
    metadata: ObjectMeta,
    watts: i32,
    colour: Option<Str>,
    #[convert(drop)]
    dimmer: Option<bool>,
}

fn lamps() -> SchemeBuilder {
    Scheme::builder().hub::<First>().spoke_of::<Second, First>().chain(Second::convert_from, Third::convert_from)
}

#[test]
fn an_older_hub_carries_the_fields_of_a_spoke_through_the_webhook() {
    let new: New = parse(
        "{metadata: {name: a}, spec: {retries: 2, routes: [{host: a, requireTls: true}]}, status: {approved: true}}",
    );
    for scheme in relay::schemes() {
        let mut stored: Vec<Old> = relay::review(&scheme, std::slice::from_ref(&new), "v1").unwrap();
        stored[0].spec.replicas = 3;
        let mut want = new.clone();
        want.spec.replicas = 3;
        assert_eq!(relay::review(&scheme, &stored, "v2"), Ok(vec![want]));
    }
}

#[test]
fn a_chain_carries_in_both_directions() {
    for builder in [
        lamps().carry::<First>(KEY),
        lamps().carry::<Second>(KEY),
        lamps().carry::<Second>("example.com/second").carry::<Third>("example.com/third"),
    ] {
        let scheme = builder.build().unwrap();
        let mut first: First = scheme.convert(parse::<Third>("{watts: 40, colour: red, dimmer: true}")).unwrap();
        first.watts = 60;
        first.wick = Some("cotton".into());
        let third: Third = scheme.convert(first.clone()).unwrap();
        assert_eq!((third.watts, third.colour.as_deref(), third.dimmer), (60, Some("red"), Some(true)));
        let back: First = scheme.convert(third).unwrap();
        assert_eq!((back.watts, back.wick), (60, first.wick));
    }
}

#[test]
fn the_links_of_a_chain_may_share_one_key() {
    let scheme = versions::fridges().carry::<versions::V1>(KEY).carry::<versions::Icebox>(KEY).build().unwrap();
    let oldest: versions::Icebox = scheme.convert(parse::<versions::V2>(super::FULL)).unwrap();
    assert!(oldest.annotation(&format!("{KEY}.2")).is_some());
    assert_eq!(scheme.convert::<versions::V2>(oldest).unwrap(), parse(super::FULL));
}

#[test]
fn two_spokes_that_add_the_same_field_fail_the_scheme() {
    #[derive(Clone, Debug, PartialEq, Reflect, Object, Convert)]
    #[object(group = "mail.example.com", version = "v3alpha1", kind = "Relay")]
    #[convert(with = Old)]
    struct Newest {
        metadata: ObjectMeta,
        spec: relay::NewSpec,
        status: Option<relay::NewStatus>,
    }

    let builder = || relay::old_hub().spoke_of::<Newest, Old>();
    assert!(builder().build().is_ok());
    let message = builder().carry::<Old>(KEY).build().unwrap_err().to_string();
    assert!(message.contains("both have `spec.routes[*].requireTls`") && message.contains("with `chain`"), "{message}");
}
