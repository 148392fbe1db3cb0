//! [`Router`]: decides whether a cache or the cluster answers a request.

use std::sync::Arc;
use std::time::Duration;

use apimachinery::rest::{Request, Verb};
use apimachinery_client::Transport;
use futures_util::stream;
use http::HeaderValue;
use http::header::WARNING;
use tokio::sync::watch;

use super::caches::Caches;
use super::forward::forward;
use super::gate::{Allowed, Gate, is_read, not_asked};
use super::read::Read;
use super::state::Phase;
use super::watcher::Watcher;
use crate::service::Handler;
use crate::{Body, BoxFuture, Call, Error, ErrorKind, Rejection, Response};

pub(super) struct Router {
    pub(super) cluster: Arc<dyn Transport>,
    pub(super) gate: Arc<Gate>,
    pub(super) caches: Arc<Caches>,
    /// Zero for no stale reads.
    pub(super) stale_for: Duration,
    pub(super) stopping: watch::Sender<bool>,
}

impl Router {
    async fn answer(&self, call: &Call) -> Result<Response, Rejection> {
        if is_read(&call.request) && self.gate.allow_read(&call.user, &call.request).await? == Allowed::Earlier {
            return self.stale(call).ok_or_else(|| not_asked().into());
        }
        if let Some(response) = self.cached(call).await {
            return Ok(response);
        }
        match forward(&*self.cluster, call).await {
            Ok(response) if self.is_long_running(&call.request) => Ok(response.map(|body| self.until_stop(body))),
            // A load balancer answers for a cluster that is down.
            Ok(response) if matches!(response.status().as_u16(), 502..=504) => Ok(self.stale(call).unwrap_or(response)),
            Ok(response) => Ok(response),
            Err(error) if error.status().code == 503 => self.stale(call).ok_or(error),
            Err(error) => Err(error),
        }
    }

    async fn cached(&self, call: &Call) -> Option<Response> {
        let read = Read::parse(call)?;
        if !read.allows_cache() {
            // The cache has to be there before the outage.
            if !self.stale_for.is_zero() && read.allows_stale() {
                self.caches.get_or_start(&read.resource);
            }
            return None;
        }
        let cache = self.caches.get_or_start(&read.resource)?;
        cache.wait_if_new().await;
        if read.verb == Verb::Watch {
            return Watcher::start(read, cache, self.stopping.subscribe());
        }
        let state = cache.state.borrow();
        if state.phase != Phase::Live {
            return None;
        }
        // An object that is missing may just have been created, or its name may be wrong in a way of its own.
        read.answer(&state).filter(|response| response.status().is_success())
    }

    fn stale(&self, call: &Call) -> Option<Response> {
        let read = Read::parse(call).filter(Read::allows_stale)?;
        let cache = self.caches.get(&read.resource)?;
        let state = cache.state.borrow();
        let Phase::Cut(since) = state.phase else { return None };
        let age = since.elapsed();
        if age >= self.stale_for {
            return None;
        }
        let mut response = read.answer(&state)?;
        let warning = format!(r#"299 - "this answer may be stale: the proxy lost the cluster {}s ago""#, age.as_secs());
        response.headers_mut().append(WARNING, HeaderValue::try_from(warning).ok()?);
        Some(response)
    }

    /// The body may be in the middle of an event or a line, so it is ended with an error.
    fn until_stop(&self, body: Body) -> Body {
        let start = (body, self.stopping.subscribe());
        Body::from_stream(stream::try_unfold(start, |(mut body, mut stopping)| async move {
            let chunk = tokio::select! {
                chunk = body.next() => chunk.transpose()?,
                _ = stopping.wait_for(|is_stopping| *is_stopping) => {
                    return Err(Error::new(ErrorKind::Interrupted, "the proxy is stopping"));
                }
            };
            Ok(chunk.map(|chunk| (chunk, (body, stopping))))
        }))
    }
}

impl Handler for Router {
    fn handle(&self, call: Call) -> BoxFuture<'_, Response> {
        Box::pin(async move { self.answer(&call).await.unwrap_or_else(Response::from) })
    }

    fn is_long_running(&self, request: &Request) -> bool {
        match request.subresource() {
            None | Some("status" | "scale") => matches!(request.verb(), Some(Verb::Watch | Verb::Proxy)),
            Some("proxy") => true,
            // A log streams, and so may any subresource of an extension server.
            Some(_) => request.method() == "GET",
        }
    }

    fn end_streams(&self) {
        self.stopping.send_replace(true);
    }
}
