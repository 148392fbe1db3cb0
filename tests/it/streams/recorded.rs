//! Bodies that kube-apiserver 1.34 sent.

use apimachinery::codec::{CodecFactory, Event, Format, Typing};
use apimachinery::meta::{List, ObjectMeta, PartialObjectMetadata, Status};
use apimachinery::scheme::Scheme;
use apimachinery::{Bytes, Map, Object, Reflect, Str, Unstructured, UnstructuredList};

use super::{events, objects, read_list, read_watch};

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", plural = "configmaps", namespaced)]
struct ConfigMap {
    #[api(tag = 1)]
    metadata: ObjectMeta,
    #[api(tag = 2, omit_empty)]
    data: Map<Str>,
    #[api(tag = 3, omit_empty)]
    binary_data: Map<Bytes>,
}

fn codecs() -> CodecFactory {
    CodecFactory::new(Scheme::builder().resource::<ConfigMap>().kind::<PartialObjectMetadata>().build().unwrap())
}

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/wire/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The name, the `Content-Type` and the body of the `count` responses whose names start with `prefix`.
fn responses(prefix: &str, count: usize) -> Vec<(String, String, Vec<u8>)> {
    let index = file("index.jsonl");
    let rows = serde_json::Deserializer::from_slice(&index).into_iter::<serde_json::Value>().map(Result::unwrap);
    let found: Vec<_> = rows
        .map(|row| ["name", "want_content_type"].map(|key| row[key].as_str().unwrap().to_owned()))
        .filter(|[name, _]| name.starts_with(prefix))
        .map(|[name, content_type]| (name.clone(), content_type, file(&name)))
        .collect();
    assert_eq!(found.len(), count);
    found
}

fn watched(format: Format, body: &[u8], size: usize) -> Vec<Event<ConfigMap>> {
    let (read, end) = read_watch(codecs().decoder().watch_as(format).unwrap(), body, size);
    end.unwrap();
    events(read)
}

#[test]
fn the_watches_hold_the_same_events_at_every_chunk_size() {
    let wanted = watched(Format::Json, &file("watch.json"), usize::MAX);
    let outline: Vec<_> =
        wanted.iter().map(|it| format!("{} {}", it.type_name(), it.object().unwrap().metadata.name)).collect();
    assert_eq!(outline, ["ADDED one", "ADDED two", "MODIFIED one", "DELETED one", "DELETED two"]);
    assert_eq!(wanted[0].object().unwrap().data["greeting"], "héllo <&>\n");
    for (name, content_type, body) in responses("watch", 3) {
        let format = Format::from_watch_content_type(&content_type).unwrap();
        for size in 1..=body.len() {
            assert!(watched(format, &body, size) == wanted, "{name} in chunks of {size}");
        }
    }
}

#[test]
fn the_watches_encode_to_the_servers_bytes() {
    for (name, content_type, body) in responses("watch", 3) {
        let format = Format::from_watch_content_type(&content_type).unwrap();
        let (encoder, mut ours) = (codecs().encoder(format).pretty(true).watch().unwrap(), Vec::new());
        for event in read_watch(codecs().decoder().watch(format).unwrap(), &body, 100).0 {
            encoder.encode(event.unwrap().as_ref().map(|decoded| decoded.object()), &mut ours).unwrap();
        }
        assert_eq!(encoder.content_type(), content_type);
        // The server shuffles the members of CBOR.
        let sorted =
            |bytes: &[u8]| bytes.iter().fold([0; 256], |mut counts, &byte| (counts[usize::from(byte)] += 1, counts).1);
        assert!(if format == Format::Cbor { sorted(&ours) == sorted(&body) } else { ours == body }, "{name}");
    }
}

#[test]
fn the_lists_stream_to_what_they_decode_to_at_every_chunk_size() {
    fn check<T: apimachinery::Kind>(prefix: &str, count: usize) {
        for (name, content_type, body) in responses(prefix, count) {
            let (format, decoder) = (Format::from_media_type(&content_type).unwrap(), codecs().decoder());
            let wanted = decoder.decode_as::<List<T>>(&body).unwrap().into_object();
            assert!(!wanted.items.is_empty());
            for size in 1..=body.len() {
                let (items, summary) = read_list(decoder.list_as::<T>(format).unwrap(), &body, size);
                assert!(objects(items) == wanted.items, "{name} in chunks of {size}");
                let summary = summary.unwrap();
                assert_eq!(
                    (summary.gvk, &summary.metadata, summary.findings),
                    (Some(T::LIST_GVK), &wanted.metadata, vec![])
                );
            }
            let (items, _) = read_list(decoder.list(format).unwrap(), &body, 50);
            let items: Vec<T> = items.into_iter().map(|it| it.unwrap().into_object().downcast().unwrap()).collect();
            assert_eq!(items, wanted.items, "{name}");
        }
    }
    check::<ConfigMap>("list-page", 6);
    check::<PartialObjectMetadata>("partial-metadata-list", 3);
}

#[test]
fn unstructured_items_get_their_kind_from_the_list() {
    let decoder = codecs().decoder().typing(Typing::Unstructured);
    let whole = decoder.decode_as::<Unstructured>(&file("list-page1.json")).unwrap().into_object();
    let wanted = UnstructuredList::try_from(whole).unwrap().items;
    for (name, content_type, body) in responses("list-page1", 3) {
        let list = decoder.list_as::<Unstructured>(Format::from_media_type(&content_type).unwrap()).unwrap();
        assert_eq!(objects(read_list(list, &body, 7).0), wanted, "{name}");
    }
}

#[test]
fn a_status_in_place_of_a_stream_is_reported_as_such() {
    for (name, content_type, body) in responses("status", 14) {
        let (format, decoder) = (Format::from_media_type(&content_type).unwrap(), codecs().decoder());
        let wanted = decoder.decode_as::<Status>(&body).unwrap().into_object();
        assert!(name.contains(&wanted.code.to_string()));
        for size in [1, 64, usize::MAX] {
            let (items, end) = read_list(decoder.list_as::<ConfigMap>(format).unwrap(), &body, size);
            assert!(items.is_empty());
            assert_eq!(end.unwrap_err().status(), Some(&wanted), "{name}");
            let (_, end) = read_watch(decoder.watch(format).unwrap(), &body, size);
            assert_eq!(end.unwrap_err().status(), Some(&wanted), "{name}");
        }
    }
}

#[test]
fn a_table_is_no_list() {
    let (_, end) = read_list(codecs().decoder().list(Format::Json).unwrap(), &file("table.json"), 100);
    assert_eq!(end.unwrap_err().to_string(), "expected a list, found meta.k8s.io/v1 Table");
}

#[test]
fn a_list_cut_at_any_byte_is_an_error() {
    for (name, content_type, body) in responses("list-page", 6) {
        let format = Format::from_media_type(&content_type).unwrap();
        // The newline after JSON is no part of it.
        for cut in 0..body.len() - usize::from(format == Format::Json) {
            let (items, end) = read_list(codecs().decoder().list(format).unwrap(), &body[..cut], 300);
            assert!(items.iter().all(Result::is_ok), "{name} cut at {cut}");
            assert_eq!(end.unwrap_err().to_string(), format!("byte {cut}: the stream ends in the middle of the list"));
        }
    }
}
