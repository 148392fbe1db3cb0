//! A proxy with the manual's role, in front of kube-apiserver.

use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use apimachinery_apiserver::{Body, Proxy, ProxyOptions};
use apimachinery_client::config::Pem;
use apimachinery_client::{Bytes, Client, Config, HttpTransport, ResponseFuture, Transport};
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::process::Command;
use tokio::time::{sleep, timeout};

const MAPS: &str = "/api/v1/namespaces/proxy-test/configmaps";
const PATIENCE: Duration = Duration::from_secs(120);

async fn kubectl(arguments: &str, input: &str) -> String {
    let mut command = Command::new(std::env::var("APIMACHINERY_KUBECTL").expect("run this with interop/live"));
    let mut child = command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).await.unwrap();
    let output = child.wait_with_output().await.unwrap();
    assert!(output.status.success(), "kubectl {arguments}");
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

/// Makes a service account, and gives its token.
async fn account(name: &str) -> String {
    kubectl(&format!("-n proxy-test create serviceaccount {name}"), "").await;
    kubectl(&format!("-n proxy-test create token {name}"), "").await
}

fn with_token(mut config: Config, token: &str) -> HttpTransport {
    config.credentials = Default::default();
    config.credentials.token = Some(token.into());
    HttpTransport::new(config).unwrap()
}

/// Counts the requests for config maps, but for those about the cluster's authorities.
struct Counted(HttpTransport, Arc<AtomicUsize>);

impl Transport for Counted {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        let path = request.uri().path();
        if path.contains("/configmaps") && !path.contains("kube-system") {
            self.1.fetch_add(1, Ordering::SeqCst);
        }
        self.0.send(request)
    }
}

async fn open(transport: &HttpTransport, method: &str, path: &str, body: &Value) -> (u16, Body) {
    let request = http::Request::builder().method(method).uri(path).header("content-type", "application/json");
    let body = if body.is_null() { Bytes::new() } else { body.to_string().into() };
    let response = transport.send(request.body(body).unwrap()).await.unwrap();
    (response.status().as_u16(), response.into_body())
}

/// The first `count` JSON values of `body`.
async fn values(mut body: Body, count: usize) -> Vec<Value> {
    let mut text = Vec::new();
    loop {
        text.extend_from_slice(&timeout(PATIENCE, body.next()).await.unwrap().unwrap().unwrap());
        let values = serde_json::Deserializer::from_slice(&text).into_iter().map_while(Result::ok);
        let values: Vec<Value> = values.take(count).collect();
        if values.len() == count {
            return values;
        }
    }
}

async fn call(transport: &HttpTransport, method: &str, path: &str, body: &Value) -> (u16, Value) {
    let (code, body) = open(transport, method, path, body).await;
    (code, values(body, 1).await.remove(0))
}

async fn get(transport: &HttpTransport, path: &str) -> (u16, Value) {
    call(transport, "GET", path, &Value::Null).await
}

#[tokio::test(flavor = "multi_thread")]
async fn callers_keep_their_rights_and_share_one_watch() {
    let manual = include_str!("../../../docs/proxy.md");
    kubectl("apply -f -", manual.split("```yaml").nth(1).unwrap().split("```").next().unwrap()).await;
    kubectl("create namespace proxy-test", "").await;
    let own_token = account("proxy").await;
    let allowed_token = account("allowed").await;
    let forbidden_token = account("forbidden").await;
    kubectl("create clusterrolebinding apim-proxy --clusterrole=apim-proxy --serviceaccount=proxy-test:proxy", "")
        .await;
    kubectl("-n proxy-test create role maps --verb=* --resource=configmaps", "").await;
    kubectl("-n proxy-test create rolebinding maps --role=maps --serviceaccount=proxy-test:allowed", "").await;
    kubectl("-n proxy-test create configmap first --from-literal=a=<b>", "").await;

    let requests = Arc::new(AtomicUsize::new(0));
    let count = || requests.load(Ordering::SeqCst);
    let cluster = Counted(with_token(Config::infer().unwrap(), &own_token), requests.clone());
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--secure-port=0", "--cache=v1/configmaps", "--cert-dir", folder.path().to_str().unwrap()];
    let proxy = Proxy::start(Client::from_transport(cluster), ProxyOptions::from_flags(flags).unwrap()).unwrap();
    let listening = proxy.listen().await.unwrap();
    let mut config = Config::new(format!("https://{}", listening.address()).parse().unwrap());
    config.tls.certificate_authority = Some(Pem::File(listening.certificate_file().to_owned()));
    let allowed = with_token(config.clone(), &allowed_token);
    let forbidden = with_token(config, &forbidden_token);
    let direct = with_token(Config::infer().unwrap(), &allowed_token);

    let list = format!("{MAPS}?resourceVersion=0");
    let until_cached = async {
        loop {
            let before = count();
            if get(&allowed, &list).await.0 == 200 && count() == before {
                return;
            }
            sleep(Duration::from_millis(200)).await;
        }
    };
    timeout(PATIENCE, until_cached).await.unwrap();
    let before = count();
    let one = format!("{MAPS}/first?resourceVersion=0");
    assert_eq!(get(&allowed, &one).await, get(&direct, &one).await);
    let (_, listed) = get(&allowed, &list).await;
    let (_, expected) = get(&direct, MAPS).await;
    assert_eq!((&listed["kind"], &listed["items"]), (&expected["kind"], &expected["items"]));

    // This version comes from the cluster, and may be ahead of the cache.
    let version = expected["metadata"]["resourceVersion"].as_str().unwrap();
    let watch = format!("{MAPS}?watch=true&resourceVersion={version}&labelSelector=color%3Dred");
    for path in [&list, &one, &watch, MAPS] {
        assert_eq!(get(&forbidden, path).await.0, 403, "{path}");
    }
    assert_eq!(get(&allowed, "/api/v1/configmaps?resourceVersion=0").await.0, 403);
    let mut watches = Vec::new();
    for _ in 0..50 {
        watches.push(open(&allowed, "GET", &watch, &Value::Null).await.1);
    }
    let (_, reference) = open(&direct, "GET", &watch, &Value::Null).await;
    assert_eq!(count(), before);

    let map = |color: &str| json!({"metadata": {"name": "second", "labels": {"color": color}}});
    let second = format!("{MAPS}/second");
    assert_eq!(call(&forbidden, "POST", MAPS, &map("red")).await.0, 403);
    assert_eq!(call(&allowed, "POST", MAPS, &map("red")).await.0, 201);
    assert_eq!(call(&allowed, "PUT", &second, &map("blue")).await.0, 200);
    assert_eq!(call(&allowed, "PUT", &second, &map("red")).await.0, 200);
    assert_eq!(call(&allowed, "DELETE", &second, &Value::Null).await.0, 200);
    let expected = values(reference, 4).await;
    for watch in watches {
        assert_eq!(values(watch, 4).await, expected);
    }
    assert_eq!(count(), before + 4);

    // The cluster sees the same name, UID, groups and extra attributes either way.
    let reviews = "/apis/authentication.k8s.io/v1/selfsubjectreviews";
    let (_, through_proxy) = call(&allowed, "POST", reviews, &json!({})).await;
    assert_eq!(through_proxy["status"]["userInfo"]["username"], "system:serviceaccount:proxy-test:allowed");
    assert_eq!(through_proxy["status"], call(&direct, "POST", reviews, &json!({})).await.1["status"]);
}
