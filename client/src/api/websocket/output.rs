//! [`RemoteReader`]: bytes that come from a container.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::{Context, Poll, ready};
use std::time::Duration;
use std::{fmt, io};

use tokio::io::{AsyncRead, AsyncWriteExt, DuplexStream, ReadBuf, duplex};
use tokio::time::timeout;

use super::session::{Activity, Session, io_error, stopped};

/// How much of one stream is kept for its reader. The memory is taken only when it is needed.
const BUFFER_BYTES: usize = 4 << 20;

/// How long a full buffer waits for its first read while it holds up the rest of the session.
const FIRST_READ_TIMEOUT: Duration = Duration::from_secs(5);

/// The standard output or standard error of a process in a container. Dropping it discards that output.
///
/// A slow reader slows the process down. If the connection breaks, a read fails after the data that has come,
/// so the end of the file means that the output is complete.
///
/// An output that is never read does not hold up the session: its first 4 MiB are kept, and a read beyond them
/// fails. After the first read nothing is discarded, so go on reading or drop it.
pub struct RemoteReader {
    pipe: DuplexStream,
    state: Arc<State>,
    session: Session,
}

#[derive(Default)]
struct State {
    was_read: AtomicBool,
    has_overflowed: AtomicBool,
}

/// The task's end of a [`RemoteReader`].
pub(super) struct Outlet {
    /// `None` once nobody wants the data.
    pipe: Option<DuplexStream>,
    state: Arc<State>,
    activity: Arc<Activity>,
}

pub(super) fn pipe(session: &Session) -> (Outlet, RemoteReader) {
    let (near, far) = duplex(BUFFER_BYTES);
    let state = Arc::<State>::default();
    let outlet = Outlet { pipe: Some(near), state: state.clone(), activity: session.activity.clone() };
    (outlet, RemoteReader { pipe: far, state, session: session.clone() })
}

impl Outlet {
    /// Waits for the reader for as long as it takes.
    pub(super) async fn deliver(&mut self, data: &[u8]) {
        if let Some(pipe) = &mut self.pipe {
            // It fails only if the reader is dropped.
            _ = pipe.write_all(data).await;
        }
    }

    /// Gives up on a reader that has never read, if the user waits for something that is queued behind `data`.
    pub(super) async fn deliver_unless_ignored(&mut self, mut data: &[u8]) {
        while !data.is_empty() {
            let Some(pipe) = &mut self.pipe else { return };
            match timeout(FIRST_READ_TIMEOUT, pipe.write(data)).await {
                Ok(Ok(count)) => data = &data[count..],
                Ok(Err(_)) => self.pipe = None,
                Err(_) if !self.state.was_read.load(SeqCst) && self.activity.is_user_waiting() => {
                    self.state.has_overflowed.store(true, SeqCst);
                    self.pipe = None;
                }
                Err(_) => {}
            }
        }
    }
}

impl AsyncRead for RemoteReader {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.state.was_read.store(true, SeqCst);
        self.session.activity.note_waiting();
        let room = buffer.remaining();
        if room == 0 {
            return Poll::Ready(Ok(()));
        }
        ready!(Pin::new(&mut self.pipe).poll_read(context, buffer))?;
        if buffer.remaining() < room {
            return Poll::Ready(Ok(()));
        }
        if self.state.has_overflowed.load(SeqCst) {
            let message = format!(
                "the output beyond {} MiB was discarded, because it was not read; read both outputs at the same time",
                BUFFER_BYTES >> 20
            );
            return Poll::Ready(Err(io::Error::other(message)));
        }
        let outcome = self.session.outcome().unwrap_or_else(|| Err(stopped()));
        Poll::Ready(outcome.map(drop).map_err(io_error))
    }
}

impl fmt::Debug for RemoteReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RemoteReader").finish_non_exhaustive()
    }
}
