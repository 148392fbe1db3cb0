//! Exec, attach, port-forward and logs, through kube-apiserver to the kubelet in `interop/cluster/kubelet`.

use std::process::Stdio;
use std::sync::Arc;
use std::{env, io};

use apimachinery_api::core::v1::{Node, Pod};
use apimachinery_client::{Api, Bytes, Client, ErrorKind, ResponseFuture, Transport};
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::process::Command;

use crate::support::in_new_namespace;
use crate::support::wire::Wire;

fn kubelet_port() -> u16 {
    env::var("APIMACHINERY_KUBELET_PORT").unwrap().parse().unwrap()
}

/// A client whose namespace has the running pod `web`.
async fn client_with_pod() -> Client {
    client_with_pod_behind(kubelet_port()).await
}

async fn client_with_pod_behind(port: u16) -> Client {
    let client = in_new_namespace().await;
    let node = json!({
        "metadata": {"name": client.namespace()},
        "status": {
            "addresses": [{"type": "InternalIP", "address": "127.0.0.1"}],
            "daemonEndpoints": {"kubeletEndpoint": {"Port": port}},
        },
    });
    client.api::<Node>().create(&serde_json::from_value(node).unwrap()).await.unwrap();

    let containers = ["app", "sidecar", "unreachable"].map(|name| json!({"name": name, "image": "none"}));
    let pod = json!({"metadata": {"name": "web"}, "spec": {"nodeName": client.namespace(), "containers": containers}});
    let pods = client.api::<Pod>();
    pods.create(&serde_json::from_value(pod).unwrap()).await.unwrap();
    pods.status().edit("web", |pod| pod.status.phase = "Running".into()).await.unwrap();
    client
}

async fn pods() -> Api<Pod> {
    client_with_pod().await.api()
}

/// Offers only the protocol of an older server.
struct OnlyV4(Arc<dyn Transport>);

impl Transport for OnlyV4 {
    fn send(&self, mut request: http::Request<Bytes>) -> ResponseFuture<'_> {
        request.headers_mut().insert("sec-websocket-protocol", "v4.channel.k8s.io".parse().unwrap());
        self.0.send(request)
    }
}

/// Bytes in which a lost or moved chunk shows.
fn numbered(count: usize) -> Vec<u8> {
    (0..count).map(|index| (index % 251) as u8).collect()
}

#[tokio::test]
async fn arguments_arrive_as_they_are() {
    let command = ["echo", "z", "", "a b&c=d+%20", "é\n", "z"];
    let output = pods().await.exec("web", command).container("sidecar").output().await.unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "sidecar [\"z\" \"\" \"a b&c=d+%20\" \"é\\n\" \"z\"]\n");
}

#[tokio::test]
async fn an_exit_code_is_a_result_in_both_protocols() {
    let pods = pods().await;
    for input in ["", "unread"] {
        for code in [0, 3, 255] {
            let request = pods.exec("web", ["exit", &code.to_string()]).container("app");
            let output = request.output_with_input(input.as_bytes()).await.unwrap();
            assert_eq!((output.code, &output.stdout[..], &output.stderr[..]), (code, &b"out"[..], &b"err"[..]));
        }
    }
}

#[tokio::test]
async fn large_input_and_output_pass_whole() {
    let pods = pods().await;
    let input = numbered(6 << 20);
    let output = pods.exec("web", ["cat"]).container("app").output_with_input(&input).await.unwrap();
    assert!(output.is_success() && output.stdout == input, "{output:?}");

    let output = pods.exec("web", ["flood", "5000"]).container("app").output().await.unwrap();
    assert!(output.stdout == vec![b'o'; 5000 << 10] && output.stderr == vec![b'e'; 5000 << 10], "{output:?}");
}

#[tokio::test]
async fn a_process_converses_until_its_input_is_closed() {
    let mut process = pods().await.exec("web", ["cat"]).container("app").stdin().spawn().await.unwrap();
    let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
    for line in ["one", "two"] {
        process.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).await.unwrap();
        assert_eq!(lines.next_line().await.unwrap().unwrap(), line);
    }
    assert_eq!(process.wait().await.unwrap(), 0);
    assert_eq!(lines.next_line().await.unwrap(), None);
}

#[tokio::test]
async fn a_terminal_is_resized() {
    let pods = pods().await;
    let request = || pods.exec("web", ["sizes", "2"]).container("app").tty();
    for request in [request(), request().stdin()] {
        let mut process = request.spawn().await.unwrap();
        assert!(process.stderr.is_none());
        let terminal = process.terminal.as_mut().unwrap();
        terminal.resize(80, 24).await.unwrap();
        terminal.resize(132, 50).await.unwrap();
        let mut text = String::new();
        process.stdout.take().unwrap().read_to_string(&mut text).await.unwrap();
        assert_eq!(text, "80x24\n132x50\n");
    }
}

#[tokio::test]
async fn a_lost_node_is_an_error() {
    let error = pods().await.exec("web", ["crash"]).container("app").output().await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted, "{error}");
}

#[tokio::test]
async fn a_lost_node_is_an_error_for_a_command_with_an_input() {
    let wire = Wire::to(kubelet_port()).await;
    let pods = client_with_pod_behind(wire.port).await.api::<Pod>();
    let mut process = pods.exec("web", ["cat"]).container("app").stdin().spawn().await.unwrap();
    let mut stdin = process.stdin.take().unwrap();
    let mut stdout = process.stdout.take().unwrap();
    stdin.write_all(b"x").await.unwrap();
    assert_eq!(stdout.read_u8().await.unwrap(), b'x');

    wire.vanish().await;
    let error = process.wait().await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted, "{error}");
    assert!(error.to_string().contains("the node does not answer"), "{error}");
    assert_eq!(stdout.read_u8().await.unwrap_err().kind(), io::ErrorKind::ConnectionAborted);
}

#[tokio::test]
async fn a_command_that_cannot_start_is_an_error_without_its_arguments() {
    let pods = pods().await;
    for input in ["", "unread"] {
        for (pod, container, expected) in [
            ("web", "app", "executable file not found"),
            ("web", "unreachable", "EOF"),
            ("web", "missing", "container missing is not valid"),
            ("web", "", "a container name must be specified"),
            ("gone", "app", r#"pods "gone" not found"#),
        ] {
            let request = pods.exec(pod, ["login", "--password=hunter2 &"]).container(container);
            let error = request.output_with_input(input.as_bytes()).await.unwrap_err();
            let shown = format!("{error} {:?}", error.status());
            assert!(shown.contains(expected) && !shown.contains("hunter2"), "{shown}");
            assert_eq!(error.is_not_found(), pod == "gone");
        }
    }
}

#[tokio::test]
async fn an_old_protocol_says_that_it_cannot_end_the_input() {
    let pods = client_with_pod().await.wrap_transport(OnlyV4).api::<Pod>();
    let error = pods.exec("web", ["cat"]).container("app").output_with_input(b"hi").await.unwrap_err();
    assert!(error.to_string().contains("cannot signal the end of the input"), "{error}");

    let mut stream = pods.port_forward("web", 9).await.unwrap();
    assert_eq!(stream.shutdown().await.unwrap_err().kind(), io::ErrorKind::Unsupported);
}

#[tokio::test]
async fn attach_reaches_the_main_process() {
    let mut attachment = pods().await.attach("web").container("sidecar").stdin().await.unwrap();
    attachment.stdin.as_mut().unwrap().write_all(b"typed").await.unwrap();
    attachment.wait().await.unwrap();
    let mut text = String::new();
    attachment.stdout.take().unwrap().read_to_string(&mut text).await.unwrap();
    assert_eq!(text, "sidecar\ntyped");
}

#[tokio::test]
async fn a_port_is_forwarded_in_both_protocols() {
    let client = client_with_pod().await;
    for pods in [client.api::<Pod>(), client.wrap_transport(OnlyV4).api()] {
        let (mut reader, mut writer) = tokio::io::split(pods.port_forward("web", 7).await.unwrap());
        let sent = numbered(6 << 20);
        let mut received = vec![0; sent.len()];
        tokio::try_join!(writer.write_all(&sent), reader.read_exact(&mut received)).unwrap();
        assert!(sent == received);

        let mut text = String::new();
        pods.port_forward("web", 17).await.unwrap().read_to_string(&mut text).await.unwrap();
        assert_eq!(text, "hello");

        let error = pods.port_forward("web", 81).await.unwrap().read_u8().await.unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::ConnectionRefused, "{error}");
        assert!(error.to_string().starts_with(r#"cannot forward port 81 of pods "web""#), "{error}");

        assert!(pods.port_forward("gone", 7).await.unwrap_err().is_not_found());
    }
}

#[tokio::test]
async fn a_port_answers_after_its_input_is_closed() {
    let mut stream = pods().await.port_forward("web", 9).await.unwrap();
    stream.write_all(&numbered(100_000)).await.unwrap();
    stream.shutdown().await.unwrap();
    let mut text = String::new();
    stream.read_to_string(&mut text).await.unwrap();
    assert_eq!(text, "100000");
}

#[tokio::test]
async fn a_log_is_read_whole_by_lines_and_followed() {
    let pods = pods().await;
    assert_eq!(pods.logs("web").container("app").await.unwrap(), "first\nsecond\r\napp \n");

    let since = std::time::Duration::from_secs(90);
    let request = pods.logs("web").container("sidecar").previous().timestamps().tail_lines(5).since(since);
    let mut lines = request.limit_bytes(999).lines().await.unwrap();
    let options = "sidecar limitBytes=999&previous=true&sinceSeconds=90&tailLines=5&timestamps=true";
    for expected in ["first", "second", options] {
        assert_eq!(lines.next().await.unwrap().unwrap(), expected);
    }
    assert!(lines.next().await.is_none());

    // This log never ends, so its lines can only come as they are printed.
    let time = "2024-05-06T07:08:09Z".parse().unwrap();
    let mut lines = pods.logs("web").container("app").since_time(time).follow().lines().await.unwrap();
    for expected in ["first", "second", "app follow=true&sinceTime=2024-05-06T07%3A08%3A09Z"] {
        assert_eq!(lines.next().await.unwrap().unwrap(), expected);
    }
}

#[tokio::test]
async fn kubectl_accepts_the_same_kubelet() {
    let client = client_with_pod().await;
    let kubectl = |arguments: &str| {
        let mut command = Command::new(env::var("APIMACHINERY_KUBECTL").unwrap());
        command.args(["--namespace", client.namespace()]).args(arguments.split(' ')).kill_on_drop(true);
        command
    };
    let output = kubectl("exec web --container app -- exit 3").output().await.unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(3), &b"out"[..]), "{output:?}");

    let mut forwarder = kubectl("port-forward --address 127.0.0.1 web :17").stdout(Stdio::piped()).spawn().unwrap();
    // It prints "Forwarding from 127.0.0.1:PORT -> 17".
    let mut lines = BufReader::new(forwarder.stdout.take().unwrap()).lines();
    let line = lines.next_line().await.unwrap().unwrap();
    let mut stream = TcpStream::connect(line.split(' ').nth(2).unwrap()).await.unwrap();
    let mut text = String::new();
    stream.read_to_string(&mut text).await.unwrap();
    assert_eq!(text, "hello");
}
