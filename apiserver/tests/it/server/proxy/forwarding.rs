//! What is forwarded is done in the caller's name.

use super::*;

#[tokio::test(start_paused = true)]
async fn a_write_carries_the_callers_name_and_none_of_their_claims() {
    let upstream = Upstream::start().await;
    let proxy = upstream.proxy(&[]);
    let note = json!({"apiVersion": "example.com/v1", "kind": "Note", "metadata": {"name": "a"}}).to_string();
    let post = |token: &str| {
        http::Request::post(NOTES)
            .header("authorization", format!("Bearer {token}"))
            .header("content-type", "application/json")
            .header("x-remote-user", "admin")
            .header("x-user-of-another-front-proxy", "admin")
            .header("connection", "impersonate-user, user-agent")
            .header("user-agent", "for this hop")
    };
    assert_eq!(send(&proxy, post(BOB), note.clone()).await.0, 403);
    assert_eq!(send(&proxy, post(ALICE).header("impersonate-group", "system:masters"), note.clone()).await.0, 403);
    let (code, body) = send(&proxy, post(ALICE).header("upgrade", "websocket"), note.clone()).await;
    assert!(code == 400 && body.contains("does not upgrade"), "{body}");
    assert_eq!(upstream.take_forwarded(), []);

    assert_eq!(send(&proxy, post(ALICE), note.clone()).await.0, 201);
    let (_, headers) = upstream.take_forwarded().remove(0);
    let mut headers =
        Vec::from_iter(headers.iter().map(|(name, value)| format!("{name}: {}", value.to_str().unwrap())));
    headers.sort();
    assert_eq!(
        headers,
        ["content-type: application/json", "impersonate-group: system:authenticated", "impersonate-user: alice"]
    );
    assert_eq!(send(&proxy, post(ALICE), note).await.0, 409);
}

#[tokio::test(start_paused = true)]
async fn a_caller_without_rights_gets_nothing_on_any_path() {
    let upstream = Upstream::start().await;
    upstream.apply("default", "a", "red").await;
    let proxy = upstream.proxy(&["--cache=example.com/v1/notes"]);
    let subresource = format!("{NOTES}/a/status");
    for path in [NOTES, &subresource, "/apis/example.com/v1", "/apis/example.com/v1/watch/notes", "/metrics"] {
        for method in ["GET", "HEAD", "POST", "DELETE", "OPTIONS"] {
            let request = || http::Request::builder().method(method).uri(path);
            assert_eq!(send(&proxy, request(), "").await.0, 401, "{method} {path}");
            let as_bob = request().header("authorization", format!("Bearer {BOB}"));
            assert_eq!(send(&proxy, as_bob, "").await.0, 403, "{method} {path}");
        }
    }
    assert_eq!(upstream.take_forwarded(), []);
}

#[tokio::test(start_paused = true)]
async fn a_name_that_a_header_would_change_is_refused() {
    let upstream = Upstream::start().await;
    upstream.reviews.state().users.insert(" alice");
    upstream.reviews.state().allowed.insert(" alice");
    let (code, body) = get(&upstream.proxy(&[]), "token-of- alice", NOTES).await;
    assert!(code == 403 && body.contains("do not fit in a header"), "{body}");
    assert!(upstream.requests.lock().unwrap().is_empty());
}

#[test]
fn a_resource_in_a_flag_needs_its_version() {
    for resource in ["pods", "apps/deployments", "v1/Pods", "v1/..", "a/b/c/d", ""] {
        let error = ProxyOptions::from_flags(["--cache", resource]).unwrap_err();
        assert!(error.to_string().contains("such as v1/pods"), "{resource}: {error}");
    }
    assert!(ProxyOptions::default().bind_address.is_loopback());
}

#[tokio::test(start_paused = true)]
async fn the_body_of_a_read_is_not_waited_for() {
    let proxy = Upstream::start().await.proxy(&[]);
    for path in [NOTES.to_owned(), format!("{NOTES}/a/log")] {
        let request = http::Request::get(path).header("authorization", format!("Bearer {BOB}"));
        let endless = Body::from_stream(stream::pending());
        assert_eq!(proxy.respond(request.body(endless).unwrap()).await.status(), 403);
    }
}
