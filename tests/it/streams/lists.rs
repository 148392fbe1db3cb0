//! Reading lists.

use apimachinery::codec::{FieldValidation, Format};
use apimachinery::meta::{List, PartialObjectMetadata, RawExtension};
use apimachinery::{ErrorKind, Kind, Limits};

use super::{FORMATS, OldOven, objects, oven, ovens, read_list, too_deep, versioned_codecs, whole};
use crate::kitchen::{Oven, Ticket, codecs, texts};

const KIND: &str = r#""kind":"OvenList""#;
const VERSION: &str = r#""apiVersion":"kitchen.example.com/v1""#;

#[test]
fn members_may_come_in_any_order() {
    let members = [KIND, VERSION, r#""metadata" : {"continue":"x"}"#, r#""items" : [ {"spec":{"celsius":1}} , {} ]"#];
    for order in (0..256).map(|bits| [0, 2, 4, 6].map(|shift| bits >> shift & 3)) {
        if (0..4).any(|member| !order.contains(&member)) {
            continue;
        }
        let body = format!(" {{ {} }}\r\n", order.map(|member| members[member]).join(" ,\n"));
        for size in [1, usize::MAX] {
            let (items, summary) = read_list(codecs().decoder().list(Format::Json).unwrap(), body.as_bytes(), size);
            let heat: Vec<_> =
                items.iter().flatten().map(|it| it.object().downcast_ref::<Oven>().unwrap().spec.celsius).collect();
            assert_eq!((heat, &*summary.unwrap().metadata.r#continue), (vec![1, 0], "x"), "{body}");
        }
    }
}

#[test]
fn items_are_held_only_if_nothing_else_tells_their_kind() {
    let bare = format!(r#"{{{VERSION},"items":[{{}},{{}},{{}}],{KIND}}}"#);
    let named = bare.replace("{}", &format!(r#"{{{VERSION},"kind":"Oven"}}"#));
    let decoder = codecs().decoder().limits(Limits::new().max_held_bytes(100));
    let count = |list, body: &str| read_list(list, body.as_bytes(), 9).1.map(|summary| summary.count);
    assert_eq!(count(decoder.list(Format::Json).unwrap(), &named), Ok(3));
    assert_eq!(count(decoder.clone().default_gvk(Oven::GVK).list(Format::Json).unwrap(), &bare), Ok(3));
    assert_eq!(objects(read_list(decoder.list_as::<Oven>(Format::Json).unwrap(), bare.as_bytes(), 9).0).len(), 3);
    let error = count(decoder.list(Format::Json).unwrap(), &bare).unwrap_err().to_string();
    assert!(error.ends_with("max_held_bytes is 100; name their type, or give the decoder a default kind"), "{error}");
}

#[test]
fn a_list_of_another_kind_is_an_error_wherever_it_says_so() {
    for format in FORMATS {
        let body = whole(format, &ovens(2));
        let (_, end) = read_list(codecs().decoder().list_as::<Ticket>(format).unwrap(), &body, 20);
        assert_eq!(end.unwrap_err().error().kind(), ErrorKind::WrongKind, "{format}");
        let (items, end) = read_list(codecs().decoder().list(format).unwrap(), &whole(format, &oven(0)), 20);
        assert!(items.iter().all(Result::is_err));
        assert_eq!(end.unwrap_err().error().message(), "expected a list, found kitchen.example.com/v1 Oven");
    }
}

#[test]
fn bare_items_are_converted_from_the_lists_version() {
    for format in FORMATS {
        let body = whole(format, &List::from(vec![OldOven { heat: 5, ..Default::default() }; 3]));
        let (items, summary) =
            read_list(versioned_codecs().decoder().versioning().list_as::<Oven>(format).unwrap(), &body, 99);
        assert_eq!(objects(items).iter().map(|oven| oven.spec.celsius).collect::<Vec<_>>(), [5; 3]);
        assert_eq!(summary.unwrap().gvk, Some(OldOven::LIST_GVK));
    }
}

#[test]
fn any_list_streams_as_metadata_alone() {
    for (format, size) in FORMATS.into_iter().flat_map(|format| [(format, 1), (format, usize::MAX)]) {
        let list = codecs().decoder().list_as::<PartialObjectMetadata>(format).unwrap();
        let (items, summary) = read_list(list, &whole(format, &ovens(4)), size);
        let metadata: Vec<_> = objects(items).into_iter().map(|item| item.metadata).collect();
        assert_eq!(metadata, [0, 1, 2, 3].map(|number| oven(number).metadata));
        assert_eq!(summary.unwrap().gvk, Some(Oven::LIST_GVK));
    }
}

#[test]
fn the_items_of_a_v1_list_may_be_of_any_kinds() {
    let items = [RawExtension::new(&oven(0)), RawExtension::new(&Ticket { number: 3 }), RawExtension::new(&oven(1))];
    let list: List<RawExtension> = items.into_iter().map(Result::unwrap).collect();
    for format in FORMATS {
        let (items, summary) = read_list(codecs().decoder().list(format).unwrap(), &whole(format, &list), usize::MAX);
        assert_eq!(
            items.iter().flatten().map(|item| item.gvk().kind()).collect::<Vec<_>>(),
            ["Oven", "Ticket", "Oven"]
        );
        assert_eq!(summary.unwrap().count, 3);
    }
}

#[test]
fn an_item_that_names_its_kind_among_bare_ones_is_believed() {
    let body = format!(
        r#"{{{KIND},{VERSION},"items":[{{"spec":{{"fuel":"charcoal"}}}},{{"number":1,"kind":"Ticket"}},{{}}]}}"#
    );
    let (items, _) = read_list(codecs().decoder().list(Format::Json).unwrap(), body.as_bytes(), usize::MAX);
    let read: Vec<_> = items.iter().flatten().map(|item| (item.gvk().kind(), item.findings().len())).collect();
    assert_eq!(read, [("Oven", 0), ("Ticket", 0), ("Oven", 0)]);
}

#[test]
fn a_bad_item_is_named_and_the_rest_follow() {
    let list = List::from(vec![oven(0), oven(1), too_deep(oven(2)), oven(3)]);
    for (format, size) in FORMATS.into_iter().flat_map(|format| [(format, 1), (format, usize::MAX)]) {
        let decoder = codecs().decoder().limits(Limits::new().max_depth(8));
        let (mut items, summary) = read_list(decoder.list_as::<Oven>(format).unwrap(), &whole(format, &list), size);
        let error = items.remove(2).unwrap_err();
        assert_eq!((error.index(), error.is_fatal(), error.error().kind()), (Some(2), false, ErrorKind::Limit));
        assert!(error.to_string().starts_with("item 2 (shop/oven-2): "), "{format}: {error}");
        assert_eq!((objects(items), summary.unwrap().count), ([0, 1, 3].map(oven).to_vec(), 4));
    }
}

#[test]
fn findings_come_with_their_item_or_with_the_summary() {
    let body = br#"{"items":[{"x":1},{"y":1},7,"z",null,{}],"extra":true}"#;
    let read =
        |mode| read_list(codecs().decoder().field_validation(mode).list_as::<Oven>(Format::Json).unwrap(), body, 99);
    let (items, summary) = read(FieldValidation::Warn);
    let findings: Vec<_> = items.iter().flatten().flat_map(|item| texts(item.findings())).collect();
    assert_eq!(findings, ["x: unknown field", "y: unknown field"]);
    assert_eq!(texts(&summary.unwrap().findings), ["extra: unknown field"]);
    let (items, summary) = read(FieldValidation::Strict);
    assert_eq!(items.iter().filter_map(|item| item.as_ref().err()?.index()).collect::<Vec<_>>(), [0, 1, 2, 3, 4]);
    assert_eq!(summary.unwrap_err().error().kind(), ErrorKind::Strict);
}

#[test]
fn every_spelling_of_a_list_is_read() {
    let cases: [(Format, &[u8], usize); 6] = [
        (Format::Json, br#"{"items":null}"#, 0),
        (Format::Json, br#"{"kind":"OvenList"}"#, 0),
        (Format::Json, br#"{"\u0069tems":[{}]}"#, 1),
        (Format::Cbor, b"\xA1\x45items\xF6", 0),
        (Format::Cbor, b"\xBF\x65items\x9F\xA0\xBF\xFF\xFF\xFF", 2),
        (Format::Cbor, b"\xD9\xD9\xF7\xB8\x01\x45items\xD9\xD9\xF7\x98\x01\xD9\xD9\xF7\xA0", 1),
    ];
    for (format, body, count) in cases {
        for size in 1..=body.len() {
            let (items, summary) = read_list(codecs().decoder().list_as::<Oven>(format).unwrap(), body, size);
            assert_eq!((objects(items).len(), summary.unwrap().count), (count, count));
        }
    }
}

#[test]
fn lost_framing_is_fatal_and_has_a_place() {
    let cases: [(Format, &[u8], &str); 13] = [
        (Format::Json, b"<html>", "byte 0: invalid JSON: expected `{` to start a list"),
        (Format::Json, br#"{"items":[{},]}"#, "byte 13: invalid JSON: expected a value"),
        (Format::Json, br#"{"items":[{} {}]}"#, "byte 13: invalid JSON: expected `,` or `]`"),
        (Format::Json, br#"{"items":[{"a":1 "b":2},{}]}"#, "byte 17: invalid JSON: expected `,` or `}`"),
        (Format::Json, br#"{"items":[1x]}"#, "byte 11: invalid JSON: unexpected content after a value"),
        (Format::Json, br#"{"items":[],"items":[]}"#, "byte 19: items: duplicate field"),
        (Format::Json, br#"{"items":[]}{}"#, "byte 12: unexpected content after the list"),
        (Format::Json, br#"{"items":{}}"#, "items: expected a list"),
        (Format::Cbor, b"\x80", "byte 0: invalid CBOR: expected a map"),
        (Format::Cbor, b"\xA1\x45items\x80\x00", "byte 8: unexpected content after the list"),
        (Format::Protobuf, b"{}", "byte 0: this is not Kubernetes protobuf"),
        (Format::Protobuf, b"k8s\0\x12\x03\x12\x02ab", "byte 6: invalid protobuf: a field runs past"),
        (Format::Protobuf, b"k8s\0\x12\x00\x22\x00\x12\x00", "byte 8: the protobuf envelope has a second content"),
    ];
    for (format, body, message) in cases {
        for size in 1..=body.len() {
            let error = read_list(codecs().decoder().list_as::<Oven>(format).unwrap(), body, size).1.unwrap_err();
            assert!(error.is_fatal() && error.to_string().starts_with(message), "{error}");
        }
    }
}

#[test]
fn only_the_parts_of_a_list_are_limited_in_size() {
    for format in FORMATS {
        let read = |limits, list: &List<Oven>| {
            read_list(codecs().decoder().limits(limits).list_as::<Oven>(format).unwrap(), &whole(format, list), 999)
        };
        let (limits, mut list) = (Limits::new().max_document_bytes(300).max_frame_bytes(600), ovens(50));
        assert_eq!(objects(read(limits, &list).0), list.items);
        list.items[9].spec.fuel = "x".repeat(300).into();
        let (items, summary) = read(limits, &list);
        assert!(items[9].as_ref().unwrap_err().to_string().contains("max_document_bytes") && summary.is_ok());
        list.items[9].spec.fuel = "x".repeat(600).into();
        assert!(read(limits, &list).1.unwrap_err().to_string().contains("max_frame_bytes"));
    }
}

/// Damage must not make the stream lose, invent or alter an item, wherever the chunks end.
#[test]
fn a_damaged_list_that_streams_cleanly_decodes_whole_to_the_same() {
    let decoder = codecs().decoder();
    for format in FORMATS {
        let (good, mut clean) = (whole(format, &ovens(3)), 0);
        for (at, byte) in (0..good.len()).flat_map(|at| [0, b'"', b']', b'{', 0x12, 0x9F, 0xFF].map(|byte| (at, byte)))
        {
            let mut body = good.clone();
            body[at] = byte;
            let [streamed, in_bytes] = [usize::MAX, 1].map(|size| {
                let (items, summary) = read_list(decoder.list_as::<Oven>(format).unwrap(), &body, size);
                let items: Result<Vec<Oven>, _> =
                    items.into_iter().map(|item| item.map(|it| it.into_object())).collect();
                items.ok().zip(summary.ok().map(|summary| summary.metadata))
            });
            assert_eq!(streamed, in_bytes, "{format} with {byte} at {at}");
            let whole = decoder.clone().format(format).decode_as::<List<Oven>>(&body).map(|it| it.into_object());
            if let (Some(streamed), Ok(whole)) = (streamed, whole) {
                assert_eq!(streamed, (whole.items, whole.metadata), "{format} with {byte} at {at}");
                clean += 1;
            }
        }
        assert!(clean > 100, "{format}: {clean}");
    }
}

#[test]
fn the_fate_of_held_items_does_not_depend_on_the_chunks() {
    let json = |rest: &str| (Format::Json, format!(r#"{{"items":[{{}}]{rest}"#).into_bytes());
    for (format, body) in [
        json("} ("),
        json(&format!(",{KIND},{VERSION},?")),
        json(&format!(r#",{KIND},{VERSION},"kind":"TicketList"}}"#)),
        json(&format!(r#",{KIND},"apiVersion":"v2"}} "#)),
        (Format::Cbor, b"\xa1\x45items\x81\xa0\x00".into()),
        (Format::Protobuf, b"k8s\0\x12\x02\x12\x00\x22\x00\x00".into()),
    ] {
        let read = |size| {
            let (items, end) = read_list(codecs().decoder().list(format).unwrap(), &body, size);
            (items.into_iter().next().map(|first| first.map(|it| it.gvk().clone())), end)
        };
        assert_eq!(read(1), read(usize::MAX), "{}", body.escape_ascii());
    }
}
