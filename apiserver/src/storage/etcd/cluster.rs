//! [`Cluster`]: sends calls to one member, and moves to the next when that fails.
//!
//! A write is sent again only if it is certain that etcd has not acted on it. Otherwise its second try could meet
//! its first, and report a conflict for a write that was made.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use prost::Message;
use rustls::ClientConfig;
use tokio::time::{Instant, sleep, timeout};
use tonic::{Code, Status};

use super::connection::{Connection, Member, is_member_failure};
use super::messages::{CompactionRequest, Empty, RangeRequest, RangeResponse, TxnRequest, TxnResponse};
use super::tls::TlsFiles;
use super::{EtcdOptions, unavailable};
use crate::storage::{Revision, StorageError};
use crate::{Error, ErrorKind};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
pub(super) const CALL_TIMEOUT: Duration = Duration::from_secs(30);
/// For how long after its first failure a call is tried again. That outlasts an election.
const RETRY_TIME: Duration = Duration::from_secs(5);
const RETRY_PAUSE: Duration = Duration::from_millis(100);

pub(super) struct Cluster {
    members: Vec<Member>,
    files: TlsFiles,
    /// Set only by the holder of `dialer`.
    current: Mutex<Option<Arc<Connection>>>,
    dialer: tokio::sync::Mutex<Dialer>,
}

struct Dialer {
    next_member: usize,
    /// From the last time that the files could be read.
    tls: Option<Arc<ClientConfig>>,
    /// When no member could last be reached, and why.
    failure: Option<(Instant, Error)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Repeat {
    Safe,
    OnlyIfRefused,
}

impl Cluster {
    pub(super) fn new(options: &EtcdOptions) -> Result<Self, Error> {
        let files = TlsFiles::new(options)?;
        if options.servers.is_empty() {
            return Err(Error::new(ErrorKind::Config, "no etcd server is set"));
        }
        let mut members = Vec::new();
        for (index, url) in options.servers.iter().enumerate() {
            // The URL is not shown, since it may hold a password.
            let invalid = |reason| Error::new(ErrorKind::Config, format!("etcd server number {} {reason}", index + 1));
            let member = Member::parse(url, !files.is_empty())
                .ok_or_else(|| invalid("is not of the form https://HOST:PORT or http://HOST:PORT"))?;
            if !member.uses_tls && !files.is_empty() {
                return Err(invalid("starts with http://, but there are TLS files; use https://, or remove them"));
            }
            members.push(member);
        }
        let tls = if members.iter().any(|member| member.uses_tls) { Some(files.load()?) } else { None };
        let dialer = Dialer { next_member: 0, tls, failure: None };
        Ok(Self { members, files, current: Mutex::new(None), dialer: tokio::sync::Mutex::new(dialer) })
    }

    pub(super) async fn range(&self, request: RangeRequest) -> Result<RangeResponse, StorageError> {
        self.call("/etcdserverpb.KV/Range", request, Repeat::Safe).await
    }

    pub(super) async fn transact(&self, request: TxnRequest) -> Result<TxnResponse, StorageError> {
        self.call("/etcdserverpb.KV/Txn", request, Repeat::OnlyIfRefused).await
    }

    pub(super) async fn compact(&self, revision: Revision) -> Result<Empty, StorageError> {
        self.call("/etcdserverpb.KV/Compact", CompactionRequest { revision }, Repeat::Safe).await
    }

    async fn call<Q, A>(&self, path: &'static str, request: Q, repeat: Repeat) -> Result<A, StorageError>
    where
        Q: Message + Clone + 'static,
        A: Message + Default + 'static,
    {
        let mut first_failure = None;
        loop {
            let error = match self.connection().await {
                Ok(connection) => {
                    let status = match timeout(CALL_TIMEOUT, connection.call(path, request.clone())).await {
                        Ok(Ok(response)) => return Ok(response),
                        Ok(Err(status)) => status,
                        Err(_) => Status::deadline_exceeded("etcd did not answer in time"),
                    };
                    // A member checks for a leader before it looks at the call.
                    let was_refused = status.message() == "etcdserver: no leader";
                    let may_retry = is_member_failure(&status) && (repeat == Repeat::Safe || was_refused);
                    let error = self.failed(&connection, status);
                    if !may_retry {
                        return Err(error);
                    }
                    error
                }
                Err(error) => error,
            };
            if first_failure.get_or_insert_with(Instant::now).elapsed() >= RETRY_TIME {
                return Err(error);
            }
            sleep(RETRY_PAUSE).await;
        }
    }

    /// What `status` means. If the member is to blame, later calls go to the next one.
    pub(super) fn failed(&self, connection: &Arc<Connection>, status: Status) -> StorageError {
        if is_member_failure(&status) {
            self.current().take_if(|current| Arc::ptr_eq(current, connection));
        }
        // etcd's own client tells these apart by their text too.
        match (status.code(), status.message()) {
            (_, "etcdserver: mvcc: required revision has been compacted") => StorageError::Compacted,
            (_, "etcdserver: mvcc: required revision is a future revision") => StorageError::FutureRevision,
            (_, "etcdserver: mvcc: database space exceeded") => StorageError::Full,
            (_, "etcdserver: request is too large") => StorageError::TooLarge,
            (Code::ResourceExhausted, text) if text.contains("received message larger") => StorageError::TooLarge,
            _ => unavailable(status),
        }
    }

    fn current(&self) -> MutexGuard<'_, Option<Arc<Connection>>> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn open_connection(&self) -> Option<Arc<Connection>> {
        self.current().clone().filter(|connection| !connection.is_closed())
    }

    pub(super) async fn connection(&self) -> Result<Arc<Connection>, StorageError> {
        match self.open_connection() {
            Some(connection) => Ok(connection),
            // The box keeps the handshakes' state out of every call's future.
            None => Box::pin(self.connect()).await.map_err(unavailable),
        }
    }

    /// Tries each member once. The calls that wait meanwhile share the outcome.
    async fn connect(&self) -> Result<Arc<Connection>, Error> {
        let asked = Instant::now();
        let mut dialer = self.dialer.lock().await;
        if let Some(connection) = self.open_connection() {
            return Ok(connection);
        }
        if let Some((failed, error)) = &dialer.failure
            && asked < *failed + RETRY_PAUSE
        {
            return Err(error.clone());
        }
        if dialer.tls.is_some() {
            self.reload_tls(&mut dialer).await;
        }

        let mut reasons = Vec::new();
        for _ in 0..self.members.len() {
            let member = &self.members[dialer.next_member];
            dialer.next_member = (dialer.next_member + 1) % self.members.len();
            let tls = dialer.tls.clone().filter(|_| member.uses_tls);
            let cause = match timeout(CONNECT_TIMEOUT, Connection::open(member, tls)).await {
                Ok(Ok(connection)) => {
                    let connection = Arc::new(connection);
                    *self.current() = Some(connection.clone());
                    return Ok(connection);
                }
                Ok(Err(cause)) => cause,
                Err(elapsed) => elapsed.into(),
            };
            reasons.push(Error::new(ErrorKind::Connect, member.authority.to_string()).with_source(cause).to_string());
        }
        let error = Error::new(ErrorKind::Connect, format!("cannot reach etcd at {}", reasons.join("; nor at ")));
        dialer.failure = Some((Instant::now(), error.clone()));
        Err(error)
    }

    /// The files may have been rotated since the last connection.
    async fn reload_tls(&self, dialer: &mut Dialer) {
        let files = self.files.clone();
        match tokio::task::spawn_blocking(move || files.load()).await {
            Ok(Ok(tls)) => dialer.tls = Some(tls),
            Ok(Err(error)) => tracing::warn!("keeping the last certificates: {error}"),
            // The runtime is shutting down.
            Err(_) => {}
        }
    }
}
