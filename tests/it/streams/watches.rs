//! Reading watches.

use apimachinery::codec::{Event, FieldValidation, Format};
use apimachinery::meta::Status;
use apimachinery::{ErrorKind, Kind, Limits, Metadata};

use super::{FORMATS, OldOven, events, frames, oven, read_watch, too_deep, versioned_codecs};
use crate::kitchen::{Oven, codecs, texts};

fn history() -> Vec<Event<Oven>> {
    let mut bookmark = Oven::default();
    bookmark.set_resource_version("200");
    bookmark.set_annotation("k8s.io/initial-events-end", "true");
    let expired = Status { code: 410, ..Default::default() };
    vec![
        Event::Added(oven(0)),
        Event::Bookmark(bookmark),
        Event::Modified(oven(1)),
        Event::Deleted(oven(2)),
        Event::Error(expired),
    ]
}

#[test]
fn every_event_comes_back_and_says_where_to_resume() {
    for format in FORMATS {
        let mut watch = codecs().decoder().watch_as::<Oven>(format).unwrap();
        assert_eq!(watch.resource_version(), None);
        let read: Vec<_> = watch.push(&frames(&codecs().encoder(format), &history())).collect();
        let marks: Vec<_> =
            read.iter().flatten().map(|it| (it.resource_version(), it.is_initial_events_end())).collect();
        assert_eq!(
            marks,
            [(Some("100"), false), (Some("200"), true), (Some("101"), false), (Some("102"), false), (None, false)]
        );
        assert_eq!(events(read), history());
        assert_eq!(watch.resource_version(), Some("102"));
        watch.finish().unwrap();
    }
}

#[test]
fn a_watch_cut_anywhere_but_between_events_is_an_error() {
    for format in FORMATS {
        let (encoder, history) = (codecs().encoder(format), history());
        let ends: Vec<usize> = (0..=history.len()).map(|count| frames(&encoder, &history[..count]).len()).collect();
        let body = frames(&encoder, &history);
        for cut in 0..body.len() {
            let (read, end) = read_watch(codecs().decoder().watch_as::<Oven>(format).unwrap(), &body[..cut], 90);
            let lacks_only_a_newline = format == Format::Json && ends.contains(&(cut + 1));
            assert_eq!(end.is_ok(), ends.contains(&cut) || lacks_only_a_newline, "{format} cut at {cut}");
            assert!(history.starts_with(&events(read)));
        }
    }
}

#[test]
fn a_bad_event_is_named_and_the_rest_follow() {
    for format in FORMATS {
        let body = frames(&codecs().encoder(format), &[oven(0), too_deep(oven(1)), oven(2)].map(Event::Added));
        let mut watch = codecs().decoder().limits(Limits::new().max_depth(8)).watch(format).unwrap();
        assert!(watch.push(&body).next().unwrap().is_ok());
        let error = watch.next().unwrap().unwrap_err();
        assert_eq!(
            (error.index(), error.namespace(), error.name()),
            (Some(1), Some("shop"), Some("oven-1")),
            "{error}"
        );
        assert_eq!((error.is_fatal(), error.error().kind()), (false, ErrorKind::Limit));
        assert_eq!(watch.resource_version(), Some("101"));
        assert!(watch.next().unwrap().is_ok());
        watch.finish().unwrap();
    }
}

#[test]
fn what_is_wrong_with_an_event_is_said() {
    let cases: [(&[u8], &str); 8] = [
        (br#"{"type":"ADDED"}"#, "event 0: the event has no object"),
        (br#"{"object":{"metadata":{"name":"a"}}}"#, "event 0 (a): the event has no type"),
        (br#"{"type":"ADDED","object":null}"#, "event 0: expected an object, found null"),
        (br#"{"type":"SYNC","object":{}}"#, "event 0: the event's type is none of"),
        (br#"{"type":"ADDED","object":{},"type":"DELETED"}"#, "event 0: type: duplicate field"),
        (br#"{"type":"ADDED","object":{"kind":"Ticket"}}"#, "event 0: expected kitchen.example.com/v1 Oven, found"),
        (
            br#"{"object":{"spec":{"celsius":""},"metadata":{"name":"a\n"}},"type":"ADDED"}"#,
            "event 0 (a\\n): spec.celsius: ",
        ),
        (
            b"{\"type\":\"ADDED\",\"object\":{\"spec\":{\"fuel\":\"\xFF\"},\"metadata\":{\"name\":\"a\"}}}",
            "event 0 (a): the text is not UTF-8",
        ),
    ];
    for (bad, message) in cases {
        let body = [bad, br#" { "object" : {}, "new": [], "type": "DELETED" } "#].concat();
        let (mut read, end) = read_watch(codecs().decoder().watch_as::<Oven>(Format::Json).unwrap(), &body, 1);
        let error = read.remove(0).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
        assert_eq!((events(read), end), (vec![Event::Deleted(Oven::default())], Ok(())));
    }
}

#[test]
fn lost_framing_is_fatal_and_stays_so() {
    let cases: [(Format, &[u8], ErrorKind); 8] = [
        (Format::Json, b"upstream connect error", ErrorKind::Syntax),
        (Format::Json, br#"{"type":"ADDED","object":{}"#, ErrorKind::Syntax),
        (Format::Json, b"{\"type\":\"ADD\n", ErrorKind::Syntax),
        (Format::Json, br#"{"type":"ADDED","object":{]}"#, ErrorKind::Syntax),
        (Format::Protobuf, b"\xFF\xFF\xFF\xFF", ErrorKind::Limit),
        (Format::Cbor, b"\xA1\x1C", ErrorKind::Syntax),
        (Format::Cbor, b"upstream connect error", ErrorKind::Syntax),
        (Format::Cbor, &[0xA1; 20_000], ErrorKind::Limit),
    ];
    for (format, junk, kind) in cases {
        let good = frames(&codecs().encoder(format), &history()[..1]);
        let mut watch = codecs().decoder().watch(format).unwrap();
        let read: Vec<_> = watch.push(&[&good, junk, &good].concat()).collect();
        let [Ok(_), Err(error)] = &read[..] else { panic!("{read:?}") };
        assert_eq!((error.is_fatal(), error.error().kind()), (true, kind), "{error}");
        assert_eq!(watch.push(&good).map(|event| event.unwrap_err()).collect::<Vec<_>>(), std::slice::from_ref(error));
        assert_eq!(watch.finish().as_ref(), Err(error));
    }
}

#[test]
fn the_frame_limit_is_exact_however_the_bytes_are_cut() {
    for (format, outside) in [(Format::Json, 1), (Format::Protobuf, 4), (Format::Cbor, 0)] {
        let body = frames(&codecs().encoder(format), &history()[..1]);
        for size in [1, usize::MAX] {
            let read = |limit| {
                let decoder = codecs().decoder().limits(Limits::new().max_frame_bytes(limit));
                read_watch(decoder.watch(format).unwrap(), &body, size).1
            };
            read(body.len() - outside).unwrap();
            assert!(read(body.len() - outside - 1).unwrap_err().to_string().contains("max_frame_bytes"));
        }
    }
}

#[test]
fn objects_are_converted_both_ways_and_a_status_is_not() {
    for format in FORMATS {
        let codecs = versioned_codecs();
        let body = frames(&codecs.encoder(format).to_version(OldOven::GVK.group_version()), &history());
        let old = events(read_watch(codecs.decoder().watch_as::<OldOven>(format).unwrap(), &body, 9).0);
        assert_eq!(old[0].object().unwrap().heat, 200);
        let new = events(read_watch(codecs.decoder().versioning().watch_as::<Oven>(format).unwrap(), &body, 9).0);
        assert_eq!((new[0].object().unwrap().spec.celsius, &new[4]), (200, &history()[4]));
    }
}

#[test]
fn findings_follow_the_decoder_but_never_hide_an_error_event() {
    let body = br#"{"type":"ADDED","object":{"x":1}}{"type":"ERROR","object":{"code":410,"x":1}}"#;
    let read =
        |mode| read_watch(codecs().decoder().field_validation(mode).watch_as::<Oven>(Format::Json).unwrap(), body, 5).0;
    let warned = read(FieldValidation::Warn).remove(0).unwrap();
    assert_eq!(texts(warned.object().unwrap().findings()), ["x: unknown field"]);
    let strict = read(FieldValidation::Strict);
    assert!(matches!(&strict[..], [Err(error), Ok(Event::Error(_))] if error.error().kind() == ErrorKind::Strict));
}

#[test]
fn events_that_were_not_taken_are_not_lost_in_silence() {
    let mut watch = codecs().decoder().watch(Format::Json).unwrap();
    watch.push(&frames(&codecs().encoder(Format::Json), &history()[..1]));
    assert_eq!(watch.finish().unwrap_err().to_string(), "the watch has events that were not taken");
}

#[test]
fn yaml_is_not_streamed() {
    let (decoder, encoder) = (codecs().decoder(), codecs().encoder(Format::Yaml));
    let errors = [
        Format::from_watch_content_type("application/yaml").unwrap_err(),
        decoder.watch(Format::Yaml).unwrap_err(),
        decoder.list(Format::Yaml).unwrap_err(),
        encoder.watch().unwrap_err(),
        encoder.list(&super::ovens(0)).unwrap_err(),
    ];
    assert_eq!(errors.map(|error| error.kind()), [ErrorKind::Unsupported; 5]);
}
