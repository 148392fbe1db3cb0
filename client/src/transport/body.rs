//! [`Body`]: the body of a response, as it arrives.

use std::fmt;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll};

use bytes::Bytes;
use futures_core::Stream;
use tokio::io::{AsyncRead, AsyncWrite};

use crate::Result;

/// The body of a response, as a stream of chunks. Dropping it cancels the request.
#[derive(Default)]
pub struct Body(Content);

#[derive(Default)]
enum Content {
    #[default]
    Ended,
    Whole(Bytes),
    Chunks(Pin<Box<dyn Stream<Item = Result<Bytes>> + Send>>),
    Connection(Box<dyn Connection>),
}

/// A connection that has switched from HTTP to another protocol.
pub trait Connection: AsyncRead + AsyncWrite + Send + Unpin + 'static {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin + 'static> Connection for T {}

impl Body {
    /// A body that arrives in `chunks`. If it is cut short, they must end with an error.
    pub fn from_stream(chunks: impl Stream<Item = Result<Bytes>> + Send + 'static) -> Self {
        Self(Content::Chunks(Box::pin(chunks)))
    }

    /// The body of a 101 response. It has no chunks.
    pub fn from_connection(connection: impl Connection) -> Self {
        Self(Content::Connection(Box::new(connection)))
    }

    /// The connection, if this is the body of a 101 response.
    pub fn into_connection(self) -> Option<Box<dyn Connection>> {
        match self.0 {
            Content::Connection(connection) => Some(connection),
            _ => None,
        }
    }

    /// The bytes, if the body was made from them at once and has not been read.
    pub fn as_whole(&self) -> Option<&Bytes> {
        match &self.0 {
            Content::Whole(bytes) => Some(bytes),
            _ => None,
        }
    }

    /// The next chunk, or `None` at the end. Nothing is lost if the future is dropped.
    pub async fn next(&mut self) -> Option<Result<Bytes>> {
        poll_fn(|context| Pin::new(&mut *self).poll_next(context)).await
    }
}

impl Stream for Body {
    type Item = Result<Bytes>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        match &mut self.0 {
            Content::Ended | Content::Connection(_) => Poll::Ready(None),
            Content::Whole(bytes) => {
                let chunk = std::mem::take(bytes);
                self.0 = Content::Ended;
                Poll::Ready(Some(Ok(chunk)))
            }
            Content::Chunks(chunks) => {
                let next = chunks.as_mut().poll_next(context);
                if matches!(next, Poll::Ready(None | Some(Err(_)))) {
                    self.0 = Content::Ended;
                }
                next
            }
        }
    }
}

impl From<Bytes> for Body {
    fn from(bytes: Bytes) -> Self {
        Self(Content::Whole(bytes))
    }
}

impl From<Vec<u8>> for Body {
    fn from(bytes: Vec<u8>) -> Self {
        Bytes::from(bytes).into()
    }
}

impl From<String> for Body {
    fn from(text: String) -> Self {
        Bytes::from(text).into()
    }
}

impl From<&'static str> for Body {
    fn from(text: &'static str) -> Self {
        Bytes::from(text).into()
    }
}

impl fmt::Debug for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Body").finish_non_exhaustive()
    }
}
