//! Bodies between hyper and the client's [`Body`].

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use apimachinery_client::Body;
use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt};
use http_body_util::BodyExt;
use hyper::body::{Body as _, Frame, Incoming, SizeHint};

use crate::{Error, ErrorKind};

pub(super) fn incoming(body: Incoming) -> Body {
    if body.is_end_stream() {
        return Body::default();
    }
    let broke_off = |error| Error::new(ErrorKind::Interrupted, "the request's body broke off").with_source(error);
    Body::from_stream(body.into_data_stream().map_err(broke_off))
}

/// The body of a response.
pub(super) struct Outgoing {
    body: Body,
    /// It is known for a body that is no stream, which spares HTTP/1.1 its chunks and HTTP/2 a last frame.
    length: Option<u64>,
    /// The connection counts these, to know whether it is idle.
    _activity: Arc<()>,
}

impl Outgoing {
    pub(super) fn new(body: Body, activity: Arc<()>) -> Self {
        Self { length: body.as_whole().map(|bytes| bytes.len() as u64), body, _activity: activity }
    }
}

impl hyper::body::Body for Outgoing {
    type Data = Bytes;
    type Error = Error;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Result<Frame<Bytes>, Error>>> {
        self.length = self.length.map(|_| 0);
        self.body.poll_next_unpin(context).map_ok(Frame::data)
    }

    fn is_end_stream(&self) -> bool {
        self.length == Some(0)
    }

    fn size_hint(&self) -> SizeHint {
        self.length.map(SizeHint::with_exact).unwrap_or_default()
    }
}
