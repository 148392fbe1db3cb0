//! Real manifests, read as kubectl reads them.

use apimachinery_conformance::{Reference, Tally, files_under, from_base64, read, to_base64, upstream};
use serde_json::json;

use crate::document::{Document, Format};

fn convert_as_in_go(mode: &str) {
    let (mut reference, mut tally) = (Reference::start(), Tally::default());
    let files = files_under(&upstream("manifests"), "yaml");
    assert_eq!(files.len(), 219);
    for path in files {
        let (input, case) = (read(&path), path.display());
        let request = json!({"op": "convert", "input": to_base64(&input), "mode": mode});
        let reply = reference.call(&request).unwrap_or_else(|error| panic!("{case}: {error}"));
        let wanted = reply["documents"].as_array().unwrap();
        let Some(documents) = tally.ok(&case, Document::decode_stream(&input, mode == "typed")) else { continue };
        assert_eq!(documents.len(), wanted.len(), "{case}");
        for (document, go) in documents.iter().zip(wanted) {
            for (name, format) in [("json", Format::Json), ("pretty", Format::PrettyJson), ("yaml", Format::Yaml)] {
                tally.same(format!("{case} to {name}"), document.encode(format), go[name].as_str().unwrap().as_bytes());
            }
            tally.same(
                format!("{case} to cbor"),
                document.encode(Format::Cbor),
                &from_base64(go["cbor"].as_str().unwrap()),
            );
        }
    }
    assert!(tally.finish() >= 219 * 4);
}

#[test]
fn typed_manifests_convert_as_in_go() {
    convert_as_in_go("typed");
}

#[test]
fn unstructured_manifests_convert_as_in_go() {
    convert_as_in_go("unstructured");
}
