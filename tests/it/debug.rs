//! What `Debug` leaves out: empty fields and secrets.

use std::fmt::Debug;

use apimachinery::meta::{
    Condition, DeleteOptions, List, ObjectMeta, PartialObjectMetadata, RawExtension, Status, WatchEvent,
};
use apimachinery::patch::{Patch, PatchType};
use apimachinery::webhook::AdmissionResponse;
use apimachinery::{Bytes, Foreign, Map, Object, Reflect, Str, UnknownFields, Unstructured, UnstructuredList, Value};
use apimachinery::{cbor, json};
use serde_json::json;

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

#[track_caller]
fn assert_hidden(value: &dyn Debug) {
    for text in [format!("{value:?}"), format!("{value:#?}")] {
        assert!(!text.contains("hunter2") && !text.contains("aHVudGVyMg"), "{text}");
    }
}

fn secret() -> serde_json::Value {
    json!({
        "apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db"},
        "data": {"password": "aHVudGVyMg=="}, "stringData": {"token": "hunter2"},
    })
}

fn documents_with_secrets() -> Vec<serde_json::Value> {
    let bare = json!({"metadata": {"name": "db"}, "data": {"password": "aHVudGVyMg=="}});
    let annotated = |key: &str, text: String| json!({"kind": "Pod", "metadata": {"annotations": {key: text}}});
    vec![
        secret(),
        bare.clone(),
        json!({"kind": "secret", "string_data": {"token": "hunter2"}, "Data": "hunter2"}),
        json!({"kind": "SecretList", "items": [bare]}),
        json!({"kind": "List", "items": [{"kind": "SecretList", "items": [bare]}, secret(), bare]}),
        json!({"items": [bare]}),
        json!({"type": "ADDED", "object": secret()}),
        json!({"kind": "AdmissionReview", "request": {"oldObject": secret()}, "response": {"patch": "aHVudGVyMg=="}}),
        json!({"kind": "Bundle", "spec": {"manifests": [secret()]}}),
        json!({"kind": "TokenReview", "spec": {"token": "hunter2"}}),
        json!({"kind": "TokenRequest", "status": {"token": "hunter2"}}),
        json!({"kind": "ExecCredential", "status": {"token": "hunter2", "clientKeyData": "hunter2"}}),
        annotated(LAST_APPLIED, secret().to_string()),
        annotated(LAST_APPLIED, "{cut short: hunter2".into()),
        annotated("kapp.k14s.io/original", secret().to_string()),
    ]
}

#[test]
fn no_way_to_hold_untyped_content_shows_a_secret() {
    for content in documents_with_secrets() {
        let object = Unstructured::try_from(content.clone()).unwrap();
        assert_hidden(&object);
        assert_hidden(&Foreign(content));
        assert_hidden(&Patch::new(PatchType::Merge, object.clone().into()));
        for bytes in [json::to_vec(&object).unwrap(), cbor::to_vec(&object).unwrap()] {
            let raw = RawExtension::from_bytes(bytes);
            assert_hidden(&raw);
            assert_hidden(&List::from(vec![raw.clone()]));
            assert_hidden(&WatchEvent { object: raw, ..Default::default() });
        }
        if let Ok(list) = UnstructuredList::try_from(object) {
            assert_hidden(&list);
        }
    }
}

#[test]
fn bytes_that_cannot_be_searched_are_counted() {
    assert_eq!(format!("{:?}", RawExtension::from_bytes(&b"k8s\0hunter2"[..])), "RawExtension(<11 bytes>)");
}

#[test]
fn metadata_alone_hides_the_copy_of_a_secret() {
    for key in [LAST_APPLIED, "kapp.k14s.io/original"] {
        let mut partial = PartialObjectMetadata::default();
        partial.metadata.annotations = Map::from([(key, secret().to_string()), ("note", "shown".into())]);
        assert_eq!(
            format!("{:?}", partial.metadata),
            format!(r#"ObjectMeta {{ annotations: {{"{key}": <redacted>, "note": "shown"}} }}"#)
        );
        assert_hidden(&List::from(vec![partial]));
    }
}

#[test]
fn a_json_patch_hides_what_it_would_put_into_a_secret() {
    let annotation = format!("/metadata/annotations/{}", LAST_APPLIED.replace('/', "~1"));
    let print = |path: &str, value: serde_json::Value| {
        Patch::new(PatchType::Json, json!([{"op": "add", "path": path, "value": value}]).into())
    };
    assert_hidden(&print("/data/password", json!("aHVudGVyMg==")));
    assert_hidden(&print("/stringData", json!({"token": "hunter2"})));
    assert_hidden(&print("", secret()));
    assert_hidden(&AdmissionResponse::allow().json_patch(r#"[{"op":"add","path":"/stringData/a","value":"hunter2"}]"#));
    assert_hidden(&print(&annotation, secret().to_string().into()));
    assert!(format!("{:?}", print("/spec/image", json!("nginx"))).contains("nginx"));
}

#[test]
fn what_is_no_secret_is_shown() {
    assert_eq!(
        format!("{:?}", Unstructured::try_from(secret()).unwrap()),
        r#"Unstructured({"apiVersion": "v1", "data": {"password": <redacted>}, "kind": "Secret", "#.to_owned()
            + r#""metadata": {"name": "db"}, "stringData": {"token": <redacted>}})"#
    );
    let applied = json!({"kind": "ConfigMap"}).to_string();
    let content = json!({
        "kind": "ConfigMap", "data": {"colour": "red"},
        "metadata": {"ownerReferences": [{"kind": "Secret", "name": "db"}], "annotations": {LAST_APPLIED: applied}},
    });
    let text = format!("{:?}", Unstructured::try_from(content.clone()).unwrap());
    assert!(text.contains(r#""colour": "red""#) && text.contains(r#""name": "db""#), "{text}");
    assert_eq!(format!("{:?}", Foreign(content.clone())), format!("Foreign({content:?})"));
}

#[test]
fn empty_fields_are_left_out_but_options_that_are_set_stay() {
    assert_eq!(format!("{:?}", PartialObjectMetadata::default()), "PartialObjectMetadata");
    assert_eq!(format!("{:?}", Status::success()), r#"Status { status: "Success" }"#);
    let options: DeleteOptions = json::from_str(r#"{"gracePeriodSeconds":0,"preconditions":{},"future":[1]}"#).unwrap();
    assert_eq!(
        format!("{options:?}"),
        r#"DeleteOptions { gracePeriodSeconds: 0, preconditions: Preconditions, unknown: {"future": [1]} }"#
    );
    let condition: Condition = json::from_str(r#"{"type":"A","lastTransitionTime":"2026-01-02T03:04:05Z"}"#).unwrap();
    assert_eq!(format!("{condition:?}"), r#"Condition { type: "A", lastTransitionTime: "2026-01-02T03:04:05Z" }"#);
}

#[derive(Clone, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1")]
#[api(debug)]
struct Vault {
    metadata: ObjectMeta,
    #[api(sensitive)]
    files: Map<Bytes>,
    #[api(inline)]
    lock: Lock,
    source: Option<Source>,
    extra: Value,
    #[api(unknown)]
    unknown: UnknownFields,
}

#[derive(Clone, PartialEq, Reflect)]
#[api(debug)]
struct Lock {
    #[api(sensitive)]
    code: Str,
    turns: i32,
}

#[derive(Clone, PartialEq, Reflect)]
#[api(debug)]
enum Source {
    Login {
        user: Str,
        #[api(sensitive)]
        password: Str,
    },
}

#[test]
fn a_users_type_hides_its_sensitive_fields_and_their_misspellings() {
    let mut vault: Vault = serde_json::from_value(json!({
        "files": {"a": "aHVudGVyMg=="}, "fiels": "hunter2", "code": "hunter2", "turns": 3,
        "source": {"login": {"user": "ada", "password": "hunter2"}},
    }))
    .unwrap();
    assert_eq!(
        format!("{vault:?}"),
        r#"Vault { files: {"a": <redacted>}, code: <redacted>, turns: 3, "#.to_owned()
            + r#"source: Source::Login { user: "ada", password: <redacted> }, unknown: {"fiels": <redacted>} }"#
    );
    vault.extra = json!([secret()]).into();
    assert_hidden(&(Box::new(vault) as Box<dyn Object>));
}

#[test]
fn a_list_prints_its_items_by_their_own_debug() {
    #[derive(Clone, PartialEq, Reflect, Object)]
    #[object(group = "example.com", version = "v1")]
    struct Shy {
        password: Str,
    }

    impl Debug for Shy {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("Shy")
        }
    }

    assert_eq!(format!("{:?}", List::from(vec![Shy { password: "hunter2".into() }])), "List { items: [Shy] }");
}

#[test]
fn a_secret_is_hidden_in_the_untyped_fields_of_a_typed_object() {
    #[derive(Clone, PartialEq, Reflect)]
    #[api(debug)]
    struct Bundle {
        one: Unstructured,
        many: Vec<Unstructured>,
        members: Map<Value>,
    }

    let text = json!({"one": secret(), "many": [secret()], "members": secret()}).to_string();
    let bundle: Bundle = json::from_str(&text).unwrap();
    assert_hidden(&bundle);
    assert!(format!("{bundle:?}").contains("password"));
}

#[test]
fn a_secret_is_hidden_in_the_unknown_fields_of_another_kind() {
    let mut content = secret();
    content.as_object_mut().unwrap().retain(|name, _| name != "kind" && name != "apiVersion");
    let partial: PartialObjectMetadata = json::from_str(&content.to_string()).unwrap();
    assert_hidden(&partial);
    assert!(format!("{partial:?}").contains("password"));
}
