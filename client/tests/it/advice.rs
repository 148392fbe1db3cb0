//! The errors that a newcomer meets say what to do.

use apimachinery::Unstructured;
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::config::{Environment, Kubeconfig};
use apimachinery_client::{Client, Error};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use crate::network::mock::{Mock, Seen};
use crate::scripted::{Answer, SECOND, Server, object, status};

#[track_caller]
fn assert_says(error: &Error, expected: &str) {
    let message = error.to_string();
    assert!(message.contains(expected) && !message.contains("hunter2"), "{message}");
}

#[tokio::test(start_paused = true)]
async fn only_the_servers_own_404_means_a_missing_resource() {
    for (answer, is_not_served, advice) in [
        (
            Answer::new(404, "text/plain; charset=utf-8").then("404 page not found\n"),
            true,
            "is the resource installed?",
        ),
        (Answer::new(404, "text/plain").then("default backend - 404"), false, "check the server's URL"),
        (Answer::new(404, "application/json").then("{}"), false, "check the server's URL"),
        (Answer::html(404), false, "check the server's URL"),
    ] {
        let error = Server::script([answer]).maps().get("web").await.unwrap_err();
        assert_eq!(error.is_not_served(), is_not_served, "{error}");
        assert_says(&error, advice);
    }
}

#[tokio::test(start_paused = true)]
async fn plain_http_on_a_tls_port_asks_for_https() {
    let answer = Answer::new(400, "").then("Client sent an HTTP request to an HTTPS server.\n");
    assert_says(&Server::script([answer]).maps().get("web").await.unwrap_err(), "start its URL with https://");
}

#[tokio::test(start_paused = true)]
async fn a_wait_that_fails_says_that_the_deletion_was_accepted() {
    let server = Server::new(|sent| if sent.index == 0 { Answer::ok(object("web", 1)) } else { Answer::status(403) });
    let error = server.maps().delete("web").wait(60 * SECOND).await.unwrap_err();
    assert!(error.is_forbidden());
    assert_says(&error, r#"the deletion of "web" was accepted"#);
}

#[tokio::test(start_paused = true)]
async fn a_field_that_the_server_has_sent_does_not_fail_an_update() {
    let mut stored = object("web", 1);
    stored["added"] = json!(1);
    let server = Server::new(move |sent| {
        if sent.parameter("fieldValidation") != Some("Strict") {
            return Answer::ok(&stored);
        }
        let mut refused = status(400);
        let is_misspelled = String::from_utf8_lossy(sent.request.body()).contains("daat");
        let more = if is_misspelled { r#", unknown field "daat""# } else { "" };
        refused["message"] = json!(format!(r#"strict decoding error: unknown field "added"{more}"#));
        Answer::new(400, "application/json").then(refused)
    });
    let maps = server.maps().with_type::<Unstructured>();
    let mut map = maps.get("web").await.unwrap();
    maps.update(&map).await.unwrap();
    assert_eq!(server.sent().last().unwrap().parameter("fieldValidation"), Some("Warn"));

    map.set(["daat"], 1).unwrap();
    assert_says(&maps.update(&map).await.unwrap_err(), r#""default": unknown field "daat"; check"#);
}

fn kubeconfig(cluster: &str, user: &str) -> String {
    format!(
        "current-context: x
contexts: [{{name: x, context: {{cluster: c, user: jo}}}}]
clusters: [{{name: c, cluster: {{{cluster}}}}}]
users: [{{name: jo, user: {{{user}}}}}]
"
    )
}

#[tokio::test]
async fn a_refused_login_names_its_settings_and_their_unknown_keys() {
    let mock = Mock::tls("h2", |seen: &Seen| {
        let code = if seen.header("authorization").is_empty() { 403 } else { 401 };
        http::Response::builder().status(code).body(status(code).to_string().into()).unwrap()
    })
    .await;
    let insecure = "insecure-skip-tls-verify: true";
    for (trust, user, expected) in [
        (insecure, "token: hunter2", r#"is from kubeconfig: context "x", user "jo"; it may have expired"#),
        (insecure, "token: Bearer hunter2", "remove the word Bearer"),
        (insecure, "", "no credential was sent"),
        (insecure, "Token: hunter2", r#"the user "jo" has keys that are unknown and ignored: `Token`"#),
        (insecure, "'token:hunter2': null", "ignored: <redacted>"),
        ("certificate_authority: ca.crt", "token: hunter2", "ignored: `certificate_authority`"),
    ] {
        let text = kubeconfig(&format!("server: 'https://{}', {trust}", mock.address), user);
        let client = Client::new(Kubeconfig::from_text(text).unwrap().resolve(None).unwrap()).unwrap();
        assert_says(&client.api::<ConfigMap>().get("web").await.unwrap_err(), expected);
    }
}

#[test]
fn a_kubeconfig_that_cannot_be_used_says_why() {
    let misspelled = kubeconfig("Server: 'https://shop.test'", "token: hunter2");
    assert_says(&Kubeconfig::from_text(&misspelled).unwrap().resolve(None).unwrap_err(), "ignored: `Server`");

    let encoded = BASE64_STANDARD.encode(misspelled);
    for text in [format!("{}\r\n{}\r\n", &encoded[..76], &encoded[76..]), encoded] {
        assert_says(&Kubeconfig::from_text(text).unwrap_err(), "in base64; decode it");
    }

    assert_says(&Kubeconfig::from_file("~/no/config").unwrap_err(), "only a shell expands ~");
    for (variable, expected) in [("~/no/config", "only a shell expands ~"), ("no/a,no/b", "not with commas")] {
        let mut environment = Environment::default();
        environment.kubeconfig = Some(variable.into());
        assert_says(&environment.infer(None).unwrap_err(), expected);
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_plugin_script_with_a_bad_first_line_says_so() {
    let mut mock = Mock::plain(crate::network::mock::ok).await;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plugin");
    for (script, expected) in [
        ("#!/bin/sh\r\necho\r\n", "CRLF line endings"),
        ("#!/usr/bin/env sh\r\necho\r\n", "CRLF line endings"),
        ("#!/no/such/interpreter\n", "the interpreter in its #! line does not"),
    ] {
        // A file that this process had open for writing could be busy in a child of another test.
        let mut write = std::process::Command::new("sh");
        write.args(["-c", r#"printf %s "$1" >"$0" && chmod +x "$0""#]).arg(&path).arg(script);
        assert!(write.status().unwrap().success());
        mock.config.credentials.exec = Some(apimachinery_client::config::ExecPlugin::new(&path));
        assert_says(&Client::new(mock.config.clone()).unwrap().get_raw("/").await.unwrap_err(), expected);
    }
}
