//! A faulty HTTP/1.1 relay on loopback, between a test and the server of `interop/live`.
//!
//! ```no_run
//! use apimachinery_relay::{Fault, Relay};
//!
//! # async fn run() {
//! let relay = Relay::start().await;
//! let server = relay.url(); // Give this to the client that is tested.
//! relay.inject_once(Fault::ResetAfterForwarding, |request| request.method == "POST");
//! // The client's next create happens, and the client does not hear of it.
//! assert_eq!(relay.requests().iter().filter(|request| request.method == "POST").count(), 1);
//! # }
//! ```
//!
//! Every request reaches the server as the administrator's, whatever token it has.

mod answer;
mod fault;
mod plan;
mod request;

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::{JoinHandle, JoinSet};

pub use crate::fault::Fault;
use crate::plan::Plan;
pub use crate::request::Request;

/// A running relay. Dropping it closes its port and its connections.
pub struct Relay {
    address: SocketAddr,
    shared: Arc<Shared>,
    listener: JoinHandle<()>,
}

struct Shared {
    upstream: SocketAddr,
    plan: Mutex<Plan>,
    /// Each change resets the connections that are open. While it is true, new ones are reset too.
    is_cut_off: watch::Sender<bool>,
    holds_events: watch::Sender<bool>,
}

impl Shared {
    fn plan(&self) -> MutexGuard<'_, Plan> {
        self.plan.lock().expect("a test's filter has panicked")
    }
}

impl Relay {
    /// A relay to the `kubectl proxy` that `interop/live` names in `APIMACHINERY_SERVER`.
    pub async fn start() -> Self {
        let url = std::env::var("APIMACHINERY_SERVER").expect("run the live tests with `interop/live`");
        let address = url.trim_start_matches("http://").trim_end_matches('/');
        Self::to(address.parse().expect("APIMACHINERY_SERVER has an IP address and a port")).await
    }

    /// A relay to a server on loopback that speaks HTTP/1.1 without TLS.
    pub async fn to(upstream: SocketAddr) -> Self {
        assert!(upstream.ip().is_loopback(), "the relay is for a test's own server");
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.expect("a loopback port is free");
        let shared = Arc::new(Shared {
            upstream,
            plan: Mutex::default(),
            is_cut_off: watch::Sender::new(false),
            holds_events: watch::Sender::new(false),
        });
        let address = listener.local_addr().expect("the listener is bound");
        Self { address, listener: tokio::spawn(accept(listener, shared.clone())), shared }
    }

    /// The URL for a client's `Config`.
    pub fn url(&self) -> http::Uri {
        format!("http://{}", self.address).parse().expect("an address makes a URL")
    }

    /// The requests so far, in the order of their arrival.
    pub fn requests(&self) -> Vec<Request> {
        self.shared.plan().requests.clone()
    }

    /// Applies `fault` to the next request that `filter` accepts. Earlier calls come first.
    pub fn inject_once(&self, fault: Fault, filter: impl Fn(&Request) -> bool + Send + 'static) {
        self.shared.plan().add_rule(fault, Box::new(filter), true);
    }

    /// Applies `fault` to every request that `filter` accepts, until [`heal`](Self::heal).
    pub fn inject_always(&self, fault: Fault, filter: impl Fn(&Request) -> bool + Send + 'static) {
        self.shared.plan().add_rule(fault, Box::new(filter), false);
    }

    /// Applies one of `faults` to each request with the given `probability`, until [`heal`](Self::heal). A request
    /// gets only a fault that a server could give it, so a create gets no 410.
    pub fn inject_at_random(&self, seed: u64, probability: f64, faults: &[Fault]) {
        self.shared.plan().set_chance(seed, probability, faults);
    }

    /// Injects no more faults. Requests that have stalled stay so until they are [reset](Self::reset_connections).
    pub fn heal(&self) {
        self.shared.plan().heal();
    }

    /// Answers 401 to each new request that lacks this bearer token. So any earlier token has expired.
    pub fn require_token(&self, token: &str) {
        self.shared.plan().token = Some(token.to_owned());
    }

    /// Resets the connections that are open, and so breaks every watch.
    pub fn reset_connections(&self) {
        self.shared.is_cut_off.send_modify(|_| {});
    }

    /// Resets the connections that are open, and every new one until [`let_through`](Self::let_through).
    pub fn cut_off(&self) {
        self.shared.is_cut_off.send_replace(true);
    }

    /// Ends [`cut_off`](Self::cut_off).
    pub fn let_through(&self) {
        self.shared.is_cut_off.send_if_modified(std::mem::take);
    }

    /// Waits this long before passing on each chunk of every watch, open or new.
    pub fn delay_events(&self, delay: Duration) {
        self.shared.plan().event_delay = delay;
    }

    /// Passes on nothing more of any watch, open or new, until [`release_events`](Self::release_events).
    pub fn hold_events(&self) {
        self.shared.holds_events.send_replace(true);
    }

    /// Ends [`hold_events`](Self::hold_events). No event is lost.
    pub fn release_events(&self) {
        self.shared.holds_events.send_replace(false);
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.listener.abort();
    }
}

async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    // The set aborts its tasks when this one is aborted.
    let mut connections = JoinSet::new();
    loop {
        let (socket, _) = listener.accept().await.expect("the relay accepts a connection");
        connections.spawn(serve(socket, shared.clone()));
        while connections.try_join_next().is_some() {}
    }
}

async fn serve(socket: TcpStream, shared: Arc<Shared>) {
    // With no time to linger, closing the socket resets it. These fail only if the client has gone already.
    socket.set_zero_linger().ok();
    socket.set_nodelay(true).ok();
    let mut is_cut_off = shared.is_cut_off.subscribe();
    if *is_cut_off.borrow_and_update() {
        return;
    }
    let service = service_fn(|request| answer::answer(shared.clone(), request));
    tokio::select! {
        biased;
        _ = is_cut_off.changed() => {}
        _ = http1::Builder::new().serve_connection(TokioIo::new(socket), service) => {}
    }
}
