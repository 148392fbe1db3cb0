use apimachinery::codec::Format;
use apimachinery::meta::RawExtension;
use apimachinery::{ErrorKind, Reflect, json, protobuf};

use crate::kitchen::{Oven, OvenSpec, Ticket, codecs};

/// `message` in an envelope that names no kind.
fn sealed(message: &[u8]) -> Vec<u8> {
    [b"k8s\0\x0a\x04\x0a\x00\x12\x00\x12", &[message.len() as u8][..], message, b"\x1a\x00\x22\x00"].concat()
}

fn spec(message: &[u8]) -> apimachinery::Result<OvenSpec> {
    protobuf::from_slice(&sealed(message))
}

#[test]
fn zero_scalars_are_written_and_empty_collections_are_not() {
    assert_eq!(protobuf::to_vec(&OvenSpec::default()).unwrap(), sealed(b"\x08\x00\x12\x00"));
}

#[test]
fn integers_are_read_packed_or_not_and_written_unpacked() {
    let read = spec(b"\x32\x03\x01\xac\x02\x30\x03").unwrap();
    assert_eq!(read.timers, [1, 300, 3]);
    assert_eq!(protobuf::to_vec(&read).unwrap(), sealed(b"\x08\x00\x12\x00\x30\x01\x30\xac\x02\x30\x03"));
}

#[test]
fn a_negative_int32_takes_ten_bytes_and_is_read_from_five() {
    let read = spec(b"\x08\xff\xff\xff\xff\x0f").unwrap();
    assert_eq!(read.celsius, -1);
    assert_eq!(protobuf::to_vec(&read).unwrap(), sealed(b"\x08\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01\x12\x00"));
}

#[test]
fn lengths_of_every_width_round_trip() {
    for length in [0, 118, 119, 120, 121, 122, 123, 124, 127, 128, 16_376, 16_380, 16_384, 2_097_152] {
        let shelf = OvenSpec { fuel: "x".repeat(length).into(), ..Default::default() };
        let outer = OvenSpec { shelves: vec![shelf.clone(), shelf], ..Default::default() };
        assert!(protobuf::from_slice::<OvenSpec>(&protobuf::to_vec(&outer).unwrap()).unwrap() == outer, "{length}");
    }
}

#[test]
fn lengths_take_as_few_bytes_as_they_can() {
    #[derive(Reflect)]
    struct Holder {
        #[api(tag = 2047)]
        raw: RawExtension,
        #[api(tag = 2048)]
        zero: i32,
    }
    let field = |tag: usize, content: &[u8]| {
        let mut record = Vec::new();
        // A key is a varint, as a length is.
        prost::encode_length_delimiter(tag << 3 | 2, &mut record).unwrap();
        prost::encode_length_delimiter(content.len(), &mut record).unwrap();
        record.extend_from_slice(content);
        record
    };
    for length in (110..135).chain(16_365..16_390).chain([1, 2_097_152]) {
        let content = vec![b'1'; length];
        let message = [&field(2047, &field(1, &content))[..], b"\x80\x80\x01\x00"].concat();
        let expected = [&b"k8s\0\x0a\x04\x0a\x00\x12\x00"[..], &field(2, &message), b"\x1a\x00\x22\x00"].concat();
        let holder = Holder { raw: RawExtension::from_bytes(content), zero: 0 };
        assert!(protobuf::to_vec(&holder).unwrap() == expected, "{length}");
    }
}

#[test]
fn unknown_records_return_to_their_place_in_tag_order() {
    let newer = b"\x08\x01\x12\x00\x1a\x01z\x30\x02\x4b\x08\x01\x4c";
    assert_eq!(protobuf::to_vec(&spec(newer).unwrap()).unwrap(), sealed(newer));
}

#[test]
fn unknown_fields_do_not_cross_formats_in_silence() {
    let error = json::to_string(&spec(b"\x22\x02\x18\x01").unwrap()).unwrap_err();
    assert_eq!(error.causes()[0].to_string(), "shelves[0]: unknown field with protobuf tag 3");

    let oven: Oven = json::from_str(r#"{"spec":{"shelves":[{"fan":true}]}}"#).unwrap();
    let error = protobuf::to_vec(&oven).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::UnknownField);
    assert_eq!(error.causes()[0].path().to_string(), "spec.shelves[0].fan");
    assert!(codecs().encoder(Format::Protobuf).drop_unknown(true).to_vec(&oven).is_ok());
}

#[test]
fn malformed_messages_are_refused_with_their_field() {
    for (message, kind, path) in [
        (&b"\x12\x05ab"[..], ErrorKind::Syntax, ""),
        (b"\x12\xff\xff\xff\xff\xff\xff\xff\xff\x7f", ErrorKind::Syntax, ""),
        (b"\x00\x00", ErrorKind::Syntax, ""),
        (b"\x0f", ErrorKind::Syntax, ""),
        (b"\x22\x02\x0a\x00", ErrorKind::Type, "shelves[0].celsius"),
        (b"\x2a\x04\x10\x00\x12\x00", ErrorKind::Syntax, "notes"),
        (b"\x2a\x06\x0a\x01k\x12\x01\xff", ErrorKind::Lossy, "notes.k"),
    ] {
        let error = spec(message).unwrap_err();
        assert_eq!((error.kind(), error.path().to_string().as_str()), (kind, path), "{message:?}");
    }
}

#[test]
fn a_document_cut_before_the_end_of_its_content_is_refused() {
    let whole = protobuf::to_vec(&Oven::default()).unwrap();
    for length in 0..whole.len() - 4 {
        assert!(protobuf::from_slice::<Oven>(&whole[..length]).is_err(), "{length}");
    }
}

#[test]
fn a_type_without_tags_has_no_protobuf_form() {
    use apimachinery::Kind;
    assert_eq!(protobuf::to_vec(&Ticket::default()).unwrap_err().kind(), ErrorKind::Unsupported);
    assert!(!codecs().supports(Format::Protobuf, &Ticket::GVK));
    assert!(codecs().supports(Format::Protobuf, &Oven::LIST_GVK));
}

#[test]
fn the_envelopes_unused_fields_must_be_strings() {
    for (record, is_read) in [(b"\x1a\x00", true), (b"\x18\x00", false), (b"\x20\x00", false), (b"\x28\x00", true)] {
        let document = [&sealed(b"")[..], record].concat();
        assert_eq!(protobuf::from_slice::<OvenSpec>(&document).is_ok(), is_read, "{record:?}");
    }
}

#[test]
fn of_several_values_in_a_map_entry_the_last_counts_and_all_must_be_well_formed() {
    #[derive(Debug, Reflect)]
    struct Kitchen {
        #[api(tag = 1)]
        ovens: apimachinery::Map<OvenSpec>,
    }
    let read = |first: &[u8; 2]| {
        protobuf::from_slice::<Kitchen>(&sealed(
            &[b"\x0a\x0c\x0a\x01k\x12\x02", &first[..], b"\x12\x03\x12\x01x"].concat(),
        ))
    };
    let kitchen = read(b"\x08\x05").unwrap();
    assert_eq!(kitchen.ovens.get("k"), Some(&OvenSpec { fuel: "x".into(), ..Default::default() }));
    let error = read(b"\x12\x1e").unwrap_err();
    assert_eq!((error.kind(), error.path().to_string().as_str()), (ErrorKind::Syntax, "ovens.k"));

    #[derive(Reflect)]
    struct Safe {
        #[api(tag = 1)]
        data: apimachinery::Map<apimachinery::Bytes>,
    }
    let safe: Safe = protobuf::from_slice(&sealed(b"\x0a\x09\x0a\x01k\x12\x01a\x12\x01b")).unwrap();
    assert_eq!(safe.data.get("k").unwrap(), "b");
}

#[test]
fn an_int_or_string_of_an_unknown_type_is_refused_even_if_another_follows() {
    #[derive(Debug, Reflect)]
    struct Probe {
        #[api(tag = 1)]
        port: apimachinery::meta::IntOrString,
    }
    let error = protobuf::from_slice::<Probe>(&sealed(b"\x0a\x02\x08\x07\x0a\x04\x08\x00\x10\x50")).unwrap_err();
    assert_eq!((error.kind(), error.path().to_string().as_str()), (ErrorKind::Invalid, "port"));
}
