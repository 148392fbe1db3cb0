use apimachinery::codec::{CodecFactory, FieldValidation, Format, Typing};
use apimachinery::meta::{DeleteOptions, Status};
use apimachinery::{ErrorKind, GroupVersionKind, Kind, Limits, Unstructured};

use crate::kitchen::{OVEN_YAML, Oven, Ticket, codecs, oven_json, texts};

fn hot_oven() -> Oven {
    apimachinery::yaml::from_str("{metadata: {name: left}, spec: {celsius: 250}}").unwrap()
}

#[test]
fn every_format_is_detected_and_found_by_its_media_type() {
    for &format in Format::ALL {
        let bytes = codecs().encoder_for(format.media_type()).unwrap().to_vec(&hot_oven()).unwrap();
        for decoder in [codecs().decoder(), codecs().decoder_for(format.media_type()).unwrap()] {
            let decoded = decoder.decode(&bytes).unwrap();
            assert_eq!((decoded.format(), decoded.gvk(), decoded.findings()), (format, &Oven::GVK, &[][..]));
            assert_eq!(decoded.object().downcast_ref(), Some(&hot_oven()));
        }
        let untyped = codecs().decoder().decode_as::<Unstructured>(&bytes).unwrap().into_object();
        assert_eq!(untyped, Unstructured::from_object(&hot_oven()).unwrap());
    }
    assert_eq!(codecs().decoder_for("text/html").unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn a_fixed_format_reads_no_other() {
    let flow = b"{apiVersion: kitchen.example.com/v1, kind: Oven}";
    assert_eq!(codecs().decoder().decode(flow).unwrap().format(), Format::Yaml);
    for format in [Format::Json, Format::Protobuf] {
        assert_eq!(codecs().decoder().format(format).decode(flow).unwrap_err().kind(), ErrorKind::Syntax);
    }
}

#[test]
fn typing_decides_what_becomes_unstructured() {
    let is_untyped = |typing, text: &str| {
        codecs().decoder().typing(typing).decode(text.as_bytes()).map(|it| it.object().is::<Unstructured>())
    };
    let fridge = "apiVersion: kitchen.example.com/v1\nkind: Fridge";
    assert_eq!(is_untyped(Typing::Typed, fridge).unwrap_err().kind(), ErrorKind::NotRegistered);
    assert_eq!(is_untyped(Typing::Mixed, fridge), Ok(true));
    assert_eq!(is_untyped(Typing::Mixed, OVEN_YAML), Ok(false));
    assert_eq!(is_untyped(Typing::Unstructured, OVEN_YAML), Ok(true));
}

#[test]
fn the_default_gvk_fills_only_what_is_missing() {
    let decoder = codecs().decoder().default_gvk(Oven::GVK);
    for (text, want) in
        [("{}", Oven::GVK), ("kind: Ticket", Ticket::GVK), ("apiVersion: kitchen.example.com/v1", Oven::GVK)]
    {
        assert_eq!(codecs().decoder().decode(text.as_bytes()).unwrap_err().kind(), ErrorKind::MissingKind);
        assert_eq!(*decoder.decode(text.as_bytes()).unwrap().gvk(), want);
        assert_eq!(
            decoder.clone().typing(Typing::Unstructured).decode(text.as_bytes()).unwrap().object().gvk(),
            Some(want)
        );
    }
}

#[test]
fn a_named_type_needs_no_registration_and_refuses_other_kinds() {
    let decoder = CodecFactory::default().decoder();
    assert_eq!(decoder.decode_as::<Ticket>(b"number: 4").unwrap().into_object().number, 4);
    let error = decoder.decode_as::<Ticket>(OVEN_YAML.as_bytes()).unwrap_err();
    assert_eq!(error.message(), "expected kitchen.example.com/v1 Ticket, found kitchen.example.com/v1 Oven");
    assert_eq!(decoder.decode_as::<Status>(b"{apiVersion: apps/v1, kind: Status}").unwrap().gvk().group(), "apps");
}

#[test]
fn the_later_of_two_kinds_counts() {
    let decoded = codecs().decoder().decode(oven_json(r#""number":3,"kind":"Ticket""#).as_bytes()).unwrap();
    assert_eq!(decoded.object().downcast_ref(), Some(&Ticket { number: 3 }));
    assert_eq!(texts(decoded.findings()), ["line 1, column 65: kind: duplicate field"]);
}

#[test]
fn findings_are_ignored_listed_or_refused() {
    let text = format!("{OVEN_YAML}spec:\n  celsus: 1\n  fuel: a\n  fuel: b\n");
    let decode = |mode| codecs().decoder().field_validation(mode).decode(text.as_bytes());
    let warned = decode(FieldValidation::Warn).unwrap();
    let found: Vec<_> =
        warned.findings().iter().map(|it| (it.kind(), it.path().to_string(), it.position().unwrap().line)).collect();
    assert_eq!(
        found,
        [(ErrorKind::UnknownField, "spec.celsus".into(), 4), (ErrorKind::DuplicateField, "spec.fuel".into(), 6)]
    );
    assert_eq!(decode(FieldValidation::Ignore).unwrap().findings(), []);
    let refused = decode(FieldValidation::Strict).unwrap_err();
    assert_eq!((refused.kind(), refused.causes()), (ErrorKind::Strict, warned.findings()));
}

#[test]
fn unknown_fields_are_kept_unless_dropped() {
    let text = oven_json(r#""metadata":{},"spec":{"fan":{"on":true}},"zone":1"#);
    for (drop, want) in [(false, text.clone()), (true, oven_json(r#""metadata":{},"spec":{}"#))] {
        let decoded = codecs().decoder().drop_unknown(drop).decode(text.as_bytes()).unwrap();
        assert_eq!(decoded.findings().len(), 2);
        assert_eq!(codecs().encoder(Format::Json).to_vec(decoded.object()).unwrap(), format!("{want}\n").as_bytes());
    }
}

#[test]
fn a_bad_document_is_placed_in_the_whole_input_and_the_rest_follow() {
    let (good, bad) = (oven_json(r#""spec":{}"#), oven_json(r#""spec":{"fuel":1}"#));
    for (stream, place) in [
        (
            format!("# intro\n---\n{OVEN_YAML}---\n---\n{OVEN_YAML}spec:\n  fuel: 1\n---\n{OVEN_YAML}"),
            "line 10, column 9",
        ),
        (format!("{good}\nnull\n{bad}{good}"), "line 3, column 69"),
    ] {
        let decoder = codecs().decoder();
        let errors: Vec<_> =
            decoder.documents(stream.as_bytes()).map(|it| it.err().map(|error| error.to_string())).collect();
        let want = format!("document 2, {place}: spec.fuel: expected a string, found a number; quote this value");
        assert_eq!(errors, [None, Some(want), None]);
    }
}

#[test]
fn documents_in_a_row_are_split_in_every_format_and_refused_where_one_is_expected() {
    for &format in Format::ALL {
        let one = codecs().encoder(format).to_vec(&hot_oven()).unwrap();
        let two = [&one[..], if format == Format::Yaml { b"---\n" } else { b"" }, &one].concat();
        assert_eq!(codecs().decoder().documents(&two).map(Result::unwrap).count(), 2);
        assert_eq!(codecs().decoder().decode(&two).unwrap_err().message(), "expected one document, found a second");
        assert_eq!(codecs().decoder().format(format).decode(b"").unwrap_err().message(), "the input holds no document");
    }
}

#[test]
fn limits_hold_in_every_format() {
    let mut oven = hot_oven();
    for _ in 0..8 {
        oven.spec = crate::kitchen::OvenSpec { shelves: vec![oven.spec], ..Default::default() };
    }
    for &format in Format::ALL {
        let bytes = codecs().encoder(format).to_vec(&oven).unwrap();
        for (limits, name) in
            [(Limits::new().max_depth(8), "max_depth"), (Limits::new().max_document_bytes(64), "max_document_bytes")]
        {
            let error = codecs().decoder().limits(limits).decode(&bytes).unwrap_err();
            assert!(error.kind() == ErrorKind::Limit && error.message().contains(name), "{format}: {error}");
        }
    }
}

#[test]
fn an_object_is_written_under_any_of_its_identities_and_no_other() {
    let (encoder, mut out) = (codecs().encoder(Format::Json), b"before ".to_vec());
    let options = GroupVersionKind::new("apps", "v1", "DeleteOptions");
    assert_eq!(encoder.encode_as(&hot_oven(), &options, &mut out).unwrap_err().kind(), ErrorKind::WrongKind);
    assert!(codecs().encoder(Format::Protobuf).encode(&Ticket::default(), &mut out).is_err());
    encoder.encode_as(&DeleteOptions::default(), &options, &mut out).unwrap();
    assert_eq!(out, b"before {\"kind\":\"DeleteOptions\",\"apiVersion\":\"apps/v1\"}\n");
}

#[test]
fn duplicates_within_a_raw_fragment_are_findings() {
    use apimachinery::meta::{List, RawExtension};

    let text = "{\"items\": [{\"a\": 1},\n{\"b\": [0, {\"c\": 1, \"d\": {\"c\": 1}, \"\\u0063\": 2}]}]}";
    let decoded = codecs().decoder().decode_as::<List<RawExtension>>(text.as_bytes()).unwrap();
    assert_eq!(texts(decoded.findings()), ["line 2, column 35: items[1].b[1].c: duplicate field"]);
}

#[test]
fn an_untyped_duplicate_wins_and_is_found_in_a_map_of_any_size() {
    for count in [1, 2, 31, 32, 33, 40] {
        for (later, expected) in [("\"x\"", "\"x\""), ("{}", "{}"), ("[{\"b\":1,\"a\":{}}]", "[{\"a\":{},\"b\":1}]")] {
            let entry = |key| format!("\"k{key:02}\":\"longer than an inline string is\"");
            let entries = Vec::from_iter((0..count).rev().map(entry)).join(",");
            let text = format!(r#"{{"kind":"A","apiVersion":"v1","spec":{{{entries},"k00":{later}}}}}"#);
            let decoded = codecs().decoder().decode_as::<Unstructured>(text.as_bytes()).unwrap();
            let column = text.rfind("\"k00").unwrap() + 1;
            assert_eq!(texts(decoded.findings()), [format!("line 1, column {column}: spec.k00: duplicate field")]);

            let sorted = Vec::from_iter([format!("\"k00\":{expected}")].into_iter().chain((1..count).map(entry)));
            let written = apimachinery::json::to_string(decoded.object()).unwrap();
            assert_eq!(
                written.trim_end(),
                format!(r#"{{"apiVersion":"v1","kind":"A","spec":{{{}}}}}"#, sorted.join(","))
            );
        }
    }
}
