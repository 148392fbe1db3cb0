//! No form of a URL does more than was authorized.

use apimachinery::meta::Status;
use apimachinery::rest::Verb;
use apimachinery_apiserver::Body;

use super::*;

/// Allows reading the note `mine` in the namespace `default`, as a role with `resourceNames` does.
struct OnlyMine;

impl Authorizer for OnlyMine {
    fn authorize<'a>(&'a self, access: Access<'a>) -> BoxFuture<'a, Result<(), Status>> {
        let request = access.request;
        let is_allowed = matches!(access.verb, Some(Verb::Get | Verb::List | Verb::Watch))
            && (request.namespace(), request.name()) == (Some("default"), Some("mine"));
        Box::pin(async move { if is_allowed { Ok(()) } else { Err(access.forbidden("")) } })
    }
}

#[tokio::test(start_paused = true)]
async fn the_right_to_read_one_object_gives_nothing_else() {
    let service = ready(server(&[]).authorizer(OnlyMine)).await.service;
    for (namespace, name, text) in
        [("default", "mine", "open"), ("default", "yours", "secret"), ("x", "mine", "secret")]
    {
        let url = format!("/apis/example.com/v1/namespaces/{namespace}/notes");
        let request = http::Request::post(url).header("authorization", "Bearer root");
        assert_eq!(send(&service, request, apimachinery::json::to_vec(&note(name, text)).unwrap()).await.0, 201);
    }
    let before = get(&service, "root", "/apis/example.com/v1/notes").await;

    // `MINE` is a selector for the name. The last column says whether the answer has the note.
    let cases = [
        ("GET", "namespaces/default/notes/mine", 200, true),
        ("HEAD", "namespaces/default/notes/yours", 403, false),
        ("GET", "namespaces/default/notes/mine?watch=1&fieldSelector=metadata.name%3Dyours", 200, true),
        ("GET", "namespaces/default/notes/mine/../yours", 400, false),
        ("GET", "namespaces/default/notes/mine%2F..%2Fyours", 400, false),
        ("GET", "namespaces//notes/mine", 400, false),
        ("GET", "namespaces/default/notes?MINE", 200, true),
        ("GET", "namespaces/default/notes?MINE&fieldSelector=", 200, true),
        ("GET", "namespaces/default/notes?fieldSelector=&MINE", 403, false),
        ("GET", "namespaces/default/notes?MINE,metadata.name%3Dyours", 200, false),
        ("GET", "namespaces/default/notes?MINE,metadata.namespace%3Dx", 200, false),
        ("GET", "namespaces/default/notes?MINE&watch=1", 200, true),
        ("GET", "notes?MINE,metadata.namespace%3Ddefault", 403, false),
        ("GET", "watch/namespaces/default/notes/mine", 200, true),
        ("GET", "watch/namespaces/default/notes/mine?fieldSelector=metadata.name%3Dyours", 200, false),
        ("GET", "watch/namespaces/default/notes", 403, false),
        ("GET", "proxy/namespaces/default/notes/mine", 403, false),
        ("DELETE", "namespaces/default/notes?MINE", 403, false),
        ("DELETE", "watch/namespaces/default/notes/mine", 405, false),
        ("PUT", "watch/namespaces/default/notes/mine", 405, false),
    ];
    for (method, rest, code, has_note) in cases {
        let url = format!("/apis/example.com/v1/{}", rest.replace("MINE", "fieldSelector=metadata.name%3Dmine"));
        let request = http::Request::builder().method(method).uri(url).header("authorization", "Bearer guest");
        let answer = send(&service, request, "").await;
        assert_eq!((answer.0, answer.1.contains("\"open\"")), (code, has_note), "{method} {rest}: {}", answer.1);
        assert!(!answer.1.contains("secret"), "{method} {rest}");
    }
    assert_eq!(get(&service, "root", "/apis/example.com/v1/notes").await, before);
}

/// Watches are not counted among the requests in flight, so nothing would bound the memory of their bodies.
#[tokio::test(start_paused = true)]
async fn the_body_of_a_watch_is_not_read() {
    let service = ready(server(&[])).await.service;
    let endless = Body::from_stream(futures_util::stream::pending());
    let request = http::Request::get(format!("{NOTES}?watch=1")).header("authorization", "Bearer root");
    assert_eq!(service.respond(request.body(endless).unwrap()).await.status(), 200);
}
