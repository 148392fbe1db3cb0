//! [`Batching`]: a socket that reads a long burst of small packets in batches.
//!
//! A server writes a list or a burst of events a few kilobytes at a time. A client that keeps up with it is woken for
//! each piece, which costs more than decoding that piece.

use std::io::{self, IoSlice};
use std::mem;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::runtime::Handle;
use tokio::time::{Sleep, sleep};

/// It is a burst once this much has come since the last write. An ordinary object is smaller, and is never delayed.
const BURST_BYTES: usize = 128 << 10;

/// How long the socket gathers data. tokio's timers add up to a millisecond.
const REST: Duration = Duration::from_millis(2);

/// When a burst has been read to its present end, the socket rests. A rest that gathers nothing ends the burst, and
/// so does a write.
///
/// Reads and writes must be polled with the same waker, since a rest drops those that the socket has stored.
pub(super) struct Batching {
    state: State,
    /// The runtime of the connection, which need not be that of the request that polls it.
    runtime: Handle,
    burst_bytes: usize,
    /// Whether nothing has been read since the last rest.
    has_rested: bool,
}

enum State {
    Awake(TcpStream),
    /// The socket is out of the runtime's hands, or each packet would still wake one of its threads.
    Resting(std::net::TcpStream, Pin<Box<Sleep>>),
    /// Moving the socket has failed.
    Lost,
}

impl Batching {
    pub(super) fn new(stream: TcpStream) -> Self {
        Self { state: State::Awake(stream), runtime: Handle::current(), burst_bytes: 0, has_rested: false }
    }

    fn rest(&mut self) -> io::Result<()> {
        let _runtime = self.runtime.enter();
        if let State::Awake(stream) = mem::replace(&mut self.state, State::Lost) {
            self.state = State::Resting(stream.into_std()?, Box::pin(sleep(REST)));
        }
        Ok(())
    }

    /// The socket, after ending any rest.
    fn awake(&mut self) -> io::Result<Pin<&mut TcpStream>> {
        if matches!(self.state, State::Resting(..))
            && let State::Resting(stream, _) = mem::replace(&mut self.state, State::Lost)
        {
            let _runtime = self.runtime.enter();
            self.state = State::Awake(TcpStream::from_std(stream)?);
        }
        match &mut self.state {
            State::Awake(stream) => Ok(Pin::new(stream)),
            _ => Err(io::ErrorKind::NotConnected.into()),
        }
    }

    fn for_write(&mut self, context: &Context<'_>) -> io::Result<Pin<&mut TcpStream>> {
        self.burst_bytes = 0;
        // The reader waits for the timer, which is about to be dropped.
        if matches!(self.state, State::Resting(..)) {
            context.waker().wake_by_ref();
        }
        self.awake()
    }
}

impl AsyncRead for Batching {
    fn poll_read(self: Pin<&mut Self>, context: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        let this = self.get_mut();
        loop {
            if let State::Resting(stream, timer) = &mut this.state {
                ready!(timer.as_mut().poll(context));
                this.has_rested = true;
                match stream.peek(&mut [0]) {
                    Ok(_) => {}
                    Err(error) if error.kind() == io::ErrorKind::WouldBlock => this.burst_bytes = 0,
                    // A socket reports a reset only once.
                    Err(error) => return Poll::Ready(Err(error)),
                }
            }
            let before = buffer.filled().len();
            match this.awake()?.poll_read(context, buffer) {
                // A socket that has just come back is pending until the runtime has looked at it.
                Poll::Pending if this.burst_bytes >= BURST_BYTES && !this.has_rested => this.rest()?,
                Poll::Pending => return Poll::Pending,
                Poll::Ready(outcome) => {
                    this.burst_bytes = this.burst_bytes.saturating_add(buffer.filled().len() - before);
                    this.has_rested = false;
                    return Poll::Ready(outcome);
                }
            }
        }
    }
}

impl AsyncWrite for Batching {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.get_mut().for_write(context)?.poll_write(context, bytes)
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        self.get_mut().for_write(context)?.poll_write_vectored(context, slices)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// A socket holds nothing back.
    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.get_mut().for_write(context)?.poll_shutdown(context)
    }
}
