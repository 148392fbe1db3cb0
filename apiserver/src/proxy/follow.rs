//! [`Follower`]: keeps a [`State`] in step with the cluster, by one list and one watch, with the proxy's own rights.

use std::sync::Arc;
use std::time::Duration;

use apimachinery::meta::{APIResourceList, ListMeta, RawExtension, Status};
use apimachinery::rest::Query;
use apimachinery::{GroupVersionResource, Reflect, Str, json};
use apimachinery_client::{Relayed, Transport};
use bytes::Bytes;
use http::header::{ACCEPT, USER_AGENT, WARNING};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};

use super::group_path;
use super::item::{Item, Kind, opening, revision};
use super::state::{Objects, Phase, State};
use crate::{Error, ErrorKind, Response};

const PAUSE: Duration = Duration::from_secs(1);
const MAX_PAUSE: Duration = Duration::from_secs(8);
const PAUSE_WHILE_UNFIT: Duration = Duration::from_secs(60);

/// How long the head of an answer may take, and each chunk of a list.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(60);
const WATCH_SECONDS: u64 = 600;
const MAX_EVENT_BYTES: usize = 16 << 20;

pub(super) struct Follower {
    pub(super) cluster: Arc<dyn Transport>,
    pub(super) resource: GroupVersionResource,
    /// Whether a flag names the resource.
    pub(super) is_pinned: bool,
    pub(super) max_bytes: usize,
    pub(super) state: watch::Sender<State>,
}

/// Why the follower cannot go on.
enum Break {
    /// The cluster does not answer.
    Unreachable(Error),
    /// The cluster cannot continue from our revision.
    Outdated,
    /// It answers, but not with something that can be cached.
    Unfit(Error),
}

impl From<Error> for Break {
    fn from(error: Error) -> Self {
        Self::Unfit(error)
    }
}

impl From<apimachinery::Error> for Break {
    fn from(error: apimachinery::Error) -> Self {
        Self::Unfit(error.into())
    }
}

impl From<Status> for Break {
    fn from(status: Status) -> Self {
        let error =
            Error::new(ErrorKind::Response, format!("the cluster answered {}: {}", status.code, status.message));
        match status.code {
            410 => Self::Outdated,
            _ if status.is_resource_version_too_large() => Self::Outdated,
            429 | 500.. => Self::Unreachable(error),
            _ => Self::Unfit(error),
        }
    }
}

fn unfit(reason: &'static str) -> Break {
    Break::Unfit(Error::new(ErrorKind::Response, reason))
}

#[derive(Reflect)]
struct Page {
    kind: Str,
    api_version: Str,
    metadata: ListMeta,
    items: Vec<RawExtension>,
}

#[derive(Reflect)]
struct Event {
    r#type: Str,
    object: RawExtension,
}

#[derive(Reflect)]
struct ApiService {
    spec: ApiServiceSpec,
}

#[derive(Reflect)]
struct ApiServiceSpec {
    service: RawExtension,
}

impl Follower {
    pub(super) async fn run(self) {
        let resource = self.path();
        let mut is_full = false;
        let mut pause = PAUSE;
        loop {
            let started = Instant::now();
            let before = self.state.borrow().phase;
            let outcome = self.follow(&mut is_full).await;
            if started.elapsed() > MAX_PAUSE {
                pause = PAUSE;
            }
            match outcome {
                // A watch that ends at once must not make this a busy loop.
                Ok(()) => {
                    sleep(PAUSE.saturating_sub(started.elapsed())).await;
                    continue;
                }
                Err(Break::Unreachable(error)) => {
                    tracing::warn!(resource, %error, "a cache has lost the cluster");
                    self.state.send_modify(|state| match state.phase {
                        Phase::Cut(_) => {}
                        // A watch that opens and fails at once has not ended the outage.
                        Phase::Live if matches!(before, Phase::Cut(_)) && started.elapsed() < MAX_PAUSE => {
                            state.phase = before
                        }
                        Phase::Live => state.phase = Phase::Cut(Instant::now()),
                        Phase::Filling | Phase::Unfit => state.phase = Phase::Unfit,
                    });
                }
                Err(Break::Outdated) => {
                    is_full = false;
                    self.state.send_modify(|state| state.clear(Phase::Filling));
                }
                Err(Break::Unfit(error)) => {
                    tracing::warn!(resource, %error, "cannot cache a resource, so its reads are forwarded");
                    is_full = false;
                    self.state.send_modify(|state| state.clear(Phase::Unfit));
                    sleep(PAUSE_WHILE_UNFIT).await;
                }
            }
            sleep(pause).await;
            pause = MAX_PAUSE.min(pause * 2);
        }
    }

    async fn follow(&self, is_full: &mut bool) -> Result<(), Break> {
        if !*is_full {
            // Events expire in batches, and a watcher that resumed within one would miss the rest of it.
            if matches!((self.resource.group(), self.resource.resource()), ("" | "events.k8s.io", "events")) {
                return Err(unfit("several of its changes can have one version"));
            }
            self.fill().await?;
            *is_full = true;
        }
        let limit = Duration::from_secs(WATCH_SECONDS) + ANSWER_TIMEOUT;
        timeout(limit, self.watch()).await.unwrap_or_else(|_| Err(too_slow()))
    }

    async fn fill(&self) -> Result<(), Break> {
        if !self.is_pinned {
            self.check_not_aggregated().await?;
        }
        let discovery: APIResourceList = self.read(self.open(&group_path(&self.resource)).await?).await?;
        let found = discovery.resources.iter().find(|resource| resource.name == self.resource.resource());
        let Some(found) = found.filter(|resource| resource.verbs.iter().any(|verb| verb == "watch")) else {
            return Err(unfit("the cluster has no such resource that can be watched"));
        };

        let mut objects = Objects::default();
        let mut bytes = 0;
        let mut token = Str::default();
        loop {
            let mut query = Query::default();
            query.append("limit", "500");
            if !token.is_empty() {
                query.append("continue", &token);
            }
            let response = self.open(&format!("{}?{query}", self.path())).await?;
            let warnings = response.headers().get_all(WARNING).iter().cloned().collect();
            let page: Page = self.read(response).await?;
            let kind = Kind {
                is_namespaced: found.namespaced,
                opening: opening(&found.kind, &page.api_version)?,
                list_opening: opening(&page.kind, &page.api_version)?,
                warnings,
            };
            for text in &page.items {
                let item = Item::parse(text.as_bytes(), &kind)?;
                bytes += item.json.len();
                objects.insert_mut(item.key(), Arc::new(item));
            }
            self.check_size(bytes)?;
            token = page.metadata.r#continue;
            if token.is_empty() {
                let revision = revision(&page.metadata.resource_version)?;
                self.state.send_modify(|state| state.fill(Arc::new(kind), objects, revision));
                return Ok(());
            }
        }
    }

    /// An extension server may show each user other objects. A cache would show everyone the proxy's.
    async fn check_not_aggregated(&self) -> Result<(), Break> {
        if self.resource.group().is_empty() {
            return Ok(());
        }
        let name = format!("{}.{}", self.resource.version(), self.resource.group());
        let response = self.open(&format!("/apis/apiregistration.k8s.io/v1/apiservices/{name}")).await?;
        let registration: ApiService = self.read(response).await?;
        if !registration.spec.service.is_empty() {
            return Err(unfit("an extension server serves it; if all users see the same objects, name it in --cache"));
        }
        Ok(())
    }

    /// Returns when the cluster ends the watch.
    async fn watch(&self) -> Result<(), Break> {
        let from = self.state.borrow().revision;
        let query =
            format!("watch=true&allowWatchBookmarks=true&resourceVersion={from}&timeoutSeconds={WATCH_SECONDS}");
        let mut body = self.open(&format!("{}?{query}", self.path())).await?.into_body();
        self.state.send_modify(|state| state.phase = Phase::Live);

        let mut line = Vec::new();
        while let Some(chunk) = body.next().await {
            for piece in chunk.map_err(Break::Unreachable)?.split_inclusive(|byte| *byte == b'\n') {
                line.extend_from_slice(piece);
                if line.len() > MAX_EVENT_BYTES {
                    return Err(unfit("an event is too large"));
                }
                if line.ends_with(b"\n") {
                    self.take_event(&line)?;
                    line.clear();
                }
            }
        }
        Ok(())
    }

    fn take_event(&self, line: &[u8]) -> Result<(), Break> {
        if line.trim_ascii().is_empty() {
            return Ok(());
        }
        let event: Event = json::from_slice(line)?;
        if event.r#type == "ERROR" {
            return Err(event.object.parse::<Status>()?.into());
        }
        let kind = self.state.borrow().kind.clone();
        let item = Item::parse(event.object.as_bytes(), &kind)?;
        let current = self.state.borrow().revision;
        match event.r#type.as_str() {
            "BOOKMARK" => self.state.send_modify(|state| {
                state.revision = current.max(item.revision);
                state.bookmarks += 1;
            }),
            "ADDED" | "MODIFIED" | "DELETED" if item.revision > current => {
                self.state.send_modify(|state| state.apply(Arc::new(item), event.r#type == "DELETED"));
            }
            _ => return Err(unfit("an event has an unknown type, or is out of order")),
        }
        let bytes = self.state.borrow().bytes;
        self.check_size(bytes)
    }

    fn check_size(&self, bytes: usize) -> Result<(), Break> {
        if bytes > self.max_bytes {
            return Err(unfit("its objects take more than --max-cache-mib"));
        }
        Ok(())
    }

    fn path(&self) -> String {
        format!("{}/{}", group_path(&self.resource), self.resource.resource())
    }

    async fn open(&self, uri: &str) -> Result<Response, Break> {
        let request = http::Request::get(uri).header(ACCEPT, "application/json").header(USER_AGENT, "apim-proxy");
        // A redirect would be followed with the proxy's own rights, and its answer cached as this resource.
        let request = request.extension(Relayed);
        let request = request.body(Bytes::new()).map_err(|_| unfit("the resource's name does not fit in a URL"))?;
        let sent = timeout(ANSWER_TIMEOUT, self.cluster.send(request)).await.map_err(|_| too_slow())?;
        let response = sent.map_err(Break::Unreachable)?;
        if response.status().is_success() {
            return Ok(response);
        }
        let code = response.status().as_u16();
        Err(Status::from_response(code, &self.body_of(response).await?).into())
    }

    async fn read<T: Reflect>(&self, response: Response) -> Result<T, Break> {
        Ok(json::from_slice(&self.body_of(response).await?)?)
    }

    async fn body_of(&self, mut response: Response) -> Result<Vec<u8>, Break> {
        let mut bytes = Vec::new();
        while let Some(chunk) = timeout(ANSWER_TIMEOUT, response.body_mut().next()).await.map_err(|_| too_slow())? {
            bytes.extend_from_slice(&chunk.map_err(Break::Unreachable)?);
            self.check_size(bytes.len())?;
        }
        Ok(bytes)
    }
}

fn too_slow() -> Break {
    Break::Unreachable(Error::new(ErrorKind::Timeout, "the cluster has not answered in time"))
}
