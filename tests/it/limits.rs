//! The limits on memory, size and depth, at each way in and out.

use apimachinery::codec::{CodecFactory, Format, Typing};
use apimachinery::meta::{RawExtension, Status};
use apimachinery::webhook::{AdmissionWebhook, ConversionWebhook};
use apimachinery::{Error, ErrorKind, Limits, Map, Object, Reflect, Unstructured, Value, json};

use crate::kitchen::{OVEN_YAML, Oven, codecs, oven_json};

#[track_caller]
fn assert_past<T>(outcome: Result<T, Error>, limit: &str) {
    let error = outcome.err().unwrap_or_else(|| panic!("{limit} did not apply"));
    assert!(error.kind() == ErrorKind::Limit && error.message().contains(limit), "{error}");
}

fn oven_with(shelf: &str, count: usize) -> Oven {
    json::from_str(&oven_json(&format!(r#""spec":{{"shelves":[{}]}}"#, vec![shelf; count].join(",")))).unwrap()
}

fn nested(depth: usize) -> String {
    "[".repeat(depth) + &"]".repeat(depth)
}

const LEAN: Limits = Limits::new().max_expansion(4).expansion_allowance_bytes(1000);

#[test]
fn memory_is_limited_in_proportion_to_the_input_in_every_format() {
    let codecs = codecs();
    let (empty, full) = (oven_with("{}", 100), oven_with(&format!(r#"{{"fuel":"{}"}}"#, "x".repeat(100)), 100));
    for &format in Format::ALL {
        for typing in [Typing::Typed, Typing::Unstructured] {
            let decoder = codecs.decoder().typing(typing).limits(LEAN);
            let decode = |oven: &Oven| decoder.decode(&codecs.encoder(format).to_vec(oven).unwrap());
            assert_past(decode(&oven_with("{}", 1000)), "max_expansion");
            let read = decode(&full).unwrap();
            assert_eq!(Unstructured::from_object(read.object()), Unstructured::from_object(&full));
        }
        let error = codecs.decoder().limits(LEAN).decode(&codecs.encoder(format).to_vec(&empty).unwrap()).unwrap_err();
        assert_eq!((Status::from(&error).code, error.path().to_string()), (413, "spec.shelves".into()));
    }
}

#[test]
fn neither_aliases_nor_earlier_documents_earn_memory() {
    let decoder = codecs().decoder().limits(LEAN);
    let text = "x".repeat(100);
    let aliases = format!("{OVEN_YAML}spec: {{shelves: [&a {{fuel: {text}}}{}]}}", ",*a".repeat(100));
    assert_past(decoder.decode(aliases.as_bytes()), "max_expansion");
    let long = oven_json(&format!(r#""spec":{{"fuel":"{}"}}"#, text.repeat(100)));
    let stream = long + &json::to_string(&oven_with("{}", 100)).unwrap();
    assert_past(decoder.documents(stream.as_bytes()).nth(1).unwrap(), "max_expansion");
}

#[test]
fn memory_is_limited_in_conversions_and_the_serde_bridge() {
    #[derive(Debug, Reflect)]
    struct Row<T> {
        a: T,
        b: T,
        c: T,
        d: T,
    }
    type Large = Row<Row<Row<Row<Row<String>>>>>;
    let text = format!("[{}{{}}]", "{},".repeat(4000));
    assert_past(json::from_str::<Value>(&text).unwrap().to_typed::<Vec<Box<Large>>>(), "max_expansion");
    let error = serde_json::from_str::<Row<Vec<Large>>>(&format!(r#"{{"a":{text}}}"#)).err().unwrap();
    assert!(error.to_string().contains("max_expansion"), "{error}");
}

#[test]
fn each_event_of_a_watch_is_limited() {
    let codecs = codecs();
    for format in [Format::Json, Format::Protobuf, Format::Cbor] {
        let (encoder, mut body) = (codecs.encoder(format).watch().unwrap(), Vec::new());
        for oven in [oven_with("{}", 100), oven_with("{}", 1)] {
            encoder.encode(apimachinery::codec::Event::Added(&oven), &mut body).unwrap();
        }
        let mut watch = codecs.decoder().limits(LEAN).watch(format).unwrap();
        assert_past(watch.push(&body).next().unwrap().map_err(Error::from), "max_expansion");
        watch.next().unwrap().unwrap();
    }
}

#[test]
fn json_is_not_scanned_beyond_the_size_limit_and_the_rest_still_follows() {
    let (small, large) = (oven_json(r#""spec":{}"#), oven_json(r#""spec":{"fuel":"\u00e9\u00e9","gas":false}"#));
    for limit in small.len()..=large.len() {
        let decoder = codecs().decoder().limits(Limits::new().max_document_bytes(limit));
        let stream = format!("{small}{large}{small}");
        let kinds: Vec<_> = decoder.documents(stream.as_bytes()).map(|it| it.err().map(|it| it.kind())).collect();
        assert_eq!(kinds, [None, (limit < large.len()).then_some(ErrorKind::Limit), None]);
    }
    let decoder = codecs().decoder().format(Format::Json).limits(Limits::new().max_document_bytes(20));
    assert_past(decoder.documents(large.replace("false", "?").as_bytes()).next().unwrap(), "max_document_bytes");
}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "kitchen.example.com", version = "v1")]
struct Parcel {
    #[api(tag = 1)]
    content: RawExtension,
}

#[test]
fn a_raw_fragment_keeps_the_depth_limit_of_its_decoder() {
    let codecs = CodecFactory::default();
    let as_cbor = |depth: usize| [&b"\xd9\xd9\xf7"[..], &vec![0x81; depth - 1], b"\x80"].concat();
    for (limit, depth) in [(8, 8), (8, 9), (300, 300), (300, 301)] {
        for content in [nested(depth).into_bytes(), as_cbor(depth)] {
            let sent = apimachinery::protobuf::to_vec(&Parcel { content: RawExtension::from_bytes(content) }).unwrap();
            let decoder = codecs.decoder().limits(Limits::new().max_depth(limit));
            let parcel = decoder.decode_as::<Parcel>(&sent).unwrap().into_object();
            let written =
                [Format::Json, Format::Yaml, Format::Cbor].map(|it| codecs.encoder(it).to_vec(&parcel).map(drop));
            let read = [Value::from_typed(&parcel).map(drop), parcel.content.parse::<Value>().map(drop)];
            for outcome in written.into_iter().chain(read) {
                if depth > limit { assert_past(outcome, "max_depth") } else { outcome.unwrap() }
            }
        }
    }
}

#[test]
fn what_a_larger_depth_limit_lets_in_is_written_whole() {
    let (codecs, text) = (codecs(), format!(r#"{{"content":{}}}"#, nested(1100).replace('[', "[ ")));
    let decoder = codecs.decoder().limits(Limits::new().max_depth(1101));
    let parcel = decoder.decode_as::<Parcel>(text.as_bytes()).unwrap().into_object();
    // Reading YAML and CBOR recurses, so a raised limit needs a larger stack than a test has.
    let write_and_read = move || {
        for &format in Format::ALL {
            let bytes = codecs.encoder(format).pretty(true).to_vec(&parcel).unwrap();
            let read = decoder.decode_as::<Parcel>(&bytes).unwrap().into_object();
            assert_eq!(json::to_string(&read.content).unwrap(), nested(1100), "{format}");
        }
    };
    std::thread::Builder::new().stack_size(64 << 20).spawn(write_and_read).unwrap().join().unwrap();
}

#[test]
fn indentation_is_limited() {
    let content = RawExtension::from_bytes(nested(20).replace("[]", &format!("[{}0]", "0,".repeat(50))));
    let parcel = Parcel { content };
    for format in [Format::Json, Format::Yaml] {
        let (encoder, mut out) = (codecs().encoder(format).pretty(true), Vec::new());
        let bytes = encoder.to_vec(&parcel).unwrap();
        let read = codecs().decoder().decode_as::<Parcel>(&bytes).unwrap().into_object();
        assert_eq!(read.content.parse::<Value>(), parcel.content.parse::<Value>());
        assert_past(encoder.limits(Limits::new().max_indent_bytes(100)).encode(&parcel, &mut out), "max_indent_bytes");
        assert!(out.is_empty());
    }
}

#[test]
fn findings_under_a_huge_key_do_not_each_copy_it() {
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "kitchen.example.com", version = "v1")]
    struct Pantry {
        parcels: Map<Parcel>,
    }
    let fields: Vec<_> = (0..1000).map(|index| format!(r#""x{index}":0"#)).collect();
    let text = format!(r#"{{"parcels":{{"{}":{{{}}}}}}}"#, "k".repeat(100_000), fields.join(","));
    let decoder = codecs().decoder().limits(Limits::new().max_findings(usize::MAX));
    let decoded = decoder.decode_as::<Pantry>(text.as_bytes()).unwrap();
    let kinds: Vec<_> = decoded.findings().iter().map(Error::kind).collect();
    assert_eq!(kinds, [ErrorKind::UnknownField, ErrorKind::Limit]);
}

#[test]
fn the_serde_bridge_refuses_a_collection_as_a_key() {
    let error = serde_yaml::from_str::<Value>("{{a: 1}: 2}").unwrap_err();
    assert!(error.to_string().contains("a key cannot be a list or a map"), "{error}");
}

#[test]
fn webhooks_apply_their_limits_to_the_review_and_to_its_objects() {
    let (scheme, oven) = (codecs().scheme().clone(), json::to_string(&oven_with("{}", 100)).unwrap());
    let small = Limits::new().max_document_bytes(100);

    let request = format!(r#"{{"uid":"1","operation":"CREATE","object":{oven}}}"#);
    let review = format!(r#"{{"kind":"AdmissionReview","apiVersion":"admission.k8s.io/v1","request":{request}}}"#);
    let read = |limits| AdmissionWebhook::new(scheme.clone()).limits(limits).read(review.as_bytes());
    assert_past(read(small), "max_document_bytes");
    assert_past(read(LEAN).unwrap().object::<Oven>(), "max_expansion");
    read(Limits::new()).unwrap().object::<Oven>().unwrap();

    let request = format!(r#"{{"uid":"1","desiredAPIVersion":"kitchen.example.com/v2","objects":[{oven}]}}"#);
    let review = format!(r#"{{"kind":"ConversionReview","apiVersion":"apiextensions.k8s.io/v1","request":{request}}}"#);
    let handle = |limits| ConversionWebhook::new(scheme.clone()).limits(limits).handle(review.as_bytes());
    assert_past(handle(small), "max_document_bytes");
    assert!(String::from_utf8(handle(LEAN).unwrap()).unwrap().contains("max_expansion"));
}

#[test]
fn a_decoder_applies_its_limits_to_quantities_in_every_format() {
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "kitchen.example.com", version = "v1")]
    struct Scale {
        #[api(tag = 1)]
        load: apimachinery::meta::Quantity,
    }
    let codecs = codecs();
    for &format in Format::ALL {
        let bytes = codecs.encoder(format).to_vec(&Scale { load: "12345".parse().unwrap() }).unwrap();
        let decode = |limits| codecs.decoder().limits(limits).decode_as::<Scale>(&bytes);
        assert_past(decode(Limits::new().max_quantity_digits(4)), "max_quantity_digits");
        assert_past(decode(Limits::new().max_quantity_exponent(2)), "max_quantity_exponent");
    }
}

#[test]
fn an_empty_map_counts_as_a_level() {
    let object: Unstructured = json::from_str(r#"{"apiVersion":"v1","kind":"A","spec":{"a":{}}}"#).unwrap();
    for format in [Format::Json, Format::Cbor] {
        let bytes = codecs().encoder(format).to_vec(&object).unwrap();
        let within =
            |depth| codecs().decoder().limits(Limits::new().max_depth(depth)).decode_as::<Unstructured>(&bytes);
        assert_eq!(within(3).unwrap().object(), &object);
        assert_past(within(2), "max_depth");
    }
}
