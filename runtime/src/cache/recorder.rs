//! [`Recorder`]: the middleware that tells the informers of each write.

use std::sync::Arc;

use apimachinery_client::{Body, ResponseFuture, Transport};
use bytes::Bytes;

use super::registry::Registry;
use super::write::{Effect, Outcome, Write};
use crate::{Error, ErrorKind};

/// The client reads no more than this either.
const MAX_ANSWER_BYTES: usize = 64 << 20;

/// The informers know of a write before its caller does, so any read that follows the write can wait for it.
pub(super) struct Recorder {
    pub(super) transport: Arc<dyn Transport>,
    pub(super) registry: Arc<Registry>,
}

/// A write that was sent. If this is dropped before it has ended, the server may or may not act on the write.
struct InFlight<'a> {
    registry: &'a Registry,
    write: Write,
    has_ended: bool,
}

impl Transport for Recorder {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        match Write::of(&request) {
            Some(write) => Box::pin(self.send_write(write, request)),
            None => self.transport.send(request),
        }
    }
}

impl Recorder {
    async fn send_write(&self, write: Write, request: http::Request<Bytes>) -> Result<http::Response<Body>, Error> {
        let mut flight = InFlight { registry: &self.registry, write, has_ended: false };
        let response = match self.transport.send(request).await {
            Ok(response) => response,
            Err(error) => {
                flight.has_ended = was_unsent(&error);
                return Err(error);
            }
        };
        // An informer that starts from here on finds the write in its first list.
        if self.registry.informers_of(&flight.write.resource()).is_empty() {
            flight.has_ended = true;
            return Ok(response);
        }
        if !response.status().is_success() {
            flight.end(flight.write.refused(response.status()));
            return Ok(response);
        }
        if !flight.write.has_telling_answer() {
            flight.end(Some(flight.write.effect(Outcome::Unknown)));
            return Ok(response);
        }
        let (head, body) = response.into_parts();
        let answer = read_whole(body).await?;
        flight.end(Some(flight.write.answered(&answer)));
        Ok(http::Response::from_parts(head, answer.into()))
    }
}

impl InFlight<'_> {
    fn end(&mut self, effect: Option<Effect>) {
        self.has_ended = true;
        if let Some(effect) = effect {
            for informer in self.registry.informers_of(&self.write.resource()) {
                informer.expect(&effect);
            }
        }
    }
}

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        if !self.has_ended {
            self.end(Some(self.write.effect(Outcome::Unfinished)));
        }
    }
}

fn was_unsent(error: &Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::Connect | ErrorKind::Tls | ErrorKind::Credentials | ErrorKind::Config | ErrorKind::Request
    )
}

async fn read_whole(mut body: Body) -> Result<Bytes, Error> {
    let mut chunks = Vec::new();
    let mut size = 0;
    while let Some(chunk) = body.next().await.transpose()? {
        size += chunk.len();
        if size > MAX_ANSWER_BYTES {
            let message = format!("the server's answer is larger than {} MiB", MAX_ANSWER_BYTES >> 20);
            return Err(Error::new(ErrorKind::Response, message));
        }
        chunks.push(chunk);
    }
    match chunks.as_slice() {
        [only] => Ok(only.clone()),
        _ => Ok(chunks.concat().into()),
    }
}
