//! [`Gate`]: asks the cluster about each caller, and remembers its answers for the time when it is unreachable.
//!
//! The invariant: an answer from memory leads to a stale read and to nothing else. A caller who is known only from
//! memory is marked, the [`Authorizer`] refuses a marked caller all but reads, and [`Gate::allow_read`] tells the
//! handler on what a read rests.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use apimachinery::meta::Status;
use apimachinery::rest::{Request, Verb};
use apimachinery_client::Client;
use http::header::AUTHORIZATION;
use tokio::time::{Instant, timeout};

use super::caches::Caches;
use crate::BoxFuture;
use crate::auth::{
    Access, AccessReviews, Authenticator, Authorizer, Credentials, Digest, Privileged, TokenReviews, User, digest,
};

/// The key among a user's extra attributes that marks them as known only from memory.
const REMEMBERED: &str = "proxy.apimachinery/remembered";
const MAX_REMEMBERED: usize = 16_384;

/// How long a review may take during an outage, if there is an earlier answer to go by.
const PATIENCE_IN_OUTAGE: Duration = Duration::from_secs(1);

/// When the cluster allowed a read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Allowed {
    Now,
    /// It cannot be asked now. The read may only be answered as a stale one.
    Earlier,
}

pub(super) struct Gate {
    tokens: TokenReviews,
    accesses: Privileged,
    users: Memory<Arc<User>>,
    reads: Memory<()>,
    caches: Arc<Caches>,
}

/// Whether the handler must call [`Gate::allow_read`]. The [`Authorizer`] lets these requests pass.
pub(super) fn is_read(request: &Request) -> bool {
    matches!(request.verb(), Some(Verb::Get | Verb::List))
}

impl Gate {
    /// Nothing is remembered if `stale_for` is zero.
    pub(super) fn new(cluster: &Client, caches: Arc<Caches>, stale_for: Duration) -> Self {
        Self {
            tokens: TokenReviews::new(cluster.clone()),
            accesses: Privileged(Some(Arc::new(AccessReviews::new(cluster.clone())))),
            users: Memory::new(stale_for),
            reads: Memory::new(stale_for),
            caches,
        }
    }

    pub(super) async fn allow_read(&self, user: &User, request: &Request) -> Result<Allowed, Status> {
        let question = read_question(user, request);
        let earlier = || self.reads.get(&question).map(|()| Allowed::Earlier);
        if user.extra.contains_key(REMEMBERED) {
            return earlier().ok_or_else(not_asked);
        }
        let review = self.accesses.authorize(Access { user, request, verb: request.verb() });
        match self.wait_for(review, earlier().is_some()).await {
            Ok(()) => {
                self.reads.insert(question, ());
                Ok(Allowed::Now)
            }
            Err(status) if status.code == 503 => earlier().ok_or(status),
            Err(status) => {
                self.reads.remove(&question);
                Err(status)
            }
        }
    }

    async fn wait_for<T>(&self, review: BoxFuture<'_, Result<T, Status>>, is_remembered: bool) -> Result<T, Status> {
        if is_remembered && self.caches.see_outage() {
            return timeout(PATIENCE_IN_OUTAGE, review).await.map_err(|_| not_asked())?;
        }
        review.await
    }
}

impl Authenticator for Gate {
    fn authenticate<'a>(&'a self, credentials: Credentials<'a>) -> BoxFuture<'a, Result<Option<Arc<User>>, Status>> {
        Box::pin(async move {
            let Some(header) = credentials.headers.get(AUTHORIZATION) else { return Ok(None) };
            let question = digest([header.as_bytes()]);
            let is_remembered = self.users.get(&question).is_some();
            match self.wait_for(self.tokens.authenticate(credentials), is_remembered).await {
                Ok(Some(user)) => {
                    self.users.insert(question, user.clone());
                    Ok(Some(user))
                }
                Err(status) if status.code == 503 => {
                    let mut user = Arc::unwrap_or_clone(self.users.get(&question).ok_or(status)?);
                    user.extra.insert(REMEMBERED.into(), Vec::new());
                    Ok(Some(Arc::new(user)))
                }
                refused => {
                    self.users.remove(&question);
                    refused
                }
            }
        })
    }
}

impl Authorizer for Gate {
    fn authorize<'a>(&'a self, access: Access<'a>) -> BoxFuture<'a, Result<(), Status>> {
        Box::pin(async move {
            if is_read(access.request) {
                return Ok(());
            }
            if access.user.extra.contains_key(REMEMBERED) {
                return Err(not_asked());
            }
            self.accesses.authorize(access).await
        })
    }
}

pub(super) fn not_asked() -> Status {
    Status::service_unavailable("the cluster could not be asked about this request")
}

/// Stands for everything that a review of this read would be told.
fn read_question(user: &User, request: &Request) -> Digest {
    let extra = Vec::from_iter(user.extra.iter().filter(|(key, _)| key.as_str() != REMEMBERED));
    let selectors = ["labelSelector", "fieldSelector"].map(|name| request.query().get_all(name));
    let who = (&user.name, &user.uid, &user.groups, extra);
    let what = (request.verb(), request.path(), request.name(), selectors);
    digest([format!("{who:?} {what:?}").as_bytes()])
}

/// The latest answers that let someone in, each for a limited time.
struct Memory<V> {
    lifetime: Duration,
    answers: Mutex<HashMap<Digest, (V, Instant)>>,
}

impl<V: Clone> Memory<V> {
    fn new(lifetime: Duration) -> Self {
        Self { lifetime, answers: Mutex::default() }
    }

    fn get(&self, question: &Digest) -> Option<V> {
        let answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        answers.get(question).filter(|(_, given)| given.elapsed() < self.lifetime).map(|(answer, _)| answer.clone())
    }

    fn insert(&self, question: Digest, answer: V) {
        if self.lifetime.is_zero() {
            return;
        }
        let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        if answers.len() >= MAX_REMEMBERED {
            // The older half goes at once, so that a full table is not searched for each new answer.
            let mut times = Vec::from_iter(answers.values().map(|(_, given)| *given));
            let median = *times.select_nth_unstable(MAX_REMEMBERED / 2).1;
            answers.retain(|_, (_, given)| *given > median);
        }
        answers.insert(question, (answer, Instant::now()));
    }

    fn remove(&self, question: &Digest) {
        self.answers.lock().unwrap_or_else(PoisonError::into_inner).remove(question);
    }
}
