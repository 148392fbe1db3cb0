//! [`Budget`]: reading the bodies of requests within bounds on their size and their time.

use std::sync::Arc;
use std::time::Duration;

use apimachinery::meta::Status;
use bytes::Bytes;
use http_body_util::BodyExt;
use hyper::body::Body;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

/// kube-apiserver has given up by then.
const BODY_TIMEOUT: Duration = Duration::from_secs(30);

/// How many bytes all requests in flight may hold together.
pub(super) struct Budget(Arc<Semaphore>);

/// A body, which counts against the budget until it is dropped.
pub(super) struct Buffered {
    bytes: Vec<u8>,
    shares: Option<OwnedSemaphorePermit>,
}

impl Budget {
    pub(super) fn new(bytes: usize) -> Self {
        Self(Arc::new(Semaphore::new(bytes)))
    }

    pub(super) async fn read(
        &self,
        body: impl Body<Data = Bytes> + Unpin,
        limit: usize,
    ) -> Result<Buffered, Box<Status>> {
        let outcome = timeout(BODY_TIMEOUT, self.collect(body, limit)).await;
        outcome.unwrap_or_else(|_| Err(Box::new(Status::timeout("the body did not arrive in time", 0))))
    }

    async fn collect(&self, mut body: impl Body<Data = Bytes> + Unpin, limit: usize) -> Result<Buffered, Box<Status>> {
        let too_large = || Box::new(Status::request_too_large(format_args!("the limit is {limit} bytes")));
        if body.size_hint().lower() > limit as u64 {
            return Err(too_large());
        }
        let mut buffered = Buffered { bytes: Vec::new(), shares: None };
        while let Some(frame) = body.frame().await {
            let frame = frame.map_err(|_| Status::bad_request("the body broke off"))?;
            let Some(chunk) = frame.data_ref() else { continue };
            if buffered.bytes.len() + chunk.len() > limit {
                return Err(too_large());
            }
            // Requests that waited here could each hold what another needs.
            let Ok(share) = self.0.clone().try_acquire_many_owned(chunk.len() as u32) else {
                return Err(Box::new(Status::too_many_requests("too many large reviews are in flight", 1)));
            };
            match &mut buffered.shares {
                Some(shares) => shares.merge(share),
                None => buffered.shares = Some(share),
            }
            buffered.bytes.extend_from_slice(chunk);
        }
        Ok(buffered)
    }
}

impl Buffered {
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use futures_util::{StreamExt, stream};
    use http_body_util::{Full, StreamBody};
    use hyper::body::Frame;

    use super::*;

    fn whole(size: usize) -> Full<Bytes> {
        Full::from(vec![0; size])
    }

    fn stalling(chunks: usize) -> impl Body<Data = Bytes> + Unpin {
        let frames = (0..chunks).map(|_| Ok::<_, Infallible>(Frame::data(Bytes::from_static(b"abcd"))));
        StreamBody::new(stream::iter(frames).chain(stream::pending()))
    }

    #[tokio::test(start_paused = true)]
    async fn bodies_are_bounded_alone_and_together() {
        let budget = Budget::new(15);
        assert_eq!(budget.read(whole(11), 10).await.err().unwrap().code, 413);
        assert_eq!(budget.read(stalling(3), 10).await.err().unwrap().code, 413);
        assert_eq!(budget.read(stalling(2), 10).await.err().unwrap().code, 504);

        let held = budget.read(whole(10), 10).await.unwrap();
        assert_eq!(budget.read(whole(10), 10).await.err().unwrap().code, 429);
        drop(held);
        assert_eq!(budget.read(whole(10), 10).await.unwrap().bytes().len(), 10);
    }
}
