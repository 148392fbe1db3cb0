//! Tokens, passwords and impersonation.

use std::fs;
use std::sync::{Arc, Mutex};

use apimachinery_client::{Bytes, Config, ErrorKind, HttpTransport};
use http::Request;
use tempfile::NamedTempFile;

use crate::network::mock::*;

fn token_file(mock: &mut Mock, content: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, content).unwrap();
    mock.config.credentials.token_file = Some(file.path().to_owned());
    file
}

#[tokio::test]
async fn a_token_or_a_password_is_sent_unless_the_request_has_its_own() {
    let mut mock = Mock::plain(ok).await;
    get(&mock.transport()).await.unwrap();
    get(&transport(&config(&format!("http://me:p%40ss@{}", mock.address)))).await.unwrap();

    let mut basic = mock.config.clone();
    basic.credentials.username = Some("me".to_owned());
    basic.credentials.password = Some("p@ss".into());
    get(&transport(&basic)).await.unwrap();

    mock.config.credentials.token = Some("s3cret\n".into());
    get(&mock.transport()).await.unwrap();
    let own = Request::get("/").header("authorization", "Bearer own").body(Bytes::new()).unwrap();
    send(&mock.transport(), own).await.unwrap();

    let expected = ["", "Basic bWU6cEBzcw==", "Basic bWU6cEBzcw==", "Bearer s3cret", "Bearer own"];
    assert_eq!(mock.headers("authorization"), expected);
    assert_eq!(mock.seen()[1].header("host"), mock.address.to_string());
    assert!(!format!("{:?}", mock.transport()).contains("s3cret"));
}

#[tokio::test]
async fn a_token_file_wins_however_it_was_saved() {
    let mut mock = Mock::plain(ok).await;
    mock.config.credentials.token = Some("inline".into());
    for content in [&b"ab"[..], b" ab\r\n", b"\xef\xbb\xbfab\n", b"\xff\xfea\0b\0\r\0\n\0", b"\xfe\xff\0a\0b"] {
        let _file = token_file(&mut mock, content);
        get(&mock.transport()).await.unwrap();
    }
    assert_eq!(mock.headers("authorization"), ["Bearer ab"; 5]);

    // The last file has been deleted.
    get(&mock.transport()).await.unwrap();
    assert_eq!(mock.headers("authorization")[5], "Bearer inline");
}

#[tokio::test]
async fn a_token_file_is_read_each_minute_and_its_last_good_token_is_kept() {
    let mut mock = Mock::plain(ok).await;
    let file = token_file(&mut mock, "one");
    let transport = mock.transport();
    fs::write(&file, "two").unwrap();
    get(&transport).await.unwrap();
    for content in ["two", "", "a\nb", "three"] {
        fs::write(&file, content).unwrap();
        skip(61).await;
        get(&transport).await.unwrap();
    }
    drop(file);
    skip(61).await;
    get(&transport).await.unwrap();
    let expected = ["one", "two", "two", "two", "three", "three"].map(|token| format!("Bearer {token}"));
    assert_eq!(mock.headers("authorization"), expected);
}

#[tokio::test]
async fn after_a_401_a_request_is_sent_once_more_only_with_a_new_token() {
    let accepted = Arc::new(Mutex::new("Bearer two"));
    let shared = accepted.clone();
    let handler =
        move |seen: &Seen| if seen.header("authorization") == *shared.lock().unwrap() { ok(seen) } else { code(401) };
    let mut mock = Mock::tls("h2", handler).await;
    let file = token_file(&mut mock, "one");
    let transport = mock.transport();
    assert_eq!(get(&transport).await.unwrap(), "401");

    fs::write(&file, "two").unwrap();
    let write = Request::post("/").body(Bytes::from("object")).unwrap();
    assert_eq!(send(&transport, write).await.unwrap().status(), 200);
    assert_eq!(mock.seen()[2].request.body(), "object");

    *accepted.lock().unwrap() = "nothing";
    fs::write(&file, "three").unwrap();
    assert_eq!(get(&transport).await.unwrap(), "401");
    let expected = ["one", "one", "two", "two", "three"].map(|token| format!("Bearer {token}"));
    assert_eq!(mock.headers("authorization"), expected);
}

#[tokio::test]
async fn impersonation_is_sent_with_escaped_keys() {
    let mut mock = Mock::tls("h2", ok).await;
    let impersonation = &mut mock.config.impersonation;
    impersonation.user = Some("zoë".to_owned());
    impersonation.uid = Some("7".to_owned());
    impersonation.groups = vec!["a".to_owned(), "b,c".to_owned()];
    impersonation.extra.insert("acme.com/é 100%".to_owned(), vec!["x".to_owned(), "y".to_owned()]);
    get(&mock.transport()).await.unwrap();

    let seen = &mock.seen()[0];
    assert_eq!(seen.header("impersonate-user"), "zoë");
    assert_eq!(seen.header("impersonate-uid"), "7");
    assert_eq!(seen.header("impersonate-group"), "a|b,c");
    assert_eq!(seen.header("impersonate-extra-acme.com%2f%c3%a9%20100%25"), "x|y");
}

#[test]
fn unusable_settings_are_named_and_not_quoted() {
    let check = |expected: &str, change: &dyn Fn(&mut Config)| {
        let mut config = config("http://127.0.0.1");
        config.origin = Some("here".to_owned());
        change(&mut config);
        assert_error(HttpTransport::new(config), ErrorKind::Config, &format!("here: {expected}"));
    };
    check("the token has a line break", &|config| config.credentials.token = Some("s3cret\nmore".into()));
    check("the user to impersonate has a line break", &|config| config.impersonation.user = Some("s3cret\r\n".into()));
    check("impersonating a UID, groups", &|config| config.impersonation.groups = vec!["a".to_owned()]);
    check("there is both a token and a username", &|config| {
        config.credentials.token = Some("s3cret".into());
        config.credentials.username = Some("me".to_owned());
    });

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("token");
    let with_file = |config: &mut Config| config.credentials.token_file = Some(path.clone());
    check(&format!("cannot read the token file {}", path.display()), &with_file);
    fs::write(&path, "\n").unwrap();
    check(&format!("the token file {} is empty", path.display()), &with_file);
    fs::File::create(&path).unwrap().set_len(9 << 20).unwrap();
    check(&format!("the token file {} is larger than 8 MiB", path.display()), &with_file);
}
