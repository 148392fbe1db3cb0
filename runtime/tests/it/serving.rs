//! The server for probes and metrics, over sockets on loopback.

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use apimachinery_runtime::ErrorKind;
use apimachinery_runtime::serving::{Health, Listen, Metrics, Running, monitor};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

/// The code and the body of the answer to a request that starts with `line`.
async fn ask(address: SocketAddr, line: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(address).await.unwrap();
    stream.write_all(format!("{line} HTTP/1.1\r\nConnection: close\r\n\r\n").as_bytes()).await.unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).await.unwrap();
    (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
}

async fn start(listen: impl Into<Listen>) -> Result<Running, apimachinery_runtime::Error> {
    monitor(listen, Health::default(), Metrics::default()).await
}

#[tokio::test]
async fn a_probe_names_each_failing_check() {
    let health = Health::default();
    let running = monitor("127.0.0.1:0", health.clone(), Metrics::default()).await.unwrap();
    let address = running.address();
    let is_hot = Arc::new(AtomicBool::new(false));
    let seen = is_hot.clone();
    health.add_readiness("oven", move || if seen.load(Ordering::SeqCst) { Ok(()) } else { Err("too\ncold".into()) });
    health.add_readiness("dough", || Ok(()));

    assert_eq!(ask(address, "GET /readyz?verbose").await, (500, "[-]oven failed: too cold\n".into()));
    assert_eq!(ask(address, "GET /healthz").await, (200, "ok".into()));
    is_hot.store(true, Ordering::SeqCst);
    assert_eq!(ask(address, "GET /readyz").await, (200, "ok".into()));

    health.add_liveness("cook", || panic!("burnt"));
    assert_eq!(ask(address, "GET /healthz").await, (500, "[-]cook failed: it panicked\n".into()));
    assert_eq!(ask(address, "POST /readyz").await.0, 405);
    assert_eq!(ask(address, "GET /other").await.0, 404);
}

#[tokio::test]
async fn a_panic_fails_only_its_own_request() {
    let metrics = Metrics::default();
    metrics.add_text(|| panic!("burnt"));
    let running = monitor("127.0.0.1:0", Health::default(), metrics).await.unwrap();
    assert_eq!(ask(running.address(), "GET /metrics").await.0, 500);
    assert_eq!(ask(running.address(), "GET /healthz").await.0, 200);
}

#[test]
fn texts_in_either_dialect_are_joined() {
    let metrics = Metrics::default();
    metrics.add_text(|| "# HELP baked All of them.\n# TYPE baked counter\nbaked_total 2\n# EOF\n".into());
    metrics.add_text(|| "# TYPE burnt_total counter\r\nburnt_total 1\r\n# TYPE eaten counter\r\neaten 1".into());
    let expected = "# HELP baked_total All of them.\n# TYPE baked_total counter\nbaked_total 2\n\
                    # TYPE burnt_total counter\nburnt_total 1\n# TYPE eaten counter\neaten 1\n";
    assert!(metrics.render().ends_with(expected), "{}", metrics.render());
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_metrics_show_the_process() {
    let running = start("127.0.0.1:0").await.unwrap();
    let (_, text) = ask(running.address(), "GET /metrics").await;
    let value = |name: &str| text.lines().find_map(|line| line.strip_prefix(name)?.trim().parse::<f64>().ok()).unwrap();
    assert!((0.0..1e5).contains(&value("process_cpu_seconds_total")));
    assert!((1e6..1e11).contains(&value("process_resident_memory_bytes")));
}

#[tokio::test]
async fn an_address_that_cannot_be_used_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    for address in [&taken.local_addr().unwrap().to_string(), "", "8080", "127.0.0.1", "127.0.0.1:70000", ":http"] {
        let error = start(address).await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Config);
        assert!(error.to_string().starts_with(&format!("cannot listen on {address:?}: ")), "{error}");
    }

    let listen = Listen::from(taken);
    let _running = start(listen.clone()).await.unwrap();
    assert!(start(listen).await.unwrap_err().to_string().starts_with("another server has taken the socket"));
}

#[tokio::test]
async fn stopping_or_dropping_ends_connections_and_tasks() {
    for is_graceful in [true, false] {
        let running = start("127.0.0.1:0").await.unwrap();
        let mut silent = TcpStream::connect(running.address()).await.unwrap();
        // Connections are accepted in order, so after this the silent one has a task.
        ask(running.address(), "GET /healthz").await;
        if is_graceful {
            running.stop().await;
        } else {
            drop(running);
        }
        assert_eq!(silent.read(&mut [0]).await.unwrap(), 0);
        assert_eq!(tokio::runtime::Handle::current().metrics().num_alive_tasks(), 0);
    }
}
