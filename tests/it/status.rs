//! Field errors and statuses, against what Go wrote.

use apimachinery::codec::{FieldValidation, Format};
use apimachinery::meta::{Duration, ObjectMeta, Quantity, Status, StatusReason};
use apimachinery::validation::{FieldError, FieldErrors};
use apimachinery::{Bytes, Error, ErrorKind, FieldPath, GroupKind, GroupResource, Limits, Map, Value, json};

use crate::kitchen::{Ticket, codecs, oven_json};

/// A part of the reply to the reference program's `webhook_samples`.
pub fn from_go(part: &str) -> Map<Value> {
    json::from_str::<Value>(include_str!("../data/webhook.json")).unwrap()[part].as_map().unwrap().clone()
}

fn every_field_error() -> FieldErrors {
    let path = &FieldPath::from("spec").field("a").index(0).key("k");
    let mut errors = FieldErrors::new();
    errors.required(path, "");
    errors.required(path, "");
    errors.required("", "why");
    errors.type_invalid(path, "x", "why");
    errors.not_supported(path, &String::from("x"), ["a", "b\n"]);
    errors.not_supported(path, &1, [""; 0]);
    errors.duplicate(path, &"x");
    errors.not_found(path, &Value::from("x"));
    errors.forbidden(path, "why");
    errors.too_long(path, 1);
    errors.too_long(path, 2);
    errors.too_long_characters(path, 2);
    errors.too_short(path, 1);
    errors.too_many(path, 2, 1);
    errors.too_few(path, 1, 2);
    errors.internal(path, "why");
    errors.push(FieldError::invalid(path, "secret", "why").without_value());
    macro_rules! invalid {
        ($($value:expr),*) => { $(errors.invalid(path, &$value, "");)* };
    }
    invalid!("<\"\\\x07\x08\t\n\x0b\x0c\r\0\x1b\x7f\u{80}\u{a0}\u{ad}\u{301}é\u{2028}\u{fffd}😀\u{e0001}");
    invalid!(StatusReason::from("<"), Some(String::from("<")), Value::Null, true, -1, u64::MAX);
    invalid!(0.0, 0.0001, 0.00001, 999999.5, Value::Float(1e6), 1.5e300);
    invalid!(f64::INFINITY, f64::NEG_INFINITY, f64::NAN, 0.1f32);
    invalid!(vec![String::from("<")], Map::<i32>::from([("b", 1), ("a", 2)]), Bytes::from("hi"));
    invalid!("1Gi".parse::<Quantity>().unwrap(), "1m".parse::<Duration>().unwrap());
    invalid!(ObjectMeta { name: "n".into(), ..Default::default() });
    errors
}

#[test]
fn constructors_write_what_go_writes() {
    let (pizzas, kind) = (&GroupResource::new("g", "pizzas"), &GroupKind::new("g", "Pizza"));
    let twice = FieldErrors::from_iter(vec![FieldError::required("a", ""); 2]);
    let cases = [
        ("bad_request", Status::bad_request("why")),
        ("unauthorized", Status::unauthorized("")),
        ("forbidden", Status::forbidden(pizzas, "n", "why")),
        ("forbidden_unnamed", Status::forbidden(pizzas, "", "why")),
        ("forbidden_bare", Status::forbidden(&GroupResource::new("", ""), "", "why")),
        ("not_found", Status::not_found(&GroupResource::new("", "pods"), "a\"b")),
        ("method_not_supported", Status::method_not_supported(pizzas, "eat")),
        ("already_exists", Status::already_exists(pizzas, "n")),
        ("conflict", Status::conflict(pizzas, "n", "why")),
        ("gone", Status::gone("why")),
        ("expired", Status::expired("why")),
        ("request_too_large", Status::request_too_large("why")),
        ("invalid", Status::invalid(kind, "n", &every_field_error())),
        ("invalid_none", Status::invalid(kind, "", &FieldErrors::new())),
        ("invalid_twice", Status::invalid(kind, "n", &twice)),
        ("too_many_requests", Status::too_many_requests("why", 0)),
        ("internal", Status::internal("why")),
        ("server_timeout", Status::server_timeout(pizzas, "get", 2)),
        ("service_unavailable", Status::service_unavailable("why")),
        ("timeout", Status::timeout("why", 3)),
    ];
    let go = from_go("statuses");
    assert_eq!(go.len(), cases.len());
    for (name, status) in cases {
        assert_eq!(json::to_string(&status).unwrap(), go[name].as_str().unwrap(), "{name}");
    }
}

#[test]
fn invalid_rebuilds_a_real_servers_answer() {
    let recorded = include_str!("../data/wire/status-422.json").trim_end();
    let status: Status = json::from_str(recorded).unwrap();
    let detail = |index: usize| status.causes()[index].message.splitn(3, ": ").last().unwrap();
    let mut errors = FieldErrors::new();
    errors.invalid(FieldPath::from("metadata").field("name"), "Bad_Name", detail(0));
    errors.invalid(FieldPath::from("data").key("bad key"), "bad key", detail(1));
    let rebuilt = Status::invalid(&GroupKind::new("", "ConfigMap"), "Bad_Name", &errors);
    assert_eq!(json::to_string(&rebuilt).unwrap(), recorded);
}

#[test]
fn predicates_fall_back_to_the_code_as_in_go() {
    let predicates = [
        Status::is_bad_request,
        Status::is_unauthorized,
        Status::is_forbidden,
        Status::is_not_found,
        Status::is_method_not_supported,
        Status::is_not_acceptable,
        Status::is_already_exists,
        Status::is_conflict,
        Status::is_gone,
        Status::is_expired,
        Status::is_request_too_large,
        Status::is_unsupported_media_type,
        Status::is_invalid,
        Status::is_too_many_requests,
        Status::is_internal,
        Status::is_server_timeout,
        Status::is_storage_read_error,
        Status::is_service_unavailable,
        Status::is_timeout,
        |status: &Status| status.retry_after().is_some(),
    ];
    for (reason, go) in from_go("predicates") {
        let codes = [400, 401, 403, 404, 405, 406, 409, 410, 413, 415, 422, 429, 500, 503, 504];
        let statuses = codes.map(|code| Status::failure(code, reason.as_str().into(), "").with_retry_after(0));
        let answers = statuses.iter().flat_map(|status| predicates.map(|holds| if holds(status) { '1' } else { '0' }));
        assert_eq!(answers.collect::<String>(), go.as_str().unwrap(), "{reason}");
    }
    assert_eq!(Status::too_many_requests("", 3).retry_after(), Some(std::time::Duration::from_secs(3)));
}

#[test]
fn errors_map_to_the_servers_codes() {
    let (codecs, oven) = (codecs(), oven_json(r#""spec":{"gas":1,"fuel":"a","fuel":"b"}"#));
    let strict = codecs.decoder().field_validation(FieldValidation::Strict).decode(oven.as_bytes()).unwrap_err();
    assert_eq!(
        Status::from(&strict).message,
        r#"strict decoding error: unknown field "spec.gas", duplicate field "spec.fuel""#
    );
    let limited = |limits| codecs.decoder().limits(limits).decode(oven.as_bytes()).unwrap_err();
    for (error, code, reason) in [
        (strict, 400, "BadRequest"),
        (codecs.decoder().decode(b"{").unwrap_err(), 400, "BadRequest"),
        (limited(Limits::new().max_depth(1)), 400, "BadRequest"),
        (limited(Limits::new().max_document_bytes(9)), 413, "RequestEntityTooLarge"),
        (codecs.decoder_for("text/html").unwrap_err(), 415, "UnsupportedMediaType"),
        (apimachinery::protobuf::from_slice::<Ticket>(b"k8s\0\x12\0").unwrap_err(), 415, "UnsupportedMediaType"),
        (Error::new(ErrorKind::Unsupported, "no protobuf for this media type"), 400, "BadRequest"),
        (Error::new(ErrorKind::Limit, "not max_document_bytes"), 400, "BadRequest"),
        (codecs.encoder(Format::Protobuf).to_vec(&Ticket::default()).unwrap_err(), 406, "NotAcceptable"),
    ] {
        let status = Status::from(&error);
        assert_eq!((status.code, status.reason.as_str()), (code, reason), "{error}");
    }
}

#[test]
fn a_failed_response_gives_a_status_whoever_wrote_it() {
    use apimachinery::codec::{CodecFactory, Format};

    let sent = Status::expired("too old");
    for &format in Format::ALL {
        let body = CodecFactory::default().encoder(format).to_vec(&sent).unwrap();
        assert_eq!(Status::from_response(500, &body), sent, "{format}");
    }
    for (code, body, reason, cause) in [
        (502, &b"<h1>Bad Gateway</h1>"[..], "InternalError", "<h1>Bad Gateway</h1>"),
        (404, b"404 page not found\n", "NotFound", "404 page not found"),
        (429, b"", "TooManyRequests", ""),
        (418, b"tea \xff", "", "tea"),
        (500, br#"{"kind":"Status","status":"Success"}"#, "InternalError", "unknown"),
        (403, br#"{"kind":"Secret","apiVersion":"v1","data":{"a":"Yg=="}}"#, "Forbidden", "unknown"),
        (403, b"apiVersion: v1\nkind: Secret\n", "Forbidden", "unknown"),
    ] {
        let status = Status::from_response(code, body);
        assert_eq!((status.code, &*status.reason, &*status.causes()[0].message), (code.into(), reason, cause));
    }
}

#[test]
fn an_error_keeps_its_source_and_stays_a_plain_value() {
    use std::error::Error as _;

    fn is_plain<T: Clone + Eq + Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>(_: &T) {}

    let inner = Error::invalid("inner").with_source(std::io::Error::other("secret"));
    let error = Error::invalid("outer").with_source(inner.clone());
    is_plain(&error);
    assert_eq!(size_of::<apimachinery::Result<()>>(), size_of::<usize>());
    assert_eq!(error, Error::invalid("outer"));
    assert_eq!(error.clone().source().unwrap().downcast_ref(), Some(&inner));
    assert_eq!(error.find_source::<std::io::Error>().unwrap().to_string(), "secret");

    let rejection = apimachinery::validation::Rejection::from(error.clone());
    assert_eq!(rejection.source().unwrap().downcast_ref(), Some(&error));
    assert_eq!(rejection.status(), &Status::bad_request("outer"));
}

#[test]
fn a_corrupt_stored_value_is_the_servers_error() {
    use apimachinery::Kind;

    let storage = codecs().storage(Ticket::GVK.group_version(), Format::Protobuf);
    let wrong_type = oven_json(r#""spec":1"#);
    for stored in [&b""[..], b"{", b"k8s\0\xff", br#"{"apiVersion":"v1","kind":"Gone"}"#, wrong_type.as_bytes()] {
        for error in [storage.decode(stored).unwrap_err(), storage.decode_as::<Ticket>(stored).unwrap_err()] {
            let status = Status::from(&error);
            assert_eq!((status.code, status.reason.as_str()), (500, "InternalError"), "{error}");
        }
    }
    assert_eq!(Status::from(storage.encode(&Ticket::default()).unwrap_err()).code, 500);
}

#[test]
fn retry_after_is_read_from_the_header_and_written_to_it() {
    for (in_body, header, want) in [
        (0, "5", Some("5")),
        (0, " 5 ", Some("5")),
        (7, "5", Some("7")),
        (3, "5", Some("5")),
        (3, "", Some("3")),
        (0, "99999999999999999999", Some("2147483647")),
        (0, "0", None),
        (0, "-1", None),
        (0, "Fri, 31 Dec 1999 23:59:59 GMT", None),
    ] {
        let body = json::to_vec(&Status::too_many_requests("busy", in_body)).unwrap();
        let status = Status::from_response(429, &body).with_retry_after_header(header);
        assert_eq!(status.retry_after_header().as_deref(), want, "{header}");
    }
}

fn conflict_from(message: &str, field: &str) -> apimachinery::meta::ApplyConflict {
    use apimachinery::meta::{CauseType, StatusCause};

    let reason = CauseType::FIELD_MANAGER_CONFLICT;
    let cause = StatusCause { reason, message: message.into(), field: field.into(), ..Default::default() };
    Status::default().with_causes([StatusCause::default(), cause]).conflicts().remove(0)
}

#[test]
fn a_servers_conflicts_are_read_as_data() {
    for (message, want) in [
        (r#"conflict with "a""#, ["a", "Apply", "", "", ""]),
        (r#"conflict with "a" using v1"#, ["a", "Update", "v1", "", ""]),
        (r#"conflict with "a" with subresource "scale""#, ["a", "Apply", "", "scale", ""]),
        (
            r#"conflict with "a" using b/v1 at 2020-01-02T03:04:05Z"#,
            ["a", "Update", "b/v1", "", "2020-01-02T03:04:05Z"],
        ),
        (r#"conflict with "a\" using v1\\\t\x01\u00a0é""#, ["a\" using v1\\\t\x01\u{a0}é", "Apply", "", "", ""]),
        (r#"conflict with "a"#, [""; 5]),
        ("somebody has it", [""; 5]),
    ] {
        let it = conflict_from(message, ".spec");
        let time = it.time.map(|time| time.to_string()).unwrap_or_default();
        assert_eq!([&*it.manager, &*it.operation, &*it.api_version, &*it.subresource, &*time], want);
        assert_eq!(it.field, FieldPath::from("spec"));
    }
    let spec = FieldPath::from("spec");
    for want in [
        spec.field("ports").key(r#"name="a].b[\"",port=1"#).field("to"),
        spec.field("tags").key(r#"="a.b""#),
        spec.field("rows").key("=[1,2]").index(3),
        spec.field("data").field("a[b.c"),
    ] {
        assert_eq!(conflict_from("", &format!(".{want}")).field, want);
    }
}
