//! [`AuditLog`]: who asked for what, and how it ended. It has no bodies, so no Secret's content gets in.

use std::fs::OpenOptions;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use apimachinery::meta::MicroTime;
use apimachinery::rest::Request;
use apimachinery::{Map, Reflect, Str, json};
use apimachinery_api::authentication::v1::UserInfo;
use apimachinery_runtime::serving::Peer;
use http::header::USER_AGENT;
use http::request::Parts;
use http::{HeaderValue, StatusCode};
use tokio::sync::{mpsc, oneshot};

use crate::auth::User;
use crate::{Error, ErrorKind};

/// If this many events are not yet written, requests wait. None goes unrecorded.
const MAX_WAITING: usize = 8192;

pub(crate) struct AuditLog(mpsc::Sender<Message>);

enum Message {
    Event(Box<Event>),
    Flush(oneshot::Sender<()>),
}

/// An `audit.k8s.io/v1` Event of the level `Metadata`.
#[derive(Default, Reflect)]
struct Event {
    kind: Str,
    api_version: Str,
    level: Str,
    #[api(rename = "auditID")]
    audit_id: Str,
    stage: Str,
    #[api(rename = "requestURI")]
    request_uri: Str,
    verb: Str,
    user: UserInfo,
    #[api(rename = "sourceIPs", omit_empty)]
    source_ips: Vec<Str>,
    #[api(omit_empty)]
    user_agent: Str,
    #[api(omit_empty)]
    object_ref: Map<Str>,
    /// Only the code, because a message may quote a value.
    #[api(omit_empty)]
    response_status: Map<i32>,
    request_received_timestamp: MicroTime,
    stage_timestamp: MicroTime,
}

impl AuditLog {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let failed = |error| {
            Error::new(ErrorKind::Config, format!("cannot write the audit log {}", path.display())).with_source(error)
        };
        let output: Box<dyn Write + Send> = if path == Path::new("-") {
            Box::new(io::stdout())
        } else {
            let mut options = OpenOptions::new();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            Box::new(options.create(true).append(true).open(path).map_err(failed)?)
        };
        let (sender, messages) = mpsc::channel(MAX_WAITING);
        // The thread ends when the last sender is dropped.
        std::thread::Builder::new().name("audit".into()).spawn(|| write_all(messages, output)).map_err(failed)?;
        Ok(Self(sender))
    }

    /// Begins the record of a request. It is written when it is dropped, so also if the client hangs up.
    pub(super) async fn begin(&self, request: &Request, head: &Parts) -> Record {
        let header = |name: &str| head.headers.get(name).and_then(|value| value.to_str().ok());
        // kube-apiserver passes on its own ID, by which the two logs can be joined.
        let given_id = header("audit-id").filter(|id| id.len() <= 64);
        let address = head.extensions.get::<Peer>().and_then(|peer| peer.address);
        let event = Event {
            kind: "Event".into(),
            api_version: "audit.k8s.io/v1".into(),
            level: "Metadata".into(),
            audit_id: given_id.map_or_else(|| uuid::Uuid::new_v4().to_string().into(), Str::from),
            stage: "ResponseComplete".into(),
            request_uri: request.uri().into(),
            verb: request.verb().map_or_else(|| request.method().to_lowercase().into(), |verb| verb.as_str().into()),
            source_ips: Vec::from_iter(address.map(|address| address.ip().to_string().into())),
            user_agent: header(USER_AGENT.as_str()).unwrap_or_default().chars().take(1024).collect::<String>().into(),
            object_ref: object_of(request),
            request_received_timestamp: MicroTime::now(),
            ..Event::default()
        };
        Record { event: Box::new(event), place: self.0.clone().reserve_owned().await.ok() }
    }

    /// Waits until the records so far are written.
    pub(super) async fn flush(&self) {
        let (done, is_done) = oneshot::channel();
        if self.0.send(Message::Flush(done)).await.is_ok() {
            drop(is_done.await);
        }
    }
}

fn object_of(request: &Request) -> Map<Str> {
    let Some(gvr) = request.gvr() else { return Map::new() };
    let members = [
        ("apiGroup", gvr.group()),
        ("apiVersion", gvr.version()),
        ("resource", gvr.resource()),
        ("subresource", request.subresource().unwrap_or_default()),
        ("namespace", request.namespace().unwrap_or_default()),
        ("name", request.name().unwrap_or_default()),
    ];
    members.into_iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| (name, Str::from(value))).collect()
}

fn write_all(mut messages: mpsc::Receiver<Message>, output: Box<dyn Write + Send>) {
    let mut output = BufWriter::new(output);
    while let Some(message) = messages.blocking_recv() {
        let mut outcome = Ok(());
        if let Message::Event(event) = &message {
            outcome = json::to_string(&**event)
                .map_err(io::Error::other)
                .and_then(|line| output.write_all((line + "\n").as_bytes()));
        }
        if messages.is_empty() || matches!(message, Message::Flush(_)) {
            outcome = outcome.and_then(|()| output.flush());
        }
        if let Err(error) = outcome {
            tracing::error!(%error, "cannot write the audit log");
        }
        if let Message::Flush(done) = message {
            // Nobody waits any more if the shutdown was cut short.
            _ = done.send(());
        }
    }
}

/// The event of a request that is running.
pub(super) struct Record {
    event: Box<Event>,
    place: Option<mpsc::OwnedPermit<Message>>,
}

impl Record {
    pub(super) fn set_user(&mut self, user: &User) {
        self.event.user = UserInfo {
            username: user.name.clone(),
            uid: user.uid.clone(),
            groups: user.groups.clone(),
            extra: user.extra.clone().into_iter().collect(),
            ..UserInfo::default()
        };
    }

    /// Ends the record, and returns its ID.
    pub(super) fn end(mut self, code: StatusCode, is_stream: bool) -> Option<HeaderValue> {
        self.event.response_status.insert("code", code.as_u16().into());
        if is_stream && code.is_success() {
            self.event.stage = "ResponseStarted".into();
        }
        HeaderValue::from_str(&self.event.audit_id).ok()
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        self.event.stage_timestamp = MicroTime::now();
        if let Some(place) = self.place.take() {
            place.send(Message::Event(std::mem::take(&mut self.event)));
        }
    }
}
