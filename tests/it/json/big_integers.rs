//! An integer beyond 64 signed bits keeps its digits, or is reported with its path.

use apimachinery::codec::{FieldValidation, Typing};
use apimachinery::meta::RawExtension;
use apimachinery::{Error, ErrorKind, Reflect, Unstructured, Value, cbor, json, yaml};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::kitchen::{OVEN_YAML, Oven, Ticket, codecs, oven_json};

const ROUNDED: [&str; 8] = [
    "9223372036854775808",
    "-9223372036854775809",
    "18446744073709551615",
    "18446744073709551616",
    "100000000000000000001",
    "1000000000000000000000",
    "1000000000000000000000000000000",
    "123456789012345678901234567890",
];

/// These fit, or are written again as the same number, or are floats to begin with.
const KEPT: [&str; 8] = [
    "9223372036854775807",
    "-9223372036854775808",
    "9223372036854776000",
    "10000000000000000000",
    "-100000000000000000000",
    "18446744073709551615.0",
    "18446744073709551615e0",
    "0.1234567890123456789012345",
];

#[derive(Debug, Reflect)]
struct Parcel {
    content: RawExtension,
}

fn parcel(number: &str) -> Parcel {
    Parcel { content: RawExtension::from_bytes(format!(r#"{{"ids":[1,{number}]}}"#)) }
}

#[track_caller]
fn assert_lossy(error: &Error, path: &str) {
    assert_eq!((error.kind(), error.path().to_string().as_str()), (ErrorKind::Lossy, path), "{error}");
}

fn findings(typing: Typing, input: &str) -> Vec<Error> {
    let decoded = codecs().decoder().typing(typing).decode(input.as_bytes()).unwrap();
    decoded.findings().iter().filter(|finding| finding.kind() != ErrorKind::UnknownField).cloned().collect()
}

#[test]
fn a_decoder_reports_each_once_in_untyped_objects_and_unknown_fields() {
    for typing in [Typing::Unstructured, Typing::Typed] {
        let documents = |number| {
            [oven_json(&format!(r#""spec":{{"ids":[1,{number}]}}"#)), format!("{OVEN_YAML}spec:\n  ids: [1, {number}]")]
        };
        for input in ROUNDED.into_iter().flat_map(documents) {
            let [finding] = &findings(typing, &input)[..] else { panic!("{input}") };
            assert_lossy(finding, "spec.ids[1]");
            assert!(finding.position().is_some());
            let strict = codecs().decoder().typing(Typing::Unstructured).field_validation(FieldValidation::Strict);
            assert_eq!(strict.decode(input.as_bytes()).unwrap_err().kind(), ErrorKind::Strict);
        }
        for input in KEPT.into_iter().flat_map(documents) {
            assert_eq!(findings(typing, &input), [], "{input}");
        }
    }
}

#[test]
fn every_yaml_spelling_is_reported() {
    for spelling in [
        "+9223372036854775808",
        "18_446_744_073_709_551_615",
        "118_446_744_073_709_551_615",
        "0xFFFFFFFFFFFFFFFF",
        "0o1777777777777777777777",
        "01777777777777777777777",
        "01000000000000000000000000",
        "0b1111111111111111111111111111111111111111111111111111111111111111",
        "!!int 18446744073709551615",
        "!!float 0xFFFFFFFFFFFFFFFF",
        "&id 118446744073709551615",
    ] {
        let [finding] = &findings(Typing::Unstructured, &format!("{OVEN_YAML}id: {spelling}\n"))[..] else {
            panic!("{spelling}")
        };
        assert_lossy(finding, "id");
        assert_eq!(finding.position().unwrap().line, 3);
    }
    for text in ["'118446744073709551615'", "!!str 118446744073709551615", "0x1FFFFFFFFFFFFFFFF"] {
        let value: Value = yaml::from_str(text).unwrap();
        assert!(text.contains(value.as_str().unwrap()));
    }
}

#[test]
fn a_yaml_key_that_loses_digits_is_reported() {
    for key in ["118446744073709551615", "100000000000000000001", "3.14159265358979", "20240101.5", "1e300"] {
        let [finding] = &findings(Typing::Unstructured, &format!("{OVEN_YAML}spec:\n  {key}: a\n"))[..] else {
            panic!("{key}")
        };
        assert_lossy(finding, "spec");
    }
    for key in ["18446744073709551615", "1.5", "0.1", "'3.14159265358979'"] {
        assert_eq!(findings(Typing::Unstructured, &format!("{OVEN_YAML}spec:\n  {key}: a\n")), [], "{key}");
    }
}

#[test]
fn without_a_place_for_findings_it_is_an_error() {
    for number in ROUNDED {
        let text = format!(r#"{{"spec":{{"id":{number}}}}}"#);
        assert_lossy(&json::from_str::<Value>(&text).unwrap_err(), "spec.id");
        assert_lossy(&yaml::from_str::<Unstructured>(&text).unwrap_err(), "spec.id");
        assert_lossy(&json::from_str::<Oven>(&text).unwrap_err(), "spec.id");
    }
    let tree = serde_json::json!({"spec": {"ids": [1, u64::MAX]}});
    assert_lossy(&Unstructured::try_from(tree.clone()).unwrap_err(), "spec.ids[1]");
    assert!(serde_json::from_value::<Value>(tree).unwrap_err().to_string().starts_with("spec.ids[1]: "));
    assert!(Unstructured::try_from(serde_json::json!({"a": 1e30, "b": 10_u64.pow(19)})).is_ok());
    assert_eq!(cbor::from_slice::<Value>(&cbor::to_vec(&u64::MAX).unwrap()).ok(), None);
}

#[test]
fn a_typed_integer_is_exact_or_refused() {
    let ticket = Ticket { number: u64::MAX };
    assert_eq!(yaml::from_str::<Ticket>(&yaml::to_string(&ticket).unwrap()).unwrap(), ticket);
    assert_lossy(&Unstructured::from_object(&ticket).unwrap_err(), "number");

    // The float that holds this one is 18446744073709549568.
    let ticket = Ticket { number: 18_446_744_073_709_550_000 };
    assert_eq!(Value::from_typed(&ticket).unwrap().to_typed::<Ticket>().unwrap(), ticket);
}

#[test]
fn a_raw_fragment_keeps_its_digits_or_is_refused() {
    for number in ROUNDED {
        let parcel = parcel(number);
        assert!(json::to_string(&parcel).unwrap().contains(number));
        assert!(yaml::to_string(&parcel).unwrap().contains(number));
        assert!(serde_json::to_string(&parcel).unwrap().contains(number));
        assert_lossy(&cbor::to_vec(&parcel).unwrap_err(), "content.ids[1]");
        assert_lossy(&Value::from_typed(&parcel).unwrap_err(), "content.ids[1]");
        assert_lossy(&parcel.content.parse::<Value>().unwrap_err(), "ids[1]");
    }
    assert!(serde_json::to_string(&parcel(&"7".repeat(60))).is_err());
    for number in KEPT {
        assert!(cbor::to_vec(&parcel(number)).is_ok() && Value::from_typed(&parcel(number)).is_ok(), "{number}");
    }
    assert_ne!(parcel("18446744073709551615").content, parcel("18446744073709551614").content);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_float_that_was_written_reads_back(float in -1e25..1e25_f64, scale in 0..8_i32) {
        let value = Value::Float(float / 10_f64.powi(scale));
        let from_json: Value = json::from_str(&json::to_string(&value).unwrap()).unwrap();
        let from_yaml: Value = yaml::from_str(&yaml::to_string(&value).unwrap()).unwrap();
        assert_eq!((from_json.as_f64(), from_yaml.as_f64()), (value.as_f64(), value.as_f64()));
    }

    #[test]
    fn an_integer_that_is_accepted_is_written_with_its_digits(text in "-?[1-9][0-9]{14,17}0{1,3}") {
        match json::from_str::<Value>(&text) {
            Ok(value) => assert_eq!(json::to_string(&value).unwrap(), text),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Lossy),
        }
    }
}

#[test]
fn protobuf_that_is_read_as_unstructured_has_the_finding() {
    #[derive(Clone, Debug, PartialEq, Reflect, apimachinery::Object)]
    #[object(group = "example.com", version = "v1")]
    struct Revision {
        #[api(tag = 1)]
        data: RawExtension,
    }
    let scheme = apimachinery::scheme::Scheme::builder().kind::<Revision>().build().unwrap();
    let bytes = apimachinery::protobuf::to_vec(&Revision { data: parcel(ROUNDED[2]).content }).unwrap();
    let decoder = apimachinery::codec::CodecFactory::new(scheme).decoder().typing(Typing::Unstructured);
    assert_lossy(&decoder.decode(&bytes).unwrap().findings()[0], "data.ids[1]");
}
