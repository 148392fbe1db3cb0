//! [`RemoteWriter`]: bytes on their way to a container.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::{fmt, io};

use bytes::Bytes;
use tokio::io::AsyncWrite;
use tokio::sync::oneshot;

use super::session::{Session, io_error};

/// The most that one message carries.
const MAX_WRITE_BYTES: usize = 32 << 10;

const CANNOT_END: &str = "the server's protocol, v4.channel.k8s.io, cannot signal the end of the input; \
    Kubernetes 1.31 and later can";

/// The standard input of a process in a container. Shutting it down or dropping it sends the end of the file.
///
/// A server that speaks only `v4.channel.k8s.io` cannot pass that on. `shutdown` then fails with
/// [`Unsupported`](io::ErrorKind::Unsupported), and dropping logs a warning.
pub struct RemoteWriter {
    session: Session,
    frame: fn(&[u8]) -> Bytes,
    end: End,
    /// For the last message, until it is known to be written.
    receipt: Option<oneshot::Receiver<()>>,
    is_broken: bool,
}

/// How a stream is closed.
pub(super) enum End {
    Message(Bytes),
    Unsupported,
    /// Dropping the writer has nothing to do.
    Unneeded,
    Sent,
}

impl RemoteWriter {
    pub(super) fn new(session: &Session, frame: fn(&[u8]) -> Bytes, end: End) -> Self {
        Self { session: session.clone(), frame, end, receipt: None, is_broken: false }
    }

    fn poll_written(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        if let Some(receipt) = &mut self.receipt {
            self.is_broken |= ready!(Pin::new(receipt).poll(context)).is_err();
            self.receipt = None;
        }
        Poll::Ready(if self.is_broken { Err(self.closed()) } else { Ok(()) })
    }

    fn closed(&self) -> io::Error {
        match self.session.outcome() {
            Some(Err(error)) => io_error(error),
            _ => io::Error::new(io::ErrorKind::BrokenPipe, "the stream to the container is closed"),
        }
    }
}

impl AsyncWrite for RemoteWriter {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, data: &[u8]) -> Poll<io::Result<usize>> {
        ready!(self.poll_written(context))?;
        if matches!(self.end, End::Sent) || self.session.outcome().is_some() {
            return Poll::Ready(Err(self.closed()));
        }
        let data = &data[..data.len().min(MAX_WRITE_BYTES)];
        if !data.is_empty() {
            self.receipt = Some(self.session.send((self.frame)(data)));
        }
        Poll::Ready(Ok(data.len()))
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.poll_written(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        if !matches!(self.end, End::Sent) {
            ready!(self.poll_written(context))?;
        }
        match &self.end {
            End::Message(message) => {
                self.receipt = Some(self.session.send(message.clone()));
                self.end = End::Sent;
            }
            End::Unsupported | End::Unneeded if self.session.outcome().is_none() => {
                self.end = End::Unneeded;
                return Poll::Ready(Err(io::Error::new(io::ErrorKind::Unsupported, CANNOT_END)));
            }
            _ => {}
        }
        // If the other side has finished first, nobody misses the end.
        _ = ready!(self.poll_written(context));
        Poll::Ready(Ok(()))
    }
}

impl Drop for RemoteWriter {
    fn drop(&mut self) {
        match &self.end {
            End::Message(message) => drop(self.session.send(message.clone())),
            End::Unsupported if self.session.outcome().is_none() => tracing::warn!("{CANNOT_END}"),
            _ => {}
        }
    }
}

impl fmt::Debug for RemoteWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RemoteWriter").finish_non_exhaustive()
    }
}
