//! `HttpTransport` against kube-apiserver: each kind of credential, its stream limit and its compression.

use std::fs;

use apimachinery_client::config::{Credentials, ExecPlugin, Pem};
use apimachinery_client::{Bytes, Config, HttpTransport, Transport};
use futures_util::future::join_all;
use http::{Request, Version};
use serde_json::{Value, json};

fn transport(change: impl FnOnce(&mut Config)) -> HttpTransport {
    let mut config = Config::infer().unwrap();
    change(&mut config);
    HttpTransport::new(config).unwrap()
}

fn signed_in_with(change: impl FnOnce(&mut Credentials)) -> HttpTransport {
    transport(|config| {
        config.credentials = Credentials::default();
        change(&mut config.credentials);
    })
}

async fn fetch(transport: &HttpTransport, request: Request<Bytes>) -> Value {
    let mut body = transport.send(request).await.unwrap().into_body();
    let mut bytes = Vec::new();
    while let Some(chunk) = body.next().await {
        bytes.extend(chunk.unwrap());
    }
    serde_json::from_slice(&bytes).unwrap()
}

fn get(path: &str) -> Request<Bytes> {
    Request::get(path).body(Bytes::new()).unwrap()
}

async fn post(transport: &HttpTransport, path: &str, object: Value) -> Value {
    let request = Request::post(path).header("content-type", "application/json").body(object.to_string().into());
    fetch(transport, request.unwrap()).await
}

/// Who the server takes us for.
async fn user(transport: &HttpTransport) -> Value {
    let review = post(transport, "/apis/authentication.k8s.io/v1/selfsubjectreviews", json!({})).await;
    assert_eq!(review["kind"], "SelfSubjectReview", "{review}");
    review["status"]["userInfo"].clone()
}

/// The name and a token of a new service account.
async fn service_account() -> (String, String) {
    let admin = transport(|_| {});
    let accounts = "/api/v1/namespaces/default/serviceaccounts";
    let account = post(&admin, accounts, json!({"metadata": {"generateName": "credentials-"}})).await;
    let name = account["metadata"]["name"].as_str().unwrap();
    let issued = post(&admin, &format!("{accounts}/{name}/token"), json!({"spec": {}})).await;
    (format!("system:serviceaccount:default:{name}"), issued["status"]["token"].as_str().unwrap().to_owned())
}

#[tokio::test]
async fn a_client_certificate_signs_in() {
    let file = |variable| Some(Pem::File(std::env::var_os(variable).unwrap().into()));
    let transport = signed_in_with(|credentials| {
        credentials.client_certificate = file("APIMACHINERY_CLIENT_CERTIFICATE");
        credentials.client_key = file("APIMACHINERY_CLIENT_KEY");
    });
    assert_eq!(user(&transport).await["username"], "alice");
}

#[tokio::test]
async fn a_rotated_token_file_is_read_after_a_401() {
    let (name, token) = service_account().await;
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "expired").unwrap();
    let transport = signed_in_with(|credentials| credentials.token_file = Some(file.path().to_owned()));
    assert_eq!(fetch(&transport, get("/api")).await["reason"], "Unauthorized");
    fs::write(&file, token).unwrap();
    assert_eq!(user(&transport).await["username"], name);
}

#[tokio::test]
async fn a_plugin_runs_again_after_a_401() {
    let (name, token) = service_account().await;
    let folder = tempfile::tempdir().unwrap();
    let script = r#"[ -e "$0/ran" ] || TOKEN=expired; touch "$0/ran"
        printf '{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "%s"}}' "$TOKEN""#;
    let mut exec = ExecPlugin::new("sh");
    exec.args = vec!["-c".into(), script.into(), folder.path().to_str().unwrap().into()];
    exec.env = vec![("TOKEN".to_owned(), token.into())];
    let transport = signed_in_with(|credentials| credentials.exec = Some(exec));
    assert_eq!(user(&transport).await["username"], name);
}

#[tokio::test]
async fn the_server_reads_back_whom_we_impersonate() {
    let transport = transport(|config| {
        config.impersonation.user = Some("zoë".to_owned());
        config.impersonation.uid = Some("7".to_owned());
        config.impersonation.groups = vec!["a, b".to_owned(), "system:authenticated".to_owned()];
        config.impersonation.extra.insert("acme.com/é 100%".to_owned(), vec!["x".to_owned(), "y".to_owned()]);
    });
    let expected = json!({
        "username": "zoë",
        "uid": "7",
        "groups": ["a, b", "system:authenticated"],
        "extra": {"acme.com/é 100%": ["x", "y"]},
    });
    assert_eq!(user(&transport).await, expected);
}

#[tokio::test]
async fn three_hundred_watches_run_beside_a_get() {
    let transport = transport(|_| {});
    let _watches = join_all((0..300).map(|_| async {
        let path = "/api/v1/namespaces?watch=true&resourceVersion=0&fieldSelector=metadata.name%3Ddefault";
        let mut response = transport.send(get(path)).await.unwrap();
        assert_eq!(response.version(), Version::HTTP_2);
        assert!(response.body_mut().next().await.unwrap().unwrap().starts_with(br#"{"type":"ADDED""#));
        response
    }))
    .await;
    assert_eq!(fetch(&transport, get("/api/v1/namespaces/default")).await["kind"], "Namespace");
}

#[tokio::test]
async fn a_large_response_is_compressed_and_comes_out_whole() {
    let transport = transport(|_| {});
    let text: String = (0..100_000).map(|number| format!("{number} ")).collect();
    let object = json!({"metadata": {"generateName": "compressed-"}, "data": {"text": text}});
    let path = "/api/v1/namespaces/default/configmaps?dryRun=All";
    assert!(post(&transport, path, object.clone()).await["data"]["text"] == text);

    let raw = Request::post(path).header("accept-encoding", "gzip").body(object.to_string().into()).unwrap();
    assert_eq!(transport.send(raw).await.unwrap().headers()["content-encoding"], "gzip");
}
