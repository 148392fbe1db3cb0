//! The webhook server with mounted certificates, called as kube-apiserver would call it.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::meta::Status;
use apimachinery::scheme::Scheme;
use apimachinery::webhook::AdmissionResponse;
use apimachinery::{Bytes, Metadata, Value, json};
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::config::Pem;
use apimachinery_client::{Client, Config, ResponseFuture, Transport, http};
use apimachinery_runtime::serving::{Health, Metrics, Running};
use apimachinery_runtime::webhook::{Admission, Webhooks};
use apimachinery_runtime::{Error, ErrorKind, Result};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use serde_json::json;
use tempfile::TempDir;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

crate::pizzas::pizzas!(pizza, "example.com");

/// With mounted certificates, the server has no reason to call the cluster.
struct NoCluster;

impl Transport for NoCluster {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        panic!("the cluster was asked for {}", request.uri())
    }
}

struct Pair {
    authority: String,
    certificate: String,
    key: String,
}

impl Pair {
    fn new() -> Self {
        let mut authority = CertificateParams::default();
        authority.distinguished_name.push(DnType::CommonName, "authority");
        authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
        let key = KeyPair::generate().unwrap();
        let leaf = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap().signed_by(&key, &authority).unwrap();
        Self { authority: authority.pem(), certificate: leaf.pem(), key: key.serialize_pem() }
    }

    fn write(&self, folder: &Path) {
        fs::create_dir_all(folder).unwrap();
        fs::write(folder.join("tls.crt"), &self.certificate).unwrap();
        fs::write(folder.join("tls.key"), &self.key).unwrap();
    }

    /// A client with no connection yet, which trusts only this pair.
    fn caller(&self, running: &Running) -> Client {
        let mut config = Config::new(format!("https://{}", running.address()).parse().unwrap());
        config.tls.certificate_authority = Some(Pem::Data(self.authority.clone().into()));
        Client::new(config).unwrap()
    }

    async fn is_served(&self, running: &Running) -> bool {
        self.caller(running).get_raw("/").await.unwrap_err().kind() == ErrorKind::Status
    }
}

async fn start(webhooks: Webhooks, folder: &Path, metrics: &Metrics) -> Result<Running, Error> {
    let webhooks = webhooks.listen("127.0.0.1:0").mounted_certificates(folder);
    webhooks.start("pizzeria", &Client::from_transport(NoCluster), metrics, &Health::default()).await
}

struct Served {
    running: Running,
    caller: Client,
    metrics: Metrics,
    _folder: TempDir,
}

async fn serve(webhooks: Webhooks) -> Served {
    let folder = TempDir::new().unwrap();
    let pair = Pair::new();
    pair.write(folder.path());
    let metrics = Metrics::default();
    let running = start(webhooks, folder.path(), &metrics).await.unwrap();
    Served { caller: pair.caller(&running), running, metrics, _folder: folder }
}

async fn post(caller: &Client, path: &str, body: serde_json::Value) -> Result<Value, Error> {
    let request = http::Request::post(path).header("content-type", "application/json; charset=utf-8");
    let response = caller.request(request.body(body.to_string()).unwrap()).await?;
    Ok(json::from_slice::<Value>(response.body())?["response"].clone())
}

async fn admit(caller: &Client, path: &str, operation: &str, object: serde_json::Value) -> Value {
    let (group, version) = object["apiVersion"].as_str().unwrap().split_once('/').unwrap_or(("", "v1"));
    let member = if operation == "DELETE" { "oldObject" } else { "object" };
    let kind = json!({"group": group, "version": version, "kind": object["kind"]});
    let request = json!({"uid": "7", "operation": operation, "kind": kind, member: object});
    let review = json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request});
    post(caller, path, review).await.unwrap()
}

async fn convert(caller: &Client, cuts: i32) -> Result<Value, Error> {
    let pizza = json!({"apiVersion": "example.com/v1", "kind": "Pizza", "metadata": {"name": "a"}, "cuts": cuts});
    let request = json!({"uid": "7", "desiredAPIVersion": "example.com/v2", "objects": [pizza]});
    let review = json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "ConversionReview", "request": request});
    post(caller, "/convert", review).await
}

fn patch_of(response: &Value) -> String {
    let patch: Bytes = json::from_slice(&json::to_vec(&response["patch"]).unwrap()).unwrap();
    String::from_utf8(patch.to_vec()).unwrap()
}

fn config_map(name: &str) -> serde_json::Value {
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "fromTheFuture": 1})
}

#[tokio::test]
async fn the_scheme_converts_validates_and_defaults() {
    let Served { caller, metrics, .. } = &serve(Webhooks::new(pizza::scheme())).await;
    assert_eq!(convert(caller, 13).await.unwrap_err().status().unwrap().code, 500);
    assert_eq!(convert(caller, 3).await.unwrap()["convertedObjects"][0]["slices"], Value::Int(6));

    let old = json!({"apiVersion": "example.com/v1", "kind": "Pizza", "metadata": {"name": "a"}, "cuts": -1});
    let denied = admit(caller, "/validate/pizzas.example.com", "CREATE", old).await;
    assert_eq!(denied["status"]["code"], Value::Int(422));
    let bare = json!({"apiVersion": "example.com/v2", "kind": "Pizza", "metadata": {"name": "a"}});
    let defaulted = admit(caller, "/default/pizzas.example.com", "CREATE", bare).await;
    assert_eq!(patch_of(&defaulted), r#"[{"op":"add","path":"/slices","value":8}]"#);

    let bare = json!({"apiVersion": "example.com/v1", "kind": "Pizza", "metadata": {"name": "a"}, "unknown": 1});
    let defaulted = admit(caller, "/default/pizzas.example.com", "CREATE", bare).await;
    assert_eq!(patch_of(&defaulted), r#"[{"op":"add","path":"/cuts","value":4}]"#);

    let text = metrics.render();
    for line in [
        "# TYPE controller_runtime_webhook_requests_total counter",
        r#"controller_runtime_webhook_requests_total{code="200",webhook="/convert"} 1"#,
        r#"controller_runtime_webhook_requests_total{code="500",webhook="/convert"} 1"#,
        r#"controller_runtime_webhook_requests_in_flight{webhook="/convert"} 0"#,
        r#"controller_runtime_webhook_latency_seconds_count{webhook="/convert"} 2"#,
        "controller_runtime_conversion_webhook_panics_total 1",
    ] {
        assert!(text.lines().any(|it| it == line), "{line} is not in\n{text}");
    }
}

async fn judge(admission: Admission<ConfigMap>) -> Result<AdmissionResponse> {
    match admission.object.name() {
        "denied" => Ok(AdmissionResponse::deny("no")),
        "status" => Err(Status::bad_request("no").into()),
        "error" => Err("no".into()),
        "panic" => panic!("no"),
        _ => Ok(AdmissionResponse::allow()),
    }
}

#[tokio::test]
async fn whatever_goes_wrong_in_a_handler_is_a_denial() {
    let Served { caller, .. } = &serve(Webhooks::new(Scheme::default()).validate(judge)).await;
    for operation in ["CREATE", "DELETE"] {
        for (name, code) in [("panic", 500), ("error", 500), ("status", 400), ("denied", 403)] {
            let response = admit(caller, "/validate-1/configmaps", operation, config_map(name)).await;
            assert_eq!((&response["allowed"], &response["status"]["code"]), (&false.into(), &code.into()), "{name}");
        }
        assert_eq!(admit(caller, "/validate-1/configmaps", operation, config_map("a")).await["allowed"], true.into());
    }
    let misfit = json!({"apiVersion": "v1", "kind": "ConfigMap", "data": 7});
    assert_eq!(admit(caller, "/validate-1/configmaps", "CREATE", misfit).await["allowed"], false.into());
}

#[tokio::test]
async fn a_mutation_patches_only_what_it_changed() {
    let webhooks = Webhooks::new(Scheme::default()).mutate::<ConfigMap>(async |mut admission| {
        admission.object.set_label("seen", "yes");
        Ok(admission.object)
    });
    let response = admit(&serve(webhooks).await.caller, "/mutate-1/configmaps", "CREATE", config_map("a")).await;
    assert_eq!(patch_of(&response), r#"[{"op":"add","path":"/metadata/labels","value":{"seen":"yes"}}]"#);
}

#[tokio::test]
async fn a_request_that_is_no_review_is_refused() {
    let Served { caller, metrics, .. } = &serve(Webhooks::new(pizza::scheme())).await;
    let validate = "/validate/pizzas.example.com";
    for (method, path, content_type, size, code) in [
        ("POST", "/made-up", "application/json", 1, 404),
        ("GET", "/convert", "application/json", 0, 405),
        ("POST", "/convert", "text/plain", 1, 415),
        ("POST", "/convert", "application/json", 0, 400),
        ("POST", validate, "application/json", 1, 400),
    ] {
        let request = http::Request::builder().method(method).uri(path).header("content-type", content_type);
        let error = caller.request(request.body(vec![b'x'; size]).unwrap()).await.unwrap_err();
        assert_eq!(error.status().unwrap().code, code, "{error}");
    }
    assert!(!metrics.render().contains("made-up"));
}

#[tokio::test]
async fn stopping_lets_a_review_finish() {
    let began = Arc::new(Notify::new());
    let signal = began.clone();
    let webhooks = Webhooks::new(Scheme::default()).validate::<ConfigMap>(move |_| {
        signal.notify_one();
        async {
            sleep(Duration::from_millis(200)).await;
            Ok(AdmissionResponse::allow())
        }
    });
    let Served { running, caller, _folder, .. } = serve(webhooks).await;
    let stop = async {
        began.notified().await;
        running.stop().await;
    };
    let (response, ()) = tokio::join!(admit(&caller, "/validate-1/configmaps", "CREATE", config_map("a")), stop);
    assert_eq!(response["allowed"], true.into());
}

#[cfg(unix)]
#[tokio::test]
async fn certificates_follow_the_kubelet_and_a_bad_pair_is_passed_over() {
    use std::os::unix::fs::symlink;

    let folder = TempDir::new().unwrap();
    let at = |name: &str| folder.path().join(name);
    let swap_in = |pair: &Pair, name: &str| {
        pair.write(&at(name));
        symlink(name, at("..data_tmp")).unwrap();
        fs::rename(at("..data_tmp"), at("..data")).unwrap();
    };
    let (first, second) = (Pair::new(), Pair::new());
    swap_in(&first, "..1");
    symlink("..data/tls.crt", at("tls.crt")).unwrap();
    symlink("..data/tls.key", at("tls.key")).unwrap();
    let running = start(Webhooks::new(Scheme::default()), folder.path(), &Metrics::default()).await.unwrap();

    swap_in(&Pair { key: second.key.clone(), ..Pair::new() }, "..2");
    sleep(Duration::from_millis(1500)).await;
    assert!(first.is_served(&running).await);
    assert!(!second.is_served(&running).await);

    swap_in(&second, "..3");
    let reloaded = async {
        while !second.is_served(&running).await {
            sleep(Duration::from_millis(100)).await;
        }
    };
    timeout(Duration::from_secs(60), reloaded).await.unwrap();
}

#[tokio::test]
async fn certificates_load_as_windows_saves_them() {
    let pair = Pair::new();
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let folder = TempDir::new().unwrap();
        for (name, text) in [("tls.crt", &pair.certificate), ("tls.key", &pair.key)] {
            fs::write(folder.path().join(name), encode(&format!("\u{feff}{}", text.replace('\n', "\r\n")))).unwrap();
        }
        let running = start(Webhooks::new(Scheme::default()), folder.path(), &Metrics::default()).await.unwrap();
        assert!(pair.is_served(&running).await);
    }
}

#[tokio::test]
async fn bad_certificates_are_explained_without_the_key() {
    let good = Pair::new();
    let cut_chain = format!("{}{}", good.certificate, &good.authority[..100]);
    for (certificate, key, reason) in [
        (good.key.as_str(), good.key.as_str(), "no PEM block that starts with \"BEGIN CERTIFICATE\""),
        (&cut_chain, &good.key, "a certificate is damaged or incomplete"),
        (&good.certificate, &good.key[..120], "no complete PEM block with a private key"),
        (&good.certificate, "-----BEGIN ENCRYPTED PRIVATE KEY-----", "protected by a passphrase"),
        (&good.authority, &good.key, "the key does not belong to the first certificate"),
    ] {
        let folder = TempDir::new().unwrap();
        Pair { authority: String::new(), certificate: certificate.into(), key: key.into() }.write(folder.path());
        let error = start(Webhooks::new(Scheme::default()), folder.path(), &Metrics::default()).await.unwrap_err();
        let text = format!("{error:?}");
        assert!(text.contains(reason) && text.contains("tls.key"), "{text}");
        assert!(!text.contains(good.key.lines().nth(1).unwrap()));
    }
    let empty = TempDir::new().unwrap();
    let error = start(Webhooks::new(Scheme::default()), empty.path(), &Metrics::default()).await.unwrap_err();
    assert!(error.to_string().starts_with(&format!("cannot read {}", empty.path().join("tls.crt").display())));
}

async fn update(caller: &Client, path: &str, user: &str, old: serde_json::Value, new: serde_json::Value) -> bool {
    let (group, version) = new["apiVersion"].as_str().unwrap().split_once('/').unwrap_or(("", "v1"));
    let kind = json!({"group": group, "version": version, "kind": new["kind"]});
    let request = json!({"uid": "7", "operation": "UPDATE", "kind": kind, "userInfo": {"username": user}, "oldObject": old, "object": new});
    let review = json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request});
    post(caller, path, review).await.unwrap()["allowed"] == Value::Bool(true)
}

#[tokio::test]
async fn a_stored_object_that_does_not_fit_its_type_can_be_repaired() {
    let webhooks = Webhooks::new(pizza::scheme()).validate::<pizza::v2::Pizza>(async |admission| {
        Ok(if admission.old.is_none() { AdmissionResponse::allow() } else { AdmissionResponse::deny("it has an old") })
    });
    let Served { caller, .. } = &serve(webhooks).await;
    let pizza =
        |slices| json!({"apiVersion": "example.com/v2", "kind": "Pizza", "metadata": {"name": "a"}, "slices": slices});
    for (path, new, is_allowed) in [
        ("/validate/pizzas.example.com", json!(4), true),
        ("/validate/pizzas.example.com", json!(-4), false),
        ("/validate/pizzas.example.com", json!("few"), false),
        ("/validate-1/pizzas.example.com", json!(4), true),
        ("/validate-1/pizzas.example.com", json!("few"), false),
    ] {
        assert_eq!(
            update(caller, path, "ada", pizza(json!("many")), pizza(new.clone())).await,
            is_allowed,
            "{path} {new}"
        );
    }
}

#[tokio::test]
async fn only_the_operators_own_change_of_finalizers_gets_past_a_handler() {
    let webhooks = Webhooks::new(pizza::scheme()).validate::<ConfigMap>(async |_| Ok(AdmissionResponse::deny("never")));
    let Served { caller, .. } = &serve(webhooks).await;
    let mut held = config_map("a");
    held["metadata"]["finalizers"] = json!(["example.com/hold"]);
    let mut edited = config_map("a");
    edited["fromTheFuture"] = json!(2);
    let operator = "system:serviceaccount:default:pizzeria";
    for (user, new, is_allowed) in
        [(operator, config_map("a"), true), (operator, edited, false), ("ada", config_map("a"), false)]
    {
        assert_eq!(update(caller, "/validate-1/configmaps", user, held.clone(), new).await, is_allowed, "{user}");
    }
}
