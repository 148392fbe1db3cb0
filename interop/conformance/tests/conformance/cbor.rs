//! CBOR that Go never writes but may be sent: each unusual item, in a field of each type.

use apimachinery::{Value, cbor, json};
use apimachinery_conformance::{Reference, from_base64, to_base64};
use serde_json::json;

use crate::document::{Document, Format};

const CRD: &str = r#""apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition""#;

/// A type, and a document with `HOLE` in a field of that type.
fn places() -> Vec<(&'static str, String)> {
    let core = |kind: &str, rest: &str| format!(r#"{{"apiVersion":"v1","kind":"{kind}",{rest}}}"#);
    let schema = |member: &str| {
        format!(r#"{{{CRD},"spec":{{"versions":[{{"schema":{{"openAPIV3Schema":{{"{member}":"HOLE"}}}}}}]}}}}"#)
    };
    vec![
        ("string", core("ConfigMap", r#""metadata":{"name":"HOLE"}"#)),
        ("bytes", core("ConfigMap", r#""binaryData":{"key":"HOLE"}"#)),
        ("boolean", core("ConfigMap", r#""immutable":"HOLE""#)),
        ("int64", core("ConfigMap", r#""metadata":{"generation":"HOLE"}"#)),
        ("int32", core("Service", r#""spec":{"healthCheckNodePort":"HOLE"}"#)),
        ("list", core("ConfigMap", r#""metadata":{"finalizers":"HOLE"}"#)),
        ("map", core("ConfigMap", r#""data":"HOLE""#)),
        ("time", core("ConfigMap", r#""metadata":{"deletionTimestamp":"HOLE"}"#)),
        ("quantity", core("ResourceQuota", r#""spec":{"hard":{"cpu":"HOLE"}}"#)),
        ("int or string", core("Service", r#""spec":{"ports":[{"targetPort":"HOLE"}]}"#)),
        ("raw", r#"{"apiVersion":"apps/v1","kind":"ControllerRevision","data":"HOLE"}"#.into()),
        ("float", schema("maximum")),
        ("JSON", schema("default")),
        ("untyped", core("Unheard", r#""value":"HOLE""#)),
    ]
}

const ITEMS: &str = "
    00 17 1800 1818 190100 1a7fffffff 1a80000000 1b0000000000000001 1b7fffffffffffffff 1b8000000000000000
    20 3a7fffffff 3a80000000 3b7fffffffffffffff 3b8000000000000000 1c 1f 3f 18
    f90000 f98000 f90001 f903ff f90400 f93c00 f93e00 f97bff f97c00 f9fc00 f97e00 fa47c35000 fa477fe100 fa33000000
    fa7f800000 fb3ff199999999999a fb3ff0000000000000 fb7e37e43c8800759c fb7ff8000000000000 fb4415af1d78b58c40
    f4 f5 f6 f7 f0 f814 f820 fc ff
    40 60 4131 6131 580131 4461476b3d 6461476b3d 4361476b 433c263e 43e280a8 61ff 42 5bffffffffffffffff
    5fff 7fff 5f426147426b3dff 7f61316132ff 5f6131ff 7f4131ff 5f5fffff 5f41c341a9ff 7f61c361a9ff 5f4131
    d542fbff d642fbff d742fbff d640 d66131 d5d642fbff d65f41fb41ffff d68142fbff d7a1416142fbff d68201d74101
    c06131 c04131 c100 c120 c1f93e00 c1f9be00 c1fb41d452d9ec200000 c11b0000003afff44180 c11b8000000000000000 c16131
    c074323032302d30312d30325430333a30343a30355a 54323032302d30312d30325430333a30343a30355a
    c0781d323032302d30312d30325430333a30343a30352e3530302d30313a3330
    c07819323032302d30312d30325430333a30343a30352b30303a3030 c07819323032302d30312d30325430333a30343a30352b32343a3030
    c24101 c34101 d9d9f701 d9d9f7d9d9f74131 d8634131 d863d9d9f7f5 d863ff df01 c6 d9d9f7a0
    80 9fff 820102 81190100 8241316132 9f4131ff 98014131 81f6 8181f7 81ff 82 9bffffffffffffffff
    a0 bfff a141614162 bf61616162ff bf4161ff a2426161413141624132 a24161413161614132 a1014131 a1f64131 a1d863416140
    a14161f6 a14161a2416101416102 a1d641014131 bbffffffffffffffff
";

/// `undefined`, and `null` as a key, which Go lets through in some places. See `docs/compatibility.md`.
const REFUSED_EVERYWHERE: [&str; 2] = ["f7", "a1f64131"];

fn from_hex(hex: &str) -> Vec<u8> {
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}

#[test]
fn unusual_items_are_read_or_refused_as_in_go() {
    let mut reference = Reference::start();
    let (mut differences, mut accepted, mut refused) = (Vec::new(), 0, 0);
    for (place, document) in places() {
        let template = cbor::to_vec(&json::from_str::<Value>(&document).unwrap()).unwrap();
        let hole = template.windows(5).position(|window| window == b"\x44HOLE").unwrap();
        for item in ITEMS.split_whitespace() {
            let input = [&template[..hole], &from_hex(item), &template[hole + 5..]].concat();
            let go = reference
                .call(&json!({"op": "convert", "input": to_base64(&input), "normalize_empty": true}))
                .map(|reply| {
                    let text = |format: &str| reply["documents"][0][format].as_str().unwrap();
                    (text("json").to_owned(), from_base64(text("cbor")))
                });
            let ours = Document::decode_stream(&input, true).map(|read| {
                (
                    String::from_utf8(read[0].encode(Format::Json).unwrap()).unwrap(),
                    read[0].encode(Format::Cbor).unwrap(),
                )
            });
            match (go, ours) {
                (Ok(go), Ok(ours)) if go == ours => accepted += 1,
                (Err(_), Err(_)) => refused += 1,
                (Ok(_), Err(_)) if REFUSED_EVERYWHERE.contains(&item) => {}
                (go, ours) => differences.push(format!(
                    "{item} as {place}: Go has {:?}, we have {:?}",
                    go.map(|go| go.0),
                    ours.map(|ours| ours.0)
                )),
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(accepted > 400 && refused > 1000, "{accepted} accepted, {refused} refused");
}
