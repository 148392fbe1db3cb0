//! [`Pool`]: finds a connection for each request, and opens one when none has room.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, WeakShared};
use http::header::UPGRADE;
use http::{Method, Request};

use super::dial::{Dialer, Purpose};
use super::http1::{self, Http1};
use super::http2::Http2;
use super::usage::Slot;
use super::{Attempt, Timeouts};
use crate::credentials::Credential;
use crate::{Error, ErrorKind, Result};

type Opening = BoxFuture<'static, Result<Arc<Link>>>;

/// The connections to one server.
///
/// All connections in the pool were made with the certificate of `State::credential`. One that leaves the pool
/// finishes its requests and then closes.
pub(super) struct Pool {
    dialer: Dialer,
    state: Mutex<State>,
}

struct State {
    links: Vec<Arc<Link>>,
    /// The latest credential that a request has come with.
    credential: Arc<Credential>,
    /// Whether the next connection will probably be HTTP/2, so that requests can wait for it together.
    expects_http2: bool,
    /// The connection that they wait for. They own the attempt, which is cancelled with the last of them.
    opening: Option<WeakShared<Opening>>,
}

/// A connection of either protocol.
enum Link {
    Http1(Http1),
    Http2(Http2),
}

impl Link {
    fn reserve(&self, method: &Method) -> Option<Slot> {
        match self {
            Self::Http1(link) => link.reserve(method),
            Self::Http2(link) => link.reserve(),
        }
    }

    fn is_retired(&self) -> bool {
        match self {
            Self::Http1(link) => link.is_retired(),
            Self::Http2(link) => link.is_retired(),
        }
    }
}

enum Choice {
    Use(Arc<Link>, Slot),
    WaitFor(Shared<Opening>),
    OpenOwn(Arc<Credential>),
}

impl Pool {
    pub(super) fn new(dialer: Dialer) -> Self {
        let state =
            State { links: Vec::new(), credential: Arc::default(), expects_http2: dialer.uses_tls(), opening: None };
        Self { dialer, state: Mutex::new(state) }
    }

    pub(super) async fn send(
        self: &Arc<Self>,
        request: Request<Bytes>,
        credential: &Arc<Credential>,
        timeouts: Timeouts,
    ) -> Attempt {
        // The rare paths are boxed, since the future of every request would otherwise have room for them.
        if request.headers().contains_key(UPGRADE) {
            return Box::pin(self.upgrade(request, credential, timeouts)).await;
        }
        let (link, slot) = loop {
            let opened = match self.choose(request.method(), credential, timeouts) {
                Choice::Use(link, slot) => break (link, slot),
                Choice::WaitFor(opening) => opening.await.map(|link| (link.reserve(request.method()), link)),
                Choice::OpenOwn(credential) => Box::pin(self.open(&credential, timeouts)).await.map(|link| {
                    // The slot is taken before any other request can see the connection.
                    let slot = link.reserve(request.method());
                    self.state().add(&link, &credential);
                    (slot, link)
                }),
            };
            match opened {
                Ok((Some(slot), link)) => break (link, slot),
                Ok((None, link)) if link.is_retired() => {
                    let message = format!("{} closed a new connection at once", self.dialer.server());
                    return Attempt::TryAnother(Error::new(ErrorKind::Connect, message));
                }
                // Other requests have filled it, so each turn of this loop serves some.
                Ok((None, _)) => {}
                Err(error) => return Attempt::Failed(error),
            }
        };
        match &*link {
            Link::Http1(link) => link.send(request, slot).await,
            Link::Http2(link) => link.send(request, slot).await,
        }
    }

    fn choose(self: &Arc<Self>, method: &Method, credential: &Arc<Credential>, timeouts: Timeouts) -> Choice {
        let mut state = self.state();
        state.adopt(credential);
        // The oldest connections are filled first, so that those of a burst become idle and close.
        for link in &state.links {
            if let Some(slot) = link.reserve(method) {
                return Choice::Use(link.clone(), slot);
            }
        }
        state.links.retain(|link| !link.is_retired());
        // A write passes over an HTTP/1.1 connection that has been idle for a while. The new one replaces it, or
        // else each burst of writes would leave more connections open.
        if let Some(index) = state.links.iter().position(|link| matches!(&**link, Link::Http1(link) if link.is_idle()))
        {
            state.links.remove(index);
        }

        let credential = state.credential.clone();
        if !state.expects_http2 {
            return Choice::OpenOwn(credential);
        }
        if let Some(opening) = state.opening.as_ref().and_then(WeakShared::upgrade) {
            return Choice::WaitFor(opening);
        }
        let opening = self.clone().open_shared(credential, timeouts).boxed().shared();
        state.opening = opening.downgrade();
        Choice::WaitFor(opening)
    }

    async fn open_shared(self: Arc<Self>, credential: Arc<Credential>, timeouts: Timeouts) -> Result<Arc<Link>> {
        let opened = self.open(&credential, timeouts).await;
        let mut state = self.state();
        if state.credential.has_certificate_of(&credential) {
            state.opening = None;
        }
        if let Ok(link) = &opened {
            state.add(link, &credential);
        }
        opened
    }

    async fn open(&self, credential: &Credential, timeouts: Timeouts) -> Result<Arc<Link>> {
        let opening = async {
            let dialed = self.dialer.dial(credential, Purpose::Requests, timeouts).await?;
            if dialed.is_http2 {
                Http2::start(dialed, timeouts).await.map(Link::Http2)
            } else {
                Http1::start(dialed, timeouts).await.map(Link::Http1)
            }
        };
        self.in_time(opening, timeouts).await.map(Arc::new)
    }

    async fn upgrade(&self, request: Request<Bytes>, credential: &Credential, timeouts: Timeouts) -> Attempt {
        match self.in_time(self.dialer.dial(credential, Purpose::Upgrade, timeouts), timeouts).await {
            Ok(dialed) => http1::upgrade(dialed, request).await.map_or_else(Attempt::Failed, Attempt::Answered),
            Err(error) => Attempt::Failed(error),
        }
    }

    async fn in_time<T>(&self, opening: impl Future<Output = Result<T>>, timeouts: Timeouts) -> Result<T> {
        tokio::time::timeout(timeouts.connect, opening).await.unwrap_or_else(|_| {
            let message = format!("no connection to {} within {:?}", self.dialer.route(), timeouts.connect);
            Err(Error::new(ErrorKind::Connect, message))
        })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Lets go of every connection if `credential` brings a new certificate.
    fn adopt(&mut self, credential: &Arc<Credential>) {
        if credential.serial < self.credential.serial || Arc::ptr_eq(credential, &self.credential) {
            return;
        }
        if !credential.has_certificate_of(&self.credential) {
            self.links.clear();
            self.opening = None;
        }
        self.credential = credential.clone();
    }

    /// Keeps `link`, unless the certificate of `credential` was replaced while the connection was being made.
    fn add(&mut self, link: &Arc<Link>, credential: &Credential) {
        self.expects_http2 = matches!(**link, Link::Http2(_));
        if self.credential.has_certificate_of(credential) {
            self.links.push(link.clone());
        }
    }
}
