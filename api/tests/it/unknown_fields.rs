//! An old client can read, edit and write back a Pod from a newer server.

use apimachinery::codec::CodecFactory;
use apimachinery::meta::{Condition, ConditionStatus, ObjectMeta};
use apimachinery::patch::{Patch, PatchType, apply_body, repeat_edit};
use apimachinery::{Conditions, Object, Reflect, Unstructured, json, protobuf, yaml};
use apimachinery_api::apps::v1::Deployment;
use apimachinery_api::core::v1::Pod;
use serde_json::{Value, json};

fn edit(mut pod: Pod) -> Pod {
    pod.spec.containers[0].image = "web:2".into();
    pod
}

#[test]
fn unknown_json_fields_survive_an_edit_at_every_depth() {
    let newer = |image: &str| {
        json!({
            "kind": "Pod", "apiVersion": "v1", "top": 1,
            "metadata": {"name": "web", "inMetadata": null, "ownerReferences": [
                {"apiVersion": "v1", "kind": "Node", "name": "a", "uid": "b", "inOwner": [1.5, {"a": true}]},
            ]},
            "spec": {
                "inSpec": {"nested": []},
                "containers": [{
                    "name": "web", "image": image, "inListItem": "x", "resources": {"inValue": 9007199254740993_i64},
                    "livenessProbe": {"besideInline": 1, "httpGet": {"port": 80, "behindPointers": ""}},
                }],
                "volumes": [{"name": "data", "newSource": {"path": "/data"}}],
            },
            "status": {"inStatus": false},
        })
    };
    let pod = edit(json::from_str(&newer("web:1").to_string()).unwrap());
    assert_eq!(serde_json::from_slice::<Value>(&json::to_vec(&pod).unwrap()).unwrap(), newer("web:2"));
    let through_serde = edit(serde_json::from_value(newer("web:1")).unwrap());
    assert_eq!(serde_json::to_value(&through_serde).unwrap(), newer("web:2"));
    assert!(protobuf::to_vec(&pod).is_err(), "protobuf cannot hold them, and must not drop them unasked");
}

/// A length-delimited record.
fn record(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let payload = parts.concat();
    [&[tag << 3 | 2, u8::try_from(payload.len()).ok().filter(|length| *length < 0x80).unwrap()], &payload[..]].concat()
}

#[test]
fn unknown_protobuf_fields_survive_an_edit_at_every_depth() {
    // Field 1000, as a string that says where it is.
    let mark = |place: u8| [0xc2, 0x3e, 2, b'@', place];
    let probe = record(10, &[&record(1, &[&record(2, &[&mark(b'0')]), &mark(b'1')]), &mark(b'2')]);
    let container = record(2, &[&record(2, &[b"web:1"]), &probe, &mark(b'3')]);
    let metadata = record(1, &[&record(13, &[&mark(b'4')]), &mark(b'5')]);
    let body = record(2, &[&metadata, &record(2, &[&container, &mark(b'6')]), &record(3, &[&mark(b'7')]), &mark(b'8')]);
    let newer = [&b"k8s\0"[..], &record(1, &[&record(1, &[b"v1"]), &record(2, &[b"Pod"])]), &body].concat();

    let pod = edit(protobuf::from_slice(&newer).unwrap());
    let written = protobuf::to_vec(&pod).unwrap();
    for place in b'0'..=b'8' {
        assert_eq!(written.windows(5).filter(|window| *window == mark(place)).count(), 1, "{}", place as char);
    }
    // Equality covers unknown fields, so each is back in the message that it came in.
    assert_eq!(protobuf::from_slice::<Pod>(&written).unwrap(), pod);
    assert!(json::to_vec(&pod).is_err(), "JSON cannot hold them, and must not drop them unasked");
}

/// Field 1000, as a string.
const MARK: &[u8] = b"\xc2\x3e\x04mark";

/// An object as a client reads it from the message `body`.
fn printable<T: Object + Reflect>(api_version: &str, kind: &str, body: &[&[u8]]) -> T {
    let type_meta = record(1, &[&record(1, &[api_version.as_bytes()]), &record(2, &[kind.as_bytes()])]);
    let bytes = [&b"k8s\0"[..], &type_meta, &record(2, body)].concat();
    let decoder = CodecFactory::default().decoder().printable(true).as_type::<T>();
    decoder.decode(&bytes).unwrap().into_object().downcast().unwrap()
}

/// Its second container, its condition and its status have a newer field.
fn newer_pod() -> Pod {
    let spec = record(2, &[&record(2, &[&record(1, &[b"a"])]), &record(2, &[&record(1, &[b"b"]), MARK])]);
    let status = record(3, &[&record(2, &[&record(1, &[b"Ready"]), &record(2, &[b"False"]), MARK]), MARK]);
    printable("v1", "Pod", &[&spec, &status])
}

fn marks(value: &impl Reflect) -> usize {
    protobuf::to_vec(value).unwrap().windows(MARK.len()).filter(|window| *window == MARK).count()
}

#[test]
fn a_printable_object_leaves_its_nameless_fields_out_of_text_only() {
    let pod = newer_pod();
    assert!((&pod as &dyn Object).has_nameless_fields());
    assert_eq!(marks(&pod), 3);
    for text in [json::to_string(&pod).unwrap(), yaml::to_string(&pod).unwrap()] {
        let read: Pod = yaml::from_str(&text).unwrap();
        assert_eq!((read.spec.containers.len(), marks(&read)), (2, 0));
    }
    assert!(apply_body(&pod).is_ok());
    assert!(Unstructured::from_object(&pod).is_err(), "a copy could be stored in place of the object");
}

#[test]
fn nameless_fields_stay_with_their_items_through_a_patch_or_a_condition() {
    let mut pod = newer_pod();
    let patch =
        Patch::new(PatchType::Merge, yaml::from_str("spec: {containers: [{name: b, image: x}, {name: c}]}").unwrap());
    patch.apply(&mut pod).unwrap();
    pod.set_condition(Condition::new("Ready", ConditionStatus::TRUE, "Up", "")).unwrap();
    assert_eq!(marks(&pod), 3);
    pod.spec.containers.remove(0);
    assert_eq!(marks(&pod), 2);
}

#[test]
fn a_computed_patch_knows_whether_it_replaces_nameless_fields() {
    fn may_drop<T: Reflect + Clone>(patch_type: PatchType, before: &T, edit: fn(&mut T)) -> bool {
        let mut after = before.clone();
        edit(&mut after);
        Patch::between(patch_type, before, &after).unwrap().may_drop_unknown_fields()
    }
    assert!(may_drop(PatchType::Merge, &newer_pod(), |pod| pod.spec.containers[0].image = "x".into()));
    assert!(!may_drop(PatchType::Merge, &newer_pod(), |pod| pod.status.message = "x".into()));

    // A JSON Patch adds the empty strategy as a whole, and a strategic one clears the members that it does not name.
    let deployment: Deployment = printable("apps/v1", "Deployment", &[&record(2, &[&record(4, &[MARK])])]);
    for (patch_type, expected) in [(PatchType::Json, true), (PatchType::Strategic, true), (PatchType::Merge, false)] {
        let edit = |deployment: &mut Deployment| deployment.spec.strategy.r#type = "Recreate".into();
        assert_eq!(may_drop(patch_type, &deployment, edit), expected, "{patch_type:?}");
    }
}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1")]
struct Oven {
    metadata: ObjectMeta,
    #[api(omit_zero)]
    spec: Heat,
    status: Heat,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
struct Heat {
    top: i32,
    bottom: i32,
}

#[test]
fn a_repeated_edit_keeps_hidden_structs_and_completes_new_ones() {
    let text = r#"{"spec":{"newer":true}}"#;
    let before: Oven = json::from_str(text).unwrap();
    let mut after = before.clone();
    after.spec.top = 1;
    after.status.top = 2;

    let mut document = json::from_str(text).unwrap();
    repeat_edit(&mut document, &before, &after).unwrap();
    let expected = json!({"spec": {"newer": true, "top": 1, "bottom": 0}, "status": {"top": 2, "bottom": 0}});
    assert_eq!(serde_json::to_value(&document).unwrap(), expected);
}
