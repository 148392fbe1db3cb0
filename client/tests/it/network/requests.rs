//! What holds over every protocol: addresses, bodies, upgrades, redirects and the end of connections.

use std::time::Duration;

use apimachinery_client::{Body, Bytes, ErrorKind, HttpTransport};
use futures_util::{StreamExt, stream};
use http::{Request, Response, Version};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpSocket;

use super::mock::*;

async fn every_protocol(handler: impl Handler + Clone) -> [Mock; 3] {
    [Mock::tls("h2", handler.clone()).await, Mock::tls("http/1.1", handler.clone()).await, Mock::plain(handler).await]
}

fn redirect(location: &str) -> Response<Body> {
    Response::builder().status(307).header("location", location).body(Body::default()).unwrap()
}

#[tokio::test]
async fn requests_arrive_whole_and_share_a_connection() {
    let echo = |seen: &Seen| Response::new(seen.request.body().clone().into());
    let versions = [Version::HTTP_2, Version::HTTP_11, Version::HTTP_11];
    for (mock, version) in every_protocol(echo).await.iter().zip(versions) {
        let transport = mock.transport();
        let body = Bytes::from(vec![7; 3 << 20]);
        let response = send(&transport, Request::put("/a?b=c").body(body.clone()).unwrap()).await.unwrap();
        assert!(read(response.into_body()).await.unwrap() == body);
        assert_eq!(get(&transport).await.unwrap(), "");

        let seen = &mock.seen()[0];
        assert_eq!((seen.request.version(), seen.path()), (version, "/a?b=c"));
        assert_eq!(seen.header("content-length"), body.len().to_string());
        let host = seen.request.uri().authority().map_or(seen.header("host"), ToString::to_string);
        assert_eq!(host, mock.address.to_string());
        assert_eq!(mock.opened(), 1);
    }
}

#[tokio::test]
async fn the_path_of_the_server_comes_first_and_a_request_cannot_choose_the_host() {
    let (mock, other) = (Mock::plain(ok).await, Mock::plain(ok).await);
    let transport = transport(&config(&format!("http://{}/k8s/clusters/c1/", mock.address)));
    call(&transport, "GET", &format!("http://{}/api?limit=1", other.address)).await.unwrap();
    assert_eq!(mock.seen()[0].path(), "/k8s/clusters/c1/api?limit=1");
    assert_eq!(other.opened(), 0);
}

#[test]
fn a_bad_url_is_reported_with_the_origin_of_the_settings() {
    for (url, expected) in [
        ("ftp://127.0.0.1", "context \"a\": the server's URL must start with https://"),
        ("/api", "context \"a\": the server's URL must start with https://"),
        ("https://me:s3cret@127.0.0.1:99999", "context \"a\": the port"),
    ] {
        let mut config = config(url);
        config.origin = Some("context \"a\"".to_owned());
        assert!(
            assert_error(HttpTransport::new(config), ErrorKind::Config, expected).to_string().starts_with(expected)
        );
    }
}

#[tokio::test]
async fn a_server_that_is_down_or_silent_is_a_connect_error() {
    let unopened = TcpSocket::new_v4().unwrap();
    unopened.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let url = format!("http://{}", unopened.local_addr().unwrap());
    assert_error(get(&transport(&config(&url))).await, ErrorKind::Connect, &format!("no connection to {url}"));

    let mut silent = config(&format!("https://{}", listen(|stream, _| drain(stream)).await));
    silent.tls.insecure_skip_verify = true;
    let transport = transport(&silent).connect_timeout(Duration::from_millis(50));
    assert_error(get(&transport).await, ErrorKind::Connect, "no connection to https://127.0.0.1");
}

#[tokio::test]
async fn a_body_that_is_cut_short_ends_with_an_error() {
    let (cut, wait) = tokio::sync::watch::channel(());
    let handler = move |_: &Seen| {
        let mut wait = wait.clone();
        wait.mark_unchanged();
        let failure = async move {
            wait.changed().await.unwrap();
            Err(apimachinery_client::Error::new(ErrorKind::Interrupted, "cut"))
        };
        Response::new(Body::from_stream(stream::iter([Ok(Bytes::from("event"))]).chain(stream::once(failure))))
    };
    for mock in every_protocol(handler).await {
        let body = watch(&mock.transport()).await;
        cut.send_replace(());
        assert_error(read(body).await, ErrorKind::Interrupted, "broke off in mid-response");
    }
}

#[tokio::test]
async fn dropping_the_transport_and_its_bodies_ends_every_task() {
    for mock in every_protocol(watch_or_ok).await {
        let metrics = tokio::runtime::Handle::current().metrics();
        let tasks = metrics.num_alive_tasks();
        let transport = mock.transport();
        let mut body = watch(&transport).await;
        get(&transport).await.unwrap();

        drop(transport);
        assert!(tokio::time::timeout(Duration::from_millis(50), body.next()).await.is_err(), "the watch goes on");
        drop(body);
        eventually(|| mock.closed() == mock.opened() && metrics.num_alive_tasks() == tasks).await;
    }
}

#[tokio::test]
async fn an_idle_connection_is_closed_and_a_quiet_watch_is_not() {
    for mock in every_protocol(watch_or_ok).await {
        let transport = mock.transport().ping_after(Duration::MAX);
        let mut body = watch(&transport).await;
        skip(200).await;
        assert!(tokio::time::timeout(Duration::from_millis(50), body.next()).await.is_err());
        drop(body);
        get(&transport).await.unwrap();

        skip(91).await;
        eventually(|| mock.closed() == mock.opened()).await;
        assert_eq!(call(&transport, "POST", "/").await.unwrap(), "ok");
    }
}

#[tokio::test]
async fn an_upgrade_gets_its_own_connection() {
    let handler = |seen: &Seen| match seen.path() {
        "/exec" => Response::builder().status(101).header("upgrade", "echo").body(Body::default()).unwrap(),
        _ => Response::builder().status(403).body("forbidden".into()).unwrap(),
    };
    let upgrade =
        |path| Request::get(path).header("connection", "upgrade").header("upgrade", "echo").body(Bytes::new());
    for mut mock in every_protocol(handler).await {
        mock.config.credentials.token = Some("token".into());
        let transport = mock.transport();
        get(&transport).await.unwrap();

        let response = send(&transport, upgrade("/exec").unwrap()).await.unwrap();
        assert_eq!(response.status(), 101);
        let mut connection = response.into_body().into_connection().unwrap();
        connection.write_u32(42).await.unwrap();
        assert_eq!(connection.read_u32().await.unwrap(), 42);
        let seen = &mock.seen()[1];
        assert_eq!((seen.connection, seen.header("authorization").as_str()), (1, "Bearer token"));

        let response = send(&transport, upgrade("/other").unwrap()).await.unwrap();
        assert_eq!(read(response.into_body()).await.unwrap(), b"forbidden");
        drop(connection);
        eventually(|| mock.closed() == 2).await;
    }
}

#[tokio::test]
async fn a_read_follows_redirects_within_the_server() {
    let mut mock = Mock::plain(|seen: &Seen| match seen.path() {
        "/start" => redirect("/a/b"),
        "/a/b" => redirect("c"),
        "/a/c" => redirect("?d"),
        "/a/c?d" => redirect(&format!("http://{}/e", seen.header("host"))),
        "/e" => redirect(&format!("//{}/end#part", seen.header("host"))),
        "/end" => ok(seen),
        _ => redirect("/loop"),
    })
    .await;
    mock.config.credentials.token = Some("token".into());
    let transport = mock.transport();
    assert_eq!(call(&transport, "GET", "/start").await.unwrap(), "ok");
    assert_eq!(mock.headers("authorization"), ["Bearer token"; 6]);

    assert_error(call(&transport, "POST", "/start").await, ErrorKind::Response, "not followed for a POST");
    assert_eq!(mock.seen().len(), 7);
    assert_error(call(&transport, "GET", "/loop").await, ErrorKind::Response, "more than 5 times");

    let relayed = Request::get("/start").extension(apimachinery_client::Relayed).body(Bytes::new()).unwrap();
    assert_eq!(send(&transport, relayed).await.unwrap().status(), 307);
}

#[tokio::test]
async fn a_redirect_to_another_origin_is_not_followed() {
    let other = Mock::plain(ok).await;
    let mock = Mock::plain(|seen: &Seen| redirect(&seen.header("go-to"))).await;
    let (own, foreign) = (mock.address, other.address);
    for (location, expected) in [
        (format!("http://{foreign}/s3cret?state=s3cret"), format!("to http://{foreign},")),
        (format!("//{foreign}"), format!("to http://{foreign},")),
        (format!("http://{own}@{foreign}/"), format!("to http://{foreign},")),
        (format!("http://me:s3cret@{foreign}/"), format!("to http://{foreign},")),
        (format!("https://{own}/"), format!("to https://{own},")),
        ("mailto:s3cret".to_owned(), "other than an HTTP URL".to_owned()),
    ] {
        let request = Request::get("/").header("go-to", location).body(Bytes::new()).unwrap();
        assert_error(send(&mock.transport(), request).await, ErrorKind::Response, &expected);
    }
    assert_eq!(other.opened(), 0);
}
