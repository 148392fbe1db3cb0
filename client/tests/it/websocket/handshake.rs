use apimachinery_client::{Body, ErrorKind};
use http::{HeaderValue, StatusCode};

use super::{Response, V4, serve, serve_spoiled};

fn set(response: &mut Response, name: &'static str, value: &'static str) {
    response.headers_mut().insert(name, HeaderValue::from_static(value));
}

#[tokio::test(start_paused = true)]
async fn a_bad_handshake_is_an_error_that_names_the_pod() {
    type Spoil = fn(&mut Response);
    let cases: [(Spoil, &str); 7] = [
        (|response| *response.status_mut() = StatusCode::OK, "200 OK and no WebSocket"),
        (|response| *response.status_mut() = StatusCode::BAD_GATEWAY, "502 Bad Gateway"),
        (|response| set(response, "sec-websocket-accept", "AAAA"), "not a valid WebSocket handshake"),
        (|response| set(response, "upgrade", "SPDY/3.1"), "not a valid WebSocket handshake"),
        (|response| set(response, "sec-websocket-protocol", "channel.k8s.io"), "did not agree"),
        (|response| drop(response.headers_mut().remove("sec-websocket-protocol")), "did not agree"),
        (|response| *response.body_mut() = Body::default(), "did not hand over"),
    ];
    for (spoil, expected) in cases {
        let (pods, _server) = serve_spoiled(V4, spoil).await;
        let error = pods.exec("web", ["ls"]).output().await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Response, "{error}");
        let message = error.to_string();
        assert!(message.starts_with(r#"cannot run a command in pods "web" in "default": "#), "{message}");
        assert!(message.contains(expected), "{message}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_request_that_cannot_work_is_not_sent() {
    let (pods, _server) = serve(V4).await;
    let errors = [
        pods.exec("web", [""; 0]).output().await.unwrap_err(),
        pods.exec("web", [""]).output().await.unwrap_err(),
        pods.exec("", ["ls"]).output().await.unwrap_err(),
        pods.attach("a/b").await.unwrap_err(),
        pods.port_forward("web", 0).await.unwrap_err(),
    ];
    for error in errors {
        assert_eq!(error.kind(), ErrorKind::Request, "{error}");
    }
}
