//! Annotations that a client has written by hand.

use apimachinery::meta::ObjectMeta;
use apimachinery::scheme::{Scheme, SchemeBuilder};
use apimachinery::webhook::AdmissionWebhook;
use apimachinery::{Convert, Metadata, Object, Reflect, Str, Value, json};

use super::relay::*;
use crate::versions::parse;

/// In both formats, an annotation that adds `members` to the member `top` of an object.
fn annotations(top: &str, members: &str) -> [String; 2] {
    let mut members: Value = parse(members);
    let first = format!(
        r#"{{"format":1,"lossy":{{"{top}":{{}}}},"whole":{{"{top}":{}}}}}"#,
        json::to_string(&members).unwrap()
    );
    for value in members.as_map_mut().unwrap().values_mut() {
        *value = vec![Value::from(""), value.clone()].into();
    }
    let fields = json::to_string(&members).unwrap();
    [first, format!(r#"{{"format":2,"of":"mail.example.com/v2","fields":{{"{top}":{fields}}}}}"#)]
}

fn written(scheme: &Scheme, old: &str, annotation: &str) -> New {
    let mut old: Old = parse(old);
    old.set_annotation(KEY, annotation);
    scheme.convert(old).unwrap()
}

#[test]
fn values_that_the_newer_version_takes_are_restored() {
    let spec = "{retries: 5, ratio: 1.5, queue: ab, mode: safe, source: 10.0.0.1, tags: [a, b, éééé]}";
    for text in annotations("spec", spec) {
        assert_eq!(written(&schemes()[0], "{}", &text), New { spec: parse(spec), ..New::default() });
    }
}

#[test]
fn values_beyond_the_schema_or_within_the_older_version_leave_the_annotation_unused() {
    for spec in [
        "replicas: 3",
        "replicas: 1000",
        "routes: [{host: a}]",
        "byDomain: {a: {host: a, requireTls: true}}",
        "retries: 0",
        "{retries: 6, banner: hello}",
        "retries: x",
        "ratio: 0",
        "ratio: 0.7",
        "queue: a",
        "queue: abcdefghi",
        "queue: AB",
        "mode: reckless",
        "source: nowhere",
        "tags: [a, a]",
        "tags: [a, b, c, d]",
        "tags: [abcde]",
    ] {
        for (scheme, text) in [(&schemes()[0], 0), (&schemes()[0], 1), (&schemes()[1], 1)] {
            let text = &annotations("spec", spec)[text];
            let new = written(scheme, "{}", text);
            assert_eq!((&new.spec, new.annotation(KEY)), (&NewSpec::default(), Some(&**text)), "{spec}");
            assert_eq!(scheme.convert::<Old>(new).unwrap().annotation(KEY), Some(&**text));
        }
    }
}

#[test]
fn bounds_hold_within_lists_and_maps() {
    for spec in ["routes: [{host: a, weight: 101}]", "byDomain: {a: {host: a, weight: 101}}"] {
        let new = edited(&schemes()[0], &New { spec: parse(spec), ..New::default() }, |_| ());
        assert_eq!(new.spec, parse(&spec.replace(", weight: 101", "")));
    }
}

#[test]
fn a_fault_in_the_clients_own_fields_costs_no_carried_value() {
    let scheme = relays().validation(|spec: &NewSpec, errors| {
        if spec.replicas > 10 {
            errors.invalid("replicas", &spec.replicas, "is too many");
        }
    });
    let new = edited(&scheme.build().unwrap(), &parse("spec: {queue: mail}"), |old| old.spec.replicas = 11);
    assert_eq!(new, parse("spec: {queue: mail, replicas: 11}"));
}

#[test]
fn validation_functions_judge_the_restored_values() {
    for builder in [relays(), old_hub().carry::<Old>(KEY)] {
        let builder = builder.validation(|spec: &NewSpec, errors| {
            if spec.banner.as_deref() != Some("hello") {
                errors.forbidden("banner", "must greet");
            }
        });
        let scheme = builder.build().unwrap();
        for (banner, want) in [("hello", Some("hello")), ("go away", None)] {
            let [_, text] = annotations("spec", &format!("banner: {banner}"));
            assert_eq!(written(&scheme, "{}", &text).spec.banner.as_deref(), want);
        }
    }
}

#[test]
fn with_a_secret_a_status_is_restored_only_with_its_signature() {
    let approved: New =
        parse("{metadata: {name: a, uid: '1'}, spec: {retries: 2}, status: {phase: Ready, approved: true}}");
    let is_approved = |new: New| new.status.unwrap().approved;
    for scheme in signing_schemes() {
        for text in [annotations("status", "approved: true"), annotations("status", "phase: Ready")].concat() {
            assert_eq!(written(&scheme, "status: {}", &text).status, Some(NewStatus::default()));
        }
        assert_eq!(edited(&scheme, &approved, |_| ()), approved);
        assert!(is_approved(edited(&scheme, &approved, |old| old.spec.replicas = 2)));
        assert!(is_approved(edited(&scheme, &approved, |old| old.status = Some(parse("phase: Failed")))));
        // The annotation of one object is worth nothing on another.
        assert!(!is_approved(edited(&scheme, &approved, |old| old.set_uid("2"))));
        assert!(!is_approved(edited(&scheme, &approved, |old| old.set_name("b"))));
        assert!(!is_approved(edited(&scheme, &approved, |old| {
            let text = old.annotation(KEY).unwrap().replace(r#""retries":["",2]"#, r#""retries":["",3]"#);
            old.set_annotation(KEY, &text);
        })));
    }
}

#[test]
fn a_status_field_that_the_older_version_holds_is_never_restored() {
    for scheme in schemes() {
        for text in annotations("status", "phase: Ready") {
            assert_eq!(written(&scheme, "status: {}", &text).status, Some(NewStatus::default()));
        }
    }
}

/// Whether the admission webhook for `v2` allows an update that a client of `v1` has sent.
fn admits(scheme: &Scheme, subresource: &str, new: &New, old: &New) -> bool {
    let kind = |version| format!(r#"{{"group":"mail.example.com","version":"{version}","kind":"Relay"}}"#);
    let (new, old) = (json::to_string(new).unwrap(), json::to_string(old).unwrap());
    let body = format!(
        r#"{{"kind":"AdmissionReview","apiVersion":"admission.k8s.io/v1","request":{{"uid":"1","operation":"UPDATE",
            "kind":{},"requestKind":{},"subResource":"{subresource}","object":{new},"oldObject":{old}}}}}"#,
        kind("v2"),
        kind("v1"),
    );
    let answer = AdmissionWebhook::new(scheme.clone()).validate(body.as_bytes()).unwrap();
    json::from_slice::<Value>(&answer).unwrap()["response"]["allowed"].as_bool().unwrap()
}

#[test]
fn admission_refuses_a_status_that_is_set_through_the_annotation() {
    let (pending, approved): (New, New) = (parse("status: {}"), parse("status: {approved: true}"));
    for scheme in schemes() {
        let [_, text] = annotations("status", "approved: true");
        let forged = written(&scheme, "status: {}", &text);
        assert_eq!(forged, approved);
        assert!(!admits(&scheme, "", &forged, &pending));
        assert!(admits(&scheme, "status", &forged, &pending));

        // Ordinary writes of the older version keep the carried status, or leave the annotation out.
        assert!(admits(&scheme, "", &edited(&scheme, &approved, |old| old.spec.replicas = 2), &approved));
        assert!(admits(&scheme, "", &edited(&scheme, &approved, |old| old.metadata.annotations.clear()), &approved));
        // Without the status subresource, the status itself is written here.
        let ready = edited(&scheme, &approved, |old| old.status = Some(parse("phase: Ready")));
        assert!(admits(&scheme, "", &ready, &approved));
    }
}

/// Server-side apply converts a client's object there and back before the status is reset.
#[test]
fn an_unused_annotation_gives_no_signature_away() {
    let sent: New = parse("{spec: {routes: [{host: a, weight: 101}]}, status: {approved: true}}");
    for scheme in signing_schemes() {
        let answer = edited(&scheme, &sent, |old| assert!(old.annotation(KEY).unwrap().contains("signature")));
        let new = written(&scheme, "status: {}", answer.annotation(KEY).unwrap());
        assert_eq!(new.status, Some(NewStatus::default()));
    }
}

#[test]
fn replicas_that_share_a_secret_restore_each_others_status() {
    let (first, second) = ("the first secret", "the second secret");
    let new: New = parse("{spec: {retries: 2}, status: {approved: true}}");
    let old: Old = relays().carry_secret(first).build().unwrap().convert(new.clone()).unwrap();
    let restored = |builder: SchemeBuilder| builder.build().unwrap().convert::<New>(old.clone()).unwrap();
    assert_eq!(restored(relays().carry_secret(first)), new);
    assert_eq!(restored(relays().carry_secret(second).carry_secret(first)), new);
    let stranger = restored(relays().carry_secret(second));
    assert_eq!((stranger.spec, stranger.status), (new.spec, Some(NewStatus::default())));
    assert!(relays().carry_secret("short").build().unwrap_err().to_string().contains("at least 16 bytes"));
}

#[test]
fn an_internal_hub_is_held_to_the_versions_that_serve_its_fields() {
    #[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
    #[object(group = "mail.example.com", internal, kind = "Relay")]
    struct Hub {
        metadata: ObjectMeta,
        retries: Option<i32>,
        approved: bool,
    }

    let builder = Scheme::builder().hub::<Hub>().carry::<Old>(KEY).carry_secret(SECRET);
    let builder = builder.spoke(
        |old: Old, _| Ok(Hub { metadata: old.metadata, ..Hub::default() }),
        |hub: Hub, _| Ok(Old { metadata: hub.metadata, ..Old::default() }),
    );
    let builder = builder.spoke(
        |new: New, _| {
            let approved = new.status.is_some_and(|status| status.approved);
            Ok(Hub { metadata: new.metadata, retries: new.spec.retries, approved })
        },
        |Hub { metadata, retries, approved }, _| {
            let status = approved.then(|| parse("approved: true"));
            Ok(New { metadata, spec: NewSpec { retries, ..NewSpec::default() }, status })
        },
    );
    let scheme = builder.build().unwrap();
    let forged = |lossy: &str, whole: &str| {
        written(&scheme, "{}", &format!(r#"{{"format":1,"lossy":{lossy},"whole":{whole}}}"#))
    };
    assert_eq!(forged("{}", r#"{"retries":5}"#).spec.retries, Some(5));
    assert_eq!(forged("{}", r#"{"retries":6}"#).spec.retries, None);
    let new = forged(r#"{"approved":false}"#, r#"{"approved":true,"retries":2}"#);
    assert_eq!((new.status, new.spec.retries), (None, Some(2)));
    let approved: New = parse("status: {approved: true}");
    assert_eq!(edited(&scheme, &approved, |_| ()), approved);
}

#[test]
fn a_rule_on_a_carried_field_is_evaluated_or_fails_the_scheme() {
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "example.com", version = "v2", kind = "Pool")]
    #[api(rule("!has(self.spare) || self.spare <= self.most"))]
    struct Ruled {
        metadata: ObjectMeta,
        most: i32,
        spare: Option<i32>,
    }

    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "example.com", version = "v2", kind = "Pool")]
    #[api(rule("self.most > 0"))]
    struct RuledElsewhere {
        metadata: ObjectMeta,
        most: i32,
        #[api(rule("self == oldSelf"))]
        spare: Option<Str>,
    }

    #[derive(Clone, Debug, PartialEq, Reflect, Object, Convert)]
    #[object(group = "example.com", version = "v1", kind = "Pool")]
    #[convert(with = Ruled, ignore = [spare])]
    #[convert(with = RuledElsewhere, ignore = [spare])]
    struct Plain {
        metadata: ObjectMeta,
        most: i32,
    }

    let scheme = Scheme::builder().hub::<RuledElsewhere>().spoke_of::<Plain, RuledElsewhere>().carry::<Plain>(KEY);
    let (scheme, pool) = (scheme.build().unwrap(), parse::<RuledElsewhere>("{most: 3, spare: a}"));
    assert_eq!(scheme.convert::<RuledElsewhere>(scheme.convert::<Plain>(pool.clone()).unwrap()).unwrap(), pool);

    let built = Scheme::builder().hub::<Ruled>().spoke_of::<Plain, Ruled>().carry::<Plain>(KEY).build();
    if !cfg!(feature = "cel") {
        assert!(built.unwrap_err().to_string().contains("turn on apimachinery's feature `cel`"));
        return;
    }
    let scheme = built.unwrap();
    for (spare, want) in [(3, Some(3)), (4, None)] {
        let old: Plain = scheme.convert(parse::<Ruled>(&format!("{{most: 3, spare: {spare}}}"))).unwrap();
        assert_eq!(scheme.convert::<Ruled>(old).unwrap().spare, want);
    }
}

#[test]
fn deep_nesting_fails_nothing() {
    for depth in [60, 70, 900, 100_000] {
        let nested = format!("{}{{}}{}", r#"{"a":"#.repeat(depth), "}".repeat(depth));
        for text in [
            format!(r#"{{"format":2,"of":"mail.example.com/v2","fields":{nested}}}"#),
            format!(r#"{{"format":1,"lossy":{},"whole":{nested}}}"#, nested.replace("{}", "1")),
        ] {
            assert_eq!(written(&schemes()[0], "{}", &text).spec, NewSpec::default());
        }
    }
}

#[test]
fn a_list_with_more_keys_than_any_type_has_leaves_the_annotation_unused() {
    for (count, is_used) in [(64, true), (65, false)] {
        let keys = vec![r#""host""#; count].join(",");
        let item = r#"[0,"","",{"weight":["",1]}]"#;
        let routes = format!(r#"[{{"was":"","length":1,"keys":[{keys}],"items":[{item}]}}]"#);
        let spec = format!(r#"{{"retries":["",2],"routes":{routes}}}"#);
        let text = format!(r#"{{"format":2,"of":"mail.example.com/v2","fields":{{"spec":{spec}}}}}"#);
        let new = written(&schemes()[0], "spec: {routes: [{host: a}]}", &text);
        assert_eq!((new.spec.retries.is_some(), new.annotation(KEY).is_none()), (is_used, is_used));
    }
}
