//! CBOR: Go's bytes on the way out, and whatever Go takes on the way in.

use apimachinery::codec::{Format, Typing};
use apimachinery::meta::{IntOrString, Quantity, RawExtension, Time};
use apimachinery::{Bytes, ErrorKind, Limits, Map, Reflect, Result, Str, Value, cbor, json, yaml};

use crate::kitchen::{Oven, OvenSpec, codecs, texts};

fn hex(digits: &str) -> Vec<u8> {
    let digits = digits.replace(' ', "");
    (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap()).collect()
}

fn described(digits: &str) -> Vec<u8> {
    hex(&format!("d9d9f7{digits}"))
}

/// An Oven with this `spec`.
fn oven(spec: &[u8]) -> Vec<u8> {
    [b"\xD9\xD9\xF7\xA3\x44kind\x44Oven\x4AapiVersion\x56kitchen.example.com/v1\x44spec", spec].concat()
}

fn as_json<T: Reflect>(digits: &str) -> Result<String> {
    json::to_string(&cbor::from_slice::<T>(&hex(digits))?)
}

type Reads = fn(&str) -> Result<String>;

#[test]
fn values_take_their_shortest_form_and_keys_go_by_length_first() {
    for (text, digits) in [
        ("[23,24,256,65536,4294967296]", "85 17 1818 190100 1a00010000 1b0000000100000000"),
        ("[-1,-25,-9223372036854775808]", "83 20 3818 3b7fffffffffffffff"),
        ("[0.0,-0.0,1.0,65504.0,5.960464477539063e-8]", "85 f90000 f98000 f93c00 f97bff f90001"),
        ("[65505.0,65536.0,1.1]", "83 fa477fe100 fa47800000 fb3ff199999999999a"),
        (r#"[null,true,"é",[],{}]"#, "85 f6 f5 42c3a9 80 a0"),
        (r#"{"aa":{"bb":1,"c":2},"b":[{"dd":3,"e":4}]}"#, "a2 4162 81a2 416504 42646403 426161 a2 416302 42626201"),
    ] {
        let value: Value = json::from_str(text).unwrap();
        assert_eq!(cbor::to_vec(&value).unwrap(), described(digits), "{text}");
        assert_eq!(cbor::to_vec(&RawExtension::from_bytes(text)).unwrap(), described(digits), "{text}");
        assert_eq!(cbor::from_slice::<Value>(&described(digits)).unwrap(), value, "{text}");
    }
    assert_eq!(cbor::to_vec(&Bytes::from_static(b"\xFF")).unwrap(), described("d641ff"));
    assert_eq!(cbor::to_vec(&u64::MAX).unwrap(), described("1bffffffffffffffff"));
    assert_eq!(cbor::to_vec(&f64::NAN).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn every_finite_half_float_is_written_back_as_it_came() {
    for bits in (0..=u16::MAX).filter(|bits| bits >> 10 & 31 != 31) {
        let bytes = described(&format!("f9{bits:04x}"));
        assert_eq!(cbor::to_vec(&cbor::from_slice::<f64>(&bytes).unwrap()).unwrap(), bytes);
    }
}

#[test]
fn long_lists_and_maps_nest_in_both_directions() {
    let list = |count: usize, item: &Value| Value::from(vec![item.clone(); count]);
    let map = |count: usize, item: &Value| Value::Map((0..count).map(|key| (key.to_string(), item.clone())).collect());
    for (outer, inner) in [(1, 24), (23, 23), (24, 1), (24, 24), (300, 25), (2, 70_000)] {
        let (numbers, entries) = (list(inner, &Value::Int(1)), map(inner.min(300), &Value::Null));
        for value in [list(outer, &numbers), list(outer, &entries), map(outer, &numbers), map(outer, &entries)] {
            let bytes = cbor::to_vec(&value).unwrap();
            assert_eq!(cbor::from_slice::<Value>(&bytes).unwrap(), value);
            let raw: RawExtension = cbor::from_slice(&bytes).unwrap();
            assert_eq!(raw.as_bytes(), json::to_vec(&value).unwrap());
            assert_eq!(cbor::to_vec(&raw).unwrap(), bytes);
        }
    }
}

#[test]
fn forms_that_go_never_writes_are_read_as_go_reads_them() {
    let cases: &[(Reads, &str, &str)] = &[
        (as_json::<Value>, "d9d9f7 bf 6161 9f d9d9f701 ff 7f 6162 6163 ff 5f 41c3 41a9 ff ff", r#"{"a":[1],"bc":"é"}"#),
        (as_json::<Value>, "84 d542fbff d642fbff d78142fbff 4161", r#"["-_8","+/8=",["fbff"],"a"]"#),
        (as_json::<Value>, "82 c1f9be00 d86301", r#"["1969-12-31T23:59:58.5Z",1]"#),
        (as_json::<RawExtension>, "a2 4162 c100 426161 413c", r#"{"aa":"\u003c","b":"1970-01-01T00:00:00Z"}"#),
        (as_json::<i64>, "c1 1b0000000000000005", "5"),
        (as_json::<f64>, "01", "1"),
        (as_json::<Time>, "c074323032302d30312d30325430333a30343a30355a", r#""2020-01-02T03:04:05Z""#),
        (as_json::<Vec<Bytes>>, "83 d6426869 4461476b3d 8218681869", r#"["aGk=","aGk=","aGk="]"#),
        (as_json::<IntOrString>, "f6", r#""""#),
    ];
    for (read, digits, wanted) in cases {
        assert_eq!(read(digits).as_deref(), Ok(*wanted), "{digits}");
    }
}

#[test]
fn what_go_refuses_is_refused() {
    let cases: &[(Reads, &str, ErrorKind)] = &[
        (as_json::<i64>, "f93c00", ErrorKind::Type),
        (as_json::<IntOrString>, "f93c00", ErrorKind::Type),
        (as_json::<Quantity>, "01", ErrorKind::Type),
        (as_json::<Time>, "c100", ErrorKind::Type),
        (as_json::<Bytes>, "6461476b3d", ErrorKind::Type),
        (as_json::<Map<i64>>, "a2 416101 616102", ErrorKind::DuplicateField),
    ];
    for (read, digits, kind) in cases {
        assert_eq!(read(digits).unwrap_err().kind(), *kind, "{digits}");
    }
    for (items, kind) in [
        ("f7 f97e00 f97c00 c24101 c04131 c16131 61ff 7f61c361a9ff 1b8000000000000000", ErrorKind::Invalid),
        ("1c 1f ff 81ff c6 0101 5f6131ff bf4161ff 5bffffffffffffffff 9bffffffffffffffff", ErrorKind::Syntax),
        ("a10101", ErrorKind::Type),
        ("a2416101416102", ErrorKind::DuplicateField),
    ] {
        for item in items.split(' ') {
            assert_eq!(as_json::<Value>(item).unwrap_err().kind(), kind, "{item}");
            assert_eq!(as_json::<RawExtension>(item).unwrap_err().kind(), kind, "{item}");
        }
    }
}

#[test]
fn problems_have_paths_and_no_lines() {
    let decoder = codecs().decoder();
    let decoded = decoder.decode(&oven(b"\xA2\x44fule\x01\x45notes\xA1\x41a\x42\xFF!")).unwrap();
    let wanted = [
        "spec.fule: unknown field; did you mean `fuel`?",
        "spec.notes.a: bytes that are not UTF-8 were replaced by U+FFFD",
    ];
    assert_eq!(texts(decoded.findings()), wanted);
    let error = decoder.decode(&oven(b"\xA1\x46timers\x82\x01\xF9\x3C\x00")).unwrap_err();
    assert_eq!(error.to_string(), "spec.timers[1]: expected an integer, found a float");
}

#[test]
fn a_repaired_key_is_reported_for_its_map_and_not_for_a_later_value() {
    let wanted = ["spec.notes: bytes that are not UTF-8 were replaced by U+FFFD"];
    for (before, after) in [(0, 0), (0, 1), (40, 0), (40, 1)] {
        let mut spec = [&b"\xA2\x45notes\xB8"[..], &[before + 1 + after]].concat();
        spec.extend((0..before).flat_map(|key| [0x41, b'0' + key, 0x40]));
        spec.extend(b"\x41\xFF\x41a");
        spec.extend(b"\x41z\x61z".repeat(after.into()));
        spec.extend(b"\x46timers\x81\x01");
        for typing in [Typing::Typed, Typing::Unstructured] {
            let decoded = codecs().decoder().typing(typing).decode(&oven(&spec)).unwrap();
            assert_eq!(texts(decoded.findings()), wanted, "{before} {after} {typing:?}");
        }
    }
}

#[test]
fn a_sequence_goes_on_after_a_bad_document_and_is_never_cut_short_in_silence() {
    let (decoder, good) = (codecs().decoder().format(Format::Cbor), oven(b"\xBF\x44fuel\x44wood\xFF"));
    let kinds = |bytes: &[u8]| decoder.documents(bytes).map(|read| read.err().map(|it| it.kind())).collect::<Vec<_>>();
    assert_eq!(kinds(&[&good, &oven(b"\xF5"), &good[3..]].concat()), [None, Some(ErrorKind::Type), None]);
    for length in 1..good.len() {
        assert_eq!(kinds(&[&good, &good[..length]].concat()), [None, Some(ErrorKind::Syntax)], "{length}");
    }
}

#[test]
fn the_size_limit_is_for_each_document_of_a_sequence() {
    let (small, large) = (oven(b"\xA0"), oven(b"\xA1\x44fuel\x40"));
    let decoder = codecs().decoder().limits(Limits::new().max_document_bytes(small.len()));
    let input = [&small[..], &large, &small].concat();
    let kinds: Vec<_> = decoder.documents(&input).map(|read| read.err().map(|error| error.kind())).collect();
    assert_eq!(kinds, [None, Some(ErrorKind::Limit), None]);
}

#[test]
fn nesting_is_bounded_and_tags_cost_no_stack() {
    for level in ["81", "9f", "a14161", "d681"] {
        let deep = level.repeat(100_000);
        assert_eq!(as_json::<Value>(&deep).unwrap_err().kind(), ErrorKind::Limit);
        assert_eq!(as_json::<RawExtension>(&deep).unwrap_err().kind(), ErrorKind::Limit);
        let skipping = codecs().decoder().drop_unknown(true);
        assert_eq!(skipping.decode(&oven(&hex(&format!("a14178{deep}")))).unwrap_err().kind(), ErrorKind::Limit);
    }
    let deepest = described(&("a2416100426161".repeat(256) + "00"));
    assert_eq!(cbor::to_vec(&cbor::from_slice::<Value>(&deepest).unwrap()).unwrap(), deepest);
    assert_eq!(cbor::to_vec(&cbor::from_slice::<RawExtension>(&deepest).unwrap()).unwrap(), deepest);
    assert_eq!(as_json::<Value>(&("c6".repeat(100_000) + "01")).unwrap(), "1");
}

#[test]
fn a_raw_extension_may_hold_cbor() {
    let held = described("bf 4162f93e00 416101 ff");
    let raw = RawExtension::from_bytes(held.clone());
    assert_eq!(json::to_string(&raw).unwrap(), r#"{"a":1,"b":1.5}"#);
    assert_eq!(yaml::to_string(&raw).unwrap(), "a: 1\nb: 1.5\n");
    assert_eq!(cbor::to_vec(&raw).unwrap()[3..], held);
    assert_eq!(raw, RawExtension::from_bytes(r#"{"b":1.5,"a":1}"#));
    assert_eq!(raw.parse::<Map<f64>>().unwrap()["b"], 1.5);
    for broken in [described("81"), described("0101"), b"k8s\0".to_vec()].map(RawExtension::from_bytes) {
        assert_eq!(json::to_vec(&broken).unwrap_err().kind(), ErrorKind::Unsupported);
        assert_eq!(cbor::to_vec(&broken).unwrap_err().kind(), ErrorKind::Unsupported);
    }
}

#[test]
fn of_a_json_fragments_duplicate_keys_the_last_is_written() {
    let raw = RawExtension::from_bytes(r#"{"b":{"y":1,"x":2},"a":3,"b":4}"#);
    assert_eq!(cbor::to_vec(&raw).unwrap(), described("a2 416103 416204"));
}

#[test]
fn bytes_survive_a_trip_through_an_unstructured_object() {
    let spec = OvenSpec { firmware: Bytes::from_static(b"\0\xFF"), fuel: Str::from("wood"), ..Default::default() };
    let (codecs, oven) = (codecs(), Oven { spec, ..Default::default() });
    let untyped = codecs.decoder().typing(Typing::Unstructured).decode(&cbor::to_vec(&oven).unwrap()).unwrap();
    let bytes = codecs.encoder(Format::Cbor).to_vec(untyped.object()).unwrap();
    assert_eq!(cbor::from_slice::<Oven>(&bytes).unwrap(), oven);
}
