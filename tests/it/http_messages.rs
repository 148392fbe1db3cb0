//! Conversions from and to the `http` crate's requests and responses.

use std::time::Duration;

use apimachinery::codec::Format;
use apimachinery::meta::Status;
use apimachinery::rest::{Request, ResourcePath, Verb, warnings_in};
use apimachinery::validation::Rejection;
use apimachinery::{Bytes, ErrorKind, GroupResource};
use http::{HeaderMap, HeaderValue, Response, StatusCode};

use crate::kitchen::{Oven, codecs};

#[test]
fn a_request_comes_back_as_it_was_sent() {
    let ovens = ResourcePath::of::<Oven>().namespace("shop");
    for verb in [Verb::Get, Verb::List, Verb::Watch, Verb::Create, Verb::Update, Verb::Patch, Verb::Delete] {
        let request = ovens.clone().name("a b#c?é").request(verb).unwrap();
        let relative = http::Request::<Vec<u8>>::try_from(&request).unwrap();
        assert_eq!(relative.uri(), &*request.uri());
        assert_eq!(Request::try_from(&relative).as_ref(), Ok(&request));

        let (head, ()) = request.to_http_at(&"https://[::1]:6443".parse().unwrap(), ()).unwrap().into_parts();
        assert_eq!(head.uri.to_string(), format!("https://[::1]:6443{}", request.uri()));
        assert_eq!(Request::try_from(&head), Ok(request));
    }
}

#[test]
fn a_request_that_http_would_change_is_refused() {
    for (method, uri) in [("GET", "/api/v1/nodes/a#b"), ("GET", "/api/v1/nodes/a b"), ("G T", "/api")] {
        assert!(Request::parse(method, uri).unwrap().to_http(()).is_err(), "{method} {uri}");
    }
    let request = Request::parse("GET", "//example.net/api").unwrap();
    assert_eq!(request.to_http(()).unwrap().uri().host(), None);
    assert_eq!(request.to_http_at(&"https://a".parse().unwrap(), ()).unwrap().uri().host(), Some("a"));
    for server in ["example.com:6443", "/prefix", "https://example.com/?token=hunter2"] {
        let error = request.to_http_at(&server.parse().unwrap(), ()).unwrap_err();
        assert!(!error.to_string().contains("hunter2"));
    }
}

#[test]
fn a_received_request_is_checked() {
    let received = |uri: &str| Request::try_from(&http::Request::get(uri).body(()).unwrap());
    assert_eq!(received("https://example.com?a=1").unwrap().uri(), "/?a=1");
    assert!(received("/api/v1/pods/..").is_err());
    assert!(received("example.com:443").is_err());
}

#[test]
fn a_status_comes_back_as_it_was_sent() {
    let not_found = Status::not_found(&GroupResource::new("", "pods"), "web");
    for (status, retry_after) in [
        (not_found, None),
        (Status::too_many_requests("busy", 3), Some("3")),
        (Status { code: 202, ..Status::success() }, None),
    ] {
        let response: Response<Bytes> = Rejection::from(status.clone()).into();
        assert_eq!(i32::from(response.status().as_u16()), status.code);
        assert_eq!(response.headers()["content-type"], "application/json");
        assert_eq!(response.headers().get("retry-after").map(|it| it.to_str().unwrap()), retry_after);
        assert_eq!(Status::from(&response), status);
    }
}

#[test]
fn a_status_without_a_usable_code_gets_one() {
    for code in [0, -1, 100, 1000, 65_536 + 404] {
        let failed: Response<Vec<u8>> = Status { code, message: "why".into(), ..Default::default() }.into();
        let read = Status::from(&failed);
        assert_eq!((failed.status().as_u16(), read.code, read.message.as_str()), (500, 500, "why"));
        assert_eq!(Response::<Vec<u8>>::from(Status { code, ..Status::success() }).status(), 200);
    }
}

#[test]
fn a_response_without_a_status_is_read_by_its_code() {
    let read = |code: u16, body: &'static str| {
        Status::from(&Response::builder().status(code).header("Retry-After", "7").body(body).unwrap())
    };
    assert_eq!(read(503, "<html>down</html>").retry_after(), Some(Duration::from_secs(7)));
    assert!(!read(302, "").is_success());
    for (code, body) in [(201, r#"{"kind":"Pod","apiVersion":"v1","status":{}}"#), (200, "ok"), (101, "")] {
        assert_eq!(read(code, body), Status { code: code.into(), ..Status::success() });
    }
}

fn headers(name: &'static str, values: &[&[u8]]) -> HeaderMap {
    values.iter().map(|value| (name.parse().unwrap(), HeaderValue::from_bytes(value).unwrap())).collect()
}

#[test]
fn headers_choose_the_formats() {
    let endpoint = codecs().endpoint();
    let respond = |uri: &str, headers: HeaderMap| {
        let negotiated = endpoint.negotiate_http(&Request::parse("GET", uri)?, &headers)?;
        negotiated.respond::<Vec<u8>>(StatusCode::TOO_MANY_REQUESTS, &Status::too_many_requests("busy", 3))
    };
    let yaml = || headers("accept", &[b"application/yaml"]);
    let response = respond("/api/v1/pods", yaml()).unwrap();
    assert_eq!(response.headers()["content-type"], "application/yaml");
    assert_eq!(response.headers()["retry-after"], "3");
    assert_eq!(respond("/api/v1/pods?watch=1", yaml()).unwrap_err().kind(), ErrorKind::NotAcceptable);
    assert!(respond("/api/v1/pods?pretty=true", HeaderMap::new()).unwrap().body().starts_with(b"{\n"));
    assert!(respond("/api/v1/pods", headers("user-agent", &[b"curl/8"])).unwrap().body().starts_with(b"{\n"));

    let decoder = endpoint.decoder_http(&headers("content-type", &[b"application/yaml"])).unwrap();
    assert_eq!(decoder.decode(response.body()).unwrap().format(), Format::Yaml);
    let garbled = endpoint.decoder_http(&headers("content-type", &[b"\xff"]));
    assert_eq!(garbled.unwrap_err().kind(), ErrorKind::UnsupportedMediaType);
}

#[test]
fn warnings_are_read_up_to_a_malformed_one() {
    let cases: [(&[&str], &[&str]); 8] = [
        (&[r#"299 - "one""#, r#"299 host:1 "twö""#], &["one", "twö"]),
        (&[r#"299 - "a, \"b\" \\" "Mon, 01 Jan 2026", 299 - "c""#], &[r#"a, "b" \"#, "c"]),
        (&[r#"199 - "other", 299 - "", 299 - "kept""#], &["kept"]),
        (&[r#"299 - "kept", 299 - "cut"#, r#"299 - "next""#], &["kept", "next"]),
        (&[r#"299 - "a" trailing"#], &[]),
        (&["299 - \"a\tb\"", "299 - \"a\u{9b}b\""], &[]),
        (&["299 - bare", "299", ""], &[]),
        (&[r#"2999 - "a", 299 - "b""#], &[]),
    ];
    for (values, expected) in cases {
        let values = Vec::from_iter(values.iter().map(|value| value.as_bytes()));
        assert_eq!(warnings_in(&headers("warning", &values)), expected);
    }
}
