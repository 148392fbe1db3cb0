//! A server's writes, and what its lists and watches select.

mod any_type;
mod conformance;
mod hooks;
mod memory;
mod ratcheting;
mod script;
mod sizes;
pub mod variants;

use std::collections::HashMap;

use apimachinery::codec::CodecFactory;
use apimachinery::meta::ObjectMeta;
use apimachinery::rest::{Mapping, Request};
use apimachinery::scheme::Scheme;
use apimachinery::server::{Effect, Filter, Outcome, Strategy};
use apimachinery::{ErrorKind, Limits, Object, Reflect, yaml};
use script::Kiln;

const APPLY: &str = "application/apply-patch+yaml";
const KILNS: &str = "/apis/script.example.com/v1/namespaces/default/kilns";

fn codecs() -> CodecFactory {
    CodecFactory::new(Scheme::builder().resource::<Kiln>().build().unwrap())
}

fn kilns() -> Strategy<Kiln> {
    Strategy::<Kiln>::new(&codecs(), Mapping::of::<Kiln>()).unwrap().status(|kiln| &mut kiln.status)
}

fn create(body: &str) -> Outcome<Kiln> {
    let header = |name: &str| (name == "user-agent").then_some("potter\u{7}/1.0 (linux)");
    kilns().write(&Request::parse("POST", KILNS).unwrap(), header, body.as_bytes(), None).unwrap()
}

#[test]
fn each_new_object_gets_a_uid_and_a_name_of_its_own() {
    let body = format!(r#"{{"metadata": {{"generateName": "{}", "uid": "mine"}}}}"#, "a".repeat(100));
    let made = [create(&body), create(&body), create(&body)].map(|outcome| outcome.object.metadata);
    assert!(made[0].uid != made[1].uid && (made[0].name != made[1].name || made[0].name != made[2].name));
    for metadata in made {
        assert_eq!(metadata.uid.split('-').map(str::len).collect::<Vec<_>>(), [8, 4, 4, 4, 12]);
        assert!(&metadata.uid[14..15] == "4" && "89ab".contains(&metadata.uid[19..20]), "{}", metadata.uid);
        assert_eq!((metadata.name.len(), metadata.name.trim_start_matches('a').len()), (63, 5));
    }
}

#[test]
fn the_user_agent_names_the_manager_and_findings_become_warnings() {
    let outcome = create(r#"{"metadata": {"name": "a"}, "spec": {"degrees": 1, "fu\nel": 2}}"#);
    assert_eq!(outcome.object.metadata.managed_fields[0].manager, "potter");
    let warnings: Vec<String> = outcome.warnings().collect();
    assert!(warnings.len() == 1 && warnings[0].starts_with(r#"299 - "unknown field \"spec"#), "{warnings:?}");
    assert!(!warnings[0].contains('\n'));
}

#[test]
fn a_strategy_serves_only_its_own_urls() {
    for (method, rest, want) in [
        ("GET", "v1/kilns", true),
        ("GET", "v1/kilns?watch=1&fieldSelector=metadata.name%3Da", true),
        ("GET", "v1/namespaces/b/kilns/a/status", true),
        ("GET", "v1/kilns/a", false),
        ("GET", "v2/kilns", false),
        ("PUT", "v1/namespaces/b/kilns/a/status/more", false),
    ] {
        let request = Request::parse(method, &format!("/apis/script.example.com/{rest}")).unwrap();
        assert_eq!(kilns().serves(&request), want, "{rest}");
    }
    let unrelated = Strategy::<crate::kitchen::Oven>::new(&codecs(), Mapping::of::<Kiln>());
    assert_eq!(unrelated.unwrap_err().kind(), ErrorKind::Registration);
}

#[test]
fn a_verb_that_discovery_does_not_list_is_refused() {
    let kilns = Strategy::<Kiln>::new(&codecs(), Mapping::of::<Kiln>().with_verbs(["get", "create"])).unwrap();
    let stored = create(r#"{"metadata": {"name": "a"}}"#).object;
    for method in ["PUT", "PATCH", "DELETE"] {
        let request = Request::parse(method, &format!("{KILNS}/a")).unwrap();
        assert_eq!(kilns.write(&request, |_| None, b"", Some(&stored)).unwrap_err().status().code, 405, "{method}");
    }
}

#[test]
fn a_namespace_is_not_within_itself() {
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "", version = "v1", plural = "namespaces", cluster)]
    struct Namespace {
        metadata: ObjectMeta,
    }

    let codecs = CodecFactory::new(Scheme::builder().resource::<Namespace>().build().unwrap());
    let namespaces = Strategy::<Namespace>::new(&codecs, Mapping::of::<Namespace>()).unwrap();
    let request = Request::parse("PATCH", "/api/v1/namespaces/shop?fieldManager=m").unwrap();
    let body = b"{apiVersion: v1, kind: Namespace, metadata: {name: shop}}";
    let outcome = namespaces.write(&request, |_| Some("application/apply-patch+yaml"), body, None).unwrap();
    assert_eq!((outcome.effect, outcome.object.metadata.namespace.as_str()), (Effect::Create, ""));
    assert!(Filter::new(&request, &[]).unwrap().matches(&outcome.object));
}

#[test]
fn an_answer_has_the_form_that_the_request_asks_for() {
    let kiln = create(r#"{"metadata": {"name": "a"}}"#).object;
    let table = "application/json;as=Table;g=meta.k8s.io;v=v1";
    for (query, accept, content_type, text) in [
        ("?pretty=true", "", "application/json", "{\n  \"kind\": \"Kiln\""),
        ("", "application/yaml", "application/yaml", "kind: Kiln"),
        ("?includeObject=None", table, "application/json", r#""object":null"#),
    ] {
        let request = Request::parse("GET", &format!("{KILNS}{query}")).unwrap();
        let negotiated = kilns().negotiate(&request, |name| (name == "accept").then_some(accept)).unwrap();
        let mut body = Vec::new();
        assert_eq!(negotiated.encode(&kiln, &mut body).unwrap(), content_type, "{query}");
        assert!(String::from_utf8(body).unwrap().contains(text), "{query}");
    }
    let watch = Request::parse("GET", &format!("{KILNS}?watch=1")).unwrap();
    assert_eq!(kilns().negotiate(&watch, |_| Some("application/yaml")).unwrap_err().kind(), ErrorKind::NotAcceptable);
}

#[test]
fn a_watch_sees_objects_enter_and_leave_its_selection() {
    let request = Request::parse("GET", &format!("{KILNS}?labelSelector=lit&fieldSelector=spec.degrees!%3D0")).unwrap();
    assert!(Filter::new(&request, &[]).is_err());
    let filter = Filter::new(&request, &["spec.degrees"]).unwrap();
    let kiln = |namespace: &str, label: &str, degrees: i32| -> Option<Kiln> {
        yaml::from_str(&format!(
            "{{metadata: {{namespace: {namespace}, labels: {{{label}: a}}}}, spec: {{degrees: {degrees}}}}}"
        ))
        .ok()
    };
    for (old, new, want) in [
        (None, kiln("default", "lit", 2), Some(("ADDED", 2))),
        (kiln("default", "out", 1), kiln("default", "lit", 2), Some(("ADDED", 2))),
        (kiln("default", "lit", 1), kiln("default", "lit", 2), Some(("MODIFIED", 2))),
        (kiln("default", "lit", 1), kiln("default", "lit", 0), Some(("DELETED", 1))),
        (kiln("default", "lit", 1), None, Some(("DELETED", 1))),
        (None, kiln("other", "lit", 1), None),
    ] {
        let event = filter.event(old.as_ref(), new.as_ref(), "8");
        assert_eq!(event.as_ref().map(|it| (it.type_name(), it.object().unwrap().spec.degrees)), want);
        assert!(event.is_none_or(|it| it.object().unwrap().metadata.resource_version == "8"));
    }
}

#[test]
fn a_server_may_take_larger_bodies() {
    let mut body = br#"{"metadata": {"name": "a"}}"#.to_vec();
    body.resize(4 << 20, b' ');
    let kilns = kilns().limits(Limits::for_server().max_document_bytes(4 << 20));
    assert_eq!(kilns.write(&Request::parse("POST", KILNS).unwrap(), |_| None, &body, None).unwrap().code, 201);
}

#[test]
fn variants_switch_with_managers_of_two_versions() {
    use variants::{OldStove, Stove};

    let codecs = CodecFactory::new(variants::scheme());
    let versions = [Mapping::of::<OldStove>(), Mapping::of::<Stove>()];
    let versions = versions.map(|mapping| Strategy::<Stove>::new(&codecs, mapping).unwrap());
    let mut stored = HashMap::<String, Stove>::new();
    let failures = variants::play(|url, body| {
        let request = Request::parse("PATCH", url).unwrap();
        let name = request.name().unwrap();
        let version = versions.iter().find(|version| version.serves(&request)).unwrap();
        let mut outcome = match version.write(&request, |_| Some(APPLY), body, stored.get(name)) {
            Ok(outcome) => outcome,
            Err(it) => return (it.status().code as u16, serde_json::to_value(it.status()).unwrap()),
        };
        outcome.object.metadata.resource_version = "1".into();
        let mut answer = Vec::new();
        version.negotiate(&request, |_| None).unwrap().encode(&outcome.object, &mut answer).unwrap();
        stored.insert(name.into(), outcome.object);
        (outcome.code, serde_json::from_slice(&answer).unwrap())
    });
    assert_eq!(failures, Vec::<String>::new());
}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1", plural = "racks", cluster)]
struct Rack {
    metadata: ObjectMeta,
    #[api(omit_empty, list_keys = ["name"])]
    trays: Vec<Tray>,
    status: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Tray {
    name: Option<String>,
}

/// Writes to a rack whose only tray the manager `a` has applied.
fn write_rack(method: &str, rest: &str, media_type: &str, members: &str) -> (Rack, Outcome<Rack>) {
    let codecs = CodecFactory::new(Scheme::builder().resource::<Rack>().build().unwrap());
    let racks =
        Strategy::<Rack>::without_schema(&codecs, Mapping::of::<Rack>()).unwrap().status(|rack| &mut rack.status);
    let write = |method, rest, media_type, members, stored| {
        let request = Request::parse(method, &format!("/apis/example.com/v1/racks/r{rest}")).unwrap();
        let head =
            r#""apiVersion": "example.com/v1", "kind": "Rack", "metadata": {"name": "r", "resourceVersion": "1"}"#;
        racks.write(&request, |_| Some(media_type), format!("{{{head}, {members}}}").as_bytes(), stored).unwrap()
    };
    let mut stored = write("PATCH", "?fieldManager=a", APPLY, r#""trays": [{"name": "top"}]"#, None).object;
    stored.metadata.resource_version = "1".into();
    let outcome = write(method, rest, media_type, members, Some(&stored));
    (stored, outcome)
}

#[test]
fn a_write_that_cannot_be_recorded_keeps_the_managers_and_warns() {
    for (method, media_type) in [("PUT", "application/json"), ("PATCH", "application/merge-patch+json")] {
        let (stored, outcome) = write_rack(method, "?fieldManager=b", media_type, r#""trays": [{"name": "top"}, {}]"#);
        assert_eq!((outcome.effect, outcome.object.trays.len()), (Effect::Update, 2));
        assert_eq!(outcome.object.metadata.managed_fields, stored.metadata.managed_fields);
        let warnings: Vec<String> = outcome.warnings().collect();
        assert!(warnings[0].contains("not recorded in metadata.managedFields: trays[1]"), "{warnings:?}");
    }
}

#[test]
fn a_write_to_the_status_takes_no_other_field_from_its_owner() {
    let (stored, outcome) = write_rack("PUT", "/status?fieldManager=b", "application/json", r#""status": 1"#);
    assert_eq!((outcome.object.status, &outcome.object.trays), (Some(1), &stored.trays));
    assert_eq!(outcome.object.metadata.managed_fields[0], stored.metadata.managed_fields[0]);
}
