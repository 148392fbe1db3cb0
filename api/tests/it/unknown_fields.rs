//! An old client can read, edit and write back a Pod from a newer server.

use apimachinery::{json, protobuf};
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
