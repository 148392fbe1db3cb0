//! The registry on etcd, beside kube-apiserver, and under kubectl.

#[path = "../../it/registry/conformance.rs"]
mod conformance;
#[path = "../../it/registry/harness.rs"]
mod harness;
#[path = "../../it/registry/racks.rs"]
mod racks;

use std::convert::Infallible;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::Unstructured;
use apimachinery::scheme::Scheme;
use apimachinery_apiserver::registry::CustomResource;
use apimachinery_client::{Client, Config, HttpTransport, Transport};
use futures_util::StreamExt;
use http_body_util::{BodyExt, StreamBody};
use hyper::body::{Frame, Incoming};
use hyper_util::rt::TokioIo;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpListener;
use tokio::process::Command;

use self::harness::{Answer, Server, request, settings};
use crate::storage::members::{CURRENT, Members, connect};

#[test]
fn the_script_gets_kube_apiservers_answers_on_etcd() {
    let members = Members::spawn(&CURRENT, 1, "http", &[]);
    let runtime = conformance::runtime();
    conformance::play(&runtime, Arc::new(runtime.block_on(connect(members.options()))));
}

#[tokio::test]
async fn kube_apiserver_gives_the_answers_for_racks() {
    let client = Client::connect().await.unwrap();
    let crds = client.api_for::<Unstructured>(&client.resolve("customresourcedefinitions").await.unwrap());
    crds.create(&racks::crd()).await.unwrap();

    // A client would turn a failure into an error, and so is not used.
    let transport = HttpTransport::new(Config::infer().unwrap()).unwrap();
    let send = async |request| Answer::read(transport.send(request).await.unwrap()).await;
    let list = || request("GET /apis/registry.example.com/v1/racks", &[], b"");
    let served = async {
        while send(list()).await.code != 200 {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), served).await.unwrap();
    racks::play(send).await;
    crds.delete("racks.registry.example.com").await.unwrap();
}

#[tokio::test]
async fn kubectl_applies_explains_and_scales_a_custom_resource() {
    let server = Server::new(Scheme::default(), settings(), CustomResource::new(racks::crd()));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(serve(listener, server));
    let home = tempfile::tempdir().unwrap();
    let kubectl = async |arguments: &str, input: &str| {
        let mut command = Command::new(std::env::var("APIMACHINERY_KUBECTL").unwrap());
        command.env_clear().env("HOME", home.path()).args(["--server", &url]).args(arguments.split(' '));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).await.unwrap();
        let output = child.wait_with_output().await.unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };

    let rack =
        |spec: &str| format!("apiVersion: registry.example.com/v1\nkind: Rack\nmetadata: {{name: a}}\nspec: {spec}");
    for (arguments, input, want) in [
        ("apply -f -", rack("{trays: 1, metal: tin}"), "rack.registry.example.com/a created\n"),
        ("apply -f -", rack("{trays: 2, metal: tin}"), "rack.registry.example.com/a configured\n"),
        ("apply -f -", rack("{tray: 2}"), "unknown field \"spec.tray\""),
        ("explain racks.spec.trays", String::new(), "How many trays are wanted."),
        ("explain racks.metadata.labels", String::new(), "map[string]string"),
        ("scale rk a --replicas 3 --current-replicas 2", String::new(), "scaled"),
        ("get rk", String::new(), "QUOTED"),
        ("wait rk/a --for jsonpath={.spec.trays}=3", String::new(), "condition met"),
        ("version", String::new(), "Server Version: v1."),
        ("delete rk --all", String::new(), "deleted"),
    ] {
        let output = kubectl(arguments, &input).await;
        assert!(output.contains(want), "kubectl {arguments}\n{output}");
    }
}

async fn serve(listener: TcpListener, server: Server) {
    while let Ok((socket, _)) = listener.accept().await {
        let server = server.clone();
        let service = hyper::service::service_fn(move |request: http::Request<Incoming>| {
            let server = server.clone();
            async move {
                let (head, body) = request.into_parts();
                let response =
                    server.respond(http::Request::from_parts(head, body.collect().await.unwrap().to_bytes())).await;
                Ok::<_, Infallible>(response.map(|body| StreamBody::new(body.map(|chunk| chunk.map(Frame::data)))))
            }
        });
        tokio::spawn(hyper::server::conn::http1::Builder::new().serve_connection(TokioIo::new(socket), service));
    }
}
